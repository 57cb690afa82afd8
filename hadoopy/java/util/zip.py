"""`java.util.zip`: gzip streams, the reading of zip files, and checksums."""

import gzip
import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from typing import BinaryIO

from hadoopy.io.streams._streams import DataInputStream, DataOutputStream
from hadoopy.java.exceptions import Throwable
from hadoopy.java.io.byte_streams import python_file

__all__ = [
    "CRC32",
    "Adler32",
    "Checksum",
    "GZIPInputStream",
    "GZIPOutputStream",
    "ZipEntry",
    "ZipException",
    "ZipInputStream",
]

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class ZipException(Throwable, OSError, package="util.zip"): ...


class GZIPInputStream(DataInputStream):
    def __init__(self, stream: BinaryIO, size: int = 512) -> None:
        self._source = python_file(stream)
        inflated = gzip.GzipFile(fileobj=self._source, mode="rb")
        try:
            inflated.peek(1)
        except gzip.BadGzipFile:
            raise ZipException("Not in GZIP format") from None
        super().__init__(inflated)

    def close(self) -> None:
        super().close()
        self._source.close()


class _Deflating:
    """A gzip file with Java's header, which has no time in it."""

    def __init__(self, target: BinaryIO) -> None:
        self._target, self._deflater, self._size = target, zlib.compressobj(wbits=-15), 0
        self._checksum: int | None = 0
        target.write(_HEADER)

    def write(self, data: bytes) -> None:
        self._checksum, self._size = zlib.crc32(data, self._checksum or 0), self._size + len(data)
        self._target.write(self._deflater.compress(data))

    def flush(self) -> None:
        self._target.flush()

    def finish(self) -> None:
        if self._checksum is not None:
            trailer = (self._checksum | self._size % 2**32 << 32).to_bytes(8, "little")
            self._target.write(self._deflater.flush() + trailer)
            self._checksum = None

    def close(self) -> None:
        self.finish()
        self._target.close()


class GZIPOutputStream(DataOutputStream):
    LACKS = frozenset({"new(OutputStream,boolean)"})

    def __init__(self, stream: BinaryIO, size: int = 512) -> None:
        self._deflating = _Deflating(python_file(stream))
        super().__init__(self._deflating)

    def finish(self) -> None:
        self.flush()
        self._deflating.finish()


class ZipEntry:
    LACKS = frozenset({"new(String)", "new(ZipEntry)"})

    def __init__(self, info: zipfile.ZipInfo) -> None:
        self._info = info

    def getName(self) -> str:
        return self._info.filename

    toString = __str__ = getName

    def isDirectory(self) -> bool:
        return self._info.is_dir()

    def getSize(self) -> int:
        """As in Java, -1 if the size follows the data."""
        return -1 if self._info.flag_bits & 8 else self._info.file_size


class ZipInputStream(DataInputStream):
    """Reads the entry that `getNextEntry` gave last. The archive is first copied to a temporary file."""

    def __init__(self, stream: BinaryIO) -> None:
        self._source, self._copy = python_file(stream), tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(self._source, self._copy)
        self._archive = (
            zipfile.ZipFile(self._copy, metadata_encoding="utf-8") if zipfile.is_zipfile(self._copy) else None
        )
        self._entries = iter(self._archive.infolist() if self._archive else ())
        self.closeEntry()

    def getNextEntry(self) -> ZipEntry | None:
        self.closeEntry()
        if self._archive is None or (info := next(self._entries, None)) is None:
            return None
        super().__init__(self._archive.open(info))
        return ZipEntry(info)

    def closeEntry(self) -> None:
        super().__init__(io.BytesIO())

    def close(self) -> None:
        super().close()
        self._copy.close()
        self._source.close()


class Checksum:
    LACKS = frozenset({"update(ByteBuffer)"})
    _function: Callable[..., int]
    _value: int

    def update(self, data: int | bytes, offset: int = 0, length: int | None = None) -> None:
        chunk = bytes([data & 255]) if isinstance(data, int) else data[offset:][:length]
        self._value = self._function(chunk, self._value)

    def getValue(self) -> int:
        return self._value

    def reset(self) -> None:
        self._value = type(self)._value


class CRC32(Checksum):
    _function, _value = zlib.crc32, 0


class Adler32(Checksum):
    _function, _value = zlib.adler32, 1
