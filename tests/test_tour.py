"""The functions that docs/tour.md names run in the order in which it names them."""

import re
import sys
from pathlib import Path

import pytest

from hadoopy.mapred import JobClient
from tests.behaviour.kit import BOOK_COUNTS, Jobs, NewApi, OldApi, total, words

TOUR = (Path(__file__).resolve().parents[1] / "docs/tour.md").read_text()
STOPS = re.findall(r"^\| (new |old |)\| `(\S+)\.pyx?` \| `(\S+)` \|", TOUR, re.M)


def calls_made_by(action):
    """Each call's module and qualified name. Compiled code shows where Python calls it."""
    calls = []

    def note(frame, event, function):
        if event == "call":
            calls.append((frame.f_globals.get("__name__"), frame.f_code.co_qualname))
        elif event == "c_call":
            method = getattr(type(function.__self__), function.__name__, None)
            owner = getattr(method, "__objclass__", None)
            calls.append((owner.__module__, method.__qualname__) if owner else (function.__module__, function.__name__))

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("api", ["new", "old"])
def test_a_job_passes_each_stop_in_order(api, tmp_path):
    jobs = Jobs(NewApi() if api == "new" else OldApi(), "inline", {"mapreduce.framework.name": "inline"}, tmp_path)
    job = jobs.describe(mapper=words, reducer=total)
    calls = iter(calls_made_by(lambda: job.waitForCompletion(True) if api == "new" else JobClient.runJob(job)))
    for stop_api, file, function in STOPS:
        if stop_api.strip() in ("", api):
            assert ("hadoopy." + file.replace("/", "."), function) in calls
    assert next(jobs.output.glob("part-*")).read_text() == BOOK_COUNTS


def test_the_tour_enters_fifteen_files():
    assert len({file for _, file, _ in STOPS}) == 15
