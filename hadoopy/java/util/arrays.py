"""Arrays and Objects."""

from __future__ import annotations

import operator
from collections import abc
from typing import TYPE_CHECKING, TypeVar

from hadoopy.java._values import equals, hash_code, to_string
from hadoopy.java.exceptions import NegativeArraySizeException, NullPointerException
from hadoopy.java.hashing import list_hash
from hadoopy.java.util._lists import out_of_bounds
from hadoopy.java.util.algorithms import binary_search
from hadoopy.java.util.comparators import Order, comparison, sort_key
from hadoopy.java.util.lists import ArrayView, List

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import Stream

T = TypeVar("T")


def _elements(array: abc.Sequence[object]) -> abc.Sequence:
    """Bytes are signed in Java."""
    return memoryview(array).cast("b") if isinstance(array, bytes | bytearray) else array


def _store(array: list, span: range, elements: abc.Iterable[object]) -> None:
    is_bytes = isinstance(array, bytearray)
    array[span.start : span.stop] = [item & 255 if is_bytes and isinstance(item, int) else item for item in elements]


def _span(array: abc.Sized, ends: abc.Sequence[object]) -> range:
    start, end = [index for index in ends if isinstance(index, int)] or (0, len(array))
    if start > end:
        raise ValueError(f"fromIndex({start}) > toIndex({end})")
    if start < 0 or end > len(array):
        raise IndexError(f"Array index out of range: {start if start < 0 else end}")
    return range(start, end)


def _is_array(value: object) -> bool:
    return type(value) in (list, bytes, bytearray)


class Arrays:
    """An array is a plain list, or a bytearray."""

    @staticmethod
    def asList(*elements: T) -> List[T]:
        return ArrayView(list(elements))

    @staticmethod
    def view(array: list[T]) -> List[T]:
        """Java's `asList(array)`: changes to the list reach the array."""
        return ArrayView(array)

    @staticmethod
    def sort(array: list[T], *rest: int | Order[T] | None) -> None:
        """`(array[, from, to][, comparator])`."""
        span, last = _span(array, rest), rest[-1] if rest else None
        key = sort_key(None if isinstance(last, int) else last)
        _store(array, span, sorted(_elements(array)[span.start : span.stop], key=key))

    parallelSort = sort

    @staticmethod
    def binarySearch(array: list[T], *rest: T) -> int:
        """`(array[, from, to], key[, comparator])`."""
        ends, key = (rest[:2], rest[2]) if len(rest) > 2 else ((), rest[0])
        last = getattr(rest[-1], "compare", rest[-1])
        comparator = last if len(rest) % 2 == 0 and callable(last) else None
        return binary_search(_elements(array).__getitem__, _span(array, ends), key, comparator)

    @staticmethod
    def fill(array: list[T], *rest: T) -> None:
        """`(array[, from, to], value)`."""
        span = _span(array, rest[:-1])
        _store(array, span, [rest[-1]] * len(span))

    @staticmethod
    def setAll(array: list[T], function: abc.Callable[[int], T]) -> None:
        for index in range(len(array)):
            array[index] = function(index)

    @staticmethod
    def copyOf(array: abc.Sequence[T], length: int, *, fill: object = ...) -> list[object] | bytearray:
        """A longer copy is padded with `fill`: by default zero for numbers, and otherwise None."""
        if length < 0:
            raise NegativeArraySizeException(str(length))
        return Arrays.copyOfRange(array, 0, length, fill=fill)

    @staticmethod
    def copyOfRange(array: abc.Sequence[T], start: int, end: int, *, fill: object = ...) -> list[object] | bytearray:
        if start > end:
            raise ValueError(f"{start} > {end}")
        _span(array, (start, max(start, len(array))))
        if isinstance(array, bytes | bytearray):
            return bytearray(array[start:end]).ljust(end - start, b"\0")
        if fill is ...:
            fill = type(array[0])() if array and type(array[0]) in (bool, int, float) else None
        return [*array[start:end], *[fill] * (end - max(start, len(array)))]

    @staticmethod
    def equals(first: abc.Sequence[T] | None, second: abc.Sequence[T] | None) -> bool:
        if first is None or second is None:
            return first is second
        return len(first) == len(second) and all(map(equals, first, second))

    @staticmethod
    def deepEquals(first: object, second: object) -> bool:
        if isinstance(first, abc.Sequence) and isinstance(second, abc.Sequence) and _is_array(first):
            return len(first) == len(second) and all(map(Arrays.deepEquals, first, second))
        return equals(first, second)

    @staticmethod
    def compare(first: abc.Sequence[T], second: abc.Sequence[T], comparator: Order[T] | None = None) -> int:
        steps = map(comparison(comparator), _elements(first), _elements(second))
        if isinstance(first, bytes | bytearray):
            steps = map(operator.sub, _elements(first), _elements(second))
        return next(filter(None, steps), len(first) - len(second))

    @staticmethod
    def hashCode(array: abc.Sequence[T] | None) -> int:
        return 0 if array is None else list_hash(map(hash_code, _elements(array)))

    @staticmethod
    def deepHashCode(array: object) -> int:
        if isinstance(array, abc.Sequence) and _is_array(array):
            return list_hash(map(Arrays.deepHashCode, _elements(array)))
        return hash_code(array)

    @staticmethod
    def toString(array: abc.Sequence[T] | None) -> str:
        """Nested plain lists are spelled out too, where Java shows their addresses."""
        if array is None:
            return "null"
        texts = (Arrays.toString(item) if isinstance(item, bytearray) else to_string(item) for item in _elements(array))
        return "[" + ", ".join(texts) + "]"

    deepToString = toString

    @staticmethod
    def stream(array: list[T], *ends: int) -> Stream[T]:
        from hadoopy.java.util.stream.streams import stream_like

        span = _span(array, ends)
        return stream_like(array[span.start : span.stop])


class Objects:
    equals = staticmethod(equals)
    deepEquals = staticmethod(Arrays.deepEquals)
    hashCode = staticmethod(hash_code)

    @staticmethod
    def hash(*values: object) -> int:
        return hash_code(values)

    @staticmethod
    def toString(value: object, default: str = "null") -> str:
        return default if value is None else to_string(value)

    @staticmethod
    def compare(first: T, second: T, comparator: Order[T]) -> int:
        return 0 if first is second else comparison(comparator)(first, second)

    @staticmethod
    def isNull(value: object) -> bool:
        return value is None

    @staticmethod
    def nonNull(value: object) -> bool:
        return value is not None

    @staticmethod
    def requireNonNull(value: T | None, message: str | abc.Callable[[], str] | None = None) -> T:
        if value is None:
            raise NullPointerException(message() if callable(message) else message)
        return value

    @staticmethod
    def requireNonNullElse(value: T | None, default: T) -> T:
        return Objects.requireNonNull(default, "defaultObj") if value is None else value

    @staticmethod
    def requireNonNullElseGet(value: T | None, supplier: abc.Callable[[], T]) -> T:
        return Objects.requireNonNull(supplier(), "supplier.get()") if value is None else value

    @staticmethod
    def checkIndex(index: int, length: int) -> int:
        if not 0 <= index < length:
            raise out_of_bounds(index, length)
        return index
