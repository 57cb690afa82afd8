"""SimpleDateFormat."""

from __future__ import annotations

import functools
import re

from hadoopy.java.exceptions import UnsupportedOperationException
from hadoopy.java.text.formats import Format, ParsePosition
from hadoopy.java.util.calendars import Calendar
from hadoopy.java.util.dates import Date, TimeZone, offset_text
from hadoopy.java.util.locales import Locale

# The number of the Calendar field that each letter shows.
_FIELDS = dict(
    zip("GyYMLwWdDEuFaKhHkmsS", (0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 10, 11, 11, 12, 13, 14), strict=True)
)
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "KST": 9}
_NUMBER = re.compile(r"-?\d+(?:E-?\d+)?")
_OFFSETS = {
    "z": r"(?i:GMT)([+-])([01]?\d|2[0-3]):([0-5]\d)|([+-])([01]\d|2[0-3])([0-5]\d)",
    "X": r"([+-])([01]\d|2[0-3])",
    "XX": r"([+-])([01]\d|2[0-3])([0-5]\d)",
    "XXX": r"([+-])([01]\d|2[0-3]):([0-5]\d)",
}


@functools.lru_cache(maxsize=64)
def _compile(pattern: str) -> list[tuple[str, int]]:
    """Each letter with the number of times it stands, and each literal text with 0."""
    parts = []
    for match in re.finditer(r"(?s)([a-zA-Z])\1*|''|'((?:[^']|'')*)(')?|.", pattern):
        if match[1] and match[1] not in _FIELDS and match[1] not in "zZX":
            raise ValueError(f"Illegal pattern character '{match[1]}'")
        if match[2] is not None and not match[3]:
            raise ValueError("Unterminated quote")
        parts.append((match[1], len(match[0])) if match[1] else ((match[2] or match[0]).replace("''", "'"), 0))
    return parts


class DateFormatSymbols:
    def __init__(self, locale: Locale | None = None) -> None:
        self._symbols = (locale or Locale.getDefault()).symbols()

    @staticmethod
    def getInstance(locale: Locale | None = None) -> DateFormatSymbols:
        return DateFormatSymbols(locale)

    def getMonths(self) -> list[str]:
        return [*self._symbols.months[:12], ""]

    def getShortMonths(self) -> list[str]:
        return [*self._symbols.months[12:], ""]

    def getWeekdays(self) -> list[str]:
        return ["", *self._symbols.weekdays[:7]]

    def getShortWeekdays(self) -> list[str]:
        return ["", *self._symbols.weekdays[7:]]


class DateFormat(Format[Date]):
    FULL, LONG, MEDIUM, SHORT, DEFAULT = 0, 1, 2, 3, 2
    _noun = "date"
    calendar: Calendar

    @staticmethod
    def getInstance() -> SimpleDateFormat:
        return SimpleDateFormat()

    @staticmethod
    def getDateInstance(style: int = 2, locale: Locale | None = None) -> SimpleDateFormat:
        return SimpleDateFormat((locale or Locale.getDefault()).symbols().date_patterns[style], locale)

    @staticmethod
    def getTimeInstance(style: int = 2, locale: Locale | None = None) -> SimpleDateFormat:
        return SimpleDateFormat((locale or Locale.getDefault()).symbols().time_patterns[style], locale)

    @staticmethod
    def getDateTimeInstance(dateStyle: int = 2, timeStyle: int = 2, locale: Locale | None = None) -> SimpleDateFormat:
        symbols = (locale or Locale.getDefault()).symbols()
        halves = symbols.date_patterns[dateStyle], symbols.time_patterns[timeStyle]
        return SimpleDateFormat(symbols.joining_patterns[dateStyle].format(*halves), locale)

    def getCalendar(self) -> Calendar:
        return self.calendar

    def setCalendar(self, calendar: Calendar) -> None:
        self.calendar = calendar

    def getTimeZone(self) -> TimeZone:
        return self.calendar.getTimeZone()

    def setTimeZone(self, zone: TimeZone) -> None:
        self.calendar.setTimeZone(zone)

    def isLenient(self) -> bool:
        return self.calendar.isLenient()

    def setLenient(self, lenient: bool) -> None:
        self.calendar.setLenient(lenient)


