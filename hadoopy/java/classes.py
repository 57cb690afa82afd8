"""The names under which classes are stored in settings and in files, and the way back from a name to its class."""

import functools
import importlib
import keyword
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from types import ModuleType

from hadoopy.java.exit import forget_at_exit
from hadoopy.java.libraries import modules_defining

HADOOP_PREFIX = "org.apache.hadoop."
_MIRRORED = {"conf", "filecache", "fs", "io", "mapred", "mapreduce", "util"}
_MIRRORED |= {"contrib", "examples", "streaming", "typedbytes"}  # from Hadoop's jars of tools
_TWIN_MARK = "#"  # `jobs.Map#2` is the second class that this process has seen under the name `jobs.Map`

_names: dict[type, str] = {}
_user_classes: dict[str, type] = {}
_stock_classes: dict[str, type] = {}
# The classes that `load_class` had to look for, because no program had set them.
FOUND_BY_PATH: set[type] = set()
forget_at_exit(_names.clear, _user_classes.clear, FOUND_BY_PATH.clear)


class ClassNotFoundException(ValueError):
    """No class goes by a name that a setting or a file gives."""


def class_name(cls: type) -> str:
    """Hadoop's name for a stock class, the class's own `JAVA_NAME` if it has one, and otherwise its dotted name."""
    if not isinstance(cls, type):
        raise TypeError(f"expected a class, but got {cls!r}; pass the class itself, with no parentheses")
    if cls in _names:
        return _names[cls]
    if is_stock(cls):
        name = vars(cls).get("JAVA_NAME") or _exported_name(cls)
        if name is None:
            name = _dotted_name(cls)  # not remembered: the package that exports it may still be loading
        else:
            _names[cls] = name
        _stock_classes[name] = cls
    else:
        name = vars(cls).get("JAVA_NAME") or _unused_name(_dotted_name(cls))
        register_class(name, cls)
    return name


def python_identifier(name: str) -> str:
    """What Python cannot spell takes a trailing underscore."""
    return name + "_" if keyword.iskeyword(name) else name.replace("$", "_")


def python_module(java_name: str) -> str:
    """The module that `hadoopy port` makes of a top-level class. A package such as `io` must not meet Python's own."""
    first, *rest = map(python_identifier, java_name.split("."))
    is_taken = first in sys.stdlib_module_names or first in ("test", "hadoopy", "attr", "attrs", "rich")
    return ".".join([first + "_" * is_taken, *rest])


def is_stock(cls: type) -> bool:
    """Whether the class is one of hadoopy's own."""
    return cls.__module__.startswith("hadoopy.")


def register_class(name: str, cls: type) -> None:
    """Makes `name` resolve to a user's class in this process."""
    _user_classes[name] = cls
    if name.partition(_TWIN_MARK)[0] in (_dotted_name(cls), vars(cls).get("JAVA_NAME")):
        _names[cls] = name


def user_classes_named_in(texts: Iterable[str]) -> dict[str, type]:
    """The user's classes whose names, as `class_name` gave them out, occur anywhere in `texts`."""
    joined = "\n".join(texts)
    return {name: cls for name, cls in _user_classes.items() if name in joined}


def load_class(name: str) -> type:
    """The class that a setting or a flag names. Its module is imported if need be."""
    name = name.strip()
    if known := _user_classes.get(name) or _stock_class(name):
        return known
    found = _class_by_path(name) or _ported_class(name) or _class_by_java_name(name)
    if found is None:
        raise ClassNotFoundException(
            f"class {name} was not found. Give a dotted Python name such as mymodule.MyMapper, "
            f"or the {HADOOP_PREFIX}* name of a class that hadoopy has"
        )
    FOUND_BY_PATH.add(found)
    return found


def find_loaded_class(name: str, base: type | None = None) -> type:
    """The class that a data file names: a stock class, or a subclass of `base` (Writable) that is already defined.

    Nothing is imported but from the libraries that the user has named, so a file brings no code to run.
    Raises ClassNotFoundException.
    """
    base = base or load_class(HADOOP_PREFIX + "io.Writable")
    found = _stock_class(name) or _defined_subclass(name, base) or _from_libraries(name, base)
    if found is None:
        raise ClassNotFoundException(
            f"class {name} is not defined. Import it before reading the file, or name its module in -libjars; "
            f'to stand in for a Java class, set JAVA_NAME = "{name}" in its body'
        )
    return found


def _dotted_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def _unused_name(dotted: str) -> str:
    name, count = dotted, 1
    while name in _user_classes:
        count += 1
        name = f"{dotted}{_TWIN_MARK}{count}"
    return name


@functools.cache
def _is_mirrored(package: str) -> bool:
    parts = package.split(".")
    return parts[0] in _MIRRORED and all(part.isalnum() and part.islower() for part in parts)


