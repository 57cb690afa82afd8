"""Reads a key's values more than once."""

from collections.abc import Iterable
from typing import Any, Generic, Self

from hadoopy.core.scope import current_task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.type_parameters import V
from hadoopy.java.object_model import JavaIterator, Parameterized
from hadoopy.library.record_spool import freeze, scratch_file, thaw

BUFFER_SIZE = "mapreduce.reduce.markreset.buffer.size"
_NOTHING: Any = object()


class MarkableIterator(Parameterized, Generic[V]):
    """Lets a reducer go back to an earlier value. Marked values that outgrow memory wait on disk."""

    def __init__(self, itr: Iterable[V]) -> None:
        self._values = itr if isinstance(itr, Groups) else JavaIterator(itr)
        self._log: Any = None
        self._mark: int | None = None
        # Offsets in the log: of the value handed over last, of the next one, and of the log's end.
        self._current = self._next = self._end = 0
        # The value handed over last, while it is not in the log.
        self._unlogged = _NOTHING

    def hasNext(self) -> bool:
        return self._next < self._end or self._values.hasNext()

    def next(self) -> V:
        if self._next < self._end:
            return self._replay()
        self._unlogged = value = self._values.next()
        if self._mark is not None:
            self._append()
        return value

    def _replay(self) -> V:
        self._log.seek(self._next)
        _, value = thaw(self._log)
        self._current, self._next = self._next, self._log.tell()
        return value

    def _append(self) -> None:
        if self._log is None:
            task = current_task()
            self._log = scratch_file(max(task.conf.getInt(BUFFER_SIZE, 16 << 20), 1) if task else 16 << 20)
        self._log.seek(self._end)
        self._log.write(freeze(None, self._unlogged))
        self._current, self._unlogged = self._end, _NOTHING
        self._next = self._end = self._log.tell()

    def mark(self) -> None:
        """Marks the value that `next` returned last, or the first one if it has not been called."""
        if self._unlogged is not _NOTHING:
            self._end = 0
            self._append()
        self._mark = self._current

    def reset(self) -> None:
        """Makes `next` return the marked value again, and those after it. The reducer's key does not go back."""
        if self._mark is None:
            raise OSError("Reset called without a previous mark")
        self._current = self._next = self._mark

    def clearMark(self) -> None:
        """Stops keeping values. Those that `reset` has brought back are still handed over."""
        self._mark = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> V:
        if not self.hasNext():
            raise StopIteration
        return self.next()

    def __del__(self) -> None:
        if getattr(self, "_log", None):
            self._log.close()
