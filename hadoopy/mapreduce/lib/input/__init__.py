"""The new API's input formats."""

import importlib
from typing import TYPE_CHECKING

from hadoopy.core.counters import FileInputFormatCounter
from hadoopy.formats.errors import InvalidInputException
from hadoopy.mapreduce.lib.input.combine import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
    CombineFileSplit,
    CombineTextInputFormat,
)
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.lib.input.fixed_length import FixedLengthInputFormat, FixedLengthRecordReader
from hadoopy.mapreduce.lib.input.multiple import MultipleInputs
from hadoopy.mapreduce.lib.input.sequence import (
    CombineSequenceFileInputFormat,
    SequenceFileAsBinaryInputFormat,
    SequenceFileAsTextInputFormat,
    SequenceFileAsTextRecordReader,
    SequenceFileInputFormat,
    SequenceFileRecordReader,
)
from hadoopy.mapreduce.lib.input.text import (
    KeyValueLineRecordReader,
    KeyValueTextInputFormat,
    LineRecordReader,
    NLineInputFormat,
    TextInputFormat,
)

if TYPE_CHECKING:
    from hadoopy.mapreduce.lib.input.rows import (
        AvroInputFormat,
        CsvInputFormat,
        JsonLinesInputFormat,
        ParquetInputFormat,
    )

__all__ = [
    "AvroInputFormat",
    "CombineFileInputFormat",
    "CombineFileRecordReader",
    "CombineFileRecordReaderWrapper",
    "CombineFileSplit",
    "CombineSequenceFileInputFormat",
    "CombineTextInputFormat",
    "CsvInputFormat",
    "FileInputFormat",
    "FileInputFormatCounter",
    "FileSplit",
    "FixedLengthInputFormat",
    "FixedLengthRecordReader",
    "InvalidInputException",
    "JsonLinesInputFormat",
    "KeyValueLineRecordReader",
    "KeyValueTextInputFormat",
    "LineRecordReader",
    "MultipleInputs",
    "NLineInputFormat",
    "ParquetInputFormat",
    "SequenceFileAsBinaryInputFormat",
    "SequenceFileAsTextInputFormat",
    "SequenceFileAsTextRecordReader",
    "SequenceFileInputFormat",
    "SequenceFileRecordReader",
    "TextInputFormat",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The row formats load on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.rows"), name)
