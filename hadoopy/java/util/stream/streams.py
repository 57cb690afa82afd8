"""Streams: Python iterators with Java's methods."""

from __future__ import annotations

import builtins
import functools
import itertools
from collections import abc
from typing import TYPE_CHECKING, ClassVar, Generic, Self, TypeVar

from hadoopy.java.lang.boxes import Long
from hadoopy.java.numbers import wrap
from hadoopy.java.object_model import AutoCloseable, JavaIterator
from hadoopy.java.util.comparators import Order, comparison, sort_key
from hadoopy.java.util.function import BinaryOperator
from hadoopy.java.util.hashed import HashSet
from hadoopy.java.util.lists import ArrayList, List
from hadoopy.java.util.optional import (
    DoubleSummaryStatistics,
    IntSummaryStatistics,
    LongSummaryStatistics,
    Optional,
    OptionalDouble,
    OptionalInt,
    OptionalLong,
)
from hadoopy.java.util.read_only import ReadOnlyList

if TYPE_CHECKING:
    from hadoopy.java.util.stream.collectors import Collector

T = TypeVar("T")
U = TypeVar("U")
A = TypeVar("A")


class Stream(AutoCloseable, Generic[T]):
    """Nothing is read from the source until a result is asked for, and then only once."""

    _optional: ClassVar[type[Optional]] = Optional

    def __init__(self, source: abc.Iterable[T], closers: tuple[abc.Callable[[], object], ...] = ()) -> None:
        self._source: abc.Iterable[T] | None = source
        self._closers = closers

    def __iter__(self) -> abc.Iterator[T]:
        source, self._source = self._source, None
        if source is None:
            raise RuntimeError("stream has already been operated upon or closed")
        return iter(source)

    def _later(self, step: abc.Callable[[Self], abc.Iterable[U]]) -> abc.Iterator[U]:
        return itertools.chain.from_iterable(step(source) for source in [self])

    def _then(self, step: abc.Callable[[Self], abc.Iterable[T]]) -> Self:
        return type(self)(self._later(step), self._closers)

    @classmethod
    def of(cls, *elements: T) -> Self:
        return cls(elements)

    @classmethod
    def ofNullable(cls, element: T | None) -> Self:
        return cls(() if element is None else (element,))

    @classmethod
    def empty(cls) -> Self:
        return cls(())

    @classmethod
    def concat(cls, first: Stream[T], second: Stream[T]) -> Self:
        return cls(itertools.chain(first, second), (first.close, second.close))

    @classmethod
    def generate(cls, supplier: abc.Callable[[], T]) -> Self:
        return cls(supplier() for _ in itertools.count())

    @classmethod
    def iterate(cls, seed: T, *functions: abc.Callable[[T], T]) -> Self:
        """`(seed[, hasNext], next)`."""
        endless = itertools.accumulate(itertools.count(), lambda value, _: functions[-1](value), initial=seed)
        return cls(itertools.takewhile(functions[0], endless) if len(functions) == 2 else endless)

    def filter(self, test: abc.Callable[[T], bool]) -> Self:
        return self._then(lambda items: filter(test, items))

    def map(self, function: abc.Callable[[T], U]) -> Stream[U]:
        kind: type[Stream] = type(self)
        return kind(self._later(lambda items: map(function, items)), self._closers)

    def flatMap(self, function: abc.Callable[[T], abc.Iterable[U] | None]) -> Stream[U]:
        kind: type[Stream] = type(self)
        return kind(self._later(lambda items: (each for item in items for each in function(item) or ())), self._closers)

    def mapToObj(self, function: abc.Callable[[T], U]) -> Stream[U]:
        return Stream(self.map(function), self._closers)

    def mapToInt(self, function: abc.Callable[[T], int]) -> IntStream:
        return IntStream(self.map(function), self._closers)

    def mapToLong(self, function: abc.Callable[[T], int]) -> LongStream:
        return LongStream(self.map(function), self._closers)

    def mapToDouble(self, function: abc.Callable[[T], float]) -> DoubleStream:
        return DoubleStream(self.map(function).map(float), self._closers)

    def flatMapToInt(self, function: abc.Callable[[T], IntStream]) -> IntStream:
        return self.flatMap(function).mapToInt(int)

    def flatMapToLong(self, function: abc.Callable[[T], LongStream]) -> LongStream:
        return self.flatMap(function).mapToLong(int)

    def flatMapToDouble(self, function: abc.Callable[[T], DoubleStream]) -> DoubleStream:
        return self.flatMap(function).mapToDouble(float)

    def peek(self, action: abc.Callable[[T], object]) -> Self:
        return self._then(lambda items: ((action(item), item)[1] for item in items))

    def distinct(self) -> Self:
        seen: HashSet[T] = HashSet()
        return self.filter(seen.add)

    def sorted(self, comparator: Order[T] | None = None) -> Self:
        return self._then(lambda items: sorted(items, key=sort_key(comparator)))

    def limit(self, count: int) -> Self:
        if count < 0:
            raise ValueError(str(count))
        return self._then(lambda items: itertools.islice(items, count))

    def skip(self, count: int) -> Self:
        if count < 0:
            raise ValueError(str(count))
        return self._then(lambda items: itertools.islice(items, count, None))

    def takeWhile(self, test: abc.Callable[[T], bool]) -> Self:
        return self._then(lambda items: itertools.takewhile(test, items))

    def dropWhile(self, test: abc.Callable[[T], bool]) -> Self:
        return self._then(lambda items: itertools.dropwhile(test, items))

    def sequential(self) -> Self:
        return self

    parallel = unordered = sequential

    def onClose(self, action: abc.Callable[[], object]) -> Self:
        self._closers += (action,)
        return self

    def close(self) -> None:
        closers, self._closers = self._closers, ()
        for action in closers:
            action()

    def iterator(self) -> JavaIterator[T]:
        return JavaIterator(self)

    def forEach(self, action: abc.Callable[[T], object]) -> None:
        for item in self:
            action(item)

    forEachOrdered = forEach

    def count(self) -> int:
        return sum(1 for _ in self)

    def toArray(self, make: object = None) -> list[T]:
        return list(self)

    def toList(self) -> List[T]:
        return ReadOnlyList(ArrayList(self))

    def anyMatch(self, test: abc.Callable[[T], bool]) -> bool:
        return any(map(test, self))

    def allMatch(self, test: abc.Callable[[T], bool]) -> bool:
        return all(map(test, self))

    def noneMatch(self, test: abc.Callable[[T], bool]) -> bool:
        return not self.anyMatch(test)

    def findFirst(self) -> Optional[T]:
        return next(map(self._optional.of, self), self._optional.empty())

    findAny = findFirst

    def reduce(self, first: T | abc.Callable[[T, T], T], *functions: abc.Callable[[T, T], T]) -> object:
        """`(operator)`, which gives an Optional, or `(identity, operator[, combiner])`."""
        if functions or not callable(first):
            fold: abc.Callable[..., object] = functions[0]
            identity: object = first
            return functools.reduce(fold, self, identity)
        items = iter(self)
        return next((self._optional.of(functools.reduce(first, items, item)) for item in items), self._optional.empty())

    def min(self, comparator: Order[T] | None = None) -> object:
        return self.reduce(BinaryOperator.minBy(comparison(comparator)))

    def max(self, comparator: Order[T] | None = None) -> object:
        return self.reduce(BinaryOperator.maxBy(comparison(comparator)))

    def collect(self, collector: Collector[T, A] | abc.Callable[[], A], *steps: abc.Callable[..., object]) -> object:
        """Takes a Collector, or `(supplier, accumulator, combiner)`."""
        from hadoopy.java.util.stream.collectors import Collector

        return (collector if isinstance(collector, Collector) else Collector(collector, steps[0])).gather(self)


