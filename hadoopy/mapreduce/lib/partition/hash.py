"""The new API's default partitioner."""

from hadoopy.library.stock import HashPartitioning
from hadoopy.mapreduce import Partitioner


class HashPartitioner(HashPartitioning, Partitioner):
    """Deals keys to reducers by their `hashCode()`."""
