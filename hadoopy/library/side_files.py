"""A task's many output files: a few are written as records come, and the rest one at a time when it closes."""

import contextlib
import io
import posixpath
import struct
import threading
from collections.abc import Callable, Iterator

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.core.scope import current_task
from hadoopy.formats.output_files import OutputPaths
from hadoopy.library.record_spool import freeze, scratch_file, thaw

OPEN_FILES = "hadoopy.output.open.files"
HELD_BYTES = 16 << 20
# In front of each chunk: where the same file's previous chunk starts, or -1, and this one's size.
_CHUNK = struct.Struct("qq")


def inside_output(name: str, conf: Configuration) -> str:
    """`name` as a relative path that stays in the output folder and that no other spelling shares."""
    relative = name
    if folder := OutputPaths.getOutputPath(conf):
        relative = name.removeprefix(f"{folder}/") if ":" in name else name.removeprefix(f"{folder.path}/")
    if relative.startswith("/") or ":/" in relative or ".." in relative.split("/") or "\0" in relative:
        raise ValueError(
            f"The output name {name!r} would leave the job's output folder. "
            "Use a relative path without '..', and clean a name that is made from data."
        )
    folders, leaf = posixpath.split(relative)
    # The leading dot keeps a colon from being read as a scheme's, and an empty name from being read as none.
    return "/".join([".", *(part for part in folders.split("/") if part not in ("", ".")), leaf])


class _Spool:
    """Holds the records of any number of files, in one scratch file."""

    def __init__(self) -> None:
        self._file = scratch_file(1)
        self._held: dict[str, bytearray] = {}
        self._held_bytes = 0
        self._last_chunk: dict[str, int] = {}

    def add(self, name: str, key: object, value: object) -> None:
        record = freeze(key, value)
        self._held.setdefault(name, bytearray()).extend(record)
        self._held_bytes += len(record)
        if self._held_bytes > HELD_BYTES:
            self._flush()

    def _flush(self) -> None:
        for name, records in self._held.items():
            previous, self._last_chunk[name] = self._last_chunk.get(name, -1), self._file.tell()
            self._file.write(_CHUNK.pack(previous, len(records)) + records)
        self._held, self._held_bytes = {}, 0

    def _chunks(self, name: str) -> Iterator[bytes | bytearray]:
        places, start = [], self._last_chunk.get(name, -1)
        while start >= 0:
            self._file.seek(start)
            previous, size = _CHUNK.unpack(self._file.read(_CHUNK.size))
            places.append((start + _CHUNK.size, size))
            start = previous
        for start, size in reversed(places):
            self._file.seek(start)
            yield self._file.read(size)
        yield self._held.pop(name, b"")

    def replay(self, name: str, sink: Sink) -> None:
        for chunk in self._chunks(name):
            records = io.BytesIO(chunk)
            while records.tell() < len(chunk):
                sink.push(*thaw(records))

    def close(self) -> None:
        self._file.close()


class _Waiting(Sink):
    def __init__(self, spool: _Spool, name: str, open_sink: Callable[[], Sink]) -> None:
        self._spool = spool
        self._name = name
        self._open_sink = open_sink

    def put(self, key: object, value: object) -> None:
        self._spool.add(self._name, key, value)

    def close(self) -> None:
        with contextlib.closing(self._open_sink()) as sink:
            self._spool.replay(self._name, sink)


class SideFiles:
    """Any thread may use it. If nobody closes it, the running task does, before its commit."""

    def __init__(self, conf: Configuration) -> None:
        self._conf = conf
        self._most_open = conf.getInt(OPEN_FILES, 64)
        self._by_name: dict[str, Sink] = {}
        self._by_path: dict[str, Sink] = {}
        self._spool: _Spool | None = None
        self._lock = threading.RLock()
        self._closed = False

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def add(self, name: str, open_sink: Callable[[str], Sink]) -> None:
        """Makes sure of the file `name`. `open_sink` is called with a safe form of the name, now or at the close."""
        with self._lock:
            self._check_open(name)
            path = inside_output(name, self._conf)
            if path not in self._by_path:
                self._by_path[path] = self._new_sink(path, open_sink)
            self._by_name[name] = self._by_path[path]

    def _new_sink(self, path: str, open_sink: Callable[[str], Sink]) -> Sink:
        if not self._by_path and (task := current_task()):
            task.resources.push(self._end_of_task)
        name = path if path == "./" or ":" in path else path.removeprefix("./")
        if len(self._by_path) < self._most_open:
            return open_sink(name)
        self._spool = self._spool or _Spool()
        return _Waiting(self._spool, path, lambda: open_sink(name))

    def write(self, name: str, key: object, value: object) -> None:
        with self._lock:
            self._check_open(name)
            self._by_name[name].push(key, value)

    def _check_open(self, name: str) -> None:
        if self._closed:
            raise OSError(f"Cannot write to {name!r}: these outputs were closed. Close them after the last record.")

    def close(self) -> None:
        with self._lock:
            waiting = self._close_open_files()
            for sink in waiting:
                sink.close()
                if task := current_task():
                    task.tick()
            if self._spool:
                self._spool.close()

    def _close_open_files(self) -> list[Sink]:
        """Returns the other files."""
        sinks, self._by_path, self._closed = list(self._by_path.values()), {}, True
        with contextlib.ExitStack() as closing:
            for sink in sinks[: self._most_open]:
                closing.callback(sink.close)
        return sinks[self._most_open :]

    def _end_of_task(self, error_class: type | None, *error: object) -> None:
        # After a failure, nothing here is kept, and the first error is the one to report.
        if error_class:
            with contextlib.suppress(Exception):
                self._close_open_files()
        self.close()
