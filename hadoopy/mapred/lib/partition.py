"""The old API's partitioners, comparator and sampler that look inside keys."""

from collections.abc import Callable
from typing import Generic

from hadoopy.core.type_parameters import K, V
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable, Partitioner
from hadoopy.mapreduce.lib import partition


class _ConfiguredBySetConf(JobConfigurable):
    setConf: Callable[..., None]

    def configure(self, job: JobConf, /) -> None:
        """Reads the job's settings."""
        self.setConf(job)


class KeyFieldBasedComparator(_ConfiguredBySetConf, partition.KeyFieldBasedComparator[K, V]):
    """Sorts Text keys by their fields. See `JobConf.setKeyFieldComparatorOptions`."""


class KeyFieldBasedPartitioner(_ConfiguredBySetConf, partition.KeyFieldBasedPartitioner[K, V], Partitioner[K, V]):
    """Deals keys to reducers by some of their fields. See `JobConf.setKeyFieldPartitionerOptions`."""


class BinaryPartitioner(_ConfiguredBySetConf, partition.BinaryPartitioner, Partitioner, Generic[V]):
    """Deals Text or BytesWritable keys to reducers by a range of their bytes."""


class TotalOrderPartitioner(_ConfiguredBySetConf, partition.TotalOrderPartitioner[K, V], Partitioner[K, V]):
    """Gives each reducer a range of keys, so that the part files are in order one after another."""


class InputSampler(partition.InputSampler[K, V]):
    """Samples a job's input to choose the split points for TotalOrderPartitioner."""
