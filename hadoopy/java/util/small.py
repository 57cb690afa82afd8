"""Base64, BitSet, StringJoiner and UUID."""

from __future__ import annotations

import base64
import hashlib
import re
import uuid
from collections.abc import Iterator
from typing import Self

from hadoopy.java._values import compare, to_string
from hadoopy.java.exceptions import IndexOutOfBoundsException
from hadoopy.java.lang._strings import length
from hadoopy.java.lang.boxes import Long
from hadoopy.java.lang.objects import Described, Value
from hadoopy.java.numbers import wrap
from hadoopy.java.util.stream.streams import IntStream


class Base64:
    class Encoder:
        def __init__(self, extra_digits: bytes, padded: bool = True) -> None:
            self._extra_digits, self._padded = extra_digits, padded

        def withoutPadding(self) -> Base64.Encoder:
            return Base64.Encoder(self._extra_digits, padded=False)

        def encodeToString(self, data: bytes) -> str:
            return base64.b64encode(data, self._extra_digits).decode().rstrip("" if self._padded else "=")

        def encode(self, data: bytes) -> bytearray:
            return bytearray(self.encodeToString(data), "ascii")

        LACKS = frozenset({"encode(ByteBuffer)"})

    class Decoder:
        def __init__(self, extra_digits: bytes) -> None:
            self._extra_digits = extra_digits

        def decode(self, text: str | bytes) -> bytearray:
            """The padding may be left out."""
            data = text.encode() if isinstance(text, str) else bytes(text)
            if re.search(b"[^a-zA-Z0-9=%s]" % re.escape(self._extra_digits), data):
                raise ValueError("Illegal base64 character")
            padding = b"" if b"=" in data else b"=" * (-len(data) % 4)
            return bytearray(base64.b64decode(data + padding, self._extra_digits, validate=True))

        LACKS = frozenset({"decode(ByteBuffer)"})

    getEncoder = staticmethod(lambda: Base64.Encoder(b"+/"))
    getUrlEncoder = staticmethod(lambda: Base64.Encoder(b"-_"))
    getDecoder = staticmethod(lambda: Base64.Decoder(b"+/"))
    getUrlDecoder = staticmethod(lambda: Base64.Decoder(b"-_"))


