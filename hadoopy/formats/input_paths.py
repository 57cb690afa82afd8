"""A job's input paths: how they are stored, and which files they name."""

import functools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.formats.errors import InvalidInputException
from hadoopy.formats.settings import JobOrConf, conf_of, qualify
from hadoopy.fs import FileStatus, FileSystem, Path, PathFilter
from hadoopy.fs.path import AnyPath
from hadoopy.util import ReflectionUtils

Accept = Callable[[Path], bool]

_PREFIX = "mapreduce.input.fileinputformat."
_STORED_PATH = re.compile(r"(?:\\.|[^,])+", re.DOTALL)
_ESCAPED = re.compile(r"\\([\\,])")
_GLOB = re.compile(r"[*?\[{]")
_ROOTED = re.compile(r"/|\w+:/")
_MOST_COMMAS = 8


class InputPaths:
    """The settings that every file input format has, in either API. `job` is a Job, a JobConf or a context."""

    INPUT_DIR = _PREFIX + "inputdir"
    SPLIT_MAXSIZE = _PREFIX + "split.maxsize"
    SPLIT_MINSIZE = _PREFIX + "split.minsize"
    PATHFILTER_CLASS = "mapreduce.input.pathFilter.class"
    NUM_INPUT_FILES = _PREFIX + "numinputfiles"
    INPUT_DIR_RECURSIVE = _PREFIX + "input.dir.recursive"
    INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS = _PREFIX + "input.dir.nonrecursive.ignore.subdirs"
    LIST_STATUS_NUM_THREADS = _PREFIX + "list-status.num-threads"
    DEFAULT_LIST_STATUS_NUM_THREADS = 1

    @staticmethod
    def setInputPaths(job: JobOrConf, *paths: AnyPath | Iterable[AnyPath]) -> None:
        """Replaces the input with `paths`: files, folders or globs. A lone string is a comma-separated list."""
        conf = conf_of(job)
        conf.set(InputPaths.INPUT_DIR, ",".join(_stored(path, conf) for path in _spread_paths(paths, conf)))

    @staticmethod
    def addInputPath(job: JobOrConf, path: AnyPath) -> None:
        """Adds one file, folder or glob to the input."""
        _append_paths(conf_of(job), [path])

    @staticmethod
    def addInputPaths(job: JobOrConf, commaSeparatedPaths: AnyPath | Iterable[AnyPath]) -> None:
        """Adds several paths. A comma inside a glob's braces does not separate."""
        _append_paths(conf_of(job), _spread_paths([commaSeparatedPaths], conf_of(job)))

    @staticmethod
    def getInputPaths(job: JobOrConf) -> list[Path]:
        """The input paths as they were set, with globs not yet expanded."""
        stored = conf_of(job).get(InputPaths.INPUT_DIR, "")
        return [Path(_ESCAPED.sub(r"\1", path)) for path in _STORED_PATH.findall(stored)]

    @staticmethod
    def setInputPathFilter(job: JobOrConf, filter: type) -> None:
        """Sets a PathFilter that every input file, and every folder named as input, must pass."""
        conf_of(job).setClass(InputPaths.PATHFILTER_CLASS, filter, PathFilter)

    @staticmethod
    def getInputPathFilter(job: JobOrConf) -> PathFilter | None:
        """A new instance of the job's PathFilter, or None."""
        conf = conf_of(job)
        filter_class = conf.getClass(InputPaths.PATHFILTER_CLASS, None)
        return ReflectionUtils.newInstance(filter_class, conf) if filter_class else None

    @staticmethod
    def setInputDirRecursive(job: JobOrConf, inputDirRecursive: bool) -> None:
        """Sets whether the files in the input's sub-folders are read too."""
        conf_of(job).setBoolean(InputPaths.INPUT_DIR_RECURSIVE, inputDirRecursive)

    @staticmethod
    def getInputDirRecursive(job: JobOrConf) -> bool:
        return conf_of(job).getBoolean(InputPaths.INPUT_DIR_RECURSIVE, False)

    @staticmethod
    def setMinInputSplitSize(job: JobOrConf, size: int) -> None:
        """Sets the size in bytes below which a file is not cut further."""
        conf_of(job).setLong(InputPaths.SPLIT_MINSIZE, size)

    @staticmethod
    def getMinSplitSize(job: JobOrConf) -> int:
        return conf_of(job).getLong(InputPaths.SPLIT_MINSIZE, 1)

    @staticmethod
    def setMaxInputSplitSize(job: JobOrConf, size: int) -> None:
        """Sets the size in bytes at which files are cut. A file's last split may be a tenth larger."""
        conf_of(job).setLong(InputPaths.SPLIT_MAXSIZE, size)

    @staticmethod
    def getMaxSplitSize(job: JobOrConf) -> int:
        return conf_of(job).getLong(InputPaths.SPLIT_MAXSIZE, 2**63 - 1)

    def listStatus(self, job: Any) -> list[FileStatus]:
        """The input's files, each folder's by name. Names that start with `_` or `.` are left out."""
        return list_input(conf_of(job))

    def addInputPathRecursively(
        self, result: list[FileStatus], fs: FileSystem, path: Path, inputFilter: PathFilter
    ) -> None:
        """Appends to `result` the files at any depth below `path` that pass `inputFilter`."""
        result.extend(_folder_contents(fs, path, inputFilter.accept, recursive=True))


