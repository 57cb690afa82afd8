"""Finds the user's own modules: those that the program imports and that are not installed."""

import functools
import importlib.machinery
import linecache
import os
import re
import sys
import sysconfig
import zipimport
from collections.abc import Iterator
from importlib.machinery import ModuleSpec

# A package's files other than code are taken along, smallest first, up to this many bytes.
MAX_PACKAGE_DATA = 16 << 20
_ON_EVERY_WORKER = {"__main__", "hadoopy", "pyspark", "py4j"}
_CODE = tuple(importlib.machinery.all_suffixes())
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(\w[\w., \t]*))", re.MULTILINE)


def is_installed(path: str) -> bool:
    return "/site-packages/" in path or "/dist-packages/" in path or path.startswith(_standard_library())


@functools.cache
def _standard_library() -> tuple[str, ...]:
    return tuple(sysconfig.get_path(name) + "/" for name in ("stdlib", "platstdlib"))


class UserModules:
    """`files` maps each place in a folder of modules to the file that belongs there. `zips` are searched as well."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.zips: list[str] = []
        self._seen = {*_ON_EVERY_WORKER, *sys.stdlib_module_names}
        specs = {name: _spec_of(module) for name, module in list(sys.modules.items())}
        self._seen |= {name for name, spec in specs.items() if spec and spec.origin}
        for name, spec in specs.items():
            if spec and spec.name == name and name.partition(".")[0] not in _ON_EVERY_WORKER:
                self._add(spec)

    def add_imports_of(self, file: str) -> None:
        """An import inside a function has not yet run in the driver."""
        for single, several in _IMPORT.findall("".join(linecache.getlines(file))):
            for name in {single, *re.findall(r"(?:^|,)\s*(\w+)", several)} - self._seen - {""}:
                self._seen.add(name)
                if spec := importlib.machinery.PathFinder.find_spec(name):
                    self._add(spec)
                    if not spec.origin:
                        self._add_folders(spec, with_data=False)

    def _add(self, spec: ModuleSpec) -> None:
        if not spec.has_location or not spec.origin or is_installed(spec.origin):
            return
        if isinstance(spec.loader, zipimport.zipimporter):
            self.zips += {spec.loader.archive} - set(self.zips)
        elif os.path.isfile(spec.origin):
            is_package = spec.submodule_search_locations is not None
            suffix = max(filter(spec.origin.endswith, _CODE), key=len, default=".py")
            place = spec.name.replace(".", "/") + ("/__init__" if is_package else "") + suffix
            if is_package and place not in self.files:
                self._add_folders(spec, with_data=True)
            self.files[place] = spec.origin
            if suffix == ".py":
                self.add_imports_of(spec.origin)

    def _add_folders(self, spec: ModuleSpec, with_data: bool) -> None:
        folders = [folder for folder in spec.submodule_search_locations or () if not is_installed(folder + "/")]
        found = {f"{spec.name.replace('.', '/')}/{name}": file for top in folders for name, file in _files_below(top)}
        room = MAX_PACKAGE_DATA if with_data else -1
        for place, file in sorted(found.items(), key=lambda item: os.path.getsize(item[1])):
            if file.endswith(_CODE) or (room := room - os.path.getsize(file)) >= 0:
                self.files.setdefault(place, file)


def _spec_of(module: object) -> ModuleSpec | None:
    # Asking a lazy module for an attribute would load it.
    try:
        return object.__getattribute__(module, "__spec__")
    except AttributeError:
        return None


def _files_below(top: str) -> Iterator[tuple[str, str]]:
    for folder, children, names in os.walk(top):
        children[:] = [
            name
            for name in children
            if not name.startswith((".", "__pycache__")) and not os.path.exists(f"{folder}/{name}/pyvenv.cfg")
        ]
        for name in names:
            file = os.path.join(folder, name)
            if not name.startswith(".") and os.path.isfile(file) and os.access(file, os.R_OK):
                yield os.path.relpath(file, top), file
