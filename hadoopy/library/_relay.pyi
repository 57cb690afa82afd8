from collections.abc import Callable

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source

class LazySink(Sink):
    """Calls `open_sink` at the first record."""

    def __init__(self, open_sink: Callable[[], Sink]) -> None: ...

class Copier:
    """Copies Writables through their wire form, and turns plain values into the class `declared`."""

    def __init__(self, conf: Configuration, declared: type | None = None, by_value: bool = True) -> None: ...
    def copy(self, item: object, /) -> object: ...

class CopyingSink(Sink):
    def __init__(self, keys: Copier, values: Copier, sink: Sink) -> None: ...

class CallingSink(Sink):
    """Calls `mapper.map(key, value, *rest)` for each record, which meanwhile is the current one of `current`.

    `rest` has one or two items. Closing the sink calls `finish`.
    """

    def __init__(
        self,
        mapper: object,
        rest: tuple[object, ...],
        finish: Callable[[], None],
        current: Source | None = None,
    ) -> None: ...
