"""Text files as records: what both APIs' line readers and writers are made of."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats._lines import RECORD_LIMIT, KeyValueSource, LineSource
from hadoopy.formats.encodings import configured_encoding, encoding_of
from hadoopy.formats.feeds import (
    Feed,
    PlainFeed,
    Seekable,
    StreamFeed,
    TranscodedFeed,
    codec_of,
    display_name,
    open_feed,
)
from hadoopy.formats.settings import as_bytes
from hadoopy.formats.signatures import OPENING_SIZE, require_text
from hadoopy.formats.splits import FileRange
from hadoopy.fs import Path
from hadoopy.io import DataInput, Text
from hadoopy.io.compress import CompressionCodecFactory, SplittableCompressionCodec
from hadoopy.io.compress.files import read_up_to

if TYPE_CHECKING:
    from hadoopy.formats.zipped import Archive

SPLIT_COMPRESSED = "hadoopy.input.split.compressed"
DELIMITER = "textinputformat.record.delimiter"
MAX_LINE_LENGTH = "mapreduce.input.linerecordreader.line.maxlength"
DEFAULT_RECORD_LIMIT = 256 * 1024 * 1024
_LOOK_BACK = 16 * 1024


def configured_delimiter(conf: Configuration) -> bytes | None:
    return as_bytes(conf.get(DELIMITER, "")) or None


def is_splitable(path: Path, conf: Configuration, splits_compressed: bool = False) -> bool:
    """`splits_compressed` is the format's default for the setting."""
    codec = codec_of(path, conf)
    return (
        codec is None
        or isinstance(codec, SplittableCompressionCodec)
        or conf.getBoolean(SPLIT_COMPRESSED, splits_compressed)
    )


class TextInput:
    """Marks a FileInputFormat whose files are text."""

    _splits_compressed = False
    # Whether the format's reader can start at one of bzip2's blocks, knowing nothing of those before it.
    _reads_blocks = True

    def _is_splitable(self, path: Path, conf: Configuration) -> bool:
        if self._reads_blocks:
            return is_splitable(path, conf, self._splits_compressed)
        return codec_of(path, conf) is None or conf.getBoolean(SPLIT_COMPRESSED, self._splits_compressed)

    def _is_cut_by_plain_bytes(self, path: Path, conf: Configuration) -> bool:
        if not conf.getBoolean(SPLIT_COMPRESSED, self._splits_compressed):
            return False
        codec = codec_of(path, conf)
        return codec is not None and not (self._reads_blocks and isinstance(codec, SplittableCompressionCodec))

    def _check_settings(self, conf: Configuration) -> None:
        configured_encoding(conf)

    def _must_read_whole(self, path: Path, conf: Configuration) -> bool:
        if _overlaps_itself(configured_delimiter(conf)) and codec_of(path, conf):
            return True
        if archive := _archive_of_several(path, conf):
            archive.file.close()
            return True
        return file_encoding(path, conf) is not None


def open_lines(split: Any, conf: Configuration, delimiter: bytes | None, old: bool) -> Source:
    return open_text(split, conf, lambda feed: LineSource(feed, delimiter, *_line_limits(conf), not old), delimiter)


def open_stream_lines(
    stream: DataInput | Seekable, start: int, end: int, limits: Configuration | int, delimiter: bytes | None = None
) -> LineSource:
    """The lines of an open stream that stands at `start`. `limits` is a Configuration or a maximum line length."""
    skip_size, limit = _line_limits(limits) if isinstance(limits, Configuration) else (limits, DEFAULT_RECORD_LIMIT)
    feed = StreamFeed(
        FileRange("stream", start, end - start), stream.as_file() if isinstance(stream, DataInput) else stream
    )
    return LineSource(feed, as_bytes(delimiter or b""), skip_size, limit, False)


class KeyValueLines:
    """What both APIs' KeyValueLineRecordReader share."""

    KEY_VALUE_SEPARATOR = KEY_VALUE_SEPERATOR = "mapreduce.input.keyvaluelinerecordreader.key.value.separator"

    def getKeyClass(self) -> type:
        return Text

    @staticmethod
    def findSeparator(utf: bytes, start: int, length: int, sep: int) -> int:
        """The index of the first byte `sep` in a range of `utf`, or -1."""
        return utf.find(sep & 0xFF, start, start + length)

    @staticmethod
    def setKeyValue(key: Text, value: Text, line: bytes, lineLen: int, pos: int) -> None:
        """Fills `key` and `value` with the two sides of the separator at `pos`, which is -1 where there is none."""
        key_size = lineLen if pos == -1 else pos
        key.set(line[:key_size])
        value.set(line[key_size + 1 : lineLen])


