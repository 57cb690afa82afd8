from collections.abc import Callable

from hadoopy.core._records import Sink
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._segments import Run
from hadoopy.io.writables._order import Router
from hadoopy.io.writables._serializer import Serializer

class Collector(Sink):
    """Holds up to `limit` bytes, then calls `spill` with a sorted run for each partition that has records."""

    output_bytes: int
    def __init__(
        self,
        ordering: Ordering,
        values: Serializer,
        router: Router | None,
        partitions: int,
        limit: int,
        spill: Callable[[list[tuple[int, Run]]], None],
        adds_up: bool = False,
    ) -> None:
        """`adds_up` promises that `spill` wants only the sum and the number of each key's values."""
    def release(self) -> None:
        """Frees the buffer, with whatever `close` has not spilled, and refuses further records."""
