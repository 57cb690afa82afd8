"""Does for a job's classes what Java's compiler does: catches the slips of a port that would fail in silence.

Only what is certainly wrong is refused: a method that anything might call is let through.
"""

import contextlib
import dis
import inspect
import io
import itertools
import types
from collections.abc import Mapping

from hadoopy.core.user_code import (
    functions_in,
    hands_itself_over,
    names_used,
    names_used_around,
    names_used_by,
    own_members,
    own_methods,
    uses_own_method,
)
from hadoopy.io import DataInputStream, NullWritable, Writable
from hadoopy.io.writables._serializer import copy_into, to_bytes
from hadoopy.java.classes import is_stock

_WRITABLE_METHODS = {"readFields": "inp", "compareTo": "other", "hashCode": "", "toString": ""}
_EMITTING_HOOKS = {"map", "mapBatch", "reduce", "setup", "cleanup", "configure", "close", "run"}
_OTHER_WAYS_TO_EMIT = {"write", "collect", "cleanup", "close", "run"}
_COMMON_NAMES = {"close", "configure", "setup", "cleanup", "mapper", "reducer", "combine"}
_LEAVING_A_LOOP = {"SWAP", "POP_TOP", "POP_ITER"}
_EMITTER_PLACE = 3  # of `context` or `output` among the parameters of map and reduce
_EMIT = "Emit with context.write(key, value), or output.collect(key, value) in the old API."
_ONE_LETTER_APART = 0.82  # as a ratio of difflib's
_OTHER_CONTENT = b"\1" * 8  # which a Text and every number can read


def check_overrides(cls: type, hooks: Mapping[str, str], other_api: Mapping[str, str]) -> None:
    """Raises when `cls` defines a method that will never be called, or that cannot be.

    `hooks` maps each method that the framework calls to its parameters, and `other_api` maps the other API's methods
    to their counterparts in this one.
    """
    # Java's own compiler has passed a ported class, and Hadoop would run it as it is.
    if is_stock(cls) or "JAVA_NAME" in vars(cls):
        return
    methods, members, called = own_methods(cls), own_members(cls), names_used_by(cls)
    for name, method in methods.items():
        if name in hooks:
            fault = _fault_in_hook(name, method, hooks[name], {*called, *methods.keys() - {name}})
            # The user's own `run` may call the hook in another way, and `setup` may wrap it.
            if fault and not uses_own_method(cls, name):
                raise TypeError(f"{cls.__qualname__}.{name}{fault}")
        elif name == "mapBatch" and "map" in hooks and not (name in called or _may_have_a_caller(cls, name)):
            raise TypeError(f"{cls.__qualname__}.mapBatch would never be called. Extend BatchMapper.")
        elif name not in called and not name.startswith("_"):
            meant = _meant(name, hooks, other_api) or _mistyped(cls, name, method, hooks)
            if meant and meant not in members and not _may_have_a_caller(cls, name):
                raise _never_called(cls, name, meant, hooks[meant])


def _may_have_a_caller(cls: type, name: str) -> bool:
    """Whether a method that the class's own code does not mention could still be called."""
    if name == "configure" and hasattr(cls, "_configure_from"):
        return True
    members = own_members(cls)
    held_elsewhere = (function for other, item in members.items() if other != name for function in functions_in(item))
    return (
        any(function is members[name] for function in held_elsewhere)
        or hands_itself_over(cls)
        or any(_may_call(names, cls, name) for names in names_used_around(cls))
    )


def _may_call(mentioned: set[str], cls: type, name: str) -> bool:
    """Whether a function that mentions these names may call the method `name` of `cls`."""
    if name not in mentioned or name[0].isupper():  # `Map` and `Reduce` are the names of classes.
        return False
    if name not in _COMMON_NAMES:
        return True
    # In a function that also calls `setMapperClass` or the like, a name such as `close` is some other object's.
    return cls.__name__ in mentioned and not any(
        each.startswith("set") and each.endswith("Class") for each in mentioned
    )


def _only_returns(method: types.FunctionType, other_names: set[str]) -> bool:
    """Whether `method` returns a tuple or a list that it spells out, in a class that has no way to emit anything."""
    code = method.__code__
    if code.co_argcount <= _EMITTER_PLACE or other_names & {method.__name__, *_OTHER_WAYS_TO_EMIT}:
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in _LEAVING_A_LOOP]
    operands = {name for step in steps for name in (step.argval if isinstance(step.argval, tuple) else [step.argval])}
    return code.co_varnames[_EMITTER_PLACE] not in operands and any(
        built.opname in ("BUILD_TUPLE", "BUILD_LIST") and built.arg and step.opname == "RETURN_VALUE"
        for built, step in itertools.pairwise(steps)
    )


