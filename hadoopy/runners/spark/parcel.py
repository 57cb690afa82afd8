"""Files on their way from the driver to each executor, as broadcasts of bounded size."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyspark import Broadcast, SparkContext

BATCH_SIZE = 8 << 20
# A place, the file's mode, and some of its bytes; a folder has None.
_Piece = tuple[str, int, bytes | None]


class Parcel:
    def __init__(self) -> None:
        self._batches: list[Broadcast] = []

    def pack(self, context: "SparkContext", contents: Iterable[tuple[str, str | bytes]]) -> None:
        """Each of `contents` is a place, and either its bytes or the path of a file or folder to copy there."""
        batch: list[_Piece] = []
        size = 0
        for place, source in contents:
            for piece in [(place, 0o600, source)] if isinstance(source, bytes) else _pieces(place, source):
                batch.append(piece)
                if (size := size + len(piece[2] or b"")) >= BATCH_SIZE:
                    self._batches.append(context.broadcast(batch))
                    batch, size = [], 0
        self._batches.append(context.broadcast(batch))

    def unpack(self, folder: str) -> None:
        for batch in self._batches:
            for place, mode, data in batch.value:
                path = os.path.join(folder, place)
                os.makedirs(path if data is None else os.path.dirname(path), exist_ok=True)
                if data is not None:
                    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, mode | 0o600), "ab") as file:
                        file.write(data)
            # PySpark keeps a value once it has read it from its file.
            if hasattr(batch, "_path"):
                del batch._value

    def discard(self) -> None:
        while self._batches:
            self._batches.pop().destroy()


def _pieces(place: str, path: str) -> Iterator[_Piece]:
    mode = os.stat(path).st_mode & 0o777
    if os.path.isdir(path):
        yield place, mode, None
        for name in os.listdir(path):
            yield from _pieces(f"{place}/{name}", os.path.join(path, name))
        return
    with open(path, "rb") as file:
        yield place, mode, file.read(BATCH_SIZE)
        while data := file.read(BATCH_SIZE):
            yield place, mode, data
