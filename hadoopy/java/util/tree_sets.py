"""TreeSet and EnumSet: the keys of a sorted map."""

from __future__ import annotations

import enum
from collections import abc
from typing import Generic, TypeVar

from hadoopy.java.util.comparators import Order
from hadoopy.java.util.interfaces import Iterator
from hadoopy.java.util.maps import KeySet
from hadoopy.java.util.trees import EnumMap, NavigableMap, TreeMap, key_of

K = TypeVar("K")
E = TypeVar("E", bound=enum.Enum)


class NavigableSet(KeySet[K, object], Generic[K]):
    _map: NavigableMap[K, object]

    def _over(self, view: NavigableMap[K, object]) -> NavigableSet[K]:
        return NavigableSet(view)

    def comparator(self) -> Order[K] | None:
        return self._map.comparator()

    def first(self) -> K:
        return self._map.firstKey()

    def last(self) -> K:
        return self._map.lastKey()

    def lower(self, element: K) -> K | None:
        return self._map.lowerKey(element)

    def floor(self, element: K) -> K | None:
        return self._map.floorKey(element)

    def ceiling(self, element: K) -> K | None:
        return self._map.ceilingKey(element)

    def higher(self, element: K) -> K | None:
        return self._map.higherKey(element)

    def pollFirst(self) -> K | None:
        return key_of(self._map.pollFirstEntry())

    def pollLast(self) -> K | None:
        return key_of(self._map.pollLastEntry())

    def descendingSet(self) -> NavigableSet[K]:
        return self._over(self._map.descendingMap())

    def descendingIterator(self) -> Iterator[K]:
        return self.descendingSet().iterator()

    def headSet(self, element: K, inclusive: bool = False) -> NavigableSet[K]:
        return self._over(self._map.headMap(element, inclusive))

    def tailSet(self, element: K, inclusive: bool = True) -> NavigableSet[K]:
        return self._over(self._map.tailMap(element, inclusive))

    def subSet(self, *ends: K) -> NavigableSet[K]:
        return self._over(self._map.subMap(*ends))


SortedSet = NavigableSet


class TreeSet(NavigableSet[K]):
    """`TreeSet([comparator | elements])`."""

    def __init__(self, content: Order[K] | abc.Iterable[K] | None = None) -> None:
        if isinstance(content, abc.Iterable):
            self._map = TreeMap(content.comparator() if isinstance(content, NavigableSet) else None)
            self.addAll(content)
        else:
            self._map = TreeMap(content)

    def _over(self, view: NavigableMap[K, object]) -> NavigableSet[K]:
        twin: TreeSet[K] = TreeSet()
        twin._map = view
        return twin

    def add(self, element: K, /) -> bool:
        return self._map.put(element, True) is None

    def clone(self) -> TreeSet[K]:
        return TreeSet(self)


class EnumSet(TreeSet[E]):
    def __init__(self, cls: type[E], members: abc.Iterable[E]) -> None:
        self._class, self._map = cls, EnumMap(cls)
        self.addAll(members)

    @staticmethod
    def noneOf(cls: type[E]) -> EnumSet[E]:
        return EnumSet(cls, ())

    @staticmethod
    def allOf(cls: type[E]) -> EnumSet[E]:
        return EnumSet(cls, cls)

    @staticmethod
    def of(*members: E) -> EnumSet[E]:
        return EnumSet(type(members[0]), members)

    @staticmethod
    def copyOf(members: abc.Iterable[E]) -> EnumSet[E]:
        return members.clone() if isinstance(members, EnumSet) else EnumSet.of(*members)

    @staticmethod
    def complementOf(others: EnumSet[E]) -> EnumSet[E]:
        return EnumSet(others._class, (member for member in others._class if member not in others))

    @staticmethod
    def range(first: E, last: E) -> EnumSet[E]:
        return EnumSet(type(first), EnumSet.allOf(type(first)).tailSet(first).headSet(last, True))

    def clone(self) -> EnumSet[E]:
        return EnumSet(self._class, self)
