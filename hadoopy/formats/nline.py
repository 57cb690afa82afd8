"""Splits that hold a set number of lines."""

import contextlib
from collections.abc import Iterator
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.formats.feeds import NO_END, codec_of, open_feed
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.formats.splits import FileRange, planned
from hadoopy.formats.text import file_encoding
from hadoopy.fs import FileStatus, Path
from hadoopy.fs.path import AnyPath
from hadoopy.util._lines import LineScanner


class NLineSplitter:
    """What both APIs' NLineInputFormat share."""

    LINES_PER_MAP = "mapreduce.input.lineinputformat.linespermap"
    _split_class: type[FileRange]

    @staticmethod
    def setNumLinesPerSplit(job: JobOrConf, numLines: int) -> None:
        """Sets how many lines each map task gets."""
        conf_of(job).setInt(NLineSplitter.LINES_PER_MAP, numLines)

    @staticmethod
    def getNumLinesPerSplit(job: JobOrConf) -> int:
        return conf_of(job).getInt(NLineSplitter.LINES_PER_MAP, 1)

    @classmethod
    def createFileSplit(cls, fileName: AnyPath, begin: int, length: int) -> FileRange:
        """The split for the lines in this range. It starts a byte early, as a reader skips its first line."""
        start = max(begin - 1, 0)
        split = cls._split_class(fileName, start, begin + length - 1 - start, [])
        # After a first line of one byte, the second split starts at 0 too, and must not read that line again.
        split._follows_first_line = begin > 0
        return split

    @classmethod
    def getSplitsForFile(cls, status: FileStatus, conf: Configuration, numLinesPerSplit: int) -> list[FileRange]:
        """One file's splits. A compressed file, or one that is not in UTF-8, is a single split."""
        path = status.getPath()
        if numLinesPerSplit <= 0:
            raise ValueError(f"{cls.LINES_PER_MAP} must be positive, not {numLinesPerSplit}.")
        if status.isDirectory():
            raise OSError(f"Not a file: {path}")
        if status.getLen() and (codec_of(path, conf) or file_encoding(path, conf)):
            return [planned(cls._split_class(path, 0, status.getLen(), []), status)]
        runs = _runs_of_lines(path, conf, numLinesPerSplit)
        return [planned(cls.createFileSplit(path, begin, length), status) for begin, length in runs]

    def _cut_lines(self, files: list[FileStatus], conf: Configuration) -> list[Any]:
        lines = self.getNumLinesPerSplit(conf)
        return [split for file in files for split in self.getSplitsForFile(file, conf, lines)]


def _runs_of_lines(path: Path, conf: Configuration, lines_per_run: int) -> Iterator[tuple[int, int]]:
    with contextlib.closing(open_feed(FileRange(path, 0, NO_END), conf)) as feed:
        next_line = LineScanner(feed.read, None).next_line
        begin = length = lines = 0
        while size := next_line(0, NO_END)[1]:
            length += size
            lines += 1
            if lines == lines_per_run:
                yield begin, length
                begin, length, lines = begin + length, 0, 0
        if lines:
            yield begin, length
