"""The files that the program has open. An inherited descriptor shares its position, so each task reopens it."""

import contextlib
import fcntl
import functools
import gc
import io
import itertools
import os
import stat
from collections.abc import Collection, Iterable
from typing import NoReturn

import attrs

_COMPRESSORS = ("gzip", "bz2", "lzma", "compression", "backports")
_BUFFERED = (io.BufferedReader, io.BufferedWriter, io.BufferedRandom)
_WRITERS = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_KEPT_FLAGS = os.O_ACCMODE | os.O_APPEND


def open_descriptors() -> list[int]:
    for listing in ("/proc/self/fd", "/dev/fd"):
        with contextlib.suppress(OSError):
            return [number for number in map(int, os.listdir(listing)) if _flags(number) is not None]
    return [number for number in range(min(os.sysconf("SC_OPEN_MAX"), 1 << 14)) if _flags(number) is not None]


def _flags(descriptor: int) -> int | None:
    try:
        return fcntl.fcntl(descriptor, fcntl.F_GETFL)
    except OSError:
        return None


def identity_of(descriptor: int) -> tuple[int, int] | None:
    with contextlib.suppress(OSError):
        facts = os.fstat(descriptor)
        return facts.st_dev, facts.st_ino
    return None


def may_have_a_buffer(descriptor: int) -> bool:
    """Whether it is open for writing, and is not merely a pipe that the program's own parent left to it."""
    with contextlib.suppress(OSError):
        is_writable = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
        return is_writable and (os.path.isfile(descriptor) or not os.get_inheritable(descriptor))
    return False


def raw_file_of(file: object) -> io.FileIO | None:
    """The system's file under what `open` returned. Any other kind of stream, or a closed one, has none."""
    with contextlib.suppress(ValueError):  # detached
        if isinstance(file, io.TextIOWrapper):
            file = file.buffer
        if isinstance(file, _BUFFERED):
            file = file.raw
    return file if type(file) is io.FileIO and not file.closed else None


@attrs.frozen(eq=False, repr=False)
class _Place:
    flags: int
    position: int
    size: int
    identity: tuple[int, int] | None


class OpenFiles:
    """The program's `descriptors` as they stand, and its file objects, flushed so that nothing is repeated."""

    def __init__(self, descriptors: Iterable[int], objects: Collection[io.IOBase]) -> None:
        self._writers = [file for file in objects if (raw := raw_file_of(file)) and raw.writable()]
        self._compressors = [file for file in objects if _compresses(file)]
        for file in self._writers:
            # The program will hear of a fault when it next uses the file.
            with contextlib.suppress(OSError, ValueError):
                file.flush()
        self.places: dict[int, _Place] = {}
        for descriptor in descriptors:
            with contextlib.suppress(OSError):
                if stat.S_ISREG((facts := os.fstat(descriptor)).st_mode):
                    flags, position = fcntl.fcntl(descriptor, fcntl.F_GETFL), os.lseek(descriptor, 0, os.SEEK_CUR)
                    self.places[descriptor] = _Place(
                        flags & _KEPT_FLAGS, position, facts.st_size, (facts.st_dev, facts.st_ino)
                    )

    def separate(self) -> None:
        """In an attempt's process: gives it positions of its own, where the program's were."""
        raws = {raw.fileno(): raw for raw in map(raw_file_of, self._writers) if raw}
        for descriptor, place in self.places.items():
            # Another thread of the program may have closed it as the job was being submitted.
            if identity_of(descriptor) != place.identity:
                continue
            raw = None if place.flags & os.O_APPEND else raws.get(descriptor)
            if place.flags & os.O_ACCMODE != os.O_WRONLY:
                _separate(descriptor, place, raw)
            elif raw:
                # The shared position keeps tasks from writing over each other, so it serves until a task seeks.
                vars(raw)["seek"] = functools.partial(_first_seek, raw, place)
        for file in self._writers:
            # Otherwise a full buffer could part a line from its end, and another task's line come between.
            if isinstance(file, io.TextIOWrapper) and not file.closed:
                file.reconfigure(line_buffering=True)
        for file in self._compressors:
            vars(file)["write"] = _refuse_compressed

    def flush(self) -> None:
        """An attempt's process skips Python's exit, which would flush these and the files that the task left open."""
        opened_since = filter(_is_on_disk, instances_among(gc.get_objects(), _WRITERS))
        for file in (*self._writers, *opened_since):
            if isinstance(file, io.IOBase) and raw_file_of(file):
                file.flush()


