"""The old API's ways to write many files from one task."""

from hadoopy.core import Sink, settings
from hadoopy.core.scope import current_task
from hadoopy.core.type_parameters import K, V
from hadoopy.fs import FileSystem, Path
from hadoopy.io.streams.closing import Closeable
from hadoopy.java.object_model import JavaIterator
from hadoopy.library.named_outputs import Declarations, NamedFiles, check_token
from hadoopy.library.side_files import SideFiles
from hadoopy.mapred.context import OutputCollector, Reporter
from hadoopy.mapred.file_output import FileOutputFormat, TextOutputFormat
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.sequence import SequenceFileOutputFormat
from hadoopy.mapreduce.writing import RecordWriter
from hadoopy.submit.roles import Role
from hadoopy.util import Progressable

_DECLARED = Declarations(
    listing="mo.namedOutputs",
    prefix="mo.namedOutput.",
    counters="mo.counters",
    counter_group="org.apache.hadoop.mapred.lib.MultipleOutputs",
)


class _NamedCollector(OutputCollector):
    def __init__(self, files: NamedFiles, output: str, base: str) -> None:
        self._files, self._output, self._base = files, output, base
        files.open(output, base)

    def collect(self, key: object, value: object) -> None:
        self._files.write(self._output, self._base, key, value)


class MultipleOutputs(Closeable):
    """Writes files besides a task's part file. Make one in `configure` and close it in `close`."""

    def __init__(self, job: JobConf) -> None:
        self._job = job
        self._collectors: dict[tuple[str, object], OutputCollector] = {}
        task = current_task()
        self._files = task and NamedFiles(_DECLARED, task.view(job), Role.OUTPUT_FORMAT.find(job, new_api=False))

    @staticmethod
    def addNamedOutput(conf: JobConf, namedOutput: str, outputFormat: type, keyClass: type, valueClass: type) -> None:
        """Declares an output with a format and classes of its own. Its name holds only letters and digits."""
        _DECLARED.add(conf, namedOutput, outputFormat, keyClass, valueClass)

    @staticmethod
    def addMultiNamedOutput(
        conf: JobConf, namedOutput: str, outputFormat: type, keyClass: type, valueClass: type
    ) -> None:
        """Declares an output whose files each have a second name, given to `getCollector`."""
        _DECLARED.add(conf, namedOutput, outputFormat, keyClass, valueClass)
        conf.setBoolean(_DECLARED.setting(conf, namedOutput, "multi"), True)

    @staticmethod
    def isMultiNamedOutput(conf: JobConf, namedOutput: str) -> bool:
        return conf.getBoolean(_DECLARED.setting(conf, namedOutput, "multi"), False)

    @staticmethod
    def getNamedOutputsList(conf: JobConf) -> list[str]:
        return _DECLARED.names(conf)

    @staticmethod
    def getNamedOutputFormatClass(conf: JobConf, namedOutput: str) -> type:
        return _DECLARED.class_of(conf, namedOutput, "format")

    @staticmethod
    def getNamedOutputKeyClass(conf: JobConf, namedOutput: str) -> type:
        return _DECLARED.class_of(conf, namedOutput, "key")

    @staticmethod
    def getNamedOutputValueClass(conf: JobConf, namedOutput: str) -> type:
        return _DECLARED.class_of(conf, namedOutput, "value")

    @staticmethod
    def setCountersEnabled(conf: JobConf, enabled: bool) -> None:
        """Sets whether each file's records are counted, in the group named after this class."""
        conf.setBoolean(_DECLARED.counters, enabled)

    @staticmethod
    def getCountersEnabled(conf: JobConf) -> bool:
        return conf.getBoolean(_DECLARED.counters, False)

    def getNamedOutputs(self) -> JavaIterator[str]:
        return JavaIterator(_DECLARED.names(self._job))

    def getCollector(
        self, namedOutput: str, multiName: str | Reporter | None = None, reporter: Reporter | None = None
    ) -> OutputCollector:
        """Takes `(namedOutput, reporter)` or `(namedOutput, multiName, reporter)`. The file is made even if empty."""
        names = namedOutput, None if reporter is None and not isinstance(multiName, str) else multiName
        if names not in self._collectors:
            self._collectors[names] = self._new_collector(*names)
        return self._collectors[names]

    def _new_collector(self, output: str, second_name: object) -> OutputCollector:
        if self.isMultiNamedOutput(self._job, output):
            check_token(second_name)
        elif second_name is not None:
            raise ValueError(f"Named output {output!r} has not been defined as multi; call addMultiNamedOutput for it")
        if not self._files:
            raise ValueError("MultipleOutputs can only write from within a job's task")
        return _NamedCollector(self._files, output, f"{output}_{second_name}" if second_name else output)

    def close(self) -> None:
        """Finishes every file."""
        if self._files:
            self._files.close()


