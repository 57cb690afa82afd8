"""Hadoop's Path: the name of a file or folder on any file system."""

import functools
import os
import re
from typing import TYPE_CHECKING, TypeAlias

from hadoopy.fs.uri import URI, escape_path

if TYPE_CHECKING:
    from hadoopy.conf import Configuration
    from hadoopy.fs.filesystem import FileSystem

AnyPath: TypeAlias = str | os.PathLike[str]
_Parts: TypeAlias = tuple[str, str, str]

_PARTS = re.compile(r"(?:([^:/]*):)?(?://(?=.)([^/]*))?(.*)", re.DOTALL)
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*")


def _normalize(path: str) -> str:
    names: list[str] = []
    for name in path.split("/"):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/" * path.startswith("/") + "/".join(names)


def _parse(source: "AnyPath | None") -> _Parts:
    if isinstance(source, Path):
        return source._parts()
    if isinstance(source, URI):
        return source.getScheme() or "", source.getAuthority() or "", _normalize(source.getPath())
    if source is None or source == "":
        raise ValueError(f"Can not create a Path from {'a null' if source is None else 'an empty'} string")
    text = os.fsdecode(source)
    match = _PARTS.fullmatch(text)
    assert match, "every part of the pattern is optional"
    scheme, authority, path = match.groups()
    if scheme is not None and not (_SCHEME.fullmatch(scheme) and (authority is not None or path.startswith("/"))):
        raise ValueError(f"Relative path in absolute URI: {text}. If the colon is part of a name, write ./{text}")
    return scheme or "", authority or "", _normalize(path)


def _resolve(parent: _Parts, child: _Parts) -> _Parts:
    if child[0]:
        return child
    if child[1]:
        return parent[0], child[1], child[2]
    if child[2].startswith("/") or not any(parent):
        return parent[0], parent[1], child[2]
    return parent[0], parent[1], _normalize(f"{parent[2]}/{child[2]}")


