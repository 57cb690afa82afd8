"""Binary files that decompress as they are read and compress as they are written."""

import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

Bytes: TypeAlias = bytes | bytearray | memoryview

READ_SIZE = 1 << 16
PIECE_SIZE = 1 << 18


class Closeable(Protocol):
    def close(self) -> object: ...


class Readable(Closeable, Protocol):
    """As much of a binary file as a decoder needs."""

    def read(self, size: int, /) -> bytes: ...


class Writeable(Closeable, Protocol):
    """As much of a binary file as an encoder needs."""

    def write(self, data: bytes, /) -> object: ...
    def flush(self) -> object: ...


def damaged(name: str, offset: int, problem: object) -> OSError:
    return OSError(f"{name}, byte {offset}: {problem}")


def read_up_to(file: Readable, count: int) -> bytes:
    """`count` bytes, or fewer at the end of the file. Memory grows only with the bytes that arrive."""
    pieces = []
    while count and (piece := file.read(min(count, 1 << 20))):
        pieces.append(piece)
        count -= len(piece)
    return b"".join(pieces)


class Encoder(Protocol):
    """The shape of the standard library's compressors: `flush` ends the member."""

    def compress(self, data: Bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class DecompressingFile(io.RawIOBase):
    """Serves the pieces that a decoder makes of `file`."""

    def __init__(self, pieces: Iterator[bytes], file: Closeable) -> None:
        self._pieces = pieces
        self._file = file
        self._rest = memoryview(b"")
        self._position = 0
        self._failure: OSError | None = None

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        target = memoryview(buffer).cast("B")
        while not self._rest:
            piece = self._next_piece()
            if piece is None:
                return 0
            self._rest = memoryview(piece)
        count = min(len(target), len(self._rest))
        target[:count] = self._rest[:count]
        self._rest = self._rest[count:]
        self._position += count
        return count

    def _next_piece(self) -> bytes | None:
        # A generator that has raised looks finished, which would pass for the end of the data.
        if self._failure:
            raise self._failure
        try:
            return next(self._pieces, None)
        except OSError as error:
            self._failure = error
            raise

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._file.close()

    def __del__(self) -> None:
        """Dropping a stream leaves the one below it open, as in Java."""


class CompressingFile(io.RawIOBase):
    """Writes one member to `file`, and another after each `finish` that more data follows."""

    def __init__(self, new_compressor: Callable[[], Encoder], file: Writeable) -> None:
        self._file = file
        self._new_compressor = new_compressor
        self._compressor: Encoder | None = new_compressor()

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        if self.closed:
            raise OSError("the compressed stream is closed")
        view = memoryview(data).cast("B")
        for start in range(0, len(view), PIECE_SIZE):
            self._compressor = self._compressor or self._new_compressor()
            self._file.write(self._compressor.compress(view[start : start + PIECE_SIZE]))
        return len(view)

    def finish(self) -> None:
        """Ends the current member, and leaves the file below open."""
        compressor, self._compressor = self._compressor, None
        if compressor:
            self._file.write(compressor.flush())
            self._file.flush()

    def close(self) -> None:
        if self.closed:
            return
        try:
            self.finish()
        finally:
            super().close()
            self._file.close()

    def __del__(self) -> None:
        """An abandoned stream stays unfinished, so that it cannot pass for a whole one."""
