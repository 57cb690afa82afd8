"""Each getter on each column type, beside the real JDBC drivers."""

import math
import struct
import subprocess
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from hadoopy.mapreduce.lib.db import DBConfiguration, DBInputFormat, DBWritable, SQLException
from tests.formats.db import columns
from tests.formats.db.reading import job_for
from tests.oracle.toolchain import compile_java, jars

LIGHT_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
pytestmark = pytest.mark.servers
REFUSED = "!"


def in_utc(moment):
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def milliseconds(time):
    return (in_utc(datetime.combine(date(1970, 1, 1), time)) - datetime(1970, 1, 1)) // timedelta(milliseconds=1)


# In the order of Getters.java: how to make our answer comparable, and how to read the driver's.
GETTERS = {
    "getString": (lambda text: text.encode(errors="surrogateescape").decode(errors="replace").encode().hex(), str),
    "getLong": (int, int),
    "getDouble": (repr, lambda text: repr(float(text))),
    "getFloat": (lambda number: struct.pack("f", number), lambda text: struct.pack("f", float(text))),
    "getBigDecimal": (Decimal.as_tuple, lambda text: Decimal(text).as_tuple()),
    "getBoolean": (bool, "true".__eq__),
    "getBytes": (bytes.hex, str),
    "getDate": (str, str),
    "getTime": (milliseconds, int),
    "getTimestamp": (in_utc, lambda text: datetime.fromisoformat(text) if text[4] == "-" else text),
}


class Keeps(DBWritable):
    def readFields(self, resultSet):
        self.row = resultSet


def row_of(db, query):
    job = job_for(db, DBInputFormat, 1, query, "SELECT 1")
    DBConfiguration(job.getConfiguration()).setInputClass(Keeps)
    with DBInputFormat().createRecordReader(DBInputFormat.DBInputSplit(last=True), job) as reader:
        assert reader.nextKeyValue()
        return reader.getCurrentValue().row


def differences(db, values_by_type):
    """Where the driver answers, and we answer otherwise or refuse."""
    cases = [(kind, value) for kind, values in values_by_type.items() for value in values]
    with db.engine.connect() as connection:
        for number, (kind, value) in enumerate(cases):
            for statement in (f"CREATE TABLE t{number} (v {kind})", f"INSERT INTO t{number} VALUES ({value})"):
                connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
    tables = [f"t{number}" for number in range(len(cases))]
    account = [db.conf.get(f"mapreduce.jdbc.{name}") for name in ("url", "username", "password")]
    classes = f"{compile_java(Path(__file__).with_name('Getters.java'))}:{jars()}"
    theirs = subprocess.check_output(
        ["java", *LIGHT_JVM, "-cp", classes, "Getters", *account, *tables], text=True
    ).splitlines()
    row = row_of(db, f"SELECT {', '.join(f'(SELECT v FROM {table})' for table in tables)}") if not db.is_mysql else None
    found = {}
    for number, (case, line) in enumerate(zip(cases, theirs, strict=True)):
        own, column = (row, number + 1) if row else (row_of(db, f"SELECT v FROM t{number}"), 1)
        for (getter, (comparable, parse)), expected in zip(GETTERS.items(), line.split("|"), strict=True):
            try:
                answer = getattr(own, getter)(column)
            except SQLException:
                if expected != REFUSED:
                    found.setdefault(case, {})[getter] = REFUSED
                continue
            if expected != REFUSED and (None if answer is None else comparable(answer)) != (
                None if expected == "null" else parse(expected)
            ):
                found.setdefault(case, {})[getter] = answer
    return found


def refused(*getters):
    return dict.fromkeys(getters, REFUSED)


@pytest.mark.hadoop
def test_postgresqls_getters_agree_with_its_driver(postgresql):
    for statement in columns.POSTGRESQL_TYPES:
        postgresql.sql(statement)
    postgresql.add_options("options=-cTimeZone%3DUTC")
    # Python has no such dates, and no time of day from 24:00 on.
    assert differences(postgresql, columns.POSTGRESQL) == {
        ("date", "'infinity'"): refused("getDate", "getTimestamp"),
        ("date", "'0044-03-15 BC'"): refused("getDate", "getTime", "getTimestamp"),
        ("timestamp", "'infinity'"): refused("getDate", "getTimestamp"),
        ("time", "'24:00:00'"): refused("getTime", "getTimestamp"),
        ("interval", "'26 hours'"): refused("getTime", "getTimestamp"),
    }


