"""The files inside a .zip that is a job's input."""

import contextlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from hadoopy.core import Source
from hadoopy.formats._chained import ChainedSource
from hadoopy.formats.feeds import CompressedFeed, Feed
from hadoopy.formats.splits import FileRange
from hadoopy.fs import Path
from hadoopy.io.compress.base import StockCodec
from hadoopy.io.compress.files import PIECE_SIZE, DecompressingFile

_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}


class Archive:
    """Its members are those that a folder of them would give a job, in the same order."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file, self.name = file, name
        with _explained(name):
            self._zip = zipfile.ZipFile(file)
        if _DOCUMENT_PARTS.intersection(self._zip.namelist()):
            raise OSError(
                f"{name} is a workbook or a document, not text. Save it as CSV, and read that with CsvInputFormat."
            )
        files = [member for member in self._zip.infolist() if member.file_size]
        self.members = sorted(filter(_is_shown, files), key=lambda member: member.filename)
        if files and not self.members:
            raise OSError(f"Every file in {name} is hidden from jobs, by a name that starts with _ or . Unpack it.")

    def name_of(self, member: zipfile.ZipInfo) -> str:
        return f"{self.name}!/{member.filename}"

    def pieces(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        if member.flag_bits & 1:
            raise OSError(f"{self.name_of(member)} is encrypted. Unpack it first.")
        with _explained(self.name_of(member)), self._zip.open(member) as content:
            while piece := content.read(PIECE_SIZE):
                yield piece


class ZipCodec(StockCodec):
    """Reads a .zip of one file as that file."""

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        archive = Archive(file, name)
        if len(archive.members) > 1:
            raise OSError(f"{name} holds {len(archive.members)} files, and only one can be read here. Unpack it first.")
        for member in archive.members:
            yield from archive.pieces(member)
        # The feed counts the bytes read by the file's position.
        file.seek(0, io.SEEK_END)


class MemberFeed(CompressedFeed):
    """One of an archive's several files. Closing it leaves the archive open."""

    def __init__(self, path: Path, archive: Archive, member: zipfile.ZipInfo) -> None:
        stream = DecompressingFile(archive.pieces(member), contextlib.ExitStack())
        super().__init__(FileRange(path, 0, member.compress_size), archive.file, stream)
        self.name = archive.name_of(member)
        self._first_byte = member.header_offset

    def bytes_read(self, offset: int) -> int:
        return max(self._file_offset - self._first_byte, 0)

    def _file_progress(self) -> int:
        return self.bytes_read(0)


class MembersSource(ChainedSource):
    """The records of each file in turn."""

    def __init__(self, path: Path, archive: Archive, read: Callable[[Feed], Source]) -> None:
        self._archive = archive
        sizes = [member.compress_size for member in archive.members]
        super().__init__(sizes, lambda index: read(MemberFeed(path, archive, archive.members[index])))

    def close(self) -> None:
        with self._archive.file:
            super().close()


def _is_shown(member: zipfile.ZipInfo) -> bool:
    """Leaves out, for one, the __MACOSX folder that the Finder adds."""
    return not any(part.startswith(("_", ".")) for part in member.filename.split("/") if part.strip("."))


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise OSError(f"{name} cannot be read: {error}. Unpack it first.") from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError) as error:
        raise OSError(f"{name}: the zip data is corrupt or truncated, or is not zip ({error})") from None
