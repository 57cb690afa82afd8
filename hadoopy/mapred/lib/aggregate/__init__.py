"""Sums, extremes, counts and histograms by key, for the old API."""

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
from hadoopy.mapred.lib.aggregate.job import (
    ValueAggregatorCombiner,
    ValueAggregatorJob,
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
    "ValueAggregatorMapper",
    "ValueAggregatorReducer",
    "ValueHistogram",
]
