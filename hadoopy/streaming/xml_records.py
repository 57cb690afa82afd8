"""Records that run from one mark to another, such as the `<page>` elements of an XML dump."""

import re

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats._lines import RECORD_LIMIT
from hadoopy.formats.feeds import Feed
from hadoopy.formats.settings import as_bytes
from hadoopy.formats.text import DEFAULT_RECORD_LIMIT, open_text
from hadoopy.io import DataInput, Text
from hadoopy.mapred.formats import SourceRecordReader

PREFIX = "stream.recordreader."
SLOW_MATCH = PREFIX + "slowmatch"

# Bytes are searched as Latin-1 text, in which every offset is a byte's.
_BYTES = "latin-1"
_LONGEST_PATTERN_MATCH = 8192
_CDATA_END = re.compile(r"\]\]>")


class StreamXmlRecordReader(SourceRecordReader):
    """Each key is the text from a `begin` mark to the next `end` mark, both included; each value is empty.

    With `slowmatch=true` the marks are Java patterns, and do not count inside CDATA sections.
    """

    def __init__(
        self, stream: DataInput, split: OneFileSplit, reporter: object, job: Configuration, fs: object
    ) -> None:
        stream.close()  # A feed of its own also undoes compression and other encodings.
        marks, limit = marks_of(job), job.getLongBytes(RECORD_LIMIT, DEFAULT_RECORD_LIMIT)
        super().__init__(open_text(split, job, lambda feed: _MarkedSource(feed, *marks, limit)))


def marks_of(conf: Configuration) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return _mark(conf, "begin"), _mark(conf, "end")


def _mark(conf: Configuration, name: str) -> re.Pattern[str]:
    mark = as_bytes(conf.get(PREFIX + name, "")).decode(_BYTES)
    if not mark:
        raise ValueError(f"StreamXmlRecordReader has no {name} mark. Write StreamXmlRecordReader,begin=<a>,end=</a>")
    if not conf.getBoolean(SLOW_MATCH, False):
        return re.compile(re.escape(mark))
    from hadoopy.java.regex import compile_java

    if compile_java(mark).match(""):
        raise ValueError(f"StreamXmlRecordReader's {name} pattern {mark} matches an empty text, so it marks nothing")
    return compile_java(rf"(?:{mark})|(?<cdata><!\[CDATA\[)")


class _MarkedSource(Source):
    """A record belongs to the split in which its first mark starts."""

    def __init__(self, feed: Feed, begin: re.Pattern[str], end: re.Pattern[str], limit: int) -> None:
        self._feed, self._begin, self._end, self._limit = feed, begin, end, limit
        self._margin = _LONGEST_PATTERN_MATCH + len(begin.pattern) + len(end.pattern)
        # `_text` starts at the offset `_base`. The other two are offsets in the file as well.
        self._text, self._base = "", feed.offset
        self._position = self._record_start = feed.offset
        self._in_record = self._exhausted = self._finished = False

    def advance(self) -> bool:
        self._finished = self._finished or not self._read_record()
        return not self._finished

    def _read_record(self) -> bool:
        self._in_record = False
        start = self._pass_mark(self._begin)
        if start is None or start >= self._feed.end:
            return False
        self._record_start, self._in_record = start, True
        if self._pass_mark(self._end) is None:
            raise OSError(f"The record at {self.where()} has no end mark. The file is cut short, or the mark is wrong.")
        record = self._text[start - self._base : self._position - self._base]
        self.key, self.value = Text(record.encode(_BYTES)), Text()
        return True

    def _pass_mark(self, mark: re.Pattern[str]) -> int | None:
        """Moves past the next mark outside CDATA, and gives the offset of its start."""
        while (match := self._pass(mark)) and match.lastgroup == "cdata":
            start = match.start() + self._base
            if not self._pass(_CDATA_END) and self._exhausted and self._feed.end >= self._base + len(self._text):
                raise OSError(f"The CDATA section at {self._feed.name}, byte {start} has no end.")
        return match.start() + self._base if match else None

    def _pass(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        while self._in_record or self._position < self._feed.end:
            match = pattern.search(self._text, self._position - self._base)
            # Near the end of what has been read, more bytes could make an earlier or a longer match.
            settled = len(self._text) - (0 if self._exhausted else self._margin)
            if match and match.start() < settled:
                self._position = self._base + match.end()
                return match
            self._position = max(self._position, self._base + settled)
            if self._exhausted:
                break
            self._read_more()
        return None

    def _read_more(self) -> None:
        keep_from = self._record_start if self._in_record else self._position
        if self._position - keep_from > self._limit:
            raise OSError(
                f"The record at {self.where()} is longer than {self._limit} bytes. "
                f"Check the end mark, or raise {RECORD_LIMIT}."
            )
        pieces = [self._text[keep_from - self._base :]]
        # A long record doubles the buffer each time, which keeps the copying linear.
        wanted = len(pieces[0])
        while wanted >= 0 and not self._exhausted:
            pieces.append(self._feed.read().decode(_BYTES))
            wanted -= len(pieces[-1])
            self._exhausted = not pieces[-1]
        self._text, self._base = "".join(pieces), keep_from

    def new_key(self) -> Text:
        return Text()

    new_value = new_key

    def progress(self) -> float:
        return self._feed.progress(self._position)

    def position(self) -> int:
        return self._position

    def bytes_read(self) -> int:
        return self._feed.bytes_read(self._position)

    def where(self) -> str:
        return f"{self._feed.name}, byte {self._record_start}"

    def close(self) -> None:
        self._feed.close()
