"""The new API's default partitioner."""

from hadoopy.core.type_parameters import K, V
from hadoopy.library.stock import HashPartitioning
from hadoopy.mapreduce import Partitioner


class HashPartitioner(HashPartitioning[K, V], Partitioner[K, V]):
    """Deals keys to reducers by their `hashCode()`."""
