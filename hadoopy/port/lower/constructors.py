"""`new`, `this(...)` and `super(...)`."""

from hadoopy.port.lower import calls, classes, library, statics
from hadoopy.port.lower.bases import STEPS
from hadoopy.port.lower.facts import is_instance_initializer
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import Module
from hadoopy.port.print.code import Code, Line, code_in, listed, named
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, THROWABLE
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, Method
from hadoopy.port.resolve.relations import is_subtype
from hadoopy.port.type.tree import Call, Declaration, EnumConstant, Initializer, New


def name_of(constructor: Method, module: Module) -> str:
    """Python's enums call `__init__` while the class is made, so one that is initialised later needs another name."""
    name, cls = module.known.names.method(constructor), constructor.owner
    is_late = "enum" in cls.modifiers and statics.is_lazy(cls, module.known.facts)
    return "_construct" if is_late and name == "__init__" else name


def new(node: New, frame: Frame) -> Code:
    made, cause = without_cause(node, frame)
    return _with_cause(made, cause, frame) if cause else made


def without_cause(node: New, frame: Frame) -> tuple[Code, Code | None]:
    """The new object and, for one of the library's exceptions, any cause: Python's take none as an argument."""
    if node.body:
        frame.function.hoisted += classes.local_class(node.body, frame)
    cls, name = frame.module.reference(node.call.through), frame.names.method(node.call.method)
    arguments, cause = _arguments_and_cause(node.call, frame)
    return (cls if name == "__init__" else cls.dot(name))(*arguments), cause


def _with_cause(error: Code, cause: Code, frame: Frame) -> Code:
    return frame.module.reference(THROWABLE.cls).dot("initCause")(error, cause)


def _arguments_and_cause(node: Call, frame: Frame) -> tuple[list[Code], Code | None]:
    arguments, parameters = calls.arguments(node, frame), node.method.parameters
    if isinstance(node.through, SourceClass):
        return arguments, None
    if not (THROWABLE.cls in node.through.ancestors and parameters and is_subtype(parameters[-1].type, THROWABLE)):
        library.holder(node)  # refuses one that hadoopy lacks
        return arguments, None
    *message, cause = arguments
    if message:
        return message, cause
    # With no message, Java takes the cause's text.
    text_of = frame.module.lang("String").dot("valueOf")
    if cause.text.isidentifier():
        return [text_of(cause)], cause
    name = frame.temporary("cause")
    return [text_of(named(name, cause))], Code(name)


def delegation(node: Call, frame: Frame) -> Code:
    """`this(...)` or `super(...)`"""
    cls, this, name = node.through, frame.instance(frame.cls), name_of(node.method, frame.module)
    arguments, cause = _arguments_and_cause(node, frame)
    if name != "__init__" or cls is frame.cls:
        function = frame.module.reference(cls).dot(name)
        is_decorated = name != "__init__" and "enum" not in cls.modifiers
        return (function.dot("__wrapped__") if is_decorated else function)(this, *arguments)
    code = frame.module.builtin("super")().dot(name)(*arguments)
    if cause is None:
        return code
    frame.function.hoisted.append(Line(code.text))
    return _with_cause(this, cause, frame)


def is_needless(call: Call, frame: Frame) -> bool:
    """Whether this is a `super()` that would do nothing."""
    is_plain_super = call.method.name == CONSTRUCTOR and not call.arguments and call.through is not frame.cls
    return is_plain_super and _has_idle_constructor(call.through, frame.module)


def _has_idle_constructor(cls: Class, module: Module) -> bool:
    if not isinstance(cls, SourceClass):
        return cls is OBJECT.cls or (is_hadoops(cls) and cls.simple_name in (*STEPS, "MapReduceBase", "Configured"))
    facts = module.known.facts
    is_implied = all("implied" in each.modifiers for each in cls.methods[CONSTRUCTOR])
    has_work = statics.is_lazy(cls, facts) or any(map(is_instance_initializer, facts.classes[cls].members))
    return is_implied and not has_work and _has_idle_constructor(cls.supertypes[0].cls, module)


def is_inherited_anyway(constructor: Method, definition: Line) -> bool:
    """Whether this `__init__` only passes its arguments on, or does nothing."""
    body = [line.text for line in code_in(definition.body or [])]
    parameters = listed(each.name for each in constructor.parameters)
    is_anonymous = not constructor.owner.simple_name
    return (is_anonymous or not parameters) and body in ([f"super().__init__({parameters})"], [])


def enum_constant(node: EnumConstant, frame: Frame) -> list[Line]:
    """In a static initializer: gives the constant its own methods, and runs its constructor."""
    constant = frame.module.reference(frame.cls).dot(frame.names.field(node.variable))
    lines = []
    if node.body:
        if any(isinstance(each, Declaration | Initializer) for each in node.body.members):
            raise Refusal("a field in the body of an enum's constant cannot be ported. Move it to the enum")
        lines = [Line(f"@{frame.module.helper('body_of')(constant)}"), *classes.local_class(node.body, frame)]
    construct = constant.dot(name_of(node.call.method, frame.module))
    return [*lines, Line(construct(*calls.arguments(node.call, frame)).text)]
