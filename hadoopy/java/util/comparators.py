"""Comparator. Any function of two values will do for one, and so will Hadoop's comparators."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from hadoopy.java._values import compare, natural_rank, overridable

if TYPE_CHECKING:
    from hadoopy.java._values import Rank as Rank
else:
    Rank = object

T = TypeVar("T")
U = TypeVar("U")
Order: TypeAlias = Callable[[T, T], int]


def comparison(comparator: Order[T] | None) -> Order[T]:
    """The function that compares. As in Java, None stands for the natural order."""
    return compare if comparator is None else getattr(comparator, "compare", comparator)


def sort_key(comparator: Order[T] | None) -> Callable[[T], Rank]:
    order = comparison(comparator)
    return natural_rank if order is compare else functools.cmp_to_key(order)


def _takes_one_value(function: object) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and code.co_argcount - hasattr(function, "__self__") == 1 and not code.co_flags & 4


class Comparator(Generic[T]):
    """Define `compare`. The other methods also take a plain function first: `Comparator.reversed(f)`."""

    __slots__ = ()

    @overridable
    def compare(self: Order[T], first: T, second: T, /) -> int:
        return self(first, second)

    def __call__(self, first: T, second: T, /) -> int:
        return self.compare(first, second)

    @overridable
    def reversed(self: Order[T]) -> Comparator[T]:
        order = comparison(self)
        return _Made(lambda first, second: order(second, first))

    @overridable
    def thenComparing(self: Order[T], other: Callable[..., int], key_order: Order[int] | None = None) -> Comparator[T]:
        """Takes a comparator, or a function that gives a key."""
        by_key = key_order is not None or _takes_one_value(other)
        order, tie_break = comparison(self), comparison(Comparator.comparing(other, key_order) if by_key else other)
        return _Made(lambda first, second: order(first, second) or tie_break(first, second))

    @overridable
    def thenComparingInt(self: Order[T], key: Callable[[T], float]) -> Comparator[T]:
        return _Made(comparison(self)).thenComparing(Comparator.comparing(key))

    @overridable
    def thenComparingLong(self: Order[T], key: Callable[[T], float]) -> Comparator[T]:
        return _Made(comparison(self)).thenComparingInt(key)

    @overridable
    def thenComparingDouble(self: Order[T], key: Callable[[T], float]) -> Comparator[T]:
        return _Made(comparison(self)).thenComparingInt(key)

    @staticmethod
    def comparing(key: Callable[[T], U], key_order: Order[U] | None = None) -> Comparator[T]:
        order = comparison(key_order)
        return _Made(lambda first, second: order(key(first), key(second)))

    comparingInt = comparingLong = comparingDouble = comparing

    @staticmethod
    def naturalOrder() -> Comparator[T]:
        return _Made(compare)

    @staticmethod
    def reverseOrder() -> Comparator[T]:
        return _Made(lambda first, second: compare(second, first))

    @staticmethod
    def nullsFirst(comparator: Order[T] | None) -> Comparator[T]:
        return _with_nulls(comparator, -1)

    @staticmethod
    def nullsLast(comparator: Order[T] | None) -> Comparator[T]:
        return _with_nulls(comparator, 1)


class _Made(Comparator[T]):
    def __init__(self, order: Order[T]) -> None:
        vars(self)["compare"] = order  # so that sorting calls it directly


def _with_nulls(comparator: Order[T] | None, side: int) -> Comparator[T]:
    def order(first: T, second: T) -> int:
        if first is None or second is None:
            return side * ((first is None) - (second is None))
        return 0 if comparator is None else comparison(comparator)(first, second)

    return _Made(order)
