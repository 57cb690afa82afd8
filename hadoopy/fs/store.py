"""The operations that each kind of storage supplies to FileSystem."""

import os
from typing import TYPE_CHECKING, BinaryIO

from hadoopy.fs.path import AnyPath, Path
from hadoopy.fs.status import FileStatus

if TYPE_CHECKING:
    from hadoopy.conf import Configuration


def user_name() -> str:
    """The name under /user that is home on a cluster's file system."""
    from hadoopy.fs.disk import owner_name

    return os.environ.get("HADOOP_USER_NAME") or owner_name(os.getuid())


class Store:
    """The underscore methods take qualified paths. An object is cheap, and holds no connection of its own."""

    def __init__(self, root: Path, conf: "Configuration") -> None:
        self.root = root
        self.conf = conf

    def local_path(self, path: AnyPath) -> str | None:
        """Where `path` lies on this machine's disk, or None when the store is a remote one."""
        return None

    def is_same_store(self, other: "Store") -> bool:
        return self.root == other.root

    def move_to_trash(self, path: Path) -> Path | None:
        """Where a qualified path went, or None if the server has no trash turned on."""
        return None

    def _home(self) -> Path:
        return self.root.child("user").child(user_name())

    def _first_working_directory(self) -> Path:
        return self._home()

    def _block_size(self) -> int:
        raise NotImplementedError

    def _status(self, path: Path) -> FileStatus | None:
        raise NotImplementedError

    def _list(self, folder: Path) -> list[FileStatus]:
        """A folder's entries, in any order."""
        raise NotImplementedError

    def _open(self, path: Path) -> BinaryIO:
        raise NotImplementedError

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        """Makes missing parents too. Raises FileAlreadyExistsException for a folder, and for a file to be kept."""
        raise NotImplementedError

    def _append(self, path: Path) -> BinaryIO:
        raise NotImplementedError

    def _mkdirs(self, path: Path) -> None:
        raise NotImplementedError

    def _rename(self, source: Path, target: Path) -> None:
        """Never replaces: raises FileAlreadyExistsException instead."""
        raise NotImplementedError

    def _delete(self, path: Path, recursive: bool) -> bool:
        """Says whether there was anything to remove. Raises PathIsNotEmptyDirectoryException unless `recursive`."""
        raise NotImplementedError

    def _chmod(self, path: Path, mode: int) -> None:
        raise NotImplementedError

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        raise NotImplementedError
