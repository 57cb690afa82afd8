"""What the old API hands to user code: the collector, the reporter, and committers' contexts."""

import enum
from typing import Any, ClassVar, overload

from hadoopy import mapreduce
from hadoopy.core import Sink
from hadoopy.core._calls import Emitter
from hadoopy.core.counters import Counter
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import K, PlainK, PlainV, StandsFor, V, Writes
from hadoopy.java.object_model import Parameterized
from hadoopy.mapred.jobconf import JobConf
from hadoopy.util import Progressable


class OutputCollector(Parameterized, Writes[K, V]):
    """Takes what a mapper or a reducer emits."""

    __slots__ = ()

    @overload
    def collect(
        self: Writes[StandsFor[PlainK], StandsFor[PlainV]], key: K | PlainK | None, value: V | PlainV | None
    ) -> None: ...
    @overload
    def collect(self: Writes[StandsFor[PlainK], object], key: K | PlainK | None, value: V | None) -> None: ...
    @overload
    def collect(self: Writes[object, StandsFor[PlainV]], key: K | None, value: V | PlainV | None) -> None: ...
    @overload
    def collect(self, key: K | None, value: V | None) -> None: ...
    def collect(self, key: object, value: object) -> None:
        """Emits a record. It is copied at the call, so both objects can be reused."""
        raise NotImplementedError(f"{type(self).__name__} needs a collect method")


class SinkCollector(Emitter, OutputCollector):
    """The old API's face of a Sink: `SinkCollector(task, sink)`."""

    __slots__ = ()


class _CollectorSink(Sink):
    def __init__(self, collector: OutputCollector) -> None:
        self._collector = collector

    def put(self, key: object, value: object) -> None:
        self._collector.collect(key, value)


def sink_of(collector: OutputCollector) -> Sink:
    return collector._sink if isinstance(collector, SinkCollector) else _CollectorSink(collector)


class Reporter(Progressable):
    """Takes a task's counters, status and signs of life. `Reporter.NULL` ignores them all."""

    NULL: ClassVar["Reporter"]

    def getCounter(self, group: enum.Enum | str, name: str | None = None) -> Counter | None:
        """The counter for an enum constant, or for a group and a name."""
        return None

    def incrCounter(self, group: enum.Enum | str, name: Any, amount: int | None = None) -> None:
        """`incrCounter(constant, amount)` or `incrCounter(group, name, amount)`."""
        if amount is None:
            name, amount = None, name
        if counter := self.getCounter(group, name):
            counter.increment(amount)

    def getInputSplit(self) -> Any:
        """The split that this map task reads."""
        raise RuntimeError("only a map task's Reporter has an input split")

    def getProgress(self) -> float:
        """How much of its input the attempt has read, from 0 to 1."""
        return 0.0

    def setStatus(self, status: str) -> None:
        """Says what the attempt is doing, and that it is alive."""

    def progress(self) -> None:
        """Says that the attempt is alive, which puts off `mapreduce.task.timeout`."""


Reporter.NULL = Reporter()


class TaskReporter(Reporter):
    """The old API's face of a Task."""

    def __init__(self, task: Task) -> None:
        self._scope = task

    def getCounter(self, group: enum.Enum | str, name: str | None = None) -> Counter:
        return self._scope.counter(group, name)

    def getInputSplit(self) -> Any:
        return super().getInputSplit() if self._scope.split is None else self._scope.split

    def getProgress(self) -> float:
        return self._scope.progress()

    def setStatus(self, status: str) -> None:
        self._scope.set_status(status)

    def progress(self) -> None:
        self._scope.tick()


class JobContext(mapreduce.JobContext):
    """A job, as an old-API committer sees it."""

    def getJobConf(self) -> JobConf:
        return JobConf._view(self.getConfiguration())

    def getProgressible(self) -> Progressable:
        return TaskReporter(self._scope) if isinstance(self._scope, Task) else Reporter.NULL


class TaskAttemptContext(JobContext, mapreduce.TaskAttemptContext):
    """An attempt, as an old-API committer sees it."""


class JobContextImpl(JobContext, mapreduce.JobContextImpl):
    """A context of your own, for calling a committer outside a job."""


class TaskAttemptContextImpl(TaskAttemptContext, mapreduce.TaskAttemptContextImpl):
    """A context of your own, for calling a committer outside a task."""
