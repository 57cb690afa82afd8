"""The old API's library of formats, mappers, reducers and partitioners."""

from typing import TYPE_CHECKING

from hadoopy.java.exports import found_in
from hadoopy.mapred.lib.stock import (
    HashPartitioner,
    IdentityMapper,
    IdentityReducer,
    InverseMapper,
    LongSumReducer,
    RegexMapper,
    TokenCountMapper,
)

if TYPE_CHECKING:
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
    from hadoopy.mapred.lib.sequence import CombineSequenceFileInputFormat
    from hadoopy.mapred.lib.threaded import MultithreadedMapRunner
else:
    __getattr__ = found_in(
        __name__,
        "formats",
        "partition",
        "lazy",
        "multiple_outputs",
        "multiple_inputs",
        "chain",
        "field_selection",
        "sequence",
        "threaded",
        "rows",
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
