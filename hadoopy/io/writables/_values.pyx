"""Python's own values as bytes, for the shuffle, and the order of tuples. Reading them makes only these types.

Each value is a tag and then its content. A container's content is a count and its members. That of a rarer kind, such
as a date, is two values: one that orders it, and one with whatever else it holds.
"""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.math cimport floor, isfinite
from libc.stdint cimport int64_t, uint8_t, uint64_t

from hadoopy.io.streams._data cimport (
    DataInput, DataInputBuffer, DataOutput, DataOutputBuffer, decode_utf8, double_bits, double_from_bits, double_rank,
    load_big_endian, put_big_endian, put_bytes, put_text, put_vlong, take, take_text_length, take_vlong,
)
from hadoopy.io.writables._numbers cimport RealNumber, WholeNumber
from hadoopy.io.writables._order cimport NativeOrder, put_closed
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BytesWritable, Text
from hadoopy.io.writables._writable cimport put_decimal

import importlib
import sys

from hadoopy.io.writables._numbers import BooleanWritable
from hadoopy.io.writables._writable import NullWritable

# Tuples sort in this order where their fields are of different kinds. Every number counts as an INT.
cdef enum Tag:
    END, NONE, FALSE, TRUE, FLOAT, INT, STR, BYTES, TUPLE, LIST, DICT, FIRST_RARE

cdef enum:
    MOST_NESTING = 100
    # How a number stands to the nearest double.
    BELOW = 0
    EXACT = 1
    ABOVE = 2

cdef object rare_module = None


cdef object rare():
    """It imports `datetime`, `decimal` and `uuid`, which most jobs can do without."""
    global rare_module
    if rare_module is None:
        rare_module = importlib.import_module("hadoopy.io.writables._rare_values")
    return rare_module


def is_value_class(cls, /):
    return cls is tuple or cls is list or cls is dict or cls is getattr(sys.modules.get("numpy"), "ndarray", tuple)


cpdef object plain_value(object item):
    if isinstance(item, Text):
        return decode_utf8((<Text>item).data, (<Text>item).size)
    if isinstance(item, BytesWritable):
        return item.copyBytes()
    if isinstance(item, (WholeNumber, RealNumber, BooleanWritable)):
        return item.get()
    return None if isinstance(item, NullWritable) else item


cdef inline int put_tag(DataOutput out, int tag) except -1:
    return put_big_endian(out, tag, 1)


cdef int put_value(DataOutput out, object item, bint in_key, int depth) except -1:
    cdef int overflow = 0
    cdef int64_t number
    if isinstance(item, str):
        put_tag(out, STR)
        return put_text(out, item)
    if item is None or item is True or item is False:
        return put_tag(out, NONE if item is None else TRUE if item is True else FALSE)
    if isinstance(item, int):
        number = PyLong_AsLongLongAndOverflow(item, &overflow)
        if not overflow:
            put_tag(out, INT)
            return put_vlong(out, number)
    if isinstance(item, float):
        put_tag(out, FLOAT)
        return put_big_endian(out, double_bits(item), 8)
    if type(item) is bytes:
        put_tag(out, BYTES)
        put_vlong(out, len(<bytes>item))
        return put_bytes(out, <const char*><bytes>item, len(<bytes>item))
    if depth > MOST_NESTING:
        raise ValueError(f"a key or value is nested more than {MOST_NESTING} deep, or holds itself")
    if isinstance(item, (tuple, list)):
        members = tuple(item)
        put_tag(out, TUPLE if isinstance(item, tuple) else LIST)
        put_vlong(out, len(members))
        for member in members:
            put_value(out, member, in_key, depth + 1)
        return 0
    if isinstance(item, dict) and not in_key:
        put_tag(out, DICT)
        put_vlong(out, len(item))
        for name, member in item.items():
            put_value(out, name, False, depth + 1)
            put_value(out, member, False, depth + 1)
        return 0
    plain = plain_value(item)
    if plain is item:
        plain = rare().simplified(item)
    if plain is not item:
        return put_value(out, plain, in_key, depth + 1)
    kind, rank, rest = rare().taken_apart(item, in_key)
    put_tag(out, FIRST_RARE + kind)
    put_value(out, rank, in_key, depth + 1)
    return put_value(out, rest, in_key, depth + 1)


