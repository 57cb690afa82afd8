"""The new API's input formats."""

from typing import TYPE_CHECKING

from hadoopy.core.counters import FileInputFormatCounter
from hadoopy.formats.errors import InvalidInputException
from hadoopy.java.exports import found_in
from hadoopy.mapreduce.lib.input.file import FileInputFormat, FileSplit
from hadoopy.mapreduce.lib.input.text import (
    KeyValueLineRecordReader,
    KeyValueTextInputFormat,
    LineRecordReader,
    NLineInputFormat,
    TextInputFormat,
)

if TYPE_CHECKING:
    from hadoopy.mapreduce.lib.input.combine import (
        CombineFileInputFormat,
        CombineFileRecordReader,
        CombineFileRecordReaderWrapper,
        CombineFileSplit,
        CombineTextInputFormat,
    )
    from hadoopy.mapreduce.lib.input.fixed_length import FixedLengthInputFormat, FixedLengthRecordReader
    from hadoopy.mapreduce.lib.input.multiple import MultipleInputs
    from hadoopy.mapreduce.lib.input.rows import (
        AvroInputFormat,
        CsvInputFormat,
        JsonLinesInputFormat,
        ParquetInputFormat,
    )
    from hadoopy.mapreduce.lib.input.sequence import (
        CombineSequenceFileInputFormat,
        SequenceFileAsBinaryInputFormat,
        SequenceFileAsTextInputFormat,
        SequenceFileAsTextRecordReader,
        SequenceFileInputFormat,
        SequenceFileRecordReader,
    )
else:
    __getattr__ = found_in(__name__, "sequence", "combine", "multiple", "fixed_length", "rows")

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
