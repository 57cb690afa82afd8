"""BigInteger."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import ClassVar, Self

from hadoopy.java._values import compare, equals
from hadoopy.java.exceptions import NumberFormatException
from hadoopy.java.floats import nearest_float32
from hadoopy.java.numbers import are_digits, to_radix, wrap

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


def _operation(function: Callable[..., int]) -> Callable[..., BigInteger]:
    return lambda *operands: BigInteger(function(*operands))


def _exactly(bits: int, kind: str) -> Callable[[int], int]:
    def narrow(number: int) -> int:
        if number != wrap(number, bits):
            raise ArithmeticError(f"BigInteger out of {kind} range")
        return int(number)

    return narrow


def _passes_miller_rabin(number: int, base: int) -> bool:
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    value = pow(base, number - 1 >> twos, number)
    return value == 1 or any(pow(value, 1 << step, number) == number - 1 for step in range(twos))


class BigInteger(int):
    """An int with Java's methods. `BigInteger(text[, radix])`, `BigInteger(bytes)` or `BigInteger(signum, bytes)`."""

    __slots__ = ()
    LACKS = frozenset({"new(int,Random)"})
    ZERO: ClassVar[BigInteger]
    ONE: ClassVar[BigInteger]
    TWO: ClassVar[BigInteger]
    TEN: ClassVar[BigInteger]

    def __new__(cls, value: int | str | bytes | bytearray, second: int | bytes | bytearray = 10) -> Self:
        if isinstance(value, int):
            return super().__new__(cls, value if isinstance(second, int) else value * int.from_bytes(second))
        if not len(value):
            raise NumberFormatException("Zero length BigInteger")
        if not isinstance(value, str):
            return super().__new__(cls, int.from_bytes(value, signed=True))
        digits, radix = value[value[0] in "+-" :], int(second)
        if not are_digits(digits, radix):
            raise NumberFormatException(f'For input string: "{digits}"')
        return super().__new__(cls, Decimal(value) if radix == 10 else int(value, radix))  # int() limits the digits

    valueOf = staticmethod(_operation(int))
    add, subtract, multiply = _operation(operator.add), _operation(operator.sub), _operation(operator.mul)
    and_, or_, xor = map(_operation, (operator.and_, operator.or_, operator.xor))
    not_, negate, abs = _operation(operator.invert), _operation(operator.neg), _operation(operator.abs)
    min, max, gcd = _operation(min), _operation(max), _operation(math.gcd)
    andNot = _operation(lambda first, second: first & ~second)
    setBit = _operation(lambda number, bit: number | 1 << bit)
    clearBit = _operation(lambda number, bit: number & ~(1 << bit))
    flipBit = _operation(lambda number, bit: number ^ 1 << bit)
    shiftLeft = _operation(lambda number, bits: number << bits if bits >= 0 else number >> -bits)
    shiftRight = _operation(lambda number, bits: number >> bits if bits >= 0 else number << -bits)
    intValueExact, longValueExact = _exactly(32, "int"), _exactly(64, "long")

    def divideAndRemainder(self, other: int) -> list[BigInteger]:
        if other == 0:
            raise ArithmeticError("BigInteger divide by zero")
        quotient = self // other + (self % other != 0 and (self < 0) != (other < 0))
        return [BigInteger(quotient), BigInteger(self - quotient * other)]

    def divide(self, other: int) -> BigInteger:
        return self.divideAndRemainder(other)[0]

    def remainder(self, other: int) -> BigInteger:
        return self.divideAndRemainder(other)[1]

    def modPow(self, exponent: int, modulus: int) -> BigInteger:
        if modulus <= 0:
            raise ArithmeticError("BigInteger: modulus not positive")
        if exponent < 0 and math.gcd(self, modulus) != 1:
            raise ArithmeticError("BigInteger not invertible.")
        return BigInteger(pow(self, exponent, modulus))

    def mod(self, modulus: int) -> BigInteger:
        return self.modPow(1, modulus)

    def modInverse(self, modulus: int) -> BigInteger:
        return self.modPow(-1, modulus)

    def pow(self, exponent: int) -> BigInteger:
        if exponent < 0:
            raise ArithmeticError("Negative exponent")
        return BigInteger(self**exponent)

    def sqrt(self) -> BigInteger:
        if self < 0:
            raise ArithmeticError("Negative BigInteger")
        return BigInteger(math.isqrt(self))

    def isProbablePrime(self, certainty: int) -> bool:
        size = abs(self)
        if certainty <= 0 or size in _SMALL_PRIMES:
            return True
        return size > 1 and all(size % prime and _passes_miller_rabin(size, prime) for prime in _SMALL_PRIMES)

    def nextProbablePrime(self) -> BigInteger:
        if self < 0:
            raise ArithmeticError(f"start < 0: {self}")
        return next(each for each in map(BigInteger, range(self + 1, 2 * self + 3)) if each.isProbablePrime(1))

    def signum(self) -> int:
        return compare(self, 0)

    def testBit(self, bit: int) -> bool:
        return bool(self >> bit & 1)

    def bitLength(self) -> int:
        return (~self if self < 0 else self).bit_length()

    def bitCount(self) -> int:
        return (~self if self < 0 else self).bit_count()

    def getLowestSetBit(self) -> int:
        return (self & -self).bit_length() - 1

    def intValue(self) -> int:
        return wrap(self, 32)

    def longValue(self) -> int:
        return wrap(self, 64)

    def doubleValue(self) -> float:
        return float(Decimal(self))

    def floatValue(self) -> float:
        return nearest_float32(self.doubleValue(), self.toString())

    def toByteArray(self) -> bytearray:
        return bytearray(self.to_bytes(self.bitLength() // 8 + 1, signed=True))

    def compareTo(self, other: int) -> int:
        return compare(self, other)

    def equals(self, other: object) -> bool:
        return equals(self, other)

    def hashCode(self) -> int:
        result = 0
        for shift in reversed(range(0, self.bit_length(), 32)):
            result = 31 * result + (abs(self) >> shift) & 0xFFFFFFFF
        return wrap(result * self.signum(), 32)

    def toString(self, radix: int = 10) -> str:
        return str(Decimal(self)) if radix == 10 else to_radix(self, radix)


BigInteger.ZERO, BigInteger.ONE, BigInteger.TWO, BigInteger.TEN = map(BigInteger, (0, 1, 2, 10))
