"""Reads the top of a CSV file: which separator it has, and which row is its header."""

import codecs
import collections
import contextlib
import csv
import itertools
import re
from collections.abc import Iterator

from attrs import field, frozen

from hadoopy.conf import Configuration
from hadoopy.formats.encodings import ENCODING
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.feeds import Feed
from hadoopy.formats.rows import settings
from hadoopy.formats.rows.blocks import count_lines
from hadoopy.formats.rows.reading import fields_in

SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 100
_MOST_TITLES = 30
_SAMPLE_SIZES = (64 * 1024, 8 * 1024 * 1024)
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_LINE = re.compile(rb'"?sep=([^"\r\n])"?(?:\r\n?|\n)', re.IGNORECASE)
_JSON = re.compile(rb'\s*\[?\s*\{\s*"[^"]*"\s*:')
_FIGURE = re.compile(r"[+\-$€£]?\d[\d.,:/ TZ+\-%]*")
_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", r"\t": "\t", "bar": "|"}


@frozen
class Head:
    """`width` also counts the unnamed columns at the right. `padded` says that a space follows each separator.

    `text` is the header's own, where a row that repeats it is not to be taken for data.
    """

    separator: str
    names: tuple[str, ...]
    width: int
    line: int = 0
    first_row: int = 0
    quotes: bool = True
    padded: bool = False
    text: bytes = b""


@frozen
class _Row:
    cells: list[str]
    line: int
    text: bytes
    end: int
    after_gap: bool

    # The number of cells up to the last that holds something.
    used: int = field(init=False)

    @used.default
    def _count_used(self) -> int:
        return next((count for count in range(len(self.cells), 0, -1) if self.cells[count - 1]), 0)


@frozen
class _Reading:
    """The top of a file, as it looks under one separator."""

    separator: str
    titles: list[_Row]
    header: _Row
    body: list[_Row]

    @property
    def misfits(self) -> int:
        return sum(not self.header.used <= len(row.cells) <= len(self.header.cells) for row in self.body)

    @property
    def titles_stand_apart(self) -> bool:
        width = len(self.header.cells)
        return self.header.after_gap or all(len(row.cells) == width or _is_comment(row) for row in self.titles)

    @property
    def is_table(self) -> bool:
        has_rows_to_show = len(self.titles) <= len(self.body) or self.titles_stand_apart or self.has_figures
        return has_rows_to_show and 2 * self.misfits <= len(self.body)

    @property
    def has_figures(self) -> bool:
        """Whether some column has a name above nothing but figures."""
        return bool(self._figure_columns(self.header, self.body))

    def _figure_columns(self, header: _Row, body: list[_Row]) -> list[int]:
        whole = (row.cells for row in body if len(row.cells) == len(header.cells))
        return [
            index
            for index, (name, *cells) in enumerate(zip(header.cells, *whole, strict=True))
            if not _FIGURE.fullmatch(name) and _are_figures(cells)
        ]

    @property
    def rival_header(self) -> _Row | None:
        """A later row that looks more like the header, as below a title that is as wide as the table."""
        has_figure = any(map(_FIGURE.fullmatch, self.header.cells))
        for index, row in enumerate(self.body[:_MOST_TITLES]):
            stands_out = row.after_gap or has_figure and index == 0
            if stands_out and all(row.cells) and not any(map(_FIGURE.fullmatch, row.cells)):
                above = [each.cells + [""] * len(row.cells) for each in self.body[:index]]
                columns = self._figure_columns(row, self.body[index + 1 :])
                if any(not _are_figures([cells[column] for cells in above]) for column in columns):
                    return row
        return None

    @property
    def header_is_sure(self) -> bool:
        """What looks like a title may be the header of a lone column, whose values hold the separator."""
        if not self.titles:
            return True
        figures = [bool(_FIGURE.fullmatch(cell)) for cell in self.header.cells[: self.header.used]]
        if figures[0] or len(figures) == 2 and figures[1]:
            return False
        is_prose = all(" " in row.cells[0] for row in self.titles) and not _is_padded(self.header, self.separator)
        return self.titles_stand_apart or self.has_figures or is_prose


