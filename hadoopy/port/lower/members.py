"""The body of a class: its fields, constructors, methods and nested classes, in the order of the source."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import attrs

from hadoopy.port.lower import classes, expressions, functions, statements, statics
from hadoopy.port.lower.facts import is_instance_initializer
from hadoopy.port.lower.frames import Frame, in_frame
from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import overrides_library
from hadoopy.port.parse import literals
from hadoopy.port.print.code import Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import has_member, is_hadoops
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, FLOAT, LONG, Method, Variable
from hadoopy.port.resolve.relations import boxed, is_primitive
from hadoopy.port.type import tree
from hadoopy.port.type.tree import ClassBody, Comment, Declaration, EnumConstant, MethodBody, Statement

T = TypeVar("T")
_ONLY_FOR_CLUSTERS = ("getLocationInfo", "getSplitHosts", "getBlockIndex")


@attrs.frozen
class Member:
    """A member, with the comments that stand above it and at the end of its line."""

    before: list[Comment]
    node: Statement | None
    after: list[Comment] = attrs.Factory(list)

    def around(self, lines: list[Line], skip: Comment | None = None) -> list[Line]:
        before = [line for each in self.before if each is not skip for line in statements.remark(each)]
        return (
            before
            + statements.located(lines, self.node.line if self.node else 0)
            + [line for each in self.after for line in statements.remark(each)]
        )

    @property
    def javadoc(self) -> Comment | None:
        last = next((each for each in reversed(self.before) if each.text), None)
        return last if last and last.text.startswith("/**") else None

    @property
    def documentation(self) -> str:
        return literals.comment(self.javadoc.text) if self.javadoc else ""


def with_comments(nodes: Sequence[Statement]) -> list[Member]:
    members: list[Member] = []
    comments: list[Comment] = []
    for node in nodes:
        if not isinstance(node, Comment):
            members.append(Member(comments, node))
            comments = []
        elif node.is_trailing and members and not comments:
            members[-1].after.append(node)
        else:
            comments.append(node)
    return [*members, Member(comments, None)]


def _check_is_called(method: Method) -> None:
    """An override of a method that hadoopy's class lacks would be passed over in silence."""
    owners = [each.owner for each in overridden(method) if is_hadoops(each.owner) and not each.owner.is_interface]
    has_it = any(has_member(cls, method.name) for cls in method.owner.ancestors if is_hadoops(cls))
    if owners and not has_it and method.name not in _ONLY_FOR_CLUSTERS:
        raise Refusal(f"hadoopy's {owners[0].simple_name} has no {method.name}, so this would never be called")


