"""The new API's input formats."""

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

__all__ = [
    "CombineFileInputFormat",
    "CombineFileRecordReader",
    "CombineFileRecordReaderWrapper",
    "CombineFileSplit",
    "CombineSequenceFileInputFormat",
    "CombineTextInputFormat",
    "FileInputFormat",
    "FileInputFormatCounter",
    "FileSplit",
    "FixedLengthInputFormat",
    "FixedLengthRecordReader",
    "InvalidInputException",
    "KeyValueLineRecordReader",
    "KeyValueTextInputFormat",
    "LineRecordReader",
    "MultipleInputs",
    "NLineInputFormat",
    "SequenceFileAsBinaryInputFormat",
    "SequenceFileAsTextInputFormat",
    "SequenceFileAsTextRecordReader",
    "SequenceFileInputFormat",
    "SequenceFileRecordReader",
    "TextInputFormat",
]
