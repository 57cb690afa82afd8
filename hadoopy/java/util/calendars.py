"""Calendar and GregorianCalendar."""

from __future__ import annotations

import copy
from typing import Self

from hadoopy.java._values import compare
from hadoopy.java.lang.objects import Value
from hadoopy.java.util.dates import DAY, Date, TimeZone, civil_date, day_number
from hadoopy.java.util.locales import Locale

_NAMES = """ERA YEAR MONTH WEEK_OF_YEAR WEEK_OF_MONTH DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK DAY_OF_WEEK_IN_MONTH AM_PM
    HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND ZONE_OFFSET DST_OFFSET"""
(ERA, YEAR, MONTH, WEEK_OF_YEAR, WEEK_OF_MONTH, DAY_OF_MONTH, DAY_OF_YEAR, DAY_OF_WEEK, WEEKDAY_IN_MONTH) = range(9)
(AM_PM, HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND, ZONE_OFFSET, DST_OFFSET) = range(9, 17)

_LEAST = (0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, -46_800_000, 0)
_MOST = (1, 292_278_994, 11, 53, 6, 31, 366, 7, 6, 1, 11, 23, 59, 59, 999, 50_400_000, 7_200_000)
_MILLIS_IN = {HOUR: 3_600_000, HOUR_OF_DAY: 3_600_000, MINUTE: 60_000, SECOND: 1000, MILLISECOND: 1}
_WALL_MILLIS_IN = {AM_PM: DAY // 2, DAY_OF_MONTH: DAY, DAY_OF_YEAR: DAY, DAY_OF_WEEK: DAY}
_WALL_MILLIS_IN |= dict.fromkeys((WEEK_OF_YEAR, WEEK_OF_MONTH, WEEKDAY_IN_MONTH), 7 * DAY)


def _weekday(day: int) -> int:
    return (day + 4) % 7 + 1


class Calendar(Value):
    """A moment, and its fields in a time zone. Fields that are set take effect together, at the next `get`."""

    (ERA, YEAR, MONTH, WEEK_OF_YEAR, WEEK_OF_MONTH, DAY_OF_MONTH, DAY_OF_YEAR, DAY_OF_WEEK) = range(8)
    (DAY_OF_WEEK_IN_MONTH, AM_PM, HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND) = range(8, 15)
    ZONE_OFFSET, DST_OFFSET, FIELD_COUNT, DATE, AM, PM, SHORT, LONG = 15, 16, 17, 5, 0, 1, 1, 2
    SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY = range(1, 8)
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(12)

    def __init__(self, *arguments: TimeZone | Locale | int) -> None:
        """`([zone][, locale])`, or `(year, month, day[, hour, minute[, second]])`."""
        self._zone = next((each for each in arguments if isinstance(each, TimeZone)), TimeZone.getDefault())
        symbols = next((each for each in arguments if isinstance(each, Locale)), Locale.getDefault()).symbols()
        self._first_weekday, self._first_week = symbols.first_weekday, symbols.days_in_first_week
        self._lenient = True
        self._millis: int | None = Date().getTime()
        self._fields: list[int] = []  # worked out from `_millis`, or empty
        self._changes: dict[int, int] = {}  # set since, the latest last
        if numbers := [each for each in arguments if isinstance(each, int)]:
            self.clear()
            self.set(*numbers)

    @staticmethod
    def getInstance(*arguments: TimeZone | Locale) -> GregorianCalendar:
        return GregorianCalendar(*arguments)

    def _week_one(self, first_day: int) -> int:
        """The day that starts the first week of a month or a year."""
        before = (_weekday(first_day) - self._first_weekday) % 7
        return first_day - before + (0 if 7 - before >= self._first_week else 7)

    def _week_year(self, day: int, year: int) -> int:
        return next(each for each in (year + 1, year, year - 1) if day >= self._week_one(day_number(each, 0, 1)))

    def _compute_fields(self, millis: int) -> list[int]:
        offset, saving = self._zone.getOffset(millis), self._zone.saving(millis)
        day, time = divmod(millis + offset, DAY)
        year, month, date = civil_date(day)
        hour, month_start = time // 3_600_000, day_number(year, month, 1)
        week = (day - self._week_one(day_number(self._week_year(day, year), 0, 1))) // 7 + 1
        return [
            *(int(year > 0), year if year > 0 else 1 - year, month, week, (day - self._week_one(month_start)) // 7 + 1),
            *(date, day - day_number(year, 0, 1) + 1, _weekday(day), (day - month_start) // 7 + 1),
            *(
                hour // 12,
                hour % 12,
                hour,
                time // 60_000 % 60,
                time // 1000 % 60,
                time % 1000,
                offset - saving,
                saving,
            ),
        ]

    def _resolve_day(self, values: dict[int, int], age: dict[int, int]) -> int:
        """Of the combinations of fields that name a day, the one that was set last counts."""
        year = values.get(YEAR, 1970) if values.get(ERA, 1) else 1 - values.get(YEAR, 1970)
        month, weekday = values.get(MONTH, 0), values.get(DAY_OF_WEEK, self._first_weekday)
        ways = {way: (age[way], age[way]) for way in (DAY_OF_MONTH, DAY_OF_YEAR) if way in age}
        weekly = [way for way in (WEEK_OF_MONTH, WEEKDAY_IN_MONTH, WEEK_OF_YEAR) if way in age]
        if DAY_OF_WEEK in age or not ways:
            ways |= {way: (max(age[way], age.get(DAY_OF_WEEK, 0)), age[way]) for way in weekly}
        way = max(ways, key=ways.__getitem__, default=WEEKDAY_IN_MONTH if DAY_OF_WEEK in age else DAY_OF_MONTH)
        count = values.get(way, 1)
        if way in (DAY_OF_MONTH, DAY_OF_YEAR):
            return day_number(year, month, count) if way == DAY_OF_MONTH else day_number(year, 0, 1) + count - 1
        if way == WEEKDAY_IN_MONTH:
            start = day_number(year, month + (count < 0), 1) + 7 * (count if count < 0 else count - 1)
            return start + (weekday - _weekday(start)) % 7
        start = self._week_one(day_number(year, month if way == WEEK_OF_MONTH else 0, 1))
        return start + 7 * (count - 1) + (weekday - self._first_weekday) % 7

    def _resolve(self) -> int:
        changes = self._changes
        values = dict(enumerate(self._fields)) | changes
        age = dict.fromkeys(values, 0) | {field: place for place, field in enumerate(changes, 1)}
        hour = values.get(HOUR_OF_DAY, 0)
        half_day = [age[field] for field in (HOUR, AM_PM) if field in age]
        if half_day and (HOUR_OF_DAY not in age or (len(half_day) == 2 and max(half_day) > age[HOUR_OF_DAY])):
            hour = values.get(HOUR, 0) + 12 * values.get(AM_PM, 0)
        seconds = (hour * 60 + values.get(MINUTE, 0)) * 60 + values.get(SECOND, 0)
        wall = self._resolve_day(values, age) * DAY + seconds * 1000 + values.get(MILLISECOND, 0)
        offset = self._zone.wall_offset(wall)
        if ZONE_OFFSET in changes or DST_OFFSET in changes:
            saving = self._zone.saving(wall - offset)
            offset = changes.get(ZONE_OFFSET, offset - saving) + changes.get(DST_OFFSET, saving)
        if not self._lenient:
            shown_at = self._zone.wall_offset(wall) if ZONE_OFFSET in changes else offset
            fields = self._compute_fields(wall - shown_at)
            for field in sorted(changes):
                is_week_year = field == YEAR and WEEK_OF_YEAR in changes
                if field < ZONE_OFFSET and changes[field] != fields[field] and not is_week_year:
                    raise ValueError(_NAMES.split()[field])
        return wall - offset

    def getTimeInMillis(self) -> int:
        millis = self._resolve() if self._changes or self._millis is None else self._millis
        if self._changes or self._millis is None:
            self.setTimeInMillis(millis)
        return millis

    def setTimeInMillis(self, millis: int) -> None:
        self._millis, self._fields, self._changes = int(millis), [], {}

    def getTime(self) -> Date:
        return Date(self.getTimeInMillis())

    def setTime(self, date: Date) -> None:
        self.setTimeInMillis(date.getTime())

    def get(self, field: int) -> int:
        if self._changes or not self._fields:
            self._fields = self._compute_fields(self.getTimeInMillis())
        return self._fields[field]

    def set(self, *numbers: int) -> None:
        """`(field, value)`, or `(year, month, day[, hour, minute[, second]])`."""
        if self._millis is not None and not self._changes:
            self.get(ERA)
        in_order = (YEAR, MONTH, DAY_OF_MONTH, HOUR_OF_DAY, MINUTE, SECOND)
        for field, value in [numbers] if len(numbers) == 2 else zip(in_order, numbers, strict=False):
            self._changes.pop(field, None)
            self._changes[field] = value

    def clear(self, field: int | None = None) -> None:
        """With a field: it goes back to its value at the start of 1970."""
        if field is None:
            self._millis, self._fields, self._changes = None, [], {}
        elif field not in (HOUR, HOUR_OF_DAY, AM_PM):  # For each of these, the other two still give the hour.
            self.set(field, {YEAR: 1970, ERA: 1}.get(field, _LEAST[field]))

    def _year(self) -> int:
        return self.get(YEAR) if self.get(ERA) else 1 - self.get(YEAR)

    def _move_to_month(self, year: int, month: int) -> None:
        """Keeps the day of the month, if the new month has it."""
        year, month = divmod(year * 12 + month, 12)
        last = civil_date(day_number(year, month + 1, 1) - 1)[2]
        self.set(year if year > 0 else 1 - year, month, min(self.get(DAY_OF_MONTH), last))
        self.set(ERA, int(year > 0))

    def add(self, field: int, amount: int) -> None:
        millis = self.getTimeInMillis()
        if field in _MILLIS_IN or not amount:
            self.setTimeInMillis(millis + amount * _MILLIS_IN.get(field, 0))
        elif field in _WALL_MILLIS_IN:
            # The time on the clock stays, unless the clocks skip it on that day.
            plain = millis + amount * _WALL_MILLIS_IN[field]
            adjusted = plain + self._zone.getOffset(millis) - self._zone.getOffset(plain)
            is_skipped = self._zone.getOffset(adjusted) != self._zone.getOffset(plain)
            self.setTimeInMillis(plain if is_skipped else adjusted)
        elif field in (YEAR, MONTH):
            self._move_to_month(self._year(), self.get(MONTH) + amount * (12 if field == YEAR else 1))
        else:
            raise ValueError(f"add cannot change the field {field}")

    def roll(self, field: int, amount: int) -> None:
        """Like `add`, but larger fields stay. The fields that count weeks cannot roll."""
        step = (1 if amount else -1) if isinstance(amount, bool) else amount
        if field in (ERA, WEEK_OF_YEAR, WEEK_OF_MONTH, WEEKDAY_IN_MONTH):
            raise ValueError(f"roll cannot change {_NAMES.split()[field]} here; use add or set")
        least = self._first_weekday if field == DAY_OF_WEEK else _LEAST[field]
        count = self.getActualMaximum(field) - _LEAST[field] + 1
        place = (self.get(field) - least) % count
        if field in (YEAR, MONTH):
            self.add(field, (place + step) % count - place)
        elif step:
            self.set(field, (least - _LEAST[field] + place + step) % count + _LEAST[field])

    def getMinimum(self, field: int) -> int:
        return _LEAST[field]

    getActualMinimum = getMinimum

    def getMaximum(self, field: int) -> int:
        return _MOST[field]

    def getActualMaximum(self, field: int) -> int:
        year, month = self._year(), self.get(MONTH)
        if field == WEEK_OF_YEAR:
            return (self._week_one(day_number(year + 1, 0, 1)) - self._week_one(day_number(year, 0, 1))) // 7
        if field not in (DAY_OF_MONTH, DAY_OF_YEAR, WEEK_OF_MONTH, WEEKDAY_IN_MONTH):
            return _MOST[field]
        last = day_number(year, 12 if field == DAY_OF_YEAR else month + 1, 1) - 1
        if field == WEEKDAY_IN_MONTH:
            last -= (_weekday(last) - self.get(DAY_OF_WEEK)) % 7
        noon = last * DAY + DAY // 2
        return self._compute_fields(noon - self._zone.wall_offset(noon))[field]

    def getWeekYear(self) -> int:
        return self._week_year(day_number(self._year(), self.get(MONTH), self.get(DAY_OF_MONTH)), self._year())

    def getDisplayName(self, field: int, style: int, locale: Locale) -> str | None:
        symbols = locale.symbols()
        if field in (MONTH, DAY_OF_WEEK):
            names = symbols.months if field == MONTH else symbols.weekdays
            return names[self.get(field) - _LEAST[field] + len(names) // 2 * (style == Calendar.SHORT)]
        names = {AM_PM: symbols.day_halves, ERA: symbols.eras}.get(field, [])
        return names[self.get(field)] if names else None

    def _forget_fields(self) -> None:
        self._fields = self._fields if self._changes else []

    def getTimeZone(self) -> TimeZone:
        return self._zone

    def setTimeZone(self, zone: TimeZone) -> None:
        self._zone = zone
        self._forget_fields()

    def getFirstDayOfWeek(self) -> int:
        return self._first_weekday

    def setFirstDayOfWeek(self, weekday: int) -> None:
        self._first_weekday = weekday
        self._forget_fields()

    def getMinimalDaysInFirstWeek(self) -> int:
        return self._first_week

    def setMinimalDaysInFirstWeek(self, days: int) -> None:
        self._first_week = days
        self._forget_fields()

    def isLenient(self) -> bool:
        return self._lenient

    def setLenient(self, lenient: bool) -> None:
        self._lenient = lenient

    def _identity(self) -> tuple[int, str, int, int, bool]:
        return self.clone().getTimeInMillis(), self._zone.getID(), self._first_weekday, self._first_week, self._lenient

    def compareTo(self, other: Calendar) -> int:
        return compare(self._identity()[0], other._identity()[0])

    def before(self, other: object) -> bool:
        return isinstance(other, Calendar) and self.compareTo(other) < 0

    def after(self, other: object) -> bool:
        return isinstance(other, Calendar) and self.compareTo(other) > 0

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._changes = dict(self._changes)
        return twin


class GregorianCalendar(Calendar):
    BC, AD = 0, 1

    def isLeapYear(self, year: int) -> bool:
        return day_number(year, 2, 1) - day_number(year, 1, 1) == 29
