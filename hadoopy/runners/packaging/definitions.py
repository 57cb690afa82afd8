"""The program's modules, classes and functions by value, with those of its globals that the job's code names."""

import __future__

import abc
import contextlib
import enum
import inspect
import re
import sys
import textwrap
import types
from collections.abc import Callable, Iterable, Iterator

import attrs

from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.modules import OwnModules, is_installed
from hadoopy.runners.packaging.names import Names, names_in

Reduced = tuple[object, ...]
Namespace = dict[str, object]

SCALARS = (str, bytes, int, float, bool, type(None))
_MODULE_FACTS = ("__file__", "__package__", "__doc__")
_CLASS_FACTS = ("__module__", "__qualname__", "__doc__", "__slots__", "__orig_bases__")
_MADE_WITH_A_CLASS = {*_CLASS_FACTS, "__dict__", "__weakref__", "_abc_impl", "__annotate_func__", "__slotnames__"}
_FUNCTION_FACTS = ("__name__", "__qualname__", "__module__", "__doc__", "__defaults__", "__kwdefaults__", "__dict__")
_IMMUTABLE_TYPE, _HEAP_TYPE = 1 << 8, 1 << 9
_ENUM_HOOKS = ("_missing_", "_boundary_")


@attrs.frozen(eq=False)
class Step:
    """Pickled as whatever `reduce` gives when its turn comes."""

    reduce: Callable[[], Reduced]


def call(function: Callable[..., object], *arguments: object) -> Step:
    return Step(lambda: (function, arguments))


def _filled_later(make: Callable[..., object], arguments: tuple[object, ...], steps: list[Step]) -> Reduced:
    """The object exists, and can be referred to, before `steps` fill it."""
    return make, arguments, steps, None, None, rebuilding.discard


