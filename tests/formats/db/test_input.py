import collections
import datetime
import random
import tracemalloc

import pytest

from hadoopy import mapred
from hadoopy.mapred.lib import db as old
from hadoopy.mapreduce import Mapper
from hadoopy.mapreduce.lib.db import DataDrivenDBInputFormat, DBInputFormat, SQLException
from hadoopy.mapreduce.lib.output import FileOutputFormat
from tests.formats.db.reading import Row, job_for, read, records_of


def rows_in(shares):
    return collections.Counter(row for share in shares for _, row in share)


@pytest.fixture
def people(db):
    pick = random.Random(3).choice
    names = [None, "", "ann", "Ann", "ANN", "bob", "Zoë", "o'neil", "?:%s", "张三", "_x", "10", "9"]
    days = [None, *(str(datetime.date(2020, 1, 1) + datetime.timedelta(days)) for days in range(0, 900, 37))]
    rows = [
        (
            *(number, pick([None, -5, 0, 1, 1, 7, 2**62]), pick(names), pick(days)),
            *(pick([None, "0.10", "0.30", "99.99", "-4.50"]), pick([None, 0.1, 0.3, -1e300, 1e300, 2.5])),
            pick([None, "2020-01-01 00:00:00", "2020-01-01 00:00:01.500000", "2031-05-05 12:00:00"]),
        )
        for number in random.Random(4).sample(range(1000), 103)
    ]
    columns = "id INT, n BIGINT, name VARCHAR(20), day DATE, price DECIMAL(6,2), x DOUBLE PRECISION, seen TIMESTAMP"
    db.sql(f"CREATE TABLE people ({columns.replace('TIMESTAMP', 'DATETIME(6)') if db.is_mysql else columns})")
    db.fill("people", rows)
    db.sql("CREATE VIEW names AS SELECT name, n FROM people")
    return db


@pytest.mark.parametrize(
    ("source", "splits"),
    [
        (("people", None, None, "id", "name"), 4),
        (("people", None, None, ["name", "n"]), 4),
        (("people", "name LIKE '%n%' OR name = '?:%s'", "n DESC", "name"), 4),
        (("people", "", "name, n", "*"), 4),
        (("people", None, None, "id", "COALESCE(name, ',')"), 4),
        (("people", None, "random()", "id"), 1),
        (("people", None, None, "DISTINCT name"), 1),
        (("names", None, "name", "name"), 1),
        (("SELECT id, name FROM people ORDER BY n;", "SELECT COUNT(*) FROM people"), 4),
        (("SELECT id FROM people", "SELECT 9"), 4),
        (("SELECT id FROM people", "SELECT 9000"), 4),
        (("SELECT id FROM people", None), 4),
        (("SELECT name FROM people", "SELECT COUNT(*) FROM people"), 1),
        (("SELECT id FROM people ORDER BY id LIMIT 10 -- ten", "SELECT 10"), 1),
    ],
)
def test_every_row_is_read_once_by_position(people, source, splits):
    if people.is_mysql:
        people.sql("ALTER TABLE people ADD PRIMARY KEY (id)")
        source = ["rand()" if part == "random()" else part for part in source]
    shares = read(people, DBInputFormat, 4, *source)
    whole = read(people, DBInputFormat, 1, *source)
    assert len(shares) == splits
    assert rows_in(shares) == rows_in(whole) != {}
    assert [key for share in shares for key, _ in share] == list(range(len(whole[0])))


def test_splits_are_hadoops_and_keep_the_order(people):
    shares = read(people, DBInputFormat, 4, "people", None, "id DESC", "id")
    assert [len(share) for share in shares] == [25, 25, 25, 28]
    assert [row for share in shares for _, row in share] == people.sql("SELECT id FROM people ORDER BY id DESC")


def test_rows_that_move_between_splits_are_still_read_once(people):
    def move():
        people.sql("UPDATE people SET n = n WHERE id % 3 = 0")

    shares = read(people, DBInputFormat, 4, "people", None, None, "id", between_splits=move)
    assert rows_in(shares) == collections.Counter(people.sql("SELECT id FROM people"))


@pytest.mark.parametrize("maps", [1, 3, 17])
@pytest.mark.parametrize("column", ["id", "n", "name", "day", "price", "x", "seen", "id % 7"])
def test_every_row_is_read_once_by_value(people, column, maps):
    shares = read(people, DataDrivenDBInputFormat, maps, "people", "id > 50 OR n = 1", column, "*")
    assert rows_in(shares) == collections.Counter(people.sql("SELECT * FROM people WHERE id > 50 OR n = 1"))
    assert (len(shares) > 1) == (maps > 1)


