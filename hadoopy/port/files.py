"""Finds a Java program's files."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

_BUILD_FILES = ("pom.xml", "build.gradle", "settings.gradle")
_RESOURCES = (".properties", ".xml")


def files_below(folder: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX", "__pycache__")))
        yield from (os.path.join(parent, name) for name in sorted(names) if _is_wanted(name, suffixes))


def sources_in(folder: str) -> list[str]:
    return _files_in(folder, (".java",))


def _files_in(folder: str, suffixes: tuple[str, ...]) -> list[str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if _is_wanted(name, suffixes)]


def _is_wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.endswith(suffixes) and not name.startswith(".") and name != "module-info.java"


def project_around(source: str) -> str | None:
    """The outermost folder above it that has a build file."""
    folders = [
        folder for folder in Path(source).resolve().parents if any((folder / name).is_file() for name in _BUILD_FILES)
    ]
    return str(folders[-1]) if folders else None


def resources(roots: Mapping[str, str]) -> dict[str, str]:
    """What Java would find on the class path, by its name there. `roots` gives the root of each source's package.

    These are the .properties files beside the sources and, in Maven's layout, the settings in `resources`.
    """
    found: dict[str, str] = {}
    for folder, root in {os.path.dirname(file): root for file, root in roots.items()}.items():
        found |= {os.path.relpath(file, root): file for file in _files_in(folder, (".properties",))}
    for root in set(roots.values()):
        if os.path.basename(root) == "java":
            maven = os.path.join(os.path.dirname(root), "resources")
            found |= {os.path.relpath(file, maven): file for file in files_below(maven, _RESOURCES)}
    return found
