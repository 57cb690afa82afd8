"""The libraries that `-libjars` and `HADOOP_CLASSPATH` name, and which of their modules has a class."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

# Python files, packages' folders, folders of modules, zips and wheels.
LIBRARIES: list[str] = []


def modules_defining(name: str) -> Iterator[str]:
    """Goes by their source, so that no other module of a library has to be run."""
    owner, _, last = name.replace("$", ".").rpartition(".")
    definition = re.compile(rf"\bclass\s+{re.escape(last)}\b".encode())
    java_name = re.compile(rf"""JAVA_NAME.*=[\s(]*["']{re.escape(name)}["']""".encode())
    for module, file in (found for library in LIBRARIES for found in _modules_of(library)):
        source = file.read_bytes()
        is_its_module = f"{owner}.".startswith((f"{module}.", "__main__."))
        if java_name.search(source) or (is_its_module and definition.search(source)):
            yield module


def _modules_of(library: str) -> Iterator[tuple[str, "Traversable"]]:
    import pathlib
    import zipfile

    if library.endswith(".py") or os.path.isfile(os.path.join(library, "__init__.py")):
        yield from _modules_in([pathlib.Path(library)], "")
    elif os.path.isdir(library):
        yield from _modules_in(list(pathlib.Path(library).iterdir()), "")
    elif zipfile.is_zipfile(library):
        yield from _modules_in(list(zipfile.Path(library).iterdir()), "")


def _modules_in(entries: list["Traversable"], package: str) -> Iterator[tuple[str, "Traversable"]]:
    for entry in sorted(entries, key=lambda entry: entry.name):
        if entry.name.isidentifier() and entry.is_dir():
            yield from _modules_in(list(entry.iterdir()), f"{package}{entry.name}.")
        elif entry.name.endswith(".py") and entry.is_file():
            yield (package + entry.name.removesuffix(".py")).removesuffix(".__init__"), entry
