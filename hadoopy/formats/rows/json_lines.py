"""JSON Lines files as rows, and the lines of JSON that a Streaming program writes."""

import codecs
import decimal
import itertools
import json
import re
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.feeds import Feed
from hadoopy.formats.rows._flat import as_json_lines, is_flat
from hadoopy.formats.rows.blocks import BATCH_SIZE, ROW_BLOCK_SIZE, TextRowReader, count_lines, from_the_top
from hadoopy.formats.rows.reading import Block, KeyedBatch, check_input
from hadoopy.formats.rows.types import ANY, Row, Type
from hadoopy.formats.rows.values import as_json
from hadoopy.formats.rows.writing import TextWriter
from hadoopy.formats.text import open_text
from hadoopy.fs import Path
from hadoopy.io import LongWritable, NullWritable, Text

if TYPE_CHECKING:
    from pyarrow import RecordBatch

__all__ = ["Writer", "check_input", "open_source"]

_ARRAY_OF_ROWS = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*[{\]]")
_ONE_A_LINE = "JSON Lines has one whole object on each line"
_decode = json.JSONDecoder().decode
_decode_exactly = json.JSONDecoder(parse_float=decimal.Decimal).decode


def _holds_decimal(declared: Type) -> bool:
    return declared.kind == "decimal" or any(map(_holds_decimal, declared.parts))


def row_parser(types: Type, decode: Callable[[str], object] = _decode) -> Callable[[str], Row]:
    """It raises ValueError. The digits of fields that `types` declares as decimals never pass through a float."""
    exact = [name for name, part in types.fields.items() if _holds_decimal(part)]

    def parse(line: str) -> Row:
        try:
            row = decode(line)
        except json.JSONDecodeError as error:
            raise ValueError(f"bad JSON at column {error.colno} ({error.msg}). {_ONE_A_LINE}") from None
        except RecursionError:
            raise ValueError("the JSON is nested too deeply") from None
        if type(row) is not dict:
            raise ValueError(f"the line holds {line.strip()[:40]!r}, which is not an object. {_ONE_A_LINE}")
        if exact:
            digits = _decode_exactly(line)
            row.update((name, digits[name]) for name in exact if name in row)
        return row

    return parse


def _as_spelt(text: str) -> float | decimal.Decimal:
    return number if repr(number := float(text)) == text else decimal.Decimal(text)


def _with_all_digits(text: str) -> float | decimal.Decimal:
    number = float(text)
    if len(text) <= sys.float_info.dig or decimal.Decimal(text) in map(
        decimal.Decimal, (repr(number), f"{number:.17g}")
    ):
        return number
    return decimal.Decimal(text)


def line_reader(types: Type, for_text: bool) -> Callable[[object, object], tuple[object, object] | None]:
    """What makes a row of a Streaming program's line, which has been cut at its first tab. None is an empty line."""
    careful = json.JSONDecoder(parse_float=_as_spelt if for_text else _with_all_digits).decode
    # Where no types are declared, a number that a float would change stays a decimal.
    parse = row_parser(types, careful if set(types.parts) <= {ANY} else _decode)

    def read(key: object, value: object) -> tuple[object, object] | None:
        # With no mapper, the key is still the input's.
        sides = [side for side in (key, value) if not isinstance(side, LongWritable | NullWritable | None)]
        if not sides or not all(isinstance(side, Text) for side in sides):
            return key, value
        line = "\t".join(map(str, sides)).strip()
        if not line.startswith("{"):
            return (key, value) if line or len(sides) == 1 else None
        try:
            return None, parse(line)
        except ValueError as error:
            raise OSError(f"The program wrote the line {line[:100]!r}: {error}.") from None

    return read


def open_source(split: OneFileSplit, conf: Configuration) -> Source:
    return open_text(split, conf, lambda feed: Reader(feed, split.getPath(), conf).as_source(conf))


class Reader(TextRowReader):
    """A row's key is its offset in the file."""

    def __init__(self, feed: Feed, path: Path, conf: Configuration) -> None:
        super().__init__(feed, path, conf)
        self._parse = row_parser(self.selection.types)
        if feed.start == 0:
            self._refuse_array(feed)

    def _refuse_array(self, feed: Feed) -> None:
        if _ARRAY_OF_ROWS.match(feed.peek(4096)):
            raise OSError(f"{self.name} is one JSON array, but {_ONE_A_LINE}. To convert it: jq -c '.[]' FILE")

    def row_blocks(self) -> Iterator[Block]:
        return self._parsed(self._parse_rows, ROW_BLOCK_SIZE)

    def batches(self) -> Iterator[KeyedBatch]:
        return self._parsed(self._parse_batch, BATCH_SIZE)

    @staticmethod
    def _whole_lines(block: bytes, final: bool) -> bytes:
        return block if final else block[: max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1]

    def _parse_rows(self, block: bytes, final: bool) -> tuple[int, int, Block]:
        block = self._whole_lines(block, final)
        lines, keys, rows = block.splitlines(keepends=True), [], []
        for key, line in zip(itertools.accumulate(map(len, lines), initial=self._offset), lines, strict=False):
            # Files that were joined end to end have a byte-order mark in the middle too.
            if text := line.removeprefix(codecs.BOM_UTF8).decode().rstrip():
                try:
                    rows.append(self._parse(text))
                except ValueError as error:
                    raise self._bad_line(key, error) from None
                keys.append(key)
        return len(block), len(lines), self._converted(keys, rows, None)

    def _bad_line(self, key: int, error: ValueError) -> OSError:
        if self._feed.start:
            # The first split's task says so too, but this one may fail sooner.
            with from_the_top(self._path, self._conf) as top:
                self._refuse_array(top)
        return OSError(f"{self._error_place(key)}: {error}.")

    def _parse_batch(self, block: bytes, final: bool) -> tuple[int, int, KeyedBatch]:
        from hadoopy.formats.rows.json_batches import read_batch

        whole = self._whole_lines(block, final)
        lines = count_lines(whole) + (not whole.endswith((b"\n", b"\r")) and bool(whole))
        if (batch := read_batch(whole, lines, self.selection)) is not None:
            return len(whole), lines, (self._offset, batch)
        used, lines, (keys, rows) = self._parse_rows(block, final)
        return used, lines, self._batch_of(keys, rows)


class Writer(TextWriter):
    """Each row names its own fields, so the parts have nothing to agree on."""

    format = "json_lines"
    suffix = ".jsonl"
    needs_schema = False

    def write(self, rows: list[Row]) -> None:
        with self._encoding():
            self._file.write(("\n".join(map(as_json, rows)) + "\n").encode())

    def write_batch(self, batch: "RecordBatch") -> None:
        if is_flat(batch):
            self._file.write(as_json_lines(batch))
        else:
            super().write_batch(batch)
