"""HashMap, HashSet and their linked kinds. They iterate in Java's order."""

from __future__ import annotations

import copy
from collections import abc
from types import EllipsisType
from typing import Generic, Self, TypeVar

from hadoopy.java.util._table import Entry, Table
from hadoopy.java.util.maps import AbstractMap, KeySet, Map, pairs_of

K = TypeVar("K")
V = TypeVar("V")


def _blank(cls: type[Table[K, V]]) -> Table[K, V]:
    return cls.__new__(cls)


class HashMap(Table[K, V], AbstractMap[K, V]):
    """`HashMap([map | capacity[, loadFactor]])`. Keys go by Java's `hashCode` and `equals`."""

    def __init__(
        self, content: Map[K, V] | abc.Mapping[K, V] | int | EllipsisType = ..., loadFactor: float = 0.75
    ) -> None:
        if isinstance(content, EllipsisType):
            return
        if not isinstance(content, int):
            self.putAll(content)
        elif content < 0:
            raise ValueError(f"Illegal initial capacity: {content}")
        elif not loadFactor > 0:
            raise ValueError(f"Illegal load factor: {loadFactor}")
        else:
            self._configure(content, loadFactor)

    def putAll(self, source: Map[K, V] | abc.Mapping[K, V]) -> None:
        self._expect(len(source))
        for key, value in pairs_of(source):
            Table.put(self, key, value)

    def _emptied(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin._restore()
        return twin

    def _restore(self) -> None:
        """Sets up what a copy or a pickle does not carry."""

    def clone(self) -> Self:
        twin = self._emptied()
        twin.putAll(self)
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return _blank, (type(self),), (vars(self), self._shape(), pairs_of(self))

    def __setstate__(self, state: tuple[dict[str, object], tuple[int, float], list[tuple[K, V]]]) -> None:
        attributes, shape, pairs = state
        vars(self).update(attributes)
        self._configure(*shape)
        self._restore()
        for key, value in pairs:
            Table.put(self, key, value)


class LinkedHashMap(HashMap[K, V]):
    """Iterates in the order of insertion, or with `accessOrder` in the order of use."""

    def __init__(
        self,
        content: Map[K, V] | abc.Mapping[K, V] | int | EllipsisType = ...,
        loadFactor: float = 0.75,
        accessOrder: bool = False,
    ) -> None:
        self._access_order = accessOrder
        self._restore()
        super().__init__(content, loadFactor)

    def _restore(self) -> None:
        evicts = type(self).removeEldestEntry is not LinkedHashMap.removeEldestEntry
        self._link(self._access_order, self._evict if evicts else None)

    def _evict(self) -> None:
        eldest = self._cursor().next()
        if self.removeEldestEntry(eldest):
            self._delete(eldest.key)

    def removeEldestEntry(self, eldest: Entry[K, V]) -> bool:
        return False


class HashSet(KeySet[K, bool], Generic[K]):
    """`HashSet([elements | capacity[, loadFactor]])`."""

    _map: HashMap[K, bool]
    _map_class: type[HashMap] = HashMap

    def __init__(self, content: abc.Iterable[K] | int | EllipsisType = ..., loadFactor: float = 0.75) -> None:
        if isinstance(content, int | EllipsisType):
            self._map = self._map_class(content, loadFactor)
        else:
            elements = list(content)
            self._map = self._map_class(max(int(len(elements) / 0.75) + 1, 16))
            self.addAll(elements)

    def add(self, element: K, /) -> bool:
        return self._map.put(element, True) is None

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._map = self._map.clone()
        return twin


class LinkedHashSet(HashSet[K]):
    _map_class = LinkedHashMap
