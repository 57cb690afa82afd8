"""A Spark task's connection to its executor."""

import io
import select
from collections.abc import Callable, Iterable
from typing import BinaryIO

from pyspark.serializers import Serializer, pack_long, write_with_length

_CLOSED = select.POLLHUP | getattr(select, "POLLRDHUP", 0)


class TaskKilled(Exception):
    """Spark no longer wants the task."""


class Link:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def shuffle(self, blocks: Iterable[tuple[int, bytes]]) -> None:
        """Writes blocks as Spark's PairwiseRDD reads them. `partitionBy` would gather a thousand in memory first."""
        for partition, block in blocks:
            write_with_length(pack_long(partition), self._stream)
            write_with_length(block, self._stream)

    def descriptor(self) -> int | None:
        """None without Spark's Python daemon. Spark then kills a task by ending this whole process."""
        return None if isinstance(self._stream, io.BufferedRWPair) else self._stream.fileno()


def wait_for(descriptor: int, link: Link | None) -> None:
    """Waits until `descriptor` can be read. Spark kills a task by closing its link, not by a signal."""
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    if executor := link and link.descriptor():
        poll.register(executor, _CLOSED)
    if executor in dict(poll.poll()):
        raise TaskKilled


class LinkSerializer(Serializer):
    """For an RDD whose function returns what is to be done with the link, in place of elements."""

    def dump_stream(self, work: Callable[[Link], None], stream: BinaryIO) -> None:
        work(Link(stream))
