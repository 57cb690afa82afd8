"""Calls of methods."""

import attrs

from hadoopy.port.lower import constructors, expressions, idioms, library, lists
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import BIT_OR, Code, last_of
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT
from hadoopy.port.resolve.model import CONSTRUCTOR
from hadoopy.port.type.tree import Call, This


def call(node: Call, frame: Frame) -> Code:
    method = node.method
    if method.name == CONSTRUCTOR:
        return constructors.delegation(node, frame)
    if node.is_super:
        return _inherited(node, frame)
    if method.is_static and node.target:  # which is evaluated, and not used
        return last_of([expressions.value(node.target, frame), call(attrs.evolve(node, target=None), frame)])
    if not isinstance(method.owner, SourceClass):
        library.check_comparable(node)
        return lists.idiom(node, frame) or idioms.idiom(node, frame) or library.call(node, frame)
    receiver = expressions.value(node.target, frame) if node.target else expressions.static_owner(method.owner, frame)
    return receiver.dot(frame.names.method(method))(*arguments(node, frame))


def arguments(node: Call, frame: Frame) -> list[Code]:
    codes = [expressions.value(argument, frame) for argument in node.arguments]
    if not isinstance(node.method.owner, SourceClass):
        codes = [library.passed(*pair, node, frame) for pair in zip(codes, node.arguments, strict=True)]
    if node.spreads:
        codes[-1] = Code(f"*{codes[-1].at(BIT_OR)}")
    return codes


def _inherited(node: Call, frame: Frame) -> Code:
    """`super.name(...)`"""
    assert isinstance(node.target, This)
    module, name, cls = frame.module, frame.names.method(node.method), node.target.cls
    this, given = frame.instance(cls), arguments(node, frame)
    is_library = not isinstance(node.method.owner, SourceClass)
    is_clone = node.method.owner is OBJECT.cls and name == "clone"
    if is_clone or (is_library and library.holder(node) is OBJECT.cls):
        return module.helper("JavaObject").dot(name)(this, *given)
    if node.through.is_interface or "enum" in node.through.modifiers:
        return module.reference(node.through).dot(name)(this, *given)
    explicit = [] if frame.function.is_method and cls is frame.cls else [module.reference(cls), this]
    code = module.builtin("super")(*explicit).dot(name)(*given)
    return library.received(code, node, frame) if is_library else code
