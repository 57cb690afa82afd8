from libc.stdint cimport uint8_t

from hadoopy.io.streams._data cimport DataInputBuffer, DataOutput


# Moves the objects of one declared class to bytes and back.
cdef class Serializer:
    cdef readonly object writable_class
    # True when the class is a NativeWritable whose `write` and `readFields` are not overridden.
    cdef readonly bint native
    cdef object conf
    cdef str complaint
    cdef object spare, other_spare
    cdef DataInputBuffer reader
    cdef bint reusable, configurable

    # An instance that nobody else holds. Stock ones are reused once user code has let go of them.
    cpdef object fresh(self)
    # `item` itself when it is of the declared class, a plain value converted to it, or else a TypeError.
    cpdef object coerce(self, object item)
    cpdef int encode(self, object item, DataOutput out) except -1
    cdef object decode(self, const uint8_t* data, Py_ssize_t size)
    cdef int decode_into(self, object item, const uint8_t* data, Py_ssize_t size) except -1
