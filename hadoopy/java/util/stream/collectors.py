"""Collectors."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

import attrs

from hadoopy.java._values import to_string
from hadoopy.java.exceptions import NullPointerException
from hadoopy.java.lang.boxes import Long
from hadoopy.java.numbers import wrap
from hadoopy.java.util.comparators import Order
from hadoopy.java.util.function import BinaryOperator
from hadoopy.java.util.hashed import HashMap, HashSet, LinkedHashMap
from hadoopy.java.util.interfaces import Collection, Set
from hadoopy.java.util.lists import ArrayList, List
from hadoopy.java.util.maps import Map
from hadoopy.java.util.optional import DoubleSummaryStatistics, IntSummaryStatistics, LongSummaryStatistics, Optional

T = TypeVar("T")
A = TypeVar("A")
U = TypeVar("U")
Summary = LongSummaryStatistics


@attrs.frozen
class Collector(Generic[T, A]):
    """Makes a container, adds each element to it, and turns it into the result."""

    start: Callable[[], A]
    add: Callable[[A, T], object]
    finish: Callable[[A], object] = lambda container: container

    @staticmethod
    def of(start: Callable[[], A], add: Callable[[A, T], object], combine: object, *rest: object) -> Collector[T, A]:
        return Collector(start, add, *filter(callable, rest[:1]))

    def gather(self, elements: Iterable[T]) -> object:
        container, add = self.start(), self.add
        for element in elements:
            add(container, element)
        return self.finish(container)


def _summary(kind: type[Summary], result: Callable[[Summary], object]) -> Callable[..., Collector[object, Summary]]:
    def collector(function: Callable[[object], float]) -> Collector[object, Summary]:
        return Collector(kind, lambda summary, item: summary.accept(function(item)), result)

    return staticmethod(collector)


def _not_null(value: U, message: str | None = None) -> U:
    if value is None:
        raise NullPointerException(message)
    return value


class Collectors:
    @staticmethod
    def toCollection(make: Callable[[], Collection[T]]) -> Collector[T, Collection[T]]:
        return Collector(make, lambda items, item: items.add(item))

    @staticmethod
    def toList() -> Collector[T, Collection[T]]:
        return Collectors.toCollection(ArrayList)

    @staticmethod
    def toSet() -> Collector[T, Collection[T]]:
        return Collectors.toCollection(HashSet)

    @staticmethod
    def toUnmodifiableList() -> Collector[T, list[T]]:
        return Collector(list, list.append, List.copyOf)

    @staticmethod
    def toUnmodifiableSet() -> Collector[T, list[T]]:
        return Collector(list, list.append, Set.copyOf)

    @staticmethod
    def toMap(
        key_of: Callable[[T], object],
        value_of: Callable[[T], U],
        merge: Callable[[U, U], U] | None = None,
        make: Callable[[], Map[object, U]] = HashMap,
    ) -> Collector[T, Map[object, U]]:
        def add(result: Map[object, U], item: T) -> None:
            key, value = key_of(item), _not_null(value_of(item))
            if merge:
                result.merge(key, value, merge)
            elif (old := result.putIfAbsent(key, value)) is not None:
                values = f"{to_string(old)} and {to_string(value)}"
                raise RuntimeError(f"Duplicate key {to_string(key)} (attempted merging values {values})")

        return Collector(make, add)

    @staticmethod
    def joining(delimiter: str = "", prefix: str = "", suffix: str = "") -> Collector[object, list[object]]:
        return Collector(list, list.append, lambda items: prefix + delimiter.join(map(to_string, items)) + suffix)

    @staticmethod
    def counting() -> Collector[object, Summary]:
        return Collectors.summingLong(lambda item: 1)

    summingInt = _summary(Summary, lambda summary: wrap(int(summary.getSum()), 32))
    summingLong = _summary(Summary, lambda summary: Long(int(summary.getSum())))
    summingDouble = _summary(DoubleSummaryStatistics, lambda summary: summary.getSum())
    averagingInt = averagingLong = _summary(Summary, Summary.getAverage)
    averagingDouble = _summary(DoubleSummaryStatistics, Summary.getAverage)
    summarizingInt = _summary(IntSummaryStatistics, lambda summary: summary)
    summarizingLong = _summary(LongSummaryStatistics, lambda summary: summary)
    summarizingDouble = _summary(DoubleSummaryStatistics, lambda summary: summary)

    @staticmethod
    def reducing(*arguments: Callable[..., object]) -> Collector[object, list[object]]:
        """`(operator)`, which gives an Optional, or `(identity[, mapper], operator)`."""

        def add(held: list[object], item: object) -> None:
            value = arguments[1](item) if len(arguments) == 3 else item
            held[:] = [functools.reduce(arguments[-1], [*held, value])]

        if len(arguments) == 1:
            return Collector(list, add, lambda held: Optional(held[0] if held else None))
        return Collector(lambda: [arguments[0]], add, lambda held: held[0])

    @staticmethod
    def minBy(comparator: Order[T]) -> Collector[object, list[object]]:
        return Collectors.reducing(BinaryOperator.minBy(comparator))

    @staticmethod
    def maxBy(comparator: Order[T]) -> Collector[object, list[object]]:
        return Collectors.reducing(BinaryOperator.maxBy(comparator))

    @staticmethod
    def flatMapping(function: Callable[[T], Iterable[U] | None], inner: Collector[U, A]) -> Collector[T, A]:
        def add(container: A, item: T) -> None:
            for each in function(item) or ():
                inner.add(container, each)

        return Collector(inner.start, add, inner.finish)

    @staticmethod
    def mapping(function: Callable[[T], U], inner: Collector[U, A]) -> Collector[T, A]:
        return Collectors.flatMapping(lambda item: [function(item)], inner)

    @staticmethod
    def filtering(test: Callable[[T], bool], inner: Collector[T, A]) -> Collector[T, A]:
        return Collectors.flatMapping(lambda item: filter(test, [item]), inner)

    @staticmethod
    def collectingAndThen(inner: Collector[T, A], finish: Callable[[object], object]) -> Collector[T, A]:
        return Collector(inner.start, inner.add, lambda container: finish(inner.finish(container)))

    @staticmethod
    def groupingBy(
        key_of: Callable[[T], object], *rest: Collector[T, object] | Callable[[], Map[object, object]]
    ) -> Collector[T, Map[object, object]]:
        """`(classifier[[, mapFactory], downstream])`."""
        inner: Collector = rest[-1] if rest and isinstance(rest[-1], Collector) else Collectors.toList()
        make: Callable[[], Map[object, object]] = rest[0] if rest and callable(rest[0]) else HashMap

        def add(groups: Map[object, object], item: T) -> None:
            key = _not_null(key_of(item), "element cannot be mapped to a null key")
            inner.add(groups.computeIfAbsent(key, lambda key: inner.start()), item)

        def finish(groups: Map[object, object]) -> Map[object, object]:
            groups.replaceAll(lambda key, container: inner.finish(container))
            return groups

        return Collector(make, add, finish)

    @staticmethod
    def partitioningBy(
        test: Callable[[T], bool], downstream: Collector | None = None
    ) -> Collector[T, Map[object, object]]:
        inner: Collector = downstream or Collectors.toList()
        return Collectors.groupingBy(test, lambda: LinkedHashMap({False: inner.start(), True: inner.start()}), inner)
