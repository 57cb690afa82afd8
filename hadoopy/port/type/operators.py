"""The types of Java's operators, and the conversions that it makes without being asked."""

from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import BOOLEAN, BYTE, CHAR, INT, NULL, SHORT, UNKNOWN, VOID, Type
from hadoopy.port.resolve.relations import (
    REAL,
    boxed,
    common_type,
    erasure,
    is_numeric,
    is_primitive,
    is_subtype,
    promoted,
    unboxed,
)
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import (
    Assignment,
    Binary,
    Concatenation,
    Conversion,
    Element,
    Expression,
    Field,
    Local,
    Unary,
)

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
SHIFTS = ("<<", ">>", ">>>")


def convert(value: Expression, target: Type) -> Expression:
    """The value as it is stored in a variable of the target type."""
    if value.type == target:
        return value
    if value.type == VOID:
        raise Refusal("a void method has no value")
    if is_primitive(target):
        inner = unboxed(value.type)
        if not is_primitive(inner) or (inner == BOOLEAN) != (target == BOOLEAN):
            raise Refusal(f"{describe(value.type)} stands where {target} is needed")
        return Conversion(target, value) if value.type == inner else convert(Conversion(inner, value), target)
    if not is_primitive(value.type):
        return value
    if unboxed(target) in (BYTE, SHORT, CHAR):  # as in `Byte b = 1`
        value = convert(value, unboxed(target))
    return Conversion(boxed(value.type), value)


def describe(type_: Type) -> str:
    return "a value whose type hadoopy cannot work out" if type_ == UNKNOWN else str(type_)


def cast(value: Expression, target: Type) -> Expression:
    if is_primitive(target) and not is_primitive(unboxed(value.type)):
        return Conversion(target, Conversion(boxed(target), value))
    if is_primitive(target):
        return convert(value, target)
    return Conversion(target, convert(value, target))


def unary(operator: str, operand: Expression) -> Expression:
    type_ = BOOLEAN if operator == "!" else promoted(operand.type)
    return Unary(type_, operator, convert(operand, type_))


def binary(operator: str, left: Expression, right: Expression) -> Expression:
    types = unboxed(left.type), unboxed(right.type)
    if operator == "+" and STRING in map(erasure, types):
        return Concatenation(STRING, [*(left.parts if isinstance(left, Concatenation) else [left]), right])
    if operator in ("==", "!=") and not (is_primitive(left.type) or is_primitive(right.type)):
        return Binary(BOOLEAN, operator, left, right)
    if operator in SHIFTS:
        type_ = promoted(left.type)
        return Binary(type_, operator, convert(left, type_), convert(right, promoted(right.type)))
    if BOOLEAN in types:
        type_ = BOOLEAN
    elif operator in COMPARISONS and types == (CHAR, CHAR):
        type_ = CHAR
    else:
        type_ = promoted(*types)
    if type_ in REAL and operator in ("&", "|", "^"):
        raise Refusal(f"{operator} does not take a {type_}")
    return Binary(BOOLEAN if operator in COMPARISONS else type_, operator, convert(left, type_), convert(right, type_))


def assignment(target: Expression, value: Expression, operator: str = "", is_postfix: bool = False) -> Assignment:
    if not isinstance(target, Local | Field | Element):
        raise Refusal("only a variable can be assigned to")
    if operator:
        value = binary(operator, target, value)
        value = convert(value, unboxed(target.type))
    return Assignment(target.type, target, convert(value, target.type), bool(operator), is_postfix)


def type_of_choice(values: list[Expression], target: Type) -> Type:
    """Of `? :` or a switch that gives one of these values."""
    types = {value.type for value in values}
    if len(types) == 1:
        return types.pop()
    if all(unboxed(each) == BOOLEAN for each in types):
        return BOOLEAN
    if all(map(is_numeric, types)):
        return _numeric_choice(values)
    found: Type = NULL
    for value in values:
        found = common_type(found, value.type)
    return found if is_primitive(target) or is_subtype(found, target) else target


def _numeric_choice(values: list[Expression]) -> Type:
    """An int constant gives way to a narrower type that can hold it."""
    constants = [value for value in values if value.type == INT and constant(value) is not None]
    others = {unboxed(value.type) for value in values if value not in constants}
    narrow = SHORT if others == {BYTE, SHORT} else promoted(*others) if len(others) != 1 else others.pop()
    fit = (constant(Conversion(INT, Conversion(narrow, each))) == constant(each) for each in constants)
    return narrow if narrow in (BYTE, SHORT, CHAR) and all(fit) else promoted(*(value.type for value in values))