cdef int check_depth(int depth) except -1:
    if depth > 2 * MOST_NESTING:
        raise OSError("a shuffled value is nested too deep, so it is corrupt")
    return 0


cdef object take_value(DataInput inp, int depth):
    cdef int tag = take(inp, 1)[0]
    cdef Py_ssize_t size, i
    if tag == STR or tag == BYTES:
        size = take_text_length(inp)
        return decode_utf8(take(inp, size), size) if tag == STR else take(inp, size)[:size]
    if tag == INT:
        return take_vlong(inp)
    if tag == FLOAT:
        return double_from_bits(load_big_endian(take(inp, 8), 8))
    if tag <= TRUE:
        return None if tag <= NONE else tag == TRUE
    check_depth(depth)
    if tag >= FIRST_RARE:
        rank = take_value(inp, depth + 1)
        return rare().put_together(tag - FIRST_RARE, rank, take_value(inp, depth + 1))
    size = take_text_length(inp)
    if tag != DICT:
        members = [take_value(inp, depth + 1) for i in range(size)]
        return tuple(members) if tag == TUPLE else members
    entries = {}
    for i in range(size):
        name = take_value(inp, depth + 1)
        entries[name] = take_value(inp, depth + 1)
    return entries


@cython.final
cdef class ValueSerializer(Serializer):
    cdef bint is_key

    def __init__(self, cls, conf, complaint, bint is_key):
        self.writable_class, self.conf, self.complaint, self.is_key = cls, conf, complaint, is_key

    def __reduce__(self):
        return serializer_for, (self.writable_class, self.conf, self.complaint, self.is_key)

    cpdef object fresh(self):
        return () if self.writable_class is tuple else None

    cpdef object coerce(self, object item):
        if not isinstance(item, self.writable_class):
            self.refuse(item)
        return item

    cpdef int encode(self, object item, DataOutput out) except -1:
        if out is None:
            raise TypeError("expected a DataOutput, not None")
        return put_value(out, self.coerce(item), self.is_key, 0)

    cdef object decode(self, const uint8_t* data, Py_ssize_t size):
        return take_value(reader_of(Span(data, size)), 0)

    cdef object decode_into(self, object item, const uint8_t* data, Py_ssize_t size):
        return self.decode(data, size)


def serializer_for(cls, conf=None, complaint="", is_key=False):
    return ValueSerializer(cls, conf, complaint, is_key) if is_value_class(cls) else Serializer(cls, conf, complaint)


cdef inline DataInputBuffer reader_of(Span content):
    cdef DataInputBuffer reader = DataInputBuffer.__new__(DataInputBuffer)
    reader.point_at(content.data, content.size)
    return reader


cdef int put_nearest(DataOutput out, double nearest, int side) except -1:
    """Numbers of every type sort by the nearest double, then by their side of it, and only then by their digits."""
    put_tag(out, INT)
    put_big_endian(out, double_rank(nearest if nearest else 0.0), 8)
    return put_tag(out, side)


cdef int put_digits(DataOutput out, bint negative, int64_t exponent, const uint8_t* digits, Py_ssize_t size) except -1:
    cdef Py_ssize_t i, start = out.size
    while size and digits[size - 1] == c"0":
        size -= 1
    put_big_endian(out, <uint64_t>exponent ^ 1ULL << 63, 8)
    put_bytes(out, digits, size)
    put_tag(out, END)
    for i in range(start, out.size if negative else start):
        out.data[i] ^= 0xFF
    return 0


