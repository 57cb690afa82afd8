"""Methods and lambdas."""

from collections.abc import Sequence

from hadoopy.port.lower import calls, expressions, statements
from hadoopy.port.lower.frames import Frame, outer_field
from hadoopy.port.lower.modules import builtin_for
from hadoopy.port.lower.names import overrides_library
from hadoopy.port.print.code import ATOM, LAMBDA, Code, Line, docstring, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.members import erased_parameters, find_methods
from hadoopy.port.resolve.model import BYTE, CONSTRUCTOR, VOID, ArrayType, Method, Type, Variable
from hadoopy.port.resolve.relations import class_of
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Lambda, MethodBody


def method(name: str, overloads: Sequence[MethodBody], documentation: str, frame: Frame) -> Line:
    """One Python method. Overloads that have to share its name are the cases of a `match` on the arguments."""
    first = overloads[0].method
    receiver = [] if first.is_static else [frame.selves[frame.cls]]
    others = _inherited_overloads(overloads, frame.cls)
    if len(overloads) == 1 and not others:
        parameters = [*receiver, *_outer_parameter(first, frame), *_annotated(first.parameters, frame)]
        returns, body = first.returns, _body(overloads[0], frame)
    else:
        arguments = frame.temporary("args")
        parameters, returns = [*receiver, f"*{arguments}: object"], first.returns
        body = [Line(f"match {arguments}", _cases(name, overloads, others, arguments, frame))]
        if any(each.method.returns != returns for each in overloads):
            returns = class_of(VOID).type
    header = f"def {name}({listed(with_bound(parameters, frame.bound))}) -> {frame.module.annotation(returns)}"
    return Line(header, [docstring(documentation)] * bool(documentation) + body, overloads[0].line)


def with_bound(parameters: list[str], bound: list[str]) -> list[str]:
    star = [] if not bound or any(each.startswith("*") for each in parameters) else ["*"]
    return parameters + star + bound


def _annotated(parameters: list[Variable], frame: Frame) -> list[str]:
    return [f"{frame.locals[each]}: {frame.module.annotation(each.type)}" for each in parameters]


def _outer_parameter(method: Method, frame: Frame) -> list[str]:
    return [outer_field(frame.cls)] if method.name == CONSTRUCTOR and frame.cls.is_inner else []


def _body(node: MethodBody, frame: Frame) -> list[Line]:
    if "abstract" in node.method.modifiers:
        return [Line("raise NotImplementedError")]
    body = node.body
    if (last := statements.code_of(body)[-1:]) and isinstance(last[0], tree.Return) and last[0].value is None:
        body = [each for each in body if each is not last[0]]
    with frame.nested_function(is_method=not node.method.is_static):
        lines = [Line(f"{frame.instance(frame.cls)}.{name} = {name}") for name in _outer_parameter(node.method, frame)]
        lines += statements.block(body, frame)
    if "synchronized" not in node.method.modifiers:
        return lines
    owner = frame.module.reference(frame.cls) if node.method.is_static else frame.instance(frame.cls)
    return [Line(f"with {frame.module.helper('synchronized')(owner)}", lines)]


def _inherited_overloads(overloads: Sequence[MethodBody], cls: SourceClass) -> list[Method]:
    """Those of the same Python name that the class does not override. hadoopy's comparators see to their own."""
    first = overloads[0].method
    if first.name == CONSTRUCTOR or not overrides_library(first):
        return []
    if first.name == "compare" and cls.extends("org.apache.hadoop.io.RawComparator"):
        if cls.extends("org.apache.hadoop.io.WritableComparator") and any(
            each.method.signature == "compare(Object,Object)" for each in overloads
        ):
            raise Refusal("Hadoop does not sort by this. Override compare(WritableComparable, WritableComparable)")
        return []
    return [
        each
        for each in find_methods(cls.type, first.name)
        if each.owner is not cls
        and not each.is_static
        and (not isinstance(each.owner, SourceClass) or overrides_library(each))
    ]


