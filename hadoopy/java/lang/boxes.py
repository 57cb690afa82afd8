"""Number, Boolean and the whole numbers. A plain int is an Integer; the other widths are subclasses of int."""

from typing import ClassVar, Self

from hadoopy.java._values import compare, equals, hash_code, to_string
from hadoopy.java.exceptions import NumberFormatException
from hadoopy.java.floats import to_float32
from hadoopy.java.lang._strings import parseInt, parseLong
from hadoopy.java.lang.objects import StandIn
from hadoopy.java.numbers import to_radix, wrap


def _property(name: str | None) -> str | None:
    from hadoopy.java.lang.system import System

    return System.getProperty(name) if name else None


def _narrow(number: float, bits: int) -> int:
    if isinstance(number, int):
        return wrap(number, bits)
    limit = 1 << max(bits, 32) - 1
    return 0 if number != number else wrap(int(max(-limit, min(number, limit - 1))), bits)


class Numeric:
    """Number's methods, which also take a BigDecimal or any other object that has its own."""

    __slots__ = ()

    equals = staticmethod(equals)

    @staticmethod
    def byteValue(number: float) -> int:
        return wrap(Numeric.intValue(number), 8)

    @staticmethod
    def shortValue(number: float) -> int:
        return wrap(Numeric.intValue(number), 16)

    @staticmethod
    def intValue(number: float) -> int:
        return _narrow(number, 32) if isinstance(number, int | float) else number.intValue()

    @staticmethod
    def longValue(number: float) -> int:
        return _narrow(number, 64) if isinstance(number, int | float) else number.longValue()

    @staticmethod
    def floatValue(number: float) -> float:
        return to_float32(number) if isinstance(number, int | float) else number.floatValue()

    @staticmethod
    def doubleValue(number: float) -> float:
        return float(number) if isinstance(number, int | float) else number.doubleValue()


class Number(Numeric, metaclass=StandIn):
    """Its methods take any number first: `Number.intValue(x)`."""

    @staticmethod
    def _holds(value: object) -> bool:
        return not isinstance(value, bool) and (isinstance(value, int | float) or hasattr(value, "doubleValue"))


class _Whole(Numeric):
    __slots__ = ()
    SIZE: ClassVar[int]

    @classmethod
    def _parse(cls, text: str, radix: int = 10) -> int:
        number = (parseLong if cls.SIZE == 64 else parseInt)(text, radix)
        if number != wrap(number, cls.SIZE):
            raise NumberFormatException(f'Value out of range. Value:"{text}" Radix:{radix}')
        return number

    @classmethod
    def _decode(cls, text: str) -> int:
        sign = text[:1] if text.startswith(("-", "+")) else ""
        digits = text[len(sign) :]
        for prefix, radix in ("0x", 16), ("0X", 16), ("#", 16), ("0", 8):
            if digits.startswith(prefix) and digits != "0":
                if digits[len(prefix) :].startswith(("-", "+")):
                    raise NumberFormatException("Sign character in wrong position")
                return cls._parse(sign + digits[len(prefix) :], radix)
        return cls._parse(text)

    @staticmethod
    def toString(number: int, radix: int = 10) -> str:
        return to_radix(number, radix)

    @staticmethod
    def hashCode(number: int) -> int:
        return int(number)

    @classmethod
    def _unsigned(cls, number: int) -> int:
        return number & (1 << cls.SIZE) - 1

    @classmethod
    def toUnsignedLong(cls, number: int) -> int:
        return cls._unsigned(number)


