"""A split of a text file, as blocks that start with a row and hold valid UTF-8."""

import codecs
import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hadoopy.conf import Configuration
from hadoopy.formats._lines import RECORD_LIMIT
from hadoopy.formats.encodings import ENCODING
from hadoopy.formats.feeds import Feed
from hadoopy.formats.rows._boundaries import Boundary
from hadoopy.formats.rows.reading import RowReader, Selection
from hadoopy.formats.splits import FileRange
from hadoopy.formats.text import DEFAULT_RECORD_LIMIT, text_feed
from hadoopy.fs import Path

T = TypeVar("T")

# Dicts are made a few at a time, to stay in the processor's cache; Arrow's kernels want long columns.
ROW_BLOCK_SIZE = 32 * 1024
BATCH_SIZE = 4 * 1024 * 1024


def count_lines(text: bytes) -> int:
    returns = text.count(b"\r") - text.count(b"\r\n") if b"\r" in text else 0
    return text.count(b"\n") + returns


@contextlib.contextmanager
def from_the_top(path: Path, conf: Configuration) -> Iterator[Feed]:
    with text_feed(FileRange(path, 0, 2**62), conf, None) as feed, contextlib.closing(feed):
        yield feed


def _up_to(boundary: Boundary, start: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The bytes of `chunks` that lie before the boundary. Both they and its search begin at the offset `start`."""
    held = bytearray()
    for chunk in itertools.chain(chunks, [b""]):
        boundary.scan(chunk)
        held += chunk
        yield from _pieces(held, boundary.settled - start)
        start = boundary.settled
        if boundary.found >= 0:
            return


def _pieces(held: bytearray, size: int) -> Iterator[bytes]:
    """Takes `size` bytes off the front of `held`."""
    while size:
        piece = bytes(held[: min(size, 4 * ROW_BLOCK_SIZE)])
        del held[: len(piece)]
        size -= len(piece)
        yield piece


class TextRowReader(RowReader):
    """`first_row` is the offset of the file's first row, below any header."""

    def __init__(self, feed: Feed, path: Path, conf: Configuration, first_row: int = 0) -> None:
        self.name = feed.name
        self.selection = Selection.of(conf, path)
        self._feed, self._path, self._conf = feed, path, conf
        self._first_row = first_row
        self._limit = conf.getLongBytes(RECORD_LIMIT, DEFAULT_RECORD_LIMIT)
        # The block in hand, where it starts, and the number of lines between `_counted_from` and it.
        self._block = b""
        self._offset = self._counted_from = feed.offset
        self._lines = 0

    def _new_boundary(self, start: int) -> Boundary:
        return Boundary(start)

    def _bytes_to_next_split(self) -> Iterator[bytes]:
        """The feed's bytes, up to the next split's first row."""
        offset, end, chunks = self._feed.offset, self._feed.end, iter(self._feed.read, b"")
        if end <= self._first_row:
            return
        for chunk in chunks:
            if offset + len(chunk) > end:
                yield chunk[: end - offset]
                yield from _up_to(self._new_boundary(end), end, itertools.chain([chunk[end - offset :]], chunks))
                return
            offset += len(chunk)
            yield chunk

    def _own_bytes(self) -> Iterator[bytes]:
        """The bytes of this split's rows. `_offset` is right by the time the first come."""
        start, chunks, held = self._feed.offset, filter(None, self._bytes_to_next_split()), bytearray()
        # The first row goes to the split in which it starts.
        boundary = self._new_boundary(start) if start > self._first_row else None
        for chunk in itertools.chain(chunks, [b""]):
            held += chunk
            if boundary:
                boundary.scan(chunk)
            passed = boundary.settled if boundary else min(self._first_row, self._offset + len(held))
            if start == 0:
                self._block += held[: passed - self._offset]
            del held[: passed - self._offset]
            self._offset = passed
            if boundary.found >= 0 if boundary else passed == self._first_row:
                break
        self._counted_from, self._lines = (0, count_lines(self._block)) if start == 0 else (self._offset, 0)
        yield from _pieces(held, len(held))
        yield from chunks

    def _parsed(self, parse: Callable[[bytes, bool], tuple[int, int, T]], size: int) -> Iterator[T]:
        """`parse` is told whether a block is the last. It returns the bytes and lines that it took, and its result."""
        pieces, held, wanted = [], 0, size
        for chunk in itertools.chain(self._own_bytes(), [b""]):
            pieces.append(chunk)
            held += len(chunk)
            if chunk and held < wanted:
                continue
            self._block = block = b"".join(pieces)
            self._check_encoding(block, final=not chunk)
            used, lines, result = parse(block, not chunk)
            if len(block) - used > self._limit:
                raise OSError(
                    f"{self._error_place(self._offset + used)}: the row is longer than {self._limit} bytes. "
                    f"Check that the file has the right format. To read such rows, raise {RECORD_LIMIT}."
                )
            yield result
            self._offset += used
            self._lines += lines
            # Doubling keeps the time linear when a row is much longer than a block.
            pieces, held = [block[used:]], len(block) - used
            wanted = max(size, min(2 * held, self._limit + 1))

    def _check_encoding(self, block: bytes, final: bool) -> None:
        try:
            if not block.isascii():
                codecs.utf_8_decode(block, "strict", final)
        except UnicodeDecodeError as error:
            raise OSError(
                f"{self._error_place(self._offset + error.start)}: the byte 0x{block[error.start]:02x} is not UTF-8. "
                f"Save the file as UTF-8, or name its encoding in {ENCODING}, as in windows-1252."
            ) from None

    def _error_place(self, key: int) -> str:
        """The line of an offset in the block in hand. A later split must read the file from the top to learn it."""
        line = 1 + self._lines + count_lines(self._block[: key - self._offset])
        if left := self._counted_from:
            with from_the_top(self._path, self._conf) as feed:
                last = b""
                while left and (chunk := feed.read()[:left]):
                    line += count_lines(last + chunk) - count_lines(last)
                    left, last = left - len(chunk), chunk[-1:]
        return f"{self.name}, line {line}"

    def place(self, key: int) -> str:
        return f"{self.name}, byte {key}"

    def progress(self) -> float:
        return self._feed.progress(self._offset)

    def bytes_read(self) -> int:
        return self._feed.bytes_read(self._offset)

    def close(self) -> None:
        self._feed.close()
