from collections.abc import Callable, Iterable

from hadoopy.core import Source

class ChainedSource(Source):
    """The records of `open_part(0)`, `open_part(1)` and so on, one for each length, with one open at a time."""

    def __init__(self, lengths: Iterable[int], open_part: Callable[[int], Source]) -> None: ...
