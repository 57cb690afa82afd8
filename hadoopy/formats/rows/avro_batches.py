"""An Avro schema as a tree of compiled decoders, each with the Arrow type of its column."""

import pyarrow as pa
from attrs import frozen

from hadoopy.formats.rows import arrow
from hadoopy.formats.rows._avro import Decoder
from hadoopy.formats.rows.avro_schemas import from_avro
from hadoopy.formats.rows.types import DECIMAL_DIGITS

_FLOAT_SIZES = {"float": 4, "double": 8}


class NotColumnar(Exception):
    """The schema has a choice of several types, a record inside itself, or a very wide decimal."""


@frozen
class Node:
    decoder: Decoder
    arrow_type: pa.DataType
    children: tuple["Node", ...]

    def take(self) -> pa.Array:
        """What has been decoded since the last call."""
        count, (validity, offsets, data) = self.decoder.take()
        children = [child.take() for child in self.children]
        if self.arrow_type == pa.null():
            return pa.nulls(count)
        if pa.types.is_struct(self.arrow_type):
            return arrow.from_buffers(self.arrow_type, count, [validity], children)
        if children:
            return arrow.from_buffers(self.arrow_type, count, [validity, offsets], children)
        has_offsets = self.arrow_type in (pa.string(), pa.binary())
        return arrow.from_buffers(
            self.arrow_type, count, [validity, offsets, data] if has_offsets else [validity, data]
        )


class Planner:
    """Raises NotColumnar."""

    def __init__(self) -> None:
        self._named: dict[str, dict] = {}

    def node(self, schema: str | list | dict, union: tuple[bool, ...] = ()) -> Node:
        """`schema` is parsed, so its names are full."""
        if isinstance(schema, list):
            choices = [choice for choice in schema if choice != "null"]
            if len(choices) > 1 or union or not schema:
                raise NotColumnar
            return self.node(choices[0] if choices else "null", tuple(choice != "null" for choice in schema))
        schema = self._named.get(schema, {"type": schema}) if isinstance(schema, str) else schema
        node = self._nested(schema, union) or self._leaf(schema, union)
        if "name" in schema:
            self._named[schema["name"]] = schema
        return node

    def _nested(self, schema: dict, union: tuple[bool, ...]) -> Node | None:
        match schema["type"]:
            case "record" | "error":
                children = tuple(self.node(field["type"]) for field in schema["fields"])
                pairs = zip(schema["fields"], children, strict=True)
                return _node(
                    "record", pa.struct((field["name"], child.arrow_type) for field, child in pairs), union, children
                )
            case "array":
                items = self.node(schema["items"])
                return _node("items", pa.list_(items.arrow_type), union, (items,))
            case "map":
                keys, values = self.node("string"), self.node(schema["values"])
                whole = pa.map_(keys.arrow_type, values.arrow_type)
                entries = _node("record", pa.struct([whole.key_field, whole.item_field]), (), (keys, values))
                return _node("items", whole, union, (entries,))
        return None

    @staticmethod
    def _leaf(schema: dict, union: tuple[bool, ...]) -> Node:
        base, known = schema["type"], from_avro(schema)
        if known.is_open or known.precision > DECIMAL_DIGITS or not isinstance(base, str):
            raise NotColumnar
        size = schema["size"] if base == "fixed" else _FLOAT_SIZES.get(base, 0)
        if known.kind == "decimal":
            return _node("decimal", arrow.to_arrow(known), union, size=size)
        if base in ("fixed", *_FLOAT_SIZES):
            return _node("copied", pa.binary(size) if base == "fixed" else arrow.to_arrow(known), union, size=size)
        if base == "enum":
            return Node(Decoder(base, 0, (), tuple(map(str.encode, schema["symbols"])), union), pa.string(), ())
        return _node("bytes", pa.string(), union) if base == "string" else _node(base, arrow.to_arrow(known), union)


def _node(
    kind: str, arrow_type: pa.DataType, union: tuple[bool, ...], children: tuple[Node, ...] = (), size: int = 0
) -> Node:
    return Node(Decoder(kind, size, tuple(child.decoder for child in children), (), union), arrow_type, children)
