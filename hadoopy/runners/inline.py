"""Runs attempts one at a time in the caller's own process and thread, for debuggers, coverage and profilers."""

import threading

from hadoopy.core.events import Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.runners.scheduler import SchedulingRunner

# The current task and the current folder belong to the whole process.
_one_at_a_time = threading.RLock()


class InlineRunner(SchedulingRunner):
    synchronous = True
    workers = ["inline"]

    def launch(self, attempt: TaskAttemptID) -> None:
        self._next = attempt

    def poll(self) -> list[Event]:
        with _one_at_a_time:
            return [self.execute(self.new_task(self._next))]
