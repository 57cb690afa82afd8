"""The new API's format for records that all have one size."""

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.formats.feeds import codec_of
from hadoopy.formats.fixed_length import FixedLengthSettings, checked_length, open_fixed_length
from hadoopy.formats.settings import conf_of
from hadoopy.fs import Path
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.reading import RecordReader, SourceRecordReader


class FixedLengthRecordReader(SourceRecordReader):
    """Reads the records that start in a split. A partial record at the file's end is an error."""

    def __init__(self, recordLength: int) -> None:
        self._length = checked_length(recordLength)

    def _open(self, split: FileSplit, task: Task) -> Source:
        return open_fixed_length(split, task.conf, self._length)


class FixedLengthInputFormat(FixedLengthSettings, FileInputFormat):
    """Binary files as (offset, BytesWritable) records of the size given to `setRecordLength`."""

    def createRecordReader(self, split: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return FixedLengthRecordReader(self.getRecordLength(context))

    def isSplitable(self, context: JobContext, file: Path, /) -> bool:
        """True unless the file is compressed."""
        return codec_of(file, conf_of(context)) is None
