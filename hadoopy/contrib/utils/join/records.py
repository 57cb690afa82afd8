"""A record that knows its source, and the store of one source's records for one key."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from hadoopy.conf import Configuration
from hadoopy.io import Text, Writable, WritableUtils
from hadoopy.java.exceptions import NoSuchElementException
from hadoopy.java.object_model import Parameterized


class TaggedMapOutput(Writable):
    """A record with a `tag` that names its source. A subclass adds `getData`, and writes and reads both."""

    @cached_property
    def tag(self) -> Text:
        return Text()

    def getTag(self) -> Text:
        return self.tag

    def setTag(self, tag: Text) -> None:
        self.tag = tag

    def getData(self) -> Any:
        """The record without its tag."""
        raise NotImplementedError(f"{type(self).__name__} needs a getData method")

    def clone(self, job: Configuration | None) -> Self:
        """A copy, made by way of the wire form."""
        return WritableUtils.clone(self, job)


class ResetableIterator(Parameterized):
    """Items that can be read many times. A subclass defines `add`, `reset`, `hasNext`, `next` and `close`."""

    def add(self, item: object) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs an add method")

    def reset(self) -> None:
        """Goes back to the first item."""
        raise NotImplementedError(f"{type(self).__name__} needs a reset method")

    def hasNext(self) -> bool:
        raise NotImplementedError(f"{type(self).__name__} needs a hasNext method")

    def next(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} needs a next method")

    def close(self) -> None:
        """Called when the items are no longer needed."""

    def __iter__(self) -> Iterator[Any]:
        while self.hasNext():
            yield self.next()


class ArrayListBackedIterator(ResetableIterator):
    """Keeps its items in a list."""

    def __init__(self, data: list[Any] | None = None) -> None:
        self._items = [] if data is None else data
        self._position = 0

    def add(self, item: object) -> None:
        self._items.append(item)

    def reset(self) -> None:
        self._position = 0

    def hasNext(self) -> bool:
        return self._position < len(self._items)

    def next(self) -> Any:
        if not self.hasNext():
            raise NoSuchElementException("next() was called with no element left; ask hasNext() first")
        self._position += 1
        return self._items[self._position - 1]

    def close(self) -> None:
        self._items = []
