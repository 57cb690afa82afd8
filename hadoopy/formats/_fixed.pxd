from libc.stdint cimport int64_t

from hadoopy.core._records cimport Source
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BinaryComparable


cdef class FixedLengthSource(Source):
    cdef object feed
    cdef Serializer keys, values
    cdef bytes chunk
    cdef Py_ssize_t head, length
    cdef int64_t offset, record_offset, end

    # Sets `key` and `value` unless the file has ended, and returns how many of the record's bytes were there.
    cdef Py_ssize_t take_record(self) except -1
    # Replaces the content of `target` with the next `size` bytes, or all that are left, and returns how many.
    cdef Py_ssize_t read_into(self, BinaryComparable target, Py_ssize_t size) except -1
