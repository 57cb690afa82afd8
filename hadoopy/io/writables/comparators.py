"""Comparators of keys, and how the engine finds the quickest way to run one."""

import functools
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, ClassVar, Generic, TypeVar

from hadoopy.io.streams._data import DataInputBuffer, add_member
from hadoopy.io.writables import _raw
from hadoopy.io.writables._numbers import (
    BooleanWritable,
    ByteWritable,
    DoubleWritable,
    FloatWritable,
    IntWritable,
    LongWritable,
    ShortWritable,
    VIntWritable,
    VLongWritable,
)
from hadoopy.io.writables._order import FieldOrder, NativeOrder
from hadoopy.io.writables._serializer import Serializer, new_instance, to_bytes
from hadoopy.io.writables._text import BytesWritable, Text
from hadoopy.io.writables._values import serializer_for
from hadoopy.io.writables._writable import NullWritable, WritableComparable, compare_keys
from hadoopy.io.writables.key_orders import natural_comparison, natural_order
from hadoopy.java.classes import is_stock
from hadoopy.java.exit import forget_at_exit
from hadoopy.java.object_model import Parameterized, fast_path
from hadoopy.java.runtime.classes import initialized

K = TypeVar("K")
OBJECT_FORM, RAW_FORM = 2, 6
_VARARGS_FLAG = 0x04

#: What `WritableComparator.define` was told. A runner that does not fork ships this to its tasks.
defined_comparators: dict[type, "RawComparator"] = {}
forget_at_exit(defined_comparators.clear)
_stock_comparators: dict[type, type["WritableComparator"]] = {}


def _takes(method: Callable[..., int], count: int) -> bool:
    """Whether a function that is called as a method accepts `count` arguments."""
    while hasattr(method, "__wrapped__"):
        method = method.__wrapped__
    code = method.__code__
    most = code.co_argcount - 1
    return most - len(method.__defaults__ or ()) <= count and (count <= most or bool(code.co_flags & _VARARGS_FLAG))


def _with_inherited_overload(cls: type, compare: FunctionType, count: int) -> Callable[..., int]:
    """Overriding one of Java's two `compare` methods leaves the other in place."""

    @functools.wraps(compare)
    def either(self: "RawComparator", *arguments: object) -> int:
        if len(arguments) == count:
            return compare(self, *arguments)
        return super(cls, self).compare(*arguments)  # type: ignore[arg-type]

    either._own_form = compare  # type: ignore[attr-defined]
    return either


class RawComparator(Parameterized, Generic[K]):
    """Orders keys. Define `compare(self, a, b)` for objects, or `compare(self, b1, s1, l1, b2, s2, l2)` for bytes."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        compare = vars(cls).get("compare")
        if isinstance(compare, FunctionType):
            forms = [count for count in (OBJECT_FORM, RAW_FORM) if _takes(compare, count)]
            if not forms:
                raise TypeError(f"{cls.__name__}.compare must take (self, a, b) or (self, b1, s1, l1, b2, s2, l2)")
            if len(forms) == 1:
                cls.compare = _with_inherited_overload(cls, compare, forms[0])  # type: ignore[method-assign]

    # To a type checker, these parameters let a subclass override either form.
    def compare(self, *arguments: Any, **named: Any) -> int:
        """Negative, zero or positive, as the first key sorts before, with or after the second."""
        raise NotImplementedError(f"{type(self).__name__} defines no compare that takes {len(arguments)} arguments")


class WritableComparator(RawComparator):
    """Orders keys by their `compareTo`. Override either form of `compare` for another order, or a quicker one."""

    _key_class: type | None = None
    _conf: object = None

    compareBytes = staticmethod(_raw.compareBytes)
    hashBytes = staticmethod(_raw.hashBytes)
    readUnsignedShort = staticmethod(_raw.readUnsignedShort)
    readInt = staticmethod(_raw.readInt)
    readLong = staticmethod(_raw.readLong)
    readFloat = staticmethod(_raw.readFloat)
    readDouble = staticmethod(_raw.readDouble)
    readVInt = staticmethod(_raw.readVInt)
    readVLong = staticmethod(_raw.readVLong)

    def __init__(self, keyClass: type | None = None, conf: object = None, createInstances: bool = False) -> None:
        """Also takes `(keyClass, createInstances)`. Keys are made when needed, whatever that flag says."""
        if keyClass is not None:
            self._key_class = keyClass
        if conf is not None and not isinstance(conf, bool):
            self._conf = conf

    @staticmethod
    def define(keyClass: type, comparator: RawComparator) -> None:
        """Makes `comparator` the default order of a key class."""
        defined_comparators[keyClass] = comparator

    @staticmethod
    def get(keyClass: type, conf: object = None) -> Any:
        """The default comparator of a key class."""
        # A ported class defines its comparator in its static initializer.
        comparator = defined_comparators.get(initialized(keyClass))
        if comparator is None:
            stock = _stock_comparators.get(keyClass)
            comparator = stock() if stock else WritableComparator(keyClass)
        if conf is not None and hasattr(comparator, "setConf"):
            comparator.setConf(conf)
        return comparator

    def getKeyClass(self) -> Any:
        return self._key_class

    def newKey(self) -> Any:
        """An empty key."""
        if self._key_class is None:
            raise TypeError(f"{type(self).__name__} has no key class; call super().__init__(YourKey, True)")
        return new_instance(self._key_class, self._conf)

    def getConf(self) -> Any:
        return self._conf

    def setConf(self, conf: Any) -> None:
        self._conf = conf

    def compare(self, *arguments: Any, **named: Any) -> int:
        """Compares two keys, `(a, b)`, or their serialized forms, `(b1, s1, l1, b2, s2, l2)`."""
        if len(arguments) == OBJECT_FORM:
            return natural_comparison(arguments[0].__class__)(*arguments)
        b1, s1, l1, b2, s2, l2 = arguments
        return self.compare(self._read_key(b1, s1, l1), self._read_key(b2, s2, l2))

    def _read_key(self, array: bytes, start: int, length: int) -> object:
        if self._key_class is tuple:
            return serializer_for(tuple).loads(array[start : start + length])
        key = self.newKey()
        inp = DataInputBuffer()
        inp.reset(array, start, length)
        key.readFields(inp)
        return key

    def _native_order(self) -> NativeOrder | None:
        """A subclass's `compare` in a form that needs no Python call, if it has one."""
        return None

    def _follows_keys(self) -> None:
        """Marks the `compare` above for `fast_path`: with no override, a comparator gives the keys' own order."""


