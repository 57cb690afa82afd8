"""Sorts the benchmark's rows. The framework does the sorting; the partitioner puts the part files in order too."""

import time

from hadoopy.conf import Configuration, Configured
from hadoopy.examples.support import argument_parser
from hadoopy.examples.terasort.formats import TeraInputFormat, TeraOutputFormat, sample_cut_points, write_cut_points
from hadoopy.fs import Path
from hadoopy.io import Text
from hadoopy.library.total_order import ShuffleOrder
from hadoopy.mapreduce import Job, JobContext
from hadoopy.mapreduce.lib import partition
from hadoopy.util import Tool

SIMPLE_PARTITIONER = "mapreduce.terasort.simplepartitioner"
CUT_POINTS = "hadoopy.terasort.cut.points"


class TeraSort(Configured, Tool):
    """Sorts the rows that teragen wrote. The part files, taken in the order of their names, are one sorted whole."""

    PARTITION_FILENAME = "_partition.lst"

    class TotalOrderPartitioner(partition.TotalOrderPartitioner):
        """Takes its cut points from the job's settings, in hex, so that the job needs no temporary file."""

        def setConf(self, conf: Configuration) -> None:
            self._conf, self._order = conf, ShuffleOrder(conf)
            self._ranks = [self._order.rank(Text(bytes.fromhex(point))) for point in conf.getStrings(CUT_POINTS) or ()]

    @staticmethod
    def getUseSimplePartitioner(job: JobContext) -> bool:
        return job.getConfiguration().getBoolean(SIMPLE_PARTITIONER, False)

    @staticmethod
    def setUseSimplePartitioner(job: Job, value: bool) -> None:
        """Sets whether to take the keys to be evenly spread, in place of sampling them."""
        job.getConfiguration().setBoolean(SIMPLE_PARTITIONER, value)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("terasort", self)
        parser.add_argument("input", type=Path)
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        job = Job.getInstance(self.getConf(), "TeraSort")
        job.setInputFormatClass(TeraInputFormat)
        job.setOutputFormatClass(TeraOutputFormat)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(Text)
        TeraInputFormat.setInputPaths(job, options.input)
        TeraOutputFormat.setOutputPath(job, options.output)

        simple = self.getUseSimplePartitioner(job)
        cut_points = even_cut_points(job.getNumReduceTasks()) if simple else timed_sample(job)
        job.getConfiguration().set(CUT_POINTS, ",".join(point.hex() for point in cut_points))
        job.setPartitionerClass(self.TotalOrderPartitioner)
        if not job.waitForCompletion(True):
            return 1
        if not simple:
            write_cut_points(job, Path(options.output, self.PARTITION_FILENAME), cut_points)
        return 0


def even_cut_points(reducers: int) -> list[bytes]:
    """Shares out the values that a key's first three bytes can have."""
    prefixes = 2**24
    share = -(-prefixes // max(reducers, 1))
    return [prefix.to_bytes(3, "big") for prefix in range(share, prefixes, share)]


def timed_sample(job: Job) -> list[bytes]:
    start = time.monotonic()
    cut_points = sample_cut_points(job)
    print(f"Spent {(time.monotonic() - start) * 1000:.0f}ms computing partitions.")
    return cut_points
