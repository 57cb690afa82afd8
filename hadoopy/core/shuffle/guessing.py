"""Guesses the order that a user's comparator gives, as fields of the serialized key.

The guess only arranges keys before the real comparator sorts them, so a wrong one costs time and nothing else.
"""

import functools

from hadoopy.core.shuffle._keys import Ordering
from hadoopy.io import DataInputBuffer, WritableUtils
from hadoopy.io.writables._order import FieldOrder, trace_kinds

MAX_FIELDS = 16
_FIXED_SIZES = {"boolean": 1, "byte": 1, "short": 2, "int": 4, "long": 8, "float": 4, "double": 8}


def guess_order(sample: list[bytes], ordering: Ordering) -> FieldOrder | None:
    try:
        kinds = trace_kinds(ordering.keys.loads(sample[0]))
        return _probe(kinds, sample, ordering) if kinds and len(kinds) <= MAX_FIELDS else None
    except Exception:
        # The probes are keys that the job never wrote, which a comparator is free to refuse.
        return None


def _probe(kinds: list[str], sample: list[bytes], ordering: Ordering) -> FieldOrder | None:
    keys = [_split(key, kinds) for key in sample]

    def compare(first: dict[int, bytes], second: dict[int, bytes]) -> int:
        spliced = (b"".join(changes.get(i, field) for i, field in enumerate(keys[0])) for changes in (first, second))
        return ordering.compare_serialized(*spliced)

    early, late, descending = {}, {}, {}
    for index, kind in enumerate(kinds):
        values = sorted((key[index] for key in keys), key=FieldOrder([kind], [(0, False)]).sort_key)
        low, high = values[0], values[-1]
        if order := compare({index: low}, {index: high}):
            descending[index] = order > 0
            early[index], late[index] = (high, low) if order > 0 else (low, high)

    def outranks(a: int, b: int) -> int:
        return compare({a: early[a], b: late[b]}, {a: late[a], b: early[b]})

    ranked = sorted(descending, key=functools.cmp_to_key(outranks))
    return FieldOrder(kinds, [(index, descending[index]) for index in ranked]) if ranked else None


def _split(key: bytes, kinds: list[str]) -> list[bytes]:
    reader = DataInputBuffer()
    reader.reset(key, len(key))
    fields = []
    for kind in kinds:
        start = reader.getPosition()
        if kind in ("vlong", "text"):
            number = WritableUtils.readVLong(reader)
            reader.skipBytes(number if kind == "text" else 0)
        elif kind in ("utf", "bytes"):
            reader.skipBytes(reader.readUnsignedShort() if kind == "utf" else reader.readInt())
        else:
            reader.skipBytes(_FIXED_SIZES.get(kind, len(key)))
        fields.append(key[start : reader.getPosition()])
    return fields
