"""Sets of characters as sorted ranges of code points, and the sets that Java's patterns can name."""

import functools
import itertools
import sys
import unicodedata
from collections.abc import Callable, Iterable

CharSet = tuple[tuple[int, int], ...]


def union(*sets: Iterable[tuple[int, int]]) -> CharSet:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(itertools.chain(*sets)):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return tuple(merged)


def complement(chars: CharSet) -> CharSet:
    gaps = itertools.pairwise([(-1, -1), *chars, (sys.maxunicode + 1, 0)])
    return tuple((end + 1, start - 1) for (_, end), (start, _) in gaps if end + 1 < start)


def intersection(*sets: CharSet) -> CharSet:
    return complement(union(*map(complement, sets)))


def spans(*texts: str) -> CharSet:
    """The set in which each text is one character, or the two ends of a range."""
    return union((ord(text[0]), ord(text[-1])) for text in texts)


def with_both_cases(chars: CharSet, unicode: bool) -> CharSet:
    """The set, and the other cases of its letters: of ASCII letters only, unless `unicode`."""
    families = _case_families(0x1F000 if unicode else 0x80)
    touched = (family for family in families if any(low <= code <= high for code in family for low, high in chars))
    return union(chars, ((code, code) for family in touched for code in family))


@functools.cache
def _case_families(limit: int) -> list[list[int]]:
    families: dict[str, list[int]] = {}
    for char in map(chr, range(limit)):
        if char.lower() != char.upper():
            upper = char.upper()
            families.setdefault((upper if len(upper) == 1 else char).lower()[0], []).append(ord(char))
    return list(families.values())


@functools.cache
def _categories() -> dict[str, list[tuple[int, int]]]:
    table: dict[str, list[tuple[int, int]]] = {}
    start = 0
    for category, run in itertools.groupby(map(unicodedata.category, map(chr, range(sys.maxunicode + 1)))):
        end = start + len(list(run))
        table.setdefault(category, []).append((start, end - 1))
        start = end
    return table


def _category(*prefixes: str) -> CharSet:
    return union(*(ranges for name, ranges in _categories().items() if name.startswith(prefixes)))


@functools.cache
def _where(test: Callable[[str], bool]) -> CharSet:
    return union((ord(char), ord(char)) for char in filter(test, map(chr, range(0x1F200))))


HORIZONTAL_SPACE = spans(*" \t\xa0\u1680\u180e\u202f\u205f\u3000", "\u2000\u200a")
VERTICAL_SPACE = spans("\n\r", "\x85", "\u2028\u2029")

_POSIX = {
    "ASCII": spans("\x00\x7f"),
    "Alnum": spans("09", "AZ", "az"),
    "Alpha": spans("AZ", "az"),
    "Blank": spans(" ", "\t"),
    "Cntrl": spans("\x00\x1f", "\x7f"),
    "Digit": spans("09"),
    "Graph": spans("!~"),
    "Lower": spans("az"),
    "Print": spans(" ~"),
    "Punct": spans("!/", ":@", "[`", "{~"),
    "Space": spans(" ", "\t\r"),
    "Upper": spans("AZ"),
    "XDigit": spans("09", "AF", "af"),
}
WORD = union(_POSIX["Alnum"], spans("_"))

# Python's tables do not say which marks are alphabetic. Most vowel signs are, and no accent in these blocks is.
_ACCENTS = spans("\u0300\u0344", "\u0346\u036f", "\u1ab0\u1aff", "\u1dc0\u1dff", "\u20d0\u20ff", "\ufe00\ufe2f")

_UNICODE: dict[str, Callable[[], CharSet]] = {
    "alphabetic": lambda: union(_category("L", "Nl"), intersection(_category("Mn", "Mc"), complement(_ACCENTS))),
    "alnum": lambda: union(_UNICODE["alphabetic"](), _category("Nd")),
    "control": lambda: _category("Cc"),
    "digit": lambda: _category("Nd"),
    "letter": lambda: _category("L"),
    "lowercase": lambda: _where(str.islower),
    "punctuation": lambda: _category("P"),
    "titlecase": lambda: _category("Lt"),
    "uppercase": lambda: _where(str.isupper),
    "whitespace": lambda: union(_category("Z"), spans("\t\r", "\x85")),
    "word": lambda: union(_category("L", "M", "Nd", "Nl", "Pc"), spans("\u200c\u200d", "\u24b6\u24e9")),
}
_POSIX_IN_UNICODE = {
    "alpha": "alphabetic",
    "cntrl": "control",
    "lower": "lowercase",
    "punct": "punctuation",
    "space": "whitespace",
    "upper": "uppercase",
}
_JAVA_METHODS: dict[str, Callable[[], CharSet]] = {
    "javaDigit": _UNICODE["digit"],
    "javaLetter": _UNICODE["letter"],
    "javaLetterOrDigit": lambda: _category("L", "Nd"),
    "javaLowerCase": _UNICODE["lowercase"],
    "javaSpaceChar": lambda: _category("Z"),
    "javaUpperCase": _UNICODE["uppercase"],
    "javaWhitespace": lambda: intersection(_where(str.isspace), complement(spans(*"\x85\xa0\u2007\u202f"))),
}


def unicode_property(name: str) -> CharSet | None:
    name = name.lower().replace("_", "")
    make = _UNICODE.get(_POSIX_IN_UNICODE.get(name, name))
    return make() if make else None


def named_set(name: str, unicode_classes: bool) -> CharSet | None:
    """The set that `\\p{name}` stands for, or None if it is unknown here, as scripts and blocks are."""
    if name in _POSIX:
        return unicode_property(name) if unicode_classes and name != "ASCII" else _POSIX[name]
    if name in _JAVA_METHODS:
        return _JAVA_METHODS[name]()
    if name.startswith("Is") and (chars := unicode_property(name[2:])):
        return chars
    category = name.removeprefix("Is").removeprefix("gc=").removeprefix("general_category=")
    if category == "LC":
        return _category("Lu", "Ll", "Lt")
    return (_category(category) or None) if 0 < len(category) <= 2 else None
