"""What HDFS and S3 share: ranged reading, and the rules for clients."""

import importlib
import io
import os
import re
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar, cast

from hadoopy.fs.errors import UnsupportedFileSystemException

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

T = TypeVar("T")

_FIRST_RANGE = 1 << 18
_LARGEST_RANGE = 1 << 23
_SECONDS = {"": 0.001, "ms": 0.001, "s": 1, "m": 60, "h": 3600}

# A forked child keeps its parent's entries, unused: closing one would wait for threads that the child does not have.
_clients: dict[tuple[int, Hashable], Any] = {}


def client_for(key: Hashable, connect: Callable[[], T]) -> T:
    """This process's client for `key`, made on first use."""
    own = os.getpid(), key
    client: T = _clients[own] if own in _clients else _clients.setdefault(own, connect())
    return client


def require_extra(module: str, extra: str, scheme: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError as error:
        raise UnsupportedFileSystemException(
            f'{scheme}:// paths need the {extra} extra ({error}). In hadoopy\'s folder, run: pip install ".[{extra}]"'
        ) from None


def seconds(setting: str, value: str) -> float:
    """Hadoop's durations: milliseconds, or a number with a unit."""
    if not (match := re.fullmatch(r"(\d+)\s*(ms|s|m|h|)", value.strip().lower())):
        raise ValueError(f"{setting} is {value!r}; give milliseconds, or a time such as 30s")
    return int(match[1]) * _SECONDS[match[2]]


def open_ranges(name: str, size: int, fetch: Callable[[int, int], bytes]) -> BinaryIO:
    """A seekable file over `fetch(offset, count)`, which may give fewer bytes than it is asked for."""
    return cast(BinaryIO, io.BufferedReader(_RangeReader(name, size, fetch)))


class _RangeReader(io.RawIOBase):
    """Ranges start small and grow while the reading is in order, so a peek is cheap and a scan is quick."""

    def __init__(self, name: str, size: int, fetch: Callable[[int, int], bytes]) -> None:
        self.name = name
        self._size = size
        self._fetch = fetch
        self._position = 0
        self._held = memoryview(b"")
        self._held_start = 0
        self._range = _FIRST_RANGE

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError(f"Cannot seek to the negative offset {position} in {self.name}")
        self._position = position
        return position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if self._position >= self._size:
            return 0
        if not 0 <= self._position - self._held_start < len(self._held):
            self._hold_next()
        target = memoryview(buffer).cast("B")
        piece = self._held[self._position - self._held_start :][: len(target)]
        target[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)

    def _hold_next(self) -> None:
        in_order = bool(self._held) and self._position == self._held_start + len(self._held)
        self._range = min(self._range * 4, _LARGEST_RANGE) if in_order else _FIRST_RANGE
        self._held = memoryview(self._fetch(self._position, min(self._range, self._size - self._position)))
        self._held_start = self._position
        if not self._held:
            raise OSError(f"{self.name} ended at byte {self._position} of {self._size}: it changed while it was read")
