"""Calls and `new`. A call into the library is refused unless hadoopy has that very method."""

from collections.abc import Callable

import attrs

from hadoopy.port.lower import classes, expressions, idioms, lists
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import builtin_for
from hadoopy.port.print.code import BIT_OR, Code, Line, listed, named
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import can_call, counterpart, is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, lang, library_class
from hadoopy.port.resolve.members import functional_method, overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, FLOAT, LONG, ArrayType, Class, Type
from hadoopy.port.resolve.relations import BOXES, as_super, class_of, is_numeric, is_subtype
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Call, Expression

THROWABLE = lang("Throwable")
_MAP = library_class("java.util.Map")
# Their values are Python's own, or may be, so the receiver is the first argument: `String.trim(line)`.
_RECEIVER_FIRST = {box.cls.name for box in BOXES.values()} | {"java.net.URI"}
_RECEIVER_FIRST |= {
    f"java.lang.{name}" for name in ("String", "CharSequence", "Number", "Class", "Object", "Comparable")
}
_RECEIVER_FIRST |= {"java.lang.Iterable", "java.lang.Throwable"}
# hadoopy's ResultSet and PreparedStatement have Python's own values in the place of these.
_COLUMN_CLASSES = ("Date", "Time", "Timestamp", "BigDecimal")
# hadoopy's Hadoop gives Python's own collections.
_WRAPPERS = {
    "List": "ArrayList",
    "ArrayList": "ArrayList",
    "Collection": "ArrayList",
    "Set": "LinkedHashSet",
    "Map": "HashMap",
}


def call(node: Call, frame: Frame) -> Code:
    method = node.method
    if method.name == CONSTRUCTOR:
        return _other_constructor(node, frame)
    name = frame.names.method(method)
    if node.is_super:
        return _inherited(node, name, frame)
    if method.is_static and node.target:
        return Code(f"({expressions.value(node.target, frame)}, {call(attrs.evolve(node, target=None), frame)})").item(
            "1"
        )
    if not isinstance(method.owner, SourceClass):
        _check_kinds(node)
        return (
            lists.idiom(node, frame)
            or idioms.idiom(node, frame)
            or _adapted(_library_call(node, name, frame), node, frame)
        )
    receiver = expressions.value(node.target, frame) if node.target else expressions.static_owner(method.owner, frame)
    return receiver.dot(name)(*_arguments(node, frame))


def _check_kinds(node: Call) -> None:
    """An Integer never equals a Long in Java, nor a Character a String. Python's values would."""
    if not (node.target and node.method.parameters and node.method.parameters[0].type == OBJECT):
        return
    holder = as_super(node.target.type, _MAP) or as_super(node.target.type, lang("Iterable").cls)
    kinds = holder.arguments if holder and node.method.name != "equals" else (node.target.type,)
    given, held = node.arguments[0].type, kinds[-(node.method.name == "containsValue")] if kinds else OBJECT
    if given != held and builtin_for(given) == builtin_for(held) in ("int", "str"):
        raise Refusal(f"{given} never equals {held} in Java, and would in Python. Convert the argument")


def is_callable(interface: Class) -> bool:
    """Whether it is a functional interface of the JDK's, whose values may be plain functions."""
    found = None if isinstance(interface, SourceClass) or is_hadoops(interface) else counterpart(interface)
    return interface.is_interface and any("__call__" in vars(base) for base in getattr(found, "__mro__", ()))


def _library_call(node: Call, name: str, frame: Frame) -> Code:
    method, through = node.method, node.through
    if is_callable(through) and method is functional_method(through) and node.target:
        return expressions.value(node.target, frame)(*_arguments(node, frame))
    holder = _holder(node)
    if node.target is None:
        return frame.module.reference(holder).dot(name)(*_arguments(node, frame))
    receiver = expressions.value(node.target, frame)
    if (
        holder.name in _RECEIVER_FIRST
        and not _is_programs_own(node)
        or is_callable(holder)
        and "abstract" not in method.modifiers
    ):
        return frame.module.reference(holder).dot(name)(receiver, *_arguments(node, frame))
    if (
        method.signature == "remove(Object)"
        and through.extends("java.util.Collection")
        and _may_be_number(node.arguments[0].type)
    ):
        name = "removeElement"
    return receiver.dot(name)(*_arguments(node, frame))


