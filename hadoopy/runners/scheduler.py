"""The scheduling loop of the runners that stay on this machine: maps, then reduces, each tried again if it fails."""

import collections
import os
from collections.abc import Callable, Iterator

import attrs

from hadoopy.core import cache, settings
from hadoopy.core.attempts import run_attempt
from hadoopy.core.events import AttemptFailed, AttemptStarted, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID, TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.core.shuffle.spills import Share, read_share
from hadoopy.core.tasks import run_map, run_reduce
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.base import JobKilled, Runner
from hadoopy.runners.tolerance import Tolerance


@attrs.frozen(eq=False, repr=False)
class Tasks:
    """A job's tasks, which hand their map output over in the folder `scratch`."""

    plan: JobPlan
    scratch: str

    def new(self, attempt: TaskAttemptID) -> Task:
        task = self.plan.task(attempt, self.plan.splits[attempt.getTaskID().getId()] if attempt.isMap() else None)
        task.scratch = os.path.join(self.scratch, str(attempt))
        return task

    def execute(self, task: Task) -> AttemptSucceeded | AttemptFailed:
        if task.attempt.isMap():
            return run_attempt(self.plan, task, lambda: run_map(self.plan, task, self.map_output(task.attempt)))
        return run_attempt(self.plan, task, lambda: run_reduce(self.plan, task, self._shares(task.attempt)))

    def map_output(self, attempt: TaskAttemptID | str) -> str:
        return os.path.join(self.scratch, f"{attempt}.map")

    def list_maps(self, winners: list[TaskAttemptID]) -> None:
        """Tells the reducers whose output to read."""
        with open(os.path.join(self.scratch, "maps"), "w") as listing:
            listing.writelines(f"{attempt}\n" for attempt in sorted(winners, key=lambda map: map.getTaskID().getId()))

    def _shares(self, attempt: TaskAttemptID) -> Iterator[Share]:
        with open(os.path.join(self.scratch, "maps")) as listing:
            for line in listing:
                yield read_share(self.map_output(line.strip()), attempt.getTaskID().getId())


class SchedulingRunner(Runner):
    """A subclass says how an attempt is started, and how news of it arrives."""

    workers: list[str]

    def launch(self, attempt: TaskAttemptID, worker: str, more_to_come: bool) -> None:
        """`more_to_come` says whether the worker is likely to be given another attempt after this."""
        raise NotImplementedError

    def poll(self) -> list[Event]:
        """Waits a short while for news. An attempt's last event is AttemptSucceeded or AttemptFailed."""
        raise NotImplementedError

    def start(self) -> None:
        conf = self.plan.new_conf()
        conf.set(settings.LOCAL_DIR, shared := os.path.join(self.scratch, "shared"))
        os.mkdir(shared)
        cache.localize(conf, self.cached, os.path.join(self.scratch, "cache"))
        self.plan = attrs.evolve(self.plan, conf=conf)
        self.tasks = Tasks(self.plan, self.scratch)
        self.tolerance = Tolerance.of(self.plan)

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        maps = self._run_phase(TaskType.MAP, len(self.plan.splits), emit, stop_wanted)
        if self.plan.reduces:
            self.tasks.list_maps(maps)
            self._run_phase(TaskType.REDUCE, self.plan.reduces, emit, stop_wanted)

    def _run_phase(
        self, kind: TaskType, count: int, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]
    ) -> list[TaskAttemptID]:
        waiting = collections.deque(self.plan.attempt(kind, index) for index in range(count))
        idle, winners = self.workers[::-1], []
        later = self.workers[: self.plan.reduces if kind is TaskType.MAP else 0]
        busy: dict[TaskAttemptID, str] = {}
        while waiting or busy:
            if stop_wanted():
                raise JobKilled
            while waiting and idle:
                attempt = waiting.popleft()
                busy[attempt] = idle.pop()
                more_to_come = len(waiting) > len(idle) or busy[attempt] in later
                self.launch(attempt, busy[attempt], more_to_come)
                emit(AttemptStarted(attempt, busy[attempt]))
            events = self.poll()
            for event in events:
                emit(event)
            for event in events:
                if isinstance(event, AttemptSucceeded):
                    idle.append(busy.pop(event.attempt))
                    winners.append(event.attempt)
                elif isinstance(event, AttemptFailed):
                    idle.append(busy.pop(event.attempt))
                    remove_tree(self.tasks.map_output(event.attempt))
                    if again := self.tolerance.retry(event.attempt):
                        waiting.appendleft(again)
                    else:
                        self.tolerance.give_up(event)
        return winners
