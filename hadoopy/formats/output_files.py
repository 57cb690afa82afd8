"""A job's output folder: its settings, the names of the files in it, and writing one."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.counters import FileOutputFormatCounter
from hadoopy.core.scope import current_task
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.settings import JobOrConf, conf_of, qualify
from hadoopy.fs import Path
from hadoopy.fs.path import AnyPath
from hadoopy.io.compress import CompressionCodec
from hadoopy.io.compress.files import Writeable
from hadoopy.util import ReflectionUtils

TASK_OUTPUT_DIR = "mapreduce.task.output.dir"
_PREFIX = "mapreduce.output.fileoutputformat."


class OutputPaths:
    """The settings that every file output format has, in either API. `job` is a Job, a JobConf or a context."""

    Counter = FileOutputFormatCounter
    OUTDIR = _PREFIX + "outputdir"
    COMPRESS = _PREFIX + "compress"
    COMPRESS_CODEC = _PREFIX + "compress.codec"
    COMPRESS_TYPE = _PREFIX + "compress.type"
    BASE_OUTPUT_NAME = "mapreduce.output.basename"
    PART = "part"

    @staticmethod
    def setOutputPath(job: JobOrConf, outputDir: AnyPath) -> None:
        """Sets the folder that the job creates. It must not exist yet."""
        conf = conf_of(job)
        conf.set(OutputPaths.OUTDIR, str(qualify(outputDir, conf)))

    @staticmethod
    def getOutputPath(job: JobOrConf) -> Path | Any:  # Any, so that callers need not check for None.
        """The job's output folder, or None when it has not been set."""
        folder = conf_of(job).get(OutputPaths.OUTDIR)
        return Path(folder) if folder else None

    @staticmethod
    def setCompressOutput(job: JobOrConf, compress: bool) -> None:
        """Sets whether the job's output files are compressed."""
        conf_of(job).setBoolean(OutputPaths.COMPRESS, compress)

    @staticmethod
    def getCompressOutput(job: JobOrConf) -> bool:
        return conf_of(job).getBoolean(OutputPaths.COMPRESS, False)

    @staticmethod
    def setOutputCompressorClass(job: JobOrConf, codecClass: type) -> None:
        """Turns compression of the output on, with this codec."""
        OutputPaths.setCompressOutput(job, True)
        conf_of(job).setClass(OutputPaths.COMPRESS_CODEC, codecClass, CompressionCodec)

    @staticmethod
    def getOutputCompressorClass(job: JobOrConf, defaultValue: type | None) -> type | None:
        """The output's codec class, or `defaultValue` when none is set."""
        return conf_of(job).getClass(OutputPaths.COMPRESS_CODEC, defaultValue)


def output_codec(conf: Configuration, default_class: type) -> CompressionCodec | None:
    """The codec for the job's output, or None when it is not compressed."""
    if not OutputPaths.getCompressOutput(conf):
        return None
    return ReflectionUtils.newInstance(conf.getClass(OutputPaths.COMPRESS_CODEC, default_class), conf)


def check_output_folder(conf: Configuration) -> None:
    StagedOutput(required_output_path(conf), conf).check()


def required_output_path(conf: Configuration) -> Path:
    folder = OutputPaths.getOutputPath(conf)
    if folder is None:
        raise InvalidJobConfException("Output directory not set. Call FileOutputFormat.setOutputPath(job, path).")
    return folder


def work_folder(conf: Configuration) -> Path | None:
    """Where the running attempt writes: its own folder, or the output itself under a committer that does not stage."""
    if folder := conf.get(TASK_OUTPUT_DIR):
        # Only a task that writes a part file is given the folder beforehand.
        if current_task() and (fs := Path(folder).getFileSystem(conf)).local_path(folder):
            fs.mkdirs(folder)
        return Path(folder)
    return OutputPaths.getOutputPath(conf) if current_task() else None


class OutputFile:
    """A new binary file, compressed by `codec` if one is given. Closing it adds its size to the task's counter."""

    def __init__(self, path: Path, conf: Configuration, codec: CompressionCodec | None = None) -> None:
        folder = OutputPaths.getOutputPath(conf)
        # Under a committer that does not stage, a retry finds what the failed attempt wrote.
        unstaged = folder is not None and folder.contains(path)
        self._file = _CountedFile(path.getFileSystem(conf).create_binary(path, overwrite=unstaged))
        self._stream: Writeable = codec.open_writer(self._file) if codec else self._file

    def write(self, data: bytes) -> object:
        return self._stream.write(data)

    def tell(self) -> int:
        return self._file.size

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        self._stream.close()


class _CountedFile:
    def __init__(self, file: Writeable) -> None:
        self._file = file
        self._task = current_task()
        self.size = 0

    def write(self, data: bytes) -> int:
        self._file.write(data)
        self.size += len(data)
        return len(data)

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()
        task, self._task = self._task, None
        if task:
            task.counter(FileOutputFormatCounter.BYTES_WRITTEN).increment(self.size)
