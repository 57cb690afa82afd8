"""The new API's formats that give each map task many small files."""

from typing import Any

from hadoopy.core import Source
from hadoopy.core.protocol import Input
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import K, V
from hadoopy.formats import text
from hadoopy.formats.combine import CombiningSplitter, FileRanges, chain_parts
from hadoopy.formats.settings import conf_of
from hadoopy.fs import Path
from hadoopy.io import Writable
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext, TaskAttemptContextImpl
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.lib.input.text import TextInputFormat
from hadoopy.mapreduce.reading import InputSplit, RecordReader, SourceRecordReader


class CombineFileSplit(FileRanges, InputSplit, Writable):
    """Ranges of several files: `CombineFileSplit(paths, starts, lengths, hosts)`, or `(paths, lengths)`."""


class CombineFileInputFormat(CombiningSplitter, FileInputFormat[K, V]):
    """Packs files into CombineFileSplits up to the maximum split size. A subclass adds `createRecordReader`."""

    def getSplits(self, job: JobContext, /) -> list[Any]:
        return self._pack_files(job, conf_of(job), lambda path: self.isSplitable(job, path), CombineFileSplit)

    def isSplitable(self, context: JobContext, file: Path, /) -> bool:
        """True for plain and bzip2 files."""
        return text.is_splitable(file, conf_of(context))


class CombineFileRecordReader(SourceRecordReader[K, V]):
    """Reads a CombineFileSplit's ranges in turn, each through a new `rrClass(split, context, index)`."""

    def __init__(self, split: CombineFileSplit, context: TaskAttemptContext, rrClass: type) -> None:
        self._reader_class = rrClass

    def _open(self, split: CombineFileSplit, task: Task) -> Source:
        context = TaskAttemptContextImpl(task)

        def open_part(index: int) -> Source:
            reader = self._reader_class(split, context, index)
            reader.initialize(split, context)
            return reader._as_source()

        return chain_parts(split, task.conf, open_part, task.tick)


class CombineFileRecordReaderWrapper(SourceRecordReader[K, V]):
    """Reads one range of a CombineFileSplit with an ordinary FileInputFormat.

    For CombineFileRecordReader, write a subclass that takes `(split, context, idx)` and supplies the format.
    """

    def __init__(self, inputFormat: Input, split: CombineFileSplit, context: TaskAttemptContext, idx: int) -> None:
        self._format = inputFormat
        self._part = split._part(idx, FileSplit)

    def _open(self, split: CombineFileSplit, task: Task) -> Source:
        return self._format._open_source(self._part, task)


class _TextPartReader(CombineFileRecordReaderWrapper):
    def __init__(self, split: CombineFileSplit, context: TaskAttemptContext, idx: int) -> None:
        super().__init__(TextInputFormat(), split, context, idx)


class CombineTextInputFormat(text.TextInput, CombineFileInputFormat):
    """TextInputFormat's records, with many files to a task."""

    def createRecordReader(self, split: CombineFileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return CombineFileRecordReader(split, context, _TextPartReader)
