"""What `HADOOP_CLASSPATH` and `-libjars` name is importable before a program's first line runs."""

import glob
import itertools
import os
from collections.abc import Iterable, Sequence

from hadoopy.util.options import add_to_import_path, with_plain_dash
from hadoopy.util.program_files import is_python_archive, python_twin


def add_class_path(class_path: str) -> None:
    """Takes a value of `HADOOP_CLASSPATH`."""
    _add(class_path.split(os.pathsep))


def add_libjars(args: Sequence[str]) -> None:
    """Looks ahead for `-libjars`. The program parses its options later, and reports what is wrong with them."""
    for word, following in itertools.pairwise([*args, ""]):
        name, equals, value = with_plain_dash(word).partition("=")
        if name in ("-libjars", "--libjars"):
            _add((value if equals else following).split(","))


def _add(entries: Iterable[str]) -> None:
    """As in Java, an entry that does not exist is passed over. So is a jar of compiled classes."""
    for entry in entries:
        path = entry.removeprefix("file:")
        is_wildcard = os.path.basename(path) == "*"
        for file in sorted(glob.glob(glob.escape(path[:-1]) + "*.*")) if is_wildcard else [python_twin(path) or path]:
            if os.path.exists(file) and (file.endswith((".py", ".whl", ".egg")) or is_python_archive(file)):
                add_to_import_path(os.path.abspath(file))
