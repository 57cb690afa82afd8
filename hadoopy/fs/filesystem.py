"""FileSystem: Hadoop's calls, written once over the few operations that each store supplies."""

import atexit
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, Self, cast

from hadoopy.fs.errors import (
    FileAlreadyExistsException,
    PathIsDirectoryException,
    not_found,
)
from hadoopy.fs.glob import glob
from hadoopy.fs.path import AnyPath, Path, PathFilter
from hadoopy.fs.permission import FsPermission
from hadoopy.fs.status import BlockLocation, ContentSummary, FileStatus, LocatedFileStatus
from hadoopy.fs.store import Store
from hadoopy.fs.uri import URI
from hadoopy.java.object_model import JavaIterator, JavaObject

if TYPE_CHECKING:
    from hadoopy.conf import Configuration
    from hadoopy.fs.local import LocalFileSystem
    from hadoopy.fs.streams import FSDataInputStream, FSDataOutputStream

RemoteIterator = JavaIterator
_Filter = PathFilter | Callable[[Path], bool] | None

# Hadoop hands out one shared object for each file system, so these outlive our short-lived ones.
_working_directories: dict[Path, Path] = {}
_doomed: dict[Path, "FileSystem"] = {}
os.register_at_fork(after_in_child=_doomed.clear)


@atexit.register
def _delete_doomed(root: Path | None = None) -> None:
    for path in [path for path in _doomed if root is None or root.contains(path)]:
        _doomed.pop(path).delete(path, True)


def _chosen(statuses: list[FileStatus], path_filter: _Filter) -> list[FileStatus]:
    if path_filter is None:
        return statuses
    accept = path_filter.accept if hasattr(path_filter, "accept") else path_filter
    return [status for status in statuses if accept(status.getPath())]


