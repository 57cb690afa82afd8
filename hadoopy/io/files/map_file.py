"""A sorted SequenceFile with an index."""

import contextlib
import functools
import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io.files import reader, writer
from hadoopy.io.files.header import CompressionType
from hadoopy.io.files.options import Option, Options, parse_options
from hadoopy.io.files.sequence_file import SequenceFile
from hadoopy.io.files.sorter import by_key
from hadoopy.io.writables._numbers import LongWritable
from hadoopy.io.writables._writable import Writable
from hadoopy.io.writables.comparators import WritableComparator, compare_objects
from hadoopy.java.object_model import AutoCloseable

_DATA = "data"
_INDEX = "index"
_INTERVAL_SETTING = "io.map.index.interval"
_INTERVAL = 128


class _IndexWriter:
    """Notes a key every `interval` records, but never two at one position: a block is only entered at its start."""

    def __init__(self, folder: AnyPath, options: Options) -> None:
        own = attrs.evolve(options, file=Path(folder, _INDEX), value_class=LongWritable)
        self.file = writer.Writer(attrs.evolve(own, compression=CompressionType.BLOCK, codec=None))
        self.interval = options.conf.getInt(_INTERVAL_SETTING, _INTERVAL)
        self.count = 0
        self._last_count = self._last_position = -1

    def offer(self, key: object, position: int) -> None:
        if self.count == 0 or (self.count >= self._last_count + self.interval and position > self._last_position):
            self.file.append(key, position)
            self._last_count, self._last_position = self.count, position
        self.count += 1


class _SetIndexInterval:
    """Java has this name twice: static with a Configuration, and on a writer."""

    def __get__(self, instance: Any, owner: type) -> Callable[..., None]:
        def setIndexInterval(*arguments: Any) -> None:
            """Sets how many records go between index entries: `(interval)` on a writer, or `(conf, interval)`."""
            if len(arguments) == 2:
                arguments[0].setInt(_INTERVAL_SETTING, arguments[1])
            else:
                (instance._index.interval,) = arguments

        return setIndexInterval


