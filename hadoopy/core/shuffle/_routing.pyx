"""Asks a partitioner for each record's reducer."""

from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport INT32_MAX

from hadoopy.io.writables._order cimport Router, Span
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._values cimport hash_tuple
from hadoopy.io.writables._writable cimport NativeWritable, Writable

import operator

from hadoopy.io.writables._values import tuple_hash
from hadoopy.io.writables.key_orders import hashes_as_python
from hadoopy.java.hashing import hashCode
from hadoopy.java.object_model import fast_path


def router_for(partitioner, int partitions, Serializer keys):
    make = fast_path(partitioner, "_router", "getPartition")
    return (make and make(partitions, keys)) or CallingRouter(partitioner, partitions)


cdef class CallingRouter(Router):
    cdef object partitioner, partitions

    def __cinit__(self, partitioner, partitions):
        self.partitioner = partitioner
        self.partitions = partitions

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        partition = self.partitioner.getPartition(key, value, self.partitions)
        cdef int overflow = 0
        cdef long number = PyLong_AsLongAndOverflow(partition, &overflow) if type(partition) is int else -1
        if 0 <= number <= INT32_MAX:
            return number
        try:
            return operator.index(partition)
        except (TypeError, OverflowError):
            raise ValueError(
                f"getPartition returned {partition!r} for the key {key}. "
                f"It must return a whole number from 0 to {self.partitions - 1}."
            ) from None


cpdef int hash_partition(key, int partitions) except -1:
    if not isinstance(key, Writable):
        return ((tuple_hash(key) if isinstance(key, tuple) else hashCode(key)) & INT32_MAX) % partitions
    if type(key).hashCode is Writable.hashCode and partitions > 1 and "hashCode" not in getattr(key, "__dict__", ()):
        raise TypeError(
            f"{type(key).__qualname__} has no hashCode method, so equal keys would reach different reducers. "
            "Give it one, or set a partitioner."
        )
    code = hash(key) if hashes_as_python(type(key)) else key.hashCode()
    return (code & INT32_MAX) % partitions


cdef class HashRouter(Router):
    cdef int partitions
    cdef bint of_tuples

    def __cinit__(self, int partitions, Serializer keys not None):
        self.partitions = partitions
        cls = keys.writable_class
        self.of_tuples = cls is tuple
        self.by_key = self.of_tuples or (
            keys.native and isinstance(cls.hashCode, type(Writable.hashCode)) and not hashes_as_python(cls)
        )

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        if self.of_tuples:
            return (hash_tuple(key_bytes) & INT32_MAX) % self.partitions
        if self.by_key:
            return <unsigned int>((<NativeWritable>key).hash_code() & INT32_MAX) % <unsigned int>self.partitions
        return hash_partition(key, self.partitions)
