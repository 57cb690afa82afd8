"""The new API's contexts: read-only views of a job and of a running attempt."""

import enum
from collections.abc import Callable
from typing import Any, Generic, overload

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core._calls import GroupCursor, RecordCursor
from hadoopy.core.counters import Counter
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.type_parameters import K1, K2, V1, V2, PlainK, PlainV, StandsFor, Values, Writes
from hadoopy.fs import Path
from hadoopy.io import RawComparator
from hadoopy.java.object_model import Parameterized, also_static
from hadoopy.mapreduce.setting_names import MRJobConfig
from hadoopy.submit.roles import Role
from hadoopy.util import Progressable


def _context_of(conf: Configuration) -> Any:
    return JobContextImpl(conf)


class JobContext(Parameterized, MRJobConfig):
    """A job's settings, as its formats, committers and tasks see them."""

    # No instance dictionary, so that `context.write` stays one of CPython's quickest calls.
    __slots__ = ()
    _scope: Any

    def getConfiguration(self) -> Configuration:
        """The job's settings. In a task, changes stay in that attempt."""
        return self._scope.conf

    def getJobID(self) -> JobID | None:
        """The job's id, or None before it is submitted."""
        return self._scope.job_id

    def getJobName(self) -> str:
        return self.getConfiguration().get(settings.JOB_NAME, "")

    def getJar(self) -> str | None:
        return self.getConfiguration().get(settings.JAR)

    def getUser(self) -> str | None:
        return self.getConfiguration().get(settings.USER)

    def getWorkingDirectory(self) -> Path:
        """The folder that the job's relative paths start from."""
        return settings.working_directory(self.getConfiguration())

    def getNumReduceTasks(self) -> int:
        return settings.reduces(self.getConfiguration())

    def getMaxMapAttempts(self) -> int:
        return settings.max_attempts(self.getConfiguration(), settings.MAP_ATTEMPTS)

    def getMaxReduceAttempts(self) -> int:
        return settings.max_attempts(self.getConfiguration(), settings.REDUCE_ATTEMPTS)

    def getProfileEnabled(self) -> bool:
        return self.getConfiguration().getBoolean(settings.PROFILE, False)

    def getInputFormatClass(self) -> type:
        return Role.INPUT_FORMAT.find(self.getConfiguration(), new_api=True)

    def getMapperClass(self) -> type:
        return Role.MAPPER.find(self.getConfiguration(), new_api=True)

    def getCombinerClass(self) -> type | None:
        return Role.COMBINER.find(self.getConfiguration(), new_api=True)

    def getPartitionerClass(self) -> type:
        return Role.PARTITIONER.find(self.getConfiguration(), new_api=True)

    def getReducerClass(self) -> type:
        return Role.REDUCER.find(self.getConfiguration(), new_api=True)

    def getOutputFormatClass(self) -> type:
        return Role.OUTPUT_FORMAT.find(self.getConfiguration(), new_api=True)

    def getOutputKeyClass(self) -> type:
        return settings.output_key_class(self.getConfiguration())

    def getOutputValueClass(self) -> type:
        return settings.output_value_class(self.getConfiguration())

    def getMapOutputKeyClass(self) -> type:
        """The class of shuffled keys: the output key class unless it was set apart."""
        return settings.map_output_key_class(self.getConfiguration())

    def getMapOutputValueClass(self) -> type:
        """The class of shuffled values: the output value class unless it was set apart."""
        return settings.map_output_value_class(self.getConfiguration())

    def getSortComparator(self) -> RawComparator:
        return settings.configured_comparator(self.getConfiguration())

    def getGroupingComparator(self) -> RawComparator:
        return settings.configured_comparator(self.getConfiguration(), settings.GROUPING_COMPARATOR)

    def getCombinerKeyGroupingComparator(self) -> RawComparator:
        return settings.configured_comparator(self.getConfiguration(), settings.COMBINER_COMPARATOR)

    @also_static(lambda conf: _context_of(conf).getCacheFiles())
    def getCacheFiles(self) -> list[str] | None:
        """The cached files' URIs, or None when there are none."""
        return cache.entries(self.getConfiguration(), cache.FILES)

    @also_static(lambda conf: _context_of(conf).getCacheArchives())
    def getCacheArchives(self) -> list[str] | None:
        return cache.entries(self.getConfiguration(), cache.ARCHIVES)

    @also_static(lambda conf: _context_of(conf).getLocalCacheFiles())
    def getLocalCacheFiles(self) -> list[Path] | None:
        """In a task, where its copies of the cached files are."""
        return cache.paths(self.getConfiguration(), cache.LOCAL_FILES)

    @also_static(lambda conf: _context_of(conf).getLocalCacheArchives())
    def getLocalCacheArchives(self) -> list[Path] | None:
        """In a task, the folders that the cached archives were unpacked into."""
        return cache.paths(self.getConfiguration(), cache.LOCAL_ARCHIVES)

    @also_static(lambda conf: _context_of(conf).getFileClassPaths())
    def getFileClassPaths(self) -> list[Path] | None:
        return cache.paths(self.getConfiguration(), cache.CLASSPATH_FILES)

    @also_static(lambda conf: _context_of(conf).getArchiveClassPaths())
    def getArchiveClassPaths(self) -> list[Path] | None:
        return cache.paths(self.getConfiguration(), cache.CLASSPATH_ARCHIVES)


