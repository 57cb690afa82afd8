from collections.abc import Iterable

from hadoopy.io.writables._order import NativeOrder, Router

class RangeRouter(Router):
    def __init__(self, order: NativeOrder, points: Iterable[bytes]) -> None: ...
