"""The body of a class: its fields, constructors, methods and nested classes, in the order of the source."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import attrs

from hadoopy.port.lower import constructors, expressions, functions, statements, statics
from hadoopy.port.lower.comments import Member, code_of, documentation, with_comments
from hadoopy.port.lower.facts import is_instance_initializer
from hadoopy.port.lower.frames import Frame, in_frame
from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import overrides_library
from hadoopy.port.print.code import Code, Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import has_member, is_hadoops
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, FLOAT, LONG, Method, Variable
from hadoopy.port.resolve.relations import boxed, is_primitive
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Call, ClassBody, Declaration, EnumConstant, Evaluation, MethodBody, Statement

T = TypeVar("T")
_ONLY_FOR_CLUSTERS = ("getLocationInfo", "getSplitHosts", "getBlockIndex")


class Body:
    """Lowers one class's members. Those of a local class share the frame of the method around it."""

    def __init__(
        self,
        node: ClassBody,
        module: Module,
        outer: Frame | None,
        write_class: Callable[[ClassBody, Member], list[Line]],
    ) -> None:
        self._node, self._cls, self._module, self._outer, self._write_class = node, node.cls, module, outer, write_class
        self._facts, self._names = module.known.facts, module.known.names
        self._members = with_comments(node.members)
        self._is_lazy, self._is_enum = statics.is_lazy(node.cls, self._facts), "enum" in node.cls.modifiers
        self._defined: set[Variable] = set()  # the static fields that the body can name so far
        self._overloads: dict[str, list[Member]] = {}
        for member in self._members:
            if isinstance(member.node, MethodBody):
                self._overloads.setdefault(self._name(member.node.method), []).append(member)

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for member in self._members:
            with self._module.noted((member.node or self._node).line):
                lines += self._member(member)
        if "record" in self._cls.modifiers:
            lines.append(self._framed([], self._components, is_static=False))
        return lines + (self._static_initializer() if self._is_lazy else [])

    def _member(self, member: Member) -> list[Line]:
        match member.node:
            case Declaration() as field if is_instance_initializer(field):  # its comments go to `__init__`
                return [] if self._facts.initializes_plainly(self._cls) else [self._default(field.variable)]
            case Declaration() as field:
                return member.around([self._field(field)])
            case EnumConstant() as constant:
                return member.around([self._constant(constant)])
            case MethodBody(method=method):
                overloads = self._overloads[self._name(method)]
                return self._method(method, overloads) if member is overloads[0] else []
            case ClassBody() as nested:
                return self._write_class(nested, member)
        return [] if member.node else member.around([])

    def _framed(self, roots: Sequence[tree.Tree], lower: Callable[[Frame], T], is_static: bool) -> T:
        def within(frame: Frame) -> T:
            with frame.entering(self._node, is_static):
                return lower(frame)

        return within(self._outer) if self._outer else in_frame(self._module, self._cls, roots, within)

    def _in_class_body(self, values: Sequence[tree.Expression]) -> list[Code]:
        def lower(frame: Frame) -> list[Code]:
            frame.class_fields = self._defined
            return [expressions.value(value, frame) for value in values]

        return self._framed(values, lower, is_static=True)

    def _field(self, node: Declaration) -> Line:
        field, module = node.variable, self._module
        if node.value is None or (self._is_lazy and field.constant is None):
            return self._default(field)
        (value,) = self._in_class_body([node.value])
        self._defined.add(field)
        if value.text.startswith("[") and not self._is_enum:
            return self._attribute(
                field, f": {module.imported('typing', 'ClassVar')}[{module.annotation(field.type)}]", value
            )
        return self._attribute(field, "", value)

    def _default(self, field: Variable) -> Line:
        """An instance's field too, until the instance has a value of its own."""
        annotation = self._module.annotation(field.type) + ("" if is_primitive(field.type) else " | None")
        return self._attribute(field, f": {annotation}", expressions.default_value(field.type))

    def _attribute(self, field: Variable, annotation: str, value: Code) -> Line:
        if self._is_enum:
            value = self._module.imported("enum", "nonmember")(value)
        return Line(f"{self._names.field(field)}{annotation} = {value}")

    def _constant(self, node: EnumConstant) -> Line:
        name = self._names.field(node.variable)
        if name != node.variable.name or name[0] == name[-1] == "_":
            raise Refusal(f"a Python enum cannot have a constant named {node.variable.name}")
        arguments = [] if self._is_lazy else self._in_class_body(node.call.arguments)
        return Line(f"{name} = ({arguments[0]},)" if len(arguments) == 1 else f"{name} = ({listed(arguments)})")

    def _name(self, method: Method) -> str:
        return constructors.name_of(method, self._module) if method.name == CONSTRUCTOR else self._names.method(method)

    def _method(self, first: Method, overloads: list[Member]) -> list[Line]:
        if "abstract" in first.modifiers and overrides_library(first):
            return []
        _check_is_called(first)
        name, docstring = self._name(first), documentation(*overloads)
        bodies = [self._with_initializers(each.node) for each in overloads if isinstance(each.node, MethodBody)]
        definition = self._framed(
            bodies, lambda frame: functions.method(name, bodies, docstring, frame), first.is_static
        )
        if name == "__init__" and constructors.is_inherited_anyway(first, definition):
            return overloads[0].around([])
        comments = [line for each in overloads[1:] for line in each.around([], has_docstring=True) if line.text]
        # Two interfaces may know one method by different Python names.
        aliases = [
            Line(f"{other} = {name}") for other in sorted(set(map(self._names.method, overridden(first))) - {name})
        ]
        return overloads[0].around([*comments, *self._decorators(first), definition, *aliases], has_docstring=True)

    def _decorators(self, method: Method) -> list[Line]:
        if method.name == CONSTRUCTOR and self._name(method) != "__init__" and not self._is_enum:
            return [Line(f"@{self._module.helper('constructor')}")]
        return [Line("@staticmethod")] if method.is_static else []

    def _with_initializers(self, node: MethodBody) -> MethodBody:
        """Unless it starts with `this(...)`, a constructor gives the fields their first values after `super(...)`."""
        if node.method.name != CONSTRUCTOR:
            return node
        at = 0
        match code_of(node.body):
            case [Evaluation(_, Call() as call) as first, *_] if call.method.name == CONSTRUCTOR:
                if call.through is self._cls:
                    return node
                at = node.body.index(first) + 1
        return attrs.evolve(node, body=[*node.body[:at], *self._initializers(is_instance_initializer), *node.body[at:]])

    def _initializers(self, is_wanted: Callable[[Statement], bool]) -> Iterator[Statement]:
        for member in self._members:
            if member.node is None or not is_wanted(member.node):
                continue
            comments = [each for each in member.before if each.text]
            match member.node:
                case Declaration(line, field, tree.Expression() as value):
                    assignment = Evaluation(line, tree.Assignment(field.type, self._own(field), value))
                    yield from [assignment] if field.is_static else [*comments, assignment, *member.after]
                case tree.Initializer(body=body):
                    yield from [*comments, *body, *member.after]
                case constant:
                    yield constant

    def _own(self, field: Variable) -> tree.Field:
        this = None if field.is_static else tree.This(self._cls.type, self._cls)
        return tree.Field(field.type, this, field, self._cls)

    def _static_initializer(self) -> list[Line]:
        body = list(self._initializers(statics.is_static_initializer))

        def lower(frame: Frame) -> Line:
            with frame.nested_function():
                return Line(f"def _initialize({frame.parameters([])}) -> None", statements.block(body, frame))

        return [Line(f"@{self._module.helper('static_initializer')}"), self._framed(body, lower, is_static=True)]

    def _components(self, frame: Frame) -> Line:
        """What a record's text, equality and hash are made from."""
        items = []
        for component in self._cls.components:
            value: tree.Expression = self._own(self._cls.fields[component.name])
            if value.type in (FLOAT, LONG):
                value = tree.Conversion(boxed(value.type), value)
            items.append(f"{literal(component.name)}: {expressions.value(value, frame)}")
        header = f"def components({frame.instance(self._cls)}) -> dict[str, object]"
        return Line(header, [Line(f"return {{{listed(items)}}}")])


def _check_is_called(method: Method) -> None:
    """An override of a method that hadoopy's class lacks would be passed over in silence."""
    owners = [each.owner for each in overridden(method) if is_hadoops(each.owner) and not each.owner.is_interface]
    has_it = any(has_member(cls, method.name) for cls in method.owner.ancestors if is_hadoops(cls))
    if owners and not has_it and method.name not in _ONLY_FOR_CLUSTERS:
        raise Refusal(f"hadoopy's {owners[0].simple_name} has no {method.name}, so this would never be called")
