"""Packs many files, or pieces of them, into each split."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import Source, settings
from hadoopy.core.scope import current_meters
from hadoopy.formats._chained import ChainedSource
from hadoopy.formats.feeds import codec_of
from hadoopy.formats.settings import JobOrConf
from hadoopy.formats.splits import HOSTS, FileRange, FileSplitter
from hadoopy.fs import BlockLocation, FileStatus, FileSystem, Path, PathFilter
from hadoopy.fs.path import AnyPath
from hadoopy.io import DataInput, DataOutput, Text
from hadoopy.io.compress import SplittableCompressionCodec

T = TypeVar("T")
One = TypeVar("One", bound=FileRange)
Many = TypeVar("Many", bound="FileRanges")


class FileRanges:
    """Ranges of several files: what both APIs' CombineFileSplit are made of."""

    # How long each file was when the job was planned, which lets a reader notice that it has shrunk.
    _planned_sizes: Sequence[int] = ()

    def __init__(
        self,
        files: "Sequence[AnyPath] | FileRanges" = (),
        start: Sequence[int] | None = None,
        lengths: Sequence[int] | None = None,
        locations: Sequence[str] | None = None,
    ) -> None:
        if isinstance(files, FileRanges):
            vars(self).update(vars(files))
            return
        self._paths = [Path(file) for file in files]
        if lengths is None:  # Java's shorter constructor, of whole files and their lengths.
            start, lengths = [0] * len(self._paths), start
        self._starts, self._lengths, self._hosts = list(start or ()), list(lengths or ()), list(locations or ())

    def getNumPaths(self) -> int:
        """The number of ranges."""
        return len(self._paths)

    def getPath(self, i: int) -> Path:
        """The file of range `i`."""
        return self._paths[i]

    def getPaths(self) -> list[Path]:
        return self._paths

    def getOffset(self, i: int) -> int:
        """Where range `i` starts in its file."""
        return self._starts[i]

    def getStartOffsets(self) -> list[int]:
        return self._starts

    def getLength(self, i: int | None = None) -> int:
        """The length of range `i`, or of all ranges together."""
        return sum(self._lengths) if i is None else self._lengths[i]

    def getLengths(self) -> list[int]:
        return self._lengths

    def getLocations(self) -> list[str]:
        """The hosts that the split was made with. Scheduling does not use them."""
        return self._hosts

    def write(self, out: DataOutput) -> None:
        out.writeLong(self.getLength())
        _write_list(out, self._lengths, out.writeLong)
        _write_list(out, self._paths, lambda path: Text.writeString(out, str(path)))
        _write_list(out, self._starts, out.writeLong)

    def readFields(self, inp: DataInput) -> None:
        inp.readLong()
        self._lengths = [inp.readLong() for _ in range(inp.readInt())]
        self._paths = [Path(Text.readString(inp)) for _ in range(inp.readInt())]
        self._starts = [inp.readLong() for _ in range(inp.readInt())]

    def toString(self) -> str:
        ranges = zip(self._paths, self._starts, self._lengths, strict=True)
        text = ",".join(f"{path.path}:{start}+{length}" for path, start, length in ranges)
        return f"Paths:{text} Locations:{''.join(f'{host}:' for host in self._hosts)}; "

    def _part(self, index: int, split_class: type[One]) -> One:
        part = split_class(self.getPath(index), self.getOffset(index), self.getLength(index), self.getLocations())
        if self._planned_sizes:
            part._planned_size = self._planned_sizes[index]
        return part


def _write_list(out: DataOutput, items: Sequence[T], write_item: Callable[[T], object]) -> None:
    out.writeInt(len(items))
    for item in items:
        write_item(item)


def chain_parts(
    split: FileRanges, conf: Configuration, open_part: Callable[[int], Source], tick: Callable[[], None]
) -> Source:
    """The records of each range in turn. The settings tell the mapper which file they now come from."""

    def announce_and_open(index: int) -> Source:
        tick()
        conf.set(settings.MAP_INPUT_FILE, str(split.getPath(index)))
        conf.setLong("mapreduce.map.input.start", split.getOffset(index))
        conf.setLong("mapreduce.map.input.length", split.getLength(index))
        return current_meters()[0].call(open_part, index)

    return ChainedSource(split.getLengths(), announce_and_open)


@attrs.frozen(eq=False, repr=False)
class _Piece:
    file: FileStatus
    start: int
    length: int


