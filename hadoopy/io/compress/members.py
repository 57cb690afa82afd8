"""Formats whose files are a run of self-ending members: zlib, gzip, bzip2, xz and Zstandard."""

import struct
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, Protocol

from hadoopy.io.compress.files import PIECE_SIZE, READ_SIZE, Bytes, damaged

# What tapes, block devices, editors and `echo` leave after a member. No member starts with one of these.
PADDING = b"\0\t\n\r \x1a"
_GZIP_MAGIC = b"\x1f\x8b\x08"
_GZIP_HEADER_SIZE = 10
_LONGEST_GZIP_HEADER = 1 << 20
_HAS_HEADER_CHECKSUM, _HAS_EXTRA, _HAS_NAME, _HAS_COMMENT = 2, 4, 8, 16


class Decoder(Protocol):
    """The shape of the standard library's bzip2 and Zstandard decompressors."""

    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int) -> bytes: ...


class Inflater:
    """zlib's decompressor in that shape."""

    def __init__(self) -> None:
        self._zlib = zlib.decompressobj()
        self.eof = False
        self.needs_input = True
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        piece = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        self.needs_input = len(piece) < max_length
        return piece


class GzipInflater:
    """ISA-L's decompressor, for speed. It fails on a header that comes in parts, so that is gathered first."""

    def __init__(self) -> None:
        from isal import igzip_lib

        self._isal = igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_GZIP)
        # Its stub mistakes the error class for an instance.
        self._fault: type[Exception] = vars(igzip_lib)["IsalError"]
        self._opening: bytes | None = b""
        self.eof = False
        self.needs_input = True
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        if self._opening is not None:
            data = self._opening = self._opening + data
            if _ends_in_gzip_header(data):
                return b""
            self._opening = None
        try:
            piece = self._isal.decompress(data, max_length)
        except self._fault as error:
            raise ValueError(error) from None
        self.eof, self.needs_input, self.unused_data = self._isal.eof, self._isal.needs_input, self._isal.unused_data
        return piece


def _ends_in_gzip_header(data: bytes) -> bool:
    if not _GZIP_MAGIC.startswith(data[:3]):
        raise ValueError("it does not start as gzip does")
    if len(data) < _GZIP_HEADER_SIZE:
        return True
    flags, end = data[3], _GZIP_HEADER_SIZE
    if flags & _HAS_EXTRA:
        end += 2 + int.from_bytes(data[end : end + 2], "little")
    for text in (_HAS_NAME, _HAS_COMMENT):
        if flags & text:
            end = data.find(0, end) + 1 or len(data) + 1
    if end > _LONGEST_GZIP_HEADER:
        raise ValueError("its header does not end")
    return len(data) < end + (2 if flags & _HAS_HEADER_CHECKSUM else 0)


class GzipCompressor:
    """Writes the header that Hadoop does, with no time and no system, where zlib's own depends on the platform."""

    def __init__(self, level: int, strategy: int) -> None:
        self._zlib = zlib.compressobj(level, wbits=-zlib.MAX_WBITS, strategy=strategy)
        self._header = _GZIP_MAGIC + bytes(7)
        self._checksum = self._size = 0

    def compress(self, data: Bytes) -> bytes:
        self._checksum = zlib.crc32(data, self._checksum)
        self._size += len(data)
        header, self._header = self._header, b""
        return header + self._zlib.compress(data)

    def flush(self) -> bytes:
        return self._header + self._zlib.flush() + struct.pack("<II", self._checksum, self._size & 0xFFFFFFFF)


def read_members(
    file: BinaryIO, name: str, kind: str, new_decompressor: Callable[[], Decoder], fault: type[Exception]
) -> Iterator[bytes]:
    """Every member's data, in pieces of bounded size. `fault` is what the decompressor raises."""
    offset = 0
    data = file.read(READ_SIZE)
    # Even no data at all compresses to a few bytes. Hadoop forgives that in bzip2 alone.
    if not data and kind != "bzip2":
        raise damaged(
            name, 0, f"the file has no bytes, which is not valid {kind}. Remove it if it is meant to be empty."
        )
    while data or (data := file.read(READ_SIZE)):
        if offset:
            padded, data = data, data.lstrip(PADDING)
            offset += len(padded) - len(data)
            if not data:
                continue
        member = offset
        decompressor = new_decompressor()
        while True:
            try:
                piece = decompressor.decompress(data, PIECE_SIZE)
            except fault as error:
                problem = f"the {kind} member that starts at byte {member} is corrupt, or is not {kind} ({error})"
                if not member and not offset:
                    problem += ". If the file is plain text or of another kind, rename it to say so."
                raise damaged(name, offset, problem) from None
            offset += len(data)
            yield piece
            if decompressor.eof:
                break
            data = b""
            if decompressor.needs_input and not (data := file.read(READ_SIZE)):
                raise damaged(name, offset, f"the {kind} data is truncated")
        data = decompressor.unused_data
        offset -= len(data)
