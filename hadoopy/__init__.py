"""Hadoop MapReduce's two programming APIs in Python: `hadoopy.mapred` (old) and `hadoopy.mapreduce` (new)."""

import os
import sys
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hadoopy.conf import Configuration
    from hadoopy.fs import Path

__version__ = "0.1.0"

# Python started in a clone's root finds the source folder before any installed copy.
if not PathFinder.find_spec("_records", [os.path.join(__path__[0], "core")]):
    sys.exit(
        f"hadoopy is not compiled in {os.path.dirname(__path__[0])}: run `pip install -e .` there, "
        "or start Python in another folder to use an installed copy"
    )


def read(
    path: "Path | str | os.PathLike[str]",
    conf: "Configuration | None" = None,
    *,
    columns: list[str] | None = None,
    types: object = None,
) -> "Iterator[Any]":
    """Iterates over a file, a folder or a glob: dicts for the row formats, and pairs for SequenceFiles and other text.

    `columns` and `types` are what a row format's `setColumns` and `setTypes` take.
    """
    from hadoopy.formats.rows import results

    return results.read(path, conf, columns, types)
