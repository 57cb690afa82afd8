"""The types of a row's fields, for every format: as objects, as a setting's text, and from Python's own."""

import datetime
import decimal
import json
import re
import typing
import uuid
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import TypeAlias

from attrs import frozen

from hadoopy.io import BooleanWritable, BytesWritable, DoubleWritable, FloatWritable, IntWritable, LongWritable, Text
from hadoopy.io.writables._declared import CompiledRecord

Row: TypeAlias = dict[str, object]

INT_RANGES = {f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)) for bits in (8, 16, 32, 64)}
INT_RANGES |= {f"uint{bits}": range(2**bits) for bits in (8, 16, 32, 64)}
FLOATS = ("float32", "float64")
# Their scale is the number of digits after the second.
CLOCKS = ("time", "timestamp", "timestamptz", "duration")
MICROSECONDS = 6
DECIMAL_DIGITS = 38

_OTHERS = ("null", "bool", "string", "bytes", "date", "uuid", "decimal", "datetime", "any")
_ALIASES = {"int": "int64", "long": "int64", "float": "float64", "double": "float64"}
_ALIASES |= {"str": "string", "boolean": "bool"}
_KIND_OF_CLASS: dict[object, str] = {
    **dict.fromkeys([str, Text], "string"),
    **dict.fromkeys([int, LongWritable], "int64"),
    **dict.fromkeys([float, DoubleWritable], "float64"),
    **dict.fromkeys([bool, BooleanWritable], "bool"),
    **dict.fromkeys([bytes, BytesWritable], "bytes"),
    IntWritable: "int32",
    FloatWritable: "float32",
    decimal.Decimal: "decimal",
    datetime.date: "date",
    datetime.time: "time",
    datetime.datetime: "datetime",
    datetime.timedelta: "duration",
    uuid.UUID: "uuid",
    NoneType: "null",
    **dict.fromkeys([object, list, dict], "any"),
}
_TOKEN = re.compile(r'\s*("(?:\\.|[^"\\])*"|[:,<>()]|[^:,<>()"]*[^:,<>()"\s]|\S)')


@frozen
class Type:
    """`parts` are a list's item, a map's key and value, or the fields of a struct, which `names` names.

    Three kinds leave something to the values: `any`, `datetime` (with a time zone or without), and a `decimal` that
    has no precision. A `ragged` is a struct of which some values lack some fields.
    """

    kind: str
    parts: tuple["Type", ...] = ()
    names: tuple[str, ...] = ()
    precision: int = 0
    scale: int = 0

    @property
    def fields(self) -> dict[str, "Type"]:
        return dict(zip(self.names, self.parts, strict=False))

    @property
    def is_open(self) -> bool:
        unsized = self.kind == "decimal" and not self.precision
        return unsized or self.kind in ("any", "datetime") or any(part.is_open for part in self.parts)

    def __str__(self) -> str:
        if self.kind in ("struct", "ragged"):
            return f"{self.kind}<{fields_text(self)}>"
        if self.parts:
            return f"{self.kind}<{', '.join(map(str, self.parts))}>"
        if self.precision:
            return f"decimal({self.precision}, {self.scale})"
        return f"{self.kind}({self.scale})" if self.kind in CLOCKS and self.scale != MICROSECONDS else self.kind


def simple(kind: str) -> Type:
    return Type(kind, scale=MICROSECONDS if kind in CLOCKS else 0)


def struct(fields: Mapping[str, Type], kind: str = "struct") -> Type:
    return Type(kind, tuple(fields.values()), tuple(fields))


NULL, STRING, ANY = simple("null"), simple("string"), simple("any")
NO_FIELDS = struct({})


def names_text(names: Iterable[str]) -> str:
    """Names as a setting lists them. One that holds punctuation is quoted as in JSON."""
    return ", ".join(name if re.fullmatch(r"\w([\w .-]*\w)?", name) else _quoted(name) for name in names)


def _quoted(name: str) -> str:
    # A setting's `${...}` would be expanded.
    return json.dumps(name).replace("$", r"\u0024")


