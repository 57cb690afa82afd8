"""What a file system reports about a path."""

import functools
from collections.abc import Sequence
from typing import Any

from hadoopy.fs.path import Path
from hadoopy.fs.permission import FsPermission
from hadoopy.java.object_model import JavaObject


@functools.total_ordering
class FileStatus(JavaObject):
    """The facts about one file or folder. Times are milliseconds since 1970. Statuses compare by path."""

    def __init__(
        self,
        length: "int | FileStatus" = 0,
        isdir: bool = False,
        replication: int = 0,
        blocksize: int = 0,
        modification_time: int = 0,
        path: Any = None,
        *details: Any,
        access_time: int = 0,
        mode: int | None = None,
        owner: str = "",
        group: str = "",
    ) -> None:
        """Also takes another status, or `accessTime, permission, owner, group, path` in the place of `path`."""
        if isinstance(length, FileStatus):
            vars(self).update(vars(length))
            return
        if details:
            access_time, (permission, owner, group, *_, path) = path, details
            mode, owner, group = permission and permission.toShort(), owner or "", group or ""
        self._length = length
        self._is_directory = isdir
        self._replication = replication
        self._block_size = blocksize
        self._modified = modification_time
        self._path = path
        self._accessed = access_time
        self._mode = (0o777 if isdir else 0o666) if mode is None else mode
        self._owner = owner
        self._group = group

    def getPath(self) -> Path:
        """The qualified path."""
        return self._path

    def setPath(self, path: Path) -> None:
        self._path = path

    def getLen(self) -> int:
        """The size in bytes."""
        return self._length

    def isDirectory(self) -> bool:
        return self._is_directory

    isDir = isDirectory

    def isFile(self) -> bool:
        return not self._is_directory

    def isSymlink(self) -> bool:
        """Always false: a status describes what a link points to."""
        return False

    def getBlockSize(self) -> int:
        """The size of the file's blocks, from which splits take their default size."""
        return self._block_size

    def getReplication(self) -> int:
        return self._replication

    def getModificationTime(self) -> int:
        return self._modified

    def getAccessTime(self) -> int:
        return self._accessed

    def getPermission(self) -> FsPermission:
        return FsPermission(self._mode)

    def getOwner(self) -> str:
        return self._owner

    def getGroup(self) -> str:
        return self._group

    def compareTo(self, other: "FileStatus") -> int:
        return self._path.compareTo(other._path)

    def equals(self, other: object) -> bool:
        return isinstance(other, FileStatus) and self._path == other._path

    def hashCode(self) -> int:
        return self._path.hashCode()

    def toString(self) -> str:
        sizes = f"; length={self._length}; replication={self._replication}; blocksize={self._block_size}"
        return (
            f"{type(self).__name__}{{path={self._path}; isDirectory={str(self._is_directory).lower()}"
            f"{sizes if self.isFile() else ''}; modification_time={self._modified}; access_time={self._accessed}; "
            f"owner={self._owner}; group={self._group}; permission={self.getPermission()}; isSymlink=false}}"
        )

    __eq__ = equals
    __repr__ = toString

    def __lt__(self, other: "FileStatus") -> bool:
        return self._path < other._path

    def __hash__(self) -> int:
        return hash(self._path)


class BlockLocation:
    """A range of a file, and the hosts that hold it."""

    def __init__(self, names: Sequence[str] = (), hosts: Sequence[str] = (), offset: int = 0, length: int = 0) -> None:
        self._names = list(names)
        self._hosts = list(hosts)
        self._offset = offset
        self._length = length

    def getNames(self) -> list[str]:
        return self._names

    def getHosts(self) -> list[str]:
        return self._hosts

    def getOffset(self) -> int:
        return self._offset

    def getLength(self) -> int:
        return self._length

    def toString(self) -> str:
        return ",".join([str(self._offset), str(self._length), *self._hosts])

    __repr__ = toString


class LocatedFileStatus(FileStatus):
    """A FileStatus with its blocks, as `listFiles` gives."""

    def __init__(self, status: FileStatus, locations: list[BlockLocation]) -> None:
        vars(self).update(vars(status))
        self._locations = locations

    def getBlockLocations(self) -> list[BlockLocation]:
        return self._locations


class ContentSummary:
    """The totals for a tree. The folder at its top counts as one."""

    def __init__(self, length: int = 0, fileCount: int = 0, directoryCount: int = 0, spaceConsumed: int = 0) -> None:
        self._length = length
        self._files = fileCount
        self._directories = directoryCount
        self._space = spaceConsumed

    def getLength(self) -> int:
        return self._length

    def getFileCount(self) -> int:
        return self._files

    def getDirectoryCount(self) -> int:
        return self._directories

    def getFileAndDirectoryCount(self) -> int:
        return self._files + self._directories

    def getSpaceConsumed(self) -> int:
        """The bytes stored, replicas included."""
        return self._space
