"""The values of constant expressions."""

import functools
import operator
from collections.abc import Callable

from hadoopy.java.arithmetic import div, fdiv, float32, int8, int16, int32, int64, rem, ushr32, ushr64
from hadoopy.java.floats import double_to_string, float_to_string
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import BYTE, CHAR, DOUBLE, FLOAT, INT, LONG, SHORT, Constant, Type
from hadoopy.port.resolve.relations import REAL, is_primitive
from hadoopy.port.type.tree import (
    Binary,
    Concatenation,
    Conditional,
    Conversion,
    Expression,
    Field,
    Literal,
    Local,
    Unary,
)

_CASTS: dict[Type, Callable[[float], Constant]] = {
    BYTE: int8,
    SHORT: int16,
    CHAR: lambda number: chr(int32(number) & 0xFFFF),
    INT: int32,
    LONG: int64,
    FLOAT: float32,
    DOUBLE: float,
}
_UNARY = {"-": "neg", "+": "pos", "~": "invert", "!": "not_"}
_BINARY = {"+": "add", "-": "sub", "*": "mul", "&": "and_", "|": "or_", "^": "xor", "&&": "and_", "||": "or_"}
_BINARY |= {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}


@functools.lru_cache(maxsize=1 << 16)
def constant(expression: Expression) -> Constant | None:
    """None if Java's compiler would not work it out."""
    match expression:
        case Literal(_, value):
            return value
        case Local(_, variable) | Field(_, None, variable):
            return variable.constant
        case Conversion(type_, operand) if is_primitive(type_) or type_ == STRING:
            return _cast(constant(operand), type_)
        case Unary(type_, symbol, operand) if (value := constant(operand)) is not None:
            return _cast(getattr(operator, _UNARY[symbol])(value), type_)
        case Binary(type_, symbol, left, right):
            first, second = constant(left), constant(right)
            return None if first is None or second is None else _cast(_apply(symbol, first, second, type_), type_)
        case Conditional(_, condition, then, otherwise) if None not in map(constant, (condition, then, otherwise)):
            return constant(then if constant(condition) else otherwise)
        case Concatenation(_, parts) if None not in map(constant, parts):
            return "".join(map(constant_text, parts))
    return None


def constant_text(expression: Expression) -> str:
    value = constant(expression)
    if isinstance(value, float):
        return float_to_string(value) if expression.type == FLOAT else double_to_string(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _cast(value: Constant | None, type_: Type) -> Constant | None:
    if value is None or type_ not in _CASTS:
        return value
    return _CASTS[type_](ord(value) if isinstance(value, str) else value)


def _apply(symbol: str, first: Constant, second: Constant, type_: Type) -> Constant | None:
    if symbol in _BINARY or isinstance(first, str) or isinstance(second, str):
        return getattr(operator, _BINARY[symbol])(first, second)
    if type_ in REAL:
        return fdiv(first, second) if symbol == "/" else rem(first, second)
    first, second = int(first), int(second)
    if symbol in "/%":
        return None if second == 0 else div(first, second) if symbol == "/" else rem(first, second)
    if symbol == ">>>":
        return (ushr64 if type_ == LONG else ushr32)(first, second)
    distance = second & (63 if type_ == LONG else 31)
    return first << distance if symbol == "<<" else first >> distance
