from datetime import date, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.formats.db import values
from hadoopy.formats.db.cuts import cut_points
from hadoopy.formats.db.records import Column
from hadoopy.formats.db.writing import RowSink, Spool
from hadoopy.io import Text
from hadoopy.mapreduce.lib.db import DBWritable, ResultSet, SQLException


def holding(value):
    result_set = ResultSet([Column("Price"), Column("price")])
    result_set._row = (value, "second")
    return result_set


@pytest.mark.parametrize(
    ("stored", "getter", "expected"),
    [
        (" 12 ", "getInt", 12),
        (-2.9, "getLong", -2),
        (Decimal("7.5"), "getDouble", 7.5),
        (0.1, "getBigDecimal", Decimal("0.1")),
        (Decimal("1E-7"), "getString", "0.0000001"),
        (5, "getString", "5"),
        ({"a": [1]}, "getString", '{"a": [1]}'),
        ("false", "getBoolean", False),
        (2, "getBoolean", True),
        ("2024-02-29 10:00:00", "getDate", date(2024, 2, 29)),
        ("é", "getBytes", b"\xc3\xa9"),
    ],
)
def test_getters_convert_as_jdbcs_do(stored, getter, expected):
    assert getattr(holding(stored), getter)(1) == getattr(holding(stored), getter)("PRICE") == expected


@pytest.mark.parametrize(
    ("column", "message"), [(0, "no column 0. Counting from 1"), ("cost", "Price, price"), (1, "holds 'free'")]
)
def test_a_wrong_read_says_what_is_there(column, message):
    with pytest.raises(SQLException, match=message):
        holding("free").getInt(column)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda statement: statement.setInt(0, 1), "count from 1 to 2"),
        (lambda statement: statement.setInt(1, 1), "parameter 2 of 2 unset"),
        (lambda statement: statement.setInt(1, 2.5), "'2.5', which is not a whole number"),
        (lambda statement: statement.setLong(1, 2**63), "up to 64 bits"),
        (lambda statement: statement.setString(1, Text(b"caf\xe9")), "not text in UTF-8"),
        (lambda statement: statement.setObject(1, {}), "dict"),
    ],
)
def test_a_wrong_write_is_refused(write, message):
    record = DBWritable()
    record.write = write
    with pytest.raises(SQLException, match=message):
        RowSink("INSERT INTO t VALUES (?,?)", Spool()).put(record, None)


def test_the_key_must_be_a_dbwritable():
    with pytest.raises(TypeError, match="Emit a DBWritable as the key"):
        RowSink("INSERT INTO t VALUES (?)", Spool()).put(Text("a"), DBWritable())


plain = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
special = st.decimals(allow_nan=False) | st.dates() | st.times() | st.datetimes()


@given(st.lists(plain | special | st.sampled_from([UUID(int=5), timedelta(-1, 2, 3), [1, [b"x"]]])))
def test_staged_values_keep_their_value_and_type(row):
    line = values.dump(row)
    assert "\n" not in line
    assert [(type(value), value) for value in values.load(line)] == [(type(value), value) for value in row]


@given(st.data(), st.sampled_from([st.integers(), st.floats(), st.text(), st.dates(), st.datetimes()]))
def test_cut_points_rise(data, kind):
    low, high = sorted([data.draw(kind), data.draw(kind)])
    points = cut_points(low, high, 7)
    assert len(points) < 7
    assert points == sorted(set(points))
