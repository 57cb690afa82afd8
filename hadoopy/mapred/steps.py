"""The old API's Mapper, Reducer, Partitioner and MapRunner."""

from typing import Any, Generic

from hadoopy import mapreduce
from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source
from hadoopy.core._calls import map_records, reduce_groups
from hadoopy.core.protocol import MapStep, ReduceStep
from hadoopy.core.scope import Task, current_task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.type_parameters import K1, K2, V1, V2, K, V, Values
from hadoopy.java.object_model import Parameterized
from hadoopy.mapred.context import OutputCollector, Reporter, SinkCollector, TaskReporter, sink_of
from hadoopy.mapred.formats import RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.util import ReflectionUtils

_LIFE_CYCLE = {"configure": "job", "close": ""}
_NEW_LIFE_CYCLE = {"setup": "configure", "cleanup": "close"}


class JobConfigurable(Parameterized):
    """An object that is handed the job's settings when the framework makes it."""

    def configure(self, job: JobConf, /) -> None:
        """Called once, before any other method."""

    def _configure_from(self, conf: Configuration) -> None:
        self.configure(JobConf._view(conf))


class MapReduceBase(JobConfigurable):
    """Gives a mapper or a reducer a `configure` and a `close` that do nothing."""

    def close(self) -> None:
        """Called once, after the last record. A collector kept from an earlier call still works."""


class Mapper(MapStep, JobConfigurable, Generic[K1, V1, K2, V2]):
    """Turns each input record into any number of records."""

    _hooks = {"map": "key, value, output, reporter", **_LIFE_CYCLE}
    _other_api_hooks = _NEW_LIFE_CYCLE

    def map(self, key: K1, value: V1, output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        """Called for each record; emits with `output.collect`."""
        raise NotImplementedError(f"{type(self).__name__} needs a map method")

    def close(self) -> None:
        """Called once, after the last record."""

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        self._map_and_close(source, SinkCollector(task, sink), TaskReporter(task))

    def _map_and_close(self, source: Source, output: OutputCollector, reporter: Reporter) -> None:
        try:
            map_records(self, source, sink_of(output), output, reporter)
        finally:
            self.close()


class Reducer(ReduceStep, JobConfigurable, Generic[K1, V1, K2, V2]):
    """Turns each key and its values into any number of records."""

    _hooks = {"reduce": "key, values, output, reporter", **_LIFE_CYCLE}
    _other_api_hooks = _NEW_LIFE_CYCLE

    def reduce(self, key: K1, values: Values[V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        """Called for each group with its first key. `values` can be read once, by `hasNext` and `next` or by `for`."""
        raise NotImplementedError(f"{type(self).__name__} needs a reduce method")

    def close(self) -> None:
        """Called once, after the last key."""

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        try:
            reduce_groups(self, groups, sink, SinkCollector(task, sink), TaskReporter(task))
        finally:
            self.close()


class Partitioner(mapreduce.Partitioner[K, V], JobConfigurable):
    """Chooses each record's reducer, and can be configured first."""


class MapRunnable(MapStep, JobConfigurable, Generic[K1, V1, K2, V2]):
    """Runs a whole map task, pulling records from the reader itself."""

    _hooks = {"run": "input, output, reporter", "configure": "job"}

    def run(self, input: RecordReader[K1, V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a run method")

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        self.run(SourceRecordReader(source), SinkCollector(task, sink), TaskReporter(task))


class MapRunner(MapRunnable[K1, V1, K2, V2]):
    """The usual MapRunnable: hands every record to the job's mapper, then closes it."""

    def configure(self, job: JobConf, /) -> None:
        self._mapper: MapStep = ReflectionUtils.newInstance(job.getMapperClass(), job)

    def getMapper(self) -> Any:
        return self._mapper

    def run(self, input: RecordReader[K1, V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        mapper = self.getMapper()
        if isinstance(mapper, Mapper):
            mapper._map_and_close(input._as_source(), output, reporter)
        else:
            mapper._run_map(current_task(), input._as_source(), sink_of(output))
