"""What a class inherits from in Python, and whether it keeps its Java name."""

from collections.abc import Callable

from hadoopy.port.lower.modules import Module
from hadoopy.port.lower.names import overrides_library
from hadoopy.port.print.code import Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import counterpart, is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, THROWABLE
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, ClassType, Type

STEPS = ("Mapper", "Reducer", "Partitioner")
_KEEP_THEIR_NAMES = ("org.apache.hadoop.io.Writable", "java.lang.Enum", "java.lang.Throwable")
_STREAMS = ("java.io.InputStream", "java.io.OutputStream", "java.io.Reader", "java.io.Writer")


def bases_of(cls: SourceClass, module: Module, spell: Callable[[Class], str]) -> list[str]:
    superclass = cls.supertypes[0].cls
    if _is_body_of_constant(cls):
        return []
    if any(map(superclass.extends, _STREAMS)):
        raise Refusal(f"hadoopy's {superclass.simple_name} would not call the methods of a subclass")
    supertypes = [each for each in cls.supertypes if not _adds_nothing(each.cls, cls)]
    if "enum" in cls.modifiers:  # Python wants Enum last
        supertypes.sort(key=lambda each: not each.cls.is_interface)
    bases = [spell(each.cls) + _type_arguments(each, module) for each in supertypes]
    if _is_pythons_exception(superclass):
        bases.insert(0, module.reference(THROWABLE.cls).text)
    if "record" in cls.modifiers:
        bases.append(module.helper("Record").text)
    elif _has_object_methods(cls) and not any(map(_has_object_methods, cls.ancestors[1:])):
        bases.append(module.helper("JavaObject").text)
    return bases


def _is_body_of_constant(cls: SourceClass) -> bool:
    return "enum" in cls.supertypes[0].cls.modifiers


def _adds_nothing(base: Class, cls: SourceClass) -> bool:
    """Python refuses a base that a later one extends. An interface that hadoopy lacks is one that it never asks for."""
    inherited = [ancestor for each in cls.supertypes if each.cls is not base for ancestor in each.cls.ancestors]
    if base is OBJECT.cls or base in inherited:
        return True
    if isinstance(base, SourceClass) or not base.is_interface:
        return False
    found = counterpart(base)
    return found is None or any(found in each.__mro__[1:] for each in filter(None, map(counterpart, inherited)))


def _type_arguments(base: ClassType, module: Module) -> str:
    """Unlike an annotation, these are evaluated, perhaps before the program's own classes exist."""

    def spelt(argument: Type) -> str:
        is_library = isinstance(argument, ClassType) and not (
            isinstance(argument.cls, SourceClass) or argument.arguments
        )
        return module.annotation(argument) if is_library else literal(str(argument)).text

    is_shown = is_hadoops(base.cls) and base.cls.simple_name in STEPS and base.arguments
    return f"[{listed(map(spelt, base.arguments))}]" if is_shown else ""


def _is_pythons_exception(cls: Class) -> bool:
    """Such as OSError, which stands for IOException and has none of Throwable's methods."""
    found = None if isinstance(cls, SourceClass) else counterpart(cls)
    return found is not None and issubclass(found, BaseException) and counterpart(THROWABLE.cls) not in found.__mro__


def _has_object_methods(cls: Class) -> bool:
    """Whether it has its own `equals`, `hashCode` or `toString`, for Python's operators to follow."""
    if isinstance(cls, SourceClass):
        return not cls.is_interface and bool(cls.methods.keys() & {"equals", "hashCode", "toString"})
    return cls.simple_name == "Writable" if cls.is_interface else cls is not OBJECT.cls


def java_name(cls: SourceClass, module: Module) -> list[Line]:
    """Files and counters hold these names."""
    is_wanted = any(map(cls.extends, _KEEP_THEIR_NAMES)) or module.known.facts.asks_class_names or _may_seem_a_slip(cls)
    if not is_wanted or _is_body_of_constant(cls):
        return []
    name = literal(cls.name)
    value = module.imported("enum", "nonmember")(name) if "enum" in cls.modifiers else name
    return [Line(f"JAVA_NAME = {value}"), Line("")]


def _may_seem_a_slip(cls: SourceClass) -> bool:
    """Submission refuses a hand port's method that nearly overrides a hook, but spares a class with a Java name."""
    methods = (method for overloads in cls.methods.values() for method in overloads if method.name != CONSTRUCTOR)
    is_component = any(each.name.startswith("org.apache.hadoop.mapre") for each in cls.ancestors)
    return is_component and not all(method.is_static or overrides_library(method) for method in methods)
