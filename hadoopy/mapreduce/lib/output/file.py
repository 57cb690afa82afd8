"""The base of the new API's formats that write files."""

from hadoopy.core.type_parameters import K, V
from hadoopy.formats.output_files import OutputPaths, check_output_folder, required_output_path, work_folder
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs import Path
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.output.committer import FileOutputCommitter
from hadoopy.mapreduce.writing import OutputFormat


class FileOutputFormat(OutputPaths, OutputFormat[K, V]):
    """Writes one file a task in a new folder. A subclass adds `getRecordWriter`, which uses `getDefaultWorkFile`."""

    _committer: OutputCommitter | None = None

    def checkOutputSpecs(self, job: JobContext, /) -> None:
        """Raises unless an output folder is set and does not exist."""
        check_output_folder(conf_of(job))

    def getOutputCommitter(self, context: TaskAttemptContext, /) -> OutputCommitter:
        if self._committer is None:
            self._committer = FileOutputCommitter(self.getOutputPath(context), context)
        return self._committer

    def getDefaultWorkFile(self, context: TaskAttemptContext, extension: str) -> Path:
        """Where the task's part file is to be written."""
        conf = conf_of(context)
        folder = _work_path(self.getOutputCommitter(context)) or required_output_path(conf)
        return Path(folder, context._scope.file_name(conf.get(self.BASE_OUTPUT_NAME)) + extension)

    @staticmethod
    def getWorkOutputPath(context: TaskAttemptContext) -> Path | None:
        """The attempt's own folder. Files written there reach the output only if the attempt succeeds."""
        committer = context._scope.committer
        return _work_path(committer and committer._unwrapped()) or work_folder(conf_of(context))

    @staticmethod
    def getPathForWorkFile(context: TaskAttemptContext, name: str, extension: str) -> Path:
        """A path in the attempt's folder whose name no other task gets."""
        return Path(
            FileOutputFormat.getWorkOutputPath(context), FileOutputFormat.getUniqueFile(context, name, extension)
        )

    @staticmethod
    def getUniqueFile(context: TaskAttemptContext, name: str, extension: str) -> str:
        """`name-m-00000` or `name-r-00000` for this task, with `extension` added."""
        return context._scope.file_name(name) + extension

    @staticmethod
    def getOutputName(job: JobOrConf) -> str:
        """What the names of the part files start with."""
        return conf_of(job).get(OutputPaths.BASE_OUTPUT_NAME, OutputPaths.PART)

    @staticmethod
    def setOutputName(job: JobOrConf, name: str) -> None:
        """Replaces `part` in the names of the part files."""
        conf_of(job).set(OutputPaths.BASE_OUTPUT_NAME, name)


def _work_path(committer: object) -> Path | None:
    return committer.getWorkPath() if hasattr(committer, "getWorkPath") else None
