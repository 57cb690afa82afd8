"""A job as bytes, with whatever of the user's program another interpreter cannot import."""

import contextlib
import importlib
import io
import linecache
import logging
import marshal
import multiprocessing
import os
import pickle
import sys
import threading
import types
from collections.abc import Iterator
from typing import IO, TypeGuard, TypeVar

import cloudpickle

from hadoopy.core import settings
from hadoopy.core.plan import JobPlan
from hadoopy.io.writables import comparators
from hadoopy.java import classes, defaults
from hadoopy.java.classes import is_stock
from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.absent import Absent
from hadoopy.runners.packaging.definitions import Definitions, Reduced, Step, call
from hadoopy.runners.packaging.instances import Instances
from hadoopy.runners.packaging.modules import OwnModules
from hadoopy.runners.packaging.names import names_in
from hadoopy.runners.packaging.open_files import SentFiles, is_file, reduce_mapped
from hadoopy.runners.packaging.reach import Reach
from hadoopy.runners.packaging.resources import reduce_resource
from hadoopy.runners.packaging.surroundings import added_to, surroundings
from hadoopy.runners.processes import random_seeds
from hadoopy.runners.processes.files import OpenFiles, identity_of, open_descriptors
from hadoopy.runners.processes.inheritance import Inheritance
from hadoopy.runners.processes.logs import LoggerSettings

T = TypeVar("T")

# What these methods name is sure to be needed in a task.
_TASK_METHODS = ("__init__", "setup", "configure", "map", "mapBatch", "reduce", "cleanup", "close", "getPartition")
_STANDARD_STREAMS = {"stdout": "stdout", "__stdout__": "stdout", "stderr": "stderr", "__stderr__": "stderr"}
_SHARED_GENERATORS = {"random": "_inst", "numpy.random.mtrand": "_rand"}
_DEEPEST = 12_000
_deep = threading.Lock()


