"""Uses of Java's library and Hadoop's. Each is refused unless hadoopy has that very member."""

from collections.abc import Callable, Sequence

from hadoopy.java.exceptions import catching
from hadoopy.port.lower import calls, expressions
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import builtin_for
from hadoopy.port.print.code import Code, listed
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import can_call, counterpart, is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, THROWABLE, lang, library_class
from hadoopy.port.resolve.members import functional_method, overridden
from hadoopy.port.resolve.model import FLOAT, LONG, ArrayType, Class, Method, Type
from hadoopy.port.resolve.relations import BOXES, as_super, class_of, is_primitive, is_subtype, unboxed
from hadoopy.port.type.tree import Call, Evaluation, Expression, ForEach

# Their values are Python's own, or may be, so the receiver is the first argument: `String.trim(line)`.
_GENERAL = ("String", "CharSequence", "Number", "Class", "Object", "Comparable", "Iterable", "Throwable")
_RECEIVER_FIRST = {each.cls for each in (*BOXES.values(), *map(lang, _GENERAL))} | {library_class("java.net.URI")}
# hadoopy's ResultSet and PreparedStatement have Python's own values in the place of these.
_COLUMN_CLASSES = ("Date", "Time", "Timestamp", "BigDecimal")
# hadoopy's Hadoop gives Python's own collections, which are put into these.
_WRAPPERS = dict.fromkeys(("List", "ArrayList", "Collection"), "ArrayList") | {"Set": "LinkedHashSet", "Map": "HashMap"}
_RETURN_AN_ARGUMENT = ("min", "max", "signum", "copySign")  # so a mark would come back on the result


def call(node: Call, frame: Frame) -> Code:
    method, name = node.method, frame.names.method(node.method)
    receiver = expressions.value(node.target, frame) if node.target else None
    arguments = calls.arguments(node, frame)
    if receiver and is_callable(node.through) and method is functional_method(node.through):
        return receiver(*arguments)
    cls = holder(node)
    if receiver is None:
        code = frame.module.reference(cls).dot(name)(*arguments)
    elif _takes_receiver_first(cls, node):
        code = frame.module.reference(cls).dot(name)(receiver, *arguments)
    else:
        code = receiver.dot("removeElement" if _looks_like_an_index(node) else name)(*arguments)
    return received(code, node, frame)


def is_callable(interface: Class) -> bool:
    """Whether it is a functional interface of the JDK's, whose values may be plain functions."""
    found = None if isinstance(interface, SourceClass) or is_hadoops(interface) else counterpart(interface)
    return interface.is_interface and any("__call__" in vars(base) for base in getattr(found, "__mro__", ()))


def _takes_receiver_first(cls: Class, node: Call) -> bool:
    if "abstract" not in node.method.modifiers:
        return cls in _RECEIVER_FIRST or is_callable(cls)
    is_programs_class = isinstance(node.through, SourceClass) and not node.through.is_interface
    return cls in _RECEIVER_FIRST and not is_programs_class


def _looks_like_an_index(node: Call) -> bool:
    """Whether it is `remove(Object)` of something that may be a Python int."""
    if node.method.signature != "remove(Object)" or not node.through.extends("java.util.Collection"):
        return False
    given = node.arguments[0].type
    return is_primitive(unboxed(given)) or is_subtype(lang("Integer"), given)


def holder(node: Call) -> Class:
    """The library class that has the method in Python."""
    method = node.method

    def has_it(cls: Class) -> bool:
        return can_call(cls, method, None if node.spreads else len(node.arguments))

    if THROWABLE.cls in node.through.ancestors and has_it(THROWABLE.cls):
        return THROWABLE.cls
    # Python's class may not inherit what Java's does, but these take any object.
    general = [each.owner for each in (method, *overridden(method)) if each.owner in _RECEIVER_FIRST]
    if node.through.is_interface and OBJECT.cls in general:
        return OBJECT.cls
    return class_with(method.signature, has_it, node.through, [method.owner] if method.is_static else general)


