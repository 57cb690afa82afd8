"""What Job and RunningJob share: the questions that a program asks of a job that it has submitted."""

from collections.abc import Sequence
from typing import Protocol

from hadoopy.conf import Configuration
from hadoopy.core.counters import Counters
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.core.status import JobState
from hadoopy.mapreduce.reports import JobStatus, TaskCompletionEvent, diagnostic


class Submitted(Protocol):
    """A job that this process submitted, or one that it knows from the history."""

    @property
    def state(self) -> JobState: ...

    @property
    def error(self) -> BaseException | None: ...

    def is_complete(self) -> bool: ...

    def is_successful(self) -> bool: ...

    def kill(self) -> None: ...

    def wait(self, watched: bool = False) -> bool: ...


def recorded_job(conf: Configuration, job_id: JobID | str | None) -> Submitted | None:
    from hadoopy.runners import recorded

    return recorded.find(conf, job_id)


def recorded_jobs(conf: Configuration) -> Sequence[Submitted]:
    from hadoopy.runners import recorded

    return recorded.find_all(conf)


class JobHandle:
    _submitted: Submitted | None = None
    _counters_class: type[Counters] = Counters

    @property
    def _job(self) -> Submitted:
        if self._submitted is None:
            raise RuntimeError("Job in state DEFINE instead of RUNNING: call submit() or waitForCompletion() first")
        return self._submitted

    def isComplete(self) -> bool:
        """Whether the job has ended, in whatever way. It does not wait."""
        return self._job.is_complete()

    def isSuccessful(self) -> bool:
        return self._job.is_successful()

    def isRetired(self) -> bool:
        """Always False: a job can be asked everything for as long as it can be found."""
        return False

    def killJob(self) -> None:
        """Stops the job and removes its output. It does nothing to a job that has ended."""
        self._job.kill()

    def mapProgress(self) -> float:
        return self._job.state.progress(maps=True)

    def reduceProgress(self) -> float:
        return 1.0 if self.isSuccessful() else self._job.state.progress(maps=False)

    def setupProgress(self) -> float:
        """Always 1: a job is set up before its submission returns."""
        return float(bool(self._job))

    def cleanupProgress(self) -> float:
        return float(self.isComplete())

    def getCounters(self) -> Counters:
        """The job's counters so far. Those of failed attempts are left out."""
        return self._counters_class(self._job.state.counters())

    def getTaskCompletionEvents(self, startFrom: int, numEvents: int = 10) -> list[TaskCompletionEvent]:
        """The attempts that have ended, in that order."""
        events = self._job.state.completions[startFrom : startFrom + numEvents]
        return [TaskCompletionEvent(number, event) for number, event in enumerate(events, startFrom)]

    def getTaskDiagnostics(self, attempt: TaskAttemptID) -> list[str]:
        """The attempt's error, with the user's traceback."""
        failures = self._job.state.task(attempt).failures
        return [diagnostic(failure) for failure in failures if failure.attempt == attempt]

    def _status(self) -> JobStatus:
        return JobStatus(self._job.state)

    def _repr_html_(self) -> str | None:
        from hadoopy.runners.report.progress import summary_html

        return summary_html(self._submitted.state) if self._submitted else None
