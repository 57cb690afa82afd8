"""Sorts the collector's entries: a radix sort on normal forms, and an adaptive merge sort for users' comparators."""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy, memset

from hadoopy.io.streams._data cimport extend, load_big_endian, put_bytes

import heapq

cdef enum:
    # A prefix holds this many bytes of the normal form, then how many were left; 8 stands for "more".
    PREFIX_BYTES = 7
    INSERTION_LIMIT = 40
    # Keys decoded at once for a user's comparator.
    CHUNK = 4096


cdef struct Range:
    Py_ssize_t start, count, depth


cdef list sort_by_partition(Entry* entries, Entry* spare, Py_ssize_t count, Py_ssize_t partitions):
    """Gives where each partition starts, and where the last ends."""
    cdef Py_ssize_t i
    if partitions == 1:
        return [0, count]
    cdef DataOutputBuffer memory = DataOutputBuffer()
    cdef Py_ssize_t* starts = <Py_ssize_t*>extend(memory, (partitions + 1) * sizeof(Py_ssize_t))
    memset(starts, 0, memory.size)
    for i in range(count):
        starts[entries[i].partition + 1] += 1
    for i in range(partitions):
        starts[i + 1] += starts[i]
    bounds = [starts[i] for i in range(partitions + 1)]
    for i in range(count):
        spare[starts[entries[i].partition]] = entries[i]
        starts[entries[i].partition] += 1
    memcpy(entries, spare, count * sizeof(Entry))
    return bounds


cdef inline uint64_t prefix_of(const uint8_t* data, Py_ssize_t size) noexcept:
    if size > PREFIX_BYTES:
        return load_big_endian(data, PREFIX_BYTES) << 8 | 8
    if size == 0:
        return 0
    return load_big_endian(data, size) << (8 * (8 - size)) | size


cdef int store_normal_forms(Entry* entries, Py_ssize_t count, DataOutputBuffer arena, NativeOrder order) except -1:
    cdef DataOutputBuffer scratch = DataOutputBuffer()
    cdef Span key, normal
    cdef Py_ssize_t i, offset
    cdef KeyHeader* header
    for i in range(count):
        if i + PREFETCH_DISTANCE < count:
            prefetch(arena.data + entries[i + PREFETCH_DISTANCE].key)
        key = key_at(arena.data, entries[i].key)
        scratch.size = 0
        normal = order.normalize(key, scratch)
        entries[i].prefix = prefix_of(normal.data, normal.size)
        if normal.size <= PREFIX_BYTES:
            continue
        if key.data <= normal.data < key.data + key.size:
            offset = normal.data - arena.data
        else:
            offset = arena.size
            put_bytes(arena, normal.data, normal.size)
            if arena.size > UINT32_MAX:
                raise MemoryError("the sort buffer has outgrown 4 GB; lower mapreduce.task.io.sort.mb")
        header = <KeyHeader*>(arena.data + entries[i].key)
        header.tag = offset
        header.spare.normal_size = normal.size
    return 0


cdef inline int defer(DataOutputBuffer stack, Py_ssize_t start, Py_ssize_t count, Py_ssize_t depth) except -1:
    if count > 1:
        (<Range*>extend(stack, sizeof(Range)))[0] = Range(start, count, depth)
    return 0


cdef int split_small(Entry* entries, Range part, DataOutputBuffer stack) except -1:
    cdef Py_ssize_t i, j
    cdef Entry moving
    for i in range(1, part.count):
        moving = entries[i]
        j = i
        while j and entries[j - 1].prefix > moving.prefix:
            entries[j] = entries[j - 1]
            j -= 1
        entries[j] = moving
    j = 0
    for i in range(1, part.count + 1):
        if i == part.count or entries[i].prefix != entries[j].prefix:
            defer(stack, part.start + j, i - j, part.depth)
            j = i
    return 0


cdef int split_by_byte(Entry* entries, Entry* spare, Range part, int shift, DataOutputBuffer stack) except -1:
    cdef Py_ssize_t[256] places
    cdef Py_ssize_t i, size, start = 0
    cdef uint8_t digit
    memset(places, 0, sizeof(places))
    for i in range(part.count):
        places[<uint8_t>(entries[i].prefix >> shift)] += 1
    for i in range(256):
        size = places[i]
        places[i] = start
        defer(stack, part.start + start, size, part.depth)
        start += size
    for i in range(part.count):
        digit = <uint8_t>(entries[i].prefix >> shift)
        spare[places[digit]] = entries[i]
        places[digit] += 1
    memcpy(entries, spare, part.count * sizeof(Entry))
    return 0


