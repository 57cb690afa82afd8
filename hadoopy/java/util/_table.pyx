# cython: embedsignature=True, embedsignature.format=clinic
"""A chained hash table that keeps its keys in the order in which Java's HashMap gives them."""

cimport cython
from libc.stdint cimport int32_t, uint32_t

from hadoopy.java._values cimport equals, hash_code, to_string

from operator import methodcaller

from hadoopy.java.exceptions import ConcurrentModificationException, NoSuchElementException

cdef enum:
    KEYS, VALUES, ENTRIES
    CROWD = 8  # a bucket with more keys than this is ordered by a tree...
    SMALLEST_TREE_TABLE = 64  # ...unless the table is smaller than this, and doubles instead
    SMALLEST_TREE = 7


@cython.trashcan(True)
cdef class Entry:
    """`Map.Entry`. It also unpacks, as `key, value`."""

    cdef public object key, value
    cdef readonly int32_t hash
    cdef Entry next, older, newer

    def __init__(self, key=None, value=..., /):
        if value is not ...:
            self.key, self.value = key, value
        elif key is not None:
            self.key, self.value = key.getKey(), key.getValue()

    @classmethod
    def __class_getitem__(cls, parameters):
        return cls

    def getKey(self):
        return self.key

    def getValue(self):
        return self.value

    def setValue(self, value, /):
        previous, self.value = self.value, value
        return previous

    def equals(self, other, /):
        return isinstance(other, Entry) and equals(self.key, other.getKey()) and equals(self.value, other.getValue())

    def hashCode(self):
        return hash_code(self.key) ^ hash_code(self.value)

    def toString(self):
        return f"{to_string(self.key)}={to_string(self.value)}"

    @staticmethod
    def comparingByKey(comparator=None, /):
        return comparing("getKey", comparator)

    @staticmethod
    def comparingByValue(comparator=None, /):
        return comparing("getValue", comparator)

    def __iter__(self):
        return iter((self.getKey(), self.getValue()))

    def __eq__(self, other):
        return self.equals(other)

    def __hash__(self):
        return self.hashCode()

    def __repr__(self):
        return self.toString()

    def __reduce__(self):
        return Entry, (self.key, self.value)


cdef object comparing(str getter, object comparator):
    from hadoopy.java.util.comparators import Comparator

    return Comparator.comparing(methodcaller(getter), comparator)


cdef inline int32_t spread(object key) except? -1:
    cdef uint32_t code = <uint32_t>hash_code(key)
    return <int32_t>(code ^ (code >> 16))


cdef Py_ssize_t power_of_two(Py_ssize_t least) noexcept:
    cdef Py_ssize_t size = 1
    while size < least and size < 1 << 30:
        size *= 2
    return size


