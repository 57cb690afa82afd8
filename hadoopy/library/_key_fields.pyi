from collections.abc import Sequence

from hadoopy.io.writables._order import NativeOrder, Router
from hadoopy.library.key_fields import KeySpec

class KeyFields:
    def __init__(self, specs: Sequence[KeySpec], separator: bytes) -> None: ...
    def stretches(self, key: bytes, /) -> list[tuple[int, int]]:
        """The offsets of the first and the last byte of each stretch that `key` has."""

class KeyFieldOrder(NativeOrder):
    def __init__(self, fields: KeyFields) -> None: ...

class KeyFieldRouter(Router):
    def __init__(self, fields: KeyFields, partitions: int) -> None: ...
