"""Buffers a map task's output, serialized, and gives it back sorted whenever the buffer is full.

Where only equal bytes compare equal, records are gathered under their key as they arrive, so that each distinct key
is partitioned and sorted once, and a value that repeats the one before it is only counted.
"""

cimport cython
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from hadoopy.core._columns cimport Column, column_of, put_columns
from hadoopy.core._records cimport Sink
from hadoopy.core.shuffle._buffer_run cimport BufferRun
from hadoopy.core.shuffle._keys cimport Ordering
from hadoopy.core.shuffle._matching cimport add_to, equal_bytes, hash_of, keep_slack
from hadoopy.core.shuffle._sorting cimport (
    Entry, KeyHeader, Slab, Spare, ValueHeader, key_at, prefetch, sort_by_comparator, sort_by_partition, sort_natively,
)
from hadoopy.io.streams._data cimport DataOutputBuffer, extend, move_bytes, put_bytes, store_big_endian
from hadoopy.io.writables._numbers cimport IntWritable, LongWritable
from hadoopy.io.writables._order cimport NativeOrder, Router, Span
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport SHORT_TEXT, Text, store_short_text
from hadoopy.io.writables._writable cimport NativeWritable

import time

from hadoopy.core.shuffle.guessing import guess_order
from hadoopy.core.sticky_error import StickyError

cdef extern from *:
    """
    #include <sys/mman.h>
    #include <unistd.h>
    static void prefer_huge_pages(void *data, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t lead = (size_t)data % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)data - lead, size + lead, MADV_HUGEPAGE);
    #endif
    }
    """
    void prefer_huge_pages(void* data, size_t size) noexcept

cdef enum:
    # Memory of this size is read at random and filled quickly, so page faults and TLB misses start to count.
    LARGE = 1 << 21
    MAX_RECORD_BYTES = 1 << 29
    BATCH_RECORDS = 256
    # How many records each step of a look-up runs ahead of the next.
    LEAD = 12
    LARGEST_SLAB = 1 << 10
    BATCH_BYTES = 1 << 14
    UNROUTED = -1
    FIRST_TABLE_SIZE = 1 << 10
    # From this many keys on, gathering stops if fewer than a quarter of the records repeat one.
    GATHERING_TRIAL = 1 << 15
    # Enough keys for some to tie on their first field, which shows what the second does.
    GUESS_SAMPLE = 4096
    GUESS_SAMPLE_BYTES = 1 << 22
    MIN_KEYS_TO_GUESS = 512


cdef struct Slot:
    uint32_t hash
    # The key's offset plus one, so that 0 means empty.
    uint32_t key


# A record in the batch: its key's bytes from `start` on, then its value's.
cdef struct Arrival:
    uint32_t start, key_size, value_size, hash
    # The `key` of the first slot with its hash.
    uint32_t likely
    int partition


