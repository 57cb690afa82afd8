"""Runs attempts one at a time in the caller's own process and thread, for debuggers, coverage and profilers."""

import threading
from collections.abc import Callable

from hadoopy.core.events import Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.runners.processes.heartbeat import Heartbeat
from hadoopy.runners.scheduler import SchedulingRunner

# The current folder belongs to the whole process.
_one_at_a_time = threading.RLock()


class InlineRunner(SchedulingRunner):
    synchronous = True
    workers = ["inline"]

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        self._emit, self._stop_wanted = emit, stop_wanted
        super().run(emit, stop_wanted)

    def launch(self, attempt: TaskAttemptID, worker: str, more_to_come: bool) -> None:
        self._next = attempt

    def poll(self) -> list[Event]:
        task = self.tasks.new(self._next)
        # Asking whether to stop also keeps the job's record up to date.
        with _one_at_a_time, Heartbeat(task, self._emit, self._stop_wanted):
            return [self.tasks.execute(task)]
