"""The new API's base classes for output, and how the engine drives each."""

from typing import Any, Generic

from hadoopy.core import Sink
from hadoopy.core.protocol import Committer, Output
from hadoopy.core.scope import JobScope, Task, current_meters
from hadoopy.core.type_parameters import K, V
from hadoopy.io.streams.closing import Closeable
from hadoopy.java.object_model import fast_path
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import JobContext, JobContextImpl, TaskAttemptContext, TaskAttemptContextImpl

OUTPUT_BASE_NAME = "mapreduce.output.basename"


class RecordWriter(Closeable, Generic[K, V]):
    """Writes a task's records."""

    def write(self, key: K, value: V, /) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a write method")

    def close(self, context: Any = None, /) -> None:
        """Finishes the output. It is handed the context in the new API, and the Reporter in the old."""

    def _as_sink(self, context: object) -> Sink:
        direct = fast_path(self, "_direct_sink", "write", "close")
        return direct() if direct else _WriterSink(self, context)


class SinkRecordWriter(RecordWriter):
    """Either API's face of a Sink."""

    def __init__(self, sink: Sink) -> None:
        self._sink = sink

    def write(self, key: object, value: object) -> None:
        self._sink.push(key, value)

    def close(self, context: object = None) -> None:
        self._sink.close()

    def _direct_sink(self) -> Sink:
        return self._sink


class _WriterSink(Sink):
    def __init__(self, writer: RecordWriter, context: object) -> None:
        self._writer = writer
        self._context = context
        _, self._meter = current_meters()

    def put(self, key: object, value: object) -> None:
        self._meter.call(self._writer.write, key, value)

    def close(self) -> None:
        self._meter.call(self._writer.close, self._context)
        self._meter.settle()


class OutputFormat(Output, Generic[K, V]):
    """Checks where a job's output will go, and makes its writers and its committer."""

    _hooks = {"checkOutputSpecs": "context", "getRecordWriter": "context", "getOutputCommitter": "context"}

    def checkOutputSpecs(self, context: JobContext, /) -> None:
        """Raises at submission when the output cannot be written."""

    def getRecordWriter(self, context: TaskAttemptContext, /) -> RecordWriter:
        raise NotImplementedError(f"{type(self).__name__} needs a getRecordWriter method")

    def getOutputCommitter(self, context: TaskAttemptContext, /) -> OutputCommitter:
        raise NotImplementedError(f"{type(self).__name__} needs a getOutputCommitter method")

    def _check_output(self, job: JobScope) -> None:
        self.checkOutputSpecs(JobContextImpl(job))

    def _make_committer(self, task: Task) -> Committer:
        return self.getOutputCommitter(TaskAttemptContextImpl(task))

    def _open_sink(self, task: Task, name: str | None = None) -> Sink:
        if name is not None:
            task = task.view(type(task.conf)(task.conf))
            task.conf.set(OUTPUT_BASE_NAME, name)
        context = TaskAttemptContextImpl(task)
        return task.output_meter.call(self.getRecordWriter, context)._as_sink(context)
