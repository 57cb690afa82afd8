"""The base class of committers, and how the engine drives one."""

from hadoopy.core.events import State
from hadoopy.core.protocol import Committer
from hadoopy.core.scope import JobScope, Task
from hadoopy.mapreduce.context import JobContext, JobContextImpl, TaskAttemptContext, TaskAttemptContextImpl


class OutputCommitter(Committer):
    """Decides when output becomes visible. The job's calls run in the driver, and a task's in its attempt."""

    def setupJob(self, context: JobContext, /) -> None:
        """Called once, before any task."""

    def commitJob(self, context: JobContext, /) -> None:
        """Called once every task has succeeded."""
        self.cleanupJob(context)

    def abortJob(self, context: JobContext, state: State | int, /) -> None:
        """Called when the job has failed or was killed."""
        self.cleanupJob(context)

    def cleanupJob(self, context: JobContext, /) -> None:
        """The 0.20 hook, which the default `commitJob` and `abortJob` both call."""

    def setupTask(self, context: TaskAttemptContext, /) -> None:
        """Called before an attempt's first record."""

    def needsTaskCommit(self, context: TaskAttemptContext, /) -> bool:
        """Whether `commitTask` has anything to do."""
        return False

    def commitTask(self, context: TaskAttemptContext, /) -> None:
        """Called once an attempt has finished its work."""

    def abortTask(self, context: TaskAttemptContext, /) -> None:
        """Called when an attempt has failed."""

    def _job_context(self, job: JobScope) -> JobContext:
        return JobContextImpl(job)

    def _task_context(self, task: Task) -> TaskAttemptContext:
        return TaskAttemptContextImpl(task)

    def _abort_state(self, state: State) -> State | int:
        return state

    def _setup_job(self, job: JobScope) -> None:
        self.setupJob(self._job_context(job))

    def _commit_job(self, job: JobScope) -> None:
        self.commitJob(self._job_context(job))

    def _abort_job(self, job: JobScope, killed: bool) -> None:
        self.abortJob(self._job_context(job), self._abort_state(State.KILLED if killed else State.FAILED))

    def _setup_task(self, task: Task) -> None:
        self.setupTask(self._task_context(task))

    def _commit_task(self, task: Task) -> None:
        if self.needsTaskCommit(context := self._task_context(task)):
            self.commitTask(context)

    def _abort_task(self, task: Task) -> None:
        self.abortTask(self._task_context(task))
