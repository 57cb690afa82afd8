"""HDFS and S3 as the program is to see them: read for real, and changed only in the overlay."""

import os
import shutil
from typing import Any, BinaryIO

from hadoopy.conf import Configuration
from hadoopy.explain.overlay import Overlay, check_copy_size
from hadoopy.fs import FileStatus, FileSystem, Path, schemes
from hadoopy.fs.errors import already_exists, not_empty
from hadoopy.fs.local import DiskFileSystem
from hadoopy.fs.path import AnyPath


def cover_remote_stores(overlay: Overlay) -> None:
    find_real = schemes.file_system_for

    def find(path: Path, conf: Configuration) -> FileSystem:
        real = find_real(path, conf)
        return real if isinstance(real, DiskFileSystem) else RemoteOverlay(real, overlay)

    schemes.file_system_for = find


class RemoteOverlay(DiskFileSystem):
    def __init__(self, real: FileSystem, overlay: Overlay) -> None:
        super().__init__(real.root, real.conf)
        self._real, self._overlay = real, overlay

    def is_users(self, path: Path) -> bool:
        """Whether something real, and not a copy, goes by this name."""
        covered = self._overlay.hides(self._name(path)) or os.path.isfile(self._locate(path))
        return not covered and self._real._status(path) is not None

    def forget(self, path: Path) -> bool:
        self._overlay.hide(self._name(path))
        return super()._delete(path, True)

    def local_path(self, path: AnyPath) -> Any:
        return None if self.is_users(self.makeQualified(path)) else super().local_path(path)

    def _name(self, path: Path) -> str:
        return f"/{self.root.scheme}:{self.root.authority}{os.path.normpath(path.path)}".rstrip("/")

    def _locate(self, path: Path) -> str:
        return self._overlay.copy_of(self._name(path))

    def _home(self) -> Path:
        return self._real._home()

    def _block_size(self) -> int:
        return self._real._block_size()

    def _status(self, path: Path) -> FileStatus | None:
        return self._real._status(path) if self.is_users(path) else super()._status(path)

    def _list(self, folder: Path) -> list[FileStatus]:
        real = self._real._list(folder) if self.is_users(folder) else []
        kept = [entry for entry in real if not self._overlay.hides(self._name(entry.getPath()))]
        own = super()._list(folder) if os.path.isdir(self._locate(folder)) else []
        return list({entry.getPath().getName(): entry for entry in kept + own}.values())

    def _open(self, path: Path) -> BinaryIO:
        return self._real._open(path) if self.is_users(path) else super()._open(path)

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        if self.is_users(path):
            if not overwrite or self.isDirectory(path):
                raise already_exists(path)
            self._overlay.note(f"change {path}")
        return super()._create(path, overwrite)

    def _append(self, path: Path) -> BinaryIO:
        self._copy(path)
        return super()._append(path)

    def _rename(self, source: Path, target: Path) -> None:
        if self._status(target):
            raise already_exists(target)
        self._copy(source)
        self._mkdirs(Path(target, ".."))
        super()._rename(source, target)

    def _delete(self, path: Path, recursive: bool) -> bool:
        if not self.is_users(path):
            return super()._delete(path, recursive)
        if not recursive and self.isDirectory(path) and self._list(path):
            raise not_empty(path)
        self._overlay.note(f"delete {path}")
        self.forget(path)
        return True

    def _chmod(self, path: Path, mode: int) -> None:
        if not self.is_users(path):
            super()._chmod(path, mode)

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        if not self.is_users(path):
            super()._set_times(path, modified, accessed)

    def _copy(self, top: Path) -> None:
        if not self.is_users(top):
            return
        check_copy_size(top, self.getContentSummary(top).getLength())
        for entry in list(self.walk(self.getFileStatus(top))):
            if entry.isDirectory():
                self._mkdirs(entry.getPath())
            elif self.is_users(path := entry.getPath()):
                with self._real._open(path) as original, super()._create(path, True) as copy:
                    shutil.copyfileobj(original, copy)
        self._overlay.note(f"change {top}")
        self._overlay.hide(self._name(top))
