"""Map output as Spark's shuffle carries it.

What one map wrote for one reducer is a table (Hadoop's size, the number of segments, each one's size) and then the
segments. That is cut into blocks, each of which says where it belongs, so they may arrive in any order.
"""

import os
import struct
from collections.abc import Iterable, Iterator

from hadoopy.core.shuffle.spills import Segment, Share, read_share

BLOCK_SIZE = 1 << 20
# The map's number, whether Spark may have run it before, the size of the whole, and this block's offset in it.
_LABEL = struct.Struct("!i?qq")
_TABLE_START = struct.Struct("!qq")


def cut(path: str, partitions: int, map_number: int, repeated: bool) -> Iterator[tuple[int, bytes]]:
    """Each block of a map's output file, with its partition."""
    with open(path, "rb", buffering=0) as file:
        for partition in range(partitions):
            share = read_share(path, partition)
            sizes = [segment.end - segment.start for segment in share.segments]
            table = struct.pack(f"!{2 + len(sizes)}q", share.hadoop_bytes, len(sizes), *sizes)
            total, offset = len(table) + sum(sizes), 0
            for data in _filled(table, file.fileno(), share.segments):
                yield partition, _LABEL.pack(map_number, repeated, total, offset) + data
                offset += len(data)


def nothing(partitions: int, map_number: int, repeated: bool) -> Iterator[tuple[int, bytes]]:
    """The blocks of a map that was given up."""
    return ((partition, _LABEL.pack(map_number, repeated, 0, 0)) for partition in range(partitions))


def _filled(block: bytes, descriptor: int, segments: list[Segment]) -> Iterator[bytes]:
    for path, position, end in segments:
        while position < end:
            if len(block) >= BLOCK_SIZE:
                yield block
                block = b""
            if not (data := os.pread(descriptor, min(BLOCK_SIZE - len(block), end - position), position)):
                raise OSError(f"the map output {path} was cut short at byte {position}")
            block += data
            position += len(data)
    yield block


class Spool:
    """One reducer's blocks, put together in a file on its own disk."""

    def __init__(self, path: str, blocks: Iterable[bytes]) -> None:
        self._path = path
        self._starts: dict[int, int] = {}
        self.has_repeated_map = False
        self.lost_maps = 0
        end = 0
        with open(path, "wb") as file:
            for block in blocks:
                map_number, repeated, total, offset = _LABEL.unpack_from(block)
                self.has_repeated_map |= repeated
                if not total:
                    self.lost_maps += 1
                    continue
                if map_number not in self._starts:
                    self._starts[map_number], end = end, end + total
                if file.tell() != (position := self._starts[map_number] + offset):
                    file.seek(position)
                file.write(memoryview(block)[_LABEL.size :])

    def shares(self) -> Iterator[Share]:
        with open(self._path, "rb") as file:
            for _, start in sorted(self._starts.items()):
                file.seek(start)
                hadoop_bytes, count = _TABLE_START.unpack(file.read(_TABLE_START.size))
                sizes = struct.unpack(f"!{count}q", file.read(8 * count))
                position, segments = file.tell(), []
                for size in sizes:
                    segments.append(Segment(self._path, position, position := position + size))
                yield Share(segments, hadoop_bytes)
