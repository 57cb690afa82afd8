from collections.abc import Callable

from hadoopy.io.writables._order import NativeOrder
from hadoopy.io.writables._serializer import Serializer

class Ordering:
    """A comparator, ready to be applied to serialized keys."""

    native: NativeOrder | None
    keys: Serializer
    exact: bool
    def __init__(self, comparator: object, keys: Serializer, tick: Callable[[], None] | None = None) -> None:
        """`tick` is called now and then while a user's comparator is at work."""
    def compare_serialized(self, a: bytes, b: bytes) -> int: ...
