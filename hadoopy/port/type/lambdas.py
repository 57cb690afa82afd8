"""Lambdas and method references. Their types come from where they stand."""

from collections.abc import Iterator

import attrs

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.members import functional_method
from hadoopy.port.resolve.model import CONSTRUCTOR, INT, UNKNOWN, VOID, ArrayType, ClassType, Method, Type, Variable
from hadoopy.port.resolve.relations import class_of, is_primitive, is_subtype, refined, seen_from, substitute
from hadoopy.port.resolve.scopes import Scope
from hadoopy.port.type import calls, expressions, statements
from hadoopy.port.type.inference import Inference
from hadoopy.port.type.operators import convert
from hadoopy.port.type.overloads import Argument, Pending, choose, finish
from hadoopy.port.type.tree import (
    Declaration,
    Evaluation,
    Expression,
    Field,
    Lambda,
    Local,
    NewArray,
    Return,
    Statement,
    This,
)

_STATEMENT_EXPRESSIONS = (
    "method_invocation",
    "object_creation_expression",
    "assignment_expression",
    "update_expression",
)


class _Slot:
    """The abstract method that a lambda stands for, as the target type shows it."""

    def __init__(self, target: Type) -> None:
        method = functional_method(class_of(target))
        if method is None or not isinstance(target, ClassType):
            raise Refusal("hadoopy cannot work out which interface this lambda implements")
        self.method, self._target = method, target
        seen = seen_from(target.cls.type, method.owner)
        self._generic = [
            substitute(each, seen) for each in [*(each.type for each in method.parameters), method.returns]
        ]
        self._inference = Inference(target.cls.type_parameters)
        self._inference.learn(target.cls.type, target)
        *self.parameters, self.returns = map(self._inference.apply, self._generic)

    def statement(self, value: Argument, line: int) -> tuple[list[Statement], list[Type]]:
        """A body of one expression, and what it returns."""
        if self.returns == VOID:
            return [Evaluation(line, finish(value))], []
        result = convert(finish(value, self.returns), self.returns)
        return [Return(line, result)], [result.type]

    def filled(self, parameters: list[Variable], body: list[Statement], results: list[Type]) -> Lambda:
        for generic, parameter in zip(self._generic, parameters, strict=False):
            self._inference.learn(generic, parameter.type)
        is_open = self.returns == UNKNOWN
        for result in results:
            self._inference.learn(self._generic[-1], result, widens=is_open)
        found = self._inference.apply(self._target.cls.type)
        # What `TreeMap::new` makes says more than the bound that it was asked for.
        if len(results) == 1 and not parameters and isinstance(found, ClassType) and len(found.arguments) == 1:
            found = attrs.evolve(found, arguments=(refined(results[0], self.returns),))
        return Lambda(found, parameters, body, self.method)


def lambda_(node: Node, scope: Scope) -> Pending:
    declared = [node["parameters"]] if node["parameters"].kind == "identifier" else node["parameters"].children
    body = node["body"]

    def fits(method: Method) -> bool:
        if len(method.parameters) != len(declared):
            return False
        if body.kind != "block":
            return method.returns != VOID or body.kind in _STATEMENT_EXPRESSIONS
        if any(statement.children for statement in _returns(body)):
            return method.returns != VOID
        return method.returns == VOID or body.children[-1:] != [] and body.children[-1].kind == "throw_statement"

    def typed(target: Type) -> Expression:
        slot, inner = _Slot(target), scope.child()
        if len(declared) != len(slot.parameters):
            raise Refusal(f"the lambda does not fit {slot.method.signature}")
        parameters = [_parameter(*pair, inner) for pair in zip(declared, slot.parameters, strict=True)]
        if body.kind != "block":
            return slot.filled(parameters, *slot.statement(expressions.argument(body, inner), body.line))
        flow = statements.Flow(slot.returns)
        return slot.filled(parameters, statements.block(body, inner, flow), flow.results)

    return Pending(UNKNOWN, typed, fits)


