"""`java.nio.file`, on the local disk."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections import abc

from hadoopy.fs.errors import FileAlreadyExistsException
from hadoopy.fs.uri import URI
from hadoopy.java._values import compare, to_string
from hadoopy.java.exceptions import Throwable
from hadoopy.java.hashing import to_int32
from hadoopy.java.io.byte_streams import FileInputStream, FileOutputStream
from hadoopy.java.io.files import File
from hadoopy.java.io.readers import BufferedReader, InputStreamReader
from hadoopy.java.io.writers import BufferedWriter, OutputStreamWriter
from hadoopy.java.lang.objects import Value
from hadoopy.java.nio.charset import Charset, charset_of
from hadoopy.java.object_model import JavaEnum
from hadoopy.java.util.lists import ArrayList
from hadoopy.java.util.stream.streams import Stream

__all__ = [
    "FileAlreadyExistsException",
    "Files",
    "InvalidPathException",
    "LinkOption",
    "NoSuchFileException",
    "Path",
    "Paths",
    "StandardCopyOption",
    "StandardOpenOption",
]

NoSuchFileException = FileNotFoundError


class InvalidPathException(Throwable, ValueError, package="nio.file"): ...


class StandardOpenOption(JavaEnum):
    READ, WRITE, APPEND, TRUNCATE_EXISTING, CREATE, CREATE_NEW = range(6)


class StandardCopyOption(JavaEnum):
    REPLACE_EXISTING, COPY_ATTRIBUTES, ATOMIC_MOVE = range(3)


class LinkOption(JavaEnum):
    NOFOLLOW_LINKS = 0


class Path(Value):
    """A local path, which Python's own functions take too."""

    def __init__(self, text: str) -> None:
        self._text = File(text).getPath()

    @staticmethod
    def of(first: str, *more: str) -> Path:
        return Path("/".join(filter(None, (File(first).getPath(), *more))))

    def toString(self) -> str:
        return self._text

    _identity = __fspath__ = toString

    def hashCode(self) -> int:
        result = 0
        for byte in os.fsencode(self._text):
            result = to_int32(31 * result + byte)
        return result

    def compareTo(self, other: Path) -> int:
        return compare(self._text, other._text)

    def _names(self) -> list[str]:
        return [] if self._text == "/" else self._text.lstrip("/").split("/")

    def getNameCount(self) -> int:
        return len(self._names())

    def getName(self, index: int) -> Path:
        if not 0 <= index < self.getNameCount():
            raise ValueError()
        return Path(self._names()[index])

    def getFileName(self) -> Path | None:
        return Path(self._names()[-1]) if self._names() else None

    def getParent(self) -> Path | None:
        parent = self.toFile().getParent()
        return None if parent is None else Path(parent)

    def isAbsolute(self) -> bool:
        return self._text.startswith("/")

    def resolve(self, other: Path | str) -> Path:
        return Path(os.path.join(self, other))

    def resolveSibling(self, other: Path | str) -> Path:
        return (self.getParent() or Path("")).resolve(other)

    def relativize(self, other: Path) -> Path:
        return Path(os.path.relpath(other._text or ".", self._text or ".")).normalize()

    def normalize(self) -> Path:
        normal = os.path.normpath(self)
        return Path("" if normal == "." else normal)

    def startsWith(self, other: Path | str) -> bool:
        return f"{self}/".startswith(f"{Path(os.fspath(other))}/".replace("//", "/"))

    def endsWith(self, other: Path | str) -> bool:
        return f"/{self}".endswith(f"/{Path(os.fspath(other))}")

    def toAbsolutePath(self) -> Path:
        return Path(self.toFile().getAbsolutePath())

    def toFile(self) -> File:
        return File(self._text)

    def toUri(self) -> URI:
        return URI("file://" + self.toFile().toURI().removeprefix("file:"))


class Paths:
    get = staticmethod(Path.of)


def _charset_among(options: abc.Iterable[object]) -> Charset:
    return charset_of(next((option for option in options if isinstance(option, Charset)), None))


def _make_way(target: Path, options: tuple[object, ...]) -> None:
    if os.path.lexists(target) and not {StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE} & {
        *options
    }:
        raise FileAlreadyExistsException(str(target))


