import gzip
import os
import traceback

import pytest

from hadoopy import mapred
from hadoopy.conf import Configuration
from hadoopy.io import ArrayWritable, FloatWritable, IntWritable, LongWritable, NullWritable, Text
from hadoopy.mapreduce import Job, Mapper, Partitioner, Reducer, TaskCounter
from hadoopy.mapreduce.lib.input import KeyValueTextInputFormat
from hadoopy.mapreduce.lib.output import MultipleOutputs
from hadoopy.testing import MapDriver, MapReduceDriver, Pair, ReduceDriver, run_job
from tests.testing.parts import ByCity, ListReadings, OldSum, OldWords, Reading, Readings, Seen, Sum, Words

pytestmark = pytest.mark.filterwarnings("error::hadoopy.testing.ValueOrderWarning")


def failure_of(driver, *arguments):
    with pytest.raises(AssertionError) as caught:
        driver.runTest(*arguments)
    return str(caught.value).splitlines()


@pytest.mark.parametrize("mapper", [Words, Words(), OldWords, OldWords()])
def test_a_mapper_of_either_api_runs_as_a_class_or_an_instance(mapper):
    driver = MapDriver.newMapDriver(mapper).withInput(LongWritable(0), Text("b a")).withInput(4, "b")
    driver.withOutput(Text("b"), IntWritable(1)).withAllOutput([("a", 1), Pair("b", 1)])
    driver.withCounter(Seen.WORDS, 3).withCounter(TaskCounter.MAP_INPUT_RECORDS, 2).runTest()


@pytest.mark.parametrize("reducer", [Sum, Sum(), OldSum])
def test_a_reducer_gets_its_keys_in_the_order_given(reducer):
    driver = ReduceDriver.newReduceDriver(reducer).withInput("b", [1, 2]).withAll([Pair(Text("a"), [IntWritable(4)])])
    assert driver.run() == [("b", 3), ("a", 4)]


@pytest.mark.parametrize("mapper", [Words, OldWords])
@pytest.mark.parametrize("reducer", [Sum, OldSum])
def test_the_apis_mix_and_the_counters_are_a_real_jobs(mapper, reducer):
    driver = MapReduceDriver.newMapReduceDriver(mapper, reducer).withCombiner(reducer).withInput(0, "b a b")
    driver.withOutput("a", 1).withOutput("b", 2).runTest()
    names = "MAP_INPUT_RECORDS MAP_OUTPUT_RECORDS COMBINE_INPUT_RECORDS COMBINE_OUTPUT_RECORDS REDUCE_INPUT_GROUPS"
    assert [driver.getCounters().findCounter(TaskCounter[name]).getValue() for name in names.split()] == [1, 3, 3, 2, 2]
    assert driver.getCounters().findCounter(Seen.WORDS).getValue() == 3


def test_the_set_and_add_forms_do_the_same():
    mapping = MapDriver()
    mapping.setMapper(Words)
    mapping.addInput(0, "gone")
    mapping.setInput(0, "a")
    mapping.addOutput("a", 1)
    mapping.runTest()
    assert MapDriver(Mapper).withInputValue("v").withInputKey(7).run() == [(LongWritable(7), Text("v"))]
    assert ReduceDriver(Sum).withInputKey("k").withInputValue(1).withInputValues([2, 3]).run() == [("k", 6)]


def test_inputs_are_copied_when_they_are_added():
    line, driver = Text("a"), MapDriver(Words)
    driver.addInput(0, line)
    line.set("b")
    assert [pair.getFirst().toString() for pair in driver.withInput(0, line).run()] == ["a", "b"]


def test_an_instance_is_the_one_that_runs_and_the_check_leaves_no_trace_on_it(capfd):
    class Recording(Sum):
        def __init__(self, keys):
            self.keys = keys

        def reduce(self, key, values, context):
            print("reducing")
            self.keys.append(key.toString())
            super().reduce(key, values, context)

    keys = []
    MapReduceDriver(Words, Recording(keys)).withInput(0, "a b a").run()
    assert keys == ["a", "b"]
    assert capfd.readouterr().out == "reducing\n" * 2


def test_settings_the_split_and_cached_files_reach_the_task(tmp_path):
    class Curious(mapred.MapReduceBase, mapred.Mapper):
        def configure(self, job):
            self.greeting = job.get("greeting")

        def map(self, key, value, output, reporter):
            with open("names") as names:
                output.collect(f"{self.greeting} {names.read()}", reporter.getInputSplit().getPath().getName())

    (tmp_path / "list.txt").write_text("Ada")
    driver = MapDriver(Curious()).withCacheFile(f"{tmp_path}/list.txt#names").withMapInputPath("in/a.txt")
    driver.getConfiguration().set("greeting", "hello")
    assert driver.withInput(0, "").run() == [("hello Ada", "a.txt")]


