"""Statistics of the lengths of words. A job makes a few sums, and the driver reads them back and finishes the work."""

import math
from collections import Counter
from collections.abc import Iterator

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.fs import Path
from hadoopy.io import DoubleWritable, IntWritable, LongWritable, Text
from hadoopy.mapreduce import Job, MapContext, Mapper
from hadoopy.mapreduce.lib.input import FileInputFormat, TextInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.mapreduce.task import TaskAttemptContextImpl
from hadoopy.util import StringTokenizer, Tool


def word_lengths(line: Text) -> Iterator[int]:
    """Lengths as Java counts them, in UTF-16 units: an emoji is two."""
    for word in StringTokenizer(line.toString()):
        yield len(word) if word.isascii() else len(word.encode("utf-16-le", "surrogatepass")) // 2


class WordStatistic(Configured, Tool):
    """A job that sums what `mapper` writes under each key, followed by `report`."""

    command: str
    mapper: type[Mapper]
    key_class: type = Text

    def report(self, sums: Counter[str]) -> None:
        raise NotImplementedError

    def run(self, args: list[str]) -> int:
        parser = argument_parser(self.command, self)
        parser.add_argument("input", type=Path)
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), self.command)
        job.setMapperClass(self.mapper)
        job.setCombinerClass(LongSumReducer)
        job.setReducerClass(LongSumReducer)
        job.setOutputKeyClass(self.key_class)
        job.setOutputValueClass(LongWritable)
        FileInputFormat.addInputPath(job, options.input)
        FileOutputFormat.setOutputPath(job, options.output)
        if not job.waitForCompletion(True):
            return 1
        self.report(self.read_sums(options.output))
        return 0

    def read_sums(self, output: Path) -> Counter[str]:
        """Reads the output as another job would, so it may be in several parts, or compressed."""
        reading, lines, sums = Job.getInstance(self.getConf()), TextInputFormat(), Counter[str]()
        FileInputFormat.setInputPaths(reading, output)
        context = TaskAttemptContextImpl(reading.getConfiguration())
        separator = self.getConf().get("mapreduce.output.textoutputformat.separator", "\t")
        for split in lines.getSplits(reading):
            with lines.createRecordReader(split, context) as reader:
                reader.initialize(split, context)
                while reader.nextKeyValue():
                    key, total = reader.getCurrentValue().toString().split(separator)
                    sums[key] += int(total)
        return sums


class WordMean(WordStatistic):
    """Prints the mean length of the input's words."""

    class WordMeanMapper(Mapper):
        def map(self, offset: LongWritable, line: Text, context: MapContext) -> None:
            for length in word_lengths(line):
                context.write("count", 1)
                context.write("length", length)

    command, mapper = "wordmean", WordMeanMapper
    mean = math.nan

    def report(self, sums: Counter[str]) -> None:
        self.mean = sums["length"] / (sums["count"] or math.nan)
        print("The mean is:", DoubleWritable(self.mean))

    def getMean(self) -> float:
        """The result, once the program has run."""
        return self.mean


class WordMedian(WordStatistic):
    """Prints the median length of the input's words. Of two middle words, it takes the shorter."""

    class WordMedianMapper(Mapper):
        def map(self, offset: LongWritable, line: Text, context: MapContext) -> None:
            for length in word_lengths(line):
                context.write(length, 1)

    command, mapper, key_class = "wordmedian", WordMedianMapper, IntWritable
    median = math.nan

    def report(self, sums: Counter[str]) -> None:
        half, passed = sums.total() / 2, 0
        for length in sorted(sums, key=int):
            passed += sums[length]
            if passed >= half:
                self.median = float(length)
                print("The median is:", length)
                return

    def getMedian(self) -> float:
        """The result, once the program has run."""
        return self.median


class WordStandardDeviation(WordStatistic):
    """Prints the standard deviation of the lengths of the input's words."""

    class WordStandardDeviationMapper(Mapper):
        def map(self, offset: LongWritable, line: Text, context: MapContext) -> None:
            for length in word_lengths(line):
                context.write("count", 1)
                context.write("length", length)
                context.write("square", length * length)

    command, mapper = "wordstandarddeviation", WordStandardDeviationMapper
    deviation = math.nan

    def report(self, sums: Counter[str]) -> None:
        count = sums["count"] or math.nan
        mean = sums["length"] / count
        self.deviation = math.sqrt(sums["square"] / count - mean * mean)
        print("The standard deviation is:", DoubleWritable(self.deviation))

    def getStandardDeviation(self) -> float:
        """The result, once the program has run."""
        return self.deviation
