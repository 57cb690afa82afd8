from libc.stdint cimport int64_t

from hadoopy.core.shuffle._keys cimport Key
from hadoopy.core._records cimport Sink
from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._order cimport Span
from hadoopy.io.writables._serializer cimport Serializer


# Serialized records in key order. The fields describe the current one, until the next call to `advance`.
cdef class Run:
    cdef Key key
    cdef Span value
    # How many times over the record stands here.
    cdef int64_t repeat
    # True only if the key's bytes are those of the record before.
    cdef bint same_key

    cdef bint advance(self) except -1


cdef class SegmentWriter(Sink):
    cdef object emit, failure
    cdef Serializer keys, values
    cdef DataOutputBuffer block, scratch
    cdef readonly int64_t written, hadoop_bytes

    cdef int append(self, Span key, bint same_key, Span value, int64_t repeat) except -1