class Body:
    """Lowers one class's members. Those of a local class share the frame of the method around it."""

    def __init__(
        self, node: ClassBody, module: Module, outer: Frame | None, nested: Callable[[Member], list[Line]]
    ) -> None:
        self._node, self._cls, self._module, self._outer, self._nested = node, node.cls, module, outer, nested
        self._facts = module.known.facts
        self._members = with_comments(node.members)
        self._is_lazy, self._is_enum = statics.is_lazy(node.cls, self._facts), "enum" in node.cls.modifiers
        self._defined: set[Variable] = set()
        self._overloads: dict[str, list[Member]] = {}
        for member in self._members:
            if isinstance(member.node, MethodBody):
                self._overloads.setdefault(self._name(member.node.method), []).append(member)

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for member in self._members:
            with self._cls.unit.program.refusals.noted(self._cls.unit.file.path, (member.node or self._node).line):
                lines += self._member(member)
        if "record" in self._cls.modifiers:
            lines += self._framed([], self._components, False)
        return lines + (self._static_initializer() if self._is_lazy else [])

    def _name(self, method: Method) -> str:
        return (
            classes.constructor_name(method, self._module)
            if method.name == CONSTRUCTOR
            else self._module.known.names.method(method)
        )

    def _framed(self, roots: Sequence[tree.Tree], lower: Callable[[Frame], T], is_static: bool) -> T:
        def within(frame: Frame) -> T:
            saved = frame.cls, frame.selves, frame.class_fields
            frame.cls, frame.class_fields = self._cls, None
            frame.selves = frame.selves | ({} if is_static else {self._cls: classes.self_name(self._node, frame)})
            try:
                return lower(frame)
            finally:
                frame.cls, frame.selves, frame.class_fields = saved

        return within(self._outer) if self._outer else in_frame(self._module, self._cls, roots, within)

    def _member(self, member: Member) -> list[Line]:
        match member.node:
            case Declaration() as field:
                return self._field(member, field)
            case EnumConstant() as constant:
                return member.around([self._constant(constant)])
            case MethodBody(method=method):
                overloads = self._overloads[self._name(method)]
                return self._method(self._name(method), overloads) if member is overloads[0] else []
            case ClassBody():
                return self._nested(member)
        return [] if member.node else member.around([])

    def _in_class_body(self, values: Sequence[tree.Expression]) -> list[str]:
        def lower(frame: Frame) -> list[str]:
            frame.class_fields = self._defined
            return [expressions.value(value, frame).text for value in values]

        return self._framed(values, lower, is_static=True)

    def _field(self, member: Member, node: Declaration) -> list[Line]:
        field, module = node.variable, self._module
        name = module.known.names.field(field)
        if field.is_static and node.value and (field.constant is not None or not self._is_lazy):
            (value,) = self._in_class_body([node.value])
            self._defined.add(field)
            annotation = (
                f": {module.imported('typing', 'ClassVar')}[{module.annotation(field.type)}]"
                if value.startswith("[") and not self._is_enum
                else ""
            )
        else:
            is_set_first = is_instance_initializer(node) and self._facts.initializes_plainly(self._cls)
            if is_set_first:
                return []
            value = expressions.default_value(field.type).text
            annotation = f": {module.annotation(field.type)}{'' if is_primitive(field.type) else ' | None'}"
        if self._is_enum:
            value = module.imported("enum", "nonmember")(value).text
        line = Line(f"{name}{annotation} = {value}")
        return [line] if is_instance_initializer(node) else member.around([line])

    def _constant(self, node: EnumConstant) -> Line:
        name = self._module.known.names.field(node.variable)
        if name != node.variable.name or name.startswith("_") and name.endswith("_"):
            raise Refusal(f"a Python enum cannot have a constant named {node.variable.name}")
        arguments = [] if self._is_lazy else self._in_class_body(node.call.arguments)
        return Line(f"{name} = ({listed(arguments)}{',' * (len(arguments) == 1)})")

    def _method(self, name: str, overloads: list[Member]) -> list[Line]:
        bodies = [self._with_initializers(each.node) for each in overloads if isinstance(each.node, MethodBody)]
        method, module = bodies[0].method, self._module
        if "abstract" in method.modifiers and overrides_library(method):
            return []
        _check_is_called(method)
        documentation = "\n\n".join(filter(None, (each.documentation for each in overloads)))
        definition = self._framed(
            bodies, lambda frame: functions.method(name, bodies, documentation, frame), method.is_static
        )
        if (
            method.name == CONSTRUCTOR
            and name == "__init__"
            and len(bodies) == 1
            and classes.is_inherited_anyway(bodies[0], definition)
        ):
            return [line for each in overloads for line in each.around([])]
        is_named = method.name == CONSTRUCTOR and name != "__init__" and not self._is_enum
        decorators = ["@staticmethod"] if method.is_static else [f"@{module.helper('constructor')}"] if is_named else []
        other_names = {module.known.names.method(each) for each in overridden(method)} - {name}
        comments = [line for each in overloads[1:] for line in each.around([], each.javadoc) if line.text]
        lines = [
            *comments,
            *map(Line, decorators),
            definition,
            *(Line(f"{other} = {name}") for other in sorted(other_names)),
        ]
        return overloads[0].around(lines, overloads[0].javadoc)

    def _with_initializers(self, node: MethodBody) -> MethodBody:
        """Unless it starts with `this(...)`, a constructor gives the fields their first values after `super(...)`."""
        if node.method.name != CONSTRUCTOR:
            return node
        first = next(iter(statements.code_of(node.body)), None)
        call = first.expression if isinstance(first, tree.Evaluation) else None
        if not isinstance(call, tree.Call) or call.method.name != CONSTRUCTOR:
            at = 0
        elif call.through is self._cls:
            return node
        else:
            at = node.body.index(first) + 1 if first else 0
        return attrs.evolve(node, body=[*node.body[:at], *self._initializers(is_instance_initializer), *node.body[at:]])

    def _initializers(self, is_wanted: Callable[[Statement], bool]) -> Iterator[Statement]:
        for member in self._members:
            node = member.node
            if node is None or not is_wanted(node):
                continue
            has_own_line = isinstance(node, EnumConstant) or isinstance(node, Declaration) and node.variable.is_static
            yield from () if has_own_line else (each for each in member.before if each.text)
            if isinstance(node, Declaration) and node.value:
                yield tree.Evaluation(
                    node.line, tree.Assignment(node.variable.type, self._own(node.variable), node.value)
                )
            else:
                yield from node.body if isinstance(node, tree.Initializer) else [node]
            yield from () if has_own_line else member.after

    def _own(self, field: Variable) -> tree.Field:
        return tree.Field(
            field.type, None if field.is_static else tree.This(self._cls.type, self._cls), field, self._cls
        )

    def _static_initializer(self) -> list[Line]:
        body = list(self._initializers(statics.is_static_initializer))

        def lower(frame: Frame) -> list[Line]:
            with frame.nested_function():
                header = f"def _initialize({listed(functions.with_bound([], frame.bound))}) -> None"
                return [
                    Line(f"@{self._module.helper('static_initializer')}"),
                    Line(header, statements.block(body, frame)),
                ]

        return self._framed(body, lower, is_static=True)

    def _components(self, frame: Frame) -> list[Line]:
        items = []
        for component in self._cls.components:
            value: tree.Expression = self._own(self._cls.fields[component.name])
            if value.type in (FLOAT, LONG):
                value = tree.Conversion(boxed(value.type), value)
            items.append(f"{literal(component.name)}: {expressions.value(value, frame)}")
        return [
            Line(
                f"def components({frame.selves[self._cls]}) -> dict[str, object]", [Line(f"return {{{listed(items)}}}")]
            )
        ]
