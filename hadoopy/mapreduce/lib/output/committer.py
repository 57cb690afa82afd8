"""The committer that makes a job's output folder appear whole or not at all."""

from hadoopy.core import settings
from hadoopy.core.commit.staging import Finisher, StagedOutput
from hadoopy.core.scope import Task, current_task
from hadoopy.formats.output_files import TASK_OUTPUT_DIR
from hadoopy.formats.rows import notes
from hadoopy.formats.settings import qualify
from hadoopy.fs import Path
from hadoopy.fs.path import AnyPath
from hadoopy.java.object_model import also_static
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext


def _task_attempt_path(context: TaskAttemptContext, output: AnyPath) -> Path:
    return StagedOutput(output, context.getConfiguration()).work_path(context.getTaskAttemptID())


def _job_attempt_path(context: JobContext, output: AnyPath) -> Path:
    return StagedOutput(output, context.getConfiguration()).staging


def _writes_part_file(task: Task) -> bool:
    """Other attempts seldom use their folder, and making it would be much of the cost of a small one."""
    return not task.attempt.isMap() or not task.conf.getInt(settings.REDUCES, 1)


class StagingCommitter(OutputCommitter):
    """What both APIs' FileOutputCommitter do. In a job that has no output folder, that is nothing."""

    PENDING_DIR_NAME = TEMP_DIR_NAME = "_temporary"
    SUCCEEDED_FILE_NAME = "_SUCCESS"
    SUCCESSFUL_JOB_OUTPUT_DIR_MARKER = "mapreduce.fileoutputcommitter.marksuccessfuljobs"
    FILEOUTPUTCOMMITTER_ALGORITHM_VERSION = "mapreduce.fileoutputcommitter.algorithm.version"

    def setupJob(self, context: JobContext) -> None:
        """Claims a hidden staging folder beside the output folder."""
        if staged := self._staged(context):
            staged.setup_job(context._scope)

    def commitJob(self, context: JobContext) -> None:
        """Publishes the files of each task's chosen attempt, and `_SUCCESS`."""
        if staged := self._staged(context):
            staged.commit_job(context._scope, Finisher(notes.SUFFIX, notes.finish_output))
        self.cleanupJob(context)

    def abortJob(self, context: JobContext, state: object) -> None:
        """Removes everything that the job staged."""
        if staged := self._staged(context):
            staged.abort_job(context._scope)
        self.cleanupJob(context)

    def needsTaskCommit(self, context: TaskAttemptContext) -> bool:
        """Whether the attempt wrote anything."""
        staged = self._staged(context)
        return staged is not None and staged.needs_commit(context.getTaskAttemptID())

    def commitTask(self, context: TaskAttemptContext) -> None:
        """Syncs the attempt's files, and reports them to the job. They stay hidden until the job commits."""
        if staged := self._staged(context):
            # The context may be one that the task made itself, and the report has to reach the driver.
            running = current_task()
            staged.commit_task(running if running and running.attempt == context.getTaskAttemptID() else context._scope)

    def abortTask(self, context: TaskAttemptContext) -> None:
        """Removes the attempt's files."""
        if staged := self._staged(context):
            staged.abort_task(context.getTaskAttemptID())

    @also_static(_task_attempt_path)
    def getTaskAttemptPath(self, context: TaskAttemptContext) -> Path | None:
        """The folder in which the attempt writes."""
        staged = self._staged(context)
        return staged.work_path(context.getTaskAttemptID()) if staged else None

    @also_static(_job_attempt_path)
    def getJobAttemptPath(self, context: JobContext) -> Path | None:
        """The staging folder, which holds every attempt's."""
        staged = self._staged(context)
        return staged.staging if staged else None

    def _output_path(self, context: JobContext) -> Path | None:
        raise NotImplementedError

    def _staged(self, context: JobContext) -> StagedOutput | None:
        output = self._output_path(context)
        return None if output is None else StagedOutput(output, context.getConfiguration())

    def _setup_task(self, task: Task) -> None:
        if folder := self.getTaskAttemptPath(context := self._task_context(task)):
            task.conf.set(TASK_OUTPUT_DIR, str(folder))
        if _writes_part_file(task) and (staged := self._staged(context)):
            staged.make_work_folder(task.attempt)
        super()._setup_task(task)

    def _commit_task(self, task: Task) -> None:
        if _writes_part_file(task) and (staged := self._staged(self._task_context(task))):
            staged.require_work_folder(task.attempt)
        super()._commit_task(task)


class FileOutputCommitter(StagingCommitter):
    """Stages each attempt's files apart, and publishes them in `outputPath` when the job succeeds."""

    def __init__(self, outputPath: AnyPath | None, context: JobContext) -> None:
        self._output = None if outputPath is None else qualify(outputPath, context.getConfiguration())
        self._context = context

    def getOutputPath(self) -> Path | None:
        """The folder that the job's commit creates."""
        return self._output

    def getWorkPath(self) -> Path | None:
        """The folder in which this committer's attempt writes. Files put there are committed with the task's."""
        running = current_task()
        if running and not _writes_part_file(running) and (staged := self._staged(self._context)):
            staged.make_work_folder(running.attempt)
        return self._work_path()

    def _work_path(self) -> Path | None:
        return self.getTaskAttemptPath(self._context) if isinstance(self._context, TaskAttemptContext) else None

    def toString(self) -> str:
        return f"FileOutputCommitter{{outputPath={self._output}, workPath={self._work_path()}}}"

    def __str__(self) -> str:
        return self.toString()

    def _output_path(self, context: JobContext) -> Path | None:
        return self._output
