"""WordCount in the old API, `mapred`."""

from collections.abc import Iterator

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser, at_least
from hadoopy.fs import Path
from hadoopy.io import IntWritable, LongWritable, Text
from hadoopy.mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    Mapper,
    MapReduceBase,
    OutputCollector,
    Reducer,
    Reporter,
)
from hadoopy.util import StringTokenizer, Tool

ONE = IntWritable(1)


class OldWordCount(Configured, Tool):
    """Counts how often each word occurs in the input, with the old API."""

    class Map(MapReduceBase, Mapper):
        """Writes (word, 1) for each word of a line."""

        def map(self, offset: LongWritable, line: Text, output: OutputCollector, reporter: Reporter) -> None:
            for word in StringTokenizer(line.toString()):
                output.collect(word, ONE)

    class Reduce(MapReduceBase, Reducer):
        """Adds up a word's counts. Sums can be taken in parts, so it is the combiner too."""

        def reduce(
            self, word: Text, counts: Iterator[IntWritable], output: OutputCollector, reporter: Reporter
        ) -> None:
            output.collect(word, sum(count.get() for count in counts))

    def run(self, args: list[str]) -> int:
        job = JobConf(self.getConf(), OldWordCount)
        parser = argument_parser("oldwordcount", self)
        parser.add_argument("-m", dest="maps", type=at_least(1), default=job.getNumMapTasks())
        parser.add_argument("-r", dest="reduces", type=at_least(0), default=job.getNumReduceTasks())
        parser.add_argument("input", type=Path)
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job.setJobName("wordcount")
        job.setNumMapTasks(options.maps)
        job.setNumReduceTasks(options.reduces)
        job.setMapperClass(self.Map)
        job.setCombinerClass(self.Reduce)
        job.setReducerClass(self.Reduce)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(IntWritable)
        FileInputFormat.setInputPaths(job, options.input)
        FileOutputFormat.setOutputPath(job, options.output)
        JobClient.runJob(job)
        return 0
