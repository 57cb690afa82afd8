"""A batch job writes and counts what the record-by-record job does."""

import gzip
import random
import struct

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy import io
from hadoopy.core._calls import Emitter
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._collector import Collector
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._segments import SegmentWriter
from hadoopy.formats import _lines
from hadoopy.io import IntWritable, LongWritable, Text, WritableComparator, record
from hadoopy.io.writables._values import serializer_for
from hadoopy.mapreduce import BatchMapper, Job, Partitioner, TaskAttemptID, TaskCounter, TaskType
from hadoopy.mapreduce.lib.input import CombineTextInputFormat, KeyValueTextInputFormat, NLineInputFormat
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from hadoopy.testing import MapDriver
from tests.behaviour.kit import Jobs, NewApi, listed, total, words

COUNTERS = [c for c in TaskCounter if c.name.startswith(("MAP_", "COMBINE_", "REDUCE_")) and "MEMORY" not in c.name]
rng = random.Random(1)
PROSE = "".join(f"w{rng.randrange(40)}  naïve\t{'x' * rng.randrange(40)} \n" for _ in range(300)).encode()
FILES = {
    "plain": PROSE,
    "awkward": b"\xef\xbb\xbfa b\r\n\r\n caf\xe9 \rlast",
    "empty": b"",
    "packed.gz": gzip.compress(PROSE),
}


@pytest.fixture
def jobs(tmp_path):
    return make_jobs(tmp_path)


def make_jobs(folder):
    folder.mkdir(exist_ok=True)
    return Jobs(NewApi(), "inline", {"mapreduce.framework.name": "inline"}, folder)


def batch_mapper(function):
    return type("Batches", (BatchMapper,), {"mapBatch": lambda self, batch, context: function(batch, context)})


class Words(BatchMapper):
    def mapBatch(self, batch, context):
        found = pc.ascii_split_whitespace(batch["line"]).flatten()
        context.writeBatch(found.filter(pc.binary_length(found).cast("bool")), 1)


class ByLength(Partitioner):
    def getPartition(self, key, value, numPartitions):
        return (key.getLength() + value.get()) % numPartitions


@pytest.mark.parametrize(
    "parts",
    [
        {"reduces": 0},
        {"reduces": 3, "reducer": listed},
        {"reduces": 3, "combiner": total, "reducer": total},
        {"reduces": 2, "combiner": IntSumReducer, "reducer": total, "partitioner": ByLength},
        {"input_format": CombineTextInputFormat, "reducer": total},
    ],
    ids=["map only", "no combiner", "combiner", "partitioner", "combined splits"],
)
def test_word_count_in_batches_equals_word_count_by_record(tmp_path, monkeypatch, parts):
    monkeypatch.setattr(_lines, "BATCH_BYTES", 1000)
    splits = {"mapreduce.input.fileinputformat.split.maxsize": 4000}
    by_record = make_jobs(tmp_path / "a").run(FILES, splits, mapper=words, **parts)
    by_batch = make_jobs(tmp_path / "b").run(FILES, splits, mapper=Words, **parts)
    assert by_batch.parts == by_record.parts
    assert [by_batch.counter(name) for name in COUNTERS] == [by_record.counter(name) for name in COUNTERS]


def test_a_retry_leaves_nothing_of_the_batches_before_it(jobs):
    class FailsOnce(Words):
        def cleanup(self, context):
            assert context.getTaskAttemptID().getId()

    outcome = jobs.run({"a": "x y x\n"}, mapper=FailsOnce, reducer=total)
    assert (outcome.text, outcome.counter(TaskCounter.MAP_OUTPUT_RECORDS)) == ("x\t2\ny\t1\n", 3)


def test_a_failure_names_the_batch(jobs):
    assert "a, the batch from byte 0" in jobs.run({"a": "x\ny\n"}, mapper=batch_mapper(lambda *_: 1 / 0)).failure


def test_a_batch_that_is_kept_stays_as_it_was(jobs, monkeypatch):
    monkeypatch.setattr(_lines, "BATCH_BYTES", 1)
    kept = []
    assert not jobs.run({"a": "x\ny\n"}, mapper=batch_mapper(lambda batch, _: kept.append(batch))).text
    assert [batch.to_pydict() for batch in kept] == [{"line": ["x"]}, {"line": ["y"]}]


def test_keyed_lines_have_two_columns(jobs):
    swap = batch_mapper(lambda batch, context: context.writeBatch(batch["value"], batch["key"]))
    assert (
        jobs.run({"a": "k\tv\tw\nbare\n"}, mapper=swap, input_format=KeyValueTextInputFormat, reduces=0).text
        == "v\tw\tk\n\tbare\n"
    )


def test_any_text_input_will_do(jobs):
    assert (
        jobs.run({"a": "x\ny x\n"}, mapper=Words, input_format=NLineInputFormat, reducer=total).text == "x\t2\ny\t1\n"
    )


def test_the_test_drivers_run_a_batch_mapper():
    driver = MapDriver(Words()).withInput(LongWritable(0), Text("a b")).withInput(LongWritable(4), Text("a"))
    assert driver.run() == [("a", 1), ("b", 1), ("a", 1)]


