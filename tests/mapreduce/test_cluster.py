"""Cluster and JobClient find any program's jobs in the history."""

import logging
import time

import pytest

from hadoopy import mapred
from hadoopy.conf import Configuration
from hadoopy.mapreduce import Cluster, Job, JobID, JobStatus, TaskCounter, TaskType
from tests.behaviour.kit import Jobs, NewApi, total, words


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "local", {}, tmp_path)


def test_an_ended_job_answers_as_it_did_for_its_own_program(jobs):
    ran = jobs.run(mapper=words, reducer=total).job
    found = Cluster(Configuration()).getJob(JobID.forName(str(ran.getJobID())))
    assert (found.getJobID(), found.getJobName(), found.isSuccessful()) == (ran.getJobID(), "behaviour", True)
    assert found.getCounters() == ran.getCounters()
    assert [report.getProgress() for report in found.getTaskReports(TaskType.MAP)] == [1.0, 1.0]
    assert [status.getJobID() for status in Cluster(Configuration()).getAllJobStatuses()] == [ran.getJobID()]
    old = mapred.JobClient().getJob(str(ran.getJobID()))
    assert old.getCounters().getCounter(TaskCounter.MAP_OUTPUT_RECORDS) == 8


def test_a_job_with_no_record_is_none():
    assert Cluster(Configuration()).getJob(JobID("local1", 1)) is None
    assert mapred.JobClient().getJob("job_local1_0001") is None


def test_a_running_job_can_be_killed(jobs):
    running = jobs.start(mapper=lambda key, value, task: time.sleep(100))
    found = Cluster(Configuration()).getJob(running.getJobID())
    assert not found.isComplete()
    found.killJob()
    assert found.getJobState() is JobStatus.State.KILLED
    assert not running.waitForCompletion(False)


@pytest.mark.parametrize(("chosen", "lines"), [("FAILED", 0), ("SUCCEEDED", 3), ("ALL", 3)])
def test_the_output_filter_chooses_the_attempts_that_are_logged(jobs, caplog, chosen, lines):
    job = jobs.describe(mapper=words)
    Job.setTaskOutputFilter(job.getConfiguration(), Job.TaskStatusFilter.valueOf(chosen))
    with caplog.at_level(logging.INFO):
        assert job.waitForCompletion(True)
    assert caplog.text.count("Status : SUCCEEDED") == lines
    assert str(mapred.JobClient.getTaskOutputFilter(job.getConfiguration())) == chosen
