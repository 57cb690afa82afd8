"""Every Java expression becomes one Python expression, so the order of evaluation is kept."""

from hadoopy.port.lower import assignments, calls, classes, functions, numbers, switches, text
from hadoopy.port.lower.facts import has_effects
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import Code, choice, listed, literal, named, negated, operation
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import has_member
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, STRING
from hadoopy.port.resolve.model import BOOLEAN, BYTE, CHAR, NULL, ArrayType, ClassType, Type
from hadoopy.port.resolve.relations import REAL, WHOLE, class_of, erasure, is_numeric, is_primitive, is_subtype, unboxed
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.operators import COMPARISONS
from hadoopy.port.type.tree import Binary, Conversion, Expression, Field, Literal, Local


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
            return calls.new(node, frame)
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
            return _instance_of(node, frame)
        case tree.Assignment():
            return assignments.with_value(node, frame)
        case tree.ClassLiteral(_, named_type):
            return python_class(named_type, frame)
        case tree.Lambda():
            return functions.lambda_(node, frame)
        case tree.SwitchValue():
            return switches.as_call(node, frame)
    raise AssertionError(node)


def _field(node: Field, frame: Frame) -> Code:
    variable, owner = node.variable, node.variable.owner
    name = frame.names.field(variable)
    if not isinstance(owner, SourceClass):
        holder = calls.library_class_with(node.through, lambda cls: has_member(cls, name), variable.name)
        return (value(node.target, frame) if node.target else frame.module.reference(holder)).dot(name)
    if node.target:
        return value(node.target, frame).dot(name)
    if frame.class_fields is not None:
        if variable in frame.class_fields:
            return Code(name)
        if not frame.module.imports_at_once(owner.unit):  # a constant of a class that Python has yet to make
            return numbers.number(Literal(node.type, variable.constant), frame)
    if "enum" in variable.modifiers:
        return classes.initialized(owner, frame).dot(name)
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
    is_last = isinstance(node.position, Binary) and code.text == f"len({_name(node.array, frame)}) - 1"
    return code if frame.ranges.of(node.position).low >= 0 or is_last else frame.module.helper("non_negative")(code)


def _name(node: Expression, frame: Frame) -> str:
    return frame.locals[node.variable] if isinstance(node, Local) else "?"


def default_value(type_: Type) -> Code:
    return literal(
        False
        if type_ == BOOLEAN
        else "\0"
        if type_ == CHAR
        else 0.0
        if type_ in REAL
        else 0
        if type_ in WHOLE
        else None
    )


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
    symbol, types = node.operator, (node.left.type, node.right.type)
    if symbol in COMPARISONS and is_primitive(types[0]) and types[0] != BOOLEAN:
        return numbers.comparison(node, frame)
    first, second = (
        (node.right, node.left) if isinstance(node.left, Literal) and symbol in COMPARISONS else (node.left, node.right)
    )
    if symbol not in COMPARISONS or types[0] == BOOLEAN:
        if symbol in COMPARISONS and isinstance(second, Literal):
            return value(first, frame) if second.value == (symbol == "==") else negated(value(first, frame))
        return operation(value(first, frame), {"&&": "and", "||": "or"}.get(symbol, symbol), value(second, frame))
    same = _is_same_object(first, second, frame)
    return same if symbol == "==" else negated(same)


def _is_same_object(first: Expression, second: Expression, frame: Frame) -> Code:
    types = {erasure(first.type), erasure(second.type)}
    if NULL not in types and STRING in types:
        if not all(_holds_literals(each, frame, set()) for each in (first, second)):
            raise Refusal("== on strings asks whether they are one object, which only a JVM can tell. Use equals")
        return operation(value(first, frame), "==", value(second, frame))
    if NULL not in types and any(map(is_numeric, types)):
        raise Refusal("== on boxed numbers asks whether they are one object, which only a JVM can tell. Use equals")
    return operation(value(first, frame), "is", value(second, frame))


def _holds_literals(node: Expression, frame: Frame, seen: set[object]) -> bool:
    """Whether it only ever holds constants or null. Equal constants are one object in Java."""
    if isinstance(node, Literal) or constant(node) is not None:
        return True
    if not isinstance(node, Local | Field) or node.variable in seen:
        return False
    values = frame.facts.values_of(node.variable)
    return values is not None and all(_holds_literals(each, frame, seen | {node.variable}) for each in values)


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
    if {left.text, right.text} != {then.text, otherwise.text} or len(symbol) == 2 and test.left.type in REAL:
        return None
    return frame.module.builtin("max" if (symbol[0] == ">") == (then.text == left.text) else "min")(otherwise, then)


def _conversion(node: Conversion, frame: Frame) -> Code:
    source = node.operand.type
    if is_primitive(node.type):
        return numbers.converted(node, frame) if is_primitive(source) else numbers.unbox(node, frame)
    if is_primitive(source):
        return numbers.box(node, frame)
    code = value(node.operand, frame)
    return frame.module.helper("cast")(_tested_class(node.type, frame), code) if _needs_check(node, frame) else code


def _needs_check(cast: Conversion, frame: Frame) -> bool:
    """Whether a wrong object could pass unnoticed. Casts to the library's other classes are taken on trust."""
    if is_subtype(cast.operand.type, cast.type) or not isinstance(cast.type, ClassType):
        return False
    user, cls = frame.facts.parents.get(cast), cast.type.cls
    if isinstance(cls, SourceClass) and isinstance(user, Field | tree.Call) and user.target is cast:
        return False
    is_value = cast.type == STRING or is_primitive(unboxed(cast.type)) or cls.name.startswith("org.apache.hadoop.io.")
    return isinstance(cls, SourceClass) or is_value and not cls.is_interface


def _tested_class(type_: Type, frame: Frame) -> Code:
    """Where a long may have been left unmarked, any int has to pass for one."""
    is_loose = unboxed(type_) in numbers.WRAPPERS and not frame.facts.tests_boxes
    return frame.module.builtin("int") if is_loose else python_class(type_, frame)


def python_class(type_: Type, frame: Frame) -> Code:
    if isinstance(type_, ArrayType) or is_primitive(type_):
        raise Refusal(f"Python has no class that stands for {type_} alone")
    return frame.module.reference(class_of(type_))


def _instance_of(node: tree.InstanceOf, frame: Frame) -> Code:
    operand, tested = value(node.operand, frame), erasure(node.tested)
    if node.binding and frame.facts.reads.get(node.binding):
        operand = named(frame.locals[node.binding], operand)
    if tested == OBJECT:
        return operation(operand, "is not", literal(None))
    if unboxed(tested) == CHAR:
        raise Refusal("a Character is a str in Python, so instanceof cannot tell it from a String")
    if is_subtype(tested, calls.THROWABLE):
        return frame.module.builtin("isinstance")(operand, calls.caught_classes([class_of(tested)], frame))
    return frame.module.builtin("isinstance")(
        operand, frame.module.builtin("str") if tested == STRING else python_class(tested, frame)
    )
