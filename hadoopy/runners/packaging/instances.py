"""Instances of the program's own classes, made again without a call to their `__new__`, `__init__` or `__setitem__`.

Pickle calls those, so a class that was not written with pickle in mind, such as a singleton, might not load.
"""

import collections
import functools
from collections.abc import Callable, Iterable
from itertools import chain

from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.definitions import SCALARS, Definitions, Reduced, call

_HOOKS = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__", "__getnewargs_ex__")
# What an instance holds as one of these: the first kinds are made with it, and the others are filled afterwards.
_VALUES: dict[type, Callable[..., object]] = {
    **{kind: vars(kind)["__getnewargs__"] for kind in (str, bytes, int, float, tuple)},
    object: lambda instance: (),
}
_ITEMS: dict[type, Callable[..., Iterable[object]]] = {
    **dict.fromkeys((dict, collections.defaultdict, collections.Counter), lambda table: chain(*dict.items(table))),
    collections.OrderedDict: lambda table: chain(*collections.OrderedDict.items(table)),
    list: list.__iter__,
    set: set.__iter__,
}
# The modules whose classes hold nothing.
_ABSTRACT = ("abc", "collections.abc", "typing")
_NESTED = functools.reduce(lambda inner, _: [inner], range(200), list[object]())
_BETWEEN_PROBES = 16


class Instances:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._bases: dict[int, type | None] = {}
        self._count, self._was_deep = 0, False

    def reduce(self, instance: object) -> Reduced | None:
        """None if it is a library's, or says for itself how it is to be pickled."""
        if id(kind := type(instance)) not in self._bases:
            self._bases[id(kind)] = self._base_of(kind)
        if not (base := self._bases[id(kind)]):
            return None
        state = object.__getstate__(instance)
        attributes, slots = state if isinstance(state, tuple) else (state, None)
        fields = {**(attributes if isinstance(attributes, dict) else {}), **(slots or {})}
        # These are set at once, since a set that is met on the way may ask for the instance's hash.
        simple = {name: fields.pop(name) for name, value in list(fields.items()) if _is_simple(value)}
        made = rebuilding.instance, (kind, base, _VALUES[base](instance) if base in _VALUES else (), simple)
        if isinstance(instance, collections.defaultdict):
            fields["default_factory"] = instance.default_factory
        items = list(_ITEMS[base](instance)) if base in _ITEMS else []
        if not fields and not items:
            return made
        if self._is_deep():
            self._definitions.last.append(call(rebuilding.fill, instance, (base, fields, items)))
            return made
        return *made, (base, fields, items), None, None, rebuilding.fill

    def _is_deep(self) -> bool:
        """Whether pickle is close to the limit on recursion, as it comes to be along a linked list or in a graph."""
        self._count += 1
        try:
            if self._was_deep or self._count % _BETWEEN_PROBES == 0:
                repr(_NESTED)
            self._was_deep = False
        except RecursionError:
            self._was_deep = True
        return self._was_deep

    def _base_of(self, kind: type) -> type | None:
        own = [cls for cls in kind.__mro__ if self._definitions.goes_by_value(cls)]
        # A named tuple's hook is only there to get past its `__new__`.
        if not own or any(hook in vars(cls) and "_fields" not in vars(cls) for cls in own for hook in _HOOKS):
            return None
        bases = tuple(cls for cls in kind.__mro__ if cls not in own and cls.__module__ not in _ABSTRACT)
        return bases[0] if bases[0] in {*_VALUES, *_ITEMS} and bases == bases[0].__mro__ else None


def _is_simple(value: object) -> bool:
    return type(value) in SCALARS or type(value) is tuple and all(type(item) in SCALARS for item in value)
