"""Hands a sorted run to a reducer or a combiner, one group at a time, without holding a group in memory."""

cimport cython
from cpython.dict cimport PyDict_DelItem
from cpython.object cimport PyObject, PyTypeObject

from hadoopy.core.shuffle._keys cimport point_key, same_bytes
from hadoopy.io.streams._data cimport load_signed
from hadoopy.io.writables._numbers cimport IntWritable, LongWritable, WholeNumber
from hadoopy.io.writables._serializer cimport Py_REFCNT

import sys

from hadoopy.core.sticky_error import StickyError
from hadoopy.io.streams._data import add_member
from hadoopy.java.exceptions import NoSuchElementException

READ_ONCE = "A reducer's values can only be read once, in order; list(values) gives a list of them"

cdef enum:
    TO_NEXT_GROUP = 0

# The sum of two products of numbers below this fits 64 bits.
cdef int64_t SMALL = 1LL << 31


@cython.final
cdef class Groups:
    def __cinit__(self, Run run not None, Ordering grouping not None, Serializer values not None):
        self.run = run
        self.grouping = grouping
        self.keys = grouping.keys
        self.values = values
        self.anchor = Key()
        self.upcoming = Key()

    cdef inline int enter(self) except -1:
        if self.busy:
            if self.failure is not None:
                self.failure.raise_again()
            raise RuntimeError("a reducer's input serves one caller at a time, but a second thread or call came in")
        self.busy = True
        return 0

    cpdef bint next_group(self) except -1:
        self.step(TO_NEXT_GROUP)
        return self.in_group

    cdef int step(self, int64_t count) except -1:
        self.enter()
        self.knows_number = False
        try:
            if count == TO_NEXT_GROUP:
                self.start_group()
            else:
                self.move(count)
            self.busy = False
        finally:
            # Still busy means that something was raised. An `except` clause would slow every record.
            if self.busy:
                self.in_group = False
                self.failure = StickyError(sys.exception())
        return 0

    cdef int start_group(self) except -1:
        cdef int64_t count
        if not self.started:
            self.started = True
            if self.run.advance():
                self.left = self.run.repeat
        while self.in_group:
            count = self.left if self.grouping.native is not None else 1
            self.skipped += count
            self.move(count)
        self.untouched = self.in_group = self.left > 0
        self.last_value = None
        self.key = None
        if not self.in_group:
            return 0
        self.anchor.keep(self.run.key)
        self.key = self.keys.decode(self.anchor.bytes.data, self.anchor.bytes.size)
        self.key_is_stale = False
        self.groups += 1
        return 0

    cdef int move(self, int64_t count) except -1:
        """Moves past `count` copies of the current record, and learns whether the next is in the group."""
        cdef Run run = self.run
        cdef bint same = True
        self.untouched = False
        self.in_group = False
        self.left -= count
        if not self.left:
            if not run.advance():
                return 0
            self.left = run.repeat
            same = run.same_key
        if self.grouping.exact:
            self.in_group = same or same_bytes(self.anchor.bytes, run.key.bytes)
            return 0
        if same and self.grouping.native is not None:
            self.in_group = True
            return 0
        # The run's key has cached its normal form under the sort order, so the grouping order needs another Key.
        point_key(self.upcoming, run.key.bytes)
        self.upcoming.decoded = run.key.decoded
        self.in_group = self.grouping.compare(self.anchor, self.upcoming) == 0
        run.key.decoded = self.upcoming.decoded
        if self.in_group and self.key_follows_values and not same_bytes(self.anchor.bytes, run.key.bytes):
            self.anchor.keep(run.key)
            self.key_is_stale = True
        return 0

    cdef object read_value(self):
        self.enter()
        try:
            if self.key_is_stale:
                self.key_is_stale = False
                self.key = self.keys.decode_into(self.key, self.anchor.bytes.data, self.anchor.bytes.size)
            self.last_value = None
            self.last_value = self.values.decode(self.run.value.data, self.run.value.size)
        finally:
            self.busy = False
        return self.last_value

    cdef inline object take_number_again(self):
        """Two objects take turns, unless the reducer has kept one."""
        if self.spare is None or Py_REFCNT(<PyObject*>self.spare) != 1:
            self.spare = self.values.writable_class()
        self.spare, self.last_value = self.last_value, self.spare
        (<WholeNumber>self.last_value).value = self.number
        self.left -= 1
        self.taken += 1
        return self.last_value

    cdef object take(self):
        if self.knows_number and self.left > 1:
            return self.take_number_again()
        value = self.read_value()
        self.taken += 1
        if self.left > 1 and self.grouping.native is not None:
            self.left -= 1
            self.untouched = False
            if self.values.reusable and isinstance(value, WholeNumber):
                self.knows_number, self.number = True, (<WholeNumber>value).value
        else:
            self.step(1)
        return value

    cdef object take_repeated(self, int64_t* count):
        value = self.read_value()
        count[0] = self.left if self.grouping.native is not None else 1
        self.taken += count[0]
        self.step(count[0])
        return value

    def sum_values(self):
        """The sum of `get()` over what is left of the group."""
        cdef int64_t count = 0, number, small = 0
        cdef object cls = self.values.writable_class
        cdef int width = 4 if cls is IntWritable else 8 if cls is LongWritable else -1
        total = 0
        while self.in_group:
            if self.run.value.size == width and self.grouping.exact and not self.busy:
                number = load_signed(self.run.value.data, width)
                if -SMALL < number < SMALL and self.left < SMALL and -SMALL * SMALL < small < SMALL * SMALL:
                    small += number * self.left
                    self.taken += self.left
                    self.step(self.left)
                    continue
            value = self.take_repeated(&count)
            total += value.get() * count
        return total + small if small else total

    def close(self):
        self.enter()
        self.in_group, self.left, self.run = False, 0, Run()
        self.busy = False

    @property
    def records(self):
        # Hadoop's old API counts the values that the reducer asked for, and its new API those that went by.
        return self.taken + (self.skipped + self.untouched if self.key_follows_values else 0)

    @property
    def records_read(self):
        return self.taken + self.skipped

    def current_key(self):
        if self.key is None and self.groups:
            return self.keys.decode(self.anchor.bytes.data, self.anchor.bytes.size)
        return self.key

    def current_value(self):
        return self.read_value() if self.untouched else self.last_value

    def hasNext(self):
        return self.in_group

    def next(self):
        if not self.in_group:
            raise NoSuchElementException("next() was called with no value left for this key; ask hasNext() first")
        return self.take()

    def iterator(self):
        return self

    def __iter__(self):
        return self

    def __next__(self):
        if not self.in_group:
            raise StopIteration
        return self.take_number_again() if self.knows_number and self.left > 1 else self.take()

    def __bool__(self):
        return True

    def __len__(self):
        raise TypeError(f"values has no len(). {READ_ONCE}")

    def __getitem__(self, index):
        raise TypeError(f"values cannot be indexed. {READ_ONCE}")

    def __reversed__(self):
        raise TypeError(f"values cannot be reversed. {READ_ONCE}")


def _absent(name):
    def refuse(values):
        raise AttributeError(f"values has no method {name}. {READ_ONCE}")

    return property(refuse)


# pandas and others take whatever has these names for a list. `len` and `[]` still give their advice without them.
for _name in ("__len__", "__getitem__"):
    PyDict_DelItem(<object>(<PyTypeObject*>Groups).tp_dict, _name)
for _name in ("append", "copy", "count", "get", "index", "pop", "reverse", "size", "sort"):
    add_member(Groups, _name, _absent(_name))
