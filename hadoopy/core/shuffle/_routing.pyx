"""Asks a partitioner for each record's reducer."""

from libc.stdint cimport INT32_MAX

from hadoopy.io.writables._order cimport Router, Span
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._writable cimport NativeWritable, Writable

import operator

from hadoopy.java.hashing import hashCode
from hadoopy.java.object_model import fast_path


def router_for(partitioner, int partitions, Serializer keys):
    make = fast_path(partitioner, "_router", "getPartition")
    return (make and make(partitions, keys)) or CallingRouter(partitioner, partitions)


cdef class CallingRouter(Router):
    cdef object function, partitions

    def __cinit__(self, partitioner, partitions):
        self.function = partitioner.getPartition
        self.partitions = partitions

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        partition = self.function(key, value, self.partitions)
        try:
            return operator.index(partition) if type(partition) is not int else partition
        except (TypeError, OverflowError):
            raise ValueError(
                f"getPartition returned {partition!r} for the key {key}. "
                f"It must return a whole number from 0 to {self.partitions - 1}."
            ) from None


cpdef int hash_partition(key, int partitions) except -1:
    if partitions > 1 and isinstance(key, Writable) and type(key).hashCode is Writable.hashCode:
        raise TypeError(
            f"{type(key).__qualname__} has no hashCode method, so equal keys would reach different reducers. "
            "Give it one, or set a partitioner."
        )
    code = key.hashCode() if isinstance(key, Writable) else hashCode(key)
    return (code & INT32_MAX) % partitions


cdef class HashRouter(Router):
    cdef int partitions

    def __cinit__(self, int partitions, Serializer keys not None):
        self.partitions = partitions
        cls = keys.writable_class
        self.by_key = keys.native and isinstance(cls.hashCode, type(Writable.hashCode))

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        if self.by_key:
            return <unsigned int>((<NativeWritable>key).hash_code() & INT32_MAX) % <unsigned int>self.partitions
        return hash_partition(key, self.partitions)
