from libc.stdint cimport uint8_t

from hadoopy.io.streams._data cimport DataOutput, DataOutputBuffer


cdef struct Span:
    const uint8_t* data
    Py_ssize_t size


# An order that needs no Python call: it turns a serialized key into bytes that sort with memcmp, shorter first.
cdef class NativeOrder:
    # True when only keys with the same bytes compare equal.
    cdef readonly bint exact

    # The result points into `key`, or into `scratch`, which comes empty.
    cdef Span normalize(self, Span key, DataOutputBuffer scratch) except *
    # Whether the key is in its usual form, as 1 is and 1.0 is not. Equal keys in that form have equal bytes.
    cdef bint is_usual_spelling(self, Span key, DataOutputBuffer scratch) except -1


# Appends bytes in a form that sorts as they do, whatever follows.
cdef int put_closed(DataOutput out, Span content) except -1


# A partitioner that needs no Python call.
cdef class Router:
    # True when the result depends on the key's bytes alone.
    cdef readonly bint by_key

    cdef int route(self, object key, object value, Span key_bytes) except? -1
