"""`org.apache.commons.lang3`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from hadoopy.java._values import joined, to_string, units
from hadoopy.java.lang.character import WHITESPACE, Character
from hadoopy.java.lang.strings import String

__all__ = ["StringUtils"]

P = ParamSpec("P")
T = TypeVar("T")
Text = str | None


def _unless_null(answer: object = None) -> Callable[[Callable[Concatenate[str, P], T]], Callable[..., object]]:
    """Makes a static method that gives `answer` for a null text. The function sees and returns UTF-16 units."""

    def decorate(function: Callable[Concatenate[str, P], T]) -> Callable[..., object]:
        any_arguments: Callable[..., object] = function

        @wraps(function)
        def method(text: object, *rest: object) -> object:
            if text is None:
                return answer
            result = any_arguments(units(to_string(text)), *(units(x) if type(x) is str else x for x in rest))
            if isinstance(result, list):
                return list(map(joined, result))
            return joined(result) if isinstance(result, str) else result

        return staticmethod(method)

    return decorate


def _split(text: str, separator: str, most: int, keeps_empty: bool) -> list[str]:
    """Cuts at a pattern. The last of `most` fields is all that is left."""
    if not keeps_empty:
        separator = f"(?:{separator})+"
        text = re.sub(f"^{separator}", "", text)
    fields = [text] if most == 1 else re.split(separator, text, maxsplit=max(most - 1, 0))
    return [field for field in fields if text and (field or keeps_empty)]


def _any_of(chars: Text) -> str:
    return "(?!)" if chars == "" else f"[{re.escape(chars or WHITESPACE)}]"


def _pad(text: str, size: int, pad: Text) -> str:
    missing = max(size - len(text), 0)
    return ((pad or " ") * missing)[:missing]


def _every(test: Callable[[str], bool], empty: bool | None = None) -> classmethod[StringUtils, [object], bool]:
    def method(cls: type[StringUtils], text: object) -> bool:
        chars = units(to_string(text))
        return text is not None and (all(map(test, chars)) if chars else cls._empty_passes if empty is None else empty)

    return classmethod(method)


class StringUtils:
    """Every method takes None for its text."""

    EMPTY, SPACE, LF, CR, INDEX_NOT_FOUND = "", " ", "\n", "\r", -1
    _empty_passes = False

    length = _unless_null(0)(len)
    isEmpty = _unless_null(True)(lambda text: not text)
    isNotEmpty = _unless_null(False)(lambda text: bool(text))
    isBlank = _unless_null(True)(String.isBlank)
    isNotBlank = _unless_null(False)(lambda text: not String.isBlank(text))
    isNumeric, isAlpha, isAlphanumeric = _every(str.isdecimal), _every(str.isalpha), _every(Character.isLetterOrDigit)
    isAllLowerCase, isAllUpperCase = _every(str.islower, False), _every(str.isupper, False)
    isWhitespace = _every(Character.isWhitespace, True)
    isAsciiPrintable = _every(lambda char: " " <= char <= "~", True)
    isNumericSpace = _every(lambda char: char == " " or char.isdecimal(), True)
    isAlphaSpace = _every(lambda char: char == " " or char.isalpha(), True)
    isAlphanumericSpace = _every(lambda char: char == " " or Character.isLetterOrDigit(char), True)

    trim, trimToEmpty = _unless_null()(String.trim), _unless_null("")(String.trim)
    trimToNull = _unless_null()(lambda text: String.trim(text) or None)
    strip = _unless_null()(lambda text, chars=None: text.strip(WHITESPACE if chars is None else chars))
    stripStart = _unless_null()(lambda text, chars: text.lstrip(WHITESPACE if chars is None else chars))
    stripEnd = _unless_null()(lambda text, chars: text.rstrip(WHITESPACE if chars is None else chars))
    stripToEmpty = _unless_null("")(String.strip)
    stripToNull = _unless_null()(lambda text: String.strip(text) or None)
    stripAccents = _unless_null()(lambda text: re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))
    deleteWhitespace = _unless_null()(lambda text: re.sub(_any_of(None), "", text))
    normalizeSpace = _unless_null()(lambda text: String.trim(re.sub(f"{_any_of(None)}+", " ", text)))
    chomp = _unless_null()(lambda text: re.sub(r"(?:\r\n|[\r\n])\Z", "", text))
    chop = _unless_null()(lambda text: text[: -2 if text.endswith("\r\n") else -1])
    upperCase, lowerCase = _unless_null()(String.toUpperCase), _unless_null()(String.toLowerCase)
    capitalize = _unless_null()(lambda text: text and Character.toTitleCase(text[0]) + text[1:])
    uncapitalize = _unless_null()(lambda text: text and Character.toLowerCase(text[0]) + text[1:])
    reverse = _unless_null()(lambda text: joined(text)[::-1])

    contains = _unless_null(False)(lambda text, part: part is not None and String.indexOf(text, part) >= 0)
    containsIgnoreCase = _unless_null(False)(lambda text, part: part is not None and part.upper() in text.upper())
    containsWhitespace = _unless_null(False)(lambda text: any(map(Character.isWhitespace, text)))
    containsOnly = _unless_null(False)(lambda text, *chars: None not in chars and not text.strip("".join(chars)))
    containsNone = _unless_null(True)(lambda text, *chars: not set(text) & set("".join(filter(None, chars))))
    countMatches = _unless_null(0)(lambda text, part: text.count(part) if part else 0)
    indexOf = _unless_null(-1)(lambda text, part, *at: -1 if part is None else String.indexOf(text, part, *at))
    lastIndexOf = _unless_null(-1)(lambda text, part, *at: -1 if part is None else String.lastIndexOf(text, part, *at))
    startsWithAny = _unless_null(False)(lambda text, *starts: bool(text) and text.startswith(starts))
    endsWithAny = _unless_null(False)(lambda text, *ends: bool(text) and text.endswith(ends))

    substring = _unless_null()(lambda text, start, end=None: text[start:end])
    left = _unless_null()(lambda text, count: text[: max(count, 0)])
    right = _unless_null()(lambda text, count: text[-count:] if count > 0 else "")
    mid = _unless_null()(lambda text, start, count: text[max(start, 0) :][: max(count, 0)])
    substringBefore = _unless_null()(lambda text, mark: text.partition(mark)[0] if mark else text * (mark is None))
    substringAfter = _unless_null()(lambda text, mark: text.partition(mark)[2] if mark else text * (mark is not None))
    substringBeforeLast = _unless_null()(lambda text, mark: text.rsplit(mark, 1)[0] if mark else text)
    substringAfterLast = _unless_null()(lambda text, mark: text.rsplit(mark, 1)[1] if mark and mark in text else "")

    remove = _unless_null()(lambda text, part: text.replace(part or "", ""))
    removeStart = _unless_null()(lambda text, start: text.removeprefix(start or ""))
    removeEnd = _unless_null()(lambda text, end: text.removesuffix(end or ""))
    replace = _unless_null()(
        lambda text, old, new, most=-1: text.replace(old, new, most) if old and new is not None else text
    )
    replaceOnce = _unless_null()(lambda text, old, new: StringUtils.replace(text, old, new, 1))
    repeat = _unless_null()(lambda text, *rest: ((rest[0] or "") if rest[1:] else "").join([text] * rest[-1]))
    leftPad = _unless_null()(lambda text, size, pad=" ": _pad(text, size, pad) + text)
    rightPad = _unless_null()(lambda text, size, pad=" ": text + _pad(text, size, pad))
    center = _unless_null()(
        lambda text, size, pad=" ": StringUtils.rightPad(_pad(text, (size + len(text)) // 2, pad) + text, size, pad)
    )

    split = _unless_null()(lambda text, chars=None, most=0: _split(text, _any_of(chars), most, False))
    splitPreserveAllTokens = _unless_null()(lambda text, chars=None, most=0: _split(text, _any_of(chars), most, True))
    splitByWholeSeparatorPreserveAllTokens = _unless_null()(
        lambda text, mark, most=0: _split(text, re.escape(mark) if mark else _any_of(None), most, True)
    )

    @_unless_null()
    @staticmethod
    def splitByWholeSeparator(text: str, mark: Text) -> list[str]:
        """A separator at the very end leaves an empty field."""
        fields = _split(text, re.escape(mark) if mark else _any_of(None), 0, False)
        return fields + [""] * bool(text and mark and text.split(mark)[-1] == "")

    @_unless_null()
    @staticmethod
    def substringBetween(text: str, *marks: Text) -> Text:
        opening, closing = marks[0], marks[-1]
        if opening is None or closing is None:
            return None
        match = re.search(f"(?s){re.escape(opening)}(.*?){re.escape(closing)}", text)
        return match and match[1]

    @_unless_null()
    @staticmethod
    def substringsBetween(text: str, opening: Text, closing: Text) -> list[str] | None:
        if not opening or not closing:
            return None
        return re.findall(f"(?s){re.escape(opening)}(.*?){re.escape(closing)}", text) or (None if text else [])

    @_unless_null()
    @staticmethod
    def replaceChars(text: str, old: Text, new: Text) -> str:
        places = reversed(list(enumerate(old or "")))
        return text.translate({ord(char): (new or "")[place : place + 1] for place, char in places})

    @_unless_null()
    @staticmethod
    def abbreviate(text: str, width: int) -> str:
        if text and width < 4:
            raise ValueError("Minimum abbreviation width is 4")
        return text if len(text) <= max(width, 0) else text[: width - 3] + "..."

    @staticmethod
    def equals(first: object, second: object) -> bool:
        return first is second if first is None or second is None else to_string(first) == to_string(second)

    @staticmethod
    def equalsIgnoreCase(first: Text, second: Text) -> bool:
        return second is None if first is None else String.equalsIgnoreCase(first, second)

    @staticmethod
    def equalsAny(text: object, *others: object) -> bool:
        return any(StringUtils.equals(text, other) for other in others)

    @staticmethod
    def startsWith(text: Text, start: Text) -> bool:
        return text is start if text is None or start is None else String.startsWith(text, start)

    @staticmethod
    def endsWith(text: Text, end: Text) -> bool:
        return text is end if text is None or end is None else String.endsWith(text, end)

    @staticmethod
    def startsWithIgnoreCase(text: Text, start: Text) -> bool:
        return StringUtils.equalsIgnoreCase(text[: len(start)] if text and start is not None else text, start)

    @staticmethod
    def endsWithIgnoreCase(text: Text, end: Text) -> bool:
        return StringUtils.startsWithIgnoreCase(text and text[::-1], end and end[::-1])

    @staticmethod
    def isAnyEmpty(*texts: Text) -> bool:
        return not all(texts)

    @staticmethod
    def isNoneEmpty(*texts: Text) -> bool:
        return all(texts)

    @staticmethod
    def isAnyBlank(*texts: Text) -> bool:
        return any(map(StringUtils.isBlank, texts))

    @staticmethod
    def isNoneBlank(*texts: Text) -> bool:
        return not StringUtils.isAnyBlank(*texts)

    @staticmethod
    def defaultString(text: Text, default: Text = "") -> Text:
        return default if text is None else text

    @staticmethod
    def defaultIfEmpty(text: Text, default: Text) -> Text:
        return text or default

    @staticmethod
    def defaultIfBlank(text: Text, default: Text) -> Text:
        return default if StringUtils.isBlank(text) else text

    @staticmethod
    def join(*arguments: object) -> Text:
        """`(elements[, separator[, start, end]])`, or the elements themselves."""
        first = arguments[0] if arguments else ()
        if first is None:
            return None
        if isinstance(first, str) or not isinstance(first, Iterable):
            return StringUtils.joinWith("", *arguments)
        start, end = [index for index in arguments[2:] if isinstance(index, int)] or (0, None)
        return StringUtils.joinWith(arguments[1] if arguments[1:] else "", *list(first)[start:end])

    @staticmethod
    def joinWith(separator: object, *elements: object) -> str:
        return to_string(separator or "").join("" if element is None else to_string(element) for element in elements)

    @staticmethod
    def getLevenshteinDistance(first: str, second: str) -> int:
        if first is None or second is None:
            raise ValueError("Strings must not be null")
        row = list(range(String.length(second) + 1))
        for count, char in enumerate(units(first), 1):
            previous, row = row, [count]
            for index, other in enumerate(units(second)):
                row.append(min(row[-1] + 1, previous[index + 1] + 1, previous[index] + (char != other)))
        return row[-1]
