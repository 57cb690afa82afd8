"""Compares serialized keys: natively where the order allows, else through the user's comparator."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t

from hadoopy.io.streams._data cimport put_bytes

from hadoopy.io.streams._data import unboxed
from hadoopy.io.writables._writable import compare_keys
from hadoopy.io.writables.comparators import comparison_of

cdef enum:
    CALLS_PER_TICK = 64

cdef object COMPARE_KEYS = compare_keys


cdef class Key:
    def __cinit__(self):
        self.scratch = DataOutputBuffer()
        self.copy = DataOutputBuffer()

    cdef int keep(self, Key other) except -1:
        self.copy.size = 0
        put_bytes(self.copy, other.bytes.data, other.bytes.size)
        self.bytes = Span(self.copy.data, self.copy.size)
        self.has_normal = False
        self.decoded = other.decoded
        self.raw = other.raw
        return 0


cdef inline int normalize(NativeOrder order, Key key) except -1:
    if not key.has_normal:
        key.scratch.size = 0
        key.normal = order.normalize(key.bytes, key.scratch)
        key.has_normal = True
    return 0


cdef class Ordering:
    def __cinit__(self, comparator, Serializer keys not None, tick=None):
        kind, how = comparison_of(comparator, keys)
        self.keys = keys
        self.tick = tick
        if kind == "native":
            self.native = how
            self.exact = self.native.exact
        else:
            self.function = how
            self.wants_objects = kind == "objects"

    cdef int compare(self, Key a, Key b) except -2:
        cdef int order
        if self.native is not None:
            normalize(self.native, a)
            normalize(self.native, b)
            order = memcmp(a.normal.data, b.normal.data, min(a.normal.size, b.normal.size))
            if order:
                return -1 if order < 0 else 1
            return (a.normal.size > b.normal.size) - (a.normal.size < b.normal.size)
        if self.wants_objects:
            if a.decoded is None:
                a.decoded = self.operand(a.bytes)
            if b.decoded is None:
                b.decoded = self.operand(b.bytes)
            return self.call(a.decoded, b.decoded)
        if a.raw is None:
            a.raw = self.operand(a.bytes)
        if b.raw is None:
            b.raw = self.operand(b.bytes)
        return self.call(a.raw, b.raw)

    cdef object operand(self, Span key):
        if self.wants_objects:
            return self.keys.decode(key.data, key.size)
        return PyBytes_FromStringAndSize(<const char*>key.data, key.size)

    cdef int call(self, object a, object b) except -2:
        self.calls += 1
        if self.calls % CALLS_PER_TICK == 0 and self.tick is not None:
            self.tick()
        if self.function is COMPARE_KEYS:
            answer = a.compareTo(b)
        elif self.wants_objects:
            answer = self.function(a, b)
        else:
            answer = self.function(a, 0, len(a), b, 0, len(b))
        if type(answer) is not int and (answer is None or isinstance(unboxed(answer), bool)):
            name = getattr(a.compareTo if self.function is COMPARE_KEYS else self.function, "__qualname__", "compare")
            raise TypeError(f"{name} returned {answer}. It must return a negative number, zero or a positive number.")
        return -1 if answer < 0 else 0 if answer == 0 else 1

    def compare_serialized(self, bytes a not None, bytes b not None):
        cdef Key first = Key(), second = Key()
        point_key(first, Span(<const uint8_t*><char*>a, len(a)))
        point_key(second, Span(<const uint8_t*><char*>b, len(b)))
        return self.compare(first, second)
