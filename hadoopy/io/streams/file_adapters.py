"""A DataInput or a DataOutput seen as a Python binary file."""

import io
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class ByteSource(Protocol):
    def read(self, size: int, /) -> bytes: ...
    def close(self) -> object: ...


class ByteSink(Protocol):
    def write(self, data: bytes, /) -> object: ...
    def close(self) -> object: ...


class _ReadsBytes(Protocol):
    def read_bytes(self, count: int, /) -> bytes: ...


class _View(io.BufferedIOBase):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def tell(self) -> int:
        return self._stream.getPos()

    def close(self) -> None:
        if not self.closed:
            try:
                super().close()
            finally:
                self._stream.close()

    def __del__(self) -> None:
        """Dropping a view leaves its stream open."""


class InputFile(_View):
    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1, /) -> bytes:
        return self._stream.read_bytes(-1 if size is None else size)

    def read1(self, size: int = -1, /) -> bytes:
        return self.read(io.DEFAULT_BUFFER_SIZE if size < 0 else size)

    def peek(self, size: int = 0, /) -> bytes:
        """Lets `readline` find the end of a line without reading byte by byte."""
        return self._stream._peek()

    def seekable(self) -> bool:
        return hasattr(self._stream, "seekable") and self._stream.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if not self.seekable():
            raise io.UnsupportedOperation("this stream cannot seek")
        if whence != io.SEEK_SET:
            offset += self.tell() if whence == io.SEEK_CUR else self._stream._length()
        self._stream.seek(offset)
        return offset


class OutputFile(_View):
    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer", /) -> int:
        view = memoryview(data)
        self._stream.write(view)
        return view.nbytes

    def flush(self) -> None:
        self._stream.flush()


class Wrappable:
    """Lets `io.TextIOWrapper` take a Java-style stream, as InputStreamReader and OutputStreamWriter would."""

    closed = False

    def readable(self) -> bool:
        return hasattr(self, "read")

    def writable(self) -> bool:
        return hasattr(self, "write")

    def close(self) -> None:
        self.closed = True
        super().close()  # type: ignore[misc]


class WrappableInput(Wrappable):
    def read1(self: _ReadsBytes, size: int = -1, /) -> bytes:
        return self.read_bytes(io.DEFAULT_BUFFER_SIZE if size < 0 else size)

    def flush(self) -> None:
        """Does nothing: a wrapper calls it when it closes."""


class WrappableOutput(Wrappable):
    def seekable(self) -> bool:
        return False