@cython.final
cdef class Collector(Sink):
    cdef Serializer keys, values
    cdef Ordering ordering
    cdef Router router
    cdef object spill, failure
    cdef NativeOrder guess
    cdef Py_ssize_t partitions, limit, key_count, buffered
    # What the sort will add to the arena. It is counted only for tuples, where it can be several times the keys.
    cdef Py_ssize_t normal_bytes
    cdef DataOutputBuffer arena, entries, batch, scratch
    cdef Arrival[BATCH_RECORDS] arrivals
    cdef Py_ssize_t arrived, batch_size, batch_limit
    cdef Slot* table
    cdef Py_ssize_t table_size
    cdef long writer_thread
    cdef bint routes_by_key
    # When set, a stored value is the sum of `repeat` values, and not each of them.
    cdef bint adds_up
    # True while a record of the declared classes can join the batch with no Python call, and so with no lock.
    cdef bint direct
    cdef readonly int64_t output_bytes

    def __cinit__(self, Ordering ordering not None, Serializer values not None, Router router, Py_ssize_t partitions,
                  Py_ssize_t limit, spill, bint adds_up=False):
        self.keys = ordering.keys
        self.values = values
        self.ordering = ordering
        self.router = router
        self.partitions = partitions
        self.limit = limit
        self.spill = spill
        self.adds_up = adds_up and values.writable_class in (IntWritable, LongWritable)
        self.new_buffers()
        self.batch_limit = min(limit, <Py_ssize_t>BATCH_BYTES)
        self.routes_by_key = router is None or router.by_key
        self.empty()

    def __dealloc__(self):
        free(self.table)

    cdef int new_buffers(self) except -1:
        self.arena = DataOutputBuffer()
        self.entries = DataOutputBuffer()
        self.batch = DataOutputBuffer()
        self.scratch = DataOutputBuffer()
        return 0

    cdef int empty(self) except -1:
        self.arena.size = self.entries.size = self.key_count = self.buffered = self.normal_bytes = 0
        self.resize_table(0)
        if self.ordering.native is not None:
            self.resize_table(FIRST_TABLE_SIZE)
        return 0

    cdef int resize_table(self, Py_ssize_t size) except -1:
        cdef Slot* table = NULL
        cdef Py_ssize_t i, place
        if size:
            table = <Slot*>calloc(size, sizeof(Slot))
            if table == NULL:
                raise MemoryError
            if size * sizeof(Slot) >= LARGE:
                prefer_huge_pages(table, size * sizeof(Slot))
            for i in range(self.table_size):
                if self.table[i].key:
                    place = self.table[i].hash & (size - 1)
                    while table[place].key:
                        place = (place + 1) & (size - 1)
                    table[place] = self.table[i]
        free(self.table)
        self.table = table
        self.table_size = size
        self.direct = size and self.routes_by_key and self.keys.native and self.values.native and self.failure is None
        return 0

    cdef inline int lock(self) except -1:
        cdef long thread = PyThread_get_thread_ident()
        while self.writer_thread:
            if self.writer_thread == thread:
                raise RuntimeError("a partitioner, comparator, combiner or Writable wrote to the mapper's output")
            time.sleep(0.0001)
        self.writer_thread = thread
        return 0

    cdef inline int enter(self) except -1:
        self.lock()
        if self.failure is not None:
            self.writer_thread = 0
            self.failure.raise_again()
        return 0

    cpdef put(self, object key, object value):
        cdef Py_ssize_t start = self.batch_size, middle, end
        if (
            self.direct
            and not self.writer_thread
            and type(key) is self.keys.writable_class
            and type(value) is self.values.writable_class
            and self.arrived < BATCH_RECORDS - 1
        ):
            middle = self.encode(key, start)
            end = self.encode(value, middle)
            if end < self.batch_limit:
                self.arrive(start, middle - start, end - middle, UNROUTED)
                return
        self.enter()
        try:
            self.collect(key, value)
        finally:
            self.writer_thread = 0

    cdef inline Py_ssize_t encode(self, object item, Py_ssize_t start) except -1:
        """Writes a native item into the batch, and gives its end. The two commonest classes take no call."""
        if self.batch.capacity - start > SHORT_TEXT:
            if type(item) is Text and (<Text>item).size <= SHORT_TEXT:
                return start + store_short_text(self.batch.data + start, (<Text>item).data, (<Text>item).size)
            if type(item) is IntWritable:
                store_big_endian(self.batch.data + start, (<IntWritable>item).value, 4)
                return start + 4
        self.batch.size = start
        (<NativeWritable>item).encode(self.batch)
        return self.batch.size

    def put_batch(self, keys, values, Py_ssize_t count):
        cdef Column first = column_of(keys, count, self.keys.writable_class)
        cdef Column second = column_of(values, count, self.values.writable_class)
        cdef Py_ssize_t i, start, middle
        if not (first.is_native and second.is_native and self.routes_by_key):
            put_columns(self, first, second, count)
            return
        self.enter()
        try:
            for i in range(count):
                start = self.batch.size = self.batch_size
                first.encode(self.batch)
                middle = self.batch.size
                second.encode(self.batch)
                self.check_size()
                self.arrive(start, middle - start, self.batch.size - middle, UNROUTED)
                self.flush_if_full()
        except BaseException as error:
            # Part of the batch is stored but not counted, so the task must fail even if user code catches this.
            self.failure, self.direct = self.failure or StickyError(error), False
            raise
        finally:
            self.writer_thread = 0

    cdef inline int check_size(self) except -1:
        if self.batch.size - self.batch_size > MAX_RECORD_BYTES:
            raise ValueError("the mapper wrote a record of more than 512 MB, which is the limit. Write it in pieces.")
        return 0

    cdef inline int flush_if_full(self) except -1:
        return self.flush(False) if self.arrived == BATCH_RECORDS or self.batch_size >= self.batch_limit else 0

    cdef inline void arrive(self, uint32_t start, uint32_t key_size, uint32_t value_size, int partition) noexcept:
        self.arrivals[self.arrived] = Arrival(start, key_size, value_size, 0, 0, partition)
        self.output_bytes += key_size + value_size
        self.batch_size += key_size + value_size
        self.arrived += 1

    cdef inline int collect(self, object key, object value) except -1:
        if type(key) is not self.keys.writable_class:
            key = self.keys.coerce(key)
        if type(value) is not self.values.writable_class:
            value = self.values.coerce(value)
        cdef Py_ssize_t start = self.batch_size
        cdef Py_ssize_t key_size = self.serialize(self.keys, key, start)
        cdef Py_ssize_t value_size = self.serialize(self.values, value, start + key_size)
        cdef int partition = UNROUTED
        if self.table == NULL or not self.routes_by_key:
            partition = self.route(key, value, Span(self.batch.data + start, key_size))
        self.arrive(start, key_size, value_size, partition)
        return self.flush_if_full()

    cdef int flush(self, bint last) except -1:
        cdef Py_ssize_t held
        try:
            self.store_batch()
            # Each entry counts twice, because the sort needs as much room again.
            held = self.arena.size + self.normal_bytes + 2 * self.entries.size + self.table_size * sizeof(Slot)
            if self.key_count and (last or held >= self.limit):
                self.sort_and_spill()
        except BaseException as error:
            self.failure, self.direct = StickyError(error), False
            raise
        return 0

    cdef inline Py_ssize_t serialize(self, Serializer serializer, object item, Py_ssize_t start) except -1:
        self.batch.size = start
        if serializer.native:
            (<NativeWritable>item).encode(self.batch)
        else:
            # User code gets a buffer of its own, where it cannot reach the records before this one.
            self.scratch.size = 0
            serializer.encode(item, self.scratch)
            put_bytes(self.batch, self.scratch.data, self.scratch.size)
        self.check_size()
        return self.batch.size - start

    cdef Py_ssize_t route(self, object key, object value, Span key_bytes) except -1:
        if self.router is None:
            return 0
        cdef Py_ssize_t partition = self.router.route(key, value, key_bytes)
        if not 0 <= partition < self.partitions:
            raise ValueError(
                f"the partitioner sent the key {key} to partition {partition}, but the job has {self.partitions} "
                f"reducers. getPartition must return a number from 0 to {self.partitions - 1}."
            )
        return partition

    cdef int store_batch(self) except -1:
        """Records wait in a batch so that their cache misses overlap: the table's first, and then the arena's."""
        cdef Py_ssize_t i, count = self.arrived
        cdef Arrival* arrival
        self.batch.size = self.batch_size
        self.arrived = self.batch_size = 0
        keep_slack(self.batch)
        for i in range(-2 * LEAD, count):
            if self.table != NULL and i + 2 * LEAD < count:
                self.fetch_slot(&self.arrivals[i + 2 * LEAD])
            if self.table != NULL and 0 <= i + LEAD < count:
                self.fetch_key(&self.arrivals[i + LEAD])
            if i < 0:
                continue
            arrival = &self.arrivals[i]
            if self.table == NULL:
                self.add_key(arrival)
            elif arrival.likely and self.holds(arrival.likely - 1, arrival):
                self.add_value(arrival.likely - 1, arrival)
            else:
                self.gather(arrival)
            self.buffered += 1
        if LARGE <= self.arena.capacity < self.limit:
            self.arena.make_room(self.limit + LARGE)
            prefer_huge_pages(self.arena.data, self.arena.capacity)
        return 0

    cdef inline void fetch_slot(self, Arrival* arrival) noexcept:
        arrival.hash = hash_of(self.batch.data + arrival.start, arrival.key_size, <uint64_t>arrival.partition << 40)
        prefetch(&self.table[arrival.hash & (self.table_size - 1)])

    cdef inline void fetch_key(self, Arrival* arrival) noexcept:
        cdef Py_ssize_t place = arrival.hash & (self.table_size - 1)
        while self.table[place].hash != arrival.hash and self.table[place].key:
            place = (place + 1) & (self.table_size - 1)
        arrival.likely = self.table[place].key
        prefetch(self.arena.data + arrival.likely)
        prefetch(self.arena.data + arrival.likely + 40)

    cdef inline bint holds(self, uint32_t key, Arrival* arrival) noexcept:
        cdef KeyHeader* header = <KeyHeader*>(self.arena.data + key)
        return (
            header.size == arrival.key_size
            and equal_bytes(<uint8_t*>(header + 1), self.batch.data + arrival.start, header.size)
            and (self.routes_by_key or header.tag == arrival.partition)
        )

    cdef int gather(self, Arrival* arrival) except -1:
        cdef const uint8_t* bytes = self.batch.data + arrival.start
        cdef Py_ssize_t place = arrival.hash & (self.table_size - 1)
        while self.table[place].key:
            if self.table[place].hash == arrival.hash and self.holds(self.table[place].key - 1, arrival):
                return self.add_value(self.table[place].key - 1, arrival)
            place = (place + 1) & (self.table_size - 1)
        self.table[place] = Slot(arrival.hash, self.add_key(arrival) + 1)
        self.scratch.size = 0
        if not self.ordering.exact and not self.ordering.native.is_usual_spelling(
            Span(bytes, arrival.key_size), self.scratch
        ):
            # Equal keys may differ in their bytes, as 1 and 1.0 do. Filing them apart would reorder their values.
            self.resize_table(0)
        elif self.key_count * 2 >= self.table_size:
            if self.key_count >= GATHERING_TRIAL and self.key_count * 4 > self.buffered * 3:
                self.resize_table(0)
            else:
                self.resize_table(self.table_size * 2)
        return 0

    cdef Py_ssize_t add_key(self, Arrival* arrival) except -1:
        cdef Span key = Span(self.batch.data + arrival.start, arrival.key_size)
        cdef Py_ssize_t partition = arrival.partition
        if partition == UNROUTED:
            partition = 0 if self.router is None else self.route(self.keys.decode(key.data, key.size), None, key)
        if self.keys.writable_class is tuple and self.ordering.native is not None:
            self.scratch.size = 0
            self.normal_bytes += self.ordering.native.normalize(key, self.scratch).size
        cdef Py_ssize_t offset = self.arena.size
        cdef uint8_t* target = extend(self.arena, sizeof(KeyHeader) + key.size)
        (<KeyHeader*>target)[0] = KeyHeader(key.size, self.arena.size, partition, Spare(normal_size=0))
        memcpy(target + sizeof(KeyHeader), key.data, key.size)
        self.store_value(self.reserve(sizeof(ValueHeader) + arrival.value_size), arrival)
        (<Entry*>extend(self.entries, sizeof(Entry)))[0] = Entry(0, offset, partition)
        self.key_count += 1
        return offset

    cdef inline Py_ssize_t reserve(self, Py_ssize_t size) except -1:
        extend(self.arena, size)
        keep_slack(self.arena)
        return self.arena.size - size

    cdef inline void store_value(self, uint32_t offset, Arrival* arrival) noexcept:
        cdef uint8_t* target = self.arena.data + offset
        (<ValueHeader*>target)[0] = ValueHeader(arrival.value_size, 0, 1)
        move_bytes(target + sizeof(ValueHeader), self.batch.data + arrival.start + arrival.key_size, arrival.value_size)

    cdef inline int add_value(self, uint32_t key, Arrival* arrival) except -1:
        cdef uint32_t last_offset = (<KeyHeader*>(self.arena.data + key)).last_value
        cdef ValueHeader* last = <ValueHeader*>(self.arena.data + last_offset)
        cdef const uint8_t* value = self.batch.data + arrival.start + arrival.key_size
        if last.size == arrival.value_size and last.repeat < UINT32_MAX and (
            add_to(<uint8_t*>(last + 1), value, last.size)
            if self.adds_up
            else equal_bytes(<uint8_t*>(last + 1), value, last.size)
        ):
            last.repeat += 1
            return 0
        return self.append_value(key, last_offset, last_offset + sizeof(ValueHeader) + last.size, arrival)

    cdef int append_value(self, uint32_t key, uint32_t last, uint32_t offset, Arrival* arrival) except -1:
        """A key's values lie together, in ever larger slabs, so that reading them back seldom misses the cache."""
        cdef Slab slab = (<KeyHeader*>(self.arena.data + key)).spare.slab
        cdef Py_ssize_t size = sizeof(ValueHeader) + arrival.value_size
        if size <= slab.room:
            slab.room -= size
        else:
            slab.room = slab.next_size // size * size
            slab.next_size = min(slab.next_size + slab.next_size // 2 + size, <Py_ssize_t>LARGEST_SLAB)
            offset = self.reserve(size + slab.room)
        self.store_value(offset, arrival)
        prefetch(self.arena.data + offset + size + 32)
        (<ValueHeader*>(self.arena.data + last)).next = offset
        cdef KeyHeader* header = <KeyHeader*>(self.arena.data + key)
        header.last_value, header.spare.slab = offset, slab
        return 0

    cdef int sort_and_spill(self) except -1:
        cdef DataOutputBuffer spare = DataOutputBuffer()
        cdef Entry* entries = <Entry*>self.entries.data
        extend(spare, self.entries.size)
        if spare.size >= LARGE:
            prefer_huge_pages(spare.data, spare.size)
        runs = []
        try:
            if self.ordering.native is None and self.guess is None and self.key_count >= MIN_KEYS_TO_GUESS:
                self.guess = guess_order(self.sample_keys(), self.ordering)
            bounds = sort_by_partition(entries, <Entry*>spare.data, self.key_count, self.partitions)
            for partition in range(self.partitions):
                start, end = bounds[partition], bounds[partition + 1]
                if end > start:
                    self.sort(entries + <Py_ssize_t>start, <Entry*>spare.data, end - start)
                    runs.append((partition, BufferRun(self.arena, self.entries, start, end, self.adds_up)))
            spare = None
            self.spill(runs)
        finally:
            # User code may have kept a run; it must not read the buffer once that is reused.
            for _, run in runs:
                (<BufferRun>run).close()
            self.empty()
        return 0

    cdef int sort(self, Entry* entries, Entry* spare, Py_ssize_t count) except -1:
        if self.ordering.native is not None:
            return sort_natively(entries, spare, count, self.arena, self.ordering.native)
        if self.guess is not None:
            try:
                sort_natively(entries, spare, count, self.arena, self.guess)
            except ValueError:
                pass  # Some key has other fields than the sample had; the comparator does it all.
        return sort_by_comparator(entries, spare, count, self.arena.data, self.ordering)

    cdef list sample_keys(self):
        cdef Entry* entries = <Entry*>self.entries.data
        cdef Span key
        cdef Py_ssize_t i, j, room = GUESS_SAMPLE_BYTES
        samples = {}
        # In twos, since keys that were written together are the likeliest to tie.
        for i in range(0, self.key_count - 1, max(2, 2 * self.key_count // GUESS_SAMPLE)):
            for j in range(i, i + 2):
                key = key_at(self.arena.data, entries[j].key)
                if key.size <= room:
                    samples.setdefault(entries[j].partition, []).append((<const char*>key.data)[:key.size])
                    room -= key.size
        return list(samples.values())

    def close(self):
        self.enter()
        try:
            self.flush(True)
        finally:
            self.writer_thread = 0

    def release(self):
        self.lock()
        try:
            self.failure = StickyError(OSError("the mapper wrote a record after its task had ended"))
            self.new_buffers()
            self.resize_table(0)
        finally:
            self.writer_thread = 0
