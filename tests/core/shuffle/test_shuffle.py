"""The shuffle under strain: large records, few descriptors, and long work that must not look like silence."""

import gc
import resource
import time
import tracemalloc

import pytest

from hadoopy.core.shuffle import spills as shuffle
from hadoopy.io import BytesWritable
from tests.behaviour.kit import Jobs, NewApi, Reading, SameCity, total

INLINE = {"mapreduce.framework.name": "inline"}


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "local", {"mapreduce.map.maxattempts": 1}, tmp_path)


@pytest.fixture
def traced():
    gc.disable()
    tracemalloc.start()
    yield tracemalloc.get_traced_memory
    tracemalloc.stop()
    gc.enable()


@pytest.mark.parametrize("compressed", ["false", "true"])
def test_fewer_segments_are_merged_at_once_when_their_records_are_large(jobs, traced, monkeypatch, compressed):
    monkeypatch.setattr(shuffle, "MERGE_BYTES", 4 << 20, raising=False)

    def large(key, value, task):
        for number in range(40):
            task.write("key", bytes([number]) * (1 << 20))

    def first_bytes(key, values, task):
        for value in values:
            task.write(key, value.getBytes()[0])

    settings = INLINE | {"mapreduce.task.io.sort.mb": 1, "mapreduce.map.output.compress": compressed}
    outcome = jobs.run({"f": "x"}, settings, mapper=large, map_value=BytesWritable, reducer=first_bytes)
    assert outcome.text == "".join(f"key\t{number}\n" for number in range(40))
    assert traced()[1] < 25 << 20


@pytest.mark.parametrize("fails", [False, True])
def test_an_inline_attempt_gives_its_sort_buffer_back(jobs, traced, fails):
    def fill(key, value, task):
        for number in range(300):
            task.write(f"{number:10000}", 1)
        assert not fails

    settings = INLINE | {"mapreduce.map.failures.maxpercent": 100}
    assert jobs.run(dict.fromkeys("abc", "x"), settings, mapper=fill, reducer=lambda *_: None).text == ""
    assert traced()[0] < 20 << 20


def test_a_wide_merge_needs_few_descriptors(jobs):
    def mapper(key, value, task):
        for number in range(400):
            task.write(f"{number % 2}", 1)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        settings = {"mapreduce.task.io.sort.mb": 0.000001, "mapreduce.task.io.sort.factor": 1000}
        outcome = jobs.run({"f": "x"}, settings, mapper=mapper, reducer=total)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert outcome.text == "0\t200\n1\t200\n"


class SlowOrder(SameCity):
    def compare(self, a, b):
        time.sleep(0.001)
        return super().compare(a, b)


def slow_combiner(key, values, task):
    time.sleep(0.006)


@pytest.mark.parametrize("parts", [{"sort": SlowOrder}, {"combiner": slow_combiner}], ids=["sort", "combiner"])
def test_a_long_spill_is_not_silence(jobs, parts):
    def scattered(key, value, task):
        for number in range(500):
            task.write(Reading(str(number * 7919 % 500)), 1)

    outcome = jobs.run({"f": "x"}, {"mapreduce.task.timeout": 2000}, mapper=scattered, key=Reading, **parts)
    assert outcome.job.isSuccessful(), outcome.failure
