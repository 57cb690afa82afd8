"""Types the members of a class, and writes out the constructors and methods that Java implies."""

from collections.abc import Iterator

import attrs

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import CLASS_KINDS, FIELD_KINDS, METHOD_KINDS, SourceClass, lacks_supertype
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, REFUSED, VOID, ClassType, Method, Variable
from hadoopy.port.resolve.program import Unit
from hadoopy.port.resolve.scopes import Scope
from hadoopy.port.type import calls, expressions, statements, tree
from hadoopy.port.type.operators import assignment
from hadoopy.port.type.tree import Call, ClassBody, Evaluation, Expression, Local, MethodBody, Statement, This


def unit_body(unit: Unit) -> list[Statement]:
    """A file's classes and the comments between them."""
    return [
        statements.comment(node) if node.kind.endswith("comment") else class_body(unit.classes[node["name"].text])
        for node in unit.tree.children
        if node.kind.endswith("comment") or node.kind in CLASS_KINDS
    ]


def class_body(cls: SourceClass) -> ClassBody:
    body = ClassBody(cls.node.line, cls, [])
    implied = [method for each in cls.methods.values() for method in each if "implied" in method.modifiers]
    for node in [cls.node, *cls.members]:
        with cls.noted(node):
            _check_annotations(node, cls.unit)
    for node in cls.members:
        with cls.noted(node):
            body.members += _members(node, cls)
    at = _end_of_fields(body.members)
    with cls.noted(cls.node):
        body.members[at:at] = [_implied(method, cls) for method in implied]
    return body


def _end_of_fields(members: list[Statement]) -> int:
    """The place above the first method or class, and above its comments."""
    at = next((at for at, each in enumerate(members) if isinstance(each, MethodBody | ClassBody)), len(members))
    while at and isinstance(last := members[at - 1], tree.Comment) and not last.is_trailing:
        at -= 1
    return at


def _check_annotations(node: Node, unit: Unit) -> None:
    """Other annotations change nothing that a program does, and are dropped."""
    for name in _annotations(node):
        if name.startswith("lombok.") or (name != "Override" and unit.imports_from("lombok", name)):
            raise Refusal(f"Lombok writes code for @{name}. Port the sources that delombok makes")


def _annotations(node: Node) -> list[str]:
    return [".".join(each["name"].words) for each in node.inside("modifiers")]


def _members(node: Node, cls: SourceClass) -> Iterator[Statement]:
    match node.kind:
        case "comment" | "trailing_comment":
            yield statements.comment(node)
        case kind if kind in CLASS_KINDS:
            yield class_body(cls.classes[node["name"].text])
        case kind if kind in FIELD_KINDS:
            for declarator in node.all("declarator"):
                field, value = cls.fields[declarator["name"].text], declarator.get("value")
                expressions.settle_constant(field)
                yield tree.Declaration(
                    declarator.line,
                    field,
                    expressions.assigned(value, cls.scope.child(), field.type) if value else None,
                )
        case kind if kind in METHOD_KINDS:
            yield _method(node, cls)
        case "static_initializer" | "block":
            body = statements.block(
                node if node.kind == "block" else node.children[0], cls.scope, statements.Flow(VOID)
            )
            yield tree.Initializer(node.line, node.kind != "block", body)
        case "enum_constant":
            call = calls.constructor_call(cls.type, calls.arguments_of(node, cls.scope), cls.scope)
            own = node.get("body")
            own_class = class_body(cls.local_class(own, cls.scope.child(), cls.type)) if own else None
            yield tree.EnumConstant(node.line, cls.fields[node["name"].text], call, own_class)


def _method(node: Node, cls: SourceClass) -> MethodBody:
    method = cls.declared[node]
    if "native" in method.modifiers:
        raise Refusal(f"{method.name} is native")
    scope, written = cls.method_scopes[method], node.get("body")
    body = statements.sequence(written.children if written else [], scope.child(), statements.Flow(method.returns))
    if node.kind == "compact_constructor_declaration":
        body += _stored(method.parameters, cls, node.line)
    if method.name == CONSTRUCTOR and not (written and written.find("explicit_constructor_invocation")):
        body[:0] = _implied_super_call(cls, node.line)
    if (
        "Override" in _annotations(node)
        and not overridden(method)
        and not (cls.components or _has_refused_parts(method, cls))
    ):
        raise Refusal(f"{method.signature} overrides nothing in Java 17 or Hadoop 3.5")
    return MethodBody(node.line, method, body)


def _has_refused_parts(method: Method, cls: SourceClass) -> bool:
    return any(each.type == REFUSED for each in method.parameters) or lacks_supertype(cls)


def _implied(method: Method, cls: SourceClass) -> MethodBody:
    line = cls.node.line
    if method.name == CONSTRUCTOR:
        return MethodBody(line, method, _implied_super_call(cls, line) + _stored(method.parameters, cls, line))
    return MethodBody(line, method, [tree.Return(line, _own_field(method.name, cls))])


def _implied_super_call(cls: SourceClass, line: int) -> list[Statement]:
    if "enum" in cls.modifiers or lacks_supertype(cls):
        return []
    return [Evaluation(line, calls.constructor_call(cls.supertypes[0], [], cls.scope))]


def _own_field(name: str, cls: SourceClass) -> Expression:
    return expressions.field(This(cls.type, cls), cls.fields[name], cls.type)


def _stored(components: list[Variable], cls: SourceClass, line: int) -> list[Statement]:
    return [Evaluation(line, assignment(_own_field(each.name, cls), Local(each.type, each))) for each in components]


def anonymous(call: Call, node: Node, scope: Scope) -> Expression:
    """`new Base(...) { ... }`. Its constructor passes the arguments on."""
    assert isinstance(call.type, ClassType)
    cls = scope.classes()[0].local_class(node, scope.child(), call.type)
    parameters = [Variable(f"argument{number + 1}", each.type) for number, each in enumerate(call.arguments)]
    constructor = Method(CONSTRUCTOR, cls, frozenset(), [], parameters, VOID)
    body = class_body(cls)
    cls.methods[CONSTRUCTOR] = [constructor]
    passed_on = attrs.evolve(call, type=VOID, arguments=[Local(each.type, each) for each in parameters])
    body.members.insert(
        0, MethodBody(node.line, constructor, [] if call.through.is_interface else [Evaluation(node.line, passed_on)])
    )
    return tree.New(cls.type, Call(cls.type, None, constructor, call.arguments, cls), body)
