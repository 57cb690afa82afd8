"""Writes the sort benchmark's rows: the same bytes as gensort's, however many maps share the work."""

import enum
from collections.abc import Sequence
from typing import Any

from hadoopy.conf import Configured
from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.core.splits import Split
from hadoopy.examples.support import argument_parser, at_least, shares
from hadoopy.examples.terasort._rows import Checksum, NumberSource, RowGenerator
from hadoopy.examples.terasort.formats import TeraOutputFormat
from hadoopy.fs import Path
from hadoopy.io import LongWritable, NullWritable, Text
from hadoopy.mapreduce import InputFormat, InputSplit, Job, JobContext, MapContext, Mapper, RecordReader
from hadoopy.mapreduce.context import TaskAttemptContext
from hadoopy.mapreduce.reading import SourceRecordReader
from hadoopy.util import Tool

NUM_ROWS = "mapreduce.terasort.num-rows"
SUFFIXES = {"k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}


class RangeInputSplit(InputSplit):
    def __init__(self, rows: range) -> None:
        self.rows = rows

    def getLength(self) -> int:
        # Larger splits get lower task numbers, and the part files should follow the rows' order.
        return 0


class RangeRecordReader(SourceRecordReader):
    def _open(self, split: RangeInputSplit, task: Task) -> Source:
        return NumberSource(split.rows.start, len(split.rows))


class TeraGen(Configured, Tool):
    """Writes rows of 100 bytes for terasort, in one file for each of mapreduce.job.maps."""

    class Counters(enum.Enum):
        CHECKSUM = enum.auto()

    class RangeInputFormat(InputFormat):
        """Reads no file: its keys are the rows' numbers."""

        def getSplits(self, job: JobContext) -> Sequence[Split]:
            conf = job.getConfiguration()
            maps = max(conf.getInt("mapreduce.job.maps", 1), 1)
            return [RangeInputSplit(rows) for rows in shares(range(conf.getLong(NUM_ROWS, 0)), maps)]

        def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
            return RangeRecordReader()

    class SortGenMapper(Mapper):
        """Turns a row's number into the row."""

        def setup(self, context: MapContext) -> None:
            self.generator, self.checksum = RowGenerator(), Checksum()
            self.key, self.value = Text(), Text()

        def map(self, row: LongWritable, ignored: NullWritable, context: MapContext) -> None:
            self.generator.fill(row.get(), self.key, self.value)
            self.checksum.add(self.key, self.value)
            context.write(self.key, self.value)

        def cleanup(self, context: MapContext) -> None:
            context.getCounter(TeraGen.Counters.CHECKSUM).increment(self.checksum.total % 2**63)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("teragen", self)
        parser.add_argument("rows", type=row_count, help="how many; 10m or 10000000 makes 1 GB (k, m, b, t)")
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "TeraGen")
        job.getConfiguration().setLong(NUM_ROWS, options.rows)
        job.setInputFormatClass(self.RangeInputFormat)
        job.setMapperClass(self.SortGenMapper)
        job.setNumReduceTasks(0)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(Text)
        job.setOutputFormatClass(TeraOutputFormat)
        TeraOutputFormat.setOutputPath(job, options.output)
        return 0 if job.waitForCompletion(True) else 1


def row_count(text: str) -> int:
    scale = SUFFIXES.get(text[-1:].lower())
    return at_least(0)(text[:-1]) * scale if scale else at_least(0)(text)
