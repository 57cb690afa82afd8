"""JobClient and RunningJob: submit and follow an old-API job."""

import collections
import logging

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.dialect import OLD
from hadoopy.core.ids import JobID
from hadoopy.core.status import JobState
from hadoopy.fs import FileSystem
from hadoopy.io.streams.closing import Closeable
from hadoopy.io.writables.comparators import overrides_raw_form_only
from hadoopy.java.exit import forget_at_exit
from hadoopy.java.object_model import also_static
from hadoopy.mapred.counters import Counters
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce import Cluster, Job, JobPriority, JobStatus, TaskReport, reports
from hadoopy.mapreduce.handle import JobHandle, Submitted, recorded_job
from hadoopy.submit import submission

REMEMBERED_JOBS = 100

logger = logging.getLogger("hadoopy.mapred.JobClient")


class RunningJob(JobHandle):
    """A job that was submitted, running or ended."""

    _counters_class = Counters

    def __init__(self, job: Submitted) -> None:
        self._submitted = job
        self._conf = JobConf(job.state.start.conf)

    def getID(self) -> JobID:
        return self._job.state.start.job_id

    def getJobID(self) -> str:
        return str(self.getID())

    def getJobName(self) -> str:
        return self._job.state.start.name

    def getConfiguration(self) -> Configuration:
        return self._conf

    def getJobStatus(self) -> JobStatus:
        return self._status()

    def getJobState(self) -> int:
        """One of JobStatus's integer constants."""
        return self._job.state.state.value

    def getFailureInfo(self) -> str:
        return self._status().getFailureInfo()

    def setJobPriority(self, priority: str) -> None:
        self.getConfiguration().set(settings.PRIORITY, str(JobPriority.valueOf(str(priority))))

    def waitForCompletion(self) -> None:
        self._job.wait()


_recent: collections.deque[RunningJob] = collections.deque(maxlen=REMEMBERED_JOBS)
forget_at_exit(_recent.clear)


class JobClient(Closeable):
    """Submits jobs, and finds them again."""

    TaskStatusFilter = reports.TaskStatusFilter

    def __init__(self, conf: Configuration | None = None) -> None:
        self._conf = JobConf() if conf is None else conf

    def getConf(self) -> Configuration:
        return self._conf

    def setConf(self, conf: Configuration) -> None:
        self._conf = conf

    init = setConf

    @staticmethod
    def runJob(conf: JobConf) -> RunningJob:
        """Runs the job to its end, logging its progress. Raises OSError when it fails."""
        running = _submit(conf, watched=True)
        if not running._job.wait(watched=True):
            raise OSError(f"Job failed! {running.getFailureInfo()}") from running._job.error
        return running

    def submitJob(self, conf: JobConf | str) -> RunningJob:
        """Starts the job that a JobConf or an XML file describes, and returns."""
        return _submit(conf, watched=False)

    def monitorAndPrintJob(self, conf: JobConf, job: RunningJob) -> bool:
        """Logs the job's progress until it ends, and says whether it succeeded."""
        return job._job.wait(watched=True)

    @also_static(Job.getTaskOutputFilter)
    def getTaskOutputFilter(self) -> reports.TaskStatusFilter:
        return Job.getTaskOutputFilter(self._conf)

    @also_static(Job.setTaskOutputFilter)
    def setTaskOutputFilter(self, newValue: reports.TaskStatusFilter) -> None:
        """Sets, in the client's settings or in a JobConf given first, which attempts' ends the job log tells of."""
        Job.setTaskOutputFilter(self._conf, newValue)

    def getClusterHandle(self) -> Cluster:
        return Cluster(self._conf)

    def getFs(self) -> FileSystem:
        return FileSystem.get(self._conf)

    def getJob(self, jobId: JobID | str) -> RunningJob | None:
        """The job, from this program or from the history, or None if neither knows it."""
        if own := next((job for job in list(_recent) if job.getJobID() == str(jobId)), None):
            return own
        recorded = recorded_job(self._conf, jobId)
        return RunningJob(recorded) if recorded else None

    def getAllJobs(self) -> list[JobStatus]:
        """The jobs that this program submitted lately."""
        return [job.getJobStatus() for job in list(_recent)]

    def jobsToComplete(self) -> list[JobStatus]:
        return [status for status in self.getAllJobs() if not status.isJobComplete()]

    def getMapTaskReports(self, jobId: JobID | str) -> list[TaskReport]:
        return [TaskReport(task, Counters) for task in state.maps] if (state := self._state(jobId)) else []

    def getReduceTaskReports(self, jobId: JobID | str) -> list[TaskReport]:
        return [TaskReport(task, Counters) for task in state.reduces] if (state := self._state(jobId)) else []

    def _state(self, job_id: JobID | str) -> JobState | None:
        job = self.getJob(job_id)
        return job._job.state if job else None


def _submit(conf: Configuration | str, watched: bool) -> RunningJob:
    conf = conf if isinstance(conf, JobConf) else JobConf(conf)
    dialect = OLD.of_job(conf)
    if dialect.groups_by_objects:
        _warn_of_ignored_grouping(conf)
    return remember(submission.submit(conf, dialect, watched))


def remember(job: Submitted) -> RunningJob:
    """Lets `JobClient.getJob` find the job."""
    _recent.append(running := RunningJob(job))
    return running


def _warn_of_ignored_grouping(conf: Configuration) -> None:
    for cls in {conf.getClass(settings.GROUPING_COMPARATOR, None), conf.getClass(settings.COMBINER_COMPARATOR, None)}:
        if cls and overrides_raw_form_only(cls):
            logger.warning(
                "The old API groups by compare(a, b), which %s does not override, so keys will be grouped by their "
                "compareTo, as in Hadoop. Give it compare(self, a, b).",
                cls.__name__,
            )
