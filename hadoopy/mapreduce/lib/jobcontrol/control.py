"""The new API's ControlledJob and JobControl."""

from collections.abc import Iterable

from hadoopy.conf import Configuration
from hadoopy.library import job_graph
from hadoopy.mapreduce import Job


class ControlledJob(job_graph.GraphNode):
    """A job and those that it waits for: `ControlledJob(job, dependingJobs)` or `ControlledJob(conf)`."""

    State = job_graph.State

    def __init__(self, job: Job | Configuration, dependingJobs: Iterable["ControlledJob"] | None = None) -> None:
        super().__init__(Job(job) if isinstance(job, Configuration) else job, dependingJobs)


class JobControl(job_graph.JobGraph):
    """Runs a group of jobs in the order of their dependencies, independent ones side by side."""

    ThreadState = job_graph.ThreadState
