"""`switch`, as a statement and as a value, becomes `match`."""

import itertools

import attrs

from hadoopy.port.lower import expressions, loops, statements
from hadoopy.port.lower.comments import code_of
from hadoopy.port.lower.facts import declared_by
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import Code, Line, listed, literal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Case, Expression, Field, Jump, Label, Statement, Switch, walk


def switch(node: Switch, frame: Frame, yields_to: str = "") -> list[Line]:
    """`yields_to` is what goes before each value of a switch that gives one."""
    frame.function.yields_to[node.end] = yields_to
    selector = expressions.value(node.selector, frame)
    if not frame.never_null(node.selector):
        selector = frame.module.helper("not_null")(selector)
    runs = _runs(node.cases)
    if not runs:
        return [Line(f"_ = {selector}")]
    start = []
    if any(len(run) > 1 for run in runs):
        start = [Line(f"{(name := frame.temporary('selector'))} = {selector}")]
        selector = Code(name)
    for run in runs:
        run[-1] = attrs.evolve(run[-1], body=_without_last_jump(run[-1].body, node.end))
    runs.sort(key=lambda run: any(case.is_default for case in run))

    def match() -> list[Line]:
        return [Line(f"match {selector}", [_case(run, selector, frame) for run in runs])]

    inside = walk(*(statement for run in runs for case in run for statement in case.body))
    leaves_early = yields_to != "return " and any(
        isinstance(each, Jump) and each.label is node.end and not each.is_last for each in inside
    )
    return start + (loops.once(node.end, match, frame) if leaves_early else match())


def _runs(cases: list[Case]) -> list[list[Case]]:
    """Groups of cases in which each falls through to the next."""
    runs: list[list[Case]] = []
    for case in cases:
        if not runs or not statements.completes(runs[-1][-1].body):
            runs.append([case])
        elif code_of((last := runs[-1][-1]).body):
            runs[-1].append(case)
        else:
            runs[-1][-1] = Case(
                last.line, last.labels + case.labels, last.is_default or case.is_default, last.body + case.body
            )
    return runs


def _without_last_jump(body: list[Statement], end: Label) -> list[Statement]:
    code = code_of(body)
    match code[-1:]:
        case [Jump(line, label, value)] if label is end:
            replacement: list[Statement] = [Jump(line, label, value, is_last=True)] if value else []
        case [tree.If(line, condition, then, otherwise)]:
            replacement = [tree.If(line, condition, _without_last_jump(then, end), _without_last_jump(otherwise, end))]
        case _:
            return body
    at = body.index(code[-1])
    return body[:at] + replacement + body[at + 1 :]


def _case(run: list[Case], selector: Code, frame: Frame) -> Line:
    patterns = [[_pattern(label, frame) for label in case.labels] for case in run]
    lines: list[Line] = []
    has_default = False
    for number, case in enumerate(run):
        has_default |= case.is_default
        body = statements.block(case.body, frame)
        # It runs for its own labels and those above. From `default` on, that is all but the labels below.
        tested = list(itertools.chain(*(patterns[number + 1 :] if has_default else patterns[: number + 1])))
        if case is run[-1] or not tested:
            lines += body
        elif len(tested) == 1:
            lines.append(Line(f"if {selector} {'!=' if has_default else '=='} {tested[0]}", body))
        else:
            lines.append(Line(f"if {selector} {'not in' if has_default else 'in'} ({listed(tested)})", body))
    pattern = "_" if has_default else " | ".join(itertools.chain(*patterns))
    return Line(f"case {pattern}", lines, run[0].line)


def _pattern(label: Expression, frame: Frame) -> str:
    if not isinstance(label, Field):
        return literal(constant(label)).text
    owner = label.variable.owner
    if isinstance(owner, SourceClass):
        return frame.module.reference(owner).dot(frame.names.field(label.variable)).text
    return expressions.value(label, frame).text


def jump(node: Jump, frame: Frame) -> list[Line]:
    if node.value is None:
        return loops.jump(node.label, frame)
    prefix = frame.function.yields_to[node.label]
    line = Line(f"{prefix}{expressions.value(node.value, frame)}")
    return [line] if prefix == "return " or node.is_last else [line, *loops.jump(node.label, frame)]


def as_call(node: tree.SwitchValue, frame: Frame) -> Code:
    """Inside a larger expression, the switch is a function of its own."""
    inside = list(walk(node.switch))
    own = {variable for each in inside for variable in declared_by(each)}
    targets = (each.target for each in inside if isinstance(each, tree.Assignment))
    shared = sorted(
        {frame.locals[each.variable] for each in targets if isinstance(each, tree.Local) and each.variable not in own}
    )
    with frame.nested_function():
        body = statements.block([tree.Return(node.switch.line, node)], frame)
    name, declaration = frame.temporary("choose"), [Line(f"nonlocal {listed(shared)}")] if shared else []
    frame.function.hoisted.append(Line(f"def {name}()", declaration + body))
    return Code(name)()
