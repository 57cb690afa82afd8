from libc.stdint cimport uint8_t

from hadoopy.io.writables._writable cimport NativeWritable


cdef class BinaryComparable(NativeWritable):
    cdef uint8_t* data
    cdef Py_ssize_t size, capacity
    # Short content lives here, which saves an allocation for most words.
    cdef uint8_t[32] inline_data

    cdef int set_bytes(self, const uint8_t* data, Py_ssize_t size) except -1
    cdef int append_bytes(self, const uint8_t* data, Py_ssize_t size) except -1


cdef class Text(BinaryComparable):
    pass


cdef class BytesWritable(BinaryComparable):
    # The capacity that `setCapacity` asked for.
    cdef Py_ssize_t reserved
