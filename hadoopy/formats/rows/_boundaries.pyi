class Boundary:
    """Searches from the offset `start` for the start of a row. With no separator, every line is a row."""

    @property
    def found(self) -> int:
        """The row's offset, or the file's end; -1 until it is known."""
    @property
    def settled(self) -> int:
        """An offset that `found` will not be less than."""
    def __init__(self, start: int, separator: bytes = b"", padded: bool = False, reach: int = 0) -> None: ...
    def scan(self, chunk: bytes) -> None:
        """Takes the next bytes. None at all mean the file's end."""
