"""Lines of JSON as an Arrow batch, wherever Arrow's own reader gives the values that Python's would."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from hadoopy.formats.rows import arrow
from hadoopy.formats.rows.reading import Selection

_NOT_OPENING = bytes(set(range(256)) - set(b"[{\n"))
_OPENINGS_ALIKE = bytes.maketrans(b"[", b"{")
# Arrow's reader calls itself for each level of nesting.
_MAY_BE_TOO_DEEP = b"{" * 500
_EXACT_WHOLE_NUMBERS = 2**53


def read_batch(lines: bytes, count: int, selection: Selection) -> pa.RecordBatch | None:
    """None where the lines must be read one by one: some are bad or empty, or a value might change."""
    if not count or _MAY_BE_TOO_DEEP in lines.translate(_OPENINGS_ALIKE, _NOT_OPENING):
        return None
    try:
        table = _read(lines, None)
        # Arrow takes text that looks like a time for one.
        if (schema := pa.schema(arrow.retyped(pa.struct(table.schema), _times_as_text))) != table.schema:
            table = _read(lines, schema)
        columns = {
            name: column.combine_chunks() for name, column in zip(table.column_names, table.columns, strict=True)
        }
        if len(table) != count or any(_may_be_rounded(name, column, selection) for name, column in columns.items()):
            return None
        for name in (*(selection.columns or ()), *selection.types.names):
            if name not in columns and name not in selection.constants:
                columns[name] = pa.nulls(count)
        return arrow.selected(columns, count, selection)
    except (pa.ArrowException, ValueError):
        return None


def _read(lines: bytes, schema: pa.Schema | None) -> pa.Table:
    options = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    return pyarrow.json.read_json(pa.BufferReader(lines), options, pyarrow.json.ParseOptions(explicit_schema=schema))


def _times_as_text(found: pa.DataType) -> pa.DataType:
    return pa.string() if pa.types.is_timestamp(found) else found


def _may_be_rounded(name: str, column: pa.Array, selection: Selection) -> bool:
    floats = [leaf for leaf in _leaves(column) if pa.types.is_floating(leaf.type)]
    if floats and "decimal" in str(selection.types.fields.get(name)):
        return True
    return any((pc.max(pc.abs(leaf)).as_py() or 0) >= _EXACT_WHOLE_NUMBERS for leaf in floats)


def _leaves(column: pa.Array) -> Iterator[pa.Array]:
    if pa.types.is_struct(column.type):
        for part in column.flatten():
            yield from _leaves(part)
    elif pa.types.is_list(column.type):
        yield from _leaves(column.values)
    else:
        yield column
