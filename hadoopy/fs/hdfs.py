"""HDFS, through the hdfs-native client: no JVM."""

import contextlib
import functools
import io
import os
import re
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO, cast

from hadoopy.fs.errors import already_exists, not_empty, not_found, parent_is_file
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.name_nodes import NameNodes
from hadoopy.fs.path import Path
from hadoopy.fs.remote import open_ranges
from hadoopy.fs.status import FileStatus

if TYPE_CHECKING:
    import hdfs_native
    from _typeshed import ReadableBuffer

_REMOTE_ERROR = re.compile(r'RPCError\("[\w.]*?(\w+)", "(.*?)(?:\\n|"\))')
_POOL_SECONDS = 3.2

# When each process, this one or one that it was forked from, last read data.
_last_reads: dict[int, float] = {}

# A file closes itself when it is collected, which must not happen in a forked child.
_open_files: dict[int, "hdfs_native.FileWriter"] = {}


@contextlib.contextmanager
def _own_connections() -> Iterator[None]:
    """Waits out the data node connections that came with a fork.

    The client pools them for three seconds, process-wide, and a child that picked one up would hang for good.
    """
    inherited = max((moment for pid, moment in list(_last_reads.items()) if pid != os.getpid()), default=0)
    time.sleep(min(max(inherited + _POOL_SECONDS - time.time(), 0), _POOL_SECONDS))
    try:
        yield
    finally:
        _last_reads[os.getpid()] = time.time()


@contextlib.contextmanager
def _translated(path: Path) -> Iterator[None]:
    """Turns the client's errors, which carry the name node's stack trace, into ours."""
    try:
        yield
    except FileNotFoundError:
        raise not_found(path) from None
    except FileExistsError:
        raise already_exists(path) from None
    except RuntimeError as error:
        raise _remote_error(str(error), path) from None


def _remote_error(text: str, path: Path) -> OSError:
    match = _REMOTE_ERROR.search(text)
    kind, message = match.groups() if match else ("", text[:500])
    if kind == "ParentNotDirectoryException" or "(is not a directory)" in message:
        return parent_is_file(path)
    if kind == "PathIsNotEmptyDirectoryException":
        return not_empty(path)
    if kind == "AlreadyBeingCreatedException":
        return already_exists(path)
    return (PermissionError if kind == "AccessControlException" else OSError)(f"{path}: {message}")


class _Writer(io.BufferedIOBase):
    def __init__(self, path: Path, file: "hdfs_native.FileWriter", position: int) -> None:
        self._path = path
        self._pid = os.getpid()
        self._key = id(file)
        _open_files[self._key] = file
        self._position = position

    @property
    def _file(self) -> "hdfs_native.FileWriter":
        if self.closed:
            raise ValueError(f"{self._path} is closed")
        return _open_files[self._key]

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def write(self, data: "ReadableBuffer") -> int:
        with _translated(self._path):
            count: int = self._file.write(bytes(data))
        self._position += count
        return count

    def hsync(self) -> None:
        with _translated(self._path):
            self._file.hsync()

    def close(self) -> None:
        if not self.closed and self._pid == os.getpid():
            super().close()
            with _translated(self._path):
                _open_files.pop(self._key).close()


class DistributedFileSystem(FileSystem):
    """`hdfs://host:port/`, or `hdfs://nameservice/` with its `dfs.*` settings."""

    @property
    def _client(self) -> "hdfs_native.Client":
        return self._name_nodes.client()

    @functools.cached_property
    def _name_nodes(self) -> NameNodes:
        return NameNodes.of(self.root, self.conf)

    def _block_size(self) -> int:
        return self.conf.getLongBytes("dfs.blocksize", 128 << 20)

    def _describe(self, path: Path, facts: "hdfs_native.FileStatus") -> FileStatus:
        return FileStatus(
            facts.length,
            facts.isdir,
            facts.replication or 0,
            facts.blocksize or 0,
            facts.modification_time,
            path,
            access_time=facts.access_time,
            mode=facts.permission,
            owner=facts.owner,
            group=facts.group,
        )

    def _status(self, path: Path) -> FileStatus | None:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError), _translated(path):
            return self._describe(path, self._client.get_file_info(path.path))
        return None

    def _list(self, folder: Path) -> list[FileStatus]:
        with _translated(folder):
            entries = self._client.list_status(folder.path)
            return [self._describe(folder.child(facts.path.rpartition("/")[2]), facts) for facts in entries]

    def _open(self, path: Path) -> BinaryIO:
        with _translated(path):
            if self._is_being_written(path):
                raise BlockingIOError(
                    f"Cannot read {path}: it is still open for writing, so its length is not yet known. "
                    "Wait for its writer to close it; if that has died, run: hdfs debug recoverLease -path FILE"
                )
            file = self._client.read(path.path)

        def fetch(offset: int, count: int) -> bytes:
            with _translated(path), _own_connections():
                return bytes(file.read_range(offset, count))

        return open_ranges(str(path), file.size, fetch)

    def _is_being_written(self, path: Path) -> bool:
        """What a writer has flushed into its last block is known only to data nodes, and the client misses it.

        Nor does the client say that a file is open. But the name node charges an unfinished block at its full size.
        """
        if (status := self._client.get_file_info(path.path)).isdir:
            return False
        usage = self._client.get_content_summary(path.path)
        charged, block = usage.space_consumed / (status.replication or 1), status.blocksize or 1
        unwritten = charged - usage.length
        return unwritten == block or (0 < unwritten < block and charged % block == 0)

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        client = self._client
        from hdfs_native import WriteOptions

        options = WriteOptions(
            block_size=self.conf.getLongBytes("dfs.blocksize", 0) or None,
            replication=self.conf.getInt("dfs.replication", 0) or None,
            permission=0o666 & ~self._umask(),
            overwrite=overwrite,
            create_parent=True,
        )
        with _translated(path):
            return cast(BinaryIO, _Writer(path, client.create(path.path, options), 0))

    def _umask(self) -> int:
        return int(self.conf.get("fs.permissions.umask-mode", "022"), 8)

    def _append(self, path: Path) -> BinaryIO:
        length = self.getFileStatus(path).getLen()
        with _translated(path):
            return cast(BinaryIO, _Writer(path, self._client.append(path.path), length))

    def _mkdirs(self, path: Path) -> None:
        with _translated(path):
            self._client.mkdirs(path.path, 0o777 & ~self._umask(), True)

    def _rename(self, source: Path, target: Path) -> None:
        with _translated(source):
            try:
                self._client.rename(source.path, target.path, False)
                return
            except FileExistsError:
                pass
        raise already_exists(target)

    def _delete(self, path: Path, recursive: bool) -> bool:
        with contextlib.suppress(NotADirectoryError), _translated(path):
            return bool(self._client.delete(path.path, recursive))
        return False

    def move_to_trash(self, path: Path) -> Path | None:
        client = self._client
        from hdfs_native import TrashNotEnabledError

        with contextlib.suppress(TrashNotEnabledError), _translated(path):
            place = client.trash(path.path)
            return Path(self.root, place) if place else None
        return None

    def _chmod(self, path: Path, mode: int) -> None:
        with _translated(path):
            self._client.set_permission(path.path, mode)

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        with _translated(path):
            self._client.set_times(path.path, modified, accessed)
