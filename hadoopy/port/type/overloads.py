"""Chooses among overloads as Java does, and types the arguments for the one chosen."""

from collections.abc import Callable

import attrs

from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.members import erased_parameters, functional_method
from hadoopy.port.resolve.model import (
    CONSTRUCTOR,
    REFUSED,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Method,
    Type,
    TypeVariable,
)
from hadoopy.port.resolve.relations import boxed, class_of, is_primitive, is_subtype, seen_from, substitute, unboxed
from hadoopy.port.type.inference import Inference
from hadoopy.port.type.operators import convert
from hadoopy.port.type.tree import Call, Expression, NewArray


@attrs.frozen
class Pending:
    """An expression that cannot be typed until it is known where it goes, such as a lambda or `new ArrayList<>()`."""

    type: Type  # as far as is known
    finish: Callable[[Type], Expression]
    fits: Callable[[Method], bool] | None = None  # for a lambda: whether it can stand for this abstract method
    goes_last: bool = False  # `TreeMap::new` learns from the other arguments, and teaches them nothing


Argument = Expression | Pending


def finish(argument: Argument, target: Type = UNKNOWN) -> Expression:
    return argument.finish(target) if isinstance(argument, Pending) else argument


@attrs.frozen
class Choice:
    method: Method
    receiver: Type
    is_loose: bool  # the last arguments are a varargs parameter's elements


def choose(methods: list[Method], receiver: Type, arguments: list[Argument]) -> Choice | None:
    if any(parameter.type == REFUSED for method in methods for parameter in method.parameters):
        raise Refusal
    for may_box, is_loose in ((False, False), (True, False), (True, True)):
        fitting = {}
        for method in methods:
            types = _for_each_argument(method, list(erased_parameters(method, receiver)), len(arguments), is_loose)
            if types is not None and all(_fits(*pair, may_box) for pair in zip(arguments, types, strict=True)):
                fitting[method] = types
        if fitting:
            return Choice(_most_specific(fitting, arguments), receiver, is_loose)
    return None


def _for_each_argument(method: Method, types: list[Type], count: int, is_loose: bool) -> list[Type] | None:
    if not is_loose:
        return types if len(types) == count else None
    if "varargs" not in method.modifiers or count < len(types) - 1:
        return None
    *fixed, array = types
    assert isinstance(array, ArrayType)
    return fixed + [array.element] * (count - len(fixed))


def _fits(argument: Argument, parameter: Type, may_box: bool) -> bool:
    if isinstance(argument, Pending) and argument.fits:
        method = functional_method(class_of(parameter))
        return method is not None and argument.fits(method)
    type_ = argument.type
    if may_box and type_ == UNKNOWN:
        return True
    if may_box:
        type_ = unboxed(type_) if is_primitive(parameter) else boxed(type_)
    return type_ != VOID and is_subtype(type_, parameter)


def _most_specific(fitting: dict[Method, list[Type]], arguments: list[Argument]) -> Method:
    best = [
        method
        for method, types in fitting.items()
        if all(all(map(_is_as_specific, types, others, arguments)) for others in fitting.values())
    ]
    if not best:
        raise Refusal(f"hadoopy cannot tell which is meant of {', '.join(method.signature for method in fitting)}")
    return best[0]


def _is_as_specific(one: Type, other: Type, argument: Argument) -> bool:
    if isinstance(argument, Pending) and argument.fits and not is_subtype(one, other):
        mine, theirs = functional_method(class_of(one)), functional_method(class_of(other))
        return mine is not None and theirs is not None and mine.returns != VOID == theirs.returns
    return is_subtype(one, other)


class Invocation:
    """One call whose overload is chosen. For a constructor with `<>`, the class's type parameters are `open`."""

    def __init__(self, choice: Choice, arguments: list[Argument], open_: list[TypeVariable], given: list[Type]) -> None:
        self._choice, self._arguments = choice, arguments
        method = choice.method
        # Fresh ones, since a generic method may call itself with its own type parameters as the arguments.
        fresh = {each: TypeVariable(each.name) for each in [*method.type_parameters, *open_]}
        bindings = seen_from(choice.receiver, method.owner) | fresh
        for declared, variable in fresh.items():
            variable.bounds = [substitute(bound, bindings) for bound in declared.bounds]
        self._inference = Inference(list(fresh.values()))
        self._inference.found |= dict(zip(fresh.values(), given, strict=False))
        self._declared = [substitute(parameter.type, bindings) for parameter in method.parameters]
        self._parameters = _for_each_argument(method, self._declared, len(arguments), choice.is_loose) or []
        made = method.owner.type if open_ else choice.receiver
        self._returns = substitute(made, fresh) if method.name == CONSTRUCTOR else substitute(method.returns, bindings)
        for argument, parameter in zip(arguments, self._parameters, strict=True):
            if not isinstance(argument, Pending):
                self._inference.learn(parameter, argument.type, widens=True)

    def as_argument(self, build: Callable[[Call], Expression]) -> Argument:
        """`build` completes the call. It is put off if the result's type depends on where it goes."""
        if self._returns == REFUSED:
            raise Refusal
        if not self._inference.mentions(self._returns):
            return build(self._finish(UNKNOWN))
        type_ = self._inference.apply(self._returns)
        return Pending(type_, lambda target: build(self._finish(target)))

    def _finish(self, target: Type) -> Call:
        inference, method = self._inference, self._choice.method
        if isinstance(self._returns, ClassType) or (isinstance(target, ClassType) and target.arguments):
            inference.learn(self._returns, target)
        done: dict[int, Expression] = {}
        for position, argument in sorted(enumerate(self._arguments), key=lambda pair: _goes_last(pair[1])):
            done[position] = finish(argument, inference.expected(self._parameters[position]))
            inference.learn(self._parameters[position], done[position].type)
        if not is_primitive(target):
            inference.learn(self._returns, target)
        arguments = [convert(done[position], inference.apply(type_)) for position, type_ in enumerate(self._parameters)]
        is_ours = isinstance(method.owner, SourceClass)
        if self._choice.is_loose and is_ours:
            fixed = len(method.parameters) - 1
            arguments[fixed:] = [NewArray(inference.apply(self._declared[-1]), [], arguments[fixed:])]
        spreads = "varargs" in method.modifiers and not self._choice.is_loose and not is_ours
        return Call(
            inference.apply(self._returns), None, method, arguments, class_of(self._choice.receiver), spreads=spreads
        )


def _goes_last(argument: Argument) -> bool:
    return isinstance(argument, Pending) and argument.goes_last
