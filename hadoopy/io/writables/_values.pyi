from collections.abc import Callable

from hadoopy.io.writables._order import NativeOrder
from hadoopy.io.writables._serializer import Serializer

TUPLE_ORDER: NativeOrder

def is_value_class(cls: object, /) -> bool:
    """Whether it is `tuple`, `list`, `dict` or `numpy.ndarray`."""

def serializer_for(
    cls: type, conf: object = None, complaint: str | Callable[[object], Exception] = "", is_key: bool = False
) -> Serializer:
    """A Serializer of a Writable class, or of one of Python's own."""

def compare_tuples(first: tuple[object, ...], second: tuple[object, ...], /) -> int: ...
def tuple_hash(key: tuple[object, ...], /) -> int: ...
def plain_value(item: object, /) -> object:
    """What a stock Writable holds. Anything else stays as it is."""
