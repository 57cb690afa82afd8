"""Partitioners, samplers and key-field ordering for the new API."""

from typing import TYPE_CHECKING

from hadoopy.java.exports import found_in
from hadoopy.mapreduce.lib.partition.hash import HashPartitioner

if TYPE_CHECKING:
    from hadoopy.mapreduce.lib.partition.keys import (
        BinaryPartitioner,
        KeyFieldBasedComparator,
        KeyFieldBasedPartitioner,
        TotalOrderPartitioner,
    )
    from hadoopy.mapreduce.lib.partition.sampler import InputSampler
else:
    __getattr__ = found_in(__name__, "keys", "sampler")

__all__ = [
    "BinaryPartitioner",
    "HashPartitioner",
    "InputSampler",
    "KeyFieldBasedComparator",
    "KeyFieldBasedPartitioner",
    "TotalOrderPartitioner",
]
