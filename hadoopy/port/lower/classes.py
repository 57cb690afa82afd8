"""Class statements: their bases, their names in Java, and an order in which Python can make them."""

from hadoopy.port.lower import expressions, members, statics
from hadoopy.port.lower.facts import is_instance_initializer
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import overrides_library, spelt
from hadoopy.port.print.code import Code, Line, docstring, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import counterpart, is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, lang
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, ClassType, Method
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Call, ClassBody, MethodBody, walk

_KEEP_THEIR_NAMES = ("org.apache.hadoop.io.Writable", "java.lang.Enum", "java.lang.Throwable")
_STEPS = ("Mapper", "Reducer", "Partitioner")


class Classes:
    """Writes classes in the source's order. One whose base does not exist yet waits, and follows at the top level."""

    def __init__(self, module: Module, frame: Frame | None = None) -> None:
        self._module, self._frame = module, frame
        self._made: set[Class] = set()
        self._open: list[SourceClass] = []
        self._names: set[str] = {spelt(name) for name in module.unit.classes}
        self.waiting: list[members.Member] = []

    def write(self, member: "members.Member") -> list[Line]:
        """The class, if it can be made here, and after a top-level one all that have waited for it."""
        lines = self._class(member) if self._is_ready(member) else self._wait(member)
        while not self._open and (ready := next(filter(self._is_ready, self.waiting), None)):
            self.waiting.remove(ready)
            lines += self._class(ready)
        return lines

    def _wait(self, member: "members.Member") -> list[Line]:
        self.waiting.append(member)
        return []

    def _is_ready(self, member: "members.Member") -> bool:
        assert isinstance(member.node, ClassBody)
        cls = member.node.cls
        needed = [each.cls for each in cls.supertypes] + (
            [cls.outer] if cls.outer and not (self._open or cls.is_local) else []
        )
        return all(self._path(each) is not None for each in needed)

    def _path(self, cls: Class) -> list[str] | None:
        """The way to a class from the body in hand: None if there is none yet, and empty if it is the usual one."""
        chain = _chain(cls)
        if (
            not isinstance(cls, SourceClass)
            or cls.unit is not self._module.unit
            or self._frame
            and not set(chain) & set(self._open)
        ):
            return []
        if cls not in self._made:
            return None
        if not set(chain) & set(self._open):
            return []
        # A class's body sees its own names, and not those of the bodies around it.
        return (
            [spelt(each.simple_name) for each in chain[chain.index(self._open[-1]) + 1 :]]
            if self._open[-1] in chain
            else None
        )

    def _class(self, member: "members.Member") -> list[Line]:
        node, module = member.node, self._module
        assert isinstance(node, ClassBody)
        cls, name = node.cls, module.own_name(node.cls)
        decorators, bases = [], []
        with cls.noted(cls.node):
            bases = self._bases(cls)
        if cls.outer and not (self._open or cls.is_local):
            own, name = name, module.fresh(name) if name in self._names else name
            self._names.add(name)
            decorators = [
                f"@{module.helper('nested_in')(module.reference(cls.outer), *[literal(own)] * (own != name))}"
            ]
        elif self._open and "enum" in self._open[-1].modifiers:
            decorators = [f"@{module.imported('enum', 'nonmember')}"]
        self._open.append(cls)
        body = members.Body(node, module, self._frame, self.write).lines()
        self._made.add(self._open.pop())
        head = [docstring(member.documentation), Line("")] * bool(member.documentation) + _java_name(cls, module)
        definition = Line(f"class {name}({listed(bases)})" if bases else f"class {name}", head + body)
        return member.around([*map(Line, decorators), definition], member.javadoc)

    def _bases(self, cls: SourceClass) -> list[str]:
        module = self._module
        if is_constants_body(cls):
            return []
        supertypes = [
            each for each in cls.supertypes if each.cls is not OBJECT.cls and not _adds_nothing(each.cls, cls)
        ]
        if "enum" in cls.modifiers:
            supertypes.sort(key=lambda each: not each.cls.is_interface)
        bases = [self._base(each) for each in supertypes]
        superclass = cls.supertypes[0].cls
        if any(superclass.extends(f"java.io.{name}") for name in ("InputStream", "OutputStream", "Reader", "Writer")):
            raise Refusal(f"hadoopy's {superclass.simple_name} would not call the methods of a subclass")
        if superclass.extends("java.lang.Throwable") and not isinstance(superclass, SourceClass):
            throwable = lang("Throwable").cls
            if counterpart(throwable) not in getattr(counterpart(superclass), "__mro__", ()):
                bases.insert(0, module.reference(throwable).text)
        if "record" in cls.modifiers or _needs_object_base(cls):
            bases.append(module.helper("Record" if "record" in cls.modifiers else "JavaObject").text)
        return bases

    def _base(self, supertype: ClassType) -> str:
        cls, module = supertype.cls, self._module
        if (
            isinstance(cls, SourceClass)
            and cls.unit is not module.unit
            and not module.imports_at_once(cls.unit)
            and not self._frame
        ):
            raise Refusal(
                f"this file and {cls.simple_name}'s extend each other's classes. Move one to a file of its own"
            )
        name = ".".join(self._path(cls) or ()) or module.reference(cls).text
        if not (is_hadoops(cls) and cls.simple_name in _STEPS and supertype.arguments):
            return name
        # Unlike an annotation, this is evaluated, perhaps before the program's own classes exist.
        is_library = [
            isinstance(each, ClassType) and not isinstance(each.cls, SourceClass) and not each.arguments
            for each in supertype.arguments
        ]
        arguments = (
            module.annotation(each) if is_plain else literal(str(each))
            for each, is_plain in zip(supertype.arguments, is_library, strict=True)
        )
        return f"{name}[{listed(arguments)}]"


