"""Hands a sink the items of Arrow arrays straight from their buffers, in Writables that are used again and again."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hadoopy.io.streams._data cimport put_big_endian, put_bytes, put_vlong
from hadoopy.io.writables._numbers cimport IntWritable, LongWritable, RealNumber, WholeNumber
from hadoopy.io.writables._serializer cimport Serializer, reused
from hadoopy.io.writables._text cimport SHORT_TEXT, BinaryComparable, BytesWritable, Text, store_short_text
from hadoopy.io.writables._writable cimport NativeWritable

import contextlib

from hadoopy.core._batches import arrow, is_array, items_of
from hadoopy.io.writables._numbers import DoubleWritable, FloatWritable, VIntWritable, VLongWritable

cdef dict TEXT_WIDTHS = {"string": 4, "large_string": 8}
cdef dict BINARY_WIDTHS = {"binary": 4, "large_binary": 8}
cdef dict WHOLE_WIDTHS = {f"{sign}int{8 * width}": width for sign in ("", "u") for width in (1, 2, 4, 8)}
cdef dict REAL_WIDTHS = {"float": 4, "double": 8}


cdef union Number:
    int8_t i8
    int16_t i16
    int32_t i32
    int64_t i64
    uint8_t u8
    uint16_t u16
    uint32_t u32
    uint64_t u64
    float f32
    double f64


@cython.final
@cython.internal
cdef class Memory:
    """One of an array's buffers, held in place."""

    cdef Py_buffer view

    def __cinit__(self, buffer):
        PyObject_GetBuffer(b"" if buffer is None else buffer, &self.view, PyBUF_SIMPLE)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef inline const uint8_t* at(self, int64_t start, int64_t size) except NULL:
        if start < 0 or size < 0 or size > self.view.len - start:
            raise ValueError("an Arrow array points outside its own memory, so it is corrupt")
        return <const uint8_t*>self.view.buf + start if self.view.len else <const uint8_t*>""


cdef class Column:
    cdef object take(self):
        raise NotImplementedError

    cdef int encode(self, DataOutput out) except -1:
        item = self.take()
        return (<NativeWritable>item).encode(out)


@cython.final
@cython.internal
cdef class Constant(Column):
    cdef object item
    cdef bytes wire

    def __cinit__(self, item, cls):
        self.item = item
        if hasattr(cls, "readFields") and Serializer(cls).native:
            with contextlib.suppress(TypeError):  # The sink refuses it later, with a better message.
                self.wire, self.is_native = Serializer(cls).dumps(item), True

    cdef object take(self):
        return self.item

    cdef int encode(self, DataOutput out) except -1:
        return put_bytes(out, PyBytes_AS_STRING(self.wire), PyBytes_GET_SIZE(self.wire))


@cython.final
@cython.internal
cdef class Objects(Column):
    cdef object items

    def __cinit__(self, items):
        self.items = iter(items)

    cdef object take(self):
        return next(self.items)


@cython.internal
cdef class Packed(Column):
    """An array whose second buffer has a number of `width` bytes for each item."""

    cdef Memory numbers
    cdef const uint8_t* cursor
    cdef int width
    cdef Serializer holders

    def __cinit__(self, array, int width, cls, Py_ssize_t count):
        self.numbers = Memory(array.buffers()[1])
        self.cursor = self.numbers.at(array.offset * width, count * width)
        self.width = width
        self.holders, self.is_native = Serializer(cls), True

    cdef inline Number next_number(self) noexcept:
        cdef Number number
        if self.width == 8:
            memcpy(&number, self.cursor, 8)
        elif self.width == 4:
            memcpy(&number, self.cursor, 4)
        else:
            memcpy(&number, self.cursor, self.width)
        self.cursor += self.width
        return number

    cdef inline int64_t next_signed(self) noexcept:
        cdef Number n = self.next_number()
        return n.i64 if self.width == 8 else n.i32 if self.width == 4 else n.i16 if self.width == 2 else n.i8


