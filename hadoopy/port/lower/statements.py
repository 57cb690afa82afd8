"""Statements, apart from loops and switches."""

import re
from collections.abc import Iterable, Sequence

from hadoopy.port.lower import assignments, classes, constructors, expressions, lambdas, library, lists, loops, switches
from hadoopy.port.lower.comments import code_of, remarks
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.branches import branch, tidied
from hadoopy.port.print.code import Line, code_in, located, negated
from hadoopy.port.refusals import Refusal
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Comment, Expression, If, Local, Return, Statement


def block(statements: Iterable[Statement], frame: Frame) -> list[Line]:
    lines: list[Line] = []
    outer_hoisted = frame.function.hoisted
    for statement in statements:
        frame.function.hoisted, replaced = [], frame.replaced
        frame.replaced = dict(replaced)
        with frame.module.noted(statement.line):
            lowered = _statement(statement, frame)
            lines += located(frame.function.hoisted + lowered, statement.line)
        frame.replaced = replaced
    frame.function.hoisted = outer_hoisted
    return tidied(lines)


def _statement(node: Statement, frame: Frame) -> list[Line]:
    match node:
        case Comment():
            return remarks(node)
        case tree.Declaration(_, variable) if lists.is_plain(variable, frame.module.known):
            return [Line(f"{frame.locals[variable]} = []")]
        case tree.Declaration(_, variable, value):
            return _store(frame.locals[variable], value, frame) if value else []
        case tree.Evaluation(_, expression):
            return _evaluation(expression, frame)
        case Return(_, None):
            return [Line("return")]
        case Return(_, tree.SwitchValue(_, switch)):
            return switches.switch(switch, frame, "return ")
        case Return(_, Expression() as value):
            return [Line(f"return {expressions.value(value, frame)}")]
        case If():
            return _if(node, frame)
        case tree.Loop():
            return loops.loop(node, frame)
        case tree.ForEach():
            return loops.for_each(node, frame)
        case tree.Labeled(_, body, end):
            return loops.once(end, lambda: block(body, frame), frame) if end.is_used else block(body, frame)
        case tree.Jump():
            return switches.jump(node, frame)
        case tree.Switch():
            return switches.switch(node, frame)
        case tree.Throw(_, value):
            return [_throw(value, frame)]
        case tree.Try():
            return _try(node, frame)
        case tree.Synchronized(_, owner, body):
            return [
                Line(f"with {frame.module.helper('synchronized')(expressions.value(owner, frame))}", block(body, frame))
            ]
        case tree.ClassBody():
            return classes.local_class(node, frame)
        case tree.EnumConstant():
            return constructors.enum_constant(node, frame)
    raise AssertionError(node)


def _store(name: str, value: Expression, frame: Frame) -> list[Line]:
    if isinstance(value, tree.SwitchValue):
        return switches.switch(value.switch, frame, f"{name} = ")
    if isinstance(value, tree.Lambda):
        return [lambdas.stored(name, value, frame)]
    before, after = assignments.steps_taken_out(tree.Conversion(value.type, value), frame)
    return [*before, Line(f"{name} = {expressions.value(value, frame)}"), *after]


def _evaluation(node: Expression, frame: Frame) -> list[Line]:
    if isinstance(node, tree.Call) and constructors.is_needless(node, frame):
        return []
    match node:
        # Each case may assign the variable itself, unless a `finally` comes between the `yield` and the assignment.
        case Assignment(_, Local(_, variable), tree.SwitchValue() | tree.Lambda() as value) if not _has_try(value):
            return _store(frame.locals[variable], value, frame)
    before, after = assignments.steps_taken_out(node, frame)
    lines = (
        assignments.statement(node, frame)
        if isinstance(node, Assignment)
        else [Line(expressions.value(node, frame).text)]
    )
    return before + lines + after


def _has_try(node: tree.Tree) -> bool:
    return any(isinstance(each, tree.Try) for each in tree.walk(node))


def _if(node: If, frame: Frame) -> list[Line]:
    condition = expressions.value(node.condition, frame)
    then, otherwise = block(node.then, frame), block(node.otherwise, frame)
    if not otherwise and len(then) == 1 and condition.operation:
        left, _, right = condition.operation
        for kept, new in ((left, right), (right, left)):
            if then[0].text == f"{kept} = {new}" and (
                pick := expressions.extreme(node.condition, condition, new, kept, frame)
            ):
                return [Line(f"{kept} = {pick}")]
    if not then and otherwise:
        return [branch("if", negated(condition), otherwise)]
    first = otherwise[0] if len(node.otherwise) == 1 and isinstance(node.otherwise[0], If) and otherwise else None
    if first and first.test:
        return [
            branch("if", condition, then),
            branch("elif", first.test, first.body or [], first.origin),
            *otherwise[1:],
        ]
    return [branch("if", condition, then), *([Line("else", otherwise)] if otherwise else ())]


def _throw(value: Expression, frame: Frame) -> Line:
    if (
        isinstance(value, Local)
        and value.variable is frame.function.caught
        and not frame.facts.assignments.get(value.variable)
    ):
        return Line("raise")
    if not isinstance(value, tree.New):
        return Line(f"raise {expressions.value(value, frame)}")
    error, cause = constructors.without_cause(value, frame)
    return Line(f"raise {error} from {cause}" if cause else f"raise {error}")


def _try(node: tree.Try, frame: Frame) -> list[Line]:
    function = frame.function
    was_in_try, was_caught, function.is_in_try = function.is_in_try, function.caught, True
    try:
        opened = [_resource(each, frame) for each in node.resources]
        lines = block(node.body, frame)
        lines = [Line(f"with {', '.join(opened)}", lines)] if opened else lines
        if node.catches or node.final:
            lines = [Line("try", lines)]
        for catch in node.catches:
            function.caught = catch.variable
            lines.append(_catch(catch, frame))
        function.caught = None
        return lines + ([Line("finally", loops.with_jumps_held(node.final, frame))] if node.final else [])
    finally:
        function.is_in_try, function.caught = was_in_try, was_caught


def _resource(node: tree.Declaration, frame: Frame) -> str:
    if node.value is None:
        raise Refusal
    opened = frame.module.helper("resource")(expressions.value(node.value, frame))
    return f"{opened} as {frame.locals[node.variable]}" if frame.facts.reads.get(node.variable) else opened.text


def _catch(node: tree.Catch, frame: Frame) -> Line:
    body = block(node.body, frame)
    name = frame.locals[node.variable]
    name = f" as {name}" if any(re.search(rf"\b{name}\b", line.text) for line in code_in(body)) else ""
    return Line(f"except {library.caught_classes(node.classes, frame)}{name}", body, node.line)


def completes(statements: Sequence[Statement]) -> bool:
    """Whether control can reach the end. If in doubt, it can."""
    match code_of(statements)[-1:]:
        case [Return() | tree.Throw() | tree.Jump()]:
            return False
        case [If(_, _, then, otherwise)]:
            return completes(then) or completes(otherwise)
        case [tree.Try(_, _, body, catches, final)]:
            return completes(final) and (completes(body) or any(completes(each.body) for each in catches))
        case [tree.Loop(condition=condition, end=end)]:
            return end.is_used or (condition is not None and constant(condition) is not True)
    return True
