"""The old API's formats for text files and for records of one size."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.formats import text
from hadoopy.formats.feeds import codec_of
from hadoopy.formats.fixed_length import FixedLengthSettings, open_fixed_length
from hadoopy.formats.settings import as_bytes
from hadoopy.fs import FileSystem, Path
from hadoopy.mapred.context import Reporter
from hadoopy.mapred.file_input import FileInputFormat, FileSplit
from hadoopy.mapred.formats import RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable


class CodecAwareInputFormat(FileInputFormat, JobConfigurable):
    """A format that tells compressed files by the codecs in the job's settings."""

    _codec_conf: Configuration | None = None

    def configure(self, conf: JobConf, /) -> None:
        self._codec_conf = conf

    def isSplitable(self, fs: FileSystem, file: Path, /) -> bool:
        """True for plain and bzip2 files."""
        return text.is_splitable(file, self._settings(fs))

    def _settings(self, fs: FileSystem) -> Configuration:
        # A subclass's `configure` may not pass the call on.
        return fs.getConf() if self._codec_conf is None else self._codec_conf


class LineRecordReader(SourceRecordReader):
    """Reads lines: the key is a line's byte offset, and the value its text without the ending.

    Takes `(conf, split)`, or an open stream as `(inp, offset, endOffset, conf or maxLineLength)`. A record
    delimiter's bytes may follow either.
    """

    def __init__(self, source: Any, *arguments: Any) -> None:
        if isinstance(source, Configuration):
            split, delimiter = (*arguments, None)[:2]
            super().__init__(text.open_lines(split, source, as_bytes(delimiter) if delimiter else None, old=True))
        else:
            super().__init__(text.open_stream_lines(source, *arguments))


class TextInputFormat(text.TextInput, CodecAwareInputFormat):
    """Text files as (offset, line) records. Lines end at LF, CRLF or CR, or at `textinputformat.record.delimiter`."""

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(genericSplit))
        return LineRecordReader(job, genericSplit, text.configured_delimiter(job))


class KeyValueLineRecordReader(text.KeyValueLines, SourceRecordReader):
    """Reads a split's lines, each cut at its first separator. A line that has none is all key."""

    def __init__(self, job: Configuration, split: FileSplit) -> None:
        super().__init__(text.open_key_values(split, job, job))


class KeyValueTextInputFormat(text.TextInput, CodecAwareInputFormat):
    """Text files as (Text, Text) records, which is how one job reads what TextOutputFormat wrote for another."""

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(genericSplit))
        return KeyValueLineRecordReader(job, genericSplit)


class FixedLengthRecordReader(SourceRecordReader):
    """Reads the records that start in a split. A partial record at the file's end is an error."""

    def __init__(self, job: Configuration, split: FileSplit, recordLength: int) -> None:
        super().__init__(open_fixed_length(split, job, recordLength))


class FixedLengthInputFormat(FixedLengthSettings, CodecAwareInputFormat):
    """Binary files as (offset, BytesWritable) records of the size given to `setRecordLength`."""

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(genericSplit))
        return FixedLengthRecordReader(job, genericSplit, self.getRecordLength(job))

    def isSplitable(self, fs: FileSystem, file: Path, /) -> bool:
        """True unless the file is compressed."""
        return codec_of(file, self._settings(fs)) is None
