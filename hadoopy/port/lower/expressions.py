"""Every Java expression becomes one Python expression, so the order of evaluation is kept."""

from hadoopy.port.lower import (
    assignments,
    calls,
    constructors,
    lambdas,
    library,
    numbers,
    references,
    statics,
    switches,
    text,
)
from hadoopy.port.lower.facts import has_effects
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import Code, choice, listed, literal, negated, operation
from hadoopy.port.resolve.counterparts import has_member
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import BOOLEAN, BYTE, CHAR, ArrayType, Type
from hadoopy.port.resolve.relations import REAL, WHOLE, is_primitive
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.operators import COMPARISONS
from hadoopy.port.type.tree import Binary, Conversion, Expression, Field, Literal, Local

_CONNECTIVES = {"&&": "and", "||": "or"}
_DEFAULTS: dict[Type, object] = {**dict.fromkeys(WHOLE, 0), **dict.fromkeys(REAL, 0.0), CHAR: "\0", BOOLEAN: False}


def value(node: Expression, frame: Frame) -> Code:
    if node in frame.replaced:
        return frame.replaced[node]
    match node:
        case Literal():
            return numbers.number(node, frame)
        case Local(_, variable):
            return Code(frame.locals[variable])
        case tree.This(_, cls):
            return frame.instance(cls)
        case Field():
            return _field(node, frame)
        case tree.Element():
            stored = element(node, frame)
            return frame.module.helper("int8")(stored) if node.type == BYTE else stored
        case tree.Length(_, array):
            return frame.module.builtin("len")(value(array, frame))
        case tree.Call():
            return calls.call(node, frame)
        case tree.New():
            return constructors.new(node, frame)
        case tree.NewArray():
            return _new_array(node, frame)
        case tree.Unary(_, "!", operand):
            return negated(value(operand, frame))
        case Binary() if node.type == BOOLEAN:
            return _test(node, frame)
        case tree.Unary() | Binary():
            return numbers.arithmetic(node, frame)
        case tree.Concatenation(_, parts):
            return text.concatenation(parts, frame)
        case Conversion():
            return _conversion(node, frame)
        case tree.Conditional():
            return _conditional(node, frame)
        case tree.InstanceOf():
            return references.instance_of(node, frame)
        case tree.Assignment():
            return assignments.with_value(node, frame)
        case tree.ClassLiteral(_, named_type):
            return references.python_class(named_type, frame)
        case tree.Lambda():
            return lambdas.value(node, frame)
        case tree.SwitchValue():
            return switches.as_call(node, frame)
    raise AssertionError(node)


def _field(node: Field, frame: Frame) -> Code:
    variable, owner = node.variable, node.variable.owner
    name = frame.names.field(variable)
    if not isinstance(owner, SourceClass):
        holder = library.class_with(variable.name, lambda cls: has_member(cls, name), node.through)
        return (value(node.target, frame) if node.target else frame.module.reference(holder)).dot(name)
    if node.target:
        return value(node.target, frame).dot(name)
    if frame.class_fields is not None:
        if variable in frame.class_fields:
            return Code(name)
        if not frame.module.imports_at_once(owner.unit):  # a constant of a class that Python has yet to make
            return numbers.number(Literal(node.type, variable.constant), frame)
    if "enum" in variable.modifiers:
        return statics.initialized(owner, frame).dot(name)
    return static_owner(owner, frame).dot(name)


def static_owner(owner: SourceClass, frame: Frame) -> Code:
    """What to reach a static member through: `self` where there is one, as it is shorter than a nested class's name."""
    if owner.outer and owner in frame.cls.ancestors and frame.cls in frame.selves and "enum" not in owner.modifiers:
        return frame.instance(frame.cls)
    return frame.module.reference(owner)


def element(node: tree.Element, frame: Frame) -> Code:
    return value(node.array, frame).item(position(node, frame))


def position(node: tree.Element, frame: Frame) -> Code:
    code = value(node.position, frame)
    # Counted from the end, `a[a.length - 1]` of an empty array fails just the same.
    is_last = isinstance(node.array, Local) and code.text == f"len({value(node.array, frame)}) - 1"
    return code if frame.ranges.of(node.position).low >= 0 or is_last else frame.module.helper("non_negative")(code)


def default_value(type_: Type) -> Code:
    return literal(_DEFAULTS.get(type_))


def _new_array(node: tree.NewArray, frame: Frame) -> Code:
    inner = node.type
    for _ in node.lengths or [node]:
        assert isinstance(inner, ArrayType)
        inner = inner.element
    bytearray_ = frame.module.builtin("bytearray") if inner == BYTE else None
    if not node.lengths:
        items = [assignments.unsigned(item, frame) if bytearray_ else value(item, frame) for item in node.items]
        return bytearray_(f"[{listed(items)}]") if bytearray_ else Code(f"[{listed(items)}]")
    lengths = [value(length, frame) for length in node.lengths]
    if len(lengths) > 1 or frame.ranges.of(node.lengths[0]).low < 0:
        return frame.module.helper("new_array")(bytearray_ or default_value(inner), *lengths)
    return bytearray_(lengths[0]) if bytearray_ else operation(Code(f"[{default_value(inner)}]"), "*", lengths[0])


def _test(node: Binary, frame: Frame) -> Code:
    symbol, first, second = node.operator, node.left, node.right
    if symbol not in COMPARISONS:
        return operation(value(first, frame), _CONNECTIVES.get(symbol, symbol), value(second, frame))
    if first.type != BOOLEAN and is_primitive(first.type):
        return numbers.comparison(node, frame)
    if isinstance(first, Literal):
        first, second = second, first
    if first.type != BOOLEAN:
        same = references.is_same_object(first, second, frame)
    elif isinstance(second, Literal):
        same = value(first, frame) if second.value else negated(value(first, frame))
    else:
        same = operation(value(first, frame), "==", value(second, frame))
    return same if symbol == "==" else negated(same)


def _conditional(node: tree.Conditional, frame: Frame) -> Code:
    condition = value(node.condition, frame)
    match constant(node.then), constant(node.otherwise):
        case True, False if isinstance(node.then, Literal):
            return condition
        case False, True if isinstance(node.then, Literal):
            return negated(condition)
    then, otherwise = value(node.then, frame), value(node.otherwise, frame)
    return extreme(node.condition, condition, then, otherwise, frame) or choice(then, condition, otherwise)


def extreme(test: Expression, code: Code, then: Code, otherwise: Code, frame: Frame) -> Code | None:
    """`a if a > b else b` is `max(b, a)`, which gives `b` for a tie or a NaN as well."""
    if not (isinstance(test, Binary) and code.operation) or test.operator[0] not in "<>" or has_effects(test):
        return None
    left, symbol, right = code.operation
    if {left.text, right.text} != {then.text, otherwise.text} or (len(symbol) == 2 and test.left.type in REAL):
        return None
    return frame.module.builtin("max" if (symbol[0] == ">") == (then.text == left.text) else "min")(otherwise, then)


def _conversion(node: Conversion, frame: Frame) -> Code:
    if is_primitive(node.operand.type):
        return numbers.converted(node, frame) if is_primitive(node.type) else numbers.box(node, frame)
    return numbers.unbox(node, frame) if is_primitive(node.type) else references.cast(node, frame)
