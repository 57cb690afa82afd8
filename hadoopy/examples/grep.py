"""Two jobs in a row, both made of stock classes: the first counts matches, and the second sorts them by count."""

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser, at_least, require_absent, temporary_path
from hadoopy.fs import Path
from hadoopy.io import LongWritable, Text
from hadoopy.java.regex import compile_java
from hadoopy.mapreduce import Job
from hadoopy.mapreduce.lib.input import FileInputFormat, SequenceFileInputFormat
from hadoopy.mapreduce.lib.map import InverseMapper, RegexMapper
from hadoopy.mapreduce.lib.output import FileOutputFormat, SequenceFileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import Tool


class Grep(Configured, Tool):
    """Counts the matches of a pattern, and lists them with the commonest first."""

    def run(self, args: list[str]) -> int:
        parser = argument_parser("grep", self)
        parser.add_argument("inputs", help="folders or files, with commas between them")
        parser.add_argument("output", type=Path)
        parser.add_argument("regex", help="a pattern in Java's syntax")
        parser.add_argument("group", nargs="?", type=at_least(0), default=0, help="the part of each match to count")
        options = parser.parse_args([*args[:2], "--", *args[2:]])  # a pattern may start with a hyphen
        if options.group > compile_java(options.regex).groups:
            parser.error(f"the pattern has no group {options.group}")

        conf = self.getConf()
        conf.set(RegexMapper.PATTERN, options.regex)
        conf.setInt(RegexMapper.GROUP, options.group)
        require_absent(options.output, conf)
        with temporary_path("grep-temp", conf) as counts:
            return 0 if self.search(options.inputs, counts) and self.rank(counts, options.output) else 1

    def search(self, inputs: str, counts: Path) -> bool:
        job = Job.getInstance(self.getConf(), "grep-search")
        job.setMapperClass(RegexMapper)
        job.setCombinerClass(LongSumReducer)
        job.setReducerClass(LongSumReducer)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(LongWritable)
        job.setOutputFormatClass(SequenceFileOutputFormat)
        FileInputFormat.setInputPaths(job, inputs)
        FileOutputFormat.setOutputPath(job, counts)
        return job.waitForCompletion(True)

    def rank(self, counts: Path, output: Path) -> bool:
        job = Job.getInstance(self.getConf(), "grep-sort")
        job.setInputFormatClass(SequenceFileInputFormat)
        job.setMapperClass(InverseMapper)
        job.setSortComparatorClass(LongWritable.DecreasingComparator)
        job.setNumReduceTasks(1)
        FileInputFormat.setInputPaths(job, counts)
        FileOutputFormat.setOutputPath(job, output)
        return job.waitForCompletion(True)
