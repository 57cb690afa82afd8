"""The order of a key class when no comparator says otherwise: its `compareTo`, or Python's operators."""

import functools
from collections.abc import Callable
from types import WrapperDescriptorType
from typing import Any

from hadoopy.io.writables._order import NativeOrder
from hadoopy.io.writables._values import TUPLE_ORDER, compare_tuples
from hadoopy.io.writables._writable import compare_keys
from hadoopy.java.exit import forget_at_exit
from hadoopy.java.object_model import fast_path

Comparison = Callable[[Any, Any], int]

_BY_OPERATOR: dict[str, Comparison] = {
    "__lt__": lambda a, b: -1 if a < b else 1 if b < a else 0,
    "__gt__": lambda a, b: 1 if a > b else -1 if b > a else 0,
    "__le__": lambda a, b: 1 if not a <= b else -1 if not b <= a else 0,
    "__ge__": lambda a, b: -1 if not a >= b else 1 if not b >= a else 0,
}


def _nearer_than(method: str, cls: type, *operators: str) -> str | None:
    """The first of `operators` that a program defined lower in the class's ancestry than `method`."""
    for base in cls.__mro__:
        members = vars(base)
        if method in members:
            break
        for name in operators:
            member = members.get(name)
            # A compiled operator counts only under another's name, as in `__lt__ = IntWritable.__gt__`.
            if member and not (isinstance(member, WrapperDescriptorType) and member.__name__ == name):
                return name
    return None


@functools.lru_cache(256)
def natural_comparison(key_class: type) -> Comparison:
    """`compareTo`, unless a subclass of the class that has it defines `<` or one of its kin."""
    if issubclass(key_class, tuple) and not hasattr(key_class, "compareTo"):
        return compare_tuples
    operator = _nearer_than("compareTo", key_class, *_BY_OPERATOR)
    return _BY_OPERATOR[operator] if operator else compare_keys


@functools.lru_cache(256)
def hashes_as_python(key_class: type) -> bool:
    """Whether the class replaces both an order and the `hashCode` that went with it by Python's own methods."""
    return natural_comparison(key_class) is not compare_keys and bool(_nearer_than("hashCode", key_class, "__hash__"))


forget_at_exit(natural_comparison.cache_clear, hashes_as_python.cache_clear)


def natural_order(key: object) -> NativeOrder | None:
    """The native form of a key's natural comparison, if it has one. It takes a key, which may hold its own methods."""
    if type(key) is tuple:
        return TUPLE_ORDER
    key_class: type = type(key)
    if natural_comparison(key_class) is not compare_keys:
        return None
    return fast_path(key, "_key_order", "compareTo", "write", "readFields")
