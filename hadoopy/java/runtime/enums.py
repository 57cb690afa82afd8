"""Java's enums, on Python's."""

import enum
import types
from collections.abc import Callable
from typing import Self

from hadoopy.java.classes import class_name
from hadoopy.java.runtime.classes import initialized


class Enum(enum.Enum):
    """A constant's value is its ordinal. What stands after its `=` goes to `__init__`, and need not be unique."""

    __objclass__: type[Self]

    def __new__(cls, *arguments: object) -> Self:
        constant = object.__new__(cls)
        constant._value_ = len(cls.__members__)
        return constant

    @classmethod
    def values(cls) -> list[Self]:
        return list(initialized(cls))

    @classmethod
    def valueOf(cls, name: str) -> Self:
        if name is None:
            raise TypeError("Name is null")
        if name not in cls.__members__:
            java_name = getattr(cls, "JAVA_NAME", cls.__qualname__)
            raise ValueError(f"No enum constant {java_name.replace('$', '.')}.{name}")
        return initialized(cls)[name]

    def ordinal(self) -> int:
        return self._value_

    def getDeclaringClass(self) -> type[Self]:
        return self.__objclass__

    def compareTo(self, other: Self) -> int:
        return self.ordinal() - other.ordinal()

    def equals(self, other: object) -> bool:
        return self is other

    def hashCode(self) -> int:
        """Java's goes by identity, so any number will do. This one is the same in every task."""
        return self.ordinal()

    def toString(self) -> str:
        return self.name

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return getattr, (self.getDeclaringClass(), self.name)

    def __str__(self) -> str:
        return self.toString()


def body_of(constant: Enum) -> Callable[[type], type]:
    """Gives one constant the methods of the class below: as in Java, it becomes an instance of a subclass."""

    def attach(body: type) -> type:
        cls = type(constant)
        methods = {name: member for name, member in vars(body).items() if isinstance(member, types.FunctionType)}
        names = {"JAVA_NAME": class_name(cls), "__module__": cls.__module__, "__qualname__": cls.__qualname__}
        # A class statement may not extend an enum that has constants.
        constant.__class__ = type.__new__(type(cls), cls.__name__, (cls,), methods | names)
        return body

    return attach
