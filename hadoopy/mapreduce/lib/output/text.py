"""The new API's formats that write text, or nothing."""

from collections.abc import Callable
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.core.type_parameters import K, V
from hadoopy.formats._lines import TextSink
from hadoopy.formats.output_files import OutputFile, output_codec
from hadoopy.formats.settings import as_bytes, conf_of
from hadoopy.fs import Path
from hadoopy.io.compress import GzipCodec
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import TaskAttemptContext
from hadoopy.mapreduce.lib.output.file import FileOutputFormat
from hadoopy.mapreduce.writing import OutputFormat, RecordWriter, SinkRecordWriter


class LineRecordWriter(SinkRecordWriter):
    """Prints key, separator, value and LF to a stream. A None or NullWritable is left out, with the separator."""

    def __init__(self, out: Any, keyValueSeparator: str = "\t") -> None:
        self.out = out
        # The caller may write to a stream of its own between records, so nothing is held back from one.
        super().__init__(TextSink(out, as_bytes(keyValueSeparator), buffered=isinstance(out, OutputFile)))


class TextOutput:
    """What both APIs' TextOutputFormat share."""

    SEPARATOR = SEPERATOR = "mapreduce.output.textoutputformat.separator"
    LineRecordWriter = LineRecordWriter

    def _open_text(self, conf: Configuration, path_with: Callable[[str], Path]) -> RecordWriter:
        codec = output_codec(conf, GzipCodec)
        path = path_with(codec.getDefaultExtension() if codec else "")
        return LineRecordWriter(OutputFile(path, conf, codec), conf.get(self.SEPARATOR, "\t"))


class TextOutputFormat(TextOutput, FileOutputFormat[K, V]):
    """Writes each record as a line: the key, a tab, and the value."""

    def getRecordWriter(self, job: TaskAttemptContext, /) -> RecordWriter:
        return self._open_text(conf_of(job), lambda extension: self.getDefaultWorkFile(job, extension))


class NullSink(Sink):
    def put(self, key: object, value: object) -> None:
        """Drops the record."""


class NullOutputFormat(OutputFormat[K, V]):
    """Drops every record, for a job that needs no output folder."""

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        return SinkRecordWriter(NullSink())

    def getOutputCommitter(self, context: TaskAttemptContext, /) -> OutputCommitter:
        return OutputCommitter()
