"""Keys and values as a test writes them, compares them and reads them: Writables and plain values alike."""

import contextlib
import copy
from collections.abc import Iterable, Mapping
from typing import Any

from hadoopy import io
from hadoopy.conf import Configuration
from hadoopy.io import BytesWritable, NullWritable, Text, Writable, WritableUtils
from hadoopy.io.streams._data import unboxed
from hadoopy.io.writables._serializer import Serializer, to_bytes, writable_name
from hadoopy.io.writables._values import is_value_class
from hadoopy.io.writables._writable import NativeWritable, to_string

PLAIN = (str, int, float, bytes, bytearray, type(None))
_NARROWEST_FIRST = ("IntWritable", "LongWritable", "DoubleWritable")


class Pair(tuple[Any, Any]):
    """A key and a value. It unpacks as a tuple does, and `Pair(Text("a"), IntWritable(1)) == ("a", 1)`."""

    __slots__ = ()

    def __new__(cls, first: object, second: object) -> "Pair":
        return super().__new__(cls, (first, second))

    def __getnewargs__(self) -> tuple[object, ...]:
        return tuple(self)

    def getFirst(self) -> Any:
        return self[0]

    def getSecond(self) -> Any:
        return self[1]

    def equals(self, other: object) -> bool:
        return isinstance(other, tuple) and len(other) == 2 and all(map(same, self, other))

    def toString(self) -> str:
        return f"({text_of(self[0])}, {text_of(self[1])})"

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __ne__(self, other: object) -> bool:
        return not self.equals(other)

    def __hash__(self) -> int:
        return hash(tuple(None if isinstance(item, Writable) else item for item in map(plain, self)))

    def __repr__(self) -> str:
        return f"({_literal(self[0])}, {_literal(self[1])})"


def plain(item: object) -> Any:
    """The Python value of a stock Writable. Anything else stays as it is."""
    if isinstance(item, Text):
        return item.toString()
    if isinstance(item, BytesWritable):
        return item.copyBytes()
    if isinstance(item, NullWritable):
        return None
    return item.get() if isinstance(item, NativeWritable) and hasattr(item, "get") else item


def same(first: object, second: object) -> bool:
    """Two Writables must be of one class. A plain value is compared as the class of the Writable that it meets."""
    if isinstance(first, Writable) and isinstance(second, Writable):
        return type(first) is type(second) and (first == second or to_bytes(first) == to_bytes(second))
    writable, other = (first, second) if isinstance(first, Writable) else (second, first)
    if isinstance(writable, Writable) and isinstance(other, PLAIN):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            other = plain(Serializer(type(writable)).coerce(other))
    if hasattr(writable, "tolist") or hasattr(other, "tolist"):
        return bool(_listed(plain(writable)) == _listed(other))
    return bool(plain(writable) == other)


def _listed(item: object) -> object:
    """NumPy's arrays compare item by item."""
    return item.tolist() if hasattr(item, "tolist") else item


def class_for(items: Iterable[object]) -> Any:
    """The class that a job would declare for `items`, or None when there are none."""
    names: dict[str, None] = {}
    for item in map(unboxed, items):
        if isinstance(item, Writable):
            return type(item)
        if not isinstance(item, PLAIN):
            return next(filter(is_value_class, type(item).__mro__), type(item))
        names[writable_name(item)] = None
    widest = [name for name in _NARROWEST_FIRST if name in names][-1:]
    return getattr(io, [*widest, *names][0]) if names else None


def snapshot(item: object, conf: Configuration | None = None) -> Any:
    """A copy of a Writable by way of its wire form, or of one of Python's own values."""
    if isinstance(item, Writable):
        return WritableUtils.clone(item, conf)
    if isinstance(item, list | dict | tuple) or getattr(item, "shape", None):
        return copy.deepcopy(item)
    return unboxed(item)


def text_of(item: object) -> str:
    """What text output prints, made the same for equal objects: no addresses, and a map's entries in order."""
    if isinstance(item, Mapping):
        return "{" + ", ".join(sorted(f"{text_of(key)}={text_of(value)}" for key, value in item.items())) + "}"
    if isinstance(item, Writable) and repr(item) == object.__repr__(item) and hasattr(item, "__dict__"):
        fields = ", ".join(f"{name}={text_of(value)}" for name, value in vars(item).items())
        return f"{type(item).__name__}({fields})"
    return "(null)" if item is None else to_string(item)


def _literal(item: object) -> str:
    if not isinstance(item, Writable) or isinstance(item, NullWritable):
        return repr(item)
    name, text = type(item).__name__, text_of(item) if plain(item) is item else repr(plain(item))
    return text if text.startswith(f"{name}(") else f"{name}({text})"
