"""Proves, where it can, that an attempt left nothing behind, so that its process may take another.

A fork costs several times what a tiny task does. The proof walks everything that the job's own classes can name. It
gives up at anything whose state it cannot see, such as an import, a file or a library, and then every attempt gets a
new process.
"""

import builtins
import opcode
import operator
import re
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from hadoopy.core.plan import JobPlan
from hadoopy.io import Writable, WritableComparable
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._writable import NativeWritable
from hadoopy.io.writables.comparators import defined_comparators
from hadoopy.java.classes import FOUND_BY_PATH, is_stock, user_classes_named_in

MAX_OBJECTS = 5_000

_STATELESS_MODULES = {
    *("hadoopy", "builtins", "abc", "bisect", "collections", "datetime", "enum", "heapq", "itertools", "json"),
    *("math", "re", "string", "struct", "typing"),
}
_CONSTANTS = (
    *(type(None), bool, int, float, complex, str, bytes, range, re.Pattern),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, types.MethodDescriptorType, types.WrapperDescriptorType),
)
# Names that reach state by a way which the walk does not follow.
_OPAQUE_NAMES = {
    *("breakpoint", "delattr", "eval", "exec", "getattr", "globals", "input", "open", "setattr", "vars"),
    *("addDefaultResource", "addDeprecation", "deleteOnExit", "getClassByName", "setWorkingDirectory"),
}
_HARMLESS_DUNDERS = {"__init__", "__name__"}
_IMPORT = opcode.opmap["IMPORT_NAME"]


class _Unprovable(Exception):
    pass


class UserState:
    """The state that a job's classes can reach, as it stands before any attempt."""

    def __init__(self, plan: JobPlan) -> None:
        self._seen: dict[int, object] = {}
        self._watched: list[tuple[Callable[[], list[Any]], list[Any]]] = []
        self._scratch: list[tuple[Serializer, object, bytes]] = []
        try:
            self._visit_all(_roots(plan))
            self._provable = True
        except Exception:
            # Any object may object to being looked at, as a lazy proxy does.
            self._provable = False

    def restore(self) -> bool:
        """Resets shared scratch Writables, such as WordCount's `word`, and says whether all else is as it was."""
        if not self._provable:
            return False
        for serializer, item, content in self._scratch:
            serializer.load_into(item, content)
        return all(_same_objects(read(), before) for read, before in self._watched)

    def _watch(self, read: Callable[[], list[Any]]) -> list[Any]:
        self._watched.append((read, before := read()))
        return before

    def _watch_names(self, namespace: Any) -> None:
        if id(namespace) not in self._seen:
            self._seen[id(namespace)] = namespace
            self._watch(lambda: [*namespace, *namespace.values()])

    def _watch_library(self, namespace: Any) -> None:
        """A program may have parked a container of its own on a library's class or module."""
        self._watch_names(namespace)
        self._visit_all(
            item for name, item in [*namespace.items()] if type(item) in (list, set, dict) and name[0] != "_"
        )

    def _visit_all(self, items: Iterable[Any]) -> None:
        for item in items:
            if type(item) in _CONSTANTS or id(item) in self._seen:
                continue
            if len(self._seen) > MAX_OBJECTS:
                raise _Unprovable
            self._seen[id(item)] = item
            self._visit_all(self._parts(item))

    def _parts(self, item: Any) -> Iterable[Any]:
        kind = type(item)
        if kind in (tuple, frozenset, list, set, dict):
            if len(item) > MAX_OBJECTS:
                raise _Unprovable
            return self._watch(lambda: [*item, *item.values()] if kind is dict else [*item])
        if kind in (staticmethod, classmethod):
            return [item.__func__]
        if kind is property:
            return [item.fget, item.fset, item.fdel]
        if kind is types.FunctionType:
            return self._function_parts(item)
        if isinstance(item, type):
            return self._class_parts(item)
        if kind is types.BuiltinFunctionType and isinstance(item.__self__, types.ModuleType):
            if item.__name__ in _OPAQUE_NAMES or _is_dunder(item.__name__):
                raise _Unprovable
            return [item.__self__]
        if kind is types.ModuleType and _is_stateless(item.__name__):
            self._watch_library(vars(item))
            return []
        return self._instance_parts(item)

    def _class_parts(self, cls: type) -> Iterable[Any]:
        # A class made by `exec` claims to be one of builtins'.
        if is_stock(cls) or _is_stateless(cls.__module__) and hasattr(sys.modules.get(cls.__module__), cls.__name__):
            self._watch_library(vars(cls))
            return []
        self._watch_names(vars(cls))
        if not _is_written_in_python(cls):
            raise _Unprovable
        members = (item for name, item in vars(cls).items() if not _is_dunder(name) or _is_code(item))
        return [type(cls), *cls.__bases__, *members]

    def _instance_parts(self, item: Any) -> Iterable[Any]:
        kind = type(item)
        if isinstance(item, NativeWritable) and not _is_written_in_python(kind):
            serializer = Serializer(kind)
            self._scratch.append((serializer, item, serializer.dumps(item)))
            return []
        bases = (base for base in kind.__mro__ if base not in (object, Writable, WritableComparable))
        if not all(_is_written_in_python(base) and not vars(base).get("__slots__") for base in bases):
            raise _Unprovable
        return [kind, getattr(item, "__dict__", None)]

    def _function_parts(self, function: types.FunctionType) -> Iterator[Any]:
        yield vars(function)
        if _is_stateless(function.__globals__.get("__name__", "")) and not function.__closure__:
            return
        self._watch_names(function.__globals__)
        yield builtins
        for name in _names_in(function.__code__):
            if name in function.__globals__:
                yield function.__globals__[name]
            elif name in _OPAQUE_NAMES or _is_dunder(name) and name not in _HARMLESS_DUNDERS:
                raise _Unprovable
        yield from (function.__defaults__, function.__kwdefaults__)
        yield from self._watch(lambda: [_content(cell) for cell in function.__closure__ or ()])


def _roots(plan: JobPlan) -> Iterator[Any]:
    yield from (plan.input, plan.mapper, plan.combiner, plan.partitioner, plan.reducer, plan.output, plan.committer)
    yield from user_classes_named_in(value for _, value in plan.conf).values()
    yield from (type(split) if is_stock(type(split)) else split for split in plan.splits)
    yield from (FOUND_BY_PATH, defined_comparators)
    # A data file may name any Writable that is defined.
    writables = [Writable]
    while writables:
        writables += (cls := writables.pop()).__subclasses__()
        if not is_stock(cls):
            yield cls


def _names_in(code: types.CodeType) -> Iterator[str]:
    if _IMPORT in code.co_code[::2]:
        raise _Unprovable
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)


def _content(cell: types.CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def _same_objects(now: list[Any], before: list[Any]) -> bool:
    return len(now) == len(before) and all(map(operator.is_, now, before))


def _is_stateless(module: str) -> bool:
    return module.partition(".")[0].lstrip("_") in _STATELESS_MODULES


def _is_written_in_python(cls: type) -> bool:
    heap_type, immutable_type = 1 << 9, 1 << 8
    return cls.__flags__ & (heap_type | immutable_type) == heap_type


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _is_code(item: object) -> bool:
    return callable(item) or isinstance(item, staticmethod | classmethod | property)
