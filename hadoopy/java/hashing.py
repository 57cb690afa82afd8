"""Java's `hashCode` for the values that are plain Python objects here."""

import struct
from collections.abc import Iterable

_CANONICAL_NAN = 0x7FF8000000000000


def to_int32(number: int) -> int:
    """Wraps a number to 32 signed bits, as Java's `(int)` does."""
    return ((number + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def hashCode(value: object) -> int:
    """What `hashCode()` gives in Java for a string, number, boolean, byte array, list or null, or the object's own.

    A whole number counts as an `Integer` if it fits one, and as a `Long` otherwise.
    """
    if isinstance(value, str):
        return _polynomial(0, value.encode() if value.isascii() else _utf16_units(value))
    if isinstance(value, bool):
        return 1231 if value else 1237
    if isinstance(value, int):
        return value if -0x80000000 <= value <= 0x7FFFFFFF else _fold(value)
    if isinstance(value, float):
        return _fold(struct.unpack(">q", struct.pack(">d", value))[0] if value == value else _CANONICAL_NAN)
    if value is None:
        return 0
    if hasattr(value, "hashCode"):
        return to_int32(value.hashCode())
    if isinstance(value, bytes | bytearray):
        return _polynomial(1, memoryview(value).cast("b"))
    if isinstance(value, list | tuple):
        return _polynomial(1, map(hashCode, value))
    raise TypeError(f"{type(value).__name__} has no hashCode(); define one, or hash its fields")


def _utf16_units(text: str) -> Iterable[int]:
    return memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]  # native order, past the mark


def _polynomial(result: int, terms: Iterable[int]) -> int:
    for term in terms:
        result = (31 * result + term) & 0xFFFFFFFF
    return to_int32(result)


def _fold(bits: int) -> int:
    return to_int32(bits ^ (bits >> 32))