class SimpleDateFormat(DateFormat):
    LACKS = frozenset({"new(String,DateFormatSymbols)"})

    def __init__(self, pattern: str | None = None, locale: Locale | None = None) -> None:
        locale = locale or Locale.getDefault()
        self._symbols, self.calendar = locale.symbols(), Calendar.getInstance(locale)
        self._century_start = Date().getTime() - 29_220 * 86_400_000  # 80 years ago
        self.applyPattern(DateFormat.getDateTimeInstance(3, 3, locale).toPattern() if pattern is None else pattern)

    def applyPattern(self, pattern: str) -> None:
        self._parts, self._pattern = _compile(pattern), pattern

    def toPattern(self) -> str:
        return self._pattern

    def set2DigitYearStart(self, start: Date) -> None:
        self._century_start = start.getTime()

    def _names(self, letter: str, count: int) -> list[str] | None:
        """The names that a letter stands for, or None if it stands for a number."""
        symbols = self._symbols
        if letter in "ML" and count >= 3:
            stands_alone = letter == "L" or sum(1 for _, size in self._parts if size) == 1
            return symbols.lone_months if stands_alone else symbols.months
        return (
            symbols.weekdays
            if letter == "E"
            else symbols.day_halves
            if letter == "a"
            else symbols.eras
            if letter == "G"
            else None
        )

    def format(self, value: object) -> str:
        """Takes a Date, or milliseconds since 1970."""
        if not isinstance(value, Date | int | float):
            raise (TypeError if value is None else ValueError)("Cannot format given Object as a Date")
        self.calendar.setTimeInMillis(value.getTime() if isinstance(value, Date) else int(value))
        return "".join([self._show(letter, count) if count else letter for letter, count in self._parts])

    def _show(self, letter: str, count: int) -> str:
        if letter in "zZX":
            return self._show_zone(letter, count)
        number = self.calendar.getWeekYear() if letter == "Y" else self.calendar.get(_FIELDS[letter])
        if names := self._names(letter, count):
            return names[number - (letter == "E") + (len(names) // 2 if count < 4 and letter in "MLE" else 0)]
        if letter in "hku":
            number = (number - 1 if letter == "u" else number) or {"h": 12, "k": 24, "u": 7}[letter]
        number += letter in "ML"
        return str(number % 100 if letter in "yY" and count == 2 else number).zfill(count)

    def _show_zone(self, letter: str, count: int) -> str:
        zone, millis = self.calendar.getTimeZone(), self.calendar.getTimeInMillis()
        offset = zone.getOffset(millis)
        if letter == "X":
            return offset_text(offset, ":" * (count == 3))[: 3 if count == 1 else None] if offset else "Z"
        if letter == "z" and count > 3:
            raise UnsupportedOperationException("hadoopy has no long names of time zones: write z or XXX for zzzz")
        return offset_text(offset, "") if letter == "Z" else zone.abbreviation(millis)

    def _read_zone(self, text: str, at: int, letter: str, count: int) -> tuple[int, int] | None:
        if match := re.compile(_OFFSETS[letter * count if letter == "X" else "z"]).match(text, at):
            sign, hours, minutes = [*filter(None, match.groups()), "0"][:3]
            return int(f"{sign}60000") * (60 * int(hours) + int(minutes)), match.end()
        if letter == "X":
            return (0, at + 1) if text.startswith("Z", at) else None
        zone, year = self.getTimeZone(), 365 * 86_400_000
        offsets = {name: hours * 3_600_000 for name, hours in _ZONE_HOURS.items()}
        offsets |= {zone.abbreviation(moment): zone.getOffset(moment) for moment in (50 * year, 50 * year + year // 2)}
        name = max((name for name in offsets if text[at:].upper().startswith(name)), key=len, default=None)
        return None if name is None or text.startswith(("GMT+", "GMT-"), at) else (offsets[name], at + len(name))

    def _read_field(self, text: str, at: int, letter: str, count: int, end: int) -> tuple[int, int] | None:
        """The field's value as Calendar counts it, and where it ends."""
        if letter in "zZX":
            return self._read_zone(text, at, letter, count)
        if names := self._names(letter, count):
            rest, period = text[at : at + 30].lower(), len(names) // 2 if letter in "MLE" else 2
            fits = [(len(name), -index) for index, name in enumerate(names) if rest.startswith(name.lower())]
            return (-max(fits)[1] % period + (letter == "E"), at + max(fits)[0]) if fits else None
        match = _NUMBER.match(text, at, end)
        if match is None or end > len(text):
            return None
        number = int(match[0]) if "E" not in match[0] else int(max(-2e9, min(float(match[0]), 2e9)))
        if letter in "hku":
            most = {"h": 12, "k": 24, "u": 7}[letter]
            if not self.isLenient() and not 1 <= number <= most:
                return None
            number = (0 if number == most else number) + (letter == "u")
        return number - (letter in "ML"), match.end()

    def _read(self, text: str, position: ParsePosition) -> Date | None:
        at, found, short_year = position.getIndex(), {}, False
        for (letter, count), (following, size) in zip(self._parts, [*self._parts[1:], ("", 0)], strict=True):
            if not count:
                field = (0, at + len(letter)) if text.startswith(letter, at) else None
            else:
                abuts = size > 0 and following not in "zZX" and not self._names(following, size)
                end = at + count if abuts else len(text)
                while text[at : at + 1] in (" ", "\t") and not self._names(letter, count):
                    at += 1
                field = self._read_field(text, at, letter, count, end)
            if field is None:
                position.setErrorIndex(at)
                return None
            if count:
                short_year |= letter in "yY" and count <= 2 and field[1] - at == 2 and field[0] >= 0
                found[letter] = field[0]
            at = field[1]
        try:
            date = self._within_century(found) if short_year else self._date_of(found)
        except ValueError:
            position.setErrorIndex(at)
            return None
        position.setIndex(at)
        return date

    def _within_century(self, found: dict[str, int]) -> Date:
        letter = "y" if "y" in found else "Y"
        self.calendar.setTimeInMillis(self._century_start)
        first = self.calendar.get(Calendar.YEAR)
        year = first + (found[letter] - first) % 100
        date = self._date_of(found | {letter: year})
        is_early = year == first and date.getTime() < self._century_start
        return self._date_of(found | {letter: year + 100}) if is_early else date

    def _date_of(self, found: dict[str, int]) -> Date:
        calendar = self.calendar
        calendar.clear()
        by_week = "Y" in found and "y" not in found  # Then the month and the day count for nothing.
        for letter, value in found.items():
            if letter in "zZX":
                calendar.set(Calendar.ZONE_OFFSET, value)
                calendar.set(Calendar.DST_OFFSET, 0)
            elif not (by_week and letter in "MLdDWF"):
                calendar.set(_FIELDS[letter], value)
        if by_week:
            calendar.set(Calendar.WEEK_OF_YEAR, found.get("w", 1))
        return calendar.getTime()
