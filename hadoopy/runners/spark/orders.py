"""What passes between the driver and Spark's tasks, apart from the plan itself."""

import collections
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import attrs

import hadoopy
from hadoopy.core.cache import Entry
from hadoopy.core.events import Event
from hadoopy.core.ids import JobID, TaskID
from hadoopy.runners.spark.parcel import Parcel
from hadoopy.runners.tolerance import Tolerance

if TYPE_CHECKING:
    from pyspark import Accumulator

# Places in the parcel.
PLAN, MODULES, ZIPS, SHIPPED = "plan", "modules", "zips", "shipped"


class UnfitWorker(Exception):
    """No attempt can run on this worker. The driver finds the message in Spark's error by this class's name."""


class SameVersion:
    """Checks the worker's hadoopy as it is unpickled, before anything that another version might misread."""

    def __reduce__(self) -> tuple[Callable[[str], None], tuple[str]]:
        return require_version, (hadoopy.__version__,)


def require_version(version: str) -> None:
    if hadoopy.__version__ != version:
        raise UnfitWorker(
            f"A Spark worker has hadoopy {hadoopy.__version__}, but this program has {version}. "
            "Install the same version on every worker."
        )


@attrs.frozen
class Order:
    """What every task of a job is told. It holds nothing of the user's, so Spark's own Python process may read it."""

    version: SameVersion
    job_id: JobID
    parcel: Parcel
    reports: "Accumulator"
    reduces: int
    tolerance: Tolerance
    # The job's place among the program's jobs, and that of the oldest one still running.
    serial: int
    oldest_serial: int
    # The ids that Spark gives the maps if it starts each of them once, and nothing else meanwhile.
    first_ids: range
    cached: list[Entry]
    # The driver's working folder, part of its environment, and the modules of ours that it has needed.
    folder: str
    environment: dict[str, str]
    modules: list[str]
    # The job's staging folder, if that is on the driver's disk.
    local_output: str | None


@attrs.frozen
class MapInput:
    split: bytes
    local_files: list[str]


@attrs.frozen
class Report:
    """The attempts that one Spark task made. If it `succeeded`, the last event says which of them did."""

    task: TaskID
    events: list[Event]
    succeeded: bool


class Reports:
    """Spark's AccumulatorParam for reports. It adds one in the driver only if it accepts the task's result."""

    def zero(self, value: object) -> collections.deque[Report]:
        return collections.deque()

    def addInPlace(self, reports: collections.deque[Report], more: Iterable[Report]) -> collections.deque[Report]:
        reports.extend(more)
        return reports