cdef class Table:
    cdef list buckets  # None until the first key comes
    cdef dict trees  # the CrowdedBucket for each index that has one
    cdef Py_ssize_t count, first_size, threshold, changes
    cdef float load_factor
    cdef Entry ring  # in a linked table, the anchor between the newest entry and the oldest
    cdef bint by_access
    cdef object on_insert

    def __cinit__(self):
        self.load_factor = 0.75
        self.trees = {}

    @classmethod
    def __class_getitem__(cls, parameters):
        return cls

    def _configure(self, Py_ssize_t capacity, float load_factor, /):
        self.first_size, self.load_factor = power_of_two(capacity), load_factor

    def _shape(self):
        return len(self.buckets or ()) or self.first_size or 16, self.load_factor

    def _link(self, bint by_access, on_insert, /):
        self.ring = Entry.__new__(Entry)
        self.ring.older = self.ring.newer = self.ring
        self.by_access, self.on_insert = by_access, on_insert

    def _expect(self, Py_ssize_t count, /):
        """Makes room as `putAll` does."""
        if self.buckets is None and count:
            self.first_size = max(self.first_size, power_of_two(<Py_ssize_t>(<float>count / self.load_factor + 1)))
        while self.buckets is not None and count > self.threshold:
            self.grow()

    def _prepare(self):
        """`merge` and `compute` grow a full table before they look, where `put` grows it afterwards."""
        if self.buckets is None or self.count > self.threshold:
            self.grow()

    cdef list chain(self, Py_ssize_t index):
        cdef list entries = []
        cdef Entry entry = <Entry>self.buckets[index]
        while entry is not None:
            entries.append(entry)
            entry = entry.next
        return entries

    cdef int set_chain(self, Py_ssize_t index, list entries) except -1:
        cdef Entry entry, following = None
        for entry in reversed(entries):
            entry.next, following = following, entry
        self.buckets[index] = following
        return 0

    cdef int plant(self, Py_ssize_t index) except -1:
        from hadoopy.java.util.crowded import CrowdedBucket

        self.trees[index] = CrowdedBucket(self.chain(index))
        return self.set_chain(index, self.trees[index].entries)

    cdef int grow(self) except -1:
        cdef list old = self.buckets or []
        cdef Py_ssize_t index, half, size = 2 * len(old) or self.first_size or 16
        cdef Entry entry, following, last
        self.threshold = 2 * self.threshold if len(old) >= 16 else <Py_ssize_t>(size * self.load_factor)
        self.buckets = [None] * size
        cdef list tails = [None] * size
        for entry in old:
            while entry is not None:
                following, entry.next = entry.next, None
                index = entry.hash & (size - 1)
                last = <Entry>tails[index]
                if last is None:
                    self.buckets[index] = entry
                else:
                    last.next = entry
                tails[index], entry = entry, following
        trees, self.trees = self.trees, {}
        for index, tree in trees.items():
            for half in (index, index + len(old)):
                kept = len(self.chain(half))
                if kept >= SMALLEST_TREE and kept == len(tree.entries):
                    self.trees[half] = tree
                elif kept >= SMALLEST_TREE:
                    self.plant(half)
        return 0

    cdef Entry find(self, object key, int32_t code):
        if self.buckets is None:
            return None
        cdef Entry entry = <Entry>self.buckets[code & (len(self.buckets) - 1)]
        while entry is not None and not (entry.hash == code and (entry.key is key or equals(key, entry.key))):
            entry = entry.next
        return entry

    cdef Entry visit(self, object key, int32_t code):
        cdef Entry entry = self.find(key, code)
        if self.by_access and entry is not None and entry.newer is not self.ring:
            entry.older.newer, entry.newer.older = entry.newer, entry.older
            self.make_newest(entry)
            self.changes += 1
        return entry

    cdef void make_newest(self, Entry entry) noexcept:
        entry.older, entry.newer = self.ring.older, self.ring
        self.ring.older.newer = entry
        self.ring.older = entry

    cdef int insert(self, object key, int32_t code, object value, bint computed) except -1:
        if self.buckets is None:
            self.grow()
        cdef Entry entry = Entry.__new__(Entry)
        entry.key, entry.hash, entry.value = key, code, value
        cdef Py_ssize_t index = code & (len(self.buckets) - 1), length = 1
        cdef Entry last = <Entry>self.buckets[index]
        if last is None:
            self.buckets[index] = entry
        elif self.trees and index in self.trees:
            self.trees[index].add(entry)
            self.set_chain(index, self.trees[index].entries)
        else:
            while last.next is not None:
                last, length = last.next, length + 1
            if computed:  # Such a key goes to the front, and crowds its bucket one key sooner.
                entry.next, self.buckets[index] = <Entry>self.buckets[index], entry
            else:
                last.next = entry
            if length + computed >= CROWD and len(self.buckets) < SMALLEST_TREE_TABLE:
                self.grow()
            elif length + computed >= CROWD and self.ring is None:
                self.plant(index)
        self.count += 1
        self.changes += 1
        if self.count > self.threshold and not computed:
            self.grow()
        if self.ring is not None:
            self.make_newest(entry)
            if self.on_insert is not None:
                self.on_insert()
        return 0

    cdef int unlink(self, Entry entry, bint may_reorder) except -1:
        cdef Py_ssize_t index = entry.hash & (len(self.buckets) - 1)
        cdef Entry before = <Entry>self.buckets[index]
        if self.trees and index in self.trees:
            tree = self.trees[index]
            if not tree.remove(entry, may_reorder):
                del self.trees[index]
            self.set_chain(index, tree.entries)
        elif before is entry:
            self.buckets[index] = entry.next
        else:
            while before is not None and before.next is not entry:
                before = before.next
            if before is None:
                raise ConcurrentModificationException()
            before.next = entry.next
        if self.ring is not None:
            entry.older.newer, entry.newer.older = entry.newer, entry.older
        self.count -= 1
        self.changes += 1
        return 0

    cdef Entry successor(self, Entry entry):
        """The first entry, if `entry` is None."""
        cdef Py_ssize_t index
        if self.ring is not None:
            entry = self.ring.newer if entry is None else entry.newer
            return None if entry is self.ring else entry
        if entry is not None and entry.next is not None:
            return entry.next
        if self.count:
            for index in range(0 if entry is None else (entry.hash & (len(self.buckets) - 1)) + 1, len(self.buckets)):
                if self.buckets[index] is not None:
                    return <Entry>self.buckets[index]
        return None

    def size(self):
        return self.count

    def containsKey(self, key, /):
        return self.find(key, spread(key)) is not None

    def get(self, key, /):
        cdef Entry entry = self.visit(key, spread(key))
        return None if entry is None else entry.value

    def getOrDefault(self, key, default, /):
        cdef Entry entry = self.visit(key, spread(key))
        return default if entry is None else entry.value

    def put(self, key, value, /):
        cdef int32_t code = spread(key)
        cdef Entry entry = self.visit(key, code)
        if entry is None:
            self.insert(key, code, value, False)
            return None
        previous, entry.value = entry.value, value
        return previous

    def clear(self):
        if self.buckets is not None:
            self.buckets = [None] * len(self.buckets)
        if self.ring is not None:
            self.ring.older = self.ring.newer = self.ring
        self.trees.clear()
        self.count = 0
        self.changes += 1

    def _entry(self, key, /):
        return self.visit(key, spread(key))

    def _add_computed(self, key, value, /):
        self.insert(key, spread(key), value, True)

    def _delete(self, key, /):
        cdef Entry entry = self.find(key, spread(key))
        if entry is not None:
            self.unlink(entry, True)
        return entry

    def _cursor(self):
        return TableCursor(self, ENTRIES)

    def _keys(self):
        return TableCursor(self, KEYS)

    def _values(self):
        return TableCursor(self, VALUES)


@cython.final
cdef class TableCursor:
    """A Java iterator and a Python one."""

    cdef Table table
    cdef Entry ahead, current
    cdef Py_ssize_t expected_changes
    cdef int part

    def __cinit__(self, Table table not None, int part):
        self.table, self.part, self.expected_changes = table, part, table.changes
        self.ahead = table.successor(None)

    def hasNext(self):
        return self.ahead is not None

    cpdef next(self):
        if self.table.changes != self.expected_changes:
            raise ConcurrentModificationException()
        if self.ahead is None:
            raise NoSuchElementException()
        self.current, self.ahead = self.ahead, self.table.successor(self.ahead)
        return self.current.key if self.part == KEYS else self.current.value if self.part == VALUES else self.current

    def remove(self):
        if self.current is None:
            raise RuntimeError()
        if self.table.changes != self.expected_changes:
            raise ConcurrentModificationException()
        self.table.unlink(self.current, False)
        self.current, self.expected_changes = None, self.table.changes

    def __iter__(self):
        return self

    def __next__(self):
        if self.ahead is None:
            raise StopIteration
        return self.next()
