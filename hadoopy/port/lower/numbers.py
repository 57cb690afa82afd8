"""Java's arithmetic and conversions. Python's operators are used wherever the ranges show that they give the same."""

import attrs

from hadoopy.java.arithmetic import float32
from hadoopy.port.lower import expressions
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.ranges import FULL, RING, Span, signed
from hadoopy.port.print.code import SIGN, Code, literal, operation
from hadoopy.port.resolve.counterparts import is_hadoops
from hadoopy.port.resolve.model import BYTE, CHAR, DOUBLE, FLOAT, INT, LONG, SHORT, Type
from hadoopy.port.resolve.relations import REAL, WHOLE, is_primitive
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Binary, Call, Conversion, Element, Expression, Literal, Unary

WRAPPERS: dict[Type, str] = {BYTE: "int8", SHORT: "int16", INT: "int32", LONG: "int64"}
_EXACT_IN: dict[Type, Span] = {FLOAT: signed(25), DOUBLE: signed(54)}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def number(node: Literal, frame: Frame) -> Code:
    value, digits = node.value, node.text.lower().removesuffix("l")
    if isinstance(value, int) and digits.startswith(("0x", "0b")):
        written = Code(digits[:2] + digits[2:].upper().replace("__", "_"))
        return written if value >= 0 else frame.module.helper(WRAPPERS[node.type])(written)
    if isinstance(value, float) and node.type == FLOAT and value - value == 0:
        shortest = next(each for places in range(1, 18) if float32(each := float(f"{value:.{places}g}")) == value)
        if shortest != value and len(repr(value)) >= 10:  # `float32(0.1)` reads better than 0.10000000149011612
            return frame.module.helper("float32")(literal(shortest))
    return literal(value)


def arithmetic(node: Unary | Binary, frame: Frame) -> Code:
    if isinstance(node, Unary) and node.operator == "-" and isinstance(node.operand, Literal):
        return number(Literal(node.type, constant(node)), frame)
    if node.type in REAL:
        return _real(node, frame)
    if isinstance(node, Binary) and node.operator in ("+", "-") and frame.ranges.is_checked_sum(node):
        return operation(expressions.value(node.left, frame), node.operator, expressions.value(node.right, frame))
    code, fits = _whole(node, frame), frame.ranges.unwrapped(node).within(FULL[node.type])
    return code if fits else frame.module.helper(WRAPPERS[node.type])(code)


def last_bits(node: Expression, frame: Frame) -> Code:
    """A number that is right but for wrapping, which can wait for the end of the expression."""
    is_signed_literal = isinstance(node, Unary) and isinstance(node.operand, Literal)
    if isinstance(node, Unary | Binary) and node not in frame.replaced and not is_signed_literal:
        return _whole(node, frame)
    return expressions.value(node, frame)


def _whole(node: Unary | Binary, frame: Frame) -> Code:
    if isinstance(node, Unary):
        return _signed(node.operator, last_bits(node.operand, frame))
    symbol, ranges, helper = node.operator, frame.ranges, frame.module.helper
    if symbol == "&" and ranges.of(node.right).within(Span(0, 255)) and (stored := _stored_byte(node.left)):
        return operation(expressions.element(stored, frame), "&", expressions.value(node.right, frame))
    left = (last_bits if symbol in RING else expressions.value)(node.left, frame)
    right = (last_bits if symbol in RING and symbol != "<<" else expressions.value)(node.right, frame)
    is_positive = ranges.of(node.left).low >= 0
    if symbol == ">>>" and not is_positive:
        return helper("ushr64" if node.type == LONG else "ushr32")(left, right)
    if symbol in ("<<", ">>", ">>>"):
        mask = ranges.distance(node)
        distance = right if mask == ranges.of(node.right) else operation(right, "&", literal(mask.high))
        return operation(left, symbol[:2], distance)
    rounds_alike = is_positive and ranges.of(node.right).low >= 0
    if symbol in ("/", "%") and not (rounds_alike or _is_test_for_zero(node, frame)):
        return helper("div" if symbol == "/" else "rem")(left, right)
    return operation(left, "//" if symbol == "/" else symbol, right)


def _signed(sign: str, operand: Code) -> Code:
    return operand if sign == "+" else Code(sign + operand.at(SIGN + 1), SIGN)


def _stored_byte(node: Expression) -> Element | None:
    """Python's bytes have no sign, which is what `data[i] & 0xFF` asks for."""
    inner = node.operand if isinstance(node, Conversion) else None
    return inner if isinstance(inner, Element) and inner.type == BYTE else None


