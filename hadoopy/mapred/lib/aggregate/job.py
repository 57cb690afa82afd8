"""The old API's aggregate job and its steps."""

from collections.abc import Iterable, Sequence
from typing import Generic

from hadoopy.core.type_parameters import K, V
from hadoopy.library import aggregation
from hadoopy.mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    Mapper,
    OutputCollector,
    Reducer,
    Reporter,
    SequenceFileInputFormat,
    TextInputFormat,
)
from hadoopy.mapred.jobcontrol import Job, JobControl


class ValueAggregatorMapper(aggregation.AggregateMapping, Mapper, Generic[K, V]):
    """Writes the entries that the job's descriptors make of each record."""

    def configure(self, job: JobConf, /) -> None:
        self._read_settings(job)

    def map(self, key: object, value: object, output: OutputCollector, reporter: Reporter, /) -> None:
        self._emit_for(key, value, output.collect)


class _FoldingFace(aggregation.Folding, Reducer):
    def configure(self, job: JobConf, /) -> None:
        self._read_settings(job)

    def reduce(self, key: object, values: Iterable[object], output: OutputCollector, reporter: Reporter, /) -> None:
        self._emit_for(key, values, output.collect)


class ValueAggregatorCombiner(aggregation.AggregateCombining, _FoldingFace, Generic[K, V]):
    """Folds the values of each `Type:id` key into fewer."""


class ValueAggregatorReducer(aggregation.AggregateReducing, _FoldingFace, Generic[K, V]):
    """Writes the id and the report of each `Type:id` key."""


class ValueAggregatorJob:
    """Makes aggregate jobs from `inputDirs outDir [numOfReducer [textinputformat|seq [specfile [jobName]]]]`."""

    @staticmethod
    def setAggregatorDescriptors(job: JobConf, descriptors: Sequence[type]) -> None:
        aggregation.set_descriptors(job, aggregation.OLD_DESCRIPTOR, descriptors)

    @staticmethod
    def createValueAggregatorJob(
        args: Sequence[str], descriptors: Sequence[type] | type | None = None, caller: type | None = None
    ) -> JobConf:
        """Also takes `(args, caller)`. Without `descriptors`, the spec file lists them."""
        if isinstance(descriptors, type):
            descriptors, caller = None, descriptors
        job = JobConf(True, caller)
        arguments = aggregation.apply_arguments(job, args)
        if descriptors:
            ValueAggregatorJob.setAggregatorDescriptors(job, descriptors)
        FileInputFormat.addInputPaths(job, arguments.inputs)
        FileOutputFormat.setOutputPath(job, arguments.output)
        job.setInputFormat(TextInputFormat if arguments.is_text else SequenceFileInputFormat)
        job.setMapperClass(ValueAggregatorMapper)
        job.setCombinerClass(ValueAggregatorCombiner)
        job.setReducerClass(ValueAggregatorReducer)
        return job

    @staticmethod
    def createValueAggregatorJobs(args: Sequence[str], descriptors: Sequence[type] | None = None) -> JobControl:
        """A JobControl that holds the one job."""
        control = JobControl("ValueAggregatorJobs")
        control.addJob(Job(ValueAggregatorJob.createValueAggregatorJob(args, descriptors), []))
        return control

    @staticmethod
    def main(args: Sequence[str]) -> None:
        """Runs the job whose spec file lists the descriptors."""
        JobClient.runJob(ValueAggregatorJob.createValueAggregatorJob(args))
