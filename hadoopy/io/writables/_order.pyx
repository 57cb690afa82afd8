"""Orders and partitions that work on serialized keys, with no Python call."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memchr

from hadoopy.io.streams._data cimport (
    double_from_bits, double_rank, float_bits, float_from_bits, load_big_endian, load_vlong,
    put_big_endian, put_bytes, vlong_size_at,
)

KINDS = ("boolean", "byte", "short", "int", "long", "float", "double", "vlong", "text", "utf", "bytes", "raw")

cdef enum Kind:
    BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, VLONG, TEXT, UTF, BYTES, RAW

# For each kind, its width, or the width of the length in front of it. 0 where that varies.
cdef int[12] WIDTHS = [1, 1, 2, 4, 8, 4, 8, 0, 0, 2, 4, 0]


cdef struct Field:
    Kind kind
    Span content


cdef struct Criterion:
    Py_ssize_t index
    bint descending


cdef class NativeOrder:
    """Turns a serialized key into bytes that sort as the key should."""

    cdef Span normalize(self, Span key, DataOutputBuffer scratch) except *:
        raise NotImplementedError

    cdef bint is_usual_spelling(self, Span key, DataOutputBuffer scratch) except -1:
        return self.exact

    def sort_key(self, bytes key not None):
        cdef DataOutputBuffer scratch = DataOutputBuffer.__new__(DataOutputBuffer)
        cdef Span result = self.normalize(Span(<const uint8_t*>key, len(key)), scratch)
        return result.data[:result.size]


cdef class Router:
    """Chooses a record's partition."""

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        raise NotImplementedError


cdef inline Py_ssize_t parse(Kind kind, const uint8_t* data, Py_ssize_t left, Span* content) noexcept:
    """Finds the content of the field at `data`. Returns the field's whole size, or -1 if it does not fit."""
    cdef Py_ssize_t width = WIDTHS[<int>kind]
    cdef int64_t size
    if kind == VLONG or kind == TEXT:
        width = vlong_size_at(data[0]) if left else 1
    if width > left:
        return -1
    if kind <= VLONG:
        content[0] = Span(data, width)
        return width
    size = left if kind == RAW else load_vlong(data) if kind == TEXT else <int64_t>load_big_endian(data, width)
    if not 0 <= size <= left - width:
        return -1
    content[0] = Span(data + width, size)
    return width + size


cdef inline int put_number(DataOutput out, Kind kind, const uint8_t* data) except -1:
    cdef uint32_t bits
    cdef int width = WIDTHS[<int>kind]
    if kind == INT:
        return put_big_endian(out, load_big_endian(data, 4) ^ 1ULL << 31, 4)
    if kind == BOOLEAN:
        return put_big_endian(out, data[0] != 0, 1)
    if kind == FLOAT:
        bits = float_bits(float_from_bits(<uint32_t>load_big_endian(data, 4)))
        return put_big_endian(out, ~bits if bits >> 31 else bits | 1U << 31, 4)
    if kind == DOUBLE:
        return put_big_endian(out, double_rank(double_from_bits(load_big_endian(data, 8))), 8)
    if kind == VLONG:
        return put_big_endian(out, <uint64_t>load_vlong(data) ^ 1ULL << 63, 8)
    return put_big_endian(out, load_big_endian(data, width) ^ 1ULL << (8 * width - 1), width)


cdef int put_string(DataOutput out, Kind kind, Span content, bint closed) except -1:
    """A closed string ends in 00 00 and spells a zero byte 00 FF, so that what follows cannot affect its order."""
    cdef uint8_t zero = 0xC0 if kind == UTF else 0  # Modified UTF-8 spells it C0 80.
    cdef const uint8_t* start = content.data
    cdef const uint8_t* end = start + content.size
    cdef const uint8_t* found
    while closed or kind == UTF:
        found = <const uint8_t*>memchr(start, zero, end - start)
        if found == NULL:
            break
        put_bytes(out, start, found - start)
        put_big_endian(out, 0x00FF, 2)
        start = found + (2 if kind == UTF and found + 1 < end else 1)
    put_bytes(out, start, end - start)
    return put_big_endian(out, 0, 2) if closed else 0


