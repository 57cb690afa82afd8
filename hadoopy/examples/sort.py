"""A job with no mapper or reducer of its own: the shuffle sorts. A sampled partition file gives a total order."""

import argparse
import sys

from hadoopy.conf import Configuration, Configured
from hadoopy.examples.support import argument_parser, at_least, require_absent, run_timed, temporary_path
from hadoopy.fs import Path
from hadoopy.io import BytesWritable
from hadoopy.mapreduce import Job
from hadoopy.mapreduce.lib.input import FileInputFormat, SequenceFileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat, SequenceFileOutputFormat
from hadoopy.mapreduce.lib.partition import InputSampler, TotalOrderPartitioner
from hadoopy.util import Tool


def add_record_options(parser: argparse.ArgumentParser, conf: Configuration, reduces: int, value_class: type) -> None:
    """The options that sort and join share. A class goes by its Java name, or by its dotted Python name."""
    parser.add_argument("-r", dest="reduces", type=at_least(0), default=reduces, help=f"default: {reduces}")
    for flag, default in (
        ("-inFormat", SequenceFileInputFormat),
        ("-outFormat", SequenceFileOutputFormat),
        ("-outKey", BytesWritable),
        ("-outValue", value_class),
    ):
        parser.add_argument(
            flag, type=conf.getClassByName, default=default, metavar="CLASS", help=f"default: {default.__name__}"
        )


def set_output(job: Job, options: argparse.Namespace) -> None:
    job.setNumReduceTasks(options.reduces)
    job.setOutputFormatClass(options.outFormat)
    job.setOutputKeyClass(options.outKey)
    job.setOutputValueClass(options.outValue)
    FileOutputFormat.setOutputPath(job, options.output)


class Sort(Configured, Tool):
    """Sorts records by key. Each part file is sorted; with -totalOrder, so are all of them, taken in turn."""

    REDUCES_PER_HOST = "mapreduce.sort.reducesperhost"
    job: Job | None = None

    def run(self, args: list[str]) -> int:
        self.job = job = Job.getInstance(self.getConf(), "sorter")
        conf = job.getConfiguration()
        parser = argument_parser("sort", self)
        add_record_options(parser, conf, conf.getInt(self.REDUCES_PER_HOST, job.getNumReduceTasks()), BytesWritable)
        parser.add_argument(
            "-totalOrder",
            nargs=3,
            type=float,
            metavar=("CHANCE", "SAMPLES", "SPLITS"),
            help="take each key with this chance, keep this many, and read this many splits (0 for all)",
        )
        parser.add_argument("inputs", help="folders or files, with commas between them")
        parser.add_argument("output", type=Path)
        options = parser.parse_intermixed_args(args)

        job.setInputFormatClass(options.inFormat)
        FileInputFormat.setInputPaths(job, options.inputs)
        set_output(job, options)
        if not options.totalOrder:
            return announce_and_run(job)
        require_absent(options.output, conf)
        with temporary_path("sort-partitions", conf) as partition_file:
            partition_by_sample(job, partition_file, *options.totalOrder)
            return announce_and_run(job)

    def getResult(self) -> Job | None:
        """The job that was last run."""
        return self.job


def partition_by_sample(job: Job, partition_file: Path, chance: float, samples: float, splits: float) -> None:
    print("Sampling input to effect total-order sort...")
    job.setPartitionerClass(TotalOrderPartitioner)
    TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), partition_file)
    sampler = InputSampler.RandomSampler(chance, int(samples), int(splits) if splits > 0 else sys.maxsize)
    InputSampler.writePartitionFile(job, sampler)


def announce_and_run(job: Job) -> int:
    source, target = FileInputFormat.getInputPaths(job)[0], FileOutputFormat.getOutputPath(job)
    print(f"Running on 1 nodes to sort from {source} into {target} with {job.getNumReduceTasks()} reduces.")
    return run_timed(job)
