"""List, ArrayList, and the lists that are views."""

from __future__ import annotations

from collections import abc
from typing import Self, TypeVar

from hadoopy.java._values import equals, hash_code
from hadoopy.java.exceptions import EmptyStackException, IndexOutOfBoundsException, NoSuchElementException
from hadoopy.java.hashing import list_hash
from hadoopy.java.util._lists import ListCore, out_of_bounds
from hadoopy.java.util.comparators import Order, Rank, sort_key
from hadoopy.java.util.interfaces import Collection, Enumeration, Iterator, present, read_only, unsupported

T = TypeVar("T")


class List(Collection[T]):
    """A subclass needs only `get` and `size`. `remove` takes a plain int for an index."""

    __slots__ = ()

    @staticmethod
    def of(*elements: T) -> List[T]:
        return List.copyOf(elements)

    @staticmethod
    def copyOf(elements: abc.Iterable[T]) -> List[T]:
        from hadoopy.java.util.read_only import ReadOnlyList, without_nulls

        return ReadOnlyList(ArrayView(without_nulls(elements)))

    def get(self, index: int, /) -> T:
        raise NotImplementedError

    def set(self, index: int, element: T, /) -> T:
        unsupported()

    def _splice(self, start: int, end: int, elements: list[T]) -> None:
        """Puts `elements` in place of a range. Every change of size comes through here."""
        unsupported()

    def _check_position(self, index: int) -> None:
        if not 0 <= index <= self.size():
            raise IndexOutOfBoundsException(f"Index: {index}, Size: {self.size()}")

    def add(self, *arguments: T) -> bool:
        """`([index,] element)`."""
        return self._insert(arguments[0] if len(arguments) == 2 else self.size(), [arguments[-1]])

    def addAll(self, first: abc.Iterable[T] | int, elements: abc.Iterable[T] = (), /) -> bool:
        """`([index,] elements)`."""
        return self._insert(first, list(elements)) if isinstance(first, int) else self._insert(self.size(), list(first))

    def _insert(self, index: object, elements: list[T]) -> bool:
        if not isinstance(index, int):
            raise TypeError(f"an index is an int, not {type(index).__name__}")
        self._check_position(index)
        self._splice(index, index, elements)
        return bool(elements)

    def remove(self, index: object, /) -> object:
        if type(index) is not int:
            return self.removeElement(index)
        element = self.get(index)
        self._splice(index, index + 1, [])
        return element

    def removeElement(self, element: object) -> bool:
        index = self.indexOf(element)
        if index >= 0:
            self._splice(index, index + 1, [])
        return index >= 0

    def removeIf(self, test: abc.Callable[[T], bool]) -> bool:
        kept = [item for item in self if not test(item)]
        changed = len(kept) < self.size()
        if changed:
            self._splice(0, self.size(), kept)
        return changed

    def clear(self) -> None:
        self._splice(0, self.size(), [])

    def indexOf(self, element: object, /) -> int:
        return next((index for index, item in enumerate(self) if equals(element, item)), -1)

    def lastIndexOf(self, element: object) -> int:
        return next((index for index in reversed(range(self.size())) if equals(element, self.get(index))), -1)

    def contains(self, element: object) -> bool:
        return self.indexOf(element) >= 0

    def iterator(self) -> Iterator[T]:
        return ListIterator(self, 0)

    def listIterator(self, index: int = 0) -> ListIterator[T]:
        self._check_position(index)
        return ListIterator(self, index)

    def subList(self, start: int, end: int) -> List[T]:
        if start < 0 or end > self.size():
            raise IndexOutOfBoundsException(f"fromIndex = {start}" if start < 0 else f"toIndex = {end}")
        if start > end:
            raise ValueError(f"fromIndex({start}) > toIndex({end})")
        return _SubList(self, start, end - start)

    def _overwrite(self, elements: list[T]) -> None:
        for index, element in enumerate(elements):
            self.set(index, element)

    def replaceAll(self, operator: abc.Callable[[T], T]) -> None:
        self._overwrite(list(map(operator, self)))

    def sort(
        self, comparator: Order[T] | None = None, *, key: abc.Callable[[T], Rank] | None = None, reverse: bool = False
    ) -> None:
        """Takes Java's comparator, or Python's `key` and `reverse`."""
        self._overwrite(sorted(self, key=key or sort_key(comparator), reverse=reverse))

    def equals(self, other: object) -> bool:
        return isinstance(other, List | list) and len(other) == self.size() and all(map(equals, self, other))

    def hashCode(self) -> int:
        return list_hash(map(hash_code, self))

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()

    def __getitem__(self, index: int) -> T:
        return self.get(index + self.size() if index < 0 else index)


class AbstractList(List[T]):
    """A subclass that can change its size overrides `add(index, element)` and `remove(index)`."""

    __slots__ = ()

    def add(self, *arguments: T) -> bool:
        return super().add(*arguments) if len(arguments) == 1 else unsupported()

    def remove(self, index: object, /) -> object:
        return unsupported() if type(index) is int else self.removeElement(index)

    def _splice(self, start: int, end: int, elements: list[T]) -> None:
        for _ in range(start, end):
            self.remove(start)
        insert: abc.Callable[..., object] = self.add
        for index, element in enumerate(elements, start):
            insert(index, element)