@pytest.mark.parametrize(
    ("condition", "bounds", "splits"),
    [
        ("$CONDITIONS", "SELECT MIN(p.id), MAX(p.id) FROM people p", 3),
        ("$CONDITIONS", "SELECT MIN(id), MAX(id) FROM people WHERE id BETWEEN 400 AND 500", 3),
        ("$CONDITIONS", "SELECT MIN(id), MAX(id) FROM people WHERE id < 0", 1),
        ("$CONDITIONS", "SELECT 1, 1000", 1),
        ("1=1", "SELECT MIN(id), MAX(id) FROM people", 1),
    ],
)
def test_no_bounding_query_can_lose_or_repeat_a_row(people, condition, bounds, splits):
    query = f"SELECT p.id, ':?%' FROM people p WHERE {condition} AND p.n = 1"
    shares = read(people, DataDrivenDBInputFormat, 3, query, bounds)
    assert rows_in(shares) == collections.Counter(people.sql("SELECT id, ':?%' FROM people WHERE n = 1"))
    assert len(shares) == splits


def test_texts_are_split_rightly_under_any_collation(sqlite):
    sqlite.sql("CREATE TABLE t (name TEXT COLLATE NOCASE)")
    sqlite.fill("t", rows := [(first + second,) for first in "AbCdxYz_" for second in "aZ"])
    assert rows_in(read(sqlite, DataDrivenDBInputFormat, 9, "t", None, "name", "name")) == collections.Counter(rows)


def test_numbered_texts_are_split_evenly(db):
    db.sql("CREATE TABLE t (name TEXT)")
    db.fill("t", [(f"user{number:03d}",) for number in range(1000)])
    sizes = [len(share) for share in read(db, DataDrivenDBInputFormat, 4, "t", None, "name", "name")]
    assert sizes == pytest.approx([250] * 4, abs=2)


@pytest.mark.parametrize("input_format", [DBInputFormat, DataDrivenDBInputFormat])
def test_an_empty_table_gives_no_rows(db, input_format):
    db.sql("CREATE TABLE t (id INT)")
    assert rows_in(read(db, input_format, 3, "t", None, "id", "id")) == {}


def test_rows_are_streamed(db):
    db.sql("CREATE TABLE t (id INT)")
    db.fill("t", [(number,) for number in range(150)])
    job = job_for(db, DBInputFormat, 1, f"SELECT a.id, '{'x' * 1000}' FROM t a, t b", None)
    (split,) = DBInputFormat().getSplits(job)
    tracemalloc.start()
    count = sum(1 for _ in records_of(DBInputFormat, split, job))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 22_500
    assert peak < 5_000_000


@pytest.mark.servers
def test_postgresql_keeps_unfetched_rows_on_the_server(postgresql):
    job = job_for(postgresql, DBInputFormat, 1, "SELECT 1 / (9999 - n) FROM generate_series(1, 9999) n", "SELECT 1")
    records = records_of(DBInputFormat, *DBInputFormat().getSplits(job), job)
    assert next(records) == (0, (0,))
    with pytest.raises(SQLException, match="division by zero"):
        list(records)


@pytest.mark.servers
def test_an_endless_date_in_the_split_column_loses_no_row(postgresql):
    postgresql.sql("CREATE TABLE t AS SELECT * FROM (VALUES (1, DATE '2024-01-01'), (2, 'infinity')) v (id, day)")
    assert rows_in(read(postgresql, DataDrivenDBInputFormat, 2, "t", None, "day", "id")) == {(1,): 1, (2,): 1}


def test_a_wrong_name_is_reported_with_its_statement(people):
    with pytest.raises(SQLException, match=r"(?s)nmae.*The statement was: SELECT nmae FROM people"):
        read(people, DBInputFormat, 2, "people", None, None, "nmae")


def test_the_old_reader_fills_the_callers_objects(people):
    conf = mapred.JobConf(people.conf)
    conf.setNumMapTasks(2)
    old.DBInputFormat.setInput(conf, Row, "people", None, "id", ["id"])
    _, split = conf.getInputFormat().getSplits(conf, 2)
    with conf.getInputFormat().getRecordReader(split, conf, mapred.Reporter.NULL) as reader:
        key, value = reader.createKey(), reader.createValue()
        assert reader.next(key, value)
        assert (key.get(), value.fields, reader.getPos()) == (51, sorted(people.sql("SELECT id FROM people"))[51], 1)


class Keep(Mapper):
    def setup(self, context):
        self.kept = []

    def map(self, key, value, context):
        self.kept.append((key, value))

    def cleanup(self, context):
        for key, value in self.kept:
            context.write(key, value)


def test_a_job_finds_a_relative_file_from_its_tasks_own_folders(sqlite, tmp_path, monkeypatch):
    sqlite.sql("CREATE TABLE t AS SELECT 'a' AS name UNION SELECT 'b' UNION SELECT 'c' UNION SELECT 'd'")
    monkeypatch.chdir(tmp_path)
    sqlite.conf.set("mapreduce.jdbc.url", "sqlite:///my données.db")
    job = job_for(sqlite, DBInputFormat, 2, "t", None, "name", "name")
    job.addCacheFile(__file__)
    job.setMapperClass(Keep)
    job.setNumReduceTasks(0)
    FileOutputFormat.setOutputPath(job, "out")
    assert job.waitForCompletion(False)
    assert [part.read_text() for part in sorted((tmp_path / "out").glob("part*"))] == ["0\ta\n1\tb\n", "2\tc\n3\td\n"]
