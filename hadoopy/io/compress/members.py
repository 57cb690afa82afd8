"""Formats whose files are a run of self-ending members: zlib, gzip, bzip2 and Zstandard."""

import struct
import zlib
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, Protocol

from hadoopy.io.compress.files import PIECE_SIZE, READ_SIZE, damaged

ZLIB_WINDOW = zlib.MAX_WBITS
GZIP_WINDOW = zlib.MAX_WBITS + 16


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

    def __init__(self, window: int) -> None:
        self._zlib = zlib.decompressobj(window)
        self.eof = False
        self.needs_input = True
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        piece = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        self.needs_input = len(piece) < max_length
        return piece


class GzipCompressor:
    """Writes the header that Hadoop does, with no time and no system, where zlib's own depends on the platform."""

    def __init__(self, level: int, strategy: int) -> None:
        self._zlib = zlib.compressobj(level, wbits=-ZLIB_WINDOW, strategy=strategy)
        self._header = b"\x1f\x8b\x08" + bytes(7)
        self._checksum = self._size = 0

    def compress(self, data: Any) -> bytes:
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
        member = offset
        decompressor = new_decompressor()
        while True:
            try:
                piece = decompressor.decompress(data, PIECE_SIZE)
            except fault as error:
                problem = f"the {kind} member that starts at byte {member} is corrupt, or is not {kind} ({error})"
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
