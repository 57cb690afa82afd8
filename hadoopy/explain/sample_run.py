"""One job, run for real on a sample with a tap on every task, and what its traces tell."""

import collections
from collections.abc import Sequence

import attrs

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import scrubber
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.core.splits import Split
from hadoopy.core.status import TaskState
from hadoopy.explain import flow, lineage, outputs, taps
from hadoopy.explain.enclosure import Enclosure
from hadoopy.explain.flow import TaskRun
from hadoopy.explain.overlay import Overlay, is_within
from hadoopy.explain.stages import MOST_REDUCERS, Box, Narrator, mapper_of
from hadoopy.explain.story import Failure, JobStory, excerpt
from hadoopy.explain.taps import is_program
from hadoopy.formats.output_files import TASK_OUTPUT_DIR, OutputPaths
from hadoopy.fs import Path
from hadoopy.history.units import plural, size
from hadoopy.mapred import lib as old_lib
from hadoopy.mapreduce.lib.output import NullOutputFormat
from hadoopy.mapreduce.lib.output.lazy import LazyWrapping
from hadoopy.runners.driver import SubmittedJob
from hadoopy.testing.bench import Bench, Record
from hadoopy.testing.check import Verdict, check_job
from hadoopy.views.text import printable_lines

_MOST_FILES = 8
# Splits, and records of each: as a rule, and for an input of a few kilobytes, which is meant to show whole.
_SAMPLE, _SMALL_SAMPLE = (4, 20), (8, lineage.FEW_ROWS)
_SMALL_INPUT = 4096


@attrs.frozen
class Limits:
    """None leaves the choice to explain."""

    splits: int | None = None
    records: int | None = None
    rows: int | None = None
    jobs: int = 10

    def for_input(self, splits: Sequence[Split]) -> tuple[int, int]:
        """How many splits to read, and how many records of each."""
        in_files = all(hasattr(split, "getPath") for split in splits)
        usual = _SMALL_SAMPLE if in_files and sum(split.getLength() for split in splits) <= _SMALL_INPUT else _SAMPLE
        return self.splits or usual[0], self.records or usual[1]


@attrs.frozen
class _TapMaker:
    """It travels with the plan, and takes the enclosure along."""

    enclosure: Enclosure
    records: int
    shuffles: bool
    mapper: type
    reducer: type
    combiner: type | None

    def __call__(self, task: Task) -> taps.TracingTap:
        overlay, step = self.enclosure.overlay, self.mapper if task.attempt.isMap() else self.reducer
        if any(map(is_program, (self.mapper, self.reducer, self.combiner))):
            _name_the_copy_of_work_folder(task.conf, overlay)
        return taps.TracingTap(overlay.scratch, self.records, self.shuffles, task, step, self.combiner)


def writes_files(plan: JobPlan) -> bool:
    """Only such an output format is run, since nothing could hold back what another sends to a database or a server."""
    output = (
        plan.conf.getClass(LazyWrapping.OUTPUT_FORMAT, plan.output)
        if issubclass(plan.output, LazyWrapping)
        else plan.output
    )
    if output in (NullOutputFormat, old_lib.NullOutputFormat):
        # Side files may still go to the output folder.
        return OutputPaths.getOutputPath(plan.conf) is not None
    return issubclass(output, OutputPaths)


