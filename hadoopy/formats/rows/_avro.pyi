class Decoder:
    """Fills the column of one node of a schema.

    `size` is that of a `copied` value or a fixed decimal. `union` says of each branch whether it holds a value, and is
    empty where the node is no union.
    """

    def __init__(
        self, kind: str, size: int, children: tuple[Decoder, ...], symbols: tuple[bytes, ...], union: tuple[bool, ...]
    ) -> None: ...
    def decode(self, block: bytes, count: int) -> None: ...
    def take(self) -> tuple[int, tuple[bytes | None, bytes, bytes]]:
        """The number of values so far, and their validity, offsets and data. The column is then empty."""
