"""The old API's stock mappers, reducers and default partitioner."""

from collections.abc import Iterable
from typing import Generic

from hadoopy.core.type_parameters import K1, K2, V1, V2, K, V
from hadoopy.io import LongWritable
from hadoopy.library import stock
from hadoopy.mapred.context import OutputCollector, Reporter
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import Mapper, MapReduceBase, Partitioner, Reducer


class _MapperFace(stock.StockMapper, MapReduceBase, Mapper[K1, V1, K2, V2]):
    def map(self, key: K1, value: V1, output: OutputCollector, reporter: Reporter, /) -> None:
        self._emit_for(key, value, output.collect)


class _ReducerFace(stock.StockReducer, MapReduceBase, Reducer[K1, V1, K2, V2]):
    def reduce(self, key: K1, values: Iterable[V1], output: OutputCollector, reporter: Reporter, /) -> None:
        self._emit_for(key, values, output.collect)


class IdentityMapper(stock.Identity, _MapperFace, Generic[K, V]):
    """Passes each record through."""


class InverseMapper(stock.Inverse, _MapperFace, Generic[K, V]):
    """Swaps each record's key and value."""


class TokenCountMapper(stock.TokenCount, _MapperFace, Generic[K]):
    """Writes (word, LongWritable(1)) for each word of each value."""

    _count_class = LongWritable


class RegexMapper(stock.RegexCount, _MapperFace, Generic[K]):
    """Writes (match, LongWritable(1)) for each match of the Java pattern in the setting `PATTERN`."""

    def configure(self, job: JobConf, /) -> None:
        self._read_settings(job)


class IdentityReducer(stock.PassThrough, _ReducerFace, Generic[K, V]):
    """Passes each record through."""


class LongSumReducer(stock.Sum, _ReducerFace, Generic[K]):
    """Writes each key with the sum of its values."""

    _sum_class = LongWritable


class HashPartitioner(stock.HashPartitioning[K, V], Partitioner[K, V]):
    """Deals keys to reducers by their `hashCode()`."""
