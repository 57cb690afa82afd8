"""One input of a join, read a key at a time."""

import functools
import marshal
from collections.abc import Callable, Iterator
from typing import IO

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.io import NullWritable, Writable
from hadoopy.io.writables._serializer import Serializer, new_instance

Compare = Callable[[object, object], int]
# Makes a row's value anew at each call: a value is in many rows, and a mapper may keep or change the one it gets.
Row = Callable[[], Writable]

# A key's values beyond this many bytes wait on disk.
BATCH_SIZE = 1024 * 1024
_ITEM_OVERHEAD = 48


class _Replay:
    """Strings of bytes that can be gone through many times, in bounded memory."""

    def __init__(self) -> None:
        self._pending: list[bytes] = []
        self._pending_size = 0
        self._batches = 0
        self._file: IO[bytes] | None = None

    def __bool__(self) -> bool:
        return bool(self._pending or self._batches)

    def add(self, item: bytes) -> None:
        self._pending.append(item)
        self._pending_size += len(item) + _ITEM_OVERHEAD
        if self._pending_size >= BATCH_SIZE:
            self._spill()

    def __iter__(self) -> Iterator[bytes]:
        if self._file:
            self._file.seek(0)
            for _ in range(self._batches):
                yield from marshal.loads(marshal.load(self._file))
        yield from self._pending

    def clear(self) -> None:
        self._pending, self._pending_size, self._batches = [], 0, 0
        if self._file:
            self._file.close()
            self._file = None

    def _spill(self) -> None:
        import tempfile

        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        # As one string, a batch comes back in one read; as a list, it would take a read for each item.
        marshal.dump(marshal.dumps(self._pending), self._file)
        self._pending, self._pending_size = [], 0
        self._batches += 1


class TableReader:
    """Holds the values of the key being joined, while its source stands on the first record after them."""

    def __init__(self, source: Source, name: str, conf: Configuration) -> None:
        self.source = source
        self.name = name
        self.has_next = source.advance()
        self._serializer = Serializer(type(source.value) if self.has_next else NullWritable, conf)
        self._conf = conf
        self._values = _Replay()

    def gather(self, key: object, compare: Compare) -> None:
        """Takes the values of `key`, which no table's next key is below."""
        self._values.clear()
        while self.has_next and (order := compare(self.source.key, key)) <= 0:
            if order < 0:
                raise OSError(
                    f"The join's table {self.name} is not sorted: the key {self.source.key} follows {key} at "
                    f"{self.source.where() or 'its current record'}. Sort every table in the order of the join's keys."
                )
            self._values.add(self._serializer.dumps(self.source.value))
            self.has_next = self.source.advance()

    def has_rows(self) -> bool:
        return bool(self._values)

    def rows(self) -> Iterator[Row]:
        return (functools.partial(self._serializer.loads, data) for data in self._values)

    def blank(self) -> Writable:
        return new_instance(self._serializer.writable_class, self._conf)

    def close(self) -> None:
        self._values.clear()
        self.source.close()
