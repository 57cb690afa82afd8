"""A job's folder on one executor: its plan, the user's modules, and its cache, made ready once for all its tasks."""

import contextlib
import fcntl
import json
import os
import pickle
import sys
import tempfile
from collections.abc import Iterator

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.attempts import describe
from hadoopy.core.events import Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.plan import JobPlan
from hadoopy.core.splits import Split
from hadoopy.fs import Path
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.processes.inheritance import Inheritance
from hadoopy.runners.processes.reporting import AttemptCrashed
from hadoopy.runners.spark import splits
from hadoopy.runners.spark.link import Link
from hadoopy.runners.spark.orders import MODULES, PLAN, SHIPPED, ZIPS, Order, UnfitWorker
from hadoopy.runners.spark.supervision import supervised

# Two are secrets, and the third would have a Streaming script in Python write every line by itself.
_FOR_SPARK_ALONE = ("PYTHON_WORKER_FACTORY_SECRET", "_SPARK_AUTH_SECRET", "PYTHONUNBUFFERED")


def local_folder(choice: int = 0) -> str:
    """A private folder on one of the executor's disks. Spark removes it when the executor ends."""
    disks = os.environ["SPARK_LOCAL_DIRS"].split(",")
    folder = os.path.join(disks[choice % len(disks)], "hadoopy")
    os.makedirs(folder, 0o700, exist_ok=True)
    return folder


@contextlib.contextmanager
def task_scratch(choice: int) -> Iterator[str]:
    folder = tempfile.mkdtemp(prefix="task-", dir=local_folder(choice))
    try:
        yield folder
    finally:
        remove_tree(folder)


@attrs.frozen(eq=False, repr=False)
class _CacheFetched(Event):
    changed_settings: dict[str, str]


class JobFolder:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._jobs = os.path.join(local_folder(), "jobs")
        self._path = os.path.join(self._jobs, f"{order.serial}-{order.job_id}")
        # The settings that differ on this executor. It is written last, so it also says that the folder is whole.
        self._changes = os.path.join(self._path, "settings.json")

    def prepare(self, attempt: TaskAttemptID, link: Link) -> None:
        if os.path.exists(self._changes):
            return
        os.makedirs(self._jobs, exist_ok=True)
        with open(f"{self._jobs}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not os.path.exists(self._changes):
                self._clear_away()
                self._order.parcel.unpack(self._path)
                os.mkdir(shared := os.path.join(self._path, "shared"))
                with open(draft := f"{self._changes}.draft", "w") as file:
                    json.dump(self._localize(attempt, link) | {settings.LOCAL_DIR: shared}, file)
                os.rename(draft, self._changes)

    def _clear_away(self) -> None:
        """Removes the folders of jobs that have ended, and what a task that was killed left of this one's."""
        remove_tree(self._path)
        for name in os.listdir(self._jobs):
            if int(name.partition("-")[0]) < self._order.oldest_serial:
                remove_tree(os.path.join(self._jobs, name))

    def _localize(self, attempt: TaskAttemptID, link: Link) -> dict[str, str]:
        if not self._order.cached:
            return {}
        outcome = supervised(attempt, lambda reporter: self._fetch_cache(attempt), 0, link)[-1]
        if isinstance(outcome, _CacheFetched):
            return outcome.changed_settings
        assert isinstance(outcome, AttemptCrashed)
        raise UnfitWorker(f"A Spark worker could not fetch the job's cached files: {outcome.cause}")

    def _fetch_cache(self, attempt: TaskAttemptID) -> Event:
        try:
            conf = self._unpickle()[0].new_conf()
            before = set(conf)
            entries = [self._at_hand(number, entry) for number, entry in enumerate(self._order.cached)]
            cache.localize(conf, entries, os.path.join(self._path, "cache"))
            _relist(conf, self._order.cached, entries)
            return _CacheFetched(dict(set(conf) - before))
        except Exception as error:
            return AttemptCrashed(attempt, describe(error)[0])

    def _at_hand(self, number: int, entry: cache.Entry) -> cache.Entry:
        copy = os.path.join(self._path, SHIPPED, str(number), entry.source.getName())
        return entry.moved_to(Path.of("file", "", copy)) if os.path.exists(copy) else entry

    def load(self, split: bytes | None) -> tuple[JobPlan, Split | None, Inheritance]:
        """The job and the split, in a process that may be given over to them."""
        plan, classes, inheritance = self._unpickle()
        conf = plan.new_conf()
        with open(self._changes) as file:
            for name, value in json.load(file).items():
                conf.set(name, value)
        return attrs.evolve(plan, conf=conf), splits.load(split, classes) if split else None, inheritance

    def _unpickle(self) -> tuple[JobPlan, list[type], Inheritance]:
        for name in _FOR_SPARK_ALONE:
            os.environ.pop(name, None)
        os.environ.update(self._order.environment)
        with contextlib.suppress(OSError):
            os.chdir(self._order.folder)
        zips = os.path.join(self._path, ZIPS)
        names = sorted(os.listdir(zips)) if os.path.isdir(zips) else []
        sys.path[:0] = [os.path.join(self._path, MODULES), *(os.path.join(zips, name) for name in names)]
        with open(os.path.join(self._path, PLAN), "rb") as file:
            return pickle.load(file)


def _relist(conf: Configuration, listed: list[cache.Entry], at_hand: list[cache.Entry]) -> None:
    """Where the driver's files are out of sight, `getCacheFiles` gives the worker's copies, so that they open."""
    texts = [text for setting in (cache.FILES, cache.ARCHIVES) for text in cache.entries(conf, setting) or ()]
    places: dict[str, list[str]] = {}
    for text, entry, copy in zip(texts, listed, at_hand, strict=True):
        if copy != entry and not entry.source.getFileSystem(conf).exists(entry.source):
            text = copy.source.toUri() + "".join(text.partition("#")[1:])
        places.setdefault(cache.ARCHIVES if entry.is_archive else cache.FILES, []).append(text)
    for setting, locations in places.items():
        cache.replace(conf, setting, locations)
