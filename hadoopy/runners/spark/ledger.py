"""Turns the reports of Spark's tasks into a job's events, with one attempt that counts for each task."""

from collections.abc import Iterator

from hadoopy.core import settings
from hadoopy.core.attempts import failure_message, task_title
from hadoopy.core.events import AttemptFailed, AttemptSucceeded, Event
from hadoopy.core.ids import TaskID
from hadoopy.core.plan import JobPlan
from hadoopy.runners.base import JobFailure
from hadoopy.runners.spark.orders import AttemptCrashed, Report


class Ledger:
    def __init__(self, plan: JobPlan) -> None:
        self._plan = plan
        self._succeeded: dict[TaskID, bool] = {}
        # How many more tasks may be given up, by whether they are maps.
        self.may_lose = {
            True: len(plan.splits) * plan.conf.getInt(settings.MAP_FAILURES_PERCENT, 0) // 100,
            False: plan.reduces * plan.conf.getInt(settings.REDUCE_FAILURES_PERCENT, 0) // 100,
        }

    def enter(self, report: Report) -> Iterator[Event]:
        """The report's events. After the last of them it raises JobFailure, if the job cannot go on."""
        earlier = self._succeeded.get(report.task)
        events = [self._worded(event, repeat=earlier is not None) for event in report.events]
        yield from events
        if earlier is None:
            self._succeeded[report.task] = report.succeeded
            self.may_lose[report.task.isMap()] -= not report.succeeded
        if isinstance(last := events[-1], AttemptFailed):
            if self.may_lose[report.task.isMap()] < 0 or earlier and not report.succeeded:
                raise JobFailure(last.message)
            if earlier is False and report.succeeded:
                raise JobFailure(
                    f"{task_title(last.attempt)} was given up, but succeeded when Spark ran it again, "
                    "so only some reducers might have its output. Run the job again."
                )

    def _worded(self, event: Event, repeat: bool) -> Event:
        if isinstance(event, AttemptCrashed):
            split = self._plan.splits[event.attempt.getTaskID().getId()] if event.attempt.isMap() else None
            message = failure_message(event.attempt, split, event.cause)
            return AttemptFailed(event.attempt, message, event.traceback, time=event.time)
        if isinstance(event, AttemptSucceeded) and repeat:
            message = "Spark ran the task again; the counters and files of its first run are the ones that count"
            return AttemptFailed(event.attempt, message, killed=True, time=event.time)
        return event

    def check_complete(self) -> None:
        if missing := len(self._plan.splits) + self._plan.reduces - len(self._succeeded):
            raise JobFailure(f"Spark finished the job, but the reports of {missing} tasks did not reach the driver")
