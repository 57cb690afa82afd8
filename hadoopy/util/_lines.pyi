from collections.abc import Callable

class LineScanner:
    """Cuts the chunks that `read` returns, until an empty one, at `delimiter`, or else at LF, CRLF and CR."""

    def __init__(self, read: Callable[[], bytes], delimiter: bytes | None) -> None: ...
    def next_line(self, keep: int, budget: int) -> tuple[bytes, int]:
        """The next line's first `keep` bytes, and the number of bytes consumed: 0 at the end.

        The search for the line's end is given up within a chunk of `budget` bytes.
        """