def collected(write, key_class=Text, value_class=IntWritable):
    """The sorted bytes that a collector makes of what `write` emits."""
    keys, values, blocks = serializer_for(key_class, is_key=True), serializer_for(value_class), []
    writer = SegmentWriter(blocks.append, keys, values)
    ordering = Ordering(WritableComparator.get(key_class), keys)
    collector = Collector(ordering, values, None, 1, 1 << 20, lambda runs: writer.copy(runs[0][1]))
    job = Job.getInstance()
    job.setMapOutputValueClass(value_class)
    write(Emitter(Task(job.getConfiguration(), TaskAttemptID("job", 1, TaskType.MAP, 0, 0)), collector))
    collector.close()
    writer.flush()
    return blocks, collector.records, collector.output_bytes


def result_of(write, cls):
    try:
        return collected(write, value_class=cls)
    except (TypeError, ValueError) as error:
        return type(error), str(error)


def arrays(kind, items):
    return st.lists(items, min_size=1, max_size=5).map(lambda found: pa.array(found, kind))


WIDTHS = (8, 16, 32, 64)
columns = st.one_of(
    *(arrays(f"int{bits}", st.integers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)) for bits in WIDTHS),
    *(arrays(f"uint{bits}", st.integers(0, 2**bits - 1)) for bits in WIDTHS),
    *(arrays(kind, st.text(max_size=40)) for kind in ("string", "large_string", pa.string_view())),
    *(arrays(kind, st.binary(max_size=40)) for kind in ("binary", "large_binary")),
    arrays("float32", st.floats(width=32)),
    arrays("float64", st.floats()),
    arrays("bool", st.booleans()),
    arrays("int32", st.none() | st.just(1)),
    arrays("string", st.text("ab", max_size=1)).map(pa.Array.dictionary_encode),
)
CLASSES = [
    getattr(io, f"{name}Writable")
    for name in ["Int", "Long", "VInt", "VLong", "Short", "Float", "Double", "Boolean", "Bytes", "Null"]
]


@pytest.mark.fuzz
@given(columns, st.integers(0, 2))
def test_a_column_is_written_or_refused_as_its_items_are(column, offset):
    column = column[offset:]
    for cls in [Text, *CLASSES]:
        by_record = result_of(lambda out: [out.write("k", item) for item in column.to_pylist()], cls)
        assert result_of(lambda out: out.writeBatch("k", column), cls) == by_record


@pytest.mark.fuzz
@given(st.lists(st.integers(-3, 70) | st.integers(-(2**31), 2**31 - 1), min_size=1, max_size=4))
def test_offsets_that_leave_an_arrays_memory_are_refused(inner):
    offsets = [0, *inner, 40]
    buffers = [None, pa.py_buffer(struct.pack(f"{len(offsets)}i", *offsets)), pa.py_buffer(bytes(40))]
    column = pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)
    outcome = result_of(lambda out: out.writeBatch(column, 1), IntWritable)
    assert (outcome[0] is ValueError) == (offsets != sorted(offsets))


@pytest.mark.parametrize(
    "make",
    [
        np.array,
        lambda items: np.array(items, object),
        lambda items: np.repeat(items, 2)[::2],
        lambda items: np.array(items).astype(np.array(items).dtype.newbyteorder(">")),
        lambda items: pa.chunked_array([items[:1], items[1:]]),
        pd.Series,
        pd.Index,
        list,
    ],
)
def test_columns_come_in_many_forms(make):
    expected = collected(lambda out: (out.write("b", 1), out.write("é", -2), out.write("b", 3)))
    assert collected(lambda out: out.writeBatch(make(["b", "é", "b"]), make([1, -2, 3]))) == expected


@pytest.mark.parametrize("scalar", [7, np.int8(7), np.array(7), pa.scalar(7), IntWritable(7)], ids=repr)
def test_a_scalar_stands_for_a_column(scalar):
    keys = pa.array(["a", "b"])
    assert collected(lambda out: out.writeBatch(keys, scalar)) == collected(lambda out: out.writeBatch(keys, [7, 7]))


def test_a_table_is_a_column_of_tuples_records_or_dicts():
    @record
    class Sale:
        city: str
        year: int

    table = pa.table({"city": ["Oslo"], "year": [2020]})
    for cls, item in [(tuple, ("Oslo", 2020)), (Sale, Sale("Oslo", 2020)), (dict, {"city": "Oslo", "year": 2020})]:
        expected = collected(lambda out, item=item: out.write("k", item), Text, cls)
        assert collected(lambda out: out.writeBatch("k", table), Text, cls) == expected
        assert collected(lambda out: out.writeBatch("k", table.to_pandas()), Text, cls) == expected


def test_a_matrix_is_a_column_of_arrays():
    matrix = np.arange(4.0).reshape(2, 2)
    expected = collected(lambda out: [out.write("k", row) for row in matrix], Text, np.ndarray)
    for column in (matrix, pa.array(matrix.tolist())):
        assert collected(lambda out, column=column: out.writeBatch("k", column), Text, np.ndarray) == expected


def test_text_output_prints_columns_as_it_prints_their_items(jobs):
    def emit(key, value, task):
        for column in (np.float32([0.1]), np.array([1e7]), np.array([True]), np.uint64([2**63]), pa.array([None, "x"])):
            task.write.__self__.writeBatch("k", column)

    assert (
        jobs.run({"a": "x\n"}, mapper=emit, reduces=0).text
        == "k\t0.1\nk\t1.0E7\nk\ttrue\nk\t9223372036854775808\nk\nk\tx\n"
    )


def test_columns_must_be_of_one_length():
    with pytest.raises(ValueError, match="2 keys and 1 values"):
        collected(lambda out: out.writeBatch(["a", "b"], np.array([1])))
    with pytest.raises(TypeError, match="call write"):
        collected(lambda out: out.writeBatch("a", 1))
