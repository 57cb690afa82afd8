"""Secondary sort: the key holds both numbers and sorts by both, but partitions and groups by the first alone."""

from collections.abc import Iterable
from typing import Any

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.fs import Path
from hadoopy.io import IntWritable, LongWritable, Record, Text, record
from hadoopy.mapreduce import Job, MapContext, Mapper, Partitioner, ReduceContext, Reducer
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import StringTokenizer, Tool

SEPARATOR = "-" * 48


class SecondarySort(Configured, Tool):
    """Reads lines of two whole numbers. Groups them by the first, and sorts each group by the second."""

    @record
    class IntPair(Record):
        """A key that sorts by its fields, in this order."""

        first: IntWritable
        second: IntWritable

        def getFirst(self) -> int:
            return int(self.first)

        def getSecond(self) -> int:
            return int(self.second)

    FirstGroupingComparator = IntPair.comparator("first")

    class MapClass(Mapper):
        """Writes ((first, second), second). A missing second number is 0."""

        def map(self, offset: LongWritable, line: Text, context: MapContext) -> None:
            tokens = StringTokenizer(line.toString())
            if tokens.hasMoreTokens():
                first = int(tokens.nextToken())
                second = int(tokens.nextToken()) if tokens.hasMoreTokens() else 0
                context.write(SecondarySort.IntPair(first, second), second)

    class FirstPartitioner(Partitioner):
        """Sends all pairs with the same first number to one reducer."""

        def getPartition(self, pair: Any, second: IntWritable, numPartitions: int) -> int:
            wrapped = (pair.first * 127 + 2**31) % 2**32 - 2**31  # a Java int, so that the parts are Hadoop's
            return abs(wrapped) % numPartitions

    class Reduce(Reducer):
        """Writes a rule, and then a group's pairs, which arrive in order."""

        def reduce(self, pair: Any, seconds: Iterable[IntWritable], context: ReduceContext) -> None:
            context.write(SEPARATOR, None)
            for second in seconds:
                context.write(str(pair.first), second)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("secondarysort", self)
        parser.add_argument("input", type=Path)
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "secondary sort")
        job.setMapperClass(self.MapClass)
        job.setMapOutputKeyClass(self.IntPair)
        job.setMapOutputValueClass(IntWritable)
        job.setPartitionerClass(self.FirstPartitioner)
        job.setGroupingComparatorClass(self.FirstGroupingComparator)
        job.setReducerClass(self.Reduce)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(IntWritable)
        FileInputFormat.addInputPath(job, options.input)
        FileOutputFormat.setOutputPath(job, options.output)
        return 0 if job.waitForCompletion(True) else 1