def spread(splits: Sequence[Split], most: int) -> list[int]:
    """The numbers of up to `most` splits, evenly apart, so that each input of a join is likely to have one."""
    if len(splits) <= most:
        return list(range(len(splits)))
    numbers = [number for number, split in enumerate(splits) if split.getLength()] or list(range(len(splits)))
    return sorted({numbers[step * (len(numbers) - 1) // max(most - 1, 1)] for step in range(most)})


class SampleRun:
    def __init__(self, whole: JobPlan, limits: Limits, enclosure: Enclosure) -> None:
        """Runs the job to its end."""
        self._whole, self._limits, self._folder = whole, limits, enclosure.overlay.scratch
        self._scrub = scrubber(whole.conf)
        splits, records = limits.for_input(whole.splits)
        self._numbers = spread(whole.splits, splits)
        plan = attrs.evolve(whole, splits=tuple(whole.splits[number] for number in self._numbers))
        if not writes_files(whole):
            plan = attrs.evolve(plan, output=NullOutputFormat, committer=None)
        new_tap = _TapMaker(enclosure, records, whole.reduces > 0, mapper_of(whole), whole.reducer, whole.combiner)
        self.job = SubmittedJob(attrs.evolve(plan, new_tap=new_tap))
        self.job.wait()

    def story(self, notes: list[str]) -> JobStory:
        plan, state = self._whole, self.job.state
        maps, reduces = self._task_runs()
        busy = [run for run in reduces if run.groups or run.written or _has_failed(run)]
        shown = reduces if len(reduces) <= MOST_REDUCERS else _with_failures_first(busy)[:MOST_REDUCERS]
        shown = sorted(shown, key=lambda run: run.number) if any(run.started for run in reduces) else []
        if shown and len(shown) < len(reduces):
            notes = [*notes, f"{len(shown)} of the {len(reduces):,} reducers are shown."]
        narrator = Narrator(plan, self._scrub, writes_files(plan))
        story = JobStory(
            excerpt(state.start.name, self._scrub),
            self._sample(maps),
            narrator.map_side(maps),
            narrator.reduce_side(shown) if shown else None,
            _flows(maps, shown),
            self._failure(),
            self._verdict(maps, reduces),
            notes + self._stops(maps + reduces),
        )
        lineage.fold(story.stages, [run.written for run in maps], self._limits.rows)
        return story

    def _task_runs(self) -> tuple[list[TaskRun], list[TaskRun]]:
        state, files = self.job.state, self._files()

        def run_of(task: TaskState, number: int, split: Split | None = None) -> TaskRun:
            trace = taps.read_trace(self._folder, TaskAttemptID(task.id, 0))
            is_last_phase = task.id.isMap() == (not state.reduces)
            own = files.get(task.id.getId(), []) + files.get(None, []) * (task.id.getId() == 0)
            return TaskRun(number, trace, bool(task.started), bool(task.winner), own * is_last_phase, split)

        maps = [run_of(*each) for each in zip(state.maps, self._numbers, self.job.plan.splits, strict=True)]
        reduces = [run_of(task, number) for number, task in enumerate(state.reduces)]
        sent: dict[int, flow.Waiting] = collections.defaultdict(lambda: collections.defaultdict(collections.deque))
        for run in maps:
            flow.follow_map(run, sent, self._whole.combiner is not None)
        for run in reduces:
            flow.follow_reduce(run, sent[run.number])
        return maps, reduces

    def _files(self) -> dict[int | None, Box]:
        conf = self._whole.conf
        folder = OutputPaths.getOutputPath(conf)
        if not (folder and writes_files(self._whole) and self.job.is_successful()):
            return {}
        folder = folder.getFileSystem(conf).makeQualified(folder)
        return {
            number: [outputs.read_file(folder, path, conf, self._scrub) for path in paths[:_MOST_FILES]]
            for number, paths in outputs.files_by_task(folder, conf, "r" if self._whole.reduces else "m").items()
        }

    def _sample(self, maps: list[TaskRun]) -> str:
        splits = self._whole.splits
        count = sum(len(run.read) for run in maps)
        read = "uncounted records" if is_program(self._whole.input) else plural(count, "record")
        total = plural(len(splits), "split")
        # Other splits count their length in rows, or in nothing.
        if length := sum(split.getLength() for split in splits if hasattr(split, "getPath")):
            total += f", {size(length)}"
        if len(maps) < len(splits) or any(run.trace.cuts for run in maps):
            return (
                f"This is a sample: {read} from the start of {plural(len(maps), 'split')}, out of {total}. "
                "The whole input will give other results."
            )
        if not self.job.is_successful():
            return f"The sample run read {read} from {total}."
        return f"The sample is this job's whole input: {read} in {total}."

    def _stops(self, runs: list[TaskRun]) -> list[str]:
        stopped = sum("output" in run.trace.cuts for run in runs)
        return [f"explain stopped {plural(stopped, 'task')} that had written enough for a sample."] if stopped else []

    def _failure(self) -> Failure | None:
        if self.job.is_successful():
            return None
        state = self.job.state
        failed = [failure for task in state.maps + state.reduces for failure in task.failures if not failure.killed]
        message, trace = (failed[0].message, failed[0].traceback) if failed else (state.failure, "")
        if failed and failed[0].attempt.isMap():
            index = failed[0].attempt.getTaskID().getId()
            message = message.replace(f"map task {index} ", f"map task {self._numbers[index]} ", 1)
        return Failure(printable_lines(message), printable_lines(trace))

    def _verdict(self, maps: list[TaskRun], reduces: list[TaskRun]) -> Verdict | None:
        if not self._whole.reduces or not self.job.is_successful():
            return None
        if any("output" in run.trace.cuts for run in reduces):
            return Verdict(obstacle="the reducer writes too much")
        records = [[Record(seen.partition, *seen.data) for group in run.trace.groups for seen in group] for run in maps]
        if not any(records):
            return Verdict(obstacle="the mapper wrote nothing for this sample")
        with Bench.open(self._whole) as bench:
            return check_job(bench, lambda: records, lambda text: excerpt(text, self._scrub))


def _name_the_copy_of_work_folder(conf: Configuration, overlay: Overlay) -> None:
    """Another process does not see the overlay, and would write its side files among the user's."""
    if not (name := conf.get(TASK_OUTPUT_DIR)):
        return
    if local := Path(name).getFileSystem(conf).local_path(Path(name)):
        copy = local if is_within(local, overlay.scratch) else overlay.copy_of(local)
        conf.set(TASK_OUTPUT_DIR, str(Path.of("file", "", copy)))


def _has_failed(run: TaskRun) -> bool:
    return run.started and not run.succeeded


def _with_failures_first(runs: list[TaskRun]) -> list[TaskRun]:
    return sorted(runs, key=lambda run: not _has_failed(run))


def _flows(maps: list[TaskRun], reduces: list[TaskRun]) -> dict[tuple[int, int], int]:
    places = {run.number: place for place, run in enumerate(reduces)}
    sent = ((place, partition) for place, run in enumerate(maps) for partition, _ in run.sorted)
    return collections.Counter((place, places[partition]) for place, partition in sent if partition in places)
