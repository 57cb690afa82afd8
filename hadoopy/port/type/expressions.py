"""Gives every expression its type."""

from collections.abc import Callable

from hadoopy.port.parse import literals
from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import counterpart
from hadoopy.port.resolve.declarations import SourceClass, lacks_supertype
from hadoopy.port.resolve.library import STRING, lang
from hadoopy.port.resolve.members import find_field, find_nested
from hadoopy.port.resolve.model import (
    BOOLEAN,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    REFUSED,
    UNKNOWN,
    ArrayType,
    Class,
    ClassType,
    Type,
    Variable,
)
from hadoopy.port.resolve.relations import bounds_of, boxed, class_of, is_primitive, seen_from, substitute
from hadoopy.port.resolve.scopes import Scope, missing_class
from hadoopy.port.type import calls, lambdas, operators, statements, tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.operators import convert
from hadoopy.port.type.overloads import Argument, Pending, finish
from hadoopy.port.type.tree import Expression, Field, Literal, This

_NOT_CONSTANT = ("method_invocation", "object_creation_expression", "switch_expression", "assignment_expression")


def expression(node: Node, scope: Scope) -> Expression:
    """One that stands by itself."""
    return finish(argument(node, scope))


def assigned(node: Node, scope: Scope, target: Type) -> Expression:
    """One whose value is stored as the target type."""
    if target == REFUSED:
        raise Refusal
    return convert(finish(argument(node, scope, target), target), target)


def argument(node: Node, scope: Scope, target: Type = UNKNOWN) -> Argument:
    try:
        match node.kind:
            case "parenthesized_expression":
                return argument(node.children[0], scope, target)
            case "ternary_expression":
                return _conditional(node, scope, target)
            case "switch_expression":
                return statements.switch_value(node, scope, target)
            case "array_initializer":
                return _array_of(node, scope, target)
            case "method_invocation":
                return calls.method_call(node, scope)
            case "object_creation_expression":
                return calls.creation(node, scope)
            case "lambda_expression":
                return lambdas.lambda_(node, scope)
            case "method_reference":
                return lambdas.method_reference(node, scope)
            case kind if kind in _SIMPLE:
                return _SIMPLE[kind](node, scope)
        return _literal(node)
    except Refusal as refusal:
        refusal.line = refusal.line or node.line
        raise


def _literal(node: Node) -> Literal:
    text = node.text
    match node.kind:
        case "true" | "false":
            return Literal(BOOLEAN, node.kind == "true")
        case "null_literal":
            return Literal(NULL, None)
        case "string_literal" | "character_literal":
            return Literal(STRING if node.kind == "string_literal" else CHAR, literals.string(text))
        case kind if kind.endswith("integer_literal"):
            return Literal(LONG if text[-1] in "lL" else INT, literals.whole_number(text), text)
        case kind if kind.endswith("floating_point_literal"):
            return Literal(FLOAT if text[-1] in "fF" else DOUBLE, literals.real_number(text), text)
    raise Refusal(f"a {node.kind.replace('_', ' ')} is not part of Java 17")


def unknown_name(reason: str, *searched: Class) -> Refusal:
    """Silent if the name may belong to a supertype that was refused."""
    return Refusal() if any(map(lacks_supertype, searched)) else Refusal(reason)


def value_or_type(node: Node, scope: Scope) -> Expression | Type:
    """What stands before a dot."""
    found = _meaning(node, scope)
    if found is None:
        name = ".".join(node.words)
        is_variable = name[0].islower() and node.kind == "identifier"
        raise unknown_name(f"there is no variable {name}" if is_variable else missing_class(name), *scope.classes())
    return found


def _value(node: Node, scope: Scope) -> Expression:
    found = value_or_type(node, scope)
    if not isinstance(found, Expression):
        raise Refusal(f"{found} is a type, and a value is needed")
    return found


def _meaning(node: Node, scope: Scope) -> Expression | Type | None:
    """None for what can only be a package."""
    if node.kind == "identifier":
        return _variable(node.text, scope) or scope.find_type(node.text)
    if node.kind != "field_access":
        return expression(node, scope)
    name = node["field"].text
    owner = calls.super_receiver(node["object"], scope) if node.find("super") else _meaning(node["object"], scope)
    if owner is None:
        cls = scope.unit.find_qualified(node.words)
        return ClassType(cls) if cls else None
    if name == "this" and isinstance(owner, ClassType) and isinstance(owner.cls, SourceClass):
        return This(owner.cls.type, owner.cls)
    target, type_ = (owner, owner.type) if isinstance(owner, Expression) else (None, owner)
    if target and isinstance(type_, ArrayType) and name == "length":
        return tree.Length(INT, target)
    for bound in bounds_of(type_):
        if variable := find_field(bound.cls, name):
            return field(target, variable, bound)
    if nested := find_nested(class_of(type_), name):
        return ClassType(nested)
    raise unknown_name(f"{operators.describe(type_)} has no field {name}", class_of(type_))


