"""File systems on this machine's disk: the disk itself, and one folder of it that stands in for HDFS."""

import contextlib
import errno
import os
import stat
from collections.abc import Container
from typing import TYPE_CHECKING, BinaryIO, cast

from hadoopy.fs import disk
from hadoopy.fs.errors import already_exists, not_empty, not_found, parent_is_file
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.path import AnyPath, Path
from hadoopy.fs.status import FileStatus
from hadoopy.fs.store import Store

if TYPE_CHECKING:
    import pathlib

    from hadoopy.conf import Configuration

_NOTHING_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG)
_TAKEN = (errno.ENOTEMPTY, errno.EEXIST, errno.ENOTDIR, errno.EISDIR)


def _stat(name: str) -> os.stat_result | None:
    try:
        return os.stat(name)
    except OSError as error:
        if error.errno in _NOTHING_THERE:
            return None
        raise


def is_checksum(name: str) -> bool:
    return name.startswith(".") and name.endswith(".crc")


def _checksum_of(name: str) -> str:
    folder, base = os.path.split(name)
    return os.path.join(folder, f".{base}.crc")


def _drop_checksum(name: str) -> None:
    """Hadoop refuses to read a file that no longer matches the checksum it left beside it."""
    if os.path.isfile(checksum := _checksum_of(name)):
        os.unlink(checksum)


def _move_checksum(source: str, target: str) -> None:
    if os.path.isfile(checksum := _checksum_of(source)):
        os.replace(checksum, _checksum_of(target))
    else:
        _drop_checksum(target)


class DiskFileSystem(FileSystem):
    """Works through `os`. Hadoop's checksum files are hidden from listings, and never left stale."""

    def local_path(self, path: AnyPath) -> str:
        return self._locate(self.makeQualified(path))

    def _locate(self, path: Path) -> str:
        return path.path

    def _locate_entry(self, path: Path) -> str:
        """Like `_locate`, for calls that act on a link itself and not on what it points to."""
        return self._locate(path)

    def _block_size(self) -> int:
        return self.conf.getLongBytes("fs.local.block.size", 32 << 20)

    def _describe(self, path: Path, facts: os.stat_result, block_size: int) -> FileStatus:
        return FileStatus(
            facts.st_size,
            stat.S_ISDIR(facts.st_mode),
            1,
            block_size,
            facts.st_mtime_ns // 1_000_000,
            path,
            access_time=facts.st_atime_ns // 1_000_000,
            mode=facts.st_mode,
            owner=disk.owner_name(facts.st_uid),
            group=disk.group_name(facts.st_gid),
        )

    def _status(self, path: Path) -> FileStatus | None:
        facts = _stat(self._locate(path))
        return self._describe(path, facts, self._block_size()) if facts else None

    def _list(self, folder: Path) -> list[FileStatus]:
        place, block_size = self._locate(folder), self._block_size()
        names = [name for name in os.listdir(place) if not is_checksum(name)]
        return [
            self._describe(folder.child(name), facts, block_size)
            for name in names
            if (facts := _stat(f"{place}/{name}"))
        ]

    def _open(self, path: Path) -> BinaryIO:
        try:
            return open(self._locate(path), "rb")
        except (FileNotFoundError, NotADirectoryError):
            raise not_found(path) from None

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        name = self._locate(path)
        if not os.path.isdir(os.path.dirname(name)):
            if os.path.exists(os.path.dirname(name)):
                raise parent_is_file(path)
            self._mkdirs(Path(path, ".."))
        try:
            file = open(name, "wb" if overwrite else "xb")  # noqa: SIM115
        except (FileExistsError, IsADirectoryError):
            raise already_exists(path) from None
        _drop_checksum(name)
        return cast(BinaryIO, file)

    def _append(self, path: Path) -> BinaryIO:
        _drop_checksum(name := self._locate(path))
        return open(name, "ab")

    def _mkdirs(self, path: Path) -> None:
        try:
            os.makedirs(self._locate(path), exist_ok=True)
        except FileExistsError:
            raise already_exists(path) from None
        except NotADirectoryError:
            raise parent_is_file(path) from None

    def _rename(self, source: Path, target: Path) -> None:
        old, new = self._locate_entry(source), self._locate_entry(target)
        try:
            disk.rename_new(old, new)
        except FileExistsError:
            raise already_exists(target) from None
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            self._move_between_disks(source, target)
        else:
            _move_checksum(old, new)

    def _move_between_disks(self, source: Path, target: Path) -> None:
        import shutil

        if os.path.lexists(new := self._locate_entry(target)):
            raise already_exists(target)
        _drop_checksum(new)
        shutil.move(old := self._locate_entry(source), new)
        _drop_checksum(old)

    def _delete(self, path: Path, recursive: bool) -> bool:
        name = self._locate_entry(path)
        if not recursive and disk.is_folder(name):
            try:
                os.rmdir(name)
            except OSError as error:
                raise not_empty(path) if error.errno in _TAKEN else error from None
            return True
        removed = disk.remove_tree(name)
        _drop_checksum(name)
        return removed

    def _chmod(self, path: Path, mode: int) -> None:
        os.chmod(self._locate(path), mode)

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        os.utime(self._locate(path), ns=(accessed * 1_000_000, modified * 1_000_000))


