from cpython.ref cimport PyObject
from libc.stdint cimport uint8_t

from hadoopy.io.streams._data cimport DataInputBuffer, DataOutput


# Moves the objects of one declared class to bytes and back.
cdef class Serializer:
    cdef readonly object writable_class
    # True when the class is a NativeWritable whose `write` and `readFields` are not overridden.
    cdef readonly bint native
    cdef object conf
    cdef object complaint
    cdef object spare, other_spare
    cdef DataInputBuffer reader
    cdef bint reusable, configurable

    # An instance that nobody else holds. Stock ones are reused once user code has let go of them.
    cpdef object fresh(self)
    # `item` itself when it is of the declared class, a plain value converted to it, or else a TypeError.
    cpdef object coerce(self, object item)
    cpdef int encode(self, object item, DataOutput out) except -1
    cdef int refuse(self, object item) except -1
    cdef object decode(self, const uint8_t* data, Py_ssize_t size)
    # Gives `item`, filled, or a new object if the class is one that cannot be filled.
    cdef object decode_into(self, object item, const uint8_t* data, Py_ssize_t size)


cdef extern from "Python.h":
    Py_ssize_t Py_REFCNT(PyObject* item)


cdef inline object reused(Serializer serializer):
    """`fresh`, for a serializer that is `reusable`."""
    if serializer.spare is None or Py_REFCNT(<PyObject*>serializer.spare) != 1:
        # Two take turns, because a loop variable still holds the last one when the next is asked for.
        serializer.spare, serializer.other_spare = serializer.other_spare, serializer.spare
        if serializer.spare is None or Py_REFCNT(<PyObject*>serializer.spare) != 1:
            serializer.spare = serializer.writable_class()
    return serializer.spare
