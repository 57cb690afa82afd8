"""Collections: the static methods on collections."""

from __future__ import annotations

from collections import abc
from typing import TypeVar

from hadoopy.java._values import equals
from hadoopy.java.random import Random
from hadoopy.java.util.comparators import Comparator, Order, comparison
from hadoopy.java.util.hashed import HashMap, HashSet
from hadoopy.java.util.interfaces import Collection, Enumeration, Iterator, Set, collection_of, present, read_only
from hadoopy.java.util.lists import ArrayList, ArrayView, List
from hadoopy.java.util.maps import Map
from hadoopy.java.util.read_only import ReadOnlyCollection, ReadOnlyList, ReadOnlyMap, ReadOnlySet

T = TypeVar("T")
V = TypeVar("V")


def _list_of(items: List[T] | list[T]) -> List[T]:
    return items if isinstance(items, List) else ArrayView(items)


def binary_search(element_at: abc.Callable[[int], T], span: range, key: T, comparator: Order[T] | None) -> int:
    order, low, high = comparison(comparator), span.start, span.stop - 1
    while low <= high:
        middle = (low + high) // 2
        side = order(element_at(middle), key)
        if side == 0:
            return middle
        low, high = (middle + 1, high) if side < 0 else (low, middle - 1)
    return -low - 1


def _extreme(elements: abc.Iterable[T], comparator: Order[T] | None, sign: int) -> T:
    order, (best, *others) = comparison(comparator), present(list(elements) or None)
    for element in others:
        if sign * order(element, best) > 0:
            best = element
    return best


class Collections:
    EMPTY_LIST: List[object] = ReadOnlyList(ArrayList())
    EMPTY_SET: Set[object] = ReadOnlySet(HashSet())
    EMPTY_MAP: Map[object, object] = ReadOnlyMap(HashMap())

    @staticmethod
    def sort(items: List[T], comparator: Order[T] | None = None) -> None:
        _list_of(items).sort(comparator)

    @staticmethod
    def reverse(items: List[T]) -> None:
        _list_of(items)._overwrite(list(items)[::-1])

    @staticmethod
    def shuffle(items: List[T], random: Random | None = None) -> None:
        random, order = random or Random(), list(items)
        for last in range(len(order) - 1, 0, -1):
            other = random.nextInt(last + 1)
            order[last], order[other] = order[other], order[last]
        _list_of(items)._overwrite(order)

    @staticmethod
    def swap(items: List[T], first: int, second: int) -> None:
        view = _list_of(items)
        view.set(first, view.set(second, view.get(first)))

    @staticmethod
    def rotate(items: List[T], distance: int) -> None:
        order = list(items)
        cut = -distance % len(order) if order else 0
        _list_of(items)._overwrite(order[cut:] + order[:cut])

    @staticmethod
    def fill(items: List[T], element: T) -> None:
        _list_of(items)._overwrite([element] * len(items))

    @staticmethod
    def copy(target: List[T], source: List[T]) -> None:
        _list_of(target).subList(0, len(source))._overwrite(list(source))

    @staticmethod
    def replaceAll(items: List[T], old: T, new: T) -> bool:
        found = _list_of(items).contains(old)
        _list_of(items).replaceAll(lambda item: new if equals(old, item) else item)
        return found

    @staticmethod
    def binarySearch(items: List[T], key: T, comparator: Order[T] | None = None) -> int:
        return binary_search(_list_of(items).get, range(len(items)), key, comparator)

    @staticmethod
    def max(elements: abc.Iterable[T], comparator: Order[T] | None = None) -> T:
        return _extreme(elements, comparator, 1)

    @staticmethod
    def min(elements: abc.Iterable[T], comparator: Order[T] | None = None) -> T:
        return _extreme(elements, comparator, -1)

    @staticmethod
    def frequency(elements: abc.Iterable[T], element: object) -> int:
        return sum(equals(element, item) for item in elements)

    @staticmethod
    def disjoint(first: abc.Iterable[T], second: abc.Iterable[T]) -> bool:
        return not any(map(collection_of(first).contains, second))

    @staticmethod
    def addAll(target: Collection[T], *elements: T) -> bool:
        return target.addAll(elements)

    @staticmethod
    def reverseOrder(comparator: Order[T] | None = None) -> Comparator[T]:
        return Comparator.reverseOrder() if comparator is None else Comparator.reversed(comparator)

    @staticmethod
    def nCopies(count: int, element: T) -> List[T]:
        if count < 0:
            raise ValueError(f"List length = {count}")
        return ReadOnlyList(ArrayList([element] * count))

    @staticmethod
    def emptyList() -> List[object]:
        return Collections.EMPTY_LIST

    @staticmethod
    def emptySet() -> Set[object]:
        return Collections.EMPTY_SET

    @staticmethod
    def emptyMap() -> Map[object, object]:
        return Collections.EMPTY_MAP

    @staticmethod
    def emptyIterator() -> Iterator[object]:
        return Collections.EMPTY_LIST.iterator()

    @staticmethod
    def singletonList(element: T) -> List[T]:
        return Collections.nCopies(1, element)

    @staticmethod
    def singleton(element: T) -> Set[T]:
        return ReadOnlySet(HashSet([element]))

    @staticmethod
    def singletonMap(key: T, value: V) -> Map[T, V]:
        single: Map[T, V] = HashMap()
        single.put(key, value)
        return ReadOnlyMap(single)

    @staticmethod
    def unmodifiableCollection(elements: abc.Iterable[T]) -> Collection[T]:
        return ReadOnlyCollection(collection_of(elements))

    @staticmethod
    def unmodifiableList(items: List[T]) -> List[T]:
        return ReadOnlyList(_list_of(items))

    @staticmethod
    def newSetFromMap(source: HashMap[T, bool]) -> Set[T]:
        keys: HashSet[T] = HashSet()
        keys._map = source
        return keys

    unmodifiableSet = ReadOnlySet
    unmodifiableMap = ReadOnlyMap

    @staticmethod
    def synchronizedCollection(collection: T) -> T:
        """The collection itself, whose single steps Python's interpreter lock already keeps apart."""
        return collection

    synchronizedList = synchronizedSet = synchronizedMap = synchronizedCollection
    synchronizedSortedSet = synchronizedSortedMap = synchronizedCollection

    @staticmethod
    def enumeration(elements: abc.Iterable[T]) -> Enumeration[T]:
        return read_only(collection_of(elements).iterator())

    @staticmethod
    def list(elements: abc.Iterable[T]) -> ArrayList[T]:
        return ArrayList(elements)
