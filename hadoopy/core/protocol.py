"""What the engine asks of a job's components.

Each API's base classes answer these calls through their own Java methods, which is why components of either API mix.
The names start with an underscore because users' classes inherit them.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, TypeVar

from hadoopy.core._records import Sink, Source
from hadoopy.core.class_checks import check_overrides
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.splits import Split
from hadoopy.java.object_model import Parameterized

if TYPE_CHECKING:
    from hadoopy.core.shuffle._groups import Groups

S = TypeVar("S", bound=Split)


class Component(Parameterized):
    # The methods that users override, with their parameters, and the other API's names for them.
    _hooks: ClassVar[dict[str, str]] = {}
    _other_api_hooks: ClassVar[dict[str, str]] = {}

    @classmethod
    def _check_definition(cls) -> None:
        """Raises at submission when the class cannot work as it is written."""
        check_overrides(cls, cls._hooks, cls._other_api_hooks)


class MapStep(Component):
    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        """Runs one whole map, set-up and clean-up included. The caller closes both ends."""
        raise NotImplementedError


class ReduceStep(Component):
    def _run_reduce(self, task: Task, groups: "Groups", sink: Sink) -> None:
        """Runs one whole reduce or combine. The caller closes both ends."""
        raise NotImplementedError


class Partitions(Protocol):
    """Both APIs' Partitioner has this one method, so any class that has it will do."""

    def getPartition(self, key: object, value: object, numPartitions: int, /) -> int: ...


class Input(Component, Generic[S]):
    """An input format. `_open_source` is only ever given a split that `_plan_splits` made."""

    def _plan_splits(self, job: JobScope) -> Sequence[S]:
        raise NotImplementedError

    def _open_source(self, split: S, task: Task) -> Source:
        raise NotImplementedError


class Committer(Component):
    """Job calls run in the driver and task calls in the attempt, each on an instance of its own."""

    def _unwrapped(self) -> "Committer":
        """The committer that this one wraps, or else itself."""
        return self

    def _setup_job(self, job: JobScope) -> None:
        raise NotImplementedError

    def _commit_job(self, job: JobScope) -> None:
        """Publishes the output of `job.winners`, and of no other attempt."""
        raise NotImplementedError

    def _abort_job(self, job: JobScope, killed: bool) -> None:
        raise NotImplementedError

    def _setup_task(self, task: Task) -> None:
        raise NotImplementedError

    def _commit_task(self, task: Task) -> None:
        raise NotImplementedError

    def _abort_task(self, task: Task) -> None:
        raise NotImplementedError


class Output(Component):
    def _check_output(self, job: JobScope) -> None:
        raise NotImplementedError

    def _make_committer(self, task: Task) -> Committer:
        raise NotImplementedError

    def _open_sink(self, task: Task, name: str | None = None) -> Sink:
        """Opens the task's part file, or the side file with the base name `name`."""
        raise NotImplementedError
