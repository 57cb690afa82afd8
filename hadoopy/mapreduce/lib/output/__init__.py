"""The new API's output formats."""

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

__all__ = [
    "FileOutputCommitter",
    "FileOutputFormat",
    "FileOutputFormatCounter",
    "FilterOutputFormat",
    "LazyOutputFormat",
    "MapFileOutputFormat",
    "MultipleOutputs",
    "NullOutputFormat",
    "SequenceFileAsBinaryOutputFormat",
    "SequenceFileOutputFormat",
    "TextOutputFormat",
]
