"""The streams that `FileSystem.open`, `create` and `append` return."""

import io
import os
from collections.abc import Callable
from typing import Any, BinaryIO, Protocol, Self, TypeVar, runtime_checkable

from hadoopy.fs.meters import MeteredStream
from hadoopy.io.streams._streams import DataInputStream, DataOutputStream
from hadoopy.io.streams.errors import EOFException
from hadoopy.io.streams.file_adapters import WrappableInput, WrappableOutput

T = TypeVar("T")


@runtime_checkable
class Seekable(Protocol):
    """A stream that knows its offset and can move. `isinstance` goes by the two methods."""

    def seek(self, position: int, /) -> None: ...

    def getPos(self) -> int: ...


class FSDataInputStream(WrappableInput, DataInputStream, MeteredStream):
    """A seekable DataInput. `as_file()` gives it as a Python binary file."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._join_meter(reads=True)

    def __del__(self) -> None:
        self._report()

    def close(self) -> None:
        self._report()
        super().close()

    def getWrappedStream(self) -> Self:
        """This same stream, so that the two never differ in position."""
        return self

    def read(self, *args: Any) -> int:
        """`read()` gives a byte, and `read(buffer[, offset, length])` a count; -1 means the end.

        `read(position, buffer, offset, length)` reads there, and leaves the stream where it was.
        """
        return self._read_at(super().read, *args) if _is_positioned(args) else super().read(*args)

    def readFully(self, *args: Any) -> None:
        """`([position,] buffer[, offset, length])`: fills the range, or raises EOFException."""
        if _is_positioned(args):
            self._read_at(super().readFully, *args)
        else:
            super().readFully(*args)

    def _read_at(self, read: Callable[..., T], position: int, *args: object) -> T:
        if position < 0:
            raise EOFException(f"cannot read at the negative offset {position}")
        here = self.getPos()
        self._jump(position)
        try:
            return read(*args)
        finally:
            self._jump(here)

    def seek(self, position: int, /) -> None:
        """Moves to an offset. One past the end of the file raises EOFException."""
        if position > self.getPos() and position > self._length():
            raise EOFException(f"Cannot seek after EOF: offset {position} of {self._length()} bytes")
        self._jump(position)

    def _jump(self, position: int) -> None:
        self._report()
        super().seek(position)
        self._reported = position


def _is_positioned(args: tuple[object, ...]) -> bool:
    if len(args) == 1 and isinstance(args[0], int):
        raise TypeError("This read is Java's, and fills a bytearray. To be given bytes, call readNBytes(count)")
    return bool(args) and isinstance(args[0], int)


class FSDataOutputStream(WrappableOutput, DataOutputStream, MeteredStream):
    """A DataOutput that knows its position. On S3 nothing can be seen before `close`."""

    def __init__(self, file: BinaryIO, statistics: object = None) -> None:
        super().__init__(file)
        self._target = file
        self._join_meter(reads=False)

    def __del__(self) -> None:
        self._report()
        super().__del__()  # type: ignore[misc]

    def close(self) -> None:
        self._report()
        super().close()

    def getWrappedStream(self) -> Self:
        """This same stream, so that the two never differ in position."""
        return self

    def hflush(self) -> None:
        """Makes what was written visible to readers."""
        self.flush()
        if sync := getattr(self._target, "hsync", None):
            sync()

    def hsync(self) -> None:
        """Like `hflush`, and waits until the data is on disk."""
        self.hflush()
        if isinstance(self._target, io.BufferedWriter):
            os.fsync(self._target.fileno())

    sync = hflush
