"""Hands a sink the items of Arrow arrays straight from their buffers, in Writables that are used again and again."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hadoopy.core._records cimport Sink
from hadoopy.io.writables._numbers cimport IntWritable, LongWritable, RealNumber, WholeNumber
from hadoopy.io.writables._serializer cimport Serializer, reused
from hadoopy.io.writables._text cimport BinaryComparable, BytesWritable, Text

import contextlib

from hadoopy.core._batches import arrow, is_array, items_of
from hadoopy.io.writables._declared import CompiledRecord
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
        return <const uint8_t*>self.view.buf + start if size else <const uint8_t*>""


@cython.internal
cdef class Column:
    cdef object take(self):
        """The next item."""
        raise NotImplementedError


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
        self.holders = Serializer(cls)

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

    def __cinit__(self, array, *rest):
        self.content = Memory(array.buffers()[2])
        self.end = self.next_signed()

    cdef object take(self):
        cdef int64_t start = self.end
        self.end = self.next_signed()
        cdef int64_t size = self.end - start if 0 <= start <= self.end else -1
        item = reused(self.holders)
        (<BinaryComparable>item).set_bytes(self.content.at(start, size), size)
        return item


@cython.final
@cython.internal
cdef class Wholes(Packed):
    cdef bint is_unsigned, narrow

    def __cinit__(self, array, width, cls, count):
        self.is_unsigned = str(array.type).startswith("u")
        self.narrow = cls is IntWritable or cls is VIntWritable

    cdef object take(self):
        cdef int64_t number = self.next_signed()
        if self.is_unsigned and number < 0:
            return <uint64_t>number & (~0ULL >> (64 - 8 * self.width))
        if self.narrow and number != <int32_t>number:
            return number  # The sink refuses it, as it would from `write`.
        item = reused(self.holders)
        (<WholeNumber>item).value = number
        return item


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
        if hasattr(cls, "readFields") and Serializer(cls).native:
            with contextlib.suppress(TypeError):  # The sink has the better message.
                given = Serializer(cls).coerce(given)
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
        return Wholes(given, WHOLE_WIDTHS[kind], cls or LongWritable, count)
    if kind == "float" and cls in (None, FloatWritable):
        return Reals(given, 4, FloatWritable, count)
    if kind in REAL_WIDTHS and cls in (None, DoubleWritable):
        return Reals(given, REAL_WIDTHS[kind], DoubleWritable, count)
    if kind.startswith("struct<") and cls is not None and (cls is tuple or issubclass(cls, CompiledRecord)):
        fields = [items_of(field, count) for field in given.flatten()]
        return Objects(zip(*fields) if cls is tuple else map(cls, *fields))
    if "list<" in kind and getattr(cls, "__name__", None) == "ndarray":
        return Objects([item.values.to_numpy(zero_copy_only=False) for item in given])
    return Objects(items_of(given, count))


def put_columns(Sink sink not None, keys, values, Py_ssize_t count, key_class, value_class):
    cdef Py_ssize_t done = 0
    if count <= 0:
        return
    cdef Column first = column_of(keys, count, key_class), second = column_of(values, count, value_class)
    try:
        while done < count:
            sink.put(first.take(), second.take())
            done += 1
    except BaseException:
        sink.records += done  # The caller counts only a whole batch.
        raise
