"""Folders that belong to a living job, and that anyone may clear away once it is dead.

A claim is a folder with a marker file in it, on which the job holds a shared `flock`. The system drops that lock when
the last process of the job ends, however it ends. Whoever clears a dead job's folder holds the lock exclusively.
"""

import contextlib
import errno
import fcntl
import os
import signal
import stat
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.conf.defaults import DEFAULTS
from hadoopy.fs import Path
from hadoopy.fs.disk import remove_tree

if TYPE_CHECKING:
    from hadoopy.conf import Configuration

MARKER = ".hadoopy-claim"

_SIGNATURE = b"hadoopy claim 1"
_NOTES = ".other-claims"
_DRAFT = ".hadoopy-draft-"
_TAKEN = (errno.EEXIST, errno.ENOTEMPTY, errno.ENOTDIR)

# What this process holds, by job id and then by folder. A forked child inherits both the locks and these tables.
_releases: dict[str, dict[str, Callable[[], None]]] = {}
_scratches: dict[str, "Claim"] = {}


class Claim:
    """A folder that this process, and those it forks, keep until `release`."""

    def __init__(self, path: str, marker: int, job: str) -> None:
        self.path = path
        self._marker: int | None = marker
        self._job = job

    @classmethod
    def take(cls, path: str | os.PathLike[str], job_id: object = None, mode: int = 0o777) -> "Claim":
        """Makes the folder and its parents, in place of a dead job's. Raises FileExistsError if it is in use."""
        path, job = os.path.abspath(path), str(job_id or os.urandom(8).hex())
        if job in _scratches:
            with open(os.path.join(_scratches[job].path, _NOTES), "ab") as notes:
                notes.write(os.fsencode(path) + b"\0")
        with _ctrl_c_held_back():
            claim = cls._draft(_draft_of(path, job), job, mode)
            try:
                claim._move_to(path)
            except BaseException:
                claim.release()
                raise
            hold(job, path, claim.release)
        return claim

    @classmethod
    def _draft(cls, path: str, job: str, mode: int) -> "Claim":
        """The folder is made and locked under another name, so that its own is never seen unlocked."""
        parents = _make_with_parents(path, mode)
        try:
            marker = os.open(os.path.join(path, MARKER), os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
            fcntl.flock(marker, fcntl.LOCK_SH)
            os.write(marker, b"\0".join([_SIGNATURE, *map(os.fsencode, parents)]))
        except BaseException:
            _clear(path, parents)
            raise
        return cls(path, marker, job)

    def _move_to(self, path: str) -> None:
        for last_try in (False, True):
            try:
                os.rename(self.path, path)
            except OSError as error:
                if error.errno not in _TAKEN:
                    raise
                if last_try or not reclaim(path):
                    raise FileExistsError(f"{path} is in use, or was not made by hadoopy") from None
            else:
                self.path = path
                return

    def release(self) -> None:
        """Removes the folder, and the parents made for it if they are empty. A second call does nothing."""
        marker, self._marker = self._marker, None
        if marker is None:
            return
        let_go(self._job, self.path)
        if _scratches.get(self._job) is self:
            del _scratches[self._job]
        try:
            _clear_marked(self.path, marker)
        finally:
            os.close(marker)


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Between making a folder and recording it, an interrupt would leave one that nobody knows to clear."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _draft_of(path: str, job: str) -> str:
    return os.path.join(os.path.dirname(path), _DRAFT + job)


def _make_with_parents(path: str, mode: int) -> list[str]:
    """Makes `path`, and returns the parents that had to be made for it, innermost first."""
    made: list[str] = []
    while True:
        try:
            os.mkdir(path, mode)
            return made
        except FileNotFoundError:
            parent = os.path.dirname(path)
            if os.path.islink(parent):
                raise
            # Another job may make the same parent, or remove it as its own empty one, at any moment.
            with contextlib.suppress(FileExistsError):
                made = [parent, *_make_with_parents(parent, 0o777)]


def _clear(path: str, parents: list[str]) -> None:
    # The marker goes last, so that a removal that is cut short can be taken up again.
    with contextlib.suppress(FileNotFoundError):
        for name in sorted(os.listdir(path), key=lambda name: name == MARKER):
            remove_tree(os.path.join(path, name))
    with contextlib.suppress(OSError):
        for folder in [path, *parents]:
            os.rmdir(folder)


def _clear_marked(path: str, marker: int) -> bool:
    """Clears `path` if the open file `marker` is a marker of ours, and is still the one in it."""
    try:
        if not os.path.samestat(os.fstat(marker), os.lstat(os.path.join(path, MARKER))):
            return True
    except FileNotFoundError:
        return True
    signature, *parents = os.pread(marker, 1 << 20, 0).split(b"\0")
    if signature == _SIGNATURE:
        _clear(path, [name for name in map(os.fsdecode, parents) if path.startswith(name + "/")])
    return signature == _SIGNATURE


@contextlib.contextmanager
def _dead_marker(path: str) -> Iterator[int | None]:
    """Gives the locked marker of a folder whose job is dead, and None for any other folder."""
    try:
        marker = os.open(os.path.join(path, MARKER), os.O_RDWR | os.O_NOFOLLOW)
    except OSError:
        yield None
        return
    try:
        yield marker if _lock_unless_held(marker) and not os.path.islink(path) else None
    finally:
        os.close(marker)


def _lock_unless_held(marker: int) -> bool:
    for _ in range(2):
        try:
            fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            # This returns at once beside a living job, and waits for anyone who is clearing the folder.
            fcntl.flock(marker, fcntl.LOCK_SH)
            fcntl.flock(marker, fcntl.LOCK_UN)
    return False


def reclaim(path: str | os.PathLike[str]) -> bool:
    """Removes the folder if it is marked as ours and its job is dead. Says whether the name is now free."""
    path = os.path.abspath(path)
    with _dead_marker(path) as marker:
        return not os.path.lexists(path) if marker is None else _clear_marked(path, marker)


def is_alive(path: str) -> bool:
    """Whether the claim on `path` may still be held."""
    with _dead_marker(path) as marker:
        return marker is None and os.path.lexists(path)


def hold(job_id: object, name: str, release: Callable[[], None]) -> None:
    """Records how to give up something that a job holds, for `held` and `abandon_claims`."""
    _releases.setdefault(str(job_id), {})[name] = release


def held(job_id: object, name: str) -> Callable[[], None] | None:
    return _releases.get(str(job_id), {}).get(name)


def let_go(job_id: object, name: str) -> None:
    releases = _releases.get(str(job_id), {})
    if releases.pop(name, None) and not releases:
        _releases.pop(str(job_id), None)


def abandon_claims(job_id: object) -> None:
    """Removes a job's staging and scratch folders, from the driver or from a process forked from it."""
    with contextlib.ExitStack() as stack:
        for release in _releases.pop(str(job_id), {}).values():
            stack.callback(release)


def scratch_claim(conf: "Configuration", job_id: object) -> Claim:
    """The job's private scratch folder. Take it before the job's other claims, so that they are noted in it."""
    job = str(job_id)
    if job not in _scratches:
        base = _private_folder(conf)
        _sweep(base)
        with _locked(base, fcntl.LOCK_SH):
            _scratches[job] = Claim.take(os.path.join(base, job), job, 0o700)
    return _scratches[job]


def scratch_of(job_id: object) -> str | None:
    claim = _scratches.get(str(job_id))
    return claim.path if claim else None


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
            if not name.startswith(_DRAFT):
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
        # Closing would not do, if another thread has forked meanwhile.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def _sweep_job(scratch: str, job: str) -> None:
    with _dead_marker(scratch) as marker:
        if marker is None:
            return
        with contextlib.suppress(FileNotFoundError), open(os.path.join(scratch, _NOTES), "rb") as notes:
            for path in map(os.fsdecode, notes.read().split(b"\0")[:-1]):
                if not reclaim(draft := _draft_of(path, job)):
                    remove_tree(draft)
                reclaim(path)
        _clear_marked(scratch, marker)
