"""Map-side joins of sorted tables."""

from hadoopy.formats.join.tuples import TupleWritable
from hadoopy.mapreduce.lib.join.composite import (
    ComposableInputFormat,
    ComposableRecordReader,
    CompositeInputFormat,
    CompositeInputSplit,
)

__all__ = [
    "ComposableInputFormat",
    "ComposableRecordReader",
    "CompositeInputFormat",
    "CompositeInputSplit",
    "TupleWritable",
]
