from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from hadoopy.io.writables._writable cimport NativeWritable

cdef enum:
    # No Text has less room than this.
    SHORT_TEXT = 32


cdef class BinaryComparable(NativeWritable):
    cdef uint8_t* data
    cdef Py_ssize_t size, capacity
    # Short content lives here, which saves an allocation for most words.
    cdef uint8_t[SHORT_TEXT] inline_data

    cdef int set_bytes(self, const uint8_t* data, Py_ssize_t size) except -1
    cdef int append_bytes(self, const uint8_t* data, Py_ssize_t size) except -1


cdef class Text(BinaryComparable):
    pass


cdef class BytesWritable(BinaryComparable):
    # The capacity that `setCapacity` asked for.
    cdef Py_ssize_t reserved


cdef inline Py_ssize_t store_short_text(uint8_t* target, const uint8_t* data, Py_ssize_t size) noexcept:
    """Text's wire form, and its size. It copies SHORT_TEXT bytes whatever `size` is, as that takes no branch."""
    target[0] = size
    memcpy(target + 1, data, SHORT_TEXT)
    return 1 + size
