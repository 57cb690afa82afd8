"""Writing a SequenceFile."""

import os
import weakref
from typing import BinaryIO, Protocol

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.compress.factory import new_codec
from hadoopy.io.compress.files import Bytes, Writeable
from hadoopy.io.compress.stock import DefaultCodec
from hadoopy.io.files._layout import RecordEmitter
from hadoopy.io.files.header import SYNC_HASH_SIZE, CompressionType, Header, Metadata
from hadoopy.io.files.options import SYNC_INTERVAL, Option, Options, parse_options
from hadoopy.io.files.reader import Reader
from hadoopy.io.streams._data import DataOutput, DataOutputBuffer
from hadoopy.io.writables._serializer import Serializer, writable_name
from hadoopy.java.classes import class_name
from hadoopy.java.object_model import AutoCloseable

_BLOCK_SIZE_SETTING = "io.seqfile.compress.blocksize"
_BLOCK_SIZE = 1_000_000


class RawValue(Protocol):
    def writeUncompressedBytes(self, out: DataOutput, /) -> None: ...


class Writer(AutoCloseable):
    """Writes a SequenceFile. `SequenceFile.createWriter` makes one; the constructor's default is no compression."""

    @staticmethod
    def file(value: AnyPath) -> Option:
        """The file to write. One that exists is replaced."""
        return Option(file=value)

    @staticmethod
    def stream(value: DataOutput | BinaryIO) -> Option:
        """A stream to write in place of a file. It stays open."""
        return Option(stream=value)

    @staticmethod
    def keyClass(value: type) -> Option:
        return Option(key_class=value)

    @staticmethod
    def valueClass(value: type) -> Option:
        return Option(value_class=value)

    @staticmethod
    def compression(value: CompressionType, codec: CompressionCodec | None = None) -> Option:
        """What to compress, and with which codec: DefaultCodec unless given."""
        return Option(compression=value, codec=codec)

    @staticmethod
    def metadata(value: Metadata) -> Option:
        return Option(metadata=value)

    @staticmethod
    def appendIfExists(value: bool) -> Option:
        """Adds to a file that exists. Its classes and compression must match, and its metadata stays."""
        return Option(append=value)

    @staticmethod
    def syncInterval(value: int) -> Option:
        """How many bytes go between sync marks."""
        return Option(sync_interval=value if value >= 0 else SYNC_INTERVAL)

    @staticmethod
    def bufferSize(value: object) -> Option:
        """Accepted and left to the file system, as `replication`, `blockSize` and `progressable` are."""
        return Option()

    replication = blockSize = progressable = bufferSize
    Option = Option

    def __init__(self, *arguments: object) -> None:
        options = parse_options(arguments)
        self._conf = conf = options.conf
        self._keys = _serializer("key", options.key_class, options)
        self._values = _serializer("value", options.value_class, options)
        self._compression = options.compression or options.default_compression
        self._codec = _codec(self._compression, options.codec, conf)
        self._sync_interval = options.sync_interval
        stream = options.stream_file()
        self._owns_file = stream is None
        if stream is not None:
            self._create(stream, stream.tell(), options)
            return
        fs, path = options.locate()
        if options.append and fs.exists(path):
            self._extend(fs, path, options)
        elif options.open:
            self._create(options.open(path), 0, options)
        else:
            if not options.create_parent:
                fs.getFileStatus(fs.makeQualified(path).getParent() or path)
            self._create(fs.create(path).as_file(), 0, options)

    def _create(self, file: Writeable, position: int, options: Options) -> None:
        names = class_name(self.getKeyClass()), class_name(self.getValueClass())
        codec_name = class_name(type(self._codec)) if self._codec else None
        metadata = options.metadata or Metadata()
        header = Header(*names, self._compression, codec_name, metadata, os.urandom(SYNC_HASH_SIZE))
        content = header.to_bytes()
        file.write(content)
        self._start(file, position + len(content), header.sync)

    def _extend(self, fs: FileSystem, path: Path, options: Options) -> None:
        with Reader(fs, path, self._conf) as reader:
            if (reader.getKeyClass(), reader.getValueClass()) != (self.getKeyClass(), self.getValueClass()):
                classes = f"{reader.getKeyClassName()} and {reader.getValueClassName()}"
                raise ValueError(f"Key/value class provided does not match the file: {path} holds {classes}")
            found = reader.getCompressionType(), reader.getCompressionCodec()
            if options.compression and (found[0], type(found[1])) != (self._compression, type(self._codec)):
                used = f"{found[0]} {reader._header.codec_name or ''}".strip()
                raise ValueError(f"Compression option provided does not match the file: {path} has {used}")
            self._compression, self._codec = found
            size, sync = reader._scanner.file_end, reader._header.sync
            reader.seek(size - len(sync))
            ends_in_sync = size > reader._scanner.first_record and reader._scanner.read_bytes() == sync
        self._start(fs.append_binary(path), size, sync)
        if ends_in_sync:
            self._emitter.follow_sync()
        self.sync()

    def _start(self, file: Writeable, position: int, sync: bytes) -> None:
        in_blocks = self._compression is CompressionType.BLOCK
        block_size = self._conf.getInt(_BLOCK_SIZE_SETTING, _BLOCK_SIZE) if in_blocks else None
        self._emitter = RecordEmitter(file, position, sync, self._codec, block_size, self._sync_interval)
        self._emitter.declare(self._keys, self._values)
        self._file = file
        # A writer that is dropped, or left open when the program ends, loses no records.
        self._at_exit = weakref.finalize(self, _finish, self._emitter, file, self._owns_file)

    def getKeyClass(self) -> type:
        return self._keys.writable_class

    def getValueClass(self) -> type:
        return self._values.writable_class

    def getCompressionCodec(self) -> CompressionCodec | None:
        return self._codec

    def append(self, key: object, value: object) -> None:
        """Adds a record. Plain Python values are written as the file's classes."""
        self._emitter.append(key, value)

    def _fast_emitter(self) -> RecordEmitter:
        """What `append` calls, for compiled code to call in its place."""
        return self._emitter

    def appendRaw(self, keyData: Bytes, keyOffset: int, keyLength: int, value: RawValue) -> None:
        """Adds a record that is already serialized, as `Reader.nextRaw` gives it."""
        key, content = DataOutputBuffer(), DataOutputBuffer()
        key.write(keyData, keyOffset, keyLength)
        value.writeUncompressedBytes(content)
        self._emitter.append_raw(key.getData(), content.getData())

    def sync(self) -> None:
        """Makes a point from which a split can be read: a sync mark, or the end of the current block."""
        self._emitter.write_sync()

    def getLength(self) -> int:
        """A position for `Reader.seek`: the next record's, or in a block-compressed file that of its block."""
        return self._emitter.tell()

    def flush(self) -> None:
        """Hands the file system every record, but for those of an unfinished block; `sync` finishes it."""
        if self._at_exit.alive:
            self._emitter.drain()
            self._file.flush()

    hflush = hsync = syncFs = flush

    def close(self) -> None:
        if self._at_exit.detach():
            _finish(self._emitter, self._file, self._owns_file)


