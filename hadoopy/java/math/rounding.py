"""RoundingMode and MathContext, on the `decimal` module's."""

from __future__ import annotations

import decimal
from typing import ClassVar

from hadoopy.java.lang.objects import Value
from hadoopy.java.object_model import JavaEnum


class RoundingMode(JavaEnum):
    """The values are BigDecimal's old `ROUND_` constants."""

    UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY = range(8)

    def context(self, precision: int = 0) -> decimal.Context:
        """With a precision of 0, it keeps every digit."""
        is_exact = self is RoundingMode.UNNECESSARY
        traps = [decimal.InvalidOperation, decimal.DivisionByZero, *[decimal.Inexact] * is_exact]
        rounding = None if is_exact else f"ROUND_{self.name}"
        return decimal.Context(precision or decimal.MAX_PREC, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=traps)

    def to_places(self, number: decimal.Decimal, places: int) -> decimal.Decimal:
        try:
            return number.quantize(decimal.Decimal((0, (1,), -places)), context=self.context())
        except decimal.Inexact:
            raise ArithmeticError("Rounding necessary") from None


class MathContext(Value):
    LACKS = frozenset({"new(String)"})
    UNLIMITED: ClassVar[MathContext]
    DECIMAL32: ClassVar[MathContext]
    DECIMAL64: ClassVar[MathContext]
    DECIMAL128: ClassVar[MathContext]

    def __init__(self, precision: int, mode: RoundingMode = RoundingMode.HALF_UP) -> None:
        if precision < 0:
            raise ValueError("Digits < 0")
        self._precision, self._mode = precision, mode
        self.context = mode.context(precision)

    def getPrecision(self) -> int:
        return self._precision

    def getRoundingMode(self) -> RoundingMode:
        return self._mode

    def toString(self) -> str:
        return f"precision={self._precision} roundingMode={self._mode}"

    _identity = toString


MathContext.UNLIMITED = MathContext(0)
MathContext.DECIMAL32, MathContext.DECIMAL64, MathContext.DECIMAL128 = (
    MathContext(digits, RoundingMode.HALF_EVEN) for digits in (7, 16, 34)
)
