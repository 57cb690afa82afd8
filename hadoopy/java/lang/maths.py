"""Math. Where Python's `math` raises an error, Java gives NaN or an infinity."""

import builtins
import math
from collections.abc import Callable
from typing import TypeVar

from hadoopy.java.floats import to_float32
from hadoopy.java.lang import _maths
from hadoopy.java.numbers import wrap
from hadoopy.java.random import Random

Real = TypeVar("Real", int, float)

_generator = Random()


def _bits(*numbers: float) -> int:
    """64 if any is a Long or a double, and otherwise 32."""
    for number in numbers:
        is_wide = isinstance(number, float) or not -(2**31) <= number < 2**31
        if getattr(number, "SIZE", 64 if is_wide else 32) == 64:
            return 64
    return 32


def _total(function: Callable[[float], float], pole: float = math.nan, odd: bool = False) -> Callable[[float], float]:
    """`function`, with -Infinity at its `pole`, NaN outside its domain, and an infinity for an overflow."""

    def total(number: float) -> float:
        try:
            return function(number)
        except ValueError:
            return -math.inf if number == pole else math.nan
        except OverflowError:
            return math.copysign(math.inf, number if odd else 1)

    return staticmethod(total)


def _whole(rounding: Callable[[float], int]) -> Callable[[float], float]:
    def rounded(number: float) -> float:
        return math.copysign(rounding(number), number) if math.isfinite(number) else number

    return staticmethod(rounded)


def _exact(result: int, *operands: int) -> int:
    bits = _bits(*operands)
    if result != wrap(result, bits):
        raise ArithmeticError("long overflow" if bits == 64 else "integer overflow")
    return result


def _next_float(number: float, step: int) -> float:
    if not math.isfinite(number):
        return number if not number * step < 0 else -step * (2.0**128 - 2.0**104)
    spacing = Math._float_ulp(math.nextafter(number, step * math.inf))
    return to_float32(number + step * spacing) or math.copysign(0, number)


class Math:
    """A `Float` or `Long` argument chooses the overload for that type: `Math.round(Float(x))`."""

    E, PI = math.e, math.pi

    sqrt, cbrt = _total(math.sqrt), staticmethod(_maths.cbrt)
    exp, expm1 = _total(math.exp), _total(math.expm1)
    log, log10, log1p = _total(math.log, 0), staticmethod(_maths.log10), _total(math.log1p, -1)
    sin, cos, tan = _total(math.sin), _total(math.cos), _total(math.tan)
    asin, acos, atan = _total(math.asin), _total(math.acos), _total(math.atan)
    sinh, cosh, tanh = _total(math.sinh, odd=True), _total(math.cosh), _total(math.tanh)
    floor, ceil, rint = _whole(math.floor), _whole(math.ceil), _whole(round)
    atan2 = staticmethod(math.atan2)
    hypot = staticmethod(math.hypot)
    copySign = staticmethod(math.copysign)
    toDegrees = staticmethod(math.degrees)
    toRadians = staticmethod(math.radians)

    @staticmethod
    def random() -> float:
        return _generator.nextDouble()

    @staticmethod
    def pow(base: float, exponent: float) -> float:
        if exponent == 2 or (exponent == 0.5 and base > 0):  # the JVM's shortcuts, which round otherwise than `pow`
            return float(base * base) if exponent == 2 else math.sqrt(base)
        if builtins.abs(base) == 1 and not math.isfinite(exponent):
            return math.nan
        try:
            return math.pow(base, exponent)
        except (OverflowError, ValueError):
            if base < 0 and exponent % 1:
                return math.nan
            return math.copysign(math.inf, base if exponent % 2 == 1 else 1)

    @staticmethod
    def abs(number: Real) -> Real:
        return wrap(builtins.abs(number), _bits(number)) if isinstance(number, int) else builtins.abs(number)

    @staticmethod
    def max(first: Real, second: Real) -> Real:
        if first == second == 0:
            return first + second
        return first if first >= second or first != first else second

    @staticmethod
    def min(first: Real, second: Real) -> Real:
        if first == second == 0:
            return -(-first - second)
        return first if first <= second or first != first else second

    @staticmethod
    def signum(number: float) -> float:
        return 1.0 if number > 0 else -1.0 if number < 0 else float(number)

    @staticmethod
    def round(number: float) -> int:
        """Halves go up, where Python's `round` takes the even neighbour."""
        limit = 1 << 31 if getattr(number, "SIZE", 64) == 32 else 1 << 63
        if not -limit < number < limit:
            return 0 if number != number else -limit if number < 0 else limit - 1
        whole = math.floor(number)
        return whole + (number >= whole + 0.5 and number != whole)

    @staticmethod
    def floorDiv(first: int, second: int) -> int:
        return wrap(first // second, _bits(first, second))

    @staticmethod
    def floorMod(first: int, second: int) -> int:
        return first % second

    @staticmethod
    def addExact(first: int, second: int) -> int:
        return _exact(first + second, first, second)

    @staticmethod
    def subtractExact(first: int, second: int) -> int:
        return _exact(first - second, first, second)

    @staticmethod
    def multiplyExact(first: int, second: int) -> int:
        return _exact(first * second, first, second)

    @staticmethod
    def incrementExact(number: int) -> int:
        return _exact(number + 1, number)

    @staticmethod
    def decrementExact(number: int) -> int:
        return _exact(number - 1, number)

    @staticmethod
    def negateExact(number: int) -> int:
        return _exact(-number, number)

    @staticmethod
    def toIntExact(number: int) -> int:
        return _exact(int(number))

    @staticmethod
    def IEEEremainder(first: float, second: float) -> float:
        return math.remainder(first, second) if math.isfinite(first) and second else math.nan

    @staticmethod
    def _float_ulp(number: float) -> float:
        return builtins.max(math.ulp(number) * 2**29, 2.0**-149) if number == number else number

    @staticmethod
    def ulp(number: float) -> float:
        return math.ulp(number) if _bits(number) == 64 else Math._float_ulp(number)

    @staticmethod
    def nextUp(number: float) -> float:
        return math.nextafter(number, math.inf) if _bits(number) == 64 else _next_float(number, 1)

    @staticmethod
    def nextDown(number: float) -> float:
        return math.nextafter(number, -math.inf) if _bits(number) == 64 else _next_float(number, -1)
