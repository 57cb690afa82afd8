"""What a running job reports. The job's status, its log and its history are all built from these."""

import time
from dataclasses import dataclass, field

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


# Every program pays at start-up for each method that is generated here.
@dataclass(eq=False, repr=False)
class Event:
    time: float = field(default_factory=time.time, kw_only=True)


@dataclass(frozen=True)
class SplitSummary:
    """One map task's input. `path` and `start` are known for a split of one file."""

    description: str
    length: int
    path: str | None = None
    start: int | None = None


@dataclass(eq=False, repr=False)
class JobStarted(Event):
    job_id: JobID
    name: str
    conf: Configuration
    runner: str
    splits: tuple[SplitSummary, ...]
    reduces: int


@dataclass(eq=False, repr=False)
class AttemptStarted(Event):
    attempt: TaskAttemptID
    worker: str


@dataclass(eq=False, repr=False)
class AttemptProgressed(Event):
    attempt: TaskAttemptID
    fraction: float
    status: str
    counters: Counters


@dataclass(eq=False, repr=False)
class AttemptPrinted(Event):
    """Whole lines, where there are any, that an attempt wrote to `stdout` or `stderr`."""

    attempt: TaskAttemptID
    stream: str
    data: bytes


@dataclass(eq=False, repr=False)
class AttemptSucceeded(Event):
    """The attempt whose output and counters count: one for each task."""

    attempt: TaskAttemptID
    counters: Counters
    status: str = ""


@dataclass(eq=False, repr=False)
class AttemptFailed(Event):
    """`message` names the task, its input and the cause; `traceback` is the user's, where there is one."""

    attempt: TaskAttemptID
    message: str
    traceback: str = ""
    killed: bool = False
    # The exception itself, where the attempt ran in this process.
    error: BaseException | None = None


@dataclass(eq=False, repr=False)
class JobFinished(Event):
    state: State
    counters: Counters
    failure: str = ""
