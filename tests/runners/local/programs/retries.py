"""Attempts see the program as it was at submission, even when the process that started them has to be replaced."""

import importlib
import os
import pathlib
import signal
import sys
import time

from kit import answers, asking, failure, job_of, results

state, seen = ["at submission"], []


def kill_supervisor_once(_):
    if not os.path.exists("struck"):
        while not os.path.exists("changed"):
            time.sleep(0.01)
        pathlib.Path("struck").touch()
        os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(1000)
    return state


job = job_of(asking(kill_supervisor_once), mapreduce_map_maxattempts=2)
job.submit()
state[0] = "later"
pathlib.Path("changed").touch()
assert results(job) == ["['at submission']"]


def count(_):
    seen.append(1)
    return len(seen)


for tasks_each, expected in ((1, "11111"), (2, "12121"), (-1, "12345")):
    assert answers(count, 5, hadoopy_workers=1, mapreduce_job_jvm_numtasks=tasks_each) == list(expected)

pathlib.Path("plugin_0.py").write_text("MODE = 'default'")
sys.path.append(os.getcwd())
importlib.import_module("plugin_0").MODE = "changed"
assert answers(lambda number: importlib.import_module(f"plugin_{number}").MODE) == ["'changed'"]

assert "-jt inline" in failure(lambda _: breakpoint())
