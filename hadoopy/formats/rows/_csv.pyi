from hadoopy.formats.rows.conversion import Convert
from hadoopy.formats.rows.csv_head import Head
from hadoopy.formats.rows.types import Row

class BadRow(Exception): ...

class Field:
    def __init__(self, index: int, name: str, kind: str, convert: Convert) -> None: ...

class Parser:
    """Takes the whole rows at the start of a block of valid UTF-8. Each call first returns how many bytes those are."""

    @property
    def lines(self) -> int:
        """How many lines the last call took."""
    def __init__(
        self,
        head: Head,
        fields: list[Field],
        reach: int,
        shielded: bool,
        nulls: tuple[str, ...] = (),
        skips_headers: bool = False,
    ) -> None: ...
    def rows(self, block: bytes, final: bool, offset: int) -> tuple[int, list[int], list[Row]]: ...
    def gather(self, block: bytes, final: bool) -> int:
        """Adds the rows to the fields' columns."""
    @property
    def gathered_bytes(self) -> int: ...
    def take_columns(self) -> tuple[int, list[tuple[bytes | None, bytes, bytes]]]:
        """The number of rows, and each field's validity, offsets and data. All but int64 and float64 are text."""
