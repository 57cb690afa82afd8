"""Whatever way a program supplies a method, the compiled code calls it, and with nothing that the job did not write."""

import operator
import random

import numpy
import pandas
import pytest

from hadoopy.io import IntWritable, Text, WritableComparable, WritableComparator, record
from hadoopy.mapreduce import Mapper, Partitioner, Reducer
from tests.behaviour.kit import Jobs, NewApi, OldApi, Reading, listed

NUMBERS = {"numbers": "2\n1\n3\n1\n"}


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "inline", {"mapreduce.framework.name": "inline"}, tmp_path)


def keyed_by(make):
    return lambda key, value, task: task.write(make(int(str(value))), 0)


def keys_of(outcome):
    return [line.split("\t")[0] for line in outcome.text.splitlines()]


@pytest.mark.parametrize("name", ["lt", "le", "gt", "ge"])
@pytest.mark.parametrize("api", [NewApi(), OldApi()], ids=["new", "old"])
def test_an_operator_on_a_subclass_of_a_stock_key_orders_and_groups(jobs, api, name):
    reverse = {f"__{name}__": lambda self, other: getattr(operator, name)(other.compareTo(self), 0)}
    descending, jobs.api = type("Descending", (IntWritable,), reverse), api
    outcome = jobs.run(NUMBERS, mapper=keyed_by(descending), reducer=listed, key=descending)
    assert outcome.text == "3\t0\n2\t0\n1\t0,0\n"


def test_so_does_a_stock_operator_under_its_opposites_name(jobs):
    swapped = type("Swapped", (IntWritable,), {"__lt__": IntWritable.__gt__})
    assert keys_of(jobs.run(NUMBERS, mapper=keyed_by(swapped), key=swapped)) == ["3", "2", "1", "1"]


def test_so_does_one_on_a_declared_record(jobs):
    @record
    class Score:
        points: int

        def __lt__(self, other):
            return self.points > other.points

    assert keys_of(jobs.run(NUMBERS, mapper=keyed_by(Score), key=Score)) == ["3", "2", "1", "1"]


def test_compare_to_wins_over_an_operator_beside_it(jobs):
    class Both(IntWritable):
        def compareTo(self, other):
            return other.get() - self.get()

        def __lt__(self, other):
            return self.get() < other.get()

    assert keys_of(jobs.run(NUMBERS, mapper=keyed_by(Both), key=Both)) == ["3", "2", "1", "1"]


def test_keys_that_pythons_methods_make_equal_reach_one_reducer(jobs):
    class Parity(IntWritable):
        def __lt__(self, other):
            return self.get() % 2 < other.get() % 2

        def __hash__(self):
            return self.get() % 2

    assert jobs.run(NUMBERS, mapper=keyed_by(Parity), reducer=listed, key=Parity, reduces=3).text == "2\t0\n1\t0,0,0\n"


def test_a_key_may_bind_its_own_methods(jobs):
    class Bound(IntWritable):
        def __init__(self, value=0):
            super().__init__(value)
            self.compareTo = lambda other: other.get() - self.get()
            self.hashCode = lambda: 1
            self.toString = lambda: f"<{self.get()}>"

    outcome = jobs.run(NUMBERS, mapper=keyed_by(Bound), reducer=listed, key=Bound, reduces=2)
    assert outcome.parts == ["", "<3>\t0\n<2>\t0\n<1>\t0,0\n"]


def test_a_value_may_bind_its_own_wire_form(jobs):
    class Loud(Text):
        def __init__(self, text=""):
            super().__init__(text)
            self.write = lambda out: Text.writeString(out, str(self).upper())

    outcome = jobs.run({"a": "x\n"}, mapper=lambda key, value, task: task.write(value, Loud(str(value))), value=Loud)
    assert outcome.text == "x\tX\n"


