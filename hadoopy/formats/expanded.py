"""Shares one large compressed file among several maps.

Such a file cannot be entered in the middle, so each map decompresses it from the start and discards what precedes its
range. That is many times cheaper than mapping, and a split is then a range of plain bytes like any other. The discarded
work grows with the number of splits, which is why a file gets no more of them than its share of the cores.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator

from hadoopy.conf import Configuration
from hadoopy.core.scope import current_task
from hadoopy.core.settings import MAPS
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.feeds import NO_END, Feed, PlainFeed, open_feed
from hadoopy.formats.input_paths import InputPaths
from hadoopy.formats.splits import Cut, FileRange, cut
from hadoopy.fs import FileStatus, Path
from hadoopy.runners.local.capacity import cores

_SAMPLE_SIZE = 8 << 20
# A job that asks for small splits gets up to this many of one file, however few the cores.
_MOST_ON_REQUEST = 16


def cut_compressed(
    file: FileStatus, size: int, input_size: int, conf: Configuration, is_whole: Callable[[Path, Configuration], bool]
) -> Iterator[Cut]:
    """Each split's start and length in the compressed file, and the range of plain bytes that it stands for."""
    length, block_size = file.getLen(), file.getBlockSize()
    tasks = max(cores(), conf.getInt(MAPS, 1))
    wants_small_splits = size < min(length, block_size)
    most = max(tasks, _MOST_ON_REQUEST) if wants_small_splits else round(tasks * length / input_size)
    count = plain_size = 1
    if most > 1 and not is_whole(file.getPath(), conf):
        plain_size = _estimate_size(file, conf)
        # The old API's size is a share of the compressed input, which says nothing about plain bytes.
        plain_split = max(size, min(block_size, InputPaths.getMaxSplitSize(conf)))
        pieces = cut(length, size) if wants_small_splits else cut(plain_size, plain_split)
        count = sum(1 for _ in itertools.islice(pieces, most))
    if count <= 1:
        yield 0, length, None
        return
    starts = range(0, length, -(-length // count))
    edges = [start * max(plain_size, length) // length for start in starts]
    for start, plain in zip(starts, itertools.pairwise([*edges, NO_END]), strict=True):
        yield start, min(starts.step, length - start), plain


def _estimate_size(file: FileStatus, conf: Configuration) -> int:
    """The plain size, judged by the file's start. An error in it only makes the splits uneven."""
    size = 0
    with contextlib.closing(open_feed(FileRange(file.getPath(), 0, file.getLen()), conf, in_blocks=False)) as whole:
        while size < _SAMPLE_SIZE:
            if not (chunk := whole.read()):
                return size
            size += len(chunk)
        return size * file.getLen() // max(whole.bytes_read(size), 1)


class ExpandedFeed(PlainFeed):
    """The plain bytes that a split of `cut_compressed` stands for."""

    is_unpacked = True

    def __init__(self, split: OneFileSplit, conf: Configuration) -> None:
        start, end = vars(split)["_plain_range"]
        whole = FileRange(split.getPath(), 0, NO_END)
        whole._planned_size = getattr(split, "_planned_size", 0)
        self._split, self._plain = split, _PlainBytes(lambda: open_feed(whole, conf, in_blocks=False))
        super().__init__(FileRange(split.getPath(), start, end - start), self._plain)

    def progress(self, offset: int) -> float:
        if self._plain.has_ended:
            return 1.0
        if self.end < NO_END:
            return max(super().progress(offset), 0.0)
        # The last split's plain size is not known, so it goes by the compressed file.
        place = self._plain.whole.bytes_read(offset) * offset / max(self._plain.unpacked_size, 1)
        return min(max((place - self._split.getStart()) / self._split.getLength(), 0.0), 1.0)

    def bytes_read(self, offset: int) -> int:
        """The split's own share, so that a job counts each byte of the file once."""
        return round(self.progress(offset) * self._split.getLength())


class _PlainBytes:
    """Seeks by reading, and not before it must."""

    def __init__(self, open_whole: Callable[[], Feed]) -> None:
        self._open_whole = open_whole
        self._position = 0
        self._restart()

    def _restart(self) -> None:
        self.whole = self._open_whole()
        self._chunk, self._chunk_start, self.has_ended = b"", 0, False

    @property
    def unpacked_size(self) -> int:
        return self._chunk_start + len(self._chunk)

    def seek(self, offset: int, /) -> int:
        self._position = offset
        return offset

    def tell(self) -> int:
        return self._position

    def read(self, size: int, /) -> bytes:
        if self._position < self._chunk_start:
            self.whole.close()
            self._restart()
        task = current_task()
        while self._position >= self.unpacked_size and not self.has_ended:
            self._chunk_start += len(self._chunk)
            self._chunk = self.whole.read()
            self.has_ended = not self._chunk
            if task:
                task.tick()
        first = self._position - self._chunk_start
        data = self._chunk[first : first + size]
        self._position += len(data)
        return data

    def close(self) -> None:
        self.whole.close()
