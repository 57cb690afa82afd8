"""Sessions, and what a wrong set-up says."""

import socket
import subprocess
import sys

import pytest

from hadoopy.mapreduce import Mapper
from tests.behaviour.kit import BOOK_COUNTS, total, words
from tests.oracle.toolchain import ROOT
from tests.streaming.jobs import script

needs_spark = pytest.mark.servers

SUBMIT = """
import pathlib, sys
from tests.behaviour.kit import *
def run(name, **settings):
    (folder := pathlib.Path(sys.argv[1], name)).mkdir()
    settings = {"mapreduce.framework.name": "spark"} | {name.replace("_", "."): settings[name] for name in settings}
    print(Jobs(NewApi(), "spark", settings, folder).run(mapper=words, reducer=total).text, end="")
"""


def run_python(text, tmp_path):
    return subprocess.run([sys.executable, "-c", SUBMIT + text, tmp_path], cwd=ROOT, capture_output=True, text=True)


def test_a_missing_extra_gives_the_install_command(tmp_path):
    assert 'pip install ".[spark]"' in run_python("sys.modules['pyspark'] = None; run('job')", tmp_path).stderr


@needs_spark
def test_a_master_that_does_not_answer_is_named(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        master = f"spark://127.0.0.1:{deaf.getsockname()[1]}"
        errors = run_python(f"run('job', spark_master={master!r})", tmp_path).stderr
    assert f"The Spark master {master} does not answer" in errors
    assert [path.name for path in (tmp_path / "job").iterdir()] == ["input"]


@needs_spark
def test_a_master_needs_a_port(tmp_path):
    assert "Write spark://host:port" in run_python("run('job', spark_master='spark://127.0.0.1')", tmp_path).stderr


@needs_spark
def test_missing_java_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "Spark needs Java 17 or later" in run_python("run('job')", tmp_path).stderr


@needs_spark
def test_a_setting_that_spark_refuses_is_named(tmp_path):
    errors = run_python("run('job', spark_master='local', spark_driver_memory='plenty')", tmp_path).stderr
    assert "Spark could not start" in errors and "plenty" in errors


@needs_spark
def test_a_programs_own_session_is_used_and_left_running(tmp_path):
    done = run_python(
        "from pyspark.sql import SparkSession\n"
        "spark = SparkSession.builder.master('local').config('spark.ui.enabled', False).getOrCreate()\n"
        "run('job', spark_master='local[3]')\n"
        "print(spark.sparkContext.master, spark.sparkContext._jsc.parallelize([1, 2]).count())",
        tmp_path,
    )
    assert done.stdout == BOOK_COUNTS + "local 2\n", done.stderr
    assert "Spark is already running on local, and keeps its own spark.master" in done.stderr


@needs_spark
def test_a_session_started_for_a_job_is_quiet_listens_on_loopback_and_serves_later_jobs(tmp_path, monkeypatch):
    monkeypatch.delenv("SPARK_LOCAL_IP")
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    done = run_python(
        "import psutil, pyspark\n"
        "run('first', spark_master='local', spark_app_name='counting')\n"
        "context = pyspark.SparkContext.getOrCreate()\n"
        "run('second')\n"
        "sockets = [found for child in psutil.Process().children() for found in child.net_connections()]\n"
        "hosts = {found.laddr.ip.removeprefix('::ffff:') for found in sockets if found.status == 'LISTEN'}\n"
        "print(context is pyspark.SparkContext.getOrCreate(), context.appName, context.uiWebUrl, hosts)",
        tmp_path,
    )
    assert done.stdout == BOOK_COUNTS * 2 + "True counting None {'127.0.0.1'}\n", done.stderr
    assert [line for line in done.stderr.splitlines() if "mapreduce.Job" not in line and line[0] != "\t"] == []


@needs_spark
def test_a_job_runs_without_sparks_python_daemon(tmp_path):
    done = run_python("run('job', spark_master='local', spark_python_use_daemon='false')", tmp_path)
    assert done.stdout == BOOK_COUNTS, done.stderr


def failure_of(jobs, settings=None):
    outcome = jobs.run(settings=settings, mapper=words, reducer=total)
    assert not outcome.job.isSuccessful() and outcome.files is None
    return outcome.failure


@needs_spark
def test_workers_without_hadoopy_say_so(jobs, tmp_path):
    python = script(tmp_path / "python", f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    assert "A Spark worker has no hadoopy" in failure_of(jobs, {"spark.pyspark.python": python})


@needs_spark
def test_workers_without_the_named_python_say_so(jobs):
    assert "A Spark worker cannot run /no/python" in failure_of(jobs, {"spark.pyspark.python": "/no/python"})


@needs_spark
def test_workers_with_another_version_say_so(jobs, monkeypatch):
    monkeypatch.setattr("hadoopy.__version__", "0.0.0")
    assert "but this program has 0.0.0. Install the same version" in failure_of(jobs)


@needs_spark
@pytest.mark.parametrize("role", ["input", "output"])
def test_a_local_path_that_workers_cannot_see_is_named(role, jobs, tmp_path, monkeypatch):
    # Each process finds another folder at this path.
    monkeypatch.chdir(tmp_path)
    setattr(jobs, role, "/proc/self/cwd" / getattr(jobs, role).relative_to(tmp_path))
    failure = failure_of(jobs)
    assert f"cannot see the {role}" in failure and "/proc/self/cwd" in failure


@needs_spark
def test_a_class_that_cannot_be_sent_is_refused_at_submission(jobs):
    class Reading(Mapper):
        lines = (line for line in "ab")

        def map(self, key, value, context):
            next(self.lines)

    with pytest.raises(TypeError, match="Reading.lines cannot be sent to Spark's workers.*generator"):
        jobs.start(mapper=Reading)
    assert jobs.leftovers() == []
