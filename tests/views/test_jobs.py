import threading
import time

import pytest

from hadoopy.views.jobs import main
from tests.history.story import Story, word_count


@pytest.fixture
def job(capsys):
    def run(*args, status=0):
        assert main(args) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_list_shows_running_and_finished_jobs(job):
    done, running = word_count(), Story("second", start=1.8e9)
    total, _, first, second = job("-list").splitlines()
    assert total == "Total jobs:2"
    assert first.split()[:2] == [running.id, "RUNNING"]
    assert second.split()[:2] + second.split()[-4:] == [done.id, "SUCCEEDED", "100%", "100%", "word", "count"]
    assert done.id not in job("-list", "running")


def test_status_has_hadoops_lines_and_the_findings(job):
    lines = job("-status", word_count().id).splitlines()
    assert {"map() completion: 1.0", "Job state: SUCCEEDED", "\t\tMap input records=20"} <= set(lines)
    assert any(line.startswith("1 attempt failed on the way") for line in lines)


@pytest.mark.parametrize(
    ("group", "name", "value"),
    [
        ("org.apache.hadoop.mapreduce.TaskCounter", "MAP_INPUT_RECORDS", 20),
        ("org.apache.hadoop.mapred.Task$Counter", "MAP_INPUT_RECORDS", 20),
        ("TaskCounter", "MAP_INPUT_RECORDS", 20),
        ("File Input Format Counters", "Bytes Read", 1000),
        ("Mine", "Blank", 2),
        ("JobCounter", "NUM_KILLED_MAPS", 0),
    ],
)
def test_a_counter_is_found_by_name_or_by_title(job, group, name, value):
    word_count()
    assert job("-counter", "last", group, name) == f"{value}\n"


@pytest.mark.parametrize(
    ("group", "name", "offered"),
    [("Mine", "Blanks", "'Blank'"), ("Yours", "Blank", "'Mine'"), ("TaskCounter", "X", "MAP")],
)
def test_an_unknown_counter_is_an_error_that_lists_the_known(job, group, name, offered):
    word_count()
    assert offered in job("-counter", "last", group, name, status=1)


def test_logs_show_prints_and_tracebacks_by_attempt(job):
    story = word_count()
    attempt = f"attempt{story.id[3:]}_m_000000_0"
    logs = job("-logs", story.id)
    assert logs.startswith(f"==> {attempt} stdout <==\nreading line 1\n==> {attempt} FAILED <==\n")
    assert logs.endswith("ValueError: not a year\n")
    assert job("-logs", story.id, attempt) == logs
    assert job("-logs", story.id, "r_000000") == ""
    assert "has no attempt" in job("-logs", story.id, "m_000009_0", status=1)


def test_names_and_logs_cannot_drive_the_terminal(job):
    story = Story("red \x1b[31m")
    story.print("m_000000_0", b"caf\xe9 \x1b[2J\r\n")
    assert "red \\x1b[31m" in job("-list")
    assert "caf\\xe9 \\x1b[2J\n" in job("-logs", "last")


def test_kill_waits_until_the_job_has_stopped(job):
    story = Story()

    def engine():
        while not story.listener.kill_requested():
            time.sleep(0.01)
        story.finish("KILLED")

    threading.Thread(target=engine, daemon=True).start()
    assert job("-kill", story.id) == f"Killed job {story.id}\n"


def test_a_finished_job_cannot_be_killed(job):
    assert "already ended as SUCCEEDED" in job("-kill", word_count().id, status=1)


def test_another_folder_is_named_by_a_generic_option(job, tmp_path):
    story = word_count(settings={"hadoopy.history.dir": str(tmp_path)})
    assert story.id not in job("-list")
    assert story.id in job("-D", f"hadoopy.history.dir={tmp_path}", "-list")


@pytest.mark.parametrize(
    ("args", "status", "complaint"),
    [
        ((), 2, "Usage"),
        (("-status",), 2, "Usage"),
        (("-status", "last"), 1, "there are no jobs"),
        (("-status", "job_local1_0001"), 1, "there is no record of job_local1_0001"),
        (("-kill", "wordcount"), 1, "is not a job id"),
    ],
)
def test_a_mistake_gets_a_message(job, args, status, complaint):
    assert complaint in job(*args, status=status)


@pytest.mark.parametrize(("args", "complaint"), [(["-history"], "is not a command"), (["-status"], "wrong number")])
def test_bad_usage_says_what_is_wrong(capsys, args, complaint):
    assert main(args) == 2
    assert complaint in capsys.readouterr().err.splitlines()[0]
