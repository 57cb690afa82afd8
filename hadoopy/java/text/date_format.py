"""SimpleDateFormat."""

from __future__ import annotations

import functools
import re

import attrs

from hadoopy.java.exceptions import UnsupportedOperationException
from hadoopy.java.text.formats import Format, ParsePosition
from hadoopy.java.util.calendars import Calendar
from hadoopy.java.util.dates import Date, TimeZone, offset_text
from hadoopy.java.util.locales import Locale, Symbols

# The number of the Calendar field that each letter shows.
_FIELDS = dict(
    zip("GyYMLwWdDEuFaKhHkmsS", (0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 10, 11, 11, 12, 13, 14), strict=True)
)
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "KST": 9}
_NUMBER = re.compile(r"[ \t]*-?\d+(E-?\d+)?")
_OFFSETS = {
    "z": r"(?i:GMT)([+-])([01]?\d|2[0-3]):([0-5]\d)|([+-])([01]\d|2[0-3])([0-5]\d)",
    "X": r"([+-])([01]\d|2[0-3])",
    "XX": r"([+-])([01]\d|2[0-3])([0-5]\d)",
    "XXX": r"([+-])([01]\d|2[0-3]):([0-5]\d)",
}


@attrs.frozen
class _Part:
    """A letter and the number of times that it stands, or a literal text and 0."""

    letter: str
    count: int
    names: list[str] | None = None  # None if it stands for a number or a zone
    abuts: bool = False  # A number follows at once, so this one has only `count` digits.


def _names(symbols: Symbols, letter: str, count: int, is_alone: bool) -> list[str] | None:
    if letter in "ML" and count >= 3:
        return symbols.lone_months if is_alone or letter == "L" else symbols.months
    return {"E": symbols.weekdays, "a": symbols.day_halves, "G": symbols.eras}.get(letter)


@functools.lru_cache(maxsize=64)
def _compile(pattern: str, locale: Locale) -> list[_Part]:
    matches = list(re.finditer(r"(?s)([a-zA-Z])\1*|''|'((?:[^']|'')*)(')?|.", pattern))
    is_alone = sum(bool(match[1]) for match in matches) == 1
    parts: list[_Part] = []
    for match in matches:
        if match[2] is not None and not match[3]:
            raise ValueError("Unterminated quote")
        if not (letter := match[1]):
            parts.append(_Part((match[2] or match[0]).replace("''", "'"), 0))
            continue
        if letter not in _FIELDS and letter not in "zZX":
            raise ValueError(f"Illegal pattern character '{letter}'")
        names = _names(locale.symbols(), letter, len(match[0]), is_alone)
        if parts and letter in _FIELDS and not names:
            parts[-1] = attrs.evolve(parts[-1], abuts=True)
        parts.append(_Part(letter, len(match[0]), names))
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
        self._locale, self.calendar = locale, Calendar.getInstance(locale)
        self._century_start = Date().getTime() - 29_220 * 86_400_000  # 80 years ago
        self.applyPattern(DateFormat.getDateTimeInstance(3, 3, locale).toPattern() if pattern is None else pattern)

    def applyPattern(self, pattern: str) -> None:
        self._parts, self._pattern = _compile(pattern, self._locale), pattern

    def toPattern(self) -> str:
        return self._pattern

    def set2DigitYearStart(self, start: Date) -> None:
        self._century_start = start.getTime()

    def format(self, value: object) -> str:
        """Takes a Date, or milliseconds since 1970."""
        if not isinstance(value, Date | int | float):
            raise (TypeError if value is None else ValueError)("Cannot format given Object as a Date")
        self.calendar.setTimeInMillis(value.getTime() if isinstance(value, Date) else int(value))
        return "".join([self._show(part) if part.count else part.letter for part in self._parts])

    def _show(self, part: _Part) -> str:
        letter, count = part.letter, part.count
        if letter in "zZX":
            return self._show_zone(letter, count)
        number = self.calendar.getWeekYear() if letter == "Y" else self.calendar.get(_FIELDS[letter])
        if names := part.names:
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

    def _read_field(self, text: str, at: int, part: _Part) -> tuple[int, int] | None:
        """The field's value as Calendar counts it, and where it ends."""
        letter = part.letter
        if names := part.names:
            rest, period = text[at : at + 30].lower(), len(names) // 2 if letter in "MLE" else 2
            fits = [(len(name), -index) for index, name in enumerate(names) if rest.startswith(name.lower())]
            return (-max(fits)[1] % period + (letter == "E"), at + max(fits)[0]) if fits else None
        if letter in "zZX":
            return self._read_zone(text, len(text) - len(text[at:].lstrip(" \t")), letter, part.count)
        end = at + part.count if part.abuts else len(text)
        match = _NUMBER.match(text, at, end)
        if match is None or end > len(text):
            return None
        number = int(max(-2e9, min(float(match[0]), 2e9))) if match[1] else int(match[0])
        if letter in "hku":
            most = {"h": 12, "k": 24, "u": 7}[letter]
            if not self.isLenient() and not 1 <= number <= most:
                return None
            number = (0 if number == most else number) + (letter == "u")
        return number - (letter in "ML"), match.end()

    def _read(self, text: str, position: ParsePosition) -> Date | None:
        at, found, short_year = position.getIndex(), {}, False
        for part in self._parts:
            if not part.count and text.startswith(part.letter, at):
                at += len(part.letter)
            elif part.count and (field := self._read_field(text, at, part)):
                if part.count <= 2 and part.letter in "yY":
                    short_year = field[0] >= 0 and len(text[at : field[1]].lstrip()) == 2
                found[part.letter], at = field
            else:
                position.setErrorIndex(at)
                return None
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
        by_week = "Y" in found and "y" not in found  # Then the month and the day count for nothing.
        fields: dict[int, int] = {}
        for letter, value in found.items():
            if letter in "zZX":
                fields |= {Calendar.ZONE_OFFSET: value, Calendar.DST_OFFSET: 0}
            elif not (by_week and letter in "MLdDWF"):
                fields[_FIELDS[letter]] = value
        if by_week:
            fields[Calendar.WEEK_OF_YEAR] = found.get("w", 1)
        self.calendar.clear()
        self.calendar._changes = fields
        return self.calendar.getTime()
