"""Finds the lines in a stream of bytes."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from libc.string cimport memchr, memcmp, memcpy, memmove

cdef enum:
    LF = 10
    CR = 13


cdef inline Py_ssize_t index_of(const uint8_t* data, int byte, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef const uint8_t* found = <const uint8_t*>memchr(data + start, byte, end - start)
    return found - data if found else end


@cython.final
cdef class LineScanner:
    def __cinit__(self, read, bytes delimiter):
        self.read = read
        self.delimiter = delimiter or None
        self.next_lf = self.next_cr = -1
        self.data = <uint8_t*>PyMem_Malloc(0)
        if not self.data:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.data)

    def next_line(self, int64_t keep, int64_t budget):
        cdef int64_t consumed = self.scan(max(keep, 0), max(budget, 0))
        return PyBytes_FromStringAndSize(<const char*>self.line, self.line_size), consumed

    cdef int64_t scan(self, int64_t keep, int64_t budget) except -1:
        cdef int64_t dropped = 0
        cdef Py_ssize_t start = self.head, stop, undecided, kept
        if self.reading:
            raise RuntimeError("Two threads are reading lines from one reader. Hold a lock around each read.")
        while True:
            stop = self.find_newline(start) if self.delimiter is None else self.find_delimiter(start)
            if self.ending or self.exhausted or dropped + stop - self.head > budget:
                break
            # What follows `stop` may be the first part of an ending, so it is searched again with the next chunk.
            undecided = self.filled - stop
            kept = min(stop - self.head, keep)
            dropped += stop - self.head - kept
            if self.head:
                memmove(self.data, self.data + self.head, kept)
            memmove(self.data + kept, self.data + stop, undecided)
            self.head, self.filled, start = 0, kept + undecided, kept
            self.refill()
        self.line = self.data + self.head
        self.line_size = min(stop - self.head, keep)
        dropped += stop + self.ending - self.head
        self.head = stop + self.ending
        return dropped

    # Both searches return where the line's text stops, and set `ending` to the size of the ending there, or to 0.
    cdef Py_ssize_t find_newline(self, Py_ssize_t start) noexcept:
        # Remembering both places means that a chunk is searched just once for the byte that the file does not use.
        if self.next_lf < start:
            self.next_lf = index_of(self.data, LF, start, self.filled)
        if self.next_cr < start:
            self.next_cr = index_of(self.data, CR, start, self.filled)
        if self.next_lf < self.next_cr:
            self.ending = 1
            return self.next_lf
        if self.next_cr + 1 < self.filled:
            self.ending = 2 if self.next_lf == self.next_cr + 1 else 1
        else:
            self.ending = self.exhausted and self.next_cr < self.filled
        return self.next_cr

    cdef Py_ssize_t find_delimiter(self, Py_ssize_t start) noexcept:
        cdef const uint8_t* delimiter = <const uint8_t*>PyBytes_AS_STRING(self.delimiter)
        cdef Py_ssize_t size = PyBytes_GET_SIZE(self.delimiter), end = self.filled - size + 1
        while start < end:
            start = index_of(self.data, delimiter[0], start, end)
            if start == end:
                break
            if memcmp(self.data + start, delimiter, size) == 0:
                self.ending = size
                return start
            start += 1
        self.ending = 0
        return self.filled if self.exhausted else start

    cdef int refill(self) except -1:
        self.next_lf = self.next_cr = -1
        cdef bytes chunk
        self.reading = True
        try:
            chunk = self.read()
        finally:
            self.reading = False
        cdef Py_ssize_t size = len(chunk), capacity
        cdef uint8_t* grown
        if self.capacity - self.filled < size:
            capacity = self.filled + size + self.filled // 2
            grown = <uint8_t*>PyMem_Realloc(self.data, capacity)
            if not grown:
                raise MemoryError
            self.data, self.capacity = grown, capacity
        memcpy(self.data + self.filled, PyBytes_AS_STRING(chunk), size)
        self.filled += size
        self.exhausted = size == 0
        return 0
