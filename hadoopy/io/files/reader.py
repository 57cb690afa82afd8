"""Reading a SequenceFile."""

import contextlib
import functools
import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from hadoopy.fs import FileSystem, Path
from hadoopy.fs.meters import reads_are_counted
from hadoopy.fs.path import AnyPath
from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.files._layout import SIZE_SETTING, RecordScanner, WrongClassError
from hadoopy.io.files.header import CompressionType, Metadata, class_in_header, codec_in_header, read_header
from hadoopy.io.files.options import Option, Options, parse_options
from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._writable import Writable
from hadoopy.java.classes import class_name
from hadoopy.java.object_model import AutoCloseable, fast_path

_DEFAULT_SIZE_LIMIT_MB = 512
_BUFFER_SIZE = 4096


class ValueBytes:
    """A record's value as bytes, which `nextRaw` fills and `appendRaw` takes."""

    _data = b""
    _stored_size = 0
    _codec: CompressionCodec | None = None

    def writeUncompressedBytes(self, out: DataOutput) -> None:
        out.write(self._data)

    def writeCompressedBytes(self, out: DataOutput) -> None:
        """Only for a value from a record-compressed file."""
        if self._codec is None:
            raise ValueError("this value was not compressed by itself; use writeUncompressedBytes")
        out.write(self._codec.compress(self._data))

    def getSize(self) -> int:
        """The value's size as its record stores it."""
        return self._stored_size


