"""The old API's formats that write files, and their committer."""

from hadoopy.conf import Configuration
from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task, current_task
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.output_files import (
    TASK_OUTPUT_DIR,
    OutputPaths,
    check_output_folder,
    required_output_path,
    work_folder,
)
from hadoopy.formats.settings import conf_of, qualify
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.mapred.context import TaskAttemptContextImpl
from hadoopy.mapred.formats import OutputCommitter, OutputFormat
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.output.committer import StagingCommitter
from hadoopy.mapreduce.lib.output.text import TextOutput
from hadoopy.mapreduce.writing import RecordWriter
from hadoopy.util import Progressable


class FileOutputCommitter(StagingCommitter, OutputCommitter):
    """Stages each attempt's files apart, and publishes them in the job's output folder when the job succeeds."""

    def getWorkPath(self, context: TaskAttemptContext | None = None, outputPath: AnyPath | None = None) -> Path | None:
        """The folder in which an attempt writes what is meant for `outputPath`; by default, the running attempt's."""
        context = context or TaskAttemptContextImpl(_require_task())
        if outputPath is None:
            return self.getTaskAttemptPath(context)
        return StagedOutput(outputPath, context.getConfiguration()).work_path(context.getTaskAttemptID())

    def _output_path(self, context: JobContext) -> Path | None:
        return OutputPaths.getOutputPath(context)


class FileOutputFormat(OutputPaths, OutputFormat[K, V]):
    """Writes one file a task in a new folder. A subclass adds `getRecordWriter`, which uses `getTaskOutputPath`."""

    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf, /) -> None:
        """Raises unless an output folder is set and does not exist."""
        check_output_folder(conf_of(job))

    @staticmethod
    def getWorkOutputPath(conf: JobConf) -> Path | None:
        """The attempt's own folder. Files written there reach the output only if the attempt succeeds."""
        return work_folder(conf_of(conf))

    @staticmethod
    def setWorkOutputPath(conf: JobConf, outputDir: AnyPath) -> None:
        """Sets what `getWorkOutputPath` returns."""
        conf_of(conf).set(TASK_OUTPUT_DIR, str(qualify(outputDir, conf_of(conf))))

    @staticmethod
    def getTaskOutputPath(conf: JobConf, name: str) -> Path:
        """Where the attempt is to write the output file `name`."""
        job = JobConf._view(conf_of(conf))
        folder, attempt, committer = required_output_path(job), _attempt_of(job), job.getOutputCommitter()
        if attempt and isinstance(committer, FileOutputCommitter):
            return Path(committer.getWorkPath(TaskAttemptContextImpl(job, attempt), folder), name)
        return Path(folder, name)

    @staticmethod
    def getUniqueName(conf: JobConf, name: str) -> str:
        """`name-m-00000` or `name-r-00000` for the running task."""
        job = conf_of(conf)
        partition = job.getInt("mapreduce.task.partition", -1)
        if partition < 0:
            return _require_task().file_name(name)
        return f"{name}-{'m' if job.getBoolean('mapreduce.task.ismap', True) else 'r'}-{partition:05d}"

    @staticmethod
    def getPathForCustomFile(conf: JobConf, name: str) -> Path:
        """A path in the attempt's folder whose name no other task gets."""
        unique = FileOutputFormat.getUniqueName(conf, name)
        return Path(FileOutputFormat.getWorkOutputPath(conf), unique)


class TextOutputFormat(TextOutput, FileOutputFormat[K, V]):
    """Writes each record as a line: the key, a tab, and the value."""

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return self._open_text(job, lambda extension: self.getTaskOutputPath(job, name + extension))


def _attempt_of(conf: Configuration) -> TaskAttemptID | None:
    task = current_task()
    return task.attempt if task else TaskAttemptID.forName(conf.get("mapreduce.task.attempt.id"))


def _require_task() -> Task:
    task = current_task()
    if task is None:
        raise ValueError("This method can only be called from within a job's task.")
    return task