class LocalFileSystem(DiskFileSystem):
    """This machine's disk: `file:///`."""

    def pathToFile(self, path: AnyPath) -> "pathlib.Path":
        import pathlib

        return pathlib.Path(self.local_path(path))

    def getRawFileSystem(self) -> "LocalFileSystem":
        """This same object, since it keeps no checksums."""
        return self

    getRaw = getRawFileSystem

    def rename(self, src: AnyPath, dst: AnyPath) -> bool:
        """Moves `src` to `dst`, or into it if it is a folder with something in it.

        As on Hadoop's local disk, a file replaces a file, a folder replaces an empty folder, missing parents are
        made, and a missing source raises FileNotFoundError.
        """
        status = self.getFileStatus(src)
        source, target = status.getPath(), self.makeQualified(dst)
        if source.contains(target):
            return source == target
        if self.isDirectory(target) and (status.isFile() or os.listdir(target)):
            target = target.child(source.getName())
        self.mkdirs(Path(target, ".."))
        try:
            os.rename(source, target)
        except OSError as error:
            if error.errno in _TAKEN:
                return False
            if error.errno != errno.EXDEV:
                raise
            if status.isFile() and self.isFile(target):
                self.delete(target)
            return super().rename(source, target)
        _move_checksum(source.path, target.path)
        return True

    def _home(self) -> Path:
        return self._on_root(Path(os.path.expanduser("~")))

    def _first_working_directory(self) -> Path:
        return Path.of("file", "", os.getcwd())

    def _start_of(self, relative: Path) -> Path:
        cache = self.conf.get("hadoopy.cache.dir")
        first = relative.path.partition("/")[0]
        if cache and first not in ("", "..") and os.path.lexists(os.path.join(cache, first)):
            return Path.of("file", "", os.path.abspath(cache))
        return self.getWorkingDirectory()


RawLocalFileSystem = LocalFileSystem


def is_one_of(authority: str, hosts: Container[str]) -> bool:
    """A host that is listed without a port matches at any port."""
    return authority.lower() in hosts or authority.lower().rpartition(":")[0] in hosts


class StandInFileSystem(DiskFileSystem):
    """`hdfs:///` kept in one local folder, which no path can leave. It is also HDFS at each of the `hosts`."""

    def __init__(self, root: Path, conf: "Configuration", folder: str, hosts: Container[str] = ()) -> None:
        super().__init__(root, conf)
        self._hosts = hosts
        self._folder = os.path.realpath(folder)
        with contextlib.suppress(FileExistsError):
            os.makedirs(self._folder + self._home().path)

    def is_same_store(self, other: Store) -> bool:
        return isinstance(other, StandInFileSystem)

    def _holds(self, path: Path) -> bool:
        return super()._holds(path) or (path.scheme.lower() in ("", "hdfs") and is_one_of(path.authority, self._hosts))

    def _locate(self, path: Path) -> str:
        name = self._folder + path.path.rstrip("/")
        if path.path.split("/")[1] == ".." or not f"{os.path.realpath(name)}/".startswith(f"{self._folder}/"):
            raise PermissionError(f"{path} leads out of {self._folder}, the folder that stands in for HDFS")
        return name

    def _locate_entry(self, path: Path) -> str:
        if path.getName() in ("", ".."):
            return self._locate(path)
        return os.path.join(self._locate(Path(path, "..")), path.getName())

    def _describe(self, path: Path, facts: os.stat_result, block_size: int) -> FileStatus:
        status = super()._describe(path, facts, block_size)
        if status.isDirectory():
            status._length = 0
        return status
