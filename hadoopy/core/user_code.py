"""What a user's classes define and mention, read from their compiled code."""

import dis
import inspect
import itertools
import sys
import types
from collections.abc import Iterable, Iterator

from hadoopy.java.classes import is_stock

# What may follow `self` without handing it to other code. COPY begins `self.count += 1`.
_ATTRIBUTE_STEPS = {"LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "STORE_ATTR", "DELETE_ATTR", "COPY"}


def own_members(cls: type) -> dict[str, object]:
    """What the user wrote in the class and its bases."""
    return {name: item for base in reversed(cls.__mro__) if not is_stock(base) for name, item in vars(base).items()}


def own_methods(cls: type) -> dict[str, types.FunctionType]:
    return {name: item for name, item in own_members(cls).items() if isinstance(item, types.FunctionType)}


def own_functions(cls: type) -> Iterator[types.FunctionType]:
    """Every function in the user's part of the class: those that are overridden or decorated too."""
    for base in cls.__mro__:
        if not is_stock(base):
            for item in vars(base).values():
                yield from functions_in(item)


def functions_in(item: object, depth: int = 3) -> Iterator[types.FunctionType]:
    """`item` if it is a function, and those that it wraps or lists."""
    inner: Iterable[object] = ()
    if isinstance(item, types.FunctionType):
        yield item
        inner = [vars(item).get("__wrapped__"), *_closure_of(item)]
    elif isinstance(item, staticmethod | classmethod):
        inner = [item.__func__]
    elif isinstance(item, property):
        inner = [item.fget, item.fset]
    elif type(item).__module__ == "functools":
        inner = [getattr(item, "func", None), getattr(item, "__wrapped__", None)]
    elif isinstance(item, dict | list | tuple):
        # A table of handlers is short, and a table of data may be huge.
        inner = itertools.islice(item.values() if isinstance(item, dict) else item, 100)
    for each in inner if depth else ():
        yield from functions_in(each, depth - 1)


def _closure_of(function: types.FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue  # The variable has no value yet.


def names_used(function: types.FunctionType) -> set[str]:
    """Every attribute and global that the function mentions."""
    # The body of a class within it names the methods that it defines, and that is no use of them.
    functions = (code for code in _code_within(function.__code__) if code.co_flags & inspect.CO_OPTIMIZED)
    return {name for code in functions for name in code.co_names}


def names_used_by(cls: type) -> set[str]:
    return {name for function in own_functions(cls) for name in names_used(function)}


def names_used_around(cls: type) -> Iterator[set[str]]:
    """For each other function in the class's module, and each subclass, the names that it mentions."""
    for item in list(getattr(sys.modules.get(cls.__module__), "__dict__", {}).values()):
        if issubclass(type(item), type) and item.__module__ == cls.__module__ and item is not cls:
            yield from map(names_used, own_functions(item))
        elif type(item) is types.FunctionType and item.__module__ == cls.__module__:
            yield names_used(item)
    subclasses: list[type] = type.__subclasses__(cls)
    for subclass in subclasses:
        yield names_used_by(subclass) | {cls.__name__}


def hands_itself_over(cls: type) -> bool:
    """Whether a method gives `self` to other code, as `closing(self)` and `getattr(self, name)` do."""
    return any(step.opname not in _ATTRIBUTE_STEPS for _, step in _steps_after_self(cls))


def uses_own_method(cls: type, name: str) -> bool:
    """Whether another method reads or assigns `self.name`."""
    steps = (step for function, step in _steps_after_self(cls) if function.__name__ != name)
    return any(step.opname in _ATTRIBUTE_STEPS and step.argval == name for step in steps)


def _steps_after_self(cls: type) -> Iterator[tuple[types.FunctionType, dis.Instruction]]:
    """What the class's methods do with `self`, each time that they load it."""
    members = own_members(cls)
    for function in own_functions(cls):
        if not function.__code__.co_argcount or isinstance(members.get(function.__name__), staticmethod | classmethod):
            continue
        own_name = function.__code__.co_varnames[0]
        for code in _code_within(function.__code__):
            steps = (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
            for step, following in itertools.pairwise(steps):
                if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
                    # Since Python 3.13 one step may name two variables, and the first is then no attribute's owner.
                    *earlier, last = step.argval if isinstance(step.argval, tuple) else [step.argval]
                    if own_name in earlier:
                        yield function, step
                    if last == own_name:
                        yield function, following


def _code_within(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _code_within(constant)