def _never_called(cls: type, name: str, meant: str, parameters: str) -> TypeError:
    return TypeError(f"{cls.__qualname__}.{name} would never be called. Name it {meant}({_with_self(parameters)}).")


def check_fields(cls: type) -> None:
    """Raises when a Writable's method has the wrong case, or it reads into an object that all its instances share."""
    methods = own_methods(cls)
    for meant, parameters in _WRITABLE_METHODS.items():
        for name in () if meant in methods else methods:
            if name.lower() == meant.lower() and not (name in names_used_by(cls) or _may_have_a_caller(cls, name)):
                raise _never_called(cls, name, meant, parameters)
    held = {name: inspect.getattr_static(cls, name, None) for name in _names_read_into(methods.get("readFields"))}
    written = names_used(methods["write"]) if "write" in methods else set()
    shared = [name for name, item in held.items() if _is_fillable(item) or (name in written and _is_empty(item))]
    if not shared:
        return
    first, second = cls(), cls()
    for instance in (first, second):
        # Reading may give an instance an object of its own.
        with contextlib.suppress(Exception):
            copy_into(cls(), instance)
    for name in shared:
        if getattr(first, name) is getattr(second, name) and not _is_scratch(held[name], first):
            raise TypeError(
                f"{cls.__qualname__}.{name} is a class attribute, so every {cls.__name__} would share one value. "
                f"Set self.{name} in __init__ instead."
            )


def _names_read_into(read: types.FunctionType | None) -> list[str]:
    """The names that a `readFields` uses without assigning to them."""
    if read is None:
        return []
    assigned = {step.argval for step in dis.get_instructions(read) if step.opname == "STORE_ATTR"}
    return sorted(names_used(read) - assigned)


def _is_fillable(item: object) -> bool:
    return isinstance(item, Writable) and not isinstance(item, NullWritable)


def _is_empty(item: object) -> bool:
    """A table of constants has entries; an empty container is there to be filled."""
    return isinstance(item, list | dict | set | bytearray) and not item


def _is_scratch(item: object, owner: Writable) -> bool:
    """Whether `owner` writes the same bytes whatever `item` holds."""
    if not isinstance(item, Writable):
        return False
    with contextlib.suppress(Exception):
        before, saved = to_bytes(owner), to_bytes(item)
        try:
            item.readFields(DataInputStream(io.BytesIO(_OTHER_CONTENT)))
            return to_bytes(owner) == before
        finally:
            item.readFields(DataInputStream(io.BytesIO(saved)))
    return False


def _meant(name: str, hooks: Mapping[str, str], other_api: Mapping[str, str]) -> str | None:
    spellings = {"mapper": "map", "reducer": "reduce", "combine": "reduce"} | {hook.lower(): hook for hook in hooks}
    meant = other_api.get(name) or spellings.get(name.replace("_", "").lower())
    return meant if meant in hooks else None


def _mistyped(cls: type, name: str, method: types.FunctionType, hooks: Mapping[str, str]) -> str | None:
    """The hook whose name is a slip of the finger from `name`, and whose parameters `method` has."""
    if any(name in vars(base) for base in cls.__mro__ if is_stock(base)):
        return None
    alike = [hook for hook in hooks if abs(len(hook) - len(name)) <= 1 and _accepts(method, hooks[hook])]
    if not alike:
        return None
    import difflib

    return next(iter(difflib.get_close_matches(name, alike, 1, _ONE_LETTER_APART)), None)


def _accepts(method: types.FunctionType, parameters: str) -> bool:
    try:
        inspect.signature(method, follow_wrapped=False).bind(*_with_self(parameters).split(","))
    except TypeError:
        return False
    return True


def _fault_in_hook(name: str, method: types.FunctionType, parameters: str, other_names: set[str]) -> str | None:
    """What would go wrong when the framework called it."""
    if not _accepts(method, parameters):
        return (
            f"{inspect.signature(method)} does not fit its base class, which calls {name}({_with_self(parameters)}). "
            "Change the parameters, or extend the other API's class if they are that API's."
        )
    if name in _EMITTING_HOOKS and inspect.isgeneratorfunction(method):
        return f" uses yield, so its body would never run. {_EMIT}"
    if name in ("map", "reduce") and _only_returns(method, other_names):
        return f" returns its output, which nothing would read. {_EMIT}"
    return None


def _with_self(parameters: str) -> str:
    return f"self, {parameters}" if parameters else "self"