class _Bits(_Whole):
    """What Integer and Long share."""

    __slots__ = ()

    compare = compareTo = staticmethod(compare)
    max = staticmethod(max)
    min = staticmethod(min)

    @classmethod
    def sum(cls, first: int, second: int) -> int:
        return wrap(first + second, cls.SIZE)

    @staticmethod
    def signum(number: int) -> int:
        return (number > 0) - (number < 0)

    @classmethod
    def toUnsignedString(cls, number: int, radix: int = 10) -> str:
        return to_radix(cls._unsigned(number), radix)

    @classmethod
    def toBinaryString(cls, number: int) -> str:
        return f"{cls._unsigned(number):b}"

    @classmethod
    def toOctalString(cls, number: int) -> str:
        return f"{cls._unsigned(number):o}"

    @classmethod
    def toHexString(cls, number: int) -> str:
        return f"{cls._unsigned(number):x}"

    @classmethod
    def compareUnsigned(cls, first: int, second: int) -> int:
        return compare(cls._unsigned(first), cls._unsigned(second))

    @classmethod
    def divideUnsigned(cls, first: int, second: int) -> int:
        return wrap(cls._unsigned(first) // cls._unsigned(second), cls.SIZE)

    @classmethod
    def remainderUnsigned(cls, first: int, second: int) -> int:
        return wrap(cls._unsigned(first) % cls._unsigned(second), cls.SIZE)

    @classmethod
    def _from_property(cls, name: str, default: int | None) -> int | None:
        try:
            return cls._decode(_property(name) or "")
        except NumberFormatException:
            return default

    @classmethod
    def _parse_unsigned(cls, text: str, radix: int = 10) -> int:
        parseInt(text[:2], radix)
        if text[0] == "-" or not text.lstrip("+").isalnum() or (number := int(text, radix)) >> cls.SIZE:
            raise NumberFormatException(f'For input string: "{text}"')
        return wrap(number, cls.SIZE)

    @classmethod
    def bitCount(cls, number: int) -> int:
        return cls._unsigned(number).bit_count()

    @classmethod
    def highestOneBit(cls, number: int) -> int:
        return wrap(1 << cls._unsigned(number).bit_length() >> 1, cls.SIZE)

    @classmethod
    def lowestOneBit(cls, number: int) -> int:
        return wrap(number & -number, cls.SIZE)

    @classmethod
    def numberOfLeadingZeros(cls, number: int) -> int:
        return cls.SIZE - cls._unsigned(number).bit_length()

    @classmethod
    def numberOfTrailingZeros(cls, number: int) -> int:
        return (number & -number).bit_length() - 1 if number else cls.SIZE

    @classmethod
    def reverse(cls, number: int) -> int:
        return wrap(int(cls.toBinaryString(number).zfill(cls.SIZE)[::-1], 2), cls.SIZE)

    @classmethod
    def reverseBytes(cls, number: int) -> int:
        return int.from_bytes(cls._unsigned(number).to_bytes(cls.SIZE // 8), "little", signed=True)

    @classmethod
    def rotateLeft(cls, number: int, distance: int) -> int:
        shifted = cls._unsigned(number) << distance % cls.SIZE
        return wrap(shifted | shifted >> cls.SIZE, cls.SIZE)

    @classmethod
    def rotateRight(cls, number: int, distance: int) -> int:
        return cls.rotateLeft(number, -distance)


class Integer(_Bits, metaclass=StandIn):
    """Its values are plain ints: `Integer.parseInt("42")`, `Integer.toHexString(-1)`."""

    LACKS = frozenset({"parseInt(CharSequence,int,int,int)"})
    MIN_VALUE, MAX_VALUE, SIZE, BYTES = -(2**31), 2**31 - 1, 32, 4

    @staticmethod
    def _holds(value: object) -> bool:
        return type(value) is int and -(2**31) <= value < 2**31

    parseInt = staticmethod(parseInt)

    @staticmethod
    def valueOf(value: int | str, radix: int = 10) -> int:
        return value if isinstance(value, int) else parseInt(value, radix)

    _new = valueOf

    @classmethod
    def decode(cls, text: str) -> int:
        return cls._decode(text)

    @classmethod
    def getInteger(cls, name: str, default: int | None = None) -> int | None:
        return cls._from_property(name, default)

    @classmethod
    def parseUnsignedInt(cls, text: str, radix: int = 10) -> int:
        return cls._parse_unsigned(text, radix)


class _Marked(_Whole, int):
    __slots__ = ()

    def __new__(cls, value: int | str, radix: int = 10) -> Self:
        return int.__new__(cls, value if isinstance(value, int) else cls._parse(value, radix))

    @classmethod
    def valueOf(cls, value: int | str, radix: int = 10) -> Self:
        return cls(value, radix)

    @classmethod
    def decode(cls, text: str) -> Self:
        return cls(cls._decode(text))


class Long(_Marked, _Bits):
    """An int that hashes and formats with 64 bits."""

    __slots__ = ()
    MIN_VALUE, MAX_VALUE, SIZE, BYTES = -(2**63), 2**63 - 1, 64, 8

    parseLong = staticmethod(parseLong)

    @staticmethod
    def hashCode(number: int) -> int:
        return wrap(number ^ number >> 32, 32)

    @classmethod
    def getLong(cls, name: str, default: int | None = None) -> Self | None:
        return None if (number := cls._from_property(name, default)) is None else cls(number)

    @classmethod
    def parseUnsignedLong(cls, text: str, radix: int = 10) -> int:
        return cls._parse_unsigned(text, radix)


class _Small(_Marked):
    __slots__ = ()

    @staticmethod
    def compare(first: int, second: int) -> int:
        return first - second

    compareTo = compare

    @classmethod
    def toUnsignedInt(cls, number: int) -> int:
        return cls._unsigned(number)


class Short(_Small):
    __slots__ = ()
    MIN_VALUE, MAX_VALUE, SIZE, BYTES = -32768, 32767, 16, 2

    @classmethod
    def parseShort(cls, text: str, radix: int = 10) -> int:
        return cls._parse(text, radix)


class Byte(_Small):
    __slots__ = ()
    MIN_VALUE, MAX_VALUE, SIZE, BYTES = -128, 127, 8, 1

    @classmethod
    def parseByte(cls, text: str, radix: int = 10) -> int:
        return cls._parse(text, radix)


class Boolean(metaclass=StandIn):
    """Its values are True and False."""

    TRUE, FALSE = True, False

    @staticmethod
    def _holds(value: object) -> bool:
        return isinstance(value, bool)

    equals = staticmethod(equals)
    compare = compareTo = staticmethod(compare)
    hashCode = staticmethod(hash_code)
    toString = staticmethod(to_string)

    @staticmethod
    def valueOf(value: bool | str | None) -> bool:
        return value.lower() == "true" if isinstance(value, str) else bool(value)

    _new = parseBoolean = valueOf

    @staticmethod
    def getBoolean(name: str) -> bool:
        return Boolean.valueOf(_property(name))

    @staticmethod
    def booleanValue(value: bool) -> bool:
        return value & True

    @staticmethod
    def logicalAnd(first: bool, second: bool) -> bool:
        return first and second

    @staticmethod
    def logicalOr(first: bool, second: bool) -> bool:
        return first or second

    @staticmethod
    def logicalXor(first: bool, second: bool) -> bool:
        return first != second
