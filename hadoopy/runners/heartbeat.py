"""Inside an attempt's process: reports its progress, and then its outcome, down a pipe."""

import _thread
import contextlib
import os
from collections.abc import Callable

import attrs

from hadoopy.core.children.processes import kill_group
from hadoopy.core.events import AttemptFailed, AttemptProgressed, AttemptSucceeded
from hadoopy.core.scope import Task
from hadoopy.runners.messages import send

INTERVAL_SECONDS = 0.2


def run_reporting(task: Task, execute: Callable[[Task], AttemptSucceeded | AttemptFailed], pipe: int) -> bool:
    """Says whether the attempt succeeded. Only a change is reported, so the timeout measures silence."""
    sending, working = _thread.allocate_lock(), _thread.allocate_lock()
    with working:
        _thread.start_new_thread(_beat, (task, pipe, sending, working, os.getppid()))
        outcome = execute(task)
        sending.acquire()
    send(pipe, attrs.evolve(outcome, error=None) if isinstance(outcome, AttemptFailed) else outcome)
    sending.release()
    return isinstance(outcome, AttemptSucceeded)


def _beat(task: Task, pipe: int, sending: _thread.LockType, working: _thread.LockType, parent: int) -> None:
    last = None
    while not working.acquire(timeout=INTERVAL_SECONDS):
        if os.getppid() != parent:
            kill_group(os.getpid())
        # The task is changing under this thread's eyes; a reading that fails is just taken again.
        with contextlib.suppress(Exception), sending:
            counters, fraction = task.read_counters(), _fraction(task)
            if working.locked() and (reading := (task.ticks, fraction, counters)) != last:
                last = reading
                send(pipe, AttemptProgressed(task.attempt, fraction, task.status, counters))


def _fraction(task: Task) -> float:
    """A user's reader may not know, and say so with NaN or an exception."""
    with contextlib.suppress(Exception):
        if (fraction := float(task.progress())) > 0:
            return min(fraction, 1.0)
    return 0.0
