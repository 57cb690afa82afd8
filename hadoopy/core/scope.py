"""What components know of their job and their attempt. Each API's contexts are faces of these two classes."""

import contextlib
import contextvars
import enum
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from hadoopy.conf import Configuration
from hadoopy.core.commit.claims import Claims
from hadoopy.core.commit.manifests import Committed
from hadoopy.core.counters import Counter, Counters, FileInputFormatCounter, FileOutputFormatCounter
from hadoopy.core.dialect import NEW, Dialect
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.core.splits import Split
from hadoopy.fs import FileSystem
from hadoopy.fs.meters import Meter, active_meter

if TYPE_CHECKING:
    from hadoopy.core.protocol import Committer

MAX_STATUS_LENGTH = 512


class JobScope:
    def __init__(self, conf: Configuration, job_id: JobID | None = None, dialect: Dialect | None = None) -> None:
        self.conf = conf
        self.job_id = job_id
        self.dialect = dialect or NEW.of_job(conf)
        self.claims = Claims(job_id)
        # The attempts that the driver chose, one for each task, with what each committed. Known when the job commits.
        self.winners: dict[TaskAttemptID, Committed] | None = None
        # The last step that may still fail the job, such as a database's COMMIT. It comes just before `_SUCCESS`.
        self.before_success: Callable[[], None] = lambda: None

    def file_system(self) -> FileSystem:
        return FileSystem.get(self.conf)


class Task(JobScope):
    """One attempt at one task."""

    def __init__(
        self, conf: Configuration, attempt: TaskAttemptID, split: Split | None = None, dialect: Dialect | None = None
    ) -> None:
        super().__init__(conf, attempt.getJobID(), dialect)
        self.attempt = attempt
        # A map's split, of whatever class the job's input format makes.
        self.split: Any = split
        self.status = ""
        self.counters = Counters()
        self.committer: Committer | None = None
        self.progress: Callable[[], float] = lambda: 0.0
        # Where the attempt is in its input, for an error message.
        self.where: Callable[[], str | None] = lambda: None
        # A private folder for the attempt's temporary files. Whoever needs it makes it.
        self.scratch = ""
        self.ticks = 0
        # What the attempt's committers have committed, by place. The job's commit publishes all of it, or fails.
        self.committed: Committed = {}
        # Closed after user code has finished and before the commit, so a forgotten side file loses nothing.
        self.resources = contextlib.ExitStack()
        # For the streams that a user's own RecordReader and RecordWriter open.
        self.input_meter = Meter(
            lambda count: self.counter(FileInputFormatCounter.BYTES_READ).increment(count), reads=True
        )
        self.output_meter = Meter(lambda count: self.counter(FileOutputFormatCounter.BYTES_WRITTEN).increment(count))
        self._gauges: dict[enum.Enum, Callable[[], int]] = {}

    def tick(self) -> None:
        """Shows that the attempt is alive, which puts off its timeout."""
        self.ticks += 1

    def set_status(self, status: str) -> None:
        self.status = str(status)[:MAX_STATUS_LENGTH]
        self.tick()

    def file_name(self, base: str | None = None) -> str:
        """`part-00000` in an old-API job and `part-r-00000` in a new one; `base-r-00000` for a side file."""
        number = self.attempt.getTaskID().getId()
        if base is None and not self.dialect.part_names_show_phase:
            return f"part-{number:05d}"
        return f"{base or 'part'}-{'m' if self.attempt.isMap() else 'r'}-{number:05d}"

    def counter(self, group: enum.Enum | str, name: str | None = None) -> Counter:
        counter = self.counters.findCounter(group, name)
        if isinstance(group, enum.Enum) and group in self._gauges:
            counter.setValue(self._gauges[group]())
        return counter

    def gauge(self, key: enum.Enum, read: Callable[[], int]) -> None:
        """Ties a counter to a number that compiled code keeps."""
        self._gauges[key] = read

    def read_counters(self) -> Counters:
        """A copy of the counters as they stand, which any thread may take."""
        counters = self.counters.copy()
        for key, read in list(self._gauges.items()):
            counters.findCounter(key).setValue(read())
        return counters

    def view(self, conf: Configuration | None = None, split: Split | None = None) -> "Task":
        """The same attempt with other settings or another split, for a component that wraps another."""
        return _TaskView(self, self.conf if conf is None else conf, self.split if split is None else split)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        side_files = Meter()
        for meter in (self.input_meter, self.output_meter, side_files):
            self.resources.callback(meter.settle)
        meter_token, task_token = active_meter.set(side_files), _current.set(self)
        _in_this_process.append(self)
        try:
            yield
        finally:
            _in_this_process.remove(self)
            _current.reset(task_token)
            active_meter.reset(meter_token)


class _TaskView(Task):
    def __init__(self, task: Task, conf: Configuration, split: Split | None) -> None:
        vars(self).update(conf=conf, split=split, _task=task)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._task, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._task, name, value)


_current: contextvars.ContextVar[Task | None] = contextvars.ContextVar("task", default=None)
_in_this_process: list[Task] = []


def current_task() -> Task | None:
    """The attempt that the caller belongs to, for the old API's calls that are handed only a JobConf."""
    if (task := _current.get()) or threading.current_thread() is threading.main_thread():
        return task
    # A thread that user code starts has an empty context. It is the attempt's, if the process runs just one.
    running = _in_this_process.copy()
    return running[0] if len(running) == 1 else None


def current_meters() -> tuple[Meter, Meter]:
    """The running attempt's input and output meters, or outside a task two that count nothing."""
    task = current_task()
    return (task.input_meter, task.output_meter) if task else (Meter(), Meter())
