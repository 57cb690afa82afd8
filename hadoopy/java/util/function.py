"""`java.util.function`. A plain callable will do for any of these, and comes first: `Predicate.negate(f)`."""

from collections.abc import Callable
from typing import TypeVar

from hadoopy.java._values import equals, overridable
from hadoopy.java.object_model import Parameterized
from hadoopy.java.util.comparators import Order, comparison

T = TypeVar("T")


class _Functional(Parameterized):
    """Calling an instance calls its one abstract method, which each subclass names."""

    __slots__ = ()
    _method_name: str

    def __init_subclass__(cls, method: str | None = None) -> None:
        def call(function: Callable[..., object], *arguments: object) -> object:
            return function(*arguments)

        if method:
            cls._method_name = call.__name__ = method
            setattr(cls, method, overridable(call))

    def __call__(self, *arguments: object) -> object:
        return getattr(self, self._method_name)(*arguments)


class _Chaining(_Functional):
    __slots__ = ()

    @overridable
    def andThen(self: Callable[..., object], after: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: after(self(*arguments))

    @overridable
    def compose(self: Callable[..., object], before: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: self(before(*arguments))

    @staticmethod
    def identity() -> Callable[[T], T]:
        return lambda value: value


class Function(_Chaining, method="apply"):
    __slots__ = ()


class BinaryOperator(Function):
    __slots__ = ()

    @staticmethod
    def minBy(comparator: Order[T]) -> Callable[[T, T], T]:
        return lambda first, second: first if comparison(comparator)(first, second) <= 0 else second

    @staticmethod
    def maxBy(comparator: Order[T]) -> Callable[[T, T], T]:
        return lambda first, second: first if comparison(comparator)(first, second) >= 0 else second


class ToIntFunction(_Chaining, method="applyAsInt"):
    __slots__ = ()


class ToLongFunction(_Chaining, method="applyAsLong"):
    __slots__ = ()


class ToDoubleFunction(_Chaining, method="applyAsDouble"):
    __slots__ = ()


class Consumer(_Functional, method="accept"):
    __slots__ = ()

    @overridable
    def andThen(self: Callable[..., object], after: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: (self(*arguments), after(*arguments))


class Predicate(_Functional, method="test"):
    __slots__ = ()

    @overridable
    def and_(self: Callable[..., object], other: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: self(*arguments) and other(*arguments)

    @overridable
    def or_(self: Callable[..., object], other: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: self(*arguments) or other(*arguments)

    @overridable
    def negate(self: Callable[..., object]) -> Callable[..., object]:
        return Predicate.not_(self)

    @staticmethod
    def not_(test: Callable[..., object]) -> Callable[..., object]:
        return lambda *arguments: not test(*arguments)

    @staticmethod
    def isEqual(target: object) -> Callable[[object], bool]:
        return lambda value: equals(target, value)


class Supplier(_Functional, method="get"):
    __slots__ = ()


class BooleanSupplier(_Functional, method="getAsBoolean"):
    __slots__ = ()


class IntSupplier(_Functional, method="getAsInt"):
    __slots__ = ()


class LongSupplier(_Functional, method="getAsLong"):
    __slots__ = ()


class DoubleSupplier(_Functional, method="getAsDouble"):
    __slots__ = ()


# These differ only in the types of their arguments.
BiFunction = UnaryOperator = IntFunction = LongFunction = DoubleFunction = Function
ToIntBiFunction = IntUnaryOperator = IntBinaryOperator = LongToIntFunction = DoubleToIntFunction = ToIntFunction
ToLongBiFunction = LongUnaryOperator = LongBinaryOperator = IntToLongFunction = DoubleToLongFunction = ToLongFunction
ToDoubleBiFunction = DoubleUnaryOperator = DoubleBinaryOperator = ToDoubleFunction
IntToDoubleFunction = LongToDoubleFunction = ToDoubleFunction
BiConsumer = IntConsumer = LongConsumer = DoubleConsumer = Consumer
ObjIntConsumer = ObjLongConsumer = ObjDoubleConsumer = Consumer
BiPredicate = IntPredicate = LongPredicate = DoublePredicate = Predicate

__all__ = [name for name in dir() if name.endswith(("Function", "Operator", "Consumer", "Predicate", "Supplier"))]
