"""Reducers that come with the new API."""

from collections.abc import Iterable
from typing import Generic

from hadoopy.core.type_parameters import K1, K2, V1, V2, K
from hadoopy.io import IntWritable, LongWritable
from hadoopy.library import stock
from hadoopy.mapreduce import ReduceContext, Reducer

__all__ = ["IntSumReducer", "LongSumReducer"]


class _Face(stock.StockReducer, Reducer[K1, V1, K2, V2]):
    def reduce(self, key: K1, values: Iterable[V1], context: ReduceContext, /) -> None:
        self._emit_for(key, values, context.write)


class IntSumReducer(stock.Sum, _Face, Generic[K]):
    """Writes each key with the sum of its values, as an IntWritable."""

    _sum_class = IntWritable


class LongSumReducer(stock.Sum, _Face, Generic[K]):
    """Writes each key with the sum of its values, as a LongWritable."""

    _sum_class = LongWritable
