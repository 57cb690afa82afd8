"""What ordinary programs keep in their modules is the same in a task as it is in the driver."""

import abc
import collections
import concurrent.futures
import contextlib
import contextvars
import csv
import ctypes
import dataclasses
import decimal
import enum
import functools
import importlib.resources
import itertools
import json
import os
import pathlib
import pickle
import queue
import socket
import sqlite3
import struct
import sys
import threading
import typing
import warnings
from fractions import Fraction
from os import environ
from unittest import mock

import attrs
import cramjam
from kit import answers

pathlib.Path("shop").mkdir()
pathlib.Path("shop/__init__.py").write_text("open('imports', 'a').write('.')")
pathlib.Path("shop/words.txt").write_text("data")
pathlib.Path("shop/prices.py").write_text("RATE = 1\nSPARE = 1\ndef price(n):\n    return n * RATE\n")
pathlib.Path("shop/late.py").write_text("from shop.prices import SPARE")
pathlib.Path("stock.py").write_text("COUNT = 1")
sys.path.insert(0, os.getcwd())
import stock  # noqa: E402
from shop import prices  # noqa: E402

prices.RATE, prices.SPARE, stock.COUNT = 7, 8, 9
pathlib.Path("shop/prices.py").write_text("raise SystemExit('edited since')")
environ["FLAVOUR"] = "mint"
decimal.getcontext().prec = 40
csv.field_size_limit(777)
json.JSONEncoder.item_separator = ";"
warnings.simplefilter("error", FutureWarning)
os.umask(0o027)


class Planet(enum.Enum):
    EARTH = (6.0, 2.0)
    TERRA = EARTH

    def __init__(self, mass, radius):
        self.mass, self.radius = mass, radius

    def density(self):
        return self.mass / self.radius


class Rights(enum.IntFlag):
    READ = 1
    WRITE = 2


class Point:
    __slots__ = ("x",)

    def __init__(self, x):
        self.x = x

    def __hash__(self):
        return hash(self.x * SCALE)

    def __eq__(self, other):
        return self.x == other.x

    def name(self):
        return NAMES[self]


class Plugin(abc.ABC):
    names = []

    def __init_subclass__(cls, key):
        Plugin.names.append(key)

    @abc.abstractmethod
    def run(self): ...

    @staticmethod
    def default():
        return Upper()


class Upper(Plugin, key="upper"):
    def run(self):
        return super().run(), "UP"

    @functools.cached_property
    def size(self):
        return 2


class Counted(type):
    made = 0

    def __init__(cls, *arguments):
        Counted.made += 1


class Box(typing.Generic[typing.AnyStr], metaclass=Counted):
    pass


@dataclasses.dataclass(frozen=True, order=True)
class Order:
    item: str
    tags: list = dataclasses.field(default_factory=list)


@attrs.define
class Line:
    count: int = attrs.field(converter=int)
    notes: list = attrs.Factory(list)


class Pair(typing.NamedTuple):
    left: int
    right: int = 2


class Options(dict):
    __getattr__ = dict.__getitem__


class Wrapper:
    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        return getattr(self.inner, name)


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@functools.singledispatch
def kind(value):
    return "other"


@kind.register
def _(value: int):
    return "int"


@contextlib.contextmanager
def entered():
    yield SCALE


class Only:
    made = None

    def __new__(cls, size=None):
        cls.made = cls.made or super().__new__(cls)
        return cls.made


class Doubling(collections.OrderedDict):
    def __init__(self, factor):
        self.factor = factor

    def __setitem__(self, key, value):
        super().__setitem__(key, value * self.factor)


class Node:
    def __init__(self, name, *links):
        self.name, self.links = name, set(links)

    def __hash__(self):
        return hash(self.name)


class Header(ctypes.Structure):
    _fields_ = [("size", ctypes.c_int)]


@dataclasses.dataclass
class Priced:
    price: "Fraction"


@functools.lru_cache(typed=True)
def token(*names, **options):
    return os.urandom(8)


def tally():
    count = 0

    def add():
        nonlocal count
        count += 1

    return add, lambda: count


def with_lock():
    with lock, again, condition:
        return "locked"


def imported_late():
    import stock as module
    from shop.late import SPARE

    return SPARE, module.COUNT


def warned():
    try:
        warnings.warn("soon", FutureWarning, stacklevel=1)
    except FutureWarning:
        return "raised"