class Definitions:
    def __init__(self, own: OwnModules) -> None:
        self.own = own
        # The names through which the object being pickled was reached.
        self.path: list[str] = []
        # The code that has gone by value, with its globals; the own modules that it has, and those that it holds whole.
        self.code: list[tuple[Names, Namespace]] = []
        self.reached: dict[str, types.ModuleType] = {}
        self.held: dict[str, types.ModuleType] = {}
        self.files: set[str] = set()
        self.last: list[Step] = []
        self._namespaces: dict[int, Step] = {}
        self._methods: set[types.FunctionType] = set()
        self.drivers_hash = Step(lambda: (rebuilding.drivers_hash, (rebuilding.hash_secret().raw,)))
        self._made: dict[int, list[type]] = {}

    def binding(self, owner: object, name: str, value: object, title: str) -> Step:
        def enter() -> Reduced:
            self.path.append(f"{title}.{name}".removeprefix("__main__."))
            return rebuilding.bind_loaded, (owner, name, call(rebuilding.entering, self.path[-1]), value, Step(leave))

        def leave() -> Reduced:
            self.path.pop()
            return rebuilding.leaving, ()

        return call(rebuilding.bind, owner, name, value) if type(value) in SCALARS else Step(enter)

    def globals(self, namespace: Namespace, names: Iterable[str]) -> list[Step]:
        """Data goes last, since loading it may call the functions, as a dict calls its keys' `__hash__`."""
        hidden = _put_there_by_a_notebook(namespace)
        found = [(name, namespace[name]) for name in sorted(names) if name in namespace and name not in hidden]
        owner, title = self.namespace(namespace), str(namespace.get("__name__"))
        return [self.binding(owner, *item, title) for item in sorted(found, key=lambda item: _rank(item[1]))]

    def namespace(self, namespace: Namespace) -> Step:
        if id(namespace) not in self._namespaces:
            module = _module_with(namespace)
            if module and self.own.has(module):
                step = Step(lambda: (rebuilding.own_namespace, self._module_facts(module)))
            elif module and self._is_library(namespace):
                step = call(rebuilding.installed_namespace, module.__name__)
            else:
                step = call(dict, _facts(namespace, ("__name__", *_MODULE_FACTS)))
            self._namespaces[id(namespace)] = step
        return self._namespaces[id(namespace)]

    def _is_library(self, namespace: Namespace) -> bool:
        """Whether these globals are imported, and not sent."""
        module, file = _module_with(namespace), namespace.get("__file__")
        if not module or self.own.has(module):
            return False
        return module.__name__.startswith("hadoopy.") or not isinstance(file, str) or is_installed(file)

    def module(self, module: types.ModuleType) -> Reduced:
        self.held[module.__name__] = module
        return rebuilding.own_module, self._module_facts(module)

    def _module_facts(self, module: types.ModuleType) -> tuple[str, Namespace, Step | types.ModuleType | None]:
        self.reached[name := module.__name__] = module
        facts = _facts(vars(module), _MODULE_FACTS)
        if "__path__" in vars(module):
            facts["__path__"] = list(module.__path__)
        parent = sys.modules.get(name.rpartition(".")[0])
        if parent and self.own.has(parent):
            return name, facts, Step(lambda: (rebuilding.own_module, self._module_facts(parent)))
        return name, facts, parent

    def goes_by_name(self, definition: type | types.FunctionType) -> bool:
        """Whether another interpreter can import it."""
        module = sys.modules.get(definition.__module__)
        home = _module_with(definition.__globals__) if isinstance(definition, types.FunctionType) else None
        if not module or self.own.has(module) or home and self.own.has(home):
            return False
        found: object = module
        for part in definition.__qualname__.split("."):
            found = getattr(found, part, None)
        return found is definition

    def goes_by_value(self, cls: type) -> bool:
        """A compiled class cannot, even if it has no name to go by."""
        return cls.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE and not self.goes_by_name(cls)

    def function(self, function: types.FunctionType) -> Reduced:
        facts = {name: getattr(function, name) for name in _FUNCTION_FACTS} | _annotations(function)
        steps = [call(setattr, function, *fact) for fact in facts.items()] + self._under_its_name(function)
        if function not in self._methods:
            steps += self._globals_of([function])
        arguments = function.__code__, self.namespace(function.__globals__), function.__closure__
        return _filled_later(rebuilding.function, arguments, steps)

    def _globals_of(self, functions: list[types.FunctionType]) -> list[Step]:
        wanted: dict[int, tuple[Namespace, set[str]]] = {}
        for function in functions:
            if not self._is_library(namespace := function.__globals__):
                self.code.append((used := names_in(function.__code__), namespace))
                self.files.add(function.__code__.co_filename)
                wanted.setdefault(id(namespace), (namespace, set()))[1].update(used.globals)
        steps = []
        for namespace, names in wanted.values():
            if "hash" in names and "hash" not in namespace and self.own.beyond_main:
                steps.append(call(rebuilding.bind, self.namespace(namespace), "hash", self.drivers_hash))
            steps += self.globals(namespace, names)
        return steps

    def _under_its_name(self, definition: type | types.FunctionType) -> list[Step]:
        """So that a task can pickle it, and find it by a name in a setting or a file."""
        module, name = sys.modules.get(definition.__module__), definition.__qualname__
        if module and self.own.has(module) and vars(module).get(name) is definition:
            return [call(rebuilding.bind, self.namespace(vars(module)), name, definition)]
        return []

    def cell(self, cell: types.CellType) -> Reduced:
        try:
            return _filled_later(rebuilding.cell, (), [call(setattr, cell, "cell_contents", cell.cell_contents)])
        except ValueError:  # empty
            return rebuilding.cell, ()

    def klass(self, cls: type) -> Reduced | None:
        """None for a class that has both a library's metaclass and no source."""
        meta = next(base for base in type(cls).__mro__ if not self.goes_by_value(base))
        members = {name: value for name, value in vars(cls).items() if not _is_made_with(cls, name, value)}
        steps, module = self._under_its_name(cls), sys.modules.get(cls.__module__)
        if module and self.own.has(module):
            self.last += self.globals(vars(module), _in_hints(cls)) if _in_hints(cls) else []
        if isinstance(cls, enum.EnumType):
            constants: dict[str, enum.Enum] = dict(cls.__members__)
            make: Callable[..., type] = rebuilding.enumeration
            body: Namespace = {name: constant._value_ for name, constant in constants.items()}
            members = {
                name: value for name, value in members.items() if name not in body and not _is_reserved_by_enum(name)
            }
            members |= _facts(vars(cls), ("__module__", "__doc__")) | {"__qualname__": cls.__qualname__}
            for name, constant in constants.items():
                fields = {key: value for key, value in vars(constant).items() if not _is_reserved_by_enum(key)}
                self.last += [self.binding(constant, *field, f"{cls.__name__}.{name}") for field in fields.items()]
        elif meta is type or meta is abc.ABCMeta or meta.__module__ == "typing":
            make, body = rebuilding.empty_class, _facts(vars(cls), _CLASS_FACTS) | {"__qualname__": cls.__qualname__}
            members |= _annotations(cls) if "__annotate_func__" in vars(cls) else {}
            registered = vars(abc)["_get_dump"](cls)[0] if isinstance(cls, abc.ABCMeta) else ()
            self.last += [call(abc.ABCMeta.register, cls, child) for each in registered if (child := each())]
        else:
            return self._by_its_statement(cls)
        made = self._made.setdefault(id(cls), [])
        arguments = made, make, type(cls), cls.__name__, cls.__bases__, body
        return _filled_later(rebuilding.once, arguments, steps + self._members(cls, members))

    def _by_its_statement(self, cls: type) -> Reduced | None:
        """A library's metaclass, such as an ORM's, takes the class's body apart. Only running that again remakes it."""
        if not self._under_its_name(cls):
            return None
        namespace = vars(sys.modules[cls.__module__])
        try:
            lines, first = inspect.getsourcelines(cls)
            flags = __future__.annotations.compiler_flag * (namespace.get("annotations") is __future__.annotations)
            source = "\n" * (first - 1) + textwrap.dedent("".join(lines))
            code = compile(source, str(namespace.get("__file__")), "exec", flags, dont_inherit=True)
        except (OSError, TypeError, SyntaxError):
            return None
        self.code.append((names_in(code), namespace))
        body = [each for each in code.co_consts if isinstance(each, types.CodeType)]
        run_at_once = {name for each in (code, *body) for name in each.co_names}
        words = set(re.findall(r"\w+", source)) & namespace.keys() - {cls.__name__}
        # A class that it names only in a string or a method may in turn need this one.
        later = {word for word in words - run_at_once if getattr(namespace[word], "__module__", "") == cls.__module__}
        arguments = code, self.namespace(namespace), cls.__name__, self.globals(namespace, words - later)
        made = self._made.setdefault(id(cls), [])
        return _filled_later(rebuilding.once, (made, rebuilding.run_again, *arguments), self.globals(namespace, later))

    def _members(self, cls: type, members: Namespace) -> list[Step]:
        """The methods come first, since the globals and the class's data may hold its instances."""
        methods = [function for value in members.values() for function in _functions_of(value)]
        self._methods.update(methods)
        steps = {name: self.binding(cls, name, value, cls.__qualname__) for name, value in members.items()}
        if hook := steps.pop("__init_subclass__", None):
            self.last.append(hook)
        early = [name for name in steps if type(members[name]) in SCALARS or any(_functions_of(members[name]))]
        return [*map(steps.pop, early), *self._globals_of(methods), *steps.values()]