class RandomAccess:
    __slots__ = ()


class ListIterator(Iterator[T]):
    def __init__(self, items: List[T], position: int) -> None:
        self._items, self._position = items, position
        self._last: int | None = None

    def hasNext(self) -> bool:
        return self._position < self._items.size()

    def hasPrevious(self) -> bool:
        return self._position > 0

    def nextIndex(self) -> int:
        return self._position

    def previousIndex(self) -> int:
        return self._position - 1

    def next(self) -> T:
        if not self.hasNext():
            raise NoSuchElementException()
        self._last, self._position = self._position, self._position + 1
        return self._items.get(self._last)

    def previous(self) -> T:
        if not self.hasPrevious():
            raise NoSuchElementException()
        self._last = self._position = self._position - 1
        return self._items.get(self._last)

    def _current(self) -> int:
        if self._last is None:
            raise RuntimeError()
        return self._last

    def remove(self) -> None:
        self._items.remove(self._current())
        self._position, self._last = self._current(), None

    def set(self, element: T) -> None:
        self._items.set(self._current(), element)

    def add(self, element: T) -> None:
        self._items._insert(self._position, [element])
        self._position, self._last = self._position + 1, None


class _SubList(List[T]):
    def __init__(self, whole: List[T], offset: int, size: int) -> None:
        self._whole, self._offset, self._size = whole, offset, size

    def _place(self, index: int) -> int:
        if not 0 <= index < self._size:
            raise out_of_bounds(index, self._size)
        return self._offset + index

    def size(self) -> int:
        return self._size

    def get(self, index: int, /) -> T:
        return self._whole.get(self._place(index))

    def set(self, index: int, element: T, /) -> T:
        return self._whole.set(self._place(index), element)

    def _splice(self, start: int, end: int, elements: list[T]) -> None:
        self._whole._splice(self._offset + start, self._offset + end, elements)
        self._size += len(elements) - (end - start)


class ArrayView(List[T], RandomAccess):
    """What `Arrays.asList` gives: its size is fixed, and it writes through to the array."""

    def __init__(self, array: list[T]) -> None:
        self._array = array

    def __iter__(self) -> abc.Iterator[T]:
        return iter(self._array)

    def size(self) -> int:
        return len(self._array)

    def get(self, index: int, /) -> T:
        if not 0 <= index < len(self._array):
            raise IndexError(f"Index {index} out of bounds for length {len(self._array)}")
        return self._array[index]

    def set(self, index: int, element: T, /) -> T:
        previous, self._array[index] = self.get(index), element
        return previous


class ArrayList(ListCore[T], List[T], RandomAccess):
    """A Python list with Java's methods. `ArrayList([elements | capacity])`."""

    def __init__(self, content: abc.Iterable[T] | int = 0) -> None:
        if not isinstance(content, int):
            self.extend(content)
        elif content < 0:
            raise ValueError(f"Illegal Capacity: {content}")

    iterator = ListCore.__iter__
    remove, sort = List.remove, List.sort
    __contains__, __eq__, __hash__, __repr__ = List.__contains__, List.__eq__, List.__hash__, List.__repr__

    def __ne__(self, other: object) -> bool:
        return not self.equals(other)

    def _splice(self, start: int, end: int, elements: list[T]) -> None:
        self[start:end] = elements

    def _overwrite(self, elements: list[T]) -> None:
        self[:] = elements

    def clone(self) -> Self:
        import copy

        return copy.copy(self)

    def ensureCapacity(self, capacity: int) -> None:
        """Room is found as it is needed."""

    def trimToSize(self) -> None:
        """Python gives room back by itself."""


class Vector(ArrayList[T]):
    def __init__(self, content: abc.Iterable[T] | int = 0, increment: int = 0) -> None:
        super().__init__(content)

    def get(self, index: int, /) -> T:
        if not 0 <= index < len(self):
            raise IndexError(f"Array index out of range: {index}")
        return self[index]

    elementAt = get

    def addElement(self, element: T) -> None:
        self.append(element)

    def insertElementAt(self, element: T, index: int) -> None:
        self._insert(index, [element])

    def setElementAt(self, element: T, index: int) -> None:
        self.set(index, element)

    def removeElementAt(self, index: int) -> None:
        self.remove(index)

    def removeAllElements(self) -> None:
        self.clear()

    def firstElement(self) -> T:
        return present(self or None)[0]

    def lastElement(self) -> T:
        return present(self or None)[-1]

    def elements(self) -> Enumeration[T]:
        return read_only(ListIterator(self, 0))


class Stack(Vector[T]):
    def push(self, element: T) -> T:
        self.append(element)
        return element

    def peek(self) -> T:
        if not self:
            raise EmptyStackException()
        return self[-1]

    def pop(self) -> T:
        top = self.peek()
        del self[-1]
        return top

    def empty(self) -> bool:
        return not self

    def search(self, element: object) -> int:
        index = self.lastIndexOf(element)
        return len(self) - index if index >= 0 else -1
