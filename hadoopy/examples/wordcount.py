"""WordCount in the new API, `mapreduce`."""

from collections.abc import Iterable

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.fs import Path
from hadoopy.io import IntWritable, LongWritable, Text
from hadoopy.mapreduce import Job, MapContext, Mapper, ReduceContext, Reducer
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import StringTokenizer, Tool

ONE = IntWritable(1)


class WordCount(Configured, Tool):
    """Counts how often each word occurs in the input."""

    class TokenizerMapper(Mapper):
        """Writes (word, 1) for each word of a line."""

        def map(self, offset: LongWritable, line: Text, context: MapContext) -> None:
            for word in StringTokenizer(line.toString()):
                context.write(word, ONE)

    class IntSumReducer(Reducer):
        """Adds up a word's counts. Sums can be taken in parts, so it is the combiner too."""

        def reduce(self, word: Text, counts: Iterable[IntWritable], context: ReduceContext) -> None:
            context.write(word, sum(count.get() for count in counts))

    def run(self, args: list[str]) -> int:
        parser = argument_parser("wordcount", self)
        parser.add_argument("input", type=Path, nargs="+")
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "word count")
        job.setMapperClass(self.TokenizerMapper)
        job.setCombinerClass(self.IntSumReducer)
        job.setReducerClass(self.IntSumReducer)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(IntWritable)
        FileInputFormat.setInputPaths(job, *options.input)
        FileOutputFormat.setOutputPath(job, options.output)
        return 0 if job.waitForCompletion(True) else 1
