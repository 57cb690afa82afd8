"""Hadoop's framing for Snappy and LZ4: each block is its plain size, then compressed chunks that each have a size."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from hadoopy.io.compress.files import Bytes, damaged, read_up_to

# Hadoop's chunks are 256 KB unless a setting says otherwise.
MAX_CHUNK_SIZE = 64 << 20

_OTHER_FRAMINGS = {
    b"\xff\x06\x00\x00": "the Snappy framing format of tools such as snzip",
    b"\x82SNA": "snappy-java's stream format",
    b"\x04\x22\x4d\x18": "the frame format of the lz4 tool",
    b"\x02\x21\x4c\x18": "the legacy format of the lz4 tool",
    b"LZ4B": "lz4-java's block stream format",
}


def _sized(size: int) -> bytes:
    return size.to_bytes(4, "big")


class ChunkCompressor:
    """Writes blocks of one chunk, of at most `block_size` plain bytes."""

    def __init__(self, squeeze: Callable[[Bytes], bytes], block_size: int) -> None:
        self._squeeze = squeeze
        self._block_size = block_size
        self._waiting = bytearray()
        self._empty = True

    def compress(self, data: Bytes) -> bytes:
        self._waiting += data
        return self._blocks(len(self._waiting) // self._block_size * self._block_size)

    def flush(self) -> bytes:
        return self._blocks(len(self._waiting)) or (_sized(0) if self._empty else b"")

    def _blocks(self, count: int) -> bytes:
        parts = []
        for start in range(0, count, self._block_size):
            plain = self._waiting[start : start + self._block_size]
            chunk = self._squeeze(plain)
            parts += [_sized(len(plain)), _sized(len(chunk)), chunk]
            self._empty = False
        del self._waiting[:count]
        return b"".join(parts)


class ChunkReader:
    """`expand(chunk, limit)` gives a chunk's plain bytes, and raises ValueError if it is bad or has over `limit`."""

    def __init__(self, file: BinaryIO, name: str, kind: str, expand: Callable[[bytes, int], bytes]) -> None:
        self._file = file
        self._name = name
        self._kind = kind
        self._expand = expand
        self._offset = 0

    def __iter__(self) -> Iterator[bytes]:
        while first := self._file.read(1):
            self._offset += 1
            header = first + self._take(3)
            if self._offset == 4 and header in _OTHER_FRAMINGS:
                raise self._foreign(_OTHER_FRAMINGS[header])
            missing = int.from_bytes(header, "big")
            while missing:
                piece = self._chunk(min(missing, MAX_CHUNK_SIZE))
                missing -= len(piece)
                yield piece

    def _chunk(self, limit: int) -> bytes:
        start = self._offset
        size = int.from_bytes(self._take(4), "big")
        try:
            if not 0 < size <= MAX_CHUNK_SIZE:
                raise ValueError(f"a chunk claims {size} bytes")
            return self._expand(self._take(size), limit)
        except ValueError as error:
            problem = f"the {self._kind} data is corrupt, or is not in Hadoop's framing ({error})"
            raise damaged(self._name, start, problem) from None

    def _take(self, count: int) -> bytes:
        data = read_up_to(self._file, count)
        self._offset += len(data)
        if len(data) < count:
            raise damaged(self._name, self._offset, f"the {self._kind} data is truncated")
        return data

    def _foreign(self, framing: str) -> OSError:
        problem = (
            f"this is {framing}, not Hadoop's own {self._kind} framing, and Hadoop cannot read it either. "
            "Decompress it with the tool that wrote it, or compress it again as gzip, bzip2 or Zstandard."
        )
        return damaged(self._name, 0, problem)