class Packer(cloudpickle.Pickler):
    """Packs one job. Afterwards it knows the libraries, files and log handlers that the package refers to.

    For `this_machine` the user's modules go by value, like the main program, and open files go too. Elsewhere those
    modules are imported from copies of their files, so that they can find their data.
    """

    def __init__(self, file: IO[bytes], plan: JobPlan, this_machine: bool, destination: str) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._plan, self._destination = plan, destination
        self._steps = [cls for cls in (plan.mapper, plan.combiner, plan.partitioner, plan.reducer) if cls]
        packages = {cls.__module__.partition(".")[0] for cls in self._steps if not is_stock(cls)}
        self.definitions = Definitions(OwnModules(packages, beyond_main=this_machine))
        self._instances = Instances(self.definitions)
        self.imports: set[str] = set()
        self.files = SentFiles() if this_machine else None
        self.descriptors: dict[int, tuple[int, int] | None] = {}
        self.log_handlers: list[logging.Handler] = []
        self._generators: list[object] = []
        self._refused: dict[int, tuple[object, str]] = {}
        self._members: dict[str, dict[int, str]] = {}

    def pack(self, *job: object) -> None:
        """Loading gives a tuple of `job`'s items and an Inheritance. Raises TypeError for what cannot be sent."""
        names = " ".join(value for name, value in self._plan.conf if name != settings.JOB_NAME)
        self._reach = Reach(self.definitions, names, self.imports)
        # A class that hadoopy made for the program is known by its name only where it was made.
        made = {name: cls for name, cls in classes._stock_classes.copy().items() if name in names}
        tables = [added_to(comparators, "defined_comparators"), added_to(classes, "_stock_classes", made)]
        tables.append(added_to(defaults, "DEFAULTS"))
        loggers = LoggerSettings(self.log_handlers)
        # The proxies of a multiprocessing manager connect as they are loaded, and need this key for it.
        key = bytes(multiprocessing.current_process().authkey) if self.files else os.urandom(32)
        first = [self.definitions.namespace(vars(sys.modules["__main__"])), call(_set_manager_key, key)]
        rest = [tables, loggers, Step(self._more), Step(self._surroundings), Step(self._more), Step(self._sources)]
        try:
            with _room_to_recurse() as self._recursion_limit:
                self.dump(
                    call(
                        _unpacked,
                        first,
                        job,
                        rest,
                        Step(lambda: self._inheritance(loggers)),
                    )
                )
        except Exception as error:
            raise TypeError(self._refusal("it could not be pickled ", error)) from None
        for value in self._needed():
            if id(value) in self._refused:
                raise TypeError(self._refused[id(value)][1])

    def _more(self) -> Reduced:
        steps, last = self._reach.more(), self.definitions.last
        if not steps:
            steps, last[:] = last[:], []
        return rebuilding.discard, (steps, Step(self._more)) if steps else ()

    def _surroundings(self) -> Reduced:
        packages = {name.partition(".")[0] for name in self.imports}
        steps = [*surroundings(self.definitions, packages)] if self.files else []
        return rebuilding.discard, (steps, call(sys.setrecursionlimit, self._recursion_limit))

    def _sources(self) -> Reduced:
        """For tracebacks: a notebook's cells are in no file, and a file may be edited while the job runs."""
        return _remember_sources, ({name: linecache.getlines(name) for name in self.definitions.files},)

    def _inheritance(self, loggers: LoggerSettings) -> Reduced:
        files, preparations = OpenFiles((), ()), random_seeds.preparations(self._generators)
        if not self.files:
            return Inheritance, (loggers, files, preparations)
        files = OpenFiles([number for number in open_descriptors() if number > 2], self.files.objects)
        self.descriptors = {number: place.identity for number, place in files.places.items()}
        self.descriptors |= {number: identity_of(number) for number in self.files.descriptors() if number > 2}
        return Inheritance, (loggers, files, [*preparations, *self.files.preparations()])

    def _needed(self) -> Iterator[object]:
        for cls in self._steps:
            for base in cls.__mro__:
                for method in map(vars(base).get, _TASK_METHODS):
                    if isinstance(method, types.FunctionType) and not is_stock(base):
                        names = names_in(method.__code__)
                        yield from map(method.__globals__.get, names.globals)
                        yield from (vars(each).get(word) for each in cls.__mro__ for word in names.words)

    def _refusal(self, what: str, error: BaseException) -> str:
        name = self.definitions.path[-1] if self.definitions.path else "one of the job's classes or splits"
        return (
            f"{name} cannot be sent to {self._destination}: {what}({error}). "
            "Make it in setup or configure, so that each task has its own"
        )

    def reducer_override(self, value: object) -> object:
        if type(value) is Step:
            return value.reduce()
        if _is_a(value, type) or _is_a(value, types.FunctionType):
            return self._reduce_definition(value)
        if type(value) is types.CodeType:
            return marshal.loads, (marshal.dumps(value),)
        if type(value) is types.CellType:
            return self.definitions.cell(value)
        if _is_a(value, types.ModuleType):
            return self._reduce_module(value)
        try:
            return self._reduce_instance(value)
        except RecursionError:
            raise
        except Exception as error:
            return self._absent(value, error)

    def _absent(self, value: object, error: Exception) -> Reduced:
        kind = type(value)
        reason = self._refusal(f"it is or holds a {kind.__module__}.{kind.__qualname__} ", error)
        self._refused[id(value)] = value, reason
        return Absent, (reason,)

    def _reduce_definition(self, value: type | types.FunctionType) -> object:
        if self.definitions.goes_by_name(value):
            self.imports.add(value.__module__)
            return NotImplemented
        if isinstance(value, types.FunctionType):
            self.imports.add(str(value.__globals__.get("__name__")))
            return self.definitions.function(value)
        home = sys.modules.get(value.__module__)
        in_its_place = vars(home).get(value.__qualname__) if home and not self.definitions.own.has(home) else None
        if isinstance(in_its_place, type) and value in in_its_place.__mro__:
            # The program has patched a subclass in. The library still has this class until that patch is loaded.
            return rebuilding.member, (value.__module__, value.__qualname__)
        if self.definitions.goes_by_value(value):
            return self.definitions.klass(value) or super().reducer_override(value)
        if any(value is each for each in vars(types).values()):
            return super().reducer_override(value)
        return self._absent(value, TypeError("it is compiled, and has no name to be imported by"))

    def _reduce_module(self, module: types.ModuleType) -> object:
        if self.definitions.own.has(module):
            return self.definitions.module(module)
        self.imports.add(module.__name__)
        return (importlib.import_module, (module.__name__,)) if module.__name__ in sys.modules else NotImplemented

    def _reduce_instance(self, value: object) -> object:
        kind = type(value)
        if type(value) is types.BuiltinFunctionType:
            return self._reduce_builtin(value)
        for held, name in _STANDARD_STREAMS.items():
            if value is getattr(sys, held):
                return rebuilding.member, ("sys", name)
        if home := self._home_of(value):
            self.imports.add(home[0])
            return rebuilding.member, home
        if issubclass(kind, random_seeds.generator_classes()):
            self._generators.append(value)
        if _is_a(value, io.IOBase) and is_file(value):
            if not self.files:
                raise TypeError("an open file stays on its machine")
            return self.files.reduce(value)
        numpy = sys.modules.get("numpy")
        if self.files and numpy and _is_a(value, numpy.memmap) and (mapped := reduce_mapped(value)):
            return mapped
        if isinstance(value, logging.Handler) and value in self.log_handlers:
            return logging.NullHandler, ()
        return self._instances.reduce(value) or reduce_resource(value) or self._reduce_as_pickle_would(value)

    def _reduce_builtin(self, function: types.BuiltinFunctionType) -> object:
        if function is hash and self.files:
            return self.definitions.drivers_hash.reduce()
        if function.__self__ is not None and not isinstance(function.__self__, types.ModuleType):
            return NotImplemented
        self.imports.add(function.__module__ or "builtins")
        if function.__self__ and function.__module__ in sys.modules:
            # Pickle would refuse one that the program has replaced with a wrapper of its own.
            return rebuilding.member, (function.__module__, function.__name__)
        return _by_name(function)

    def _reduce_as_pickle_would(self, value: object) -> object:
        kind = type(value)
        reducer = self.dispatch_table.get(kind)
        reduced = reducer(value) if reducer else kind.__reduce_ex__(value, pickle.HIGHEST_PROTOCOL)
        if isinstance(reduced, str):
            module = sys.modules.get(getattr(value, "__module__", None) or "builtins")
            if module is None or self.definitions.own.has(module):
                raise TypeError("it can only be found by its name")
            self.imports.add(module.__name__)
            return _by_name(value)
        if hasattr(kind, "__getattr__") and not hasattr(kind, "__setstate__") and 2 < len(reduced) < 6:
            return *reduced, *[None] * (5 - len(reduced)), rebuilding.set_state
        return reduced

    def _home_of(self, value: object) -> tuple[str, str] | None:
        """Where a library keeps this very object, as it does `os.environ` or a marker that is compared by identity."""
        kind = type(value)
        for name in list(sys.modules) if kind is object else (kind.__module__,):
            if name not in self._members:
                module = sys.modules.get(name)
                is_library = type(module) is types.ModuleType and not self.definitions.own.has(module)
                self._members[name] = {id(each): key for key, each in vars(module).copy().items()} if is_library else {}
            key = self._members[name].get(id(value))
            # A private name may hold what the library has made since it was imported.
            if key and (kind is object or key[0] != "_" or key == _SHARED_GENERATORS.get(name)):
                return name, key
        return None


def _by_name(value: object) -> object:
    """Leaves it to pickle. If pickle cannot find it by its name, this raises now, when the rest can still be sent."""
    pickle.dumps(value)
    return NotImplemented


def _is_a(value: object, kind: type[T]) -> TypeGuard[T]:
    """Unlike `isinstance`, it believes no proxy."""
    return issubclass(type(value), kind)


@contextlib.contextmanager
def _room_to_recurse() -> Iterator[int]:
    """Pickle goes down several levels for each function that names another, and for each link of a chain."""
    with _deep:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _DEEPEST))
        try:
            yield limit
        finally:
            sys.setrecursionlimit(limit)


def _unpacked(first: object, job: tuple[object, ...], rest: object, inheritance: Inheritance) -> tuple[object, ...]:
    inheritance.loggers.install()
    return *job, inheritance


def _set_manager_key(key: bytes) -> None:
    multiprocessing.current_process().authkey = key


def _remember_sources(sources: dict[str, list[str]]) -> None:
    for name, lines in sources.items():
        linecache.cache[name] = 0, None, lines, name
