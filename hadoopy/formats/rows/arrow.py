"""Between rows and Arrow: types, columns and batches."""

import contextlib
import itertools
import uuid
from collections.abc import Callable, Iterator

import pyarrow as pa

from hadoopy.formats.rows._flat import FlatColumn
from hadoopy.formats.rows._source_and_sink import plain, zipped_rows
from hadoopy.formats.rows.conversion import WRONG_ENCODING, Misfit, convert_column
from hadoopy.formats.rows.inference import complete, infer, settle
from hadoopy.formats.rows.reading import Selection
from hadoopy.formats.rows.types import ANY, DECIMAL_DIGITS, FLOATS, INT_RANGES, NULL, Row, Type, simple, struct
from hadoopy.io import NullWritable

_PLAIN = {kind: pa.type_for_alias(kind) for kind in (*INT_RANGES, *FLOATS, "null", "bool", "string")}
_PLAIN |= {"bytes": pa.binary(), "date": pa.date32(), "uuid": pa.uuid()}
_KINDS = {arrow_type.id: kind for kind, arrow_type in _PLAIN.items() if kind != "uuid"}
_KINDS |= {pa.large_string().id: "string", pa.string_view().id: "string", pa.float16().id: "float32"}
_KINDS |= {found.id: "bytes" for found in (pa.large_binary(), pa.binary_view(), pa.binary(1))}
_KINDS |= {pa.date64().id: "date"}
_UNITS = {3: "ms", 6: "us", 9: "ns"}
_SCALES = {"s": 3, "ms": 3, "us": 6, "ns": 9}
_AS_FLAT = dict.fromkeys(("int8", "int16", "int64", "uint8", "uint16", "uint32"), "int64")
_AS_FLAT |= {"int32": "int32", "float": "double", "double": "double", "bool": "bool"}
_AS_FLAT |= dict.fromkeys(("string", "large_string", "string_view"), "string")
_NUMBERS = {*INT_RANGES, *FLOATS, "decimal"}


def to_arrow(known: Type) -> pa.DataType:
    match known.kind:
        case "struct":
            return pa.struct([(name, to_arrow(part)) for name, part in known.fields.items()])
        case "list":
            return pa.list_(to_arrow(known.parts[0]))
        case "map":
            return pa.map_(*map(to_arrow, known.parts))
        case "decimal":
            return (pa.decimal128 if known.precision <= DECIMAL_DIGITS else pa.decimal256)(known.precision, known.scale)
        case "timestamp" | "timestamptz":
            return pa.timestamp(_UNITS[known.scale], "UTC" if known.kind == "timestamptz" else None)
        case "time":
            return (pa.time32 if known.scale == 3 else pa.time64)(_UNITS[known.scale])
        case "duration":
            return pa.duration(_UNITS[known.scale])
    return _PLAIN[known.kind]


def from_arrow(found: pa.DataType | pa.Schema) -> Type:
    if isinstance(found, pa.Schema | pa.StructType):
        return struct({field.name: from_arrow(field.type) for field in found})
    if isinstance(found, pa.BaseExtensionType):
        return simple("uuid") if found == pa.uuid() else from_arrow(found.storage_type)
    if pa.types.is_map(found):
        return Type("map", (from_arrow(found.key_type), from_arrow(found.item_type)))
    if pa.types.is_dictionary(found) or pa.types.is_run_end_encoded(found):
        return from_arrow(found.value_type)
    if hasattr(found, "value_type"):
        return Type("list", (from_arrow(found.value_type),))
    if pa.types.is_decimal(found):
        return Type("decimal", precision=found.precision, scale=found.scale)
    if pa.types.is_timestamp(found):
        return Type("timestamptz" if found.tz else "timestamp", scale=_SCALES[found.unit])
    if hasattr(found, "unit"):
        return Type("time" if pa.types.is_time(found) else "duration", scale=_SCALES[found.unit])
    if found.id not in _KINDS:
        raise TypeError(f"A row cannot hold Arrow's type {found}.")
    return simple(_KINDS[found.id])


def retyped(found: pa.DataType, change: Callable[[pa.DataType], pa.DataType]) -> pa.DataType:
    """`found`, with `change` applied to every type in it that holds no others."""

    def inner(field: pa.Field) -> pa.Field:
        return field.with_type(retyped(field.type, change))

    if pa.types.is_struct(found):
        return pa.struct(map(inner, found))
    if pa.types.is_map(found):
        return pa.map_(inner(found.key_field), inner(found.item_field))
    if pa.types.is_list(found) or pa.types.is_large_list(found):
        return (pa.list_ if pa.types.is_list(found) else pa.large_list)(inner(found.value_field))
    return change(found)


