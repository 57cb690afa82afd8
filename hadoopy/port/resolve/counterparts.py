"""What hadoopy has for a class of Java's or Hadoop's. The classes themselves are asked, so this cannot go stale."""

import functools
import importlib
import inspect

from hadoopy.java.classes import python_identifier
from hadoopy.port.resolve.library import LibraryClass
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, Method

# The first that fits.
_PACKAGES = {
    "org.apache.commons": "hadoopy.java.commons",
    "org.apache.log4j": "hadoopy.java.log4j",
    "org.slf4j": "hadoopy.java.slf4j",
    "java": "hadoopy.java",
    "org.apache.hadoop": "hadoopy",
}


def python_package(package: str) -> str | None:
    return _translated(".".join(map(python_identifier, package.split("."))), _PACKAGES)


def java_package(module: str) -> str | None:
    """The package that a module of hadoopy would stand for, if Java has one of that name."""
    return None if "._" in module else _translated(module, {ours: theirs for theirs, ours in _PACKAGES.items()})


def _translated(name: str, prefixes: dict[str, str]) -> str | None:
    prefix = next((prefix for prefix in prefixes if f"{name}.".startswith(f"{prefix}.")), None)
    return prefix and prefixes[prefix] + name.removeprefix(prefix)


def is_hadoops(cls: Class) -> bool:
    return cls.name.startswith("org.apache.hadoop.")


@functools.cache
def counterpart(cls: Class) -> type | None:
    if not isinstance(cls, LibraryClass):
        return None
    if cls.outer:
        return getattr(counterpart(cls.outer), cls.simple_name, None)
    package = python_package(cls.name.rpartition(".")[0])
    try:
        module = importlib.import_module(package or "hadoopy")
    except ModuleNotFoundError:
        return None
    return getattr(module, cls.simple_name) if cls.simple_name in getattr(module, "__all__", ()) else None


def has_member(cls: Class, name: str) -> bool:
    found = counterpart(cls)
    return found is not None and hasattr(found, python_identifier(name))


@functools.cache
def can_call(cls: Class, method: Method, count: int | None) -> bool:
    """Whether the class has this overload, for `count` arguments besides the receiver."""
    found = counterpart(cls)
    if is_hadoops(cls) and _differs(method):
        return False
    if found is None or any(method.signature in vars(base).get("LACKS", ()) for base in inspect.getmro(found)):
        return False
    function = found if method.name == CONSTRUCTOR else getattr(found, python_identifier(method.name), None)
    # What Python says of a compiled function's parameters differs by its version.
    if not callable(function) or count is None or inspect.isbuiltin(function):
        return callable(function)
    try:
        signature = inspect.signature(function)
    except (ValueError, TypeError):  # most compiled methods do not show their parameters
        return True
    takes_receiver = not method.is_static and method.name != CONSTRUCTOR and not inspect.ismethod(function)
    # A method that needs no instance may be static here though it is not in Java.
    counts = {count + takes_receiver, count} if _is_static(found, method.name) else {count + takes_receiver}
    return any(_accepts(signature, each) for each in counts)


def _differs(method: Method) -> bool:
    """Whether hadoopy's Hadoop has Python's own idea of a type in the signature, or cannot tell the overload apart."""
    types = {str(each) for each in (method.returns, *(parameter.type for parameter in method.parameters))}
    is_twin = method.signature == "copyBytes(InputStream,OutputStream,long,boolean)"
    return (
        is_twin or bool(types & {"Pattern", "URL", "BigDecimal", "TreeMap"}) or str(method.returns) in ("File", "Entry")
    )


def _is_static(cls: type, name: str) -> bool:
    return isinstance(inspect.getattr_static(cls, name, None), staticmethod)


def _accepts(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True
