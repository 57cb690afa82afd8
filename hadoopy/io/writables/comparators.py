"""Comparators of keys, and how the engine finds the quickest way to run one."""

import functools
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, ClassVar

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
from hadoopy.io.writables._writable import NullWritable, WritableComparable
from hadoopy.java.classes import is_stock
from hadoopy.java.object_model import Parameterized, fast_path

OBJECT_FORM, RAW_FORM = 2, 6
_VARARGS_FLAG = 0x04

#: What `WritableComparator.define` was told. A runner that does not fork ships this to its tasks.
defined_comparators: dict[type, "RawComparator"] = {}
_stock_comparators: dict[type, type["WritableComparator"]] = {}


def _takes(method: Any, count: int) -> bool:
    """Whether a function that is called as a method accepts `count` arguments."""
    while hasattr(method, "__wrapped__"):
        method = method.__wrapped__
    code = method.__code__
    most = code.co_argcount - 1
    return most - len(method.__defaults__ or ()) <= count and (count <= most or bool(code.co_flags & _VARARGS_FLAG))


def _with_inherited_overload(cls: type, compare: FunctionType, count: int) -> Callable[..., int]:
    """Overriding one of Java's two `compare` methods leaves the other in place."""

    @functools.wraps(compare)
    def either(self: Any, *arguments: Any) -> int:
        if len(arguments) == count:
            return compare(self, *arguments)
        return super(cls, self).compare(*arguments)  # type: ignore[arg-type]

    either._own_form = compare  # type: ignore[attr-defined]
    return either


class RawComparator(Parameterized):
    """Orders keys. Define `compare(self, a, b)` for objects, or `compare(self, b1, s1, l1, b2, s2, l2)` for bytes."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        compare = vars(cls).get("compare")
        for slip in () if compare else ("Compare", "compareTo"):
            if isinstance(method := vars(cls).get(slip), FunctionType) and not _takes(method, 1):
                raise TypeError(f"{cls.__name__}.{slip} would never be called. Name it compare.")
        if isinstance(compare, FunctionType):
            forms = [count for count in (OBJECT_FORM, RAW_FORM) if _takes(compare, count)]
            if not forms:
                raise TypeError(f"{cls.__name__}.compare must take (self, a, b) or (self, b1, s1, l1, b2, s2, l2)")
            if len(forms) == 1:
                cls.compare = _with_inherited_overload(cls, compare, forms[0])  # type: ignore[method-assign]

    def compare(self, *arguments: Any) -> int:
        """Negative, zero or positive, as the first key sorts before, with or after the second."""
        raise NotImplementedError(f"{type(self).__name__} defines no compare that takes {len(arguments)} arguments")


class WritableComparator(RawComparator):
    """Orders keys by their `compareTo`. Override either form of `compare` for another order, or a quicker one."""

    _key_class: Any = None
    _conf: Any = None

    compareBytes = staticmethod(_raw.compareBytes)
    hashBytes = staticmethod(_raw.hashBytes)
    readUnsignedShort = staticmethod(_raw.readUnsignedShort)
    readInt = staticmethod(_raw.readInt)
    readLong = staticmethod(_raw.readLong)
    readFloat = staticmethod(_raw.readFloat)
    readDouble = staticmethod(_raw.readDouble)
    readVInt = staticmethod(_raw.readVInt)
    readVLong = staticmethod(_raw.readVLong)

    def __init__(self, keyClass: type | None = None, conf: Any = None, createInstances: bool = False) -> None:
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
    def get(keyClass: type, conf: Any = None) -> Any:
        """The default comparator of a key class."""
        comparator = defined_comparators.get(keyClass)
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

    def compare(self, *arguments: Any) -> int:
        """Compares two keys, `(a, b)`, or their serialized forms, `(b1, s1, l1, b2, s2, l2)`."""
        if len(arguments) == OBJECT_FORM:
            return arguments[0].compareTo(arguments[1])
        b1, s1, l1, b2, s2, l2 = arguments
        return self.compare(self._read_key(b1, s1, l1), self._read_key(b2, s2, l2))

    def _read_key(self, array: bytes, start: int, length: int) -> Any:
        key = self.newKey()
        inp = DataInputBuffer()
        inp.reset(array, start, length)
        key.readFields(inp)
        return key

    def _native_order(self) -> NativeOrder | None:
        return natural_order(self._key_class)


def _inherited(cls: type, attribute: str, *methods: str) -> Any:
    """A class's `attribute`, unless one of `methods` is overridden below the class that has it."""
    for base in cls.__mro__:
        if attribute in vars(base):
            return vars(base)[attribute]
        if any(method in vars(base) for method in methods):
            break
    return None


