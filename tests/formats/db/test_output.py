import os
import re
import signal
from datetime import date, datetime, time
from decimal import Decimal

import pytest

from hadoopy import mapred
from hadoopy.io import IntWritable, NullWritable, Text, Writable
from hadoopy.mapred.lib import db as old
from hadoopy.mapreduce import Job, Mapper, Reducer, TaskAttemptContextImpl, TaskAttemptID
from hadoopy.mapreduce.lib.db import (
    DBInputFormat,
    DBOutputFormat,
    DBWritable,
    PreparedStatement,
    ResultSet,
    SQLException,
    Types,
)
from hadoopy.mapreduce.lib.output import FileOutputCommitter, FileOutputFormat, MultipleOutputs, TextOutputFormat

WORDS = [f"w{number:04d}" for number in range(2500)] + ["'); DROP TABLE counts; --", "?:p1 %s é"]
EXPECTED = sorted((word, 2) for word in WORDS)


class Count(DBWritable, Writable):
    def __init__(self, word="", count=0):
        self.word, self.count = word, count

    def write(self, out):
        if isinstance(out, PreparedStatement):
            out.setString(1, self.word)
            out.setInt(2, self.count)
        else:
            out.writeUTF(self.word)
            out.writeInt(self.count)

    def readFields(self, inp):
        if isinstance(inp, ResultSet):
            self.word, self.count = inp.getString(1), inp.getInt("N")
        else:
            self.word, self.count = inp.readUTF(), inp.readInt()


class Words(Mapper):
    def map(self, key, row, context):
        context.write(row.word, row.count)


class Add(Reducer):
    def reduce(self, word, counts, context):
        context.write(Count(word, sum(count.get() for count in counts)), None)


class DiesOnce(Add):
    def cleanup(self, context):
        if context.getTaskAttemptID().getId() == 0:
            os.kill(os.getpid(), signal.SIGKILL)


class LastFails(Add):
    def cleanup(self, context):
        if context.getTaskAttemptID().getTaskID().getId() == 1:
            raise RuntimeError("no")


class CommitsThenFailsOnce(Add):
    def cleanup(self, context):
        committer = context.getOutputCommitter()
        commit = committer.commitTask
        committer.needsTaskCommit = lambda context: True
        committer.commitTask = lambda context: (commit(context), 1 / context.getTaskAttemptID().getId())


@pytest.fixture
def tables(db):
    db.sql("CREATE TABLE words (word TEXT, n INT)")
    db.fill("words", [(word, 1) for word in WORDS * 2])
    db.sql("CREATE TABLE counts (word VARCHAR(40), n INT)")
    return db


def count_job(db, reducer=Add, settings=None):
    job = Job.getInstance(db.conf)
    for name, value in {"mapreduce.job.maps": "2", "mapreduce.reduce.maxattempts": "2", **(settings or {})}.items():
        job.getConfiguration().set(name, value)
    DBInputFormat.setInput(job, Count, "words", None, None, "word", "n")
    DBOutputFormat.setOutput(job, "counts", "word", "n")
    job.setMapperClass(Words)
    job.setMapOutputKeyClass(Text)
    job.setMapOutputValueClass(IntWritable)
    job.setReducerClass(reducer)
    job.setNumReduceTasks(2)
    return job


def counts(db):
    assert sorted(db.tables()) == ["counts", "words"]
    return sorted(db.sql("SELECT * FROM counts"))


staged = pytest.mark.parametrize("staging", [{}, {"hadoopy.db.staging.prefix": "stage_"}], ids=["files", "table"])


@staged
@pytest.mark.parametrize("reducer", [DiesOnce, CommitsThenFailsOnce])
def test_a_retried_task_writes_no_row_twice(tables, reducer, staging):
    assert count_job(tables, reducer, staging).waitForCompletion(False)
    assert counts(tables) == EXPECTED


@staged
def test_a_failed_job_writes_nothing(tables, staging):
    assert not count_job(tables, LastFails, staging).waitForCompletion(False)
    assert counts(tables) == []


