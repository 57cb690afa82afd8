"""A program for type checkers to read. They must flag each line that is marked wrong, and no other."""

from collections.abc import Iterable, Iterator

from hadoopy import mapred
from hadoopy.conf import Configured
from hadoopy.fs import Path
from hadoopy.io import (
    DataInput,
    DataOutput,
    DoubleWritable,
    IntWritable,
    LongWritable,
    NullWritable,
    Record,
    Text,
    WritableComparable,
    WritableComparator,
    record,
)
from hadoopy.mapred.lib import MultipleTextOutputFormat
from hadoopy.mapreduce import Job, JobContext, MapContext, Mapper, Partitioner, Reducer
from hadoopy.mapreduce.lib.input import FileInputFormat, TextInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat, MultipleOutputs, TextOutputFormat
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from hadoopy.testing import MapDriver
from hadoopy.util import StringTokenizer, Tool


class Words(Mapper[LongWritable, Text, Text, IntWritable]):
    def map(self, offset: LongWritable, line: Text, context: MapContext[LongWritable, Text, Text, IntWritable]) -> None:
        for word in StringTokenizer(line.toString()):
            context.write(Text(word), IntWritable(1))
            context.write(word, 1)
            context.write(IntWritable(1), Text(word))  # wrong
            context.write(word, 0.5)  # wrong
        context.getCounter("lines", context.getInputSplit().getPath().getName()).increment(1)


class Mean(Reducer[Text, IntWritable, Text, DoubleWritable]):
    def setup(self, context: Reducer.Context) -> None:
        self.outputs = MultipleOutputs(context)

    def reduce(
        self,
        key: Text,
        values: Iterable[IntWritable],
        context: Reducer.Context[Text, IntWritable, Text, DoubleWritable],
    ) -> None:
        numbers = [value.get() for value in values]
        context.write(key, sum(numbers) / len(numbers))
        context.write(key, IntWritable(len(numbers)))  # wrong


class OldWords(mapred.MapReduceBase, mapred.Mapper[LongWritable, Text, Text, IntWritable]):
    def map(
        self, key: LongWritable, value: Text, out: mapred.OutputCollector[Text, IntWritable], reporter: mapred.Reporter
    ) -> None:
        out.collect(value, IntWritable(1))
        out.collect(key, value)  # wrong


class OldKeys(mapred.MapReduceBase, mapred.Reducer[Text, IntWritable, Text, NullWritable]):
    def reduce(
        self,
        key: Text,
        values: Iterator[IntWritable],
        output: mapred.OutputCollector[Text, NullWritable],
        reporter: mapred.Reporter,
    ) -> None:
        output.collect(key, NullWritable.get())
        output.collect(key, None)


@record
class Sale:
    shop: str
    amount: float = 0.0


@record
class Reading(Record):
    station: str
    degrees: int


class Year(WritableComparable["Year"]):
    year = 0

    def write(self, out: DataOutput) -> None:
        out.writeInt(self.year)

    def readFields(self, inp: DataInput) -> None:
        self.year = inp.readInt()

    def compareTo(self, other: "Year") -> int:
        return self.year - other.year


class Latest(WritableComparator):
    def __init__(self) -> None:
        super().__init__(Year, True)

    def compare(self, a: Year, b: Year) -> int:
        return b.compareTo(a)


class ByYear(Partitioner[Year, Text]):
    def getPartition(self, key: Year, value: Text, partitions: int) -> int:
        return key.year % partitions


class Whole(TextInputFormat):
    def isSplitable(self, context: JobContext, file: Path) -> bool:
        return False


class ByWord(MultipleTextOutputFormat[Text, IntWritable]):
    def generateFileNameForKeyValue(self, key: Text, value: IntWritable, name: str) -> str:
        return f"{key}/{name}"


class Count(Configured, Tool):
    def run(self, args: list[str]) -> int:
        job = Job.getInstance(self.getConf(), Sale("a", 1.5).shop)
        job.setMapperClass(Words)
        job.setMapperClass(OldWords)
        job.setMapperClass(Mean)  # wrong
        job.setCombinerClass(IntSumReducer[Text])
        job.setReducerClass(Mean)
        job.setReducerClass(Words)  # wrong
        job.setPartitionerClass(ByYear)
        job.setPartitionerClass(Reading.partitioner("station"))
        job.setSortComparatorClass(Latest)
        job.setSortComparatorClass(LongWritable.DecreasingComparator)
        job.setInputFormatClass(Whole)
        job.setOutputFormatClass(TextOutputFormat)
        job.setInputFormatClass(TextOutputFormat)  # wrong
        FileInputFormat.addInputPath(job, Path(args[0]))
        FileOutputFormat.setOutputPath(job, args[1])
        mapred.JobConf(Count).setMapperClass(OldKeys)  # wrong
        driver = MapDriver(Words)
        driver.withInput(0, "a").withOutput("a", 1).runTest()
        return 0 if job.waitForCompletion(True) else 1