def _returns(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.kind == "return_statement":
            yield child
        elif child.kind not in ("lambda_expression", "class_body"):
            yield from _returns(child)


def _parameter(node: Node, implied: Type, scope: Scope) -> Variable:
    if node.kind == "identifier":
        return scope.declare(node.text, implied)
    is_var = node["type"].text == "var"
    return scope.declare(node["name"].text, implied if is_var else scope.resolve(node["type"], node.get("dimensions")))


def method_reference(node: Node, scope: Scope) -> Pending:
    left, name = node.children[0], CONSTRUCTOR if "new" in node.tokens else node.children[-1].text
    is_super = left.kind == "super"
    if is_super:
        owner: Expression | Type = calls.super_receiver(left, scope)
    else:
        owner = (
            scope.resolve(left)
            if left.kind.endswith(("_type", "type_identifier"))
            else expressions.value_or_type(left, scope)
        )
    methods = calls.visible_methods(owner.type if isinstance(owner, Expression) else owner, name, scope)

    def takes(method: Method) -> list[Type]:
        is_unbound = not (isinstance(owner, Expression) or method.is_static or name == CONSTRUCTOR)
        return [
            *([owner] if is_unbound and not isinstance(owner, Expression) else []),
            *(each.type for each in method.parameters),
        ]

    def fits(abstract: Method) -> bool:
        count = len(abstract.parameters)
        if isinstance(owner, ArrayType):
            return count == 1
        return any(len(takes(method)) == count or "varargs" in method.modifiers for method in methods)

    def typed(target: Type) -> Expression:
        slot = _Slot(target)
        candidates = [types for types in map(takes, methods) if len(types) == len(slot.parameters)]
        hints = (
            candidates[0]
            if len(candidates) == 1
            else [*([] if isinstance(owner, Expression) else [owner]), *slot.parameters[1:]]
        )
        names = (
            ["each"]
            if len(slot.parameters) == 1
            else [chr(ord("a") + number) for number in range(len(slot.parameters))]
        )
        types = [
            hints[number] if type_ == UNKNOWN and number < len(hints) else type_
            for number, type_ in enumerate(slot.parameters)
        ]
        parameters = [Variable(*pair) for pair in zip(names, types, strict=True)]
        receiver, bound = owner, None
        if isinstance(owner, Expression) and not _is_fixed(owner):
            bound = Declaration(node.line, Variable("target", owner.type), owner)
            receiver = Local(owner.type, bound.variable)
        call = _referenced_call(receiver, name, [Local(each.type, each) for each in parameters], scope, is_super)
        return attrs.evolve(
            slot.filled(parameters, *slot.statement(call, node.line)), receiver=bound, is_reference=True
        )

    return Pending(UNKNOWN, typed, fits, goes_last=name == CONSTRUCTOR)


def _is_fixed(owner: Expression) -> bool:
    return (
        isinstance(owner, This)
        or isinstance(owner, Field)
        and owner.target is None
        and "final" in owner.variable.modifiers
    )


def _referenced_call(
    owner: Expression | Type, name: str, values: list[Expression], scope: Scope, is_super: bool
) -> Argument:
    arguments: list[Argument] = [*values]
    if isinstance(owner, Expression):
        return calls.invoke(owner, name, arguments, scope, is_super)
    if name == CONSTRUCTOR and isinstance(owner, ArrayType):
        return NewArray(owner, [convert(values[0], INT)], [])
    if name == CONSTRUCTOR and isinstance(owner, ClassType):
        return calls.construct(owner, not owner.arguments, arguments, scope)
    statics = [method for method in calls.visible_methods(owner, name, scope) if method.is_static]
    if not values or choose(statics, owner, arguments):
        return calls.invoke(owner, name, arguments, scope)
    first = convert(values[0], owner) if is_primitive(values[0].type) else values[0]
    if not is_subtype(first.type, owner):
        first.type = owner
    return calls.invoke(first, name, arguments[1:], scope)