def _is_programs_own(node: Call) -> bool:
    """An interface's method that the program's class must have, as it is not abstract there."""
    return (
        isinstance(node.through, SourceClass) and "abstract" in node.method.modifiers and not node.through.is_interface
    )


def _may_be_number(type_: Type) -> bool:
    return is_numeric(type_) or is_subtype(lang("Integer"), type_) or class_of(type_).name == "java.lang.Boolean"


def _holder(node: Call) -> Class:
    """The library class that has the method in Python."""
    method, count = node.method, len(node.arguments)

    def has_it(cls: Class) -> bool:
        return can_call(cls, method, None if node.spreads else count)

    if node.through.extends(THROWABLE.cls.name) and has_it(THROWABLE.cls):
        return THROWABLE.cls
    # Python's class may not inherit what Java's does, but these serve any object.
    general = [
        each.owner
        for each in (method, *overridden(method))
        if each.owner.name in _RECEIVER_FIRST and not method.is_static
    ]
    if node.through.is_interface and OBJECT.cls in general:
        return OBJECT.cls
    return library_class_with(
        node.through, has_it, method.signature.replace("new(", "("), [*general, *[method.owner] * method.is_static]
    )


def library_class_with(
    through: Class, has_it: Callable[[Class], bool], member: str, others: list[Class] | None = None
) -> Class:
    """The library class, or the one of those that the program's class extends, that has the member in Python."""
    nearest = [
        each.cls
        for cls in through.ancestors
        if isinstance(cls, SourceClass)
        for each in cls.supertypes
        if each.cls is not OBJECT.cls
    ]
    candidates = [cls for cls in [through, *nearest] if not isinstance(cls, SourceClass)]
    if found := next(filter(has_it, [*candidates, *(others or ())]), None):
        return found
    cls = [*candidates, OBJECT.cls][0]
    raise Refusal(
        f"hadoopy does not have {cls!r}" + (f"{'.' * (member[0] != '(')}{member}" if counterpart(cls) else "")
    )


def _arguments(node: Call, frame: Frame) -> list[Code]:
    codes = [expressions.value(argument, frame) for argument in node.arguments]
    if not isinstance(node.method.owner, SourceClass) and not is_hadoops(node.method.owner):
        codes = [_marked(code, argument, node, frame) for code, argument in zip(codes, node.arguments, strict=True)]
    return [*codes[:-1], Code(f"*{codes[-1].at(BIT_OR)}")] if node.spreads else codes


def _marked(code: Code, argument: Expression, node: Call, frame: Frame) -> Code:
    """Where a float's overload differs from a double's, or a long's from an int's, the value has to say which it is."""
    method, inner = node.method, argument.type
    if node.through.name == "java.sql.PreparedStatement" and class_of(inner).simple_name in _COLUMN_CLASSES:
        return frame.module.reference(class_of(inner)).dot("to_python")(code)
    while isinstance(inner, ArrayType):
        inner = inner.element
    if inner is not argument.type:
        is_shown = node.through.simple_name == "Arrays" and method.name.lower().endswith(("tostring", "hashcode"))
        needs_mark = is_shown and (inner == FLOAT or inner == LONG and method.name.endswith("Code"))
        return frame.module.helper("boxed")(frame.module.reference(BOXES[inner].cls), code) if needs_mark else code
    if inner == FLOAT and method.name not in ("min", "max", "signum", "copySign"):
        twin = method.signature.replace("float", "double")
        needs_mark = twin != method.signature and any(
            each.signature == twin for each in method.owner.methods.get(method.name, ())
        )
    else:
        needs_mark = inner == LONG and method.name.endswith("Exact")
    return frame.module.reference(BOXES[inner].cls)(code) if needs_mark else code


