from typing import Any, Generic, Self

from typing_extensions import TypeVar

from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._segments import Run
from hadoopy.io.writables._serializer import Serializer

K = TypeVar("K", default=Any)
V = TypeVar("V", default=Any)

class Groups(Generic[K, V]):
    """Walks a sorted run group by group. It is also the iterator over the current group's values."""

    key: K
    key_follows_values: bool
    groups: int
    records: int
    records_read: int
    def __init__(self, run: Run, grouping: Ordering, values: Serializer) -> None: ...
    def next_group(self) -> bool:
        """Skips what is left of this group, and sets `key` to the next one's first."""
    def sum_values(self) -> int:
        """The sum of `get()` over what is left of the group."""
    def close(self) -> None:
        """Lets go of the run. An error that cut it short is raised again, in case the reducer caught it."""
    def current_key(self) -> K:
        """`key`, or after the last group that group's, as `cleanup` expects."""
    def current_value(self) -> V: ...
    def hasNext(self) -> bool: ...
    def next(self) -> V: ...
    def iterator(self) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> V: ...