def _public_packages(cls: type) -> list[tuple[str, ModuleType]]:
    """The loaded packages that mirror Hadoop's, under their Java names; those that hold `cls` come first."""
    names = [name for name in list(sys.modules) if name.startswith("hadoopy.") and _is_mirrored(name[8:])]
    names.sort(key=lambda name: (not f"{cls.__module__}.".startswith(f"{name}."), len(name), name))
    return [(HADOOP_PREFIX + name[8:], sys.modules[name]) for name in names if "__all__" in vars(sys.modules[name])]


def _exported_name(cls: type) -> str | None:
    packages = _public_packages(cls)
    for java_package, package in packages:
        if cls.__name__ in package.__all__ and getattr(package, cls.__name__, None) is cls:
            return f"{java_package}.{cls.__name__}"
    for depth in range(3):
        for java_package, package in packages:
            exports = {name: vars(package).get(name) for name in package.__all__}
            if (path := _path_to(cls, exports, depth)) is not None:
                return f"{java_package}.{path}"
    return None


def _path_to(cls: type, members: Mapping[str, object], depth: int) -> str | None:
    """The `Outer$Inner` path to a class that lies `depth` classes deep among `members`."""
    for name, member in members.items():
        if not isinstance(member, type) or not name[0].isupper():
            continue
        if depth == 0 and member is cls:
            return name
        if depth > 0 and (inner := _path_to(cls, vars(member), depth - 1)):
            return f"{name}${inner}"
    return None


def _stock_class(name: str) -> type | None:
    if name in _stock_classes:
        return _stock_classes[name]
    if not name.startswith(HADOOP_PREFIX):
        return None
    parts = name.removeprefix(HADOOP_PREFIX).replace("$", ".").split(".")
    outer = next((index for index, part in enumerate(parts) if part[:1].isupper()), 0)
    package_name = ".".join(parts[:outer])
    package = _import_if_present(f"hadoopy.{package_name}") if _is_mirrored(package_name) else None
    if parts[outer] not in getattr(package, "__all__", ()) or not all(part[:1].isupper() for part in parts[outer:]):
        return None
    found = _member(package, parts[outer:])
    if found is not None:
        _stock_classes[name] = found
    return found


def _member(owner: object, path: list[str]) -> type | None:
    for part in path:
        owner = getattr(owner, part, None)
    return owner if isinstance(owner, type) else None


def _import_if_present(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            return None
        raise  # the module is there, but something that it imports is not


def _class_by_path(name: str) -> type | None:
    parts = name.replace("$", ".").split(".")
    if not all(part.isidentifier() for part in parts):
        return None
    # The running program comes first: importing its file by name would define every class a second time.
    main = sys.modules.get("__main__")
    is_own_file = os.path.basename(getattr(main, "__file__", None) or "") == f"{parts[0]}.py"
    if found := _member(main, parts) or (_member(main, parts[1:]) if is_own_file else None):
        return found
    for cut in range(1, len(parts)):
        module = _import_if_present(".".join(parts[:cut]))
        if module is None:
            break
        if found := _member(module, parts[cut:]):
            return found
    return None


def _ported_class(name: str) -> type | None:
    """`a.b.Outer$Inner` is in the module `a.b.Outer`, inside the class of that name."""
    top, *inner = name.split("$")
    if not all(part.isidentifier() for part in top.split(".")):
        return None
    return _member(_import_if_present(python_module(top)), [top.rpartition(".")[2], *inner])


def _subclasses(base: type) -> Iterator[type]:
    """Every class below `base`, the latest definitions first."""
    # By identity: any library's metaclass may have its own ideas of hashing.
    seen = {id(base): base}
    pending = [base]
    while pending:
        cls = pending.pop()
        yield cls
        children: list[type] = type.__subclasses__(cls)
        fresh = {id(child): child for child in children if id(child) not in seen}
        seen |= fresh
        pending += fresh.values()


def _class_by_java_name(name: str) -> type | None:
    return next((cls for cls in _subclasses(object) if vars(cls).get("JAVA_NAME") == name), None)


def _defined_subclass(name: str, base: type) -> type | None:
    plain = name.partition(_TWIN_MARK)[0]
    known = _user_classes.get(name)
    if known is not None and issubclass(known, base) and _is_current(known):
        return known
    matches = [cls for cls in _subclasses(base) if plain in (vars(cls).get("JAVA_NAME"), _dotted_name(cls))]
    # A notebook that has run a cell twice holds two definitions; the file is read with the one in use.
    return min(matches, key=lambda cls: (not _is_current(cls), cls is not known), default=None)


def _from_libraries(name: str, base: type) -> type | None:
    for module in map(importlib.import_module, modules_defining(name)):
        # The file may have been written by that module while it ran as the main program.
        as_main = _member(module, name.split(".")[1:]) if name.startswith("__main__.") else None
        if found := _defined_subclass(name, base) or as_main:
            return found
    return None


def _is_current(cls: type) -> bool:
    """False once a later definition has taken the class's place in its module."""
    return _member(sys.modules.get(cls.__module__), cls.__qualname__.split(".")) in (cls, None)
