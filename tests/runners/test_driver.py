"""How a job ends when the things around its tasks go wrong."""

import logging
import math
import threading
import time

import pytest

from hadoopy.mapreduce import JobStatus, Mapper
from hadoopy.mapreduce.lib.output import FileOutputCommitter, TextOutputFormat
from tests.behaviour.kit import BOOK_COUNTS, Jobs, NewApi, total, words


@pytest.fixture(params=["local", "inline"])
def jobs(request, tmp_path):
    return Jobs(NewApi(), request.param, {"mapreduce.framework.name": request.param}, tmp_path)


@pytest.fixture
def local(tmp_path):
    return Jobs(NewApi(), "local", {"mapreduce.map.maxattempts": 1}, tmp_path)


def committing_with(**methods):
    committer = type("Committer", (FileOutputCommitter,), methods)

    class Output(TextOutputFormat):
        def getOutputCommitter(self, context):
            return committer(self.getOutputPath(context), context)

    return Output


def raising(error):
    def function(*arguments):
        raise error

    return function


class Unprintable(Exception):
    def __str__(self):
        return self.never_set


@pytest.mark.parametrize(
    "parts",
    [{"mapper": raising(Unprintable())}, {"output_format": committing_with(commitJob=raising(Unprintable()))}],
    ids=["task", "commit"],
)
def test_an_error_that_cannot_be_printed_fails_the_job_by_name(jobs, parts):
    outcome = jobs.run(**{"mapper": words} | parts)
    assert not outcome.job.isSuccessful()
    assert "Unprintable" in outcome.failure


def test_a_second_ctrl_c_during_the_abort_still_leaves_a_killed_job(local, caplog):
    interrupt = raising(KeyboardInterrupt())
    job = local.describe(
        settings={"mapreduce.framework.name": "inline"},
        mapper=interrupt,
        output_format=committing_with(abortJob=interrupt),
    )
    with pytest.raises(KeyboardInterrupt):
        job.waitForCompletion(True)
    assert "failed with state KILLED" in caplog.text
    assert "completed successfully" not in caplog.text
    assert local.leftovers() == []


def test_a_kill_that_comes_during_the_commit_leaves_the_whole_output(local):
    committing = threading.Event()

    def commit(self, context):
        committing.set()
        time.sleep(0.2)
        FileOutputCommitter.commitJob(self, context)

    job = local.start(mapper=words, reducer=total, output_format=committing_with(commitJob=commit))
    committing.wait()
    job.killJob()
    assert local.finish(job).text == BOOK_COUNTS


def test_a_log_that_raises_does_not_change_the_outcome(jobs, monkeypatch):
    def fails_at_first(key, value, task):
        assert task.attempt
        words(key, value, task)

    monkeypatch.setattr(logging.getLogger("hadoopy.mapreduce.Job"), "filters", [raising(RuntimeError("bad filter"))])
    job = jobs.describe(mapper=fails_at_first, reducer=total)
    job.waitForCompletion(False)
    assert job.getJobState() is JobStatus.State.SUCCEEDED


@pytest.mark.parametrize("progress", [lambda: math.nan, lambda: 0 / 0], ids=["NaN", "an error"])
def test_a_reader_that_cannot_tell_its_progress_is_neither_silent_nor_fatal(local, progress):
    class Busy(Mapper):
        def map(self, key, value, context):
            context._scope.progress = progress
            for _ in range(25):
                time.sleep(0.1)
                context.progress()

    assert local.run({"f": "x"}, {"mapreduce.task.timeout": 2000}, mapper=Busy).text == ""


def test_printing_for_ever_is_not_progress(local, monkeypatch):
    def flood(key, value, task):
        while True:
            print("x" * 10_000)

    monkeypatch.setattr("hadoopy.runners.report.log.write_to", lambda *_: time.sleep(0.01))
    assert (
        "reported nothing for 0.5 seconds"
        in local.run({"f": "x"}, {"mapreduce.task.timeout": 500}, mapper=flood).failure
    )


def test_an_inline_map_reports_its_progress_while_it_runs(tmp_path, caplog):
    def halting(key, value, task):
        deadline = time.monotonic() + 60
        while str(value) == "b" and " map 50% reduce 0%" not in caplog.messages:
            assert time.monotonic() < deadline
            task.progress()
            time.sleep(0.02)

    jobs = Jobs(NewApi(), "inline", {"mapreduce.framework.name": "inline", "mapreduce.map.maxattempts": 1}, tmp_path)
    assert jobs.describe({"f": "a\nb\nc\nd\n"}, mapper=halting).waitForCompletion(True)
