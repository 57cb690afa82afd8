from libc.string cimport memcmp

from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._order cimport NativeOrder, Span
from hadoopy.io.writables._serializer cimport Serializer


# A serialized key, and the forms that comparators have asked for, each made once.
cdef class Key:
    cdef Span bytes, normal
    cdef bint has_normal
    cdef object decoded, raw
    cdef DataOutputBuffer scratch, copy

    # Takes a copy of `other` that outlives the memory it points into.
    cdef int keep(self, Key other) except -1


cdef class Ordering:
    cdef readonly NativeOrder native
    cdef readonly Serializer keys
    cdef readonly bint exact
    cdef object function, tick
    cdef unsigned int calls
    cdef bint wants_objects

    cdef int compare(self, Key a, Key b) except -2
    # What the user's comparator is handed for a key, and the sign of its answer for two of them.
    cdef object operand(self, Span key)
    cdef int call(self, object a, object b) except -2


cdef inline void point_key(Key key, Span bytes) noexcept:
    key.bytes = bytes
    key.has_normal = False
    if key.decoded is not None:
        key.decoded = None
    if key.raw is not None:
        key.raw = None


cdef inline bint same_bytes(Span a, Span b) noexcept:
    return a.size == b.size and memcmp(a.data, b.data, a.size) == 0
