"""The new API's output formats that wrap another."""

from typing import Any

from hadoopy.core import Sink
from hadoopy.core.protocol import Output
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.library._relay import LazySink
from hadoopy.library.components import check_component
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.job import Job
from hadoopy.mapreduce.writing import OUTPUT_BASE_NAME, OutputFormat, RecordWriter, SinkRecordWriter
from hadoopy.util import ReflectionUtils


class Wrapping:
    """What both APIs' FilterOutputFormat share."""

    baseOut: Any = None

    def __init__(self, baseOut: Output | None = None) -> None:
        self.baseOut = baseOut

    def _base(self, job: JobOrConf) -> Output:
        if self.baseOut is None:
            raise OSError(f"{type(self).__name__} has no output format to wrap")
        return self.baseOut


class LazyWrapping(Wrapping):
    """What both APIs' LazyOutputFormat share."""

    OUTPUT_FORMAT = "mapreduce.output.lazyoutputformat.outputformat"

    def _base(self, job: JobOrConf) -> Output:
        if self.baseOut is None:
            conf = conf_of(job)
            if not (cls := conf.getClass(self.OUTPUT_FORMAT, None)):
                raise OSError("LazyOutputFormat has no format to wrap; call LazyOutputFormat.setOutputFormatClass")
            self.baseOut = ReflectionUtils.newInstance(cls, conf)
        return self.baseOut


class FilterOutputFormat(Wrapping, OutputFormat[K, V]):
    """Hands everything to the format `baseOut`, for a subclass to change some of it."""

    def checkOutputSpecs(self, context: JobContext, /) -> None:
        self._base(context)._check_output(context._scope)

    def getOutputCommitter(self, context: TaskAttemptContext, /) -> Any:
        return self._base(context)._make_committer(context._scope)

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        return SinkRecordWriter(self._open_base(context))

    def _open_base(self, context: TaskAttemptContext) -> Sink:
        return self._base(context)._open_sink(context._scope, conf_of(context).get(OUTPUT_BASE_NAME))


class LazyOutputFormat(LazyWrapping, FilterOutputFormat[K, V]):
    """Makes a task's part file only if the task writes a record to it."""

    @staticmethod
    def setOutputFormatClass(job: Job, theClass: type) -> None:
        """Call this in place of `job.setOutputFormatClass`."""
        check_component(theClass, Output, "OutputFormat")
        job.setOutputFormatClass(LazyOutputFormat)
        conf_of(job).setClass(LazyWrapping.OUTPUT_FORMAT, theClass)

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        return SinkRecordWriter(LazySink(lambda: self._open_base(context)))
