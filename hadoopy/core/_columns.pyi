from hadoopy.core._records import Sink

def put_columns(
    sink: Sink, keys: object, values: object, count: int, key_class: type | None, value_class: type | None
) -> None:
    """A `put_batch` that makes no object for a record. A class of None means that the items are only printed."""
