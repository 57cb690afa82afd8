"""Sums, extremes, counts and histograms by key, for the new API."""

from hadoopy.library.aggregation import ValueAggregatorBaseDescriptor, ValueAggregatorDescriptor
from hadoopy.library.aggregators import (
    DoubleValueSum,
    LongValueMax,
    LongValueMin,
    LongValueSum,
    StringValueMax,
    StringValueMin,
    UniqValueCount,
    ValueAggregator,
    ValueHistogram,
)
from hadoopy.mapreduce.lib.aggregate.job import (
    ValueAggregatorCombiner,
    ValueAggregatorJob,
    ValueAggregatorJobBase,
    ValueAggregatorMapper,
    ValueAggregatorReducer,
)

__all__ = [
    "DoubleValueSum",
    "LongValueMax",
    "LongValueMin",
    "LongValueSum",
    "StringValueMax",
    "StringValueMin",
    "UniqValueCount",
    "ValueAggregator",
    "ValueAggregatorBaseDescriptor",
    "ValueAggregatorCombiner",
    "ValueAggregatorDescriptor",
    "ValueAggregatorJob",
    "ValueAggregatorJobBase",
    "ValueAggregatorMapper",
    "ValueAggregatorReducer",
    "ValueHistogram",
]
