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
from hadoopy.port.resolve.model import BYTE, ArrayType
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Call, Expression, Field, Label, Local, Loop, walk


def loop(node: Loop, frame: Frame) -> list[Line]:
    count = frame.ranges.count(node)
    if count and _is_invariant(count.bound, node, frame):
        header = f"for {frame.locals[count.variable]} in {_range(count, frame)}"
        return _python_loop(header, PythonLoop(node.end, node.next), lambda: statements.block(node.body, frame), frame)
    start = statements.block(node.start, frame)
    condition = expressions.value(node.condition, frame) if node.condition else literal(True)
    # `continue` repeats the update, unless a `finally` has to come first or a test has to follow.
    is_guarded = node.update and any(isinstance(each, tree.Try | tree.Synchronized) for each in walk(*node.body))
    needs_block = node.next.is_used and (is_guarded or not node.tests_first)

    def body() -> list[Line]:
        lines = (
            once(node.next, lambda: statements.block(node.body, frame), frame)
            if needs_block
            else statements.block(node.body, frame)
        )
        test = (
            [] if node.tests_first or condition.text == "True" else [Line(f"if {negated(condition)}", [Line("break")])]
        )
        return (
            lines
            + (statements.block(node.update, frame) if needs_block or statements.completes(node.body) else [])
            + test
        )

    python = PythonLoop(node.end, None if needs_block else node.next, node.update)
    hoisted, frame.function.hoisted = frame.function.hoisted, []
    return start + hoisted + _python_loop(f"while {condition if node.tests_first else True}", python, body, frame)


def _range(count: Count, frame: Frame) -> Code:
    start, stop = expressions.value(count.start, frame), expressions.value(count.bound, frame)
    if count.includes_bound:
        further = 1 if count.step > 0 else -1
        if isinstance(count.bound, tree.Literal) and isinstance(count.bound.value, int):
            stop = literal(count.bound.value + further)
        elif stop.operation and stop.operation[1:] == ("-" if further > 0 else "+", literal(1)):
            stop = stop.operation[0]
        else:
            stop = operation(stop, "+" if further > 0 else "-", literal(1))
    arguments = (
        [start, stop, literal(count.step)] if count.step != 1 else [stop] if start.text == "0" else [start, stop]
    )
    return frame.module.builtin("range")(*arguments)


def _is_invariant(bound: Expression, node: Loop, frame: Frame) -> bool:
    """Java tests the bound on each round, and `range` takes it once."""
    if constant(bound) is not None:
        return True
    inside = list(walk(*node.body))
    targets = [each.target for each in inside if isinstance(each, Assignment)]
    assigned = {target.variable for target in targets if isinstance(target, Local | Field)}
    changing = [each for each in inside if isinstance(each, Call) and not only_looks(each)]
    runs_own_code = any(
        isinstance(each.through, SourceClass) or any(isinstance(argument, tree.Lambda) for argument in each.arguments)
        for each in changing
    )
    for part in walk(bound):
        match part:
            case Local(_, variable) | Field(_, _, variable) if variable in assigned:
                return False
            case Field(_, _, variable) if (
                "final" not in variable.modifiers and runs_own_code and not _is_set_up_once(part, frame)
            ):
                return False
            case tree.Element() if (
                runs_own_code
                or changing
                or any(isinstance(target, tree.Element) and target.type == part.type for target in targets)
            ):
                return False
            case Call() if (
                not only_looks(part)
                or part.through is not STRING.cls
                and any(_may_change(each, part) for each in changing)
            ):
                return False
            case Assignment() | tree.New() | tree.SwitchValue():
                return False
    return True


def _is_set_up_once(field: Field, frame: Frame) -> bool:
    """Whether it is assigned only where Hadoop sets a task up."""
    for assignment in frame.facts.assignments.get(field.variable, ()):
        node = frame.facts.function_of(assignment)
        if (
            not isinstance(node, tree.MethodBody)
            or node.method.name not in ("setup", "configure")
            or frame.facts.calls.get(node.method)
        ):
            return False
    return True


def _may_change(call: Call, looked_at: Call) -> bool:
    """A collection's size is safe from Hadoop's methods and from those of strings' builders."""
    if not looked_at.through.name.startswith("java.util."):
        return True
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
