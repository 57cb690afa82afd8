"""File: a path on the local disk."""

from __future__ import annotations

import atexit
import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hadoopy.fs.uri import URI, escape_path
from hadoopy.java._values import compare, hash_code
from hadoopy.java.lang.objects import Value

if TYPE_CHECKING:
    from hadoopy.java.nio.file import Path


def _succeeds(action: Callable[..., object], *arguments: object) -> bool:
    try:
        action(*arguments)
    except OSError:
        return False
    return True


class FileFilter:
    __slots__ = ()

    def accept(self, file: File) -> bool:
        raise NotImplementedError


class FilenameFilter:
    __slots__ = ()

    def accept(self, folder: File, name: str) -> bool:
        raise NotImplementedError


class File(Value):
    """`File(path)`, `File(parent, child)` or `File(uri)`. Python's own functions take it as a path."""

    separator = separatorChar = "/"
    pathSeparator = pathSeparatorChar = ":"

    def __init__(self, parent: str | os.PathLike[str] | None, child: str | None = None) -> None:
        if isinstance(parent, URI):
            if parent.getScheme() != "file":
                raise ValueError('URI scheme is not "file"' if parent.isAbsolute() else "URI is not absolute")
            extras = {"an authority": parent.getAuthority(), "a fragment": parent.getFragment()}
            if extra := next(filter(extras.get, extras), parent.getQuery() and "a query"):
                raise ValueError(f"URI has {extra} component")
            parent = parent.getPath()
        text = "/".join(os.fspath(part) for part in (parent, child) if part is not None)
        if parent is None and child is None:
            raise TypeError("a File needs a path, not null")
        self._path = re.sub("(?<=/)/+", "", text).rstrip("/") or text[:1]

    @staticmethod
    def createTempFile(prefix: str | None, suffix: str | None, folder: File | None = None) -> File:
        import tempfile

        descriptor, path = tempfile.mkstemp(".tmp" if suffix is None else suffix, prefix, folder)
        os.close(descriptor)
        return File(path)

    def getPath(self) -> str:
        return self._path

    toString = _identity = __fspath__ = getPath

    def hashCode(self) -> int:
        return hash_code(self._path) ^ 1234321

    def compareTo(self, other: File) -> int:
        return compare(self._path, other._path)

    def getName(self) -> str:
        return os.path.basename(self._path)

    def getParent(self) -> str | None:
        return (self._path != "/" and os.path.dirname(self._path)) or None

    def getParentFile(self) -> File | None:
        parent = self.getParent()
        return None if parent is None else File(parent)

    def isAbsolute(self) -> bool:
        return self._path.startswith("/")

    def getAbsoluteFile(self) -> File:
        return self if self.isAbsolute() else File(os.getcwd(), self._path)

    def getAbsolutePath(self) -> str:
        return self.getAbsoluteFile()._path

    def getCanonicalPath(self) -> str:
        return os.path.realpath(self._path)

    def getCanonicalFile(self) -> File:
        return File(self.getCanonicalPath())

    def toURI(self) -> URI:
        path = self.getAbsolutePath()
        return URI("file:" + escape_path(path.rstrip("/") + "/" if self.isDirectory() else path))

    def toPath(self) -> Path:
        from hadoopy.java.nio.file import Path

        return Path(self._path)

    def exists(self) -> bool:
        return os.path.exists(self._path)

    def isFile(self) -> bool:
        return os.path.isfile(self._path)

    def isDirectory(self) -> bool:
        return os.path.isdir(self._path)

    def isHidden(self) -> bool:
        return self.getName().startswith(".")

    def canRead(self) -> bool:
        return os.access(self._path, os.R_OK)

    def canWrite(self) -> bool:
        return os.access(self._path, os.W_OK)

    def canExecute(self) -> bool:
        return os.access(self._path, os.X_OK)

    def length(self) -> int:
        return os.path.getsize(self._path) if self.exists() else 0

    def lastModified(self) -> int:
        return os.stat(self._path).st_mtime_ns // 1_000_000 if self.exists() else 0

    def setLastModified(self, millis: int) -> bool:
        return _succeeds(os.utime, self._path, (millis / 1000, millis / 1000))

    def createNewFile(self) -> bool:
        try:
            os.close(os.open(self._path, os.O_CREAT | os.O_EXCL, 0o666))
        except FileExistsError:
            return False
        return True

    def delete(self) -> bool:
        return _succeeds(os.remove, self._path) or _succeeds(os.rmdir, self._path)

    def deleteOnExit(self) -> None:
        atexit.register(self.getAbsoluteFile().delete)

    def mkdir(self) -> bool:
        return _succeeds(os.mkdir, self._path)

    def mkdirs(self) -> bool:
        return _succeeds(os.makedirs, self._path)

    def renameTo(self, target: File) -> bool:
        return _succeeds(os.rename, self._path, target)

    def listFiles(self, chooser: FileFilter | FilenameFilter | None = None) -> list[File] | None:
        try:
            names = os.listdir(self._path)
        except OSError:
            return None
        if isinstance(chooser, FilenameFilter):
            return [File(self, name) for name in names if chooser.accept(self, name)]
        return [file for name in names for file in [File(self, name)] if chooser is None or chooser.accept(file)]

    def list(self, chooser: FilenameFilter | None = None) -> Sequence[str] | None:
        files = self.listFiles(chooser)
        return None if files is None else [file.getName() for file in files]
