"""Messages over a pipe between processes of one job: each is a pickle behind its size."""

import os
import pickle
import struct
from collections.abc import Iterator
from typing import Any

_SIZE = struct.Struct("=Q")


def send(descriptor: int, message: object) -> None:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    rest = memoryview(_SIZE.pack(len(body)) + body)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


class Inbox:
    """Takes bytes as they arrive, and gives back the messages that are whole."""

    def __init__(self) -> None:
        self._pending = bytearray()

    def feed(self, data: bytes) -> Iterator[Any]:
        self._pending += data
        while len(self._pending) >= _SIZE.size:
            end = _SIZE.size + _SIZE.unpack_from(self._pending)[0]
            if len(self._pending) < end:
                return
            body = self._pending[_SIZE.size : end]
            del self._pending[:end]
            yield pickle.loads(body)
