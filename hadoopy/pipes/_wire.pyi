import threading
from typing import Protocol

from hadoopy.core import Sink, Source
from hadoopy.core.shuffle._groups import Groups
from hadoopy.io.writables._order import Router
from hadoopy.io.writables._serializer import Serializer

class Encoder:
    def add(self, *fields: object) -> None:
        """Appends each int as a number, and anything else as a string."""
    def add_records(self, source: Source) -> bool:
        """Appends a batch of map items, starting with the source's current record. False once the source has ended."""
    def add_groups(self, groups: Groups) -> bool:
        """Appends a batch of reduce keys and values. False once the groups have ended."""
    def take(self) -> bytes:
        """What has been appended since the last call."""

class _Listener(Protocol):
    partition: int | None
    def on_message(self, code: int, *fields: object) -> None: ...

class Decoder:
    """Pushes records to `sink`, first setting the listener's `partition` if one came along, and tells it the rest."""

    def __init__(self, sink: Sink, keys: Serializer, values: Serializer, listener: _Listener) -> None: ...
    def feed(self, data: bytes) -> None:
        """Handles every message that is whole, and keeps the rest for the next call."""

class ProgramRouter(Router):
    """Gives `current.conversation.partition`, and asks `fallback` while that is None."""

    def __init__(self, current: threading.local, fallback: Router) -> None: ...
