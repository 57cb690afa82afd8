"""Map output on disk, and the merge that turns one partition of it into a single sorted run.

A map's file holds a segment for each partition of each spill: blocks, each behind its 4-byte size, and then the size of
the largest before compression and the number of records. The file ends with a table of (start, end, Hadoop's size) by
partition and then by spill, then the number of spills and the table's offset.
"""

import array
import contextlib
import functools
import os
import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

import attrs

from hadoopy.core import settings
from hadoopy.core.counters import TaskCounter
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._segments import MergedRun, Run, SegmentRun, SegmentWriter
from hadoopy.core.shuffle.declared import wrong_type
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._values import serializer_for
from hadoopy.java.classes import is_stock
from hadoopy.util import ReflectionUtils

# Hadoop ends each map's share of a partition with two end marks and a checksum, and counts them as shuffled.
SHARE_OVERHEAD = 6
# A merge holds a block of each segment, and a block is as large as its largest record.
MERGE_BYTES = 128 << 20
_BLOCK_SIZE = struct.Struct("!I")
_SUMMARY = struct.Struct("!Iq")
_ROW = struct.Struct("=3q")
_TRAILER = struct.Struct("=2q")


class Segment(NamedTuple):
    path: str
    start: int
    end: int

    def read(self, position: int, size: int) -> bytes:
        """Keeps no file open, so a merge may be wider than the limit on descriptors."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            data = os.pread(descriptor, size, position)
        finally:
            os.close(descriptor)
        if len(data) < size:
            raise OSError(f"the map output {self.path} was cut short at byte {position + len(data)}")
        return data

    def size_at(self, position: int) -> int:
        return _BLOCK_SIZE.unpack(self.read(position, _BLOCK_SIZE.size))[0]

    def summary(self) -> tuple[int, ...]:
        """The size of its largest block, and its number of records."""
        return _SUMMARY.unpack(self.read(self.end - _SUMMARY.size, _SUMMARY.size)) if self.end > self.start else (0, 0)


@attrs.frozen(eq=False, repr=False)
class Share:
    """What one map wrote for one reducer, in the order of its spills."""

    segments: list[Segment]
    hadoop_bytes: int


def read_share(path: str, partition: int) -> Share:
    with open(path, "rb", buffering=0) as file:
        file.seek(-_TRAILER.size, os.SEEK_END)
        spills, table = _TRAILER.unpack(file.read())
        size = spills * _ROW.size
        rows = list(_ROW.iter_unpack(os.pread(file.fileno(), size, table + partition * size)))
    segments = [Segment(path, start, end) for start, end, _ in rows if end > start]
    return Share(segments, SHARE_OVERHEAD + sum(row[2] for row in rows))


class Shuffle:
    """How one task's job serializes, orders and compresses map output."""

    def __init__(self, task: Task) -> None:
        self.task = task
        conf = task.conf
        self.keys, self.values = self.serializers("mapper")
        self.ordering = self.ordering_by(settings.SORT_COMPARATOR)
        compress = conf.getBoolean(settings.COMPRESS_MAP_OUTPUT, False)
        self._codec = ReflectionUtils.newInstance(settings.map_output_codec(conf), conf) if compress else None
        self._combiner_serializers: tuple[Serializer, Serializer] | None = None

    def serializers(self, step: str) -> tuple[Serializer, Serializer]:
        def make(cls: type, part: str) -> Serializer:
            return serializer_for(cls, conf, functools.partial(wrong_type, step, part, cls), is_key=part == "key")

        conf = self.task.conf
        return make(settings.map_output_key_class(conf), "key"), make(settings.map_output_value_class(conf), "value")

    def ordering_by(self, setting: str) -> Ordering:
        return Ordering(settings.comparator(self.task.conf, setting, self.task.dialect), self.keys, self.task.tick)

    def is_summed_by(self, combiner: type | None) -> bool:
        """Whether `combiner` is a stock sum reducer of the job's value class, so that the collector can do its work."""
        if combiner is None or not is_stock(combiner):
            return False
        return getattr(combiner, "_sum_class", None) is self.values.writable_class

    def write_segment(self, file: BinaryIO, fill: Callable[[SegmentWriter], None]) -> tuple[int, int, int]:
        """Appends what `fill` writes, and gives its start, its end and its size by Hadoop's count."""
        start, largest = file.tell(), 0

        def write_block(block: bytes) -> None:
            nonlocal largest
            largest = max(largest, len(block))
            block = self._codec.compress(block) if self._codec else block
            file.write(_BLOCK_SIZE.pack(len(block)))
            file.write(block)
            self.task.tick()

        self._combiner_serializers = self._combiner_serializers or self.serializers("combiner")
        writer = SegmentWriter(write_block, *self._combiner_serializers)
        fill(writer)
        writer.flush()
        if largest:
            file.write(_SUMMARY.pack(largest, writer.written))
        self.task.counter(TaskCounter.SPILLED_RECORDS).increment(writer.written)
        return start, file.tell(), file.tell() - start if self._codec else writer.hadoop_bytes

    def _blocks(self, segment: Segment) -> Iterator[bytes]:
        position = segment.start
        while position < segment.end - _SUMMARY.size:
            size = segment.size_at(position)
            position += _BLOCK_SIZE.size + size
            yield self._unpacked(segment.read(position - size, size))

    def _unpacked(self, block: bytes) -> bytes:
        return self._codec.decompress(block) if self._codec else block

    def _batches(self, segments: list[Segment]) -> list[list[Segment]]:
        """Neighbours that can be merged at once: at least two, so that every pass leaves fewer."""
        fan_in = self.task.conf.getInt(settings.SORT_FACTOR, 100)
        batches: list[list[Segment]] = [[]]
        held = 0
        for segment in segments:
            held += (size := segment.summary()[0])
            if len(batches[-1]) >= 2 and (len(batches[-1]) >= fan_in or held > MERGE_BYTES):
                batches.append([])
                held = size
            batches[-1].append(segment)
        return batches

    def _runs(self, segments: list[Segment]) -> list[SegmentRun]:
        return [SegmentRun(self._blocks(segment)) for segment in segments]

    def _merged(self, runs: list[SegmentRun]) -> Run:
        return runs[0] if len(runs) == 1 else MergedRun(runs, self.ordering)

    def merge(self, segments: list[Segment]) -> Run:
        """One run of all `segments`, read in bounded memory. Equal keys keep the segments' order."""
        previous = ""
        while len(batches := self._batches(segments)) > 1:
            os.makedirs(self.task.scratch, exist_ok=True)
            path = os.path.join(self.task.scratch, f"merge-{len(segments)}")
            with open(path, "wb") as file:
                segments = [self._rewrite(batch, file, path) for batch in batches]
            with contextlib.suppress(FileNotFoundError):
                os.remove(previous)
            previous = path
        runs, total = self._runs(segments), sum(segment.summary()[1] for segment in segments)
        self.task.progress = lambda: sum(run.passed for run in runs) / total if total else 0.0
        return self._merged(runs)

    def _rewrite(self, segments: list[Segment], file: BinaryIO, path: str) -> Segment:
        start, end, _ = self.write_segment(file, lambda writer: writer.copy(self._merged(self._runs(segments))))
        return Segment(path, start, end)


class MapOutputFile:
    """Takes a map's spills. They are left unmerged, since the reducer has to merge in any case."""

    def __init__(self, shuffle: Shuffle, file: BinaryIO, partitions: int) -> None:
        self._shuffle = shuffle
        self._file = file
        self._rows = [array.array("q") for _ in range(partitions)]
        self._spills = 0
        self.hadoop_bytes = SHARE_OVERHEAD * partitions

    def add_spill(self, fills: dict[int, Callable[[SegmentWriter], None]]) -> None:
        for partition, rows in enumerate(self._rows):
            row = self._shuffle.write_segment(self._file, fills[partition]) if partition in fills else (0, 0, 0)
            rows.extend(row)
            self.hadoop_bytes += row[2]
        self._spills += 1

    def finish(self) -> None:
        table = self._file.tell()
        self._file.writelines(rows.tobytes() for rows in self._rows)
        self._file.write(_TRAILER.pack(self._spills, table))
