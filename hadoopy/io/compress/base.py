"""What every codec can do. A codec has Java's two stream calls, and the engine's calls on binary files and bytes."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from hadoopy.conf import Configuration
from hadoopy.io.compress.files import Bytes, CompressingFile, DecompressingFile, Encoder, Writeable
from hadoopy.io.compress.streams import (
    CompressionInputStream,
    CompressorStream,
    DecompressorStream,
    InputStream,
    OutputStream,
    WriterThrough,
    reader_through,
)
from hadoopy.java.object_model import JavaEnum, JavaObject, fast_path

if TYPE_CHECKING:
    from hadoopy.io.compress.bzip2 import SplitFile


class SizeLimitError(OSError):
    """Data expands past the size that its reader allows."""


class Compressor:
    """A handle to pass to `createOutputStream`. The stock streams keep their state themselves."""


class Decompressor:
    """A handle to pass to `createInputStream`."""


class _KeptBuffer(io.BytesIO):
    def close(self) -> None:
        """Stays readable after the stream above it has closed."""


class CompressionCodec(JavaObject):
    """A compression format. Your own needs `createInputStream`, `createOutputStream` and `getDefaultExtension`."""

    # These two signatures let a user's own codec take the second argument or leave it out.
    def createInputStream(self, inp: InputStream, /, *decompressor: Any, **named: Any) -> Any:
        """A stream of the data that `inp` holds in compressed form."""
        raise NotImplementedError(f"{type(self).__name__} must define createInputStream")

    def createOutputStream(self, out: OutputStream, /, *compressor: Any, **named: Any) -> Any:
        """A stream that compresses into `out`."""
        raise NotImplementedError(f"{type(self).__name__} must define createOutputStream")

    def getDefaultExtension(self) -> str:
        """The ending of this format's file names, with its dot."""
        raise NotImplementedError(f"{type(self).__name__} must define getDefaultExtension")

    def createCompressor(self) -> Compressor:
        """What `CodecPool` lends for `createOutputStream`."""
        return Compressor()

    def createDecompressor(self) -> Decompressor:
        """What `CodecPool` lends for `createInputStream`."""
        return Decompressor()

    def open_reader(self, file: BinaryIO, name: str) -> BinaryIO:
        """The decompressed data of `file`, which it closes in turn. Errors call the file `name`."""
        if decode := fast_path(self, "_decode", "createInputStream"):
            return cast(BinaryIO, io.BufferedReader(DecompressingFile(decode(file, name), file)))
        return reader_through(self.createInputStream, file, name)

    def open_writer(self, file: Writeable) -> BinaryIO:
        """A file that compresses into `file`. Closing it finishes the data and closes `file`."""
        if new_compressor := fast_path(self, "_new_compressor", "createOutputStream"):
            return cast(BinaryIO, CompressingFile(new_compressor, file))
        return cast(BinaryIO, WriterThrough(self.createOutputStream, file))

    def compress(self, data: Bytes) -> bytes:
        """`data` as a whole compressed file."""
        if new_compressor := fast_path(self, "_new_compressor", "createOutputStream"):
            compressor = new_compressor()
            return compressor.compress(data) + compressor.flush()
        buffer = _KeptBuffer()
        with self.open_writer(buffer) as writer:
            writer.write(data)
        return buffer.getvalue()

    def decompress(self, data: Bytes, limit: int = 2**31 - 1) -> bytes:
        """The reverse of `compress`. A result of over `limit` bytes is an error."""
        name = "compressed block"
        decode = fast_path(self, "_decode", "createInputStream") or self._decode_through_stream
        result = io.BytesIO()
        for piece in decode(io.BytesIO(data), name):
            if result.tell() + len(piece) > limit:
                raise SizeLimitError(f"a {name} expands to more than {limit} bytes")
            result.write(piece)
        return result.getvalue()

    def _decode_through_stream(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        with self.open_reader(file, name) as reader:
            yield from iter(lambda: reader.read(io.DEFAULT_BUFFER_SIZE), b"")


class SplittableCompressionCodec(CompressionCodec):
    """A format whose files can be read from the middle, so that several maps share one."""

    class READ_MODE(JavaEnum):
        """Whether a stream tells where its blocks start."""

        CONTINUOUS = 0
        BYBLOCK = 1

    def open_blocks(self, file: BinaryIO, start: int, name: str) -> Iterator[tuple[int, bytes]]:
        """The position and data of each block at or after `start`. A split owns the positions in its range."""
        raise NotImplementedError(f"{type(self).__name__} must define open_blocks")

    def open_split(self, file: BinaryIO, start: int, end: int, name: str) -> "SplitFile":
        """The data from the split's first block on, as a file whose `owned` says how much of it is the split's."""
        from hadoopy.io.compress.bzip2 import SplitFile

        return SplitFile(self.open_blocks(file, start, name), file, end)


class StockCodec(CompressionCodec):
    """A codec made of a decoder and a compressor, which the engine calls without Java's streams in between."""

    _conf: Configuration | None = None

    def setConf(self, conf: Configuration | None) -> None:
        """Takes the settings that choose levels and buffer sizes."""
        self._conf = conf

    def getConf(self) -> Configuration | None:
        """The settings given to `setConf`."""
        return self._conf

    def createInputStream(self, inp: InputStream, decompressor: object = None) -> CompressionInputStream:
        """A stream of the data that `inp` holds in compressed form, every member of it."""
        return DecompressorStream(inp, self._decode)

    def createOutputStream(self, out: OutputStream, compressor: object = None) -> CompressorStream:
        """A stream that compresses into `out`."""
        return CompressorStream(out, self._new_compressor)

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        raise NotImplementedError

    def _new_compressor(self) -> Encoder:
        raise NotImplementedError

    def _number(self, name: str, default: int, allowed: range) -> int:
        number = default if self._conf is None else self._conf.getInt(name, default)
        if number not in allowed:
            raise ValueError(f"{name} is {number}, but must be from {allowed[0]} to {allowed[-1]}")
        return number

    def _choice(self, name: str, default: str, choices: dict[str, int]) -> int:
        choice = default if self._conf is None else self._conf.getTrimmed(name, default)
        if choice not in choices:
            raise ValueError(f"{name} is {choice!r}, but must be one of {', '.join(choices)}")
        return choices[choice]
