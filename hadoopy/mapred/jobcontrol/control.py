"""The old API's controlled Job and JobControl."""

from collections.abc import Iterable
from typing import Self

from hadoopy import mapreduce
from hadoopy.library.job_graph import State
from hadoopy.mapred import client
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.lib import jobcontrol


class Job(jobcontrol.ControlledJob):
    """A JobConf and the jobs that it waits for: `Job(jobConf)` or `Job(jobConf, dependingJobs)`."""

    SUCCESS, WAITING, RUNNING, READY, FAILED, DEPENDENT_FAILED = range(6)

    def getJobConf(self) -> JobConf:
        """A copy of the job's settings."""
        return JobConf(self.getJob().getConfiguration())

    def setJobConf(self, jobConf: JobConf) -> None:
        self.setJob(mapreduce.Job(jobConf))

    def getState(self) -> int:
        """One of this class's integer constants."""
        return self.getJobState().value

    def setState(self, state: int) -> None:
        self.setJobState(State(state))

    def getDependingJobs(self) -> list[Self]:
        """The jobs that this one waits for."""
        return list(self.getDependentJobs() or ())

    def getJobClient(self) -> client.JobClient:
        """A client whose `getJob(getAssignedJobID())` finds the running job."""
        return client.JobClient(self.getJob().getConfiguration())

    def getAssignedJobID(self) -> mapreduce.JobID | None:
        """The job's own JobID, or None before it is submitted."""
        return self.getMapredJobId()

    def setAssignedJobID(self, mapredJobID: mapreduce.JobID | None) -> None:
        """Does nothing, as in Hadoop: a job gets its id when it is submitted."""

    def getMapredJobID(self) -> str | None:
        assigned = self.getAssignedJobID()
        return None if assigned is None else str(assigned)

    def setMapredJobID(self, mapredJobID: str) -> None:
        self.setAssignedJobID(mapreduce.JobID.forName(mapredJobID))

    def submit(self) -> None:
        super().submit()
        if submitted := self.getJob()._submitted:
            client.remember(submitted)


class JobControl(jobcontrol.JobControl):
    """Runs a group of jobs in the order of their dependencies, independent ones side by side."""

    def addJobs(self, jobs: Iterable[Job]) -> None:
        self.addJobCollection(jobs)

    def getWaitingJobs(self) -> list[Job]:
        return self.getWaitingJobList()

    def getReadyJobs(self) -> list[Job]:
        return self.getReadyJobsList()

    def getRunningJobs(self) -> list[Job]:
        return self.getRunningJobList()

    def getSuccessfulJobs(self) -> list[Job]:
        return self.getSuccessfulJobList()

    def getFailedJobs(self) -> list[Job]:
        return self.getFailedJobList()

    def getState(self) -> int:
        """0 running, 1 suspended, 2 stopped, 3 stopping, 4 not yet started."""
        return self.getThreadState().value
