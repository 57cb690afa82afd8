from collections.abc import Callable

from hadoopy.core import Sink, Source
from hadoopy.formats.rows.parts import Part
from hadoopy.formats.rows.reading import RowReader
from hadoopy.formats.rows.types import Row

class RowSource(Source):
    def __init__(self, reader: RowReader, as_line: Callable[[Row], str] | None = None) -> None:
        """With `as_line`, each value is that function's line as a Text."""

class RowSink(Sink):
    def __init__(
        self, writer: Part, from_line: Callable[[object, object], tuple[object, object] | None] | None = None
    ) -> None: ...

def plain(value: object) -> object:
    """A copy that holds only Python's own values: no Writables, records, tuples or NumPy."""

def zipped_rows(names: list[str], columns: list[list[object]], count: int) -> list[Row]: ...
