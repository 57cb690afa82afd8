"""How much may go wrong before a job fails: the retries, the timeout and the tasks that it may lose."""

import attrs

from hadoopy.core import settings
from hadoopy.core.events import AttemptFailed
from hadoopy.core.ids import TaskAttemptID, TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.runners.base import JobFailure

_SETTINGS = {
    TaskType.MAP: (settings.MAP_ATTEMPTS, settings.MAP_FAILURES_PERCENT),
    TaskType.REDUCE: (settings.REDUCE_ATTEMPTS, settings.REDUCE_FAILURES_PERCENT),
}


@attrs.define(eq=False, repr=False)
class Tolerance:
    # The seconds for which an attempt may be silent, or 0 for any time.
    timeout: float
    attempts: dict[TaskType, int]
    # How many more tasks may be given up.
    may_lose: dict[TaskType, int]

    @classmethod
    def of(cls, plan: JobPlan) -> "Tolerance":
        conf, tasks = plan.conf, {TaskType.MAP: len(plan.splits), TaskType.REDUCE: plan.reduces}
        return cls(
            max(conf.getLong(settings.TASK_TIMEOUT, 600_000), 0) / 1000,
            {kind: max(settings.max_attempts(conf, name), 1) for kind, (name, _) in _SETTINGS.items()},
            {kind: tasks[kind] * conf.getInt(name, 0) // 100 for kind, (_, name) in _SETTINGS.items()},
        )

    def retry(self, failed: TaskAttemptID) -> TaskAttemptID | None:
        """The next attempt, or None after the last. A run of attempts starts at a multiple of their limit."""
        number = failed.getId() + 1
        return TaskAttemptID(failed.getTaskID(), number) if number % self.attempts[failed.getTaskType()] else None

    def give_up(self, last: AttemptFailed) -> None:
        """Counts a task whose every attempt has failed. Raises JobFailure if the job cannot do without it."""
        self.may_lose[kind := last.attempt.getTaskType()] -= 1
        if self.may_lose[kind] < 0:
            raise JobFailure(last.message) from last.error