@pytest.mark.hadoop
def test_mariadbs_getters_agree_with_its_driver(mysql):
    found = differences(mysql, columns.MARIADB)
    # The driver takes any text but 0 for true, and makes dates of texts such as ::1.
    for (kind, value), answers in list(found.items()):
        if kind.startswith(("char", "varchar", "text", "binary", "enum", "set", "json", "inet6")):
            answers = {getter: answer for getter, answer in found.pop((kind, value)).items() if answer != REFUSED}
            found |= {(kind, value): answers} if answers else {}
    # Each other difference is a value that the driver changes, or that Python's type cannot hold.
    assert found == {
        ("decimal(30,7)", "0.0000001"): {"getBoolean": True},
        ("bit(64)", "18446744073709551615"): {"getLong": 2**64 - 1, "getBigDecimal": 2**64 - 1},
        ("varchar(30)", "'false'"): {"getBoolean": False},
        ("varchar(30)", "'10:11:12'"): {"getTimestamp": datetime(1970, 1, 1, 10, 11, 12)},
        ("date", "'2024-00-00'"): refused("getDate"),
        ("time", "'26:00:00'"): refused("getTime", "getTimestamp"),
        ("time", "'-00:00:01'"): refused("getTime"),
        ("time", "'838:59:59'"): refused("getTime", "getTimestamp"),
        ("year", "0"): {"getBoolean": False, "getTimestamp": REFUSED},
    }


def test_postgresqls_objects_keep_their_values(postgresql):
    expected = {
        "'12345678901234567.89'::jsonb": "12345678901234567.89",
        "'\"abc\"'::json": '"abc"',
        "'null'::json": "null",
        "'1 year 1 mon'::interval": "1 year 1 mon",
        "'{1 mon}'::interval[]": ["1 mon"],
        "'{1,NULL}'::int[]": [1, None],
        "B'0'": False,
        "'\\x00ff'::bytea": b"\0\xff",
        "'-Infinity'::float8": -math.inf,
        "1.10": Decimal("1.10"),
    }
    row = row_of(postgresql, f"SELECT {', '.join(expected)}, 'infinity'::date")
    assert [row.getObject(column) for column in range(1, len(expected) + 1)] == list(expected.values())
    with pytest.raises(SQLException, match="holds 'infinity'.*getString gives it"):
        row.getObject(len(expected) + 1)


def test_mariadbs_objects_keep_their_values(mysql):
    mysql.sql("CREATE TABLE t (a BIT(1), b BIT(8), c TIME, d YEAR, e DATE, f DECIMAL(3,2), g BLOB)")
    mysql.sql("INSERT INTO t VALUES (0, 49, '-26:00:00', 2024, '2024-02-29', 1.1, '1')")
    row = row_of(mysql, "SELECT * FROM t")
    expected = [False, b"1", timedelta(hours=-26), 2024, date(2024, 2, 29), Decimal("1.10"), b"1"]
    assert [row.getObject(column) for column in range(1, 8)] == expected


@pytest.mark.parametrize(
    ("behavior", "expected"), [("convertToNull", None), ("CONVERT_TO_NULL", None), ("round", date.min)]
)
def test_zero_dates_read_as_the_url_says(mysql, behavior, expected):
    mysql.sql("CREATE TABLE t AS SELECT DATE '0000-00-00' AS v")
    mysql.add_options(f"zeroDateTimeBehavior={behavior}")
    row = row_of(mysql, "SELECT v FROM t")
    assert (row.getDate(1), row.wasNull()) == (expected, expected is None)
    mysql.add_options("zeroDateTimeBehavior=exception")
    with pytest.raises(SQLException, match="holds '0000-00-00'"):
        row_of(mysql, "SELECT v FROM t").getDate(1)