def _in_microseconds(found: pa.DataType) -> pa.DataType:
    if getattr(found, "unit", None) != "ns":
        return found
    if pa.types.is_timestamp(found):
        return pa.timestamp("us", found.tz)
    return pa.time64("us") if pa.types.is_time(found) else pa.duration("us")


def plain_values(column: pa.Array) -> list[object]:
    """Maps become dicts. A time is pandas' only where its column has nanoseconds, which Python's own would lose."""
    if (coarser := retyped(column.type, _in_microseconds)) != column.type:
        try:
            column = column.cast(coarser)
        except pa.ArrowInvalid:
            if "time64[ns]" in str(column.type):
                raise OverflowError from None
    return column.to_pylist(maps_as_pydicts="strict") if "map<" in str(column.type) else column.to_pylist()


def printable(column: pa.Array) -> FlatColumn | list[object]:
    """Text, numbers and booleans stay in Arrow's memory, widened if need be. Anything else becomes plain values."""
    found = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if flat := _AS_FLAT.get(str(found)):
        # Arrow lacks a few of these casts, and refuses text that lies past the first 2 GB of its buffer.
        with contextlib.suppress(pa.ArrowException):
            return FlatColumn("", column if str(column.type) == flat else column.cast(flat))
    return plain_values(column)


def rows_of(batch: pa.RecordBatch) -> list[Row]:
    names, columns = batch.schema.names, []
    for name, column in zip(names, batch.columns, strict=True):
        try:
            columns.append(plain_values(column))
        except OverflowError:
            raise Misfit(
                f"the field {name!r} has a time that Python's own cannot hold, such as one after the year 9999. "
                "Leave it out with setColumns, or read it with a BatchMapper"
            ) from None
    return zipped_rows(names, columns, len(batch))


