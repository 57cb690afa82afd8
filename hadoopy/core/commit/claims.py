"""What a job holds until it ends: its scratch folder, and a staging folder for each output."""

import contextlib
import fcntl
import functools
import os
import signal
import stat
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import attrs

from hadoopy.conf.defaults import DEFAULTS
from hadoopy.core.commit import locks
from hadoopy.fs import Path
from hadoopy.fs.disk import remove_tree

if TYPE_CHECKING:
    from hadoopy.conf import Configuration

# In the scratch folder: the job's other folders, so that whoever clears a dead job's scratch can clear those too.
_NOTES = ".other-claims"


def _name_of(job_id: object) -> str:
    return str(job_id)


@attrs.define(slots=False, eq=False, repr=False)
class Claims:
    """One job's claims. A forked or pickled copy can give them up too, should the driver die."""

    _job: str = attrs.field(converter=_name_of)
    scratch: str = attrs.field(init=False, default="")
    _releases: dict[str, Callable[[], None]] = attrs.field(init=False, factory=dict)
    _locks: dict[str, int] = attrs.field(init=False, factory=dict)

    def __getstate__(self) -> dict[str, object]:
        # A descriptor's number means nothing in another interpreter.
        return vars(self) | {"_locks": {}}

    def take_scratch(self, conf: "Configuration") -> str:
        """Makes the job's private scratch folder. Take it before the job's other folders, which are noted in it."""
        if not self.scratch:
            base = _private_folder(conf)
            _sweep(base)
            with _locked(base, fcntl.LOCK_SH):
                self.take_folder(folder := os.path.join(base, self._job), 0o700)
            self.scratch = folder
        return self.scratch

    def take_folder(self, path: str, mode: int = 0o777) -> None:
        """Makes the folder at an absolute path on this machine. Raises FileExistsError if it is in use."""
        if self.scratch:
            with open(os.path.join(self.scratch, _NOTES), "ab") as notes:
                notes.write(os.fsencode(path) + b"\0")
        with _ctrl_c_held_back():
            self._locks[path] = locks.take(path, self._job, mode)
            self.hold(path, functools.partial(locks.release, path, self._job))

    def descriptors(self) -> list[int]:
        """The open files by which this process holds its locks."""
        return list(self._locks.values())

    def hold(self, name: str, release: Callable[[], None]) -> None:
        """Records how to give up something that the job has taken."""
        self._releases[name] = release

    def holds(self, name: str) -> bool:
        return name in self._releases

    def release(self, name: str) -> None:
        """Gives up one claim, if it is held."""
        with contextlib.ExitStack() as steps:
            if name in self._locks:
                steps.callback(os.close, self._locks.pop(name))
            if name in self._releases:
                steps.callback(self._releases.pop(name))
            if name == self.scratch:
                self.scratch = ""

    def abandon(self) -> None:
        """Gives up every claim, the latest first."""
        with contextlib.ExitStack() as steps:
            for name in self._releases:
                steps.callback(self.release, name)


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Between making a folder and recording it, an interrupt would leave one that nobody knows to clear."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _scratch_root(conf: "Configuration") -> str:
    if local_dirs := conf.getTrimmedStrings("mapreduce.cluster.local.dir"):
        return local_dirs[0]
    chosen = conf.getRaw("hadoop.tmp.dir") != DEFAULTS["hadoop.tmp.dir"] and conf.get("hadoop.tmp.dir")
    return chosen or os.environ.get("TMPDIR") or "/tmp"


def _private_folder(conf: "Configuration") -> str:
    base = os.path.abspath(Path(_scratch_root(conf), f"hadoopy-{os.getuid()}"))
    advice = "Set hadoop.tmp.dir to a folder of your own with room for the job's temporary files"
    try:
        os.makedirs(base, 0o700, exist_ok=True)
    except OSError as error:
        raise type(error)(f"Cannot make the scratch folder {base}: {error.strerror}. {advice}") from None
    facts = os.lstat(base)
    if not stat.S_ISDIR(facts.st_mode) or facts.st_uid != os.getuid():
        raise PermissionError(f"The scratch folder {base} is a link, or belongs to another user. {advice}")
    if facts.st_mode & 0o077:
        os.chmod(base, 0o700)
    return base


def _sweep(base: str) -> None:
    for name in os.listdir(base):
        # What cannot be cleared now must not stop the job that is starting.
        with contextlib.suppress(OSError):
            path = os.path.join(base, name)
            if not name.startswith(locks.DRAFT):
                _sweep_job(path, name)
                continue
            # A living job has a draft here only while it holds the shared lock.
            with _locked(base, fcntl.LOCK_EX | fcntl.LOCK_NB):
                remove_tree(path)


@contextlib.contextmanager
def _locked(folder: str, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        # A child that another thread has just forked shares the lock, so closing would not release it.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def _sweep_job(scratch: str, job: str) -> None:
    with locks.dead_marker(scratch) as marker:
        if marker is None:
            return
        with contextlib.suppress(FileNotFoundError), open(os.path.join(scratch, _NOTES), "rb") as notes:
            for path in map(os.fsdecode, notes.read().split(b"\0")[:-1]):
                if not locks.reclaim(draft := locks.draft_of(path, job)):
                    remove_tree(draft)
                locks.reclaim(path)
        locks.clear_marked(scratch, marker)
