"""Hadoop's pool of compressors. One costs little here, so streams make their own and a lease is only counted."""

from typing import TypeVar
from weakref import WeakKeyDictionary

from hadoopy.conf import Configuration
from hadoopy.io.compress.base import CompressionCodec, Compressor, Decompressor

T = TypeVar("T")

_leases: WeakKeyDictionary[object, tuple[type, type]] = WeakKeyDictionary()


def _lend(item: T, kind: type, codec: CompressionCodec) -> T:
    if item is not None:
        _leases[item] = kind, type(codec)
    return item


class CodecPool:
    """Lends what a codec's stream calls take as their second argument."""

    @staticmethod
    def getCompressor(codec: CompressionCodec, conf: Configuration | None = None) -> Compressor:
        return _lend(codec.createCompressor(), Compressor, codec)

    @staticmethod
    def getDecompressor(codec: CompressionCodec) -> Decompressor:
        return _lend(codec.createDecompressor(), Decompressor, codec)

    @staticmethod
    def returnCompressor(compressor: object) -> None:
        """Ends a lease. None is allowed."""
        if compressor is not None:
            _leases.pop(compressor, None)

    returnDecompressor = returnCompressor

    @staticmethod
    def getLeasedCompressorsCount(codec: CompressionCodec) -> int:
        return list(_leases.values()).count((Compressor, type(codec)))

    @staticmethod
    def getLeasedDecompressorsCount(codec: CompressionCodec) -> int:
        return list(_leases.values()).count((Decompressor, type(codec)))
