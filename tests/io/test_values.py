"""Python's own values as the shuffle writes, reads, orders and hashes them."""

import collections
import contextlib
import datetime as dt
import subprocess
import sys
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.io import BytesWritable, DoubleWritable, IntWritable, LongWritable, MapWritable, NullWritable, Text
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._values import TUPLE_ORDER, compare_tuples, serializer_for, tuple_hash
from hadoopy.io.writables._writable import to_string

pytestmark = pytest.mark.fuzz

KEYS, LISTS, ARRAYS = serializer_for(tuple, is_key=True), serializer_for(list), serializer_for(np.ndarray)
OSLO = ZoneInfo("Europe/Oslo")
zones = st.sampled_from([dt.UTC, dt.timezone(dt.timedelta(hours=-3, seconds=7))])
# Neighbours of a power of two, where doubles and whole numbers part ways.
edges = st.builds(
    lambda sign, power, step: sign * (2**power + step),
    st.sampled_from([1, -1]),
    st.sampled_from([0, 53, 63, 64, 1024]),
    st.integers(-3, 3),
)
numbers = st.one_of(
    st.booleans(),
    st.integers(),
    edges,
    edges.map(Decimal),
    st.floats(allow_nan=False),
    st.decimals(allow_nan=False),
    edges.filter(lambda number: abs(number) < 2**100).map(float),
    st.sampled_from([0.1, Decimal("0.1"), Decimal("0.10"), Decimal("-1E-400")]),
)
KINDS = [
    numbers,
    st.text("\0a\xff\U0001f600", max_size=3),
    st.binary(max_size=2),
    st.dates(),
    st.datetimes(),
    st.datetimes(timezones=zones),
    st.times(),
    st.timedeltas(),
    st.uuids(),
    st.lists(st.integers(0, 1), max_size=2).map(tuple),
]
scalars = st.one_of(st.none(), *KINDS, st.times(timezones=zones))
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2) | st.dates(), inner, max_size=3),
    max_leaves=6,
)


def crossed(item):
    return LISTS.loads(LISTS.dumps([item]))[0]


@given(values)
def test_a_value_comes_back_as_it_was(value):
    assert repr(crossed(value)) == repr(value)


@given(
    st.sampled_from([*KINDS, numbers, numbers]).flatmap(
        lambda kind: st.lists(st.tuples(kind, st.integers(0, 1)), min_size=2, max_size=8)
    )
)
def test_tuples_sort_and_tie_as_in_python(keys):
    for a, b in zip(keys, keys[1:] + keys[:1], strict=True):
        assert compare_tuples(a, b) == (a > b) - (a < b)
        assert a != b or tuple_hash(a) == tuple_hash(b)


def test_fields_that_python_cannot_compare_still_have_an_order():
    nan = float("nan")
    keys = [(), (None,), (None, 1), (-1,), (float("inf"),), (nan,), ("",), (b"",), ((),), (dt.date.min,)]
    ranks = [TUPLE_ORDER.sort_key(KEYS.dumps(key)) for key in keys]
    assert ranks == sorted(set(ranks))
    assert compare_tuples((nan,), (Decimal("NaN"),)) == 0


def test_a_tuples_hash_is_the_same_in_another_process():
    code = "from hadoopy.io.writables._values import tuple_hash; print(tuple_hash(('a', None, 1.5, (b'x',))))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == tuple_hash(("a", None, 1.5, (b"x",)))


@pytest.mark.parametrize("reducers", [2, 3, 8, 31])
def test_regular_keys_spread_evenly(reducers):
    counts = collections.Counter((tuple_hash(("k", 8 * n)) & 0x7FFFFFFF) % reducers for n in range(200 * reducers))
    assert len(counts) == reducers and max(counts.values()) < 260


@pytest.mark.parametrize(
    "value",
    [
        dt.datetime(2024, 10, 27, 2, 30, tzinfo=OSLO, fold=1),
        dt.datetime.min.replace(tzinfo=dt.timezone(dt.timedelta(hours=5))),
        pd.Timestamp("2024-10-27 00:30:00.000000001", tz="UTC"),
        pd.Timestamp("1960-01-01 00:00:00.000000999"),
        pd.Timedelta(-1, "ns"),
        {1, 2},
        {frozenset([1]): "caf\udce9"},
        -0.0,
        Decimal("1.50"),
    ],
    ids=repr,
)
def test_so_does_an_awkward_one(value):
    assert repr(crossed(value)) == repr(value)


