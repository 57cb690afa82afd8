"""The streams that `createInputStream` and `createOutputStream` return, and the way from a user's own to a file."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Any, BinaryIO, TypeAlias, cast

from hadoopy.io.compress.files import READ_SIZE, Bytes, CompressingFile, DecompressingFile, Encoder, Writeable, damaged
from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.streams._streams import DataInputStream, DataOutputStream
from hadoopy.io.streams.file_adapters import WrappableInput, WrappableOutput
from hadoopy.java.object_model import AutoCloseable

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# What Java calls by these names: one of its own streams, or a Python file.
InputStream: TypeAlias = "DataInput | CompressionInputStream | IO[bytes] | IO[str]"
OutputStream: TypeAlias = "DataOutput | CompressionOutputStream | IO[bytes] | IO[str]"

_STREAM_NAME = "compressed stream"


class CompressionInputStream(AutoCloseable):
    """A stream of decompressed data, read from `in_`. A subclass implements `read(buffer, offset, length)`."""

    def __init__(self, in_: InputStream) -> None:
        self.in_: Any = in_

    def read(self, buffer: bytearray | memoryview | None = None, offset: int = 0, length: int | None = None, /) -> int:
        """Fills part of a bytearray and returns how many bytes it got, or with no argument gives one. -1 at the end."""
        raise NotImplementedError(f"{type(self).__name__} needs a read method")

    def read_bytes(self, count: int, /) -> bytes:
        """Up to `count` bytes, and none at the end."""
        buffer = bytearray(count)
        return bytes(buffer[: max(self.read(buffer, 0, count), 0)])

    def as_file(self) -> Any:
        """This stream as a Python binary file."""
        return DecompressingFile(iter(lambda: self.read_bytes(READ_SIZE), b""), self)

    def getPos(self) -> int:
        """How far the compressed data has been read."""
        return self.in_.getPos()

    def close(self) -> None:
        self.in_.close()


class CompressionOutputStream(AutoCloseable):
    """A stream that compresses into `out`. A subclass implements `write(data, offset, length)` and `finish`."""

    def __init__(self, out: OutputStream) -> None:
        self.out: Any = out

    def write(self, data: int | Bytes, offset: int = 0, length: int | None = None, /) -> None:
        """Takes one byte as an int, or `length` bytes of an array from `offset`."""
        raise NotImplementedError(f"{type(self).__name__} needs a write method")

    def finish(self) -> None:
        """Ends the compressed data, and leaves `out` open."""
        raise NotImplementedError(f"{type(self).__name__} needs a finish method")

    def resetState(self) -> None:
        """After `finish`, lets a further member follow."""

    def flush(self) -> None:
        self.out.flush()

    def close(self) -> None:
        with contextlib.closing(self.out):
            self.finish()


def _binary(stream: object) -> Any:
    """Java's System.in and System.out carry bytes, where Python's carry text."""
    if isinstance(stream, io.TextIOWrapper):
        stream.flush()
        return stream.buffer
    return stream


def _input_stream(stream: InputStream) -> DataInput:
    if isinstance(stream, DataInput):
        return stream
    return DataInputStream(stream.as_file() if isinstance(stream, CompressionInputStream) else _binary(stream))


class DecompressorStream(WrappableInput, DataInputStream, CompressionInputStream):
    """What the stock codecs' `createInputStream` returns."""

    def __init__(self, inp: InputStream, decode: Callable[[BinaryIO, str], Iterator[bytes]]) -> None:
        self.in_ = _input_stream(inp)
        DataInputStream.__init__(self, DecompressingFile(decode(self.in_.as_file(), _STREAM_NAME), self.in_))

    getPos = CompressionInputStream.getPos

    def as_file(self) -> BinaryIO:
        """This stream as a Python binary file."""
        return CompressionInputStream.as_file(self)


class SplitCompressionInputStream(CompressionInputStream):
    """The blocks from a split's start on. `getPos` passes the split's end with the first byte that is not its own."""

    def __init__(
        self, inp: InputStream, start: int, end: int, open_blocks: Callable[..., Iterator[tuple[int, bytes]]]
    ) -> None:
        super().__init__(_input_stream(inp))
        self._start, self._end = start, end
        self._blocks = open_blocks(self.in_.as_file(), start, _STREAM_NAME)
        self._position, self._block = next(self._blocks, (end, b""))
        self._block_position, self._used = self._position, 0

    def getAdjustedStart(self) -> int:
        return self._start

    def getAdjustedEnd(self) -> int:
        return self._end

    def getPos(self) -> int:
        return self._position

    def read(self, buffer: bytearray | memoryview | None = None, offset: int = 0, length: int | None = None, /) -> int:
        if buffer is None:
            return (self.read_bytes(1) or [-1])[0]
        if self._used == len(self._block):
            self._block_position, self._block = next(self._blocks, (self._block_position, b""))
            self._used = 0
        if not self._block:
            return -1
        piece = self._block[self._used : self._used + (len(buffer) - offset if length is None else length)]
        memoryview(buffer)[offset : offset + len(piece)] = piece
        self._used += len(piece)
        self._position = self._block_position + 1
        return len(piece)


class _StandardOutput(DataOutputStream):
    """Stays open, since Java lets a program print to a closed System.out and Python would raise."""

    def close(self) -> None:
        self.flush()


class CompressorStream(WrappableOutput, DataOutputStream, CompressionOutputStream):
    """What the stock codecs' `createOutputStream` returns."""

    def __init__(self, out: OutputStream, new_compressor: Callable[[], Encoder]) -> None:
        file = _binary(out)
        self.out = (_StandardOutput if file is getattr(sys.stdout, "buffer", None) else DataOutputStream)(file)
        self._file = CompressingFile(new_compressor, self.out.as_file())
        DataOutputStream.__init__(self, self._file)

    def finish(self) -> None:
        self.flush()
        self._file.finish()


def reader_through(create: Callable[[DataInput], Any], file: BinaryIO, name: str) -> BinaryIO:
    """A file over the stream that `create` makes, which may be a Java-style stream or a Python file."""
    inp = DataInputStream(file)
    closing = contextlib.ExitStack()
    closing.callback(file.close)

    def pieces() -> Iterator[bytes]:
        try:
            stream = closing.enter_context(contextlib.closing(create(inp)))
            read = stream.read_bytes if hasattr(stream, "read_bytes") else stream.read
            while piece := read(READ_SIZE):
                yield piece
        except (OSError, EOFError) as error:
            raise damaged(name, inp.getPos(), error) from error

    return cast(BinaryIO, io.BufferedReader(DecompressingFile(pieces(), closing)))


class WriterThrough(io.RawIOBase):
    """A file over the stream that `create` makes, which may be a Java-style stream or a Python file."""

    def __init__(self, create: Callable[[DataOutput], Any], file: Writeable) -> None:
        self._closing = contextlib.ExitStack()
        self._closing.callback(file.close)
        out = self._closing.enter_context(DataOutputStream(file))
        self._stream = self._closing.enter_context(contextlib.closing(create(out)))

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        content = bytes(data)
        if isinstance(self._stream, CompressionOutputStream):
            self._stream.write(content, 0, len(content))
        else:
            self._stream.write(content)
        return len(content)

    def close(self) -> None:
        super().close()
        self._closing.close()
