"""The new API's formats that read SequenceFiles."""

from typing import Any

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.formats._sequence import AsTextSource, BinarySource
from hadoopy.formats.sequence import BinaryClassNames, data_files, open_split
from hadoopy.formats.settings import conf_of
from hadoopy.fs import FileStatus
from hadoopy.io import SequenceFile
from hadoopy.mapreduce.lib.input.combine import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
)
from hadoopy.mapreduce.lib.input.file import FileInputFormat
from hadoopy.mapreduce.reading import RecordReader, SourceRecordReader


class SequenceFileRecordReader(SourceRecordReader):
    """Reads a split of a SequenceFile, as the classes that its header names."""

    def _open(self, split: Any, task: Task) -> Source:
        self.conf = task.conf
        return open_split(split, task.conf)


class SequenceFileInputFormat(FileInputFormat):
    """SequenceFiles, and the data of MapFiles, as the records that they hold."""

    def createRecordReader(self, split: Any, context: Any) -> RecordReader:
        return SequenceFileRecordReader()

    def getFormatMinSplitSize(self) -> int:
        """The usual distance between sync marks."""
        return SequenceFile.SYNC_INTERVAL

    def listStatus(self, job: Any) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return data_files(super().listStatus(job), conf_of(job))


class SequenceFileAsTextRecordReader(SourceRecordReader):
    """Reads a split of a SequenceFile with each key and value turned into Text by its `toString`."""

    def _open(self, split: Any, task: Task) -> Source:
        return open_split(split, task.conf, AsTextSource)


class SequenceFileAsTextInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (Text, Text) records."""

    def createRecordReader(self, split: Any, context: Any) -> RecordReader:
        return SequenceFileAsTextRecordReader()


class SequenceFileAsBinaryInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (BytesWritable, BytesWritable) records of serialized bytes, whatever classes they name."""

    class SequenceFileAsBinaryRecordReader(BinaryClassNames, SourceRecordReader):
        """Reads a split of a SequenceFile without decoding it."""

        def _open(self, split: Any, task: Task) -> Source:
            return open_split(split, task.conf, BinarySource)

    def createRecordReader(self, split: Any, context: Any) -> RecordReader:
        return self.SequenceFileAsBinaryRecordReader()


class _PartReader(CombineFileRecordReaderWrapper):
    def __init__(self, split: Any, context: Any, idx: int) -> None:
        super().__init__(SequenceFileInputFormat(), split, context, idx)


class CombineSequenceFileInputFormat(CombineFileInputFormat):
    """SequenceFileInputFormat's records, with many files to a task."""

    def createRecordReader(self, split: Any, context: Any) -> RecordReader:
        return CombineFileRecordReader(split, context, _PartReader)

    def listStatus(self, job: Any) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return data_files(super().listStatus(job), conf_of(job))
