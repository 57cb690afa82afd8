"""Lambdas and method references. Their types come from where they stand."""

import string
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
        return method.returns == VOID or (body.children[-1:] != [] and body.children[-1].kind == "throw_statement")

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
    """It is typed as the lambda that calls the method."""
    left, name = node.children[0], CONSTRUCTOR if "new" in node.tokens else node.children[-1].text
    owner = _owner(left, scope)
    methods = calls.visible_methods(owner.type if isinstance(owner, Expression) else owner, name, scope)
    shapes = [_takes(method, owner) for method in methods]

    def fits(abstract: Method) -> bool:
        count = len(abstract.parameters)
        if isinstance(owner, ArrayType):
            return count == 1
        return count in map(len, shapes) or any("varargs" in method.modifiers for method in methods)

    def typed(target: Type) -> Expression:
        slot = _Slot(target)
        parameters = _reference_parameters(slot.parameters, shapes, owner)
        receiver, kept = owner, None
        if isinstance(owner, Expression) and not _is_fixed(owner):
            kept = Declaration(node.line, Variable("target", owner.type), owner)
            receiver = Local(owner.type, kept.variable)
        values: list[Expression] = [Local(each.type, each) for each in parameters]
        call = _referenced_call(receiver, name, values, scope, is_super=left.kind == "super")
        function = slot.filled(parameters, *slot.statement(call, node.line))
        return attrs.evolve(function, receiver=kept, is_reference=True)

    return Pending(UNKNOWN, typed, fits, goes_last=name == CONSTRUCTOR)


def _owner(node: Node, scope: Scope) -> Expression | Type:
    """What stands before the `::`."""
    if node.kind == "super":
        return calls.super_receiver(node, scope)
    is_type = node.kind.endswith(("_type", "type_identifier"))
    return scope.resolve(node) if is_type else expressions.value_or_type(node, scope)


def _takes(method: Method, owner: Expression | Type) -> list[Type]:
    """`String::length` takes the receiver first."""
    types = [each.type for each in method.parameters]
    return types if isinstance(owner, Expression) or method.is_static or method.name == CONSTRUCTOR else [owner, *types]


def _reference_parameters(given: list[Type], shapes: list[list[Type]], owner: Expression | Type) -> list[Variable]:
    """Where the target does not say what a parameter is, the method does, if only one could be meant."""
    fitting = [shape for shape in shapes if len(shape) == len(given)]
    hints = fitting[0] if len(fitting) == 1 else [UNKNOWN if isinstance(owner, Expression) else owner, *given[1:]]
    names = ["each"] if len(given) == 1 else string.ascii_lowercase
    return [
        Variable(name, hint if type_ == UNKNOWN else type_)
        for name, type_, hint in zip(names, given, hints, strict=False)
    ]


def _is_fixed(owner: Expression) -> bool:
    if isinstance(owner, Field):
        return owner.target is None and "final" in owner.variable.modifiers
    return isinstance(owner, This)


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
