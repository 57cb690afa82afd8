"""Methods. Overloads that have to share a Python name are the cases of a `match` on the arguments."""

from collections.abc import Sequence

from hadoopy.port.lower import statements
from hadoopy.port.lower.comments import code_of
from hadoopy.port.lower.frames import Frame, outer_field
from hadoopy.port.lower.modules import builtin_for
from hadoopy.port.lower.names import overrides_library
from hadoopy.port.print.code import Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import OBJECT
from hadoopy.port.resolve.members import erased_parameters, find_methods
from hadoopy.port.resolve.model import BYTE, CONSTRUCTOR, ArrayType, Method, Type
from hadoopy.port.resolve.relations import class_of
from hadoopy.port.type.tree import MethodBody, Return


def method(name: str, overloads: Sequence[MethodBody], docstring: list[Line], frame: Frame) -> Line:
    first = overloads[0].method
    parameters = [] if first.is_static else [frame.instance(frame.cls).text]
    inherited = _inherited_overloads(overloads, frame.cls)
    if len(overloads) == 1 and not inherited:
        parameters += [*_outer_parameter(first, frame), *frame.annotated(first.parameters)]
        body = _body(overloads[0], frame)
    else:
        arguments = frame.temporary("args")
        parameters.append(f"*{arguments}: object")
        otherwise = Line("case _", [_no_such_overload(name, arguments, frame)])
        body = [Line(f"match {arguments}", [*_cases(overloads, inherited, frame), otherwise])]
    returns = first.returns if all(each.method.returns == first.returns for each in overloads) else OBJECT
    header = f"def {name}({frame.parameters(parameters)}) -> {frame.module.annotation(returns)}"
    return Line(header, docstring + body, overloads[0].line)


def _outer_parameter(method: Method, frame: Frame) -> list[str]:
    return [outer_field(frame.cls)] if method.name == CONSTRUCTOR and frame.cls.is_inner else []


def _body(node: MethodBody, frame: Frame) -> list[Line]:
    if "abstract" in node.method.modifiers:
        return [Line("raise NotImplementedError")]
    needless = [last for last in code_of(node.body)[-1:] if isinstance(last, Return) and last.value is None]
    with frame.nested_function(is_method=not node.method.is_static):
        lines = [Line(f"{frame.instance(frame.cls)}.{name} = {name}") for name in _outer_parameter(node.method, frame)]
        lines += statements.block([each for each in node.body if each not in needless], frame)
    if "synchronized" not in node.method.modifiers:
        return lines
    owner = frame.module.reference(frame.cls) if node.method.is_static else frame.instance(frame.cls)
    return [Line(f"with {frame.module.helper('synchronized')(owner)}", lines)]


def _inherited_overloads(overloads: Sequence[MethodBody], cls: SourceClass) -> list[Method]:
    """Those of the same Python name that the class does not override."""
    first = overloads[0].method
    if not overrides_library(first):
        return []
    if first.name == "compare" and cls.extends("org.apache.hadoop.io.RawComparator"):  # which sees to that itself
        takes_objects = any(each.method.signature == "compare(Object,Object)" for each in overloads)
        if takes_objects and cls.extends("org.apache.hadoop.io.WritableComparator"):
            raise Refusal("Hadoop does not sort by this. Override compare(WritableComparable, WritableComparable)")
        return []
    others = [each for each in find_methods(cls.type, first.name) if each.owner is not cls and not each.is_static]
    return [each for each in others if not isinstance(each.owner, SourceClass) or overrides_library(each)]


def _cases(overloads: Sequence[MethodBody], inherited: list[Method], frame: Frame) -> list[Line]:
    # The last of a kind needs no test, which suits JDBC's interfaces: what stands for them here is not their subclass.
    ordered = sorted(overloads, key=lambda each: _takes_jdbc(each.method))
    cases = []
    for number, overload in enumerate(ordered):
        own, later = overload.method, [each.method for each in ordered[number + 1 :]]
        rivals = [each for each in later + inherited if len(each.parameters) == len(own.parameters)]
        guard = " and ".join(dict.fromkeys(_test_against(own, rival, frame) for rival in rivals))
        names = [frame.locals[each] if guard or frame.facts.reads.get(each) else "_" for each in own.parameters]
        pattern = f"[{listed(_outer_parameter(own, frame) + names)}]" + (f" if {guard}" if guard else "")
        cases.append(Line(f"case {pattern}", _body(overload, frame), overload.line))
    return cases


def _takes_jdbc(method: Method) -> bool:
    return any(class_of(each.type).name.startswith("java.sql.") for each in method.parameters)


def _no_such_overload(name: str, arguments: str, frame: Frame) -> Line:
    if name in ("__init__", "_construct"):
        return Line(f"raise TypeError({literal(f'{frame.cls.simple_name} has no such constructor')})")
    return Line(f"return {frame.module.builtin('super')().dot(name)(f'*{arguments}')}")


def _test_against(own: Method, rival: Method, frame: Frame) -> str:
    """A test of the arguments that holds for a call of one overload and not of the other."""
    types = zip(erased_parameters(own, frame.cls.type), erased_parameters(rival, frame.cls.type), strict=True)
    for parameter, (mine, theirs) in zip(own.parameters, types, strict=True):
        builtin = _builtin(mine)
        if mine != theirs and (builtin is None or builtin != _builtin(theirs)):
            cls = builtin or frame.module.reference(class_of(mine))
            return frame.module.builtin("isinstance")(frame.locals[parameter], cls).text
    raise Refusal(f"Python cannot tell {own.signature} from {rival.signature}")


def _builtin(type_: Type) -> str | None:
    if isinstance(type_, ArrayType):
        return "bytes | bytearray" if type_.element == BYTE else "list"
    return builtin_for(type_)
