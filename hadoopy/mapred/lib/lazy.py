"""The old API's output formats that wrap another."""

from typing import Any

from hadoopy.core import Sink
from hadoopy.core.protocol import Output
from hadoopy.core.scope import JobScope, current_task
from hadoopy.core.type_parameters import K, V
from hadoopy.fs import FileSystem
from hadoopy.library._relay import LazySink
from hadoopy.library.components import check_component
from hadoopy.mapred.formats import OutputFormat
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.lib.output.lazy import LazyWrapping, Wrapping
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter
from hadoopy.util import Progressable


class FilterOutputFormat(Wrapping, OutputFormat[K, V]):
    """Hands everything to the format `baseOut`, for a subclass to change some of it."""

    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf, /) -> None:
        self._base(job)._check_output(JobScope(job))

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return SinkRecordWriter(self._open_base(ignored, job, name, progress))

    def _open_base(self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable) -> Sink:
        base = self._base(job)
        if isinstance(base, OutputFormat):
            return base.getRecordWriter(ignored, job, name, progress)._as_sink(progress)
        # A format of the new API adds the task's number to a name itself.
        task: Any = current_task()
        return base._open_sink(task, None if name == task.file_name() else name.rsplit("-", 2)[0])


class LazyOutputFormat(LazyWrapping, FilterOutputFormat[K, V]):
    """Makes a task's part file only if the task writes a record to it."""

    @staticmethod
    def setOutputFormatClass(job: JobConf, theClass: type) -> None:
        """Call this in place of `job.setOutputFormat`."""
        check_component(theClass, Output, "OutputFormat")
        job.setOutputFormat(LazyOutputFormat)
        job.setClass(LazyWrapping.OUTPUT_FORMAT, theClass)

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return SinkRecordWriter(LazySink(lambda: self._open_base(ignored, job, name, progress)))