def _chain(cls: Class) -> list[Class]:
    """From the outermost class that it can be reached through."""
    return [*(_chain(cls.outer) if cls.outer and not getattr(cls, "is_local", False) else ()), cls]


def is_constants_body(cls: SourceClass) -> bool:
    return "enum" in cls.supertypes[0].cls.modifiers


def _adds_nothing(interface: Class, cls: SourceClass) -> bool:
    """Python refuses a base that a later one extends. An interface that hadoopy lacks is one that it never asks for."""
    others = [each.cls for each in cls.supertypes if each.cls is not interface]
    if any(interface in other.ancestors for other in others):
        return True
    if isinstance(interface, SourceClass) or not interface.is_interface:
        return False
    found = counterpart(interface)
    inherited = [counterpart(each) for other in others for each in other.ancestors if not isinstance(each, SourceClass)]
    return found is None or any(each and each is not found and found in each.__mro__ for each in inherited)


def _needs_object_base(cls: SourceClass) -> bool:
    """Whether it is the first in its line to have Object's methods, for Python's operators to follow."""

    def has_them(each: Class) -> bool:
        if isinstance(each, SourceClass):
            return not each.is_interface and bool(each.methods.keys() & {"equals", "hashCode", "toString"})
        return each is not OBJECT.cls and (not each.is_interface or each.simple_name == "Writable")

    return has_them(cls) and not any(map(has_them, cls.ancestors[1:]))


def _java_name(cls: SourceClass, module: Module) -> list[Line]:
    """Files and counters hold these names. A component that has one is spared the checks for a hand port's slips."""
    has_helpers = any(
        not (method.is_static or method.name == CONSTRUCTOR or overrides_library(method))
        for overloads in cls.methods.values()
        for method in overloads
    )
    is_component = any(is_hadoops(each) and each.name.startswith("org.apache.hadoop.mapre") for each in cls.ancestors)
    is_wanted = (
        any(map(cls.extends, _KEEP_THEIR_NAMES)) or is_component and has_helpers or module.known.facts.asks_class_names
    )
    if not is_wanted or is_constants_body(cls):
        return []
    name = literal(cls.name)
    return [
        Line(f"JAVA_NAME = {module.imported('enum', 'nonmember')(name) if 'enum' in cls.modifiers else name}"),
        Line(""),
    ]


