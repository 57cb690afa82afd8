"""Checks that rows are sorted: each map checks one file, and the reducer checks where the files meet."""

import enum
import sys
from collections.abc import Iterable

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.examples.terasort._rows import Checksum
from hadoopy.examples.terasort.formats import TeraInputFormat
from hadoopy.fs import Path
from hadoopy.io import Text
from hadoopy.mapreduce import Job, MapContext, Mapper, ReduceContext, Reducer
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import Tool

CHECKSUM, ERROR = "checksum", "error"


class TeraValidate(Configured, Tool):
    """Reports the rows' checksum, and every place where they are out of order. If there is one, the status is 1."""

    class Counters(enum.Enum):
        ERRORS = enum.auto()

    class ValidateMapper(Mapper):
        """Writes a file's errors, its checksum, and its first and last keys."""

        def setup(self, context: MapContext) -> None:
            self.file = context.getInputSplit().getPath().getName()
            self.checksum = Checksum()
            self.first = self.last = b""

        def map(self, key: Text, value: Text, context: MapContext) -> None:
            self.checksum.add(key, value)
            current = key.copyBytes()
            if current < self.last:
                context.write(ERROR, f"misorder in {self.file} between {self.last.hex(' ')} and {current.hex(' ')}")
            elif not self.first:
                self.first = current
            self.last = current

        def cleanup(self, context: MapContext) -> None:
            if self.first:
                context.write(f"file {self.file}:begin", Text(self.first))
                context.write(f"file {self.file}:end", Text(self.last))
                context.write(CHECKSUM, f"{self.checksum.total:x}")

    class ValidateReducer(Reducer):
        """Adds up the checksums, and checks that the files' first and last keys rise from file to file."""

        last_place, last_key = "", b""

        def reduce(self, key: Text, values: Iterable[Text], context: ReduceContext) -> None:
            kind = key.toString()
            if kind == CHECKSUM:
                context.write(key, f"{sum(int(value.toString(), 16) for value in values):x}")
            elif kind == ERROR:
                for value in values:
                    self.report(value.toString(), context)
            else:
                for value in values:
                    self.check_order(kind, value.copyBytes(), context)

        def check_order(self, place: str, row_key: bytes, context: ReduceContext) -> None:
            if row_key < self.last_key:
                before, after = f"{self.last_place} key {self.last_key.hex(' ')}", f"{place} key {row_key.hex(' ')}"
                self.report(f"bad key partitioning:\n  {before}\n  {after}", context)
            self.last_place, self.last_key = place, row_key

        def report(self, error: str, context: ReduceContext) -> None:
            context.write(ERROR, error)
            context.getCounter(TeraValidate.Counters.ERRORS).increment(1)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("teravalidate", self)
        parser.add_argument("input", type=Path, help="terasort's output")
        parser.add_argument("report", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "TeraValidate")
        job.setInputFormatClass(TeraInputFormat)
        job.setMapperClass(self.ValidateMapper)
        job.setReducerClass(self.ValidateReducer)
        job.setNumReduceTasks(1)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(Text)
        TeraInputFormat.setInputPaths(job, options.input)
        TeraInputFormat.setMinInputSplitSize(job, 2**63 - 1)  # one map for each whole file
        FileOutputFormat.setOutputPath(job, options.report)
        if not job.waitForCompletion(True):
            return 1
        if errors := job.getCounters().findCounter(self.Counters.ERRORS).getValue():
            print(f"{options.input} is not sorted. Errors listed in {options.report}: {errors}", file=sys.stderr)
            return 1
        return 0
