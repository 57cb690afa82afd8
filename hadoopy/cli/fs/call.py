"""One run of a shell command: its flags, its paths, its messages and its status."""

import contextlib
import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterable, Iterator

import attrs

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import mask_text
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.path import Path
from hadoopy.fs.status import FileStatus
from hadoopy.util.options import with_plain_dash

MANY = sys.maxsize

NOT_FOUND = "No such file or directory"
EXISTS = "File exists"
IS_FOLDER = "Is a directory"
NOT_FOLDER = "Is not a directory"


class UsageError(Exception):
    """The command was mistyped."""


@attrs.frozen
class Command:
    """The flags are read from `usage`: `[-f]` stands alone, and `[-t <n>]` takes a value."""

    run: Callable[..., None]
    usage: str
    summary: str
    fewest: int = 1
    most: int = MANY


@attrs.define(eq=False)
class Item:
    """A path, as it is to be shown, and what was there when it was looked up."""

    fs: FileSystem
    path: Path
    shown: str
    found: FileStatus | None

    def __str__(self) -> str:
        return self.shown

    @property
    def status(self) -> FileStatus:
        if self.found is None:
            raise self.error(NOT_FOUND)
        return self.found

    @property
    def is_folder(self) -> bool:
        return self.found is not None and self.found.isDirectory()

    def error(self, problem: str) -> OSError:
        return OSError(f"`{self}': {problem}")

    def child(self, name: str, found: FileStatus | None = None) -> "Item":
        shown = name if self.shown == "." else self.shown + "/" * (not self.shown.endswith("/")) + name
        path = self.path.child(name)
        return Item(self.fs, path, shown, found or self.fs.find_status(path))

    def children(self) -> list["Item"]:
        return [self.child(status.getPath().getName(), status) for status in self.fs.entries_of(self.path)]

    def require_parent(self) -> None:
        if not self.found and not self.fs.exists(Path(self.path, "..")):
            raise self.error(NOT_FOUND)


def _shown(given: Path, path: str) -> str:
    return f"{given.scheme}://{given.authority}{path}" if given.scheme else path or "."


def _local_path(arg: str) -> Path:
    return Path(arg if re.match(r"/|\w+:/", arg) else f"./{arg}")


def _look_up(fs: FileSystem, given: Path) -> Item:
    path = fs.makeQualified(given)
    return Item(fs, path, _shown(given, given.path), fs.find_status(path))


def _expand(fs: FileSystem, pattern: Path) -> list[Item]:
    def shown(path: Path) -> str:
        if path == fs.makeQualified(pattern):
            return _shown(pattern, pattern.path)
        if pattern.isAbsolute():
            return _shown(pattern, path.path)
        return posixpath.relpath(path.path, fs.getWorkingDirectory().path)

    found = fs.globStatus(pattern) or []
    return [Item(fs, status.getPath(), shown(status.getPath()), status) for status in found] or [_look_up(fs, pattern)]


@attrs.define
class Call:
    name: str
    conf: Configuration
    flags: dict[str, str] = attrs.Factory(dict)
    status: int = 0

    def parse(self, command: Command, args: list[str]) -> list[str]:
        """Takes the leading flags, and returns the rest."""
        known = dict(re.findall(r"[\[|](-[\w-]+)( <)?", command.usage))
        while args and (flag := with_plain_dash(args[0])).startswith("-") and flag != "-":
            args = args[1:]
            if flag == "--":
                break
            if flag not in known:
                raise UsageError(f"Illegal option {flag}")
            self.flags[flag] = args.pop(0) if known[flag] and args else ""
        if len(args) < command.fewest:
            raise UsageError(f"Not enough arguments: expected {command.fewest} but got {len(args)}")
        if len(args) > command.most:
            raise UsageError(f"Too many arguments: expected {command.most} but got {len(args)}")
        if "" in args:
            raise UsageError("Can not create a Path from an empty string")
        return args

    def has(self, *flags: str) -> bool:
        return any(flag in self.flags for flag in flags)

    def say(self, line: str) -> None:
        sys.stdout.buffer.write(line.encode("utf-8", "surrogateescape") + b"\n")

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """A failure is printed and sets the status, and the command goes on to its next path."""
        try:
            yield
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            sys.stdout.flush()
            text = f"`{error.filename}': {error.strerror}" if isinstance(error, OSError) and error.filename else error
            print(mask_text(f"{self.name}: {text}"), file=sys.stderr)
            self.status = 1

    def expand(self, arg: str) -> list[Item]:
        """What a pattern matches, or else the one missing path that it names."""
        return _expand(Path(arg).getFileSystem(self.conf), Path(arg))

    def expand_local(self, arg: str) -> list[Item]:
        """The same on the local disk, where the user's shell has usually expanded the pattern already."""
        item = self.local(arg)
        return [item] if item.found else _expand(item.fs, _local_path(arg))

    def local(self, arg: str) -> Item:
        return _look_up(FileSystem.getLocal(self.conf), _local_path(arg))

    def one(self, arg: str) -> Item:
        items = self.expand(arg)
        if len(items) > 1:
            raise OSError(f"`{arg}': Too many matches")
        return items[0]

    def existing(self, args: Iterable[str], local: bool = False) -> list[Item]:
        """Expands every argument, and reports those that match nothing."""
        items: list[Item] = []
        for arg in args:
            with self.reporting():
                matches = self.expand_local(arg) if local else self.expand(arg)
                if not matches[0].found:
                    raise OSError(f"`{arg}': {NOT_FOUND}")
                items += matches
        return items

    def each(self, items: Iterable[Item], action: Callable[[Item], object]) -> None:
        for item in items:
            with self.reporting():
                action(item)

    def protect(self, item: Item, follow_link: bool = False) -> None:
        """Refuses to remove or change what a script written for a cluster took to be in HDFS."""
        if item.path.scheme != "file" or item.shown.lower().startswith("file:") or self._default_was_chosen():
            return
        folder, name = os.path.split(item.path)
        real = os.path.realpath(item.path) if follow_link else os.path.join(os.path.realpath(folder), name)
        here = os.getcwd()
        # In the root folder, where containers start, everything would count as inside.
        if real == here or not real.startswith(here.rstrip("/") + "/") or (here == "/" and item.shown[0] == "/"):
            raise item.error(
                "This is the real disk, outside the current folder, and no file system is configured. "
                f"If you mean it, write file://{item.path.path}; "
                "for a script that expects HDFS, set HADOOPY_FS_STANDIN to a folder that stands in for it"
            )

    def _default_was_chosen(self) -> bool:
        return self.conf.getPropertySources(FileSystem.FS_DEFAULT_NAME_KEY) not in (None, ["core-default.xml"])
