"""Assignments, as statements and inside expressions."""

import collections
from collections.abc import Iterator

from hadoopy.port.lower import classes, expressions, numbers, text
from hadoopy.port.lower.facts import has_effects, only_looks
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.ranges import FULL, Span, step_of
from hadoopy.port.print.code import BIT_OR, Code, Line, listed, literal, named, operation
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import BYTE, INT, LONG
from hadoopy.port.resolve.relations import WHOLE
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Binary, Element, Expression, Field, Local, walk


def statement(node: Assignment, frame: Frame) -> list[Line]:
    lines = []
    for part, name in _parts_to_keep(node, frame, _order_matters(node)):
        lines.append(Line(f"{name} = {expressions.value(part, frame)}"))
        frame.replaced[part] = Code(name)
    place = _place(node.target, frame)
    if appended := _appended(node, frame):
        return [*lines, Line(f"{place} += {text.concatenation(appended, frame)}")]
    stored = _stored(node, frame)
    if (
        stored.operation
        and stored.level >= BIT_OR
        and not _counts_rounds(node, frame)
        and node.is_compound | isinstance(node.target, Local)
    ):
        left, operator, right = stored.operation
        if left.text == place.text or node.is_compound and left.text == f"self.{place.text.rpartition('.')[2]}":
            return [*lines, Line(f"{place} {operator}= {right}")]
    return [*lines, Line(f"{place} = {stored}")] if stored.text != place.text else lines


def _counts_rounds(node: Assignment, frame: Frame) -> bool:
    """Linters would replace this `+= 1` by `enumerate`, which differs once the loop is left or continued."""
    facts, target = frame.facts, node.target
    around: tree.Tree | None = node
    while isinstance(around, Expression):
        around = facts.parents.get(around)
    loop = facts.parents.get(around) if around else None
    if not (
        isinstance(target, Local)
        and isinstance(loop, tree.ForEach | tree.Loop)
        and step_of(node.value, target.variable) == 1
    ):
        return False
    is_for = isinstance(loop, tree.ForEach) or frame.ranges.count(loop)
    return bool(is_for) and set(facts.reads[target.variable]) <= set(walk(loop))


def _appended(node: Assignment, frame: Frame) -> list[Expression]:
    """What `s += ...` adds, if Python's `+=` does the same."""
    parts = node.value.parts if isinstance(node.value, tree.Concatenation) and node.is_compound else []
    return parts[1:] if parts and frame.never_null(node.target) and not text.may_join_surrogates(parts, frame) else []


def with_value(node: Assignment, frame: Frame) -> Code:
    steps = []
    for part, name in _parts_to_keep(node, frame, False):
        steps.append(named(name, expressions.value(part, frame)))
        frame.replaced[part] = Code(name)
    target, helper = node.target, frame.module.helper
    match target:
        case Local():
            code = named(_place(target, frame).text, _stored(node, frame))
        case Field():
            code = helper("assign")(
                _owner(target, frame), literal(frame.names.field(target.variable)), _stored(node, frame)
            )
        case Element():
            code = helper("assign_item")(
                expressions.value(target.array, frame), expressions.position(target, frame), _stored(node, frame)
            )
            code = helper("int8")(code) if target.type == BYTE else code
    if node.is_postfix and isinstance(node.value, Binary) and node.type in (INT, LONG):
        code = operation(code, "-" if node.value.operator == "+" else "+", literal(1))
        code = code if _cannot_wrap(node, frame) else helper(numbers.WRAPPERS[node.type])(code)
    elif node.is_postfix:
        return Code(f"({listed([*steps, expressions.value(target, frame), code])})").item("-2")
    return Code(f"({listed([*steps, code])})").item("-1") if steps else code


def _cannot_wrap(node: Assignment, frame: Frame) -> bool:
    return frame.ranges.unwrapped(node.value).within(FULL[node.type])


def _parts(target: Expression) -> list[tuple[Expression, str]]:
    if isinstance(target, Element):
        return [(target.array, "array"), (target.position, "position")]
    return [(target.target, "owner")] if isinstance(target, Field) and target.target else []


