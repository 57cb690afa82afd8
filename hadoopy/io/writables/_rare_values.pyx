"""Takes the rarer kinds of value apart into common ones, for the shuffle, and puts them together again."""

import math
import sys
import zoneinfo
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

from hadoopy.io.streams._data import unboxed

cdef enum Kind:
    BIG_INT, DECIMAL, DATE, DATETIME, ZONED_DATETIME, TIME, ZONED_TIME, TIMEDELTA, ID, SET, FROZENSET, ARRAY

NUMBERS = (BIG_INT, DECIMAL)

cdef object EPOCH = datetime(1970, 1, 1)
cdef object BILLION = 10**9
cdef object DAY = 86400


def simplified(item):
    """The plainer value that `item` stands for, or else `item` itself."""
    if isinstance(item, (bytes, bytearray, memoryview)):
        return bytes(item)
    if isinstance(item, Mapping) and not isinstance(item, dict):
        return dict(item)
    pandas, numpy = sys.modules.get("pandas"), sys.modules.get("numpy")
    if pandas and (item is pandas.NaT or item is pandas.NA):
        return None
    if numpy and isinstance(item, (numpy.datetime64, numpy.timedelta64)):
        plain = item.item()
        # NumPy gives a bare number for what Python's types cannot hold, such as nanoseconds.
        return item if isinstance(plain, int) else plain
    plain = unboxed(item)
    return plain if isinstance(plain, (int, float)) else item


cdef tuple span_of(object delta, object nanoseconds):
    """Seconds and nanoseconds, each of which fits 64 bits."""
    return delta.days * DAY + delta.seconds, delta.microseconds * 1000 + nanoseconds


cdef tuple moment_apart(object item, object moment, int naive_kind, int zoned_kind):
    """A time with a zone is ordered by its instant, and keeps its offset and the zone's name."""
    offset, nanoseconds = item.utcoffset(), getattr(item, "nanosecond", 0)
    if offset is None:
        return naive_kind, span_of(moment - EPOCH, nanoseconds), item.fold or None
    name = getattr(item.tzinfo, "key", None) or getattr(item.tzinfo, "zone", None)
    return zoned_kind, span_of(moment - EPOCH - offset, nanoseconds), (span_of(offset, 0), name, item.fold)


cdef tuple array_apart(object numpy, object array):
    if isinstance(array, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        raise TypeError("a masked array would lose its mask in the shuffle; write its filled() or its tolist()")
    if array.dtype.hasobject:
        return ARRAY, array.reshape(-1).tolist(), (None, array.shape)
    return ARRAY, array.tobytes(), (numpy.lib.format.dtype_to_descr(array.dtype), array.shape)


def taken_apart(item, bint in_key):
    """Its kind, a common value that sorts as it does, and a common value with the rest of it."""
    if isinstance(item, datetime):
        moment = datetime(item.year, item.month, item.day, item.hour, item.minute, item.second, item.microsecond)
        return moment_apart(item, moment, DATETIME, ZONED_DATETIME)
    if isinstance(item, date):
        return DATE, item.toordinal(), None
    if isinstance(item, Decimal):
        return DECIMAL, str(item), None
    if isinstance(item, int):
        return BIG_INT, item.to_bytes(item.bit_length() // 8 + 1, "big", signed=True), None
    if isinstance(item, time):
        return moment_apart(item, datetime.combine(EPOCH, item, None), TIME, ZONED_TIME)
    if isinstance(item, timedelta):
        return TIMEDELTA, span_of(item, getattr(item, "nanoseconds", 0)), None
    if isinstance(item, UUID):
        return ID, item.bytes, None
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(item, (numpy.datetime64, numpy.timedelta64)) and item.dtype.str.endswith("[ns]"):
        return DATETIME if item.dtype.kind == "M" else TIMEDELTA, divmod(item.item(), BILLION), None
    is_array = numpy and isinstance(item, numpy.ndarray)
    if in_key and (is_array or isinstance(item, (dict, set, frozenset))):
        raise TypeError(f"a key cannot hold a {type(item).__name__}, which has no order; make a tuple of its members")
    if isinstance(item, (set, frozenset)):
        return SET if isinstance(item, set) else FROZENSET, list(item), None
    if is_array:
        return array_apart(numpy, item)
    raise TypeError(
        f"a {type(item).__name__} cannot cross the shuffle inside a tuple, list, dict or array. Write its fields: "
        "None, bool, int, float, str, bytes, Decimal, UUID, dates and times, or containers of those."
    )


cdef object delta_of(object span):
    return timedelta(0, span[0], span[1] // 1000)


cdef object moment_together(int kind, object span, object rest):
    if kind == DATETIME or kind == TIME:
        moment = (EPOCH + delta_of(span)).replace(fold=1) if rest else EPOCH + delta_of(span)
    else:
        offset, name, fold = delta_of(rest[0]), rest[1], rest[2]
        moment = (EPOCH + (delta_of(span) + offset)).replace(tzinfo=timezone(offset), fold=fold)
        try:
            named = moment.replace(tzinfo=zoneinfo.ZoneInfo(name)) if name else moment
        except zoneinfo.ZoneInfoNotFoundError:
            named = moment
        # Another library, or another machine, may have other rules for the zone. The instant matters more.
        moment = named if named.utcoffset() == offset else moment
    return moment.timetz() if kind == TIME or kind == ZONED_TIME else moment


cdef object with_nanoseconds(object item, object nanoseconds):
    if not nanoseconds:
        return item
    import pandas

    whole = pandas.Timestamp(item) if isinstance(item, datetime) else pandas.Timedelta(item)
    return whole + pandas.Timedelta(nanoseconds, "ns")


cdef object array_together(object content, object description, object shape):
    import numpy

    if description is None:
        return numpy.fromiter(content, object).reshape(shape)
    dtype = numpy.lib.format.descr_to_dtype(description)
    if dtype.hasobject:
        raise OSError("a shuffled array claims to hold pointers, so it is corrupt")
    return numpy.ndarray(shape, dtype, <bytes?>content).copy()


def put_together(int kind, rank, rest):
    if kind == DATE:
        return date.fromordinal(rank)
    if DATETIME <= kind <= ZONED_TIME:
        return with_nanoseconds(moment_together(kind, rank, rest), rank[1] % 1000)
    if kind == DECIMAL:
        return Decimal(rank)
    if kind == BIG_INT:
        return int.from_bytes(rank, "big", signed=True)
    if kind == TIMEDELTA:
        return with_nanoseconds(delta_of(rank), rank[1] % 1000)
    if kind == ID:
        return UUID(bytes=rank)
    if kind == SET or kind == FROZENSET:
        return set(rank) if kind == SET else frozenset(rank)
    if kind == ARRAY:
        return array_together(rank, rest[0], rest[1])
    raise OSError("a shuffled value is of no known kind, so it is corrupt")


def placed(number):
    """The nearest double, the number's side of it as a sign, and its decimal exponent and digits."""
    exact = Decimal(number)
    if exact.is_nan():
        return math.nan, 0, 0, b""
    nearest = float(exact)
    digits = bytes([ord("0") + digit for digit in exact.as_tuple().digits])
    return nearest, int(exact.compare(Decimal.from_float(nearest))), exact.adjusted(), digits