def test_a_refused_row_takes_the_others_with_it(tables, tmp_path):
    tables.sql("CREATE UNIQUE INDEX one_each ON counts (word)")
    tables.sql("INSERT INTO counts VALUES ('w2499', 7)")
    job = count_job(tables)
    FileOutputFormat.setOutputPath(job, tmp_path / "out")
    assert not job.waitForCompletion(False)
    assert re.search("(?i)unique|duplicate", job.getStatus().getFailureInfo())
    assert counts(tables) == [("w2499", 7)]
    assert not (tmp_path / "out").exists()


def test_a_deferred_constraint_fails_the_job_before_its_files_show(tables, tmp_path):
    if tables.engine.name == "sqlite":
        tables.add_options("foreign_keys=on")
    tables.sql("CREATE TABLE known (word VARCHAR(40) PRIMARY KEY)")
    tables.sql("DROP TABLE counts")
    deferred = "" if tables.is_mysql else "DEFERRABLE INITIALLY DEFERRED"
    tables.sql(f"CREATE TABLE counts (word VARCHAR(40), n INT, FOREIGN KEY (word) REFERENCES known (word) {deferred})")
    job = count_job(tables, AlsoToTheSide)
    FileOutputFormat.setOutputPath(job, tmp_path / "out")
    MultipleOutputs.addNamedOutput(job, "rows", DBOutputFormat, Count, NullWritable)
    MultipleOutputs.addNamedOutput(job, "lines", TextOutputFormat, Text, NullWritable)
    assert not job.waitForCompletion(False)
    assert "foreign key" in job.getStatus().getFailureInfo().lower()
    assert tables.sql("SELECT * FROM counts") == []
    assert not (tmp_path / "out").exists()


@pytest.mark.servers
@pytest.mark.parametrize("engine", ["MyISAM", "Aria"])
@pytest.mark.parametrize(("size", "before"), [(40, [("w2499", 7)]), (9, []), (40, [("other", 7)])])
def test_a_table_that_cannot_roll_back_gets_all_rows_or_none(mysql, engine, size, before):
    mysql.sql("CREATE TABLE words (word TEXT, n INT)")
    mysql.fill("words", [(word, 2) for word in WORDS])
    mysql.sql(f"CREATE TABLE counts (word VARCHAR({size}) PRIMARY KEY, n INT) ENGINE={engine}")
    for row in before:
        mysql.fill("counts", [row])
    is_sound = before == [("other", 7)]
    assert count_job(mysql).waitForCompletion(False) == is_sound
    assert counts(mysql) == sorted(before + EXPECTED * is_sound)


def test_staged_rows_that_vanish_fail_the_job(sqlite, tmp_path):
    class Loses(FileOutputCommitter):
        def commitTask(self, context):
            for staged_file in tmp_path.glob("scratch/**/database-rows/*"):
                staged_file.unlink(missing_ok=True)

        def needsTaskCommit(self, context):
            return True

    class Output(DBOutputFormat):
        def getOutputCommitter(self, context):
            return Loses(None, context)

    sqlite.sql("CREATE TABLE words AS SELECT 'a' AS word, 1 AS n")
    sqlite.sql("CREATE TABLE counts (word TEXT, n INT)")
    job = count_job(sqlite, settings={"mapreduce.cluster.local.dir": str(tmp_path / "scratch")})
    job.setOutputFormatClass(Output)
    assert not job.waitForCompletion(False)
    assert "staged 1 batches of rows, and 0 are there" in job.getStatus().getFailureInfo()


class Upsert(DBOutputFormat):
    def constructQuery(self, table, fieldNames):
        insert = super().constructQuery(table, fieldNames).rstrip(";")
        return f"{insert} ON CONFLICT (word) DO UPDATE SET n = {table}.n + excluded.n /* why? */ WHERE '?' = '?'"