class Files:
    LACKS = frozenset(
        {
            "copy(InputStream,Path,CopyOption[])",
            "copy(Path,OutputStream)",
            "createTempDirectory(Path,String,FileAttribute[])",
            "createTempFile(Path,String,String,FileAttribute[])",
            "walk(Path,int,FileVisitOption[])",
        }
    )

    @staticmethod
    def exists(path: Path, *options: LinkOption) -> bool:
        return os.path.lexists(path) if options else os.path.exists(path)

    @staticmethod
    def notExists(path: Path, *options: LinkOption) -> bool:
        return not Files.exists(path, *options)

    @staticmethod
    def isDirectory(path: Path, *options: LinkOption) -> bool:
        return os.path.isdir(path) and not (options and os.path.islink(path))

    @staticmethod
    def isRegularFile(path: Path, *options: LinkOption) -> bool:
        return os.path.isfile(path) and not (options and os.path.islink(path))

    @staticmethod
    def isReadable(path: Path) -> bool:
        return os.access(path, os.R_OK)

    size = staticmethod(os.path.getsize)

    @staticmethod
    def delete(path: Path) -> None:
        (os.rmdir if Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) else os.remove)(path)

    @staticmethod
    def deleteIfExists(path: Path) -> bool:
        if exists := os.path.lexists(path):
            Files.delete(path)
        return exists

    @staticmethod
    def createFile(path: Path) -> Path:
        return Files.write(path, b"", StandardOpenOption.CREATE_NEW)

    @staticmethod
    def createDirectory(path: Path) -> Path:
        _make_way(path, ())
        os.mkdir(path)
        return path

    @staticmethod
    def createDirectories(path: Path) -> Path:
        os.makedirs(path, exist_ok=True)
        return path

    @staticmethod
    def createTempFile(prefix: str | None, suffix: str | None) -> Path:
        return File.createTempFile(prefix, suffix).toPath()

    @staticmethod
    def createTempDirectory(prefix: str | None) -> Path:
        return Path(tempfile.mkdtemp(prefix=prefix))

    @staticmethod
    def copy(source: Path, target: Path, *options: StandardCopyOption) -> Path:
        _make_way(target, options)
        if os.path.isdir(source):
            return Files.createDirectories(target)
        (shutil.copy2 if StandardCopyOption.COPY_ATTRIBUTES in options else shutil.copy)(source, target)
        return target

    @staticmethod
    def move(source: Path, target: Path, *options: StandardCopyOption) -> Path:
        _make_way(target, options)
        (os.replace if os.path.isdir(target) else shutil.move)(source, target)
        return target

    @staticmethod
    def list(folder: Path) -> Stream[Path]:
        return Stream(map(folder.resolve, os.listdir(folder)))

    @staticmethod
    def walk(start: Path) -> Stream[Path]:
        below = Files.list(start) if Files.isDirectory(start, LinkOption.NOFOLLOW_LINKS) else Stream(())
        return Stream.concat(Stream.of(start), below.flatMap(Files.walk))

    @staticmethod
    def newInputStream(path: Path, *options: StandardOpenOption) -> FileInputStream:
        return FileInputStream(path)

    @staticmethod
    def newOutputStream(path: Path, *options: object) -> FileOutputStream:
        chosen = {option.name for option in options if isinstance(option, StandardOpenOption)}
        chosen = chosen or {"CREATE", "TRUNCATE_EXISTING"}
        if "CREATE_NEW" in chosen:
            _make_way(path, ())
        flags = {"APPEND": os.O_APPEND, "TRUNCATE_EXISTING": os.O_TRUNC, "CREATE": os.O_CREAT, "CREATE_NEW": os.O_CREAT}
        return FileOutputStream(os.open(path, sum({os.O_WRONLY, *(flags.get(name, 0) for name in chosen)}), 0o666))

    @staticmethod
    def newBufferedReader(path: Path, charset: Charset | None = None) -> BufferedReader:
        return BufferedReader(InputStreamReader(FileInputStream(path), charset, strict=True))

    @staticmethod
    def newBufferedWriter(path: Path, *options: object) -> BufferedWriter:
        return BufferedWriter(OutputStreamWriter(Files.newOutputStream(path, *options), _charset_among(options)))

    @staticmethod
    def lines(path: Path, charset: Charset | None = None) -> Stream[str]:
        reader = Files.newBufferedReader(path, charset)
        return reader.lines().onClose(reader.close)

    @staticmethod
    def readAllLines(path: Path, charset: Charset | None = None) -> ArrayList[str]:
        with Files.newBufferedReader(path, charset) as reader:
            return ArrayList(reader)

    @staticmethod
    def readString(path: Path, charset: Charset | None = None) -> str:
        with Files.newBufferedReader(path, charset) as reader:
            return reader.read_text()

    @staticmethod
    def readAllBytes(path: Path) -> bytearray:
        with FileInputStream(path) as stream:
            return bytearray(stream.readAllBytes())

    @staticmethod
    def write(path: Path, content: bytes | bytearray | abc.Iterable[object], *options: object) -> Path:
        """Takes bytes, or lines."""
        if not isinstance(content, bytes | bytearray):
            return Files.writeString(path, "".join(f"{to_string(line)}\n" for line in content), *options)
        with Files.newOutputStream(path, *options) as stream:
            stream.write(content)
        return path

    @staticmethod
    def writeString(path: Path, text: object, *options: object) -> Path:
        return Files.write(path, _charset_among(options).to_bytes(to_string(text)), *options)
