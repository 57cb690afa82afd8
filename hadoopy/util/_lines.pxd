cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcmp


@cython.final
cdef class LineScanner:
    cdef object read
    cdef bytes delimiter
    cdef uint8_t* data
    cdef Py_ssize_t head, filled, capacity, next_lf, next_cr, ending
    cdef bint exhausted, reading
    # The last line without its ending, valid until the next scan.
    cdef const uint8_t* line
    cdef Py_ssize_t line_size

    # Takes one line, and returns how many bytes that consumed: 0 at the end of the input. Only its first `keep` bytes
    # are held in memory, and the search for its end is given up some time after `budget` bytes.
    cdef int64_t scan(self, int64_t keep, int64_t budget) except -1
    cdef Py_ssize_t find_newline(self, Py_ssize_t start) noexcept
    cdef Py_ssize_t find_delimiter(self, Py_ssize_t start) noexcept
    cdef int refill(self) except -1


cdef inline Py_ssize_t find_bytes(const uint8_t* data, Py_ssize_t size, bytes wanted) noexcept:
    """Where `wanted` first occurs, or else `size`."""
    cdef const uint8_t* first = <const uint8_t*>PyBytes_AS_STRING(wanted)
    cdef Py_ssize_t width = PyBytes_GET_SIZE(wanted), start = 0
    cdef const uint8_t* found
    while start + width <= size:
        found = <const uint8_t*>memchr(data + start, first[0], size - width + 1 - start)
        if not found:
            break
        if width == 1 or memcmp(found, first, width) == 0:
            return found - data
        start = found - data + 1
    return size
