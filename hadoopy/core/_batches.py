"""Between records and Arrow's columns, for the sources and sinks that have no quicker way of their own."""

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hadoopy.io import Text

if TYPE_CHECKING:
    from pyarrow import RecordBatch

LINE = "line"


def batch_of(values: list[object]) -> "RecordBatch":
    """Rows as a batch of their fields, or text as a batch of the one column `line`."""
    import pyarrow

    if all(isinstance(value, dict) for value in values):
        return pyarrow.RecordBatch.from_struct_array(pyarrow.array(values))
    for value in values:
        if not isinstance(value, Text | str):
            raise TypeError(
                f"a BatchMapper reads text or rows, and this input's values are {type(value).__name__}. Use a Mapper."
            )
    return pyarrow.record_batch({LINE: pyarrow.array(map(str, values), pyarrow.string())})


def items_of(column: object, count: int) -> Iterable[object]:
    """The plain values of an Arrow array, or a scalar `count` times."""
    return column.to_pylist() if hasattr(column, "to_pylist") else itertools.repeat(column, count)