@functools.total_ordering
class Path:
    """`Path(text)`, `Path(uri)`, `Path(parent, child)` or `Path(scheme, authority, path)`.

    Each part may be a `str`, a `Path` or any `os.PathLike`. A local Path can be handed to `open` and to `os`.
    `scheme`, `authority` and `path` hold the parts, and are empty where one is absent.
    """

    SEPARATOR = "/"
    SEPARATOR_CHAR = "/"
    CUR_DIR = "."

    __slots__ = ("authority", "path", "scheme")

    def __init__(self, *parts: "AnyPath | None") -> None:
        match parts:
            case (text,):
                parsed = _parse(text)
            case (parent, child):
                parsed = _resolve(_parse(parent), _parse(child))
            case (str() | None as scheme, str() | None as authority, str(path)):
                parsed = scheme or "", authority or "", _parse(path if path.startswith("/") else f"./{path}")[2]
            case _:
                raise TypeError("Path takes (text), (parent, child) or (scheme, authority, path)")
        self.scheme, self.authority, self.path = parsed

    @staticmethod
    def of(scheme: str, authority: str, path: str) -> "Path":
        """A Path from parts that are already in normal form."""
        made = Path.__new__(Path)
        made.scheme, made.authority, made.path = scheme, authority, path
        return made

    def child(self, name: str) -> "Path":
        """The entry `name` of this folder. The name is not parsed, so it may hold a colon."""
        folder = self.path.rstrip("/") + "/" if self.path or self.authority else ""
        return Path.of(self.scheme, self.authority, folder + name)

    def contains(self, other: "Path") -> bool:
        """Whether `other` is this path or lies below it. Both must be qualified."""
        same_store = self.scheme == other.scheme and self.authority == other.authority
        return same_store and (other.path + "/").startswith(self.path.rstrip("/") + "/")

    def getName(self) -> str:
        """The last component."""
        return self.path.rpartition("/")[2]

    def getParent(self) -> "Path | None":
        """The folder that holds this path, or None at a root."""
        if self.path in ("", "/"):
            return None
        folder, slash, _ = self.path.rpartition("/")
        return Path.of(self.scheme, self.authority, folder or slash)

    def suffix(self, suffix: str) -> "Path":
        """This path with `suffix` added to its last component."""
        return Path.of(self.scheme, self.authority, _normalize(self.path + suffix))

    def depth(self) -> int:
        """The number of components; 0 for `/`."""
        return 0 if self.path == "/" else 1 + self.path.count("/", 1)

    def isAbsolute(self) -> bool:
        """Whether the path part starts at a root."""
        return self.path.startswith("/")

    isUriPathAbsolute = isAbsolute

    def isAbsoluteAndSchemeAuthorityNull(self) -> bool:
        return self.isAbsolute() and not self.scheme and not self.authority

    def isRoot(self) -> bool:
        return self.getParent() is None

    def getFileSystem(self, conf: "Configuration") -> "FileSystem":
        """The file system that the scheme names, or the default one."""
        from hadoopy.fs.schemes import file_system_for

        return file_system_for(self, conf)

    def makeQualified(self, fs_or_uri: "FileSystem | str", workingDir: AnyPath | None = None) -> "Path":
        """This path made absolute, with a scheme: takes a FileSystem, or a default URI and a working folder."""
        if not isinstance(fs_or_uri, str):
            return self.makeQualified(fs_or_uri.getUri(), workingDir or fs_or_uri.getWorkingDirectory())
        default = URI(fs_or_uri)
        full = self if self.isAbsolute() else Path(workingDir, self)
        return Path.of(
            full.scheme or default.getScheme() or "", full.authority or default.getAuthority() or "", full.path or "/"
        )

    @staticmethod
    def getPathWithoutSchemeAndAuthority(path: AnyPath) -> "Path":
        return Path.of("", "", Path(path).path)

    @staticmethod
    def mergePaths(first: AnyPath, second: AnyPath) -> "Path":
        """The first path with the second's path part appended as it stands."""
        return Path(first).suffix(Path(second).path)

    def toUri(self) -> URI:
        """The path as a URI: a `str` with percent escapes, which also has `getPath`, `getScheme` and the like."""
        return URI(Path.of(self.scheme, self.authority, escape_path(self.path)))

    def toString(self) -> str:
        return str(self)

    def equals(self, other: object) -> bool:
        return self == other

    def compareTo(self, other: "Path") -> int:
        return (self > other) - (self < other)

    def hashCode(self) -> int:
        """The number that Java gives, so that a partitioner built on it agrees with Hadoop's."""
        from hadoopy.java.hashing import hashCode, to_int32

        uri = self.toUri()
        code = hashCode(self.scheme.lower()) * 127 + hashCode(uri.getRawPath())
        if user := uri.getUserInfo():
            code = code * 127 + hashCode(user)
        if host := uri.getHost():
            code = code * 31 ** len(host) + hashCode(host.lower()) + 1949 * uri.getPort()
        return to_int32(code)

    def _parts(self) -> _Parts:
        return self.scheme, self.authority, self.path

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and self._parts() == other._parts()

    def __lt__(self, other: "Path") -> bool:
        return self._parts() < other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __reduce__(self) -> tuple[object, _Parts]:
        return Path.of, self._parts()

    def __fspath__(self) -> str:
        if self.scheme not in ("", "file"):
            raise ValueError(f"{self} is not on the local disk; open it with path.getFileSystem(conf).open(path)")
        return self.path or "."

    def __str__(self) -> str:
        if self.scheme or self.authority:
            return f"{self.scheme}{':' * bool(self.scheme)}{'//' * bool(self.authority)}{self.authority}{self.path}"
        # Without the dot, a colon in the first name would read back as a scheme.
        return f"./{self.path}" if ":" in self.path.partition("/")[0] else self.path

    def __repr__(self) -> str:
        return f"Path({str(self)!r})"


class PathFilter:
    """Chooses paths in a listing or a glob. A plain function of one Path is accepted in its place."""

    def accept(self, path: Path) -> bool:
        raise NotImplementedError(f"{type(self).__name__} must define accept(self, path)")
