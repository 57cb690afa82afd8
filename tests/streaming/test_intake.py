"""Progress and the place of a failure go by what the program has read, not by what the task has."""

import os
import time

from hadoopy.mapred import JobClient
from hadoopy.streaming import StreamJob
from tests.streaming.jobs import script

LINES = "".join(f"line {number:05d}\n" for number in range(1, 101))
# It takes one line at a time, and goes on past each of the lines 40 and 50 only when it is let.
HALTING = """#!/bin/sh
while read -r word number; do
  case $number in 00040|00050) echo "reporter:status:$number" >&2; until [ -e "$1/$number" ]; do sleep 0.02; done;; esac
done
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_slow_mappers_progress_is_that_of_the_lines_that_it_has_dealt_with(folder):
    (folder / "in").write_text(LINES)
    conf = StreamJob.createJob(["-input", "in", "-output", "out", "-mapper", f"{script('m.sh', HALTING)} {folder}"])
    client = JobClient(conf)
    job = client.submitJob(conf)
    try:
        wait_until(lambda: client.getMapTaskReports(job.getID())[0].getState() == "00040")
        assert job.mapProgress() <= 0.4
        # A report of line 40 may have been put together just before the program read it.
        time.sleep(0.3)
        (folder / "00040").touch()
        wait_until(lambda: job.mapProgress() > 0.3)
        assert job.mapProgress() <= 0.5
    finally:
        (folder / "00040").touch(), (folder / "00050").touch()
        job.waitForCompletion()
    assert job.isSuccessful()


def test_a_failure_gives_the_lines_that_the_program_had_read_and_equal_tries_show_once(stream, folder):
    program = script(
        "m.sh", '#!/bin/sh\nwhile read -r a b; do [ $b = 00057 ] && echo "bad $b in $PWD/x" >&2 && exit 3; done'
    )
    outcome = stream("-Dmapreduce.map.maxattempts=4", "-mapper", program, data=LINES.encode() * 5000)
    assert outcome.failed_with(f"{folder}/in, lines 1 to 57: the mapper", "status 3")
    assert outcome.log.count("Status : FAILED, as before") == 3
    assert outcome.log.count(f"{os.sep}work{os.sep}x") == 1


def test_a_reducers_failure_gives_its_lines_too(stream):
    outcome = stream("-mapper", "cat", "-reducer", "sh -c 'read a; read b; exit 2'", data=LINES.encode())
    assert outcome.failed_with("reduce task 0 failed at lines 1 to 2 of its input")
