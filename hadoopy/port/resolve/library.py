"""The classes of the JDK, Hadoop and the loggers, read from the table that scripts/java-signatures makes.

A class's line holds its name, modifiers, type parameters and supertypes. The indented lines after it hold a field's
name, modifiers and type, or a method's name, modifiers, type parameters, parameters and result. A method that only
repeats an inherited one is left out.
"""

import functools
import importlib.resources
import re
from collections.abc import Iterator

from hadoopy.port.resolve.model import (
    PRIMITIVES,
    UNKNOWN,
    ArrayType,
    Class,
    ClassType,
    Method,
    Type,
    TypeVariable,
    Variable,
)

_MODIFIERS = {"a": "abstract", "e": "enum", "f": "final", "i": "interface", "s": "static", "v": "varargs"}
_ABBREVIATIONS = {"~": "org.apache.hadoop.", ".": "java.", "!": "java.lang."}


@functools.cache
def _table() -> dict[str, str]:
    text = importlib.resources.files(__package__).joinpath("signatures.tsv").read_text("utf-8")
    return {_full_name(entry.partition("\t")[0]): entry for entry in re.split(r"\n(?!\t)", text.rstrip("\n"))}


def _full_name(name: str) -> str:
    return _ABBREVIATIONS.get(name[0], name[0]) + name[1:]


def _modifiers(letters: str) -> frozenset[str]:
    return frozenset(_MODIFIERS[letter] for letter in letters)


def find(name: str) -> "LibraryClass | None":
    return library_class(name) if name in _table() else None


@functools.cache
def library_class(name: str) -> "LibraryClass":
    """A class that the table only mentions has no members."""
    return LibraryClass(name, _table().get(name, f"{name}\t\t\t!Object"))


def lang(name: str) -> ClassType:
    return ClassType(library_class(f"java.lang.{name}"))


class LibraryClass(Class):
    def __init__(self, name: str, entry: str) -> None:
        self._header, *self._members = (line.removeprefix("\t").split("\t") for line in entry.split("\n"))
        outer, _, inner = name.rpartition("$")
        simple_name = inner.rpartition(".")[2]
        super().__init__(name, simple_name, _modifiers(self._header[1]), library_class(outer) if outer else None)

    @functools.cached_property
    def type_parameters(self) -> list[TypeVariable]:
        return self._declare(self._header[2], [])

    @functools.cached_property
    def supertypes(self) -> list[ClassType]:
        return [each for each in self._types(self._header[3], self._visible) if isinstance(each, ClassType)]

    @functools.cached_property
    def fields(self) -> dict[str, Variable]:
        return {
            name: Variable(name, self._types(type_, self._visible)[0], _modifiers(letters), self)
            for name, letters, type_ in (member for member in self._members if len(member) == 3)
        }

    @functools.cached_property
    def methods(self) -> dict[str, list[Method]]:
        methods: dict[str, list[Method]] = {}
        for name, letters, generic, taken, result in (member for member in self._members if len(member) == 5):
            own = self._declare(generic, self._visible)
            *types, returns = self._types(f"{taken} {result}", [*own, *self._visible])
            parameters = [Variable(f"arg{number}", type_) for number, type_ in enumerate(types)]
            methods.setdefault(name, []).append(Method(name, self, _modifiers(letters), own, parameters, returns))
        return methods

    def nested(self, name: str) -> Class | None:
        return find(f"{self.name}${name}")

    @property
    def _visible(self) -> list[TypeVariable]:
        return [*self.type_parameters, *(self.outer.type_parameters if self.outer else ())]

    def _declare(self, text: str, visible: list[TypeVariable]) -> list[TypeVariable]:
        """Reads `K T:Bound:Bound`."""
        declared = [(TypeVariable(name), bounds) for name, *bounds in (each.split(":") for each in text.split())]
        variables = [variable for variable, _ in declared]
        for variable, bounds in declared:
            variable.bounds = self._types(" ".join(bounds), [*variables, *visible])
        return variables

    def _types(self, text: str, visible: list[TypeVariable]) -> list[Type]:
        return _read_types(iter(re.findall(r"[<>]|\[\]|[^<>\[, ]+", text)), visible)


def _read_types(tokens: Iterator[str], visible: list[TypeVariable]) -> list[Type]:
    """Reads up to the end, or to the `>` that closes a list of type arguments."""
    types: list[Type] = []
    for token in tokens:
        if token == ">":
            break
        if token == "[]":
            types.append(ArrayType(types.pop()))
        elif token == "<":
            generic = types.pop()
            assert isinstance(generic, ClassType)
            types.append(ClassType(generic.cls, tuple(_read_types(tokens, visible))))
        elif token[0] in _ABBREVIATIONS or "." in token:
            types.append(ClassType(library_class(_full_name(token))))
        else:
            types.append(PRIMITIVES.get(token) or next((each for each in visible if each.name == token), UNKNOWN))
    return types


OBJECT, STRING, THROWABLE = lang("Object"), lang("String"), lang("Throwable")
