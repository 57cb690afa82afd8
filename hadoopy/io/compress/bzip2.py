"""Reading a bzip2 file from the middle. Its blocks are independent, and each opens with a marker at any bit offset."""

import bz2
import re
from collections.abc import Iterator
from typing import BinaryIO

from hadoopy.io.compress.files import PIECE_SIZE, DecompressingFile, damaged
from hadoopy.io.compress.members import PADDING

_BLOCK = 0x314159265359
_STREAM_END = 0x177245385090
_MARKER_BITS = 48
_CHECKSUM_BITS = 32
_HEADER = re.compile(rb"BZh[1-9]")
_FIRST_MARKER = 4
# A block holds 900,000 symbols of at most 20 bits.
_MAX_BLOCK_BITS = 8 * 2_400_000
# A block's own bits can spell a marker by chance, so a failed block is tried again up to the markers after it.
_MAX_FALSE_MARKERS = 4
_UNKNOWN = 1 << 62

# Whatever its shift, a marker fills the five bytes after the one that it starts in.
_PATTERNS = [
    (marker, shift, (marker << (8 - shift)).to_bytes(7, "big")[1:6])
    for marker in (_BLOCK, _STREAM_END)
    for shift in range(8)
]


class _Window:
    """A sliding part of the file, addressed in bits from the file's start."""

    def __init__(self, file: BinaryIO, start: int) -> None:
        self._file = file
        self._start = self._searched = start
        self._data = bytearray()
        self._markers: list[int] = []

    @property
    def end(self) -> int:
        return self._start + len(self._data)

    def bits(self, start: int, count: int) -> int | None:
        """None when the file ends first."""
        last = (start + count + 7) // 8
        while self.end < last:
            if not self._grow():
                return None
        number = int.from_bytes(self._data[start // 8 - self._start : last - self._start], "big")
        return number >> (8 * last - start - count) & ((1 << count) - 1)

    def next_marker(self, start: int, stop: int) -> int | None:
        """The first marker at or after the bit `start`, searching until the bit `stop` is in sight."""
        while (found := next((bit for bit in self._markers if bit >= start), None)) is None:
            if self._searched * 8 > stop or not self._search():
                return None
        return found

    def padding_at(self, offset: int) -> int:
        """Passes over the padding that is in sight from the byte `offset`, and gives its size."""
        rest = self._data[offset - self._start :]
        size = len(rest) - len(rest.lstrip(PADDING))
        self._searched = max(self._searched, offset + size)
        self.forget((offset + size) * 8)
        return size

    def forget(self, bit: int) -> None:
        count = min(bit // 8, self._searched) - self._start
        del self._data[:count]
        self._start += count
        self._markers = [marker for marker in self._markers if marker >= bit]

    def _grow(self) -> bool:
        data = self._file.read(PIECE_SIZE)
        self._data += data
        return bool(data)

    def _search(self) -> bool:
        # A marker is never in the last seven bytes of a sound file: a checksum follows it.
        while self.end - 7 <= self._searched:
            if not self._grow():
                return False
        first, last = self._searched - self._start, len(self._data) - 7
        found = []
        for marker, shift, pattern in _PATTERNS:
            at = first
            while (at := self._data.find(pattern, at + 1, last + 5)) >= 0:
                bit = (self._start + at - 1) * 8 + shift
                if self.bits(bit, _MARKER_BITS) == marker:
                    found.append(bit)
        self._markers += sorted(found)
        self._searched = self._start + last
        return True


class BlockReader:
    """Yields (position, data) for the blocks from `start` on.

    A block belongs to the split that holds the byte in which its marker starts, and that byte is its position.
    The first block belongs to the first split, so its position is 0.
    """

    def __init__(self, file: BinaryIO, start: int, name: str) -> None:
        self._start = start and max(start, _FIRST_MARKER + 1)
        self._name = name
        file.seek(self._start)
        self._window = _Window(file, self._start)

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        bit = self._first_marker() if self._start else self._stream_at(0)
        while bit is not None:
            self._window.forget(bit)
            marker = self._window.bits(bit, _MARKER_BITS)
            if self._window.bits(bit + _MARKER_BITS, _CHECKSUM_BITS) is None:
                raise self._truncated()
            if marker == _STREAM_END:
                bit = self._stream_at((bit + _MARKER_BITS + _CHECKSUM_BITS + 7) // 8)
            elif marker == _BLOCK:
                position = bit // 8 if bit // 8 > _FIRST_MARKER else 0
                data, bit = self._block_at(bit)
                yield position, data
            else:
                raise damaged(self._name, bit // 8, "the bzip2 data is corrupt: a block should start here")

    def _first_marker(self) -> int | None:
        # Finding none is no fault: the split that owns the block before this point checks how that block ends.
        return self._window.next_marker(self._start * 8, self._start * 8 + _MAX_BLOCK_BITS)

    def _stream_at(self, offset: int) -> int | None:
        while (byte := self._window.bits(offset * 8, 8)) is not None and offset and byte in PADDING:
            offset += self._window.padding_at(offset)
        if byte is None:
            return None
        header = self._window.bits(offset * 8, 32)
        if header is None:
            raise self._truncated()
        if not _HEADER.fullmatch(header.to_bytes(4, "big")):
            raise damaged(self._name, offset, "this is not bzip2 data, which starts with BZh")
        return (offset + _FIRST_MARKER) * 8

    def _block_at(self, start: int) -> tuple[bytes, int]:
        """The block's data, and the bit after it."""
        end = start + _CHECKSUM_BITS
        for _ in range(_MAX_FALSE_MARKERS):
            found = self._window.next_marker(end + _MARKER_BITS, start + _MAX_BLOCK_BITS)
            if found is None:
                break
            end = found
            decompressor = bz2.BZ2Decompressor()
            try:
                data = decompressor.decompress(self._as_stream(start, end))
            except OSError:
                continue
            if decompressor.eof:
                return data, end
        raise damaged(self._name, start // 8, "the bzip2 block that starts here is corrupt or truncated")

    def _as_stream(self, start: int, end: int) -> bytes:
        """A stream of this block alone, whose checksum is therefore the block's."""
        block = self._window.bits(start, end - start)
        checksum = self._window.bits(start + _MARKER_BITS, _CHECKSUM_BITS)
        assert block is not None and checksum is not None
        size = end - start + _MARKER_BITS + _CHECKSUM_BITS
        stream = (block << _MARKER_BITS | _STREAM_END) << _CHECKSUM_BITS | checksum
        return b"BZh9" + (stream << -size % 8).to_bytes((size + 7) // 8, "big")

    def _truncated(self) -> OSError:
        return damaged(self._name, self._window.end, "the bzip2 data is truncated")


class SplitFile(DecompressingFile):
    """The data from a split's first block to the end of the file."""

    def __init__(self, blocks: Iterator[tuple[int, bytes]], file: BinaryIO, end: int) -> None:
        super().__init__(self._measure(blocks, end), file)
        # How many of the bytes belong to the split: a huge number until one that does not has been read.
        self.owned = _UNKNOWN

    def _measure(self, blocks: Iterator[tuple[int, bytes]], end: int) -> Iterator[bytes]:
        for position, data in blocks:
            if position >= end:
                self.owned = min(self.owned, self.tell())
            yield data
