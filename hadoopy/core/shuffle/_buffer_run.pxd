cimport cython
from libc.stdint cimport uint32_t

from hadoopy.core.shuffle._segments cimport Run
from hadoopy.io.streams._data cimport DataOutputBuffer


@cython.final
cdef class BufferRun(Run):
    cdef DataOutputBuffer arena, entries
    cdef Py_ssize_t index, end
    cdef uint32_t next_value, zeros
    # When set, a stored value is the sum of `repeat` values, and not each of them.
    cdef bint adds_up

    # Ends the run, before its buffer is used again.
    cdef void close(self) noexcept
