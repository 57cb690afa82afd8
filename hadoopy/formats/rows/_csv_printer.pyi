from collections.abc import Iterable, Sequence

from hadoopy.formats.rows._flat import FlatColumn

class Printer:
    """`header` is the line that a row must not be taken for."""

    def __init__(self, separator: bytes, also_quoted: bytes, shielded: bool, header: bytes = b"") -> None: ...
    def lines(self, rows: Iterable[Sequence[object]]) -> bytes: ...
    def lines_of_columns(self, columns: list[FlatColumn | list[object]], count: int) -> bytes: ...