def open_key_values(split: OneFileSplit, conf: Configuration, separator_conf: Configuration) -> Source:
    # As in Hadoop, only the separator's first character counts, and the record delimiter does not apply.
    separator = as_bytes(separator_conf.get(KeyValueLines.KEY_VALUE_SEPARATOR, "\t")[:1])
    return open_text(split, conf, lambda feed: KeyValueSource(separator, feed, None, *_line_limits(conf), False))


def _line_limits(conf: Configuration) -> tuple[int, int]:
    return conf.getInt(MAX_LINE_LENGTH, 2**31 - 1), conf.getLongBytes(RECORD_LIMIT, DEFAULT_RECORD_LIMIT)


def open_text(
    split: OneFileSplit, conf: Configuration, read: Callable[[Feed], Source], delimiter: bytes | None = None
) -> Source:
    """The records that `read` makes of the split's text. Each file of a .zip is read as a file of its own."""
    archive = _archive_of_several(split.getPath(), conf) if split.getStart() == 0 else None
    if archive is None:
        with text_feed(split, conf, delimiter) as feed:
            return read(feed)
    from hadoopy.formats.zipped import MembersSource

    def read_member(member: Feed) -> Source:
        encoding = _encoding_of(member, conf)
        return read(TranscodedFeed(split, member, encoding) if encoding else member)

    with contextlib.ExitStack() as on_error:
        on_error.push(archive.file)
        source = MembersSource(split.getPath(), archive, read_member)
        on_error.pop_all()
        return source


def _archive_of_several(path: Path, conf: Configuration) -> "Archive | None":
    if not path.getName().lower().endswith(".zip") or CompressionCodecFactory(conf).getCodec(path):
        return None
    from hadoopy.formats.zipped import Archive

    with contextlib.ExitStack() as unless_returned:
        archive = Archive(unless_returned.enter_context(path.getFileSystem(conf).open_binary(path)), display_name(path))
        if len(archive.members) <= 1:
            return None
        unless_returned.pop_all()
        return archive


@contextlib.contextmanager
def text_feed(split: OneFileSplit, conf: Configuration, delimiter: bytes | None) -> Iterator[Feed]:
    """The split as UTF-8, from where a search for line endings can start. It stays open unless there is an error."""
    feed = open_feed(split, conf)
    try:
        if encoding := file_encoding(split.getPath(), conf) if feed.start else _encoding_of(feed, conf):
            feed = TranscodedFeed(split, feed, encoding)
        elif feed.start and delimiter and _overlaps_itself(delimiter):
            _rewind(feed, delimiter)
        yield feed
    except BaseException:
        feed.close()
        raise


def file_encoding(path: Path, conf: Configuration) -> str | None:
    """The file's encoding, or None for UTF-8."""
    with contextlib.closing(open_feed(FileRange(path, 0, OPENING_SIZE), conf)) as feed:
        return _encoding_of(feed, conf)


def _encoding_of(feed: Feed, conf: Configuration) -> str | None:
    """Raises for a file that is not text at all."""
    opening = feed.peek(OPENING_SIZE)
    require_text(opening, feed.name, feed.is_unpacked)
    return encoding_of(opening, configured_encoding(conf))


def _overlaps_itself(delimiter: bytes | None) -> bool:
    return delimiter is not None and any(delimiter.startswith(delimiter[cut:]) for cut in range(1, len(delimiter)))


def _rewind(feed: Feed, delimiter: bytes) -> None:
    """In `aaaaa`, which pairs are the delimiter `aa` depends on where the run began, so reading starts before it."""
    if not isinstance(feed, PlainFeed):
        raise OSError(
            f"{feed.name} is compressed and the delimiter {delimiter!r} can overlap itself, so the file must be read "
            "in one split. Make isSplitable return False for it."
        )
    feed.seek(_last_clean_offset(feed.file, feed.start, delimiter))


def _last_clean_offset(file: Seekable, offset: int, delimiter: bytes) -> int:
    """The nearest offset, at or before `offset`, that no occurrence of `delimiter` lies across."""
    reach = len(delimiter) - 1
    while True:
        base = max(offset - reach - _LOOK_BACK, 0)
        file.seek(base)
        window = read_up_to(file, offset + reach - base)
        while base == 0 or offset - base >= reach:
            across = window.find(delimiter, max(offset - base - reach, 0), offset - base + reach)
            if across < 0:
                return offset
            offset = base + across
