"""What Java asks about objects: whether two are one, and which class one has."""

from hadoopy.port.lower import expressions, library
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import builtin_for
from hadoopy.port.print.code import Code, literal, named, operation
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, STRING, THROWABLE
from hadoopy.port.resolve.model import CHAR, NULL, ArrayType, ClassType, Type, Variable
from hadoopy.port.resolve.relations import class_of, erasure, is_numeric, is_primitive, is_subtype, unboxed
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Call, Conversion, Expression, Field, InstanceOf, Local


def is_same_object(first: Expression, second: Expression, frame: Frame) -> Code:
    types, operator = {erasure(first.type), erasure(second.type)}, "is"
    if NULL not in types and STRING in types:
        if not all(_holds_literals(each, frame, set()) for each in (first, second)):
            raise Refusal("== on strings asks whether they are one object, which only a JVM can tell. Use equals")
        operator = "=="
    elif NULL not in types and any(map(is_numeric, types)):
        raise Refusal("== on boxed numbers asks whether they are one object, which only a JVM can tell. Use equals")
    return operation(expressions.value(first, frame), operator, expressions.value(second, frame))


def _holds_literals(node: Expression, frame: Frame, seen: set[Variable]) -> bool:
    """Whether it only ever holds constants or null. Equal constants are one object in Java."""
    if node.type == NULL or constant(node) is not None:
        return True
    if not isinstance(node, Local | Field) or node.variable in seen:
        return False
    values = frame.facts.values_of(node.variable)
    return values is not None and all(_holds_literals(each, frame, seen | {node.variable}) for each in values)


def cast(node: Conversion, frame: Frame) -> Code:
    code = expressions.value(node.operand, frame)
    if not _needs_check(node, frame):
        return code
    # Where a long may have been left unmarked, any int has to pass for one.
    is_loose = builtin_for(node.type) == "int" and not frame.facts.tests_boxes
    return frame.module.helper("cast")(
        frame.module.builtin("int") if is_loose else python_class(node.type, frame), code
    )


def _needs_check(node: Conversion, frame: Frame) -> bool:
    """Whether a wrong object could pass unnoticed. Casts to the library's other classes are taken on trust."""
    if is_subtype(node.operand.type, node.type) or not isinstance(node.type, ClassType):
        return False
    user, cls = frame.facts.parents.get(node), node.type.cls
    if isinstance(cls, SourceClass):
        return not (isinstance(user, Field | Call) and user.target is node)  # which would lack the member
    is_writable = cls.name.startswith("org.apache.hadoop.io.") and not cls.is_interface
    return is_writable or node.type == STRING or is_primitive(unboxed(node.type))


def python_class(type_: Type, frame: Frame) -> Code:
    if isinstance(type_, ArrayType) or is_primitive(type_):
        raise Refusal(f"Python has no class that stands for {type_} alone")
    return frame.module.reference(class_of(type_))


def instance_of(node: InstanceOf, frame: Frame) -> Code:
    operand, tested = expressions.value(node.operand, frame), erasure(node.tested)
    if node.binding and frame.facts.reads.get(node.binding):
        operand = named(frame.locals[node.binding], operand)
    if tested == OBJECT:
        return operation(operand, "is not", literal(None))
    if unboxed(tested) == CHAR:
        raise Refusal("a Character is a str in Python, so instanceof cannot tell it from a String")
    if is_subtype(tested, THROWABLE):
        cls = library.caught_classes([class_of(tested)], frame)
    else:
        cls = frame.module.builtin("str") if tested == STRING else python_class(tested, frame)
    return frame.module.builtin("isinstance")(operand, cls)
