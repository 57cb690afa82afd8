"""Open files go as their descriptors, which a launcher on this machine is handed under the same numbers."""

import contextlib
import functools
import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.definitions import Reduced, Step, call
from hadoopy.runners.processes.files import open_descriptors, raw_file_of

if TYPE_CHECKING:
    import numpy

_CHUNK = 1 << 20
# Where each kind of compressed file keeps the file under it, and the argument by which it is given one.
_COMPRESSED = {"gzip": ("fileobj", "fileobj"), "bz2": ("_fp", "filename"), "lzma": ("_fp", "filename")}


def is_file(stream: io.IOBase) -> bool:
    """Whether it is of a kind that pickle refuses."""
    return type(stream).__module__ in ("_io", *_COMPRESSED) and not isinstance(stream, io.StringIO | io.BytesIO)


class SentFiles:
    def __init__(self) -> None:
        self.objects: list[io.IOBase] = []
        # Each with its turn: a stream that lies over another must seek after it.
        self._seeks: list[tuple[int, io.IOBase, int]] = []

    def reduce(self, file: io.IOBase) -> Reduced:
        if file.closed:
            raise TypeError("it is closed")
        if isinstance(file, io.TextIOWrapper):
            return self._reduce_text(file)
        if type(file).__module__ in _COMPRESSED:
            return self._reduce_compressed(file)
        if not (raw := raw_file_of(file)):
            raise TypeError("it is not a file on disk")
        self.objects.append(file)
        if file is raw:
            return _raw_file, (raw.fileno(), raw.mode, raw.name)
        self._keep_position(0, file)
        return type(file), (raw,)

    def _reduce_text(self, file: io.TextIOWrapper) -> Reduced:
        if not raw_file_of(file) and not isinstance(file.buffer, io.BytesIO):
            _file_under(file.buffer)
        self.objects.append(file)
        self._keep_position(3, file)
        # Its rule for line ends shows only to the garbage collector, as the string after the encoding's name.
        newline = [each for each in gc.get_referents(file) if isinstance(each, str)][1]
        arguments = file.buffer, file.encoding, file.errors, None if newline.strip("\r\n") else newline
        return io.TextIOWrapper, arguments, dict(vars(file)), None, None, rebuilding.set_state

    def _reduce_compressed(self, file: io.IOBase) -> Reduced:
        """A task decompresses its way to where the program was."""
        under, (_, argument) = _file_under(file), _COMPRESSED[type(file).__module__]
        self._seeks += [(1, under, 0), (2, file, file.tell())]
        return _decompressed, (type(file), {"mode": "rb", argument: under})

    def _keep_position(self, turn: int, file: io.IOBase) -> None:
        if file.readable() and file.seekable():
            position, raw = _position(file), raw_file_of(file)
            file.flush()
            # The descriptor is further on than the file object if that has read ahead into its buffer.
            if not raw or position != raw.tell():
                self._seeks.append((turn, file, position))

    def descriptors(self) -> Iterator[int]:
        return (raw.fileno() for raw in map(raw_file_of, self.objects) if raw)

    def preparations(self) -> list[Step]:
        """What each attempt must call once it has descriptors of its own."""
        seeks = sorted(self._seeks, key=lambda seek: seek[0])
        return [call(functools.partial, file.seek, position) for _, file, position in seeks]


def _decompressed(kind: Callable[..., io.IOBase], arguments: dict[str, object]) -> io.IOBase:
    return kind(**arguments)


def reduce_mapped(array: "numpy.memmap") -> Reduced | None:
    """A task maps the same file, where pickle would copy it all into memory. None if it is no longer the file's."""
    if array.mode == "c" or not array.filename or not _is_open(array.filename):
        return None
    whole = array
    while isinstance(whole.base, type(array)):
        whole = whole.base
    mapping = str(whole.filename), "u1", "r" if whole.mode == "r" else "r+", whole.offset, (whole.nbytes,)
    start = array.ctypes.data - whole.ctypes.data
    return _view, (call(type(array), *mapping), array.shape, array.dtype, start, array.strides)


def _is_open(path: str) -> bool:
    """A mapping keeps a descriptor of its file, which a file that has since taken the same name would lack."""
    for descriptor in open_descriptors():
        with contextlib.suppress(OSError):
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return True
    return False


def _view(
    whole: "numpy.memmap", shape: tuple[int, ...], dtype: "numpy.dtype", start: int, strides: tuple[int, ...]
) -> object:
    import numpy

    view = numpy.ndarray.__new__(type(whole), shape, dtype, whole, start, strides)
    vars(view).update(vars(whole))
    return view


def _file_under(compressed: object) -> io.IOBase:
    under = getattr(compressed, _COMPRESSED.get(type(compressed).__module__, [""])[0], None)
    if not isinstance(under, io.IOBase) or not raw_file_of(under):
        raise TypeError("it is not a file on disk")
    if under.writable():
        raise TypeError("tasks cannot share a compressed file's compressor")
    return under


def _raw_file(descriptor: int, mode: str, name: str | int) -> io.FileIO:
    # The descriptor itself appends. Mode "a" would also move the position, which is still the driver's.
    raw = io.FileIO(descriptor, mode.replace("a", "w"), closefd=False)
    raw.name = name
    return raw


def _position(file: io.IOBase) -> int:
    try:
        return file.tell()
    except OSError:
        if not isinstance(file, io.TextIOWrapper):
            raise
        # A text file does not tell once it has been iterated over, so count what is left of it.
        left = _skip(file, sys.maxsize)
        file.seek(0)
        whole = _skip(file, sys.maxsize)
        file.seek(0)
        _skip(file, whole - left)
        return file.tell()


def _skip(file: io.TextIOWrapper, most: int) -> int:
    count = 0
    while count < most and (text := file.read(min(most - count, _CHUNK))):
        count += len(text)
    return count