def _writes_like(key_class: type[WritableComparable], stock_class: type[WritableComparable]) -> bool:
    return issubclass(key_class, stock_class) and key_class.write is stock_class.write


class StockComparator(WritableComparator):
    """Compares a stock key that is one field of the kind `_kind`."""

    _kind: ClassVar[str]
    _sign: ClassVar[int] = 1

    def compare(self, *arguments: Any) -> int:
        if len(arguments) == OBJECT_FORM:
            return self._sign * arguments[0].compareTo(arguments[1])
        try:
            return self._sign * _raw.compare_first_fields(self._kind, *arguments)
        except IndexError as error:
            raise IndexError(
                f"{type(self).__qualname__} compares {self.getKeyClass().__name__} keys, and these are not: {error}. "
                "Use a comparator for the job's map output key class, or check the offsets passed to it."
            ) from None

    def _native_order(self) -> NativeOrder | None:
        return FieldOrder([self._kind], [(0, self._sign < 0)])


def _nest(key_class: type, name: str, base: type, **members: object) -> type:
    names = {"__module__": "hadoopy.io", "__qualname__": f"{key_class.__name__}.{name}"}
    nested = type(name, (base,), names | members)
    add_member(key_class, name, nested)
    return nested


def declare_stock_key(key_class: type, kind: str) -> None:
    """Gives a stock class its native order and its nested `Comparator`."""
    add_member(key_class, "_key_order", FieldOrder([kind], [(0, False)]))
    if kind != "vlong":  # Hadoop's variable-length numbers have no comparator of their own.
        about = f"Compares {key_class.__name__} keys without deserializing them."
        members = {"_key_class": key_class, "_kind": kind, "__doc__": about}
        _stock_comparators[key_class] = _nest(key_class, "Comparator", StockComparator, **members)


for _class, _kind in {
    BooleanWritable: "boolean",
    ByteWritable: "byte",
    ShortWritable: "short",
    IntWritable: "int",
    LongWritable: "long",
    FloatWritable: "float",
    DoubleWritable: "double",
    VIntWritable: "vlong",
    VLongWritable: "vlong",
    Text: "text",
    BytesWritable: "bytes",
    NullWritable: "raw",
}.items():
    declare_stock_key(_class, _kind)
_nest(LongWritable, "DecreasingComparator", LongWritable.Comparator, _sign=-1, __doc__="Puts the largest number first.")


