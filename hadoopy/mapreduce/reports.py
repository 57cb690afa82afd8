"""Snapshots of a job, its tasks and its finished attempts, for both APIs."""

import attrs

from hadoopy.core import settings
from hadoopy.core.counters import Counters
from hadoopy.core.events import AttemptFailed, AttemptSucceeded, State
from hadoopy.core.ids import JobID, TaskAttemptID, TaskID
from hadoopy.core.status import JobState, TaskState
from hadoopy.java.object_model import JavaEnum


class JobPriority(JavaEnum):
    """Stored with a job; it changes nothing here."""

    VERY_HIGH, HIGH, NORMAL, LOW, VERY_LOW, DEFAULT, UNDEFINED_PRIORITY = range(7)


class TaskStatusFilter(JavaEnum):
    """Which attempts' ends the job log tells of."""

    NONE, KILLED, FAILED, SUCCEEDED, ALL = range(5)


def _millis(seconds: float) -> int:
    return int(seconds * 1000)


class JobStatus:
    """A job as it stood when it was asked. The integer constants are the old API's."""

    State = State
    RUNNING, SUCCEEDED, FAILED, PREP, KILLED = (state.value for state in State)

    def __init__(self, job: JobState) -> None:
        self._start = job.start
        self._state, self._failure, self._finished = job.state, job.failure, job.finished
        self._progress = job.progress(maps=True), job.progress(maps=False)

    def getJobID(self) -> JobID:
        return self._start.job_id

    def getJobName(self) -> str:
        return self._start.name

    def getUsername(self) -> str:
        return self._start.conf.get(settings.USER, "")

    def getPriority(self) -> JobPriority:
        return JobPriority.valueOf(self._start.conf.get(settings.PRIORITY, "DEFAULT"))

    getJobPriority = getPriority

    def getQueue(self) -> str:
        return self._start.conf.get(settings.QUEUE, "default")

    def getState(self) -> "JobStatus.State":  # type: ignore[valid-type]
        return self._state

    def getRunState(self) -> int:
        """The state as the old API's number."""
        return self._state.value

    @staticmethod
    def getJobRunState(state: int) -> str:
        return State(state).name

    def isJobComplete(self) -> bool:
        return bool(self._finished)

    def getFailureInfo(self) -> str:
        """Why the job failed; `NA` when it has not."""
        return self._failure or "NA"

    def getMapProgress(self) -> float:
        return self._progress[0]

    def getReduceProgress(self) -> float:
        return self._progress[1]

    mapProgress, reduceProgress = getMapProgress, getReduceProgress

    def getStartTime(self) -> int:
        return _millis(self._start.time)

    def getFinishTime(self) -> int:
        return _millis(self._finished)


def diagnostic(failure: AttemptFailed) -> str:
    return failure.traceback + failure.message


class TaskReport:
    """A task as it stood when it was asked."""

    def __init__(self, task: TaskState, counters_class: type[Counters] = Counters) -> None:
        self._id, self._progress, self._status, self._winner = task.id, task.progress, task.status, task.winner
        self._started, self._finished, self._failures = task.started, task.finished, task.failures
        self._counters = counters_class(task.counters)

    def getTaskID(self) -> TaskID:
        return self._id

    def getTaskId(self) -> str:
        return str(self._id)

    def getProgress(self) -> float:
        return self._progress

    def getState(self) -> str:
        """The status that the task last set."""
        return self._status

    def getDiagnostics(self) -> list[str]:
        """The error of each attempt that failed."""
        return [diagnostic(failure) for failure in self._failures]

    def getTaskCounters(self) -> Counters:
        return self._counters

    getCounters = getTaskCounters

    def getStartTime(self) -> int:
        return _millis(self._started)

    def getFinishTime(self) -> int:
        return _millis(self._finished)

    def getSuccessfulTaskAttemptId(self) -> TaskAttemptID | None:
        return self._winner

    getSuccessfulTaskAttempt = getSuccessfulTaskAttemptId


@attrs.frozen(eq=False)
class TaskCompletionEvent:
    """The end of one attempt."""

    class Status(JavaEnum):
        FAILED, KILLED, SUCCEEDED, OBSOLETE, TIPFAILED = range(5)

    _number: int
    _event: AttemptSucceeded | AttemptFailed

    def getEventId(self) -> int:
        return self._number

    def getTaskAttemptId(self) -> TaskAttemptID:
        return self._event.attempt

    def getStatus(self) -> "TaskCompletionEvent.Status":
        if isinstance(self._event, AttemptSucceeded):
            return self.Status.SUCCEEDED
        return self.Status.KILLED if self._event.killed else self.Status.FAILED

    getTaskStatus = getStatus

    def isMapTask(self) -> bool:
        return self._event.attempt.isMap()

    def idWithinJob(self) -> int:
        return self._event.attempt.getTaskID().getId()

    def toString(self) -> str:
        return f"Task Id : {self._event.attempt}, Status : {self.getStatus()}"

    __str__ = toString
