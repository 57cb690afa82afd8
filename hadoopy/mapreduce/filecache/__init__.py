"""The distributed cache, reached through a Configuration."""

from hadoopy.mapreduce.filecache.distributed import DistributedCache

__all__ = ["DistributedCache"]
