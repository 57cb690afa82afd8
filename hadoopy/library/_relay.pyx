"""Sinks that pass records on: to a file opened late, or to the next mapper of a chain."""

from hadoopy.core._records cimport Sink, Source, push
from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._serializer cimport Serializer

import copy

from hadoopy.io.streams._data import unboxed
from hadoopy.io.writables._serializer import PLAIN_TYPES


cdef class LazySink(Sink):
    """Calls `open_sink` at the first record."""

    cdef object open_sink
    cdef Sink sink

    def __cinit__(self, open_sink):
        self.open_sink = open_sink

    cpdef put(self, object key, object value):
        if self.sink is None:
            self.sink = self.open_sink()
        push(self.sink, key, value)

    def close(self):
        if self.sink is not None:
            self.sink.close()


cdef class Copier:
    """Copies Writables through their wire form, and turns plain values into the class `declared`."""

    cdef object conf
    cdef Serializer declared, latest
    cdef DataOutputBuffer buffer
    cdef bint by_value

    def __cinit__(self, conf, declared=None, bint by_value=True):
        self.conf = conf
        self.by_value = by_value
        self.buffer = DataOutputBuffer()
        if hasattr(declared, "readFields"):
            self.declared = Serializer(declared, conf, "a link of the chain wrote a {got}, but declares {declared}")

    cpdef object copy(self, object item):
        if self.latest is None or type(item) is not self.latest.writable_class:
            if self.declared is not None and item is not None and type(unboxed(item)) in PLAIN_TYPES:
                return self.declared.coerce(item)
            if item is None and self.declared is not None and self.declared.writable_class.__name__ == "NullWritable":
                return self.declared.fresh()
            if not self.by_value:
                return item
            if not hasattr(item, "readFields"):
                return copy.deepcopy(item) if isinstance(item, (list, dict, tuple)) or hasattr(item, "dtype") else item
            self.latest = Serializer(type(item), self.conf)
        if not self.latest.native:
            # User code could write to a buffer of ours while it is being read.
            return self.latest.loads(self.latest.dumps(item))
        self.buffer.size = 0
        self.latest.encode(item, self.buffer)
        return self.latest.decode(self.buffer.data, self.buffer.size)


cdef class CopyingSink(Sink):
    cdef Copier keys, values
    cdef Sink sink

    def __cinit__(self, Copier keys not None, Copier values not None, Sink sink not None):
        self.keys = keys
        self.values = values
        self.sink = sink

    cpdef put(self, object key, object value):
        push(self.sink, self.keys.copy(key), self.values.copy(value))


cdef class CallingSink(Sink):
    """Calls `mapper.map(key, value, *rest)` for each record, which meanwhile is the current one of `current`."""

    cdef object mapper, first, second, finish
    cdef Source current

    def __cinit__(self, mapper, tuple rest, finish, Source current=None):
        self.mapper = mapper
        self.first, self.second = (*rest, None)[:2]
        self.finish = finish
        self.current = current

    cpdef put(self, object key, object value):
        if self.current is not None:
            self.current.key, self.current.value = key, value
        if self.second is None:
            self.mapper.map(key, value, self.first)
        else:
            self.mapper.map(key, value, self.first, self.second)

    def close(self):
        self.finish()