def _are_figures(cells: list[str]) -> bool:
    return any(cells) and all(_FIGURE.fullmatch(cell) for cell in cells if cell)


def separator_in(conf: Configuration, setting: str) -> str | None:
    given = conf.get(setting, "")
    separator = _SEPARATOR_NAMES.get(given, given)
    if separator and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InvalidJobConfException(f"{setting} is {given!r}. Give one ASCII character other than a quote, or tab.")
    return separator or None


def read_head(feed: Feed, conf: Configuration) -> Head | None:
    """None for a file that has no rows at all. The feed stands at the file's start, and does not move."""
    sample, start = _sample(feed), 0
    if sample.startswith(codecs.BOM_UTF8):
        start = len(codecs.BOM_UTF8)
    separator, header_line = separator_in(conf, settings.CSV_SEPARATOR), conf.getInt(settings.CSV_HEADER_LINE, 0)
    if hint := _EXCEL_LINE.match(sample, start):
        separator, start = separator or hint[1].decode("ascii", "ignore"), hint.end()
    for line in itertools.islice(_LINE.finditer(sample, start), max(header_line - 1 - bool(hint), 0)):
        start = line.end()
    given = fields_in(conf, settings.CSV_FIELDS)
    quotes = conf.getBoolean(settings.CSV_QUOTES, True)
    tops = {
        candidate: list(itertools.islice(_rows(sample, start, candidate, quotes), _SAMPLE_ROWS))
        for candidate in separator or SEPARATORS
        if separator or candidate == "," or candidate.encode() in sample
    }
    if not (header_line or given) and _JSON.match(sample, start):
        raise OSError(f"{feed.name} starts like JSON, and not like CSV. Read it with JsonLinesInputFormat.")
    reading = _choose(tops, bool(header_line or given), feed.name)
    if given and not header_line:
        return Head(reading.separator if reading else separator or ",", given.names, len(given.names), 0, start, quotes)
    if reading is None:
        if len(feed.peek(len(sample) + 1)) > len(sample):
            raise OSError(f"{feed.name} has no header in its first {len(sample)} bytes. Check that it is CSV.")
        return None
    header = reading.header
    _check_encoding(sample[: header.end], feed.name)
    names = given.names if given else tuple(header.cells[: header.used])
    width = len(names) if given else len(header.cells)
    if not header_line:
        _check_header(reading, feed.name)
    # In a file of one column, a row may well equal the header: a list of words can hold the word `word`.
    keeps_repeats = len(names) < 2 or not conf.getBoolean(settings.CSV_SKIP_HEADERS, True)
    text = b"" if keeps_repeats else header.text.rstrip(b"\r\n")
    return Head(
        reading.separator, names, width, header.line, header.end, quotes, _is_padded(header, reading.separator), text
    )


def _sample(feed: Feed) -> bytes:
    """The file's first whole lines."""
    for size in _SAMPLE_SIZES:
        sample = feed.peek(size)
        if len(sample) < size:
            return sample
        if len(sample.split(None, _SAMPLE_ROWS)) > _SAMPLE_ROWS and count_lines(sample) > _SAMPLE_ROWS:
            break
    return sample[: max(sample.rfind(b"\n"), sample.rfind(b"\r", 0, -1)) + 1]


def _check_encoding(head: bytes, name: str) -> None:
    try:
        offset = head.decode().find("\0")
    except UnicodeDecodeError as error:
        offset = error.start
    if offset >= 0:
        raise OSError(
            f"{name}, line {1 + count_lines(head[:offset])}: the text is not UTF-8. Save the file as UTF-8, or name "
            f"its encoding in {ENCODING}, as in windows-1252 or utf-16le."
        )