def local_class(node: ClassBody, frame: Frame) -> list[Line]:
    outer_bound, frame.bound = frame.bound, frame.bindings(node)
    writer = Classes(frame.module, frame)
    try:
        lines = writer.write(members.Member([], node))
    finally:
        frame.bound = outer_bound
    if writer.waiting:
        raise Refusal("Python cannot make the classes inside this local class in any order")
    return lines


def self_name(node: ClassBody, frame: Frame) -> str:
    """A local class calls its instance `this` if it also uses the `self` of the method around it."""
    outer = {cls: name for cls, name in frame.selves.items() if cls is not node.cls}
    if not outer or not any(isinstance(each, tree.This) and each.cls is not node.cls for each in walk(node)):
        return "self"
    return "this" + "_" * (len(outer) - 1)


def enum_constant(node: tree.EnumConstant, frame: Frame) -> list[Line]:
    """In a static initializer: gives the constant its own methods, and runs its constructor."""
    constant = frame.module.reference(frame.cls).dot(frame.names.field(node.variable))
    lines = []
    if node.body:
        if any(isinstance(each, tree.Declaration | tree.Initializer) for each in node.body.members):
            raise Refusal("a field in the body of an enum's constant cannot be ported. Move it to the enum")
        lines = [Line(f"@{frame.module.helper('body_of')(constant)}"), *local_class(node.body, frame)]
    arguments = [expressions.value(each, frame) for each in node.call.arguments]
    return [*lines, Line(constant.dot(constructor_name(node.call.method, frame.module))(*arguments).text)]


def initialized(cls: SourceClass, frame: Frame) -> Code:
    """The class, for a use that would not set off its static initializer by itself."""
    reference = frame.module.reference(cls)
    is_inside = cls in frame.cls.ancestors
    return (
        frame.module.helper("initialized")(reference)
        if statics.is_lazy(cls, frame.facts) and not is_inside
        else reference
    )


def constructor_name(method: Method, module: Module) -> str:
    """Python's enums call `__init__` while the class is made, so a later constructor needs another name."""
    name = module.known.names.method(method)
    is_late = "enum" in method.owner.modifiers and statics.is_lazy(method.owner, module.known.facts)
    return "_construct" if is_late and name == "__init__" else name


def is_needless(call: Call, frame: Frame) -> bool:
    """Whether this `super()` would do nothing. Hadoop's classes work without it here."""
    return not call.arguments and call.through is not frame.cls and _has_idle_constructor(call.through, frame.module)


def _has_idle_constructor(cls: Class, module: Module) -> bool:
    if not isinstance(cls, SourceClass):
        return cls is OBJECT.cls or is_hadoops(cls) and (cls.simple_name in (*_STEPS, "MapReduceBase", "Configured"))
    facts = module.known.facts
    constructors = cls.methods.get(CONSTRUCTOR, [])
    is_implied = len(constructors) == 1 and "implied" in constructors[0].modifiers
    has_work = statics.is_lazy(cls, facts) or any(map(is_instance_initializer, facts.classes[cls].members))
    return is_implied and not has_work and _has_idle_constructor(cls.supertypes[0].cls, module)


def is_inherited_anyway(node: MethodBody, definition: Line) -> bool:
    """Whether a class's one constructor only passes its arguments on to `__init__`, or does nothing."""
    body = [line.text for line in definition.body or () if line.is_code]
    parameters = listed(each.name for each in node.method.parameters)
    is_unwritten = not parameters or not node.method.owner.simple_name
    return is_unwritten and body in ([f"super().__init__({parameters})"], [])
