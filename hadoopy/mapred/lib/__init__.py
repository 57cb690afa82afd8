"""The old API's library of formats, mappers, reducers and partitioners."""

import importlib
from typing import TYPE_CHECKING

from hadoopy.mapred.lib.chain import ChainMapper, ChainReducer
from hadoopy.mapred.lib.field_selection import FieldSelectionMapReduce
from hadoopy.mapred.lib.formats import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
    CombineFileSplit,
    CombineTextInputFormat,
    NLineInputFormat,
    NullOutputFormat,
)
from hadoopy.mapred.lib.lazy import FilterOutputFormat, LazyOutputFormat
from hadoopy.mapred.lib.multiple_inputs import MultipleInputs
from hadoopy.mapred.lib.multiple_outputs import (
    MultipleOutputFormat,
    MultipleOutputs,
    MultipleSequenceFileOutputFormat,
    MultipleTextOutputFormat,
)
from hadoopy.mapred.lib.partition import (
    BinaryPartitioner,
    InputSampler,
    KeyFieldBasedComparator,
    KeyFieldBasedPartitioner,
    TotalOrderPartitioner,
)
from hadoopy.mapred.lib.sequence import CombineSequenceFileInputFormat
from hadoopy.mapred.lib.stock import (
    HashPartitioner,
    IdentityMapper,
    IdentityReducer,
    InverseMapper,
    LongSumReducer,
    RegexMapper,
    TokenCountMapper,
)
from hadoopy.mapred.lib.threaded import MultithreadedMapRunner

if TYPE_CHECKING:
    from hadoopy.mapred.lib.rows import (
        AvroInputFormat,
        AvroOutputFormat,
        CsvInputFormat,
        CsvOutputFormat,
        JsonLinesInputFormat,
        JsonLinesOutputFormat,
        ParquetInputFormat,
        ParquetOutputFormat,
    )

__all__ = [
    "AvroInputFormat",
    "AvroOutputFormat",
    "BinaryPartitioner",
    "ChainMapper",
    "ChainReducer",
    "CombineFileInputFormat",
    "CombineFileRecordReader",
    "CombineFileRecordReaderWrapper",
    "CombineFileSplit",
    "CombineSequenceFileInputFormat",
    "CombineTextInputFormat",
    "CsvInputFormat",
    "CsvOutputFormat",
    "FieldSelectionMapReduce",
    "FilterOutputFormat",
    "HashPartitioner",
    "IdentityMapper",
    "IdentityReducer",
    "InputSampler",
    "InverseMapper",
    "JsonLinesInputFormat",
    "JsonLinesOutputFormat",
    "KeyFieldBasedComparator",
    "KeyFieldBasedPartitioner",
    "LazyOutputFormat",
    "LongSumReducer",
    "MultipleInputs",
    "MultipleOutputFormat",
    "MultipleOutputs",
    "MultipleSequenceFileOutputFormat",
    "MultipleTextOutputFormat",
    "MultithreadedMapRunner",
    "NLineInputFormat",
    "NullOutputFormat",
    "ParquetInputFormat",
    "ParquetOutputFormat",
    "RegexMapper",
    "TokenCountMapper",
    "TotalOrderPartitioner",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The row formats load on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.rows"), name)
