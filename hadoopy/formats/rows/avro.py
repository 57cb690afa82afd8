"""Avro's container files as rows."""

import contextlib
import io
import itertools
import json
from collections.abc import Iterator
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import fastavro
from fastavro.validation import ValidationError

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.rows import reading, settings
from hadoopy.formats.rows._flat import as_avro, is_flat
from hadoopy.formats.rows.avro_schemas import from_avro, to_avro
from hadoopy.formats.rows.conversion import Misfit
from hadoopy.formats.rows.reading import BinaryRowReader, Block, KeyedBatch
from hadoopy.formats.rows.types import Row, Type
from hadoopy.formats.rows.writing import FileWriter, codec_name, create_stream
from hadoopy.fs import Path

if TYPE_CHECKING:
    from pyarrow import Array, RecordBatch

    from hadoopy.formats.rows.avro_batches import Node

_MARKER_SIZE = 16
_BATCH_SIZE = 2 * 1024 * 1024
_BLOCK_SIZE = 64_000
_ROWS_AT_ONCE = 1024
# A key is the offset of the row's block times this, plus the row's number in the block.
_KEYS_A_BYTE = 2**20
_CODECS = {name: name for name in ("null", "deflate", "snappy", "zstandard", "bzip2", "xz")}
_CODECS |= {"none": "null", "default": "deflate", "gzip": "deflate", "zstd": "zstandard"}


def _schema_in(conf: Configuration, setting: str) -> dict | None:
    if not (text := conf.get(setting)):
        return None
    try:
        schema = fastavro.parse_schema(json.loads(text))
    except Exception as error:  # fastavro has no one class for a bad schema.
        raise InvalidJobConfException(f"{setting} is not an Avro schema: {type(error).__name__}: {error}") from None
    if not isinstance(schema, dict) or schema["type"] != "record":
        raise InvalidJobConfException(f"{setting} must be the schema of a record, since that is what a row is.")
    return schema


def check_input(conf: Configuration) -> None:
    reading.check_input(conf)
    _schema_in(conf, settings.AVRO_INPUT_SCHEMA)


def open_source(split: OneFileSplit, conf: Configuration) -> Source:
    return Reader(split, conf).as_source(conf)


class Reader(BinaryRowReader):
    """A split has the blocks whose opening marker starts in it. A datum that is no record is the field `value`."""

    kind, magic = "Avro", b"Obj\x01"
    library_errors = (Exception,)

    def _start(self, start: int, end: int) -> None:
        self._wanted_schema = _schema_in(self._conf, settings.AVRO_INPUT_SCHEMA)
        with self._reading():
            self._blocks = fastavro.block_reader(self._file, self._wanted_schema)
            self._schema = self._wanted_schema or fastavro.parse_schema(self._blocks.writer_schema)
        self._is_record = isinstance(self._schema, dict) and self._schema["type"] in ("record", "error")
        self._names = list(from_avro(self._schema).names) if self._is_record else ["value"]
        if self._names:
            self.selection.among(self._names, self.name)
        first_marker = self._file.seek(-_MARKER_SIZE, io.SEEK_CUR)
        self._end, self._total = end, end - start
        self._first = self._after_marker(self._file.read(_MARKER_SIZE), max(start, first_marker))

    def _after_marker(self, marker: bytes, offset: int) -> int | None:
        self._file.seek(offset)
        window = b""
        while offset < self._end and (chunk := self._file.read(_BLOCK_SIZE)):
            window += chunk
            if (found := window.find(marker)) >= 0:
                return offset + found + _MARKER_SIZE
            passed = max(len(window) - _MARKER_SIZE + 1, 0)
            offset, window = offset + passed, window[passed:]
        return None

    def _own_blocks(self) -> Iterator[Any]:
        if self._first is None:
            return
        offset, blocks = self._file.seek(self._first), iter(self._blocks)
        while offset - _MARKER_SIZE < self._end and (block := next(blocks, None)) is not None:
            yield block
            offset = self._file.tell()
            self._done = self._bytes_read = offset - self._first
        # fastavro takes a file that ends inside a block's count for a whole one.
        if self._file.tell() != offset:
            raise EOFError("it ends in the middle of a block")

    def _decoded(self) -> Iterator[Block]:
        with self._reading():
            for block in self._own_blocks():
                key, data = block.offset * _KEYS_A_BYTE, iter(block)
                while rows := list(itertools.islice(data, _ROWS_AT_ONCE)):
                    yield range(key, key + len(rows)), rows if self._is_record else [{"value": each} for each in rows]
                    key += len(rows)

    def row_blocks(self) -> Iterator[Block]:
        return (self._converted(keys, rows, self._names) for keys, rows in self._decoded())

    def batches(self) -> Iterator[KeyedBatch]:
        from hadoopy.formats.rows import arrow
        from hadoopy.formats.rows.avro_batches import NotColumnar, Planner

        root = None
        with contextlib.suppress(NotColumnar):
            root = None if self._wanted_schema else Planner().node(self._schema)
        if root is None:
            yield from itertools.starmap(self._batch_of, self.row_blocks())
            return
        for key, column in self._columns(root):
            columns = dict(zip(self._names, column.flatten() if self._is_record else [column], strict=True))
            with self._blaming(key):
                batch = arrow.selected(columns, len(column), self.selection)
            yield key, batch

    def _columns(self, root: "Node") -> Iterator[tuple[int, "Array"]]:
        """The data of several blocks at a time, and the key of the first."""
        with self._reading():
            blocks = self._own_blocks()
            for first in blocks:
                size = 0
                for block in itertools.chain([first], blocks):
                    root.decoder.decode(data := block.bytes_.getvalue(), block.num_records)
                    if (size := size + len(data)) >= _BATCH_SIZE:
                        break
                column = root.take()
                column.validate(full=True)
                yield first.offset * _KEYS_A_BYTE, column

    def place(self, key: int) -> str:
        offset, index = divmod(key, _KEYS_A_BYTE)
        return f"{self.name}, row {index + 1} of the block at byte {offset}"


