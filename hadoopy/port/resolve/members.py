"""The members that a class has, its inherited ones included."""

import functools

from hadoopy.port.resolve.library import OBJECT
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, Method, Type, Variable
from hadoopy.port.resolve.relations import bounds_of, erasure, seen_from, substitute


def find_field(cls: Class, name: str) -> Variable | None:
    return next((owner.fields[name] for owner in cls.ancestors if name in owner.fields), None)


def find_nested(cls: Class, name: str) -> Class | None:
    # Its own come first, without a look at the supertypes, whose type arguments may be what is being resolved.
    return cls.nested(name) or next(filter(None, (owner.nested(name) for owner in cls.ancestors)), None)


def erased_parameters(method: Method, receiver: Type) -> tuple[Type, ...]:
    bindings = seen_from(receiver, method.owner)
    return tuple(erasure(substitute(parameter.type, bindings)) for parameter in method.parameters)


@functools.lru_cache(maxsize=4096)
def find_methods(receiver: Type, name: str) -> list[Method]:
    """One method for each overload: the one that overrides the others."""
    owners = [owner for bound in bounds_of(receiver) for owner in bound.cls.ancestors]
    found: dict[tuple[Type, ...], Method] = {}
    for owner in owners[:1] if name == CONSTRUCTOR else owners:
        for method in owner.methods.get(name, ()):
            if not any(method in overridden(each) for each in found.values()):
                found.setdefault(erased_parameters(method, receiver), method)
    return list(found.values())


@functools.lru_cache(maxsize=4096)
def overridden(method: Method) -> list[Method]:
    """The inherited methods that this one takes the place of."""
    if method.name == CONSTRUCTOR or method.modifiers & {"static", "private"}:
        return []
    this = method.owner.type
    own = erased_parameters(method, this)
    return [
        other
        for owner in method.owner.ancestors[1:]
        for other in owner.methods.get(method.name, ())
        if not other.modifiers & {"static", "private"}
        and own in (erased_parameters(other, this), erased_parameters(other, owner.type))
    ]


@functools.lru_cache(maxsize=1024)
def functional_method(interface: Class) -> Method | None:
    """The one abstract method of an interface that a lambda can implement."""
    if not interface.is_interface:
        return None
    names = {name for owner in interface.ancestors for name in owner.methods}
    abstract = [
        method
        for name in names
        for method in find_methods(interface.type, name)
        if "abstract" in method.modifiers and not any(each.owner is OBJECT.cls for each in overridden(method))
    ]
    return abstract[0] if len(abstract) == 1 else None
