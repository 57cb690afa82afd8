"""What only the local runner has to get right: forking from a program in any state."""

import importlib
import os
import re
import subprocess
import sys
import threading
import time

import pytest

from tests.behaviour.kit import BOOK_COUNTS, Jobs, NewApi, total, words


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "local", {}, tmp_path)


def test_attempts_run_side_by_side_up_to_the_number_of_workers(jobs):
    def meet(key, value, task):
        (jobs.folder / f"{value}.here").touch()
        while len(list(jobs.folder.glob("*.here"))) < 3:
            time.sleep(0.01)
        task.write(str(os.getpid()), 1)

    outcome = jobs.run({name: name for name in "abc"}, {"hadoopy.workers": 3}, mapper=meet, reducer=total)
    assert len(outcome.text.splitlines()) == 3


def test_a_task_can_import_what_another_thread_was_importing_at_submission(jobs, tmp_path, monkeypatch):
    (tmp_path / "slow_module.py").write_text(
        f"import os, time\nwhile os.getpid() == {os.getpid()} and not os.path.exists(__file__ + '.go'):\n"
        "    time.sleep(0.01)\nANSWER = 42\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    importer = threading.Thread(target=importlib.import_module, args=["slow_module"])
    importer.start()
    while "slow_module" not in sys.modules:
        time.sleep(0.01)

    def answer(key, value, task):
        task.write("answer", importlib.import_module("slow_module").ANSWER)

    try:
        outcome = jobs.run({"f": "x"}, {"mapreduce.task.timeout": 10_000}, mapper=answer)
    finally:
        (tmp_path / "slow_module.py.go").touch()
        importer.join()
    assert outcome.text == "answer\t42\n"


def test_a_file_that_the_program_has_open_reads_on_from_the_same_place_in_every_task(jobs, tmp_path):
    (tmp_path / "words").write_text("heading\n" + "word\n" * 10_000)
    with open(tmp_path / "words") as shared:
        shared.readline()
        outcome = jobs.run(dict.fromkeys("abc", "x"), mapper=lambda key, value, task: task.write("n", len([*shared])))
        assert outcome.text == "n\t10000\n" * 3
        assert len([*shared]) == 10_000


def test_long_prints_and_half_lines_arrive_whole_and_once(jobs, capfd):
    def chatty(key, value, task):
        for _ in range(3000):
            print(str(value)[6:11], end="")
            print("." * 50)
        print("no newline", end="", file=sys.stderr)

    print("before", end="\n", flush=False)
    jobs.run(mapper=chatty)
    out, err = capfd.readouterr()
    assert sorted(out.splitlines()) == ["Hadoo" + "." * 50] * 3000 + ["World" + "." * 50] * 3000 + ["before"]
    assert err.count("no newline") == 2


def test_a_process_that_a_task_leaves_running_is_ended(jobs):
    alive, inherited = os.pipe()
    os.set_inheritable(inherited, True)

    def careless(key, value, task):
        subprocess.Popen(["sleep", "1000"], pass_fds=[inherited])

    jobs.run(mapper=careless)
    os.close(inherited)
    assert os.read(alive, 1) == b""
    os.close(alive)


def test_jobs_leave_no_descriptor_open(jobs):
    def open_descriptors_after_a_job(name):
        jobs.output = jobs.folder / name
        assert jobs.run(mapper=words, reducer=total).text == BOOK_COUNTS
        return len(os.listdir("/dev/fd"))

    assert open_descriptors_after_a_job("first") >= open_descriptors_after_a_job("second")


def test_a_timeout_shows_where_the_task_was_stuck(jobs):
    def backtrack():
        re.match("(a*)*b", "a" * 100)  # holds the interpreter's lock

    settings = {"mapreduce.task.timeout": 1500, "mapreduce.map.maxattempts": 1}
    outcome = jobs.run({"f": "x"}, settings, mapper=lambda key, value, task: backtrack())
    assert "nothing for 1.5 seconds, in backtrack (test_local.py, line" in outcome.failure
    [diagnostic] = outcome.job.getTaskDiagnostics(outcome.job.getTaskCompletionEvents(0)[0].getTaskAttemptId())
    assert 're.match("(a*)*b"' in diagnostic and "pytest_pyfunc_call" not in diagnostic
