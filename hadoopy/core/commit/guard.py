"""Keeps a staging folder for one job at a time: by a lock on this machine's disk, and by a marker file elsewhere."""

import contextlib
import os
from collections.abc import Callable

from hadoopy.core.commit import claims, locks
from hadoopy.core.ids import JobID
from hadoopy.fs import FileSystem, Path


class StagingGuard:
    """`clear` removes the staging folder of a remote store, with whatever else a job has pending there."""

    def __init__(self, fs: FileSystem, staging: Path, job_id: JobID, clear: Callable[[], None]) -> None:
        self._fs = fs
        self._staging = staging
        self._marker = staging.child(locks.MARKER)
        self._job_id = job_id
        self._clear = clear
        self._local = fs.local_path(staging)
        self._name = self._local or str(staging)

    def take(self) -> None:
        """Raises FileExistsError when another job has the folder."""
        if claims.claims_of(self._job_id).holds(self._name):
            return
        if self._is_stragglers():
            self._clear()
        if self._local:
            claims.claims_of(self._job_id).take_folder(self._local)
        else:
            self._take_remote()
        self._fs.create_binary(self._staging.child(str(self._job_id))).close()

    def verify(self) -> None:
        """A staging folder that was removed and then made again by later tasks holds only part of the output."""
        if claims.claims_of(self._job_id).holds(self._name) and not self._is_ours():
            raise OSError(f"The staging folder {self._staging} was removed while the job ran, so its output is lost")

    def release(self) -> None:
        claims.claims_of(self._job_id).release(self._name)
        if self._is_stragglers():
            self._clear()
        with contextlib.suppress(OSError):
            self._fs.delete(self._staging, False)

    def _is_ours(self) -> bool:
        return self._fs.exists(self._staging.child(str(self._job_id)))

    def _is_stragglers(self) -> bool:
        """An attempt that outlives its job makes the folder again, with no marker and only attempts in it."""
        with contextlib.suppress(FileNotFoundError):
            names = [entry.getPath().getName() for entry in self._fs.listStatus(self._staging)]
            return bool(names) and all(name.startswith("attempt_") for name in names)
        return False

    def _take_remote(self) -> None:
        if self._has_dead_owner():
            self._clear()
        if self._fs.exists(self._staging):
            raise FileExistsError(self._name)
        parents = self._missing_parents()
        owner = f"{os.uname().nodename}\n{os.getuid()}\n{claims.scratch_of(self._job_id) or ''}"
        with self._fs.create_binary(self._marker) as marker:
            marker.write(os.fsencode(owner))
        claims.claims_of(self._job_id).hold(self._name, lambda: self._release_remote(parents))

    def _has_dead_owner(self) -> bool:
        """Only the machine that ran a job can tell that it has died, by the lock on its scratch folder."""
        if not self._fs.exists(self._marker):
            return False
        with self._fs.open_binary(self._marker) as marker:
            owner, _, scratch = os.fsdecode(marker.read(1 << 16)).rpartition("\n")
        return owner == f"{os.uname().nodename}\n{os.getuid()}" and bool(scratch) and not locks.is_alive(scratch)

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
