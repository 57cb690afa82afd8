"""Whole programs that submit jobs from awkward states, or are interrupted."""

import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

from tests.behaviour.kit import BOOK_COUNTS

PRELUDE = f"""
import os, pathlib, signal, sys, threading, time
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.behaviour.kit import *

here = pathlib.Path.cwd()
settings = {{"hadoop.tmp.dir": here / "tmp", "mapreduce.map.maxattempts": 1}}
jobs = Jobs(NewApi(), "local", settings, here)

def noisy(key, value, task):
    os.write(1, b"out\\n"), os.write(2, b"err\\n")
    words(key, value, task)

def count(mapper=noisy, jobs=jobs, **parts):
    return jobs.run(mapper=mapper, reducer=total, **parts)

def elsewhere(name):
    (here / name).mkdir()
    return Jobs(NewApi(), "local", settings, here / name)

def endless(key, value, task):
    (here / "started").touch()
    time.sleep(1000)
"""


@pytest.fixture
def start(tmp_path):
    started = []

    def start(program, *runner, **options):
        (tmp_path / "program.py").write_text(PRELUDE + textwrap.dedent(program))
        started.append(subprocess.Popen([sys.executable, *runner, "program.py"], cwd=tmp_path, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def leftovers(folder):
    return [*folder.glob(".out*"), *folder.glob("tmp/*/*")]


STATES = {
    "no standard streams": "os.closerange(0, 3); sys.stdin = sys.stdout = sys.stderr = None; count()",
    "standard streams closed late": "os.closerange(0, 3); count()",
    "blocked signals": "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); count()",
    "ignored children": "signal.signal(signal.SIGCHLD, signal.SIG_IGN); count()",
    "a thread": "threading.Thread(target=count).start()",
    "its last line, with no wait": "jobs.start(mapper=noisy, reducer=total)",
    "a default timeout for sockets": "import socket; socket.setdefaulttimeout(0.001); count()",
    "an exit hook": "import atexit; atexit.register(count)",
    "an event loop": """
        import asyncio
        async def main():
            asyncio.get_running_loop().add_signal_handler(signal.SIGCHLD, print)
            count(lambda *record: (asyncio.run(asyncio.sleep(0)), words(*record)))
        asyncio.run(main())
    """,
    "tasks": """
        def submitting(key, value, task):
            assert count(jobs=elsewhere(str(value))).text == BOOK_COUNTS
            words(key, value, task)
        count(submitting)
    """,
    "four threads at once": """
        from concurrent.futures import ThreadPoolExecutor
        outcomes = ThreadPoolExecutor(4).map(lambda each: count(jobs=each), [jobs, *map(elsewhere, "abc")])
        assert [outcome.text for outcome in outcomes] == [BOOK_COUNTS] * 4
    """,
}


@pytest.mark.parametrize("state", STATES)
def test_a_job_runs_from(state, start, tmp_path):
    assert start(STATES[state]).wait(30) == 0
    assert (tmp_path / "out/part-r-00000").read_text() == BOOK_COUNTS
    assert leftovers(tmp_path) == []


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_killed_driver_without_standard_streams_leaves_nothing(start, tmp_path):
    driver = start("os.closerange(0, 3); count(endless)")
    wait_until((tmp_path / "started").exists)
    driver.kill()
    wait_until(lambda: not leftovers(tmp_path))


WAITS = {
    "inline": "settings['mapreduce.framework.name'] = 'inline'; count(endless)",
    "polling": "jobs.start(mapper=endless); time.sleep(1000)",
    "JobControl": """
        from hadoopy.mapreduce.lib.jobcontrol import ControlledJob, JobControl
        control = JobControl("group")
        control.addJob(ControlledJob(jobs.describe(mapper=endless), []))
        threading.Thread(target=control.run).start()
        time.sleep(1000)
    """,
}


@pytest.mark.parametrize("runner", [(), ("-m", "hadoopy", "jar")], ids=["python", "hadoopy jar"])
@pytest.mark.parametrize("wait", WAITS)
def test_one_ctrl_c_ends_the_program_and_its_jobs(wait, runner, start, tmp_path):
    driver = start(WAITS[wait], *runner, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until((tmp_path / "started").exists)
    driver.send_signal(signal.SIGINT)
    assert driver.wait(30) in (-signal.SIGINT, 128 + signal.SIGINT)
    assert not (tmp_path / "out").exists()
    assert leftovers(tmp_path) == []


FLOOD = """
    def flood(key, value, task):
        sys.stdout.write(("x" * 99 + "\\n") * 20_000)
        words(key, value, task)
    settings["mapreduce.task.timeout"] = 2000
    count(flood)
"""


def test_time_spent_waiting_for_a_slow_reader_of_stdout_is_not_silence(start, tmp_path):
    driver = start(FLOOD, stdout=subprocess.PIPE)
    first = os.read(driver.stdout.fileno(), 1)
    time.sleep(2.5)
    assert len(first + driver.communicate()[0]) == 2 * 100 * 20_000
    assert (tmp_path / "out/part-r-00000").read_text() == BOOK_COUNTS


def test_a_reader_of_stdout_that_has_gone_does_not_fail_the_job(start, tmp_path):
    driver = start(FLOOD, stdout=subprocess.PIPE)
    driver.stdout.close()
    driver.wait(30)
    assert (tmp_path / "out/part-r-00000").read_text() == BOOK_COUNTS
