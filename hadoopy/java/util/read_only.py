"""Views of collections that refuse every change."""

from collections import abc
from typing import TypeVar

import attrs

from hadoopy.java.util._table import Entry
from hadoopy.java.util.interfaces import Collection, Iterator, Projected, Set, read_only, unsupported
from hadoopy.java.util.lists import List
from hadoopy.java.util.maps import Map

T = TypeVar("T")
V = TypeVar("V")


def without_nulls(elements: abc.Iterable[T]) -> list[T]:
    items = list(elements)
    if any(item is None for item in items):
        raise TypeError("this collection cannot hold null")
    return items


@attrs.define(eq=False, repr=False, slots=False)
class ReadOnlyCollection(Collection[T]):
    _source: Collection[T]

    add = addAll = remove = removeElement = removeIf = removeAll = retainAll = clear = unsupported

    def iterator(self) -> Iterator[T]:
        return read_only(self._source.iterator())

    def size(self) -> int:
        return self._source.size()

    def contains(self, element: object) -> bool:
        return self._source.contains(element)


class ReadOnlySet(ReadOnlyCollection[T], Set[T]):
    pass


@attrs.define(eq=False, repr=False, slots=False)
class ReadOnlyList(List[T]):
    _source: List[T]

    remove = removeElement = removeIf = _overwrite = unsupported

    def __iter__(self) -> abc.Iterator[T]:
        return iter(self._source)

    def size(self) -> int:
        return self._source.size()

    def get(self, index: int, /) -> T:
        return self._source.get(index)


@attrs.define(eq=False, repr=False, slots=False)
class ReadOnlyMap(Map[T, V]):
    _source: Map[T, V]

    _prepare = _settle = putAll = putIfAbsent = remove = replace = replaceAll = clear = unsupported

    def _cursor(self) -> Iterator[Entry[T, V]]:
        return Projected(self._source._cursor(), Entry, read_only=True)

    def _entry(self, key: object, /) -> Entry[T, V] | None:
        return self._source._entry(key)

    def size(self) -> int:
        return self._source.size()
