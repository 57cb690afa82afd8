"""Bloom filters in Hadoop's wire form: `org.apache.hadoop.util.bloom`."""

import operator
from collections.abc import Callable, Iterable, Iterator

from hadoopy.io import DataInput, DataOutput, Writable, WritableComparable
from hadoopy.java.hashing import hashCode
from hadoopy.util.hash import Hash

__all__ = ["BloomFilter", "Key"]

_VERSION = -1


class Key(WritableComparable):
    """The bytes that go into a filter, and a weight."""

    def __init__(self, value: bytes = b"", weight: float = 1.0) -> None:
        self.set(value, weight)

    def set(self, value: bytes, weight: float) -> None:
        self._bytes, self._weight = bytes(memoryview(value)), float(weight)

    def getBytes(self) -> bytes:
        return self._bytes

    def getWeight(self) -> float:
        return self._weight

    def incrementWeight(self, weight: float = 1.0) -> None:
        self._weight += weight

    def write(self, out: DataOutput) -> None:
        out.writeInt(len(self._bytes))
        out.write(self._bytes)
        out.writeDouble(self._weight)

    def readFields(self, inp: DataInput) -> None:
        self.set(inp.read_exactly(inp.readInt()), inp.readDouble())

    def compareTo(self, other: "Key") -> int:
        """By length, then by signed bytes, then by whole units of weight."""
        pairs = zip(self._signed_bytes(), other._signed_bytes(), strict=False)
        difference = len(self._bytes) - len(other._bytes) or next((a - b for a, b in pairs if a != b), 0)
        return difference or int(self._weight - other._weight)

    def equals(self, other: object) -> bool:
        return isinstance(other, Key) and self.compareTo(other) == 0

    def hashCode(self) -> int:
        code = hashCode(self._weight)
        for byte in self._signed_bytes():
            code ^= byte
        return code

    def _signed_bytes(self) -> memoryview:
        return memoryview(self._bytes).cast("b")


class BloomFilter(Writable):
    """A set that may claim a key that it lacks, but never denies one: `BloomFilter(bits, hashes, Hash.MURMUR_HASH)`."""

    def __init__(self, vectorSize: int = 0, nbHash: int = 0, hashType: int = Hash.JENKINS_HASH) -> None:
        self._shape(vectorSize, nbHash, hashType)
        self._bits = bytearray((vectorSize + 7) // 8)

    def _shape(self, size: int, hashes: int, hash_type: int) -> None:
        self._size, self._hashes, self._hash_type, self._hash = size, hashes, hash_type, Hash.getInstance(hash_type)
        if size < 0 or hashes < 0 or self._hash is None:
            raise ValueError(f"a Bloom filter cannot have {size} bits and {hashes} hashes of type {hash_type}")

    def _positions(self, key: Key) -> Iterator[int]:
        if not (self._size and self._hashes):
            raise ValueError("this Bloom filter has no bits or no hashes; give it both, or call readFields first")
        code = 0
        for _ in range(self._hashes):
            code = self._hash.hash(key.getBytes(), code)
            yield abs(code) % self._size

    def _has(self, position: int) -> bool:
        return bool(self._bits[position >> 3] >> (position & 7) & 1)

    def add(self, keys: Key | Iterable[Key]) -> None:
        """Adds one key, or each of several."""
        for key in [keys] if isinstance(keys, Key) else keys:
            for position in self._positions(key):
                self._bits[position >> 3] |= 1 << (position & 7)

    def membershipTest(self, key: Key) -> bool:
        """False when `key` was certainly never added."""
        return all(map(self._has, self._positions(key)))

    def getVectorSize(self) -> int:
        return self._size

    def or_(self, other: "BloomFilter") -> None:
        """Adds the keys of a filter of the same shape."""
        self._combine(operator.or_, other)

    def and_(self, other: "BloomFilter") -> None:
        """Keeps the bits that a filter of the same shape has too."""
        self._combine(operator.and_, other)

    def xor(self, other: "BloomFilter") -> None:
        self._combine(operator.xor, other)

    def not_(self) -> None:
        self._combine(lambda bits, _: bits ^ (1 << self._size) - 1, self)

    def _combine(self, operation: Callable[[int, int], int], other: "BloomFilter") -> None:
        if (self._size, self._hashes, self._hash_type) != (other._size, other._hashes, other._hash_type):
            raise ValueError("Bloom filters can be combined only if they have the same size and hashes")
        bits = operation(int.from_bytes(self._bits, "little"), int.from_bytes(other._bits, "little"))
        self._bits[:] = bits.to_bytes(len(self._bits), "little")

    def write(self, out: DataOutput) -> None:
        out.writeInt(_VERSION)
        out.writeInt(self._hashes)
        out.writeByte(self._hash_type)
        out.writeInt(self._size)
        out.write(self._bits)

    def readFields(self, inp: DataInput) -> None:
        if (version := inp.readInt()) != _VERSION:
            raise OSError(f"this is not a Bloom filter that hadoopy can read: it starts with {version}, not {_VERSION}")
        hashes, hash_type = inp.readInt(), inp.readByte()
        self._shape(inp.readInt(), hashes, hash_type)
        self._bits = bytearray(inp.read_exactly((self._size + 7) // 8))

    def toString(self) -> str:
        """The positions of the bits that are set."""
        return "{" + ", ".join(map(str, filter(self._has, range(self._size)))) + "}"
