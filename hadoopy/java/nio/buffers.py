"""ByteBuffer."""

from __future__ import annotations

import builtins
import copy
import struct
import sys
from collections.abc import Callable
from typing import Self

from hadoopy.java.exceptions import IndexOutOfBoundsException, RuntimeException
from hadoopy.java.floats import to_float32
from hadoopy.java.hashing import list_hash
from hadoopy.java.lang.objects import Described, Value
from hadoopy.java.object_model import JavaEnum


class BufferOverflowException(RuntimeException, package="nio"): ...


class BufferUnderflowException(RuntimeException, package="nio"): ...


class ByteOrder(JavaEnum):
    BIG_ENDIAN = ">"
    LITTLE_ENDIAN = "<"

    @staticmethod
    def nativeOrder() -> ByteOrder:
        return ByteOrder.BIG_ENDIAN if sys.byteorder == "big" else ByteOrder.LITTLE_ENDIAN


class CharBuffer(Described):
    """What `Charset.decode` gives."""

    def __init__(self, text: str) -> None:
        self._text = text

    def toString(self) -> str:
        return self._text


class Buffer:
    def __init__(self, capacity: int) -> None:
        self._capacity = self._limit = capacity
        self._position, self._mark = 0, -1

    def capacity(self) -> int:
        return self._capacity

    def remaining(self) -> int:
        return self._limit - self._position

    def hasRemaining(self) -> bool:
        return self._position < self._limit

    def _move(self, position: int, limit: int) -> Self:
        if not 0 <= position <= limit <= self._capacity:
            raise ValueError(f"position {position}, limit {limit}, capacity {self._capacity}")
        self._position, self._limit = position, limit
        self._mark = self._mark if self._mark <= position else -1
        return self

    def position(self, position: int | None = None) -> int | Self:
        return self._position if position is None else self._move(position, self._limit)

    def limit(self, limit: int | None = None) -> int | Self:
        return self._limit if limit is None else self._move(min(self._position, limit), limit)

    def mark(self) -> Self:
        self._mark = self._position
        return self

    def reset(self) -> Self:
        if self._mark < 0:
            raise RuntimeError("no mark is set")
        return self._move(self._mark, self._limit)

    def rewind(self) -> Self:
        self._mark = -1
        return self._move(0, self._limit)

    def flip(self) -> Self:
        return self._move(self._position, self._position).rewind()

    def clear(self) -> Self:
        return self._move(0, self._capacity).rewind()


def _getter(code: str) -> Callable[..., float]:
    def get(self: ByteBuffer, index: int | None = None) -> float:
        return struct.unpack(self._order.value + code, self._take(struct.calcsize(code), index))[0]

    return get


def _putter(code: str) -> Callable[..., ByteBuffer]:
    def put(self: ByteBuffer, *arguments: float) -> ByteBuffer:
        """`([index,] value)`."""
        value = to_float32(arguments[-1]) if code == "f" else arguments[-1]
        return self._give(struct.pack(self._order.value + code, value), *map(int, arguments[:-1]))

    return put


class ByteBuffer(Buffer, Value):
    LACKS = frozenset(
        {"get(int,byte[])", "get(int,byte[],int,int)", "put(int,byte[],int,int)", "put(int,ByteBuffer,int,int)"}
    )

    def __init__(self, array: bytearray, offset: int, capacity: int) -> None:
        super().__init__(capacity)
        self._array, self._offset, self._order = array, offset, ByteOrder.BIG_ENDIAN

    @staticmethod
    def allocate(capacity: int) -> ByteBuffer:
        return ByteBuffer.wrap(bytearray(capacity))

    allocateDirect = allocate

    @staticmethod
    def wrap(array: bytearray, offset: int = 0, length: int | None = None) -> ByteBuffer:
        end = len(array) if length is None else offset + length
        if not 0 <= offset <= end <= len(array):
            raise IndexOutOfBoundsException()
        return ByteBuffer(array, 0, len(array))._move(offset, end)

    def _claim(self, count: int, index: int | None, shortage: type[Exception]) -> builtins.slice:
        if index is None:
            if count > self.remaining():
                raise shortage()
            index, self._position = self._position, self._position + count
        elif not 0 <= index <= self._limit - count:
            raise IndexOutOfBoundsException()
        return slice(self._offset + index, self._offset + index + count)

    def _take(self, count: int, index: int | None = None) -> bytearray:
        return self._array[self._claim(count, index, BufferUnderflowException)]

    def _give(self, data: bytes | bytearray, index: int | None = None) -> ByteBuffer:
        self._array[self._claim(len(data), index, BufferOverflowException)] = data
        return self

    def get(self, target: int | bytearray | None = None, offset: int = 0, length: int | None = None) -> int | Self:
        if target is None or isinstance(target, int):
            return int.from_bytes(self._take(1, target), signed=True)
        count = ByteBuffer.wrap(target, offset, length).remaining()
        target[offset : offset + count] = self._take(count)
        return self

    def put(self, source: int | bytearray | ByteBuffer, *rest: int | bytearray) -> ByteBuffer:
        """`([index,] byte)`, `([index,] array)`, `(array, offset, length)` or `(buffer)`."""
        if isinstance(source, int):
            value, index = (rest[0], source) if rest else (source, None)
            return self._give(bytes([value & 255]) if isinstance(value, int) else value, index)
        if not isinstance(source, ByteBuffer):
            source = ByteBuffer.wrap(source, *map(int, rest))
        return self._give(source._take(source.remaining()))

    getShort, getInt, getLong, getFloat, getDouble = map(_getter, "hiqfd")
    putShort, putInt, putLong, putFloat, putDouble = map(_putter, "hiqfd")

    def getChar(self, index: int | None = None) -> str:
        return chr(int(_getter("H")(self, index)))

    def putChar(self, *arguments: int | str) -> ByteBuffer:
        return _putter("H")(self, *arguments[:-1], ord(str(arguments[-1])))

    def order(self, order: ByteOrder | None = None) -> ByteOrder | Self:
        if order is None:
            return self._order
        self._order = order
        return self

    def hasArray(self) -> bool:
        return True

    def array(self) -> bytearray:
        return self._array

    def arrayOffset(self) -> int:
        return self._offset

    def duplicate(self) -> ByteBuffer:
        twin = copy.copy(self)
        twin._order = ByteOrder.BIG_ENDIAN
        return twin

    def slice(self) -> ByteBuffer:
        return ByteBuffer(self._array, self._offset + self._position, self.remaining())

    def compact(self) -> ByteBuffer:
        rest = self._identity()
        return self.clear()._give(rest)

    def _identity(self) -> bytes:
        return bytes(self._take(self.remaining(), self._position))

    __bytes__ = _identity

    def hashCode(self) -> int:
        return list_hash(memoryview(self._identity()[::-1]).cast("b"))

    def compareTo(self, other: ByteBuffer) -> int:
        steps = map(int.__sub__, *(memoryview(each._identity()).cast("b") for each in (self, other)))
        return next(filter(None, steps), self.remaining() - other.remaining())

    def toString(self) -> str:
        return f"java.nio.HeapByteBuffer[pos={self._position} lim={self._limit} cap={self._capacity}]"
