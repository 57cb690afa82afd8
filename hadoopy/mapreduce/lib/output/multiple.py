"""The new API's MultipleOutputs."""

import os
from typing import Generic

from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs.path import AnyPath
from hadoopy.io.streams.closing import Closeable
from hadoopy.library.named_outputs import Declarations, NamedFiles
from hadoopy.mapreduce.context import TaskAttemptContext

_DECLARED = Declarations(
    listing="mapreduce.multipleoutputs",
    prefix="mapreduce.multipleoutputs.namedOutput.",
    counters="mapreduce.multipleoutputs.counters",
    counter_group="org.apache.hadoop.mapreduce.lib.output.MultipleOutputs",
)


class MultipleOutputs(Closeable, Generic[K, V]):
    """Writes files besides a task's part file. Make one in `setup` and close it in `cleanup`."""

    def __init__(self, context: TaskAttemptContext) -> None:
        self._names = frozenset(_DECLARED.names(context.getConfiguration()))
        self._files = NamedFiles(_DECLARED, context._scope, context.getOutputFormatClass())

    @staticmethod
    def addNamedOutput(
        job: JobOrConf, namedOutput: str, outputFormatClass: type, keyClass: type, valueClass: type
    ) -> None:
        """Declares an output with a format and classes of its own. Its name holds only letters and digits."""
        _DECLARED.add(conf_of(job), namedOutput, outputFormatClass, keyClass, valueClass)

    @staticmethod
    def setCountersEnabled(job: JobOrConf, enabled: bool) -> None:
        """Sets whether each file's records are counted, in the group named after this class."""
        conf_of(job).setBoolean(_DECLARED.counters, enabled)

    @staticmethod
    def getCountersEnabled(job: JobOrConf) -> bool:
        return conf_of(job).getBoolean(_DECLARED.counters, False)

    def write(self, first: object, second: object, third: object, baseOutputPath: AnyPath | None = None) -> None:
        """Takes `(namedOutput, key, value)`, the same with a base path last, or `(key, value, baseOutputPath)`.

        The last uses the job's own format. A path is relative to the output folder, and gets the task's number added.
        """
        if baseOutputPath is not None:
            self._files.write(str(first), str(baseOutputPath), second, third)
        elif isinstance(third, str | os.PathLike) and not (isinstance(first, str) and first in self._names):
            self._files.write(None, str(third), first, second)
        elif isinstance(first, str):
            self._files.write(first, first, second, third)
        else:
            raise TypeError("write needs a str: an output's name first, or a path last. Call toString() on a Text.")

    def close(self) -> None:
        """Finishes every file."""
        self._files.close()
