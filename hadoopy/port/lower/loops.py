"""Loops, and the jumps that Python's `break` and `continue` cannot make alone."""

from collections.abc import Callable

from hadoopy.port.lower import expressions, statements
from hadoopy.port.lower.facts import only_looks
from hadoopy.port.lower.frames import Frame, PythonLoop
from hadoopy.port.lower.ranges import Count
from hadoopy.port.print.code import Code, Line, literal, negated, operation
from hadoopy.port.resolve.counterparts import is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import BYTE, ArrayType, Variable
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Call, Expression, Field, Label, Local, Loop, walk


def loop(node: Loop, frame: Frame) -> list[Line]:
    def own_body() -> list[Line]:
        return statements.block(node.body, frame)

    count = frame.ranges.count(node)
    if count and _is_invariant(count.bound, node, frame):
        header = f"for {frame.locals[count.variable]} in {_range(count, frame)}"
        return _python_loop(header, PythonLoop(node.end, node.next), own_body, frame)
    start = statements.block(node.start, frame)
    condition = expressions.value(node.condition, frame) if node.condition else literal(True)
    # `continue` repeats the update, unless a `finally` has to come first or a test has to follow.
    is_guarded = node.update and any(isinstance(each, tree.Try | tree.Synchronized) for each in walk(*node.body))
    needs_block = node.next.is_used and (is_guarded or not node.tests_first)

    def whole_body() -> list[Line]:
        lines = once(node.next, own_body, frame) if needs_block else own_body()
        if needs_block or statements.completes(node.body):
            lines += statements.block(node.update, frame)
        if not node.tests_first and condition.text != "True":
            lines.append(Line(f"if {negated(condition)}", [Line("break")]))
        return lines

    python = PythonLoop(node.end, None if needs_block else node.next, node.update)
    hoisted, frame.function.hoisted = frame.function.hoisted, []  # the condition's, which may use what `start` declares
    return start + hoisted + _python_loop(f"while {condition if node.tests_first else True}", python, whole_body, frame)


def _range(count: Count, frame: Frame) -> Code:
    start, stop = expressions.value(count.start, frame), expressions.value(count.bound, frame)
    if count.includes_bound:
        onwards, back = ("+", "-") if count.step > 0 else ("-", "+")
        if isinstance(count.bound, tree.Literal) and isinstance(count.bound.value, int):
            stop = literal(count.bound.value + (1 if count.step > 0 else -1))
        elif stop.operation and stop.operation[1:] == (back, literal(1)):
            stop = stop.operation[0]
        else:
            stop = operation(stop, onwards, literal(1))
    range_ = frame.module.builtin("range")
    if count.step != 1:
        return range_(start, stop, literal(count.step))
    return range_(stop) if start.text == "0" else range_(start, stop)


def _is_invariant(bound: Expression, node: Loop, frame: Frame) -> bool:
    """Java tests the bound on each round, and `range` takes it once."""
    if constant(bound) is not None:
        return True
    inside = list(walk(*node.body))
    targets = [each.target for each in inside if isinstance(each, Assignment)]
    assigned = {target.variable for target in targets if isinstance(target, Local | Field)}
    calls = [each for each in inside if isinstance(each, Call) and not only_looks(each)]

    def may_change(part: tree.Tree) -> bool:
        match part:
            case Local(_, variable):
                return variable in assigned
            case Field(_, _, variable):
                return variable in assigned or (any(map(_runs_own_code, calls)) and not _is_set_once(variable, frame))
            case tree.Element():
                return bool(calls) or any(isinstance(each, tree.Element) and each.type == part.type for each in targets)
            case Call():
                return not only_looks(part) or any(_may_disturb(call, part) for call in calls)
        return isinstance(part, Assignment | tree.New | tree.SwitchValue)

    return not any(map(may_change, walk(bound)))


def _runs_own_code(call: Call) -> bool:
    is_function = call.through.name.startswith("java.util.function.") or call.through.simple_name == "Runnable"
    takes_lambda = any(isinstance(each, tree.Lambda) for each in call.arguments)
    return isinstance(call.through, SourceClass) or is_function or takes_lambda


def _is_set_once(field: Variable, frame: Frame) -> bool:
    """Whether it is final, or assigned only where Hadoop sets a task up."""

    def is_set_up(node: tree.Tree | None) -> bool:
        method = node.method if isinstance(node, tree.MethodBody) else None
        return method is not None and method.name in ("setup", "configure") and not frame.facts.calls.get(method)

    places = map(frame.facts.function_of, frame.facts.assignments.get(field, ()))
    return "final" in field.modifiers or all(map(is_set_up, places))


def _may_disturb(call: Call, look: Call) -> bool:
    """Nothing changes a string, and a collection's size is safe from Hadoop's methods and from those on text."""
    if not look.through.name.startswith("java.util."):
        return look.through is not STRING.cls
    return not (
        is_hadoops(call.through) or call.through.name.startswith(("java.lang.String", "java.io.", "java.text."))
    )


def for_each(node: tree.ForEach, frame: Frame) -> list[Line]:
    items = expressions.value(node.items, frame)
    if node.items.type == ArrayType(BYTE):
        items = frame.module.builtin("map")(frame.module.helper("int8"), items)
    header = f"for {frame.locals[node.variable]} in {items}"
    return _python_loop(header, PythonLoop(node.end, node.next), lambda: statements.block(node.body, frame), frame)


def once(end: Label, body: Callable[[], list[Line]], frame: Frame) -> list[Line]:
    """A block that can be left early."""
    return _python_loop("while True", PythonLoop(end), lambda: [*body(), Line("break")], frame)


def _python_loop(header: str, python: PythonLoop, body: Callable[[], list[Line]], frame: Frame) -> list[Line]:
    frame.function.loops.append(python)
    try:
        lines = [Line(header, body())]
    finally:
        frame.function.loops.pop()
    resets = [Line(f"{frame.flags[label]} = False") for label in python.passing]
    return resets + lines + [Line(f"if {frame.flags[label]}", _leave(label, frame)) for label in python.passing]


def with_jumps_held(final: list[tree.Statement], frame: Frame) -> list[Line]:
    """A `finally` block. A jump that is under way goes on only if the block reaches its end."""
    flags = [frame.flags[label] for each in frame.function.loops[-1:] for label in each.passing]
    held = {frame.temporary(f"held_{flag}"): flag for flag in flags}
    return [
        *(Line(f"{name}, {flag} = {flag}, False") for name, flag in held.items()),
        *statements.block(final, frame),
        *(Line(f"{flag} = {name}") for name, flag in held.items()),
    ]


def jump(label: Label, frame: Frame) -> list[Line]:
    """A jump past the innermost loop sets a flag, which each loop on the way tests at its end."""
    innermost = frame.function.loops[-1]
    if label in (innermost.end, innermost.next):
        return _leave(label, frame)
    if label not in frame.flags:
        frame.flags[label] = frame.temporary(label.name)
    return [Line(f"{frame.flags[label]} = True"), *_leave(label, frame)]


def _leave(label: Label, frame: Frame) -> list[Line]:
    innermost = frame.function.loops[-1]
    if label is innermost.next:
        return [*statements.block(innermost.update, frame), Line("continue")]
    if label is not innermost.end:
        innermost.passing[label] = None
    return [Line("break")]
