"""Runs a job's tasks one at a time in this process, through the engine's own loops, with their records in memory."""

import contextlib
import copy
import inspect
import itertools
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source, settings
from hadoopy.core.attempts import run_attempt
from hadoopy.core.counters import Counters, TaskCounter
from hadoopy.core.events import AttemptFailed
from hadoopy.core.ids import TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.core.protocol import Input
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._segments import Run, SegmentWriter
from hadoopy.core.shuffle.spills import Segment, Share, Shuffle, read_share
from hadoopy.core.splits import Split
from hadoopy.core.tasks import run_map, run_reduce
from hadoopy.io.writables._serializer import new_instance
from hadoopy.mapreduce import Mapper, Partitioner
from hadoopy.mapreduce.lib.output import TextOutputFormat
from hadoopy.runners.inline import InlineRunner
from hadoopy.testing.pairs import Pair, snapshot
from hadoopy.util.tracebacks import from_user_code

# pytest leaves this module's frames out of a failure.
__tracebackhide__ = True

Pairs = Sequence[tuple[object, object]]


class Record(NamedTuple):
    """One record of map output, as the shuffle holds it."""

    partition: int
    key: bytes
    value: bytes


def as_class(component: object) -> Any:
    """A class, since jobs name their parts by class. For an instance, it is one whose call gives that instance."""
    if isinstance(component, type):
        return component
    if inspect.isroutine(component):
        raise TypeError(f"{component.__name__} is a function. Give a class, such as a Mapper, or an instance of one")
    cls = type(component)
    names = {"__module__": cls.__module__, "__qualname__": cls.__qualname__}
    return type(cls.__name__, (cls,), {"__new__": lambda _: component, **names})


def read_groups(run: Run, partition: int, shuffle: Shuffle, comparator: str) -> list[list[Record]]:
    """A run's records, in the groups that the comparator with this setting makes."""
    groups, found = Groups(run, shuffle.ordering_by(comparator), shuffle.values), []
    groups.key_follows_values = True
    while groups.next_group():
        found.append([Record(partition, shuffle.keys.dumps(groups.key), shuffle.values.dumps(v)) for v in groups])
    return found


class Bench:
    """A task's error is raised as it is. `counters` adds up those of the tasks that have run."""

    def __init__(self, plan: JobPlan, folder: str) -> None:
        runner = InlineRunner(evolve(plan, committer=None, wrap_committer=None, output=TextOutputFormat), folder)
        runner.start()
        self.plan = runner.plan
        self.counters = Counters()
        self._folder = folder

    @classmethod
    @contextlib.contextmanager
    def open(cls, plan: JobPlan) -> Iterator["Bench"]:
        with tempfile.TemporaryDirectory(prefix="hadoopy-test-") as folder:
            yield cls(plan, folder)

    def map(self, index: int, split: Split, pairs: Pairs | None, shuffled: bool) -> list[Pair]:
        """What the mapper makes of `pairs`, or else of what the job's input format reads from `split`."""
        output = _ListOutput(shuffled)
        plan = evolve(self.plan, reduces=0, output=as_class(output))
        if pairs is not None:
            plan = evolve(plan, input=as_class(_ListInput(_ListSource(pairs))))
        self._run(plan, TaskType.MAP, index, lambda task: run_map(plan, task, ""), split)
        return output.pairs

    def sort(self, pairs: Pairs, combine: bool) -> str:
        """The map output file that the job's partitioner, sort and combiner make of `pairs`."""
        return self._sort(self.plan, _ListSource(pairs), combine)

    def sort_again(self, records: Sequence[Record], combine: bool) -> str:
        """As `sort`, for records that already have their partitions."""
        shuffle = self.shuffle()
        source = _ListSource([(shuffle.keys.loads(key), shuffle.values.loads(value)) for _, key, value in records])
        partitioner = _KnownPartitioner(lambda: records[source.records - 1].partition)
        return self._sort(evolve(self.plan, partitioner=as_class(partitioner)), source, combine)

    def _sort(self, plan: JobPlan, source: Source, combine: bool) -> str:
        combiner = plan.combiner if combine else None
        plan = evolve(plan, input=as_class(_ListInput(source)), mapper=Mapper, combiner=combiner)
        path = self._new_path()

        def work(task: Task) -> None:
            run_map(plan, task, path)
            for counted_by_the_mapper in (TaskCounter.MAP_INPUT_RECORDS, TaskCounter.MAP_OUTPUT_RECORDS):
                task.gauge(counted_by_the_mapper, lambda: 0)

        self._run(plan, TaskType.MAP, 0, work)
        return path

    def groups(self, path: str) -> list[list[Record]]:
        """A map output file's records, grouped as for the combiner."""
        shuffle, found = self.shuffle(), []
        for partition in range(self.plan.reduces):
            run = shuffle.merge(read_share(path, partition).segments)
            found += read_groups(run, partition, shuffle, settings.COMBINER_COMPARATOR)
        return found

    def records(self, path: str) -> list[Record]:
        return list(itertools.chain.from_iterable(self.groups(path)))

    def reduce(self, paths: Sequence[str], partitions: Iterable[int]) -> list[Pair]:
        """What these partitions' reducers make of the map output files."""
        return [pair for index in partitions for pair in self._reduce(index, [read_share(p, index) for p in paths])]

    def reduce_as_given(self, pairs: Pairs) -> list[Pair]:
        """What the reducer makes of `pairs`, which are serialized and grouped but not sorted."""

        def fill(writer: SegmentWriter) -> None:
            for key, value in pairs:
                writer.push(key, value)

        with open(path := self._new_path(), "wb") as file:
            start, end, size = self.shuffle().write_segment(file, fill)
        return self._reduce(0, [Share([Segment(path, start, end)], size)])

    def _reduce(self, index: int, shares: list[Share]) -> list[Pair]:
        output = _ListOutput(shuffled=False)
        plan = evolve(self.plan, output=as_class(output))
        self._run(plan, TaskType.REDUCE, index, lambda task: run_reduce(plan, task, shares))
        return output.pairs

    def change_settings(self, change: Callable[[Configuration], None]) -> None:
        """For the tasks that are still to run."""
        change(conf := self.plan.new_conf())
        self.plan = evolve(self.plan, conf=conf)

    def shuffle(self) -> Shuffle:
        return Shuffle(self._task(TaskType.REDUCE, 0))

    def _new_path(self) -> str:
        return os.path.join(tempfile.mkdtemp(dir=self._folder), "task")

    def _task(self, kind: TaskType, index: int, split: Split | None = None) -> Task:
        task = self.plan.task(self.plan.attempt(kind, index), split)
        task.scratch = self._new_path()
        # Side files need a folder, and it must not be the job's.
        task.conf.set(TextOutputFormat.OUTDIR, f"file:{task.scratch}-output")
        return task

    def _run(
        self, plan: JobPlan, kind: TaskType, index: int, work: Callable[[Task], None], split: Split | None = None
    ) -> None:
        task = self._task(kind, index, split)
        outcome = run_attempt(plan, task, lambda: work(task))
        if isinstance(outcome, AttemptFailed):
            error = outcome.error or RuntimeError()
            error.add_note(outcome.message)
            raise error.with_traceback(from_user_code(error) or error.__traceback__)
        self.counters.incrAllCounters(outcome.counters)


