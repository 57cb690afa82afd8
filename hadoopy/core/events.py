"""What a running job reports. The job's status, its log and its history are all built from these."""

import time

import attrs

from hadoopy.conf import Configuration
from hadoopy.core.counters import Counters
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.java.object_model import JavaEnum


class State(JavaEnum):
    """A job's state. The values are the old API's integer constants."""

    RUNNING = 1
    SUCCEEDED = 2
    FAILED = 3
    PREP = 4
    KILLED = 5

    def getValue(self) -> int:
        return self.value


# Events do without `eq` and `repr`, since generating those would slow every program's start.
@attrs.frozen(eq=False, repr=False)
class Event:
    time: float = attrs.field(factory=time.time, kw_only=True)


@attrs.frozen
class SplitSummary:
    """One map task's input. `path` and `start` are known for a split of one file."""

    description: str
    length: int
    path: str | None = None
    start: int | None = None


@attrs.frozen(eq=False, repr=False)
class JobStarted(Event):
    job_id: JobID
    name: str
    conf: Configuration
    runner: str
    splits: tuple[SplitSummary, ...]
    reduces: int


@attrs.frozen(eq=False, repr=False)
class AttemptStarted(Event):
    attempt: TaskAttemptID
    worker: str


@attrs.frozen(eq=False, repr=False)
class AttemptProgressed(Event):
    attempt: TaskAttemptID
    fraction: float
    status: str
    counters: Counters


@attrs.frozen(eq=False, repr=False)
class AttemptPrinted(Event):
    """Whole lines, where there are any, that an attempt wrote to `stdout` or `stderr`."""

    attempt: TaskAttemptID
    stream: str
    data: bytes


@attrs.frozen(eq=False, repr=False)
class AttemptSucceeded(Event):
    """The attempt whose output and counters count: one for each task."""

    attempt: TaskAttemptID
    counters: Counters
    status: str = ""
    # The size of each file that it committed, by output folder and then by name.
    committed: dict[str, dict[str, int]] = attrs.field(factory=dict)


@attrs.frozen(eq=False, repr=False)
class AttemptFailed(Event):
    """`message` names the task, its input and the cause; `traceback` is the user's, where there is one."""

    attempt: TaskAttemptID
    message: str
    traceback: str = ""
    killed: bool = False
    # The exception itself, where the attempt ran in this process.
    error: BaseException | None = None
    # The message without its task and place, so that equal failures can be shown once.
    cause: str = attrs.field(default=attrs.Factory(lambda event: event.message, takes_self=True), kw_only=True)
    # A setting and the value for it that would put the failure right, where the error names one.
    remedy: tuple[str, str] | None = attrs.field(default=None, kw_only=True)


@attrs.frozen(eq=False, repr=False)
class JobFinished(Event):
    state: State
    counters: Counters
    failure: str = ""