@pytest.mark.parametrize("grouping", [ByCity, ByCity()])
def test_a_secondary_sort_goes_through_the_real_comparators(grouping):
    driver = MapReduceDriver(Readings, ListReadings).withKeyGroupingComparator(grouping)
    driver.withAll([(0, "Oslo 9"), (0, "Bern 4"), (0, "Oslo -2"), (0, "Oslo 3")])
    assert driver.run() == [("Bern", "4"), ("Oslo", "-2,3,9")]


def test_the_key_order_comparator_sorts():
    driver = MapReduceDriver(Mapper, Reducer).withKeyOrderComparator(LongWritable.DecreasingComparator())
    assert driver.withAll([(1, "a"), (3, "b"), (2, "c")]).run() == [(3, "b"), (2, "c"), (1, "a")]


def test_a_field_that_is_not_serialized_is_lost_as_in_a_job():
    class Forgetful(Reading):
        def readFields(self, inp):
            self.city, _ = inp.readUTF(), inp.readInt()

    class Emit(Mapper):
        def map(self, key, value, context):
            context.write(Forgetful("Oslo", 5), None)

    assert MapDriver(Emit).withInput(0, "").run()[0].getFirst().degrees == 0


def test_a_reducers_output_needs_no_way_to_be_read_back():
    class Gather(Reducer):
        def reduce(self, key, values, context):
            context.write(Reading(key.toString()), ArrayWritable(IntWritable, list(values)))

    [(key, array)] = ReduceDriver(Gather).withInput("k", [1, 2]).run()
    assert (key.city, [item.get() for item in array.get()]) == ("k", [1, 2])
    ReduceDriver(Gather).withInput("k", [1, 2]).withOutput(key, array).runTest()


def test_a_wrong_output_is_named_and_then_listed():
    driver = MapReduceDriver(Words, Sum).withInput(0, "a b b").withOutput("b", 1).withOutput("c", 1)
    assert failure_of(driver.withCounter(Seen.WORDS, 4).withCounter("mine", "never", 0)) == [
        "expected ('b', 1) but got (Text('b'), IntWritable(2))",
        "missing ('c', 1)",
        "unexpected (Text('a'), IntWritable(1))",
        "the counter Seen.WORDS is 3, not 4",
        "Expected:",
        "  ('b', 1)",
        "  ('c', 1)",
        "Got:",
        "  (Text('a'), IntWritable(1))",
        "  (Text('b'), IntWritable(2))",
    ]


def test_order_matters_unless_the_test_says_not():
    driver = MapDriver(Words).withInput(0, "a b").withOutput("b", 1).withOutput("a", 1)
    assert "the right records in another order" in failure_of(driver)[0]
    driver.runTest(False)
    assert failure_of(driver.withOutput("a", 1), False)[0] == "missing ('a', 1)"


def test_a_writable_of_another_class_is_not_the_expected_one():
    driver = MapDriver(Words).withInput(0, "a").withOutput(Text("a"), LongWritable(1))
    assert failure_of(driver)[0] == "expected (Text('a'), LongWritable(1)) but got (Text('a'), IntWritable(1))"


def test_pairs_compare_with_plain_values():
    assert Pair(FloatWritable(0.1), NullWritable.get()) == (0.1, None)
    assert Pair(FloatWritable(1 / 3), Reading("a", 1)) == (pytest.approx(0.3333, abs=1e-3), Reading("a", 1))
    assert Pair(IntWritable(2), "a") != (2.5, "a")
    assert Pair(Text("1"), "a") != (1, "a")
    assert {Pair(Text("a"), IntWritable(1))} == {("a", 1)}
    assert repr(Pair(Reading("a", 1), None)) == "(Reading(city=a, degrees=1), None)"


def test_the_users_error_is_raised_with_its_frames_and_its_record():
    with pytest.raises(ValueError, match="invalid literal") as caught:
        MapDriver(Readings).withInput(0, "Oslo 1").withInput(7, "Oslo warm").run()
    assert [frame.name for frame in traceback.extract_tb(caught.tb)[-2:]] == ["_run", "map"]
    assert "failed at the record (7, Oslo warm)" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    "action, message",
    [
        (lambda: MapDriver().run(), "call withMapper first"),
        (lambda: MapDriver(Words).runTest(), "call withInput first"),
        (lambda: ReduceDriver(Sum).withInputKey("k").runTest(), "call withInput first"),
        (lambda: MapDriver(Sum).run(), "must extend Mapper"),
        (lambda: ReduceDriver(Sum).withInput("k", 1), r"write \[1\]"),
        (lambda: ReduceDriver(Sum).withInput("k", []), "has no values"),
        (lambda: ReduceDriver(Sum).withInput("k", [set()]).run(), "a set cannot be shuffled"),
        (lambda: run_job([1, 2]), "but it held 1"),
    ],
)
def test_a_misused_driver_says_what_to_do(action, message):
    with pytest.raises((TypeError, ValueError), match=message):
        action()


