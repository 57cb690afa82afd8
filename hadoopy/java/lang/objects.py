"""Object, Class, and the interfaces of `java.lang`."""

from __future__ import annotations

import enum
import os
import sys
from collections import abc
from typing import TYPE_CHECKING, Generic, TypeVar

from hadoopy.java import classes
from hadoopy.java._values import compare, equals, hash_code, overridable, to_string
from hadoopy.java.exceptions import ClassCastException, InvocationTargetException, Throwable, builtin_exception_name
from hadoopy.java.object_model import JavaIterator

if TYPE_CHECKING:
    from hadoopy.java.io.byte_streams import FileInputStream
    from hadoopy.java.util.interfaces import Iterator

T = TypeVar("T")

_BUILTIN_NAMES: dict[type, str] = {
    bool: "java.lang.Boolean",
    bytearray: "[B",
    float: "java.lang.Double",
    int: "java.lang.Integer",
    object: "java.lang.Object",
    str: "java.lang.String",
}
# Java's classes that live elsewhere in hadoopy.
_BORROWED_PACKAGES = {
    "ClassNotFoundException": "java.lang",
    "EOFException": "java.io",
    "SQLException": "java.sql",
    "StringTokenizer": "java.util",
    "URI": "java.net",
}


class StandIn(type):
    """The metaclass of classes whose values are Python's builtins: `_new` makes one, and `_holds` recognises one."""

    _new: abc.Callable[..., object]
    _holds: abc.Callable[[object], bool]

    def __call__(cls, *arguments: object) -> object:
        return cls._new(*arguments)

    def __instancecheck__(cls, value: object) -> bool:
        return cls._holds(value)


class Object:
    """Its methods take any value first: `Object.equals(a, b)`."""

    __slots__ = ()

    equals = staticmethod(equals)
    hashCode = staticmethod(hash_code)
    toString = staticmethod(to_string)

    @staticmethod
    def getClass(value: object) -> type:
        return type(value)


class Described:
    """Makes `str()` and `repr()` follow `toString`."""

    __slots__ = ()

    def toString(self) -> str:
        return identity_text(self)

    def __repr__(self) -> str:
        return self.toString()

    def getClass(self) -> type:
        return type(self)


class Value(Described):
    """An object that is equal to those of its class that have the same `_identity`."""

    __slots__ = ()

    def _identity(self) -> object:
        raise NotImplementedError

    def equals(self, other: object) -> bool:
        return isinstance(other, Value) and type(other) is type(self) and self._identity() == other._identity()

    def hashCode(self) -> int:
        return hash_code(self._identity())

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()


def identity_text(value: object) -> str:
    """What Java's own `Object.toString` gives."""
    return f"{Class.getName(type(value))}@{hash_code(value) & 0xFFFFFFFF:x}"


def default_text(value: object) -> str:
    """The text of a value that has no `toString`."""
    if isinstance(value, type):
        return Class.toString(value)
    if isinstance(value, BaseException):
        return Throwable.toString(value)
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, float):
        return to_string(float(value))
    has_own_text = any("__str__" in vars(cls) or "__repr__" in vars(cls) for cls in type(value).__mro__[:-1])
    return str(value) if has_own_text else identity_text(value)


