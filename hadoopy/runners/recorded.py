"""A job known from its record in the history, which answers as a job that this process submitted does."""

import time

from hadoopy.conf import Configuration
from hadoopy.core.counters import Counters
from hadoopy.core.events import (
    AttemptFailed,
    AttemptProgressed,
    AttemptStarted,
    AttemptSucceeded,
    Event,
    JobFinished,
    JobStarted,
    State,
)
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.core.status import JobState
from hadoopy.history.records import Attempt, History, Record, RecordError
from hadoopy.history.store import history_folder
from hadoopy.runners.report.log import logger

_POLL_SECONDS = 0.2


class RecordedJob:
    error = None

    def __init__(self, history: History, job_id: str) -> None:
        self._history, self._id = history, job_id
        self._state = _Replayed(history.record(job_id))

    @property
    def state(self) -> JobState:
        if self._state.state is State.RUNNING:
            self._state = _Replayed(self._history.record(self._id))
        return self._state

    def is_complete(self) -> bool:
        return self.state.state is not State.RUNNING

    def is_successful(self) -> bool:
        return self.state.state is State.SUCCEEDED

    def kill(self) -> None:
        if not self.is_complete():
            self._history.request_kill(self._id)
            self.wait()

    def wait(self, watched: bool = False) -> bool:
        while self._history.summary(self._id).state == "RUNNING":
            time.sleep(_POLL_SECONDS)
        if watched:
            logger.info("Job %s ended with state %s\n%s", self._id, self.state.state, self.state.counters())
        return self.is_successful()


def find(conf: Configuration, job_id: JobID | str | None) -> RecordedJob | None:
    try:
        return RecordedJob(History(history_folder(conf)), str(job_id))
    except RecordError:
        return None


def find_all(conf: Configuration) -> list[RecordedJob]:
    """The newest first."""
    return [job for summary in History(history_folder(conf)).summaries() if (job := find(conf, summary.id))]


class _Replayed(JobState):
    def __init__(self, record: Record) -> None:
        summary, conf = record.summary, Configuration(False)
        for name, value in record.settings.items():
            conf.set(name, value)
        job_id, splits = JobID.parse(summary.id), tuple(record.splits)
        start = JobStarted(job_id, summary.name, conf, summary.runner, splits, summary.reduces, time=summary.started)
        super().__init__(start)
        self._record = record
        events = [event for attempt in record.attempts.values() for event in _events_of(record, attempt)]
        for event in sorted(events, key=lambda event: event.time):
            self.apply(event)
        if summary.state != "RUNNING":
            # Hadoop has no state for a job whose driver died.
            state = State.__members__.get(summary.state, State.FAILED)
            self.apply(JobFinished(state, self.counters(), summary.failure, time=summary.updated))

    def counters(self) -> Counters:
        return self._record.counters()


def _events_of(record: Record, attempt: Attempt) -> list[Event]:
    name, counters = TaskAttemptID.parse(record.attempt_id(attempt)), Counters.from_data(attempt.counters)
    last: Event
    if attempt.state == "RUNNING":
        last = AttemptProgressed(name, attempt.progress, attempt.status, counters, time=attempt.ended)
    elif attempt.state == "SUCCEEDED":
        last = AttemptSucceeded(name, counters, attempt.status, time=attempt.ended)
    else:
        last = AttemptFailed(name, attempt.message, attempt.traceback, attempt.state != "FAILED", time=attempt.ended)
    return [AttemptStarted(name, attempt.worker, time=attempt.started), last]