def pieces(batch: pa.RecordBatch, size: int = 1024 * 1024) -> Iterator[pa.RecordBatch]:
    """Slices of about `size` bytes. By default they are small enough to become Python objects."""
    step = max(len(batch) * size // max(batch.nbytes, 8 * len(batch), 1), 1)
    return (batch.slice(start, step) for start in range(0, len(batch), step))


def array_of(values: list[object], wanted: Type, name: str) -> pa.Array:
    """`values` as a column of the type `wanted`. What that leaves open, such as a scale, is inferred from them."""
    values = convert_column(values, wanted, name)
    if wanted.is_open:
        wanted = settle(complete(wanted, infer(values, name)))
        values = convert_column(values, wanted, name)
    return typed_array(values, to_arrow(wanted))


def typed_array(values: list[object], arrow_type: pa.DataType) -> pa.Array:
    if "arrow.uuid" not in str(arrow_type):
        return pa.array(values, arrow_type)
    # Only the latest versions of pyarrow take a UUID itself.
    stored = retyped(arrow_type, lambda leaf: getattr(leaf, "storage_type", leaf))
    return pa.array(_uuids_as_bytes(values), stored).cast(arrow_type)


def _uuids_as_bytes(value: object) -> object:
    if isinstance(value, dict):
        return {_uuids_as_bytes(key): _uuids_as_bytes(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_uuids_as_bytes, value))
    return value.bytes if isinstance(value, uuid.UUID) else value


def array_of_cells(declared: Type, count: int, validity: bytes | None, offsets: bytes, data: bytes) -> pa.Array:
    """A column from the CSV parser's buffers."""
    is_number = declared.kind in ("int64", "float64")
    buffers = [validity, data] if is_number else [validity, offsets, data]
    return from_buffers(_PLAIN[declared.kind if is_number else "string"], count, buffers)


def from_buffers(
    found: pa.DataType, count: int, buffers: list[bytes | None], children: list[pa.Array] | None = None
) -> pa.Array:
    wrapped = [None if buffer is None else pa.py_buffer(buffer) for buffer in buffers]
    return pa.Array.from_buffers(found, count, wrapped, children=children)


def cast(column: pa.Array, wanted: Type, name: str) -> pa.Array:
    """Arrow converts where its checks are as strict as ours, and otherwise each value goes through Python."""
    found = from_arrow(column.type)
    if wanted == ANY or wanted.is_open and _within(found, wanted):
        return column
    if wanted.is_open and found.kind == "string":
        attempts = {"datetime": [simple("timestamp"), simple("timestamptz")]}.get(wanted.kind, [])
    else:
        attempts = [wanted] if not wanted.is_open and _casts_exactly(found, wanted) else []
    for target in map(to_arrow, attempts):
        with contextlib.suppress(pa.ArrowException):
            return column if column.type == target else column.cast(target)
    return array_of(plain_values(column), wanted, name)


def _within(found: Type, wanted: Type) -> bool:
    return found.kind == wanted.kind == "decimal" or wanted.kind == "datetime" and found.kind.startswith("timestamp")


def _casts_exactly(found: Type, wanted: Type) -> bool:
    if found in (wanted, NULL):
        return True
    if found.kind == wanted.kind:
        return found.names == wanted.names and all(map(_casts_exactly, found.parts, wanted.parts))
    if found.kind == "string":
        return wanted.kind in ("date", "timestamp", "timestamptz", "bool")
    return found.kind in INT_RANGES and wanted.kind in _NUMBERS or (found.kind, wanted.kind) == FLOATS


def _repeated(value: object, count: int, wanted: Type, name: str) -> pa.Array:
    if isinstance(value, str) and wanted == ANY:
        # Making an array of a Python object would import pandas, which takes longer than most tasks.
        data = value.encode()
        one = from_buffers(pa.string(), 1, [None, bytes(4) + len(data).to_bytes(4, "little"), data])
    else:
        one = array_of([value], wanted, name)
    return pa.repeat(one[0], count)


def selected(columns: dict[str, pa.Array], count: int, selection: Selection) -> pa.RecordBatch:
    """A file's columns as the job wants them."""
    types = selection.types.fields
    for name, value in selection.constants.items():
        if name not in columns:
            columns[name] = _repeated(value, count, types.get(name, ANY), name)
    order = selection.order(columns)
    chosen = {name: columns[name] for name in (columns if order is None else order)}
    chosen |= {name: cast(chosen[name], types[name], name) for name in chosen if name in types}
    return with_dictionaries(_batch(chosen, count), selection)


def with_dictionaries(batch: pa.RecordBatch, selection: Selection) -> pa.RecordBatch:
    for index, field in enumerate(batch.schema):
        if field.name in selection.dictionaries and not pa.types.is_dictionary(field.type):
            batch = batch.set_column(index, field.name, batch[index].dictionary_encode())
    return batch


def _batch(columns: dict[str, pa.Array], count: int) -> pa.RecordBatch:
    if not columns:
        return pa.RecordBatch.from_struct_array(from_buffers(pa.struct([]), count, [None], []))
    return pa.RecordBatch.from_arrays(list(columns.values()), list(columns))


def batch_of_rows(rows: list[Row], declared: Type) -> pa.RecordBatch:
    names, types = dict.fromkeys(itertools.chain.from_iterable(rows)), declared.fields
    columns = {name: array_of([row.get(name) for row in rows], types.get(name, ANY), name) for name in names}
    return _batch(columns, len(rows))


def conformed(batch: pa.RecordBatch, row_type: Type) -> pa.RecordBatch:
    """`batch` with the fields of `row_type`, in its order. Those that it lacks are empty."""
    given = dict(zip(batch.schema.names, batch.columns, strict=True))
    columns = {name: given[name] if name in given else pa.nulls(len(batch)) for name in row_type.names}
    return _batch({name: cast(columns[name], part, name) for name, part in row_type.fields.items()}, len(batch))


def check_text(batch: pa.RecordBatch) -> None:
    """Lines of text reach a batch with whatever bytes their file had."""
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        try:
            column.validate(full=True)
        except pa.ArrowInvalid as error:
            raise Misfit(f"the field {name!r} is not valid ({error}). {WRONG_ENCODING}") from None


def rows_batch(keys: object, values: object, count: int) -> pa.RecordBatch | None:
    """What `writeBatch` was given, as rows; None where it is the same row many times."""
    if not isinstance(keys, pa.Array) and not isinstance(values, pa.Array):
        return None
    if isinstance(keys, NullWritable | None) and isinstance(values, pa.StructArray):
        if values.null_count:
            raise Misfit("writeBatch was given a missing value in place of a row.")
        return pa.RecordBatch.from_arrays(values.flatten(), [field.name for field in values.type])
    sides = {"key": keys, "value": values}
    return _batch({name: _as_column(side, count, name) for name, side in sides.items()}, count)


def _as_column(side: object, count: int, name: str) -> pa.Array:
    if isinstance(side, pa.Array):
        return side
    return pa.nulls(count) if (value := plain(side)) is None else _repeated(value, count, ANY, name)