class MySqlUpsert(DBOutputFormat):
    def constructQuery(self, table, fieldNames):
        return f"INSERT INTO {table} VALUES (?, 2) ON DUPLICATE KEY UPDATE n = n % 100 + ?"


def test_the_statement_can_be_replaced(tables):
    tables.sql("CREATE UNIQUE INDEX one_each ON counts (word)")
    tables.sql("INSERT INTO counts VALUES ('w2499', 7)")
    job = count_job(tables, settings={"mapreduce.framework.name": "inline"})
    job.setOutputFormatClass(MySqlUpsert if tables.is_mysql else Upsert)
    assert job.waitForCompletion(False)
    assert dict(counts(tables)) == {**dict(EXPECTED), "w2499": 9}


def test_a_wrong_column_is_refused_at_submission(tables):
    job = count_job(tables)
    DBOutputFormat.setOutput(job, "counts", "wrod", "n")
    with pytest.raises(SQLException, match="wrod"):
        job.submit()


class Copy(mapred.Mapper):
    def map(self, key, row, output, reporter):
        output.collect(row, NullWritable.get())


@staged
def test_old_api_maps_may_write_the_table_that_they_read(tables, staging):
    conf = mapred.JobConf(tables.conf)
    for name, value in staging.items():
        conf.set(name, value)
    old.DBInputFormat.setInput(conf, Count, "words", None, "word", "word", "n")
    old.DBOutputFormat.setOutput(conf, "words", 2)
    conf.setMapperClass(Copy)
    conf.setNumMapTasks(4)
    conf.setNumReduceTasks(0)
    mapred.JobClient.runJob(conf)
    assert sorted(tables.sql("SELECT * FROM words")) == sorted((word, 1) for word in WORDS * 4)


class Puller(mapred.MapRunnable):
    def run(self, input, output, reporter):
        key, row = input.createKey(), input.createValue()
        while input.next(key, row):
            output.collect(row, None)


def test_a_map_runner_pulls_rows_and_an_idle_output_folder_allows_a_second_run(tables, tmp_path):
    conf = mapred.JobConf(tables.conf)
    old.DBInputFormat.setInput(conf, Count, "SELECT * FROM words WHERE word = 'w0001'", "SELECT 2")
    old.DBOutputFormat.setOutput(conf, "counts", ["word", "n"])
    mapred.FileOutputFormat.setOutputPath(conf, tmp_path / "unused")
    conf.setMapRunnerClass(Puller)
    conf.setNumReduceTasks(0)
    mapred.JobClient.runJob(conf)
    mapred.JobClient.runJob(conf)
    assert counts(tables) == [("w0001", 1)] * 4


class AlsoToTheSide(Reducer):
    def setup(self, context):
        self.side = MultipleOutputs(context)

    def reduce(self, word, counts, context):
        self.side.write("rows", Count(word, 2), None)
        self.side.write("lines", word, None)

    def cleanup(self, context):
        self.side.close()
        assert context.getTaskAttemptID().getId() > 0


class ToTheSideThenFailsOnce(CommitsThenFailsOnce, AlsoToTheSide):
    reduce = AlsoToTheSide.reduce


class ToAnotherDatabase(Reducer):
    def setup(self, context):
        context.getConfiguration().set("mapreduce.jdbc.url", "jdbc:sqlite:other.db")
        DBOutputFormat().getRecordWriter(context)


def test_a_second_database_is_refused(tables):
    job = count_job(tables, ToAnotherDatabase)
    assert not job.waitForCompletion(False)
    assert "only to the database that its job names" in job.getStatus().getFailureInfo()


@pytest.mark.parametrize("reducer", [AlsoToTheSide, ToTheSideThenFailsOnce])
@pytest.mark.parametrize("main_output", ["database", "files"])
def test_rows_and_files_can_be_written_side_by_side(tables, tmp_path, main_output, reducer):
    job = count_job(tables, reducer)
    if main_output == "files":
        job.setOutputFormatClass(TextOutputFormat)
    FileOutputFormat.setOutputPath(job, tmp_path / "out")
    MultipleOutputs.addNamedOutput(job, "rows", DBOutputFormat, Count, NullWritable)
    MultipleOutputs.addNamedOutput(job, "lines", TextOutputFormat, Text, NullWritable)
    assert job.waitForCompletion(False)
    assert counts(tables) == EXPECTED
    assert sum(len(path.read_bytes().splitlines()) for path in (tmp_path / "out").glob("lines*")) == len(WORDS)


