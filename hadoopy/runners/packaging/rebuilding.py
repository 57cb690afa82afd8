"""What a package calls as it is loaded, to make the program's modules, classes and functions again.

None of the program's own code runs a second time: not a module's top level, a metaclass or an `__init_subclass__`.
"""

import abc
import builtins
import enum
import importlib
import os
import sys
import threading
import types
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import NoReturn

_made: dict[str, types.ModuleType] = {}


def nothing(*loaded: object) -> None:
    """For what has had its effect by being loaded."""


def own_module(name: str, facts: dict[str, object], parent: types.ModuleType | None) -> types.ModuleType:
    """An empty module in the place of one of the program's. `bind` gives it the names that the job uses."""
    if name in _made:
        return _made[name]

    def missing(wanted: str) -> NoReturn:
        raise AttributeError(
            f"module {name!r} has no attribute {wanted!r} in this task, which has only the names that its code uses"
        )

    module = _made[name] = sys.modules[name] = types.ModuleType(name)
    vars(module).update(facts, __builtins__=builtins, __getattr__=missing)
    if name != "__main__" and isinstance(file := facts.get("__file__"), str):
        # With a spec, `importlib.resources` finds a package's data.
        folder = os.path.dirname(os.path.dirname(file) if "__path__" in facts else file)
        if spec := PathFinder.find_spec(name, [folder]):
            module.__spec__, module.__loader__ = spec, spec.loader
    if parent:
        setattr(parent, name.rpartition(".")[2], module)
    return module


def own_namespace(name: str, facts: dict[str, object], parent: types.ModuleType | None) -> dict[str, object]:
    return vars(own_module(name, facts, parent))


def installed_namespace(name: str) -> dict[str, object]:
    return vars(importlib.import_module(name))


def member(module: str, name: str) -> object:
    return getattr(importlib.import_module(module), name)


def bind(owner: object, name: str, value: object, *loaded: object) -> None:
    if type(owner) is dict:
        owner[name] = value
    elif isinstance(owner, type):
        type.__setattr__(owner, name, value)
    else:
        setattr(owner, name, value)


def function(
    code: types.CodeType, namespace: dict[str, object], closure: tuple[types.CellType, ...] | None
) -> types.FunctionType:
    namespace.setdefault("__builtins__", builtins)
    return types.FunctionType(code, namespace, None, None, closure)


def cell() -> types.CellType:
    return types.CellType()


def once(made: list[type], make: Callable[..., type], *arguments: object) -> type:
    """A base class's method may name its subclass, which is then asked for twice."""
    if not made:
        made.append(make(*arguments))
    return made[0]


def empty_class(meta: type[type], name: str, bases: tuple[type, ...], namespace: dict[str, object]) -> type:
    if issubclass(meta, abc.ABCMeta):
        return abc.ABCMeta.__new__(meta, name, bases, namespace)
    return type.__new__(meta, name, bases, namespace)


def enumeration(meta: type[enum.EnumType], name: str, bases: tuple[type, ...], members: dict[str, object]) -> type:
    namespace = meta.__prepare__(name, bases)
    for key, value in members.items():
        namespace[key] = value
    return enum.EnumType.__new__(meta, name, bases, namespace)


def set_state(instance: object, state: dict[str, object] | tuple[dict[str, object] | None, dict[str, object]]) -> None:
    """As pickle does, except that it asks nothing of a `__getattr__` that may need this very state."""
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        object.__getattribute__(instance, "__dict__").update(attributes)
    for name, value in slots.items():
        (setattr if isinstance(instance, threading.local) else object.__setattr__)(instance, name, value)
