"""A job as the engine sees it, whichever API described it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.events import SplitSummary
from hadoopy.core.ids import JobID, TaskAttemptID, TaskID, TaskType
from hadoopy.core.protocol import Committer, Input, MapStep, Output, ReduceStep
from hadoopy.core.scope import Task
from hadoopy.util import ReflectionUtils


@dataclass(frozen=True)
class JobPlan:
    job_id: JobID
    conf: Configuration
    input: type[Input]
    mapper: type[MapStep]
    combiner: type[ReduceStep] | None
    partitioner: type
    reducer: type[ReduceStep]
    output: type[Output]
    # None leaves the choice to the output format.
    committer: type[Committer] | None
    reduces: int
    splits: tuple[Any, ...] = ()

    def attempt(self, kind: TaskType, index: int, number: int = 0) -> TaskAttemptID:
        return TaskAttemptID(TaskID(self.job_id, kind, index), number)

    def task(self, attempt: TaskAttemptID, split: Any = None) -> Task:
        """The attempt's scope, with settings of its own that say which attempt it is."""
        conf = type(self.conf)(self.conf)
        conf._forget_empty_values()
        conf.set("mapreduce.task.id", str(attempt.getTaskID()))
        conf.set("mapreduce.task.attempt.id", str(attempt))
        conf.setBoolean("mapreduce.task.ismap", attempt.isMap())
        conf.setInt("mapreduce.task.partition", attempt.getTaskID().getId())
        if _is_of_one_file(split):
            conf.set(settings.MAP_INPUT_FILE, str(split.getPath()))
            conf.setLong("mapreduce.map.input.start", split.getStart())
            conf.setLong("mapreduce.map.input.length", split.getLength())
        task = Task(conf, attempt, split)
        task.counters.limit = conf.getInt(settings.MAX_COUNTERS, task.counters.limit)
        return task

    def new_committer(self, task: Task) -> Committer:
        if self.committer:
            return ReflectionUtils.newInstance(self.committer, task.conf)
        return ReflectionUtils.newInstance(self.output, task.conf)._make_committer(task)


def _is_of_one_file(split: Any) -> bool:
    return hasattr(split, "getStart") and hasattr(split, "getPath")


def in_task_order(splits: Iterable[Any]) -> tuple[Any, ...]:
    """Largest first, so that no long task starts last; ties go by path, then offset."""

    def rank(split: Any) -> tuple[int, str, int]:
        place = (str(split.getPath()), split.getStart()) if _is_of_one_file(split) else ("", 0)
        return -split.getLength(), *place

    return tuple(sorted(splits, key=rank))


def summarize(split: Any) -> SplitSummary:
    if _is_of_one_file(split):
        path, start, length = str(split.getPath()), split.getStart(), split.getLength()
        return SplitSummary(f"{path}:{start}+{length}", length, path, start)
    text = split.toString() if hasattr(split, "toString") else str(split)
    return SplitSummary(type(split).__name__ if " object at 0x" in text else text, split.getLength())