def _rank(value: object) -> int:
    kind = type(value)
    return 0 if kind in (*SCALARS, types.ModuleType) else 1 if issubclass(kind, type | types.FunctionType) else 2


def _facts(namespace: Namespace | types.MappingProxyType[str, object], names: Iterable[str]) -> Namespace:
    return {name: namespace[name] for name in names if name in namespace}


def _annotations(definition: type | types.FunctionType) -> Namespace:
    # From Python 3.14 on they are evaluated only now, and may name what is imported only for a type checker.
    with contextlib.suppress(Exception):
        if annotations := inspect.get_annotations(definition):
            return {"__annotations__": annotations}
    return {}


def _in_hints(cls: type) -> set[str]:
    """The names in its annotations that are strings, which `typing.get_type_hints` looks up."""
    hints = _annotations(cls).get("__annotations__")
    texts = [hint for hint in hints.values() if isinstance(hint, str)] if isinstance(hints, dict) else []
    return set(re.findall(r"\w+", " ".join(texts)))


def _module_with(namespace: Namespace) -> types.ModuleType | None:
    module = sys.modules.get(str(namespace.get("__name__")))
    return module if getattr(module, "__dict__", None) is namespace else None


def _put_there_by_a_notebook(namespace: Namespace) -> set[str]:
    """IPython's own names, such as `Out` and its `open`, unless the program has given them other values."""
    shell = getattr(namespace.get("get_ipython"), "__self__", None)
    return {name for name, value in getattr(shell, "user_ns_hidden", {}).items() if namespace.get(name) is value}


def _functions_of(member: object) -> Iterator[types.FunctionType]:
    if type(member) is types.FunctionType:
        yield member
    elif type(member) is staticmethod or type(member) is classmethod:
        yield from _functions_of(member.__func__)
    elif type(member) is property:
        for accessor in (member.fget, member.fset, member.fdel):
            yield from _functions_of(accessor)


def _is_made_with(cls: type, name: str, value: object) -> bool:
    is_slot = type(value) is types.MemberDescriptorType and value.__objclass__ is cls
    return is_slot or name in _MADE_WITH_A_CLASS or name == "__annotations_cache__"


def _is_reserved_by_enum(name: str) -> bool:
    """Whether `enum` keeps this name for itself, in a class or in a constant."""
    is_sunder = name[:1] == name[-1:] == "_" and name[1:2] != "_"
    return is_sunder and name not in _ENUM_HOOKS or name in ("__new__", "__new_member__", "__objclass__")
