from collections.abc import Iterator
from typing import Any, Generic

from pyarrow import RecordBatch
from typing_extensions import TypeVar

K = TypeVar("K", default=Any)
V = TypeVar("V", default=Any)

class Source(Generic[K, V]):
    """Where a task's records come from. An object that it has handed over is never changed while someone holds it."""

    key: K
    value: V
    records: int
    def advance(self) -> bool:
        """To implement: set `key` and `value` to the next record. False at the end, and on every later call."""
    def pull(self) -> bool:
        """To call: `advance`, counted in `records`."""
    def __iter__(self) -> Iterator[tuple[K, V]]: ...
    def next_batch(self) -> RecordBatch | None:
        """To implement for speed: the next records' values, a few megabytes of them. None from the end on."""
    def pull_batch(self) -> RecordBatch | None:
        """To call: `next_batch`, counted in `records`."""
    def fill(self, key: K, value: V) -> bool:
        """`advance` into the caller's objects, for the old API's `next`."""
    def new_key(self) -> K:
        """An empty key, for the old API's `createKey`."""
    def new_value(self) -> V: ...
    def progress(self) -> float:
        """From 0 to 1. Another thread calls it, so it only reads numbers."""
    def position(self) -> int:
        """The offset of the next record, for the old API's `getPos`."""
    def bytes_read(self) -> int:
        """Bytes taken from files so far, as Hadoop's `Bytes Read` counts them. It works after `close` too."""
    def where(self) -> str | None:
        """The current record's place for an error message, such as `input/b.txt, byte 1042`."""
    def close(self) -> None: ...

class Sink(Generic[K, V]):
    """Where a task's records go."""

    records: int
    def put(self, key: K, value: V) -> None:
        """To implement: take one record, copying what it needs before it returns."""
    def push(self, key: K, value: V) -> None:
        """To call: `put`, counted in `records`."""
    def put_batch(self, keys: object, values: object, count: int) -> None:
        """To implement for speed: take `count` records. Each side is a `pyarrow.Array`, or one object for them all."""
    def push_batch(self, keys: object, values: object, count: int) -> None:
        """To call: `put_batch`, counted in `records`."""
    def close(self) -> None: ...

def copy_records(source: Source, sink: Sink) -> None: ...
