"""The collector, the segments and the merge, against Python's own stable sort."""

import functools
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.core.shuffle._collector import Collector
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._routing import router_for
from hadoopy.core.shuffle._segments import MergedRun, SegmentRun, SegmentWriter
from hadoopy.io import BytesWritable, IntWritable, LongWritable, Text, WritableComparator
from hadoopy.io.writables._serializer import Serializer
from hadoopy.mapreduce.lib.partition import HashPartitioner
from tests.behaviour.kit import Reading

pytestmark = pytest.mark.fuzz


def shuffled(records, key_class, comparator=None, limit=1 << 20, partitions=1):
    """Each partition's groups, as (key, values), after collecting, spilling and merging."""
    keys, values = Serializer(key_class), Serializer(IntWritable)
    ordering = Ordering(comparator or WritableComparator.get(key_class), keys)
    segments = [[] for _ in range(partitions)]

    def spill(runs):
        for partition, run in runs:
            segments[partition].append(blocks := [])
            writer = SegmentWriter(blocks.append, keys, values)
            writer.copy(run)
            writer.flush()

    collector = Collector(ordering, values, router_for(HashPartitioner(), partitions, keys), partitions, limit, spill)
    for key, value in records:
        collector.push(key, value)
    collector.close()
    result = []
    for partition in segments:
        groups = Groups(MergedRun(map(SegmentRun, partition), ordering), ordering, values)
        result.append([(groups.key, [value.get() for value in groups]) for _ in iter(groups.next_group, False)])
    return result


def reference(records, rank):
    ordered = sorted(records, key=lambda record: rank(record[0]))
    return [(key, [value for _, value in group]) for key, group in itertools.groupby(ordered, lambda r: rank(r[0]))]


def ranked(groups, rank):
    return [(rank(key), values) for key, values in groups]


def comparator_of(key_class, function):
    return type("Mine", (WritableComparator,), {"compare": lambda self, a, b: function(a, b)})(key_class, True)


# Few letters and long shared starts, so that keys tie on one prefix after another.
awkward_bytes = st.builds(lambda count, tail: b"\0" * count + tail, st.integers(0, 23), st.binary(max_size=2))
limits = st.sampled_from([1, 9_000, 1 << 20])


@given(st.lists(st.tuples(awkward_bytes, st.integers(0, 2)), max_size=300), limits, st.integers(1, 4))
def test_byte_keys_come_out_in_byte_order_in_their_hash_partition(records, limit, partitions):
    for number, groups in enumerate(shuffled(records, BytesWritable, limit=limit, partitions=partitions)):
        mine = [r for r in records if (BytesWritable(r[0]).hashCode() & 0x7FFFFFFF) % partitions == number]
        assert ranked(groups, BytesWritable.copyBytes) == reference(mine, bytes)


@given(st.lists(st.tuples(st.integers(-(2**63), 2**63 - 1), st.integers(0, 2)), max_size=200), limits)
def test_numbers_sort_by_value_in_either_direction(records, limit):
    (groups,) = shuffled(records, LongWritable, LongWritable.DecreasingComparator(), limit)
    assert ranked(groups, lambda key: -key.get()) == reference(records, lambda key: -key)


@pytest.mark.parametrize("spread", [50, 10**9], ids=["repeated", "distinct"])
def test_many_keys_sort_whether_or_not_they_repeat(spread):
    rng = random.Random(spread)
    records = [(f"a-long-shared-start/{rng.randrange(spread)}", rng.randrange(3)) for _ in range(80_000)]
    (groups,) = shuffled(records, Text, limit=1 << 23)
    assert ranked(groups, str) == reference(records, str)


def readings(count):
    rng = random.Random(count)
    return [(Reading(f"city {rng.randrange(300)}", rng.randrange(-40, 40)), number) for number in range(count)]


@pytest.mark.parametrize(
    "rank",
    [
        lambda key: (key.city, -key.degrees),
        lambda key: (key.degrees, key.city),
        lambda key: key.degrees,
        lambda key: (abs(key.degrees), key.city[::-1]),
        lambda key: (key.city, key.degrees % 7),
    ],
    ids=["fields", "second field first", "one field", "nothing like the fields", "half like them"],
)
def test_a_users_comparator_decides_whatever_was_guessed(rank):
    records = readings(10_000)
    comparator = comparator_of(Reading, lambda a, b: (rank(a) > rank(b)) - (rank(a) < rank(b)))
    (groups,) = shuffled(records, Reading, comparator, limit=1 << 22)
    assert ranked(groups, rank) == reference(records, rank)


def test_a_comparator_that_follows_the_fields_is_called_about_once_for_each_key():
    calls = itertools.count()
    shuffled(readings(10_000), Reading, comparator_of(Reading, lambda a, b: (next(calls), a.compareTo(b))[1]))
    # Once to confirm the order and once to find the groups, where a plain sort would take 12 times.
    assert next(calls) < 2.1 * 10_000


def test_a_comparator_that_lies_loses_no_record():
    lie = functools.partial(random.Random(1).choice, [-1, 0, 1])
    (groups,) = shuffled(readings(10_000), Reading, comparator_of(Reading, lambda a, b: lie()), limit=1 << 19)
    assert sorted(value for _, values in groups for value in values) == list(range(10_000))


@pytest.mark.parametrize("answer", [None, True])
def test_a_comparator_must_answer_with_a_number(answer):
    with pytest.raises(TypeError, match=f"returned {answer}"):
        shuffled(readings(5), Reading, comparator_of(Reading, lambda a, b: answer))


@pytest.mark.parametrize("fatal_call", [0, 30, 700, 2_500])
def test_a_comparators_exception_comes_through(fatal_call):
    calls = itertools.count()
    comparator = comparator_of(Reading, lambda a, b: a.compareTo(b) // (next(calls) < fatal_call))
    with pytest.raises(ZeroDivisionError):
        shuffled(readings(2_000), Reading, comparator, limit=1 << 16)


def test_a_writable_that_reads_more_than_it_wrote_gets_an_error():
    class Greedy(Reading):
        def readFields(self, inp):
            super().readFields(inp)
            inp.readLong()

    with pytest.raises(EOFError):
        shuffled([(Greedy("a"), 1), (Greedy("b"), 2)], Greedy)


def test_a_run_that_is_kept_past_its_spill_is_empty():
    keys, values, kept = Serializer(Text), Serializer(IntWritable), []
    ordering = Ordering(WritableComparator.get(Text), keys)
    collector = Collector(ordering, values, None, 1, 1, kept.extend)
    collector.push("a", 1)
    collector.push("b" * 100_000, 1)
    assert not Groups(kept[0][1], ordering, values).next_group()


@given(st.binary(max_size=40))
def test_a_corrupt_block_is_an_error_or_some_records_and_never_a_crash(block):
    blocks = []
    writer = SegmentWriter(blocks.append, Serializer(Text), Serializer(Text))
    try:
        writer.copy(SegmentRun([block]))
    except OSError:
        return
    writer.flush()
    assert sum(map(len, blocks)) <= len(block)
