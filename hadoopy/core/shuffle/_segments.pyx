"""Sorted runs of serialized records: writing them as blocks, reading them back, and merging them.

A block stands alone. Each record in it is, in variable-length numbers and bytes: the key's size plus one, or 0 for
"the key before"; the key; the value's size times two, plus one if a count follows; that count; the value.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.ref cimport PyObject
from libc.stdint cimport uint8_t

from hadoopy.core.shuffle._keys cimport Ordering, point_key
from hadoopy.io.streams._data cimport DataInputBuffer, put_bytes, put_vlong, take, take_vlong, vlong_size

from hadoopy.core.sticky_error import StickyError

cdef enum:
    BLOCK_SIZE = 128 * 1024


cdef class Run:
    cdef bint advance(self) except -1:
        return False


cdef class SegmentWriter(Sink):
    def __cinit__(self, emit, Serializer keys not None, Serializer values not None):
        self.emit = emit
        self.keys = keys
        self.values = values
        self.block = DataOutputBuffer()
        self.scratch = DataOutputBuffer()

    cdef int append(self, Span key, bint same_key, Span value, int64_t repeat) except -1:
        cdef DataOutputBuffer block = self.block
        if same_key and block.size:
            put_vlong(block, 0)
        else:
            put_vlong(block, key.size + 1)
            put_bytes(block, key.data, key.size)
        put_vlong(block, value.size * 2 + (repeat > 1))
        if repeat > 1:
            put_vlong(block, repeat)
        put_bytes(block, value.data, value.size)
        self.written += repeat
        self.hadoop_bytes += repeat * (vlong_size(key.size) + vlong_size(value.size) + key.size + value.size)
        if block.size >= BLOCK_SIZE:
            self.flush()
        return 0

    cpdef put(self, object key, object value):
        cdef DataOutputBuffer scratch = self.scratch
        scratch.size = 0
        self.keys.encode(key, scratch)
        cdef Py_ssize_t key_size = scratch.size
        self.values.encode(value, scratch)
        if scratch.size < key_size:
            raise ValueError("a Writable's write method reset the stream that it was handed")
        self.append(Span(scratch.data, key_size), False, Span(scratch.data + key_size, scratch.size - key_size), 1)

    def copy(self, Run run not None):
        while run.advance():
            self.append(run.key.bytes, run.same_key, run.value, run.repeat)

    def flush(self):
        cdef bytes block = self.block.data[:self.block.size]
        self.block.size = 0
        if self.failure is not None:
            self.failure.raise_again()
        try:
            if block:
                self.emit(block)
        except BaseException as error:
            self.failure = StickyError(error)
            raise


cdef inline Span take_span(DataInputBuffer reader, int64_t size) except *:
    if size < 0:
        raise OSError("a block of map output is corrupt")
    return Span(take(reader, size), size)


cdef class SegmentRun(Run):
    cdef object blocks
    cdef bytes block
    cdef DataInputBuffer reader
    cdef readonly int64_t passed

    def __cinit__(self, blocks):
        self.blocks = iter(blocks)
        self.reader = DataInputBuffer()
        self.key = Key()

    cdef bint advance(self) except -1:
        cdef DataInputBuffer reader = self.reader
        self.passed += self.repeat
        self.repeat = 0
        while reader.position == reader.end:
            block = next(self.blocks, None)
            if block is None:
                return False
            self.block = block
            reader.point_at(<const uint8_t*><char*>self.block, len(self.block))
        cdef bint first = reader.position == 0
        cdef int64_t size = take_vlong(reader)
        self.same_key = size == 0 and not first
        if not self.same_key:
            point_key(self.key, take_span(reader, size - 1))
        size = take_vlong(reader)
        self.repeat = take_vlong(reader) if size & 1 else 1
        self.value = take_span(reader, size >> 1)
        return True


cdef class MergedRun(Run):
    """A tournament of losers, which takes the fewest comparisons. Of equal keys, the earlier run's comes first."""

    cdef list runs
    cdef Ordering ordering
    cdef Py_ssize_t count
    # Borrowed from `runs`; NULL once a run has ended.
    cdef PyObject** live
    # Node 0 holds the winner, and every other node the loser of its match.
    cdef Py_ssize_t* tree
    cdef bint started

    def __cinit__(self, runs, Ordering ordering not None):
        self.runs = [<Run?>run for run in runs] or [Run()]
        self.ordering = ordering
        self.count = len(self.runs)
        self.live = <PyObject**>PyMem_Malloc(self.count * sizeof(PyObject*))
        self.tree = <Py_ssize_t*>PyMem_Malloc(self.count * sizeof(Py_ssize_t))
        if self.live == NULL or self.tree == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.live)
        PyMem_Free(self.tree)

    cdef inline bint beats(self, Py_ssize_t a, Py_ssize_t b) except -1:
        if self.live[a] == NULL or self.live[b] == NULL:
            return self.live[b] == NULL
        if a < b:
            return self.ordering.compare((<Run>self.live[a]).key, (<Run>self.live[b]).key) <= 0
        return self.ordering.compare((<Run>self.live[b]).key, (<Run>self.live[a]).key) > 0

    cdef Py_ssize_t play(self, Py_ssize_t node) except -1:
        cdef Run run
        if node >= self.count:
            run = self.runs[node - self.count]
            self.live[node - self.count] = <PyObject*>run if run.advance() else NULL
            return node - self.count
        cdef Py_ssize_t winner = self.play(2 * node), loser = self.play(2 * node + 1)
        if not self.beats(winner, loser):
            winner, loser = loser, winner
        self.tree[node] = loser
        return winner

    cdef Py_ssize_t replay(self, Py_ssize_t winner) except -1:
        cdef Py_ssize_t node = (winner + self.count) >> 1
        while node:
            if self.beats(self.tree[node], winner):
                winner, self.tree[node] = self.tree[node], winner
            node >>= 1
        return winner

    cdef bint advance(self) except -1:
        cdef Py_ssize_t winner
        self.same_key = False
        if not self.started:
            winner = self.play(1)
            self.started = True
        else:
            winner = self.tree[0]
            if self.live[winner] == NULL:
                return False
            if (<Run>self.live[winner]).advance():
                self.same_key = (<Run>self.live[winner]).same_key
            else:
                self.live[winner] = NULL
            if not self.same_key:
                winner = self.replay(winner)
        self.tree[0] = winner
        if self.live[winner] == NULL:
            return False
        cdef Run run = <Run>self.live[winner]
        self.key = run.key
        self.value = run.value
        self.repeat = run.repeat
        return True
