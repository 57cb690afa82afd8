from pyarrow import Array, RecordBatch

class FlatColumn:
    def __init__(self, name: str, array: Array) -> None: ...

def is_flat(batch: RecordBatch) -> bool:
    """Whether the other functions take the batch."""

def as_avro(batch: RecordBatch) -> bytes:
    """Records whose every field is a union of null and its type."""

def as_json_lines(batch: RecordBatch) -> bytes: ...
