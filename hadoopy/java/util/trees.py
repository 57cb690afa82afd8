"""TreeMap and EnumMap, on sortedcontainers."""

from __future__ import annotations

import enum
import operator
from collections import abc
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs
from sortedcontainers import SortedKeyList

from hadoopy.java.exceptions import ConcurrentModificationException, NoSuchElementException
from hadoopy.java.util._table import Entry
from hadoopy.java.util.comparators import Comparator, Order, Rank, comparison, sort_key
from hadoopy.java.util.interfaces import Iterator, present
from hadoopy.java.util.maps import AbstractMap, Map, pairs_of

if TYPE_CHECKING:
    from hadoopy.java.util.tree_sets import NavigableSet

K = TypeVar("K")
V = TypeVar("V")
E = TypeVar("E", bound=enum.Enum)


class _Ranked(Entry[K, V]):
    __slots__ = ("rank",)
    rank: Rank


class _Store(Generic[K, V]):
    """The entries that a map and its views share."""

    def __init__(self, comparator: Order[K] | None) -> None:
        self.comparator = comparator
        self.rank: abc.Callable[..., Rank] = sort_key(comparator)
        self.entries = SortedKeyList(key=operator.attrgetter("rank"))
        self.by_rank: dict[object, _Ranked[K, V]] = {}  # spares strings and numbers the search
        self.changes = 0

    def find(self, rank: Rank) -> _Ranked[K, V] | None:
        if isinstance(rank, str | int):
            return self.by_rank.get(rank)
        # As in Java, the new key is the comparator's first argument, which matters if it never returns 0.
        index = self.entries.bisect_key_right(rank)
        return entry if index and rank == (entry := self.entries[index - 1]).rank else None

    def add(self, rank: Rank, key: K, value: V) -> None:
        entry = _Ranked(key, value)
        entry.rank = rank
        self.entries.add(entry)
        if isinstance(rank, str | int):
            self.by_rank[rank] = entry
        self.changes += 1

    def pop(self, index: int) -> _Ranked[K, V]:
        entry = self.entries.pop(index)
        if self.by_rank:
            del self.by_rank[entry.rank]
        self.changes += 1
        return entry

    def __reduce__(self) -> tuple[object, ...]:
        return _Store, (self.comparator,), [(entry.key, entry.value) for entry in self.entries]

    def __setstate__(self, pairs: list[tuple[K, V]]) -> None:
        for key, value in pairs:
            self.add(self.rank(key), key, value)


@attrs.frozen
class _Bound(Generic[K]):
    key: K
    inclusive: bool


class _Cursor(Iterator[Entry[K, V]]):
    def __init__(self, store: _Store[K, V], span: range) -> None:
        self._store, self._index, self._step, self._left = store, span.start, span.step, len(span)
        self._changes, self._can_remove = store.changes, False

    def _check(self) -> None:
        if self._changes != self._store.changes:
            raise ConcurrentModificationException()

    def hasNext(self) -> bool:
        return self._left > 0

    def next(self) -> Entry[K, V]:
        if not self._left:
            raise NoSuchElementException()
        self._check()
        self._index, self._left, self._can_remove = self._index + self._step, self._left - 1, True
        return self._store.entries[self._index - self._step]

    def remove(self) -> None:
        if not self._can_remove:
            raise RuntimeError()
        self._check()
        self._store.pop(self._index - self._step)
        self._index -= self._step > 0
        self._changes, self._can_remove = self._store.changes, False