class _Numbers(Stream[T]):
    _summary: ClassVar[type[LongSummaryStatistics]]

    def summaryStatistics(self: Stream[float] | abc.Iterable[float]) -> LongSummaryStatistics:
        summary: LongSummaryStatistics = getattr(self, "_summary", LongSummaryStatistics)()
        for number in self:
            summary.accept(number)
        return summary

    def average(self: abc.Iterable[float]) -> OptionalDouble[float]:
        summary = _Numbers.summaryStatistics(self)
        return OptionalDouble(summary.getAverage() if summary.getCount() else None)

    def boxed(self) -> Stream[T]:
        return Stream(self, self._closers)


class IntStream(_Numbers[int]):
    _optional: ClassVar[type[Optional]] = OptionalInt
    _summary: ClassVar[type[LongSummaryStatistics]] = IntSummaryStatistics

    @classmethod
    def range(cls, start: int, end: int) -> Self:
        return cls(builtins.range(start, end))

    @classmethod
    def rangeClosed(cls, start: int, end: int) -> Self:
        return cls.range(start, end + 1)

    def sum(self) -> int:
        return wrap(sum(self), 32)

    def asLongStream(self) -> LongStream:
        return self.mapToLong(int)

    def asDoubleStream(self) -> DoubleStream:
        return self.mapToDouble(float)


class LongStream(IntStream):
    _optional, _summary = OptionalLong, LongSummaryStatistics

    def sum(self) -> int:
        return wrap(sum(self), 64)

    def boxed(self) -> Stream[int]:
        return self.mapToObj(Long)


class DoubleStream(_Numbers[float]):
    _optional, _summary = OptionalDouble, DoubleSummaryStatistics

    def sum(self) -> float:
        return self.summaryStatistics().getSum()


def stream_like(elements: list[T]) -> Stream[T]:
    """The kind of stream that suits the first element. The streams of numbers also have all of Stream's methods."""
    kinds: dict[type, type[Stream]] = {int: IntStream, Long: LongStream, float: DoubleStream}
    return kinds.get(type(elements[0]) if elements else int, Stream)(elements)


class StreamSupport:
    LACKS = frozenset({"stream(Supplier,int,boolean)"})

    @staticmethod
    def stream(spliterator: abc.Iterable[T], parallel: bool) -> Stream[T]:
        return Stream(spliterator)


class Spliterator(Generic[T]):
    """Here a spliterator is a Python iterator."""

    DISTINCT, SORTED, ORDERED, SIZED, NONNULL, IMMUTABLE = 0x1, 0x4, 0x10, 0x40, 0x100, 0x400


class Spliterators:
    @staticmethod
    def spliteratorUnknownSize(iterator: abc.Iterable[T], characteristics: int) -> abc.Iterator[T]:
        return iter(iterator)