def _spread_paths(arguments: Sequence[AnyPath | Iterable[AnyPath]], conf: Configuration) -> list[AnyPath]:
    """The paths in a call's arguments: varargs, one list, or one comma-separated string."""
    if len(arguments) == 1 and isinstance(arguments[0], str):
        return list(_with_commas_restored(_split_outside_braces(arguments[0]), conf))
    return [path for item in arguments for path in ([item] if isinstance(item, str | os.PathLike) else item)]


def _with_commas_restored(parts: list[str], conf: Configuration) -> Iterator[str]:
    """Joins neighbouring parts again where the name with the comma exists, and the parts do not all exist."""

    @functools.cache
    def exists(name: str) -> bool:
        try:
            path = qualify(name, conf)
            return bool(_expand(path.getFileSystem(conf), path))
        except (OSError, ValueError):  # A bad path is reported at submission.
            return False

    first = 0
    while first < len(parts):
        end = first + 1
        for last in range(first + 1, min(first + _MOST_COMMAS + 1, len(parts))):
            if _ROOTED.match(parts[last]):
                break
            if not all(map(exists, parts[first : last + 1])) and exists(",".join(parts[first : last + 1])):
                end = last + 1
        yield ",".join(parts[first:end])
        first = end


def _split_outside_braces(text: str) -> list[str]:
    paths, start, depth = [], 0, 0
    for index, char in enumerate(text):
        depth += (char == "{") - (char == "}" and depth > 0)
        if char == "," and depth == 0:
            paths.append(text[start:index])
            start = index + 1
    return [*paths, text[start:]]


def _stored(path: AnyPath, conf: Configuration) -> str:
    return str(qualify(path, conf)).replace("\\", "\\\\").replace(",", "\\,")


def _append_paths(conf: Configuration, paths: list[AnyPath]) -> None:
    earlier = conf.getRaw(InputPaths.INPUT_DIR)
    conf.set(InputPaths.INPUT_DIR, ",".join(filter(None, [earlier, *(_stored(path, conf) for path in paths)])))


def list_input(conf: Configuration) -> list[FileStatus]:
    patterns = InputPaths.getInputPaths(conf)
    if not patterns:
        raise OSError("No input paths specified in job. Call FileInputFormat.addInputPath(job, path).")
    accept, recursive = input_filter(conf), InputPaths.getInputDirRecursive(conf)
    files: list[FileStatus] = []
    problems: list[OSError] = []
    for pattern in patterns:
        fs = pattern.getFileSystem(conf)
        matches = _expand(fs, pattern)
        accepted = [match for match in matches if accept(match.getPath())]
        if not accepted:
            problems.append(OSError(_describe_no_match(pattern, matches)))
        for match in accepted:
            files += _folder_contents(fs, match.getPath(), accept, recursive) if match.isDirectory() else [match]
    if problems:
        raise InvalidInputException(problems)
    return files


def _expand(fs: FileSystem, pattern: Path) -> list[FileStatus]:
    matches = fs.globStatus(pattern)
    # A name such as "report [final].txt" reads as a glob that cannot match itself.
    if not matches and fs.exists(pattern):
        return [fs.getFileStatus(pattern)]
    return matches or []


def _is_hidden(path: Path) -> bool:
    return path.getName().startswith(("_", "."))


def input_filter(conf: Configuration) -> Accept:
    own = InputPaths.getInputPathFilter(conf)
    return lambda path: not _is_hidden(path) and (own is None or own.accept(path))


def _describe_no_match(pattern: Path, rejected: list[FileStatus]) -> str:
    if _GLOB.search(str(pattern)):
        problem = f"Input Pattern {pattern} matches 0 files"
    else:
        problem = f"Input path does not exist: {pattern}"
    if not rejected:
        return problem
    if all(_is_hidden(status.getPath()) for status in rejected):
        return f"{problem} (a name that starts with _ or . is hidden from jobs; rename it)"
    return f"{problem} (the job's input path filter rejects it; the filter must accept folders too)"


def _folder_contents(fs: FileSystem, folder: Path, accept: Accept, recursive: bool) -> Iterator[FileStatus]:
    for status in fs.entries_of(folder):
        if not accept(status.getPath()):
            continue
        if recursive and status.isDirectory():
            yield from _folder_contents(fs, status.getPath(), accept, recursive)
        else:
            yield status


def only_files(listing: Iterable[FileStatus], conf: Configuration) -> list[FileStatus]:
    """`listing` without its sub-folders, which are an error unless the job says to pass over them."""
    statuses = list(listing)
    folders = [status.getPath() for status in statuses if status.isDirectory()]
    if folders and not conf.getBoolean(InputPaths.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, False):
        raise OSError(
            f"Not a file: {folders[0]}. To read the input's sub-folders, set {InputPaths.INPUT_DIR_RECURSIVE} to "
            f"true; to pass over them, set {InputPaths.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS}."
        )
    return [status for status in statuses if not status.isDirectory()]