class Reader(AutoCloseable):
    """Reads a SequenceFile: `Reader(conf, Reader.file(path))`, or the older `Reader(fs, path, conf)`.

    Iterating gives (key, value) pairs that stay valid.
    """

    @staticmethod
    def file(value: AnyPath) -> Option:
        """The file to read."""
        return Option(file=value)

    @staticmethod
    def stream(value: DataInput | BinaryIO) -> Option:
        """A seekable stream to read in place of a file."""
        return Option(stream=value)

    @staticmethod
    def start(value: int) -> Option:
        """The offset of the header."""
        return Option(start=value)

    @staticmethod
    def length(value: int) -> Option:
        """How many bytes to read, from the header on."""
        return Option(length=value)

    @staticmethod
    def bufferSize(value: int) -> Option:
        """Accepted; the buffer sizes itself."""
        return Option()

    Option = Option

    def __init__(self, *arguments: object) -> None:
        options = parse_options(arguments)
        # One of Java's constructors takes a buffer size, a start and a length.
        start, length = (
            (options.numbers[1], options.numbers[2]) if len(options.numbers) == 3 else (options.start, options.length)
        )
        self._conf = options.conf
        file, name = self._open(options)
        with contextlib.ExitStack() as on_error:
            on_error.callback(file.close)
            size = file.seek(0, io.SEEK_END)
            end = size if length is None else min(size, start + length)
            limit = self._conf.getInt(SIZE_SETTING, _DEFAULT_SIZE_LIMIT_MB) << 20
            self._scanner = RecordScanner(file, name, start, end, limit)
            self._header = read_header(self._scanner)
            self._codec = codec_in_header(self._header, self._conf, name)
            self._scanner.begin(self._header.sync, self._codec, self.isBlockCompressed())
            on_error.pop_all()
        self._checked_key: type | None = None
        self._checked_value: type | None = None

    def _open(self, options: Options) -> tuple[BinaryIO, str]:
        if file := options.stream_file():
            return file, "<stream>"
        fs, path = options.locate()
        name = str(path).removeprefix("file:")
        if (open_binary := fast_path(self, "_open_binary", "openFile")) and not reads_are_counted():
            return open_binary(fs, path), name
        return self.openFile(fs, path, _BUFFER_SIZE, fs.getLength(path)).as_file(), name

    def _open_binary(self, fs: FileSystem, path: Path) -> BinaryIO:
        return fs.open_binary(path)

    def openFile(self, fs: FileSystem, file: Path, bufferSize: int, length: int) -> DataInput:
        """Opens the file. A subclass may open it in another way."""
        return fs.open(file, bufferSize)

    @functools.cached_property
    def _keys(self) -> Serializer:
        return Serializer(class_in_header(self.getKeyClassName(), Writable, self._scanner.name), self._conf)

    @functools.cached_property
    def _values(self) -> Serializer:
        return Serializer(class_in_header(self.getValueClassName(), Writable, self._scanner.name), self._conf)

    def getKeyClassName(self) -> str:
        """The keys' class as the header spells it."""
        return self._header.key_class_name

    def getValueClassName(self) -> str:
        """The values' class as the header spells it."""
        return self._header.value_class_name

    def getKeyClass(self) -> type:
        """The keys' class, which must be a stock one or already defined."""
        return self._keys.writable_class

    def getValueClass(self) -> type:
        """The values' class, which must be a stock one or already defined."""
        return self._values.writable_class

    def isCompressed(self) -> bool:
        return self._codec is not None

    def isBlockCompressed(self) -> bool:
        return self._header.compression is CompressionType.BLOCK

    def getCompressionCodec(self) -> CompressionCodec | None:
        return self._codec

    def getCompressionType(self) -> CompressionType:
        return self._header.compression

    def getMetadata(self) -> Metadata:
        return self._header.metadata

    def next(self, key: Writable | None, value: Writable | None = None) -> Any:
        """Reads the next record into `key`, and `value` if given. False at the end.

        `next(None)` returns a new key instead, or None at the end.
        """
        if key is None:
            return self._current_key(self._keys.fresh()) if self._scanner.next_record() else None
        if type(key) is not self._checked_key:
            self._checked_key = self._check("key", key, self.getKeyClassName())
        if value is not None and type(value) is not self._checked_value:
            self._checked_value = self._check("value", value, self.getValueClassName())
        if not self._scanner.next_record():
            return False
        self._scanner.read_key(self._keys, key)
        if value is not None:
            self._scanner.read_value(self._values, value)
        return True

    def _check(self, role: str, item: object, declared: str) -> type:
        name = class_name(type(item))
        if name != declared and type(item) is not class_in_header(declared, Writable, self._scanner.name):
            raise WrongClassError(f"wrong {role} class: {name} is not {declared}, which {self._scanner.name} holds")
        return type(item)

    def _current_key(self, key: Writable) -> Writable:
        return self._scanner.read_key(self._keys, key)

    def getCurrentValue(self, value: Writable | None = None) -> Any:
        """Reads the value of the record whose key was read last into `value`, or a new one, and returns it."""
        return self._scanner.read_value(self._values, self._values.fresh() if value is None else value)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        while (key := self.next(None)) is not None:
            yield key, self.getCurrentValue()

    def createValueBytes(self) -> ValueBytes:
        """An empty value for `nextRaw`."""
        return ValueBytes()

    def nextRaw(self, key: DataOutput, value: ValueBytes) -> int:
        """Adds the next key's bytes to the buffer `key` and fills `value`. Returns their size, or -1 at the end."""
        size = self.nextRawKey(key)
        return size if size < 0 else size + self.nextRawValue(value)

    def nextRawKey(self, key: DataOutput) -> int:
        """Adds the next key's bytes to the buffer `key`. Returns their number, or -1 at the end."""
        if not self._scanner.next_record():
            return -1
        data = self._scanner.raw_key()
        key.write(data)
        return len(data)

    def nextRawValue(self, value: ValueBytes) -> int:
        """Fills `value` from the record whose key was read last, and returns its size."""
        value._data, value._stored_size = self._scanner.raw_value(), self._scanner.stored_value_size()
        value._codec = None if self.isBlockCompressed() else self._codec
        return value.getSize()

    def seek(self, position: int) -> None:
        """Moves to a position that `Writer.getLength` or `getPosition` gave. For any other, use `sync`."""
        self._scanner.seek(position)

    def sync(self, position: int) -> None:
        """Moves to the first sync mark at or after `position`, or to the end."""
        self._scanner.seek_sync(position)

    def syncSeen(self) -> bool:
        """Whether a sync mark came just before the last record read."""
        return self._scanner.sync_seen

    def getPosition(self) -> int:
        """The offset of the next record, or in a block-compressed file of the next block."""
        return self._scanner.tell()

    def close(self) -> None:
        self._scanner.close()

    def toString(self) -> str:
        return self._scanner.name

    def __str__(self) -> str:
        return self.toString()