class CombiningSplitter(FileSplitter):
    """Plans the splits of both APIs' CombineFileInputFormat, as Hadoop does when all data is on one node."""

    SPLIT_MINSIZE_PERNODE = "mapreduce.input.fileinputformat.split.minsize.per.node"
    SPLIT_MINSIZE_PERRACK = "mapreduce.input.fileinputformat.split.minsize.per.rack"

    _max_size = _min_node_size = _min_rack_size = 0
    _pools: tuple[list[PathFilter], ...] = ()

    def setMaxSplitSize(self, maxSplitSize: int) -> None:
        """Sets the size at which a split is full, ahead of the job's setting. Without either, there is one split."""
        self._max_size = maxSplitSize

    def setMinSplitSizeNode(self, minSplitSizeNode: int) -> None:
        """Sets the least that a node's leftover data must be to make a split."""
        self._min_node_size = minSplitSizeNode

    def setMinSplitSizeRack(self, minSplitSizeRack: int) -> None:
        """Sets the least that a rack's leftover data must be to make a split."""
        self._min_rack_size = minSplitSizeRack

    def createPool(self, *filters: Any) -> None:
        """Keeps the files that any of these PathFilters accepts in splits of their own."""
        given = [item for item in filters if not isinstance(item, Configuration)]
        self._pools += (list(given[0]) if given and isinstance(given[0], list | tuple) else given,)

    def getFileBlockLocations(self, fs: FileSystem, stat: FileStatus) -> list[BlockLocation]:
        """The blocks of a file. Each is cut and packed by itself."""
        return fs.getFileBlockLocations(stat, 0, stat.getLen())

    def _pack_files(
        self, job: JobOrConf, conf: Configuration, is_splitable: Callable[[Path], bool], make: Callable[..., Many]
    ) -> list[Many]:
        max_size, min_node_size = self._sizes(conf)
        self._check_settings(conf)
        # Unlike Hadoop's other formats, this one passes over sub-folders.
        files = [file for file in self.listStatus(job) if not file.isDirectory()]
        splits = []
        for pool in self._pooled(files):
            pieces = [piece for file in pool for piece in self._pieces(file, conf, is_splitable, max_size)]
            for packed, hosts in _pack(pieces, max_size, min_node_size):
                starts, lengths = [piece.start for piece in packed], [piece.length for piece in packed]
                splits.append(make([piece.file.getPath() for piece in packed], starts, lengths, hosts))
                splits[-1]._planned_sizes = [piece.file.getLen() for piece in packed]
        return splits

    def _sizes(self, conf: Configuration) -> tuple[int, int]:
        maximum = self._max_size or conf.getLong(self.SPLIT_MAXSIZE, 0)
        node = self._min_node_size or conf.getLong(self.SPLIT_MINSIZE_PERNODE, 0)
        rack = self._min_rack_size or conf.getLong(self.SPLIT_MINSIZE_PERRACK, 0)
        if maximum < 0 or 0 < maximum < max(node, rack) or 0 < rack < node:
            raise OSError(
                f"The split sizes are out of order: the minimum per node ({node}) may not exceed the minimum per "
                f"rack ({rack}), nor either of them the maximum ({maximum}). 0 leaves a size unset."
            )
        return maximum, node

    def _pooled(self, files: list[FileStatus]) -> list[list[FileStatus]]:
        """Each pool's files, and then those of no pool."""
        groups: list[list[FileStatus]] = [[] for _ in range(len(self._pools) + 1)]
        for file in files:
            accepting = (i for i, pool in enumerate(self._pools) if any(f.accept(file.getPath()) for f in pool))
            groups[next(accepting, -1)].append(file)
        return groups

    def _pieces(
        self, file: FileStatus, conf: Configuration, is_splitable: Callable[[Path], bool], max_size: int
    ) -> list[_Piece]:
        path = file.getPath()
        blocks = self.getFileBlockLocations(path.getFileSystem(conf), file)
        pieces = [_Piece(file, *span) for block in blocks for span in _halve(block, max_size)]
        if not pieces or not is_splitable(path) or (len(pieces) > 1 and self._is_one_piece(path, conf)):
            return [_Piece(file, 0, file.getLen())]
        return pieces

    def _is_one_piece(self, path: Path, conf: Configuration) -> bool:
        """A piece is a range of the file itself, so only a codec that can start in the middle allows several."""
        codec = codec_of(path, conf)
        return bool(codec and not isinstance(codec, SplittableCompressionCodec)) or self._must_read_whole(path, conf)


def _halve(block: BlockLocation, max_size: int) -> Iterator[tuple[int, int]]:
    """Pieces of `max_size`, but for the last two, which share what is left so that neither is tiny."""
    start, left = block.getOffset(), block.getLength()
    while left:
        length = left if left <= max_size or not max_size else min(max_size, left // 2)
        yield start, length
        start, left = start + length, left - length


def _pack(pieces: list[_Piece], max_size: int, min_node_size: int) -> list[tuple[list[_Piece], Sequence[str]]]:
    """Fills each split until it reaches `max_size`. Empty files are on no node, so they go with the leftovers."""
    splits: list[tuple[list[_Piece], Sequence[str]]] = []
    first = size = 0
    for index, piece in enumerate(pieces, start=1):
        size += piece.length
        if 0 < max_size <= size or (index == len(pieces) and not splits and 0 < min_node_size <= size):
            splits.append(([piece for piece in pieces[first:index] if piece.length], HOSTS))
            first, size = index, 0
    leftovers = [piece for piece in pieces[:first] if not piece.length] + pieces[first:]
    return [*splits, (leftovers, ())] if leftovers else splits
