"""Cluster: finds jobs, whichever program submitted them, in the job history."""

from hadoopy.conf import Configuration
from hadoopy.core.ids import JobID
from hadoopy.fs import FileSystem
from hadoopy.io.streams.closing import Closeable
from hadoopy.mapreduce.handle import Submitted, recorded_job, recorded_jobs
from hadoopy.mapreduce.job import Job
from hadoopy.mapreduce.reports import JobStatus


class Cluster(Closeable):
    """The jobs in the history folder that `conf` names. Their secrets are masked."""

    def __init__(self, conf: Configuration) -> None:
        self._conf = conf

    def getConf(self) -> Configuration:
        return self._conf

    def getFileSystem(self) -> FileSystem:
        return FileSystem.get(self._conf)

    def getJob(self, jobId: JobID | str | None) -> Job | None:
        """The job, running or ended, or None if there is no record of it."""
        found = recorded_job(self._conf, jobId)
        return _as_job(found) if found else None

    def getAllJobs(self) -> list[Job]:
        """The newest first."""
        return list(map(_as_job, recorded_jobs(self._conf)))

    def getAllJobStatuses(self) -> list[JobStatus]:
        return [JobStatus(job.state) for job in recorded_jobs(self._conf)]


def _as_job(found: Submitted) -> Job:
    job = Job(found.state.start.conf)
    job._follow(found)
    return job