def _adapted(code: Code, node: Call, frame: Frame) -> Code:
    if node.through.name == "java.sql.ResultSet" and (made := class_of(node.type)).simple_name in _COLUMN_CLASSES:
        return frame.module.reference(made).dot("adopt")(code)
    if not (is_hadoops(node.method.owner) or is_hadoops(node.through)):
        return code
    if node.method.signature == "copyBytes()":
        return frame.module.builtin("bytearray")(code)
    result = class_of(node.method.returns)
    if result.name == "java.nio.ByteBuffer":
        return frame.module.reference(result).dot("wrap")(frame.module.builtin("bytearray")(code))
    is_kept = not isinstance(frame.facts.parents.get(node), tree.ForEach | tree.Evaluation)
    if is_kept and result.name.startswith("java.util.") and result.simple_name in _WRAPPERS:
        return frame.module.reference(library_class(f"java.util.{_WRAPPERS[result.simple_name]}"))(code)
    return code


def _inherited(node: Call, name: str, frame: Frame) -> Code:
    """`super.name(...)`"""
    assert isinstance(node.target, tree.This)
    cls, owner, this = node.target.cls, node.through, frame.instance(node.target.cls)
    if not isinstance(node.method.owner, SourceClass) and (
        node.method.owner is OBJECT.cls and name == "clone" or _holder(node) is OBJECT.cls
    ):
        return frame.module.helper("JavaObject").dot(name)(this, *_arguments(node, frame))
    if owner.is_interface or "enum" in owner.modifiers:
        return frame.module.reference(owner).dot(name)(this, *_arguments(node, frame))
    explicit = [] if frame.function.is_method and cls is frame.cls else [frame.module.reference(cls), this]
    return _adapted(frame.module.builtin("super")(*explicit).dot(name)(*_arguments(node, frame)), node, frame)


def _other_constructor(node: Call, frame: Frame) -> Code:
    """`this(...)` or `super(...)`"""
    cls, this = node.through, frame.instance(frame.cls)
    name = classes.constructor_name(node.method, frame.module)
    if name != "__init__" or cls is frame.cls:
        function = frame.module.reference(cls).dot(name)
        return (function if name == "__init__" or "enum" in cls.modifiers else function.dot("__wrapped__"))(
            this, *_arguments(node, frame)
        )
    arguments, cause = _constructor_arguments(node, frame)
    code = frame.module.builtin("super")().dot(name)(*arguments)
    if cause:
        frame.function.hoisted.append(Line(code.text))
        return frame.module.reference(THROWABLE.cls).dot("initCause")(this, cause)
    return code


def new(node: tree.New, frame: Frame) -> Code:
    made, cause = without_cause(node, frame)
    return frame.module.reference(THROWABLE.cls).dot("initCause")(made, cause) if cause else made


def without_cause(node: tree.New, frame: Frame) -> tuple[Code, Code | None]:
    """The new object and, for one of the library's exceptions, any cause: Python's take none as an argument."""
    if node.body:
        frame.function.hoisted += classes.local_class(node.body, frame)
    cls, name = frame.module.reference(node.call.through), frame.names.method(node.call.method)
    arguments, cause = _constructor_arguments(node.call, frame)
    return (cls if name == "__init__" else cls.dot(name))(*arguments), cause


def _constructor_arguments(node: Call, frame: Frame) -> tuple[list[Code], Code | None]:
    arguments, parameters = _arguments(node, frame), node.method.parameters
    if isinstance(node.through, SourceClass):
        return arguments, None
    if not (node.through.extends(THROWABLE.cls.name) and parameters and is_subtype(parameters[-1].type, THROWABLE)):
        _holder(node)
        return arguments, None
    *message, cause = arguments
    if message:
        return message, cause
    kept = cause if cause.text.isidentifier() else Code(frame.temporary("cause"))
    return [frame.module.lang("String").dot("valueOf")(cause if kept is cause else named(kept.text, cause))], kept


def caught_classes(caught: list[Class], frame: Frame) -> Code:
    """What `except` or `isinstance` needs to take what Java's `catch` takes."""
    from hadoopy.java.lang import catching

    codes = []
    for cls in caught:
        code, found = frame.module.reference(cls), None if isinstance(cls, SourceClass) else counterpart(cls)
        is_family = found is not None and issubclass(found, BaseException) and len(catching(found)) > 1
        codes.append(Code(f"*{frame.module.imported('hadoopy.java.lang', 'catching')(code)}") if is_family else code)
    return Code(codes[0].text.lstrip("*") if len(codes) == 1 else f"({listed(codes)})")
