"""Optional, and the summaries of streams of numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from hadoopy.java._values import equals, hash_code, to_string
from hadoopy.java.exceptions import NoSuchElementException, NullPointerException
from hadoopy.java.lang.maths import Math
from hadoopy.java.lang.objects import Described, Value
from hadoopy.java.numbers import wrap

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import Stream

T = TypeVar("T")
U = TypeVar("U")


class Optional(Value, Generic[T]):
    def __init__(self, value: T | None) -> None:
        self._value = value

    @classmethod
    def of(cls, value: T) -> Self:
        if value is None:
            raise NullPointerException()
        return cls(value)

    @classmethod
    def ofNullable(cls, value: T | None) -> Self:
        return cls(value)

    @classmethod
    def empty(cls) -> Self:
        return cls(None)

    def isPresent(self) -> bool:
        return self._value is not None

    def isEmpty(self) -> bool:
        return self._value is None

    def orElseThrow(self, error: Callable[[], BaseException] | None = None) -> T:
        if self._value is None:
            raise error() if error else NoSuchElementException("No value present")
        return self._value

    get = getAsInt = getAsLong = getAsDouble = orElseThrow

    def orElse(self, other: T) -> T:
        return other if self._value is None else self._value

    def orElseGet(self, supplier: Callable[[], T]) -> T:
        return supplier() if self._value is None else self._value

    def or_(self, supplier: Callable[[], Optional[T]]) -> Optional[T]:
        return supplier() if self._value is None else self

    def ifPresent(self, action: Callable[[T], object]) -> None:
        self.map(action)

    def ifPresentOrElse(self, action: Callable[[T], object], otherwise: Callable[[], object]) -> None:
        otherwise() if self._value is None else action(self._value)

    def filter(self, test: Callable[[T], bool]) -> Optional[T]:
        return self if self._value is None or test(self._value) else Optional(None)

    def map(self, function: Callable[[T], U | None]) -> Optional[U]:
        return Optional(None if self._value is None else function(self._value))

    def flatMap(self, function: Callable[[T], Optional[U]]) -> Optional[U]:
        return Optional(None) if self._value is None else function(self._value)

    def stream(self) -> Stream[T]:
        from hadoopy.java.util.stream.streams import stream_like

        return stream_like([] if self._value is None else [self._value])

    def equals(self, other: object) -> bool:
        return isinstance(other, Optional) and equals(self._value, other._value)

    def hashCode(self) -> int:
        return hash_code(self._value)

    def toString(self) -> str:
        return type(self).__name__ + (".empty" if self._value is None else f"[{to_string(self._value)}]")


class OptionalInt(Optional[T]): ...


class OptionalLong(Optional[T]): ...


class OptionalDouble(Optional[T]): ...


class LongSummaryStatistics(Described):
    _least: float = 2**63 - 1
    _most: float = -(2**63)
    _sum: float = 0
    _count = 0

    def accept(self, number: float) -> None:
        self._count += 1
        self._least, self._most = Math.min(self._least, number), Math.max(self._most, number)
        self._add(number)

    __call__ = accept

    def _add(self, number: float) -> None:
        self._sum = wrap(int(self._sum + number), 64)

    def combine(self, other: Self) -> None:
        self._count += other._count
        self._least, self._most = Math.min(self._least, other._least), Math.max(self._most, other._most)
        self._add(other.getSum())

    def getCount(self) -> int:
        return self._count

    def getSum(self) -> float:
        return self._sum

    def getMin(self) -> float:
        return self._least

    def getMax(self) -> float:
        return self._most

    def getAverage(self) -> float:
        return float(self.getSum()) / self._count if self._count else 0.0

    def toString(self) -> str:
        from hadoopy.java.util.formatter import format_text

        kind = "%f" if isinstance(self._sum, float) else "%d"
        figures = self._count, self.getSum(), self._least, self.getAverage(), self._most
        return type(self).__name__ + format_text(
            f"{{count=%d, sum={kind}, min={kind}, average=%f, max={kind}}}", *figures
        )


class IntSummaryStatistics(LongSummaryStatistics):
    _least, _most = 2**31 - 1, -(2**31)


class DoubleSummaryStatistics(LongSummaryStatistics):
    """Sums by Kahan's method, as Java's streams do, so the last digits can differ from those of a plain loop."""

    _least, _most, _sum, _error, _plain_sum = math.inf, -math.inf, 0.0, 0.0, 0.0

    def _add(self, number: float) -> None:
        corrected = number - self._error
        total = self._sum + corrected
        self._error, self._sum = (total - self._sum) - corrected, total
        self._plain_sum += number

    def getSum(self) -> float:
        total = self._sum - self._error
        return self._plain_sum if math.isnan(total) and math.isinf(self._plain_sum) else total
