"""Sorting and merging SequenceFiles outside a job."""

import contextlib
import functools
import heapq
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io.files.options import Option
from hadoopy.io.files.reader import Reader
from hadoopy.io.files.writer import Writer
from hadoopy.io.writables._serializer import to_bytes
from hadoopy.io.writables._writable import Writable
from hadoopy.io.writables.comparators import RawComparator, WritableComparator, compare_objects

Record = tuple[Writable, Writable]
_OBJECT_OVERHEAD = 400  # about what Python needs to hold and sort a record, beyond its bytes


def by_key(comparator: RawComparator) -> Callable[[Record], Any]:
    return functools.cmp_to_key(lambda a, b: compare_objects(comparator, a[0], b[0]))


class Sorter:
    """Sorts and merges SequenceFiles in bounded memory: `Sorter(fs, [comparator,] keyClass, valueClass, conf)`.

    The result is compressed as the first input is, and equal keys keep their order.
    """

    def __init__(self, fs: FileSystem, *arguments: Any) -> None:
        given = [] if isinstance(arguments[0], type) else arguments[:1]
        key_class, value_class, self._conf, *metadata = arguments[len(given) :]
        self._fs = fs
        self._order = by_key(given[0] if given else WritableComparator.get(key_class, self._conf))
        self._classes = Option(key_class=key_class, value_class=value_class, metadata=next(iter(metadata), None))
        self._memory = int(self._conf.getFloat("mapreduce.task.io.sort.mb", 100) * 2**20)
        self._factor = self._conf.getInt("mapreduce.task.io.sort.factor", 100)

    def getMemory(self) -> int:
        return self._memory

    def setMemory(self, memory: int) -> None:
        """Sets how many bytes of records are sorted at a time."""
        self._memory = memory

    def getFactor(self) -> int:
        return self._factor

    def setFactor(self, factor: int) -> None:
        """Sets how many files are merged at a time."""
        self._factor = factor

    def sort(self, inFiles: AnyPath | Sequence[AnyPath], outFile: AnyPath, deleteInput: bool = False) -> None:
        """Sorts one file, or a list of them, into the new file `outFile`."""
        paths = self._qualified([inFiles] if isinstance(inFiles, str | os.PathLike) else inFiles)
        with self._scratch(outFile) as spill:
            self._merge(
                [spill(sorted(batch, key=self._order)) for batch in self._batches(paths)], spill, paths, outFile
            )
        for path in paths if deleteInput else ():
            self._fs.delete(path, False)

    def merge(self, inFiles: Sequence[AnyPath], outFile: AnyPath) -> None:
        """Merges sorted files into the new file `outFile`."""
        paths = self._qualified(inFiles)
        with self._scratch(outFile) as spill:
            self._merge(paths, spill, paths, outFile)

    def _qualified(self, paths: Iterable[AnyPath]) -> list[Path]:
        return [self._fs.makeQualified(path) for path in paths]

    @contextlib.contextmanager
    def _scratch(self, target: AnyPath) -> Iterator[Callable[[Iterable[Record]], Path]]:
        """Gives a function that writes records to a temporary file."""
        import tempfile

        if self._fs.exists(target):
            raise FileExistsError(f"already exists: {target}")
        with tempfile.TemporaryDirectory() as folder:
            yield lambda records: self._write(records, Path(f"file:{folder}/{os.urandom(8).hex()}"))

    def _batches(self, paths: list[Path]) -> Iterator[list[Record]]:
        batch, size = [], 0
        for path in paths:
            for key, value in self._read(path):
                batch.append((key, value))
                size += len(to_bytes(key)) + len(to_bytes(value)) + _OBJECT_OVERHEAD
                if size >= self._memory:
                    yield batch
                    batch, size = [], 0
        yield batch

    def _merge(
        self, runs: list[Path], spill: Callable[[Iterable[Record]], Path], inputs: list[Path], target: AnyPath
    ) -> None:
        factor = max(self._factor, 2)
        while len(runs) > factor:
            runs = [spill(self._merged(runs[first : first + factor])) for first in range(0, len(runs), factor)]
        with Reader(self._conf, Reader.file(inputs[0])) as first:
            compression = Writer.compression(first.getCompressionType(), first.getCompressionCodec())
        with contextlib.ExitStack() as on_error:
            on_error.callback(self._fs.delete, target, False)
            self._write(self._merged(runs), self._fs.makeQualified(target), compression)
            on_error.pop_all()

    def _merged(self, runs: list[Path]) -> Iterable[Record]:
        return heapq.merge(*map(self._read, runs), key=self._order)

    def _read(self, path: Path) -> Iterator[Record]:
        with Reader(self._conf, Reader.file(path)) as reader:
            yield from reader

    def _write(self, records: Iterable[Record], path: Path, *options: object) -> Path:
        with Writer(self._conf, Writer.file(path), self._classes, *options) as writer:
            for key, value in records:
                writer.append(key, value)
        return path
