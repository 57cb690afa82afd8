"""Turns the reports of Spark's tasks into a job's events, with one attempt that counts for each task."""

from collections.abc import Iterator

from hadoopy.core.attempts import task_title
from hadoopy.core.events import AttemptFailed, AttemptSucceeded, Event
from hadoopy.core.ids import TaskID
from hadoopy.core.plan import JobPlan
from hadoopy.runners.base import JobFailure
from hadoopy.runners.processes.reporting import AttemptCrashed
from hadoopy.runners.spark.orders import Report
from hadoopy.runners.tolerance import Tolerance


class Ledger:
    def __init__(self, plan: JobPlan) -> None:
        self._plan = plan
        self._succeeded: dict[TaskID, bool] = {}
        self._tolerance = Tolerance.of(plan)

    def enter(self, report: Report) -> Iterator[Event]:
        """The report's events. After the last of them it raises JobFailure, if the job cannot go on."""
        earlier = self._succeeded.get(report.task)
        events = [self._worded(event, repeat=earlier is not None) for event in report.events]
        yield from events
        self._succeeded.setdefault(report.task, report.succeeded)
        if not isinstance(last := events[-1], AttemptFailed):
            return
        if earlier is None:
            self._tolerance.give_up(last)
        elif earlier and not report.succeeded:
            raise JobFailure(last.message)
        elif report.succeeded and not earlier:
            raise JobFailure(
                f"{task_title(last.attempt)} was given up, but succeeded when Spark ran it again, "
                "so only some reducers might have its output. Run the job again."
            )

    def _worded(self, event: Event, repeat: bool) -> Event:
        if isinstance(event, AttemptCrashed):
            return event.worded(self._plan)
        if isinstance(event, AttemptSucceeded) and repeat:
            message = "Spark ran the task again; the counters and files of its first run are the ones that count"
            return AttemptFailed(event.attempt, message, killed=True, time=event.time)
        return event

    def check_complete(self) -> None:
        if missing := len(self._plan.splits) + self._plan.reduces - len(self._succeeded):
            raise JobFailure(f"Spark finished the job, but the reports of {missing} tasks did not reach the driver")
