"""Static helpers for Writables and for streams."""

import codecs
import contextlib
import enum
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any, Protocol, TypeVar, runtime_checkable

from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.streams.errors import EOFException
from hadoopy.io.streams.file_adapters import ByteSource
from hadoopy.io.writables import _raw
from hadoopy.io.writables._serializer import copy_into, new_instance, to_bytes
from hadoopy.io.writables._text import Text
from hadoopy.io.writables._writable import Writable

T = TypeVar("T")
P = TypeVar("P", bound=str | os.PathLike[str])
Folder = TypeVar("Folder", contravariant=True)
E = TypeVar("E", bound=enum.Enum)

_NULL_LENGTH = -1
_GZIP_WINDOW = 31
_GZIP_HEADER = bytes.fromhex("1f8b08000000000000ff")
_MOST_INFLATED_BYTES = 1 << 30
_COPY_SIZE = 1 << 16

Input = DataInput | ByteSource


class _Closes(Protocol):
    def close(self) -> object: ...


@runtime_checkable
class _FilenameFilter(Protocol[Folder]):
    def accept(self, folder: Folder, name: str, /) -> bool: ...


def counted(count: int) -> range:
    """The range for a number of elements that the data claims."""
    if count < 0:
        raise OSError(f"{count} is not a possible number of elements: the data is corrupt, or of another type")
    return range(count)


def _inflate(packed: bytes) -> bytes:
    import zlib

    inflater = zlib.decompressobj(_GZIP_WINDOW)
    try:
        content = inflater.decompress(packed, _MOST_INFLATED_BYTES)
    except zlib.error as error:
        raise OSError(f"a compressed field is corrupt: {error}") from None
    if not inflater.eof:
        raise OSError("a compressed field is cut short, or holds more than 1 GB")
    return content


class WritableUtils:
    """Wire forms for use in `write` and `readFields`, and copying of Writables."""

    writeVInt = staticmethod(_raw.write_vint)
    writeVLong = staticmethod(_raw.write_vlong)
    readVInt = staticmethod(_raw.read_vint)
    readVLong = staticmethod(_raw.read_vlong)
    getVIntSize = staticmethod(_raw.vint_size)
    decodeVIntSize = staticmethod(_raw.vint_size_at)
    writeString = staticmethod(_raw.write_string)
    readString = staticmethod(_raw.read_string)

    @staticmethod
    def isNegativeVInt(first: int) -> bool:
        """Whether a variable-length number is negative, given its first byte, signed or not."""
        return 0x80 <= first & 0xFF < 0x88 or first & 0xFF >= 0x90

    @staticmethod
    def readVIntInRange(inp: DataInput, lower: int, upper: int) -> int:
        number = _raw.read_vlong(inp)
        if not lower <= number <= upper:
            raise OSError(f"expected a number from {lower} to {upper}, but the data holds {number}")
        return number

    @staticmethod
    def readStringSafely(inp: DataInput, maxLength: int) -> str:
        """Reads a Text as a str, refusing one of more than `maxLength` bytes."""
        length = _raw.read_vint(inp)
        if not 0 <= length <= maxLength:
            raise ValueError(f"expected a string of at most {maxLength} bytes, but its length is {length}")
        return Text.decode(inp.read_exactly(length))

    @staticmethod
    def writeStringArray(out: DataOutput, strings: Sequence[str | None]) -> None:
        out.writeInt(len(strings))
        for text in strings:
            _raw.write_string(out, text)

    @staticmethod
    def readStringArray(inp: DataInput) -> list[str | None] | None:
        count = inp.readInt()
        return None if count == _NULL_LENGTH else [_raw.read_string(inp) for _ in counted(count)]

    @staticmethod
    def writeCompressedByteArray(out: DataOutput, content: bytes | None) -> int:
        """Writes bytes, or None, with gzip. Returns the compressed size as a percentage."""
        import zlib

        if content is None:
            out.writeInt(_NULL_LENGTH)
            return -1
        packed = _GZIP_HEADER + zlib.compress(content, wbits=_GZIP_WINDOW)[len(_GZIP_HEADER) :]
        out.writeInt(len(packed))
        out.write(packed)
        return 100 * len(packed) // len(content) if content else 0

    @staticmethod
    def readCompressedByteArray(inp: DataInput) -> bytes | None:
        length = inp.readInt()
        return None if length == _NULL_LENGTH else _inflate(inp.read_exactly(length))

    @staticmethod
    def skipCompressedByteArray(inp: DataInput) -> None:
        WritableUtils.skipFully(inp, inp.readInt())

    @staticmethod
    def writeCompressedString(out: DataOutput, text: str | None) -> int:
        return WritableUtils.writeCompressedByteArray(out, None if text is None else Text.encode(text))

    @staticmethod
    def readCompressedString(inp: DataInput) -> str | None:
        content = WritableUtils.readCompressedByteArray(inp)
        return None if content is None else Text.decode(content)

    @staticmethod
    def writeCompressedStringArray(out: DataOutput, strings: Sequence[str | None] | None) -> None:
        out.writeInt(_NULL_LENGTH if strings is None else len(strings))
        for text in strings or ():
            WritableUtils.writeCompressedString(out, text)

    @staticmethod
    def readCompressedStringArray(inp: DataInput) -> list[str | None] | None:
        count = inp.readInt()
        return None if count == _NULL_LENGTH else [WritableUtils.readCompressedString(inp) for _ in counted(count)]

    @staticmethod
    def writeEnum(out: DataOutput, constant: enum.Enum) -> None:
        """Writes the constant's name."""
        Text.writeString(out, constant.name)

    @staticmethod
    def readEnum(inp: DataInput, enumType: type[E]) -> E:
        name = Text.readString(inp)
        if name not in enumType.__members__:
            raise ValueError(f"{enumType.__name__} has no constant {name!r}")
        return enumType[name]

    @staticmethod
    def skipFully(inp: DataInput, length: int) -> None:
        IOUtils.skipFully(inp, length)

    @staticmethod
    def clone(original: T, conf: object = None) -> T:
        """A new Writable with the same value."""
        twin = new_instance(type(original), conf)
        copy_into(original, twin)
        return twin

    @staticmethod
    def cloneInto(target: Writable, source: Writable) -> None:
        """Gives `target`, which comes first, the value of `source`."""
        copy_into(source, target)

    @staticmethod
    def toByteArray(*writables: Writable | Sequence[Writable]) -> bytes:
        """The wire forms of Writables, one after another."""
        if len(writables) == 1 and isinstance(writables[0], list | tuple):
            writables = tuple(writables[0])
        return b"".join(map(to_bytes, writables))


