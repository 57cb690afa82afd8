"""A long summation as a job, whose parts are added up either in its maps or in its reducers."""

from collections.abc import Iterable, Sequence
from typing import Any

from hadoopy.conf import Configuration, Configured
from hadoopy.core.splits import Split
from hadoopy.examples.pi.series import GUARD_BITS, Summation
from hadoopy.examples.support import OneRecordReader
from hadoopy.fs import Path
from hadoopy.io import (
    BytesWritable,
    DataInput,
    DataOutput,
    DefaultStringifier,
    IntWritable,
    NullWritable,
    SequenceFile,
    Writable,
)
from hadoopy.mapreduce import (
    InputFormat,
    InputSplit,
    Job,
    JobContext,
    MapContext,
    Mapper,
    RecordReader,
    ReduceContext,
    Reducer,
)
from hadoopy.mapreduce.context import TaskAttemptContext, TaskInputOutputContext
from hadoopy.mapreduce.lib.output import SequenceFileOutputFormat

WANTED_BITS = 56
BITS = WANTED_BITS + GUARD_BITS
SUMMATION = "mapreduce.pi.summation"
N_PARTS = "mapreduce.pi.DistSum.nParts"


class SummationWritable(Writable):
    """A Summation that can be shuffled, or kept in a job's settings."""

    def __init__(self, sigma: Summation | None = None) -> None:
        self.sigma = sigma or Summation(range(0), range(0))

    def getElement(self) -> Summation:
        return self.sigma

    def write(self, out: DataOutput) -> None:
        for numbers in self.sigma:
            for number in (numbers.start, numbers.stop, numbers.step):
                out.writeLong(number)

    def readFields(self, inp: DataInput) -> None:
        self.sigma = Summation(*(range(inp.readLong(), inp.readLong(), inp.readLong()) for _ in Summation._fields))


def job_summation(context: JobContext) -> Summation:
    return DefaultStringifier.load(context.getConfiguration(), SUMMATION, SummationWritable).getElement()


def write_sum(part: SummationWritable, context: TaskInputOutputContext) -> None:
    context.write(None, part.getElement().compute(BITS, context.progress).to_bytes(BITS // 8, "big"))


class Machine:
    """A way to spread a summation over a job's tasks."""

    class SummationSplit(SummationWritable, InputSplit):
        """The terms that one map gets."""

        def getLength(self) -> int:
            return len(self.sigma.denominators)

    class AbstractInputFormat(InputFormat):
        """Reads a SummationSplit as one record. A subclass adds `getSplits`."""

        def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
            return OneRecordReader(NullWritable.get(), SummationWritable(split.getElement()))

    def init(self, job: Job, parts: int) -> None:
        """Gives the job its input format and its steps."""
        raise NotImplementedError


class MapSide(Machine):
    """The input format cuts the summation, and each map adds up a part."""

    class PartitionInputFormat(Machine.AbstractInputFormat):
        def getSplits(self, context: JobContext) -> Sequence[Split]:
            parts = job_summation(context).partition(context.getConfiguration().getInt(N_PARTS, 1))
            return [Machine.SummationSplit(part) for part in parts]

    class SummingMapper(Mapper):
        def map(self, key: NullWritable, part: SummationWritable, context: MapContext) -> None:
            write_sum(part, context)

    def init(self, job: Job, parts: int) -> None:
        job.getConfiguration().setInt(N_PARTS, parts)
        job.setInputFormatClass(self.PartitionInputFormat)
        job.setMapperClass(self.SummingMapper)
        job.setNumReduceTasks(0)


class ReduceSide(Machine):
    """One map cuts the summation, and each reducer adds up a part."""

    class SummationInputFormat(Machine.AbstractInputFormat):
        def getSplits(self, context: JobContext) -> Sequence[Split]:
            return [Machine.SummationSplit(job_summation(context))]

    class PartitionMapper(Mapper):
        """An IntWritable's hash code is its value, so part n goes to reducer n."""

        def map(self, key: NullWritable, whole: SummationWritable, context: MapContext) -> None:
            for number, part in enumerate(whole.getElement().partition(context.getNumReduceTasks())):
                context.write(number, SummationWritable(part))

    class SummingReducer(Reducer):
        def reduce(self, number: IntWritable, parts: Iterable[SummationWritable], context: ReduceContext) -> None:
            for part in parts:
                write_sum(part, context)

    def init(self, job: Job, parts: int) -> None:
        job.setInputFormatClass(self.SummationInputFormat)
        job.setMapperClass(self.PartitionMapper)
        job.setMapOutputKeyClass(IntWritable)
        job.setMapOutputValueClass(SummationWritable)
        job.setReducerClass(self.SummingReducer)
        job.setNumReduceTasks(parts)


class DistSum(Configured):
    """Computes the fractional parts of summations, each in a job of `parts` tasks."""

    Machine, MapSide, ReduceSide = Machine, MapSide, ReduceSide

    def __init__(self, conf: Configuration, parts: int) -> None:
        super().__init__(conf)
        self.parts = parts

    def submit(self, name: str, sigma: Summation, machine: Any, output: Path) -> Job:
        """Starts a job that leaves the sum of each part in the new folder `output`."""
        job = Job.getInstance(self.getConf(), name)
        DefaultStringifier.store(job.getConfiguration(), SummationWritable(sigma), SUMMATION)
        machine.init(job, self.parts)
        job.setOutputKeyClass(NullWritable)
        job.setOutputValueClass(BytesWritable)
        job.setOutputFormatClass(SequenceFileOutputFormat)
        SequenceFileOutputFormat.setOutputPath(job, output)
        job.submit()
        return job

    def result(self, job: Job) -> int:
        """Waits for a job, and adds up its parts."""
        if not job.waitForCompletion(False):
            raise OSError(f"Job {job.getJobName()} failed: {job.getStatus().getFailureInfo()}")
        conf, output, total = self.getConf(), Path(SequenceFileOutputFormat.getOutputPath(job)), 0
        for file in output.getFileSystem(conf).listStatus(output, lambda path: not path.getName().startswith("_")):
            with SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath())) as reader:
                total += sum(int.from_bytes(part.copyBytes(), "big") for _, part in reader)
        return total % (1 << BITS)
