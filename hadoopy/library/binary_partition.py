"""Partitioning by a range of a key's bytes."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.formats.settings import as_bytes
from hadoopy.io import WritableComparator
from hadoopy.java.object_model import Parameterized


class BinaryPartitioning(Parameterized):
    LEFT_OFFSET_PROPERTY_NAME = "mapreduce.partition.binarypartitioner.left.offset"
    RIGHT_OFFSET_PROPERTY_NAME = "mapreduce.partition.binarypartitioner.right.offset"
    _conf: Any = None
    _offsets = (0, -1)

    @classmethod
    def setOffsets(cls, conf: Configuration, left: int, right: int) -> None:
        """Hashes the bytes from `left` to `right`, both included. A negative offset counts from the end."""
        cls.setLeftOffset(conf, left)
        cls.setRightOffset(conf, right)

    @classmethod
    def setLeftOffset(cls, conf: Configuration, offset: int) -> None:
        conf.setInt(cls.LEFT_OFFSET_PROPERTY_NAME, offset)

    @classmethod
    def setRightOffset(cls, conf: Configuration, offset: int) -> None:
        conf.setInt(cls.RIGHT_OFFSET_PROPERTY_NAME, offset)

    def setConf(self, conf: Configuration) -> None:
        self._conf = conf
        self._offsets = conf.getInt(self.LEFT_OFFSET_PROPERTY_NAME, 0), conf.getInt(self.RIGHT_OFFSET_PROPERTY_NAME, -1)

    def getConf(self) -> Configuration:
        return self._conf

    def getPartition(self, key: Any, value: object, numPartitions: int, /) -> int:
        """Hashes the chosen bytes of a Text or a BytesWritable. Offsets wrap around a short key."""
        data = key.getBytes()[: key.getLength()] if hasattr(key, "getBytes") else as_bytes(key)
        left, right = (offset % (len(data) or 1) for offset in self._offsets)
        chosen = data[left : right + 1]
        return (WritableComparator.hashBytes(chosen, len(chosen)) & 0x7FFFFFFF) % numPartitions
