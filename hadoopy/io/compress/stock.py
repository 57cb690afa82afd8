"""Hadoop's codecs. Each library is imported on first use, which keeps start-up short."""

import sys
import zlib
from collections.abc import Iterator
from types import ModuleType
from typing import BinaryIO, Literal

from hadoopy.io.compress.base import SplittableCompressionCodec, StockCodec
from hadoopy.io.compress.chunks import MAX_CHUNK_SIZE, ChunkCompressor, ChunkReader
from hadoopy.io.compress.files import Bytes, Encoder
from hadoopy.io.compress.members import GzipCompressor, GzipInflater, Inflater, read_members
from hadoopy.io.compress.streams import CompressionInputStream, InputStream, SplitCompressionInputStream

_LEVEL_NAMES = "DEFAULT_COMPRESSION NO_COMPRESSION BEST_SPEED TWO THREE FOUR FIVE SIX SEVEN EIGHT BEST_COMPRESSION"
_LEVELS = {name: level for level, name in enumerate(_LEVEL_NAMES.split(), -1)}
_STRATEGIES = {
    "DEFAULT_STRATEGY": zlib.Z_DEFAULT_STRATEGY,
    "FILTERED": zlib.Z_FILTERED,
    "HUFFMAN_ONLY": zlib.Z_HUFFMAN_ONLY,
    "RLE": zlib.Z_RLE,
    "FIXED": zlib.Z_FIXED,
}
_BUFFER_SIZE = 256 << 10
_BUFFER_SIZES = range(64, MAX_CHUNK_SIZE + 1)


class DefaultCodec(StockCodec):
    """Deflate with zlib's header and checksum: `.deflate`."""

    def getDefaultExtension(self) -> str:
        return ".deflate"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        return read_members(file, name, "deflate", Inflater, zlib.error)

    def _new_compressor(self) -> Encoder:
        return zlib.compressobj(self._level(), strategy=self._strategy())

    def _level(self) -> int:
        return self._choice("zlib.compress.level", "DEFAULT_COMPRESSION", _LEVELS)

    def _strategy(self) -> int:
        return self._choice("zlib.compress.strategy", "DEFAULT_STRATEGY", _STRATEGIES)


class DeflateCodec(DefaultCodec):
    """`DefaultCodec` under the name of its format."""


class GzipCodec(DefaultCodec):
    """gzip: `.gz`."""

    def getDefaultExtension(self) -> str:
        return ".gz"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        return read_members(file, name, "gzip", GzipInflater, ValueError)

    def _new_compressor(self) -> Encoder:
        return GzipCompressor(self._level(), self._strategy())


class BZip2Codec(StockCodec, SplittableCompressionCodec):
    """bzip2: `.bz2`. Its blocks are independent, so a reader can start in the middle of a file."""

    def getDefaultExtension(self) -> str:
        return ".bz2"

    def createInputStream(self, inp: InputStream, decompressor: object = None, *split: int) -> CompressionInputStream:
        """Also takes `start, end, readMode`, and then reads the seekable `inp` from that split's first block."""
        if split:
            return SplitCompressionInputStream(inp, split[0], split[1], self.open_blocks)
        return super().createInputStream(inp)

    def open_blocks(self, file: BinaryIO, start: int, name: str) -> Iterator[tuple[int, bytes]]:
        from hadoopy.io.compress.bzip2 import BlockReader

        return iter(BlockReader(file, start, name))

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        import bz2

        return read_members(file, name, "bzip2", bz2.BZ2Decompressor, OSError)

    def _new_compressor(self) -> Encoder:
        import bz2

        return bz2.BZ2Compressor(self._number("bzip2.compress.blocksize", 9, range(1, 10)))


class XzCodec(StockCodec):
    """xz, which Hadoop lacks. Only input formats use it, so that no file's header names it."""

    def getDefaultExtension(self) -> str:
        return ".xz"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        import lzma

        return read_members(file, name, "xz", lzma.LZMADecompressor, lzma.LZMAError)


def _zstd() -> ModuleType:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


class ZStandardCodec(StockCodec):
    """Zstandard, in the frames that the `zstd` tool reads and writes: `.zst`."""

    def getDefaultExtension(self) -> str:
        return ".zst"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        zstd = _zstd()
        # The library's default refuses what `zstd --long` wrote, as public dumps often are.
        window = zstd.DecompressionParameter.window_log_max
        options = {window: window.bounds()[1]}
        return read_members(file, name, "Zstandard", lambda: zstd.ZstdDecompressor(options=options), zstd.ZstdError)

    def _new_compressor(self) -> Encoder:
        zstd = _zstd()
        level = self._number("io.compression.codec.zstd.level", 3, range(-131072, 23))
        parameter = zstd.CompressionParameter
        return zstd.ZstdCompressor(options={parameter.compression_level: level, parameter.checksum_flag: 1})


class SnappyCodec(StockCodec):
    """Snappy in Hadoop's own framing, which is not that of other Snappy tools: `.snappy`."""

    def getDefaultExtension(self) -> str:
        return ".snappy"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        return iter(ChunkReader(file, name, "Snappy", _expand_snappy))

    def _new_compressor(self) -> Encoder:
        import cramjam

        # Hadoop reads a chunk into a buffer of this size, so even a block that grows has to fit.
        size = self._number("io.compression.codec.snappy.buffersize", _BUFFER_SIZE, _BUFFER_SIZES)
        return ChunkCompressor(lambda plain: bytes(cramjam.snappy.compress_raw(plain)), size - size // 6 - 32)


def _expand_snappy(chunk: bytes, limit: int) -> bytes:
    import cramjam

    try:
        size = cramjam.snappy.decompress_raw_len(chunk)
        if size > limit:
            raise ValueError(f"a chunk claims {size} plain bytes where at most {limit} fit")
        return bytes(cramjam.snappy.decompress_raw(chunk))
    except cramjam.DecompressionError as error:
        raise ValueError(error) from None


class Lz4Codec(StockCodec):
    """LZ4 in Hadoop's own framing, which is not that of the `lz4` tool: `.lz4`."""

    def getDefaultExtension(self) -> str:
        return ".lz4"

    def _decode(self, file: BinaryIO, name: str) -> Iterator[bytes]:
        return iter(ChunkReader(file, name, "LZ4", _expand_lz4))

    def _new_compressor(self) -> Encoder:
        import cramjam

        size = self._number("io.compression.codec.lz4.buffersize", _BUFFER_SIZE, _BUFFER_SIZES)
        thorough = self._conf is not None and self._conf.getBoolean("io.compression.codec.lz4.use.lz4hc", False)
        mode: Literal["high_compression", "default"] = "high_compression" if thorough else "default"

        def squeeze(plain: Bytes) -> bytes:
            return bytes(cramjam.lz4.compress_block(plain, mode=mode, store_size=False))

        return ChunkCompressor(squeeze, size - size // 255 - 16)


def _expand_lz4(chunk: bytes, limit: int) -> bytes:
    import cramjam

    # One byte of LZ4 stands for at most 255.
    plain = bytearray(min(limit, 255 * len(chunk)))
    try:
        size = cramjam.lz4.decompress_block_into(chunk, plain, output_len=len(plain))
    except cramjam.DecompressionError as error:
        raise ValueError(error) from None
    return bytes(memoryview(plain)[:size])
