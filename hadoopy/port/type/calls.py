"""Calls of methods and constructors."""

import attrs

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve import library
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT, STRING
from hadoopy.port.resolve.members import find_methods, find_nested
from hadoopy.port.resolve.model import CONSTRUCTOR, UNKNOWN, VOID, ArrayType, Class, ClassType, Method, Type
from hadoopy.port.resolve.relations import class_of, erasure
from hadoopy.port.resolve.scopes import Scope
from hadoopy.port.type import classes, expressions
from hadoopy.port.type.operators import describe
from hadoopy.port.type.overloads import Argument, Choice, Invocation, Pending, choose, finish
from hadoopy.port.type.tree import Call, ClassLiteral, Expression, Field, Literal, Local, New, This

_LOGGER_FACTORIES = ("getLog(Class)", "getLogger(Class)")


def arguments_of(node: Node, scope: Scope) -> list[Argument]:
    arguments = [expressions.argument(each, scope) for each in node.inside("argument_list")]
    # Choosing an overload takes a type, which a call such as `collect(...)` only has once it is finished.
    return [
        finish(each) if isinstance(each, Pending) and each.type == UNKNOWN and not each.fits else each
        for each in arguments
    ]


def method_call(node: Node, scope: Scope) -> Argument:
    name, before = node["name"].text, node.get("object")
    if before is None:
        receiver, is_super = _unqualified_receiver(name, scope), False
    elif is_super := bool(node.find("super")):
        receiver = super_receiver(before, scope)
    else:
        receiver = expressions.value_or_type(before, scope)
    given = [scope.resolve(each) for each in node.inside("type_arguments")]
    return invoke(receiver, name, arguments_of(node, scope), scope, is_super, given)


def _unqualified_receiver(name: str, scope: Scope) -> Expression | Type:
    for cls in scope.classes():
        if any(method.owner is cls or "private" not in method.modifiers for method in find_methods(cls.type, name)):
            return This(cls.type, cls)
    for imported in scope.unit.static_imports(name):
        if any(method.is_static for method in find_methods(ClassType(imported), name)):
            return ClassType(imported)
    raise expressions.unknown_name(f"there is no method {name}", *scope.classes())


def super_receiver(node: Node, scope: Scope) -> This:
    """What stands before the dot in `super.name`, `Interface.super.name` or `Outer.super.name`."""
    cls = scope.classes()[0]
    named = cls if node.kind == "super" else class_of(scope.find_dotted_type(node.words) or OBJECT)
    if interface := next((each for each in cls.supertypes[1:] if each.cls is named), None):
        return This(interface, cls)
    if not isinstance(named, SourceClass):
        raise Refusal(f"{named.simple_name} has no super here")
    return This(named.supertypes[0], named)


def invoke(
    receiver: Expression | Type,
    name: str,
    arguments: list[Argument],
    scope: Scope,
    is_super: bool = False,
    given: list[Type] | None = None,
) -> Argument:
    type_ = receiver.type if isinstance(receiver, Expression) else receiver
    choice = _chosen(type_, name, arguments, scope)

    def build(call: Call) -> Expression:
        if isinstance(receiver, Expression) and not (
            call.method.is_static and isinstance(receiver, This | Local | Field)
        ):
            call.target, call.is_super = receiver, is_super
        if call.target is None and not call.method.is_static:
            raise Refusal(f"{name} is not static")
        if name == "clone" and isinstance(type_, ArrayType):
            call.type = type_
        elif name == "getClass" and not arguments:
            call.type = ClassType(class_of(call.type), (erasure(type_),))
        return _with_class_names(call)

    return Invocation(choice, arguments, [], given or []).as_argument(build)


def _with_class_names(call: Call) -> Expression:
    """`Driver.class.getName()` becomes the name, which can be had before Python has finished making the class."""
    match call:
        case Call(target=ClassLiteral(named=ClassType(cls)), method=Method(name="getName" | "getSimpleName" as name)):
            return Literal(STRING, cls.name if name == "getName" else cls.simple_name)
        case Call(arguments=[ClassLiteral(named=ClassType(cls))]) if call.method.signature in _LOGGER_FACTORIES:
            if not isinstance(call.method.owner, SourceClass):
                call.arguments = [Literal(STRING, cls.name)]
    return call


def visible_methods(receiver: Type, name: str, scope: Scope) -> list[Method]:
    return [
        method
        for method in find_methods(receiver, name)
        if "private" not in method.modifiers
        or (isinstance(method.owner, SourceClass) and method.owner.unit is scope.unit)
    ]


def _chosen(receiver: Type, name: str, arguments: list[Argument], scope: Scope) -> Choice:
    if choice := choose(visible_methods(receiver, name, scope), receiver, arguments):
        return choice
    cls = class_of(receiver)
    if not isinstance(cls, SourceClass) and not library.find(cls.name):
        raise Refusal(f"hadoopy does not have {cls!r}")
    types = ", ".join("a lambda" if isinstance(each, Pending) and each.fits else str(each.type) for each in arguments)
    member = "constructor" if name == CONSTRUCTOR else f"method {name}"
    raise expressions.unknown_name(f"{describe(receiver)} has no {member}({types})", cls)


def creation(node: Node, scope: Scope) -> Argument:
    outer = None
    if "." in node.tokens:  # outer.new Inner()
        outer = expressions.expression(node.children[0], scope)
        type_ = ClassType(find_nested(class_of(outer.type), node["type"].words[0]) or OBJECT.cls)
    else:
        type_ = scope.resolve_class(node["type"])
    is_diamond = node["type"].kind == "generic_type" and not type_.arguments
    return construct(type_, is_diamond, arguments_of(node, scope), scope, outer, node.find("class_body"))


def construct(
    type_: ClassType,
    is_diamond: bool,
    arguments: list[Argument],
    scope: Scope,
    outer: Expression | None = None,
    body: Node | None = None,
) -> Argument:
    cls = type_.cls
    if cls.is_interface:
        choice = Choice(Method(CONSTRUCTOR, cls, frozenset(), [], [], VOID), type_, False)
    else:
        choice = _chosen(type_, CONSTRUCTOR, arguments, scope)

    def build(call: Call) -> Expression:
        call.arguments[:0] = _outer_instance(cls, outer, scope.classes())
        return classes.anonymous(call, body, scope) if body else New(call.type, call)

    return Invocation(choice, arguments, cls.type_parameters if is_diamond else [], []).as_argument(build)


def constructor_call(
    type_: ClassType, arguments: list[Argument], scope: Scope, outer: Expression | None = None
) -> Call:
    """`this(...)`, `super(...)`, or what makes an enum's constant."""
    call = finish(
        Invocation(_chosen(type_, CONSTRUCTOR, arguments, scope), arguments, [], []).as_argument(lambda call: call)
    )
    assert isinstance(call, Call)
    call.arguments[:0] = _outer_instance(type_.cls, outer, scope.classes()[1:])
    return attrs.evolve(call, type=VOID)


def _outer_instance(cls: Class, given: Expression | None, around: list[SourceClass]) -> list[Expression]:
    if not (isinstance(cls, SourceClass) and cls.is_inner):
        return []
    found = given or next((This(each.type, each) for each in around if cls.outer in each.ancestors), None)
    if found is None:
        raise Refusal(f"{cls.simple_name} is not static, so it needs an instance of {cls.outer!r}")
    return [found]
