"""The new API's partitioners and comparator that look inside keys."""

from typing import Generic

from hadoopy.conf import Configurable
from hadoopy.core.type_parameters import K, V
from hadoopy.library.binary_partition import BinaryPartitioning
from hadoopy.library.key_fields import KeyFieldComparing, KeyFieldPartitioning
from hadoopy.library.total_order import TotalOrderPartitioning
from hadoopy.mapreduce import Partitioner


class KeyFieldBasedComparator(KeyFieldComparing, Generic[K, V]):
    """Sorts Text keys by their fields, as the options in `COMPARATOR_OPTIONS` say: `-k2,2nr -k1,1`."""


class KeyFieldBasedPartitioner(KeyFieldPartitioning[K, V], Partitioner[K, V], Configurable):
    """Deals keys to reducers by the fields that `PARTITIONER_OPTIONS` names: `-k1,2`."""


class BinaryPartitioner(BinaryPartitioning, Partitioner, Configurable, Generic[V]):
    """Deals Text or BytesWritable keys to reducers by a range of their bytes."""


class TotalOrderPartitioner(TotalOrderPartitioning[K, V], Partitioner[K, V], Configurable):
    """Gives each reducer a range of keys, so that the part files are in order one after another."""
