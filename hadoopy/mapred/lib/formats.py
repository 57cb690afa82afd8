"""The old API's further stock formats: a set number of lines, many files to a task, and no output."""

from typing import Any, Generic

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.combine import CombiningSplitter, chain_parts
from hadoopy.formats.nline import NLineSplitter
from hadoopy.formats.settings import conf_of
from hadoopy.formats.text import TextInput
from hadoopy.fs import FileSystem
from hadoopy.mapred.context import Reporter
from hadoopy.mapred.file_input import FileInputFormat, FileSplit
from hadoopy.mapred.formats import InputFormat, InputSplit, OutputFormat, RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable
from hadoopy.mapred.text_input import CodecAwareInputFormat, LineRecordReader, TextInputFormat
from hadoopy.mapreduce.lib.input import combine
from hadoopy.mapreduce.lib.output.text import NullSink
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter
from hadoopy.util import Progressable


class NullOutputFormat(OutputFormat[K, V]):
    """Drops every record, for a job that needs no output folder."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return SinkRecordWriter(NullSink())


class NLineInputFormat(NLineSplitter, FileInputFormat, JobConfigurable):
    """Gives each map task the same number of lines: `mapreduce.input.lineinputformat.linespermap`, or one."""

    _split_class = FileSplit

    def configure(self, conf: JobConf, /) -> None:
        """Nothing to do: `getSplits` reads the number of lines."""

    def getSplits(self, job: JobConf, numSplits: int, /) -> list[Any]:
        return self._cut_lines(self._list_files(job), conf_of(job))

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(genericSplit))
        return LineRecordReader(job, genericSplit)


class CombineFileSplit(combine.CombineFileSplit, InputSplit):
    """Ranges of several files: `CombineFileSplit(job, paths, starts, lengths, hosts)`, or `(job, paths, lengths)`."""

    _job: Any = None

    def __init__(self, *arguments: Any) -> None:
        if arguments and isinstance(arguments[0], Configuration | None):
            self._job, arguments = arguments[0], arguments[1:]
        super().__init__(*arguments)

    def getJob(self) -> JobConf:
        """The JobConf that the split was made with."""
        return self._job


class CombineFileInputFormat(CombiningSplitter, CodecAwareInputFormat, Generic[K, V]):
    """Packs files into CombineFileSplits up to the maximum split size. A subclass adds `getRecordReader`."""

    def getSplits(self, job: JobConf, numSplits: int, /) -> list[Any]:
        conf = conf_of(job)
        return self._pack_files(
            job,
            conf,
            lambda path: self.isSplitable(path.getFileSystem(conf), path),
            lambda *ranges: CombineFileSplit(conf, *ranges),
        )


class CombineFileRecordReader(SourceRecordReader[K, V]):
    """Reads a CombineFileSplit's ranges in turn, each through a new `rrClass(split, conf, reporter, index)`."""

    def __init__(self, job: JobConf, split: CombineFileSplit, reporter: Reporter, rrClass: type) -> None:
        def open_part(index: int) -> Source:
            return rrClass(split, job, reporter, index)._as_source()

        super().__init__(chain_parts(split, job, open_part, reporter.progress))


class CombineFileRecordReaderWrapper(SourceRecordReader[K, V]):
    """Reads one range of a CombineFileSplit with an ordinary FileInputFormat.

    For CombineFileRecordReader, write a subclass that takes `(split, conf, reporter, idx)` and supplies the format.
    """

    def __init__(
        self, inputFormat: InputFormat, split: CombineFileSplit, conf: JobConf, reporter: Reporter, idx: int
    ) -> None:
        reader = inputFormat.getRecordReader(split._part(idx, FileSplit), JobConf._view(conf), reporter)
        super().__init__(reader._as_source())


class _TextPartReader(CombineFileRecordReaderWrapper):
    def __init__(self, split: CombineFileSplit, conf: JobConf, reporter: Reporter, idx: int) -> None:
        super().__init__(TextInputFormat(), split, conf, reporter, idx)


class CombineTextInputFormat(TextInput, CombineFileInputFormat):
    """TextInputFormat's records, with many files to a task."""

    def getRecordReader(self, split: CombineFileSplit, conf: JobConf, reporter: Reporter, /) -> RecordReader:
        return CombineFileRecordReader(conf, split, reporter, _TextPartReader)
