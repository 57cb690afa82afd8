"""Partitioners, samplers and key-field ordering for the new API."""

from hadoopy.mapreduce.lib.partition.hash import HashPartitioner
from hadoopy.mapreduce.lib.partition.keys import (
    BinaryPartitioner,
    KeyFieldBasedComparator,
    KeyFieldBasedPartitioner,
    TotalOrderPartitioner,
)
from hadoopy.mapreduce.lib.partition.sampler import InputSampler

__all__ = [
    "BinaryPartitioner",
    "HashPartitioner",
    "InputSampler",
    "KeyFieldBasedComparator",
    "KeyFieldBasedPartitioner",
    "TotalOrderPartitioner",
]
