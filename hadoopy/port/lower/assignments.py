"""Assignments, as statements and inside expressions."""

import collections
from collections.abc import Iterator

from hadoopy.port.lower import expressions, numbers, statics, text
from hadoopy.port.lower.facts import has_effects, only_looks
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.ranges import FULL, Span, step_of
from hadoopy.port.print.code import BIT_OR, Code, Line, last_of, literal, named, operation
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import BYTE, INT, LONG, Variable
from hadoopy.port.resolve.relations import WHOLE
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Binary, Call, Element, Expression, Field, Local, walk


def statement(node: Assignment, frame: Frame) -> list[Line]:
    lines = [Line(f"{name} = {code}") for name, code in _kept_parts(node, frame, _order_matters(node))]
    place = _place(node.target, frame)
    if appended := _appended(node, frame):
        return [*lines, Line(f"{place} += {text.concatenation(appended, frame)}")]
    stored = _stored(node, frame)
    if stored.operation and stored.level >= BIT_OR and not _counts_rounds(node, frame):
        left, operator, right = stored.operation
        is_static = isinstance(node.target, Field) and node.target.target is None  # and may be read through `self`
        read = expressions.value(node.target, frame) if is_static else place
        if left.text == read.text and (node.is_compound or isinstance(node.target, Local)):
            return [*lines, Line(f"{place} {operator}= {right}")]
    return [*lines, Line(f"{place} = {stored}")] if stored.text != place.text else lines


def _counts_rounds(node: Assignment, frame: Frame) -> bool:
    """Linters would replace this `+= 1` by `enumerate`, which differs once the loop is left or continued."""
    facts, target = frame.facts, node.target
    if not isinstance(target, Local) or step_of(node.value, target.variable) != 1:
        return False
    around: tree.Tree = node
    while isinstance(around, Expression):
        around = facts.parents[around]
    loop = facts.parents[around]
    is_for = isinstance(loop, tree.ForEach) or frame.ranges.count(loop) is not None
    return is_for and set(facts.reads[target.variable]) <= set(walk(loop))


def _appended(node: Assignment, frame: Frame) -> list[Expression]:
    """What `s += ...` adds, if Python's `+=` does the same."""
    parts = node.value.parts if isinstance(node.value, tree.Concatenation) and node.is_compound else []
    return parts[1:] if parts and frame.never_null(node.target) and not text.may_join_surrogates(parts, frame) else []


def with_value(node: Assignment, frame: Frame) -> Code:
    steps = [named(name, code) for name, code in _kept_parts(node, frame, order_matters=False)]
    code = _assigning(node, frame)
    if not node.is_postfix:
        return last_of([*steps, code])
    if not (isinstance(node.value, Binary) and node.type in (INT, LONG)):
        return last_of([*steps, expressions.value(node.target, frame), code], -2)
    old = operation(code, "-" if node.value.operator == "+" else "+", literal(1))
    can_wrap = not frame.ranges.unwrapped(node.value).within(FULL[node.type])
    return last_of([*steps, frame.module.helper(numbers.WRAPPERS[node.type])(old) if can_wrap else old])


def _assigning(node: Assignment, frame: Frame) -> Code:
    """Has the new value."""
    target, helper = node.target, frame.module.helper
    if isinstance(target, Field):
        return helper("assign")(
            _owner(target, frame), literal(frame.names.field(target.variable)), _stored(node, frame)
        )
    if isinstance(target, Element):
        array, position = expressions.value(target.array, frame), expressions.position(target, frame)
        code = helper("assign_item")(array, position, _stored(node, frame))
        return helper("int8")(code) if target.type == BYTE else code
    return named(_place(target, frame).text, _stored(node, frame))


def _parts(target: Expression) -> dict[Expression, str]:
    """What has to be evaluated to find the place, with a name for each."""
    if isinstance(target, Element):
        return {target.array: "array", target.position: "position"}
    return {target.target: "owner"} if isinstance(target, Field) and target.target else {}


def _kept_parts(node: Assignment, frame: Frame, order_matters: bool) -> Iterator[tuple[str, Code]]:
    """The parts that must be evaluated first and only once. From here on, their names stand for them."""
    parts = _parts(node.target)
    if not (order_matters or (node.is_compound and has_effects(*parts))):
        return
    changed = _assigned_locals(node)
    for part, wanted in parts.items():
        is_fixed = (
            part.variable not in changed if isinstance(part, Local) else isinstance(part, tree.This | tree.Literal)
        )
        if not is_fixed and part not in frame.replaced:
            name = frame.temporary(wanted)
            yield name, expressions.value(part, frame)
            frame.replaced[part] = Code(name)


def _assigned_locals(*nodes: Expression) -> set[Variable]:
    targets = (each.target for each in walk(*nodes) if isinstance(each, Assignment))
    return {target.variable for target in targets if isinstance(target, Local)}


def _order_matters(node: Assignment) -> bool:
    """Java evaluates the target's parts before the value, and Python after it."""
    if constant(node.value) is not None or (node.is_compound and not has_effects(node.value)):
        return False
    parts = _parts(node.target)
    in_parts, in_value = list(walk(*parts)), list(walk(node.value))
    # Could the value change what the parts read?
    read = [each for each in in_parts if isinstance(each, Local | Field | Element | Call)]
    runs_own_code = any(isinstance(each, Call) and isinstance(each.through, SourceClass) for each in in_value)
    if (read and any(isinstance(each, Assignment) for each in in_value)) or (
        runs_own_code and not all(map(_is_steady, read))
    ):
        return True
    # Could the parts change what the value reads?
    if _assigned_locals(*parts) & {each.variable for each in in_value if isinstance(each, Local)}:
        return True
    return not isinstance(node.value, Local) and any(map(_changes_objects, in_parts))


def _changes_objects(node: tree.Tree) -> bool:
    if isinstance(node, Assignment):
        return not isinstance(node.target, Local)
    return isinstance(node, Call) and not only_looks(node)


def _is_steady(node: Expression) -> bool:
    return isinstance(node, Local) or (isinstance(node, Field) and "final" in node.variable.modifiers)


def _place(target: Expression, frame: Frame) -> Code:
    if isinstance(target, Field):
        return _owner(target, frame).dot(frame.names.field(target.variable))
    return expressions.element(target, frame) if isinstance(target, Element) else expressions.value(target, frame)


def _owner(field: Field, frame: Frame) -> Code:
    owner = field.variable.owner
    if isinstance(owner, SourceClass):
        return expressions.value(field.target, frame) if field.target else statics.initialized(owner, frame)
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
            local = step.target
            if isinstance(local, Local) and uses[local.variable] == 1 and step_of(step.value, local.variable):
                (after if step.is_postfix else before).extend(statement(step, frame))
                frame.replaced[step] = expressions.value(local, frame)
    return before, after


def _always_evaluated(node: tree.Tree) -> Iterator[tree.Tree]:
    yield node
    is_lazy = isinstance(node, Binary) and node.operator in ("&&", "||")
    if not is_lazy and not isinstance(node, tree.Conditional | tree.Lambda | tree.SwitchValue | tree.ClassBody):
        for child in tree.children(node):
            yield from _always_evaluated(child)
