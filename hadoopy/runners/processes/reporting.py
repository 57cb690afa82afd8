"""The messages from an attempt's process to its supervisor, and the event for one that ends with no outcome."""

import _thread
import os
import pickle
import sys
from collections.abc import Callable

import attrs

from hadoopy.core.attempts import failure_message
from hadoopy.core.children.processes import kill_group
from hadoopy.core.events import AttemptFailed, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.runners.processes.channel import Channel
from hadoopy.runners.processes.heartbeat import Heartbeat

# A message's first byte. After these four comes a pickled event, which the supervisor passes on unopened.
PROGRESS, LOG, SUCCESS, FAILURE = b"p", b"l", b"+", b"-"
# This one is for the supervisor, with the names of modules.
IMPORTED = b"i"
# The supervisor's own messages hold a process id, what was printed, and a pickled cause and stack.
STARTED, STDOUT, STDERR, CRASH = b"s", b"o", b"e", b"!"

_NO_DEBUGGER = (
    "it reached a breakpoint, but a task has no terminal. Run the job with -jt inline, "
    "or set mapreduce.framework.name to inline"
)


@attrs.frozen(eq=False, repr=False)
class AttemptCrashed(Event):
    """A failure for the driver to put into words, since only it is sure to know the split."""

    attempt: TaskAttemptID
    cause: str
    traceback: str = ""

    def worded(self, plan: JobPlan) -> AttemptFailed:
        split = plan.splits[self.attempt.getTaskID().getId()] if self.attempt.isMap() else None
        message = failure_message(self.attempt, split, self.cause)
        return AttemptFailed(self.attempt, message, self.traceback, cause=self.cause, time=self.time)


class Reporter:
    """An attempt's end of the connection, for any of its threads."""

    def __init__(self, connection: Channel) -> None:
        self._connection = connection
        self._supervisor = os.getppid()
        self._locks = {os.getpid(): _thread.RLock()}

    def send(self, kind: bytes, content: object) -> None:
        message = kind + pickle.dumps(content, pickle.HIGHEST_PROTOCOL)
        # A process that the task forks may have been left a lock that the heartbeat held.
        with self._locks.setdefault(os.getpid(), _thread.RLock()):
            self._connection.send_bytes(message)

    def run(self, task: Task, execute: Callable[[Task], AttemptSucceeded | AttemptFailed]) -> Event:
        """The attempt's outcome, in a form that can be sent."""
        with Heartbeat(task, lambda event: self.send(PROGRESS, event), self._end_if_orphaned):
            outcome = execute(task)
        if isinstance(outcome, AttemptSucceeded):
            return outcome
        if "bdb" in sys.modules and isinstance(outcome.error, sys.modules["bdb"].BdbQuit):
            return AttemptCrashed(task.attempt, _NO_DEBUGGER, outcome.traceback)
        return attrs.evolve(outcome, error=None)

    def _end_if_orphaned(self) -> None:
        if os.getppid() != self._supervisor:
            kill_group(os.getpid())
