"""Turns any record into bytes and back within one process, so that it can wait on disk."""

import functools
import io
import marshal
import os
import pickle
from typing import IO, Any, BinaryIO

from hadoopy.core.scope import current_task
from hadoopy.io.writables._serializer import Serializer
from hadoopy.java.classes import is_stock
from hadoopy.java.exit import forget_at_exit

_PLAIN = frozenset((str, int, float, bool, bytes, type(None)))
_PICKLED = 0
_SIZE_BYTES = 4
_classes: dict[int, type] = {}


def _class_by_id(identity: int) -> type:
    return _classes[identity]


class _Pickler(pickle.Pickler):
    def reducer_override(self, item: object) -> Any:
        # A class that was defined inside a function or a notebook cannot be found again by its name.
        if isinstance(item, type):
            _classes[id(item)] = item
            return _class_by_id, (id(item),)
        return NotImplemented


@functools.cache
def _stock_serializer(cls: type) -> Serializer | None:
    """Only a compiled stock class is sure to be all in its wire form."""
    _classes[id(cls)] = cls
    serializer = Serializer(cls) if is_stock(cls) and hasattr(cls, "readFields") else None
    return serializer if serializer and serializer.native else None


forget_at_exit(_classes.clear, _stock_serializer.cache_clear)


def _pack(item: object) -> Any:
    cls: type = type(item)
    if cls in _PLAIN:
        return item
    if serializer := _stock_serializer(cls):
        return id(cls), serializer.dumps(item)
    _Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(item)
    return _PICKLED, buffer.getvalue()


def _unpack(packed: object) -> object:
    if type(packed) is not tuple:
        return packed
    kind, data = packed
    serializer = kind != _PICKLED and _stock_serializer(_classes[kind])
    return serializer.loads(data) if serializer else pickle.loads(data)


def freeze(key: object, value: object) -> bytes:
    data = marshal.dumps((_pack(key), _pack(value)))
    return len(data).to_bytes(_SIZE_BYTES) + data


def thaw(file: BinaryIO) -> tuple[Any, Any]:
    """The next record of a file that this process filled with `freeze`."""
    key, value = marshal.loads(file.read(int.from_bytes(file.read(_SIZE_BYTES))))
    return _unpack(key), _unpack(value)


def scratch_file(in_memory: int) -> IO[bytes]:
    """A nameless file that moves to the attempt's scratch folder once it passes `in_memory` bytes."""
    import tempfile

    task = current_task()
    folder = task.scratch if task else None
    if folder:
        os.makedirs(folder, exist_ok=True)
    return tempfile.SpooledTemporaryFile(in_memory, dir=folder or None)
