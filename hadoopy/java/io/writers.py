"""Writers of text."""

from __future__ import annotations

import os
from typing import Self

from hadoopy.java.io.byte_streams import FileOutputStream
from hadoopy.java.io.printing import ByteSink, Closeable, Flushable, Printing
from hadoopy.java.lang._strings import substring, valueOf
from hadoopy.java.lang.builder import StringBuffer
from hadoopy.java.lang.objects import Described
from hadoopy.java.nio.charset import charset_of

_BUFFERED_CHARS = 8192


class Writer(Closeable, Flushable):
    def _emit(self, text: str) -> None:
        raise NotImplementedError

    def write(self, content: str | int | list[str], offset: int = 0, length: int | None = None) -> None:
        """Takes text, a char's number or a `char[]`."""
        if not isinstance(content, str):
            content = chr(content & 0xFFFF) if isinstance(content, int) else "".join(content)
        self._emit(content if length is None else substring(content, offset, offset + length))

    def append(self, text: object, start: int = 0, end: int | None = None) -> Self:
        self._emit(substring(valueOf(text), start, end))
        return self


class StringWriter(Writer, Described):
    def __init__(self, size: int = 16) -> None:
        self._buffer = StringBuffer()

    def _emit(self, text: str) -> None:
        self._buffer.append(text)

    def getBuffer(self) -> StringBuffer:
        return self._buffer

    def toString(self) -> str:
        return self._buffer.toString()

    def flush(self) -> None:
        """There is nowhere to flush to."""

    close = flush


class OutputStreamWriter(Writer):
    """As in Java, the last few thousand characters reach the stream only with `flush` or `close`."""

    LACKS = frozenset({"new(OutputStream,CharsetEncoder)"})

    def __init__(self, stream: ByteSink, charset: object = None) -> None:
        self._stream, self._charset = stream, charset_of(charset)
        self._held = StringBuffer()
        self._is_first, self._is_closed = True, False

    def _emit(self, text: str) -> None:
        if self._is_closed:
            raise OSError("Stream closed")
        if self._held.append(text).length() >= _BUFFERED_CHARS and not "\ud800" <= text[-1:] < "\udc00":
            self._drain()

    def _drain(self) -> None:
        if self._held.length():
            self._stream.write(self._charset.to_bytes(self._held.toString(), marked=self._is_first))
            self._held, self._is_first = StringBuffer(), False

    def flush(self) -> None:
        self._emit("")
        self._drain()
        self._stream.flush()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._drain()
            self._stream.close()


class FileWriter(OutputStreamWriter):
    """`FileWriter(file[, charset][, append])`."""

    LACKS = frozenset({"new(FileDescriptor)"})

    def __init__(self, path: str | os.PathLike[str], *options: object) -> None:
        charset = charset_of(next((option for option in options if not isinstance(option, bool)), None))
        super().__init__(FileOutputStream(path, True in options), charset)


class _Wrapper(Writer):
    _target: Writer

    def _emit(self, text: str) -> None:
        self._target.write(text)

    def flush(self) -> None:
        self._target.flush()

    def close(self) -> None:
        self._target.close()


class BufferedWriter(_Wrapper):
    def __init__(self, writer: Writer, size: int = _BUFFERED_CHARS) -> None:
        self._target = writer

    def newLine(self) -> None:
        self._emit("\n")


class PrintWriter(_Wrapper, Printing):
    """`PrintWriter(writer | stream[, autoFlush[, charset]])` or `PrintWriter(file[, charset])`."""

    def __init__(self, target: Writer | ByteSink | str | os.PathLike[str], *options: object) -> None:
        charset = next((option for option in options if not isinstance(option, bool)), None)
        if isinstance(target, str | os.PathLike):
            target = FileWriter(target, charset)
        self._target = target if isinstance(target, Writer) else OutputStreamWriter(target, charset)
        self._flushes_lines = True in options

    def _end_line(self) -> None:
        if self._flushes_lines:
            self.flush()
