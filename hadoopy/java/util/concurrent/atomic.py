"""`java.util.concurrent.atomic`."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from hadoopy.java._values import to_string
from hadoopy.java.lang.objects import Described
from hadoopy.java.numbers import wrap

__all__ = ["AtomicBoolean", "AtomicInteger", "AtomicLong", "AtomicReference"]

T = TypeVar("T")

_lock = threading.RLock()  # One for all, so that the objects can be pickled.


class _Atomic(Described, Generic[T]):
    _value: T

    def get(self) -> T:
        return self._value

    def set(self, value: T) -> None:
        self.getAndSet(value)

    lazySet = set

    def getAndUpdate(self, function: Callable[[T], T]) -> T:
        with _lock:
            previous, self._value = self._value, function(self._value)
            return previous

    def updateAndGet(self, function: Callable[[T], T]) -> T:
        with _lock:
            self._value = function(self._value)
            return self._value

    def getAndSet(self, value: T) -> T:
        return self.getAndUpdate(lambda previous: value)

    def getAndAccumulate(self, value: T, function: Callable[[T, T], T]) -> T:
        return self.getAndUpdate(lambda previous: function(previous, value))

    def accumulateAndGet(self, value: T, function: Callable[[T, T], T]) -> T:
        return self.updateAndGet(lambda previous: function(previous, value))

    def compareAndSet(self, expected: T, value: T) -> bool:
        with _lock:
            if matches := self._value is expected or (isinstance(expected, int | str) and self._value == expected):
                self._value = value
            return matches

    def toString(self) -> str:
        return to_string(self._value)


class AtomicReference(_Atomic[T | None]):
    def __init__(self, value: T | None = None) -> None:
        self._value = value


class AtomicBoolean(_Atomic[bool]):
    def __init__(self, value: bool = False) -> None:
        self._value = value


class AtomicLong(_Atomic[int]):
    _bits = 64

    def __init__(self, value: int = 0) -> None:
        self._value = value

    def getAndAdd(self, step: int) -> int:
        return self.getAndUpdate(lambda value: wrap(value + step, self._bits))

    def addAndGet(self, step: int) -> int:
        return wrap(self.getAndAdd(step) + step, self._bits)

    def getAndIncrement(self) -> int:
        return self.getAndAdd(1)

    def getAndDecrement(self) -> int:
        return self.getAndAdd(-1)

    def incrementAndGet(self) -> int:
        return self.addAndGet(1)

    def decrementAndGet(self) -> int:
        return self.addAndGet(-1)

    def intValue(self) -> int:
        return wrap(self._value, 32)

    def longValue(self) -> int:
        return self._value

    def doubleValue(self) -> float:
        return float(self._value)


class AtomicInteger(AtomicLong):
    _bits = 32
