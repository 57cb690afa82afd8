"""Reads lines from an open stream into a Text."""

from typing import Any, Self

from hadoopy.conf import Configuration
from hadoopy.io import Text
from hadoopy.util._lines import LineScanner

_INT_MAX = 2**31 - 1
_DEFAULT_BUFFER_SIZE = 64 * 1024


class LineReader:
    """Lines end at LF, CRLF or CR, or at a delimiter of your own.

    After the stream may come a buffer size or a Configuration, and then the delimiter's bytes.
    """

    def __init__(self, inp: Any, *options: Configuration | int | str | bytes | None) -> None:
        size, delimiter = _DEFAULT_BUFFER_SIZE, None
        for option in options:
            if isinstance(option, Configuration):
                size = option.getInt("io.file.buffer.size", size)
            elif isinstance(option, int):
                size = option
            elif option is not None:
                delimiter = option.encode() if isinstance(option, str) else bytes(option)
        if size <= 0:
            raise ValueError(f"A LineReader's buffer size must be positive, not {size}.")
        self._stream = inp
        file = inp.as_file() if hasattr(inp, "as_file") else inp
        self._scanner = LineScanner(lambda: bytes(file.read(size)), delimiter)

    def readLine(self, text: Text, maxLineLength: int = _INT_MAX, maxBytesToConsume: int = _INT_MAX) -> int:
        """Fills `text` with the next line, and returns the bytes consumed with its ending: 0 at the stream's end.

        The line is cut to `maxLineLength`. Reading stops within one buffer after `maxBytesToConsume`.
        """
        line, consumed = self._scanner.next_line(maxLineLength, maxBytesToConsume)
        text.set(line)
        return consumed

    def close(self) -> None:
        """Closes the stream."""
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
