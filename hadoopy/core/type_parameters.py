"""The type parameters of Hadoop's classes, and the shapes that type checkers need to follow a record."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

# K1 and V1 are what a mapper or a reducer reads, and K2 and V2 what it writes.
if TYPE_CHECKING:
    # With a default, which Python's own TypeVar takes only since 3.13, a class may be made without its brackets.
    import typing_extensions

    K = typing_extensions.TypeVar("K", default=Any)
    V = typing_extensions.TypeVar("V", default=Any)
    K1 = typing_extensions.TypeVar("K1", default=Any)
    V1 = typing_extensions.TypeVar("V1", default=Any)
    K2 = typing_extensions.TypeVar("K2", default=Any)
    V2 = typing_extensions.TypeVar("V2", default=Any)
else:
    K, V, K1, V1, K2, V2 = map(TypeVar, ["K", "V", "K1", "V1", "K2", "V2"])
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
