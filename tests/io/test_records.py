import pickle
import subprocess
import sys
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy import mapred, mapreduce
from hadoopy.io import (
    BooleanWritable,
    BytesWritable,
    DoubleWritable,
    FloatWritable,
    IntWritable,
    LongWritable,
    Text,
    VIntWritable,
    WritableComparable,
    WritableComparator,
    WritableUtils,
    field,
    record,
)
from hadoopy.io.writables._serializer import Serializer, to_bytes
from hadoopy.io.writables._writable import to_string
from hadoopy.io.writables.comparators import compare_objects, comparison_of
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import hashCode


@record
class Reading:
    city: str
    degrees: IntWritable = field(descending=True)

    FREEZING: ClassVar[int] = 0

    def is_frosty(self):
        return self.degrees < self.FREEZING


@record
class Everything(WritableComparable):
    text: str = "default"
    whole: int = field(default=7)
    real: float
    flag: bool
    data: bytes
    single: FloatWritable
    small: "VIntWritable"


READINGS = st.lists(st.builds(Reading, st.text("a\0é", max_size=2), st.integers(-3, 3)), max_size=20)


def test_a_record_is_written_hashed_and_printed_like_its_fields_in_turn():
    item = Everything("é", -1, 1e7, True, b"\1", 0.1, 300)
    cells = [Text("é"), LongWritable(-1), DoubleWritable(1e7), BooleanWritable(True), BytesWritable(b"\1")]
    cells += [FloatWritable(0.1), VIntWritable(300)]
    assert to_bytes(item) == WritableUtils.toByteArray(*cells)
    assert item.hashCode() == hashCode(cells)
    assert str(item) == to_string(item) == "é\t-1\t1.0E7\ttrue\t01\t0.1\t300"
    assert WritableUtils.clone(item) == pickle.loads(pickle.dumps(item)) == item != Everything()


def test_fields_are_plain_values_with_defaults():
    item = Everything(flag=True)
    assert (item.text, item.whole, item.real, item.flag, item.data) == ("default", 7, 0.0, True, b"")
    reading = Reading(Text("Oslo"), IntWritable(3))
    reading.degrees -= 5
    assert (repr(reading), reading.is_frosty()) == ("Reading(city='Oslo', degrees=-2)", True)


def test_a_wrong_value_fails_where_it_is_set_and_names_the_field():
    with pytest.raises(OverflowError, match="field degrees.*LongWritable"):
        Reading("Sun", 2**31)
    with pytest.raises(TypeError, match="field city"):
        Reading().city = 5
    with pytest.raises(TypeError, match="no field town"):
        Reading(town="Oslo")
    with pytest.raises(AttributeError):
        Reading().degres = 5


@given(READINGS)
def test_the_native_order_is_that_of_compare_to(readings):
    how, order = comparison_of(WritableComparator.get(Reading), Serializer(Reading))
    expected = sorted(readings, key=lambda reading: (reading.city.encode(), -reading.degrees))
    assert how == "native"
    assert sorted(readings) == sorted(readings, key=lambda reading: order.sort_key(to_bytes(reading))) == expected


@pytest.mark.parametrize(
    ("names", "expected"), [(["city"], -1), (["-city"], 1), (["degrees"], 1), (["+degrees", "-city"], -1)]
)
def test_a_comparator_goes_by_the_named_fields(names, expected):
    comparator, a, b = Reading.comparator(*names)(), Reading("a", 1), Reading("b", 2)
    order = comparison_of(comparator, Serializer(Reading))[1]
    assert comparator.compare(a, b) == compare_objects(comparator, a, b) == expected
    assert (order.sort_key(to_bytes(a)) < order.sort_key(to_bytes(b))) == (expected < 0)


def test_a_partitioner_hashes_the_named_fields():
    partitioner = Reading.partitioner("city")()
    for city in ("Oslo", "Reykjavík"):
        assert partitioner.getPartition(Reading(city, 4), None, 7) == (Text(city).hashCode() & 0x7FFFFFFF) % 7
    with pytest.raises(ValueError, match="city, degrees"):
        Reading.partitioner("town")


def test_a_records_own_methods_take_effect_and_may_call_super():
    @record
    class Reversed:
        name: str

        def compareTo(self, other):
            return -super().compareTo(other)

        def toString(self):
            return f"({super().toString()})"

    assert comparison_of(WritableComparator.get(Reversed), Serializer(Reversed))[0] == "objects"
    assert [to_string(item) for item in sorted([Reversed("a"), Reversed("b")])] == ["(b)", "(a)"]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "declares no fields"),
        ({"__annotations__": {"tags": list}}, "tags cannot be"),
        ({"__annotations__": {"write": str}}, "would hide a method"),
        ({"size": field()}, "size needs a type"),
    ],
)
def test_a_bad_declaration_is_refused(members, message):
    with pytest.raises(TypeError, match=message):
        record(type("Bad", (), members))


@pytest.mark.servers
def test_a_record_class_can_be_shipped_to_another_process():
    import cloudpickle

    @record
    class Local:
        name: str
        size: int = field(descending=True)

    shipped = cloudpickle.dumps((Local("a", 1), Local.comparator("size"), Local.partitioner("name")))
    program = """import pickle, sys
item, comparator, partitioner = pickle.load(sys.stdin.buffer)
print(item, comparator().compare(item, type(item)("a", 2)), partitioner().getPartition(item, None, 1000))"""
    assert subprocess.check_output([sys.executable, "-c", program], input=shipped) == b"a\t1 1 128\n"


class ParseReading(mapreduce.Mapper):
    def map(self, key, value, context):
        city, degrees = value.toString().split()
        context.write(Reading(city, int(degrees)), int(degrees))


class ListDegrees(mapreduce.Reducer):
    def reduce(self, key, values, context):
        context.write(key.city, " ".join(map(str, values)))


@pytest.mark.parametrize("api", ["old", "new"])
def test_a_secondary_sort_partitions_and_groups_by_named_fields(api, tmp_path):
    cities = ["Oslo", "Lima", "Reykjavík", "Pune", "Kyiv"]
    (tmp_path / "in").write_text("".join(f"{city} {n}\n" for n in (2, -7, 30) for city in cities), "utf-8")
    job = mapred.JobConf() if api == "old" else mapreduce.Job.getInstance()
    job.setMapperClass(ParseReading)
    job.setReducerClass(ListDegrees)
    job.setMapOutputKeyClass(Reading)
    job.setMapOutputValueClass(IntWritable)
    job.setNumReduceTasks(3)
    job.setPartitionerClass(Reading.partitioner("city"))
    if api == "old":
        job.setOutputValueGroupingComparator(Reading.comparator("city"))
        mapred.FileInputFormat.addInputPath(job, tmp_path / "in")
        mapred.FileOutputFormat.setOutputPath(job, tmp_path / "out")
        mapred.JobClient.runJob(job)
    else:
        job.setGroupingComparatorClass(Reading.comparator("city"))
        FileInputFormat.addInputPath(job, tmp_path / "in")
        FileOutputFormat.setOutputPath(job, tmp_path / "out")
        assert job.waitForCompletion(False)
    expected = ["", "", ""]
    for city in sorted(cities):
        expected[(Text(city).hashCode() & 0x7FFFFFFF) % 3] += f"{city}\t30 2 -7\n"
    assert [part.read_text("utf-8") for part in sorted((tmp_path / "out").glob("part-*"))] == expected
