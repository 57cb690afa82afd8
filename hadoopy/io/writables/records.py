"""Declared records: a key or value class from a list of typed fields."""

import typing
from collections.abc import Iterable
from types import FunctionType
from typing import Any, ClassVar, Final, TypeVar, overload

import attrs

from hadoopy.io.writables._declared import CompiledRecord, Field, FieldRouter, compare_records, partition_of
from hadoopy.io.writables._numbers import BooleanWritable, DoubleWritable, LongWritable, RealNumber, WholeNumber
from hadoopy.io.writables._order import FieldOrder, NativeOrder, Router, trace_kinds
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._text import BytesWritable, Text
from hadoopy.io.writables.comparators import OBJECT_FORM, WritableComparator
from hadoopy.java.object_model import Parameterized

R = TypeVar("R", bound="Record")
_Criteria = tuple[tuple[int, bool], ...]

_WRITABLE_FOR: dict[type, type] = {
    str: Text,
    int: LongWritable,
    float: DoubleWritable,
    bool: BooleanWritable,
    bytes: BytesWritable,
}
_FIELD_CLASSES = {*_WRITABLE_FOR.values(), *WholeNumber.__subclasses__(), *RealNumber.__subclasses__()}


@attrs.frozen(eq=False, repr=False)
class _Options:
    default: object = None
    descending: bool = False


def field(*, default: object = None, descending: bool = False) -> Any:
    """Options for one field of a `record`. With no default, a field starts as zero, empty or false."""
    return _Options(default, descending)


class Record(CompiledRecord):
    """What every `record` class extends. Name it as the base, and editors and type checkers know these methods."""

    __slots__ = ()

    _criteria: ClassVar[_Criteria]
    _indexes: ClassVar[tuple[int, ...]]
    _key_order: ClassVar[FieldOrder | None]

    @classmethod
    def comparator(cls, *names: str) -> type[WritableComparator]:
        """A comparator class that sorts or groups by the named fields.

        Each keeps its declared direction, unless its name starts with "+" (ascending) or "-" (descending).
        """
        fields = cls._named(name.lstrip("+-") for name in names)
        criteria = tuple(
            (found.index, name[0] == "-" or (found.descending and name[0] != "+"))
            for name, found in zip(names, fields, strict=True)
        )
        return cls._helper_class("comparator", names, _FieldComparator, _criteria=criteria)

    @classmethod
    def partitioner(cls, *names: str) -> type:
        """A partitioner class, for either API, that keeps keys together when the named fields are equal."""
        indexes = tuple(found.index for found in cls._named(names))
        return cls._helper_class("partitioner", names, _FieldPartitioner, _indexes=indexes)

    @classmethod
    def _named(cls, names: Iterable[str]) -> list[Field]:
        known = {found.name: found for found in cls._fields}
        names = list(names)
        if not names or not known.keys() >= set(names):
            raise ValueError(f"name one or more of {cls.__name__}'s fields ({', '.join(known)}), not {names}")
        return [known[name] for name in names]

    @classmethod
    def _helper_class(cls, role: str, names: Iterable[str], base: type, **members: object) -> type:
        name = "_".join([cls.__name__, role, *names]).replace("+", "up_").replace("-", "down_")
        return type(name, (base,), {"__module__": cls.__module__, "_key_class": cls, **members})

    @classmethod
    def _inherits(cls, *methods: str) -> bool:
        return all(getattr(cls, method) is getattr(CompiledRecord, method) for method in methods)

    @classmethod
    def _order_by(cls, criteria: _Criteria) -> FieldOrder | None:
        if not cls._inherits("write", "readFields"):
            return None
        return FieldOrder(trace_kinds(cls.__new__(cls)) or (), criteria)


class _FieldComparator(WritableComparator):
    _criteria: ClassVar[_Criteria]

    def compare(self, *arguments: Any) -> int:
        if len(arguments) == OBJECT_FORM:
            return compare_records(arguments[0], arguments[1], self._criteria)
        return super().compare(*arguments)

    def _native_order(self) -> NativeOrder | None:
        return self.getKeyClass()._order_by(self._criteria)


