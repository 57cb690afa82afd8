"""The old API's library of formats, mappers, reducers and partitioners."""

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

__all__ = [
    "BinaryPartitioner",
    "ChainMapper",
    "ChainReducer",
    "CombineFileInputFormat",
    "CombineFileRecordReader",
    "CombineFileRecordReaderWrapper",
    "CombineFileSplit",
    "CombineSequenceFileInputFormat",
    "CombineTextInputFormat",
    "FieldSelectionMapReduce",
    "FilterOutputFormat",
    "HashPartitioner",
    "IdentityMapper",
    "IdentityReducer",
    "InputSampler",
    "InverseMapper",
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
    "RegexMapper",
    "TokenCountMapper",
    "TotalOrderPartitioner",
]
