"""The new API's formats that write SequenceFiles and MapFiles."""

from hadoopy.core.type_parameters import K, V
from hadoopy.formats import sequence
from hadoopy.formats._sequence import BinarySink
from hadoopy.formats.settings import conf_of
from hadoopy.io.files.writer import Writer
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.output.file import FileOutputFormat
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter


class SequenceFileOutputFormat(sequence.SequenceOutput, FileOutputFormat[K, V]):
    """Writes SequenceFiles of the job's output classes. Compressed output uses DefaultCodec unless a codec is set."""

    def getSequenceWriter(self, context: TaskAttemptContext, keyClass: type, valueClass: type) -> Writer:
        """Opens the task's part file."""
        return sequence.open_writer(self.getDefaultWorkFile(context, ""), conf_of(context), keyClass, valueClass)

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        writer = self.getSequenceWriter(context, *sequence.output_classes(conf_of(context)))
        return SinkRecordWriter(sequence.sink_of(writer))


class SequenceFileAsBinaryOutputFormat(sequence.BinaryOutput, SequenceFileOutputFormat):
    """Writes SequenceFiles from BytesWritables that hold keys and values already serialized."""

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        return SinkRecordWriter(BinarySink(self.getSequenceWriter(context, *self._header_classes(context))))

    def checkOutputSpecs(self, job: JobContext, /) -> None:
        """Also refuses RECORD compression."""
        super().checkOutputSpecs(job)
        self._check_compression(job)


class MapFileOutputFormat(sequence.MapFileOutput, FileOutputFormat):
    """Writes a MapFile for each task, whose keys must come in order."""

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        return SinkRecordWriter(sequence.open_map_file(self.getDefaultWorkFile(context, ""), conf_of(context)))
