"""User code that misbehaves gets an error or the right answer from the compiled core, never a crash or a loss."""

import contextlib
import copy
import importlib
import itertools
import threading
import tracemalloc

import pytest

from hadoopy.core.shuffle._collector import Collector
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._keys import Ordering
from hadoopy.core.shuffle._segments import SegmentRun, SegmentWriter
from hadoopy.io import IntWritable, Text, WritableComparator
from hadoopy.io.writables._serializer import Serializer
from hadoopy.library._relay import Copier
from hadoopy.library.pull_adapter import PullAdapter
from hadoopy.mapreduce import Counter, Reducer
from tests.behaviour.kit import Jobs, NewApi, OldApi, Reading, SameCity, readings

pytestmark = pytest.mark.fuzz
TEXT_ORDER = Ordering(WritableComparator.get(Text), Serializer(Text))
CITIES = {"f": "a 1\na 2\nb 3\nb 4\nc 5\n"}


@pytest.fixture(params=[NewApi, OldApi])
def jobs(request, tmp_path):
    return Jobs(request.param(), "inline", {"mapreduce.framework.name": "inline"}, tmp_path)


def blocks_of(records, value_class):
    """A block for each record, so that moving on frees the one before."""
    for key, value in records:
        blocks = []
        writer = SegmentWriter(blocks.append, TEXT_ORDER.keys, Serializer(value_class))
        writer.put(key, value)
        writer.flush()
        yield blocks.pop()


def run_all(threads):
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def forgiving(key, values, task):
    with contextlib.suppress(Exception):
        for value in values:
            task.write(key, value)


class FailsOnB(SameCity):
    def compare(self, a, b):
        if a.city == b.city == "b":
            raise ArithmeticError("cannot compare")
        return super().compare(a, b)


@pytest.mark.parametrize(("step", "comparator"), [("reducer", "group"), ("combiner", "combiner_group")])
def test_a_comparators_error_that_is_swallowed_still_fails_the_task(jobs, step, comparator):
    outcome = jobs.run(CITIES, mapper=readings, key=Reading, **{step: forgiving, comparator: FailsOnB})
    assert "cannot compare" in outcome.failure
    assert outcome.files is None


def test_so_does_one_that_a_reducers_run_swallows(tmp_path):
    class Forgiving(Reducer):
        def run(self, context):
            with contextlib.suppress(Exception):
                super().run(context)

    outcome = Jobs(NewApi(), "local", {}, tmp_path).run(
        CITIES, mapper=readings, key=Reading, reducer=Forgiving, group=FailsOnB
    )
    assert "cannot compare" in outcome.failure


def test_a_read_error_that_is_swallowed_is_not_the_end_of_the_input():
    def blocks():
        yield from blocks_of([("a", 1)], IntWritable)
        raise OSError("bad disk")

    groups = Groups(SegmentRun(blocks()), TEXT_ORDER, Serializer(IntWritable))
    groups.next_group()
    with pytest.raises(OSError, match="bad disk"):
        groups.next()
    with pytest.raises(OSError, match="bad disk"):
        groups.next_group()


def test_a_write_error_that_a_combiner_swallows_comes_again_at_the_end():
    attempts = itertools.count()
    writer = SegmentWriter(lambda block: 1 / next(attempts), Serializer(Text), Serializer(Text))
    with pytest.raises(ZeroDivisionError):
        writer.put("key", "x" * 200_000)
    with pytest.raises(ZeroDivisionError):
        writer.flush()


@pytest.mark.parametrize("call", ["next_group", "next", "current_value"])
def test_a_writable_cannot_move_the_iterator_that_is_reading_it(call):
    class Meddler(Reading):
        def readFields(self, inp):
            getattr(groups, call)()
            super().readFields(inp)

    blocks = blocks_of([(key, Meddler("x" * 1000)) for key in "aabbcc"], Meddler)
    groups = Groups(SegmentRun(blocks), TEXT_ORDER, Serializer(Meddler))
    groups.next_group()
    with pytest.raises(RuntimeError, match="one caller at a time"):
        groups.next()


def test_a_comparator_cannot_move_the_iterator_that_called_it():
    class Meddler(WritableComparator):
        def compare(self, a, b):
            return int(groups.next_group())

    grouping = Ordering(Meddler(Text, True), Serializer(Text))
    groups = Groups(SegmentRun(blocks_of(zip("abc", "123", strict=True), Text)), grouping, Serializer(Text))
    groups.next_group()
    with pytest.raises(RuntimeError, match="one caller at a time"):
        groups.next()