cdef int sort_natively(Entry* entries, Entry* spare, Py_ssize_t count, DataOutputBuffer arena, NativeOrder order) except -1:
    # A stack of our own, since keys with a long shared start would overflow the machine's.
    cdef DataOutputBuffer stack = DataOutputBuffer()
    cdef Range part
    cdef Entry* first
    cdef KeyHeader* header
    cdef uint64_t differing
    cdef Py_ssize_t i, depth
    cdef int shift
    store_normal_forms(entries, count, arena, order)
    defer(stack, 0, count, 0)
    while stack.size:
        stack.size -= sizeof(Range)
        part = (<Range*>(stack.data + stack.size))[0]
        first = entries + part.start
        differing = 0
        for i in range(1, part.count):
            differing |= first[i].prefix ^ first.prefix
        if differing and part.count <= INSERTION_LIMIT:
            split_small(first, part, stack)
        elif differing:
            shift = 0
            while differing >> shift > 0xFF:
                shift += 1
            split_by_byte(first, spare, part, shift, stack)
        elif <uint8_t>first.prefix > PREFIX_BYTES:
            depth = part.depth + PREFIX_BYTES
            for i in range(part.count):
                header = <KeyHeader*>(arena.data + first[i].key)
                first[i].prefix = prefix_of(arena.data + header.tag + depth, header.spare.normal_size - depth)
            defer(stack, part.start, part.count, depth)
    return 0


cdef inline bint precedes(Ordering order, object a, uint32_t a_offset, object b, uint32_t b_offset) except -1:
    """Of equal keys, the one that was written first comes first."""
    return order.call(a, b) <= 0 if a_offset < b_offset else order.call(b, a) > 0


@cython.final
@cython.internal
@cython.no_gc
cdef class Ranked:
    cdef Entry entry
    cdef object operand
    cdef Ordering order

    def __lt__(self, Ranked other):
        return precedes(self.order, self.operand, self.entry.key, other.operand, other.entry.key)


@cython.final
@cython.internal
cdef class RankedRange:
    """Decodes a range of entries as they are asked for."""

    cdef Entry* entry
    cdef Entry* end
    cdef const uint8_t* arena
    cdef Ordering order

    def __iter__(self):
        return self

    def __next__(self):
        if self.entry == self.end:
            raise StopIteration
        if self.end - self.entry > PREFETCH_DISTANCE:
            prefetch(self.arena + self.entry[PREFETCH_DISTANCE].key + sizeof(KeyHeader))
            prefetch(self.arena + self.entry[PREFETCH_DISTANCE].key)
        cdef Ranked ranked = Ranked.__new__(Ranked)
        ranked.entry = self.entry[0]
        ranked.operand = self.order.operand(key_at(self.arena, self.entry.key))
        ranked.order = self.order
        self.entry += 1
        return ranked


cdef RankedRange ranked_range(Entry* entries, Py_ssize_t start, Py_ssize_t end, const uint8_t* arena, Ordering order):
    cdef RankedRange result = RankedRange.__new__(RankedRange)
    result.entry = entries + start
    result.end = entries + end
    result.arena = arena
    result.order = order
    return result


cdef int store(Entry* target, object ranked_entries) except -1:
    cdef Ranked ranked
    for ranked in ranked_entries:
        target[0] = ranked.entry
        target += 1
    return 0


cdef bint in_order(Entry* entries, Py_ssize_t count, const uint8_t* arena, Ordering order) except -1:
    """Holds two keys at a time, which is much quicker than the sort's own way of finding this out."""
    cdef Py_ssize_t i
    previous = order.operand(key_at(arena, entries[0].key))
    for i in range(1, count):
        if i + PREFETCH_DISTANCE < count:
            prefetch(arena + entries[i + PREFETCH_DISTANCE].key)
            prefetch(arena + entries[i + PREFETCH_DISTANCE].key + sizeof(KeyHeader) + 8)
        current = order.operand(key_at(arena, entries[i].key))
        if not precedes(order, previous, entries[i - 1].key, current, entries[i].key):
            return False
        previous = current
    return True


cdef int sort_by_comparator(Entry* entries, Entry* spare, Py_ssize_t count, const uint8_t* arena, Ordering order) except -1:
    """Takes one comparison for each entry where they are in order already, and survives a comparator that lies."""
    cdef Py_ssize_t start, i
    if count < 2 or in_order(entries, count, arena, order):
        return 0
    run_starts, previous = [], None
    for start in range(0, count, <Py_ssize_t>CHUNK):
        chunk = sorted(ranked_range(entries, start, min(start + CHUNK, count), arena, order))
        store(entries + start, chunk)
        if previous is None or chunk[0] < previous:
            run_starts.append(start)
        previous = chunk[-1]
    if len(run_starts) > 1:
        bounds = [*run_starts, count]
        runs = [ranked_range(entries, bounds[i], bounds[i + 1], arena, order) for i in range(len(run_starts))]
        store(spare, heapq.merge(*runs))
        memcpy(entries, spare, count * sizeof(Entry))
    return 0
