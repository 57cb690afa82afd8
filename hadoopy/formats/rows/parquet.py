"""Parquet files as rows."""

import contextlib
import io
import itertools
import weakref
from collections.abc import Iterator
from typing import ClassVar

import pyarrow as pa
import pyarrow.parquet as pq

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.rows import arrow
from hadoopy.formats.rows.conversion import Misfit
from hadoopy.formats.rows.reading import BinaryRowReader, Block, KeyedBatch
from hadoopy.formats.rows.types import Row, Type
from hadoopy.formats.rows.writing import FileWriter, create_stream, parquet_codec
from hadoopy.fs import Path

_MB = 1024 * 1024
_PROBE_ROWS = 64


def open_source(split: OneFileSplit, conf: Configuration) -> Source:
    return Reader(split, conf).as_source(conf)


def _open(
    file: object, dictionaries: list[str] | None = None, metadata: pq.FileMetaData | None = None
) -> pq.ParquetFile:
    return pq.ParquetFile(
        file,
        metadata=metadata,
        read_dictionary=dictionaries,
        # With a buffer, a page of each column is in memory, and not a whole row group.
        buffer_size=_MB // 4,
        pre_buffer=False,
        # As nanoseconds, the INT96 times that Spark writes would wrap around outside 1677 to 2262.
        coerce_int96_timestamp_unit="us",
        page_checksum_verification=True,
    )


def _chunks(group: pq.RowGroupMetaData) -> list[pq.ColumnChunkMetaData]:
    return [group.column(index) for index in range(group.num_columns)]


def _size(batch: pa.RecordBatch) -> int:
    """The bytes that grow with the number of rows, which a column's dictionary does not."""
    return sum(getattr(column, "indices", column).nbytes for column in batch.columns)


