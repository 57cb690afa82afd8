"""Folders named `key=value`, by which Hive, Spark, pandas and DuckDB partition a table."""

import itertools
import re
from collections.abc import Iterable, Iterator

from hadoopy.conf import Configuration
from hadoopy.formats.input_paths import input_filter
from hadoopy.fs import FileStatus, Path

_FIELD_FOLDER = re.compile(r"[^=]+=[^=]*")
_MISSING = "__HIVE_DEFAULT_PARTITION__"


def is_field_folder(name: str) -> bool:
    return _FIELD_FOLDER.fullmatch(name) is not None


def with_field_folders(statuses: Iterable[FileStatus], conf: Configuration) -> Iterator[FileStatus]:
    """`statuses`, with each `key=value` folder replaced by what it holds."""
    accepts = input_filter(conf)
    for status in statuses:
        path = status.getPath()
        if status.isDirectory() and is_field_folder(path.getName()):
            inner = path.getFileSystem(conf).listStatus(path)
            yield from with_field_folders((entry for entry in inner if accepts(entry.getPath())), conf)
        else:
            yield status


def folder_fields(file: Path) -> dict[str, object]:
    """The fields that the unbroken chain of such folders above `file` gives it, outermost first."""
    from urllib.parse import unquote

    chain = itertools.takewhile(is_field_folder, reversed(file.path.split("/")[:-1]))
    pairs = (name.split("=") for name in reversed(list(chain)))
    return {unquote(key): None if value == _MISSING else unquote(value) for key, value in pairs}