def instances_among(objects: list[object], kinds: Iterable[type]) -> list[object]:
    # By identity, since any library's metaclass may have its own ideas of hashing.
    return list(itertools.compress(objects, map(set(map(id, kinds)).__contains__, map(id, map(type, objects)))))


def _is_on_disk(file: object) -> bool:
    raw = raw_file_of(file)
    return raw is not None and raw.writable() and os.path.isfile(raw.fileno())


def _separate(descriptor: int, place: _Place, writer: io.FileIO | None) -> None:
    # A file whose rights have changed since it was opened cannot be opened again, and stays shared.
    with contextlib.suppress(PermissionError, io.UnsupportedOperation):
        own = _reopened(descriptor, place.flags)
        if writer:
            _Writes(writer, os.dup(descriptor), place.size)
        os.lseek(own, place.position, os.SEEK_SET)
        os.dup2(own, descriptor, os.get_inheritable(descriptor))
        os.close(own)


def _first_seek(raw: io.FileIO, place: _Place, offset: int, whence: int = os.SEEK_SET) -> int:
    if whence != os.SEEK_SET:
        return io.FileIO.seek(raw, offset, whence)
    del vars(raw)["seek"]
    _separate(raw.fileno(), place, raw)
    return raw.seek(offset)


def _reopened(descriptor: int, flags: int) -> int:
    with contextlib.suppress(FileNotFoundError):
        return os.open(f"/proc/self/fd/{descriptor}", flags)
    # macOS knows the path, if the file still has one.
    with contextlib.suppress(OSError, KeyError):
        path = fcntl.fcntl(descriptor, vars(fcntl)["F_GETPATH"], bytes(1024)).rstrip(b"\0")
        if os.path.samestat(os.stat(path), os.fstat(descriptor)):
            return os.open(path, flags)
    import tempfile

    with tempfile.TemporaryFile() as copy:
        while data := os.pread(descriptor, 1 << 20, copy.tell()):
            copy.write(data)
        if flags & os.O_APPEND:
            raise io.UnsupportedOperation("what is added to a copy would be lost")
        return os.dup(copy.fileno())


class _Writes:
    """Has a task write where it asks to by `seek`. What it merely adds goes after whatever others have added."""

    def __init__(self, raw: io.FileIO, shared: int, size: int) -> None:
        self._own, self._shared, self._size = raw.fileno(), shared, size
        self._placed = False
        # A buffered file looks these up on its raw file at each call.
        vars(raw).update(write=self._write, seek=self._seek)

    def _seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence != os.SEEK_CUR:
            self._placed = whence == os.SEEK_SET and offset >= self._size
        return os.lseek(self._own, offset, whence)

    def _write(self, data: bytes) -> int:
        position = os.lseek(self._own, 0, os.SEEK_CUR)
        if self._placed or position < self._size:
            os.lseek(self._own, count := os.pwrite(self._shared, data, position), os.SEEK_CUR)
            return count
        if os.lseek(self._shared, 0, os.SEEK_CUR) >= self._size:
            # This moves the driver's position too, so that it does not write over these bytes.
            count = os.write(self._shared, data)
        else:
            flags = fcntl.fcntl(self._own, fcntl.F_GETFL)
            fcntl.fcntl(self._own, fcntl.F_SETFL, flags | os.O_APPEND)
            count = os.write(self._own, data)
            fcntl.fcntl(self._own, fcntl.F_SETFL, flags)
        os.lseek(self._own, 0, os.SEEK_END)
        return count


def _compresses(file: object) -> bool:
    with contextlib.suppress(ValueError):
        inner = file.buffer if isinstance(file, io.TextIOWrapper) else file
        is_compressed = type(inner).__module__.partition(".")[0] in _COMPRESSORS
        return is_compressed and isinstance(inner, io.IOBase) and not inner.closed and inner.writable()
    return False


def _refuse_compressed(data: object) -> NoReturn:
    raise OSError(
        "a task cannot write to a compressed file that the program opened, since tasks cannot share its compressor. "
        "Open a file for each task in setup, or use MultipleOutputs"
    )
