"""Converts between the types that drivers give and those that JDBC's calls promise, and stores values as text."""

import base64
import json
import uuid
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, SupportsInt

_BINARY = (bytes, bytearray, memoryview)
_TRUTHS = {
    **dict.fromkeys(("1", "t", "true", "y", "yes", "on"), True),
    **dict.fromkeys(("0", "f", "false", "n", "no", "off"), False),
}
_EPOCH = date(1970, 1, 1)
# Making a whole number of a text such as 1e999999999 would take minutes.
_MOST_DIGITS = 4000
_MICROSECOND = timedelta(microseconds=1)
# For each type that JSON lacks: the way to text, and the way back. A datetime is also a date, so it comes first.
_TAGGED: dict[type, tuple[Callable[[Any], str], Callable[[str], object]]] = {
    bytes: (lambda value: base64.b64encode(value).decode(), base64.b64decode),
    Decimal: (str, Decimal),
    datetime: (str, datetime.fromisoformat),
    date: (str, date.fromisoformat),
    time: (str, time.fromisoformat),
    timedelta: (lambda value: str(value // _MICROSECOND), lambda text: int(text) * _MICROSECOND),
    uuid.UUID: (str, uuid.UUID),
}
_PARSERS = {kind.__name__: parse for kind, (_, parse) in _TAGGED.items()}


class Year(int):
    """MySQL's YEAR, which is a number and also a date."""

    @classmethod
    def of(cls, text: object) -> "Year":
        return cls(to_int(text))


def to_text(value: object) -> str:
    if isinstance(value, _BINARY):
        return bytes(value).decode("utf-8", "surrogateescape")
    if isinstance(value, bool | dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def to_unicode(value: object) -> str:
    """Refuses bytes that were not UTF-8 now, in the task that has them, since the driver would at the job's end."""
    return to_text(value).encode().decode()


def to_bytes(value: object) -> bytes:
    return bytes(value) if isinstance(value, _BINARY) else to_text(value).encode("utf-8", "surrogateescape")


def _numeral(value: object) -> str:
    text = to_text(value)
    if "_" in text:  # Python alone reads 1_0 as ten.
        raise ValueError(value)
    return text


def to_int(value: object) -> int:
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    number = to_decimal(value)
    if number.adjusted() > _MOST_DIGITS:
        raise ValueError(value)
    return int(value) if isinstance(value, float) else int(number)


def to_exact_int(value: object) -> int:
    if not isinstance(value, SupportsInt) or int(value) != value or not -(1 << 63) <= int(value) < 1 << 63:
        raise ValueError(value)
    return int(value)


def to_float(value: object) -> float:
    return float(value if hasattr(value, "__float__") else _numeral(value))


def to_decimal(value: object) -> Decimal:
    return Decimal(value if isinstance(value, int | Decimal) else _numeral(value))


def to_bool(value: object) -> bool:
    word = _TRUTHS.get(value.strip().lower()) if isinstance(value, str) else None
    return to_float(value) != 0 if word is None else word


def to_timestamp(value: object) -> datetime:
    if isinstance(value, Year):
        return datetime(value, 1, 1)
    if type(value) is int:  # SQLite's JDBC driver stores dates as milliseconds since 1970.
        return datetime.fromtimestamp(value / 1000, UTC).astimezone().replace(tzinfo=None)
    if isinstance(value, datetime):
        return value
    text = str(value)
    return datetime.combine(_EPOCH, to_time(text)) if text[2:3] == ":" else datetime.fromisoformat(text)


def to_date(value: object) -> date:
    if isinstance(value, time) or str(value)[2:3] == ":":
        raise ValueError(value)
    return to_timestamp(value).date()


def to_time(value: object) -> time:
    """Refuses a TIME such as 26:00:00, which is a length of time."""
    if isinstance(value, timedelta):  # As MySQL's drivers give a TIME.
        if value.days:
            raise ValueError(value)
        return (datetime.min + value).time()
    return time.fromisoformat(str(value)) if str(value)[2:3] == ":" else to_timestamp(value).timetz()


def to_storable(value: object) -> object:
    """A copy of the value that `dump` can store."""
    if isinstance(value, list | tuple):
        return [to_storable(item) for item in value]
    if isinstance(value, _BINARY):
        return bytes(value)
    if value is None or isinstance(value, (int, float, str, *_TAGGED)):
        return value
    raise TypeError(value)


def dump(data: object) -> str:
    """Lists of storable values as one line of ASCII. Unlike a pickle, it cannot run code when it is loaded."""
    return json.dumps(data, default=_tag, separators=(",", ":"))


def load(text: str) -> Any:
    return json.loads(text, object_hook=_untag)


def _tag(value: object) -> dict[str, str]:
    kind = next(kind for kind in _TAGGED if isinstance(value, kind))
    return {kind.__name__: _TAGGED[kind][0](value)}


def _untag(tagged: dict[str, str]) -> object:
    ((name, text),) = tagged.items()
    return _PARSERS[name](text)
