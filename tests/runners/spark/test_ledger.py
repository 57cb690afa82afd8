import pytest
from attrs import evolve

from hadoopy.conf import Configuration
from hadoopy.core.counters import Counters
from hadoopy.core.dialect import NEW
from hadoopy.core.events import AttemptFailed, AttemptSucceeded
from hadoopy.core.ids import TaskType
from hadoopy.fs import Path
from hadoopy.mapreduce.lib.input import FileSplit
from hadoopy.runners.base import JobFailure
from hadoopy.runners.processes.reporting import AttemptCrashed
from hadoopy.runners.spark.ledger import Ledger
from hadoopy.runners.spark.orders import Report
from hadoopy.submit.submission import plan_components


@pytest.fixture
def plan():
    conf = Configuration()
    conf.setInt("mapreduce.map.failures.maxpercent", 50)
    splits = tuple(FileSplit(Path(f"/in/{name}"), 0, 5, []) for name in "ab")
    return evolve(plan_components(conf, NEW), splits=splits)


@pytest.fixture
def enter(plan):
    def enter(index, number, succeeded):
        attempt = plan.attempt(TaskType.MAP, index, number)
        event = AttemptSucceeded(attempt, Counters()) if succeeded else AttemptCrashed(attempt, "it crashed")
        return list(ledger.enter(Report(attempt.getTaskID(), [event], succeeded)))

    enter.ledger = ledger = Ledger(plan)
    return enter


def test_only_a_tasks_first_success_counts(enter):
    [first], [second] = enter(0, 8, True), enter(0, 0, True)
    assert isinstance(first, AttemptSucceeded)
    assert isinstance(second, AttemptFailed) and second.killed


def test_a_task_that_is_given_up_twice_is_lost_once(enter):
    enter(0, 0, False), enter(0, 8, False)
    with pytest.raises(JobFailure, match="map task 1 failed on /in/b:0.5: it crashed"):
        enter(1, 0, False)


@pytest.mark.parametrize("succeeds_first", [True, False])
def test_a_map_whose_output_only_some_reducers_could_get_fails_the_job(enter, succeeds_first):
    enter(0, 0, succeeds_first)
    with pytest.raises(JobFailure, match="map task 0"):
        enter(0, 8, not succeeds_first)


def test_a_missing_report_fails_the_job(enter):
    enter(0, 0, True), enter(1, 0, True)
    with pytest.raises(JobFailure, match="reports of 1 tasks"):
        enter.ledger.check_complete()
