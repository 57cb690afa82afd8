"""Finds the type that holds a column's values, and the one that holds two types' values."""

import datetime
import decimal
import functools
import itertools
import uuid
from collections.abc import Collection
from types import NoneType

from attrs import evolve

from hadoopy.formats.rows.types import (
    CLOCKS,
    DECIMAL_DIGITS,
    FLOATS,
    INT_RANGES,
    NULL,
    STRING,
    Row,
    Type,
    simple,
    struct,
)

# Dicts with more keys than this among them are data, not records, and remembering each key would take endless memory.
_MOST_RAGGED_FIELDS = 1000
_KINDS = {NoneType: "null", bool: "bool", float: "float64", str: "string", bytes: "bytes", uuid.UUID: "uuid"}
_KINDS |= {datetime.date: "date", datetime.time: "time"}
_STRUCTS = ("struct", "ragged")


class Disagreement(ValueError):
    """No one type holds a field's values."""

    def __init__(self, field: str, first: Type, second: Type) -> None:
        super().__init__(
            f"The field {field!r} holds both {first.kind} and {second.kind} values, and a column has one type. "
            "Give them all the same one, or declare the field's type."
        )


def infer_rows(rows: list[Row]) -> Type:
    names = dict.fromkeys(itertools.chain.from_iterable(rows))
    return struct({name: infer([row.get(name) for row in rows], name) for name in names})


def infer(values: Collection[object], field: str) -> Type:
    classes = dict.fromkeys(map(type, values))
    found = (
        simple(_KINDS[cls]) if cls in _KINDS else _measured([item for item in values if type(item) is cls], field)
        for cls in classes
    )
    return _merge_all(list(found), field)


def _measured(values: list, field: str) -> Type:
    """The type of values of one class, where it depends on what they hold."""
    match values[0]:
        case int():
            fits = min(values) in INT_RANGES["int64"] and max(values) in INT_RANGES["int64"]
            return simple("int64") if fits else Type("decimal", precision=DECIMAL_DIGITS)
        case decimal.Decimal():
            scale = max((-item.as_tuple().exponent for item in values if item.is_finite()), default=0)
            return Type("decimal", precision=DECIMAL_DIGITS, scale=min(max(scale, 0), DECIMAL_DIGITS))
        case datetime.datetime():
            kinds = {"timestamp" if item.utcoffset() is None else "timestamptz" for item in values}
            scale = 9 if any(getattr(item, "nanosecond", 0) for item in values) else 6
            return _merge_all([Type(kind, scale=scale) for kind in sorted(kinds)], field)
        case datetime.timedelta():
            return Type("duration", scale=9 if any(getattr(item, "nanoseconds", 0) for item in values) else 6)
        case list():
            return Type("list", (infer(list(itertools.chain.from_iterable(values)), field),))
    return _of_dicts(values, field)


def _of_dicts(dicts: list[dict], field: str) -> Type:
    keys = dict.fromkeys(itertools.chain.from_iterable(dicts))
    alike = all(len(item) == len(keys) for item in dicts)
    if not all(isinstance(key, str) for key in keys) or len(keys) > _MOST_RAGGED_FIELDS and not alike:
        values = [value for item in dicts for value in item.values()]
        return Type("map", (infer(keys, field), infer(values, field)))
    fields = {key: infer([item.get(key) for item in dicts], f"{field}.{key}") for key in keys}
    return struct(fields, "struct" if alike and keys else "ragged")


def _merge_all(types: Collection[Type], field: str) -> Type:
    return functools.reduce(lambda first, second: merge(first, second, field), types, NULL)


def merge_rows(first: Type, second: Type) -> Type:
    return struct(_merge_fields(first, second, ""))


def _merge_fields(first: Type, second: Type, prefix: str) -> dict[str, Type]:
    fields = first.fields
    for name, part in second.fields.items():
        fields[name] = merge(fields.get(name, NULL), part, prefix + name)
    return fields


def merge(first: Type, second: Type, field: str) -> Type:
    """The narrowest type that can hold both. Whether a whole number survives as a float is checked as it is written."""
    kinds = {first.kind, second.kind}
    if first == second or NULL in (first, second):
        return second if first == NULL else first
    if kinds <= {*INT_RANGES, "decimal"}:
        if kinds.isdisjoint(["decimal", "uint64"]):
            return simple("int64")
        precision = max(first.precision, second.precision, DECIMAL_DIGITS)
        return Type("decimal", precision=precision, scale=max(first.scale, second.scale))
    if kinds <= {*INT_RANGES, *FLOATS}:
        return simple("float64")
    if kinds <= {*_STRUCTS}:
        alike = kinds == {"struct"} and set(first.names) == set(second.names)
        merged = struct(_merge_fields(first, second, f"{field}."), "struct" if alike else "ragged")
        return merged if alike or len(merged.names) <= _MOST_RAGGED_FIELDS else _as_map(merged, field)
    if kinds <= {*_STRUCTS, "map"}:
        first, second = _as_map(first, field), _as_map(second, field)
    if first.kind != second.kind:
        raise Disagreement(field, first, second)
    if first.kind in CLOCKS:
        return evolve(first, scale=max(first.scale, second.scale))
    return evolve(first, parts=tuple(merge(*pair, field) for pair in zip(first.parts, second.parts, strict=True)))


def _as_map(found: Type, field: str) -> Type:
    if found.kind == "map":
        return found
    return Type("map", (STRING if found.names else NULL, _merge_all(found.parts, field)))


def settle(found: Type) -> Type:
    """The type to write. Dicts whose keys vary become maps if they can, and a column of nothing becomes text."""
    if found.kind == "ragged":
        try:
            found = _as_map(found, "")
        except Disagreement:
            found = evolve(found, kind="struct")
    return STRING if found == NULL else evolve(found, parts=tuple(map(settle, found.parts)))


def complete(declared: Type, found: Type) -> Type:
    """`declared`, with what it leaves open taken from the type that the values were `found` to have."""
    if not declared.is_open:
        return declared
    if not declared.parts:
        return found
    if declared.kind == "struct":
        fields = found.fields
        return struct({name: complete(part, fields.get(name, NULL)) for name, part in declared.fields.items()})
    found = _as_map(found, "") if found.kind in _STRUCTS else found
    parts = itertools.zip_longest(declared.parts, found.parts, fillvalue=NULL)
    return evolve(declared, parts=tuple(complete(*pair) for pair in parts))
