"""Compiles a pattern written for `java.util.regex` into a Python pattern that matches the same text."""

import functools
import re
import unicodedata
import weakref

from hadoopy.java import char_sets
from hadoopy.java.char_sets import CharSet, complement, intersection, union
from hadoopy.java.exceptions import Throwable

MAX_NESTING = 100

_CONTROLS = {"a": 7, "e": 27, "f": 12, "n": 10, "r": 13, "t": 9}
_LINE_ENDS = r"\n\r\x85\u2028\u2029"
_NOT_WITHIN_CRLF = r"(?!(?<=\r)\n)"
# Java 17 finds word boundaries by Unicode's letters, although its \w is ASCII.
_FIXED_ESCAPES = {
    "A": r"\A",
    "B": r"(?u:(?!\b))",
    "R": r"(?:\r\n|[\n-\r\x85\u2028\u2029])",
    "b": r"(?u:\b)",
    "z": r"\Z",
}

_sources: weakref.WeakKeyDictionary[re.Pattern[str], str] = weakref.WeakKeyDictionary()


class PatternSyntaxException(Throwable, ValueError, package="util.regex"):
    """A pattern that Java would refuse, or one that Python's engine cannot express."""


@functools.lru_cache(maxsize=256)
def compile_java(pattern: str) -> re.Pattern[str]:
    """The pattern with Java's meaning. Groups keep their numbers and names. Raises PatternSyntaxException."""
    try:
        compiled = re.compile(_Translator(pattern).translate(), re.ASCII)
    except (re.error, OverflowError) as error:
        reason = getattr(error, "msg", error)
        raise PatternSyntaxException(f"cannot use the pattern {pattern}: {reason}") from None
    _sources[compiled] = pattern
    return compiled


def java_source(pattern: re.Pattern[str]) -> str:
    """The text, in Java's syntax, of a pattern from `compile_java` or from `re.compile`."""
    return _sources.get(pattern) or pattern.pattern.replace("(?P<", "(?<")


