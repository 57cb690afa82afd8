"""Map, with the defaults of all its methods, and its three views."""

from __future__ import annotations

import operator
from collections import abc
from typing import Generic, TypeVar

from hadoopy.java._values import equals, to_string
from hadoopy.java.lang.objects import Described
from hadoopy.java.util._table import Entry
from hadoopy.java.util.interfaces import Collection, Iterator, Projected, Set, unsupported

K = TypeVar("K")
V = TypeVar("V")
_Entry = Entry


def pairs_of(source: Map[K, V] | abc.Mapping[K, V]) -> list[tuple[K, V]]:
    """The pairs of a Map, a MapWritable or a dict."""
    return list(source.items())


class Map(Generic[K, V], Described):
    """Also a Python mapping: `[]`, `len`, `in`, `for` and `items()` work.

    A subclass gives `entrySet` (or, inside this package, `_cursor`), and `put` if it can change.
    """

    __slots__ = ()
    Entry = _Entry

    @staticmethod
    def entry(key: K, value: V) -> _Entry[K, V]:
        return Entry(key, value)

    @staticmethod
    def of(*keys_and_values: object) -> Map[object, object]:
        """In the order given; Java's changes from run to run."""
        return Map.ofEntries(*map(Entry, keys_and_values[::2], keys_and_values[1::2]))

    @staticmethod
    def ofEntries(*entries: _Entry[K, V]) -> Map[K, V]:
        from hadoopy.java.util.hashed import LinkedHashMap
        from hadoopy.java.util.read_only import ReadOnlyMap, without_nulls

        made: Map[K, V] = LinkedHashMap()
        for entry in entries:
            without_nulls((entry.key, entry.value))
            if made.put(entry.key, entry.value) is not None:
                raise ValueError(f"duplicate key: {to_string(entry.key)}")
        return ReadOnlyMap(made)

    @staticmethod
    def copyOf(source: Map[K, V]) -> Map[K, V]:
        return Map.ofEntries(*(Entry(key, value) for key, value in pairs_of(source)))

    def _cursor(self) -> Iterator[_Entry[K, V]]:
        return self.entrySet().iterator()

    def _keys(self) -> Iterator[K]:
        return Projected(self._cursor(), operator.methodcaller("getKey"))

    def _values(self) -> Iterator[V]:
        return Projected(self._cursor(), operator.methodcaller("getValue"))

    def _entry(self, key: object, /) -> _Entry[K, V] | None:
        return next((entry for entry in self._cursor() if equals(key, entry.getKey())), None)

    def _delete(self, key: object, /) -> _Entry[K, V] | None:
        unsupported()

    def _prepare(self) -> None:
        """Comes before `merge` and the `compute` methods look for their key."""

    def _add_computed(self, key: K, value: V, /) -> None:
        self.put(key, value)

    def put(self, key: K, value: V, /) -> V | None:
        unsupported()

    def size(self) -> int:
        return sum(1 for _ in self._cursor())

    def clear(self) -> None:
        self.entrySet().removeIf(lambda entry: True)

    def isEmpty(self) -> bool:
        return self.size() == 0

    def containsKey(self, key: object, /) -> bool:
        return self._entry(key) is not None

    def containsValue(self, value: object) -> bool:
        return self.values().contains(value)

    def get(self, key: object, /) -> V | None:
        entry = self._entry(key)
        return None if entry is None else entry.getValue()

    def getOrDefault(self, key: object, default: V, /) -> V:
        entry = self._entry(key)
        return default if entry is None else entry.getValue()

    def putAll(self, source: Map[K, V] | abc.Mapping[K, V]) -> None:
        for key, value in pairs_of(source):
            self.put(key, value)

    def putIfAbsent(self, key: K, value: V) -> V | None:
        current = self.get(key)
        return self.put(key, value) if current is None else current

    def _holds(self, key: object, value: object) -> bool:
        entry = self._entry(key)
        return entry is not None and equals(value, entry.getValue())

    def remove(self, key: object, value: object = ...) -> V | bool | None:
        if value is not ...:
            return self._holds(key, value) and self._delete(key) is not None
        entry = self._delete(key)
        return None if entry is None else entry.value

    def replace(self, key: K, *values: V) -> V | bool | None:
        """`(key, value)`, or `(key, expected, value)`."""
        if len(values) == 1:
            return self.put(key, values[0]) if self.containsKey(key) else None
        if matches := self._holds(key, values[0]):
            self.put(key, values[1])
        return matches

    def replaceAll(self, function: abc.Callable[[K, V], V]) -> None:
        for entry in self._cursor():
            entry.setValue(function(entry.key, entry.value))

    def _settle(self, key: K, entry: _Entry[K, V] | None, value: V | None) -> V | None:
        if value is None:
            self._delete(key)
        elif entry is None:
            self._add_computed(key, value)
        else:
            entry.setValue(value)
        return value

    def merge(self, key: K, value: V, function: abc.Callable[[V, V], V | None]) -> V | None:
        self._prepare()
        entry = self._entry(key)
        return self._settle(key, entry, value if entry is None or entry.value is None else function(entry.value, value))

    def compute(self, key: K, function: abc.Callable[[K, V | None], V | None]) -> V | None:
        self._prepare()
        entry = self._entry(key)
        return self._settle(key, entry, function(key, None if entry is None else entry.value))

    def computeIfAbsent(self, key: K, function: abc.Callable[[K], V | None]) -> V | None:
        self._prepare()
        entry = self._entry(key)
        if entry is not None and entry.value is not None:
            return entry.value
        value = function(key)
        return None if value is None else self._settle(key, entry, value)

    def computeIfPresent(self, key: K, function: abc.Callable[[K, V], V | None]) -> V | None:
        entry = self._entry(key)
        return None if entry is None or entry.value is None else self._settle(key, entry, function(key, entry.value))

    def forEach(self, action: abc.Callable[[K, V], object]) -> None:
        for entry in self._cursor():
            action(entry.getKey(), entry.getValue())

    def keySet(self) -> Set[K]:
        return KeySet(self)

    def values(self) -> Collection[V]:
        return _Values(self)

    def entrySet(self) -> Set[_Entry[K, V]]:
        return _EntrySet(self)

    def equals(self, other: object) -> bool:
        if not isinstance(other, Map | dict) or len(other) != self.size():
            return False
        return all(key in other and equals(value, other.get(key)) for key, value in self.items())

    def hashCode(self) -> int:
        return self.entrySet().hashCode()

    def toString(self) -> str:
        return "{" + ", ".join(f"{to_string(key)}={to_string(value)}" for key, value in self.items()) + "}"

    def items(self) -> abc.Iterator[tuple[K, V]]:
        return ((entry.getKey(), entry.getValue()) for entry in self._cursor())

    def keys(self) -> abc.Iterable[K]:
        return self.keySet()

    def __iter__(self) -> abc.Iterator[K]:
        return self._keys()

    def __len__(self) -> int:
        return self.size()

    def __contains__(self, key: object) -> bool:
        return self.containsKey(key)

    def __getitem__(self, key: K) -> V:
        entry = self._entry(key)
        if entry is None:
            raise KeyError(key)
        return entry.getValue()

    def __setitem__(self, key: K, value: V) -> None:
        self.put(key, value)

    def __delitem__(self, key: K) -> None:
        if self._delete(key) is None:
            raise KeyError(key)

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()


class AbstractMap(Map[K, V]):
    __slots__ = ()
    SimpleEntry = SimpleImmutableEntry = _Entry


class KeySet(Set[K], Generic[K, V]):
    def __init__(self, source: Map[K, V]) -> None:
        self._map = source

    def iterator(self) -> Iterator[K]:
        return self._map._keys()

    def size(self) -> int:
        return self._map.size()

    def contains(self, element: object) -> bool:
        return self._map.containsKey(element)

    def removeElement(self, element: object) -> bool:
        return self._map._delete(element) is not None

    def clear(self) -> None:
        self._map.clear()


class _Values(Collection[V], Generic[K, V]):
    def __init__(self, source: Map[K, V]) -> None:
        self._map = source

    def iterator(self) -> Iterator[V]:
        return self._map._values()

    def size(self) -> int:
        return self._map.size()


class _EntrySet(Set[Entry[K, V]]):
    def __init__(self, source: Map[K, V]) -> None:
        self._map = source

    def iterator(self) -> Iterator[Entry[K, V]]:
        return self._map._cursor()

    def size(self) -> int:
        return self._map.size()

    def contains(self, element: object) -> bool:
        return isinstance(element, Entry) and self._map._holds(element.getKey(), element.getValue())