@cython.final
@cython.internal
cdef class Strings(Packed):
    cdef Memory content
    cdef int64_t end
    cdef bint is_text

    def __cinit__(self, array, width, cls, count):
        self.is_text = cls is Text
        self.content = Memory(array.buffers()[2])
        self.end = self.next_signed()

    cdef inline const uint8_t* next_bytes(self, int64_t* size) except NULL:
        cdef int64_t start = self.end
        self.end = self.next_signed()
        size[0] = self.end - start if 0 <= start <= self.end else -1
        return self.content.at(start, size[0])

    cdef object take(self):
        cdef int64_t size
        cdef const uint8_t* data = self.next_bytes(&size)
        item = reused(self.holders)
        (<BinaryComparable>item).set_bytes(data, size)
        return item

    cdef int encode(self, DataOutput out) except -1:
        cdef int64_t size
        cdef const uint8_t* data = self.next_bytes(&size)
        if self.is_text and size <= SHORT_TEXT < min(out.capacity - out.size, self.content.view.len - self.end):
            out.size += store_short_text(out.data + out.size, data, size)
            return 0
        if self.is_text:
            put_vlong(out, size)
        else:
            put_big_endian(out, size, 4)
        return put_bytes(out, data, size)


@cython.final
@cython.internal
cdef class Wholes(Packed):
    # Undoes the sign that an unsigned number is read with.
    cdef uint64_t mask
    cdef int wire_width

    def __cinit__(self, array, width, cls, Py_ssize_t count):
        cdef bint is_unsigned = str(array.type).startswith("u")
        cdef int64_t least = 0 if is_unsigned else INT64_MIN, most = INT64_MAX, number
        cdef const uint8_t* first = self.cursor
        cdef Py_ssize_t i
        self.mask = ~0ULL >> (64 - 8 * self.width) if is_unsigned else ~0ULL
        self.wire_width = 4 if cls is IntWritable else 8 if cls is LongWritable else 0
        if cls is IntWritable or cls is VIntWritable:
            least, most = max(least, INT32_MIN), INT32_MAX
        for i in range(count):
            number = self.next_signed() & self.mask
            self.is_native &= least <= number <= most
        self.cursor = first

    cdef object take(self):
        item = reused(self.holders)
        (<WholeNumber>item).value = self.next_signed() & self.mask
        return item

    cdef int encode(self, DataOutput out) except -1:
        cdef int64_t number = self.next_signed() & self.mask
        if self.wire_width == 4:
            return put_big_endian(out, number, 4)
        return put_big_endian(out, number, 8) if self.wire_width else put_vlong(out, number)


@cython.final
@cython.internal
cdef class Reals(Packed):
    cdef object take(self):
        cdef Number number = self.next_number()
        item = reused(self.holders)
        (<RealNumber>item).value = number.f64 if self.width == 8 else number.f32
        return item


cdef Column column_of(object given, Py_ssize_t count, object cls):
    if not is_array(given):
        return Constant(given, cls)
    if len(given) != count or not count:
        return Objects(items_of(given, count))
    if arrow().types.is_dictionary(given.type):
        given = given.dictionary_decode()
    kind = str(given.type)
    if kind in ("string_view", "binary_view"):
        return column_of(given.cast(f"large_{kind.removesuffix('_view')}"), count, cls)
    if given.null_count:
        return Objects(items_of(given, count))
    if kind in TEXT_WIDTHS and cls in (None, Text):
        return Strings(given, TEXT_WIDTHS[kind], Text, count + 1)
    if kind in BINARY_WIDTHS and cls in (None, Text, BytesWritable):
        return Strings(given, BINARY_WIDTHS[kind], cls or Text, count + 1)
    if kind in WHOLE_WIDTHS and cls in (None, IntWritable, LongWritable, VIntWritable, VLongWritable):
        column = Wholes(given, WHOLE_WIDTHS[kind], cls or LongWritable, count)
        # Where a number does not fit, the sink refuses it as it would from `write`.
        return column if (<Column>column).is_native else Objects(items_of(given, count))
    if kind == "float" and cls in (None, FloatWritable):
        return Reals(given, 4, FloatWritable, count)
    if kind in REAL_WIDTHS and cls in (None, DoubleWritable):
        return Reals(given, REAL_WIDTHS[kind], DoubleWritable, count)
    return Objects(items_of(given, count))


cdef int put_columns(Sink sink, Column keys, Column values, Py_ssize_t count) except -1:
    cdef Py_ssize_t done = 0
    try:
        while done < count:
            sink.put(keys.take(), values.take())
            done += 1
    except BaseException:
        sink.records += done  # The caller counts only a whole batch.
        raise
    return 0
