"""How much of its input a program has taken. The task's reader is far ahead of that, by a batch and a pipe."""

import collections
from collections.abc import Callable

import attrs

from hadoopy.core import Source

# Enough to cover what a pipe can hold.
_KEPT_BATCHES = 6


@attrs.frozen
class _Batch:
    data: bytes
    offset: int
    # The reader's count of records, and its progress, before the batch and after it.
    records: tuple[int, int]
    fractions: tuple[float, float]


class Intake:
    def __init__(self, source: Source, encode: Callable[[], bytes], read_so_far: Callable[[], float]) -> None:
        self._source, self._encode, self._read_so_far = source, encode, read_so_far
        self._batches = collections.deque([_Batch(b"", 0, (0, 0), (0.0, 0.0))], _KEPT_BATCHES)
        self._finished = self._in_hand = 0.0
        self.reader_failed = False

    def next_batch(self) -> bytes:
        self.reader_failed = True
        data = self._encode()
        self.reader_failed = False
        if data:
            last = self._batches[-1]
            records, fractions = (last.records[1], self._source.records), (last.fractions[1], self._read_so_far())
            self._batches.append(_Batch(data, last.offset + len(last.data), records, fractions))
        return data

    def progress(self, taken: int) -> float:
        """A program may read far more than one record at a time, so only its earlier reads count as dealt with."""
        batch = self._batch_at(taken)
        start, end = batch.fractions
        if (fraction := start + (end - start) * (taken - batch.offset) / (len(batch.data) or 1)) > self._in_hand:
            self._finished, self._in_hand = self._in_hand, fraction
        return self._finished

    def records(self, taken: int) -> int:
        """How many the program has begun to read, or a few more where records are not lines."""
        batch = self._batch_at(taken)
        first, last = batch.records
        if batch.data.count(b"\n") != last - first:
            return last
        return min(first + batch.data.count(b"\n", 0, max(taken - batch.offset - 1, 0)) + bool(taken), last)

    def _batch_at(self, taken: int) -> _Batch:
        batches = list(self._batches)
        return next((batch for batch in reversed(batches) if batch.offset < taken), batches[0])
