"""Date and TimeZone, and the counting of days. Like Java's, the calendar is Julian before October 1582."""

from __future__ import annotations

import copy
import datetime
import functools
import os
import re
import time
import zoneinfo
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from hadoopy.java._values import compare
from hadoopy.java.defaults import DEFAULTS
from hadoopy.java.lang.boxes import Long
from hadoopy.java.lang.objects import Value

if TYPE_CHECKING:
    from hadoopy.java.util.calendars import Calendar

DAY = 86_400_000
_EPOCH = datetime.datetime(1970, 1, 1)
_FIRST_GREGORIAN_DAY = -141_427
_JULIAN_EPOCH = -719_470  # the 1st of March of the year 0
_YEAR_1900, _YEAR_2400, _FOUR_CENTURIES = -25_567 * DAY, 157_054 * DAY, 146_097 * DAY
_SHORT_IDS = {
    "AET": "Australia/Sydney",
    "AST": "America/Anchorage",
    "BET": "America/Sao_Paulo",
    "BST": "Asia/Dhaka",
    "CST": "America/Chicago",
    "CTT": "Asia/Shanghai",
    "ECT": "Europe/Paris",
    "IST": "Asia/Kolkata",
    "JST": "Asia/Tokyo",
    "PST": "America/Los_Angeles",
}


def day_number(year: int, month: int, day: int) -> int:
    """Days since 1970. The month counts from 0, and it and the day may overflow. 1 BC is the year 0."""
    year, month = divmod(year * 12 + month - 2, 12)  # years that start in March end with their leap day
    julian = _JULIAN_EPOCH + year * 365 + year // 4 + (153 * month + 2) // 5 + day - 1
    gregorian = julian - year // 100 + year // 400 + 2
    return gregorian if gregorian >= _FIRST_GREGORIAN_DAY else julian


def civil_date(number: int) -> tuple[int, int, int]:
    """Undoes `day_number`."""
    days = number - _JULIAN_EPOCH
    if number >= _FIRST_GREGORIAN_DAY:
        centuries = (4 * (days - 2) + 3) // 146_097
        days += centuries - centuries // 4 - 2
    year = (4 * days + 3) // 1461
    days -= year * 365 + year // 4
    month = (5 * days + 2) // 153
    return year + (month >= 10), (month + 2) % 12, days - (153 * month + 2) // 5 + 1


