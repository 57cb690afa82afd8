"""CSV files as rows."""

import contextlib
import itertools
import string
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.feeds import Feed
from hadoopy.formats.rows import reading, settings
from hadoopy.formats.rows._boundaries import Boundary
from hadoopy.formats.rows._csv import BadRow, Field, Parser
from hadoopy.formats.rows._csv_printer import Printer
from hadoopy.formats.rows.blocks import BATCH_SIZE, ROW_BLOCK_SIZE, TextRowReader, from_the_top
from hadoopy.formats.rows.conversion import Misfit, converter
from hadoopy.formats.rows.csv_head import SEPARATORS, Head, read_head, separator_in
from hadoopy.formats.rows.formulas import is_shielded
from hadoopy.formats.rows.reading import Block, KeyedBatch, fields_in
from hadoopy.formats.rows.types import ANY, STRING, Row, Type, struct
from hadoopy.formats.rows.writing import TextWriter
from hadoopy.formats.text import open_text
from hadoopy.fs import Path

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Schema

DEFAULT_REACH = 8 * 1024 * 1024
_NO_HEAD = Head(",", (), 0)


def check_input(conf: Configuration) -> None:
    reading.check_input(conf)
    separator_in(conf, settings.CSV_SEPARATOR)
    fields_in(conf, settings.CSV_FIELDS)
    fields_in(conf, settings.CSV_NULLS)
    conf.getInt(settings.CSV_HEADER_LINE, 0)


def open_source(split: OneFileSplit, conf: Configuration) -> Source:
    def read(feed: Feed) -> Source:
        with from_the_top(split.getPath(), conf) if feed.start else contextlib.nullcontext(feed) as top:
            head = read_head(top, conf)
        return Reader(feed, split.getPath(), conf, head).as_source(conf)

    return open_text(split, conf, read)


class Reader(TextRowReader):
    """A row's key is its offset in the file."""

    def __init__(self, feed: Feed, path: Path, conf: Configuration, head: Head | None) -> None:
        super().__init__(feed, path, conf, head.first_row if head else feed.end)
        self._head = head = head or _NO_HEAD
        self._reach = conf.getLongBytes(settings.CSV_REACH, DEFAULT_REACH)
        shielded = conf.getBoolean(settings.CSV_SHIELD, True)
        names = [name[1:] if shielded and is_shielded(name) else name for name in head.names]
        place = f"{self.name}, line {head.line}" if head.line else self.name
        declared = {name: part for name, part in self.selection.types.fields.items() if part != ANY}
        self._types = {name: declared.get(name, STRING) for name in names and self.selection.among(names, place)}
        indexes = {name: index for index, name in enumerate(names)}
        fields = [Field(indexes[name], name, part.kind, converter(part, name)) for name, part in self._types.items()]
        nulls, skips_headers = fields_in(conf, settings.CSV_NULLS), conf.getBoolean(settings.CSV_SKIP_HEADERS, False)
        self._parser = Parser(head, fields, self._reach, shielded, nulls.names if nulls else (), skips_headers)
        # Other types are converted a batch at a time, and a fault's line can be found only in the block in hand.
        self._spans_blocks = {part.kind for part in self._types.values()} <= {"string", "int64", "float64"} and bool(
            fields
        )
        self._batch_start: int | None = None

    def _new_boundary(self, start: int) -> Boundary:
        head = self._head
        return Boundary(start, head.separator.encode(), head.padded, self._reach) if head.quotes else Boundary(start)

    def row_blocks(self) -> Iterator[Block]:
        return self._parsed(self._parse_rows, ROW_BLOCK_SIZE)

    def batches(self) -> Iterator[KeyedBatch]:
        yield from filter(None, self._parsed(self._parse_batch, ROW_BLOCK_SIZE if self._spans_blocks else BATCH_SIZE))

    def _parse_rows(self, block: bytes, final: bool) -> tuple[int, int, Block]:
        with self._explaining():
            used, keys, rows = self._parser.rows(block, final, self._offset)
        return used, self._parser.lines, (keys, self.selection.arrange(rows, list(self._types)))

    def _parse_batch(self, block: bytes, final: bool) -> tuple[int, int, KeyedBatch | None]:
        start = self._batch_start = self._offset if self._batch_start is None else self._batch_start
        with self._explaining():
            used = self._parser.gather(block, final)
        if self._spans_blocks and not final and self._parser.gathered_bytes < BATCH_SIZE:
            return used, self._parser.lines, None
        from hadoopy.formats.rows import arrow

        self._batch_start = None
        count, buffers = self._parser.take_columns()
        pairs = zip(self._types.items(), buffers, strict=True)
        columns = {name: arrow.array_of_cells(part, count, *column) for (name, part), column in pairs}
        try:
            batch = arrow.selected(columns, count, self.selection)
        except Misfit:
            self._parse_rows(block, final)  # Parses again, to raise with the line.
            raise
        return used, self._parser.lines, (start, batch)

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except BadRow as error:
            fault, offset, detail = error.args
            raise OSError(f"{self._error_place(self._offset + offset)}: {self._explain(fault, detail)}") from None

    def _explain(self, fault: str, detail: object) -> str:
        head = self._head
        header = f"the header on line {head.line}" if head.line else settings.CSV_FIELDS
        elsewhere = f"If the header is another line, name that in {settings.CSV_HEADER_LINE}."
        quoting = 'A quote inside a quoted field is written twice, as in "5"" pipe".'
        quoting += f" If the file quotes no fields, set {settings.CSV_QUOTES} to false."
        return {
            "ragged": f"the row has {detail} field{'s' * (detail != 1)}, but {header} has {len(head.names)}. Quote a "
            f"field that holds {head.separator!r} or a line break. If that is not the separator, name the right one "
            f"in {settings.CSV_SEPARATOR}. {elsewhere}",
            "unnamed": f"field {detail} has a value, but no name in {header}. {elsewhere}",
            "header": f"the row repeats {header}, as when files are joined end to end. To pass over such rows, set "
            f"{settings.CSV_SKIP_HEADERS} to true; to keep them, to false.",
            "unclosed": f"a quote opens a field, and none closes it. {quoting}",
            "after quote": f"text follows the quote that closes a field. {quoting}",
            "too long": f"a quoted field runs on for more than {self._reach} bytes over several lines. Its closing "
            f"quote may be missing; if the field is that long, raise {settings.CSV_REACH}.",
            "misfit": f"{detail}. If that stands for no value, name it in {settings.CSV_NULLS}. To get the field's "
            f"text, take it out of {settings.TYPES}.",
        }[fault]


