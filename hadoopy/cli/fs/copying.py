"""The commands that copy: put, get, cp, getmerge and appendToFile."""

import contextlib
import sys
from collections.abc import Iterator
from typing import BinaryIO

import attrs

from hadoopy.cli.fs.call import EXISTS, IS_FOLDER, NOT_FOLDER, NOT_FOUND, Call, Command, Item, UsageError
from hadoopy.cli.fs.reading import open_file
from hadoopy.fs.fileutil import pour, real_path
from hadoopy.fs.schemes import S3_SCHEMES

_COPY_FLAGS = "[-f] [-p] [-d] [-t <threads>]"


@attrs.frozen
class Destination:
    """The last argument of a copy or a move, which is the new name or the folder to go into."""

    item: Item
    _typed: str

    def checked(self, sources: list[Item], overwrite: bool = False) -> list[Item]:
        """Returns the sources, once it is clear that they have somewhere to go."""
        if len(sources) > 1 and not self.item.is_folder:
            raise self.item.error(NOT_FOLDER if self.item.found else NOT_FOUND)
        if self.item.found and not self.item.is_folder and not overwrite:
            raise self.item.error(EXISTS)
        if not self.item.found and self._typed.rpartition("/")[2] in ("", ".", ".."):
            raise OSError(f"`{self._typed}': {NOT_FOUND}")
        self.item.require_parent()
        return sources

    def place_for(self, name: str) -> Item:
        return self.item.child(name) if self.item.is_folder else self.item

    def target_for(self, source: Item) -> Item:
        target = self.place_for(source.path.getName())
        old, new = real_path(source.fs, source.path), real_path(target.fs, target.path)
        if source.is_folder and old.contains(new):
            problem = f"`{target.path}': are identical" if old == new else f"`{target}': is a subdirectory of itself"
            raise OSError(f"`{source}' to {problem}")
        return target


@contextlib.contextmanager
def _writing(call: Call, target: Item, guarded: bool) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, and an old one stays until the new one is complete."""
    if target.found and (target.is_folder or not call.has("-f")):
        raise target.error(IS_FOLDER if target.is_folder else EXISTS)
    if target.found and guarded:
        call.protect(target)
    if target.path.scheme in S3_SCHEMES:
        with target.fs.create_binary(target.path, call.has("-f")) as file:
            yield file
        return
    draft = target.path.suffix("._COPYING_")
    try:
        with target.fs.create_binary(draft, overwrite=True) as file:
            yield file
        if target.found:
            target.fs.delete(target.path, False)
        target.fs.rename_new(draft, target.path)
    finally:
        target.fs.delete(draft, False)


def _copy(call: Call, source: Item, target: Item, guarded: bool) -> None:
    if source.is_folder:
        if target.found and not target.is_folder:
            raise target.error(NOT_FOLDER)
        target.fs.mkdirs(target.path)
        call.each(source.children(), lambda child: _copy(call, child, target.child(child.path.getName()), guarded))
    else:
        with open_file(source) as file, _writing(call, target, guarded) as copy:
            pour(file, copy)
    if call.has("-p"):
        target.fs.setTimes(target.path, source.status.getModificationTime(), source.status.getAccessTime())
        target.fs.setPermission(target.path, source.status.getPermission())


def _copy_all(call: Call, sources: list[Item], destination: Destination, guarded: bool = True) -> None:
    checked = destination.checked(sources, call.has("-f"))
    call.each(checked, lambda source: _copy(call, source, destination.target_for(source), guarded))


def _split(args: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    return (args, ".") if len(args) == 1 else (args[:-1], args[-1])


def _put(call: Call, *args: str) -> None:
    sources, last = _split(args)
    destination = Destination(call.one(last), last)
    if sources == ("-",):
        with _writing(call, destination.place_for("-"), True) as file:
            pour(sys.stdin.buffer, file)
    else:
        _copy_all(call, call.existing(sources, local=True), destination)


def _move_from_local(call: Call, *args: str) -> None:
    destination = Destination(call.one(args[-1]), args[-1])

    def move(source: Item) -> None:
        target = destination.target_for(source)
        if target.found and (
            source.is_folder or real_path(target.fs, target.path) == real_path(source.fs, source.path)
        ):
            raise target.error(EXISTS)
        _copy(call, source, target, True)
        # After any failure, what was copied may not be all that the source holds.
        if not call.status:
            source.fs.delete(source.path, True)

    call.each(destination.checked(call.existing(args[:-1], local=True), call.has("-f")), move)


def _get(call: Call, *args: str) -> None:
    sources, last = _split(args)
    _copy_all(call, call.existing(sources), Destination(call.local(last), last), guarded=False)


def _cp(call: Call, *args: str) -> None:
    _copy_all(call, call.existing(args[:-1]), Destination(call.one(args[-1]), args[-1]))


def _getmerge(call: Call, *args: str) -> None:
    target = call.local(args[-1])
    found = call.existing(args[:-1])
    files = [file for item in found for file in (item.children() if item.is_folder else [item]) if not file.is_folder]
    if call.status:
        return
    with _writing(call, target, guarded=False) as merged:
        for item in files:
            with open_file(item) as file:
                pour(file, merged)
            if call.has("-nl") and (item.status.getLen() or not call.has("-skip-empty-file")):
                merged.write(b"\n")


def _append(call: Call, *args: str) -> None:
    if "-" in args[:-1] and len(args) > 2:
        raise UsageError("stdin (-) must be the sole input argument when present")
    target = call.one(args[-1])
    sources = [] if args[0] == "-" else call.existing(args[:-1], local=True)
    if call.status:
        return
    for source in sources:
        if source.is_folder or real_path(source.fs, source.path) == real_path(target.fs, target.path):
            raise source.error(IS_FOLDER if source.is_folder else "Cannot be appended to itself")
    if target.found:
        call.protect(target, follow_link=True)
    with (target.fs.append_binary if target.found else target.fs.create_binary)(target.path) as whole:
        if not sources:
            pour(sys.stdin.buffer, whole)
        for source in sources:
            with open_file(source) as file:
                pour(file, whole)


_PUT = Command(
    _put, f"{_COPY_FLAGS} <localsrc> ... <dst>", "Copies from the local disk, or - for stdin; -f overwrites."
)
_GET = Command(_get, f"{_COPY_FLAGS} [-ignoreCrc] <src> ... <localdst>", "Copies to the local disk; -f overwrites.")

COMMANDS = {
    "appendToFile": Command(_append, "<localsrc> ... <dst>", "Adds local files, or - for stdin, to a file's end.", 2),
    "copyFromLocal": _PUT,
    "copyToLocal": _GET,
    "cp": Command(_cp, f"{_COPY_FLAGS} <src> ... <dst>", "Copies between any file systems; -f overwrites.", 2),
    "get": _GET,
    "getmerge": Command(
        _getmerge,
        "[-f] [-nl] [-skip-empty-file] <src> ... <localdst>",
        "Joins files into one local file; -nl ends each with a newline, -f overwrites.",
        2,
    ),
    "moveFromLocal": Command(
        _move_from_local, "[-f] [-p] <localsrc> ... <dst>", "Like put, then removes the source.", 2
    ),
    "put": _PUT,
}