def natural_order(key_class: type | None) -> NativeOrder | None:
    """The native form of a key class's `compareTo`, if it has one."""
    return None if key_class is None else _inherited(key_class, "_key_order", "compareTo", "write", "readFields")


def _writes_like(key_class: type, stock_class: type | None) -> bool:
    return stock_class is not None and issubclass(key_class, stock_class) and key_class.write is stock_class.write  # type: ignore[attr-defined]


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
                f"{type(self).__qualname__} compares {self._key_class.__name__} keys, and these are not: {error}. "
                "Use a comparator for the job's map output key class, or check the offsets passed to it."
            ) from None

    def _native_order(self) -> NativeOrder | None:
        return FieldOrder([self._kind], [(0, self._sign < 0)])


def _nest(key_class: type, name: str, base: type, **members: Any) -> Any:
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


def _own_compare(comparator: Any) -> tuple[Callable[..., int], int]:
    """The `compare` that a comparator's author wrote, bound, and the form to call it in."""
    compare = comparator.compare
    function = getattr(compare, "__func__", None)
    if function is None:  # A static method, or a callable kept on the instance.
        import inspect

        return compare, OBJECT_FORM if len(inspect.signature(compare).parameters) == OBJECT_FORM else RAW_FORM
    function = getattr(function, "_own_form", function)
    return MethodType(function, compare.__self__), RAW_FORM if _takes(function, RAW_FORM) else OBJECT_FORM


def comparison_of(comparator: Any, serializer: Serializer) -> tuple[str, Any]:
    """How to run a comparator on a serializer's keys.

    One of ("native", a NativeOrder), ("objects", a function of two keys) and ("bytes", a function of six arguments).
    """
    key_class = serializer.writable_class
    if type(comparator).compare is WritableComparator.compare and type(comparator)._native_order is _DEFAULT_ORDER:
        if not hasattr(key_class, "compareTo"):
            raise TypeError(
                f"{key_class.__name__} cannot be sorted: a key must be a WritableComparable, with compareTo"
            )
        order = natural_order(key_class)
        return ("native", order) if order else ("objects", key_class.compareTo)
    native_order = fast_path(comparator, "_native_order", "compare")
    declared = getattr(comparator, "_key_class", None)
    if native_order and (declared is None or _writes_like(key_class, declared)) and (order := native_order()):
        return "native", order
    compare, form = _own_compare(comparator)
    if form == RAW_FORM and declared is None and isinstance(comparator, WritableComparator):
        comparator._key_class = key_class  # It may call `super().compare`, which has to make keys.
    return ("bytes" if form == RAW_FORM else "objects"), compare


_DEFAULT_ORDER = WritableComparator._native_order


def compare_objects(comparator: Any, a: Any, b: Any) -> int:
    """Compares two keys in the order that the shuffle would give them, whichever `compare` was overridden."""
    compare, form = _own_compare(comparator)
    if form == OBJECT_FORM or compare.__func__ in (WritableComparator.compare, StockComparator.compare):  # type: ignore[attr-defined]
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
    def __init__(self, comparator: Any) -> None:
        self._compare = comparator.compare

    def compare(self, a: Any, b: Any) -> int:
        return self._compare(a, b)


def object_form_of(comparator: Any, key_class: type) -> Any:
    """A comparator with the order of `comparator.compare(a, b)`, which is all that the old API's grouping asks."""
    cls = type(comparator)
    if overrides_raw_form_only(cls):
        if getattr(key_class, "compareTo", WritableComparable.compareTo) is WritableComparable.compareTo:
            return comparator
        return WritableComparator(key_class)
    owner = _object_form_owner(cls)
    users_own = isinstance(comparator, RawComparator) and not is_stock(owner)
    if users_own and isinstance(vars(owner)["compare"], FunctionType) and _own_compare(comparator)[1] == RAW_FORM:
        return _ObjectForm(comparator)
    return comparator
