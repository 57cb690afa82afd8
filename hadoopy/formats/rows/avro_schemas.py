"""Between Avro's schemas and the types of rows."""

import re
from collections.abc import Mapping

from hadoopy.formats.rows.conversion import Misfit
from hadoopy.formats.rows.types import ANY, DECIMAL_DIGITS, STRING, Type, simple, struct

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_PRIMITIVES = {"null": "null", "boolean": "bool", "int": "int32", "long": "int64", "float": "float32"}
_PRIMITIVES |= {"double": "float64", "bytes": "bytes", "string": "string"}
_AVRO_NAMES = {kind: name for name, kind in _PRIMITIVES.items()}
_AVRO_NAMES |= dict.fromkeys(["int8", "int16", "uint8", "uint16"], "int") | dict.fromkeys(["uint32"], "long")
# Each logical type, with the type that it is stored as.
LOGICAL = {
    ("date", "int"): simple("date"),
    ("uuid", "string"): simple("uuid"),
    ("time-millis", "int"): Type("time", scale=3),
    ("time-micros", "long"): simple("time"),
    ("timestamp-millis", "long"): Type("timestamptz", scale=3),
    ("timestamp-micros", "long"): simple("timestamptz"),
    ("local-timestamp-millis", "long"): Type("timestamp", scale=3),
    ("local-timestamp-micros", "long"): simple("timestamp"),
}
_STORED = {known: {"type": base, "logicalType": name} for (name, base), known in LOGICAL.items()}


def to_avro(known: Type, field: str = "", name: str = "Row") -> str | dict:
    """A schema in which every field and item may be null. `name` names it, if it is a record."""
    match known.kind:
        case "struct":
            fields = [
                {"name": _checked_name(each), "type": _optional(part, each, f"{name}_{index}"), "default": None}
                for index, (each, part) in enumerate(known.fields.items())
            ]
            return {"type": "record", "name": name, "fields": fields}
        case "list":
            return {"type": "array", "items": _optional(known.parts[0], field, name)}
        case "map" if known.parts[0] == STRING:
            return {"type": "map", "values": _optional(known.parts[1], field, name)}
        case "decimal" | "uint64":
            precision = known.precision or DECIMAL_DIGITS
            return {"type": "bytes", "logicalType": "decimal", "precision": precision, "scale": known.scale}
    if known.kind in _AVRO_NAMES or known in _STORED:
        return _AVRO_NAMES.get(known.kind) or _STORED[known]
    raise Misfit(f"the field {field!r} is a {known}, which Avro has no type for. Convert it, or declare another type")


def _optional(known: Type, field: str, name: str) -> object:
    return "null" if known.kind == "null" else ["null", to_avro(known, field, name)]


def _checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise Misfit(f"Avro allows only ASCII letters, digits and _ in a name, with no digit first. Rename {name!r}")
    return name


def from_avro(schema: object, named: dict[str, Type] | None = None) -> Type:
    """The type of a parsed schema. A choice of several types, and a record inside itself, can be anything."""
    named = {} if named is None else named
    match schema:
        case str():
            return simple(_PRIMITIVES[schema]) if schema in _PRIMITIVES else named.get(schema, ANY)
        case list():
            choices = [from_avro(choice, named) for choice in schema if choice != "null"]
            return choices[0] if len(choices) == 1 else ANY
        case {"name": str(name)} if isinstance(schema, Mapping):
            named[name] = _unnamed(schema, named)
            return named[name]
    return _unnamed(schema, named)


def _unnamed(schema: object, named: dict[str, Type]) -> Type:
    match schema:
        case {"logicalType": "decimal", "type": "bytes" | "fixed", "precision": int(precision), "scale": int(scale)}:
            return Type("decimal", precision=precision, scale=scale)
        case {"logicalType": "decimal", "type": "bytes" | "fixed", "precision": int(precision)}:
            return Type("decimal", precision=precision)
        case {"logicalType": str(logical), "type": str(base)} if (logical, base) in LOGICAL:
            return LOGICAL[logical, base]
        case {"type": "record" | "error", "fields": list(fields)}:
            return struct({field["name"]: from_avro(field["type"], named) for field in fields})
        case {"type": "array", "items": items}:
            return Type("list", (from_avro(items, named),))
        case {"type": "map", "values": values}:
            return Type("map", (STRING, from_avro(values, named)))
        case {"type": "enum" | "fixed" as kind}:
            return STRING if kind == "enum" else simple("bytes")
        case {"type": inner}:
            return from_avro(inner, named)
    return ANY
