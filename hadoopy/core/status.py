"""A job's state, as its events have left it. The job's thread applies them while others read."""

import pickle
import threading
import zlib

import attrs

from hadoopy.core import settings
from hadoopy.core.counters import Counters, JobCounter
from hadoopy.core.events import (
    AttemptFailed,
    AttemptProgressed,
    AttemptStarted,
    AttemptSucceeded,
    Event,
    JobFinished,
    JobStarted,
    State,
)
from hadoopy.core.ids import TaskAttemptID, TaskID, TaskType

_BY_KIND = {
    "launched": (JobCounter.TOTAL_LAUNCHED_REDUCES, JobCounter.TOTAL_LAUNCHED_MAPS),
    "failed": (JobCounter.NUM_FAILED_REDUCES, JobCounter.NUM_FAILED_MAPS),
    "killed": (JobCounter.NUM_KILLED_REDUCES, JobCounter.NUM_KILLED_MAPS),
}
_NO_COUNTERS = Counters()


@attrs.define(eq=False, repr=False)
class TaskState:
    id: TaskID
    progress: float = 0.0
    status: str = ""
    started: float = 0.0
    finished: float = 0.0
    winner: TaskAttemptID | None = None
    failures: tuple[AttemptFailed, ...] = ()
    # Packed once the task is done: as objects, a thousand tasks' counters can take more memory than all else.
    _counters: Counters | bytes | None = None

    @property
    def counters(self) -> Counters | None:
        held = self._counters
        return pickle.loads(zlib.decompress(held)) if isinstance(held, bytes) else held


class JobState:
    def __init__(self, start: JobStarted) -> None:
        self.start = start
        self.state = State.RUNNING
        self.failure = ""
        self.finished = 0.0
        self.maps = [TaskState(TaskID(start.job_id, TaskType.MAP, i)) for i in range(len(start.splits))]
        self.reduces = [TaskState(TaskID(start.job_id, TaskType.REDUCE, i)) for i in range(start.reduces)]
        self.completions: list[AttemptSucceeded | AttemptFailed] = []
        self._totals = Counters()
        self._totals.limit = start.conf.getInt(settings.MAX_COUNTERS, self._totals.limit)
        self._running: dict[TaskID, TaskState] = {}
        self._done = {True: 0, False: 0}
        self._lock = threading.Lock()

    def task(self, attempt: TaskAttemptID) -> TaskState:
        return (self.maps if attempt.isMap() else self.reduces)[attempt.getTaskID().getId()]

    def apply(self, event: Event) -> None:
        with self._lock:
            match event:
                case AttemptStarted():
                    task = self.task(event.attempt)
                    task.started = task.started or event.time
                    self._count("launched", event.attempt)
                case AttemptProgressed() if not (task := self.task(event.attempt)).winner:
                    task.progress, task.status, task._counters = event.fraction, event.status, event.counters
                    self._running[task.id] = task
                case AttemptSucceeded():
                    self._succeed(self.task(event.attempt), event)
                case AttemptFailed():
                    self._fail(self.task(event.attempt), event)
                case JobFinished():
                    self.failure, self.finished, self.state = event.failure, event.time, event.state

    def _succeed(self, task: TaskState, event: AttemptSucceeded) -> None:
        self._running.pop(task.id, None)
        task.progress, task.status = 1.0, event.status
        task._counters = zlib.compress(pickle.dumps(event.counters), 1)
        task.winner, task.finished = event.attempt, event.time
        self._done[event.attempt.isMap()] += 1
        self.completions.append(attrs.evolve(event, counters=_NO_COUNTERS))
        self._totals.incrAllCounters(event.counters)

    def _fail(self, task: TaskState, event: AttemptFailed) -> None:
        if not task.winner:
            self._running.pop(task.id, None)
            task.progress, task._counters = 0.0, None
        task.failures += (event,)
        self.completions.append(event)
        self._count("killed" if event.killed else "failed", event.attempt)

    def _count(self, what: str, attempt: TaskAttemptID) -> None:
        self._totals.findCounter(_BY_KIND[what][attempt.isMap()]).increment(1)

    def progress(self, maps: bool) -> float:
        """How far the maps, or the reduces, have come, from 0 to 1."""
        total = len(self.maps if maps else self.reduces)
        with self._lock:
            if self.state is State.SUCCEEDED and total:
                return 1.0
            partial = sum(task.progress for task in self._running.values() if task.id.isMap() == maps)
            return (self._done[maps] + partial) / total if total else float(maps)

    def counters(self) -> Counters:
        """The totals of the attempts that succeeded, and of those still running."""
        with self._lock:
            totals = self._totals.copy()
            running = [task.counters for task in self._running.values() if task.counters]
        totals.limit += sum(counters.countCounters() for counters in running)
        for counters in running:
            totals.incrAllCounters(counters)
        return totals

    def winners(self) -> dict[TaskAttemptID, dict[str, dict[str, int]]]:
        """What each attempt that counts has committed, in the order of the tasks."""
        committed = {each.attempt: each.committed for each in self.completions if isinstance(each, AttemptSucceeded)}
        return {task.winner: committed[task.winner] for task in self.maps + self.reduces if task.winner}
