"""The committer that makes a job's output folder appear whole or not at all."""

from typing import Any

from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.scope import Task
from hadoopy.formats.output_files import TASK_OUTPUT_DIR
from hadoopy.formats.settings import qualify
from hadoopy.fs import Path
from hadoopy.java.object_model import also_static
from hadoopy.mapreduce.committing import OutputCommitter


def _committer_of(output: Any, context: Any) -> Any:
    return FileOutputCommitter(output, context)


class StagingCommitter(OutputCommitter):
    """What both APIs' FileOutputCommitter do. In a job that has no output folder, that is nothing."""

    PENDING_DIR_NAME = TEMP_DIR_NAME = "_temporary"
    SUCCEEDED_FILE_NAME = "_SUCCESS"
    SUCCESSFUL_JOB_OUTPUT_DIR_MARKER = "mapreduce.fileoutputcommitter.marksuccessfuljobs"
    FILEOUTPUTCOMMITTER_ALGORITHM_VERSION = "mapreduce.fileoutputcommitter.algorithm.version"

    def setupJob(self, context: Any) -> None:
        """Claims a hidden staging folder beside the output folder."""
        if staged := self._staged(context):
            staged.setup_job(context.getJobID())

    def commitJob(self, context: Any) -> None:
        """Publishes the files of each task's chosen attempt, and `_SUCCESS`."""
        if staged := self._staged(context):
            staged.commit_job(context.getJobID(), context._scope.winners)
        self.cleanupJob(context)

    def abortJob(self, context: Any, state: Any) -> None:
        """Removes everything that the job staged."""
        if staged := self._staged(context):
            staged.abort_job(context.getJobID())
        self.cleanupJob(context)

    def needsTaskCommit(self, context: Any) -> bool:
        """Whether the attempt wrote anything."""
        staged = self._staged(context)
        return staged is not None and staged.needs_commit(context.getTaskAttemptID())

    def commitTask(self, context: Any) -> None:
        """Marks the attempt's files as complete. They stay hidden until the job commits."""
        if staged := self._staged(context):
            staged.commit_task(context.getTaskAttemptID())

    def abortTask(self, context: Any) -> None:
        """Removes the attempt's files."""
        if staged := self._staged(context):
            staged.abort_task(context.getTaskAttemptID())

    @also_static(lambda context, output: _committer_of(output, context).getTaskAttemptPath(context))
    def getTaskAttemptPath(self, context: Any) -> Path | None:
        """The folder in which the attempt writes."""
        staged = self._staged(context)
        return staged.work_path(context.getTaskAttemptID()) if staged else None

    @also_static(lambda context, output: _committer_of(output, context).getJobAttemptPath(context))
    def getJobAttemptPath(self, context: Any) -> Path | None:
        """The staging folder, which holds every attempt's."""
        staged = self._staged(context)
        return staged.staging if staged else None

    def _output_path(self, context: Any) -> Path | None:
        raise NotImplementedError

    def _staged(self, context: Any) -> StagedOutput | None:
        output = self._output_path(context)
        return None if output is None else StagedOutput(output, context.getConfiguration())

    def _setup_task(self, task: Task) -> None:
        if folder := self.getTaskAttemptPath(self._task_context(task)):
            task.conf.set(TASK_OUTPUT_DIR, str(folder))
        super()._setup_task(task)


class FileOutputCommitter(StagingCommitter):
    """Stages each attempt's files apart, and publishes them in `outputPath` when the job succeeds."""

    def __init__(self, outputPath: Any, context: Any) -> None:
        self._output = None if outputPath is None else qualify(outputPath, context.getConfiguration())
        self._context = context

    def getOutputPath(self) -> Path | None:
        """The folder that the job's commit creates."""
        return self._output

    def getWorkPath(self) -> Path | None:
        """The folder in which this committer's attempt writes. Files put there are committed with the task's."""
        return self.getTaskAttemptPath(self._context) if isinstance(self._context._scope, Task) else None

    def toString(self) -> str:
        return f"FileOutputCommitter{{outputPath={self._output}, workPath={self.getWorkPath()}}}"

    def __str__(self) -> str:
        return self.toString()

    def _output_path(self, context: Any) -> Path | None:
        return self._output