class _RoutingWriter(RecordWriter):
    def __init__(
        self, owner: "MultipleOutputFormat", fs: FileSystem | None, job: JobConf, name: str, progress: Progressable
    ) -> None:
        self._owner, self._fs, self._job, self._progress = owner, fs, job, progress
        self._leaf = owner.generateLeafFileName(name)
        self._files = SideFiles(job)

    def _open(self, name: str) -> Sink:
        if name.rpartition("/")[2] in ("", "."):
            raise ValueError(f"{type(self._owner).__name__} chose the file name {name!r}, which is a folder's")
        return self._owner.getBaseRecordWriter(self._fs, self._job, name, self._progress)._as_sink(self._progress)

    def write(self, key: object, value: object) -> None:
        owner = self._owner
        name = owner.generateFileNameForKeyValue(key, value, self._leaf)
        name = str(owner.getInputFileBasedOutputFileName(self._job, name))
        if name not in self._files:
            self._files.add(name, self._open)
        self._files.write(name, owner.generateActualKey(key, value), owner.generateActualValue(key, value))

    def close(self, context: object = None) -> None:
        self._files.close()


class MultipleOutputFormat(FileOutputFormat[K, V]):
    """Chooses each record's file. A subclass adds `getBaseRecordWriter`, and overrides a `generate` method."""

    _hooks = FileOutputFormat._hooks | {
        "generateFileNameForKeyValue": "key, value, name",
        "generateLeafFileName": "name",
        "generateActualKey": "key, value",
        "generateActualValue": "key, value",
    }

    def getRecordWriter(
        self, ignored: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return _RoutingWriter(self, ignored, job, name, progress)

    def generateLeafFileName(self, name: str, /) -> str:
        """Changes the task's own file name, such as `part-00000`."""
        return name

    def generateFileNameForKeyValue(self, key: K, value: V, name: str, /) -> str:
        """The record's file, relative to the output folder. Keep `name` in it, or two tasks may choose the same."""
        return name

    def generateActualKey(self, key: K, value: V, /) -> K | None:
        """The key to write."""
        return key

    def generateActualValue(self, key: K, value: V, /) -> V | None:
        """The value to write."""
        return value

    def getInputFileBasedOutputFileName(self, job: JobConf, name: str, /) -> str:
        """In a map, the last `mapred.outputformat.numOfTrailingLegs` parts of its input's path, if that is set."""
        legs = job.getInt("mapred.outputformat.numOfTrailingLegs", 0)
        if legs > 0 and (input_file := job.get(settings.MAP_INPUT_FILE)):
            return "/".join(Path(input_file).path.strip("/").split("/")[-legs:])
        return name

    def getBaseRecordWriter(
        self, fs: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        """A writer for the one file `name`."""
        raise NotImplementedError(f"{type(self).__name__} needs a getBaseRecordWriter method")


class MultipleTextOutputFormat(MultipleOutputFormat[K, V]):
    """A MultipleOutputFormat that writes text."""

    def getBaseRecordWriter(
        self, fs: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return TextOutputFormat().getRecordWriter(fs, job, name, progress)


class MultipleSequenceFileOutputFormat(MultipleOutputFormat[K, V]):
    """A MultipleOutputFormat that writes SequenceFiles."""

    def getBaseRecordWriter(
        self, fs: FileSystem | None, job: JobConf, name: str, progress: Progressable, /
    ) -> RecordWriter:
        return SequenceFileOutputFormat().getRecordWriter(fs, job, name, progress)
