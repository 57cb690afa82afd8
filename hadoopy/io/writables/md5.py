"""An MD5 digest as a key."""

from typing import ClassVar

from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.writables._raw import compareBytes, readInt, readLong
from hadoopy.io.writables._text import Text
from hadoopy.io.writables._writable import WritableComparable
from hadoopy.io.writables.comparators import WritableComparator, declare_stock_key
from hadoopy.io.writables.utils import Input, pieces_of

_Bytes = bytes | bytearray | memoryview


class MD5Hash(WritableComparable):
    """The sixteen bytes of an MD5 digest. They print in hexadecimal."""

    MD5_LEN = 16
    Comparator: ClassVar[type[WritableComparator]]

    _digest = bytes(MD5_LEN)

    def __init__(self, digest: str | bytes = _digest) -> None:
        """Takes a finished digest, as bytes or in hexadecimal. `MD5Hash.digest` computes one."""
        self.setDigest(digest)

    @staticmethod
    def digest(
        source: str | Text | _Bytes | list[bytes] | tuple[bytes, ...] | Input, start: int = 0, length: int | None = None
    ) -> "MD5Hash":
        """The digest of a string, of bytes, of a list of byte arrays, or of all that is left in a stream."""
        import hashlib

        if isinstance(source, str | Text):
            source = Text(source).getBytes()
        if isinstance(source, _Bytes):
            source = [bytes(source)]
        digester = hashlib.md5(usedforsecurity=False)
        for piece in source if isinstance(source, list | tuple) else pieces_of(source):
            end = len(piece) if length is None else start + length
            if not 0 <= start <= end <= len(piece):
                raise IndexError(f"bytes {start} to {end} are outside an array of {len(piece)}")
            digester.update(piece[start:end])
        return MD5Hash(digester.digest())

    @staticmethod
    def read(inp: DataInput) -> "MD5Hash":
        return MD5Hash(inp.read_exactly(MD5Hash.MD5_LEN))

    def getDigest(self) -> bytes:
        return self._digest

    def setDigest(self, digest: str | bytes) -> None:
        content = bytes.fromhex(digest) if isinstance(digest, str) else bytes(memoryview(digest))
        if len(content) != self.MD5_LEN:
            raise ValueError(f"an MD5 digest has {self.MD5_LEN} bytes, not {len(content)}")
        self._digest = content

    def set(self, other: "MD5Hash") -> None:
        self._digest = other._digest

    def halfDigest(self) -> int:
        """The first eight bytes, as a signed number."""
        return readLong(self._digest, 0)

    def quarterDigest(self) -> int:
        """The first four bytes, as a signed number."""
        return readInt(self._digest, 0)

    def write(self, out: DataOutput) -> None:
        out.write(self._digest)

    def readFields(self, inp: DataInput) -> None:
        self._digest = inp.read_exactly(self.MD5_LEN)

    def compareTo(self, other: "MD5Hash") -> int:
        if not isinstance(other, MD5Hash):
            raise TypeError(f"cannot compare MD5Hash with {type(other).__name__}")
        return compareBytes(self._digest, 0, self.MD5_LEN, other._digest, 0, self.MD5_LEN)

    def equals(self, other: object) -> bool:
        return isinstance(other, MD5Hash) and self._digest == other._digest

    def hashCode(self) -> int:
        return self.quarterDigest()

    def toString(self) -> str:
        return self._digest.hex()


declare_stock_key(MD5Hash, "raw")
