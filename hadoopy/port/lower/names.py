"""Python names for the program's members. In Java a field, a method and its overloads can all share one name."""

import collections
import functools
import types
from collections.abc import Container, Iterable

from hadoopy.java.classes import python_identifier
from hadoopy.port.resolve.counterparts import counterpart
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, Method, Variable


def spelt(name: str) -> str:
    """A Java name that Python can use as it is: no keyword, no `$`, and nothing that Python would mangle."""
    name = python_identifier(name)
    return "_" + name.lstrip("_") + "_" if name.startswith("__") else name


def unused(name: str, taken: Container[str]) -> str:
    """The first of `name`, `name_`, `name_2` and so on that is free."""
    candidate, number = name, 1
    while candidate in taken:
        candidate, number = f"{name}_{number if number > 1 else ''}", number + 1
    return candidate


def overrides_library(method: Method) -> bool:
    return any(not isinstance(each.owner, SourceClass) for each in overridden(method))


class Names:
    def __init__(self, classes: Iterable[SourceClass]) -> None:
        self._members: dict[Method | Variable, str] = {}
        self._named: set[Class] = set()
        self._family: dict[Class, list[SourceClass]] = collections.defaultdict(list)
        for cls in classes:
            for ancestor in _own(cls.ancestors):
                self._family[ancestor].append(cls)
        self._with_fields: set[Class] = set()

    def method(self, method: Method) -> str:
        """The name to call it by. A constructor's is `__init__`, unless an earlier one takes as many arguments."""
        if not isinstance(method.owner, SourceClass) or "inherited" in method.modifiers:
            return "__init__" if method.name == CONSTRUCTOR else python_identifier(method.name)
        self._name_methods(method.owner)
        return self._members[method]

    def field(self, field: Variable) -> str:
        if not isinstance(field.owner, SourceClass):
            return python_identifier(field.name)
        self._name_fields(field.owner)
        return self._members[field]

    def _name_methods(self, cls: SourceClass) -> None:
        if cls in self._named:
            return
        self._named.add(cls)
        methods = [method for overloads in cls.methods.values() for method in overloads if method.name != CONSTRUCTOR]
        taken = self._method_names(cls.ancestors[1:]) | set(cls.classes)
        for method in methods:
            inherited = overridden(method)
            if inherited or "inherited" in method.modifiers or method.signature == "main(String[])":
                is_fixed = overrides_library(method) or not inherited
                self._members[method] = spelt(method.name) if is_fixed else self.method(inherited[0])
                taken.add(self._members[method])
        for method in methods:
            if method not in self._members:
                plain = spelt(method.name)
                self._members[method] = unused(_with_types(method) if plain in taken else plain, taken)
                taken.add(self._members[method])
        counts = set()
        for method in cls.methods.get(CONSTRUCTOR, ()):
            label = "_".join(["from", *(each.name.replace("$", "_") for each in method.parameters)])
            self._members[method] = unused(label, taken) if len(method.parameters) in counts else "__init__"
            taken.add(self._members[method])
            counts.add(len(method.parameters))

    def _method_names(self, classes: Iterable[Class]) -> set[str]:
        names: set[str] = set()
        for cls in classes:
            if isinstance(cls, SourceClass):
                names |= {self.method(method) for overloads in cls.methods.values() for method in overloads} | set(
                    cls.classes
                )
            else:
                names |= _library_names(cls)
        return names

    def _name_fields(self, cls: SourceClass) -> None:
        if cls in self._with_fields:
            return
        self._with_fields.add(cls)
        relatives = {ancestor for member in self._family[cls] for ancestor in member.ancestors}
        taken = self._method_names(relatives) | {"JAVA_NAME", "components"}
        taken |= {self.field(field) for ancestor in _own(cls.ancestors[1:]) for field in ancestor.fields.values()}
        for field in cls.fields.values():
            is_constant = "enum" in field.modifiers  # whose name is what `name()` gives
            self._members[field] = spelt(field.name) if is_constant else unused(spelt(field.name), taken)
            taken.add(self._members[field])


def _own(classes: list[Class]) -> list[SourceClass]:
    return [cls for cls in classes if isinstance(cls, SourceClass)]


def _with_types(method: Method) -> str:
    types = method.signature.partition("(")[2].removesuffix(")").replace("[]", "s").replace("$", "_")
    return "_".join([method.name.strip("_").replace("$", "_"), *types.split(",")])


@functools.cache
def _library_names(cls: Class) -> set[str]:
    """Those of its Java methods, and whatever its Python class has or keeps in an instance."""
    names = set(cls.methods)
    for base in () if cls.name == "java.lang.Object" else getattr(counterpart(cls), "__mro__", ()):
        names |= vars(base).keys()
        if isinstance(initializer := vars(base).get("__init__"), types.FunctionType):
            names |= set(initializer.__code__.co_names)
    return names
