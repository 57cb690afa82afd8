"""Scanner."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import BinaryIO, Self, TypeVar

from hadoopy.java.exceptions import InputMismatchException, NoSuchElementException
from hadoopy.java.io.printing import Closeable
from hadoopy.java.io.readers import FileReader, InputStreamReader, Reader, StringReader
from hadoopy.java.lang.boxes import Byte, Integer, Long, Short
from hadoopy.java.lang.character import WHITESPACE
from hadoopy.java.lang.reals import Double, Float
from hadoopy.java.util.interfaces import Iterator
from hadoopy.java.util.locales import Locale
from hadoopy.java.util.regex import Pattern

T = TypeVar("T")

_BLANKS = f"[{WHITESPACE}]+"
_LINE_END = re.compile("\r\n|[\n\r\u2028\u2029\x85]")


def _boolean(token: str) -> bool:
    return bool(("false", "true").index(token.lower()))


def _real(parse: Callable[[str], float]) -> Callable[[str], float]:
    return lambda token: parse("?" if token[-1:] in "fFdD" else token)


def _readers(parse: Callable[..., T]) -> tuple[Callable[..., bool], Callable[..., T]]:
    """`hasNextInt` and `nextInt`, or the like."""

    def has_next(self: Scanner, *radix: int) -> bool:
        try:
            return self.hasNext() and parse(self._plain_number(), *radix) is not None
        except ValueError:
            return False

    def take_next(self: Scanner, *radix: int) -> T:
        try:
            value = parse(self._plain_number(), *radix)
        except ValueError:
            raise InputMismatchException() from None
        self.next()
        return value

    return has_next, take_next


class Scanner(Iterator[str], Closeable):
    """`Scanner(text | reader)`, or `Scanner(file | stream[, charset])`. It reads ahead a line at a time."""

    def __init__(self, source: str | Reader | os.PathLike[str] | BinaryIO, charset: object = None) -> None:
        if isinstance(source, str):
            source = StringReader(source)
        elif isinstance(source, os.PathLike):
            source = FileReader(source, charset)
        self._reader = source if isinstance(source, Reader) else InputStreamReader(source, charset)
        self._text, self._position = "", 0
        self._delimiter, self._locale = Pattern.compile(_BLANKS), Locale.getDefault()

    def useDelimiter(self, pattern: str | Pattern) -> Self:
        self._delimiter = Pattern.compile(pattern) if isinstance(pattern, str) else pattern
        return self

    def useLocale(self, locale: Locale) -> Self:
        self._locale = locale
        return self

    def delimiter(self) -> Pattern:
        return self._delimiter

    def close(self) -> None:
        self._reader.close()

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long token takes linear time."""
        pieces, wanted = [], len(self._text) - self._position
        while wanted >= 0 and (line := self._reader._text.line()):
            pieces.append(line)
            wanted -= len(line)
        if pieces:
            self._text, self._position = self._text[self._position :] + "".join(pieces), 0
        return bool(pieces)

    def _token(self) -> tuple[int, int] | None:
        delimiter = self._delimiter._compiled
        while True:
            skipped = delimiter.match(self._text, self._position)
            start = skipped.end() if skipped else self._position
            stop = delimiter.search(self._text, start)
            if stop and stop.end() == start:
                stop = delimiter.search(self._text, start + 1)
            if stop and start < len(self._text) and (stop.start() < stop.end() or stop.end() + 2 < len(self._text)):
                return start, stop.start()
            if not self._read_more():
                return (start, stop.start() if stop else len(self._text)) if start < len(self._text) else None

    def _peek(self) -> str:
        span = self._token()
        if span is None:
            raise NoSuchElementException()
        return self._text[span[0] : span[1]]

    def _plain_number(self) -> str:
        token, symbols = self._peek(), self._locale.symbols()
        group, point = re.escape(symbols.grouping), re.escape(symbols.decimal)
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}({group}\d{{3}})+({point}\d*)?", token):
            token = token.replace(symbols.grouping, "")
        return "?" if token != token.strip() or symbols.grouping in token else token.replace(symbols.decimal, ".")

    def hasNext(self, pattern: str | Pattern | None = None) -> bool:
        return self._token() is not None and (pattern is None or Pattern.matches(str(pattern), self._peek()))

    def next(self, pattern: str | Pattern | None = None) -> str:
        span = self._token()
        if span is None:
            raise NoSuchElementException()
        if pattern is not None and not self.hasNext(pattern):
            raise InputMismatchException()
        self._position = span[1]
        return self._text[span[0] : span[1]]

    def hasNextLine(self) -> bool:
        return self._position < len(self._text) or self._read_more()

    def nextLine(self) -> str:
        if not self.hasNextLine():
            raise NoSuchElementException("No line found")
        end = _LINE_END.search(self._text, self._position)
        line = self._text[self._position : end.start() if end else None]
        self._position = end.end() if end else len(self._text)
        return line

    hasNextByte, nextByte = _readers(Byte.parseByte)
    hasNextShort, nextShort = _readers(Short.parseShort)
    hasNextInt, nextInt = _readers(Integer.parseInt)
    hasNextLong, nextLong = _readers(Long.parseLong)
    hasNextFloat, nextFloat = _readers(_real(Float.parseFloat))
    hasNextDouble, nextDouble = _readers(_real(Double.parseDouble))
    hasNextBoolean, nextBoolean = _readers(_boolean)
