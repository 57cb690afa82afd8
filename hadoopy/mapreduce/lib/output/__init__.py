"""The new API's output formats."""

from typing import TYPE_CHECKING

from hadoopy.core.counters import FileOutputFormatCounter
from hadoopy.java.exports import found_in
from hadoopy.mapreduce.lib.output.committer import FileOutputCommitter
from hadoopy.mapreduce.lib.output.file import FileOutputFormat
from hadoopy.mapreduce.lib.output.text import NullOutputFormat, TextOutputFormat

if TYPE_CHECKING:
    from hadoopy.mapreduce.lib.output.lazy import FilterOutputFormat, LazyOutputFormat
    from hadoopy.mapreduce.lib.output.multiple import MultipleOutputs
    from hadoopy.mapreduce.lib.output.rows import (
        AvroOutputFormat,
        CsvOutputFormat,
        JsonLinesOutputFormat,
        ParquetOutputFormat,
    )
    from hadoopy.mapreduce.lib.output.sequence import (
        MapFileOutputFormat,
        SequenceFileAsBinaryOutputFormat,
        SequenceFileOutputFormat,
    )
else:
    __getattr__ = found_in(__name__, "sequence", "lazy", "multiple", "rows")

__all__ = [
    "AvroOutputFormat",
    "CsvOutputFormat",
    "FileOutputCommitter",
    "FileOutputFormat",
    "FileOutputFormatCounter",
    "FilterOutputFormat",
    "JsonLinesOutputFormat",
    "LazyOutputFormat",
    "MapFileOutputFormat",
    "MultipleOutputs",
    "NullOutputFormat",
    "ParquetOutputFormat",
    "SequenceFileAsBinaryOutputFormat",
    "SequenceFileOutputFormat",
    "TextOutputFormat",
]
