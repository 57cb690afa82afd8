"""The old API's ChainMapper and ChainReducer."""

import contextlib
import functools
from collections.abc import Iterable
from typing import Any

from hadoopy.core import Sink, Source
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task, current_task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.library import chains
from hadoopy.library._relay import CallingSink
from hadoopy.mapred.context import OutputCollector, Reporter, SinkCollector, TaskReporter, sink_of
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable, Mapper, Reducer
from hadoopy.mapreduce.lib.chain.steps import push_to


def _push_to(reporter: Reporter, mapper: object, task: Task, sink: Sink) -> Sink | None:
    if isinstance(mapper, Mapper) and type(mapper)._map_and_close is Mapper._map_and_close:
        return CallingSink(mapper, (SinkCollector(task, sink), reporter), mapper.close)
    return push_to(mapper, task, sink)


class _Chain(JobConfigurable):
    _side: str
    _head: Any = None

    def configure(self, job: JobConf, /) -> None:
        """Makes and configures every link."""
        self._links = chains.make_links(job, self._side)
        self._task = current_task() or Task(job, TaskAttemptID())
        self._stack = contextlib.ExitStack()

    def _open_tail(self, sink: Sink, reporter: Reporter) -> Sink:
        return chains.open_tail(self._links, self._task, sink, functools.partial(_push_to, reporter), self._stack)

    def close(self) -> None:
        """Closes every link, in order."""
        self._stack.close()


class ChainMapper(_Chain, Mapper):
    """Runs several mappers in one map task, each reading what the one before it wrote."""

    _side = chains.MAP_SIDE

    @staticmethod
    def addMapper(job: JobConf, klass: type, *declared: object) -> None:
        """Adds a mapper to the end of the chain.

        After it come `inputKeyClass, inputValueClass, outputKeyClass, outputValueClass, byValue, mapperConf`. Unless
        `byValue`, the next link gets the very objects that this one wrote. `mapperConf` holds its own settings.
        """
        chains.add_mapper(job, chains.MAP_SIDE, klass, declared)
        job.setMapperClass(ChainMapper)

    def _open(self, output: OutputCollector, reporter: Reporter) -> Sink:
        if self._head is None:
            tail = self._open_tail(sink_of(output), reporter)
            first = chains.start_link(self._links[0], self._task, tail, functools.partial(_push_to, reporter))
            self._stack.callback(first.close)
            self._head = chains.feeding(first, self._task.conf)
        return self._head

    def map(self, key: object, value: object, output: OutputCollector, reporter: Reporter, /) -> None:
        """Sends one record down the chain."""
        self._open(output, reporter).push(key, value)

    def _map_and_close(self, source: Source, output: OutputCollector, reporter: Reporter) -> None:
        # Even a task with no records starts and closes its links.
        self._open(output, reporter)
        super()._map_and_close(source, output, reporter)


class ChainReducer(_Chain, Reducer):
    """Runs a reducer and then several mappers in one reduce task."""

    _side = chains.REDUCE_SIDE

    @staticmethod
    def setReducer(job: JobConf, klass: type, *declared: object) -> None:
        """Starts the chain. After the reducer come the same arguments as in `ChainMapper.addMapper`."""
        chains.set_reducer(job, klass, declared)
        job.setReducerClass(ChainReducer)

    @staticmethod
    def addMapper(job: JobConf, klass: type, *declared: object) -> None:
        """Adds a mapper after the reducer, with the arguments of `ChainMapper.addMapper`."""
        chains.add_mapper(job, chains.REDUCE_SIDE, klass, declared)

    def _open(self, output: OutputCollector, reporter: Reporter) -> OutputCollector:
        if self._head is None:
            self._head = SinkCollector(self._task, self._open_tail(sink_of(output), reporter))
            self._stack.callback(self._links[0].step.close)
        return self._head

    def reduce(self, key: object, values: Iterable[object], output: OutputCollector, reporter: Reporter, /) -> None:
        """Reduces one group, and sends the result down the chain."""
        self._links[0].step.reduce(key, values, self._open(output, reporter), reporter)

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        first = self._links[0]
        if isinstance(first.step, Reducer):
            self._open(SinkCollector(task, sink), TaskReporter(task))
            return super()._run_reduce(task, groups, sink)
        with contextlib.closing(self):
            first.step._run_reduce(task.view(first.conf), groups, self._open_tail(sink, TaskReporter(task)))
