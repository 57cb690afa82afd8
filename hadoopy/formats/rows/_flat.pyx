"""Writes Arrow's text, numbers and booleans as Avro's binary encoding or as JSON, with no Python object for a value."""

cimport cython
from cpython.mem cimport PyMem_Free
from libc.math cimport isfinite
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t, uintptr_t
from libc.string cimport strlen

from hadoopy.io.streams._data cimport DataOutputBuffer, extend, put_bytes
from hadoopy.io.writables._writable cimport put_decimal

import json

cdef extern from "Python.h":
    char* PyOS_double_to_string(double number, char code, int precision, int flags, int* kind) except NULL
    int Py_DTSF_ADD_DOT_0

cdef dict KINDS = {"string": TEXT, "int32": INT32, "int64": INT64, "double": DOUBLE, "bool": BOOL}
cdef list ESCAPES = [json.dumps(chr(code))[1:-1].encode() for code in range(128)]


def is_flat(batch):
    return batch.num_columns > 0 and all([str(field.type) in KINDS for field in batch.schema])


cdef inline const uint8_t* address_of(buffer) except? NULL:
    if buffer is None:
        return NULL
    return <const uint8_t*><uintptr_t>buffer.address


cdef inline bint bit_at(const uint8_t* bits, Py_ssize_t index) noexcept:
    return bits[index >> 3] >> (index & 7) & 1


@cython.final
cdef class FlatColumn:
    def __cinit__(self, str name, array):
        buffers = array.buffers()
        self.array, self.offset, self.kind = array, array.offset, KINDS[str(array.type)]
        self.label = json.dumps(name, ensure_ascii=False).encode() + b":"
        self.validity, self.values, self.text = address_of(buffers[0]), address_of(buffers[1]), address_of(buffers[-1])

    cdef inline bint is_null(self, Py_ssize_t row) noexcept:
        return self.validity != NULL and not bit_at(self.validity, self.offset + row)

    cdef inline int64_t whole(self, Py_ssize_t row) noexcept:
        if self.kind == INT64:
            return (<const int64_t*>self.values)[self.offset + row]
        return (<const int32_t*>self.values)[self.offset + row]

    cdef int put_avro(self, DataOutputBuffer out, Py_ssize_t row) except -1:
        """As a union whose first branch is null."""
        put_zigzag(out, not self.is_null(row))
        if self.is_null(row):
            return 0
        if self.kind == TEXT:
            put_zigzag(out, self.whole(row + 1) - self.whole(row))
            return put_bytes(out, self.text + self.whole(row), self.whole(row + 1) - self.whole(row))
        if self.kind == DOUBLE:
            return put_bytes(out, self.values + 8 * (self.offset + row), 8)
        if self.kind == BOOL:
            extend(out, 1)[0] = bit_at(self.values, self.offset + row)
            return 0
        return put_zigzag(out, self.whole(row))

    cdef int put_json(self, DataOutputBuffer out, Py_ssize_t row) except -1:
        put_bytes(out, <const char*>self.label, len(self.label))
        if self.is_null(row):
            return put_word(out, b"null")
        if self.kind == TEXT:
            return put_json_text(out, self.text + self.whole(row), self.whole(row + 1) - self.whole(row))
        if self.kind == DOUBLE and not isfinite((<const double*>self.values)[self.offset + row]):
            word = json.dumps((<const double*>self.values)[self.offset + row]).encode()
            return put_word(out, word)
        return self.put_spelt(out, row)

    cdef int put_spelt(self, DataOutputBuffer out, Py_ssize_t row) except -1:
        if self.kind == DOUBLE:
            return put_real(out, (<const double*>self.values)[self.offset + row])
        if self.kind == BOOL:
            return put_word(out, b"true") if bit_at(self.values, self.offset + row) else put_word(out, b"false")
        return put_decimal(out, self.whole(row))


cdef inline int put_word(DataOutputBuffer out, const char* word) except -1:
    return put_bytes(out, word, strlen(word))


cdef inline int put_zigzag(DataOutputBuffer out, int64_t number) except -1:
    cdef uint64_t rest = <uint64_t>number << 1 ^ <uint64_t>(number >> 63)
    while rest >= 0x80:
        extend(out, 1)[0] = <uint8_t>(rest | 0x80)
        rest >>= 7
    extend(out, 1)[0] = <uint8_t>rest
    return 0


cdef int put_json_text(DataOutputBuffer out, const uint8_t* text, Py_ssize_t size) except -1:
    cdef Py_ssize_t i, copied = 0
    put_word(out, b'"')
    for i in range(size):
        if text[i] < 0x20 or text[i] == b'"' or text[i] == b"\\":
            put_bytes(out, text + copied, i - copied)
            put_word(out, <bytes>ESCAPES[text[i]])
            copied = i + 1
    put_bytes(out, text + copied, size - copied)
    return put_word(out, b'"')


cdef int put_real(DataOutputBuffer out, double number) except -1:
    cdef char* digits = PyOS_double_to_string(number, b"r", 0, Py_DTSF_ADD_DOT_0, NULL)
    try:
        return put_word(out, digits)
    finally:
        PyMem_Free(digits)


cdef list columns_of(batch):
    return [FlatColumn(name, column) for name, column in zip(batch.schema.names, batch.columns)]


def as_avro(batch):
    cdef DataOutputBuffer out = DataOutputBuffer()
    cdef list columns = columns_of(batch)
    cdef Py_ssize_t row
    for row in range(len(batch)):
        for column in columns:
            (<FlatColumn>column).put_avro(out, row)
    return out.data[:out.size]


def as_json_lines(batch):
    cdef DataOutputBuffer out = DataOutputBuffer()
    cdef list columns = columns_of(batch)
    cdef Py_ssize_t row
    for row in range(len(batch)):
        put_word(out, b"{")
        for column in columns:
            (<FlatColumn>column).put_json(out, row)
            put_word(out, b",")
        out.size -= 1
        put_word(out, b"}\n")
    return out.data[:out.size]