class Class(Generic[T]):
    """Its methods take a Python class first: `Class.getName(WordCount)`."""

    LACKS = frozenset({"forName(Module,String)"})

    @staticmethod
    def getName(cls: type) -> str:
        if known := _BUILTIN_NAMES.get(cls) or builtin_exception_name(cls):
            return known
        if cls.__module__.startswith("hadoopy.") and cls.__name__ in _BORROWED_PACKAGES:
            return f"{_BORROWED_PACKAGES[cls.__name__]}.{cls.__name__}"
        if cls.__module__.startswith("hadoopy.java.") and "JAVA_NAME" not in vars(cls):
            return f"{cls.__module__.removeprefix('hadoopy.').rpartition('.')[0]}.{cls.__name__}"
        return classes.class_name(cls)

    getTypeName = getName

    @staticmethod
    def getCanonicalName(cls: type) -> str:
        return Class.getName(cls).replace("$", ".")

    @staticmethod
    def getSimpleName(cls: type) -> str:
        return Class.getCanonicalName(cls).rpartition(".")[2].partition("#")[0].lstrip("0123456789")

    @staticmethod
    def getPackageName(cls: type) -> str:
        return Class.getName(cls).rpartition(".")[0]

    @staticmethod
    def toString(cls: type) -> str:
        return f"class {Class.getName(cls)}"

    @staticmethod
    def forName(name: str, initialize: bool = True, loader: ClassLoader | None = None) -> type:
        return classes.load_class(name)

    @staticmethod
    def getClassLoader(cls: type) -> ClassLoader:
        return ClassLoader()

    @staticmethod
    def getResourceAsStream(cls: type, name: str) -> FileInputStream | None:
        folders = [] if name.startswith("/") else Class.getPackageName(cls).split(".")
        return ClassLoader.getResourceAsStream("/".join([*folders, name]).lstrip("/"))

    @staticmethod
    def newInstance(cls: type[T]) -> T:
        return cls()

    @staticmethod
    def getDeclaredConstructor(cls: type[T], *parameter_types: type) -> Constructor[T]:
        return Constructor(cls)

    getConstructor = getDeclaredConstructor

    @staticmethod
    def isInstance(cls: type, value: object) -> bool:
        return value is not None if cls is Object else isinstance(value, cls)

    @staticmethod
    def isAssignableFrom(cls: type, other: type) -> bool:
        return cls is Object or issubclass(other, cls)

    @staticmethod
    def isEnum(cls: type) -> bool:
        return issubclass(cls, enum.Enum)

    @staticmethod
    def getEnumConstants(cls: type) -> list[enum.Enum] | None:
        return list(cls) if issubclass(cls, enum.Enum) else None

    @staticmethod
    def cast(cls: type, value: T) -> T:
        if value is not None and not Class.isInstance(cls, value):
            raise ClassCastException(f"Cannot cast {Class.getName(type(value))} to {Class.getName(cls)}")
        return value

    @staticmethod
    def asSubclass(cls: type[T], base: type) -> type[T]:
        if not Class.isAssignableFrom(base, cls):
            raise ClassCastException(Class.toString(cls))
        return cls


class ClassLoader:
    """Finds classes and resources where Python finds modules."""

    @staticmethod
    def getSystemClassLoader() -> ClassLoader:
        return ClassLoader()

    loadClass = staticmethod(classes.load_class)

    @staticmethod
    def getResourceAsStream(name: str) -> FileInputStream | None:
        from hadoopy.java.io.byte_streams import FileInputStream

        paths = [] if name.startswith("/") else [os.path.join(folder, name) for folder in sys.path]
        return next(map(FileInputStream, filter(os.path.isfile, paths)), None)

    getSystemResourceAsStream = getResourceAsStream


class Constructor(Generic[T]):
    def __init__(self, cls: type[T]) -> None:
        self._class = cls

    def setAccessible(self, flag: bool) -> None:
        """Everything is accessible."""

    def newInstance(self, *arguments: object) -> T:
        try:
            return self._class(*arguments)
        except Exception as error:
            raise InvocationTargetException() from error


class Comparable(Generic[T]):
    """Define `compareTo`, which `<` follows. `Comparable.compareTo(a, b)` takes any two values."""

    __slots__ = ()

    if TYPE_CHECKING:

        def compareTo(self, other: T, /) -> int: ...

    else:
        compareTo = staticmethod(compare)

    def __lt__(self, other: T) -> bool:
        return self.compareTo(other) < 0

    def __le__(self, other: T) -> bool:
        return self.compareTo(other) <= 0


class Iterable(Generic[T]):
    """Define `iterator`, which `for` follows. `Iterable.iterator(items)` takes any Python iterable."""

    __slots__ = ()

    @overridable
    def iterator(self: abc.Iterable[T]) -> Iterator[T] | JavaIterator[T]:
        return JavaIterator(self)

    @overridable
    def forEach(self: abc.Iterable[T], action: abc.Callable[[T], object]) -> None:
        for item in self:
            action(item)

    @overridable
    def spliterator(self: abc.Iterable[T]) -> abc.Iterator[T]:
        """Only good for `StreamSupport.stream`."""
        return iter(self)

    def __iter__(self) -> abc.Iterator[T]:
        return iter(self.iterator())


class Runnable:
    """Define `run`. Any callable will do in its place."""

    __slots__ = ()

    @overridable
    def run(self: abc.Callable[[], object]) -> None:
        self()

    def __call__(self) -> None:
        self.run()


class Cloneable:
    __slots__ = ()


class Void:
    """A type argument whose only value is None."""