@pytest.mark.servers
def test_spark_workers_share_only_the_database(postgresql, spark_cluster):
    class Row(DBWritable):
        def readFields(self, resultSet):
            self.number = resultSet.getInt(1)

        def write(self, statement):
            statement.setInt(1, self.number)

    class FailsOnce(Mapper):
        def map(self, key, row, context):
            context.write(row, None)

        def cleanup(self, context):
            assert context.getTaskAttemptID().getId() > 0

    postgresql.sql("CREATE TABLE counts (n INT); CREATE TABLE words AS SELECT generate_series(1, 5000) AS n")
    job = Job.getInstance(postgresql.conf)
    spark = {"mapreduce.framework.name": "spark", "spark.master": spark_cluster.url, **spark_cluster.settings}
    for name, value in {"mapreduce.job.maps": "2", **spark}.items():
        job.getConfiguration().set(name, value)
    DBInputFormat.setInput(job, Row, "words", None, None, "n")
    DBOutputFormat.setOutput(job, "counts", "n")
    job.setMapperClass(FailsOnce)
    job.setNumReduceTasks(0)
    assert job.waitForCompletion(False)
    assert counts(postgresql) == [(number,) for number in range(1, 5001)]


SAMPLES = {
    "String": ("TEXT", "é'\n"),
    "Long": ("BIGINT", -(2**63)),
    "Double": ("DOUBLE PRECISION", 0.1),
    "BigDecimal": ("DECIMAL(6,2)", Decimal("12.25")),
    "Boolean": ("BOOLEAN", True),
    "Bytes": ("BYTEA", b"\0\xff"),
    "Date": ("DATE", date(2024, 2, 29)),
    "Time": ("TIME", time(23, 59, 1)),
    "Timestamp": ("TIMESTAMP", datetime(2024, 2, 29, 1, 2, 3, 4)),
}


class EveryType(DBWritable):
    def __init__(self, null=False):
        self.null = null

    def write(self, statement):
        for index, (kind, (_, value)) in enumerate(SAMPLES.items(), 1):
            if self.null:
                statement.setNull(index, Types.VARCHAR)
            else:
                getattr(statement, f"set{kind}")(index, value)

    def readFields(self, resultSet):
        self.read = [(getattr(resultSet, f"get{kind}")(f"a_{kind}"), resultSet.wasNull()) for kind in SAMPLES]


def test_every_type_and_null_comes_back_as_it_was_written(db):
    spelling = {"BYTEA": "BLOB", "TIMESTAMP": "DATETIME(6)"} if db.is_mysql else {}
    columns = (f"a_{kind} {spelling.get(sql, sql)}" for kind, (sql, _) in SAMPLES.items())
    db.sql(f"CREATE TABLE t ({', '.join(columns)})")
    job = Job.getInstance(db.conf)
    DBOutputFormat.setOutput(job, "t", len(SAMPLES))
    DBInputFormat.setInput(job, EveryType, "t", None, None, "*")
    context = TaskAttemptContextImpl(job.getConfiguration(), TaskAttemptID())
    with DBOutputFormat().getRecordWriter(context) as writer:
        writer.write(EveryType(), None)
        writer.write(EveryType(null=True), None)
    with DBInputFormat().createRecordReader(*DBInputFormat().getSplits(job), context) as reader:
        full, empty = (reader.getCurrentValue().read for _ in iter(reader.nextKeyValue, False))
    assert full == [(value, False) for _, value in SAMPLES.values()]
    assert empty == [(value, True) for value in (None, 0, 0.0, None, False, None, None, None, None)]
