"""The type parameters of Hadoop's classes, and the shapes that type checkers need to follow a record."""

from collections.abc import Iterator
from typing import Generic, Protocol, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")
# What a mapper or a reducer reads, and what it writes.
K1 = TypeVar("K1")
V1 = TypeVar("V1")
K2 = TypeVar("K2")
V2 = TypeVar("V2")
PlainK = TypeVar("PlainK")
PlainV = TypeVar("PlainV")
_Item = TypeVar("_Item", covariant=True)
_Other = TypeVar("_Other", covariant=True)


class Values(Iterator[_Item], Protocol[_Item]):
    """One key's values, which can be read once: by `for`, or by `hasNext` and `next`."""

    def hasNext(self) -> bool: ...

    def next(self) -> _Item: ...

    def iterator(self) -> Self: ...


class StandsFor(Protocol[_Item]):
    """A Writable class in whose place a plain value can be written, as a str for a Text."""

    @property
    def _plain(self) -> _Item: ...


class Writes(Generic[_Item, _Other]):
    """Shows a type checker the classes that a context or a collector writes, so that it can find their plain values."""

    __slots__ = ()
