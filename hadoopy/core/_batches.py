"""Between records and Arrow's columns. pyarrow is imported on first use."""

import importlib
import itertools
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import TYPE_CHECKING, TypeGuard

from hadoopy.core import settings
from hadoopy.io import Record, Text
from hadoopy.io.writables._values import plain_value

if TYPE_CHECKING:
    from numpy import ndarray
    from pyarrow import Array, RecordBatch

    from hadoopy.core.scope import Task

# Small enough to stay in the processor's cache, and large enough that the calls for a batch cost next to nothing.
BATCH_BYTES = 1 << 21
BATCH_RECORDS = 1 << 13


def arrow() -> ModuleType:
    try:
        return importlib.import_module("pyarrow")
    except ModuleNotFoundError as error:
        raise ImportError(
            "Batches need pyarrow, which comes with hadoopy's extra `arrow`: pip install pyarrow"
        ) from error


def text_batch(columns: dict[str, tuple[bytes, bytes]]) -> "RecordBatch":
    """A batch of string columns, each given as its 32-bit offsets and its bytes."""
    pyarrow = arrow()
    arrays = [
        pyarrow.StringArray.from_buffers(len(offsets) // 4 - 1, pyarrow.py_buffer(offsets), pyarrow.py_buffer(data))
        for offsets, data in columns.values()
    ]
    return pyarrow.RecordBatch.from_arrays(arrays, list(columns))


def batch_of(records: Iterator[tuple[object, object]]) -> "RecordBatch | None":
    """The next records as a batch: rows' fields, `line` for text keyed by its offset, or else `key` and `value`."""
    keys, values, size = [], [], 0
    for key, value in records:
        keys.append(_kept(key))
        values.append(_kept(value))
        size += sys.getsizeof(keys[-1]) + sys.getsizeof(values[-1])
        if size >= BATCH_BYTES or len(values) == BATCH_RECORDS:
            break
    if not values:
        return None
    pyarrow = arrow()
    if all(isinstance(value, dict) for value in values):
        return pyarrow.RecordBatch.from_struct_array(pyarrow.array(values))
    if all(key is None or type(key) is int for key in keys) and all(isinstance(value, str) for value in values):
        return pyarrow.record_batch({"line": _array_of(values)})
    return pyarrow.record_batch({"key": _array_of(keys), "value": _array_of(values)})


def _kept(item: object) -> object:
    """A copy, since a user's reader may fill the same object again."""
    plain = plain_value(item)
    if hasattr(plain, "readFields"):
        raise TypeError(f"a batch has no kind of column for the input's {type(item).__name__}. Read it with a Mapper.")
    return dict(plain) if isinstance(plain, dict) else plain


def _array_of(items: list[object]) -> "Array":
    pyarrow = arrow()
    encoded = [Text.encode(item) for item in items if isinstance(item, str)]
    if len(encoded) < len(items):
        return pyarrow.array(items)
    return pyarrow.array(encoded, pyarrow.binary()).view(pyarrow.string())  # Bytes that are not UTF-8 pass through.


def is_array(column: object) -> "TypeGuard[Array]":
    return "pyarrow" in sys.modules and isinstance(column, sys.modules["pyarrow"].Array)


def items_of(column: object, count: int) -> Iterable[object]:
    """The plain values of a column, or a scalar `count` times."""
    if isinstance(column, list):
        return column
    return _plain_values(column) if is_array(column) else itertools.repeat(column, count)


def _plain_values(array: "Array") -> Iterator[object]:
    types = arrow().types
    is_text = types.is_string(array.type) or types.is_large_string(array.type)
    for start in range(0, len(array), BATCH_RECORDS):
        part = array.slice(start, BATCH_RECORDS)
        if is_text:
            encoded = part.view("binary" if types.is_string(array.type) else "large_binary").to_pylist()
            yield from (None if item is None else item.decode("utf-8", "surrogateescape") for item in encoded)
        elif types.is_float32(array.type):
            from hadoopy.java.lang import Float  # It prints only the digits that 32 bits hold.

            yield from (None if item is None else Float(item) for item in part.to_pylist())
        else:
            yield from part.to_pylist()


def columns_of(keys: object, values: object, task: "Task") -> tuple[object, object, int]:
    """What `writeBatch` was given, as two of a `pyarrow.Array`, a list and a scalar, and their length."""
    first, second = _as_declared(_column(keys), task, 0), _as_declared(_column(values), task, 1)
    lengths = [len(column) for column in (first, second) if isinstance(column, list) or is_array(column)]
    if not lengths:
        raise TypeError("writeBatch needs an array of keys or of values. To emit one record, call write.")
    if lengths[0] != lengths[-1]:
        raise ValueError(f"writeBatch got {lengths[0]} keys and {lengths[1]} values; it needs as many of each")
    return first, second, lengths[0]


def _as_declared(column: "Array", task: "Task", side: int) -> object:
    """Rows and lists become tuples, records or arrays where the job declares those."""
    if not (is_array(column) and arrow().types.is_nested(column.type)):
        return column
    getters = (
        (settings.map_output_key_class, settings.map_output_value_class)
        if task.attempt.isMap()
        else (settings.output_key_class, settings.output_value_class)
    )
    cls: type = getters[side](task.conf)
    is_rows = arrow().types.is_struct(column.type)
    if is_rows and (cls is tuple or issubclass(cls, Record)) and not column.null_count:
        rows = zip(*map(_plain_values, column.flatten()), strict=True)
        return list(rows if cls is tuple else itertools.starmap(cls, rows))
    if not is_rows and cls.__name__ == "ndarray" and not column.null_count:
        return [item.values.to_numpy(zero_copy_only=False) for item in column]
    return column


def _is_instance(item: object, library: str, *names: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(item, tuple(getattr(module, name) for name in names))


def _column(given: "Array") -> "Array":
    if _is_instance(given, "numpy", "ndarray"):
        return _from_numpy(given)
    if _is_instance(given, "pandas", "DataFrame"):
        given = arrow().Table.from_pandas(given, preserve_index=False, nthreads=1)
    elif _is_instance(given, "pandas", "Series", "Index"):
        is_numpys = _is_instance(given.dtype, "numpy", "dtype")
        given = _from_numpy(given.to_numpy()) if is_numpys else arrow().array(given)
    if _is_instance(given, "pyarrow", "Table", "RecordBatch"):
        given = given.to_struct_array()
    if _is_instance(given, "pyarrow", "ChunkedArray"):
        given = given.chunk(0) if given.num_chunks == 1 else given.combine_chunks()
    return given.as_py() if _is_instance(given, "pyarrow", "Scalar") else given


def _from_numpy(array: "ndarray") -> object:
    if not array.ndim:
        return array[()]
    # Each row of a table is one value. Arrow would cut a string short at a zero byte.
    if array.ndim > 1 or array.dtype.kind not in "biufmM":
        return list(array) if array.ndim > 1 else array.tolist()
    pyarrow = arrow()
    array = array.astype(array.dtype.newbyteorder("="), order="C", copy=False)
    if array.dtype.kind in "bmM" or hasattr(array, "mask"):
        return pyarrow.array(array)
    # `pyarrow.array` would import pandas, which takes longer than most tasks.
    return pyarrow.Array.from_buffers(
        pyarrow.from_numpy_dtype(array.dtype), len(array), [None, pyarrow.py_buffer(array)]
    )
