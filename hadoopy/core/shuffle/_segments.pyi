from collections.abc import Callable, Iterable

from hadoopy.core._records import Sink
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.io.writables._serializer import Serializer

class Run:
    """Serialized records in key order, which can be read once."""

class SegmentWriter(Sink):
    """Packs records, given in order, into blocks that it hands to `emit`."""

    written: int
    hadoop_bytes: int
    """What the records would take in Hadoop's own map output files, which is what its counters report."""
    def __init__(self, emit: Callable[[bytes], object], keys: Serializer, values: Serializer) -> None: ...
    def copy(self, run: Run) -> None: ...
    def flush(self) -> None: ...

class SegmentRun(Run):
    passed: int
    """How many records came before the current one."""
    def __init__(self, blocks: Iterable[bytes]) -> None: ...

class MergedRun(Run):
    def __init__(self, runs: Iterable[Run], ordering: Ordering) -> None: ...