class BitSet(Value):
    """Single bits are read and set in a bytearray; whole sets are combined as Python ints."""

    LACKS = frozenset({"valueOf(ByteBuffer)", "valueOf(LongBuffer)"})

    def __init__(self, size: int = 64) -> None:
        self._bytes = bytearray(-(-size // 64) * 8)

    @staticmethod
    def valueOf(words: bytes | bytearray | list[int]) -> BitSet:
        data = b"".join(word.to_bytes(8, "little", signed=True) for word in words) if type(words) is list else words
        return BitSet(0)._assign(int.from_bytes(data, "little"))

    def _identity(self) -> int:
        return int.from_bytes(self._bytes, "little")

    def _reserve(self, bits: int) -> None:
        if bits > self.size():
            self._bytes += bytes(max(len(self._bytes), -(-bits // 64) * 8 - len(self._bytes)))

    def _assign(self, number: int) -> Self:
        self._reserve(number.bit_length())
        self._bytes[:] = number.to_bytes(len(self._bytes), "little")
        return self

    @staticmethod
    def _mask(start: int, end: int | None) -> int:
        if start < 0 or (end is not None and end < start):
            raise IndexOutOfBoundsException(f"bitIndex < 0: {start}" if end is None else f"fromIndex: {start}")
        return 1 << start if end is None else (1 << end) - (1 << start)

    def get(self, index: int, end: int | None = None) -> bool | BitSet:
        if end is None and index >= 0:
            return index < self.size() and bool(self._bytes[index >> 3] >> (index & 7) & 1)
        return BitSet(0)._assign((self._identity() & self._mask(index, end)) >> index)

    def set(self, index: int, *rest: int) -> None:
        """`(index[, end][, value])`."""
        end = rest[0] if rest and not isinstance(rest[0], bool) else None
        if rest and rest[-1] is False:
            self.clear(index, end)
        elif end is None and index >= 0:
            self._reserve(index + 1)
            self._bytes[index >> 3] |= 1 << (index & 7)
        else:
            self._assign(self._identity() | self._mask(index, end))

    def clear(self, index: int | None = None, end: int | None = None) -> None:
        self._assign(0 if index is None else self._identity() & ~self._mask(index, end))

    def flip(self, index: int, end: int | None = None) -> None:
        self._assign(self._identity() ^ self._mask(index, end))

    def and_(self, other: BitSet) -> None:
        self._assign(self._identity() & other._identity())

    def or_(self, other: BitSet) -> None:
        self._assign(self._identity() | other._identity())

    def xor(self, other: BitSet) -> None:
        self._assign(self._identity() ^ other._identity())

    def andNot(self, other: BitSet) -> None:
        self._assign(self._identity() & ~other._identity())

    def intersects(self, other: BitSet) -> bool:
        return bool(self._identity() & other._identity())

    def size(self) -> int:
        return len(self._bytes) * 8

    def length(self) -> int:
        return self._identity().bit_length()

    def cardinality(self) -> int:
        return self._identity().bit_count()

    def isEmpty(self) -> bool:
        return not any(self._bytes)

    def _next(self, start: int, value: bool) -> int | None:
        self.get(start)
        return next((index for index in range(start, self.size()) if self.get(index) == value), None)

    def nextSetBit(self, start: int) -> int:
        return -1 if (index := self._next(start, True)) is None else index

    def nextClearBit(self, start: int) -> int:
        return max(start, self.size()) if (index := self._next(start, False)) is None else index

    def previousSetBit(self, start: int) -> int:
        return (self._identity() & self._mask(0, start + 1)).bit_length() - 1

    def previousClearBit(self, start: int) -> int:
        return (~self._identity() & self._mask(0, start + 1)).bit_length() - 1

    def __iter__(self) -> Iterator[int]:
        return filter(self.get, range(self.length()))

    def stream(self) -> IntStream:
        return IntStream(self)

    def toByteArray(self) -> bytearray:
        return self._bytes.rstrip(b"\0")

    def toLongArray(self) -> list[int]:
        words = (self._bytes[start : start + 8] for start in range(0, len(self.toByteArray()), 8))
        return [int.from_bytes(word, "little", signed=True) for word in words]

    def clone(self) -> BitSet:
        return BitSet(0)._assign(self._identity())

    def hashCode(self) -> int:
        result = 1234
        for place, word in enumerate(self.toLongArray(), 1):
            result ^= word * place
        return Long.hashCode(wrap(result, 64))

    def toString(self) -> str:
        return "{" + ", ".join(map(str, self)) + "}"


class StringJoiner(Described):
    def __init__(self, delimiter: object, prefix: object = "", suffix: object = "") -> None:
        self._delimiter, self._prefix, self._suffix = map(to_string, (delimiter, prefix, suffix))
        self._empty = self._prefix + self._suffix
        self._parts: list[str] = []

    def setEmptyValue(self, text: object) -> Self:
        self._empty = to_string(text)
        return self

    def add(self, text: object) -> Self:
        self._parts.append(to_string(text))
        return self

    def merge(self, other: StringJoiner) -> Self:
        return self.add(other._delimiter.join(other._parts)) if other._parts else self

    def length(self) -> int:
        return length(self.toString())

    def toString(self) -> str:
        return self._prefix + self._delimiter.join(self._parts) + self._suffix if self._parts else self._empty


class UUID(Value):
    def __init__(self, most: int, least: int) -> None:
        self._most, self._least = wrap(most, 64), wrap(least, 64)

    @staticmethod
    def _of(value: uuid.UUID) -> UUID:
        return UUID(value.int >> 64, value.int)

    @staticmethod
    def randomUUID() -> UUID:
        return UUID._of(uuid.uuid4())

    @staticmethod
    def nameUUIDFromBytes(name: bytes) -> UUID:
        return UUID._of(uuid.UUID(bytes=hashlib.md5(name, usedforsecurity=False).digest(), version=3))

    @staticmethod
    def fromString(text: str) -> UUID:
        if text.count("-") != 4:
            raise ValueError(f"Invalid UUID string: {text}")
        return UUID._of(uuid.UUID("".join(map(str.zfill, text.split("-"), (8, 4, 4, 4, 12)))))

    def _identity(self) -> tuple[int, int]:
        return self._most, self._least

    def getMostSignificantBits(self) -> int:
        return self._most

    def getLeastSignificantBits(self) -> int:
        return self._least

    def version(self) -> int:
        return self._most >> 12 & 15

    def hashCode(self) -> int:
        return Long.hashCode(self._most ^ self._least)

    def compareTo(self, other: UUID) -> int:
        return compare(self._identity(), other._identity())

    def toString(self) -> str:
        return str(uuid.UUID(int=self._most % 2**64 << 64 | self._least % 2**64))
