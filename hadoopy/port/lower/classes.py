"""Class statements, in an order in which Python can make them."""

from hadoopy.port.lower import members
from hadoopy.port.lower.bases import bases_of, java_name
from hadoopy.port.lower.comments import Member, documentation
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import spelt
from hadoopy.port.print.code import Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import Class
from hadoopy.port.type.tree import ClassBody


class Classes:
    """Writes classes in the source's order. One whose base does not exist yet waits, and follows at the top level."""

    def __init__(self, module: Module, frame: Frame | None = None) -> None:
        """Local classes are written in the `frame` of their method."""
        self._module, self._frame = module, frame
        self._made: set[Class] = set()
        self._open: list[SourceClass] = []  # those whose bodies are being written
        self._top_names = {spelt(name) for name in module.unit.classes}
        self.waiting: dict[ClassBody, Member] = {}

    def write(self, node: ClassBody, member: Member) -> list[Line]:
        """The class, if it can be made here, and after a top-level one all that have waited for it."""
        if not self._is_ready(node):
            self.waiting[node] = member
            return []
        lines = self._class(node, member)
        while not self._open and (ready := next(filter(self._is_ready, self.waiting), None)):
            lines += self._class(ready, self.waiting.pop(ready))
        return lines

    def _is_ready(self, node: ClassBody) -> bool:
        if self._stands_outside(node.cls) and node.cls.outer not in self._made:
            return False
        return all(self._can_name(each.cls) for each in node.cls.supertypes)

    def _stands_outside(self, cls: SourceClass) -> bool:
        """Whether it is a nested class that is being written at the top level."""
        return cls.outer is not None and not cls.is_local and not self._open

    def _can_name(self, cls: Class) -> bool:
        """A class's body sees the module's names and its own, and not those of the bodies around it."""
        path = _path_to(cls)
        if set(path) & set(self._open):
            return cls in self._made and self._open[-1] in path
        is_in_this_module = isinstance(cls, SourceClass) and cls.unit is self._module.unit
        return cls in self._made or not is_in_this_module or self._frame is not None

    def _name(self, base: Class) -> str:
        module, path = self._module, _path_to(base)
        if self._open and self._open[-1] in path:
            return ".".join(spelt(each.simple_name) for each in path[path.index(self._open[-1]) + 1 :])
        unit = base.unit if isinstance(base, SourceClass) else module.unit
        if unit is not module.unit and not (self._frame or module.imports_at_once(unit)):
            raise Refusal(f"this file and {base.simple_name}'s extend each other's classes. Give one a file of its own")
        return module.reference(base).text

    def _class(self, node: ClassBody, member: Member) -> list[Line]:
        cls, module = node.cls, self._module
        name, decorators = self._heading(cls)
        with cls.noted(cls.node):
            if bases := bases_of(cls, module, self._name):
                name += f"({listed(bases)})"
        self._open.append(cls)
        body = members.Body(node, module, self._frame, self.write).lines()
        self._made.add(self._open.pop())
        definition = Line(f"class {name}", [*documentation(member), Line(""), *java_name(cls, module), *body])
        return member.around([*decorators, definition], has_docstring=True)

    def _heading(self, cls: SourceClass) -> tuple[str, list[Line]]:
        """The name in its class statement, and its decorators."""
        module, name = self._module, self._module.own_name(cls)
        if self._open and "enum" in self._open[-1].modifiers:
            return name, [Line(f"@{module.imported('enum', 'nonmember')}")]
        if not (cls.outer and self._stands_outside(cls)):
            return name, []
        arguments = [module.reference(cls.outer)]
        if name in self._top_names:
            arguments.append(literal(name))
            name = module.fresh(name)
        self._top_names.add(name)
        return name, [Line(f"@{module.helper('nested_in')(*arguments)}")]


def _path_to(cls: Class) -> list[Class]:
    """From the outermost class that it can be reached through."""
    is_local = isinstance(cls, SourceClass) and cls.is_local
    return [*_path_to(cls.outer), cls] if cls.outer and not is_local else [cls]


def local_class(node: ClassBody, frame: Frame) -> list[Line]:
    outer_bound, frame.bound = frame.bound, frame.bindings(node)
    writer = Classes(frame.module, frame)
    try:
        lines = writer.write(node, Member([], node))
    finally:
        frame.bound = outer_bound
    if writer.waiting:
        raise Refusal("Python cannot make the classes inside this local class in any order")
    return lines
