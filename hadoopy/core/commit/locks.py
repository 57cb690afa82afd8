"""Folders on this machine that belong to a living job, and that anyone may clear away once it is dead.

Such a folder has a marker file in it, on which the job holds a shared `flock`. The system drops that lock when the last
process that has it ends, however it ends. Whoever clears a dead job's folder holds the lock exclusively.
"""

import contextlib
import errno
import fcntl
import os
from collections.abc import Iterator

from hadoopy.fs.disk import remove_tree

MARKER = ".hadoopy-claim"
DRAFT = ".hadoopy-draft-"

# A marker holds this, the job's id, and the parent folders that were made for it, with a zero byte between them.
_SIGNATURE = b"hadoopy claim 1"


def take(path: str, job: str, mode: int) -> int:
    """Makes the folder and its parents, in place of a dead job's, and returns the descriptor that holds its lock.

    Raises FileExistsError if the folder is in use.
    """
    while True:
        _put_in_place(path, job, mode)
        # Until it is locked the folder looks dead, so another job may have cleared it.
        if (marker := _lock_own(path, job)) is not None:
            return marker


def draft_of(path: str, job: str) -> str:
    return os.path.join(os.path.dirname(path), DRAFT + job)


def _put_in_place(path: str, job: str, mode: int) -> None:
    """The folder is made under another name, so that its own is never seen without a marker."""
    parents = _make_with_parents(draft := draft_of(path, job), mode)
    try:
        # Closed before the rename: on a Windows drive, a folder that holds an open file cannot be renamed.
        with open(os.path.join(draft, MARKER), "xb") as marker:
            marker.write(b"\0".join([_SIGNATURE, *map(os.fsencode, [job, *parents])]))
        if not (_renamed(draft, path) or (reclaim(path) and _renamed(draft, path))):
            raise FileExistsError(f"{path} is in use, or was not made by hadoopy")
    except BaseException:
        _clear(draft, parents)
        raise


def _renamed(draft: str, path: str) -> bool:
    try:
        os.rename(draft, path)
    except OSError as error:
        # A Windows drive answers EACCES where the target is taken.
        if error.errno in (errno.EEXIST, errno.ENOTEMPTY, errno.ENOTDIR) or os.path.lexists(path):
            return False
        raise
    return True


def _lock_own(path: str, job: str) -> int | None:
    """The folder's marker with a shared lock on it, or None if the folder is not this job's."""
    try:
        marker = os.open(os.path.join(path, MARKER), os.O_RDONLY | os.O_NOFOLLOW)
    except (FileNotFoundError, NotADirectoryError):
        return None
    with contextlib.ExitStack() as undo:
        undo.callback(os.close, marker)
        fcntl.flock(marker, fcntl.LOCK_SH)
        if not _is_marker_of(path, marker) or _fields(marker)[:2] != [_SIGNATURE, os.fsencode(job)]:
            return None
        undo.pop_all()
    return marker


def release(path: str, job: str) -> None:
    """Removes the folder if it is still this job's, and the parents made for it if they are empty."""
    if (marker := _lock_own(path, job)) is not None:
        try:
            clear_marked(path, marker)
        finally:
            os.close(marker)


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


def _is_marker_of(path: str, marker: int) -> bool:
    try:
        return os.path.samestat(os.fstat(marker), os.lstat(os.path.join(path, MARKER)))
    except FileNotFoundError:
        return False


def _fields(marker: int) -> list[bytes]:
    return os.pread(marker, 1 << 20, 0).split(b"\0")


def clear_marked(path: str, marker: int) -> bool:
    """Clears `path` if the open file `marker` is still the one in it. Returns False if hadoopy did not write that."""
    if not _is_marker_of(path, marker):
        return True
    signature, *names = _fields(marker)
    if signature == _SIGNATURE:
        _clear(path, [name for name in map(os.fsdecode, names) if path.startswith(name + "/")])
    return signature == _SIGNATURE


@contextlib.contextmanager
def dead_marker(path: str) -> Iterator[int | None]:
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
    with dead_marker(path) as marker:
        return not os.path.lexists(path) if marker is None else clear_marked(path, marker)


def is_alive(path: str) -> bool:
    """Whether the claim on `path` may still be held."""
    with dead_marker(path) as marker:
        return marker is None and os.path.lexists(path)
