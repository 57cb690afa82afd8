"""Hadoop's file patterns: `*`, `?`, `[a-z]`, `[^a]`, `{a,b/c}` and backslash escapes."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.fs.path import Path, PathFilter
from hadoopy.fs.status import FileStatus

if TYPE_CHECKING:
    from hadoopy.fs.filesystem import FileSystem

MAX_ALTERNATIVES = 100_000

_SPECIAL = re.compile(r"[*?\[{\\]")
_TOKEN = re.compile(r"\\.|\[[!^]?+(?:\\.|[^\]\\/])++\]|.", re.DOTALL)
_CLASS_ITEM = re.compile(r"\\?(.)(?:-\\?(.))?", re.DOTALL)
_UNFINISHED = {"[": "Unclosed character class", "\\": "Missing escaped character"}


class _IllegalPattern(OSError):
    pass


def _illegal(pattern: str, problem: str) -> OSError:
    shown = pattern if len(pattern) < 200 else pattern[:200] + "..."
    return _IllegalPattern(
        f"Illegal file pattern: {problem} in {shown}. A backslash makes the next character an ordinary one"
    )


def expand_braces(pattern: str) -> list[str]:
    """The brace-free patterns that `pattern` stands for."""
    open_groups: list[tuple[list[str], list[str]]] = []
    current = [""]
    for token in _TOKEN.findall(pattern):
        if token in _UNFINISHED:
            raise _illegal(pattern, _UNFINISHED[token])
        if token == "{":
            open_groups.append((current, []))
            current = [""]
        elif open_groups and token in ",}":
            heads, choices = open_groups[-1]
            choices += current
            if len(heads) * len(choices) > MAX_ALTERNATIVES:
                raise _illegal(pattern, f"More than {MAX_ALTERNATIVES:,} alternatives")
            current = [""]
            if token == "}":
                open_groups.pop()
                current = [head + choice for head in heads for choice in choices]
        else:
            current = [head + token for head in current]
    if open_groups:
        raise _illegal(pattern, "Unclosed group")
    return list(dict.fromkeys(current))


def _class_regex(token: str) -> str:
    negated = token[1] in "!^"
    items = _CLASS_ITEM.findall(token[1 + negated : -1])
    if any(last and last < first for first, last in items):
        raise _illegal(token, "A range that runs backwards")
    body = "".join(f"{re.escape(first)}-{re.escape(last or first)}" for first, last in items)
    return f"[{'^' * negated}{body}]"


def _compile(pattern: str) -> str | re.Pattern[str]:
    """The one name that a brace-free pattern means, or a regex when it has wildcards."""
    tokens = _TOKEN.findall(pattern)
    if not any(token[0] in "*?[" for token in tokens):
        return "".join(token[-1] for token in tokens)
    runs = [""]
    for token in tokens:
        if token == "*":
            runs.append("")
        else:
            runs[-1] += "." if token == "?" else _class_regex(token) if token[0] == "[" else re.escape(token[-1])
    # Atomic groups keep a pattern with many stars from backtracking for ever.
    middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    return re.compile(runs[0] + middle + (f".*{runs[-1]}" if len(runs) > 1 else ""), re.DOTALL)


class GlobFilter(PathFilter):
    """Accepts the paths whose last component matches a pattern, and that pass a second filter if one is given."""

    def __init__(self, pattern: str, filter: PathFilter | None = None) -> None:
        self._names = [_compile(choice) for choice in expand_braces(pattern)]
        self._filter = filter

    def accept(self, path: Path) -> bool:
        name = path.getName()
        matches = any(name == want if isinstance(want, str) else want.fullmatch(name) for want in self._names)
        return matches and (self._filter is None or self._filter.accept(path))


def _matches(fs: "FileSystem", base: Path, pattern: str) -> Iterator[FileStatus]:
    @functools.cache
    def entries(folder: Path) -> list[FileStatus]:
        return fs.entries_of(folder) if fs.can_list(folder) else []

    for choice in expand_braces(pattern):
        yield from _walk(fs, base, [_compile(name) for name in choice.split("/") if name], entries)


def _walk(
    fs: "FileSystem", base: Path, names: list[str | re.Pattern[str]], entries: Callable[[Path], list[FileStatus]]
) -> list[FileStatus]:
    paths = [base]
    for depth, name in enumerate(names, 1):
        if isinstance(name, str):
            paths = [Path(path, f"./{name}") for path in paths]
            continue
        found = [entry for path in paths for entry in entries(path) if name.fullmatch(entry.getPath().getName())]
        if depth == len(names):
            return found
        paths = [entry.getPath() for entry in found if entry.isDirectory()]
    return [status for path in paths if (status := fs.find_status(path))]


def _literal_start(fs: "FileSystem", pattern: Path) -> Path | None:
    """The longest start of the pattern that has special characters and yet exists under that very name."""
    start: Path | None = pattern
    while start and _SPECIAL.search(start.path):
        if fs.exists(start):
            return start
        start = start.getParent()
    return None


def glob(fs: "FileSystem", pattern: Path) -> list[FileStatus] | None:
    """What a qualified pattern matches, by path. None means a plain name that does not exist.

    Where nothing matches, a name such as `data[1]` is taken as it stands, as a shell would take it.
    """
    if not _SPECIAL.search(pattern.path):
        status = fs.find_status(pattern)
        return [status] if status else None
    try:
        found = list(_matches(fs, Path(pattern, "/"), pattern.path))
    except _IllegalPattern:
        if not _literal_start(fs, pattern):
            raise
        found = []
    if not found and (literal := _literal_start(fs, pattern)):
        found = list(_matches(fs, literal, pattern.path[len(literal.path) :]))
    distinct = {(status.getPath().path, status.isDirectory()): status for status in found}
    return [distinct[key] for key in sorted(distinct)]
