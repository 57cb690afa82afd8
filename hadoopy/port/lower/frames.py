"""The state of lowering one member of a class, with the lambdas and local classes inside it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import attrs

from hadoopy.port.lower.facts import declared_by
from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import spelt, unused
from hadoopy.port.print.code import Code, Line, listed
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import Variable
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Expression, Label, Tree

T = TypeVar("T")
_RESERVED = {"self", "l", "I", "O"}  # linters take the last three for digits


@attrs.define
class PythonLoop:
    """What `break` and `continue` would mean here, and the jumps that have to go on from its end."""

    end: Label
    next: Label | None = None
    update: Sequence[tree.Statement] = ()
    passing: dict[Label, None] = attrs.Factory(dict)


@attrs.define
class Function:
    """What starts afresh in each Python function."""

    is_method: bool = True  # so that `super()` works in it
    hoisted: list[Line] = attrs.Factory(list)  # definitions that the statement in hand needs ahead of it
    loops: list[PythonLoop] = attrs.Factory(list)
    yields_to: dict[Label, str] = attrs.Factory(dict)  # `return ` or `x = `
    caught: Variable | None = None
    is_in_try: bool = False


class _Locals(dict[Variable, str]):
    def __missing__(self, variable: Variable) -> str:
        raise Refusal  # as its declaration was


class Frame:
    def __init__(self, module: Module, cls: SourceClass, roots: Sequence[Tree], avoid: set[str]) -> None:
        self.module, self.cls = module, cls
        self.facts, self.names = module.known.facts, module.known.names
        self.ranges, self.never_null = module.known.ranges, module.known.nulls.never
        self.function = Function()
        self.selves: dict[SourceClass, str] = {}
        self.bound: list[str] = []  # parameters that every method of the local class in hand ends with
        self.replaced: dict[Expression, Code] = {}  # by a name that holds the value
        self.class_fields: set[Variable] | None = None  # in a class's body: those that are defined so far
        self.flags: dict[Label, str] = {}
        self.locals = _Locals(self._name_locals(roots, avoid))
        self.taken = set(self.locals.values())
        self._avoid = avoid | self.taken

    def _name_locals(self, roots: Sequence[Tree], avoid: set[str]) -> dict[Variable, str]:
        """Variables of one name share it, as their scopes are apart. One that a closure keeps has a name to itself."""
        variables = [each for node in tree.walk(*roots) for each in declared_by(node) if not each.owner]
        reserved = avoid | _RESERVED
        taken = reserved | {each.name for each in variables}
        names: dict[Variable, str] = {}
        shared: dict[str, str] = {}
        for variable in sorted(variables, key=lambda each: each not in self.facts.captured):
            is_parameter = isinstance(self.facts.declarations[variable], tree.MethodBody | tree.Lambda)
            is_used = is_parameter or self.facts.reads.get(variable) or variable.name == "_"
            wanted = spelt(variable.name) if is_used else "_" + spelt(variable.name).lstrip("_")
            if wanted not in shared:
                is_free = wanted == variable.name and wanted not in reserved
                names[variable] = wanted if is_free else unused(wanted, taken)
                taken.add(names[variable])
                reserved.add(names[variable])
                if variable not in self.facts.captured:
                    shared[wanted] = names[variable]
            else:
                names[variable] = shared[wanted]
        return names

    def temporary(self, name: str) -> str:
        self.taken.add(name := unused(name, self._avoid))
        self._avoid.add(name)
        return name

    def annotated(self, parameters: list[Variable]) -> list[str]:
        return [f"{self.locals[each]}: {self.module.annotation(each.type)}" for each in parameters]

    def parameters(self, own: list[str]) -> str:
        """Those of a method of the class in hand."""
        return with_bound(own, self.bound)

    @contextlib.contextmanager
    def entering(self, node: tree.ClassBody, is_static: bool) -> Iterator[None]:
        """For one member. A local class calls its instance `this` if it also uses the `self` around it."""
        saved, cls = (self.cls, self.selves, self.class_fields), node.cls
        uses_outer = self.selves and any(
            isinstance(each, tree.This) and each.cls is not cls for each in tree.walk(node)
        )
        name = "this" + "_" * (len(self.selves) - 1) if uses_outer else "self"
        self.cls, self.selves, self.class_fields = cls, self.selves | ({} if is_static else {cls: name}), None
        try:
            yield
        finally:
            self.cls, self.selves, self.class_fields = saved

    @contextlib.contextmanager
    def nested_function(self, is_method: bool = False) -> Iterator[Function]:
        outer, self.function = self.function, Function(is_method)
        try:
            yield self.function
        finally:
            self.function = outer

    def instance(self, wanted: SourceClass) -> Code:
        """`this`, or the instance of a class around this one."""
        cls, code = self.cls, Code(self.selves.get(self.cls, ""))
        while cls is not wanted:
            if not isinstance(cls.outer, SourceClass) or not (cls.is_inner or cls.is_local):
                raise Refusal(f"there is no instance of {wanted.simple_name} here")
            code = Code(self.selves.get(cls.outer, "")) if cls.is_local else code.dot(outer_field(cls))
            cls = cls.outer
        if not code.text or code.text.startswith("."):
            raise Refusal("a static method has no instance")
        return code

    def bindings(self, closure: tree.Lambda | tree.ClassBody) -> list[str]:
        """Parameters whose defaults keep the present values of the loop's variables that the closure uses."""
        return [f"{self.locals[each]}={self.locals[each]}" for each in self.facts.to_bind.get(closure, ())]


def with_bound(parameters: list[str], bound: list[str]) -> str:
    star = ["*"] if bound and not any(each.startswith("*") for each in parameters) else []
    return listed(parameters + star + bound)


def outer_field(cls: SourceClass) -> str:
    """Where an inner class keeps its outer instance. Its superclass may keep another."""
    return "_outer" + "_" * sum(isinstance(each, SourceClass) and each.is_inner for each in cls.ancestors[1:])


def in_frame(module: Module, cls: SourceClass, roots: Sequence[Tree], lower: Callable[[Frame], T]) -> T:
    """Lowers a member, and does so again if one of its variables turns out to hide a global name that it needs."""
    avoid: set[str] = set()
    while True:
        frame, module.used = Frame(module, cls, roots, avoid), set()
        lowered = lower(frame)
        if not module.used & frame.taken:
            return lowered
        avoid |= module.used
