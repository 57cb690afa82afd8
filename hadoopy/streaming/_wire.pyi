from _typeshed import SupportsRead

from hadoopy.core import Sink, Source
from hadoopy.core.shuffle._groups import Groups

class GroupedSource(Source):
    """A reducer's input as plain records: each value, with its group's first key."""

    def __init__(self, groups: Groups) -> None: ...

class Encoder:
    def __init__(self, source: Source) -> None: ...
    def next_batch(self) -> bytes:
        """Many whole records, or nothing once the source has ended."""

class TextEncoder(Encoder):
    def __init__(self, source: Source, separator: bytes, with_key: bool, with_value: bool) -> None: ...

class RawEncoder(Encoder): ...
class TypedEncoder(Encoder): ...

class AsTextSink(Sink):
    """Passes each record on as two Texts, spelled as a program would read them."""

    def __init__(self, sink: Sink) -> None: ...

class TextDecoder(Source):
    """Cuts each line after `key_fields` fields. With no separator, the line is the key and the value is null."""

    def __init__(self, file: SupportsRead[bytes], separator: bytes | None, key_fields: int, limit: int) -> None: ...

class RawDecoder(Source):
    def __init__(self, file: SupportsRead[bytes]) -> None: ...

class TypedDecoder(Source):
    def __init__(self, file: SupportsRead[bytes]) -> None: ...