def test_stand_ins_come_back_as_the_plain_values():
    given = [
        np.int64(3),
        np.uint64(2**63),
        np.float32(0.5),
        np.True_,
        np.str_("a"),
        np.datetime64("2020-01-02"),
        pd.NaT,
    ]
    assert repr(crossed(given)) == repr([3, 2**63, 0.5, True, "a", dt.date(2020, 1, 2), None])
    given = [
        Text("a"),
        LongWritable(1),
        BytesWritable(b"x"),
        NullWritable.get(),
        collections.Counter("a"),
        MapWritable({1: 2}),
    ]
    assert repr(crossed(given)) == repr(["a", 1, b"x", None, {"a": 1}, {1: 2}])
    assert crossed(np.datetime64(1, "ns")) == pd.Timestamp(1)


@pytest.mark.parametrize(
    "array",
    [
        np.arange(24, dtype=">i2").reshape(2, 3, 4)[:, ::2].T,
        np.array(1.5),
        np.zeros((0, 3)),
        np.array(["a", "bcd"]),
        np.array([1, 2], "datetime64[ns]"),
        np.array([(1, [2.0, 3.0])], [("a", "u1"), ("b", "f4", (2,))]),
        np.array([[{"a": 1}, None], [(1, 2), "x"]], object),
    ],
    ids=lambda array: str(array.dtype),
)
def test_an_array_keeps_its_type_and_shape_and_can_be_changed(array):
    back = ARRAYS.loads(ARRAYS.dumps(array))
    assert (back.dtype, back.shape) == (array.dtype, array.shape) and (back == array).all()
    assert back.flags.writeable


def test_what_cannot_cross_whole_is_refused():
    loop = []
    loop.append(loop)
    for item, message in [(loop, "holds itself"), (object(), "cannot cross"), (np.ma.array([1], mask=[1]), "mask")]:
        with pytest.raises((TypeError, ValueError), match=message):
            crossed(item)
    with pytest.raises(TypeError, match="a key cannot hold a dict"):
        KEYS.dumps((1, {}))


@given(
    values | st.just(np.arange(3)),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 25) | st.integers(0, 255)), max_size=3),
    st.integers(0, 2),
)
def test_damaged_bytes_are_an_error_or_some_value_and_never_a_crash(value, damage, cut):
    data = bytearray(LISTS.dumps([value]))
    for place, byte in damage:
        data[place % len(data)] = byte
    for read in (LISTS.loads, TUPLE_ORDER.sort_key):
        with contextlib.suppress(OSError, ValueError, TypeError, ArithmeticError, LookupError):
            assert read(bytes(data[: len(data) - cut])) is not NotImplemented


def test_deep_damage_does_not_exhaust_the_stack():
    for read in (LISTS.loads, TUPLE_ORDER.sort_key):
        with pytest.raises(OSError, match="too deep"):
            read(LISTS.dumps([0])[:2] * 100_000)


def test_numpys_scalars_do_where_pythons_do():
    for cls, item in [(IntWritable, np.int64(3)), (LongWritable, np.float32(3)), (DoubleWritable, np.uint8(3))]:
        assert Serializer(cls).coerce(item) == cls(item) == cls(3)
    assert MapWritable({np.int8(1): np.True_}) == MapWritable({1: True})
    for cls, item in [
        (IntWritable, np.int64(2**31)),
        (IntWritable, np.float32(2.5)),
        (DoubleWritable, np.int64(2**53 + 1)),
    ]:
        with pytest.raises(ValueError):
            Serializer(cls).coerce(item)


def test_nothing_is_cut_short_or_wrapped_in_text():
    long = list(range(2000))
    for item in (np.array(long), pd.Index(long)):
        assert to_string(item) == str(long)
    assert to_string({"a": (np.array([long, long]), np.float64(1 / 3))}) == str({"a": ([long, long], 1 / 3)})
    assert to_string(pd.Series(long)) == str(dict(enumerate(long)))
    assert to_string(np.array([1], "datetime64[ns]")) == "['1970-01-01T00:00:00.000000001']"
    assert [to_string(item) for item in (np.True_, np.float32(0.1), np.int8(3), np.float64(1e7))] == [
        "true",
        "0.1",
        "3",
        "1.0E7",
    ]
    loop = [1]
    loop += [[loop], [loop]]
    assert to_string(loop) == str(loop)
    assert to_string(pd.Timestamp("2020-01-02")) == "2020-01-02 00:00:00"
