"""Queue, Deque, LinkedList, ArrayDeque and PriorityQueue."""

from __future__ import annotations

from collections import abc, deque
from typing import TypeVar

from hadoopy.java.exceptions import NoSuchElementException
from hadoopy.java.util.comparators import Order, comparison
from hadoopy.java.util.interfaces import Collection, Iterator, Projected
from hadoopy.java.util.lists import ArrayList, List

T = TypeVar("T")


def _not_null(element: T) -> T:
    if element is None:
        raise TypeError("this queue cannot hold null")
    return element


class Queue(Collection[T]):
    __slots__ = ()

    def offer(self, element: T) -> bool:
        return self.add(element)

    def peek(self) -> T | None:
        raise NotImplementedError

    def poll(self) -> T | None:
        raise NotImplementedError

    def _filled(self) -> Queue[T]:
        if self.isEmpty():
            raise NoSuchElementException()
        return self

    def element(self) -> T | None:
        return self._filled().peek()

    def remove(self, element: object = ..., /) -> object:
        """The head, or with an argument that element."""
        return self._filled().poll() if element is ... else self.removeElement(element)


class Deque(Queue[T]):
    """A subclass keeps its elements in the sequence that `_items` gives."""

    __slots__ = ()

    def _items(self) -> deque[T] | ArrayList[T]:
        raise NotImplementedError

    def _take(self, index: int) -> T | None:
        items = self._items()
        if not items:
            return None
        element = items[index]
        del items[index]
        return element

    def offerFirst(self, element: T) -> bool:
        self._items().insert(0, element)
        return True

    def offerLast(self, element: T) -> bool:
        return self.add(element)

    def addFirst(self, element: T) -> None:
        self.offerFirst(element)

    def addLast(self, element: T) -> None:
        self.add(element)

    def peekFirst(self) -> T | None:
        return self._items()[0] if self.size() else None

    def peekLast(self) -> T | None:
        return self._items()[-1] if self.size() else None

    def pollFirst(self) -> T | None:
        return self._take(0)

    def pollLast(self) -> T | None:
        return self._take(-1)

    def getLast(self) -> T | None:
        self._filled()
        return self.peekLast()

    def removeFirst(self) -> T | None:
        return self._filled().poll()

    def removeLast(self) -> T | None:
        self._filled()
        return self._take(-1)

    def removeFirstOccurrence(self, element: object) -> bool:
        return self.removeElement(element)

    def removeLastOccurrence(self, element: object) -> bool:
        index = ArrayList(self).lastIndexOf(element)
        if index >= 0:
            self._take(index)
        return index >= 0

    def descendingIterator(self) -> Iterator[T]:
        return Snapshot(list(self)[::-1], lambda passed, left: self._take(left))

    peek, poll, push, pop, getFirst = peekFirst, pollFirst, addFirst, removeFirst, Queue.element


class Snapshot(Projected[T, T]):
    """Iterates over a copy. `delete` is told the index of the element to remove, and how many follow it."""

    def __init__(self, elements: abc.Iterable[T], delete: abc.Callable[[int, int], object]) -> None:
        self._copy = ArrayList(elements)
        self._cursor = self._copy.listIterator()
        self._delete = delete
        super().__init__(self._cursor, lambda item: item)

    def remove(self) -> None:
        self._cursor.remove()
        self._delete(self._cursor.nextIndex(), len(self._copy) - self._cursor.nextIndex())


class LinkedList(ArrayList[T], Deque[T]):
    """A Python list underneath, so `get` is quick, and taking the head moves the rest."""

    pop = Deque.removeFirst

    def _items(self) -> deque[T] | ArrayList[T]:
        return self

    def remove(self, index: object = ..., /) -> object:
        return self.removeFirst() if index is ... else List.remove(self, index)


class ArrayDeque(Deque[T]):
    def __init__(self, content: abc.Iterable[T] | int = 0) -> None:
        self._deque = deque(() if isinstance(content, int) else map(_not_null, content))

    def _items(self) -> deque[T] | ArrayList[T]:
        return self._deque

    def size(self) -> int:
        return len(self._deque)

    def add(self, element: T, /) -> bool:
        self._deque.append(_not_null(element))
        return True

    def offerFirst(self, element: T) -> bool:
        return super().offerFirst(_not_null(element))

    def iterator(self) -> Iterator[T]:
        return Snapshot(self._deque, lambda index, left: self._take(index))

    def clear(self) -> None:
        self._deque.clear()

    def clone(self) -> ArrayDeque[T]:
        return ArrayDeque(self._deque)


class PriorityQueue(Queue[T]):
    """`PriorityQueue([elements | capacity][, comparator])`.

    A textbook binary heap. `heapq` sifts in another way, which would show in iteration and in the order of ties.
    """

    def __init__(self, content: abc.Iterable[T] | Order[T] | int | None = 11, comparator: Order[T] | None = None):
        self._heap: list[T] = []
        if isinstance(content, abc.Iterable):
            comparator = content.comparator() if hasattr(content, "comparator") else None
            self._heap = list(map(_not_null, content))
        elif not isinstance(content, int):
            comparator = content
        elif content < 1:
            raise ValueError()
        self._comparator, self._order = comparator, comparison(comparator)
        self._heapify()

    def _heapify(self) -> None:
        for index in reversed(range(len(self._heap) // 2)):
            self._sink(index, self._heap[index])

    def _rise(self, index: int, element: T) -> None:
        heap, order = self._heap, self._order
        while index and order(element, heap[parent := (index - 1) // 2]) < 0:
            heap[index], index = heap[parent], parent
        heap[index] = element

    def _sink(self, index: int, element: T) -> None:
        heap, order, size = self._heap, self._order, len(self._heap)
        while (child := 2 * index + 1) < size:
            child += child + 1 < size and order(heap[child], heap[child + 1]) > 0
            if order(element, heap[child]) <= 0:
                break
            heap[index], index = heap[child], child
        heap[index] = element

    def _delete(self, index: int) -> None:
        last = self._heap.pop()
        if index < len(self._heap):
            self._sink(index, last)
            if self._heap[index] is last:
                self._rise(index, last)

    def comparator(self) -> Order[T] | None:
        return self._comparator

    def size(self) -> int:
        return len(self._heap)

    def add(self, element: T, /) -> bool:
        self._heap.append(_not_null(element))
        self._rise(len(self._heap) - 1, element)
        return True

    def peek(self) -> T | None:
        return self._heap[0] if self._heap else None

    def poll(self) -> T | None:
        head = self.peek()
        if self._heap:
            self._delete(0)
        return head

    def removeElement(self, element: object) -> bool:
        index = ArrayList(self._heap).indexOf(element)
        if index >= 0:
            self._delete(index)
        return index >= 0

    def removeIf(self, test: abc.Callable[[T], bool]) -> bool:
        before = len(self._heap)
        self._heap = [element for element in self._heap if not test(element)]
        self._heapify()
        return len(self._heap) < before

    def iterator(self) -> Iterator[T]:
        left = list(self._heap)
        return Snapshot(left, lambda index, following: self.removeElement(left.pop(index)))
