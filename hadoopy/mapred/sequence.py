"""The old API's formats for SequenceFiles and MapFiles."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.type_parameters import K, V
from hadoopy.formats import sequence
from hadoopy.formats._sequence import AsTextSource, BinarySink, BinarySource
from hadoopy.formats.settings import conf_of
from hadoopy.fs import FileStatus, FileSystem
from hadoopy.io import SequenceFile
from hadoopy.mapred.context import Reporter
from hadoopy.mapred.file_input import FileInputFormat, FileSplit
from hadoopy.mapred.file_output import FileOutputFormat
from hadoopy.mapred.formats import RecordReader, SourceRecordReader, _ReaderSource
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter
from hadoopy.util import Progressable


class SequenceFileRecordReader(SourceRecordReader[K, V]):
    """Reads a split of a SequenceFile, as the classes that its header names."""

    _source: Any

    def __init__(self, conf: Configuration, split: FileSplit) -> None:
        super().__init__(sequence.open_split(split, conf))
        self.conf = conf

    def getKeyClass(self) -> type:
        return self._source.reader.getKeyClass()

    def getValueClass(self) -> type:
        return self._source.reader.getValueClass()

    def next(self, key: object, value: object = None, /) -> bool:
        """Reads the next record into `key`, and `value` if given. False when there is none."""
        if not self._source.step():
            return False
        self._source.reader._current_key(key)
        if value is not None:
            self.getCurrentValue(value)
        return True

    def getCurrentValue(self, value: object) -> None:
        """Reads the value of the record whose key was read last."""
        self._source.reader.getCurrentValue(value)

    def seek(self, pos: int) -> None:
        """Moves to a position that `getPos` gave."""
        self._source.seek(pos)

    def _direct_source(self) -> Source:
        stock = type(self).getCurrentValue is SequenceFileRecordReader.getCurrentValue
        return self._source if stock else _ReaderSource(self)


class SequenceFileInputFormat(FileInputFormat[K, V]):
    """SequenceFiles, and the data of MapFiles, as the records that they hold."""

    _min_split_size = SequenceFile.SYNC_INTERVAL

    def listStatus(self, job: JobConf, /) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return sequence.data_files(super().listStatus(job), conf_of(job))

    def getRecordReader(self, split: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(split))
        return SequenceFileRecordReader(job, split)


class SequenceFileAsTextRecordReader(SourceRecordReader):
    """Reads a split of a SequenceFile with each key and value turned into Text by its `toString`."""

    def __init__(self, conf: Configuration, split: FileSplit) -> None:
        super().__init__(sequence.open_split(split, conf, AsTextSource))


class SequenceFileAsTextInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (Text, Text) records."""

    def getRecordReader(self, split: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        reporter.setStatus(str(split))
        return SequenceFileAsTextRecordReader(job, split)


class SequenceFileAsBinaryInputFormat(SequenceFileInputFormat):
    """SequenceFiles as (BytesWritable, BytesWritable) records of serialized bytes, whatever classes they name."""

    class SequenceFileAsBinaryRecordReader(sequence.BinaryClassNames, SourceRecordReader):
        """Reads a split of a SequenceFile without decoding it."""

        def __init__(self, conf: Configuration, split: FileSplit) -> None:
            super().__init__(sequence.open_split(split, conf, BinarySource))

    def getRecordReader(self, split: FileSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        return self.SequenceFileAsBinaryRecordReader(job, split)


class SequenceFileOutputFormat(sequence.SequenceOutput, FileOutputFormat[K, V]):
    """Writes SequenceFiles of the job's output classes. Compressed output uses DefaultCodec unless a codec is set."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        writer = sequence.open_writer(self.getTaskOutputPath(job, name), job, *sequence.output_classes(job))
        return SinkRecordWriter(sequence.sink_of(writer))


class SequenceFileAsBinaryOutputFormat(sequence.BinaryOutput, SequenceFileOutputFormat):
    """Writes SequenceFiles from BytesWritables that hold keys and values already serialized."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        writer = sequence.open_writer(self.getTaskOutputPath(job, name), job, *self._header_classes(job))
        return SinkRecordWriter(BinarySink(writer))

    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf, /) -> None:
        """Also refuses RECORD compression."""
        super().checkOutputSpecs(ignored, job)
        self._check_compression(job)


class MapFileOutputFormat(sequence.MapFileOutput, FileOutputFormat):
    """Writes a MapFile for each task, whose keys must come in order."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return SinkRecordWriter(sequence.open_map_file(self.getTaskOutputPath(job, name), job))
