"""Lambdas and method references. One that Python cannot write as a `lambda` is a `def` ahead of its statement."""

from hadoopy.port.lower import expressions, library, statements
from hadoopy.port.lower.frames import Frame, with_bound
from hadoopy.port.print.code import ATOM, LAMBDA, Code, Line, listed, literal
from hadoopy.port.resolve.model import VOID
from hadoopy.port.resolve.relations import class_of
from hadoopy.port.type.tree import Call, Evaluation, Lambda, New, Return


def value(node: Lambda, frame: Frame) -> Code:
    function, interface = _function(node, frame), class_of(node.type)
    if library.is_callable(interface):
        return function
    implement = frame.module.helper("implement")
    return implement(frame.module.reference(interface), literal(frame.names.method(node.method)), function)


def stored(name: str, node: Lambda, frame: Frame) -> Line:
    """In a local variable."""
    is_callable = library.is_callable(class_of(node.type))
    if (node.is_reference or not is_callable) and (code := value(node, frame)).level != LAMBDA:
        return Line(f"{name} = {code}")
    return _definition(name, node, _body(node, frame), frame)


def _function(node: Lambda, frame: Frame) -> Code:
    lines = _body(node, frame)
    if len(lines) != 1 or not _is_one_expression(node, frame) or lines[0].body is not None:
        name = frame.temporary(frame.names.method(node.method).rstrip("_"))
        frame.function.hoisted.append(_definition(name, node, lines, frame))
        return Code(name)
    result, names = lines[0].text.removeprefix("return "), [frame.locals[each] for each in node.parameters]
    callee = result.removesuffix(f"({listed(names)})")
    if node.is_reference and callee != result and all(map(str.isidentifier, callee.split("."))):
        head, dot, rest = callee.partition(".")  # `lambda x: f(x)` is `f`
        if node.receiver is None:
            return Code(callee)
        if head == frame.locals[node.receiver.variable]:
            return Code(_receiver(node, frame) + dot + rest)
    return Code(f"lambda {with_bound(names, _bindings(node, frame))}".rstrip() + f": {result}", LAMBDA)


def _body(node: Lambda, frame: Frame) -> list[Line]:
    with frame.nested_function():
        return statements.block(node.body, frame)


def _is_one_expression(node: Lambda, frame: Frame) -> bool:
    match node.body:
        case [Return(_, result)]:
            return result is not None
        case [Evaluation(_, Call() | New())]:
            # A Python lambda always has a value, which `submit` would pass on.
            user = frame.facts.parents.get(node)
            return not (node.method.returns == VOID and isinstance(user, Call) and user.method.name == "submit")
    return False


def _receiver(node: Lambda, frame: Frame) -> str:
    assert node.receiver and node.receiver.value
    return expressions.value(node.receiver.value, frame).at(ATOM)


def _bindings(node: Lambda, frame: Frame) -> list[str]:
    return (
        [f"{frame.locals[node.receiver.variable]}={_receiver(node, frame)}"] if node.receiver else frame.bindings(node)
    )


def _definition(name: str, node: Lambda, lines: list[Line], frame: Frame) -> Line:
    return Line(f"def {name}({with_bound(frame.annotated(node.parameters), _bindings(node, frame))})", lines)
