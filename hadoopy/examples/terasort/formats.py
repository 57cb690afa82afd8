"""Files of 100-byte rows, and the sample of their keys that divides them among reducers."""

from collections.abc import Iterator, Sequence
from typing import Any

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.examples.terasort._rows import ROW_SIZE, RowSink, RowSource
from hadoopy.formats.fixed_length import open_fixed_length
from hadoopy.formats.output_files import OutputFile
from hadoopy.fs import Path
from hadoopy.io import Text
from hadoopy.mapreduce import JobContext, RecordReader, RecordWriter, TaskAttemptContext
from hadoopy.mapreduce.lib.input import FileInputFormat, FixedLengthInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.reading import SourceRecordReader
from hadoopy.mapreduce.task import TaskAttemptContextImpl
from hadoopy.mapreduce.writing import SinkRecordWriter

SAMPLED_SPLITS = "mapreduce.terasort.num.partitions"
SAMPLE_SIZE = "mapreduce.terasort.partitions.sample"


class TeraInputFormat(FileInputFormat):
    """Reads each 100 bytes as a Text key of 10 bytes and a Text value of 90."""

    class TeraRecordReader(SourceRecordReader):
        """Reads the rows that start in a split. A partial row at the file's end is an error."""

        def _open(self, split: Any, task: Task) -> Source:
            return open_fixed_length(split, task.conf, ROW_SIZE, RowSource)

    def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
        return self.TeraRecordReader()

    def isSplitable(self, context: JobContext, filename: Path) -> bool:
        """True unless the file is compressed."""
        return FixedLengthInputFormat().isSplitable(context, filename)

    @staticmethod
    def writePartitionFile(job: JobContext, partFile: Path) -> None:
        """Samples the job's input, and writes the first key of every reducer but the first, as Texts."""
        write_cut_points(job, partFile, sample_cut_points(job))


class TeraOutputFormat(FileOutputFormat):
    """Writes the bytes of each Text key and value, with nothing between or after them."""

    def getRecordWriter(self, job: TaskAttemptContext) -> RecordWriter:
        return SinkRecordWriter(RowSink(OutputFile(self.getDefaultWorkFile(job, ""), job.getConfiguration())))


def sample_cut_points(job: JobContext) -> list[bytes]:
    """The keys that cut a sample of the input into an equal share for each reducer."""
    reducers = job.getNumReduceTasks()
    if reducers < 2:
        return []
    keys = sorted(_sample_keys(job)) or [b""]
    print(f"Making {reducers} from {len(keys)} sampled records")
    return [keys[min(int(len(keys) * i / reducers + 0.5), len(keys) - 1)] for i in range(1, reducers)]


def _sample_keys(job: JobContext) -> Iterator[bytes]:
    """The first keys of a few evenly spaced splits."""
    conf, rows = job.getConfiguration(), TeraInputFormat()
    splits = rows.getSplits(job)
    sampled = min(max(conf.getInt(SAMPLED_SPLITS, 10), 1), len(splits))
    print(f"Sampling {sampled} splits of {len(splits)}")
    context = TaskAttemptContextImpl(conf)
    for i in range(sampled):
        split = splits[len(splits) // sampled * i]
        with rows.createRecordReader(split, context) as reader:
            reader.initialize(split, context)
            for _ in range(max(conf.getLong(SAMPLE_SIZE, 100_000) // sampled, 1)):
                if not reader.nextKeyValue():
                    break
                yield reader.getCurrentKey().copyBytes()


def write_cut_points(job: JobContext, file: Path, cut_points: Sequence[bytes]) -> None:
    with Path(file).getFileSystem(job.getConfiguration()).create(file) as out:
        for point in cut_points:
            Text(point).write(out)
