"""BigDecimal."""

from __future__ import annotations

import decimal
import re
from collections.abc import Callable
from decimal import Decimal
from typing import ClassVar, Self

from hadoopy.java.exceptions import NumberFormatException
from hadoopy.java.floats import double_to_string, nearest_float32
from hadoopy.java.math.integers import BigInteger
from hadoopy.java.math.rounding import MathContext, RoundingMode
from hadoopy.java.numbers import wrap

_EXACT = MathContext.UNLIMITED
_SYNTAX = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?0*\d{1,9})?")


def _scale(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _operation(function: Callable[[decimal.Context, Decimal, Decimal], Decimal]) -> Callable[..., BigDecimal]:
    def apply(self: BigDecimal, other: Decimal, rounding: MathContext = _EXACT) -> BigDecimal:
        return BigDecimal(function(rounding.context, self, other))

    return apply


def _check_divisor(dividend: Decimal, divisor: Decimal) -> None:
    if divisor.is_zero():
        raise ArithmeticError("Division by zero" if dividend else "Division undefined")


class BigDecimal(Decimal):
    """A Decimal with Java's methods, which are exact unless they are given a rounding. Its scale is minus its exponent.

    `BigDecimal(text | number[, context])` or `BigDecimal(unscaled, scale[, context])`.
    """

    __slots__ = ()
    LACKS = frozenset({"new(char[],int,int)", "new(char[],int,int,MathContext)"})
    ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_FLOOR = range(4)
    ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_UNNECESSARY = range(4, 8)
    ZERO: ClassVar[BigDecimal]
    ONE: ClassVar[BigDecimal]
    TEN: ClassVar[BigDecimal]

    def __new__(cls, value: str | float | Decimal | list[str], *rest: int | MathContext) -> Self:
        value = "".join(value) if isinstance(value, list) else value
        if isinstance(value, str) and not _SYNTAX.fullmatch(value):
            raise NumberFormatException(f"{value!r} is not a decimal number")
        number = Decimal(value)
        if not number.is_finite():
            raise NumberFormatException("Infinite or NaN")
        for step in rest:
            number = number.scaleb(-step, _EXACT.context) if isinstance(step, int) else step.context.plus(number)
        return super().__new__(cls, number or number.copy_abs())  # Java has no negative zero.

    @staticmethod
    def valueOf(value: float, scale: int = 0) -> BigDecimal:
        return BigDecimal(double_to_string(value)) if isinstance(value, float) else BigDecimal(value, scale)

    @staticmethod
    def adopt(value: Decimal | None) -> BigDecimal | None:
        """For what a ResultSet gives."""
        return None if value is None else BigDecimal(value)

    add, subtract = _operation(decimal.Context.add), _operation(decimal.Context.subtract)
    multiply = _operation(decimal.Context.multiply)

    def divide(self, other: Decimal, *rounding: int | RoundingMode | MathContext) -> BigDecimal:
        """`(other[, context])`, or `(other[, scale], mode)`."""
        _check_divisor(self, other)
        last = rounding[-1] if rounding else _EXACT
        if not isinstance(last, MathContext):
            scale = rounding[0] if len(rounding) == 2 and isinstance(rounding[0], int) else _scale(self)
            # This rounding keeps enough to tell a tie from a near miss, so the second one is right.
            digits = max(self.adjusted() - other.adjusted() + scale + 3, 1)
            return BigDecimal(decimal.Context(digits, decimal.ROUND_05UP).divide(self, other)).setScale(scale, last)
        if last.getPrecision():
            return BigDecimal(last.context.divide(self, other))
        try:
            digits = self.precision() + 4 * len(other.as_tuple().digits)
            return BigDecimal(RoundingMode.UNNECESSARY.context(digits).divide(self, other))
        except decimal.Inexact:
            raise ArithmeticError("Non-terminating decimal expansion; no exact representable decimal result.") from None

    def divideToIntegralValue(self, other: Decimal) -> BigDecimal:
        _check_divisor(self, other)
        whole, scale = BigDecimal(_EXACT.context.divide_int(self, other)), _scale(self) - _scale(other)
        return whole.setScale(max(scale, whole.stripTrailingZeros().scale()) if whole else scale)

    def remainder(self, other: Decimal) -> BigDecimal:
        return self.subtract(self.divideToIntegralValue(other).multiply(other))

    def divideAndRemainder(self, other: Decimal) -> list[BigDecimal]:
        return [self.divideToIntegralValue(other), self.remainder(other)]

    def pow(self, exponent: int) -> BigDecimal:
        if exponent < 0:
            raise ArithmeticError("Invalid operation")
        return BigDecimal(self.unscaledValue() ** exponent, _scale(self) * exponent)

    def round(self, rounding: MathContext = _EXACT) -> BigDecimal:
        return BigDecimal(self, rounding)

    plus = round

    def negate(self, rounding: MathContext = _EXACT) -> BigDecimal:
        return BigDecimal(self.copy_negate(), rounding)

    def abs(self, rounding: MathContext = _EXACT) -> BigDecimal:
        return BigDecimal(self.copy_abs(), rounding)

    def max(self, other: Decimal | int, context: decimal.Context | None = None) -> BigDecimal:
        return self if self >= other else BigDecimal(other)

    def min(self, other: Decimal | int, context: decimal.Context | None = None) -> BigDecimal:
        return self if self <= other else BigDecimal(other)

    def sqrt(self, context: MathContext | decimal.Context | None = None) -> BigDecimal:
        if not isinstance(context, MathContext):
            return BigDecimal(super().sqrt(context))
        if self < 0:
            raise ArithmeticError("Attempted square root of negative BigDecimal")
        root = BigDecimal(super().sqrt(decimal.Context(2 * (context.getPrecision() + self.precision()) + 2)), context)
        if not context.getPrecision() and root.multiply(root) != self:
            raise ArithmeticError("Computed square root not exact.")
        shortest = root.stripTrailingZeros()
        scale = int(_scale(self) / 2)
        return shortest.setScale(max(scale, shortest.scale()) if root else scale).round(context)

    def setScale(self, scale: int, mode: RoundingMode | int = RoundingMode.UNNECESSARY) -> BigDecimal:
        return BigDecimal(RoundingMode(mode).to_places(self, scale))

    def scaleByPowerOfTen(self, places: int) -> BigDecimal:
        return BigDecimal(self, -places)

    def movePointRight(self, places: int) -> BigDecimal:
        moved = self.scaleByPowerOfTen(places)
        return moved.setScale(0) if places and moved.scale() < 0 else moved

    def movePointLeft(self, places: int) -> BigDecimal:
        return self.movePointRight(-places)

    def stripTrailingZeros(self) -> BigDecimal:
        return BigDecimal(self.normalize(_EXACT.context))

    def scale(self) -> int:
        return _scale(self)

    def precision(self) -> int:
        return len(self.as_tuple().digits)

    def signum(self) -> int:
        return self.compareTo(Decimal())

    def ulp(self) -> BigDecimal:
        return BigDecimal(1, _scale(self))

    def unscaledValue(self) -> BigInteger:
        return self.scaleByPowerOfTen(_scale(self)).toBigInteger()

    def toBigInteger(self) -> BigInteger:
        return BigInteger(int(self))

    def toBigIntegerExact(self) -> BigInteger:
        return self.setScale(0).toBigInteger()

    def intValue(self) -> int:
        return wrap(int(self), 32)

    def longValue(self) -> int:
        return wrap(int(self), 64)

    def intValueExact(self) -> int:
        return self.toBigIntegerExact().intValueExact()

    def longValueExact(self) -> int:
        return self.toBigIntegerExact().longValueExact()

    def doubleValue(self) -> float:
        return float(self)

    def floatValue(self) -> float:
        return nearest_float32(float(self), self.toString())

    def compareTo(self, other: Decimal) -> int:
        return (self > other) - (self < other)

    def equals(self, other: object) -> bool:
        """Unlike `==`, this tells 2.0 from 2.00."""
        return isinstance(other, Decimal) and self.as_tuple() == other.as_tuple()

    def hashCode(self) -> int:
        return wrap(31 * self.unscaledValue().hashCode() + _scale(self), 32)

    def toString(self) -> str:
        return _EXACT.context.to_sci_string(self)

    def toEngineeringString(self) -> str:
        return _EXACT.context.to_eng_string(self)

    def toPlainString(self) -> str:
        return format(self, "f")


BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.TEN = map(BigDecimal, (0, 1, 10))
