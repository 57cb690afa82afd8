"""The new API's formats for text files."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.formats import text
from hadoopy.formats.nline import NLineSplitter
from hadoopy.formats.settings import as_bytes, conf_of
from hadoopy.fs import Path
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.reading import RecordReader, SourceRecordReader


class LineRecordReader(SourceRecordReader):
    """Reads a split's lines: the key is a line's byte offset, and the value its text without the ending."""

    MAX_LINE_LENGTH = text.MAX_LINE_LENGTH
    _delimiter: bytes | None = None

    def __init__(self, recordDelimiter: bytes | None = None) -> None:
        self._delimiter = as_bytes(recordDelimiter) if recordDelimiter else None

    def _open(self, split: FileSplit, task: Task) -> Source:
        return text.open_lines(split, task.conf, self._delimiter, old=False)


class TextInputFormat(text.TextInput, FileInputFormat):
    """Text files as (offset, line) records. Lines end at LF, CRLF or CR, or at `textinputformat.record.delimiter`."""

    def createRecordReader(self, split: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        return LineRecordReader(text.configured_delimiter(conf_of(context)))

    def isSplitable(self, context: JobContext, file: Path, /) -> bool:
        """True for plain and bzip2 files."""
        return text.is_splitable(file, conf_of(context))


class KeyValueLineRecordReader(text.KeyValueLines, SourceRecordReader):
    """Reads a split's lines, each cut at its first separator. A line that has none is all key."""

    _conf: Configuration | None = None

    def __init__(self, conf: Configuration | None = None) -> None:
        self._conf = conf

    def _open(self, split: FileSplit, task: Task) -> Source:
        return text.open_key_values(split, task.conf, task.conf if self._conf is None else self._conf)


class KeyValueTextInputFormat(text.TextInput, FileInputFormat):
    """Text files as (Text, Text) records, which is how one job reads what TextOutputFormat wrote for another."""

    def createRecordReader(self, genericSplit: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        context.setStatus(str(genericSplit))
        return KeyValueLineRecordReader(conf_of(context))

    def isSplitable(self, context: JobContext, file: Path, /) -> bool:
        """True for plain and bzip2 files."""
        return text.is_splitable(file, conf_of(context))


class NLineInputFormat(NLineSplitter, FileInputFormat):
    """Gives each map task the same number of lines: one, unless `setNumLinesPerSplit` says otherwise."""

    _split_class = FileSplit

    def getSplits(self, job: JobContext, /) -> list[Any]:
        return self._cut_lines(self._list_files(job), conf_of(job))

    def createRecordReader(self, genericSplit: FileSplit, context: TaskAttemptContext, /) -> RecordReader:
        context.setStatus(str(genericSplit))
        return LineRecordReader()
