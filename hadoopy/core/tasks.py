"""The two task loops, which every runner and both APIs share."""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hadoopy.core import settings
from hadoopy.core._records import Sink, Source
from hadoopy.core.counters import FileInputFormatCounter, TaskCounter
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._collector import Collector
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._routing import router_for
from hadoopy.core.shuffle._segments import Run, SegmentWriter
from hadoopy.core.shuffle.spills import MapOutputFile, Share, Shuffle
from hadoopy.util import ReflectionUtils

Part = TypeVar("Part")
End = TypeVar("End", Source, Sink)


class Tap:
    """Is handed each stream of one task before its first record, and may put another in its place."""

    def source(self, source: Source) -> Source:
        return source

    def sink(self, sink: Sink) -> Sink:
        """What the mapper or the reducer writes to."""
        return sink

    def run(self, run: Run, partition: int) -> Run:
        """A sorted run: in a map, one partition of a spill, and in a reduce, the merge of all that it was sent."""
        return run

    def watch(self, groups: Groups) -> None:
        """Is shown the groups that the reducer, or one run of the combiner, is about to read."""

    def combiner_sink(self, sink: Sink) -> Sink:
        return sink


def run_map(plan: JobPlan, task: Task, output_path: str) -> None:
    """Maps the task's split into the file `output_path`, or into its part file when the job has no reducers."""
    tap = _tap(plan, task)
    with _closing(tap.source(_make(plan.input, task)._open_source(task.split, task))) as source:
        task.progress, task.where = source.progress, source.where
        task.gauge(TaskCounter.MAP_INPUT_RECORDS, lambda: source.records)
        output = _sorted_output(plan, task, tap, output_path) if plan.reduces else _part_file(plan, task)
        with output as sink, task.resources:
            task.gauge(TaskCounter.MAP_OUTPUT_RECORDS, lambda: sink.records)
            _make(plan.mapper, task)._run_map(task, source, tap.sink(sink))
            task.where = lambda: None
    task.counter(FileInputFormatCounter.BYTES_READ).increment(source.bytes_read())


def run_reduce(plan: JobPlan, task: Task, shares: Iterable[Share]) -> None:
    """Reduces the maps' `shares` of the task's partition, given in the order of the maps."""
    segments = []
    for share in shares:
        segments += share.segments
        task.counter(TaskCounter.REDUCE_SHUFFLE_BYTES).increment(share.hadoop_bytes)
        task.counter(TaskCounter.SHUFFLED_MAPS).increment(1)
        task.counter(TaskCounter.MERGED_MAP_OUTPUTS).increment(1)
    shuffle, tap = Shuffle(task), _tap(plan, task)
    merged = tap.run(shuffle.merge(segments), task.attempt.getTaskID().getId())
    groups = Groups(merged, shuffle.ordering_by(settings.GROUPING_COMPARATOR), shuffle.values)
    task.where = lambda: _key_place(groups)
    task.gauge(TaskCounter.REDUCE_INPUT_GROUPS, lambda: groups.groups)
    task.gauge(TaskCounter.REDUCE_INPUT_RECORDS, lambda: groups.records)
    with _part_file(plan, task) as sink, task.resources:
        task.gauge(TaskCounter.REDUCE_OUTPUT_RECORDS, lambda: sink.records)
        tap.watch(groups)
        _make(plan.reducer, task)._run_reduce(task, groups, tap.sink(sink))
        groups.close()
    task.counter(TaskCounter.SPILLED_RECORDS).increment(groups.records_read)


def _tap(plan: JobPlan, task: Task) -> Tap:
    return plan.new_tap(task) if plan.new_tap else Tap()


def _make(cls: type[Part], task: Task) -> Part:
    return ReflectionUtils.newInstance(cls, task.conf)


def _key_place(groups: Groups) -> str | None:
    return None if groups.key is None else f"the key {str(groups.key)[:100]!r}"


@contextlib.contextmanager
def _closing(end: End) -> Iterator[End]:
    try:
        yield end
    except BaseException:
        # The first error is the one to report.
        with contextlib.suppress(Exception):
            end.close()
        raise
    end.close()


def _part_file(plan: JobPlan, task: Task) -> contextlib.AbstractContextManager[Sink]:
    return _closing(_make(plan.output, task)._open_sink(task))


def _segment_filler(plan: JobPlan, task: Task, tap: Tap, shuffle: Shuffle) -> Callable[[Run, SegmentWriter], None]:
    """What writes one partition of a spill: the combiner, or else a plain copy."""
    read, written = TaskCounter.COMBINE_INPUT_RECORDS, task.counter(TaskCounter.COMBINE_OUTPUT_RECORDS)
    task.counter(read)
    if not (combiner := plan.combiner):
        return lambda run, writer: writer.copy(run)
    grouping = shuffle.ordering_by(settings.COMBINER_COMPARATOR)

    def combine(run: Run, writer: SegmentWriter) -> None:
        groups, before = Groups(run, grouping, shuffle.values), task.counter(read).getValue()
        task.gauge(read, lambda: before + groups.records)
        tap.watch(groups)
        _make(combiner, task)._run_reduce(task, groups, tap.combiner_sink(writer))
        groups.close()
        written.increment(writer.records)

    return combine


@contextlib.contextmanager
def _sorted_output(plan: JobPlan, task: Task, tap: Tap, path: str) -> Iterator[Sink]:
    shuffle = Shuffle(task)
    router = router_for(_make(plan.partitioner, task), plan.reduces, shuffle.keys) if plan.reduces > 1 else None
    write = _segment_filler(plan, task, tap, shuffle)

    def spill(runs: list[tuple[int, Run]]) -> None:
        output.add_spill({partition: functools.partial(write, tap.run(run, partition)) for partition, run in runs})

    with open(path, "wb") as file:
        output = MapOutputFile(shuffle, file, plan.reduces)
        limit = settings.sort_buffer_bytes(task.conf)
        adds_up = type(tap) is Tap and shuffle.is_summed_by(plan.combiner)
        collector = Collector(shuffle.ordering, shuffle.values, router, plan.reduces, limit, spill, adds_up)
        task.gauge(TaskCounter.MAP_OUTPUT_BYTES, lambda: collector.output_bytes)
        try:
            yield collector
            # The last combine may open side files too.
            with task.resources:
                collector.close()
        finally:
            collector.release()
        output.finish()
    task.counter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).increment(output.hadoop_bytes)