class Writer(FileWriter):
    format = "avro"
    suffix = ".avro"
    schema_settings = (settings.SCHEMA, settings.AVRO_OUTPUT_SCHEMA)

    def __init__(self, path: Path, row_type: Type, conf: Configuration) -> None:
        super().__init__(path, row_type, conf)
        own_schema = _schema_in(conf, settings.AVRO_OUTPUT_SCHEMA)
        self._has_own_schema = own_schema is not None
        schema = own_schema or to_avro(row_type)
        self._file = create_stream(path, conf)
        # Rows have been held to `row_type`, which knows nothing of required fields, symbols or choices.
        self._writer = fastavro.write.Writer(
            self._file, schema, self._codec(conf), _BLOCK_SIZE, validator=self._has_own_schema
        )

    @staticmethod
    def _codec(conf: Configuration) -> str:
        return codec_name(conf, settings.AVRO_CODEC, _CODECS, "null")

    @classmethod
    def check(cls, conf: Configuration) -> None:
        cls._codec(conf)
        if (
            (declared := cls.declared(conf))
            and cls.is_declared_in_full(declared, conf)
            and not conf.get(settings.AVRO_OUTPUT_SCHEMA)
        ):
            try:
                to_avro(declared)
            except Misfit as error:
                raise InvalidJobConfException(f"{settings.SCHEMA}: {error}.") from None

    @classmethod
    def declared(cls, conf: Configuration) -> Type | None:
        schema = _schema_in(conf, settings.AVRO_OUTPUT_SCHEMA)
        return from_avro(schema) if schema else super().declared(conf)

    @classmethod
    def is_declared_in_full(cls, declared: Type, conf: Configuration) -> bool:
        return bool(conf.get(settings.AVRO_OUTPUT_SCHEMA)) or not declared.is_open

    def write(self, rows: list[Row]) -> None:
        try:
            with self._encoding():
                for row in rows:
                    self._writer.write(row)
        except ValidationError as error:
            raise Misfit("; ".join(map(str, error.errors))) from None

    def write_batch(self, batch: "RecordBatch") -> None:
        from hadoopy.formats.rows.arrow import pieces

        if self._has_own_schema or not is_flat(batch):
            return super().write_batch(batch)
        for piece in pieces(batch, _BLOCK_SIZE):
            self._writer.write_block(SimpleNamespace(num_records=len(piece), bytes_=io.BytesIO(as_avro(piece))))

    def close(self) -> None:
        with contextlib.closing(self._file):
            self._writer.flush()

    @classmethod
    def read_back(cls, path: Path, row_type: Type, conf: Configuration) -> Iterator[list[Row]]:
        with path.getFileSystem(conf).open_binary(path) as file:
            yield from map(list, fastavro.block_reader(file))
