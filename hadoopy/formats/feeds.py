"""The bytes of one split, in chunks: plain, decompressed, or turned into UTF-8."""

import contextlib
from typing import TYPE_CHECKING, Protocol

from hadoopy.conf import Configuration
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.encodings import Transcoder
from hadoopy.fs import Path
from hadoopy.io.compress import CompressionCodec, CompressionCodecFactory, SplittableCompressionCodec
from hadoopy.io.compress.files import Readable
from hadoopy.io.compress.stock import XzCodec

if TYPE_CHECKING:
    from hadoopy.io.compress.bzip2 import SplitFile

NO_END = 2**63 - 1
_CHUNK_SIZE = 128 * 1024
# Hadoop's io.file.buffer.size: past a split's end, it reads in steps of this size.
_STEP = 4096
# The last bytes of a compressed file may still expand to many records.
_ALMOST_DONE = 0.99


class Seekable(Readable, Protocol):
    def seek(self, offset: int, /) -> int: ...
    def tell(self) -> int: ...


class Feed:
    """Chunks from `offset` on, past the split's end if asked, since its last record may reach into the next."""

    is_unpacked = False

    def __init__(self, split: OneFileSplit, file: Seekable) -> None:
        self.name = display_name(split.getPath())
        self.start = self.offset = split.getStart()
        self.owns_first_line = self.start == 0 and not getattr(split, "_follows_first_line", False)
        # The offset up to which the bytes are known to be this split's. It may grow with each `read`.
        self.end = self.start + split.getLength()
        self.file = file
        self._length = split.getLength()
        self._planned_size = getattr(split, "_planned_size", 0)
        self._file_offset = self.start
        self._ahead = b""
        self._given = 0

    def read(self) -> bytes:
        """The next chunk, which is empty at the end of the file."""
        ahead, self._ahead = self._ahead, b""
        chunk = ahead or self._next_chunk()
        self._given += len(chunk)
        return chunk

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, or all that are left, which `read` will still return."""
        while len(self._ahead) < size and (chunk := self._next_chunk()):
            self._ahead += chunk
        return self._ahead[:size]

    def _next_chunk(self) -> bytes:
        raise NotImplementedError

    def bytes_read(self, offset: int) -> int:
        """How much of the file has been read, when the reader is at `offset`."""
        return self._file_offset - self.start

    def progress(self, offset: int) -> float:
        """The share of the file that has been read, less the part that the reader has yet to use."""
        read = min(self._file_progress() / max(self._length, 1), _ALMOST_DONE)
        return read * min((offset - self.start) / max(self._given, 1), 1.0)

    def _file_progress(self) -> int:
        return self._file_offset - self.start

    def close(self) -> None:
        self.file.close()

    def _check_file_end(self) -> None:
        if self._file_offset < self._planned_size:
            raise OSError(
                f"{self.name} had {self._planned_size} bytes when the job was submitted, and has fewer now. "
                "Leave a job's input unchanged until the job ends."
            )


class PlainFeed(Feed):
    def __init__(self, split: OneFileSplit, file: Seekable) -> None:
        super().__init__(split, file)
        if self.start:
            self.seek(self.start)

    def seek(self, offset: int) -> None:
        self.file.seek(offset)
        self.offset = self._file_offset = offset
        self._ahead = b""

    def _next_chunk(self) -> bytes:
        # Past the end only the rest of one record is wanted, so the chunks start small again.
        size = min(max(abs(self.end - self._file_offset), _STEP), _CHUNK_SIZE)
        chunk = self.file.read(size)
        self._file_offset += len(chunk)
        if not chunk:
            self._check_file_end()
        return chunk

    def bytes_read(self, offset: int) -> int:
        if offset <= self.end:
            return max(super().bytes_read(offset), 0)
        in_steps = _round_up(self._length) + _round_up(offset - self.end)
        return min(in_steps, max(self._planned_size, self._file_offset) - self.start)

    def progress(self, offset: int) -> float:
        return min(1.0, (offset - self.start) / self._length) if self._length else 0.0


class CompressedFeed(Feed):
    """A whole compressed file. Offsets count the bytes that `stream` gives."""

    is_unpacked = True

    def __init__(self, split: OneFileSplit, file: Seekable, stream: Readable) -> None:
        super().__init__(split, file)
        self.end = NO_END
        self._stream = stream

    def _next_chunk(self) -> bytes:
        chunk = self._stream.read(_CHUNK_SIZE)
        self._file_offset = self.file.tell()
        if not chunk:
            self._check_file_end()
        return chunk

    def close(self) -> None:
        self._stream.close()


class BlockFeed(CompressedFeed):
    """The compressed blocks that start in a split, and then those after it."""

    def __init__(self, split: OneFileSplit, file: Seekable, stream: "SplitFile") -> None:
        super().__init__(split, file, stream)
        self._blocks = stream
        self.end = self.start
        self._delivered = 0

    def _next_chunk(self) -> bytes:
        chunk = super()._next_chunk()
        self._delivered += len(chunk)
        self.end = self.start + min(self._blocks.owned, self._delivered)
        return chunk


class StreamFeed(Feed):
    """A stream that the caller has opened and placed at the start of a line."""

    def __init__(self, split: OneFileSplit, stream: Seekable) -> None:
        super().__init__(split, stream)
        self.owns_first_line = True

    def _next_chunk(self) -> bytes:
        chunk = bytes(self.file.read(_CHUNK_SIZE))
        self._file_offset += len(chunk)
        return chunk

    def bytes_read(self, offset: int) -> int:
        """Nothing: a stream from `fs.open` counts for itself."""
        return 0


class TranscodedFeed(Feed):
    """Turns a file into UTF-8. Its first split gets all of it, and any later one nothing."""

    def __init__(self, split: OneFileSplit, encoded: Feed, encoding: str) -> None:
        super().__init__(split, encoded.file)
        self.name, self.end = encoded.name, NO_END
        self._encoded = encoded
        self._transcoder = Transcoder(encoded.read, encoding, self.name)

    def _next_chunk(self) -> bytes:
        chunk = self._transcoder.read() if self.owns_first_line else b""
        self._file_offset = self.start + self._encoded.bytes_read(0)
        return chunk

    def close(self) -> None:
        self._encoded.close()


def display_name(path: Path) -> str:
    return str(path).removeprefix("file:")


def codec_of(path: Path, conf: Configuration) -> CompressionCodec | None:
    """The codec that the file's name asks for. Input may also be in .xz and .zip, which Hadoop has no codecs for."""
    if codec := CompressionCodecFactory(conf).getCodec(path):
        return codec
    name = path.getName().lower()
    if name.endswith(".zip"):
        from hadoopy.formats.zipped import ZipCodec

        return ZipCodec()
    return XzCodec() if name.endswith(".xz") else None


def open_feed(split: OneFileSplit, conf: Configuration, in_blocks: bool = True) -> Feed:
    """The split's bytes, decompressed if the file's name says so. Without `in_blocks`, no codec is splittable."""
    if getattr(split, "_plain_range", None):
        from hadoopy.formats.expanded import ExpandedFeed

        return ExpandedFeed(split, conf)
    path, start = split.getPath(), split.getStart()
    codec = codec_of(path, conf)
    with contextlib.ExitStack() as on_error:
        file = on_error.enter_context(path.getFileSystem(conf).open_binary(path))
        feed: Feed
        if codec is None:
            feed = PlainFeed(split, file)
        elif in_blocks and isinstance(codec, SplittableCompressionCodec):
            feed = BlockFeed(split, file, codec.open_split(file, start, start + split.getLength(), display_name(path)))
        elif start == 0:
            feed = CompressedFeed(split, file, codec.open_reader(file, display_name(path)))
        else:
            raise OSError(f"Cannot seek in {path}, which is compressed. Make isSplitable return False for it.")
        on_error.pop_all()
        return feed


def _round_up(size: int) -> int:
    return -(-size // _STEP) * _STEP
