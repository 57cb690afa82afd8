"""Runs jobs that depend on each other, each as soon as those that it needs have succeeded."""

import graphlib
import logging
import threading
from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from hadoopy.core.ids import JobID
from hadoopy.formats.input_paths import InputPaths
from hadoopy.java.object_model import JavaEnum
from hadoopy.runners.interrupts import program_was_interrupted

MAX_RUNNING = "hadoopy.jobcontrol.running.max"
_POLL_SECONDS = 0.02

logger = logging.getLogger("hadoopy.mapreduce.JobControl")


class State(JavaEnum):
    """Where a controlled job stands."""

    SUCCESS, WAITING, RUNNING, READY, FAILED, DEPENDENT_FAILED = range(6)


class ThreadState(JavaEnum):
    """Where a JobControl's loop stands."""

    RUNNING, SUSPENDED, STOPPED, STOPPING, READY = range(5)


class GraphNode:
    """What both APIs' controlled jobs share."""

    CREATE_DIR = "mapreduce.jobcontrol.createdir.ifnotexist"

    def __init__(self, job: Any, dependingJobs: Iterable[Self] | None = None) -> None:
        self._job = job
        self._needs = None if dependingJobs is None else list(dependingJobs)
        self._state = State.WAITING
        self._id = "unassigned"
        self._message = "just initialized"
        self._lock = threading.RLock()

    def getJob(self) -> Any:
        return self._job

    def setJob(self, job: Any) -> None:
        self._job = job

    def getJobName(self) -> str:
        return self._job.getJobName()

    def setJobName(self, jobName: str) -> None:
        self._job.setJobName(jobName)

    def getJobID(self) -> str:
        """The name that the JobControl gave this job."""
        return self._id

    def setJobID(self, id: str) -> None:
        self._id = id

    def getMapredJobId(self) -> JobID | None:
        """The job's own JobID, or None before it is submitted."""
        return self._job.getJobID()

    def getJobState(self) -> State:
        return self._state

    def setJobState(self, state: State) -> None:
        self._state = state

    def getMessage(self) -> str:
        """Why the job failed, once it has."""
        return self._message

    def setMessage(self, message: str) -> None:
        self._message = message

    def getDependentJobs(self) -> list[Self] | None:
        """The jobs that this one waits for."""
        return self._needs

    def addDependingJob(self, dependingJob: Self) -> bool:
        """Makes this job wait for another. Returns False, and does nothing, once it has stopped waiting."""
        with self._lock:
            if self._state is State.WAITING:
                self._needs = [*(self._needs or ()), dependingJob]
            return self._state is State.WAITING

    def isCompleted(self) -> bool:
        return self._state in (State.SUCCESS, State.FAILED, State.DEPENDENT_FAILED)

    def isReady(self) -> bool:
        return self._state is State.READY

    def killJob(self) -> None:
        self._job.killJob()

    def failJob(self, message: str) -> None:
        """Marks the job as failed, and kills it if it is running."""
        with self._lock:
            if self._state is State.RUNNING:
                self.killJob()
            self._message, self._state = message, State.FAILED

    def submit(self) -> None:
        """Starts the job. What its submission raises becomes its message."""
        try:
            self._create_inputs()
            self._job.submit()
            self._state = State.RUNNING
        except Exception as error:
            logger.error("%s could not be submitted: %s", self.getJobName() or self._id, error)
            self._message, self._state = f"{type(error).__name__}: {error}", State.FAILED

    def _create_inputs(self) -> None:
        conf = self._job.getConfiguration()
        if conf.getBoolean(self.CREATE_DIR, False):
            for path in InputPaths.getInputPaths(conf):
                if not path.getFileSystem(conf).globStatus(path):
                    path.getFileSystem(conf).mkdirs(path)

    def _advance(self, running: int) -> None:
        with self._lock:
            if self._state is State.WAITING:
                self._check_needs()
            if self._state is State.READY and running < self._job.getConfiguration().getInt(MAX_RUNNING, 16):
                self.submit()
            if self._state is State.RUNNING and self._job.isComplete():
                if not self._job.isSuccessful():
                    self._message = "Job failed!"
                self._state = State.SUCCESS if self._job.isSuccessful() else State.FAILED

    def _check_needs(self) -> None:
        for number, need in enumerate(self._needs or ()):
            if not need.isCompleted():
                return
            if need.getJobState() is not State.SUCCESS:
                self._message = f"depending job {number} with jobID {need.getJobID()} failed. {need.getMessage()}"
                self._state = State.DEPENDENT_FAILED
                return
        self._state = State.READY

    def toString(self) -> str:
        needs = self._needs or []
        return "".join(
            [
                f"job name:\t{self.getJobName()}\njob id:\t{self._id}\njob state:\t{self._state}\n",
                f"job mapred id:\t{self.getMapredJobId() or 'null'}\njob message:\t{self._message}\n",
                f"job has {len(needs)} dependeng jobs:\n" if needs else "job has no depending job:\t\n",
                *(f"\t depending job {number}:\t{need.getJobName()}\n" for number, need in enumerate(needs)),
            ]
        )

    def __str__(self) -> str:
        return self.toString()


