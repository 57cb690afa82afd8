"""The distributed cache under its 0.20 name."""

from hadoopy.mapreduce.filecache import DistributedCache

__all__ = ["DistributedCache"]
