"""Finds the user's own modules: those that the program imports and that are not installed."""

import contextlib
import functools
import importlib.machinery
import linecache
import operator
import os
import re
import sys
import threading
import types
import zipimport
from collections.abc import Collection, Iterator
from importlib.machinery import ModuleSpec

# A package's files other than code are taken along, smallest first, up to this many bytes.
MAX_PACKAGE_DATA = 16 << 20
# Slow to import, and imported by our own code only when a task needs them.
CLIENTS = ("boto3", "hdfs_native", "sqlalchemy", "pyarrow", "fastavro")
_ON_EVERY_WORKER = {"__main__", "hadoopy", "pyspark", "py4j"}
_CODE = tuple(importlib.machinery.all_suffixes())
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_PORTED = (".py", ".properties", ".xml")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(\w[\w., \t]*))", re.MULTILINE)


def is_installed(path: str) -> bool:
    return "/site-packages/" in path or "/dist-packages/" in path or path.startswith(_STANDARD_LIBRARY)


@functools.cache
def _holds_distributions(folder: str) -> bool:
    """Whether packages were installed into the folder, as by `pip install --target`."""
    with contextlib.suppress(OSError):
        return any(name.endswith(".dist-info") for name in os.listdir(folder))
    return False


def _another_thread_is_importing(name: str) -> bool:
    """Such a module is only half made, so a task had better import it for itself."""
    lock = sys.modules["_frozen_importlib"]._module_locks.get(name, lambda: None)()
    return getattr(lock, "owner", None) not in (None, threading.get_ident())


def is_ported(file: object) -> bool:
    """Modules that were ported from Java find each other by name as they run, as Java's classes do."""
    return isinstance(file, str) and file.endswith(".py") and linecache.getline(file, 1).startswith("# Ported from ")


class OwnModules:
    """Which modules go by value: the main program, and with `beyond_main` the user's other modules too.

    The packages `of_the_job`, which hold its classes, are the user's even if they are installed.
    """

    def __init__(self, of_the_job: Collection[str] = (), beyond_main: bool = True) -> None:
        self.beyond_main = beyond_main
        self._of_the_job = of_the_job
        self._verdicts: dict[int, bool] = {}

    def has(self, module: types.ModuleType) -> bool:
        if id(module) not in self._verdicts:
            self._verdicts[id(module)] = module is sys.modules["__main__"] or self.beyond_main and self._judge(module)
        return self._verdicts[id(module)]

    def _judge(self, module: types.ModuleType) -> bool:
        facts = object.__getattribute__(module, "__dict__") if issubclass(type(module), types.ModuleType) else {}
        name, spec = facts.get("__name__", ""), facts.get("__spec__")
        if sys.modules.get(name) is not module or _another_thread_is_importing(name):
            return False
        if place := facts.get("__file__") or next(
            (f"{folder}/__init__.py" for folder in facts.get("__path__", ())), ""
        ):
            return self._is_users(name, place)
        # It is built in, or was made in memory, by the package above it if there is one.
        parent = sys.modules.get(name.rpartition(".")[0])
        return not spec and not name.startswith("_") and (parent is None or self.has(parent))

    def _is_users(self, name: str, file: str) -> bool:
        package = name.partition(".")[0]
        if package == "hadoopy" or file.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES)):
            return False
        depth = name.count(".") + 1 + os.path.basename(file).startswith("__init__.")
        is_library = is_installed(file) or _holds_distributions(file.rsplit("/", depth)[0])
        return package in self._of_the_job or not is_library

    def code_of(self, name: str) -> types.CodeType | None:
        """That of a module of the user's that has not been imported."""
        package = name.rpartition(".")[0]
        folders = getattr(sys.modules.get(package), "__path__", []) if package else None
        spec = importlib.machinery.PathFinder.find_spec(name, folders)
        with contextlib.suppress(ImportError, SyntaxError):
            if spec and spec.origin and self._is_users(name, spec.origin) and hasattr(spec.loader, "get_code"):
                return operator.methodcaller("get_code", name)(spec.loader)
        return None

    def source_files(self) -> list[str]:
        return [vars(module).get("__file__") or "" for module in list(sys.modules.values()) if self.has(module)]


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
            if is_ported(spec.origin) and (root := spec.origin.removesuffix(place)) not in self._seen:
                self._seen.add(root)
                self.files |= {name: file for name, file in _files_below(root) if name.endswith(_PORTED)}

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
