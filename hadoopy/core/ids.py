"""The names of jobs, tasks and attempts, shared by both APIs."""

import functools
import itertools
import os
import re
from typing import Any, Self

from hadoopy.io import DataInput, DataOutput, Text
from hadoopy.java.hashing import to_int32
from hadoopy.java.object_model import JavaEnum


class TaskType(JavaEnum):
    """The kind of a task. The values are the letters in task ids. Only maps and reduces run as tasks here."""

    MAP = "m"
    REDUCE = "r"
    JOB_SETUP = "s"
    JOB_CLEANUP = "c"
    TASK_CLEANUP = "t"


@functools.total_ordering
class ID:
    """A number within its owner: a job's on its cluster, a task's in its job, an attempt's at its task."""

    SEPARATOR = "_"
    _id: int
    _PATTERN: str
    _EXAMPLE: str

    def _key(self) -> tuple[str | int, ...]:
        """What identifies and orders the id."""
        raise NotImplementedError

    def readFields(self, inp: DataInput) -> None:
        raise NotImplementedError

    def getId(self) -> int:
        """The last number in the id."""
        return self._id

    def toString(self) -> str:
        """The id as logs and file names spell it."""
        return str(self)

    def equals(self, other: object) -> bool:
        """Whether `other` names the same job, task or attempt."""
        return self == other

    def compareTo(self, other: Self) -> int:
        """Orders by job, then maps before reduces, then by number."""
        return (self > other) - (self < other)

    @classmethod
    def forName(cls, name: str | None) -> Self | None:
        """The id that `name` spells, or None for None."""
        return None if name is None else cls.parse(name)

    @classmethod
    def parse(cls, name: str) -> Self:
        """As `forName`, for a name that is never None."""
        match = re.fullmatch(cls._PATTERN, name, re.ASCII)
        if not match:
            raise ValueError(f"{name!r} is not a {cls.__name__}, which looks like {cls._EXAMPLE}")
        cluster, *parts = match.groups()
        return cls(cluster, *(int(part) if part.isdigit() else TaskType(part) for part in parts))  # type: ignore[call-arg]

    @classmethod
    def read(cls, inp: DataInput) -> Self:
        """A new id, read from a DataInput."""
        made = cls()
        made.readFields(inp)
        return made

    @classmethod
    def downgrade(cls, other: Self) -> Self:
        """The old API's form of an id, which is the id itself: both APIs use these classes."""
        return other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ID) and self._key() == other._key()

    def __lt__(self, other: Self) -> bool:
        return self._key() < other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return str(self)


class JobID(ID):
    """`JobID(jtIdentifier, id)`: a job's name, such as `job_local1234_0001`."""

    JOB = "job"
    JOBID_REGEX = "job_[0-9]+_[0-9]+"
    _PATTERN = r"job_([^_]*)_(\d+)"
    _EXAMPLE = "job_local1234_0001"

    def __init__(self, jtIdentifier: str = "", id: int = 0) -> None:
        self._cluster = jtIdentifier
        self._id = id

    def getJtIdentifier(self) -> str:
        """The middle of the id, which names the cluster in Hadoop."""
        return self._cluster

    def hashCode(self) -> int:
        """Hadoop's hash of this id."""
        return to_int32(Text(self._cluster).hashCode() + self._id)

    def write(self, out: DataOutput) -> None:
        """Writes Hadoop's wire form."""
        out.writeInt(self._id)
        Text.writeString(out, self._cluster)

    def readFields(self, inp: DataInput) -> None:
        """Reads Hadoop's wire form."""
        self._id = inp.readInt()
        self._cluster = Text.readString(inp)

    @staticmethod
    def getJobIDsPattern(jtIdentifier: str | None, jobId: int | None) -> str:
        """A pattern for job ids, in which None matches anything."""
        return f"job_{'[^_]*' if jtIdentifier is None else jtIdentifier}_{_digits(jobId, 4)}"

    def _key(self) -> tuple[str | int, ...]:
        return (self._cluster, self._id)

    def __str__(self) -> str:
        return f"job_{self._cluster}_{self._id:04d}"


