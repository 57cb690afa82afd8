cimport cython
from libc.stdint cimport int64_t, uint8_t

from hadoopy.io.streams._data cimport DataOutputBuffer

cdef enum Kind:
    TEXT, INT32, INT64, DOUBLE, BOOL


@cython.final
cdef class FlatColumn:
    cdef object array
    cdef bytes label
    cdef Kind kind
    cdef Py_ssize_t offset
    cdef const uint8_t* validity
    cdef const uint8_t* values
    cdef const uint8_t* text

    cdef inline bint is_null(self, Py_ssize_t row) noexcept
    # An integer, or in a column of text the offset at which the row's text starts.
    cdef inline int64_t whole(self, Py_ssize_t row) noexcept
    # A number or a truth value, as Python's `repr` and JSON spell it. Infinity and NaN are as in `repr`.
    cdef int put_spelt(self, DataOutputBuffer out, Py_ssize_t row) except -1
    cdef int put_avro(self, DataOutputBuffer out, Py_ssize_t row) except -1
    cdef int put_json(self, DataOutputBuffer out, Py_ssize_t row) except -1
