"""What a SequenceFile says about itself before its first record."""

from collections.abc import Mapping

import attrs

from hadoopy.conf import Configuration
from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.compress.factory import new_codec
from hadoopy.io.files._layout import RecordScanner
from hadoopy.io.streams._data import DataInput, DataOutput, DataOutputBuffer
from hadoopy.io.streams.errors import EOFException
from hadoopy.io.writables._text import Text
from hadoopy.io.writables._writable import Writable
from hadoopy.io.writables.maps import SortedMapWritable
from hadoopy.io.writables.utils import WritableUtils
from hadoopy.java.classes import HADOOP_PREFIX, ClassNotFoundException, find_loaded_class
from hadoopy.java.object_model import JavaEnum

MAGIC = b"SEQ"
VERSION = 6
SYNC_HASH_SIZE = 16
_OLDEST_VERSION = 4
_VERSION_WITH_CODEC = 5
_MAX_NAME_SIZE = 65535
_MAX_METADATA_ENTRIES = 1_000_000


class CompressionType(JavaEnum):
    """What a SequenceFile compresses: nothing, each value, or blocks of keys and values."""

    NONE = 0
    RECORD = 1
    BLOCK = 2


class _TextMap(SortedMapWritable):
    def toString(self) -> str:
        return self._braced()


class Metadata(Writable):
    """Names and values, both Text, that a SequenceFile keeps in its header."""

    def __init__(self, entries: Mapping[Text, Text] | Mapping[str, str] | None = None) -> None:
        self._entries = _TextMap()
        for name, value in (entries or {}).items():
            self.set(name, value)

    def get(self, name: Text | str) -> Text | None:
        """The value under `name`, or None."""
        return self._entries.get(Text(name))

    def set(self, name: Text | str, value: Text | str) -> None:
        self._entries[Text(name)] = Text(value)

    def getMetadata(self) -> SortedMapWritable:
        """A copy of the entries, as a mapping in the order of their names."""
        return Metadata(self._entries)._entries

    def write(self, out: DataOutput) -> None:
        out.writeInt(len(self._entries))
        for name, value in self._entries.items():
            name.write(out)
            value.write(out)

    def readFields(self, inp: DataInput) -> None:
        count = inp.readInt()
        if not 0 <= count <= _MAX_METADATA_ENTRIES:
            raise OSError(f"{count} is not a possible number of metadata entries")
        self._entries.clear()
        for _ in range(count):
            self.set(Text.readString(inp), Text.readString(inp))

    def equals(self, other: object) -> bool:
        return isinstance(other, Metadata) and self._entries.equals(other._entries)

    def toString(self) -> str:
        return f"size: {len(self._entries)}\n" + "".join(f"\t{k}\t{v}\n" for k, v in self._entries.items())


@attrs.frozen(eq=False, repr=False)
class Header:
    key_class_name: str
    value_class_name: str
    compression: CompressionType
    codec_name: str | None
    metadata: Metadata
    sync: bytes

    def to_bytes(self) -> bytes:
        out = DataOutputBuffer()
        out.write(MAGIC + bytes([VERSION]))
        Text.writeString(out, self.key_class_name)
        Text.writeString(out, self.value_class_name)
        out.writeBoolean(self.compression is not CompressionType.NONE)
        out.writeBoolean(self.compression is CompressionType.BLOCK)
        if self.codec_name:
            Text.writeString(out, self.codec_name)
        self.metadata.write(out)
        return out.getData() + self.sync


def read_header(scanner: RecordScanner) -> Header:
    opening = scanner.read_bytes(len(MAGIC) + 1)
    if len(opening) <= len(MAGIC) or not opening.startswith(MAGIC):
        problem = f"it starts with {opening!r}, not {MAGIC!r} and a version" if opening else "it is empty"
        kind = OSError if len(opening) > len(MAGIC) else EOFException
        raise scanner.damaged(f"not a SequenceFile: {problem}", kind)
    version = opening[-1]
    if not _OLDEST_VERSION <= version <= VERSION:
        raise scanner.damaged(f"SequenceFile version {version} is not one of {_OLDEST_VERSION} to {VERSION}")
    try:
        return _read_fields(scanner, version)
    except EOFException:
        raise
    except OSError as error:
        raise OSError(f"{scanner.name}, byte {scanner.tell()}: the header is corrupt: {error}") from None


def _read_fields(scanner: RecordScanner, version: int) -> Header:
    key_class_name, value_class_name = _read_name(scanner), _read_name(scanner)
    flags = scanner.read_exactly(2)
    if flags not in (b"\0\0", b"\1\0", b"\1\1"):
        raise OSError(f"{flags!r} names no kind of compression")
    codec_name = None
    if any(flags):
        codec_name = (
            _read_name(scanner) if version >= _VERSION_WITH_CODEC else HADOOP_PREFIX + "io.compress.DefaultCodec"
        )
    metadata = Metadata()
    if version == VERSION:
        metadata.readFields(scanner)
    sync = scanner.read_exactly(SYNC_HASH_SIZE)
    return Header(key_class_name, value_class_name, CompressionType(sum(flags)), codec_name, metadata, sync)


def _read_name(scanner: RecordScanner) -> str:
    size = WritableUtils.readVLong(scanner)
    if not 0 < size <= _MAX_NAME_SIZE:
        raise OSError(f"a class name claims {size} bytes")
    return scanner.read_exactly(size).decode("utf-8", "replace")


def class_in_header(name: str, base: type, file_name: str) -> type:
    """The stock or already loaded subclass of `base` that a header names. Nothing of the user's is imported."""
    try:
        found = find_loaded_class(name, base)
    except ClassNotFoundException as error:
        raise OSError(f"{file_name}, byte 0: the header's {error}") from None
    if not issubclass(found, base):
        raise OSError(f"{file_name}, byte 0: the header names {name}, which is not a {base.__name__}")
    return found


def codec_in_header(header: Header, conf: Configuration, file_name: str) -> CompressionCodec | None:
    if header.codec_name is None:
        return None
    return new_codec(class_in_header(header.codec_name, CompressionCodec, file_name), conf)