@pytest.mark.parametrize(
    "inputs", [["b a\r\nb"], [["b a", "b\n"]], ["b a", ["b"]], [[(0, "b a"), (4, "b")]], [b"a b b"]]
)
def test_a_whole_job_runs_on_strings_lines_or_pairs(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert dict(run_job(*inputs, mapper=Words, combiner=Sum, reducer=Sum)) == {"a": 1, "b": 2}
    assert os.listdir() == []


def test_a_whole_job_reads_text_with_the_real_reader():
    assert run_job("\ufeffab\ncd", reducers=0) == [(0, "ab"), (6, "cd")]
    assert run_job("a;b", conf={"textinputformat.record.delimiter": ";"}) == [(0, "a"), (2, "b")]
    assert run_job("", mapper=Words, reducer=Sum) == []


def test_a_whole_job_takes_a_real_file_and_a_configuration(tmp_path):
    (tmp_path / "a, b.gz").write_bytes(gzip.compress(b"a;b;a"))
    conf = Configuration()
    conf.set("textinputformat.record.delimiter", ";")
    assert run_job(tmp_path / "a, b.gz", mapper=Words, reducer=Sum, conf=conf) == [("a", 2), ("b", 1)]


def test_output_comes_reducer_by_reducer():
    class Backwards(Partitioner):
        def getPartition(self, key, value, count):
            return int(key.toString() < "b")

    assert run_job("a b c a", mapper=Words, reducer=Sum, partitioner=Backwards, reducers=2) == [
        ("b", 1),
        ("c", 1),
        ("a", 2),
    ]


def test_plain_numbers_get_a_class_that_holds_them_all():
    assert run_job([("k", 1), ("l", 2**40)]) == [("k", 1), ("l", 2**40)]
    assert run_job([("k", 1), ("l", 0.5)]) == [("k", 1.0), ("l", 0.5)]


def test_a_job_keeps_its_input_format_and_its_declared_classes():
    job = Job()
    job.setInputFormatClass(KeyValueTextInputFormat)
    with pytest.raises(TypeError, match="the job declares LongWritable"):
        run_job("b\t1\na\t2", job=job)
    job.setOutputKeyClass(Text)
    assert run_job("b\t1\na\t2", job=job) == [("a", "2"), ("b", "1")]


def test_a_jobconf_runs_too():
    job = mapred.JobConf()
    job.setMapperClass(OldWords)
    job.setReducerClass(OldSum)
    job.setOutputKeyClass(Text)
    job.setOutputValueClass(IntWritable)
    assert run_job("a a", job=job) == [("a", 2)]


def test_side_files_do_not_reach_the_jobs_output_folder(tmp_path):
    class Both(Reducer):
        def reduce(self, key, values, context):
            side = MultipleOutputs(context)
            side.write(key, key, "side")
            side.close()
            context.write(key, None)

    conf = {"mapreduce.output.fileoutputformat.outputdir": str(tmp_path / "out")}
    assert run_job("a", mapper=Words, reducer=Both, conf=conf) == [("a", None)]
    assert os.listdir(tmp_path) == []


class Counting(Mapper):
    def map(self, key, value, context):
        context.getCounter("lines", value.toString()).increment(1)


def test_strict_checking_finds_a_counter_that_was_not_expected():
    driver = MapDriver(Counting).withInput(0, "good").withCounter("lines", "good", 1).withStrictCounterChecking()
    driver.runTest()
    with pytest.raises(AssertionError, match=r"^unexpected counter lines/bad$"):
        driver.withInput(5, "bad").runTest()


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: MapDriver(Counting).withInput("ab"), "a key and a value"),
        (lambda: MapDriver(Counting).withAllOutput(["ab"]), "a key and a value"),
        (lambda: MapDriver(Counting.map).run(), "map is a function"),
        (lambda: run_job(Counting, "a"), "give Counting by name"),
    ],
)
def test_a_slip_in_a_test_is_named(slip, advice):
    with pytest.raises(TypeError, match=advice):
        slip()


def test_a_driver_counts_into_the_counters_that_it_is_given():
    counters = mapred.Counters()
    MapDriver(Words).withCounters(counters).withInput(0, "a b").run()
    assert counters.findCounter(Seen.WORDS).getValue() == 2


def test_pythons_own_values_are_copied_shuffled_and_compared():
    import numpy

    class Vectors(Mapper):
        def map(self, key, value, context):
            vector = numpy.zeros(2)
            for number in numpy.arange(2):
                vector[number] = 1
                context.write(("v", number % 1), vector)

    class Add(Reducer):
        def reduce(self, key, vectors, context):
            context.write(key, sum(vectors))

    assert run_job("x", mapper=Vectors, reducer=Add) == [(("v", 0), numpy.array([2.0, 1.0]))]
