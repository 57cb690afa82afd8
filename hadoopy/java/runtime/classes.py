"""Java's classes: when they are initialised, their constructors, and what they inherit from Object."""

import copy
import functools
import importlib
from collections.abc import Callable
from typing import Self, TypeVar

from hadoopy.java.arithmetic import int32
from hadoopy.java.exit import forget_at_exit

C = TypeVar("C", bound=type)
_PENDING = "_pending_initializer"


class static_initializer:
    """Marks the function that holds a class's `static { }` blocks and the first values of its static fields.

    As in Java, it runs when the class is first used: to make an instance, call a static method or read an annotated
    class attribute. Until then each of those is a `_Trigger`, and afterwards nothing is left to slow them down.
    """

    def __init__(self, function: Callable[[], None]) -> None:
        self._function = function
        self._hidden: dict[str, object] = {}

    def __get__(self, instance: object, owner: type) -> Callable[[], None]:
        return self._function

    def __set_name__(self, owner: type, name: str) -> None:
        fields = ("__init__", *owner.__annotations__)
        self._hidden = {
            key: member
            for key, member in vars(owner).items()
            if isinstance(member, staticmethod) and not key.startswith("__") or key in fields
        }
        for key in self._triggers(owner):
            setattr(owner, key, _Trigger(owner, key))
        setattr(owner, _PENDING, self)

    def _triggers(self, owner: type) -> set[str]:
        # An enum's constants are made along with the class, which is no use of it.
        return self._hidden.keys() - {"__init__"} if hasattr(owner, "__members__") else {"__init__", *self._hidden}

    def run(self, owner: type) -> None:
        delattr(owner, _PENDING)
        for key in self._triggers(owner):
            if key in self._hidden:
                setattr(owner, key, self._hidden[key])
            else:
                delattr(owner, key)
        initialized(owner.__bases__[0])
        try:
            self._function()
        except Exception as error:
            from hadoopy.java.exceptions import ExceptionInInitializerError

            raise ExceptionInInitializerError() from error


class _Trigger:
    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, cls: type) -> object:
        initialized(self._owner)
        owners = cls.__mro__[cls.__mro__.index(self._owner) :]
        member = next(vars(owner)[self._name] for owner in owners if self._name in vars(owner))
        return member.__get__(instance, cls) if hasattr(type(member), "__get__") else member


def initialized(cls: C) -> C:
    """The class, once its static initializer has run."""
    if pending := vars(cls).get(_PENDING):
        pending.run(cls)
    elif hasattr(cls, _PENDING):
        initialized(cls.__bases__[0])
    return cls


def constructor(initialize: Callable[..., None]) -> object:
    """Marks a constructor that has as many parameters as another. `Point.from_csv(text)` makes a Point with it.

    Another constructor calls it as `Point.from_csv.__wrapped__(self, text)`.
    """

    @functools.wraps(initialize)
    def make(cls: type[object], *arguments: object) -> object:
        instance = cls.__new__(initialized(cls))
        initialize(instance, *arguments)
        return instance

    return classmethod(make)


def nested_in(outer: type, name: str | None = None) -> Callable[[C], C]:
    """Makes a class a member of `outer`. Python cannot define it there if its base is `outer` itself."""

    def adopt(cls: C) -> C:
        cls.__name__ = name or cls.__name__
        _rename(cls, f"{outer.__qualname__}.{cls.__name__}")
        setattr(outer, cls.__name__, cls)
        return cls

    return adopt


def _rename(cls: type, path: str) -> None:
    for name, member in vars(cls).items():
        if isinstance(member, type) and member.__qualname__ == f"{cls.__qualname__}.{name}":
            _rename(member, f"{path}.{name}")
    cls.__qualname__ = path


class lazy_import:
    """A module that is imported when it is first used, so that two modules can use each other's classes."""

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, name: str) -> object:
        if name.startswith(("__", "_lazy_import")):
            raise AttributeError(name)
        found = vars(self)[name] = getattr(importlib.import_module(self.__name), name)
        return found


def implement(interface: type, method: str, function: Callable[..., object]) -> object:
    """A lambda as an instance of an interface that has one abstract method."""
    instance = _lambda_class(interface, method)()
    instance.function = function
    return instance


@functools.cache
def _lambda_class(interface: type, method: str) -> type:
    return type(interface.__name__, (interface,), {method: lambda self, *arguments: self.function(*arguments)})


forget_at_exit(_lambda_class.cache_clear)


class JavaObject:
    """Has Object's methods, and makes `==`, `hash()` and `str()` follow a subclass's own."""

    def equals(self, other: object) -> bool:
        return self is other

    def hashCode(self) -> int:
        return id(self) >> 4 & 0x7FFFFFFF

    def toString(self) -> str:
        from hadoopy.java.classes import class_name

        return f"{class_name(type(self))}@{getattr(type(self), 'hashCode', JavaObject.hashCode)(self) & 0xFFFFFFFF:x}"

    def clone(self) -> Self:
        return copy.copy(self)

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()

    def __str__(self) -> str:
        return self.toString()


class Record(JavaObject):
    """The base of records. Text, equality and the hash come from `components`."""

    def components(self) -> dict[str, object]:
        raise NotImplementedError

    def equals(self, other: object) -> bool:
        from hadoopy.java.lang import Object

        if not isinstance(other, type(self)):
            return False
        pairs = zip(self.components().values(), other.components().values(), strict=True)
        return all(mine is theirs or mine is not None and Object.equals(mine, theirs) for mine, theirs in pairs)

    def hashCode(self) -> int:
        from hadoopy.java.lang import Object

        hashes = (0 if value is None else Object.hashCode(value) for value in self.components().values())
        return functools.reduce(lambda result, term: int32(31 * result + term), hashes, 0)

    def toString(self) -> str:
        from hadoopy.java.lang import String

        fields = ", ".join(f"{name}={String.valueOf(value)}" for name, value in self.components().items())
        return f"{type(self).__name__}[{fields}]"
