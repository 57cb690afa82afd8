"""Java's enums, on Python's."""

import enum
import types
from collections.abc import Callable
from typing import Self

from hadoopy.java.runtime.classes import initialized


class Enum(enum.Enum):
    """A constant's value is its ordinal. What stands after its `=` goes to `__init__`, and need not be unique."""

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
        return type(self)

    def compareTo(self, other: Self) -> int:
        return self.ordinal() - other.ordinal()

    def equals(self, other: object) -> bool:
        return self is other

    def hashCode(self) -> int:
        """Java's goes by identity, so any number will do. This one is the same in every task."""
        return self.ordinal()

    def toString(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.toString()


def body_of(constant: Enum) -> Callable[[type], type]:
    """Gives one constant the methods of the class below, in place of its enum's."""

    def attach(body: type) -> type:
        for name, method in vars(body).items():
            if isinstance(method, types.FunctionType):
                setattr(constant, name, types.MethodType(method, constant))
        return body

    return attach