class _FieldPartitioner(Parameterized):
    _key_class: ClassVar[type[CompiledRecord]]
    _indexes: ClassVar[tuple[int, ...]]

    def configure(self, job: object) -> None:
        """It has no settings."""

    def getPartition(self, key: object, value: object, numPartitions: int) -> int:
        if not isinstance(key, self._key_class):
            raise TypeError(f"this partitioner is for {self._key_class.__name__} keys, not {type(key).__name__}")
        return partition_of(key, self._indexes, numPartitions)

    def _router(self, partitions: int, keys: Serializer) -> Router | None:
        if keys.native and issubclass(keys.writable_class, self._key_class):
            return FieldRouter(self._key_class, self._indexes, partitions)
        return None


def _declared_fields(cls: type) -> tuple[Field, ...]:
    fields: list[Field] = []
    for name, annotation in typing.get_type_hints(cls).items():
        if ClassVar in (annotation, typing.get_origin(annotation)):
            continue
        writable_class = _WRITABLE_FOR.get(annotation, annotation)
        if writable_class not in _FIELD_CLASSES:
            raise TypeError(
                f"{cls.__name__}.{name} cannot be a {annotation!r}. A field is a str, int, float, bool or bytes, "
                "or a stock Writable that holds one of those, such as IntWritable"
            )
        if hasattr(Record, name):
            raise TypeError(f"{cls.__name__}.{name} would hide a method that every record has; rename the field")
        given = getattr(cls, name, None)
        options = given if isinstance(given, _Options) else _Options(given)
        fields.append(Field(name, len(fields), writable_class, options.descending, options.default))
    for name, member in vars(cls).items():
        if isinstance(member, _Options) and name not in {found.name for found in fields}:
            raise TypeError(f"{cls.__name__}.{name} needs a type, as in `{name}: int = field()`")
    if not fields:
        raise TypeError(f"{cls.__name__} declares no fields; write one a line, as in `city: str`")
    return tuple(fields)


def _redirect_super(members: Iterable[object], old: type, new: type) -> None:
    """A method that calls `super()` holds its class in a cell, which still names the class before decoration."""
    for member in members:
        function = getattr(member, "__func__", None) or getattr(member, "fget", member)
        if isinstance(function, FunctionType) and function.__closure__ and "__class__" in function.__code__.co_freevars:
            cell = function.__closure__[function.__code__.co_freevars.index("__class__")]
            if cell.cell_contents is old:
                cell.cell_contents = new


def _declare(cls: type) -> type:
    if issubclass(cls, CompiledRecord) and cls._fields:
        raise TypeError(f"{cls.__name__} extends a record. A subclass may add methods but no fields, so drop @record")
    fields = _declared_fields(cls)
    members = {name: member for name, member in vars(cls).items() if name not in ("__dict__", "__weakref__")}
    members |= {found.name: found for found in fields}
    members |= {
        "__slots__": (),
        "__qualname__": cls.__qualname__,
        "__match_args__": tuple(found.name for found in fields),
        "_fields": fields,
        "_indexes": tuple(range(len(fields))),
        "_criteria": tuple((found.index, found.descending) for found in fields),
    }
    mixins = [base for base in cls.__bases__ if not issubclass(Record, base)]
    declared: type[Record] = type(cls.__name__, (*mixins, Record), members)
    _redirect_super(members.values(), cls, declared)
    declared._key_order = declared._order_by(declared._criteria) if declared._inherits("compareTo") else None
    return declared


# mypy ignores what a class's decorator returns, so it is told to expect a dataclass. It alone takes MYPY to be true.
MYPY: Final = False
if MYPY:

    @typing.dataclass_transform(eq_default=False)
    def record(cls: type) -> type:
        return _declare(cls)

else:

    @overload
    def record(cls: type[R]) -> type[R]: ...
    @overload
    def record(cls: type) -> Any: ...
    def record(cls: type) -> type:
        """Makes a WritableComparable of a class with typed fields, which is serialized and sorted natively.

        The fields are written, compared and printed in the order declared, and read as plain Python values.
        `field(default=..., descending=True)`, imported by name from `hadoopy.io`, gives one its options.
        """
        return _declare(cls)
