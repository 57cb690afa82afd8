from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from hadoopy.core.shuffle._keys cimport Ordering
from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._order cimport NativeOrder, Span

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) noexcept

cdef enum:
    # How many entries ahead a walk in sorted order asks for a key's memory.
    PREFETCH_DISTANCE = 8


# The bytes that are free after a key's last value, and how many to set aside when they run out.
cdef struct Slab:
    uint16_t room, next_size


# A key needs the first while records arrive, and the second while they are sorted.
cdef union Spare:
    Slab slab
    uint32_t normal_size


# In the collector's arena, a key is this header, its bytes, and its first value. Links are offsets into the arena.
cdef packed struct KeyHeader:
    uint32_t size
    uint32_t last_value
    # The key's partition while records arrive; where its normal form is while they are sorted.
    uint32_t tag
    Spare spare


cdef packed struct ValueHeader:
    uint32_t size
    uint32_t next
    uint32_t repeat


# What is sorted. `key` grows with the order of arrival, so it also breaks ties.
cdef struct Entry:
    uint64_t prefix
    uint32_t key
    uint32_t partition


cdef inline Span key_at(const uint8_t* arena, uint32_t offset) noexcept:
    return Span(arena + offset + sizeof(KeyHeader), (<KeyHeader*>(arena + offset)).size)


# All three are stable.
cdef list sort_by_partition(Entry* entries, Entry* spare, Py_ssize_t count, Py_ssize_t partitions)
cdef int sort_natively(Entry* entries, Entry* spare, Py_ssize_t count, DataOutputBuffer arena, NativeOrder order) except -1
cdef int sort_by_comparator(Entry* entries, Entry* spare, Py_ssize_t count, const uint8_t* arena, Ordering order) except -1
