"""The commands that describe files: ls, du, count, stat and test."""

import math
import os
import re
import time
from collections.abc import Callable

import attrs

from hadoopy.cli.fs.call import Call, Command, Item, UsageError
from hadoopy.fs.status import FileStatus
from hadoopy.fs.store import user_name


def _size(call: Call, size: int) -> str:
    if not call.has("-h") or size < 1024:
        return str(size)
    power = (size.bit_length() - 1) // 10
    if size % 1024**power == 0:
        return f"{size >> 10 * power} {'KMGTPE'[power - 1]}"
    tenths = math.floor(size * 10 / 1024**power + 0.5)
    return f"1.0 {'KMGTPE'[power]}" if tenths == 10240 else f"{tenths / 10} {'KMGTPE'[power - 1]}"


@attrs.define
class _Listing:
    """As in Hadoop, a column that has grown stays wide for the rest of the output."""

    _call: Call
    _widths: list[int] = attrs.Factory(lambda: [3, 0, 0, 10])

    def show_argument(self, item: Item) -> None:
        if not item.is_folder or self._call.has("-d"):
            self._show([item])
            return
        children = item.children()
        if children and not self._call.has("-R", "-C"):
            self._call.say(f"Found {len(children)} items")
        self._show(children)

    def _show(self, items: list[Item]) -> None:
        for status in (item.status for item in items):
            cells = status.getReplication(), status.getOwner(), status.getGroup(), status.getLen()
            self._widths = [max(width, len(str(cell))) for width, cell in zip(self._widths, cells, strict=True)]
        self._call.each(self._ordered(items), self._show_one)

    def _show_one(self, item: Item) -> None:
        name = re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", item.shown) if self._call.has("-q") else item.shown
        self._call.say(name if self._call.has("-C") else f"{self._details(item.status)} {name}")
        if item.is_folder and self._call.has("-R") and not self._call.has("-d"):
            self._show(item.children())

    def _time(self, status: FileStatus) -> int:
        return status.getAccessTime() if self._call.has("-u") else status.getModificationTime()

    def _ordered(self, items: list[Item]) -> list[Item]:
        backwards = self._call.has("-r")
        if self._call.has("-t"):
            return sorted(items, key=lambda item: self._time(item.status), reverse=not backwards)
        if self._call.has("-S"):
            return sorted(items, key=lambda item: item.status.getLen(), reverse=not backwards)
        return items[::-1] if backwards else items

    def _details(self, status: FileStatus) -> str:
        kind, copies = ("d", "-") if status.isDirectory() else ("-", status.getReplication())
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self._time(status) // 1000))
        first, second, third, fourth = self._widths
        return (
            f"{kind}{status.getPermission()} {copies:>{first}} {status.getOwner().ljust(second)} "
            f"{status.getGroup().ljust(third)} {_size(self._call, status.getLen()):>{fourth}} {when}"
        )


def _ls(call: Call, *args: str) -> None:
    call.each(call.existing(args or ["."]), _Listing(call).show_argument)


def _du(call: Call, *args: str) -> None:
    rows = [("SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME")] if call.has("-v") else []

    def measure(item: Item) -> None:
        totals = item.fs.getContentSummary(item.path)
        rows.append((_size(call, totals.getLength()), _size(call, totals.getSpaceConsumed()), item.shown))

    def measure_argument(item: Item) -> None:
        call.each(item.children() if item.is_folder and not call.has("-s") else [item], measure)

    call.each(call.existing(args or ["."]), measure_argument)
    first, second = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    for size, space, name in rows:
        call.say(f"{size:<{first}}  {space:<{second}}  {name}")


def _count(call: Call, *args: str) -> None:
    def row(folders: str, files: str, size: str, name: str) -> None:
        call.say(f"{folders:>12} {files:>12} {size:>18} {name}")

    def count(item: Item) -> None:
        totals = item.fs.getContentSummary(item.path)
        folders, files, size = totals.getDirectoryCount(), totals.getFileCount(), totals.getLength()
        row(_size(call, folders), _size(call, files), _size(call, size), item.shown)

    if call.has("-v"):
        row("DIR_COUNT", "FILE_COUNT", "CONTENT_SIZE", "PATHNAME")
    call.each(call.existing(args), count)


def _utc(milliseconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(milliseconds // 1000))


_FIELDS: dict[str, Callable[[FileStatus], object]] = {
    "a": lambda status: f"{status.getPermission().toShort():o}",
    "A": FileStatus.getPermission,
    "b": FileStatus.getLen,
    "F": lambda status: "directory" if status.isDirectory() else "regular file",
    "g": FileStatus.getGroup,
    "n": lambda status: status.getPath().getName(),
    "o": FileStatus.getBlockSize,
    "r": FileStatus.getReplication,
    "u": FileStatus.getOwner,
    "x": lambda status: _utc(status.getAccessTime()),
    "X": FileStatus.getAccessTime,
    "y": lambda status: _utc(status.getModificationTime()),
    "Y": FileStatus.getModificationTime,
}


def _stat(call: Call, *args: str) -> None:
    layout, *paths = args if "%" in args[0] else ("%y", *args)
    if not paths:
        raise UsageError("Not enough arguments: expected 1 but got 0")

    def describe(status: FileStatus) -> str:
        return re.sub(
            "%(.?)", lambda match: str(_FIELDS[match[1]](status)) if match[1] in _FIELDS else match[1], layout
        )

    call.each(call.existing(paths), lambda item: call.say(describe(item.status)))


def _may(item: Item, access: int) -> bool:
    if local := item.fs.local_path(item.path):
        return os.access(local, access)
    mode = item.status.getPermission().toShort()
    return bool(mode >> (6 if item.status.getOwner() == user_name() else 0) & access)


_TESTS: dict[str, Callable[[Item], bool]] = {
    "-d": lambda item: item.is_folder,
    "-e": lambda item: True,
    "-f": lambda item: not item.is_folder,
    "-r": lambda item: _may(item, os.R_OK),
    "-s": lambda item: item.status.getLen() > 0,
    "-w": lambda item: _may(item, os.W_OK),
    "-z": lambda item: item.status.getLen() == 0,
}


def _test(call: Call, arg: str) -> None:
    if len(call.flags) != 1:
        raise UsageError("Only one test flag is allowed" if call.flags else "No test flag given")
    (flag,) = call.flags
    call.status = int(not all(item.found and _TESTS[flag](item) for item in call.expand(arg)))


COMMANDS = {
    "count": Command(_count, "[-h] [-v] <path> ...", "Counts the folders, files and bytes in each tree."),
    "du": Command(_du, "[-s] [-h] [-v] [<path> ...]", "Shows sizes, without and with replicas; -s gives totals.", 0),
    "ls": Command(
        _ls,
        "[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [<path> ...]",
        "Lists files: -R whole trees, -C names only, -d folders as such, -t by time, -S by size, -r reversed.",
        0,
    ),
    "stat": Command(_stat, "[format] <path> ...", f"Prints facts by a format made of %{', %'.join(_FIELDS)}."),
    "test": Command(
        _test,
        f"[{'|'.join(_TESTS)}] <path>",
        "Exits with 0 if the path is a folder, exists, is a file, is readable, has data, is writable, or is empty.",
        most=1,
    ),
}