Node = TypeVar("Node", bound=GraphNode)


class JobGraph(Generic[Node]):
    """What both APIs' JobControl share."""

    def __init__(self, groupName: str) -> None:
        self._group = groupName
        self._jobs: list[Node] = []
        self._ended: list[Node] = []
        self._state = ThreadState.READY
        self._lock = threading.Condition()

    def addJob(self, aJob: Node) -> str:
        """Adds a job, even while the others run, and returns the id that it is given."""
        with self._lock:
            aJob.setJobID(f"{self._group}{len(self._jobs) + len(self._ended)}")
            aJob.setJobState(State.WAITING)
            self._jobs.append(aJob)
            return aJob.getJobID()

    def addJobCollection(self, jobs: Iterable[Node]) -> None:
        for job in jobs:
            self.addJob(job)

    def _in_state(self, *states: State) -> list[Node]:
        with self._lock:
            return [job for job in self._ended + self._jobs if job.getJobState() in states]

    def getWaitingJobList(self) -> list[Node]:
        return self._in_state(State.WAITING)

    def getReadyJobsList(self) -> list[Node]:
        return self._in_state(State.READY)

    def getRunningJobList(self) -> list[Node]:
        return self._in_state(State.RUNNING)

    def getSuccessfulJobList(self) -> list[Node]:
        return self._in_state(State.SUCCESS)

    def getFailedJobList(self) -> list[Node]:
        """The jobs that failed, and those that never ran because of them."""
        return self._in_state(State.FAILED, State.DEPENDENT_FAILED)

    def allFinished(self) -> bool:
        return not self._jobs

    def getThreadState(self) -> ThreadState:
        return self._state

    def _change(self, new: ThreadState, *old: ThreadState) -> None:
        with self._lock:
            if self._state in old:
                self._state = new
                self._lock.notify_all()

    def stop(self) -> None:
        """Makes `run` return. Jobs that are running go on."""
        self._change(ThreadState.STOPPING, ThreadState.READY, ThreadState.RUNNING, ThreadState.SUSPENDED)

    def suspend(self) -> None:
        """Starts no more jobs until `resume`."""
        self._change(ThreadState.SUSPENDED, ThreadState.RUNNING)

    def resume(self) -> None:
        self._change(ThreadState.RUNNING, ThreadState.SUSPENDED)

    def run(self) -> None:
        """Starts each job when it is ready, until `stop` is called. Give it a thread of its own."""
        self._change(ThreadState.RUNNING, ThreadState.READY, ThreadState.STOPPED)
        try:
            self._loop()
        except Exception as error:
            logger.error("JobControl %s stopped: %s", self._group, error)
            for job in list(self._jobs):
                job.failJob(f"Unexpected System Error Occurred: {error}")
                self._retire(job)
        finally:
            self._state = ThreadState.STOPPED

    def _loop(self) -> None:
        known = 0
        while self._state is not ThreadState.STOPPING and not program_was_interrupted():
            if known != (known := sum(len(job.getDependentJobs() or ()) for job in list(self._jobs))):
                self._refuse_circles()
            if self._state is ThreadState.RUNNING:
                self._advance_all()
            with self._lock:
                self._lock.wait_for(lambda: self._state is ThreadState.STOPPING, _POLL_SECONDS)

    def _refuse_circles(self) -> None:
        try:
            graphlib.TopologicalSorter({job: job.getDependentJobs() or () for job in list(self._jobs)}).prepare()
        except graphlib.CycleError as error:
            names = " -> ".join(job.getJobName() or job.getJobID() for job in error.args[1])
            raise ValueError(f"job control has circular dependency: {names}") from None

    def _advance_all(self) -> None:
        # One thread makes every submission, so no two of them overlap.
        running = len(self.getRunningJobList())
        for job in list(self._jobs):
            running -= job.getJobState() is State.RUNNING
            job._advance(running)
            running += job.getJobState() is State.RUNNING
            if job.isCompleted():
                self._retire(job)

    def _retire(self, job: Node) -> None:
        with self._lock:
            self._ended.append(job)
            self._jobs.remove(job)
