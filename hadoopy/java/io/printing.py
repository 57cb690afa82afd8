"""PrintStream, and the interfaces of `java.io`."""

from __future__ import annotations

import os
import sys
from typing import Protocol, Self

from hadoopy.java.lang._strings import substring, valueOf
from hadoopy.java.object_model import AutoCloseable


class Closeable(AutoCloseable):
    __slots__ = ()


class Flushable:
    __slots__ = ()

    def flush(self) -> None:
        raise NotImplementedError


class Serializable:
    __slots__ = ()


class ByteSink(Protocol):
    def write(self, data: bytes, /) -> object: ...

    def flush(self) -> None: ...

    def close(self) -> None: ...


class Console:
    """`sys.stdout` or `sys.stderr`, looked up at each write."""

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, data: bytes, /) -> None:
        stream = getattr(sys, self._name)
        if data.isascii() or not hasattr(stream, "buffer"):
            stream.write(data.decode("utf-8", "replace"))
        else:
            stream.flush()
            stream.buffer.write(data)

    def flush(self) -> None:
        getattr(sys, self._name).flush()

    close = flush


class Printing:
    """What PrintStream and PrintWriter share."""

    def _emit(self, text: str) -> None:
        raise NotImplementedError

    def _end_line(self) -> None:
        """A PrintWriter may flush here."""

    def print(self, value: object) -> None:
        self._emit(valueOf(value))

    def println(self, value: object = "") -> None:
        self._emit(valueOf(value) + "\n")
        self._end_line()

    def printf(self, *arguments: object) -> Self:
        from hadoopy.java.util.formatter import format_text

        self._emit(format_text(*arguments))
        self._end_line()
        return self

    format = printf

    def append(self, text: object, start: int = 0, end: int | None = None) -> Self:
        self._emit(substring(valueOf(text), start, end))
        return self

    def checkError(self) -> bool:
        """Always False: a write that fails raises its error."""
        return False


class PrintStream(Printing, Closeable, Flushable):
    """`PrintStream(stream[, autoFlush[, charset]])` or `PrintStream(file[, charset])`."""

    def __init__(self, target: ByteSink | str | os.PathLike[str], *options: object) -> None:
        if isinstance(target, str | os.PathLike):
            from hadoopy.java.io.byte_streams import FileOutputStream

            target = FileOutputStream(target)
        self._target = target
        self._charset = next((option for option in options if not isinstance(option, bool)), None)

    def _emit(self, text: str) -> None:
        if self._charset is None and text.isascii():
            self._target.write(text.encode())
        else:
            from hadoopy.java.nio.charset import charset_of

            self._target.write(charset_of(self._charset).to_bytes(text))

    def write(self, data: int | bytes | str, offset: int = 0, length: int | None = None) -> None:
        """Also takes a `str`, so that Python's `print` can write here."""
        if isinstance(data, str):
            self._emit(data)
        else:
            self._target.write(bytes([data & 255] if isinstance(data, int) else data[offset:][:length]))

    def flush(self) -> None:
        self._target.flush()

    def close(self) -> None:
        self._target.close()
