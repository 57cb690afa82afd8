"""A job as the engine sees it, whichever API described it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.dialect import Dialect
from hadoopy.core.events import SplitSummary
from hadoopy.core.ids import JobID, TaskAttemptID, TaskID, TaskType
from hadoopy.core.protocol import Committer, Input, MapStep, Output, Partitions, ReduceStep
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.splits import Split, is_of_one_file
from hadoopy.util import ReflectionUtils

if TYPE_CHECKING:
    from hadoopy.core.tasks import Tap


def _extends(base: type, role: str, public_name: str) -> Callable[..., None]:
    def validate(plan: object, field: object, cls: type | None) -> None:
        if cls is not None and not issubclass(cls, base):
            raise TypeError(
                f"{cls.__qualname__} cannot be the job's {role}: it must extend {public_name}, of either API"
            )

    return validate


def _read_only(conf: Configuration) -> Configuration:
    return conf._read_only_copy()


@attrs.frozen(kw_only=True, eq=False, repr=False)
class JobPlan:
    """Nothing in it can change, its settings included. `attrs.evolve` makes a plan that differs."""

    job_id: JobID
    conf: Configuration = attrs.field(converter=_read_only)
    dialect: Dialect
    input: type[Input] = attrs.field(validator=_extends(Input, "input format", "InputFormat"))
    mapper: type[MapStep] = attrs.field(validator=_extends(MapStep, "mapper", "Mapper"))
    combiner: type[ReduceStep] | None = attrs.field(validator=_extends(ReduceStep, "combiner", "Reducer"))
    partitioner: type[Partitions] = attrs.field()
    reducer: type[ReduceStep] = attrs.field(validator=_extends(ReduceStep, "reducer", "Reducer"))
    output: type[Output] = attrs.field(validator=_extends(Output, "output format", "OutputFormat"))
    # None leaves the choice to the output format.
    committer: type[Committer] | None = attrs.field(
        validator=_extends(Committer, "output committer", "OutputCommitter")
    )
    # For output that is committed beside the output format's, such as a database's rows.
    wrap_committer: Callable[[Committer, Configuration], Committer] | None = None
    reduces: int = attrs.field()
    splits: tuple[Split, ...] = ()
    # For explain, which watches the records go by.
    new_tap: Callable[[Task], "Tap"] | None = None

    @partitioner.validator
    def _check_partitioner(self, field: object, cls: type) -> None:
        if self.reduces and not hasattr(cls, "getPartition"):
            raise TypeError(f"{cls.__qualname__} cannot be the job's partitioner: it must extend Partitioner")

    @reduces.validator
    def _check_reduces(self, field: object, count: int) -> None:
        if count < 0:
            raise ValueError(f"{settings.REDUCES} is {count}; a job has 0 or more reducers")

    def new_conf(self) -> Configuration:
        """A copy of the settings that can be changed. User code is only ever handed such a copy."""
        return type(self.conf)(self.conf)

    def job_scope(self) -> JobScope:
        """What the calls that are made once for the whole job are given."""
        return JobScope(self.new_conf(), self.job_id, self.dialect)

    def attempt(self, kind: TaskType, index: int, number: int = 0) -> TaskAttemptID:
        return TaskAttemptID(TaskID(self.job_id, kind, index), number)

    def task(self, attempt: TaskAttemptID, split: Split | None = None) -> Task:
        """The attempt's scope, with settings of its own that say which attempt it is."""
        conf = self.new_conf()
        conf._forget_empty_values()
        conf.set("mapreduce.task.id", str(attempt.getTaskID()))
        conf.set("mapreduce.task.attempt.id", str(attempt))
        conf.setBoolean("mapreduce.task.ismap", attempt.isMap())
        conf.setInt("mapreduce.task.partition", attempt.getTaskID().getId())
        if is_of_one_file(split):
            conf.set(settings.MAP_INPUT_FILE, str(split.getPath()))
            conf.setLong("mapreduce.map.input.start", split.getStart())
            conf.setLong("mapreduce.map.input.length", split.getLength())
        task = Task(conf, attempt, split, self.dialect)
        task.counters.limit = conf.getInt(settings.MAX_COUNTERS, task.counters.limit)
        return task

    def new_committer(self, task: Task) -> Committer:
        if self.committer:
            own = ReflectionUtils.newInstance(self.committer, task.conf)
        else:
            own = ReflectionUtils.newInstance(self.output, task.conf)._make_committer(task)
        return self.wrap_committer(own, task.conf) if self.wrap_committer else own


def summarize(split: Split) -> SplitSummary:
    if is_of_one_file(split):
        path, start, length = str(split.getPath()), split.getStart(), split.getLength()
        return SplitSummary(f"{path}:{start}+{length}", length, path, start)
    if hasattr(split, "toString"):
        return SplitSummary(split.toString(), split.getLength())
    prints_itself = type(split).__str__ is not object.__str__ or type(split).__repr__ is not object.__repr__
    return SplitSummary(str(split) if prints_itself else type(split).__name__, split.getLength())
