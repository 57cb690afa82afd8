"""Streams of bytes. Every one is also a DataInput or a DataOutput, and has a buffer."""

from __future__ import annotations

import io
import os
from typing import BinaryIO, Self

from hadoopy.io.streams import _streams
from hadoopy.io.streams._data import DataInput, DataOutput, DataOutputBuffer
from hadoopy.java.nio.charset import charset_of

InputStream = DataInput
OutputStream = DataOutput


def python_file(stream: BinaryIO | DataInput | DataOutput) -> BinaryIO:
    """A Java-style stream as a Python binary file."""
    return stream.as_file() if isinstance(stream, DataInput | DataOutput) else stream


def _open(path: str | os.PathLike[str] | int, mode: str) -> io.FileIO:
    try:
        return io.FileIO(path, mode)
    except OSError as error:  # Java has the one exception for every cause.
        raise FileNotFoundError(f"{path} ({error.strerror})") from None


class DataInputStream(_streams.DataInputStream):
    """Gives back a stream that is a DataInput already, since a second buffer would read ahead of the first."""

    def __new__(cls, stream: Self, size: int = 0) -> Self:
        is_plain = cls.__module__ == __name__
        return stream if is_plain and isinstance(stream, DataInput) else super().__new__(cls)

    def __init__(self, stream: BinaryIO, size: int = 0) -> None:
        if stream is not self:
            super().__init__(python_file(stream))


class DataOutputStream(_streams.DataOutputStream):
    """Gives back a stream that is a DataOutput already, so that what is written reaches it at once."""

    def __new__(cls, stream: Self, size: int = 0) -> Self:
        is_plain = cls.__module__ == __name__
        return stream if is_plain and isinstance(stream, DataOutput) else super().__new__(cls)

    def __init__(self, stream: BinaryIO, size: int = 0) -> None:
        if stream is not self:
            super().__init__(python_file(stream))


BufferedInputStream = DataInputStream
BufferedOutputStream = DataOutputStream


class FileInputStream(_streams.DataInputStream):
    LACKS = frozenset({"new(FileDescriptor)"})

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(_open(path, "r"))


class FileOutputStream(_streams.DataOutputStream):
    """As in Java, what `write` is given reaches the file at once."""

    LACKS = frozenset({"new(FileDescriptor)"})

    def __init__(self, path: str | os.PathLike[str] | int, append: bool = False) -> None:
        super().__init__(_open(path, "a" if append else "w"))

    def write(self, data: int | bytes | bytearray | memoryview, offset: int = 0, length: int | None = None, /) -> None:
        super().write(data, offset, length)
        self.flush()


class ByteArrayInputStream(_streams.DataInputStream):
    def __init__(self, data: bytes | bytearray, offset: int = 0, length: int | None = None) -> None:
        super().__init__(io.BytesIO(data[offset:][:length]))
        self._mark = 0

    def markSupported(self) -> bool:
        return True

    def mark(self, limit: int) -> None:
        self._mark = self.getPos()

    def reset(self) -> None:
        self.seek(self._mark)

    def close(self) -> None:
        """Does nothing, as in Java."""


class ByteArrayOutputStream(DataOutputBuffer):
    def toByteArray(self) -> bytearray:
        return bytearray(self.getData())

    def toString(self, charset: object = None) -> str:
        return charset_of(charset).to_text(self.getData())

    def __str__(self) -> str:
        return self.toString()
