"""Whole jobs on every store."""

import collections
import random
import shutil

import pytest

from hadoopy.fs import FileAlreadyExistsException, FileSystem
from hadoopy.io import IntWritable, Text
from hadoopy.mapreduce import Job, Mapper, Reducer
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat, LazyOutputFormat, TextOutputFormat
from tests.fs.places import Place, place_fixture

place = place_fixture()


class Words(Mapper):
    def map(self, key, value, context):
        for word in str(value).split():
            context.write(word, 1)


class SumThenFail(Reducer):
    """The first task fails after it has written, as many times as the setting says."""

    def reduce(self, key, values, context):
        context.write(key, sum(value.get() for value in values))

    def cleanup(self, context):
        attempt = context.getTaskAttemptID()
        if attempt.getTaskID().getId() == 0 and attempt.getId() < context.getConfiguration().getInt("failures", 0):
            context.write("from a failed attempt", 1)
            raise RuntimeError("planned")


def make_job(place, failures):
    FileSystem.setDefaultUri(place.conf, place.fs.getUri())
    place.conf.setInt("failures", failures)
    place.conf.setInt("mapreduce.reduce.maxattempts", 2)
    job = Job.getInstance(place.conf, "words")
    job.setMapperClass(Words)
    job.setReducerClass(SumThenFail)
    job.setNumReduceTasks(2)
    job.setOutputKeyClass(Text)
    job.setOutputValueClass(IntWritable)
    FileInputFormat.addInputPath(job, f"{place.root.path}/in/*.txt")
    FileInputFormat.setMaxInputSplitSize(job, 4000)
    FileOutputFormat.setOutputPath(job, place / "new/out")
    return job


def test_a_job_reads_splits_survives_a_failed_attempt_and_never_runs_twice(place):
    rng = random.Random(1)
    words = [f"w{rng.randrange(50)}" for _ in range(3000)]
    place.write("in/é words.txt", "\n".join(words).encode())
    assert make_job(place, failures=1).waitForCompletion(False)
    assert place.tree()[2:] == ["new", "new/out", "new/out/_SUCCESS", "new/out/part-r-00000", "new/out/part-r-00001"]
    lines = (place.read("new/out/part-r-00000") + place.read("new/out/part-r-00001")).decode().splitlines()
    assert sorted(lines) == sorted(f"{word}\t{count}" for word, count in collections.Counter(words).items())
    with pytest.raises(FileAlreadyExistsException):
        make_job(place, failures=0).submit()


class SideFiles(Mapper):
    def map(self, key, value, context):
        with open(FileOutputFormat.getPathForWorkFile(context, "side", ""), "a") as file:
            file.write(str(value))


@pytest.mark.parametrize("reducers", [0, 1])
def test_the_work_folder_exists_before_any_part_file(request, reducers):
    place = Place("local", request)
    place.write("in/words.txt", b"a b c")
    job = make_job(place, failures=0)
    job.setMapperClass(SideFiles)
    job.setNumReduceTasks(reducers)
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat)
    assert job.waitForCompletion(False)
    assert place.tree()[4:] == ["new/out/_SUCCESS", "new/out/side-m-00000"]


class Vandal(Words):
    """The first attempt at the last task removes the folder of the task that the setting names."""

    def cleanup(self, context):
        if str(context.getTaskAttemptID()).endswith("m_000001_0"):
            own = FileOutputFormat.getWorkOutputPath(context)
            shutil.rmtree(own.path.removesuffix("1_0") + context.getConfiguration().get("victim") + "_0")


@pytest.mark.parametrize("victim", ["0", "1"])
def test_output_that_vanishes_is_made_again_or_fails_the_job(request, victim):
    place = Place("local", request)
    place.write("in/0.txt", b"a")
    place.write("in/1.txt", b"b")
    place.conf.set("victim", victim)
    place.conf.setInt("hadoopy.workers", 1)
    job = make_job(place, failures=0)
    job.setMapperClass(Vandal)
    job.setNumReduceTasks(0)
    if victim == "1":
        assert job.waitForCompletion(False) and place.read("new/out/part-m-00001") == b"b\t1\n"
    else:
        assert not job.waitForCompletion(False) and not place.fs.exists(place / "new")
        assert "committed part-m-00000, which is gone" in job.getStatus().getFailureInfo()


def test_a_failed_job_leaves_nothing(place):
    place.write("in/words.txt", b"a b c")
    assert not make_job(place, failures=2).waitForCompletion(False)
    assert place.tree() == ["in", "in/words.txt"]
