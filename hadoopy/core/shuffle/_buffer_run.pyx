"""Reads one partition of the collector's sorted buffer as a run."""

cimport cython
from libc.stdint cimport uint8_t

from hadoopy.core.shuffle._keys cimport Key, point_key, same_bytes
from hadoopy.core.shuffle._matching cimport ZEROS
from hadoopy.core.shuffle._sorting cimport PREFETCH_DISTANCE, Entry, ValueHeader, key_at, prefetch
from hadoopy.io.writables._order cimport Span


@cython.final
cdef class BufferRun(Run):
    def __cinit__(self, DataOutputBuffer arena not None, DataOutputBuffer entries not None, Py_ssize_t start,
                  Py_ssize_t end, bint adds_up):
        self.arena, self.entries = arena, entries
        self.index, self.end = start, end
        self.adds_up = adds_up
        self.key = Key()

    cdef void close(self) noexcept:
        self.index = self.end
        self.next_value = self.zeros = 0
        self.value = Span(<const uint8_t*>"", 0)
        point_key(self.key, self.value)

    cdef bint advance(self) except -1:
        cdef const uint8_t* arena = self.arena.data
        cdef Entry* entries = <Entry*>self.entries.data
        cdef Span key
        self.same_key = True
        if self.zeros:
            self.value.data, self.repeat, self.zeros = ZEROS, self.zeros, 0
            return True
        if not self.next_value:
            if self.index == self.end:
                return False
            if self.index + PREFETCH_DISTANCE < self.end:
                prefetch(arena + entries[self.index + PREFETCH_DISTANCE].key)
                prefetch(arena + entries[self.index + PREFETCH_DISTANCE].key + 64)
            key = key_at(arena, entries[self.index].key)
            self.index += 1
            self.same_key = self.key.bytes.data != NULL and same_bytes(key, self.key.bytes)
            if not self.same_key:
                point_key(self.key, key)
            self.next_value = key.data + key.size - arena
        cdef ValueHeader* header = <ValueHeader*>(arena + self.next_value)
        self.value = Span(<const uint8_t*>(header + 1), header.size)
        self.repeat = header.repeat
        if self.adds_up:  # The sum and then zeros, so that the combiner still counts every record.
            self.repeat, self.zeros = 1, header.repeat - 1
        self.next_value = header.next
        prefetch(arena + header.next + 128)
        prefetch(arena + header.next)
        return True
