"""Types, and the classes, methods and variables that have them."""

import functools
from collections.abc import Mapping
from typing import TypeAlias

import attrs

CONSTRUCTOR = "new"  # the name under which a class's constructors are kept among its methods


@attrs.frozen(cache_hash=True)
class Primitive:
    name: str

    def __str__(self) -> str:
        return self.name


@attrs.frozen
class ClassType:
    """Wildcards stand for their bounds: the source has compiled, so types only need to choose, never to check."""

    cls: "Class"
    arguments: tuple["Type", ...] = ()
    outer: "ClassType | None" = None  # the `Mapper<A, B, C, D>` of a `Context`

    def __str__(self) -> str:
        return self.cls.simple_name


@attrs.frozen
class ArrayType:
    element: "Type"

    def __str__(self) -> str:
        return f"{self.element}[]"


@attrs.define(eq=False, repr=False)
class TypeVariable:
    name: str
    bounds: list["Type"] = attrs.Factory(list)

    def __str__(self) -> str:
        return self.name


Type: TypeAlias = Primitive | ClassType | ArrayType | TypeVariable
Bindings: TypeAlias = Mapping[TypeVariable, Type]
Constant: TypeAlias = bool | int | float | str

PRIMITIVES = {name: Primitive(name) for name in "boolean byte short char int long float double void".split()}  # noqa: SIM905
BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VOID = PRIMITIVES.values()
NULL = Primitive("null")
UNKNOWN = Primitive("?")  # a reference of which nothing more is known, or not yet
REFUSED = Primitive("refused")  # of a variable whose declaration was refused


@attrs.define(eq=False, repr=False)
class Variable:
    """A local variable, a parameter or, if it has an owner, a field."""

    name: str
    type: Type
    modifiers: frozenset[str] = frozenset()
    owner: "Class | None" = None
    constant: Constant | None = None  # if it is what Java calls a constant variable

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers


@attrs.define(eq=False, repr=False)
class Method:
    name: str
    owner: "Class"
    modifiers: frozenset[str]  # Java's, and "varargs"
    type_parameters: list[TypeVariable]
    parameters: list[Variable]
    returns: Type

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers

    @property
    def signature(self) -> str:
        """Such as `format(Locale,String,Object[])`."""
        return f"{self.name}({','.join(_erased_name(each.type) for each in self.parameters)})"


def _erased_name(type_: Type) -> str:
    if isinstance(type_, TypeVariable):
        return _erased_name(type_.bounds[0]) if type_.bounds else "Object"
    return f"{_erased_name(type_.element)}[]" if isinstance(type_, ArrayType) else str(type_)


class Class:
    """A class or an interface. What it declares is worked out on first use, as classes mention each other."""

    def __init__(self, name: str, simple_name: str, modifiers: frozenset[str], outer: "Class | None") -> None:
        self.name = name  # as `getName()` gives it
        self.simple_name = simple_name
        self.modifiers = modifiers  # Java's, and "interface", "enum" or "record"
        self.outer = outer

    def __repr__(self) -> str:
        return self.name.replace("$", ".")

    @functools.cached_property
    def type_parameters(self) -> list[TypeVariable]:
        raise NotImplementedError

    @functools.cached_property
    def supertypes(self) -> list[ClassType]:
        """The superclass comes first. An interface's is Object."""
        raise NotImplementedError

    @functools.cached_property
    def fields(self) -> dict[str, Variable]:
        raise NotImplementedError

    @functools.cached_property
    def methods(self) -> dict[str, list[Method]]:
        raise NotImplementedError

    def nested(self, name: str) -> "Class | None":
        raise NotImplementedError

    @functools.cached_property
    def ancestors(self) -> list["Class"]:
        """Itself, its superclasses, and then its interfaces, each ahead of those that it extends."""
        inherited = [each for supertype in self.supertypes for each in supertype.cls.ancestors]
        distinct = reversed(dict.fromkeys(reversed(inherited)))
        return [self, *sorted(distinct, key=lambda cls: cls.is_interface)]

    @functools.cached_property
    def type(self) -> ClassType:
        """The type of `this`."""
        return ClassType(self, tuple(self.type_parameters))

    @property
    def is_interface(self) -> bool:
        return "interface" in self.modifiers

    def extends(self, name: str) -> bool:
        return any(cls.name == name for cls in self.ancestors)
