"""What a package calls as it is loaded, to make the program's modules, classes and functions again.

No module's top level runs a second time, and nor does a metaclass or an `__init_subclass__` of the program's.
"""

import abc
import builtins
import ctypes
import enum
import importlib
import operator
import os
import sys
import threading
import types
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import NoReturn

from hadoopy.runners.packaging._hashing import DriversHash

_made: dict[str, types.ModuleType] = {}
# The variables that are being loaded, one within another, so that a failure can name its own.
loading: list[str] = []


def entering(name: str) -> None:
    loading.append(name)


def leaving() -> None:
    loading.pop()


def discard(*loaded: object) -> None:
    """Takes the steps of a package that have done their work merely by being loaded."""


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


def hash_secret() -> "ctypes.Array[ctypes.c_char]":
    return (ctypes.c_char * 24).in_dll(ctypes.pythonapi, "_Py_HashSecret")


def drivers_hash(secret: bytes) -> Callable[[object], int]:
    return hash if secret == hash_secret().raw else DriversHash(secret, ctypes.addressof(hash_secret()))


def member(module: str, name: str) -> object:
    return getattr(importlib.import_module(module), name)


def bind_loaded(owner: object, name: str, entered: None, value: object, left: None) -> None:
    bind(owner, name, value)


def bind(owner: object, name: str, value: object) -> None:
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


def run_again(code: types.CodeType, namespace: dict[str, object], name: str, *loaded: object) -> object:
    exec(code, namespace)
    return namespace[name]


def instance(kind: type, base: type[object], content: tuple[object, ...], fields: dict[str, object]) -> object:
    made: object = base.__new__(kind, *content)
    fill(made, (base, fields, []))
    return made


def fill(instance: object, content: tuple[type, dict[str, object], list[object]]) -> None:
    base, fields, items = content
    for name, value in fields.items():
        if isinstance(slot := getattr(type(instance), name, None), types.MemberDescriptorType):
            slot.__set__(instance, value)
        else:
            object.__getattribute__(instance, "__dict__")[name] = value
    if issubclass(base, dict):
        for key, value in zip(items[::2], items[1::2], strict=True):
            operator.attrgetter("__setitem__")(base)(instance, key, value)
    elif items:
        vars(base)["extend" if base is list else "update"](instance, items)


def set_state(instance: object, state: dict[str, object] | tuple[dict[str, object] | None, dict[str, object]]) -> None:
    """As pickle does, except that it asks nothing of a `__getattr__` that may need this very state."""
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        object.__getattribute__(instance, "__dict__").update(attributes)
    for name, value in slots.items():
        (setattr if isinstance(instance, threading.local) else object.__setattr__)(instance, name, value)
