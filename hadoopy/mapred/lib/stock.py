"""The old API's stock mappers, reducers and default partitioner."""

from typing import Any

from hadoopy.io import LongWritable
from hadoopy.library import stock
from hadoopy.mapred.context import OutputCollector, Reporter
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import Mapper, MapReduceBase, Partitioner, Reducer


class _MapperFace(stock.StockMapper, MapReduceBase, Mapper):
    def map(self, key: Any, value: Any, output: OutputCollector, reporter: Reporter) -> None:
        self._emit_for(key, value, output.collect)


class _ReducerFace(stock.StockReducer, MapReduceBase, Reducer):
    def reduce(self, key: Any, values: Any, output: OutputCollector, reporter: Reporter) -> None:
        self._emit_for(key, values, output.collect)


class IdentityMapper(stock.Identity, _MapperFace):
    """Passes each record through."""


class InverseMapper(stock.Inverse, _MapperFace):
    """Swaps each record's key and value."""


class TokenCountMapper(stock.TokenCount, _MapperFace):
    """Writes (word, LongWritable(1)) for each word of each value."""

    _count_class = LongWritable


class RegexMapper(stock.RegexCount, _MapperFace):
    """Writes (match, LongWritable(1)) for each match of the Java pattern in the setting `PATTERN`."""

    def configure(self, job: JobConf) -> None:
        self._read_settings(job)


class IdentityReducer(stock.PassThrough, _ReducerFace):
    """Passes each record through."""


class LongSumReducer(stock.Sum, _ReducerFace):
    """Writes each key with the sum of its values."""

    _sum_class = LongWritable


class HashPartitioner(stock.HashPartitioning, Partitioner):
    """Deals keys to reducers by their `hashCode()`."""
