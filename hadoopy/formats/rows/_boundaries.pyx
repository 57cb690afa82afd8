"""Where one split's rows end and the next one's begin.

Two neighbouring tasks run the same search from the same byte, so they agree. It stops at the first place that is sure
to start a row, whatever came before. In CSV a line end may lie between quotes, and two things rule that out:

- An odd run of quotes that follows ordinary text leaves a reader outside quotes: it closed a field, or it is a stray
  one in a field that never opened any. From there on the state is known.
- No odd run follows within `reach` bytes. The parser refuses a longer quoted field that holds a line end.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr


cdef class Boundary:
    cdef readonly int64_t found, settled
    cdef int64_t position, candidate, reach
    cdef int separator
    cdef bint has_quotes, padded, odd_run, after_text, after_line_end, known, inside

    def __init__(self, int64_t start, bytes separator=b"", bint padded=False, int64_t reach=0):
        self.position = self.settled = start
        self.found = self.candidate = -1
        self.has_quotes = len(separator) > 0
        self.known = not self.has_quotes
        self.separator = separator[0] if separator else -1
        self.padded, self.reach = padded, reach

    def scan(self, bytes chunk not None):
        cdef const uint8_t* data = chunk
        cdef Py_ssize_t size = len(chunk), index = 0
        if self.found >= 0:
            return
        if size == 0:
            self.found = self.settled = self.position if self.odd_run or self.candidate < 0 else self.candidate
            return
        while index < size and self.found < 0:
            if self.candidate >= 0 and not self.odd_run and data[index] != b" ":
                index = self.pass_plain_text(data, index, size)
            self.step(data[index], self.position + index)
            index += 1
        self.position += size
        self.settled = self.found if self.found >= 0 else self.candidate if self.candidate >= 0 else self.position

    cdef Py_ssize_t pass_plain_text(self, const uint8_t* data, Py_ssize_t index, Py_ssize_t size) noexcept:
        """Moves up to the last byte that is not a space before the next quote, since only that one tells anything."""
        cdef const uint8_t* quote = <const uint8_t*>memchr(data + index, b'"', size - index)
        cdef Py_ssize_t last = (quote - data if quote else size) - 1
        while last > index and data[last] == b" ":
            last -= 1
        return max(index, last)

    cdef void step(self, uint8_t byte, int64_t offset) noexcept:
        cdef bint line_end = byte == b"\n" or byte == b"\r"
        if self.candidate >= 0 and offset - self.candidate > self.reach:
            self.found = self.candidate
            return
        if self.after_line_end and not line_end:
            if self.known and not self.inside:
                self.found = offset
                return
            if not self.known and self.candidate < 0:
                self.candidate = offset
        self.after_line_end = line_end
        if byte == b'"' and self.has_quotes:
            self.odd_run = not self.odd_run
            return
        if self.odd_run:
            self.inside = self.known and not self.inside and not self.after_text
            self.known = self.known or self.after_text
            self.candidate = -1
            self.odd_run = False
        if not (self.padded and byte == b" "):
            self.after_text = not line_end and byte != self.separator