def _rows(sample: bytes, start: int, separator: str, quotes: bool) -> Iterator[_Row]:
    """The rows that are not empty."""
    end, line, after_gap = start, 1 + count_lines(sample[:start]), False

    def lines() -> Iterator[str]:
        nonlocal end
        for match in _LINE.finditer(sample, start):
            end = match.end()
            yield match[0].decode(errors="surrogateescape")

    row_start = start
    # A cell that is too long for this reader only ends the sample.
    with contextlib.suppress(csv.Error):
        for cells in csv.reader(
            lines(),
            delimiter=separator,
            skipinitialspace=separator != " ",
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        ):
            row = _Row([cell.strip() for cell in cells], line, sample[row_start:end], end, after_gap)
            row_start, line, after_gap = end, line + count_lines(row.text), not row.used and b'"' not in row.text
            if row.used:
                yield row


def _is_comment(row: _Row) -> bool:
    return row.text.startswith((b"# ", b"##"))


def _is_padded(header: _Row, separator: str) -> bool:
    gaps = header.text.rstrip().rstrip(separator.encode()).split(separator.encode())[1:]
    return separator != " " and bool(gaps) and all(gap.startswith(b" ") for gap in gaps)


def _read_under(separator: str, rows: list[_Row], at_header: bool) -> _Reading | None:
    """None where the rows are not several columns wide."""
    wide = [index for index, row in enumerate(rows) if row.used > 1 or at_header and len(row.cells) > 1]
    if not wide or at_header and wide[0]:
        return None
    [(width, _)] = collections.Counter(len(rows[index].cells) for index in wide).most_common(1)
    used = max(rows[index].used for index in wide if len(rows[index].cells) == width)
    full = next(index for index in wide if rows[index].used >= used)
    # Notes above a table may hold a separator too, but then they are comments, or a gap follows them.
    gaps = [index for index in wide if wide[0] < index == full and rows[index].after_gap]
    first = gaps[0] if gaps else next(index for index in wide if index == full or not _is_comment(rows[index]))
    first = 0 if at_header else first
    return _Reading(separator, rows[:first], rows[first], rows[first + 1 :])


def _choose(tops: dict[str, list[_Row]], at_header: bool, name: str) -> _Reading | None:
    """`tops` has the first rows under each separator that the file may have."""
    readings = [reading for each, rows in tops.items() if (reading := _read_under(each, rows, at_header))]
    tables = [reading for reading in readings if reading.is_table]
    # A table whose rows do not fit its first line is a ragged one, which the parser will say.
    tables = tables or [reading for reading in readings if not reading.titles][:1]
    if not tables:
        return _one_column(tops, at_header, name)
    best, *others = sorted(tables, key=lambda reading: (reading.header.line, reading.misfits))
    if others and (others[0].header.line, others[0].misfits) == (best.header.line, best.misfits):
        raise OSError(
            f"{name}, line {best.header.line}: the separator could be {best.separator!r} or {others[0].separator!r}. "
            f"Name it in {settings.CSV_SEPARATOR}."
        )
    return best


def _check_header(reading: _Reading, name: str) -> None:
    header = reading.header
    if not reading.header_is_sure:
        raise _unsure(name, reading.titles[0], header)
    if header.text.startswith(b'"'):
        return
    if rival := reading.rival_header:
        raise _unsure(name, header, rival)
    # pandas numbers the columns that have no names.
    if all(map(_FIGURE.fullmatch, header.cells)) and header.cells != list(map(str, range(len(header.cells)))):
        raise OSError(
            f"{name}, line {header.line}: the row holds only figures, so it may be no header. Name the fields in "
            f"{settings.CSV_FIELDS}; or, if it is the header, name its line in {settings.CSV_HEADER_LINE}."
        )


def _one_column(tops: dict[str, list[_Row]], at_header: bool, name: str) -> _Reading | None:
    separator, rows = next(iter(tops.items()))
    if not rows or any(not other for other in tops.values()):
        return None
    if not at_header and len(rows) > 2 and rows[1].after_gap and not rows[2].after_gap:
        raise _unsure(name, *rows[:2])
    return _Reading(separator, [], rows[0], rows[1:])


def _unsure(name: str, first: _Row, second: _Row) -> OSError:
    return OSError(
        f"{name}: the header could be line {first.line}, or that could be a title and the header line {second.line}. "
        f"Name the header's line in {settings.CSV_HEADER_LINE}."
    )
