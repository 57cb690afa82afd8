"""Reports a running attempt's progress from a thread beside it."""

import _thread
import contextlib
from collections.abc import Callable

from hadoopy.core.events import AttemptProgressed
from hadoopy.core.scope import Task

INTERVAL_SECONDS = 0.2
# Having read all of its input is not being done: a program may still hold it, or a sort.
_ALMOST = 0.99


class Heartbeat:
    """Beats until the `with` block is left. Only a change is reported, so a timeout can measure silence."""

    def __init__(self, task: Task, report: Callable[[AttemptProgressed], None], each_beat: Callable[[], object]):
        self._task, self._report, self._each_beat = task, report, each_beat
        self._working, self._beating = _thread.allocate_lock(), _thread.allocate_lock()

    def __enter__(self) -> None:
        self._working.acquire()
        # A `threading.Thread` would make a tiny task wait until it had started.
        _thread.start_new_thread(self._beat, ())

    def __exit__(self, *exception: object) -> None:
        with self._beating:
            self._working.release()

    def _beat(self) -> None:
        task, last = self._task, None
        while not self._working.acquire(timeout=INTERVAL_SECONDS):
            # The task is changing under this thread's eyes; a reading that fails is just taken again.
            with contextlib.suppress(Exception), self._beating:
                if not self._working.locked():
                    return
                self._each_beat()
                counters, fraction = task.read_counters(), _fraction(task)
                if (reading := (task.ticks, fraction, counters)) != last:
                    last = reading
                    self._report(AttemptProgressed(task.attempt, fraction, task.status, counters))


def _fraction(task: Task) -> float:
    """A user's reader may not know, and say so with NaN or an exception."""
    with contextlib.suppress(Exception):
        if (fraction := float(task.progress())) > 0:
            return min(fraction, _ALMOST)
    return 0.0