SCALE, MISSING, Row = 3, object(), collections.namedtuple("Row", "a b")
NAMES = {Point(1): "one"}
lock, again, condition, local = threading.Lock(), threading.RLock(), threading.Condition(), threading.local()
local.user = "ann"
layout, numbers, waiting = struct.Struct(">h"), itertools.count(5), queue.Queue()
variable = contextvars.ContextVar("variable", default="set")
add, count = tally()
options, wrapper, groups = Options(size=4), Wrapper("text"), collections.defaultdict(lambda: SCALE)
chain = functools.reduce(lambda rest, _: Wrapper(rest), range(300), "end")
pool = concurrent.futures.ThreadPoolExecutor(2)
# No task needs these.
database, listener, lines = sqlite3.connect(":memory:"), socket.socket(), (line for line in "ab")
settings = Options(database=database, level=5, nameless=[cramjam.snappy.decompress, type({}.keys())])

Only().mark, doubling, hub = 5, Doubling(2), Node("hub")
doubling["a"] = 1
hub.links.add(Node("spoke", hub))
path = functools.reduce(lambda rest, name: Node(name, rest), range(10_000), hub)
token(), token("a"), token(1, 2, size=3)
HASHES = [hash(each) for each in ("word", "é€", b"bytes", ("a", 1), frozenset("ab"), "")]
mock.patch("socket.gethostname", lambda: "patched").start()

QUESTIONS = {
    "another module": lambda: (prices.price(2), importlib.resources.files("shop").joinpath("words.txt").read_text()),
    "imports in a function": imported_late,
    "enums": lambda: (Planet.TERRA.density(), Planet((6.0, 2.0)), list(Planet), Rights.READ | Rights.WRITE),
    "keys of the program's class": lambda: (Point(1).name(), hasattr(Point(1), "__dict__")),
    "subclass hooks": lambda: (Plugin.names, Plugin.default().run(), Upper().size, Plugin.__subclasses__()),
    "a metaclass": lambda: (Counted.made, type(Box[str]()).__name__),
    "records": lambda: (dataclasses.asdict(Order("a")), Line("3"), Pair(1), Row(1, 2)._replace(b=3)),
    "attribute wrappers": lambda: (options.size, wrapper.upper(), groups["x"], chain.inner.inner is chain),
    "decorators": lambda: (fibonacci(30), kind(1), kind(""), entered().__enter__()),
    "a shared closure": lambda: (add(), count()),
    "locks": lambda: (with_lock(), local.user, waiting.put(1), waiting.get(), variable.get()),
    "what pickle refuses": lambda: (layout.pack(1), next(numbers)),
    "markers": lambda: ({"a": MISSING}["a"] is MISSING, environ is os.environ, environ["FLAVOUR"]),
    "process settings": lambda: (decimal.Decimal(1) / 3, csv.field_size_limit(), os.umask(0o027), warned()),
    "a changed library": lambda: json.dumps([1, 2]),
    "pickle in a task": lambda: pickle.loads(pickle.dumps(Order("b"))),
    "part of an object": lambda: settings.level,
    "constructors": lambda: (Only().mark, dict(doubling), Header(3).size),
    "graphs": lambda: ([hub in spoke.links for spoke in hub.links], path.name),
    "warm caches": lambda: (token(), token("a"), token(1, 2, size=3), token.cache_info().currsize),
    "hashes": lambda: [hash(each) for each in ("word", "é€", b"bytes", ("a", 1), frozenset("ab"), "")] == HASHES,
    "a patched library": lambda: socket.gethostname(),
    "hints": lambda: typing.get_type_hints(Priced),
    "a pool": lambda: pool.submit(fibonacci, 10).result(),
    "names made at run time": lambda: globals()["SCA" + "LE"],
    "paths": lambda: (os.getcwd(), sys.argv, __file__, __name__),
}

# The last but one sends every global, which would hide a fault in finding the others.
got = [
    answers(lambda _, chosen=chosen: [f"{name}: {ask()!r}" for name, ask in chosen.items()])[0]
    for chosen in (dict(list(QUESTIONS.items())[:-2]), QUESTIONS)
]
here = [f"{name}: {ask()!r}" for name, ask in QUESTIONS.items()]
assert list(map(eval, got)) == [here[:-2], here], [line for line in here if repr(line) not in got[0]]
assert pathlib.Path("imports").read_text() == "."
