"""Keeps a staging folder for one job at a time: by a lock on this machine's disk, and by a marker file elsewhere."""

import contextlib
import functools
import os
from collections.abc import Callable

import attrs

from hadoopy.core.commit import locks
from hadoopy.core.commit.claims import Claims
from hadoopy.fs import FileSystem, Path


@attrs.frozen(eq=False, repr=False)
class StagingGuard:
    """`clear` removes the staging folder, with whatever else a job has pending in the store."""

    _fs: FileSystem
    _staging: Path
    _job: str
    _clear: Callable[[], None]

    @property
    def _local(self) -> str | None:
        return self._fs.local_path(self._staging)

    @property
    def _name(self) -> str:
        return self._local or str(self._staging)

    def take(self, claims: Claims) -> None:
        """Raises FileExistsError when another job has the folder."""
        if claims.holds(self._name):
            return
        if self._holds_only_late_attempts():
            self._clear()
        if self._local:
            claims.take_folder(self._local)
        else:
            self._take_remote(claims)
        self._fs.createNewFile(self._staging.child(self._job))

    def verify(self, claims: Claims) -> None:
        """Raises if the job's marker has left the folder, since another job may then be writing the same output."""
        if claims.holds(self._name) and not self._is_ours():
            raise OSError(f"The staging folder {self._staging} was removed while the job ran, so its output is lost")

    def release(self, claims: Claims) -> None:
        if claims.holds(self._name):
            claims.release(self._name)
        # A program that drives a committer by hand may have set the job up through another context.
        elif self._is_ours():
            self._clear()
        if self._holds_only_late_attempts():
            self._clear()
        with contextlib.suppress(OSError):
            self._fs.delete(self._staging, False)

    def _is_ours(self) -> bool:
        return self._fs.exists(self._staging.child(self._job))

    def _holds_only_late_attempts(self) -> bool:
        """An attempt that outlives its job makes the folder again, with no marker and only attempts in it."""
        with contextlib.suppress(FileNotFoundError):
            names = [entry.getPath().getName() for entry in self._fs.listStatus(self._staging)]
            return bool(names) and all(name.startswith("attempt_") for name in names)
        return False

    def _take_remote(self, claims: Claims) -> None:
        if self._has_dead_owner():
            self._clear()
        if self._fs.exists(self._staging):
            raise FileExistsError(self._name)
        parents = self._missing_parents()
        with self._fs.create_binary(self._staging.child(locks.MARKER)) as marker:
            marker.write(os.fsencode(f"{_this_user()}\n{claims.scratch}"))
        claims.hold(self._name, functools.partial(self._release_remote, parents))

    def _has_dead_owner(self) -> bool:
        """Only the machine that ran a job can tell that it has died, by the lock on its scratch folder."""
        try:
            with self._fs.open_binary(self._staging.child(locks.MARKER)) as marker:
                owner, _, scratch = os.fsdecode(marker.read(1 << 16)).rpartition("\n")
        except (FileNotFoundError, NotADirectoryError, BlockingIOError):
            return False
        return owner == _this_user() and bool(scratch) and not locks.is_alive(scratch)

    def _missing_parents(self) -> list[Path]:
        missing = [self._staging]
        while (parent := missing[-1].getParent()) and not self._fs.exists(parent):
            missing.append(parent)
        return missing[1:]

    def _release_remote(self, parents: list[Path]) -> None:
        if self._is_ours():
            self._clear()
        with contextlib.suppress(OSError):
            for parent in parents:
                self._fs.delete(parent, False)


def _this_user() -> str:
    return f"{os.uname().nodename}\n{os.getuid()}"
