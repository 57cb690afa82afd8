"""Map-side joins of sorted tables, for the old API."""

from hadoopy.mapred.join.composite import (
    ComposableInputFormat,
    ComposableRecordReader,
    CompositeInputFormat,
    CompositeInputSplit,
    TupleWritable,
)

__all__ = [
    "ComposableInputFormat",
    "ComposableRecordReader",
    "CompositeInputFormat",
    "CompositeInputSplit",
    "TupleWritable",
]
