"""HDFS, through the hdfs-native client: no JVM."""

import contextlib
import functools
import io
import os
import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from hadoopy.fs.errors import already_exists, not_empty, not_found, parent_is_file
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.path import Path
from hadoopy.fs.remote import client_for, open_ranges, require_extra, seconds
from hadoopy.fs.status import FileStatus
from hadoopy.fs.store import user_name

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CLIENT_SETTINGS = ("dfs.", "hadoop.security.")
_CONNECT_TIMEOUT = "ipc.client.connect.timeout"
_REMOTE_ERROR = re.compile(r'RPCError\("[\w.]*?(\w+)", "(.*?)(?:\\n|"\))')
_POOL_SECONDS = 3.2

# When each process, this one or one that it was forked from, last read data.
_last_reads: dict[int, float] = {}

# A file closes itself when it is collected, which must not happen in a forked child.
_open_files: dict[int, Any] = {}


def _library() -> Any:
    return require_extra("hdfs_native", "hdfs", "hdfs")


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
    def __init__(self, path: Path, file: Any, position: int) -> None:
        self._path = path
        self._pid = os.getpid()
        self._key = id(file)
        _open_files[self._key] = file
        self._position = position

    @property
    def _file(self) -> Any:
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

    @functools.cached_property
    def _target(self) -> tuple[str, frozenset[tuple[str, str]], str]:
        """The address, settings and user that a client is made for. It finds the user by itself."""
        settings = {name: self.conf.get(name, "") for name, _ in self.conf if name.startswith(_CLIENT_SETTINGS)}
        address = self.root.authority
        if f"dfs.ha.namenodes.{address}" not in settings:
            # With no second name node to turn to, the client would spend minutes trying the first one again.
            settings.setdefault("dfs.client.failover.max.attempts", "2")
            address += ":8020" if self.getUri().getPort() < 0 else ""
        return address, frozenset(settings.items()), user_name()

    @property
    def _client(self) -> Any:
        return client_for(("answering", self._target), self._connect)

    def _connect(self) -> Any:
        native, (address, settings, _) = _library(), self._target
        try:
            # Kept even if it fails: left as garbage, it could be collected in a forked child, which would hang.
            client = client_for(self._target, lambda: native.Client(f"hdfs://{address}", dict(settings)))
            _first_answer(client).result(seconds(_CONNECT_TIMEOUT, self.conf.get(_CONNECT_TIMEOUT, "10s")))
        except (OSError, RuntimeError) as error:
            raise ConnectionError(
                f"HDFS at {address} does not answer ({str(error)[:300] or 'timed out'}). "
                "Check the address and fs.defaultFS, and that the name node is running"
            ) from None
        return client

    def _block_size(self) -> int:
        return self.conf.getLongBytes("dfs.blocksize", 128 << 20)

    def _describe(self, path: Path, facts: Any) -> FileStatus:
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
            file = self._client.read(path.path)

        def fetch(offset: int, count: int) -> bytes:
            with _translated(path), _own_connections():
                return bytes(file.read_range(offset, count))

        return open_ranges(str(path), file.size, fetch)

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        client = self._client
        options = _library().WriteOptions(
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
        disabled = _library().TrashNotEnabledError
        with contextlib.suppress(disabled), _translated(path):
            place = self._client.trash(path.path)
            return Path(self.root, place) if place else None
        return None

    def _chmod(self, path: Path, mode: int) -> None:
        with _translated(path):
            self._client.set_permission(path.path, mode)

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        with _translated(path):
            self._client.set_times(path.path, modified, accessed)


def _first_answer(client: Any) -> Future[Any]:
    """Asks in a thread that can be left behind, since the client's calls cannot be interrupted."""
    answer: Future[Any] = Future()

    def ask() -> None:
        try:
            answer.set_result(client.get_file_info("/"))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return answer