class MapFile:
    """A folder with a sorted SequenceFile, `data`, and an `index` of some of its keys, for lookups by key."""

    DATA_FILE_NAME = _DATA
    INDEX_FILE_NAME = _INDEX

    class Writer(AutoCloseable):
        """Writes a MapFile: `Writer(conf, path, *options)`, or `Writer(conf, fs, name, keyClass, valueClass, ...)`."""

        keyClass = staticmethod(writer.Writer.keyClass)
        valueClass = staticmethod(writer.Writer.valueClass)
        compression = staticmethod(writer.Writer.compression)
        progressable = staticmethod(writer.Writer.progressable)
        setIndexInterval = _SetIndexInterval()

        @staticmethod
        def comparator(value: WritableComparator) -> Option:
            """The order of the keys, and with it their class, in place of `keyClass`."""
            return Option(comparator=value)

        Option = Option

        def __init__(self, *arguments: object) -> None:
            options = parse_options(arguments)
            if options.key_class and not options.comparator:
                self._comparator = WritableComparator.get(options.key_class, options.conf)
            elif options.comparator and not options.key_class:
                self._comparator = options.comparator
            else:
                raise ValueError("give either a key class or a comparator, as in MapFile.Writer.keyClass(Text)")
            _, folder = options.locate()
            options = attrs.evolve(options, key_class=options.key_class or self._comparator.getKeyClass())
            self._data = SequenceFile.createWriter(attrs.evolve(options, file=Path(folder, _DATA)))
            self._index = _IndexWriter(folder, options)
            self._last_key: object = None

        def getIndexInterval(self) -> int:
            """How many records go between index entries."""
            return self._index.interval

        def append(self, key: object, value: object) -> None:
            """Adds a record, whose key may not sort before the last one."""
            keys = self._data._keys
            key = keys.loads(keys.dumps(key))
            if self._last_key is not None and compare_objects(self._comparator, self._last_key, key) > 0:
                raise OSError(f"key out of order: {key} after {self._last_key}")
            position = self._data.getLength()
            self._data.append(key, value)
            self._index.offer(key, position)
            self._last_key = key

        def close(self) -> None:
            with self._index.file:
                self._data.close()

    class Reader(AutoCloseable):
        """Reads a MapFile: `Reader(path, conf, *options)`, or `Reader(fs, name, conf)`. Iterating gives pairs."""

        @staticmethod
        def comparator(value: WritableComparator) -> Option:
            """The order in which the file was written, if it is not the key class's own."""
            return Option(comparator=value)

        Option = Option

        def __init__(self, *arguments: object) -> None:
            options = parse_options(arguments)
            self._conf = options.conf
            self._fs, self._folder = options.locate()
            self._fs.getFileStatus(Path(self._folder, _INDEX))
            self._data = self.createDataFileReader(Path(self._folder, _DATA), self._conf, Option(fs=self._fs))
            self._first_position = self._data.getPosition()
            self._comparator = options.comparator or WritableComparator.get(self.getKeyClass(), self._conf)

        def createDataFileReader(self, dataFile: Path, conf: Configuration, *options: object) -> reader.Reader:
            """Opens `data`. A subclass may use a reader of its own."""
            return reader.Reader(conf, reader.Reader.file(dataFile), *options)

        def getKeyClass(self) -> type:
            return self._data.getKeyClass()

        def getValueClass(self) -> type:
            return self._data.getValueClass()

        @functools.cached_property
        def _index(self) -> list[tuple[Writable, int]]:
            step = self._conf.getInt("io.map.index.skip", 0) + 1
            with reader.Reader(self._fs, Path(self._folder, _INDEX), self._conf) as index:
                if (index.getKeyClass(), index.getValueClass()) != (self.getKeyClass(), LongWritable):
                    raise OSError(f"{index} is not the index of {self._data}; delete it and call MapFile.fix")
                entries = [(key, position.get()) for key, position in itertools.islice(index, step - 1, None, step)]
            for (before, _), (key, _) in itertools.pairwise(entries):
                if compare_objects(self._comparator, before, key) > 0:
                    raise OSError(f"key out of order in {index}: {key} after {before}. Pass the writer's comparator.")
            return entries

        def _position_for(self, key: object) -> int:
            """Where to start looking. Among equal keys this is any that the index has, as in Hadoop."""
            low, high = 0, len(self._index) - 1
            while low <= high:
                middle = (low + high) // 2
                order = compare_objects(self._comparator, self._index[middle][0], key)
                if order == 0:
                    return self._index[middle][1]
                low, high = (middle + 1, high) if order < 0 else (low, middle - 1)
            return self._index[high][1] if high >= 0 else self._first_position

        def _find(self, key: object, before: bool = False) -> tuple[Writable | None, bool]:
            """Moves onto the nearest record on one side of `key`. Gives its key or None, and whether that is equal."""
            key = self._data._keys.coerce(key)
            position = self._position_for(key)
            self._data.seek(position)
            passed = 0
            while (found := self._data.next(None)) is not None:
                order = compare_objects(self._comparator, key, found)
                if order == 0 or (order < 0 and not before):
                    return found, order == 0
                if order < 0:
                    break
                passed += 1
            return (self._step(position, passed) if before else None), False

        def _step(self, position: int, count: int) -> Writable | None:
            self._data.seek(position)
            key = None
            for _ in range(count):
                key = self._data.next(None)
            return key

        def reset(self) -> None:
            """Moves back to the first record."""
            self._data.seek(self._first_position)

        def midKey(self) -> Any:
            """A key from about the middle of the file, or None when it is empty."""
            return self._index[(len(self._index) - 1) // 2][0] if self._index else None

        def finalKey(self, key: Writable) -> None:
            """Reads the file's last key into `key`."""
            with self.createDataFileReader(Path(self._folder, _DATA), self._conf, Option(fs=self._fs)) as data:
                if self._index:
                    data.seek(self._index[-1][1])
                while data.next(key):
                    pass

        def seek(self, key: object) -> bool:
            """Moves past the first record at or after `key`, and tells whether its key was equal."""
            return self._find(key)[1]

        def next(self, key: Writable, value: Writable | None) -> bool:
            """Reads the next record into `key` and `value`. False at the end."""
            return self._data.next(key, value)

        def get(self, key: object, value: Writable | None = None) -> Any:
            """Reads the value under `key` into `value`, or a new one, and returns it. None when there is none."""
            return self._data.getCurrentValue(value) if self._find(key)[1] else None

        def getClosest(self, key: object, value: Writable, before: bool = False) -> Any:
            """The nearest key at or after `key`, or at or before it, with its value read into `value`; or None."""
            found, _ = self._find(key, before)
            if found is not None:
                self._data.getCurrentValue(value)
            return found

        def __iter__(self) -> Iterator[Any]:
            return iter(self._data)

        def close(self) -> None:
            self._data.close()

    @attrs.define(slots=False, eq=False)
    class Merger:
        """Joins MapFiles into one."""

        _conf: Configuration

        def merge(self, inMapFiles: Sequence[AnyPath], deleteInputs: bool, outMapFile: AnyPath) -> None:
            """Writes every record of `inMapFiles`, in order, to the new MapFile `outMapFile`."""
            data = Path(outMapFile, _DATA)
            if data.getFileSystem(self._conf).exists(data):
                raise FileExistsError(f"already exists: {outMapFile}")
            with contextlib.ExitStack() as files:
                readers = [files.enter_context(MapFile.Reader(path, self._conf)) for path in inMapFiles]
                classes = Option(key_class=readers[0].getKeyClass(), value_class=readers[0].getValueClass())
                merged = files.enter_context(MapFile.Writer(self._conf, outMapFile, classes))
                for key, value in heapq.merge(*readers, key=by_key(merged._comparator)):
                    merged.append(key, value)
            for path in inMapFiles if deleteInputs else ():
                Path(path, _DATA).getFileSystem(self._conf).delete(path, True)

    @staticmethod
    def rename(fs: FileSystem, oldName: AnyPath, newName: AnyPath) -> None:
        """Renames a MapFile's folder."""
        if not fs.rename(oldName, newName):
            raise OSError(f"Could not rename {oldName} to {newName}")

    @staticmethod
    def delete(fs: FileSystem, name: AnyPath) -> None:
        """Deletes a MapFile's folder."""
        fs.delete(name, True)

    @staticmethod
    def fix(fs: FileSystem, dir: AnyPath, keyClass: type, valueClass: type, dryrun: bool, conf: Configuration) -> int:
        """Makes the missing index for a sorted `data` file. Returns its number of records, or -1 if it has an index."""
        fs.getFileStatus(Path(dir, _DATA))
        if fs.exists(Path(dir, _INDEX)):
            return -1
        with reader.Reader(fs, Path(dir, _DATA), conf) as data, contextlib.ExitStack() as on_error:
            if (data.getKeyClass(), data.getValueClass()) != (keyClass, valueClass):
                raise OSError(
                    f"Wrong classes for {data}: it holds {data.getKeyClassName()}, {data.getValueClassName()}"
                )
            if dryrun:
                return sum(1 for _ in _positioned_keys(data))
            index = _IndexWriter(dir, Options(conf=conf, fs=fs, key_class=keyClass))
            on_error.callback(fs.delete, Path(dir, _INDEX))
            with index.file:
                for key, position in _positioned_keys(data):
                    index.offer(key, position)
            on_error.pop_all()
            return index.count


def _positioned_keys(data: reader.Reader) -> Iterator[tuple[Writable, int]]:
    """Each key with a position that leads to it, or with -1 when it lies inside a block."""
    position = data.getPosition()
    while (key := data.next(None)) is not None:
        yield key, position if data.getPosition() > position else -1
        position = data.getPosition()
