"""The new API's stock mappers."""

from typing import Generic

from hadoopy.core.type_parameters import K1, K2, V1, V2, K, V
from hadoopy.io import IntWritable
from hadoopy.library import stock
from hadoopy.mapreduce import MapContext, Mapper


class _Face(stock.StockMapper, Mapper[K1, V1, K2, V2]):
    def map(self, key: K1, value: V1, context: MapContext, /) -> None:
        self._emit_for(key, value, context.write)


class InverseMapper(stock.Inverse, _Face, Generic[K, V]):
    """Swaps each record's key and value."""


class TokenCounterMapper(stock.TokenCount, _Face):
    """Writes (word, IntWritable(1)) for each word of each value."""

    _count_class = IntWritable


class RegexMapper(stock.RegexCount, _Face, Generic[K]):
    """Writes (match, LongWritable(1)) for each match of the Java pattern in the setting `PATTERN`."""

    def setup(self, context: MapContext, /) -> None:
        self._read_settings(context.getConfiguration())