cdef int put_closed(DataOutput out, Span content) except -1:
    return put_string(out, BYTES, content, True)


cdef class FieldOrder(NativeOrder):
    """Orders keys made of `kinds` by `fields`: pairs of an index and whether it descends, the weightiest first."""

    cdef readonly tuple kinds, fields
    cdef Field* parsed
    cdef Criterion* criteria
    cdef Py_ssize_t kind_count, criterion_count
    cdef bint is_view

    def __cinit__(self, kinds, fields):
        self.kinds = tuple(kinds)
        self.fields = tuple([(index, bool(descending)) for index, descending in fields])
        self.kind_count, self.criterion_count = len(self.kinds), len(self.fields)
        self.parsed = <Field*>PyMem_Calloc(self.kind_count, sizeof(Field))
        self.criteria = <Criterion*>PyMem_Calloc(self.criterion_count, sizeof(Criterion))
        if self.parsed == NULL or self.criteria == NULL:
            raise MemoryError
        for i, kind in enumerate(self.kinds):
            if kind not in KINDS:
                raise ValueError(f"{kind!r} is not a kind of field; the kinds are {', '.join(KINDS)}")
            self.parsed[i].kind = KINDS.index(kind)
        for i, (index, descending) in enumerate(self.fields):
            self.criteria[i] = Criterion(index, descending)
            if not 0 <= self.criteria[i].index < self.kind_count:
                raise ValueError(f"a key of {self.kind_count} fields has no field {index}")
        self.exact = len({index for index, _ in self.fields}) == self.kind_count
        self.is_view = (
            self.criterion_count == 1
            and not self.criteria[0].descending
            and self.parsed[self.criteria[0].index].kind in (TEXT, BYTES, RAW)
        )

    def __dealloc__(self):
        PyMem_Free(self.parsed)
        PyMem_Free(self.criteria)

    def __reduce__(self):
        return FieldOrder, (self.kinds, self.fields)

    def __repr__(self):
        return f"FieldOrder({self.kinds}, {self.fields})"

    cdef Span normalize(self, Span key, DataOutputBuffer scratch) except *:
        cdef Py_ssize_t i, j, size = 0, used = 0
        cdef Field* field
        cdef bint descending
        for i in range(self.kind_count):
            size = parse(self.parsed[i].kind, key.data + used, key.size - used, &self.parsed[i].content)
            if size < 0:
                break
            used += size
        if size < 0 or used != key.size:
            raise ValueError(f"a key of {key.size} bytes does not consist of the fields {', '.join(self.kinds)}")
        if self.is_view:
            return self.parsed[self.criteria[0].index].content
        for i in range(self.criterion_count):
            field, descending, used = &self.parsed[self.criteria[i].index], self.criteria[i].descending, scratch.size
            if field.kind <= VLONG:
                put_number(scratch, field.kind, field.content.data)
            else:
                put_string(scratch, field.kind, field.content, descending or i + 1 < self.criterion_count)
            if descending:
                for j in range(used, scratch.size):
                    scratch.data[j] ^= 0xFF
        return Span(scratch.data, scratch.size)


cdef class Tracer(DataOutput):
    cdef list starts

    cdef int trace(self, str kind) except -1:
        self.starts.append((kind, self.size))


def trace_kinds(item):
    """The kinds of the fields that `item.write` emits, or None if it writes bare bytes before its last field."""
    cdef Tracer out = Tracer()
    cdef Span content
    cdef Py_ssize_t size, used = 0
    out.tracing, out.starts = True, []
    item.write(out)
    for kind, start in out.starts:
        size = parse(KINDS.index(kind), out.data + used, out.size - used, &content)
        if start != used or size < 0:
            return None
        used += size
    return [kind for kind, _ in out.starts] + ["raw"] * (used < out.size)