class Writer(TextWriter):
    """CSV has names but no types, so any value fits any column."""

    format = "csv"
    suffix = ".csv"

    def __init__(self, path: Path, row_type: Type, conf: Configuration) -> None:
        super().__init__(path, row_type, conf)
        separator, shielded = self._separator(conf).encode(), conf.getBoolean(settings.CSV_SHIELD, True)
        names = row_type.names
        # Readers guess the separator, and whether there is a header. Quotes keep the names from misleading them.
        figures = string.digits if not any(name[:1].isalpha() for name in names) else ""
        header = Printer(separator, (SEPARATORS + figures).encode(), shielded).lines([names] if names else [])
        also_quoted = b"" if len(names) > 1 else SEPARATORS.encode()
        self._printer = Printer(separator, also_quoted, shielded, header[:-1])
        self._copier = Printer(separator, also_quoted, False, header[:-1])
        self._file.write(header)

    @staticmethod
    def _separator(conf: Configuration) -> str:
        return separator_in(conf, settings.CSV_OUTPUT_SEPARATOR) or ","

    @classmethod
    def check(cls, conf: Configuration) -> None:
        super().check(conf)
        cls._separator(conf)

    @classmethod
    def is_declared_in_full(cls, declared: Type, conf: Configuration) -> bool:
        return True

    @staticmethod
    def infer(rows: list[Row]) -> Type:
        return struct(dict.fromkeys(itertools.chain.from_iterable(rows), ANY))

    @staticmethod
    def infer_batch(schema: "Schema") -> Type:
        return struct(dict.fromkeys(schema.names, ANY))

    def write(self, rows: list[Row]) -> None:
        names = self.row_type.names
        with self._encoding():
            self._file.write(self._printer.lines([list(map(row.get, names)) for row in rows]))

    def write_batch(self, batch: "RecordBatch") -> None:
        from hadoopy.formats.rows.arrow import pieces, printable

        for piece in pieces(batch):
            with self._encoding():
                self._file.write(self._printer.lines_of_columns([*map(printable, piece.columns)], len(piece)))

    @classmethod
    def read_back(cls, path: Path, row_type: Type, conf: Configuration) -> Iterator[list[Row]]:
        """The cells as they stand, shields and all."""
        names = row_type.names
        fields = [Field(index, name, "string", str) for index, name in enumerate(names)]
        parser = Parser(Head(cls._separator(conf), names, len(names)), fields, 2**62, False)
        with from_the_top(path, conf) as feed:
            block, header_rows = b"", 1
            while names:
                chunk = feed.read()
                used, _, rows = parser.rows(block := block + chunk, not chunk, 0)
                yield rows[header_rows:]
                block, header_rows = block[used:], 0 if rows else header_rows
                if not chunk:
                    return

    def copy(self, rows: list[Row]) -> None:
        names = self.row_type.names
        self._file.write(self._copier.lines([list(map(row.get, names)) for row in rows]))
