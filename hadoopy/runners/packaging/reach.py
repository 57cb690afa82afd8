"""What a job can reach besides its functions' globals: modules' attributes, imports, and classes found by name."""

import builtins
import linecache
import re
import sys
import types
from collections.abc import Iterator

from hadoopy.io import Writable
from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.definitions import Definitions, Namespace, Step, call
from hadoopy.runners.packaging.modules import is_ported
from hadoopy.runners.packaging.names import Names, names_in
from hadoopy.runners.processes.inheritance import family

# Code that has one of these words may use, by a name that it works out, any of its own module's globals, any attribute
# of a module that it holds, any class or function, or any module.
_ANY_GLOBAL = {"globals", "eval", "exec"}
_ANY_ATTRIBUTE = {"getattr", "hasattr", "vars", "dir", "__dict__", "getmembers", "attrgetter", "methodcaller"}
_ANY_DEFINITION = {"__subclasses__", "pickle", "read_pickle", "allow_pickle", "joblib", "dill", "shelve", "torch"}
_ANY_MODULE = {"import_module", "__import__", "locate", "resolve_name", "iter_modules", "entry_points"}
_IMPORT_SYSTEMS = {"__builtins__", "__spec__", "__loader__", "__cached__", "__path__", "__warningregistry__"}
_NEVER_PATCHES = {*sys.stdlib_module_names, "attr"}
_ASSIGNMENT = re.compile(r"^\s*([^\W\d][\w.]*)\.(\w+) *(?:[+|]?=[^=]|\[.*\] *=[^=]|\.(?:append|insert|update)\()", re.M)