def test_a_mapper_that_swallows_every_error_fills_no_memory_and_is_told_the_first():
    def spill(runs):
        raise OSError("disk full")

    collector = Collector(TEXT_ORDER, Serializer(Text), None, 1, 1 << 16, spill)
    tracemalloc.start()
    for number in range(20_000):
        with contextlib.suppress(Exception):
            collector.push(str(number), "x" * 1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    with pytest.raises(OSError, match="disk full"):
        collector.close()


def test_a_write_after_the_task_is_refused(jobs):
    kept = []
    jobs.run(mapper=lambda key, value, task: kept.append(task))
    with pytest.raises(OSError, match="after its task had ended"):
        kept[0].write("late", 1)


@pytest.mark.parametrize("reduces", [0, 1])
def test_a_mappers_own_threads_lose_no_record(jobs, reduces):
    def mapper(key, value, task):
        def write(city):
            for degrees in range(2_000):
                task.write(Reading(city, degrees), degrees)

        run_all([threading.Thread(target=write, args=[city]) for city in "abcd"])

    outcome = jobs.run({"f": "x"}, {"mapreduce.task.io.sort.mb": 0.05}, mapper=mapper, key=Reading, reduces=reduces)
    assert sorted(outcome.text.splitlines()) == sorted(f"{c}/{n}\t{n}" for c in "abcd" for n in range(2_000))


def test_counters_are_exact_when_threads_share_them():
    class OneAfterAThreadSwitch:
        def __index__(self):
            run_all([threading.Thread(target=counter.increment, args=[10])])
            return 1

    counter = Counter()
    counter.increment(OneAfterAThreadSwitch())
    assert counter.getValue() == 11


def test_a_writable_that_keeps_its_stream_cannot_disturb_its_copy():
    kept = []

    class Keeper(Reading):
        def write(self, out):
            kept.append(out)
            super().write(out)

        def readFields(self, inp):
            kept[-1].reset().write(bytes(1 << 20))
            super().readFields(inp)

    assert Copier(None).copy(Keeper("Oslo", 3)).toString() == "Oslo/3"


def test_a_chained_mappers_error_that_the_link_before_swallows_comes_again_at_the_end():
    handover = PullAdapter(lambda source: source.pull() / 0)
    for number in range(200):
        with contextlib.suppress(ZeroDivisionError):
            handover.push(number, number)
    with pytest.raises(ZeroDivisionError):
        handover.close()


def test_contexts_and_values_refuse_to_be_copied(tmp_path):
    class Copying(Reducer):
        def reduce(self, key, values, context):
            for item in (values, context):
                with pytest.raises(TypeError):
                    copy.copy(item)

    assert Jobs(NewApi(), "local", {}, tmp_path).run(CITIES, mapper=readings, key=Reading, reducer=Copying).text == ""


MODULES = [
    "core._calls",
    "core.shuffle._collector",
    "core.shuffle._groups",
    "core.shuffle._keys",
    "core._records",
    "core.shuffle._routing",
    "core.shuffle._segments",
    "core.shuffle._sorting",
    "library._relay",
    "library._ranges",
    "library._key_fields",
]


@pytest.mark.parametrize("name", MODULES)
def test_an_object_made_without_its_constructor_crashes_nothing(name):
    module = importlib.import_module(f"hadoopy.{name}")
    uses = [
        lambda item: item.put(Text("a"), Text("b")),
        lambda item: item.copy(Text("a")),
        lambda item: item.flush(),
        lambda item: item.close(),
        lambda item: item < item,
        lambda item: item.sort_key(b"\x01a"),
        lambda item: item.compare_serialized(b"\x01a", b"\x01b"),
        lambda item: Groups(item, TEXT_ORDER, TEXT_ORDER.keys).next_group(),
        lambda item: Collector(item, TEXT_ORDER.keys, None, 1, 1, list).put("a", "b"),
        lambda item: Collector(TEXT_ORDER, TEXT_ORDER.keys, item, 2, 1, list).put("a", "b"),
    ]
    classes = [cls for cls in vars(module).values() if isinstance(cls, type) and cls.__module__ == module.__name__]
    for cls, use in itertools.product(classes, uses):
        with contextlib.suppress(Exception):
            use(cls.__new__(cls))
