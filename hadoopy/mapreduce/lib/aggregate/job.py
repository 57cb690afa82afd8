"""The new API's aggregate job and its steps."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from hadoopy.conf import Configuration
from hadoopy.core.type_parameters import K, V
from hadoopy.library import aggregation
from hadoopy.mapreduce import Job, MapContext, Mapper, ReduceContext, Reducer
from hadoopy.mapreduce.lib.input import FileInputFormat, SequenceFileInputFormat, TextInputFormat
from hadoopy.mapreduce.lib.jobcontrol import ControlledJob, JobControl
from hadoopy.mapreduce.lib.output import FileOutputFormat


class ValueAggregatorJobBase(Generic[K, V]):
    """The settings that list a job's descriptors: `DESCRIPTOR.0` is `UserDefined,` and a class name, and so on."""

    DESCRIPTOR = aggregation.DESCRIPTOR
    DESCRIPTOR_NUM = aggregation.DESCRIPTOR + ".num"


class ValueAggregatorMapper(aggregation.AggregateMapping, Mapper, Generic[K, V]):
    """Writes the entries that the job's descriptors make of each record."""

    def setup(self, context: MapContext, /) -> None:
        self._read_settings(context.getConfiguration())

    def map(self, key: object, value: object, context: MapContext, /) -> None:
        self._emit_for(key, value, context.write)


class _FoldingFace(aggregation.Folding, Reducer):
    def setup(self, context: ReduceContext, /) -> None:
        self._read_settings(context.getConfiguration())

    def reduce(self, key: object, values: Iterable[object], context: ReduceContext, /) -> None:
        self._emit_for(key, values, context.write)


class ValueAggregatorCombiner(aggregation.AggregateCombining, _FoldingFace, Generic[K, V]):
    """Folds the values of each `Type:id` key into fewer."""


class ValueAggregatorReducer(aggregation.AggregateReducing, _FoldingFace, Generic[K, V]):
    """Writes the id and the report of each `Type:id` key."""


class ValueAggregatorJob:
    """Makes aggregate jobs from `inputDirs outDir [numOfReducer [textinputformat|seq [specfile [jobName]]]]`."""

    @staticmethod
    def setAggregatorDescriptors(descriptors: Sequence[type]) -> Configuration:
        """New settings that list the descriptor classes."""
        conf = Configuration()
        aggregation.set_descriptors(conf, aggregation.DESCRIPTOR, descriptors)
        return conf

    @staticmethod
    def createValueAggregatorJob(first: Configuration | Sequence[str], second: Sequence[Any]) -> Job:
        """Takes `(args, descriptors)`, or `(conf, args)` where the settings list the descriptors."""
        if isinstance(first, Configuration):
            job, args = Job(first), second
        else:
            job, args = Job(ValueAggregatorJob.setAggregatorDescriptors(second)), first
        arguments = aggregation.apply_arguments(job.getConfiguration(), args)
        FileInputFormat.addInputPaths(job, arguments.inputs)
        FileOutputFormat.setOutputPath(job, arguments.output)
        job.setInputFormatClass(TextInputFormat if arguments.is_text else SequenceFileInputFormat)
        job.setMapperClass(ValueAggregatorMapper)
        job.setCombinerClass(ValueAggregatorCombiner)
        job.setReducerClass(ValueAggregatorReducer)
        return job

    @staticmethod
    def createValueAggregatorJobs(args: Sequence[str], descriptors: Sequence[type] | None = None) -> JobControl:
        """A JobControl that holds the one job."""
        conf = ValueAggregatorJob.setAggregatorDescriptors(descriptors) if descriptors else Configuration()
        control = JobControl("ValueAggregatorJobs")
        control.addJob(ControlledJob(ValueAggregatorJob.createValueAggregatorJob(conf, args), []))
        return control

    @staticmethod
    def main(args: Sequence[str]) -> None:
        """Runs the job whose spec file lists the descriptors, and exits."""
        job = ValueAggregatorJob.createValueAggregatorJob(Configuration(), args)
        raise SystemExit(0 if job.waitForCompletion(True) else 1)
