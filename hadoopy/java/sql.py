"""`java.sql`: the classes that a DBWritable meets."""

from __future__ import annotations

import datetime
import re
from typing import Self

from hadoopy.formats.db.records import PreparedStatement, ResultSet, ResultSetMetaData, SQLException, Types
from hadoopy.java.text.date_format import SimpleDateFormat
from hadoopy.java.util import dates

__all__ = ["Date", "PreparedStatement", "ResultSet", "ResultSetMetaData", "SQLException", "Time", "Timestamp", "Types"]

Moment = datetime.date | datetime.time


class _Column(dates.Date):
    """A ResultSet and a PreparedStatement deal in Python's dates and times: `adopt` and `to_python` convert."""

    _pattern: str
    _python_class: type[datetime.date] | type[datetime.time]

    @classmethod
    def valueOf(cls, text: str) -> Self:
        is_well_formed = re.fullmatch(re.sub(r"(\w)\1+", r"\\d+", cls._pattern), text)
        if not is_well_formed or not (date := SimpleDateFormat(cls._pattern).parse(text)):
            raise ValueError(f"{text!r} does not have the form {cls._pattern}")
        return cls(date.getTime())

    @classmethod
    def adopt(cls, value: Moment | None) -> Self | None:
        return None if value is None else cls.valueOf(str(value))

    @classmethod
    def to_python(cls, value: dates.Date | None) -> Moment | None:
        return None if value is None else cls._python_class.fromisoformat(value.toString())

    def toString(self) -> str:
        return SimpleDateFormat(self._pattern).format(self)


class Date(_Column):
    LACKS = frozenset({"valueOf(LocalDate)"})
    _pattern, _python_class = "yyyy-MM-dd", datetime.date


class Time(_Column):
    LACKS = frozenset({"new(int,int,int)", "valueOf(LocalTime)"})
    _pattern, _python_class = "HH:mm:ss", datetime.time


class Timestamp(_Column):
    LACKS = frozenset({"new(int,int,int,int,int,int,int)", "valueOf(LocalDateTime)"})
    _pattern, _python_class = "yyyy-MM-dd HH:mm:ss", datetime.datetime
    _extra_nanos = 0  # beyond the milliseconds

    @classmethod
    def valueOf(cls, text: str) -> Self:
        whole, _, fraction = text.strip().partition(".")
        made = super().valueOf(whole)
        made.setNanos(int(fraction.ljust(9, "0")))
        return made

    def getNanos(self) -> int:
        return self._millis % 1000 * 1_000_000 + self._extra_nanos

    def setNanos(self, nanos: int) -> None:
        if not 0 <= nanos < 10**9:
            raise ValueError("nanos > 999999999 or < 0")
        millis, self._extra_nanos = divmod(nanos, 1_000_000)
        self._millis += millis - self._millis % 1000

    def setTime(self, millis: int) -> None:
        self._millis, self._extra_nanos = int(millis), 0

    def _identity(self) -> int:
        return self._millis * 1_000_000 + self._extra_nanos

    def toString(self) -> str:
        return f"{super().toString()}.{f'{self.getNanos():09}'.rstrip('0') or 0}"
