"""Reducers that come with the new API."""

from collections.abc import Iterable
from typing import Any

from hadoopy.io import IntWritable, LongWritable
from hadoopy.library import stock
from hadoopy.mapreduce import ReduceContext, Reducer

__all__ = ["IntSumReducer", "LongSumReducer"]


class _Face(stock.StockReducer, Reducer):
    def reduce(self, key: Any, values: Iterable[Any], context: ReduceContext) -> None:
        self._emit_for(key, values, context.write)


class IntSumReducer(stock.Sum, _Face):
    """Writes each key with the sum of its values, as an IntWritable."""

    _sum_class = IntWritable


class LongSumReducer(stock.Sum, _Face):
    """Writes each key with the sum of its values, as a LongWritable."""

    _sum_class = LongWritable
