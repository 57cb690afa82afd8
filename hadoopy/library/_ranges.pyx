"""Finds a key's range among sorted split points."""

from libc.string cimport memcmp

from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._order cimport NativeOrder, Router, Span


cdef class RangeRouter(Router):
    """`points` are the normal forms, in `order`, of the keys at which partitions 1, 2 and so on start."""

    cdef NativeOrder order
    cdef list points
    cdef DataOutputBuffer scratch

    def __cinit__(self, NativeOrder order not None, points):
        self.order = order
        self.points = [bytes(point) for point in points]
        self.scratch = DataOutputBuffer()
        self.by_key = True

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        cdef int low = 0, high = len(self.points), middle, order
        cdef bytes point
        self.scratch.size = 0
        cdef Span normal = self.order.normalize(key_bytes, self.scratch)
        while low < high:
            middle = (low + high) >> 1
            point = <bytes>self.points[middle]
            order = memcmp(normal.data, <const char*>point, min(normal.size, len(point)))
            if order < 0 or order == 0 and normal.size < len(point):
                high = middle
            else:
                low = middle + 1
        return low
