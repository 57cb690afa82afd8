from hadoopy.core import Sink, Source
from hadoopy.formats._fixed import FixedLengthSource
from hadoopy.io import Text

ROW_SIZE: int

class RowSource(FixedLengthSource):
    """Reads each row as two Texts."""

class RowSink(Sink):
    """Writes the bytes of each key and value, with nothing between them."""

    def __init__(self, file: object) -> None: ...

class NumberSource(Source):
    """Counts: the keys are LongWritables, and the values NullWritable."""

    def __init__(self, first: int, count: int) -> None: ...

class Checksum:
    """The sum of the CRC-32s of rows, which is the same in whatever order they come."""

    @property
    def total(self) -> int: ...
    def add(self, key: Text, value: Text, /) -> None: ...

class RowGenerator:
    """The binary rows of the sort benchmark's gensort."""

    def fill(self, number: int, key: Text, value: Text, /) -> None:
        """Makes any row. The one after the last is the quickest."""
