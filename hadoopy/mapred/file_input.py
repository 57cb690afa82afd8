"""The base of the old API's formats that read files."""

from collections.abc import Sequence
from typing import Any

from hadoopy.core.dialect import OLD
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import conf_of
from hadoopy.formats.splits import FileSplitter, goal_size
from hadoopy.fs import FileSystem, Path
from hadoopy.mapred.formats import InputFormat, InputSplit
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.lib.input import file


class FileSplit(file.FileSplit, InputSplit):
    """A range of one file's bytes: `FileSplit(path, start, length, hosts)`."""


class FileInputFormat(FileSplitter, InputFormat[K, V]):
    """Lists a job's input files and cuts them into FileSplits. A subclass adds `getRecordReader`."""

    _hooks = InputFormat._hooks | {"isSplitable": "fs, filename", "listStatus": "job"}
    # The dictionary spelling is the usual slip.
    _other_api_hooks = InputFormat._other_api_hooks | {"isSplittable": "isSplitable"}
    _min_split_size = 1

    def getSplits(self, job: JobConf, numSplits: int, /) -> list[Any]:
        """The splits of every input file: about `numSplits` in all, but none much larger than a block."""
        conf, files = conf_of(job), self._list_files(job)
        min_size = max(self._min_split_size, self.getMinSplitSize(conf), 1)
        goal = goal_size(files, numSplits)
        if not OLD.of_job(conf).splits_follow_map_count:
            goal = min(goal, self.getMaxSplitSize(conf))
        return self._cut_files(
            files,
            conf,
            lambda path: self.isSplitable(path.getFileSystem(conf), path),
            lambda block_size: self.computeSplitSize(goal, min_size, block_size),
        )

    def isSplitable(self, fs: FileSystem, filename: Path, /) -> bool:
        """Whether a reader can start in the middle of this file. Return False to give each file to one task."""
        return True

    def setMinSplitSize(self, minSplitSize: int) -> None:
        """Sets the smallest split that this format can read."""
        self._min_split_size = minSplitSize

    def computeSplitSize(self, goalSize: int, minSize: int, blockSize: int, /) -> int:
        """The smaller of the goal and the block size, but at least the minimum."""
        return max(minSize, min(goalSize, blockSize))

    def makeSplit(
        self,
        file: Path,
        start: int,
        length: int,
        hosts: Sequence[str] | None,
        inMemoryHosts: Sequence[str] | None = None,
    ) -> FileSplit:
        """Makes each split. Override it to use a FileSplit subclass."""
        return FileSplit(file, start, length, hosts)
