"""Compression codecs, in the framing that Hadoop reads and writes."""

from hadoopy.io.compress.base import CompressionCodec, Compressor, Decompressor, SplittableCompressionCodec
from hadoopy.io.compress.factory import CompressionCodecFactory
from hadoopy.io.compress.pool import CodecPool
from hadoopy.io.compress.stock import (
    BZip2Codec,
    DefaultCodec,
    DeflateCodec,
    GzipCodec,
    Lz4Codec,
    SnappyCodec,
    ZStandardCodec,
)
from hadoopy.io.compress.streams import CompressionInputStream, CompressionOutputStream, SplitCompressionInputStream

__all__ = [
    "BZip2Codec",
    "CodecPool",
    "CompressionCodec",
    "CompressionCodecFactory",
    "CompressionInputStream",
    "CompressionOutputStream",
    "Compressor",
    "Decompressor",
    "DefaultCodec",
    "DeflateCodec",
    "GzipCodec",
    "Lz4Codec",
    "SnappyCodec",
    "SplitCompressionInputStream",
    "SplittableCompressionCodec",
    "ZStandardCodec",
]