def refuse_slips(comparator: RawComparator) -> None:
    """Raises when the comparator has `compare` under a wrong name, and nothing of the user's could call that."""
    for slip in ("Compare", "compareTo"):
        method = getattr(type(comparator), slip, None)
        if isinstance(method, FunctionType) and not _takes(method, 1):
            compare = getattr(comparator.compare, "__func__", None)
            if compare in (RawComparator.compare, WritableComparator.compare, StockComparator.compare):
                raise TypeError(f"{type(comparator).__name__}.{slip} would never be called. Name it compare.")


def _own_compare(comparator: RawComparator) -> tuple[Callable[..., int], int]:
    """The `compare` that a comparator's author wrote, bound, and the form to call it in."""
    refuse_slips(comparator)
    compare: Any = comparator.compare
    function = getattr(compare, "__func__", None)
    if function is None:  # A static method, or a callable kept on the instance.
        import inspect

        return compare, OBJECT_FORM if len(inspect.signature(compare).parameters) == OBJECT_FORM else RAW_FORM
    function = getattr(function, "_own_form", function)
    return MethodType(function, compare.__self__), RAW_FORM if _takes(function, RAW_FORM) else OBJECT_FORM


def comparison_of(comparator: RawComparator, serializer: Serializer) -> tuple[str, Any]:
    """How to run a comparator on a serializer's keys.

    One of ("native", a NativeOrder), ("objects", a function of two keys) and ("bytes", a function of six arguments).
    """
    key_class = serializer.writable_class
    compare, form = _own_compare(comparator)
    if fast_path(comparator, "_follows_keys", "compare", "_native_order"):
        return _natural(serializer)
    native_order = fast_path(comparator, "_native_order", "compare")
    declared = getattr(comparator, "_key_class", None)
    if native_order and (declared is None or _writes_like(key_class, declared)) and (order := native_order()):
        return "native", order
    if form == RAW_FORM and declared is None and isinstance(comparator, WritableComparator):
        comparator._key_class = key_class  # It may call `super().compare`, which has to make keys.
    return ("bytes" if form == RAW_FORM else "objects"), compare


def _natural(serializer: Serializer) -> tuple[str, NativeOrder | Callable[..., int]]:
    key = serializer.fresh()
    if order := natural_order(key):
        return "native", order
    key_class: type = serializer.writable_class
    comparison = natural_comparison(key_class)
    if comparison is compare_keys and not hasattr(key, "compareTo"):
        raise TypeError(f"{type(key).__name__} cannot be sorted: a key must be a WritableComparable, with compareTo")
    return "objects", comparison


def compare_objects(comparator: RawComparator, a: object, b: object) -> int:
    """Compares two keys in the order that the shuffle would give them, whichever `compare` was overridden."""
    compare, form = _own_compare(comparator)
    if form == OBJECT_FORM or getattr(compare, "__func__", None) in (
        WritableComparator.compare,
        StockComparator.compare,
    ):
        return compare(a, b)
    first, second = to_bytes(a), to_bytes(b)
    return compare(first, 0, len(first), second, 0, len(second))


def _object_form_owner(cls: type) -> type:
    """The class whose `compare` answers a call with two keys."""
    for base in cls.__mro__:
        compare = vars(base).get("compare")
        if compare and not (hasattr(compare, "_own_form") and _takes(compare, RAW_FORM)):
            return base
    return cls


def overrides_raw_form_only(cls: type) -> bool:
    """Whether a WritableComparator leaves `compare(a, b)` as it was, and has a six-argument form of its own."""
    owner = _object_form_owner(cls)
    return owner in (WritableComparator, StockComparator) and cls.compare is not owner.compare  # type: ignore[attr-defined]


class _ObjectForm(RawComparator):
    def __init__(self, comparator: RawComparator) -> None:
        self._compare = comparator.compare

    def compare(self, a: object, b: object) -> int:
        return self._compare(a, b)


def object_form_of(comparator: RawComparator, key_class: type) -> RawComparator:
    """A comparator with the order of `comparator.compare(a, b)`, which is all that the old API's grouping asks."""
    cls = type(comparator)
    if "compare" in getattr(comparator, "__dict__", ()):
        return comparator
    if overrides_raw_form_only(cls):
        inherited = getattr(key_class, "compareTo", WritableComparable.compareTo) is WritableComparable.compareTo
        if inherited and natural_comparison(key_class) is compare_keys:
            return comparator
        return WritableComparator(key_class)
    owner = _object_form_owner(cls)
    users_own = isinstance(comparator, RawComparator) and not is_stock(owner)
    if users_own and isinstance(vars(owner)["compare"], FunctionType) and _own_compare(comparator)[1] == RAW_FORM:
        return _ObjectForm(comparator)
    return comparator
