"""The program's own classes, with the members that they declare and those that Java adds."""

import contextlib
import functools
from collections.abc import Iterator

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.library import OBJECT, STRING, lang
from hadoopy.port.resolve.model import (
    CONSTRUCTOR,
    REFUSED,
    VOID,
    ArrayType,
    Class,
    ClassType,
    Method,
    Type,
    TypeVariable,
    Variable,
)
from hadoopy.port.resolve.scopes import Scope, type_variables

CLASS_KINDS = {
    "class_declaration": set(),
    "interface_declaration": {"interface", "static"},
    "annotation_type_declaration": {"interface", "static"},
    "enum_declaration": {"enum", "static"},
    "record_declaration": {"record", "static"},
}
FIELD_KINDS = ("field_declaration", "constant_declaration")
METHOD_KINDS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_CONSTANT = frozenset({"public", "static", "final"})


class SourceClass(Class):
    def __init__(self, name: str, node: Node, around: Scope, base: ClassType | None = None) -> None:
        """An anonymous class has a `base`, and its node is its body."""
        outer = next(iter(around.classes()), None)
        modifiers = node.modifiers | CLASS_KINDS.get(node.kind, set())
        if outer is None or (around.members_of and outer.is_interface):
            modifiers |= {"static"}
        super().__init__(name, "" if base else node["name"].text, modifiers, outer)
        self.node, self.unit, self._base = node, around.unit, base
        self.is_local = outer is not None and around.members_of is None
        self.is_inner = not self.is_local and "static" not in modifiers  # each instance belongs to one of `outer`
        self.header = around.child()
        self.scope = Scope(around.unit, self.header, self)
        self.members = list(_flattened(node if base else node["body"]))
        self.declared: dict[Node, Method] = {}
        self.method_scopes: dict[Method, Scope] = {}
        self.initializers: dict[Variable, Node] = {}
        self.local_classes: list[str] = []  # their names, which Java numbers
        self.classes = {
            member["name"].text: SourceClass(f"{name}${member['name'].text}", member, self.scope)
            for member in self.members
            if member.kind in CLASS_KINDS
        }
        self._variables = type_variables(node)
        self.header.types |= {variable.name: variable for variable in self._variables}
        self._is_resolving = False
        self.has_refused_supertype = False

    def local_class(self, node: Node, around: Scope, base: ClassType | None = None) -> "SourceClass":
        simple_name = "" if base else node["name"].text
        self.local_classes.append(simple_name)
        return SourceClass(f"{self.name}${self.local_classes.count(simple_name)}{simple_name}", node, around, base)

    def noted(self, node: Node) -> contextlib.AbstractContextManager[None]:
        return self.unit.program.refusals.noted(self.unit.file.path, node.line)

    def nested(self, name: str) -> Class | None:
        return self.classes.get(name)

    @functools.cached_property
    def type_parameters(self) -> list[TypeVariable]:
        return self._variables

    @functools.cached_property
    def supertypes(self) -> list[ClassType]:
        if self._base:
            return [OBJECT, self._base] if self._base.cls.is_interface else [self._base]
        if self._is_resolving:
            raise Refusal(f"{self.simple_name} inherits from itself", self.node.line, self.unit.file.path)
        self._is_resolving = True
        lists = [*self.node.inside("super_interfaces"), *self.node.inside("extends_interfaces")]
        with self.noted(self.node):
            self.header.declare_type_parameters(self._variables, self.node)
        implied = ClassType(lang("Enum").cls, (self.type,)) if "enum" in self.modifiers else OBJECT
        superclass = [*self._resolve_supertypes(self.node.inside("superclass")), implied][0]
        return [superclass, *self._resolve_supertypes([node for names in lists for node in names.children])]

    def _resolve_supertypes(self, nodes: list[Node]) -> list[ClassType]:
        supertypes = []
        for node in nodes:
            with self.noted(node):
                supertype = self.header.resolve_class(node)
                if supertype.cls.ancestors:  # working them out finds a circle
                    supertypes.append(supertype)
        self.has_refused_supertype |= len(supertypes) < len(nodes)
        return supertypes

    @functools.cached_property
    def components(self) -> list[Variable]:
        """Of a record."""
        return self._parameters(self.node, self.scope) if "record" in self.modifiers else []

    @functools.cached_property
    def fields(self) -> dict[str, Variable]:
        private = frozenset({"private", "final"})
        fields = {each.name: Variable(each.name, each.type, private, self) for each in self.components}
        for member in self.members:
            if member.kind == "enum_constant":
                fields[member["name"].text] = Variable(member["name"].text, self.type, _CONSTANT | {"enum"}, self)
            elif member.kind in FIELD_KINDS:
                modifiers = _CONSTANT if self.is_interface else member.modifiers
                for declarator in member.all("declarator"):
                    name = declarator["name"].text
                    type_ = self.resolved(member["type"], declarator.get("dimensions"), self.scope)
                    fields[name] = Variable(name, type_, modifiers, self)
                    if value := declarator.get("value"):
                        self.initializers[fields[name]] = value
        return fields

    @functools.cached_property
    def methods(self) -> dict[str, list[Method]]:
        methods: dict[str, list[Method]] = {}
        for member in self.members:
            if member.kind in METHOD_KINDS:
                method = self.declared[member] = self._method(member)
                methods.setdefault(method.name, []).append(method)
        for method in self._implied_methods(CONSTRUCTOR in methods):
            if method.signature not in (each.signature for each in methods.get(method.name, ())):
                methods.setdefault(method.name, []).append(method)
        return methods

    def _method(self, node: Node) -> Method:
        scope, variables = self.scope.child(), type_variables(node)
        with self.noted(node):
            scope.declare_type_parameters(variables, node)
        is_compact = node.kind == "compact_constructor_declaration"
        parameters = self._parameters(self.node if is_compact else node, scope)
        modifiers = node.modifiers | ({"abstract"} if node.get("body") is None else set())
        if (self.node if is_compact else node)["parameters"].find("spread_parameter"):
            modifiers |= {"varargs"}
        if node.kind == "method_declaration":
            name, returns = node["name"].text, self.resolved(node["type"], node.get("dimensions"), scope)
        else:
            name, returns = CONSTRUCTOR, VOID
        method = Method(name, self, modifiers, variables, parameters, returns)
        scope.variables |= {parameter.name: parameter for parameter in parameters}
        self.method_scopes[method] = scope
        return method

    def _parameters(self, declaration: Node, scope: Scope) -> list[Variable]:
        parameters = []
        for node in declaration["parameters"].children:
            if node.kind == "formal_parameter":
                type_ = self.resolved(node["type"], node.get("dimensions"), scope)
                parameters.append(Variable(node["name"].text, type_))
            elif node.kind == "spread_parameter":
                *_, element, declarator = node.children
                parameters.append(Variable(declarator["name"].text, ArrayType(self.resolved(element, None, scope))))
        return parameters

    def _implied_methods(self, has_constructor: bool) -> Iterator[Method]:
        public, static = frozenset({"public", "implied"}), frozenset({"public", "static", "inherited"})
        if "record" in self.modifiers or not (has_constructor or self.is_interface or self._base):
            yield Method(CONSTRUCTOR, self, public, [], self.components, VOID)
        for component in self.components:
            yield Method(component.name, self, public, [], [], component.type)
        if "enum" in self.modifiers:
            yield Method("values", self, static, [], [], ArrayType(self.type))
            yield Method("valueOf", self, static, [], [Variable("name", STRING)], self.type)

    def resolved(self, node: Node, dimensions: Node | None, scope: Scope) -> Type:
        """The type, or REFUSED once the reason is noted."""
        with self.noted(node):
            return scope.resolve(node, dimensions)
        return REFUSED


def lacks_supertype(cls: Class) -> bool:
    """Whether something that it inherits from was refused, so that a missing member is no news."""
    return any(isinstance(each, SourceClass) and each.has_refused_supertype for each in cls.ancestors)


def _flattened(body: Node) -> Iterator[Node]:
    for node in body.children:
        yield from node.children if node.kind == "enum_body_declarations" else [node]