def _parts_to_keep(node: Assignment, frame: Frame, order_matters: bool) -> Iterator[tuple[Expression, str]]:
    """The parts of the target that must be evaluated first and only once, with names for them."""
    parts = _parts(node.target)
    if order_matters or node.is_compound and any(has_effects(part) for part, _ in parts):
        changed = {
            each.target.variable
            for each in walk(node)
            if isinstance(each, Assignment) and isinstance(each.target, Local)
        }
        for part, name in parts:
            is_fixed = (
                isinstance(part, tree.This | tree.Literal) or isinstance(part, Local) and part.variable not in changed
            )
            if not is_fixed and part not in frame.replaced:
                yield part, frame.temporary(name)


def _order_matters(node: Assignment) -> bool:
    """Java evaluates the target's parts before the value, and Python after it."""
    parts = [part for part, _ in _parts(node.target)]
    if node.is_compound and not has_effects(node.value) or constant(node.value) is not None:
        return False
    read = [each for each in walk(*parts) if isinstance(each, Local | Field | Element | tree.Call)]
    for each in walk(node.value):
        if isinstance(each, Assignment) and read:
            return True
        if isinstance(each, tree.Call) and isinstance(each.through, SourceClass) and not all(map(_is_steady, read)):
            return True
    assigned = {
        each.target.variable for each in walk(*parts) if isinstance(each, Assignment) and isinstance(each.target, Local)
    }
    if any(isinstance(each, Local) and each.variable in assigned for each in walk(node.value)):
        return True
    reaches_further = any(
        isinstance(each, tree.Call)
        and not only_looks(each)
        or isinstance(each, Assignment)
        and not isinstance(each.target, Local)
        for each in walk(*parts)
    )
    return reaches_further and not isinstance(node.value, Local)


def _is_steady(node: Expression) -> bool:
    return isinstance(node, Local) or isinstance(node, Field) and "final" in node.variable.modifiers


def _place(target: Expression, frame: Frame) -> Code:
    if isinstance(target, Field):
        return _owner(target, frame).dot(frame.names.field(target.variable))
    return expressions.element(target, frame) if isinstance(target, Element) else expressions.value(target, frame)


def _owner(field: Field, frame: Frame) -> Code:
    owner = field.variable.owner
    if isinstance(owner, SourceClass):
        return expressions.value(field.target, frame) if field.target else classes.initialized(owner, frame)
    raise Refusal(f"hadoopy's {field.through.simple_name} has no field {field.variable.name} to assign to")


def _stored(node: Assignment, frame: Frame) -> Code:
    is_byte = isinstance(node.target, Element) and node.type == BYTE
    return unsigned(node.value, frame) if is_byte else expressions.value(node.value, frame)


def unsigned(byte: Expression, frame: Frame) -> Code:
    """As a bytearray holds it."""
    if isinstance(byte, Element):
        return expressions.element(byte, frame)
    if isinstance(byte, tree.Conversion) and byte.operand.type in numbers.WRAPPERS:
        byte = byte.operand
    if byte.type in WHOLE and frame.ranges.of(byte).within(Span(0, 255)):
        return expressions.value(byte, frame)
    return operation(numbers.last_bits(byte, frame), "&", Code("0xFF"))


def steps_taken_out(node: Expression, frame: Frame) -> tuple[list[Line], list[Line]]:
    """The `++i` and `i++` of a statement, as lines to go before and after it, where nothing can tell the difference."""
    before: list[Line] = []
    after: list[Line] = []
    steps = [each for each in _always_evaluated(node) if isinstance(each, Assignment) and each is not node]
    if steps and not frame.function.is_in_try:
        uses = collections.Counter(each.variable for each in walk(node) if isinstance(each, Local))
        for step in steps:
            if (
                isinstance(local := step.target, Local)
                and uses[local.variable] == 1
                and step_of(step.value, local.variable)
            ):
                (after if step.is_postfix else before).extend(statement(step, frame))
                frame.replaced[step] = expressions.value(local, frame)
    return before, after


def _always_evaluated(node: tree.Tree) -> Iterator[tree.Tree]:
    yield node
    is_lazy = isinstance(node, Binary) and node.operator in ("&&", "||")
    if not is_lazy and not isinstance(node, tree.Conditional | tree.Lambda | tree.SwitchValue | tree.ClassBody):
        for child in tree.children(node):
            yield from _always_evaluated(child)
