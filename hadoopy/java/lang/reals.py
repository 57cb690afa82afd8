"""Double and Float. A plain float is a Double."""

import math
import struct
from typing import Self

from hadoopy.java._values import compare, hash_code
from hadoopy.java.floats import double_to_string, float_to_string, nearest_float32, to_float32
from hadoopy.java.lang._strings import parseDouble
from hadoopy.java.lang.boxes import Numeric
from hadoopy.java.lang.maths import Math
from hadoopy.java.lang.objects import StandIn


class _Real(Numeric):
    __slots__ = ()
    NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY = math.nan, math.inf, -math.inf

    compare = compareTo = staticmethod(compare)
    isNaN = staticmethod(math.isnan)
    isInfinite = staticmethod(math.isinf)
    isFinite = staticmethod(math.isfinite)
    max = staticmethod(Math.max)
    min = staticmethod(Math.min)


class Double(_Real, metaclass=StandIn):
    """Its values are plain floats: `Double.toString(1e7)` is `1.0E7`."""

    MIN_VALUE, MIN_NORMAL, MAX_VALUE = 5e-324, 2.0**-1022, 1.7976931348623157e308
    MIN_EXPONENT, MAX_EXPONENT, SIZE, BYTES = -1022, 1023, 64, 8

    @staticmethod
    def _holds(value: object) -> bool:
        return type(value) is float

    parseDouble = staticmethod(parseDouble)
    toString = staticmethod(double_to_string)

    @staticmethod
    def valueOf(value: float | str) -> float:
        return parseDouble(value) if isinstance(value, str) else float(value)

    _new = valueOf

    @staticmethod
    def hashCode(number: float) -> int:
        return hash_code(float(number))

    @staticmethod
    def sum(first: float, second: float) -> float:
        return first + second

    @staticmethod
    def doubleToLongBits(number: float) -> int:
        return Double.doubleToRawLongBits(number) if number == number else 0x7FF8000000000000

    @staticmethod
    def doubleToRawLongBits(number: float) -> int:
        return int.from_bytes(struct.pack(">d", number), signed=True)

    @staticmethod
    def longBitsToDouble(bits: int) -> float:
        return struct.unpack(">d", bits.to_bytes(8, signed=True))[0]


class Float(_Real, float):
    """A float that is rounded to 32 bits, and prints and hashes as Java's does."""

    __slots__ = ()
    MIN_VALUE, MIN_NORMAL, MAX_VALUE = 2.0**-149, 2.0**-126, 2.0**128 - 2.0**104
    MIN_EXPONENT, MAX_EXPONENT, SIZE, BYTES = -126, 127, 32, 4

    def __new__(cls, value: float | str) -> Self:
        return float.__new__(cls, cls.parseFloat(value) if isinstance(value, str) else to_float32(value))

    def __repr__(self) -> str:
        return float_to_string(self)

    toString = staticmethod(float_to_string)

    @classmethod
    def valueOf(cls, value: float | str) -> Self:
        return cls(value)

    @staticmethod
    def parseFloat(text: str) -> float:
        return nearest_float32(parseDouble(text), text)

    @staticmethod
    def sum(first: float, second: float) -> float:
        return to_float32(first + second)

    @staticmethod
    def floatToIntBits(number: float) -> int:
        return Float.floatToRawIntBits(number) if number == number else 0x7FC00000

    hashCode = floatToIntBits

    @staticmethod
    def floatToRawIntBits(number: float) -> int:
        return int.from_bytes(struct.pack(">f", to_float32(number)), signed=True)

    @staticmethod
    def intBitsToFloat(bits: int) -> float:
        return struct.unpack(">f", bits.to_bytes(4, signed=True))[0]
