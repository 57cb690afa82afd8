"""The commands that change files where they are: mkdir, touchz, chmod, mv, rm and rmdir."""

import os
import re
import sys
import time

from hadoopy.cli.fs.call import EXISTS, IS_FOLDER, NOT_FOLDER, NOT_FOUND, Call, Command, Item, UsageError
from hadoopy.cli.fs.copying import Destination
from hadoopy.fs.path import Path
from hadoopy.fs.permission import FsPermission

_CLAUSE = r"([ugoa]*)([-+=])([rwxX]*)"
_WHO = {"u": 0o700, "g": 0o070, "o": 0o007, "a": 0o777}
_WHAT = {"r": 0o444, "w": 0o222, "x": 0o111}


def _named(call: Call, args: tuple[str, ...]) -> list[Item]:
    """Every argument, whether or not it exists."""
    items: list[Item] = []
    for arg in args:
        with call.reporting():
            items += call.expand(arg)
    return items


def _mkdir(call: Call, *args: str) -> None:
    def make(item: Item) -> None:
        if item.found and not (item.is_folder and call.has("-p")):
            raise item.error(EXISTS if item.is_folder else NOT_FOLDER)
        if not call.has("-p") and not item.fs.exists(Path(item.path, "..")):
            raise OSError(f"`{item.path.getParent()}': {NOT_FOUND}")
        item.fs.mkdirs(item.path)

    call.each(_named(call, args), make)


def _touchz(call: Call, *args: str) -> None:
    def touch(item: Item) -> None:
        if item.found and (item.is_folder or item.status.getLen()):
            raise item.error(IS_FOLDER if item.is_folder else "Not a zero-length file")
        if item.found:
            call.protect(item, follow_link=True)
        item.require_parent()
        item.fs.create_binary(item.path, overwrite=item.found is not None).close()

    call.each(_named(call, args), touch)


def _new_mode(change: str, item: Item) -> int:
    if change.isdecimal():
        return int(change, 8)
    mode = item.status.getPermission().toShort()
    for who, operation, what in re.findall(_CLAUSE, change):
        letters = what.replace("X", "x" if item.is_folder or mode & 0o111 else "")
        mask = 0o777 if "a" in who or not who else sum(_WHO[letter] for letter in set(who))
        bits = mask & sum(_WHAT[letter] for letter in set(letters))
        mode = {"+": mode | bits, "-": mode & ~bits, "=": mode & ~mask | bits}[operation]
    return mode


def _is_link(item: Item) -> bool:
    folder = item.fs.local_path(Path(item.path, ".."))
    return folder is not None and os.path.islink(os.path.join(folder, item.path.getName()))


def _chmod(call: Call, change: str, *args: str) -> None:
    if not re.fullmatch(rf"[01]?[0-7]{{3}}|{_CLAUSE}(,{_CLAUSE})*", change):
        raise UsageError(f"chmod : mode '{change}' does not match the expected pattern.")

    def apply(item: Item) -> None:
        call.protect(item, follow_link=True)
        item.fs.setPermission(item.path, FsPermission(_new_mode(change, item)))
        if item.is_folder and call.has("-R"):
            call.each((child for child in item.children() if not _is_link(child)), apply)

    call.each(call.existing(args), apply)


def _mv(call: Call, *args: str) -> None:
    destination = Destination(call.one(args[-1]), args[-1])

    def move(source: Item) -> None:
        if not source.fs.is_same_store(destination.item.fs):
            raise source.error("Does not match target filesystem")
        target = destination.target_for(source)
        if target.found:
            raise target.error(EXISTS)
        call.protect(source)
        source.fs.rename_new(source.path, target.path)

    call.each(destination.checked(call.existing(args[:-1])), move)


def _protect_from_removal(call: Call, item: Item) -> None:
    if item.path.path.replace("/..", "") in ("", "/"):
        raise item.error("The root of a file system is never removed")
    call.protect(item)


def _trash(call: Call, item: Item) -> Path | None:
    """The trash that the user's own settings ask for."""
    trash = item.fs.getHomeDirectory().child(".Trash")
    if call.conf.getDouble("fs.trash.interval", 0) <= 0 or trash.contains(item.path):
        return None
    if item.path.contains(trash):
        raise item.error("It holds the trash, so it cannot be moved there. Use -skipTrash")
    place = Path.mergePaths(trash.child("Current"), item.path)
    if item.fs.exists(place):
        place = place.suffix(str(time.time_ns() // 1_000_000))
    item.fs.mkdirs(Path(place, ".."))
    item.fs.rename_new(item.path, place)
    return place


def _rm(call: Call, *args: str) -> None:
    def remove(item: Item) -> None:
        if item.is_folder and not call.has("-r", "-R"):
            raise item.error(IS_FOLDER)
        _protect_from_removal(call, item)
        if not call.has("-skipTrash") and (trash := item.fs.move_to_trash(item.path) or _trash(call, item)):
            print(f"Moved: '{item.path}' to trash at: {trash}", file=sys.stderr)
        else:
            item.fs.delete(item.path, True)
            call.say(f"Deleted {item}")

    call.each([item for item in _named(call, args) if item.found] if call.has("-f") else call.existing(args), remove)


def _rmdir(call: Call, *args: str) -> None:
    def remove(item: Item) -> None:
        if not item.is_folder:
            raise item.error(NOT_FOLDER)
        if not item.children():
            _protect_from_removal(call, item)
            item.fs.delete(item.path, False)
        elif not call.has("--ignore-fail-on-non-empty"):
            raise item.error("Directory is not empty")

    call.each(call.existing(args), remove)


COMMANDS = {
    "chmod": Command(_chmod, "[-R] <mode> <path> ...", "Sets permissions, as in 644 or u+x,go-w.", 2),
    "mkdir": Command(_mkdir, "[-p] <path> ...", "Makes folders; -p makes parents too, and accepts what exists."),
    "mv": Command(_mv, "<src> ... <dst>", "Moves files within one file system, never replacing any.", 2),
    "rm": Command(_rm, "[-f] [-r|-R] [-skipTrash] <src> ...", "Removes files; -r trees too, -f ignores the missing."),
    "rmdir": Command(_rmdir, "[--ignore-fail-on-non-empty] <dir> ...", "Removes empty folders."),
    "touchz": Command(_touchz, "<path> ...", "Makes empty files."),
}
