"""Character. A char is a `str` of one UTF-16 unit, and a code point is an int."""

import unicodedata
from typing import TypeVar

from hadoopy.java._values import equals, joined, units
from hadoopy.java.lang.objects import StandIn

Char = TypeVar("Char", str, int)

WHITESPACE = "\t\n\v\f\r\x1c\x1d\x1e\x1f \u1680\u2028\u2029\u205f\u3000"
WHITESPACE += "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
# In the order of the numbers that `getType` gives them.
_CATEGORIES = "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf -- Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf"


def _text(char: str | int) -> str:
    return char if isinstance(char, str) else chr(char) if 0 <= char <= 0x10FFFF else "\uffff"


def _category(char: str | int) -> str:
    return unicodedata.category(_text(char))


def _like(char: Char, changed: str) -> Char:
    if len(changed) != 1 or changed == _text(char):
        return char
    return changed if isinstance(char, str) else ord(changed)


def _letter_value(char: str | int) -> int:
    text = _text(char)
    plain = chr(ord(text) - 0xFEE0) if "\uff21" <= text <= "\uff5a" else text  # full-width letters count too
    return int(plain, 36) if plain.isascii() and plain.isalpha() else -1


class Character(metaclass=StandIn):
    """Its methods take a char or a code point first: `Character.isDigit(c)`."""

    LACKS = frozenset({"toChars(int,char[],int)"})
    MIN_VALUE, MAX_VALUE, MIN_RADIX, MAX_RADIX, SIZE, BYTES = "\0", "\uffff", 2, 36, 16, 2
    MIN_CODE_POINT, MAX_CODE_POINT = 0, 0x10FFFF
    (UNASSIGNED, UPPERCASE_LETTER, LOWERCASE_LETTER, TITLECASE_LETTER, MODIFIER_LETTER, OTHER_LETTER) = range(6)
    (NON_SPACING_MARK, ENCLOSING_MARK, COMBINING_SPACING_MARK, DECIMAL_DIGIT_NUMBER, LETTER_NUMBER) = range(6, 11)
    (OTHER_NUMBER, SPACE_SEPARATOR, LINE_SEPARATOR, PARAGRAPH_SEPARATOR, CONTROL, FORMAT) = range(11, 17)
    (PRIVATE_USE, SURROGATE, DASH_PUNCTUATION, START_PUNCTUATION, END_PUNCTUATION) = range(18, 23)
    (CONNECTOR_PUNCTUATION, OTHER_PUNCTUATION, MATH_SYMBOL, CURRENCY_SYMBOL, MODIFIER_SYMBOL) = range(23, 28)
    (OTHER_SYMBOL, INITIAL_QUOTE_PUNCTUATION, FINAL_QUOTE_PUNCTUATION) = range(28, 31)

    @staticmethod
    def _holds(value: object) -> bool:
        return isinstance(value, str) and len(value) == 1

    _new = valueOf = charValue = toString = staticmethod(_text)
    equals = staticmethod(equals)
    hashCode = staticmethod(ord)

    @staticmethod
    def compare(first: str, second: str) -> int:
        return ord(first) - ord(second)

    compareTo = compare

    @staticmethod
    def getType(char: str | int) -> int:
        return _CATEGORIES.index(_category(char)) // 3

    @staticmethod
    def isDigit(char: str | int) -> bool:
        return _text(char).isdecimal()

    @staticmethod
    def isLetter(char: str | int) -> bool:
        return _text(char).isalpha()

    @staticmethod
    def isLetterOrDigit(char: str | int) -> bool:
        text = _text(char)
        return text.isalpha() or text.isdecimal()

    @staticmethod
    def isAlphabetic(char: str | int) -> bool:
        text = _text(char)
        if text.isalpha() or _category(text) not in ("Nl", "Mn", "Mc", "So"):
            return text.isalpha()
        from hadoopy.java.regex import compile_java

        return text.isupper() or text.islower() or bool(compile_java(r"\p{IsAlphabetic}").match(text))

    @staticmethod
    def isUpperCase(char: str | int) -> bool:
        return _text(char).isupper()

    @staticmethod
    def isLowerCase(char: str | int) -> bool:
        return _text(char).islower()

    @staticmethod
    def isTitleCase(char: str | int) -> bool:
        return _category(char) == "Lt"

    @staticmethod
    def isWhitespace(char: str | int) -> bool:
        return _text(char) in WHITESPACE

    @staticmethod
    def isSpaceChar(char: str | int) -> bool:
        return _category(char)[0] == "Z"

    @staticmethod
    def isISOControl(char: str | int) -> bool:
        return _category(char) == "Cc"

    @staticmethod
    def isDefined(char: str | int) -> bool:
        return _category(char) != "Cn"

    @staticmethod
    def isJavaIdentifierStart(char: str | int) -> bool:
        return _category(char).startswith(("L", "Nl", "Sc", "Pc"))

    @staticmethod
    def isJavaIdentifierPart(char: str | int) -> bool:
        starts = ("L", "Nl", "Sc", "Pc", "Nd", "Mc", "Mn", "Cf", "Cc")
        return _category(char).startswith(starts) and _text(char) not in WHITESPACE

    @staticmethod
    def isSurrogate(char: str) -> bool:
        return "\ud800" <= char <= "\udfff"

    @staticmethod
    def isHighSurrogate(char: str) -> bool:
        return "\ud800" <= char <= "\udbff"

    @staticmethod
    def isLowSurrogate(char: str) -> bool:
        return "\udc00" <= char <= "\udfff"

    @staticmethod
    def isSurrogatePair(high: str, low: str) -> bool:
        return len(joined(high + low)) == 1

    @staticmethod
    def isSupplementaryCodePoint(code: int) -> bool:
        return 0xFFFF < code <= 0x10FFFF

    @staticmethod
    def charCount(code: int) -> int:
        return 2 if code > 0xFFFF else 1

    @staticmethod
    def codePointAt(text: object, index: int) -> int:
        from hadoopy.java.lang.strings import String

        return String.codePointAt(String.valueOf(text), index)

    @staticmethod
    def toChars(code: int) -> list[str]:
        return list(units(chr(code)))

    @staticmethod
    def toCodePoint(high: str, low: str) -> int:
        return ((ord(high) - 0xD800) << 10) + ord(low) - 0xDC00 + 0x10000

    @staticmethod
    def toLowerCase(char: Char) -> Char:
        return _like(char, _text(char).lower()[0])

    @staticmethod
    def toUpperCase(char: Char) -> Char:
        upper = _text(char).upper()
        return _like(char, upper if len(upper) == 1 else _text(char).title())

    @staticmethod
    def toTitleCase(char: Char) -> Char:
        return _like(char, _text(char).title())

    @staticmethod
    def digit(char: str | int, radix: int) -> int:
        value = unicodedata.decimal(_text(char), _letter_value(char))
        return value if 2 <= radix <= 36 and value < radix else -1

    @staticmethod
    def forDigit(digit: int, radix: int) -> str:
        return "0123456789abcdefghijklmnopqrstuvwxyz"[digit] if 2 <= radix <= 36 and 0 <= digit < radix else "\0"

    @staticmethod
    def getNumericValue(char: str | int) -> int:
        text = _text(char)
        value = None if "\u3400" <= text <= "\u9fff" else unicodedata.numeric(text, None)
        return _letter_value(char) if value is None else int(value) if value.is_integer() and value >= 0 else -2