def _cases(
    name: str, overloads: Sequence[MethodBody], others: list[Method], arguments: str, frame: Frame
) -> list[Line]:
    # The last of a kind needs no test, which suits JDBC's interfaces: what stands for them here is not their subclass.
    ordered = sorted(
        overloads, key=lambda each: any(class_of(p.type).name.startswith("java.sql.") for p in each.method.parameters)
    )
    cases = []
    for number, overload in enumerate(ordered):
        own = overload.method
        rivals = [
            each
            for each in [*(later.method for later in ordered[number + 1 :]), *others]
            if len(each.parameters) == len(own.parameters)
        ]
        guard = " and ".join(dict.fromkeys(_test_against(own, rival, frame) for rival in rivals))
        written = (frame.locals[each] if guard or frame.facts.reads.get(each) else "_" for each in own.parameters)
        names = [*_outer_parameter(own, frame), *written]
        pattern = f"[{listed(names)}]" + (f" if {guard}" if guard else "")
        cases.append(Line(f"case {pattern}", _body(overload, frame), overload.line))
    if others or name != "__init__":
        fallback = f"return {frame.module.builtin('super')().dot(name)('*' + arguments)}"
    else:
        fallback = f"raise TypeError({literal(frame.cls.simple_name + ' has no such constructor')})"
    return [*cases, Line("case _", [Line(fallback)])]


def _test_against(own: Method, rival: Method, frame: Frame) -> str:
    """A test of the arguments that holds for a call of one overload and not of the other."""
    types = zip(erased_parameters(own, frame.cls.type), erased_parameters(rival, frame.cls.type), strict=True)
    for parameter, (mine, theirs) in zip(own.parameters, types, strict=True):
        if mine != theirs and (cls := _builtin(mine)) != (_builtin(theirs) or "another class"):
            return frame.module.builtin("isinstance")(
                frame.locals[parameter], cls or frame.module.reference(class_of(mine))
            ).text
    raise Refusal(f"Python cannot tell {own.signature} from {rival.signature}")


def _builtin(type_: Type) -> str | None:
    if isinstance(type_, ArrayType):
        return "bytes | bytearray" if type_.element == BYTE else "list"
    return builtin_for(type_)


def lambda_(node: Lambda, frame: Frame) -> Code:
    function, interface = _function(node, frame), class_of(node.type)
    if calls.is_callable(interface):
        return function
    return frame.module.helper("implement")(
        frame.module.reference(interface), literal(frame.names.method(node.method)), function
    )


def _function(node: Lambda, frame: Frame) -> Code:
    names, bound = [frame.locals[each] for each in node.parameters], _bindings(node, frame)
    with frame.nested_function():
        lines = statements.block(node.body, frame)
    match node.body, lines:
        case [tree.Return(_, tree.Expression()) | tree.Evaluation(_, tree.Call() | tree.New())], [Line(text, None)] if (
            not _shows_void(node, frame)
        ):
            result = text.removeprefix("return ")
            callee = result.removesuffix(f"({listed(names)})")
            if node.is_reference and callee != result and (plain := _as_function(callee, node, bound)):
                return plain
            return Code(f"lambda {listed(with_bound(names, bound))}".rstrip() + f": {result}", LAMBDA)
    name = frame.temporary(frame.names.method(node.method).rstrip("_"))
    frame.function.hoisted.append(_definition(name, node, lines, bound, frame))
    return Code(name)


def _shows_void(node: Lambda, frame: Frame) -> bool:
    """A Python lambda always has a value, which `submit` would pass on."""
    user = frame.facts.parents.get(node)
    return node.method.returns == VOID and isinstance(user, tree.Call) and user.method.name == "submit"


def _as_function(callee: str, node: Lambda, bound: list[str]) -> Code | None:
    """`lambda x: f(x)` is `f`, for a method reference."""
    head, *rest = callee.split(".")
    if not all(part.isidentifier() for part in (head, *rest)) or any(each.name == head for each in node.parameters):
        return None
    if not bound:
        return Code(callee)
    name, _, value = bound[-1].partition("=")
    return Code(f"{value}.{'.'.join(rest)}") if node.receiver and name == head and len(bound) == 1 else None


def named_lambda(name: str, node: Lambda, frame: Frame) -> list[Line]:
    """A lambda that is stored in a variable is a `def`."""
    if not calls.is_callable(class_of(node.type)):
        return [Line(f"{name} = {lambda_(node, frame)}")]
    with frame.nested_function():
        lines = statements.block(node.body, frame)
    return [_definition(name, node, lines, _bindings(node, frame), frame)]


def _bindings(node: Lambda, frame: Frame) -> list[str]:
    if node.receiver and node.receiver.value:
        return [f"{frame.locals[node.receiver.variable]}={expressions.value(node.receiver.value, frame).at(ATOM)}"]
    return frame.bindings(node)


def _definition(name: str, node: Lambda, lines: list[Line], bound: list[str], frame: Frame) -> Line:
    return Line(f"def {name}({listed(with_bound(_annotated(node.parameters, frame), bound))})", lines)
