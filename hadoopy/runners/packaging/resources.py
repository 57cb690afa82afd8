"""The standard library's objects that pickle refuses, but that a task can have one of its own for."""

import codecs
import contextvars
import csv
import functools
import gc
import io
import itertools
import operator
import queue
import struct
import sys
import threading
import typing
import weakref
from collections.abc import Callable

from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.caches import reduce_cached
from hadoopy.runners.packaging.definitions import Reduced
from hadoopy.runners.processes.files import raw_file_of

_CSV_OPTIONS = ("delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace")
_CSV_WRITER, _CSV_READER = type(csv.writer(io.StringIO())), type(csv.reader(()))
# Pickle would copy these, with numbers of processes and descriptors that mean nothing elsewhere.
_BOUND_TO_THE_DRIVER = {("threading", "Thread"), ("subprocess", "Popen"), ("multiprocessing.connection", "Connection")}
# The attributes that hold each kind of pool's arguments.
_POOLS = {
    "concurrent.futures.thread": ("_max_workers", "_thread_name_prefix", "_initializer", "_initargs"),
    "concurrent.futures.process": ("_max_workers", "_mp_context", "_initializer", "_initargs"),
    "multiprocessing.pool": ("_processes", "_initializer", "_initargs"),
}


def reduce_resource(value: object) -> Reduced | None:
    """None for an object of any other kind."""
    kind = type(value)
    if any((base.__module__, base.__name__) in _BOUND_TO_THE_DRIVER for base in kind.__mro__):
        raise TypeError("it belongs to the driver's process")
    if kind.__module__ in _POOLS and kind.__name__.endswith(("Pool", "PoolExecutor")):
        arguments = [vars(value)[name] for name in _POOLS[kind.__module__] if name in vars(value)]
        return _OwnPool, (functools.partial(kind, *arguments),)
    if kind is type(threading.Lock()):
        return threading.Lock, ()
    if kind is type(threading.RLock()):
        return threading.RLock, ()
    if kind in (_CSV_WRITER, _CSV_READER):
        return _reduce_csv(value)
    match value:
        case threading.local():
            return kind, (), (None, dict(vars(value))), None, None, rebuilding.set_state
        case codecs.StreamReaderWriter() | codecs.StreamReader() | codecs.StreamWriter() if "stream" in vars(value):
            return rebuilding.instance, (kind, object, (), vars(value))
        case struct.Struct():
            return struct.Struct, (value.format,)
        case functools._lru_cache_wrapper():
            return reduce_cached(value)
        case weakref.ref() if kind is weakref.ref and value() is not None:
            return _weak, (value(),)
        case weakref.WeakKeyDictionary() | weakref.WeakValueDictionary():
            return _weak_table, (kind, dict(value))
        case contextvars.ContextVar():
            return _variable, (value.name, _value_of(value))
        case queue.SimpleQueue() if value.empty():
            return kind, ()
        case itertools.count() if sys.version_info >= (3, 12):
            return kind, tuple(map(_number, repr(value).removeprefix("count(")[:-1].split(",")))
        case typing.NewType():
            return kind, (value.__name__, value.__supertype__)
    return None


class _OwnPool:
    """Stands for a pool of threads or processes, which each task starts for itself on first use."""

    def __init__(self, start: Callable[[], object]) -> None:
        self._pool = functools.cache(start)

    def __getattr__(self, name: str) -> object:
        return getattr(self._pool(), name)

    def __enter__(self) -> object:
        return operator.methodcaller("__enter__")(self._pool())

    def __exit__(self, *exception: object) -> object:
        return operator.methodcaller("__exit__", *exception)(self._pool())


# What held these in the program may not have come along.
_kept_alive: list[object] = []


def _weak(target: object) -> object:
    _kept_alive.append(target)
    return weakref.ref(target)


def _weak_table(kind: Callable[[object], object], items: dict[object, object]) -> object:
    _kept_alive.append(items)
    return kind(items)


def _value_of(variable: contextvars.ContextVar[object]) -> tuple[object, ...]:
    try:
        return (variable.get(),)
    except LookupError:
        return ()


def _variable(name: str, values: tuple[object, ...]) -> contextvars.ContextVar[object]:
    return contextvars.ContextVar(name, default=values[0]) if values else contextvars.ContextVar(name)


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def _reduce_csv(value: object) -> Reduced:
    """Neither kind shows its file, other than to the garbage collector."""
    dialect, *held = (each for each in gc.get_referents(value) if not isinstance(each, type))
    options = {name: getattr(dialect, name) for name in (*_CSV_OPTIONS, "strict")}
    make, file = (csv.reader, held[0]) if type(value) is _CSV_READER else (csv.writer, held[0].__self__)
    if isinstance(file, io.TextIOWrapper) and not raw_file_of(file):
        raise TypeError("its file is closed or compressed")
    return functools.partial(make, **options), (file,)
