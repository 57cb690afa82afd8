"""Arranges the traces of a job's tasks as stages."""

import collections
from collections.abc import Callable, Iterable, Sequence

import attrs

from hadoopy.conf.secrets import Scrub
from hadoopy.core import settings
from hadoopy.core.plan import JobPlan, summarize
from hadoopy.explain.flow import TaskRun
from hadoopy.explain.lineage import USUAL_ROWS
from hadoopy.explain.overlay import shown
from hadoopy.explain.story import Listing, Row, Side, Stage, excerpt
from hadoopy.explain.taps import is_program
from hadoopy.history.units import byte_range, size
from hadoopy.streaming.steps import ProgramStep
from hadoopy.submit.roles import Role

Box = list[Listing]
MOST_REDUCERS = 8
# For a class, then for a Streaming program.
_MAP_CAPTIONS = (
    "The mapper is called for each pair, and writes these.",
    "The mapper reads the records on its standard input. What it prints is cut into these keys and values.",
)
_MEMBERS_CAPTION = " Where they differ, the group's records follow it, in the order in which the reducer gets them."
_REDUCE_CAPTIONS = (
    "The reducer is called once for each group, and writes these.",
    "The reducer reads all its records in this order, and must notice where the key changes. It prints these.",
)


def mapper_of(plan: JobPlan) -> type:
    """A map runnable only drives the mapper, which is the one to show."""
    return plan.conf.getClass(Role.MAPPER.setting(new_api=False), None) or plan.mapper


@attrs.frozen
class Narrator:
    plan: JobPlan
    scrub: Scrub
    writes_files: bool

    def map_side(self, maps: Sequence[TaskRun]) -> Side:
        plan = self.plan
        mapper, reader = mapper_of(plan), self._actor(plan.input)
        stages = [
            Stage(
                "Split",
                reader,
                "The input format cuts the input into splits, one for each map, largest first.",
                [self._split(run) for run in maps],
            ),
            Stage("Read", reader, "The program reads its splits for itself, so explain cannot see the pairs.", [])
            if is_program(plan.input)
            else _stage("Read", reader, "Its record reader turns a split into pairs.", maps, _read),
            _stage("Map", self._actor(mapper), _MAP_CAPTIONS[issubclass(mapper, ProgramStep)], maps, _written),
        ]
        if any(map(_has_sorted, maps)):
            stages += self._shuffling(maps) if plan.reduces else [self._output(maps)]
        return Side([f"map {run.number}" for run in maps], [stage for stage in stages if _was_reached(stage)])

    def reduce_side(self, reduces: Sequence[TaskRun]) -> Side:
        reducer, grouping = self.plan.reducer, self.plan.conf.getClass(settings.GROUPING_COMPARATOR, None)
        stages = [
            _stage(
                "Shuffle",
                grouping,
                "Each reducer merges its sorted share of every map. Keys that compare equal form one group."
                + _MEMBERS_CAPTION * any(row.is_member for run in reduces for row in run.groups),
                reduces,
                lambda run: [Listing(rows=run.groups)],
            ),
            _stage(
                "Reduce",
                self._actor(reducer),
                _REDUCE_CAPTIONS[issubclass(reducer, ProgramStep)],
                reduces,
                _written,
            ),
            self._output(reduces),
        ]
        return Side([f"reducer {run.number}" for run in reduces], [stage for stage in stages if _was_reached(stage)])

    def _actor(self, part: type) -> str:
        program_name = getattr(part, "_program_name", None)
        return excerpt(program_name(self.plan.conf), self.scrub) if program_name else _name(part)

    def _shuffling(self, maps: Sequence[TaskRun]) -> list[Stage]:
        plan = self.plan
        sort = (
            plan.conf.getClass(settings.SORT_COMPARATOR, None)
            or f"by {_name(settings.map_output_key_class(plan.conf))}"
        )
        caption = f"The partitioner sends each record to one of the {plan.reduces:,} reducers."
        stages = [
            _stage("Partition", self._actor(plan.partitioner), caption, maps, self._partitioned, _has_sorted)
            if plan.reduces > 1
            else Stage("Partition", "", "There is one reducer, so every record goes to reducer 0.", []),
            _stage("Sort", sort, "Each map sorts each reducer's records by key.", maps, self._sorted, _has_sorted),
        ]
        if plan.combiner:
            caption = "The combiner shrinks each map's sorted records before they are sent."
            stages.append(_stage("Combine", self._actor(plan.combiner), caption, maps, _combined, _has_sorted))
        return stages

    def _output(self, runs: Sequence[TaskRun]) -> Stage:
        if not self.writes_files:
            return Stage("Output", _name(self.plan.output), "It writes no files, so explain does not run it.", [])
        unsorted = "" if self.plan.reduces else " With no reducers, nothing is sorted or combined first."
        caption = f"The output format writes each task's file.{unsorted}"
        writer = self._actor(self.plan.output)
        return _stage("Output", writer, caption, runs, lambda run: run.files, lambda run: bool(run.files))

    def _split(self, run: TaskRun) -> Box:
        assert run.split is not None
        summary = summarize(run.split)
        if summary.path is None or summary.start is None:
            lines = summary.description.splitlines()[:USUAL_ROWS]
        else:
            lines = [shown(summary.path), byte_range(summary.start, summary.length)]
            lines += [size(summary.length)] * (summary.length >= 1024)
        rows = [Row(None, excerpt(line, self.scrub)) for line in lines]
        for row in run.read:
            row.sources = tuple(rows)
        return [Listing(rows=rows)]

    def _by_reducer(self, placed: Iterable[tuple[int, Row]]) -> Box:
        rows = collections.defaultdict(list)
        for partition, row in placed:
            rows[partition].append(row)
        box = [Listing(f"to reducer {number}" * (self.plan.reduces > 1), rows[number]) for number in sorted(rows)]
        if len(box) > MOST_REDUCERS:
            box[MOST_REDUCERS:] = [Listing(note=f"and to {len(box) - MOST_REDUCERS:,} more")]
        return box or [Listing()]

    def _partitioned(self, run: TaskRun) -> Box:
        return self._by_reducer(run.partitioned)

    def _sorted(self, run: TaskRun) -> Box:
        return self._by_reducer(run.sorted)


def _read(run: TaskRun) -> Box:
    return [Listing(rows=run.read, note="the sample ends here" * ("input" in run.trace.cuts))]


def _written(run: TaskRun) -> Box:
    return [Listing(rows=run.written, note="stopped here" * ("output" in run.trace.cuts))]


def _combined(run: TaskRun) -> Box:
    return [Listing("in", run.groups), Listing("out", run.combined)]


def _stage(
    name: str,
    actor: type | str | None,
    caption: str,
    runs: Sequence[TaskRun],
    box_of: Callable[[TaskRun], Box],
    got_here: Callable[[TaskRun], bool] = lambda run: run.started,
) -> Stage:
    return Stage(name, _name(actor), caption, [box_of(run) if got_here(run) else None for run in runs])


def _has_sorted(run: TaskRun) -> bool:
    return run.succeeded or bool(run.sorted)


def _was_reached(stage: Stage) -> bool:
    return not stage.boxes or any(stage.boxes)


def _name(actor: type | str | None) -> str:
    return actor.__name__ if isinstance(actor, type) else actor or ""
