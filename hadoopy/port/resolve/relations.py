"""How types relate: erasure, subtypes, boxes, and the type arguments that members are seen through."""

import functools

from hadoopy.port.resolve.library import OBJECT, lang
from hadoopy.port.resolve.model import (
    BOOLEAN,
    BYTE,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    SHORT,
    UNKNOWN,
    ArrayType,
    Bindings,
    Class,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
)

_BOX_NAMES = {BOOLEAN: "Boolean", BYTE: "Byte", SHORT: "Short", CHAR: "Character", INT: "Integer", LONG: "Long"}
BOXES: dict[Type, ClassType] = {
    key: lang(name) for key, name in (_BOX_NAMES | {FLOAT: "Float", DOUBLE: "Double"}).items()
}
_UNBOXED = {box: primitive for primitive, box in BOXES.items()}
_WIDENING: list[Type] = [BYTE, SHORT, INT, LONG, FLOAT, DOUBLE]
WHOLE = (BYTE, SHORT, CHAR, INT, LONG)
REAL = (FLOAT, DOUBLE)


def is_primitive(type_: Type) -> bool:
    return isinstance(type_, Primitive) and type_ in BOXES


def boxed(type_: Type) -> Type:
    return BOXES[type_] if is_primitive(type_) else type_


def unboxed(type_: Type) -> Type:
    """The primitive type inside a box. Any other type is returned as it is."""
    erased = erasure(type_)
    return _UNBOXED.get(erased, type_) if isinstance(erased, ClassType) else type_


def is_numeric(type_: Type) -> bool:
    return unboxed(type_) in (*WHOLE, *REAL)


def promoted(*types: Type) -> Type:
    """The type in which arithmetic on these is done."""
    return max((INT, *(each for each in map(unboxed, types) if each in _WIDENING)), key=_WIDENING.index)


def erasure(type_: Type) -> Type:
    match type_:
        case ClassType(cls, arguments, outer):
            return ClassType(cls) if arguments or outer else type_
        case ArrayType(element):
            return ArrayType(erasure(element))
        case TypeVariable(_, bounds):
            return erasure(bounds[0]) if bounds else OBJECT
    return OBJECT if type_ == UNKNOWN else type_


def class_of(type_: Type) -> Class:
    """The class that a value of a reference type certainly belongs to."""
    erased = erasure(type_)
    return erased.cls if isinstance(erased, ClassType) else OBJECT.cls


def bounds_of(type_: Type) -> list[ClassType]:
    """The class types whose members a value of this type has."""
    if isinstance(type_, TypeVariable) and type_.bounds:
        return [each for bound in type_.bounds for each in bounds_of(bound)]
    return [type_ if isinstance(type_, ClassType) else OBJECT]


def is_subtype(narrow: Type, wide: Type) -> bool:
    """Of erased types. Among primitives, a subtype is what widens to the other."""
    if is_primitive(narrow) or is_primitive(wide):
        start = INT if narrow == CHAR else narrow
        return narrow == wide or (start in _WIDENING and wide in _WIDENING[_WIDENING.index(start) :])
    wide = erasure(wide)
    if narrow == NULL or wide == OBJECT:
        return True
    if isinstance(narrow, ArrayType):
        if not isinstance(wide, ArrayType):
            return class_of(wide).name in ("java.lang.Cloneable", "java.io.Serializable")
        return narrow == wide or (not is_primitive(narrow.element) and is_subtype(narrow.element, wide.element))
    return isinstance(wide, ClassType) and any(wide.cls in bound.cls.ancestors for bound in bounds_of(narrow))


def substitute(type_: Type, bindings: Bindings) -> Type:
    match type_:
        case TypeVariable():
            return bindings.get(type_, type_)
        case ArrayType(element):
            return ArrayType(substitute(element, bindings))
        case ClassType():
            return _substitute_in_class(type_, bindings)
    return type_


def _substitute_in_class(type_: ClassType, bindings: Bindings) -> ClassType:
    arguments = tuple(substitute(each, bindings) for each in type_.arguments)
    return ClassType(type_.cls, arguments, type_.outer and _substitute_in_class(type_.outer, bindings))


def bindings_of(type_: ClassType) -> dict[TypeVariable, Type]:
    """What the class's type parameters stand for. Where the type does not say, they stand for their bounds."""
    parameters = type_.cls.type_parameters
    arguments = type_.arguments if len(type_.arguments) == len(parameters) else map(erasure, parameters)
    own = {
        parameter: erasure(parameter) if argument == UNKNOWN and parameter.bounds else argument
        for parameter, argument in zip(parameters, arguments, strict=True)
    }
    return (bindings_of(type_.outer) if type_.outer else {}) | own


@functools.lru_cache(maxsize=4096)
def as_super(type_: Type, ancestor: Class) -> ClassType | None:
    """The type seen as one of its ancestors: `ArrayList<Text>` as `Iterable<Text>`."""
    for bound in bounds_of(type_):
        if bound.cls is ancestor:
            return bound
        for supertype in bound.cls.supertypes:
            if ancestor in supertype.cls.ancestors:
                return as_super(_substitute_in_class(supertype, bindings_of(bound)), ancestor)
    return None


def seen_from(receiver: Type, owner: Class) -> dict[TypeVariable, Type]:
    """What the type parameters in the members of `owner` stand for, when they are reached through `receiver`."""
    ancestor = as_super(receiver, owner)
    return bindings_of(ancestor) if ancestor else {}


def common_type(first: Type, second: Type) -> Type:
    """A reference type that holds values of both."""
    first, second = boxed(first), boxed(second)
    if first == second or second in (NULL, UNKNOWN):
        return first
    if first in (NULL, UNKNOWN):
        return second
    if erasure(first) == erasure(second):
        return refined(first, second)
    if is_subtype(first, second) or is_subtype(second, first):
        return second if is_subtype(first, second) else first
    shared = (cls for cls in class_of(first).ancestors if cls in class_of(second).ancestors and cls is not OBJECT.cls)
    return (
        as_super(first, max(shared, key=lambda cls: (not cls.is_interface, bool(cls.methods)), default=OBJECT.cls))
        or OBJECT
    )


def refined(known: Type, found: Type) -> Type:
    """`known`, with its gaps filled from `found`."""
    if known == UNKNOWN:
        return found
    if not isinstance(known, ClassType) or not known.arguments:
        return known
    match = as_super(found, known.cls)
    if match is None or len(match.arguments) != len(known.arguments):
        return known
    return ClassType(known.cls, tuple(map(refined, known.arguments, match.arguments)), known.outer)