class TaskID(ID):
    """`TaskID(jobId, type, id)` or `TaskID(jtIdentifier, jobId, type, id)`; `type` may be the old `isMap` flag."""

    TASK = "task"
    _PATTERN = r"task_([^_]*)_(\d+)_([mrsct])_(\d+)"
    _EXAMPLE = "task_local1234_0001_m_000000"

    def __init__(self, *args: Any) -> None:
        if len(args) == 4:
            args = (JobID(*args[:2]), *args[2:])
        if len(args) not in (0, 3):
            raise TypeError("TaskID takes (jobId, type, id) or (jtIdentifier, jobId, type, id)")
        job, kind, number = args or (JobID(), TaskType.REDUCE, 0)
        self._job: JobID = job
        self._type = _task_type(kind)
        self._id = number

    def getJobID(self) -> JobID:
        """The job that the task belongs to."""
        return self._job

    def getTaskType(self) -> TaskType:
        """`TaskType.MAP` or `TaskType.REDUCE`."""
        return self._type

    def isMap(self) -> bool:
        """Whether this is a map task."""
        return self._type is TaskType.MAP

    def hashCode(self) -> int:
        """Hadoop's hash of this id."""
        return to_int32(self._job.hashCode() * 524287 + self._id)

    def write(self, out: DataOutput) -> None:
        """Writes Hadoop's wire form."""
        out.writeInt(self._id)
        self._job.write(out)
        Text.writeString(out, self._type.name)

    def readFields(self, inp: DataInput) -> None:
        """Reads Hadoop's wire form."""
        self._id = inp.readInt()
        self._job = JobID.read(inp)
        self._type = TaskType.valueOf(Text.readString(inp))

    @staticmethod
    def getRepresentingCharacter(type: TaskType) -> str:
        """The letter for `type` in an id: `m` or `r`."""
        return type.value

    @staticmethod
    def getTaskIDsPattern(
        jtIdentifier: str | None, jobId: int | None, type: TaskType | bool | None, taskId: int | None
    ) -> str:
        """A pattern for task ids, in which None matches anything."""
        job = JobID.getJobIDsPattern(jtIdentifier, jobId).removeprefix("job")
        return f"task{job}_{'(m|r|s|c|t)' if type is None else _task_type(type).value}_{_digits(taskId, 6)}"

    def _key(self) -> tuple[str | int, ...]:
        return (*self._job._key(), "mrsct".index(self._type._value_), self._id)

    def __str__(self) -> str:
        return f"task{str(self._job).removeprefix('job')}_{self._type._value_}_{self._id:06d}"


class TaskAttemptID(ID):
    """`TaskAttemptID(taskId, id)` or `TaskAttemptID(jtIdentifier, jobId, type, taskId, id)`: one try at a task."""

    ATTEMPT = "attempt"
    _PATTERN = r"attempt_([^_]*)_(\d+)_([mrsct])_(\d+)_(\d+)"
    _EXAMPLE = "attempt_local1234_0001_m_000000_0"

    def __init__(self, *args: Any) -> None:
        if len(args) == 5:
            args = (TaskID(*args[:4]), args[4])
        if len(args) not in (0, 2):
            raise TypeError("TaskAttemptID takes (taskId, id) or (jtIdentifier, jobId, type, taskId, id)")
        task, number = args or (TaskID(), 0)
        self._task: TaskID = task
        self._id = number

    def getJobID(self) -> JobID:
        """The job that the attempt belongs to."""
        return self._task._job

    def getTaskID(self) -> TaskID:
        """The task that is attempted."""
        return self._task

    def getTaskType(self) -> TaskType:
        """`TaskType.MAP` or `TaskType.REDUCE`."""
        return self._task._type

    def isMap(self) -> bool:
        """Whether this is an attempt at a map task."""
        return self._task.isMap()

    def hashCode(self) -> int:
        """Hadoop's hash of this id."""
        return to_int32(self._task.hashCode() * 5 + self._id)

    def write(self, out: DataOutput) -> None:
        """Writes Hadoop's wire form."""
        out.writeInt(self._id)
        self._task.write(out)

    def readFields(self, inp: DataInput) -> None:
        """Reads Hadoop's wire form."""
        self._id = inp.readInt()
        self._task = TaskID.read(inp)

    @staticmethod
    def getTaskAttemptIDsPattern(
        jtIdentifier: str | None,
        jobId: int | None,
        type: TaskType | bool | None,
        taskId: int | None,
        attemptId: int | None,
    ) -> str:
        """A pattern for attempt ids, in which None matches anything."""
        task = TaskID.getTaskIDsPattern(jtIdentifier, jobId, type, taskId).removeprefix("task")
        return f"attempt{task}_{_digits(attemptId, 1)}"

    def _key(self) -> tuple[str | int, ...]:
        return (*self._task._key(), self._id)

    def __str__(self) -> str:
        return f"attempt{str(self._task).removeprefix('task')}_{self._id}"


_job_numbers = itertools.count(1)


def new_job_id() -> JobID:
    """An id that no other job has: twelve random digits, then the job's number in this process."""
    return JobID(f"local{10**11 + int.from_bytes(os.urandom(8)) % (9 * 10**11)}", next(_job_numbers))


def _task_type(kind: TaskType | bool) -> TaskType:
    if isinstance(kind, bool):
        return TaskType.MAP if kind else TaskType.REDUCE
    return TaskType(kind)


def _digits(number: int | None, width: int) -> str:
    return "[0-9]*" if number is None else f"{number:0{width}d}"
