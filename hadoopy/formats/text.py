"""Text files as records: what both APIs' line readers and writers are made of."""

import contextlib
from collections.abc import Iterator
from typing import Any, BinaryIO

from hadoopy.conf import Configuration
from hadoopy.formats._lines import RECORD_LIMIT, KeyValueSource, LineSource
from hadoopy.formats.encodings import MARK_SIZE, configured_encoding, encoding_of
from hadoopy.formats.feeds import Feed, PlainFeed, StreamFeed, TranscodedFeed, codec_of, open_feed
from hadoopy.formats.settings import as_bytes
from hadoopy.formats.splits import FileRange
from hadoopy.fs import Path
from hadoopy.io import DataInput, Text
from hadoopy.io.compress import SplittableCompressionCodec

DELIMITER = "textinputformat.record.delimiter"
MAX_LINE_LENGTH = "mapreduce.input.linerecordreader.line.maxlength"
DEFAULT_RECORD_LIMIT = 256 * 1024 * 1024
_LOOK_BACK = 16 * 1024


def configured_delimiter(conf: Configuration) -> bytes | None:
    return as_bytes(conf.get(DELIMITER, "")) or None


def is_splitable(path: Path, conf: Configuration) -> bool:
    codec = codec_of(path, conf)
    return codec is None or isinstance(codec, SplittableCompressionCodec)


class TextInput:
    """Marks a FileInputFormat whose files are text."""

    def _check_settings(self, conf: Configuration) -> None:
        configured_encoding(conf)

    def _must_read_whole(self, path: Path, conf: Configuration) -> bool:
        if _overlaps_itself(configured_delimiter(conf)) and codec_of(path, conf):
            return True
        return file_encoding(path, conf) is not None


def open_lines(split: Any, conf: Configuration, delimiter: bytes | None, old: bool) -> LineSource:
    with text_feed(split, conf, delimiter) as feed:
        return LineSource(feed, delimiter, *_line_limits(conf), not old)


def open_stream_lines(stream: Any, start: int, end: int, limits: Any, delimiter: bytes | None = None) -> LineSource:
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


def open_key_values(split: Any, conf: Configuration, separator_conf: Configuration) -> LineSource:
    # As in Hadoop, only the separator's first character counts, and the record delimiter does not apply.
    separator = as_bytes(separator_conf.get(KeyValueLines.KEY_VALUE_SEPARATOR, "\t")[:1])
    with text_feed(split, conf, None) as feed:
        return KeyValueSource(separator, feed, None, *_line_limits(conf), False)


def _line_limits(conf: Configuration) -> tuple[int, int]:
    return conf.getInt(MAX_LINE_LENGTH, 2**31 - 1), conf.getLongBytes(RECORD_LIMIT, DEFAULT_RECORD_LIMIT)


@contextlib.contextmanager
def text_feed(split: Any, conf: Configuration, delimiter: bytes | None) -> Iterator[Feed]:
    """The split as UTF-8, from where a search for line endings can start. It stays open unless there is an error."""
    feed = open_feed(split, conf)
    try:
        if feed.start == 0:
            encoding = encoding_of(feed.peek(MARK_SIZE), configured_encoding(conf))
        else:
            encoding = file_encoding(split.getPath(), conf)
        if encoding:
            feed = TranscodedFeed(split, feed, encoding)
        elif feed.start and delimiter and _overlaps_itself(delimiter):
            _rewind(feed, delimiter)
        yield feed
    except BaseException:
        feed.close()
        raise


def file_encoding(path: Path, conf: Configuration) -> str | None:
    """The file's encoding, or None for UTF-8."""
    with contextlib.closing(open_feed(FileRange(path, 0, MARK_SIZE), conf)) as feed:
        return encoding_of(feed.peek(MARK_SIZE), configured_encoding(conf))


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


def _last_clean_offset(file: BinaryIO, offset: int, delimiter: bytes) -> int:
    """The nearest offset, at or before `offset`, that no occurrence of `delimiter` lies across."""
    reach = len(delimiter) - 1
    while True:
        base = max(offset - reach - _LOOK_BACK, 0)
        file.seek(base)
        window = file.read(offset + reach - base)
        while base == 0 or offset - base >= reach:
            across = window.find(delimiter, max(offset - base - reach, 0), offset - base + reach)
            if across < 0:
                return offset
            offset = base + across
