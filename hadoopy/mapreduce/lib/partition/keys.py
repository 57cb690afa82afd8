"""The new API's partitioners and comparator that look inside keys."""

from hadoopy.conf import Configurable
from hadoopy.library.binary_partition import BinaryPartitioning
from hadoopy.library.key_fields import KeyFieldComparing, KeyFieldPartitioning
from hadoopy.library.total_order import TotalOrderPartitioning
from hadoopy.mapreduce import Partitioner


class KeyFieldBasedComparator(KeyFieldComparing):
    """Sorts Text keys by their fields, as the options in `COMPARATOR_OPTIONS` say: `-k2,2nr -k1,1`."""


class KeyFieldBasedPartitioner(KeyFieldPartitioning, Partitioner, Configurable):
    """Deals keys to reducers by the fields that `PARTITIONER_OPTIONS` names: `-k1,2`."""


class BinaryPartitioner(BinaryPartitioning, Partitioner, Configurable):
    """Deals Text or BytesWritable keys to reducers by a range of their bytes."""


class TotalOrderPartitioner(TotalOrderPartitioning, Partitioner, Configurable):
    """Gives each reducer a range of keys, so that the part files are in order one after another."""
