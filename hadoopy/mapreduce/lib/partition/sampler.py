"""The new API's InputSampler."""

from typing import Generic

from hadoopy.conf import Configured
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.java.object_model import Parameterized
from hadoopy.library import sampling
from hadoopy.library.total_order import write_partition_file
from hadoopy.mapreduce import Job
from hadoopy.submit.roles import Role
from hadoopy.util import ReflectionUtils


class InputSampler(Configured, Parameterized, Generic[K, V]):
    """Samples a job's input to choose the split points for TotalOrderPartitioner."""

    Sampler = sampling.Sampler
    IntervalSampler = sampling.IntervalSampler
    RandomSampler = sampling.RandomSampler
    SplitSampler = sampling.SplitSampler

    @staticmethod
    def writePartitionFile(job: JobOrConf, sampler: sampling.Sampler) -> None:
        """Writes the job's partition file. Set the job's input, key class, comparator and reducers first."""
        conf = conf_of(job)
        input_format = ReflectionUtils.newInstance(Role.INPUT_FORMAT.find(conf, isinstance(job, Job)), conf)
        write_partition_file(conf, sampler.getSample(input_format, job))