def _variable(name: str, scope: Scope) -> Expression | None:
    variable, cls = scope.find_variable(name) or (None, None)
    if variable is None:
        return None
    if variable.type == REFUSED:
        raise Refusal
    if cls is None:
        return tree.Local(variable.type, variable)
    return field(This(cls.type, cls) if isinstance(cls, SourceClass) else None, variable, cls.type)


def field(target: Expression | None, variable: Variable, through: ClassType) -> Field:
    assert variable.owner
    if variable.type == REFUSED:
        raise Refusal
    settle_constant(variable)
    if variable.is_static and isinstance(target, This | tree.Local | Field):
        target = None
    if variable.is_static == (target is not None):
        raise Refusal(f"{variable.name} is {'static: name its class' if variable.is_static else 'not static'}")
    return Field(substitute(variable.type, seen_from(through, variable.owner)), target, variable, through.cls)


def can_be_constant(variable: Variable) -> bool:
    return "final" in variable.modifiers and (is_primitive(variable.type) or variable.type == STRING)


def settle_constant(variable: Variable) -> None:
    """Works out a field's constant value, if it has one. It may be used above its declaration, or in another file."""
    owner = variable.owner
    if owner is None or not can_be_constant(variable):
        return
    if not isinstance(owner, SourceClass):
        value = getattr(counterpart(owner), variable.name, None)
        variable.constant = value if variable.is_static and isinstance(value, int | float | str) else None
    elif (node := owner.initializers.pop(variable, None)) and _looks_constant(node):
        with owner.noted(node):
            variable.constant = constant(assigned(node, owner.scope, variable.type))


def _looks_constant(node: Node) -> bool:
    return node.kind not in _NOT_CONSTANT and all(map(_looks_constant, node.children))


def _this(node: Node, scope: Scope) -> Expression:
    cls = scope.classes()[0]
    return This(cls.type, cls)


def _element(node: Node, scope: Scope) -> Expression:
    array = expression(node["array"], scope)
    if not isinstance(array.type, ArrayType):
        raise Refusal(f"{operators.describe(array.type)} is not an array")
    return tree.Element(array.type.element, array, assigned(node["index"], scope, INT))


def _new_array(node: Node, scope: Scope) -> Expression:
    lengths = [assigned(each.children[-1], scope, INT) for each in node.children if each.kind == "dimensions_expr"]
    type_ = scope.resolve(node["type"], node.find("dimensions"))
    for _ in lengths:
        type_ = ArrayType(type_)
    return tree.NewArray(type_, lengths, []) if lengths else _array_of(node["value"], scope, type_)


def _array_of(node: Node, scope: Scope, type_: Type) -> Expression:
    if not isinstance(type_, ArrayType):
        raise Refusal(f"{type_} is not an array")
    return tree.NewArray(type_, [], [assigned(item, scope, type_.element) for item in node.children])


def _unary(node: Node, scope: Scope) -> Expression:
    return operators.unary(node["operator"].text, expression(node["operand"], scope))


def _binary(node: Node, scope: Scope) -> Expression:
    return operators.binary(node["operator"].text, expression(node["left"], scope), expression(node["right"], scope))


def _assignment(node: Node, scope: Scope) -> Expression:
    target, operator = expression(node["left"], scope), node["operator"].text[:-1]
    value = expression(node["right"], scope) if operator else assigned(node["right"], scope, target.type)
    return operators.assignment(target, value, operator)


def _update(node: Node, scope: Scope) -> Expression:
    operand = expression(node.children[0], scope)
    return operators.assignment(operand, Literal(INT, 1), node.tokens[0][0], is_postfix=node.starts_with_child)


def _cast(node: Node, scope: Scope) -> Expression:
    target = scope.resolve(node["type"])
    value = argument(node["value"], scope)
    is_lambda = isinstance(value, Pending) and value.fits
    return finish(value, target) if is_lambda else operators.cast(finish(value), target)


def _instance_of(node: Node, scope: Scope) -> Expression:
    if node.get("right") is None:
        raise Refusal("a record pattern is not part of Java 17")
    operand, tested = expression(node["left"], scope), scope.resolve(node["right"])
    name = node.get("name")
    return tree.InstanceOf(BOOLEAN, operand, tested, scope.declare(name.text, tested) if name else None)


def _class_literal(node: Node, scope: Scope) -> Expression:
    named = scope.resolve(node.children[0])
    return tree.ClassLiteral(ClassType(lang("Class").cls, (boxed(named),)), named)


def _conditional(node: Node, scope: Scope, target: Type) -> Expression:
    condition = assigned(node["condition"], scope, BOOLEAN)
    values = [finish(argument(node[side], scope, target), target) for side in ("consequence", "alternative")]
    type_ = operators.type_of_choice(values, target)
    then, otherwise = (convert(value, type_) for value in values)
    return tree.Conditional(type_, condition, then, otherwise)


_SIMPLE: dict[str, Callable[[Node, Scope], Expression]] = {
    "identifier": _value,
    "field_access": _value,
    "this": _this,
    "array_access": _element,
    "array_creation_expression": _new_array,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "assignment_expression": _assignment,
    "update_expression": _update,
    "cast_expression": _cast,
    "instanceof_expression": _instance_of,
    "class_literal": _class_literal,
}