def offset_text(offset: int, separator: str = ":") -> str:
    hours, minutes = divmod(abs(offset) // 60_000, 60)
    return f"{'-' if offset <= -60_000 else '+'}{hours:02}{separator}{minutes:02}"


def _millis(span: datetime.timedelta | None) -> int:
    return int(span.total_seconds()) * 1000 if span else 0


def _within_datetime(millis: int) -> int:
    """`datetime` ends with the year 9999, but the calendar repeats."""
    return millis if millis < _YEAR_2400 else _YEAR_2400 + (millis - _YEAR_2400) % _FOUR_CENTURIES


class TimeZone(Value):
    """Its rules come from the machine's time zone database."""

    LACKS = frozenset({"getTimeZone(ZoneId)", "getOffset(int,int,int,int,int,int)"})

    def __init__(self, name: str, rules: datetime.tzinfo) -> None:
        self._name, self.rules = name, rules

    @staticmethod
    def fixed(offset: int) -> TimeZone:
        name = f"GMT{offset_text(offset)}"
        return TimeZone(name, datetime.timezone(datetime.timedelta(milliseconds=offset), name))

    @staticmethod
    def getTimeZone(name: str) -> TimeZone:
        """As in Java, a name that is not known gives GMT."""
        if match := re.fullmatch(r"GMT([+-])([01]?[0-9]|2[0-3])(?::?([0-5][0-9]))?", name):
            return TimeZone.fixed(int(f"{match[1]}60000") * (60 * int(match[2]) + int(match[3] or 0)))
        if name not in ("GMT", "UTC", "Etc/UTC"):
            try:
                return TimeZone(name, zoneinfo.ZoneInfo(_SHORT_IDS.get(name, name)))
            except (KeyError, OSError, ValueError):
                name = "GMT"
        return TimeZone(name, datetime.timezone(datetime.timedelta(), name.removeprefix("Etc/")))

    @staticmethod
    def getDefault() -> TimeZone:
        zone = DEFAULTS.get("TimeZone")
        return zone if isinstance(zone, TimeZone) else _machines_zone()

    @staticmethod
    def setDefault(zone: TimeZone | None) -> None:
        DEFAULTS["TimeZone"] = zone

    def getID(self) -> str:
        return self._name

    _identity = toString = getID

    def _moment(self, millis: int) -> datetime.datetime:
        return datetime.datetime.fromtimestamp(_within_datetime(max(millis, _YEAR_1900)) // 1000, self.rules)

    def getRawOffset(self) -> int:
        return min(self.getOffset(day_number(time.gmtime().tm_year, month, 1) * DAY) for month in (0, 6))

    def getOffset(self, millis: int) -> int:
        if isinstance(self.rules, datetime.timezone):
            return _millis(self.rules.utcoffset(None))
        return self.getRawOffset() if millis < _YEAR_1900 else _millis(self._moment(millis).utcoffset())

    def wall_offset(self, wall: int) -> int:
        """The offset at a local time. One that the clocks skip or repeat counts as standard time."""
        if wall < _YEAR_1900 or isinstance(self.rules, datetime.timezone):
            return self.getOffset(wall)
        local = _EPOCH + datetime.timedelta(milliseconds=_within_datetime(wall))
        return min(_millis(local.replace(tzinfo=self.rules, fold=fold).utcoffset()) for fold in (0, 1))

    def saving(self, millis: int) -> int:
        return 0 if millis < _YEAR_1900 else max(_millis(self._moment(millis).dst()), 0)

    def inDaylightTime(self, date: Date) -> bool:
        return self.saving(date.getTime()) > 0

    def abbreviation(self, millis: int) -> str:
        name = self._moment(millis).tzname() or ""
        if name == "LMT":
            return self.abbreviation(0)
        return name if name[:1].isalpha() else f"GMT{offset_text(self.getOffset(millis))}"


@functools.cache
def _machines_zone() -> TimeZone:
    name = (os.environ.get("TZ") or os.path.realpath("/etc/localtime")).lstrip(":").rpartition("zoneinfo/")[2]
    zone = TimeZone.getTimeZone(name)
    return TimeZone.fixed(-1000 * time.timezone) if time.timezone and zone.getID() != name else zone


def _field(number: int, base: int = 0) -> tuple[Callable[[Date], int], Callable[[Date, int], None]]:
    def get(date: Date) -> int:
        return date._calendar().get(number) - base

    def set_(date: Date, value: int) -> None:
        calendar = date._calendar()
        calendar.set(number, value + base)
        date.setTime(calendar.getTimeInMillis())

    return get, set_


class Date(Value):
    """`Date([millis])`, or `Date(year - 1900, month, day[, hour, minute[, second]])`."""

    LACKS = frozenset({"new(String)"})

    def __init__(self, *numbers: int) -> None:
        if len(numbers) > 1:
            from hadoopy.java.util.calendars import GregorianCalendar

            numbers = (GregorianCalendar(numbers[0] + 1900, *numbers[1:]).getTimeInMillis(),)
        self._millis = int(numbers[0]) if numbers else time.time_ns() // 1_000_000

    def _calendar(self) -> Calendar:
        from hadoopy.java.util.calendars import Calendar

        calendar = Calendar.getInstance()
        calendar.setTime(self)
        return calendar

    def getTime(self) -> int:
        return self._millis

    def _identity(self) -> int:
        """In nanoseconds, which a Timestamp has."""
        return self._millis * 1_000_000

    def setTime(self, millis: int) -> None:
        self._millis = int(millis)

    getYear, setYear = _field(1, base=1900)
    getMonth, setMonth = _field(2)
    getDate, setDate = _field(5)
    getDay = _field(7, base=1)[0]
    getHours, setHours = _field(11)
    getMinutes, setMinutes = _field(12)
    getSeconds, setSeconds = _field(13)

    def getTimezoneOffset(self) -> int:
        return int(-TimeZone.getDefault().getOffset(self._millis) / 60_000)

    def compareTo(self, other: Date) -> int:
        return compare(self._identity(), other._identity())

    def before(self, other: Date) -> bool:
        return self.compareTo(other) < 0

    __lt__ = before

    def after(self, other: Date) -> bool:
        return self.compareTo(other) > 0

    def clone(self) -> Self:
        return copy.copy(self)

    def equals(self, other: object) -> bool:
        return isinstance(other, Date) and self.compareTo(other) == 0

    def hashCode(self) -> int:
        return Long.hashCode(self._millis)

    def toString(self) -> str:
        from hadoopy.java.text.date_format import SimpleDateFormat
        from hadoopy.java.util.locales import Locale

        return SimpleDateFormat("EEE MMM dd HH:mm:ss zzz y", Locale("en")).format(self)
