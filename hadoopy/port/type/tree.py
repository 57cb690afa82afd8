"""The typed tree. Every name in it is resolved, and every conversion is a node of its own."""

from collections.abc import Iterator
from typing import TypeAlias

import attrs

from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import Class, Constant, Method, Type, Variable


@attrs.define(eq=False)
class Expression:
    type: Type


@attrs.define(eq=False)
class Literal(Expression):
    value: Constant | None
    text: str = ""  # as the source spells a number


@attrs.define(eq=False)
class ClassLiteral(Expression):
    named: Type


@attrs.define(eq=False)
class This(Expression):
    cls: SourceClass


@attrs.define(eq=False)
class Local(Expression):
    variable: Variable


@attrs.define(eq=False)
class Field(Expression):
    target: Expression | None
    variable: Variable
    through: Class  # the class that the source reaches it by


@attrs.define(eq=False)
class Element(Expression):
    array: Expression
    position: Expression


@attrs.define(eq=False)
class Length(Expression):
    array: Expression


@attrs.define(eq=False)
class Call(Expression):
    """Also `this(...)` and `super(...)`. An inner class's constructor takes the outer instance first."""

    target: Expression | None
    method: Method
    arguments: list[Expression]
    through: Class
    is_super: bool = False
    spreads: bool = False  # the last argument is an array that a library's varargs take


@attrs.define(eq=False)
class New(Expression):
    call: Call
    body: "ClassBody | None" = None


@attrs.define(eq=False)
class NewArray(Expression):
    lengths: list[Expression]
    items: list[Expression]


@attrs.define(eq=False)
class Unary(Expression):
    operator: str
    operand: Expression


@attrs.define(eq=False)
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@attrs.define(eq=False)
class Concatenation(Expression):
    parts: list[Expression]


@attrs.define(eq=False)
class Conversion(Expression):
    """Between primitives, into or out of a box, or a cast of a reference."""

    operand: Expression


@attrs.define(eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@attrs.define(eq=False)
class InstanceOf(Expression):
    operand: Expression
    tested: Type
    binding: Variable | None


@attrs.define(eq=False)
class Assignment(Expression):
    """In `x += 1` and `x++`, the value holds the very node that is the target."""

    target: Expression
    value: Expression
    is_compound: bool = False
    is_postfix: bool = False


@attrs.define(eq=False)
class Lambda(Expression):
    """Also a method reference, whose `receiver` is evaluated once."""

    parameters: list[Variable]
    body: list["Statement"]
    method: Method
    receiver: "Declaration | None" = None
    is_reference: bool = False


@attrs.define(eq=False)
class SwitchValue(Expression):
    switch: "Switch"


@attrs.define(eq=False)
class Label:
    """A place that `break`, `continue` or `yield` leads to."""

    name: str
    is_used: bool = False


@attrs.define(eq=False)
class Statement:
    line: int


@attrs.define(eq=False)
class Comment(Statement):
    """Without text, it is a blank line."""

    text: str
    is_trailing: bool = False


@attrs.define(eq=False)
class Declaration(Statement):
    """Of a local variable or a field."""

    variable: Variable
    value: Expression | None


@attrs.define(eq=False)
class Evaluation(Statement):
    expression: Expression


@attrs.define(eq=False)
class If(Statement):
    condition: Expression
    then: list[Statement]
    otherwise: list[Statement]


@attrs.define(eq=False)
class Loop(Statement):
    start: list[Statement]
    condition: Expression | None
    body: list[Statement]
    update: list[Statement]
    tests_first: bool
    end: Label
    next: Label


@attrs.define(eq=False)
class ForEach(Statement):
    variable: Variable
    items: Expression
    body: list[Statement]
    end: Label
    next: Label


@attrs.define(eq=False)
class Case(Statement):
    """It falls through to the next, unless it ends in a jump."""

    labels: list[Expression]
    is_default: bool
    body: list[Statement]


@attrs.define(eq=False)
class Switch(Statement):
    selector: Expression
    cases: list[Case]
    end: Label


@attrs.define(eq=False)
class Labeled(Statement):
    body: list[Statement]
    end: Label


@attrs.define(eq=False)
class Jump(Statement):
    """`break`, `continue` or, with a value, `yield`."""

    label: Label
    value: Expression | None = None
    is_last: bool = False  # a `yield` that ends its case has nothing to jump over


@attrs.define(eq=False)
class Return(Statement):
    value: Expression | None


@attrs.define(eq=False)
class Throw(Statement):
    value: Expression


@attrs.define(eq=False)
class Catch(Statement):
    classes: list[Class]
    variable: Variable
    body: list[Statement]


@attrs.define(eq=False)
class Try(Statement):
    resources: list[Declaration]
    body: list[Statement]
    catches: list[Catch]
    final: list[Statement]


@attrs.define(eq=False)
class Synchronized(Statement):
    owner: Expression
    body: list[Statement]


@attrs.define(eq=False)
class MethodBody(Statement):
    method: Method
    body: list[Statement]


@attrs.define(eq=False)
class Initializer(Statement):
    is_static: bool
    body: list[Statement]


@attrs.define(eq=False)
class EnumConstant(Statement):
    variable: Variable
    call: Call
    body: "ClassBody | None"


@attrs.define(eq=False)
class ClassBody(Statement):
    cls: SourceClass
    members: list[Statement]


Tree: TypeAlias = Expression | Statement


def children(node: Tree) -> Iterator[Tree]:
    # The target of a compound assignment is inside its value.
    for name in ["value"] if isinstance(node, Assignment) and node.is_compound else node.__match_args__[1:]:
        value = getattr(node, name)
        for each in value if isinstance(value, list) else (value,):
            if isinstance(each, Expression | Statement):
                yield each


def walk(*roots: Tree) -> Iterator[Tree]:
    """The nodes and everything below them, in the order of the source."""
    pending = list(reversed(roots))
    while pending:
        yield (node := pending.pop())
        pending += reversed(list(children(node)))
