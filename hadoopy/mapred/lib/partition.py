"""The old API's partitioners, comparator and sampler that look inside keys."""

from typing import Any

from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable, Partitioner
from hadoopy.mapreduce.lib import partition


class _ConfiguredBySetConf(JobConfigurable):
    def configure(self: Any, job: JobConf) -> None:
        """Reads the job's settings."""
        self.setConf(job)


class KeyFieldBasedComparator(_ConfiguredBySetConf, partition.KeyFieldBasedComparator):
    """Sorts Text keys by their fields. See `JobConf.setKeyFieldComparatorOptions`."""


class KeyFieldBasedPartitioner(_ConfiguredBySetConf, partition.KeyFieldBasedPartitioner, Partitioner):
    """Deals keys to reducers by some of their fields. See `JobConf.setKeyFieldPartitionerOptions`."""


class BinaryPartitioner(_ConfiguredBySetConf, partition.BinaryPartitioner, Partitioner):
    """Deals Text or BytesWritable keys to reducers by a range of their bytes."""


class TotalOrderPartitioner(_ConfiguredBySetConf, partition.TotalOrderPartitioner, Partitioner):
    """Gives each reducer a range of keys, so that the part files are in order one after another."""


class InputSampler(partition.InputSampler):
    """Samples a job's input to choose the split points for TotalOrderPartitioner."""