def _finish(emitter: RecordEmitter, file: Writeable, owns_file: bool) -> None:
    try:
        emitter.finish()
    finally:
        if owns_file:
            file.close()
        else:
            file.flush()


def _serializer(role: str, writable_class: type | None, options: Options) -> Serializer:
    if writable_class is None:
        raise ValueError(f"the {role} class is missing; pass Writer.{role}Class(...)")
    complaint = f"wrong {role} class: {{got}} is not {{declared}}, the {role} class of this SequenceFile"
    if not options.declared_by_job:
        return Serializer(writable_class, options.conf, complaint)

    def wrong_class(item: object) -> TypeError:
        text = f"{complaint}. Call job.setOutput{role.title()}Class({{got}})."
        error = TypeError(text.format(got=writable_name(item), declared=writable_class.__name__))
        if hasattr(item, "readFields"):
            vars(error)["remedy"] = f"mapreduce.job.output.{role}.class", class_name(type(item))
        return error

    return Serializer(writable_class, options.conf, wrong_class)


def _codec(compression: CompressionType, given: object, conf: Configuration) -> CompressionCodec | None:
    if not isinstance(compression, CompressionType):
        raise TypeError(f"{compression!r} is not a SequenceFile.CompressionType")
    if compression is CompressionType.NONE:
        return None
    if given is None:
        return new_codec(DefaultCodec, conf)
    if not isinstance(given, CompressionCodec):
        raise TypeError(f"{given!r} is not a codec; pass an instance, such as GzipCodec()")
    if hasattr(given, "setConf"):
        given.setConf(conf)
    return given