class Reader(BinaryRowReader):
    """A split has the row groups whose middle lies in it. A row's key is its number in the file, from 0."""

    kind, magic = "Parquet", b"PAR1"
    library_errors = (pa.ArrowException, OSError, ValueError, OverflowError, KeyError)

    def _start(self, start: int, end: int) -> None:
        with self._reading():
            self._parquet = _open(self._file)
            names = self._parquet.schema_arrow.names
        self._names = self.selection.among(names, self.name) if names else []
        metadata = self._parquet.metadata
        groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
        # Sizes are laid end to end, since some writers leave the offsets wrong.
        sizes = [sum(chunk.total_compressed_size for chunk in _chunks(group)) for group in groups]
        last_byte = self._file.seek(0, io.SEEK_END) - 1
        middles = (
            min(max(after - size // 2, 0), last_byte)
            for size, after in zip(sizes, itertools.accumulate(sizes), strict=True)
        )
        first_rows = itertools.accumulate((group.num_rows for group in groups), initial=0)
        self._groups = [
            (index, first_row)
            for index, (middle, first_row) in enumerate(zip(middles, first_rows, strict=False))
            if start <= middle < end and groups[index].num_rows
        ]
        self._total = sum(groups[index].num_rows for index, _ in self._groups)

    def _read(self, size: int, most_rows: int) -> Iterator[KeyedBatch]:
        """The file's own columns, in batches of about `size` bytes."""
        probed = 0
        for index, key in self._groups:
            group = self._parquet.metadata.row_group(index)
            chunks = [chunk for chunk in _chunks(group) if self._is_chosen(chunk.path_in_schema)]
            self._bytes_read += sum(chunk.total_compressed_size for chunk in chunks)
            with self._reading():
                # A dictionary can make a row far larger in memory than the file says.
                probed = probed or sum(map(_size, itertools.islice(self._batches_of(index, _PROBE_ROWS), 1)))
                stored = sum(chunk.total_uncompressed_size for chunk in chunks) // group.num_rows
                rows_at_once, end = (
                    min(size // max(probed // _PROBE_ROWS, stored, 1) + 1, most_rows),
                    key + group.num_rows,
                )
                for batch in self._batches_of(index, rows_at_once):
                    yield key, batch
                    key += len(batch)
                    self._done += len(batch)
                if key != end:
                    raise ValueError(f"row group {index} lacks {end - key} of its rows")

    def _is_chosen(self, leaf: str) -> bool:
        return self.selection.columns is None or any(f"{leaf}.".startswith(f"{name}.") for name in self._names)

    def _batches_of(self, group: int, rows: int) -> Iterator[pa.RecordBatch]:
        chosen = None if self.selection.columns is None else self._names
        return self._parquet.iter_batches(rows, [group], chosen, use_threads=False)

    def row_blocks(self) -> Iterator[Block]:
        for key, batch in self._read(_MB // 2, 8192):
            with self._reading():
                rows = arrow.rows_of(batch)
            yield self._converted(range(key, key + len(rows)), rows, self._names)

    def batches(self) -> Iterator[KeyedBatch]:
        if self.selection.dictionaries:
            schema = self._parquet.schema
            leaves = {schema.column(index).path for index in range(len(schema))}
            self._parquet = _open(self._file, list(leaves & self.selection.dictionaries), self._parquet.metadata)
        for key, batch in self._read(8 * _MB, 256 * 1024):
            columns = dict(zip(batch.schema.names, batch.columns, strict=True))
            try:
                yield key, arrow.selected(columns, len(batch), self.selection)
            except Misfit:
                # Converts again, to raise with the row's number.
                self._converted(range(key, key + len(batch)), arrow.rows_of(batch), self._names)
                raise

    def place(self, key: int) -> str:
        return f"{self.name}, row {key + 1}"


class Writer(FileWriter):
    format = "parquet"
    suffix = ".parquet"
    # A task's writers share the memory in which row groups are gathered.
    _open_writers: ClassVar[weakref.WeakSet["Writer"]] = weakref.WeakSet()

    def __init__(self, path: Path, row_type: Type, conf: Configuration) -> None:
        super().__init__(path, row_type, conf)
        # DuckDB refuses a file with no columns, which a job that wrote no rows would otherwise leave.
        self._schema = pa.schema(arrow.to_arrow(row_type) if row_type.names else [("value", pa.string())])
        self._file = create_stream(path, conf)
        self._writer = pq.ParquetWriter(self._file, self._schema, compression=parquet_codec(conf))
        self._batches: list[pa.RecordBatch] = []
        self._size = 0
        self._open_writers.add(self)

    def write(self, rows: list[Row]) -> None:
        with self._encoding():
            columns = [arrow.typed_array([row.get(field.name) for row in rows], field.type) for field in self._schema]
        self._gather(pa.RecordBatch.from_arrays(columns, schema=self._schema))

    def write_batch(self, batch: pa.RecordBatch) -> None:
        # The columns may share their memory with NumPy arrays, which the job is free to fill again.
        self._gather(
            pa.RecordBatch.from_arrays([pa.concat_arrays([each]) for each in batch.columns], schema=self._schema)
        )

    def _gather(self, batch: pa.RecordBatch) -> None:
        self._batches.append(batch)
        self._size += batch.nbytes + 1024 * batch.num_columns
        if self._size >= 32 * _MB // len(self._open_writers):
            self._write_row_group()

    def _write_row_group(self) -> None:
        table = pa.Table.from_batches(self._batches, self._schema)
        self._batches, self._size = [], 0
        if len(table):
            self._writer.write_table(table, row_group_size=len(table))

    def close(self) -> None:
        self._open_writers.discard(self)
        with contextlib.closing(self._file), self._writer:
            self._write_row_group()

    @classmethod
    def read_back(cls, path: Path, row_type: Type, conf: Configuration) -> Iterator[list[Row]]:
        if row_type.names:
            with contextlib.closing(Reader.of_whole(path, conf)) as reader:
                yield from (rows for _, rows in reader.row_blocks())