def _unquote(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else "".join(f"\\x{{{ord(char):x}}}" for char in match[1])


def _spell(chars: CharSet) -> str:
    if len(chars) == 1 and chars[0][0] == chars[0][1]:
        return re.escape(chr(chars[0][0]))
    # A set that reaches the last code point compiles far quicker as the negation of its complement.
    others = complement(chars)
    negated = not chars or (chars[-1][1] == 0x10FFFF and bool(others))
    ranges = "".join(f"\\U{low:08x}-\\U{high:08x}" for low, high in (others if negated else chars))
    return f"[{'^' * negated}{ranges}]"


class _Translator:
    """A recursive-descent reader of Java's syntax. It applies flags itself, as Python scopes them differently."""

    def __init__(self, pattern: str) -> None:
        self._text = re.sub(r"\\Q(.*?)(?:\\E|\Z)|\\.", _unquote, pattern, flags=re.DOTALL)
        self._position = 0
        self._flags: set[str] = set()
        self._groups = 0

    def translate(self) -> str:
        branches = self._branches(0)
        if self._position < len(self._text):
            raise re.error("a ) closes no group")
        return "|".join(branches)

    def _take(self, syntax: str) -> re.Match[str] | None:
        match = re.compile(syntax, re.DOTALL | re.ASCII).match(self._text, self._position)
        if match:
            self._position = match.end()
        return match

    def _token(self, syntax: str) -> re.Match[str] | None:
        if "x" in self._flags:
            self._take(r"(?:\s|#[^\n\r]*)*")
        return self._take(syntax)

    def _branches(self, depth: int) -> list[str]:
        if depth > MAX_NESTING:
            raise re.error(f"it nests more than {MAX_NESTING} deep")
        branches = [""]
        while not self._token(r"(?=\)|\Z)"):
            if self._take(r"\|"):
                branches.append("")
            elif flags := self._take(r"\(\?([idmsuxU]*)(?:-([idmsuxU]*))?\)"):
                self._change_flags(flags)
            else:
                branches[-1] += self._atom(depth) + self._quantifier()
        return branches

    def _change_flags(self, match: re.Match[str]) -> None:
        on, off = ((letters or "").replace("U", "Uu") for letters in match.groups())
        self._flags = (self._flags | set(on)) - set(off)

    def _quantifier(self) -> str:
        count = self._token(r"[?*+]|\{\d+(?:,\d*)?\}")
        manner = count and self._token(r"[?+]?")
        return count[0] + manner[0] if count and manner else ""

    def _atom(self, depth: int) -> str:
        if self._take(r"\("):
            return self._group(depth + 1)
        if self._take(r"\["):
            return _spell(self._class(depth + 1))
        if self._take(r"\."):
            return "(?s:.)" if "s" in self._flags else r"[^\n]" if "d" in self._flags else f"[^{_LINE_ENDS}]"
        if anchor := self._take(r"[$^]|\\Z"):
            return f"(?:{self._anchor(anchor[0])})"
        if escape := self._take(r"\\([ABRz]|b(?!\{g))"):
            return f"(?:{_FIXED_ESCAPES[escape[1]]})"
        if stray := self._take(r"[?*+{]"):
            raise re.error(f"{stray[0]} does not repeat anything here; write \\{stray[0]} for the character")
        return self._back_reference() or _spell(self._named_set() or self._range(code := self._character(), code))

    def _anchor(self, symbol: str) -> str:
        by_line = "m" in self._flags and symbol != r"\Z"
        ends, guard = (r"\n", "") if "d" in self._flags else (_LINE_ENDS, _NOT_WITHIN_CRLF)
        if symbol == "^":
            return rf"(?<![^{ends}])(?!\Z){guard}" if by_line else r"\A"
        if by_line:
            return f"(?![^{ends}]){guard}"
        return r"$" if "d" in self._flags else rf"(?=(?:\r\n|[{ends}])?\Z){guard}"

    def _group(self, depth: int) -> str:
        outer_flags = self._flags
        opening = self._group_opening()
        branches = self._branches(depth)
        if not self._take(r"\)"):
            raise re.error("a ( is never closed")
        self._flags = outer_flags
        # Python looks behind by one fixed width only, so each alternative gets a look of its own.
        if opening in ("(?<=", "(?<!"):
            return "(?:" + ("|" if opening == "(?<=" else "").join(f"{opening}{branch})" for branch in branches) + ")"
        return opening + "|".join(branches) + ")"

    def _group_opening(self) -> str:
        if flags := self._take(r"\?([idmsuxU]*)(?:-([idmsuxU]*))?:"):
            self._change_flags(flags)
            return "(?:"
        if kind := self._take(r"\?(?:<?[=!]|>)"):
            return "(" + kind[0]
        self._groups += 1
        if name := self._take(r"\?<([a-zA-Z][a-zA-Z0-9]*)>"):
            return f"(?P<{name[1]}>"
        if self._take(r"\?"):
            raise re.error("Java has no such (?...) group; a named one is written (?<name>...), in letters and digits")
        return "("

    def _back_reference(self) -> str | None:
        if name := self._take(r"\\k<(\w+)>"):
            reference = f"(?P={name[1]})"
        elif first := self._take(r"\\([1-9])"):
            number = first[1]
            while (digit := self._take(r"(?=(\d))")) and int(number + digit[1]) <= self._groups:
                number += digit[1]
                self._position += 1
            reference = "\\" + number
        else:
            return None
        flags = "" if "i" not in self._flags else "iu" if "u" in self._flags else "i"
        return f"(?{flags}:{reference})"

    def _class(self, depth: int) -> CharSet:
        if depth > MAX_NESTING:
            raise re.error(f"it nests more than {MAX_NESTING} deep")
        negated = self._take(r"\^")
        operands: list[list[CharSet]] = [[]]
        while not (any(operands) and self._token(r"\]")):
            if self._token(r"\Z"):
                raise re.error("a [ is never closed")
            if self._take("&&"):
                operands.append([])
            else:
                operands[-1].append(self._class(depth + 1) if self._take(r"\[") else self._class_member())
        chars = intersection(*(union(*members) for members in operands if members))
        return complement(chars) if negated else chars

    def _class_member(self) -> CharSet:
        if chars := self._named_set():
            return chars
        first = self._character()
        last = self._character() if self._token(r"-(?![\[\]]|\Z)") else first
        if last < first:
            raise re.error(f"the range {chr(first)}-{chr(last)} runs backwards")
        return self._range(first, last)

    def _range(self, first: int, last: int) -> CharSet:
        chars = ((first, last),)
        return char_sets.with_both_cases(chars, "u" in self._flags) if "i" in self._flags else chars

    def _named_set(self) -> CharSet | None:
        match = self._take(r"\\([dhsvwDHSVW])|\\([pP])(?:\{([^}]*)\}|(.))")
        if match is None:
            return None
        letter = match[1] or match[2]
        chars = self._shorthand(letter.lower()) if match[1] else self._property(match[4] or match[3])
        return complement(chars) if letter.isupper() else chars

    def _shorthand(self, letter: str) -> CharSet:
        if letter in "ds":
            return self._property("Digit" if letter == "d" else "Space")
        if letter == "w":
            return self._property("IsWord") if "U" in self._flags else char_sets.WORD
        return char_sets.HORIZONTAL_SPACE if letter == "h" else char_sets.VERTICAL_SPACE

    def _property(self, name: str) -> CharSet:
        names = [name]
        if "i" in self._flags and re.fullmatch("(Is|java)?(L[ult]|(Lower|Upper)([cC]ase)?)", name):
            names = ["LC"] if name[-2] == "L" else [re.sub("Lower|Upper", case, name) for case in ("Lower", "Upper")]
        sets = [char_sets.named_set(each, "U" in self._flags) for each in names]
        if None in sets:
            raise re.error(rf"\p{{{name}}} is not known here; for a script or block, give its range: [\u4e00-\u9fff]")
        return union(*filter(None, sets))

    def _character(self) -> int:
        if plain := self._take(r"[^\\]|\\[^a-zA-Z0-9]"):
            return ord(plain[0][-1])
        if control := self._take(r"\\([aefnrt])|\\c(.)"):
            return _CONTROLS[control[1]] if control[1] else ord(control[2]) ^ 64
        if octal := self._take(r"\\0([0-3][0-7][0-7]|[0-7][0-7]?)"):
            return int(octal[1], 8)
        if pair := self._take(r"(?i:\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2}))"):
            return ord(bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"))
        if digits := self._take(
            r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|x\{0*((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\})"
        ):
            return int(digits[1] or digits[2] or digits[3], 16)
        if name := self._take(r"\\N\{([^}]*)\}"):
            try:
                return ord(unicodedata.lookup(name[1]))
            except (KeyError, TypeError):
                raise re.error(f"no character is named {name[1]}") from None
        raise re.error(f"the escape {self._text[self._position : self._position + 2]} is incomplete or not supported")
