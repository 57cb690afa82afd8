"""Java's `hashCode` for the values that are plain Python objects here."""

from collections.abc import Iterable

from hadoopy.java._values import hash_code


def to_int32(number: int) -> int:
    """Wraps a number to 32 signed bits, as Java's `(int)` does."""
    return ((number + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def hashCode(value: object) -> int:
    """What `hashCode()` gives in Java for a string, number, boolean, byte array, list or null, or the object's own.

    A whole number counts as an `Integer` if it fits one. For a `long`, call `hadoopy.java.lang.Long.hashCode`.
    """
    if isinstance(value, str) or value is None or hasattr(value, "hashCode"):
        return hash_code(value)
    if isinstance(value, int):
        return hash_code(value if isinstance(value, bool) else int(value))
    if isinstance(value, float):
        return hash_code(float(value))
    if isinstance(value, bytes | bytearray):
        return list_hash(memoryview(value).cast("b"))
    if isinstance(value, list | tuple):
        return list_hash(map(hashCode, value))
    if type(value).__module__ == "numpy" and hasattr(value, "item") and getattr(value, "shape", None) == ():
        return hashCode(value.item())
    raise TypeError(f"{type(value).__name__} has no hashCode(); define one, or hash its fields")


def list_hash(hashes: Iterable[int]) -> int:
    """`List.hashCode`, from the hashes of the elements."""
    result = 1
    for term in hashes:
        result = (31 * result + term) & 0xFFFFFFFF
    return to_int32(result)
