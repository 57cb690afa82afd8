from hadoopy.core import Source
from hadoopy.formats.feeds import Feed

class FixedLengthSource(Source):
    """The records of `length` bytes that start between the feed's offset and its end, keyed by offset."""

    def __init__(self, feed: Feed, length: int) -> None: ...
