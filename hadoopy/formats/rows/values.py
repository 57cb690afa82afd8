"""What a job may put in a row besides plain values, and the text of values that JSON and CSV have no form for."""

import base64
import datetime
import decimal
import enum
import json
import sys
import uuid
from collections.abc import Mapping

from hadoopy.io import ArrayWritable, BooleanWritable, BytesWritable, NullWritable
from hadoopy.io.writables._declared import CompiledRecord
from hadoopy.io.writables._numbers import RealNumber, WholeNumber

_KEPT = (datetime.datetime, datetime.timedelta)


def simplify(value: object) -> object:
    """One step nearer to a plain value. pandas' times come back as they are, since only they hold nanoseconds."""
    match value:
        case WholeNumber() | RealNumber() | BooleanWritable():
            return value.get()
        case BytesWritable():
            return value.copyBytes()
        case NullWritable():
            return None
        case CompiledRecord():
            return {field.name: getattr(value, field.name) for field in value._fields}
        case ArrayWritable():
            return value.toArray()
        case Mapping():
            return dict(value)
        case enum.Enum():
            return value.name
        case list() | tuple():
            return list(value)
        case bytes() | bytearray() | memoryview():
            return bytes(value)
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NaT or value is pandas.NA):
        return None
    if (numpy := sys.modules.get("numpy")) and isinstance(value, numpy.generic | numpy.ndarray):
        return _from_numpy(value)
    if isinstance(value, _KEPT):
        return value
    for plain_class in (str, int, float):
        if isinstance(value, plain_class):
            return plain_class(value)
    if hasattr(value, "readFields"):
        return str(value)
    raise TypeError(
        f"A row cannot hold a {type(value).__name__}. Use text, numbers, bytes, dates and times, or lists and dicts "
        "of those."
    )


def _from_numpy(value: object) -> object:
    import numpy

    array = numpy.asarray(value)
    if array.dtype.kind not in "mM" or numpy.datetime_data(array.dtype)[0] not in ("ns", "ps", "fs", "as"):
        return array.astype(float).tolist() if array.dtype == numpy.longdouble else array.tolist()
    # For units finer than a microsecond, `tolist` gives ints and not datetimes.
    in_microseconds = array.astype(f"{array.dtype.kind}8[us]")
    if not numpy.array_equal(in_microseconds, array, equal_nan=True):
        raise ValueError(f"{value!r} has nanoseconds, which a datetime lacks. Round it, or use pandas.Timestamp.")
    return in_microseconds.tolist()


def as_text(value: object) -> str:
    """A plain value as a CSV cell, which a declared type reads back."""
    match value:
        case str():
            return value
        case bytes():
            return base64.b64encode(value).decode()
        case datetime.date() | datetime.time():
            return value.isoformat()
        case uuid.UUID():
            return str(value)
        case float():
            return repr(value)
    return as_json(value)


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def as_json(value: object) -> str:
    try:
        return _encode(value)
    except TypeError:
        return _spelled_out(value)


def _spelled_out(value: object) -> str:
    """The encoder cannot be told to write a number from its digits, which a Decimal needs."""
    match value:
        case dict():
            entries = (f"{_encode(as_text(key))}:{_spelled_out(item)}" for key, item in value.items())
            return "{" + ",".join(entries) + "}"
        case list() | tuple():
            return "[" + ",".join(map(_spelled_out, value)) + "]"
        case decimal.Decimal():
            return format(value, "f") if value.is_finite() and abs(value.adjusted()) < 100 else str(value)
        case datetime.timedelta():
            microseconds = value // datetime.timedelta(microseconds=1)
            return format(
                decimal.Decimal(microseconds * 1000 + getattr(value, "nanoseconds", 0)).scaleb(-9).normalize(), "f"
            )
        case bytes() | datetime.date() | datetime.time() | uuid.UUID():
            return _encode(as_text(value))
    return _encode(value)
