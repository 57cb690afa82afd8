from hadoopy.core._records cimport Sink
from hadoopy.io.streams._data cimport DataOutput


# One side of a batch, read from first item to last by either method.
cdef class Column:
    # True when every item is of the class that was asked for, and `encode` may be used.
    cdef bint is_native

    cdef object take(self)
    cdef int encode(self, DataOutput out) except -1


# A class of None means that the items are only printed.
cdef Column column_of(object given, Py_ssize_t count, object cls)
cdef int put_columns(Sink sink, Column keys, Column values, Py_ssize_t count) except -1
