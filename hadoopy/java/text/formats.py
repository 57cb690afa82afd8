"""What the formats share, MessageFormat and Normalizer."""

from __future__ import annotations

import copy
import re
import unicodedata
from typing import Generic, Self, TypeVar

from hadoopy.java._values import to_string
from hadoopy.java.exceptions import Throwable
from hadoopy.java.lang.boxes import Number
from hadoopy.java.object_model import JavaEnum

T = TypeVar("T")


class ParseException(Throwable, Exception, package="text"):
    def __init__(self, message: str | None = None, offset: int = 0) -> None:
        super().__init__(message)
        self._offset = offset

    def getErrorOffset(self) -> int:
        return self._offset


class ParsePosition:
    def __init__(self, index: int) -> None:
        self._index, self._error_index = index, -1

    def getIndex(self) -> int:
        return self._index

    def setIndex(self, index: int) -> None:
        self._index = index

    def getErrorIndex(self) -> int:
        return self._error_index

    def setErrorIndex(self, index: int) -> None:
        self._error_index = index


class Format(Generic[T]):
    _noun: str

    def format(self, value: object) -> str:
        raise NotImplementedError

    def _read(self, text: str, position: ParsePosition) -> T | None:
        """Reads a value and moves the position past it, or notes where the text went wrong."""
        raise NotImplementedError

    def parse(self, text: str, position: ParsePosition | None = None) -> T | None:
        """As in Java, text may follow the value."""
        cursor = position or ParsePosition(0)
        value = self._read(text, cursor)
        if value is None and position is None:
            raise ParseException(f'Unparseable {self._noun}: "{text}"', cursor.getErrorIndex())
        return value

    parseObject = parse

    def clone(self) -> Self:
        return copy.deepcopy(self)


def _message_part(value: object, kind: str, style: str) -> str:
    from hadoopy.java.text.date_format import DateFormat, SimpleDateFormat
    from hadoopy.java.text.number_format import DecimalFormat, NumberFormat
    from hadoopy.java.util.dates import Date

    if value is None or not (kind or isinstance(value, Number | Date)):
        return to_string(value)
    if kind == "number" or (not kind and isinstance(value, Number)):
        named = {"": "Number", "integer": "Integer", "percent": "Percent", "currency": "Currency"}.get(style.strip())
        return (getattr(NumberFormat, f"get{named}Instance")() if named else DecimalFormat(style)).format(value)
    if not kind:
        return DateFormat.getInstance().format(value)
    if kind not in ("date", "time"):
        raise ValueError(f"hadoopy's MessageFormat has no format of the type {kind}")
    level = {"full": 0, "long": 1, "medium": 2, "": 2, "short": 3}.get(style.strip())
    by_level = DateFormat.getDateInstance if kind == "date" else DateFormat.getTimeInstance
    return (SimpleDateFormat(style) if level is None else by_level(level)).format(value)


class MessageFormat:
    LACKS = frozenset({"new(String)", "new(String,Locale)", "format(Object)"})

    @staticmethod
    def format(pattern: str, *values: object) -> str:
        def fill(match: re.Match[str]) -> str:
            if match[0][0] == "'":
                return "'" if match[0] == "''" else match[1].replace("''", "'")
            index, kind, style = [*match[2].split(",", 2), "", ""][:3]
            return (
                _message_part(values[int(index)], kind.strip(), style) if int(index) < len(values) else f"{{{index}}}"
            )

        return re.sub(r"''|'((?:[^']|'')*)'?|\{([^}]*)\}", fill, pattern)


class Normalizer:
    class Form(JavaEnum):
        NFD, NFC, NFKD, NFKC = "NFD", "NFC", "NFKD", "NFKC"

    @staticmethod
    def normalize(text: object, form: Form) -> str:
        return unicodedata.normalize(form.value, to_string(text))

    @staticmethod
    def isNormalized(text: object, form: Form) -> bool:
        return unicodedata.is_normalized(form.value, to_string(text))
