"""The new API's output formats."""

import importlib
from typing import TYPE_CHECKING

from hadoopy.core.counters import FileOutputFormatCounter
from hadoopy.mapreduce.lib.output.committer import FileOutputCommitter
from hadoopy.mapreduce.lib.output.file import FileOutputFormat
from hadoopy.mapreduce.lib.output.lazy import FilterOutputFormat, LazyOutputFormat
from hadoopy.mapreduce.lib.output.multiple import MultipleOutputs
from hadoopy.mapreduce.lib.output.sequence import (
    MapFileOutputFormat,
    SequenceFileAsBinaryOutputFormat,
    SequenceFileOutputFormat,
)
from hadoopy.mapreduce.lib.output.text import NullOutputFormat, TextOutputFormat

if TYPE_CHECKING:
    from hadoopy.mapreduce.lib.output.rows import (
        AvroOutputFormat,
        CsvOutputFormat,
        JsonLinesOutputFormat,
        ParquetOutputFormat,
    )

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

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The row formats load on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.rows"), name)