def fields_text(row_type: Type) -> str:
    return ", ".join(f"{names_text([name])}: {part}" for name, part in row_type.fields.items())


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *reversed(_TOKEN.findall(text))]

    def accept(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found and token:
            self._tokens.pop()
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self._complaint(repr(token) if token else "a comma")

    def _complaint(self, wanted: str) -> ValueError:
        found = repr(self._tokens[-1]) if self._tokens[-1] else "the end"
        return ValueError(f"expected {wanted} but found {found} in {self._text!r}")

    def name(self) -> str:
        if self._tokens[-1] in ':,<>()"':
            raise self._complaint("a name")
        token = self._tokens.pop()
        return json.loads(token) if token.startswith('"') else token

    def number(self) -> int:
        if not self._tokens[-1].isdecimal():
            raise self._complaint("a number")
        return int(self._tokens.pop())

    def fields(self, end: str) -> dict[str, Type]:
        fields: dict[str, Type] = {}
        while not self.accept(end):
            if fields and not self.accept(","):
                raise self._complaint("a comma")
            if (name := self.name()) in fields:
                raise ValueError(f"the field {name!r} is named twice in {self._text!r}")
            fields[name] = self.type() if self.accept(":") else ANY
        return fields

    def type(self) -> Type:
        word = self.name().lower()
        kind = _ALIASES.get(word, word)
        if kind in ("struct", "ragged", "list", "map"):
            self.expect("<")
            return self._nested(kind)
        if kind not in (*INT_RANGES, *FLOATS, *CLOCKS, *_OTHERS):
            raise ValueError(
                f"{word!r} is no type. The usual ones are string, int, float, bool, decimal, date and datetime"
            )
        return self._sized(kind) if kind in (*CLOCKS, "decimal") and self.accept("(") else simple(kind)

    def _nested(self, kind: str) -> Type:
        if kind in ("struct", "ragged"):
            return struct(self.fields(">"), kind)
        parts = [self.type()]
        if kind == "map":
            self.expect(",")
            parts.append(self.type())
        self.expect(">")
        return Type(kind, tuple(parts))

    def _sized(self, kind: str) -> Type:
        first = self.number()
        second = self.number() if kind == "decimal" and self.accept(",") else 0
        self.expect(")")
        if kind == "decimal" and second <= first and 0 < first <= 2 * DECIMAL_DIGITS:
            return Type(kind, precision=first, scale=second)
        if kind != "decimal" and first in (3, 6, 9):
            return Type(kind, scale=first)
        raise ValueError("a decimal has 1 to 76 digits and no greater scale, and a time has 3, 6 or 9 after the second")


def parse_fields(text: str) -> Type:
    """The struct that `name: type, name: type` stands for. A field with no type may hold anything."""
    return struct(_Parser(text).fields(""))


def row_type_of(declaration: object) -> Type:
    """The struct that a job declares: as text, a list of names, a dict of types, a class or an Arrow schema."""
    if isinstance(declaration, str):
        return parse_fields(declaration)
    if isinstance(declaration, list | tuple):
        return parse_fields(names_text(declaration))
    declared = _type_of(declaration)
    if declared.kind != "struct":
        raise TypeError(f"expected fields, as in {{'city': str, 'count': int}}, but got {declaration!r}")
    return declared


def _type_of(declaration: object) -> Type:
    if isinstance(declaration, str):
        parser = _Parser(declaration)
        parsed = parser.type()
        parser.expect("")
        return parsed
    if isinstance(declaration, Mapping):
        return struct({name: _type_of(part) for name, part in declaration.items()})
    if type(declaration).__module__.startswith("pyarrow"):
        from hadoopy.formats.rows.arrow import from_arrow

        return from_arrow(declaration)
    origin, arguments = typing.get_origin(declaration), typing.get_args(declaration)
    if origin in (list, dict) and arguments:
        return Type("list" if origin is list else "map", tuple(map(_type_of, arguments)))
    if origin in (typing.Union, UnionType) and len(given := set(arguments) - {NoneType}) == 1:
        return _type_of(given.pop())
    if isinstance(declaration, type):
        if declaration in _KIND_OF_CLASS:
            return simple(_KIND_OF_CLASS[declaration])
        if issubclass(declaration, CompiledRecord):
            kinds = {field.name: _KIND_OF_CLASS.get(field.writable_class, "int64") for field in declaration._fields}
            return _type_of(kinds)
        if hints := typing.get_type_hints(declaration):
            return _type_of(hints)
    raise TypeError(f"{declaration!r} is no type of a field. Use one such as str, int, Decimal or list[float]")