def pieces_of(stream: Input, limit: int = sys.maxsize) -> Iterable[bytes]:
    read = stream.read_bytes if hasattr(stream, "read_bytes") else stream.read
    while limit > 0 and (piece := read(min(limit, _COPY_SIZE))):
        limit -= len(piece)
        yield piece


def _require_all(wanted: int, got: int) -> None:
    if got < wanted:
        raise EOFException(f"the data ended early: {wanted} bytes were needed, and {got} were left")


def _exactly(stream: Any, count: int | None) -> Iterable[bytes]:
    """The next `count` bytes in pieces, or all that are left."""
    if isinstance(stream, io.TextIOWrapper):
        stream = stream.buffer
    got = 0
    for piece in pieces_of(stream, sys.maxsize if count is None else count):
        got += len(piece)
        yield piece
    _require_all(count or 0, got)


def _copy(pieces: Iterable[bytes], target: Any) -> None:
    if not isinstance(target, io.TextIOBase):
        for piece in pieces:
            target.write(piece)
    elif hasattr(target, "buffer"):
        target.flush()  # What was printed before comes first.
        _copy(pieces, target.buffer)
    else:  # A notebook's output takes only text.
        target.writelines(codecs.iterdecode(pieces, "utf-8", "replace"))


class IOUtils:
    """Helpers for streams. They take hadoopy's streams and Python's binary files alike."""

    @staticmethod
    def copyBytes(
        source: Input | IO[str],
        target: Any,
        size_or_conf: object = None,
        close: bool = True,
        *,
        count: int | None = None,
    ) -> None:
        """Copies all of `source`, then closes both unless `close` is false. `sys.stdout` is only flushed.

        The third argument is Hadoop's buffer size, or a Configuration, and changes nothing. To copy an exact number
        of bytes, which Java asks for with a `long` in that place, give `count`.
        """
        try:
            _copy(_exactly(source, count), target)
            target.flush()
        except BaseException:
            if close:
                IOUtils.closeStreams(target, source)
            raise
        if close:
            with contextlib.closing(source):
                if not _is_standard(target):
                    target.close()

    @staticmethod
    def readFully(stream: Input, buffer: bytearray, offset: int, length: int) -> None:
        """Fills `length` bytes of `buffer` from `offset`."""
        if not isinstance(buffer, bytearray | memoryview):
            raise TypeError(f"this call fills its argument, so it takes a bytearray, not {type(buffer).__name__}")
        if offset < 0 or not 0 <= length <= len(buffer) - offset:
            raise IndexError(f"{length} bytes at offset {offset} are outside an array of {len(buffer)}")
        for piece in _exactly(stream, length):
            buffer[offset : offset + len(piece)] = piece
            offset += len(piece)

    @staticmethod
    def readFullyToByteArray(stream: Input) -> bytes:
        """All that is left."""
        return b"".join(pieces_of(stream))

    @staticmethod
    def skipFully(stream: Input, length: int) -> None:
        _require_all(
            length, stream.skip(length) if hasattr(stream, "skip") else sum(map(len, pieces_of(stream, length)))
        )

    @staticmethod
    def closeStream(stream: _Closes | None) -> None:
        """Closes a stream, or None, and ignores an OSError. Meant for `finally` blocks."""
        if stream is not None and not _is_standard(stream):
            with contextlib.suppress(OSError):
                stream.close()

    @staticmethod
    def closeStreams(*streams: _Closes | None) -> None:
        for stream in streams:
            IOUtils.closeStream(stream)

    @staticmethod
    def cleanupWithLogger(logger: object, *streams: _Closes | None) -> None:
        IOUtils.closeStreams(*streams)

    cleanup = cleanupWithLogger

    @staticmethod
    def listDirectory(folder: P, accept: _FilenameFilter[P] | Callable[[P, str], bool] | None = None) -> list[str]:
        """The names in a local folder, sorted. `accept(folder, name)` may choose among them."""
        test = accept.accept if isinstance(accept, _FilenameFilter) else accept
        return sorted(name for name in os.listdir(folder) if test is None or test(folder, name))


def _is_standard(stream: object) -> bool:
    """Java lets a program print to a closed System.out; Python would raise."""
    return any(stream is own or stream is getattr(own, "buffer", None) for own in (sys.stdout, sys.stderr))
