"""WordCount over many small files: an input format that packs them into few splits, so that few maps run."""

from typing import Any

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.fs import Path
from hadoopy.io import IntWritable, Text
from hadoopy.mapreduce import Job, RecordReader, TaskAttemptContext
from hadoopy.mapreduce.lib.input import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
    CombineFileSplit,
    TextInputFormat,
)
from hadoopy.mapreduce.lib.map import TokenCounterMapper
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from hadoopy.util import Tool


class MultiFileWordCount(Configured, Tool):
    """Counts words, giving each map many files. mapreduce.input.fileinputformat.split.maxsize caps its bytes."""

    class CombineFileLineRecordReader(CombineFileRecordReaderWrapper):
        """Reads the lines of one of a split's files. Another format in place of TextInputFormat reads other records."""

        def __init__(self, split: CombineFileSplit, context: TaskAttemptContext, index: int) -> None:
            super().__init__(TextInputFormat(), split, context, index)

    class MyInputFormat(CombineFileInputFormat):
        """Reads a split's files one after another."""

        def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
            return CombineFileRecordReader(split, context, MultiFileWordCount.CombineFileLineRecordReader)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("multifilewc", self)
        parser.add_argument("inputs", help="folders or files, with commas between them")
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "MultiFileWordCount")
        job.setInputFormatClass(self.MyInputFormat)
        job.setMapperClass(TokenCounterMapper)
        job.setCombinerClass(IntSumReducer)
        job.setReducerClass(IntSumReducer)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(IntWritable)
        self.MyInputFormat.addInputPaths(job, options.inputs)
        FileOutputFormat.setOutputPath(job, options.output)
        return 0 if job.waitForCompletion(True) else 1