cdef int put_whole(DataOutput out, int64_t number) except -1:
    cdef double nearest = <double>number
    cdef bint negative = number < 0
    if nearest < 2.0 ** 63 and <int64_t>nearest == number:
        return put_nearest(out, nearest, EXACT)
    put_nearest(out, nearest, BELOW if nearest >= 2.0 ** 63 or number < <int64_t>nearest else ABOVE)
    cdef DataOutputBuffer digits = DataOutputBuffer.__new__(DataOutputBuffer)
    put_decimal(digits, number)
    return put_digits(out, negative, digits.size - negative - 1, digits.data + negative, digits.size - negative)


cdef int put_rare_number(DataOutput out, object number) except -1:
    cdef bytes digits
    nearest, side, exponent, digits = rare().placed(number)
    put_nearest(out, nearest, EXACT + side)
    return put_digits(out, number < 0, exponent, digits, len(digits)) if side else 0


cdef bint put_normal(DataOutput out, DataInput inp, int depth) except -1:
    """Turns one value into bytes that sort as it does. False if it is not the usual spelling, as 1.0 is not of 1."""
    cdef int tag = take(inp, 1)[0]
    cdef Py_ssize_t size, i
    cdef double number
    cdef bint usual = True
    check_depth(depth)
    if tag == INT:
        put_whole(out, take_vlong(inp))
    elif tag == FLOAT:
        number = double_from_bits(load_big_endian(take(inp, 8), 8))
        put_nearest(out, number, EXACT)
        usual = floor(number) != number or not isfinite(number)
    elif tag == FALSE or tag == TRUE:
        put_nearest(out, tag == TRUE, EXACT)
        usual = False
    elif tag >= FIRST_RARE and tag - FIRST_RARE in rare().NUMBERS:
        inp.position -= 1
        item = take_value(inp, depth)
        put_rare_number(out, item)
        usual = isinstance(item, int)
    else:
        put_tag(out, tag)
        if tag == STR or tag == BYTES:
            size = take_text_length(inp)
            put_closed(out, Span(take(inp, size), size))
        elif tag >= FIRST_RARE:
            put_normal(out, inp, depth + 1)
            usual = take_value(inp, depth + 1) is None
        elif tag >= TUPLE:
            for i in range(take_text_length(inp)):
                usual &= put_normal(out, inp, depth + 1)
            put_tag(out, END)
    return usual


@cython.final
cdef class TupleOrder(NativeOrder):
    """Python's order of tuples, extended to fields that Python cannot compare, such as None."""

    cdef Span normalize(self, Span key, DataOutputBuffer scratch) except *:
        put_normal(scratch, reader_of(key), 0)
        return Span(scratch.data + 1, scratch.size - 1)

    cdef bint is_usual_spelling(self, Span key, DataOutputBuffer scratch) except -1:
        return put_normal(scratch, reader_of(key), 0)

    def __reduce__(self):
        return "TUPLE_ORDER"


TUPLE_ORDER = TupleOrder()


cdef int32_t hash_tuple(Span key) except? -1:
    cdef DataOutputBuffer normal = DataOutputBuffer.__new__(DataOutputBuffer)
    cdef uint64_t state = 0
    cdef Py_ssize_t i
    put_normal(normal, reader_of(key), 0)
    for i in range(normal.size):
        state = (state ^ state >> 32 ^ normal.data[i]) * 0x9E3779B97F4A7C15ULL
    return <int32_t>(state >> 32)


cdef bytes key_bytes(object key):
    cdef DataOutputBuffer out = DataOutputBuffer.__new__(DataOutputBuffer)
    put_value(out, key, True, 0)
    return out.data[:out.size]


def tuple_hash(key, /):
    cdef bytes content = key_bytes(key)
    return hash_tuple(Span(content, len(content)))


def compare_tuples(first, second, /):
    a, b = TUPLE_ORDER.sort_key(key_bytes(first)), TUPLE_ORDER.sort_key(key_bytes(second))
    return (a > b) - (a < b)
