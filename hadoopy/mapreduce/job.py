"""Job: describes, submits and follows a new-API job."""

from collections.abc import Iterable
from typing import Self

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.dialect import NEW, OLD
from hadoopy.core.events import State
from hadoopy.core.ids import TaskType
from hadoopy.core.protocol import Input, MapStep, Output, ReduceStep
from hadoopy.core.scope import JobScope
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.java.object_model import also_static
from hadoopy.mapreduce import reports
from hadoopy.mapreduce.context import JobContext
from hadoopy.mapreduce.handle import JobHandle, Submitted
from hadoopy.mapreduce.reports import JobPriority, JobStatus, TaskReport
from hadoopy.mapreduce.steps import Partitioner
from hadoopy.submit import submission
from hadoopy.submit.roles import Role


class Job(JobContext, JobHandle):
    """A job. `Job(conf, name)` and `Job.getInstance(conf, name)` are the same, and both copy `conf`."""

    COMPLETION_POLL_INTERVAL_KEY = "mapreduce.client.completion.pollinterval"
    PROGRESS_MONITOR_POLL_INTERVAL_KEY = "mapreduce.client.progressmonitor.pollinterval"
    USED_GENERIC_PARSER = "mapreduce.client.genericoptionsparser.used"

    TaskStatusFilter = reports.TaskStatusFilter
    OUTPUT_FILTER = settings.OUTPUT_FILTER

    def __init__(self, conf: Configuration | None = None, jobName: str | None = None) -> None:
        self._scope = JobScope(Configuration() if conf is None else type(conf)(conf))
        if jobName is not None:
            self.setJobName(jobName)

    @classmethod
    def getInstance(cls, conf: Configuration | None = None, jobName: str | None = None) -> Self:
        return cls(conf, jobName)

    @property
    def _draft(self) -> Configuration:
        """The settings, for a setter: they can change only until the job is submitted."""
        if self._submitted:
            raise RuntimeError("Job in state RUNNING instead of DEFINE: it was submitted, so make a new Job")
        return self.getConfiguration()

    def submit(self) -> None:
        """Starts the job and returns. Bad settings, a missing input or an existing output folder raise here."""
        self._submit(watched=False)

    def _submit(self, watched: bool) -> None:
        conf = self._draft

        def has_steps(new_api: bool) -> bool:
            return any(conf.get(role.setting(new_api)) for role in (Role.MAPPER, Role.REDUCER))

        # As in Hadoop, a Job made from a finished JobConf is an old-API job.
        self._follow(submission.submit(conf, OLD if has_steps(False) and not has_steps(True) else NEW, watched))

    def _follow(self, job: Submitted) -> None:
        self._submitted, self._scope.job_id = job, job.state.start.job_id

    def waitForCompletion(self, verbose: bool = False) -> bool:
        """Submits the job if need be, waits, and says whether it succeeded. `verbose` logs progress and counters."""
        if not self._submitted:
            self._submit(verbose)
        return self._job.wait(verbose)

    def monitorAndPrintJob(self) -> bool:
        """Logs a submitted job's progress until it ends, and says whether it succeeded."""
        return self._job.wait(watched=True)

    @staticmethod
    def getTaskOutputFilter(conf: Configuration) -> reports.TaskStatusFilter:
        return reports.TaskStatusFilter.valueOf(conf.get(settings.OUTPUT_FILTER, "FAILED"))

    @staticmethod
    def setTaskOutputFilter(conf: Configuration, newValue: reports.TaskStatusFilter) -> None:
        """Sets which attempts' ends the job log tells of: by default, those that failed."""
        conf.set(settings.OUTPUT_FILTER, newValue)

    def getStatus(self) -> JobStatus:
        return self._status()

    def getJobState(self) -> State:
        return self._job.state.state

    def getStartTime(self) -> int:
        return self._status().getStartTime()

    def getFinishTime(self) -> int:
        return self._status().getFinishTime()

    def getTaskReports(self, type: TaskType) -> list[TaskReport]:
        state = self._job.state
        return [TaskReport(task) for task in {TaskType.MAP: state.maps, TaskType.REDUCE: state.reduces}.get(type, [])]

    def toString(self) -> str:
        status = self._status()
        return (
            f"Job: {self.getJobID()}\nNumber of maps: {len(self._job.state.maps)}\n"
            f"Number of reduces: {len(self._job.state.reduces)}\nmap() completion: {self.mapProgress()}\n"
            f"reduce() completion: {self.reduceProgress()}\nJob state: {status.getState()}\n"
            f"reason for failure: {self._job.state.failure}"
        )

    def __str__(self) -> str:
        return self.toString() if self._submitted else f"Job {self.getJobName()!r}, not yet submitted"

    def close(self) -> None:
        """Does nothing: a Job holds no connection, and a running job goes on."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def setJobName(self, name: str) -> None:
        self._draft.set(settings.JOB_NAME, name)

    def setJar(self, jar: str) -> None:
        self._draft.set(settings.JAR, jar)

    def setJarByClass(self, cls: type) -> None:
        """Records the file that defines `cls`. Tasks find the job's classes without it."""
        settings.set_jar_by_class(self._draft, cls)

    def setUser(self, user: str) -> None:
        self._draft.set(settings.USER, user)

    def getPriority(self) -> JobPriority:
        return JobPriority.valueOf(self.getConfiguration().get(settings.PRIORITY, "DEFAULT"))

    def setPriority(self, priority: JobPriority) -> None:
        self.getConfiguration().set(settings.PRIORITY, str(priority))

    def setWorkingDirectory(self, folder: AnyPath) -> None:
        """Sets the folder that the job's relative paths start from."""
        self._draft.set(settings.WORKING_DIR, str(FileSystem.get(self._draft).makeQualified(Path(folder))))

    def setNumReduceTasks(self, count: int) -> None:
        """Sets the number of part files. With 0, map output is written unsorted."""
        self._draft.setInt(settings.REDUCES, count)

    def setInputFormatClass(self, cls: type[Input]) -> None:
        Role.INPUT_FORMAT.assign(self._draft, cls, new_api=True)

    def setMapperClass(self, cls: type[MapStep]) -> None:
        Role.MAPPER.assign(self._draft, cls, new_api=True)

    def setCombinerClass(self, cls: type[ReduceStep]) -> None:
        Role.COMBINER.assign(self._draft, cls, new_api=True)

    def setPartitionerClass(self, cls: type[Partitioner]) -> None:
        Role.PARTITIONER.assign(self._draft, cls, new_api=True)

    def setReducerClass(self, cls: type[ReduceStep]) -> None:
        Role.REDUCER.assign(self._draft, cls, new_api=True)

    def setOutputFormatClass(self, cls: type[Output]) -> None:
        Role.OUTPUT_FORMAT.assign(self._draft, cls, new_api=True)

    def setOutputKeyClass(self, cls: type) -> None:
        self._draft.setClass(settings.OUTPUT_KEY, cls)

    def setOutputValueClass(self, cls: type) -> None:
        self._draft.setClass(settings.OUTPUT_VALUE, cls)

    def setMapOutputKeyClass(self, cls: type) -> None:
        """Needed only when the mapper's keys differ in class from the job's output keys."""
        self._draft.setClass(settings.MAP_OUTPUT_KEY, cls)

    def setMapOutputValueClass(self, cls: type) -> None:
        """Needed only when the mapper's values differ in class from the job's output values."""
        self._draft.setClass(settings.MAP_OUTPUT_VALUE, cls)

    def setSortComparatorClass(self, cls: type) -> None:
        """Sets the order in which keys reach a reducer."""
        self._draft.setClass(settings.SORT_COMPARATOR, cls)

    def setGroupingComparatorClass(self, cls: type) -> None:
        """Sets which neighbouring keys share one `reduce` call."""
        self._draft.setClass(settings.GROUPING_COMPARATOR, cls)

    def setCombinerKeyGroupingComparatorClass(self, cls: type) -> None:
        self._draft.setClass(settings.COMBINER_COMPARATOR, cls)

    def setMaxMapAttempts(self, count: int) -> None:
        self._draft.setInt(settings.MAP_ATTEMPTS, count)

    def setMapSpeculativeExecution(self, speculate: bool) -> None:
        self._draft.setBoolean(settings.MAP_SPECULATIVE, speculate)

    def setMaxReduceAttempts(self, count: int) -> None:
        self._draft.setInt(settings.REDUCE_ATTEMPTS, count)

    def setReduceSpeculativeExecution(self, speculate: bool) -> None:
        self._draft.setBoolean(settings.REDUCE_SPECULATIVE, speculate)

    def setSpeculativeExecution(self, speculate: bool) -> None:
        self.setMapSpeculativeExecution(speculate)
        self.setReduceSpeculativeExecution(speculate)

    def setProfileEnabled(self, profile: bool) -> None:
        self._draft.setBoolean(settings.PROFILE, profile)

    def setProfileParams(self, params: str) -> None:
        self._draft.set(self.TASK_PROFILE_PARAMS, params)

    def setProfileTaskRange(self, isMap: bool, tasks: str) -> None:
        self._draft.set(self.NUM_MAP_PROFILES if isMap else self.NUM_REDUCE_PROFILES, tasks)

    @also_static(lambda uri, conf: cache.add(conf, cache.FILES, uri))
    def addCacheFile(self, uri: AnyPath) -> None:
        """Gives every task a copy of a file, by its own name or by the one after `#`."""
        cache.add(self._draft, cache.FILES, uri)

    @also_static(lambda uri, conf: cache.add(conf, cache.ARCHIVES, uri))
    def addCacheArchive(self, uri: AnyPath) -> None:
        """Gives every task a zip or tar file, unpacked."""
        cache.add(self._draft, cache.ARCHIVES, uri)

    @also_static(lambda uris, conf: cache.replace(conf, cache.FILES, uris))
    def setCacheFiles(self, uris: Iterable[AnyPath]) -> None:
        cache.replace(self._draft, cache.FILES, uris)

    @also_static(lambda uris, conf: cache.replace(conf, cache.ARCHIVES, uris))
    def setCacheArchives(self, uris: Iterable[AnyPath]) -> None:
        cache.replace(self._draft, cache.ARCHIVES, uris)

    @also_static(lambda file, conf, fs: cache.add_to_class_path(conf, file, archive=False))
    def addFileToClassPath(self, file: AnyPath) -> None:
        """Lets tasks import from a Python file, a folder, a zip or a wheel."""
        cache.add_to_class_path(self._draft, file, archive=False)

    @also_static(lambda archive, conf, fs: cache.add_to_class_path(conf, archive, archive=True))
    def addArchiveToClassPath(self, archive: AnyPath) -> None:
        """Lets tasks import from an archive, unpacked."""
        cache.add_to_class_path(self._draft, archive, archive=True)

    def createSymlink(self) -> None:
        """Does nothing, as in Hadoop: cached files always get their short names."""
