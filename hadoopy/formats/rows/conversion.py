"""Turns a value, or its text, into a declared type, and refuses one that would not stay the same."""

import base64
import datetime
import decimal
import functools
import json
import math
import re
import reprlib
import uuid
from collections.abc import Callable
from types import NoneType
from typing import TypeAlias

from hadoopy.formats.rows.types import FLOATS, INT_RANGES, Row, Type

Convert: TypeAlias = Callable[[object], object]

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?|[+-]?(nan|inf|infinity)", re.ASCII | re.IGNORECASE)
_TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "1"], True) | dict.fromkeys(["false", "f", "no", "n", "0"], False)
_BELOW_MICROSECONDS = re.compile(r"[.,]\d{6}0*[1-9]")
_FLOAT32_MAX = 3.4028235677973366e38
_EXACT = decimal.Context(prec=decimal.MAX_PREC, traps=[decimal.Inexact, decimal.InvalidOperation])
# Every value of the class fits the kind.
_ALWAYS_FITS = {"string": str, "bytes": bytes, "bool": bool, "float64": float, "date": datetime.date}
_FORMS = {
    **dict.fromkeys(INT_RANGES, "a whole number in its range, such as 1234"),
    **dict.fromkeys(FLOATS, "a number that it can hold exactly, such as 1234.5"),
    "decimal": "a number within its digits, such as 1234.50",
    "bool": "true or false",
    "date": "a day, such as 2024-01-31",
    "time": "a time within its digits and with no zone, such as 13:45:00",
    "datetime": "a time such as 2024-01-31 13:45:00",
    "timestamp": "a time within its digits and with no zone, such as 2024-01-31 13:45:00",
    "timestamptz": "a time within its digits and with a zone, such as 2024-01-31 13:45:00+01:00",
}
WRONG_ENCODING = "If the text was read from a file in another encoding, name that in hadoopy.input.encoding"


class Misfit(ValueError):
    """A value that its field's type cannot hold."""


def converter(wanted: Type, field: str) -> Convert:
    """Missing values stay None, and so does empty text in a field that is not text."""
    if wanted.kind == "any":
        return lambda value: value
    check = _nested_check(wanted, field) or functools.partial(_checked, wanted)
    parse = _PARSERS.get(wanted.kind, json.loads if wanted.parts else _number)

    def convert(value: object) -> object:
        if value is None:
            return None
        try:
            if not isinstance(value, str) or wanted.kind == "string":
                return check(value)
            return check(parse(value.strip())) if value.strip() else None
        except Misfit:
            raise
        except (ValueError, ArithmeticError, LookupError, RecursionError):
            form = f", which takes {_FORMS[wanted.kind]}" if wanted.kind in _FORMS else ""
            raise Misfit(f"the field {field!r} holds {_shown(value)}, and its type is {wanted}{form}") from None

    return convert


def _shown(value: object) -> str:
    return reprlib.repr(value) if isinstance(value, str | bytes | list | dict) else repr(value)


def convert_column(values: list[object], wanted: Type, field: str) -> list[object]:
    if set(map(type, values)) <= {NoneType, _ALWAYS_FITS.get(wanted.kind)}:
        return values
    return list(map(converter(wanted, field), values))


def convert_rows(rows: list[Row], row_type: Type) -> None:
    """Converts, in place, the fields that `row_type` names."""
    for name, wanted in row_type.fields.items():
        values = [row.get(name) for row in rows]
        if (converted := convert_column(values, wanted, name)) is not values:
            for row, value in zip(rows, converted, strict=True):
                if name in row:
                    row[name] = value


def _number(text: str) -> decimal.Decimal:
    if not _NUMBER.fullmatch(text):
        raise ValueError(text)
    return decimal.Decimal(text)


def _float(text: str) -> float:
    exact = _number(text)
    if exact.is_finite() and math.isinf(float(exact)):
        raise OverflowError(text)
    return float(exact)


def _clock(parse: Callable[[str], object], text: str) -> object:
    if _BELOW_MICROSECONDS.search(text):
        raise ValueError(text)
    return parse(text)


_PARSERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(FLOATS, _float),
    **dict.fromkeys(
        ["datetime", "timestamp", "timestamptz"], functools.partial(_clock, datetime.datetime.fromisoformat)
    ),
    "time": functools.partial(_clock, datetime.time.fromisoformat),
    "date": datetime.date.fromisoformat,
    "bool": lambda text: _TRUTHS[text.lower()],
    "bytes": functools.partial(base64.b64decode, validate=True),
    "uuid": uuid.UUID,
}


def _checked(wanted: Type, value: object) -> object:
    kind = wanted.kind
    if type(value) is _ALWAYS_FITS.get(kind):
        return value
    match value:
        case bool():
            pass
        case int() | float() | decimal.Decimal():
            return _as_number(wanted, value)
        case datetime.datetime():
            own = "timestamp" if value.utcoffset() is None else "timestamptz"
            nanoseconds = 1000 * value.microsecond + getattr(value, "nanosecond", 0)
            if kind == "datetime" or kind == own and _has_digits(nanoseconds, wanted):
                return value
        case datetime.time() if kind == "time" and not value.tzinfo and _has_digits(1000 * value.microsecond, wanted):
            return value
        case datetime.timedelta() if kind == "duration":
            if _has_digits(1000 * value.microseconds + getattr(value, "nanoseconds", 0), wanted):
                return value
        case uuid.UUID() if kind == "uuid":
            return value
    raise ValueError(value)


def _has_digits(nanoseconds: int, wanted: Type) -> bool:
    return nanoseconds % 10 ** (9 - wanted.scale) == 0


def _as_number(wanted: Type, number: int | float | decimal.Decimal) -> object:
    if wanted.kind in INT_RANGES:
        if (whole := int(number)) == number and whole in INT_RANGES[wanted.kind]:
            return whole
    elif wanted.kind in FLOATS:
        real = float(number)
        exact = isinstance(number, float) or real == number or decimal.Decimal(repr(real)) == number
        if wanted.kind == "float32" and math.isfinite(real):
            exact = exact and (abs(real) <= 2**24 if isinstance(number, int) else abs(real) < _FLOAT32_MAX)
        if exact and (not isinstance(number, int) or real == number):
            return real
    elif wanted.kind == "decimal":
        given = decimal.Decimal(repr(number) if isinstance(number, float) else number)
        if given.is_finite() and not wanted.precision:
            return given
        if given.is_finite() and (not given or given.adjusted() < wanted.precision - wanted.scale):
            return given.quantize(decimal.Decimal(1).scaleb(-wanted.scale), context=_EXACT)
    elif wanted.kind == "duration":
        microseconds = _EXACT.to_integral_exact(_EXACT.scaleb(decimal.Decimal(str(number)), 6))
        return _checked(wanted, datetime.timedelta(microseconds=int(microseconds)))
    raise ValueError(number)


def _nested_check(wanted: Type, field: str) -> Convert | None:
    if wanted.kind not in ("list", "map", "struct"):
        return None
    names = [f"{field}.{name}" for name in wanted.names] or [field] * len(wanted.parts)
    parts = list(map(converter, wanted.parts, names))
    fields = dict(zip(wanted.names, parts, strict=False))

    def check(value: object) -> object:
        match wanted.kind, value:
            case "list", list() as items:
                return list(map(parts[0], items))
            case "map", dict() as entries if None not in entries:
                return {parts[0](key): parts[1](item) for key, item in entries.items()}
            case "struct", dict() as entries:
                return {name: fields[name](item) for name, item in entries.items()}
        raise ValueError(value)

    return check
