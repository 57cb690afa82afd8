"""The new API's formats that read SequenceFiles."""

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import K, V
from hadoopy.formats._sequence import AsTextSource, BinarySource
from hadoopy.formats.sequence import BinaryClassNames, data_files, open_split
from hadoopy.formats.settings import conf_of
from hadoopy.fs import FileStatus
from hadoopy.io import SequenceFile
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.input.combine import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
    CombineFileSplit,
)
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.reading import RecordReader, SourceRecordReader


class SequenceFileRecordReader(SourceRecordReader[K, V]):
    """Reads a split of a SequenceFile, as the classes that its header names."""

    def _open(self, split: FileSplit, task: Task) -> Source:
        self.conf = task.conf
        return open_split(split, task.conf)


class SequenceFileInputFormat(FileInputFormat[K, V]):
    """SequenceFiles, and the data of MapFiles, as the records that they hold."""

    def createRecordReader(self, split: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return SequenceFileRecordReader()

    def getFormatMinSplitSize(self) -> int:
        """The usual distance between sync marks."""
        return SequenceFile.SYNC_INTERVAL

    def listStatus(self, job: JobContext, /) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return data_files(super().listStatus(job), conf_of(job))


class SequenceFileAsTextRecordReader(SourceRecordReader):
    """Reads a split of a SequenceFile with each key and value turned into Text by its `toString`."""

    def _open(self, split: FileSplit, task: Task) -> Source:
        return open_split(split, task.conf, AsTextSource)


class SequenceFileAsTextInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (Text, Text) records."""

    def createRecordReader(self, split: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return SequenceFileAsTextRecordReader()


class SequenceFileAsBinaryInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (BytesWritable, BytesWritable) records of serialized bytes, whatever classes they name."""

    class SequenceFileAsBinaryRecordReader(BinaryClassNames, SourceRecordReader):
        """Reads a split of a SequenceFile without decoding it."""

        def _open(self, split: FileSplit, task: Task) -> Source:
            return open_split(split, task.conf, BinarySource)

    def createRecordReader(self, split: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return self.SequenceFileAsBinaryRecordReader()


class _PartReader(CombineFileRecordReaderWrapper):
    def __init__(self, split: CombineFileSplit, context: TaskAttemptContext, idx: int) -> None:
        super().__init__(SequenceFileInputFormat(), split, context, idx)


class CombineSequenceFileInputFormat(CombineFileInputFormat[K, V]):
    """SequenceFileInputFormat's records, with many files to a task."""

    def createRecordReader(self, split: CombineFileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return CombineFileRecordReader(split, context, _PartReader)

    def listStatus(self, job: JobContext, /) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return data_files(super().listStatus(job), conf_of(job))
