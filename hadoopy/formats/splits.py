"""Cuts input files into the ranges that map tasks read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from hadoopy.conf import Configuration
from hadoopy.core.counters import FileInputFormatCounter
from hadoopy.formats.input_paths import InputPaths, only_files
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs import FileStatus, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io import DataInput, DataOutput, Text

# A file's last split may be this much larger than the others, which saves a task for a few bytes.
_LAST_SPLIT_ALLOWANCE = 1.1
# Every file system reports its blocks here: tasks are not placed by where their data lies.
HOSTS = ("localhost",)

# A split's start and length, and its `_plain_range`.
Cut: TypeAlias = tuple[int, int, tuple[int, int] | None]


class FileRange:
    """A range of one file's bytes: what both APIs' FileSplit are made of."""

    # How long the file was when the job was planned, which lets a reader notice that it has shrunk.
    _planned_size = 0
    # Where a compressed file is shared among maps, the decompressed bytes that this range stands for.
    _plain_range: tuple[int, int] | None = None
    # NLineInputFormat starts a split one byte early, so its second may start at 0 and yet not own the first line.
    _follows_first_line = False

    def __init__(
        self,
        file: "AnyPath | FileRange | None" = None,
        start: int = 0,
        length: int = 0,
        hosts: Sequence[str] | Configuration | None = None,
        inMemoryHosts: Sequence[str] | None = None,
    ) -> None:
        if isinstance(file, FileRange):
            vars(self).update(vars(file))
            return
        self._path: Any = file if file is None or isinstance(file, Path) else Path(file)
        self._start = start
        self._length = length
        # An early constructor takes the JobConf in this place.
        self._hosts = [] if hosts is None or isinstance(hosts, Configuration) else list(hosts)

    def getPath(self) -> Path:
        """The file."""
        return self._path

    def getStart(self) -> int:
        """The offset of the range's first byte."""
        return self._start

    def getLength(self) -> int:
        """The number of bytes in the range."""
        return self._length

    def getLocations(self) -> list[str]:
        """The hosts that the split was made with. Scheduling does not use them."""
        return list(self._hosts)

    def write(self, out: DataOutput) -> None:
        Text.writeString(out, str(self._path))
        out.writeLong(self._start)
        out.writeLong(self._length)

    def readFields(self, inp: DataInput) -> None:
        FileRange.__init__(self, Text.readString(inp), inp.readLong(), inp.readLong())

    def toString(self) -> str:
        return f"{self.getPath()}:{self.getStart()}+{self.getLength()}"


class FileSplitter(InputPaths):
    """Plans the splits of both APIs' FileInputFormat, which differ only in the arguments of their hooks."""

    Counter = FileInputFormatCounter

    makeSplit: Callable[..., FileRange]

    def _list_files(self, job: JobOrConf) -> list[FileStatus]:
        conf = conf_of(job)
        self._check_settings(conf)
        files = only_files(self.listStatus(job), conf)
        conf.setLong(self.NUM_INPUT_FILES, len(files))
        return files

    def _cut_files(
        self,
        files: list[FileStatus],
        conf: Configuration,
        is_splitable: Callable[[Path], bool],
        size_for_block: Callable[[int], int],
    ) -> list[Any]:
        splits, input_size = [], sum(file.getLen() for file in files)
        for file in files:
            path, length = file.getPath(), file.getLen()
            ranges: list[Cut] = [(0, length, None)]
            if length and is_splitable(path):
                ranges = self._ranges_of(file, size_for_block(file.getBlockSize()), input_size, conf)
            for start, count, plain_range in ranges:
                splits.append(planned(self.makeSplit(path, start, count, list(HOSTS if length else ())), file))
                if plain_range:
                    splits[-1]._plain_range = plain_range
        return splits

    def _ranges_of(self, file: FileStatus, size: int, input_size: int, conf: Configuration) -> list[Cut]:
        if self._is_cut_by_plain_bytes(file.getPath(), conf):
            from hadoopy.formats.expanded import cut_compressed

            return list(cut_compressed(file, size, input_size, conf, self._must_read_whole))
        ranges = list(cut(file.getLen(), size))
        if len(ranges) > 1 and self._must_read_whole(file.getPath(), conf):
            ranges = [(0, file.getLen())]
        return [(start, count, None) for start, count in ranges]

    def _is_cut_by_plain_bytes(self, path: Path, conf: Configuration) -> bool:
        """Whether the file is compressed, and is to be split although its reader cannot start in the middle."""
        return False

    def _check_settings(self, conf: Configuration) -> None:
        """Raises for a setting that would make every task fail."""

    def _must_read_whole(self, path: Path, conf: Configuration) -> bool:
        """Asked only of a file that is about to be cut, so it may open the file."""
        return False


def planned(split: FileRange, file: FileStatus) -> FileRange:
    split._planned_size = file.getLen()
    return split


def cut(length: int, size: int) -> Iterator[tuple[int, int]]:
    """The start and length of each split of a file. An empty file has one split."""
    if size <= 0:
        raise ValueError(f"The split size must be positive, but computeSplitSize returned {size}.")
    start = 0
    while (length - start) / size > _LAST_SPLIT_ALLOWANCE:
        yield start, size
        start += size
    yield start, length - start


def goal_size(files: list[FileStatus], wanted_maps: int) -> int:
    """The old API's cap on a split's size."""
    return sum(file.getLen() for file in files) // max(wanted_maps, 1)
