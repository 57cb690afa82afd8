"""Converts between the types that drivers give and those that JDBC's calls promise, and stores values as text."""

import base64
import json
import uuid
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

_BINARY = (bytes, bytearray, memoryview)
_TRUTHS = {
    **dict.fromkeys(("1", "t", "true", "y", "yes", "on"), True),
    **dict.fromkeys(("0", "f", "false", "n", "no", "off"), False),
}
_MICROSECOND = timedelta(microseconds=1)
# For each type that JSON lacks: the way to text, and the way back. A datetime is also a date, so it comes first.
_TAGGED: dict[type, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    bytes: (lambda value: base64.b64encode(value).decode(), base64.b64decode),
    Decimal: (str, Decimal),
    datetime: (str, datetime.fromisoformat),
    date: (str, date.fromisoformat),
    time: (str, time.fromisoformat),
    timedelta: (lambda value: str(value // _MICROSECOND), lambda text: int(text) * _MICROSECOND),
    uuid.UUID: (str, uuid.UUID),
}
_PARSERS = {kind.__name__: parse for kind, (_, parse) in _TAGGED.items()}


def to_text(value: Any) -> str:
    if isinstance(value, _BINARY):
        return bytes(value).decode("utf-8", "surrogateescape")
    if isinstance(value, bool | dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def to_unicode(value: Any) -> str:
    """Refuses bytes that were not UTF-8 now, in the task that has them, since the driver would at the job's end."""
    return to_text(value).encode().decode()


def to_bytes(value: Any) -> bytes:
    return bytes(value) if isinstance(value, _BINARY) else to_text(value).encode("utf-8", "surrogateescape")


def to_int(value: Any) -> int:
    return int(Decimal(value) if isinstance(value, str) else value)


def to_exact_int(value: Any) -> int:
    if int(value) != value or not -(1 << 63) <= value < 1 << 63:
        raise ValueError(value)
    return int(value)


def to_decimal(value: Any) -> Decimal:
    return Decimal(str(value) if isinstance(value, float) else value)


def to_bool(value: Any) -> bool:
    if not isinstance(value, str):
        return float(value) != 0
    if value.strip().lower() not in _TRUTHS:
        raise ValueError(value)
    return _TRUTHS[value.strip().lower()]


def to_timestamp(value: Any) -> datetime:
    if isinstance(value, int):  # SQLite's JDBC driver stores dates as milliseconds since 1970.
        return datetime.fromtimestamp(value / 1000, UTC).astimezone().replace(tzinfo=None)
    return value if isinstance(value, datetime) else datetime.fromisoformat(str(value))


def to_date(value: Any) -> date:
    return to_timestamp(value).date()


def to_time(value: Any) -> time:
    if isinstance(value, timedelta):  # As MySQL's drivers give a TIME.
        return (datetime.min + value).time()
    if isinstance(value, time) or (isinstance(value, str) and value[2:3] == ":"):
        return time.fromisoformat(str(value))
    return to_timestamp(value).timetz()


def to_storable(value: Any) -> Any:
    """A copy of the value that `dump` can store."""
    if isinstance(value, list | tuple):
        return [to_storable(item) for item in value]
    if isinstance(value, _BINARY):
        return bytes(value)
    if value is None or isinstance(value, (int, float, str, *_TAGGED)):
        return value
    raise TypeError(value)


def dump(data: Any) -> str:
    """Lists of storable values as one line of ASCII. Unlike a pickle, it cannot run code when it is loaded."""
    return json.dumps(data, default=_tag, separators=(",", ":"))


def load(text: str) -> Any:
    return json.loads(text, object_hook=_untag)


def _tag(value: Any) -> dict[str, str]:
    kind = next(kind for kind in _TAGGED if isinstance(value, kind))
    return {kind.__name__: _TAGGED[kind][0](value)}


def _untag(tagged: dict[str, str]) -> Any:
    ((name, text),) = tagged.items()
    return _PARSERS[name](text)
