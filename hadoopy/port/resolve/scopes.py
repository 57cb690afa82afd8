"""What the names at one place in the source mean."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import python_package
from hadoopy.port.resolve.members import find_field, find_nested
from hadoopy.port.resolve.model import PRIMITIVES, UNKNOWN, ArrayType, Class, ClassType, Type, TypeVariable, Variable
from hadoopy.port.resolve.relations import as_super

if TYPE_CHECKING:
    from hadoopy.port.resolve.declarations import SourceClass
    from hadoopy.port.resolve.program import Unit


@attrs.define(eq=False)
class Scope:
    unit: "Unit"
    parent: "Scope | None" = None
    members_of: "SourceClass | None" = None  # set in the scope that a class's body opens
    variables: dict[str, Variable] = attrs.Factory(dict)
    types: dict[str, Type] = attrs.Factory(dict)

    def child(self) -> "Scope":
        return Scope(self.unit, self)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def classes(self) -> list["SourceClass"]:
        """Those around this place, the innermost first."""
        return [scope.members_of for scope in self.outwards() if scope.members_of]

    def declare(self, name: str, type_: Type, modifiers: frozenset[str] = frozenset()) -> Variable:
        variable = self.variables[name] = Variable(name, type_, modifiers)
        return variable

    def find_variable(self, name: str) -> tuple[Variable, Class | None] | None:
        """The variable and, for a field, the class through which it is seen."""
        for scope in self.outwards():
            if name in scope.variables:
                return scope.variables[name], None
            cls = scope.members_of
            field = cls and find_field(cls, name)
            if field and (field.owner is cls or "private" not in field.modifiers):
                return field, cls
        imported = ((find_field(cls, name), cls) for cls in self.unit.static_imports(name))
        return next(((field, cls) for field, cls in imported if field and field.is_static), None)

    def find_type(self, name: str) -> Type | None:
        for scope in self.outwards():
            if name in scope.types:
                return scope.types[name]
            if scope.members_of and (nested := find_nested(scope.members_of, name)):
                return _member_type(scope.members_of.type, nested)
        found = self.unit.find_class(name)
        return ClassType(found) if found else None

    def declare_type_parameters(self, variables: list[TypeVariable], declaration: Node) -> None:
        self.types |= {variable.name: variable for variable in variables}
        for variable, node in zip(variables, declaration.inside("type_parameters"), strict=True):
            variable.bounds = [self.resolve(bound) for bound in node.inside("type_bound")]

    def resolve(self, node: Node, dimensions: Node | None = None) -> Type:
        """The type that a node spells. `dimensions` are the brackets that may follow a variable's name."""
        type_ = self._resolve(node)
        for _ in range(dimensions.tokens.count("[") if dimensions else 0):
            type_ = ArrayType(type_)
        return type_

    def resolve_class(self, node: Node) -> ClassType:
        type_ = self.resolve(node)
        if not isinstance(type_, ClassType):
            raise Refusal(f"{type_} is not a class", node.line)
        return type_

    def _resolve(self, node: Node) -> Type:
        match node.kind:
            case "array_type":
                return self.resolve(node["element"], node["dimensions"])
            case "generic_type":
                arguments = tuple(map(self.resolve, node.inside("type_arguments")))
                return attrs.evolve(self.resolve_class(node.children[0]), arguments=arguments)
            case "annotated_type":
                return self.resolve(node.children[-1])
            case "wildcard":
                return self.resolve(node.children[-1]) if node.children else UNKNOWN
            case "integral_type" | "floating_point_type" | "boolean_type" | "void_type":
                return PRIMITIVES[node.text or node.tokens[0]]
            case "scoped_type_identifier" if node.children[0].kind == "generic_type":
                outer = self.resolve_class(node.children[0])
                if nested := find_nested(outer.cls, node.children[-1].text):
                    return _member_type(outer, nested)
        if found := self.find_dotted_type(node.words):
            return found
        raise Refusal(missing_class(".".join(node.words)), node.line)

    def find_dotted_type(self, words: list[str]) -> Type | None:
        first = self.find_type(words[0])
        if len(words) == 1:
            return first
        cls = first.cls if isinstance(first, ClassType) else None
        for word in words[1:]:
            cls = cls and find_nested(cls, word)
        cls = cls or self.unit.find_qualified(words)
        return ClassType(cls) if cls else None


def missing_class(name: str) -> str:
    if python_package(name):
        return f"hadoopy does not have {name}"
    return f"{name} is neither in hadoopy nor among the sources. If it is your own class, give its folder too"


def _member_type(outer: ClassType, nested: Class) -> ClassType:
    if "static" in nested.modifiers or nested.outer is None or not nested.outer.type_parameters:
        return ClassType(nested)
    return ClassType(nested, (), as_super(outer, nested.outer))


def type_variables(declaration: Node) -> list[TypeVariable]:
    """Those that a class or a method declares, as yet without their bounds."""
    names = (node.find("type_identifier") for node in declaration.inside("type_parameters"))
    return [TypeVariable(name.text) for name in names if name]