class _ListSource(Source):
    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._taken = 0

    def advance(self) -> bool:
        if self._taken == len(self._pairs):
            return False
        self.key, self.value = self._pairs[self._taken]
        self._taken += 1
        return True

    def new_key(self) -> object:
        return new_instance(type(self._pairs[0][0])) if self._pairs else None

    def new_value(self) -> object:
        return new_instance(type(self._pairs[0][1])) if self._pairs else None

    def progress(self) -> float:
        return self._taken / max(len(self._pairs), 1)

    def where(self) -> str | None:
        return f"the record {Pair(*self._pairs[self._taken - 1]).toString()[:100]}" if self._taken else None


class _ListInput(Input):
    def __init__(self, source: Source) -> None:
        self._source = source

    def _open_source(self, split: Split, task: Task) -> Source:
        return self._source


class _KnownPartitioner(Partitioner):
    def __init__(self, current: Callable[[], int]) -> None:
        self._current = current

    def getPartition(self, key: object, value: object, numPartitions: int) -> int:
        return self._current()


class _ListSink(Sink):
    def __init__(
        self, pairs: list[Pair], keep_key: Callable[[object], object], keep_value: Callable[[object], object]
    ) -> None:
        self._pairs, self._keep_key, self._keep_value = pairs, keep_key, keep_value

    def put(self, key: object, value: object) -> None:
        self._pairs.append(Pair(self._keep_key(key), self._keep_value(value)))


class _ListOutput(TextOutputFormat):
    """Keeps copies of a task's records. Those that a job would shuffle go through their wire form."""

    def __init__(self, shuffled: bool) -> None:
        self.pairs: list[Pair] = []
        self._shuffled = shuffled

    def _open_sink(self, task: Task, name: str | None = None) -> Sink:
        if name is not None:
            return super()._open_sink(task, name)
        if not self._shuffled:
            return _ListSink(self.pairs, copy.deepcopy, copy.deepcopy)

        def keeper(part: int, declared: bool) -> Callable[[object], object]:
            if not declared:
                return lambda item: snapshot(item, task.conf)
            serializer = Shuffle(task).serializers("mapper")[part]
            return lambda item: serializer.loads(serializer.dumps(item))

        return _ListSink(self.pairs, *itertools.starmap(keeper, enumerate(declared_classes(task.conf))))


def declared_classes(conf: Configuration) -> tuple[bool, bool]:
    """Whether the settings name a class for the map output's keys, and for its values."""
    return (
        bool(conf.get(settings.MAP_OUTPUT_KEY) or conf.get(settings.OUTPUT_KEY)),
        bool(conf.get(settings.MAP_OUTPUT_VALUE) or conf.get(settings.OUTPUT_VALUE)),
    )
