"""The base class of committers, and how the engine drives one."""

import contextlib
from typing import TYPE_CHECKING, Any

from hadoopy.conf import Configuration
from hadoopy.core.events import State
from hadoopy.core.protocol import Committer
from hadoopy.core.scope import JobScope, Task
from hadoopy.formats.settings import DB_OUTPUT_TABLE, DB_URL
from hadoopy.mapreduce.context import JobContextImpl, TaskAttemptContextImpl

if TYPE_CHECKING:
    from hadoopy.formats.db.writing import RowCommit


def _row_commit_for(conf: Configuration) -> "RowCommit | None":
    """Database rows are committed around any committer's work, since they may be only one of a job's outputs."""
    if not (conf.get(DB_OUTPUT_TABLE) and conf.get(DB_URL)):
        return None
    from hadoopy.formats.db.writing import RowCommit

    return RowCommit(conf)


class OutputCommitter(Committer):
    """Decides when output becomes visible. The job's calls run in the driver, and a task's in its attempt."""

    _row_commit: "RowCommit | None" = None

    def setupJob(self, context: Any) -> None:
        """Called once, before any task."""

    def commitJob(self, context: Any) -> None:
        """Called once every task has succeeded."""
        self.cleanupJob(context)

    def abortJob(self, context: Any, state: Any) -> None:
        """Called when the job has failed or was killed."""
        self.cleanupJob(context)

    def cleanupJob(self, context: Any) -> None:
        """The 0.20 hook, which the default `commitJob` and `abortJob` both call."""

    def setupTask(self, context: Any) -> None:
        """Called before an attempt's first record."""

    def needsTaskCommit(self, context: Any) -> bool:
        """Whether `commitTask` has anything to do."""
        return False

    def commitTask(self, context: Any) -> None:
        """Called once an attempt has finished its work."""

    def abortTask(self, context: Any) -> None:
        """Called when an attempt has failed."""

    def _job_context(self, job: JobScope) -> Any:
        return JobContextImpl(job)

    def _task_context(self, task: Task) -> Any:
        return TaskAttemptContextImpl(task)

    def _abort_state(self, state: State) -> Any:
        return state

    def _setup_job(self, job: JobScope) -> None:
        self.setupJob(self._job_context(job))
        self._row_commit = _row_commit_for(job.conf)
        if self._row_commit:
            self._row_commit.setup_job(job)

    def _commit_job(self, job: JobScope) -> None:
        with self._row_commit.committing(job) if self._row_commit else contextlib.nullcontext():
            self.commitJob(self._job_context(job))

    def _abort_job(self, job: JobScope, killed: bool) -> None:
        if self._row_commit:
            self._row_commit.clear(job)
        self.abortJob(self._job_context(job), self._abort_state(State.KILLED if killed else State.FAILED))

    def _setup_task(self, task: Task) -> None:
        self._row_commit = _row_commit_for(task.conf)
        self.setupTask(self._task_context(task))

    def _commit_task(self, task: Task) -> None:
        if self._row_commit:
            self._row_commit.commit_task(task)
        if self.needsTaskCommit(context := self._task_context(task)):
            self.commitTask(context)

    def _abort_task(self, task: Task) -> None:
        if self._row_commit:
            self._row_commit.abort_task()
        self.abortTask(self._task_context(task))
