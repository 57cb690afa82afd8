"""Jobs whose keys are tuples, and whose values are Python's own."""

import datetime
import random
from decimal import Decimal

import numpy as np
import pytest

from hadoopy.io import IntWritable, LongWritable, WritableComparator
from hadoopy.mapreduce import TaskCounter
from hadoopy.mapreduce.lib.partition import HashPartitioner
from hadoopy.mapreduce.lib.reduce import IntSumReducer, LongSumReducer
from tests.behaviour.kit import Jobs, NewApi, OldApi, listed, total

ONE_LINE = {"a": "x\n"}


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "inline", {"mapreduce.framework.name": "inline", "mapreduce.map.maxattempts": 1}, tmp_path)


def emitting(pairs):
    return lambda key, value, task: [task.write(*pair) for pair in pairs]


@pytest.mark.parametrize("api", [NewApi(), OldApi()], ids=["new", "old"])
def test_tuples_are_partitioned_sorted_and_grouped_across_spills(jobs, api):
    rng, jobs.api = random.Random(1), api
    pairs = [((rng.choice("ab"), rng.randrange(-30, 30)), number) for number in range(3000)]
    spills = {"mapreduce.task.io.sort.mb": 0.02}
    outcome = jobs.run(ONE_LINE, spills, mapper=emitting(pairs), reducer=listed, key=tuple, reduces=3)
    for number, part in enumerate(outcome.parts):
        keys = sorted({key for key, _ in pairs if HashPartitioner().getPartition(key, None, 3) == number})
        assert part == "".join(f"{key}\t{','.join(str(n) for k, n in pairs if k == key)}\n" for key in keys)


def test_tuples_that_python_calls_equal_are_one_key_with_its_values_in_order(jobs):
    ones = [1, 1, 1.0, 1, True, Decimal("1.00"), np.int8(1)]
    pairs = [((one,), number) for number, one in enumerate(ones)]
    assert (
        jobs.run(ONE_LINE, mapper=emitting(pairs), reducer=listed, key=tuple, reduces=5).text == "(1,)\t0,1,2,3,4,5,6\n"
    )


def test_a_comparator_is_handed_tuples(jobs):
    class SameCity(WritableComparator):
        def compare(self, a, b):
            return super().compare(a[:1], b[:1])

    pairs = [(("Oslo", 8), 8), (("Lima", 19), 19), (("Oslo", -3), -3)]
    outcome = jobs.run(ONE_LINE, mapper=emitting(pairs), reducer=listed, key=tuple, group=SameCity)
    assert outcome.text == "('Lima', 19)\t19\n('Oslo', -3)\t-3,8\n"


def test_a_row_is_copied_at_the_call_and_each_comes_back_as_its_own(jobs):
    def emit(key, value, task):
        row = {"day": datetime.date(2020, 1, 2), "price": Decimal("1.50"), "note": None}
        for _ in range(2):
            task.write("k", row)
        row.clear()

    def mark_first(key, values, task):
        rows = list(values)
        rows[0]["note"] = b"first"
        task.write(key, [list(row.values()) for row in rows])

    row = [datetime.date(2020, 1, 2), Decimal("1.50")]
    assert (
        jobs.run(ONE_LINE, mapper=emit, reducer=mark_first, value=dict).text
        == f"k\t{[[*row, b'first'], [*row, None]]}\n"
    )


def test_arrays_are_combined_and_printed_whole(jobs):
    def add(key, values, task):
        task.write(key, sum(values))

    pairs = [(np.int64(1), np.arange(2000))] * 2
    outcome = jobs.run(ONE_LINE, mapper=emitting(pairs), combiner=add, reducer=add, key=IntWritable, value=np.ndarray)
    assert outcome.text == f"1\t{list(range(0, 4000, 2))}\n"


@pytest.mark.parametrize(
    "pair, advice",
    [
        ((("a",), 1), "setMapOutputKeyClass(tuple)"),
        ((["a"], 1), "or tuple: write one"),
        (("a", np.zeros(1)), "setMapOutputValueClass(numpy.ndarray)"),
        ((np.int64(2**40), 1), "setMapOutputKeyClass(LongWritable)"),
        (("a", {1}), "list, dict or numpy.ndarray: write one"),
    ],
)
def test_a_wrong_type_gets_advice_that_can_be_followed(jobs, pair, advice):
    assert advice in jobs.run(ONE_LINE, mapper=emitting([pair])).failure


@pytest.mark.parametrize("cls, combiner, bits", [(IntWritable, IntSumReducer, 31), (LongWritable, LongSumReducer, 63)])
def test_a_stock_sum_is_exact_though_it_passes_the_types_limit_on_the_way(jobs, cls, combiner, bits):
    numbers = [2**bits - 1] * 3 + [1, 1, 0] + [-(2**bits)] * 3
    pairs = [(key, number) for number in numbers for key in "ab"]
    outcome = jobs.run(ONE_LINE, mapper=emitting(pairs), combiner=combiner, reducer=total, value=cls)
    assert (outcome.text, outcome.counter(TaskCounter.COMBINE_INPUT_RECORDS)) == ("a\t-1\nb\t-1\n", len(pairs))


def test_a_subclass_of_a_stock_sum_sees_every_value(jobs):
    class Largest(IntSumReducer):
        def setup(self, context):
            self.reduce = lambda key, values, context: context.write(key, max(values))

    assert jobs.run(ONE_LINE, mapper=emitting([("a", 2), ("a", 3)]), combiner=Largest).text == "a\t3\n"


def test_each_repeat_of_a_number_is_an_object_of_its_own(jobs):
    def spoil(key, values, task):
        seen, kept = [], []
        for number, value in enumerate(values):
            seen.append(value.get())
            value.set(number)
            kept += [value] * (number % 3 == 0)
        task.write(str(seen), str([value.get() for value in kept]))

    assert jobs.run(ONE_LINE, mapper=emitting([("a", 9)] * 8), reducer=spoil).text == f"{[9] * 8}\t[0, 3, 6]\n"


def test_a_reducers_progress_follows_its_records(jobs):
    def report(key, values, task):
        task.write(key, round(100 * task.write.__self__.getProgress()))

    outcome = jobs.run(ONE_LINE, mapper=emitting([(key, 0) for key in "abcd"]), reducer=report)
    assert outcome.text == "a\t0\nb\t25\nc\t50\nd\t75\n"
