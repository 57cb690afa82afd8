"""Iterator, Collection and Set. Each has its methods' defaults, so a subclass needs only `iterator` and `size`."""

from __future__ import annotations

from collections import abc
from typing import TYPE_CHECKING, Generic, NoReturn, Self, TypeVar

from hadoopy.java._values import equals, hash_code, overridable, to_string
from hadoopy.java.exceptions import NoSuchElementException, UnsupportedOperationException
from hadoopy.java.hashing import to_int32
from hadoopy.java.lang.objects import Described, Iterable

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import Stream

T = TypeVar("T")
S = TypeVar("S")


def unsupported(*arguments: object, **named: object) -> NoReturn:
    raise UnsupportedOperationException()


def collection_of(items: abc.Iterable[T]) -> Collection[T]:
    """Lets a plain list stand for a Collection."""
    from hadoopy.java.util.lists import ArrayList

    return items if isinstance(items, Collection) else ArrayList(items)


def present(value: T | None) -> T:
    if value is None:
        raise NoSuchElementException()
    return value


class Iterator(Generic[T]):
    """Define `hasNext` and `next`, which `for` follows."""

    __slots__ = ()

    def hasNext(self) -> bool:
        raise NotImplementedError

    def next(self) -> T:
        raise NotImplementedError

    def remove(self) -> None:
        raise UnsupportedOperationException("remove")

    @overridable
    def forEachRemaining(self: abc.Iterable[T], action: abc.Callable[[T], object]) -> None:
        for item in self:
            action(item)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        if not self.hasNext():
            raise StopIteration
        return self.next()


class Enumeration(Iterator[T]):
    """Define `hasMoreElements` and `nextElement`."""

    __slots__ = ()

    def hasMoreElements(self) -> bool:
        raise NotImplementedError

    def nextElement(self) -> T:
        raise NotImplementedError

    def hasNext(self) -> bool:
        return self.hasMoreElements()

    def next(self) -> T:
        return self.nextElement()

    def asIterator(self) -> Self:
        return self


class Projected(Enumeration[T], Generic[S, T]):
    """Another iterator's elements, each through `part`."""

    def __init__(self, source: Iterator[S], part: abc.Callable[[S], T], read_only: bool = False) -> None:
        self._source, self._part, self._read_only = source, part, read_only

    def hasMoreElements(self) -> bool:
        return self._source.hasNext()

    def nextElement(self) -> T:
        return self._part(self._source.next())

    def remove(self) -> None:
        return unsupported() if self._read_only else self._source.remove()


def read_only(source: Iterator[T]) -> Enumeration[T]:
    return Projected(source, lambda item: item, read_only=True)


class Collection(Iterable[T], Described):
    """Also a Python container: `len`, `in` and `for` work."""

    __slots__ = ()

    def iterator(self) -> Iterator[T]:
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError

    def __len__(self) -> int:
        return self.size()

    def __contains__(self, element: object) -> bool:
        return self.contains(element)

    def isEmpty(self) -> bool:
        return self.size() == 0

    def contains(self, element: object) -> bool:
        return any(equals(element, item) for item in self)

    def containsAll(self, elements: abc.Iterable[object]) -> bool:
        return all(map(self.contains, elements))

    def add(self, element: T, /) -> bool:
        unsupported()

    def addAll(self, elements: abc.Iterable[T], /) -> bool:
        return sum(map(self.add, list(elements))) > 0

    def removeElement(self, element: object) -> bool:
        """`remove(Object)`, under a name that cannot be taken for `remove(int)`."""
        cursor = self.iterator()
        for item in cursor:
            if equals(element, item):
                cursor.remove()
                return True
        return False

    def remove(self, element: object, /) -> object:
        return self.removeElement(element)

    def removeIf(self, test: abc.Callable[[T], bool]) -> bool:
        before, cursor = self.size(), self.iterator()
        for item in cursor:
            if test(item):
                cursor.remove()
        return self.size() != before

    def removeAll(self, elements: abc.Iterable[object]) -> bool:
        return self.removeIf(collection_of(elements).contains)

    def retainAll(self, elements: abc.Iterable[object]) -> bool:
        kept = collection_of(elements)
        return self.removeIf(lambda item: not kept.contains(item))

    def clear(self) -> None:
        self.removeIf(lambda item: True)

    def toArray(self, array: list[T | None] | abc.Callable[[int], object] | None = None) -> list[T | None]:
        items: list[T | None] = list(self)
        if not isinstance(array, list) or len(array) < len(items):
            return items
        array[: len(items) + 1] = [*items, None][: len(array)]
        return array

    def stream(self) -> Stream[T]:
        from hadoopy.java.util.stream.streams import Stream

        return Stream(self)

    parallelStream = stream

    def toString(self) -> str:
        return "[" + ", ".join("(this Collection)" if item is self else to_string(item) for item in self) + "]"


class Set(Collection[T]):
    __slots__ = ()

    @staticmethod
    def of(*elements: T) -> Set[T]:
        """In the order given; Java's changes from run to run."""
        made = Set.copyOf(elements)
        if made.size() < len(elements):
            raise ValueError("duplicate element")
        return made

    @staticmethod
    def copyOf(elements: abc.Iterable[T]) -> Set[T]:
        from hadoopy.java.util.hashed import LinkedHashSet
        from hadoopy.java.util.read_only import ReadOnlySet, without_nulls

        return ReadOnlySet(LinkedHashSet(without_nulls(elements)))

    def removeAll(self, elements: abc.Iterable[object]) -> bool:
        others = collection_of(elements)
        return sum(map(self.removeElement, others)) > 0 if self.size() > others.size() else super().removeAll(others)

    def equals(self, other: object) -> bool:
        return isinstance(other, Set | set | frozenset) and len(other) == self.size() and self.containsAll(other)

    def hashCode(self) -> int:
        return to_int32(sum(map(hash_code, self)))

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()


class AbstractCollection(Collection[T]):
    __slots__ = ()


class AbstractSet(Set[T]):
    __slots__ = ()
