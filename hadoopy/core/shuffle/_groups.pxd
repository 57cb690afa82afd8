cimport cython
from libc.stdint cimport int64_t

from hadoopy.core.shuffle._keys cimport Key, Ordering
from hadoopy.core.shuffle._segments cimport Run
from hadoopy.io.writables._serializer cimport Serializer


# Walks a sorted run group by group. It is also the iterator over the current group's values.
@cython.final
cdef class Groups:
    cdef readonly object key
    cdef public bint key_follows_values
    cdef readonly int64_t groups
    cdef int64_t taken, skipped
    cdef Run run
    cdef Ordering grouping
    cdef Serializer keys, values
    # `anchor` is the key that the next record must equal; `upcoming` is that record's.
    cdef Key anchor, upcoming
    cdef object last_value, spare
    # Set while the run's current value is this number, of a stock class, and has been decoded once.
    cdef bint knows_number
    cdef int64_t number
    # How many times the run's current record is still to be handed over, and whether it is in this group.
    cdef int64_t left
    cdef bint in_group, started, key_is_stale, untouched
    # Set while user code runs on the run's memory, and for good after a `failure`.
    cdef bint busy
    cdef object failure

    cpdef bint next_group(self) except -1
    # Only while `in_group`.
    cdef object take(self)
    # Takes the current value and as many of its repeats as are sure to be in the group; gives their number.
    cdef object take_repeated(self, int64_t* count)
    cdef inline int enter(self) except -1
    cdef int step(self, int64_t count) except -1
    cdef int start_group(self) except -1
    cdef int move(self, int64_t count) except -1
    cdef object read_value(self)
    cdef inline object take_number_again(self)