class FileSystem(Store, JavaObject):
    """A place that holds files: the local disk, HDFS, its local stand-in, or S3. Get one with `FileSystem.get`."""

    FS_DEFAULT_NAME_KEY = "fs.defaultFS"
    DEFAULT_FS = "file:///"

    @staticmethod
    def get(
        uri_or_conf: "AnyPath | Configuration", conf: "Configuration | None" = None, user: str | None = None
    ) -> "FileSystem":
        """`get(conf)` gives the default file system, and `get(uri, conf)` the one that holds `uri`."""
        if not isinstance(uri_or_conf, str | os.PathLike):
            return Path("/").getFileSystem(uri_or_conf)
        if conf is None:
            raise TypeError("FileSystem.get takes (conf) or (uri, conf)")
        return Path(uri_or_conf).getFileSystem(conf)

    newInstance = get

    @staticmethod
    def getLocal(conf: "Configuration") -> "LocalFileSystem":
        """The local disk, whatever the default file system is."""
        return cast("LocalFileSystem", Path("file:/").getFileSystem(conf))

    @staticmethod
    def getDefaultUri(conf: "Configuration") -> URI:
        """The file system of paths that have no scheme."""
        from hadoopy.fs.schemes import default_root

        return _root_uri(default_root(conf))

    @staticmethod
    def setDefaultUri(conf: "Configuration", uri: str) -> None:
        conf.set(FileSystem.FS_DEFAULT_NAME_KEY, str(uri))

    def getConf(self) -> "Configuration":
        return self.conf

    def getScheme(self) -> str:
        return self.root.scheme

    def getUri(self) -> URI:
        return _root_uri(self.root)

    def getHomeDirectory(self) -> Path:
        return self._home()

    def getWorkingDirectory(self) -> Path:
        """The folder that relative paths start from."""
        if self.root in _working_directories:
            return _working_directories[self.root]
        setting = self.conf.get("mapreduce.job.working.dir")
        if not setting or not self._holds(folder := Path(setting)):
            return self._first_working_directory()
        return self._on_root(folder if folder.isAbsolute() else Path(self._first_working_directory(), folder))

    def setWorkingDirectory(self, path: AnyPath) -> None:
        """Sets that folder for this process, until `close`."""
        _working_directories[self.root] = self.makeQualified(path)

    def makeQualified(self, path: AnyPath) -> Path:
        """The absolute form of `path`, with this file system's scheme and authority."""
        given = path if isinstance(path, Path) else Path(path)
        if not self._holds(given):
            raise ValueError(f"Wrong FS: {given}, expected: {self.getUri()}. Use path.getFileSystem(conf) to reach it")
        if given.isAbsolute() or given.authority:
            return self._on_root(given)
        return Path(self._start_of(given), given)

    def _start_of(self, relative: Path) -> Path:
        return self.getWorkingDirectory()

    def _holds(self, path: Path) -> bool:
        return path.scheme.lower() in ("", self.root.scheme) and path.authority in ("", self.root.authority)

    def _on_root(self, path: Path) -> Path:
        return Path.of(self.root.scheme, self.root.authority, path.path or "/")

    def find_status(self, path: AnyPath) -> FileStatus | None:
        """The status of `path`, or None where `getFileStatus` would raise."""
        return self._status(self.makeQualified(path))

    def getFileStatus(self, path: AnyPath) -> FileStatus:
        """The facts about a file or folder. Raises FileNotFoundError when there is none."""
        if status := self.find_status(path):
            return status
        raise not_found(path)

    def exists(self, path: AnyPath) -> bool:
        return self.find_status(path) is not None

    def isDirectory(self, path: AnyPath) -> bool:
        status = self.find_status(path)
        return status is not None and status.isDirectory()

    def isFile(self, path: AnyPath) -> bool:
        status = self.find_status(path)
        return status is not None and status.isFile()

    def getLength(self, path: AnyPath) -> int:
        return self.getFileStatus(path).getLen()

    def getBlockSize(self, path: AnyPath) -> int:
        return self.getFileStatus(path).getBlockSize()

    def getReplication(self, path: AnyPath) -> int:
        return self.getFileStatus(path).getReplication()

    def resolvePath(self, path: AnyPath) -> Path:
        """The qualified form of a path that exists."""
        return self.getFileStatus(path).getPath()

    def listStatus(self, paths: AnyPath | Iterable[AnyPath], filter: _Filter = None) -> list[FileStatus]:
        """A folder's entries, sorted by name; a file lists itself. Takes one path or a list of them."""
        if not isinstance(paths, str | os.PathLike):
            return [status for path in paths for status in self.listStatus(path, filter)]
        status = self.getFileStatus(paths)
        return _chosen(self.entries_of(status.getPath()) if status.isDirectory() else [status], filter)

    def can_list(self, path: Path) -> bool:
        return self.isDirectory(path)

    def entries_of(self, folder: Path) -> list[FileStatus]:
        """Lists a folder that a listing gave. On S3 a file may have the same name, and `listStatus` would find that."""
        return sorted(self._list(folder), key=lambda entry: entry.getPath().path)

    def listStatusIterator(self, path: AnyPath) -> JavaIterator[FileStatus]:
        return JavaIterator(self.listStatus(path))

    def listLocatedStatus(self, path: AnyPath, filter: _Filter = None) -> JavaIterator[LocatedFileStatus]:
        return JavaIterator(map(self._located, self.listStatus(path, filter)))

    def listFiles(self, path: AnyPath, recursive: bool) -> JavaIterator[LocatedFileStatus]:
        """The files in a folder, or in its whole tree, through `hasNext` and `next` or a `for` loop."""
        entries = self.walk(self.getFileStatus(path)) if recursive else self.listStatus(path)
        return JavaIterator(self._located(entry) for entry in entries if entry.isFile())

    def walk(self, top: FileStatus) -> Iterator[FileStatus]:
        """`top` and everything below it, each folder ahead of its entries."""
        pending = [top]
        while pending:
            yield (status := pending.pop())
            if status.isDirectory():
                pending += reversed(self.entries_of(status.getPath()))

    def globStatus(self, pattern: AnyPath, filter: _Filter = None) -> list[FileStatus] | Any:
        """What a pattern matches, sorted. As in Hadoop, a plain name that does not exist gives None."""
        # The annotation leaves None out, since a program that gives a pattern need not check for it.
        found = glob(self, self.makeQualified(pattern))
        return None if found is None else _chosen(found, filter)

    def getContentSummary(self, path: AnyPath) -> ContentSummary:
        """Adds up the sizes, files and folders of a tree."""
        length = files = folders = space = 0
        for status in self.walk(self.getFileStatus(path)):
            folders += status.isDirectory()
            if status.isFile():
                files += 1
                length += status.getLen()
                space += status.getLen() * status.getReplication()
        return ContentSummary(length, files, folders, space)

    def getFileBlockLocations(self, file: FileStatus | AnyPath, start: int, length: int) -> list[BlockLocation]:
        """One location, on localhost, for the whole file: tasks are not placed by where their data lies."""
        if start < 0 or length < 0:
            raise ValueError("Invalid start or len parameter: neither may be negative")
        size = (file if isinstance(file, FileStatus) else self.getFileStatus(file)).getLen()
        return [BlockLocation(["localhost:9866"], ["localhost"], 0, size)] if start < size else []

    def _located(self, status: FileStatus) -> LocatedFileStatus:
        return LocatedFileStatus(status, self.getFileBlockLocations(status, 0, status.getLen()))

    def getDefaultBlockSize(self, path: AnyPath | None = None) -> int:
        return self._block_size()

    def getDefaultReplication(self, path: AnyPath | None = None) -> int:
        """A number to hand to `create`, which leaves replication to the store."""
        return self.conf.getInt("dfs.replication", 1)

    def open_binary(self, path: AnyPath) -> BinaryIO:
        """Opens a file as a seekable Python binary file."""
        return self._open(self.makeQualified(path))

    def create_binary(self, path: AnyPath, overwrite: bool = False) -> BinaryIO:
        """Creates a file, and any missing parents, as a Python binary file."""
        return self._create(self.makeQualified(path), overwrite)

    def append_binary(self, path: AnyPath) -> BinaryIO:
        """Opens an existing file at its end, as a Python binary file."""
        status = self.getFileStatus(path)
        if status.isDirectory():
            raise PathIsDirectoryException(f"Cannot append to {path}: it is a directory")
        return self._append(status.getPath())

    def open(self, path: AnyPath, bufferSize: int = 0) -> "FSDataInputStream":
        """Opens a file for reading."""
        from hadoopy.fs.streams import FSDataInputStream

        return FSDataInputStream(self.open_binary(path))

    def create(self, path: AnyPath, *options: object, overwrite: bool = True) -> "FSDataOutputStream":
        """Creates a file and its parents. It replaces an existing file, unless `overwrite` is given as False.

        Hadoop's other arguments are accepted: a permission is applied, and sizes and replication are left to the store.
        """
        from hadoopy.fs.streams import FSDataOutputStream

        file = self.create_binary(path, next((option for option in options if isinstance(option, bool)), overwrite))
        if options and isinstance(options[0], FsPermission):
            self.setPermission(path, options[0])
        return FSDataOutputStream(file)

    def append(self, path: AnyPath, *options: object) -> "FSDataOutputStream":
        """Opens an existing file for writing at its end."""
        from hadoopy.fs.streams import FSDataOutputStream

        return FSDataOutputStream(self.append_binary(path))

    def createNewFile(self, path: AnyPath) -> bool:
        """Creates an empty file, or returns False if the path is taken."""
        try:
            self.create_binary(path).close()
        except FileAlreadyExistsException:
            return False
        return True

    def mkdirs(self, path: AnyPath, permission: FsPermission | None = None) -> bool:
        """Creates a folder and any missing parents."""
        self._mkdirs(self.makeQualified(path))
        if permission is not None:
            self.setPermission(path, permission)
        return True

    def setPermission(self, path: AnyPath, permission: FsPermission) -> None:
        self._chmod(self.makeQualified(path), FsPermission(permission).toShort())

    def setTimes(self, path: AnyPath, mtime: int, atime: int) -> None:
        """Sets the times of change and of access, in milliseconds; -1 keeps one as it is."""
        status = self.getFileStatus(path)
        modified = status.getModificationTime() if mtime < 0 else mtime
        self._set_times(status.getPath(), modified, status.getAccessTime() if atime < 0 else atime)

    def rename(self, src: AnyPath, dst: AnyPath) -> bool:
        """Moves `src` to `dst`, or into it if it is a folder.

        Returns False if the source or the target's parent is missing, or if the target is taken.
        """
        source, target = self.makeQualified(src), self.makeQualified(dst)
        if source != target and self.isDirectory(target):
            target = target.child(source.getName())
        if not self.exists(source) or source.contains(target):
            return source == target and self.isFile(source)
        if self.exists(target) or not self.isDirectory(Path(target, "..")):
            return False
        self._rename(source, target)
        return True

    def rename_new(self, src: AnyPath, dst: AnyPath) -> None:
        """Gives `src` exactly the name `dst`, or raises FileAlreadyExistsException. The parent must exist."""
        self._rename(self.makeQualified(src), self.makeQualified(dst))

    def delete(self, path: AnyPath, recursive: bool = True) -> bool:
        """Removes a file or folder. Returns False if there is none, and for a root, which is never removed."""
        target = self.makeQualified(path)
        if not target.path.replace("/..", "").strip("/"):
            return False
        return self._delete(target, recursive)

    def deleteOnExit(self, path: AnyPath) -> bool:
        """Has an existing path removed when this file system is closed or the program ends."""
        if status := self.find_status(path):
            _doomed[status.getPath()] = self
        return status is not None

    def cancelDeleteOnExit(self, path: AnyPath) -> bool:
        return _doomed.pop(self.makeQualified(path), None) is not None

    def copyFromLocalFile(self, *args: Any) -> None:
        """`([delSrc, [overwrite,]] src, dst)`: copies a local file, tree or list of them to this file system."""
        from hadoopy.fs.fileutil import copy_paths

        *flags, src, dst = args
        copy_paths(FileSystem.getLocal(self.conf), src, self, dst, *flags)

    def copyToLocalFile(self, *args: Any) -> None:
        """`([delSrc,] src, dst)`: copies a file or tree from this file system to the local disk."""
        from hadoopy.fs.fileutil import copy_paths

        flags = args[:1] if isinstance(args[0], bool) else ()
        src, dst, *_ = args[len(flags) :]
        copy_paths(self, src, FileSystem.getLocal(self.conf), dst, *flags)

    def moveFromLocalFile(self, src: AnyPath | list[AnyPath], dst: AnyPath) -> None:
        self.copyFromLocalFile(True, src, dst)

    def moveToLocalFile(self, src: AnyPath, dst: AnyPath) -> None:
        self.copyToLocalFile(True, src, dst)

    def close(self) -> None:
        """Carries out `deleteOnExit` and forgets `setWorkingDirectory`. The object stays usable."""
        _delete_doomed(self.root)
        _working_directories.pop(self.root, None)

    @staticmethod
    def closeAll() -> None:
        """Does for every file system what `close` does for one."""
        _delete_doomed()
        _working_directories.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _root_uri(root: Path) -> URI:
    return URI(f"{root.scheme}://{root.authority or '/'}")
