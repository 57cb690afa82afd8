"""The base of the new API's formats that read files."""

from collections.abc import Sequence
from typing import Any

from hadoopy.core.dialect import NEW
from hadoopy.core.settings import MAPS
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import conf_of
from hadoopy.formats.splits import FileRange, FileSplitter, goal_size
from hadoopy.fs import Path
from hadoopy.io import Writable
from hadoopy.mapreduce.context import JobContext
from hadoopy.mapreduce.reading import InputFormat, InputSplit


class FileSplit(FileRange, InputSplit, Writable):
    """A range of one file's bytes: `FileSplit(path, start, length, hosts)`."""


class FileInputFormat(FileSplitter, InputFormat[K, V]):
    """Lists a job's input files and cuts them into FileSplits. A subclass adds `createRecordReader`."""

    _hooks = InputFormat._hooks | {"isSplitable": "context, filename", "listStatus": "job"}
    # The dictionary spelling is the usual slip.
    _other_api_hooks = InputFormat._other_api_hooks | {"isSplittable": "isSplitable"}

    def getSplits(self, job: JobContext, /) -> list[Any]:
        """The splits of every input file, in the order of `listStatus`."""
        conf, files = conf_of(job), self._list_files(job)
        min_size = max(self.getFormatMinSplitSize(), self.getMinSplitSize(conf))
        max_size = self.getMaxSplitSize(conf)
        if NEW.of_job(conf).splits_follow_map_count:
            max_size = min(max_size, goal_size(files, conf.getInt(MAPS, 1)))
        return self._cut_files(
            files,
            conf,
            lambda path: self.isSplitable(job, path),
            lambda block_size: self.computeSplitSize(block_size, min_size, max_size),
        )

    def isSplitable(self, context: JobContext, filename: Path, /) -> bool:
        """Whether a reader can start in the middle of this file. Return False to give each file to one task."""
        return True

    def getFormatMinSplitSize(self) -> int:
        """The smallest split that this format can read."""
        return 1

    def computeSplitSize(self, blockSize: int, minSize: int, maxSize: int, /) -> int:
        """The block size, held between the two limits. The minimum wins."""
        return max(minSize, min(maxSize, blockSize))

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