class Reach:
    """What `more` gives may name further things, so it is called until it gives nothing. It adds to `imports`."""

    def __init__(self, definitions: Definitions, settings: str, imports: set[str]) -> None:
        self._definitions, self._own, self._imports = definitions, definitions.own, imports
        self._dotted = set(re.findall(r"[\w.]+", settings))
        self._in_settings = set(re.findall(r"\w+", settings))
        self._words = {"__all__", "__getattr__", *self._in_settings}
        self._whole: set[str] = set()
        # The modules that code names itself, and those that are only on the way to one, as `a` is to `a.b`.
        self._named: set[str] = set()
        self._on_the_way: set[str] = set()
        self._looked_at: set[object] = set()
        self._read = 0

    def more(self) -> list[Step]:
        definitions, steps = self._definitions, []
        while self._read < len(definitions.code):
            names, namespace = definitions.code[self._read]
            self._read += 1
            self._words |= names.words
            self._named |= {
                _home(namespace.get(name)) for name in names.globals if type(namespace.get(name)) is types.ModuleType
            }
            if "modules" in names.words:  # as in sys.modules["name"]
                self._dotted |= names.words & sys.modules.keys()
                self._named |= names.words
            steps += self._imported_by(names, str(namespace.get("__package__") or ""))
            if names.globals & _ANY_GLOBAL or {"sys", "modules"} <= names.words:
                steps += self._send(namespace, set(namespace))
            if "duckdb" in self._imports:  # its SQL finds tables among the caller's globals
                steps += self._send(namespace, names.in_strings)
        if self._words & _ANY_MODULE and self._is_new("every module"):
            for name, module in sys.modules.copy().items():
                if name != "__main__" and self._own.has(module) and not _is_a_test(module):
                    steps += self._import(name, whole=True)
        for name in {prefix for dotted in self._dotted for prefix in _prefixes(dotted)} - {"__main__"}:
            self._on_the_way.add(name)
            steps += self._hold(name)
        main = sys.modules["__main__"]
        near = {"__main__": main} | definitions.reached
        for name, module in near.items():
            steps += self._send(vars(module), self._wanted(name, vars(module)))
        steps += self._writables([vars(main), *(namespace for _, namespace in definitions.code)])
        if self._own.beyond_main:
            steps += [step for module in near.values() for step in self._changes_to_libraries(module)]
            steps += [step for name in ("builtins", *sorted(self._imports)) for step in self._patches(name)]
        return steps

    def _is_new(self, key: object) -> bool:
        known = key in self._looked_at
        self._looked_at.add(key)
        return not known

    def _send(self, namespace: Namespace, names: set[str]) -> list[Step]:
        names = {name for name in names & namespace.keys() - _IMPORT_SYSTEMS if self._is_new((id(namespace), name))}
        return self._definitions.globals(namespace, names) if names else []

    def _wanted(self, name: str, namespace: Namespace) -> set[str]:
        is_held = name in self._definitions.held
        is_searched = is_held and self._words & _ANY_ATTRIBUTE and (name in self._named or name not in self._on_the_way)
        if name in self._whole or is_searched or is_ported(namespace.get("__file__")):
            return {key for key, value in list(namespace.items()) if key in self._words or not _is_a_test(value)}
        defined = {key for key, value in list(namespace.items()) if _is_defined_in(name, value)}
        classes = {key for key in defined & self._in_settings if isinstance(namespace[key], type)}
        named = defined if self._words & _ANY_DEFINITION else classes
        return named | self._words if is_held else named

    def _hold(self, name: str) -> list[Step]:
        module = sys.modules.get(name)
        return [call(rebuilding.discard, module)] if module and self._own.has(module) and self._is_new(name) else []

    def _imported_by(self, names: Names, package: str, whole: bool = False) -> list[Step]:
        """An import in a function may be relative, and what it takes from a package may be a module."""
        bases = {".".join(filter(None, (base, name))) for name in names.imports for base in ("", *_prefixes(package))}
        steps = []
        self._named |= bases
        for name in {prefix for base in bases for prefix in _prefixes(base)}:
            self._on_the_way.add(name)
            steps += self._import(name, whole)
            for word in names.words if name in bases else ():
                steps += self._import(f"{name}.{word}", whole) if f"{name}.{word}" in sys.modules else ()
        return steps

    def _import(self, name: str, whole: bool) -> list[Step]:
        if name in sys.modules:
            self._imports.add(name)
            self._whole |= {name} if whole else set()
            return self._hold(name)
        # The task will be the first to import this one, whose top level may use anything of the others.
        if self._own.beyond_main and self._is_new(("unloaded", name)) and (code := self._own.code_of(name)):
            return self._imported_by(names_in(code), name, whole=True)
        return []

    def _writables(self, namespaces: list[Namespace]) -> list[Step]:
        """A data file may name any Writable that the program, or a module that it imports, defines."""
        new = [namespace for namespace in namespaces if self._is_new(("writables", id(namespace)))]
        homes = {_home(value) for namespace in new for value in list(namespace.values())}
        homes |= {str(namespace.get("__name__")) for namespace in new}
        return [
            call(rebuilding.discard, cls)
            for cls in (family(Writable) if new else ())
            if "<locals>" not in cls.__qualname__ and not homes.isdisjoint(_prefixes(cls.__module__))
            if (module := sys.modules.get(cls.__module__)) and self._own.has(module) and self._is_new(id(cls))
        ]

    def _changes_to_libraries(self, module: types.ModuleType) -> Iterator[Step]:
        """What the program's text assigns to a library's modules and classes, as in `Image.MAX_IMAGE_PIXELS = None`."""
        if not self._is_new(("changes", module.__name__)):
            return
        namespace = vars(module)
        cells = namespace.get("In") if "get_ipython" in namespace else None
        text = "\n".join(cells or linecache.getlines(namespace.get("__file__") or ""))
        if cells:  # The lines under a magic such as %%time are kept as one quoted string.
            text = re.sub(r"\\n|', ['\"]", "\n", text)
        for path, name in dict.fromkeys(_ASSIGNMENT.findall(text)):
            owner: object = module
            for part in path.split("."):
                owner = vars(owner).get(part) if isinstance(owner, types.ModuleType | type) else None
            if self._belongs_to_a_library(owner) and name in vars(owner) and name != "environ":
                yield self._definitions.binding(owner, name, vars(owner)[name], path)

    def _patches(self, name: str) -> Iterator[Step]:
        """The functions, classes and mocks that the program has put into a library's module or its classes."""
        module = sys.modules.get(name)
        if (
            type(module) is not types.ModuleType
            or not self._belongs_to_a_library(module)
            or not self._is_new(("patches", name))
        ):
            return
        classes = [
            each
            for each in list(vars(module).values())
            if issubclass(type(each), type) and self._is_new(("patches", id(each)))
        ]
        for owner in (module, *filter(self._definitions.goes_by_name, classes)):
            for key, value in list(vars(owner).items()):
                if (
                    self._is_a_patch(value, getattr(owner, "__module__", name))
                    or owner is builtins
                    and key == "_"
                    and type(value) is types.MethodType
                ):
                    yield self._definitions.binding(owner, key, value, owner.__name__)

    def _is_a_patch(self, value: object, library: str) -> bool:
        if type(value) is types.FunctionType:
            home = value.__globals__.get("__name__", "")
            if home in sys.modules and self._own.has(sys.modules[home]):
                return True
            # Another library has added it, as `tqdm.pandas()` does.
            package, is_added = home.partition(".")[0], "<locals>" in value.__qualname__
            return (
                is_added and home in sys.modules and package not in _NEVER_PATCHES and not library.startswith(package)
            )
        if issubclass(type(value), type):
            return (module := sys.modules.get(_home(value))) is not None and self._own.has(module)
        return type(value).__module__ == "unittest.mock" and callable(value)

    def _belongs_to_a_library(self, owner: object) -> bool:
        if isinstance(owner, types.ModuleType):
            # A task has these from the driver already, or has its own.
            return not self._own.has(owner) and owner.__name__ not in ("sys", "unittest.mock")
        return isinstance(owner, type) and self._definitions.goes_by_name(owner)


def _prefixes(dotted: str) -> list[str]:
    parts = dotted.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts)) if dotted]


def _is_a_test(value: object) -> bool:
    """Whether it is a module that pytest has collected. A job needs none of those that it does not name."""
    return type(value) is types.ModuleType and "@pytest_ar" in vars(value)


def _home(value: object) -> str:
    if type(value) is types.ModuleType:
        return vars(value).get("__name__", "")
    return str(getattr(value, "__module__", "")) if issubclass(type(value), type | types.FunctionType) else ""


def _is_defined_in(module: str, value: object) -> bool:
    return type(value) is not types.ModuleType and _home(value) == module
