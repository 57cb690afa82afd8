"""Readers of text."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO, TextIO

from hadoopy.io.streams._data import DataInput
from hadoopy.java._values import joined, units
from hadoopy.java.io.byte_streams import FileInputStream, python_file
from hadoopy.java.io.printing import Closeable
from hadoopy.java.nio.charset import CharacterCodingException, charset_of

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import Stream


class _Decoder(io.TextIOWrapper):
    def __del__(self) -> None:
        """Dropping a reader leaves its stream open."""


class _Text:
    """A text file that readers which wrap each other share, with what has been taken from it but not yet read."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.ahead = file, ""
        self.marked: list[str] | None = None  # the lines read since `mark`
        self.room = 0  # how much more of them is to be kept
        self.again: list[str] = []  # the lines to read again after `reset`, the next one last

    def line(self) -> str:
        """The next line with its end, or what is left of it."""
        line, self.ahead = self.ahead, ""
        try:
            if line:
                return joined(line)
            line = self.again.pop() if self.again else self.file.readline()
        except UnicodeDecodeError as error:
            raise CharacterCodingException(f"Input length = {error.end - error.start}") from None
        except ValueError:
            raise OSError("Stream closed") from None
        if self.marked is not None:
            self.marked.append(line)
            self.marked, self.room = self.marked if self.room >= 0 else None, self.room - len(line)
        return line

    def take(self, count: int) -> str:
        pieces = []
        while count > 0 and (line := self.ahead or units(self.line())):
            pieces.append(line[:count])
            self.ahead, count = line[count:], count - len(line)
        return "".join(pieces)


class Reader(Closeable):
    LACKS = frozenset({"read(CharBuffer)"})
    _text: _Text

    def read(self, buffer: list[str] | None = None, offset: int = 0, length: int | None = None) -> int:
        """The next char's number; or, given a list, how many chars it was filled with. At the end, -1."""
        if buffer is None:
            return ord(char) if (char := self._text.take(1)) else -1
        count = len(buffer) if length is None else length
        chars = self._text.take(count)
        buffer[offset : offset + len(chars)] = chars
        return len(chars) if chars or not count else -1

    def read_text(self) -> str:
        """All that is left."""
        return "".join(iter(self._text.line, ""))

    def skip(self, count: int) -> int:
        return len(self._text.take(count))

    def ready(self) -> bool:
        self._text.ahead = units(self._text.line())
        return bool(self._text.ahead)

    def close(self) -> None:
        self._text.ahead = ""
        self._text.file.close()


class StringReader(Reader):
    def __init__(self, text: str) -> None:
        self._text = _Text(io.StringIO(text, newline=""))


class InputStreamReader(Reader):
    LACKS = frozenset({"read(CharBuffer)", "new(InputStream,CharsetDecoder)"})

    def __init__(self, stream: BinaryIO | DataInput, charset: object = None, *, strict: bool = False) -> None:
        file, encoding = python_file(stream), charset_of(charset)
        opening = file.peek(4) if encoding.name() in ("UTF-16", "UTF-32") and hasattr(file, "peek") else b""
        self._text = _Text(_Decoder(file, encoding.codec_for(opening), "strict" if strict else "replace", newline=""))


class FileReader(InputStreamReader):
    LACKS = frozenset({"read(CharBuffer)", "new(FileDescriptor)"})

    def __init__(self, path: str | os.PathLike[str], charset: object = None) -> None:
        super().__init__(FileInputStream(path), charset)


class BufferedReader(Reader):
    """Wraps a Reader or a Python text file. `for` gives its lines."""

    def __init__(self, reader: Reader | TextIO, size: int = 8192) -> None:
        self._text = reader._text if isinstance(reader, Reader) else _Text(reader)

    def readLine(self) -> str | None:
        line = self._text.line()
        return line.rstrip("\r\n") if line else None

    def markSupported(self) -> bool:
        return True

    def mark(self, limit: int) -> None:
        text = self._text
        text.marked, text.room = [joined(text.ahead)], max(limit, 8192)

    def reset(self) -> None:
        text = self._text
        if text.marked is None:
            raise OSError("Stream not marked")
        text.again += filter(None, reversed(text.marked))
        text.ahead = ""
        self.mark(text.room + sum(map(len, text.marked)))

    def __iter__(self) -> Iterator[str]:
        return iter(self.readLine, None)

    def lines(self) -> Stream[str]:
        from hadoopy.java.util.stream.streams import Stream

        return Stream(self)


class LineNumberReader(BufferedReader):
    LACKS = frozenset({"read()", "read(char[])", "read(char[],int,int)", "read(CharBuffer)", "skip(long)", "reset()"})
    _line_number = 0

    def readLine(self) -> str | None:
        line = super().readLine()
        self._line_number += line is not None
        return line

    def getLineNumber(self) -> int:
        return self._line_number

    def setLineNumber(self, number: int) -> None:
        self._line_number = number
