"""String and CharSequence. Indexes and lengths count UTF-16 units, as in Java."""

from __future__ import annotations

import re
from collections import abc
from typing import TYPE_CHECKING

from hadoopy.java._values import compare, equals, hash_code, joined, to_string, units
from hadoopy.java.exceptions import IndexOutOfBoundsException, StringIndexOutOfBoundsException
from hadoopy.java.lang import _strings
from hadoopy.java.lang.character import WHITESPACE, Character
from hadoopy.java.lang.objects import StandIn

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import IntStream, Stream


def _fold_case(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(str(Character.toLowerCase(Character.toUpperCase(char))) for char in text)


def _is_turkic(locale: object) -> bool:
    return getattr(locale, "language", "") in ("tr", "az")


def _sequence(text: object) -> str:
    if text is None:
        raise TypeError("expected a CharSequence, but got null")
    return to_string(text)


def _int_stream(numbers: abc.Iterable[int]) -> IntStream:
    from hadoopy.java.util.stream.streams import IntStream

    return IntStream(numbers)


class _CaseInsensitiveOrder:
    def compare(self, first: str, second: str) -> int:
        return String.compareToIgnoreCase(first, second)

    __call__ = compare


class CharSequence(metaclass=StandIn):
    """Its methods take a `str` or a StringBuilder first."""

    @staticmethod
    def _holds(value: object) -> bool:
        return isinstance(value, str | _strings.Pieces)

    toString = staticmethod(_sequence)

    @staticmethod
    def length(text: object) -> int:
        return _strings.length(_sequence(text))

    @staticmethod
    def isEmpty(text: object) -> bool:
        return not _sequence(text)

    @staticmethod
    def charAt(text: object, index: int) -> str:
        return _strings.charAt(_sequence(text), index)

    @staticmethod
    def subSequence(text: object, begin: int, end: int) -> str:
        return _strings.substring(_sequence(text), begin, end)

    @staticmethod
    def chars(text: object) -> IntStream:
        return _int_stream(map(ord, units(_sequence(text))))

    @staticmethod
    def codePoints(text: object) -> IntStream:
        return _int_stream(map(ord, _sequence(text)))


class String(metaclass=StandIn):
    """Its methods take a `str` first: `String.substring(line, 15, 19)`. `String(data, "UTF-8")` gives a `str`."""

    LACKS = frozenset(
        {"new(int[],int,int)", "new(byte[],int)", "new(byte[],int,int,int)", "getBytes(int,int,byte[],int)"}
    )
    CASE_INSENSITIVE_ORDER = _CaseInsensitiveOrder()

    @staticmethod
    def _new(content: object = "", *rest: object) -> str:
        span = [number for number in rest if isinstance(number, int)]
        if not isinstance(content, bytes | bytearray | memoryview):
            return _strings.valueOf(content, *span) if isinstance(content, list) else _sequence(content)
        from hadoopy.java.nio.charset import charset_of

        if span:
            offset, count = span
            if not 0 <= offset <= offset + count <= len(content):
                raise StringIndexOutOfBoundsException(f"offset {offset}, count {count}, length {len(content)}")
            content = content[offset : offset + count]
        return charset_of(rest[-1] if len(rest) % 2 else None).to_text(content)

    @staticmethod
    def _holds(value: object) -> bool:
        return isinstance(value, str)

    length = staticmethod(_strings.length)
    charAt = staticmethod(_strings.charAt)
    substring = subSequence = staticmethod(_strings.substring)
    indexOf = staticmethod(_strings.indexOf)
    trim = staticmethod(_strings.trim)
    split = staticmethod(_strings.split)
    matches = staticmethod(_strings.matches)
    replaceAll = staticmethod(_strings.replaceAll)
    replaceFirst = staticmethod(_strings.replaceFirst)
    valueOf = copyValueOf = staticmethod(_strings.valueOf)
    compareTo = staticmethod(compare)
    toString = intern = staticmethod(_sequence)
    chars = staticmethod(CharSequence.chars)
    codePoints = staticmethod(CharSequence.codePoints)

    @staticmethod
    def equals(text: str, other: object) -> bool:
        return equals(_sequence(text), other)

    @staticmethod
    def hashCode(text: str) -> int:
        return hash_code(_sequence(text))

    @staticmethod
    def isEmpty(text: str) -> bool:
        return len(text) == 0

    @staticmethod
    def isBlank(text: str) -> bool:
        return not text.strip(WHITESPACE)

    @staticmethod
    def strip(text: str) -> str:
        return text.strip(WHITESPACE)

    @staticmethod
    def stripLeading(text: str) -> str:
        return text.lstrip(WHITESPACE)

    @staticmethod
    def stripTrailing(text: str) -> str:
        return text.rstrip(WHITESPACE)

    @staticmethod
    def contains(text: str, part: object) -> bool:
        return _strings.indexOf(text, _sequence(part)) >= 0

    @staticmethod
    def contentEquals(text: str, other: object) -> bool:
        return text == _sequence(other)

    @staticmethod
    def startsWith(text: str, prefix: str, offset: int = 0) -> bool:
        return offset >= 0 and units(str.__str__(text)).startswith(units(prefix), offset)

    @staticmethod
    def endsWith(text: str, suffix: str) -> bool:
        return units(str.__str__(text)).endswith(units(suffix))

    @staticmethod
    def lastIndexOf(text: str, target: str | int, start: int = 2**31) -> int:
        if start < 0 or (isinstance(target, int) and not 0 <= target <= 0x10FFFF):
            return -1
        wanted = units(chr(target) if isinstance(target, int) else target)
        return units(str.__str__(text)).rfind(wanted, 0, start + len(wanted))

    @staticmethod
    def equalsIgnoreCase(text: str, other: str | None) -> bool:
        folded = _fold_case(text)
        return other is not None and folded == _fold_case(other)

    @staticmethod
    def compareToIgnoreCase(text: str, other: str) -> int:
        first, second = _fold_case(text), _fold_case(other)
        steps = (ord(left) - ord(right) for left, right in zip(first, second, strict=False) if left != right)
        return next(steps, _strings.length(first) - _strings.length(second))

    @staticmethod
    def regionMatches(text: str, *region: bool | int | str) -> bool:
        """`([ignoreCase,] offset, other, otherOffset, length)`."""
        offset, other, other_offset, count = region[-4:]
        first, second = units(text), units(str(other))
        start, other_start, size = int(offset), int(other_offset), int(count)
        if min(start, other_start) < 0 or start + size > len(first) or other_start + size > len(second):
            return False
        left, right = first[start:][: max(size, 0)], second[other_start:][: max(size, 0)]
        return _fold_case(left) == _fold_case(right) if len(region) == 5 and region[0] else left == right

    @staticmethod
    def toLowerCase(text: str, locale: object = None) -> str:
        return (text.replace("I", "ı").replace("İ", "i") if locale and _is_turkic(locale) else text).lower()

    @staticmethod
    def toUpperCase(text: str, locale: object = None) -> str:
        return (text.replace("i", "İ") if locale and _is_turkic(locale) else text).upper()

    @staticmethod
    def concat(text: str, other: str) -> str:
        return joined(text + other)

    @staticmethod
    def repeat(text: str, count: int) -> str:
        if count < 0:
            raise ValueError(f"count is negative: {count}")
        return text * count

    @staticmethod
    def replace(text: str, old: object, new: object) -> str:
        return joined(units(str.__str__(text)).replace(units(_sequence(old)), _sequence(new)))

    @staticmethod
    def join(delimiter: object, *items: object) -> str:
        """Takes the texts, or one iterable of them."""
        only = items[0] if len(items) == 1 else None
        parts = only if isinstance(only, abc.Iterable) and not isinstance(only, str) else items
        return joined(_sequence(delimiter).join(map(to_string, parts)))

    @staticmethod
    def format(*arguments: object) -> str:
        """`([locale,] pattern, values...)`."""
        from hadoopy.java.util.formatter import format_text

        return format_text(*arguments)

    formatted = format

    @staticmethod
    def toCharArray(text: str) -> list[str]:
        return list(units(str.__str__(text)))

    @staticmethod
    def getChars(text: str, begin: int, end: int, target: list[str], offset: int) -> None:
        chars = units(_strings.substring(text, begin, end))
        if not 0 <= offset <= len(target) - len(chars):
            raise StringIndexOutOfBoundsException(f"offset {offset}, count {len(chars)}, length {len(target)}")
        target[offset : offset + len(chars)] = chars

    @staticmethod
    def getBytes(text: str, charset: object = None) -> bytearray:
        from hadoopy.java.nio.charset import charset_of

        return bytearray(charset_of(charset).to_bytes(text))

    @staticmethod
    def codePointAt(text: str, index: int) -> int:
        _strings.charAt(text, index)
        return ord(joined(units(text)[index : index + 2])[0])

    @staticmethod
    def codePointBefore(text: str, index: int) -> int:
        _strings.charAt(text, index - 1)
        return ord(joined(units(text)[max(index - 2, 0) : index])[-1])

    @staticmethod
    def codePointCount(text: str, begin: int, end: int) -> int:
        return len(_strings.substring(text, begin, end))

    @staticmethod
    def offsetByCodePoints(text: str, index: int, count: int) -> int:
        passed = _strings.substring(text, index)[:count] if count >= 0 else _strings.substring(text, 0, index)[count:]
        if len(passed) < abs(count):
            raise IndexOutOfBoundsException()
        return index + _strings.length(passed) * (1 if count >= 0 else -1)

    @staticmethod
    def lines(text: str) -> Stream[str]:
        from hadoopy.java.util.stream.streams import Stream

        lines = re.split(r"\r\n|[\r\n]", text)
        return Stream(lines if lines[-1] else lines[:-1])