def class_with(member: str, has_it: Callable[[Class], bool], through: Class, others: Sequence[Class] = ()) -> Class:
    """`through` if it is the library's, or else whichever of those that it extends has the member in Python."""
    extended = (each.cls for cls in through.ancestors if isinstance(cls, SourceClass) for each in cls.supertypes)
    nearest = [through, *(cls for cls in extended if cls is not OBJECT.cls)]
    candidates = [*(cls for cls in nearest if not isinstance(cls, SourceClass)), *others]
    if found := next(filter(has_it, candidates), None):
        return found
    cls = candidates[0]
    raise Refusal(f"hadoopy does not have {cls!r}.{member}" if counterpart(cls) else f"hadoopy does not have {cls!r}")


def check_comparable(node: Call) -> None:
    """An Integer never equals a Long in Java, nor a Character a String. Python's values would."""
    method = node.method
    if not (node.target and method.parameters and method.parameters[0].type == OBJECT):
        return
    held, given = node.target.type, node.arguments[0].type
    container = as_super(held, library_class("java.util.Map")) or as_super(held, lang("Iterable").cls)
    if container and container.arguments and method.name != "equals":
        held = container.arguments[-1 if method.name == "containsValue" else 0]
    if given != held and builtin_for(given) == builtin_for(held) and builtin_for(held) in ("int", "str"):
        raise Refusal(f"{given} never equals {held} in Java, and would in Python. Convert the argument")


def passed(code: Code, argument: Expression, node: Call, frame: Frame) -> Code:
    """An argument as the library takes it: a float or a long is marked where the overload for it differs."""
    module, type_ = frame.module, argument.type
    if node.through.name == "java.sql.PreparedStatement" and class_of(type_).simple_name in _COLUMN_CLASSES:
        return module.reference(class_of(type_)).dot("to_python")(code)
    while isinstance(type_, ArrayType):
        type_ = type_.element
    if is_hadoops(node.method.owner) or not _differs_for(type_, node.method, type_ is not argument.type):
        return code
    box = module.reference(BOXES[type_].cls)
    return box(code) if type_ is argument.type else module.helper("boxed")(box, code)


def _differs_for(type_: Type, method: Method, is_in_array: bool) -> bool:
    """Whether the method treats a float otherwise than a double, or a long than an int."""
    if is_in_array:
        telling = {FLOAT: ("String", "Code"), LONG: ("Code",)}  # toString and hashCode, and their deep forms
        return method.owner.simple_name == "Arrays" and any(
            type_ == each and method.name.endswith(ends) for each, ends in telling.items()
        )
    if type_ != FLOAT:
        return type_ == LONG and method.name.endswith("Exact")
    twins = {
        each.signature.replace("float", "double") for each in method.owner.methods[method.name] if each is not method
    }
    return method.signature.replace("float", "double") in twins and method.name not in _RETURN_AN_ARGUMENT


def received(code: Code, node: Call, frame: Frame) -> Code:
    """A result as Java's code expects it."""
    module, result = frame.module, class_of(node.method.returns)
    if node.through.name == "java.sql.ResultSet" and result.simple_name in _COLUMN_CLASSES:
        return module.reference(result).dot("adopt")(code)
    if not (is_hadoops(node.method.owner) or is_hadoops(node.through)):
        return code
    if node.method.signature == "copyBytes()":
        return module.builtin("bytearray")(code)
    if result.name == "java.nio.ByteBuffer":
        return module.reference(result).dot("wrap")(module.builtin("bytearray")(code))
    is_kept = not isinstance(frame.facts.parents.get(node), ForEach | Evaluation)
    if is_kept and result.name.startswith("java.util.") and result.simple_name in _WRAPPERS:
        return module.reference(library_class(f"java.util.{_WRAPPERS[result.simple_name]}"))(code)
    return code


def caught_classes(caught: list[Class], frame: Frame) -> Code:
    """What `except` or `isinstance` needs to take what Java's `catch` takes."""
    items = []
    for cls in caught:
        code, found = frame.module.reference(cls), counterpart(cls)
        is_family = found is not None and issubclass(found, BaseException) and len(catching(found)) > 1
        items.append(f"*{frame.module.imported('hadoopy.java.lang', 'catching')(code)}" if is_family else code.text)
    return Code(items[0].lstrip("*") if len(items) == 1 else f"({listed(items)})")