def _is_test_for_zero(node: Binary, frame: Frame) -> bool:
    test = frame.facts.parents.get(node)
    return (
        node.operator == "%"
        and isinstance(test, Binary)
        and test.operator in ("==", "!=")
        and constant(test.right) == 0
    )


def _real(node: Unary | Binary, frame: Frame) -> Code:
    if isinstance(node, Unary):
        return _signed(node.operator, expressions.value(node.operand, frame))
    left, right = _operands(node, frame)
    if node.operator == "%":
        return frame.module.helper("rem")(left, right)
    is_safe = node.operator != "/" or _is_never_zero(node.right, frame)
    code = operation(left, node.operator, right) if is_safe else frame.module.helper("fdiv")(left, right)
    return frame.module.helper("float32")(code) if node.type == FLOAT else code


def _is_never_zero(node: Expression, frame: Frame) -> bool:
    if isinstance(node, Conversion) and node.operand.type in WHOLE:
        return 0 not in frame.ranges.of(node.operand)
    return bool(constant(node))


def _operands(node: Binary, frame: Frame) -> tuple[Code, Code]:
    """Beside a float, Python converts a whole number by itself."""
    left, right = node.left, node.right
    if whole := _converted_alike(right, node, frame):
        right = whole
    elif whole := _converted_alike(left, node, frame):
        left = whole
    return expressions.value(left, frame), expressions.value(right, frame)


def _converted_alike(side: Expression, node: Binary, frame: Frame) -> Expression | None:
    """Python rounds it to a double for arithmetic, and does not round it for a comparison."""
    if not (isinstance(side, Conversion) and side.type in REAL and side.operand.type in WRAPPERS):
        return None
    is_exact = frame.ranges.of(side.operand).within(_EXACT_IN[side.type])
    return side.operand if is_exact or node.type == DOUBLE else None


def comparison(node: Binary, frame: Frame) -> Code:
    left, right = _operands(node, frame)
    code = operation(left, node.operator, right)
    if node.operator in _OPPOSITES and node.left.type not in REAL:  # nothing is less or more than NaN
        return attrs.evolve(code, opposite=operation(left, _OPPOSITES[node.operator], right))
    return code


def converted(node: Conversion, frame: Frame) -> Code:
    """From one primitive type to another."""
    operand, target, module = node.operand, node.type, frame.module
    source = operand.type
    is_literal = isinstance(operand.operand if isinstance(operand, Unary) else operand, Literal)
    if is_literal and source != CHAR and (target in REAL or constant(node) != constant(operand)):
        return number(Literal(target, constant(node)), frame)
    fits = source in WHOLE and frame.ranges.of(operand).within(FULL.get(target) or _EXACT_IN[target])
    is_narrowed = source in WHOLE and target in WHOLE and not fits
    code = last_bits(operand, frame) if is_narrowed else expressions.value(operand, frame)
    if source == CHAR:
        code = module.builtin("ord")(code)
    if target == CHAR:
        whole = module.helper("int32")(code) if source in REAL else code
        return module.builtin("chr")(whole if fits else operation(whole, "&", Code("0xFFFF")))
    if target in WRAPPERS:
        return code if fits else module.helper(WRAPPERS[target])(code)
    if target == FLOAT and not fits:
        return module.helper("float32")(code)
    return code if source == FLOAT else module.builtin("float")(code)


def box(node: Conversion, frame: Frame) -> Code:
    """A plain int counts as an Integer and a plain float as a Double, so the others are marked where that shows."""
    code, source, call = expressions.value(node.operand, frame), node.operand.type, frame.facts.parents.get(node)
    if source in (BYTE, SHORT, LONG):
        # The sign is what tells their hash codes and their hexadecimal digits apart.
        is_formatted = isinstance(call, Call) and call.method.name in ("format", "formatted", "printf")
        is_marked = frame.facts.tests_boxes or (
            frame.ranges.of(node.operand).low < 0 and (source == LONG or is_formatted)
        )
        return frame.module.lang(str(node.type))(code) if is_marked else code
    return frame.module.lang("Float")(code) if source == FLOAT else code


def unbox(node: Conversion, frame: Frame) -> Code:
    code, user = expressions.value(node.operand, frame), frame.facts.parents.get(node)
    while isinstance(user, Conversion) and is_primitive(user.type):
        user = frame.facts.parents.get(user)
    is_arithmetic = isinstance(user, Binary) and user.operator not in ("==", "!=", "&&", "||")
    if node.type == FLOAT and not is_arithmetic:
        return frame.module.builtin("float")(code)  # takes the mark off
    fails_anyway = is_arithmetic or (
        isinstance(user, Call) and is_hadoops(user.through) and user.through.name.endswith("Writable")
    )
    return code if fails_anyway or frame.never_null(node.operand) else frame.module.helper("not_null")(code)