class NavigableMap(AbstractMap[K, V]):
    """A range of a sorted store, in either direction. `headMap` and its kin give views, as in Java."""

    _store: _Store[K, V]
    _low: _Bound[K] | None = None
    _high: _Bound[K] | None = None
    _descending = False

    def _cut(self, key: K, after: bool) -> int:
        """The index in the store just before `key`, or just after it."""
        entries, rank = self._store.entries, self._store.rank(key)
        return entries.bisect_key_right(rank) if after else entries.bisect_key_left(rank)

    def _span(self) -> range:
        """The indexes in the store, in this view's order."""
        low, high = self._low, self._high
        start = self._cut(low.key, not low.inclusive) if low else 0
        span = range(start, self._cut(high.key, high.inclusive) if high else len(self._store.entries))
        return span[::-1] if self._descending else span

    def _within(self, key: object, closed: bool = False) -> bool:
        rank = self._store.rank
        for bound, sign in (self._low, 1), (self._high, -1):
            if bound:
                ranks = [rank(key), rank(bound.key)]
                if (not (bound.inclusive or closed)) if ranks[0] == ranks[1] else operator.lt(*ranks[::sign]):
                    return False
        return True

    def size(self) -> int:
        return len(self._span())

    def comparator(self) -> Order[K] | None:
        order = self._store.comparator
        return Comparator.reversed(comparison(order)) if self._descending else order

    def _cursor(self) -> Iterator[Entry[K, V]]:
        return _Cursor(self._store, self._span())

    def _entry(self, key: object, /) -> Entry[K, V] | None:
        if (self._low or self._high) and not self._within(key):
            return None
        return self._store.find(self._store.rank(key))

    def _delete(self, key: object, /) -> Entry[K, V] | None:
        store = self._store
        return self._entry(key) and store.pop(store.entries.bisect_key_right(store.rank(key)) - 1)

    def put(self, key: K, value: V, /) -> V | None:
        if (self._low or self._high) and not self._within(key):
            raise ValueError("key out of range")
        rank = self._store.rank(key)
        if entry := self._store.find(rank):
            return entry.setValue(value)
        self._store.add(rank, key, value)
        return None

    def _first_of(self, span: range, take: bool = False) -> Entry[K, V] | None:
        if not span:
            return None
        return Entry(self._store.pop(span[0]) if take else self._store.entries[span[0]])

    def firstEntry(self) -> Entry[K, V] | None:
        return self._first_of(self._span())

    def lastEntry(self) -> Entry[K, V] | None:
        return self._first_of(self._span()[::-1])

    def pollFirstEntry(self) -> Entry[K, V] | None:
        return self._first_of(self._span(), take=True)

    def pollLastEntry(self) -> Entry[K, V] | None:
        return self._first_of(self._span()[::-1], take=True)

    def _nearest(self, key: K, forward: bool, inclusive: bool) -> Entry[K, V] | None:
        span = self._span()[:: -1 if self._descending else 1]
        if forward != self._descending:
            return self._first_of(range(max(self._cut(key, not inclusive), span.start), span.stop))
        return self._first_of(range(span.start, min(self._cut(key, inclusive), span.stop))[::-1])

    def lowerEntry(self, key: K) -> Entry[K, V] | None:
        return self._nearest(key, forward=False, inclusive=False)

    def floorEntry(self, key: K) -> Entry[K, V] | None:
        return self._nearest(key, forward=False, inclusive=True)

    def ceilingEntry(self, key: K) -> Entry[K, V] | None:
        return self._nearest(key, forward=True, inclusive=True)

    def higherEntry(self, key: K) -> Entry[K, V] | None:
        return self._nearest(key, forward=True, inclusive=False)

    def firstKey(self) -> K:
        return present(self.firstEntry()).key

    def lastKey(self) -> K:
        return present(self.lastEntry()).key

    def lowerKey(self, key: K) -> K | None:
        return key_of(self.lowerEntry(key))

    def floorKey(self, key: K) -> K | None:
        return key_of(self.floorEntry(key))

    def ceilingKey(self, key: K) -> K | None:
        return key_of(self.ceilingEntry(key))

    def higherKey(self, key: K) -> K | None:
        return key_of(self.higherEntry(key))

    def _view(self, first: _Bound[K] | None, last: _Bound[K] | None, turn: bool = False) -> NavigableMap[K, V]:
        low, high = (last, first) if self._descending else (first, last)
        for bound, name in (first, "fromKey"), (last, "toKey"):
            if bound and not self._within(bound.key, closed=not bound.inclusive):
                raise ValueError(f"{name} out of range")
        if low and high and operator.lt(self._store.rank(high.key), self._store.rank(low.key)):
            raise ValueError("fromKey > toKey")
        view: NavigableMap[K, V] = NavigableMap()
        view._store, view._descending = self._store, self._descending != turn
        view._low, view._high = low or self._low, high or self._high
        return view

    def descendingMap(self) -> NavigableMap[K, V]:
        return self._view(None, None, turn=True)

    def headMap(self, key: K, inclusive: bool = False) -> NavigableMap[K, V]:
        return self._view(None, _Bound(key, inclusive))

    def tailMap(self, key: K, inclusive: bool = True) -> NavigableMap[K, V]:
        return self._view(_Bound(key, inclusive), None)

    def subMap(self, *ends: K) -> NavigableMap[K, V]:
        """`(from, to)`, or `(from, fromInclusive, to, toInclusive)`."""
        if len(ends) == 2:
            return self._view(_Bound(ends[0], True), _Bound(ends[1], False))
        return self._view(_Bound(ends[0], bool(ends[1])), _Bound(ends[2], bool(ends[3])))

    def keySet(self) -> NavigableSet[K]:
        from hadoopy.java.util.tree_sets import NavigableSet

        keys: NavigableMap = self
        return NavigableSet(keys)

    navigableKeySet = keySet

    def descendingKeySet(self) -> NavigableSet[K]:
        return self.descendingMap().keySet()


def key_of(entry: Entry[K, V] | None) -> K | None:
    return None if entry is None else entry.key


class TreeMap(NavigableMap[K, V]):
    """`TreeMap([comparator | map])`."""

    def __init__(self, content: Order[K] | Map[K, V] | abc.Mapping[K, V] | None = None) -> None:
        if isinstance(content, Map | abc.Mapping):
            self._store = _Store(content.comparator() if isinstance(content, NavigableMap) else None)
            self.putAll(content)
        else:
            self._store = _Store(content)

    def clear(self) -> None:
        self._store.entries.clear()
        self._store.by_rank.clear()
        self._store.changes += 1

    def clone(self) -> TreeMap[K, V]:
        return TreeMap(self)


SortedMap = NavigableMap


class EnumMap(TreeMap[E, V]):
    """`EnumMap(enum class | map)`."""

    def __init__(self, content: type[E] | Map[E, V] | abc.Mapping[E, V]) -> None:
        super().__init__(by_ordinal)
        for key, value in [] if isinstance(content, type) else pairs_of(content):
            self.put(key, value)

    def _entry(self, key: object, /) -> Entry[E, V] | None:
        return super()._entry(key) if isinstance(key, enum.Enum) else None


def by_ordinal(first: enum.Enum, second: enum.Enum) -> int:
    names = type(first)._member_names_
    return names.index(first._name_) - names.index(second._name_)
