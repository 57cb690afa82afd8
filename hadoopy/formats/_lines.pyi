from hadoopy.core import Sink, Source
from hadoopy.formats.feeds import Feed
from hadoopy.io.streams.file_adapters import ByteSink

RECORD_LIMIT: str

class LineSource(Source):
    """The lines of one split, keyed by offset.

    A line that takes `skip_size` bytes or more is passed over, and one of more than `limit` is an error. With
    `keyed_by_skipped`, the line after skipped ones has the offset of the first of them, as in Hadoop's new API.
    """

    def __init__(
        self, feed: Feed, delimiter: bytes | None, skip_size: int, limit: int, keyed_by_skipped: bool
    ) -> None: ...

class KeyValueSource(LineSource):
    """Lines cut in two at the first `separator`."""

    def __init__(
        self, separator: bytes, feed: Feed, delimiter: bytes | None, skip_size: int, limit: int, keyed_by_skipped: bool
    ) -> None: ...

class TextSink(Sink):
    """Prints each record as a line of `file`, which it closes."""

    def __init__(self, file: ByteSink, separator: bytes, buffered: bool = True) -> None: ...
