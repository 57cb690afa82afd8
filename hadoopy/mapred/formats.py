"""The old API's base classes for reading, writing and committing, and how the engine drives each."""

from collections.abc import Sequence
from typing import Any, Generic

from hadoopy import mapreduce
from hadoopy.core import Sink, Source
from hadoopy.core.events import State
from hadoopy.core.protocol import Committer, Input, Output
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.splits import Split
from hadoopy.core.type_parameters import K, V
from hadoopy.fs import FileSystem
from hadoopy.io import Writable
from hadoopy.io.streams.closing import Closeable
from hadoopy.java.object_model import fast_path
from hadoopy.mapred.context import JobContextImpl, Reporter, TaskAttemptContextImpl, TaskReporter
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.reading import UserReaderSource
from hadoopy.mapreduce.writing import RecordWriter
from hadoopy.util import Progressable


class InputSplit(mapreduce.InputSplit, Writable):
    """The share of the input that one map task reads."""


class RecordReader(Closeable, Generic[K, V]):
    """Turns a split into records, filling the caller's objects."""

    def createKey(self) -> K:
        raise NotImplementedError(f"{type(self).__name__} needs a createKey method")

    def createValue(self) -> V:
        raise NotImplementedError(f"{type(self).__name__} needs a createValue method")

    def next(self, key: K, value: V, /) -> bool:
        """Reads the next record into `key` and `value`; False when there is none."""
        raise NotImplementedError(f"{type(self).__name__} needs a next method")

    def getPos(self) -> int:
        """The offset of the next record."""
        return 0

    def getProgress(self) -> float:
        """How much of the split has been read, from 0 to 1."""
        return 0.0

    def _as_source(self) -> Source:
        direct = fast_path(self, "_direct_source", "next", "createKey", "createValue", "close")
        return direct() if direct else _ReaderSource(self)


class SourceRecordReader(RecordReader[K, V]):
    """The old API's face of a Source."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def createKey(self) -> K:
        return self._source.new_key()

    def createValue(self) -> V:
        return self._source.new_value()

    def next(self, key: object, value: object, /) -> bool:
        found = self._source.fill(key, value)
        self._source.records += found
        return found

    def getPos(self) -> int:
        return self._source.position()

    def getProgress(self) -> float:
        return self._source.progress()

    def close(self) -> None:
        self._source.close()

    def _direct_source(self) -> Source:
        return self._source


class _ReaderSource(UserReaderSource):
    def __init__(self, reader: RecordReader) -> None:
        super().__init__(reader)
        # A reader of the user's own may count on being handed the same pair each time; a stock one cannot.
        self._reuses = not fast_path(reader, "_direct_source", "next")
        self._pair = (reader.createKey(), reader.createValue()) if self._reuses else None

    def _read(self) -> bool:
        self.key, self.value = self._pair or (self.new_key(), self.new_value())
        return self._reader.next(self.key, self.value)

    def new_key(self) -> object:
        return self._reader.createKey()

    def new_value(self) -> object:
        return self._reader.createValue()

    def position(self) -> int:
        return self._reader.getPos()


class InputFormat(Input, Generic[K, V]):
    """Cuts a job's input into splits, and makes a reader for each."""

    _hooks = {"getSplits": "job, numSplits", "getRecordReader": "split, job, reporter"}
    _other_api_hooks = {"createRecordReader": "getRecordReader"}

    def getSplits(self, job: JobConf, numSplits: int, /) -> Sequence[Split]:
        """The job's splits. `numSplits` is the number of maps that the job would like."""
        raise NotImplementedError(f"{type(self).__name__} needs a getSplits method")

    def getRecordReader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader:
        raise NotImplementedError(f"{type(self).__name__} needs a getRecordReader method")

    def _plan_splits(self, job: JobScope) -> Sequence[Split]:
        conf = JobConf._view(job.conf)
        return self.getSplits(conf, conf.getNumMapTasks())

    def _open_source(self, split: Split, task: Task) -> Source:
        reader = task.input_meter.call(self.getRecordReader, split, JobConf._view(task.conf), TaskReporter(task))
        return reader._as_source()


class OutputCommitter(mapreduce.OutputCommitter):
    """As the new API's, with contexts that have `getJobConf`, and `abortJob` handed the state's number."""

    def _job_context(self, job: JobScope) -> JobContextImpl:
        return JobContextImpl(job)

    def _task_context(self, task: Task) -> TaskAttemptContextImpl:
        return TaskAttemptContextImpl(task)

    def _abort_state(self, state: State) -> int:
        return state.value


class OutputFormat(Output, Generic[K, V]):
    """Checks where a job's output will go, and makes its writers."""

    _hooks = {"checkOutputSpecs": "ignored, job", "getRecordWriter": "ignored, job, name, progress"}

    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf, /) -> None:
        """Raises at submission when the output cannot be written."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        """A writer for the file `name` in the task's output."""
        raise NotImplementedError(f"{type(self).__name__} needs a getRecordWriter method")

    def _check_output(self, job: JobScope) -> None:
        self.checkOutputSpecs(job.file_system(), JobConf._view(job.conf))

    def _make_committer(self, task: Task) -> Committer:
        return JobConf._view(task.conf).getOutputCommitter()

    def _open_sink(self, task: Task, name: str | None = None) -> Sink:
        reporter = TaskReporter(task)
        arguments = task.file_system(), JobConf._view(task.conf), task.file_name(name), reporter
        return task.output_meter.call(self.getRecordWriter, *arguments)._as_sink(reporter)