class TaskAttemptContext(JobContext, Progressable):
    """An attempt's identity, status and counters."""

    __slots__ = ()

    def getTaskAttemptID(self) -> TaskAttemptID:
        return self._scope.attempt

    def getCounter(self, group: enum.Enum | str, name: str | None = None) -> Counter:
        """The counter for an enum constant, or for a group and a name. It starts at 0."""
        return self._scope.counter(group, name)

    def getProgress(self) -> float:
        """How much of its input the attempt has read, from 0 to 1."""
        return self._scope.progress()

    def getStatus(self) -> str:
        return self._scope.status

    def setStatus(self, status: str) -> None:
        """Says what the attempt is doing, and that it is alive."""
        self._scope.set_status(status)

    def progress(self) -> None:
        """Says that the attempt is alive, which puts off `mapreduce.task.timeout`."""
        self._scope.tick()


class TaskInputOutputContext(TaskAttemptContext, Writes[K2, V2], Generic[K1, V1, K2, V2]):
    """What the contexts of mappers and reducers share. Each has compiled versions of the first five methods."""

    __slots__ = ()

    @overload
    def write(
        self: Writes[StandsFor[PlainK], StandsFor[PlainV]], key: K2 | PlainK | None, value: V2 | PlainV | None
    ) -> None: ...
    @overload
    def write(self: Writes[StandsFor[PlainK], object], key: K2 | PlainK | None, value: V2 | None) -> None: ...
    @overload
    def write(self: Writes[object, StandsFor[PlainV]], key: K2 | None, value: V2 | PlainV | None) -> None: ...
    @overload
    def write(self, key: K2 | None, value: V2 | None) -> None: ...
    def write(self, key: object, value: object) -> None:
        """Emits a record. It is copied at the call, so both objects can be reused."""
        raise NotImplementedError

    def writeBatch(self, keys: object, values: object, /) -> None:
        """Emits a record for each item of two Arrow or NumPy arrays of one length. A scalar stands for a column."""
        raise NotImplementedError

    def nextKeyValue(self) -> bool:
        """Moves to the next record; False when there is none."""
        raise NotImplementedError

    def getCurrentKey(self) -> K1:
        raise NotImplementedError

    def getCurrentValue(self) -> V1:
        raise NotImplementedError

    def getOutputCommitter(self) -> Any:
        return self._scope.committer and self._scope.committer._unwrapped()


class MapContext(RecordCursor, TaskInputOutputContext[K1, V1, K2, V2]):
    """What a mapper reads from and writes to."""

    __slots__ = ()

    def getInputSplit(self) -> Any:
        return self._scope.split


class ReduceContext(GroupCursor, TaskInputOutputContext[K1, V1, K2, V2]):
    """What a reducer or combiner reads from and writes to. `nextKey` and `getValues` pull groups."""

    __slots__ = ()

    nextKey: Callable[[], bool]
    getValues: Callable[[], Values[V1]]


class JobContextImpl(JobContext):
    """A context of your own, for calling a format outside a job."""

    def __init__(self, conf: Configuration | JobScope, jobId: JobID | None = None) -> None:
        self._scope = conf if isinstance(conf, JobScope) else JobScope(conf, jobId)


class TaskAttemptContextImpl(TaskAttemptContext):
    """A context of your own, for opening a reader or a writer outside a task."""

    def __init__(self, conf: Configuration | Task, taskId: TaskAttemptID | None = None) -> None:
        self._scope = conf if isinstance(conf, Task) else Task(conf, taskId or TaskAttemptID())