def test_a_step_may_bind_another_method_as_it_goes(jobs):
    class SkipsHeader(Mapper):
        def map(self, key, value, context):
            self.map = lambda key, value, context: context.write(value, 0)

    class FirstApart(Partitioner):
        def getPartition(self, key, value, numPartitions):
            self.getPartition = lambda *_: 1
            return 0

    class SkipsFirst(Reducer):
        def reduce(self, key, values, context):
            self.reduce = super().reduce

    outcome = jobs.run(NUMBERS, mapper=SkipsHeader, partitioner=FirstApart, reducer=SkipsFirst, reduces=2)
    assert outcome.parts == ["", "3\t0\n"]


@pytest.mark.parametrize("role", ["sort", "group"])
@pytest.mark.parametrize("api", [NewApi(), OldApi()], ids=["new", "old"])
def test_a_comparator_may_bind_compare(jobs, api, role):
    class AllAlike(IntWritable.Comparator):
        def __init__(self):
            self.compare = lambda a, b: 0

    jobs.api = api
    outcome = jobs.run(NUMBERS, mapper=keyed_by(int), reducer=listed, key=IntWritable, **{role: AllAlike})
    assert outcome.text.endswith("\t0,0,0,0\n")


def test_a_comparators_compare_to_is_refused_only_where_nothing_could_call_it(jobs):
    class Slip(WritableComparator):
        def compareTo(self, a, b):
            return b.compareTo(a)

    class Calls(Slip):
        def compare(self, a, b):
            return self.compareTo(a, b)

    with pytest.raises(TypeError, match="Name it compare"):
        jobs.run(NUMBERS, mapper=keyed_by(int), key=IntWritable, sort=Slip)
    assert keys_of(jobs.run(NUMBERS, mapper=keyed_by(int), key=IntWritable, sort=Calls)) == ["3", "2", "1", "1"]


def test_a_key_is_read_and_compared_only_as_it_was_written_and_within_its_partition(jobs):
    rng = random.Random(1)
    written = {(f"city {rng.randrange(50)}", rng.randrange(10**6)) for _ in range(1500)}
    read, apart = set(), []

    class Watched(Reading):
        def readFields(self, inp):
            super().readFields(inp)
            read.add((self.city, self.degrees))

        def hashCode(self):
            return self.degrees

        def compareTo(self, other):
            apart.append((self.degrees - other.degrees) % 2)
            return super().compareTo(other)

    def emit(key, value, task):
        for fields in written:
            task.write(Watched(*fields), 0)

    assert len(keys_of(jobs.run({"a": "x\n"}, mapper=emit, key=Watched, reduces=2))) == len(written)
    assert read == written and not any(apart)


def test_a_key_that_cannot_write_what_it_has_read_still_sorts(jobs):
    class OneWay(WritableComparable):
        def __init__(self, text=None):
            self.text = text

        def write(self, out):
            out.writeInt(int(self.text))

        def readFields(self, inp):
            self.number = inp.readInt()

        def compareTo(self, other):
            return self.number - other.number

        def toString(self):
            return str(self.number)

    lines = {"a": "".join(f"{number}\n" for number in reversed(range(600)))}
    assert keys_of(jobs.run(lines, mapper=keyed_by(OneWay), key=OneWay)) == [str(number) for number in range(600)]


@pytest.mark.parametrize("misuse", [len, reversed, lambda values: values[0], lambda values: values.sort()])
def test_values_taken_for_a_list_say_how_to_get_one(jobs, misuse):
    outcome = jobs.run(NUMBERS, mapper=keyed_by(str), reducer=lambda key, values, task: misuse(values))
    assert "list(values) gives a list" in outcome.failure


@pytest.mark.parametrize("gather", [list, tuple, pandas.Series, lambda values: numpy.fromiter(values, object)])
def test_values_are_an_iterator_to_other_libraries(jobs, gather):
    def count(key, values, task):
        task.write(key, len(gather(values)) if values else -1)

    assert jobs.run(NUMBERS, mapper=keyed_by(str), reducer=count).text == "1\t2\n2\t1\n3\t1\n"
