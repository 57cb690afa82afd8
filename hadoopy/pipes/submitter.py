"""Submits a Pipes job, from Python or from a command line."""

import os
import sys
from collections.abc import Sequence

from hadoopy.conf import Configured
from hadoopy.core import cache, settings
from hadoopy.formats.settings import qualify
from hadoopy.fs import Path
from hadoopy.io import Text
from hadoopy.mapred import FileOutputFormat, JobClient, JobConf, RunningJob
from hadoopy.pipes import steps
from hadoopy.pipes.options import apply_options, print_usage
from hadoopy.submit.roles import Role
from hadoopy.util import Tool


class Submitter(Configured, Tool):
    """Runs jobs whose work is done by a C++ program. In the method names, "Java" means the framework's side."""

    EXECUTABLE = steps.EXECUTABLE
    INTERPRETOR = steps.INTERPRETER
    IS_JAVA_MAP = steps.FRAMEWORK_MAPS
    IS_JAVA_REDUCE = steps.FRAMEWORK_REDUCES
    IS_JAVA_RR = steps.FRAMEWORK_READS
    IS_JAVA_RW = steps.FRAMEWORK_WRITES
    PARTITIONER = steps.PARTITIONER
    INPUT_FORMAT = steps.INPUT_FORMAT

    @classmethod
    def getExecutable(cls, conf: JobConf) -> str | None:
        """The program's path."""
        return conf.get(cls.EXECUTABLE)

    @classmethod
    def setExecutable(cls, conf: JobConf, executable: str) -> None:
        """Names the program, by its path on the job's file system."""
        conf.set(cls.EXECUTABLE, str(executable))

    @classmethod
    def getIsJavaRecordReader(cls, conf: JobConf) -> bool:
        """Whether the job's InputFormat reads the records."""
        return conf.getBoolean(cls.IS_JAVA_RR, False)

    @classmethod
    def setIsJavaRecordReader(cls, conf: JobConf, value: bool) -> None:
        """True lets the job's InputFormat read the records; False leaves that to the program."""
        conf.setBoolean(cls.IS_JAVA_RR, value)

    @classmethod
    def getIsJavaMapper(cls, conf: JobConf) -> bool:
        """Whether the job's mapper class maps."""
        return conf.getBoolean(cls.IS_JAVA_MAP, False)

    @classmethod
    def setIsJavaMapper(cls, conf: JobConf, value: bool) -> None:
        """True lets the job's mapper class map; False leaves that to the program."""
        conf.setBoolean(cls.IS_JAVA_MAP, value)

    @classmethod
    def getIsJavaReducer(cls, conf: JobConf) -> bool:
        """Whether the job's reducer class reduces."""
        return conf.getBoolean(cls.IS_JAVA_REDUCE, False)

    @classmethod
    def setIsJavaReducer(cls, conf: JobConf, value: bool) -> None:
        """True lets the job's reducer class reduce; False leaves that to the program."""
        conf.setBoolean(cls.IS_JAVA_REDUCE, value)

    @classmethod
    def getIsJavaRecordWriter(cls, conf: JobConf) -> bool:
        """Whether the job's OutputFormat writes the records."""
        return conf.getBoolean(cls.IS_JAVA_RW, False)

    @classmethod
    def setIsJavaRecordWriter(cls, conf: JobConf, value: bool) -> None:
        """True lets the job's OutputFormat write the records; False leaves that to the program."""
        conf.setBoolean(cls.IS_JAVA_RW, value)

    @classmethod
    def runJob(cls, conf: JobConf) -> RunningJob:
        """Runs the job to its end, and raises OSError if it fails."""
        return JobClient.runJob(cls._with_program(conf))

    submitJob = runJob

    @classmethod
    def jobSubmit(cls, conf: JobConf) -> RunningJob:
        """Starts the job and returns at once."""
        return JobClient(conf).submitJob(cls._with_program(conf))

    def run(self, args: Sequence[str]) -> int:
        """Runs the job that the options of `hadoopy pipes` describe, and gives the exit status."""
        if not args:
            print_usage()
            return 1
        job = JobConf() if self.getConf() is None else JobConf(self.getConf())
        apply_options(job, args)
        self.runJob(job)
        return 0

    @classmethod
    def main(cls, args: Sequence[str]) -> None:
        """Like `run`, and then exits."""
        sys.exit(cls().run(args))

    @classmethod
    def _with_program(cls, conf: JobConf) -> JobConf:
        job = JobConf(conf)
        _ship_program(job)
        for name in (settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE, settings.OUTPUT_KEY, settings.OUTPUT_VALUE):
            if job.get(name) is None:
                job.setClass(name, Text)
        if not cls.getIsJavaMapper(job):
            job.setMapperClass(steps.PipesMapper)
            _stand_in_front(job, Role.PARTITIONER, steps.PipesPartitioner, cls.PARTITIONER)
            if not cls.getIsJavaRecordReader(job):
                _stand_in_front(job, Role.INPUT_FORMAT, steps.PipesNonJavaInputFormat, cls.INPUT_FORMAT)
        if not cls.getIsJavaReducer(job):
            job.setReducerClass(steps.PipesReducer)
            # A program's writer serves only its reducer: in a job without one, the maps' output would be lost.
            maps_write = job.getNumReduceTasks() == 0 and FileOutputFormat.getOutputPath(job) is not None
            if not cls.getIsJavaRecordWriter(job) and not maps_write:
                job.setOutputFormat(steps.PipesNonJavaOutputFormat)
        return job


def _stand_in_front(job: JobConf, role: Role, cls: type, setting: str) -> None:
    job.setClass(setting, role.find(job, new_api=False))
    role.assign(job, cls, new_api=False)


def _ship_program(job: JobConf) -> None:
    name, _, link = job.getTrimmed(steps.EXECUTABLE, "").partition("#")
    if not name:
        raise ValueError(f"No application program defined. Give -program, or set {steps.EXECUTABLE}.")
    path = qualify(name, job)
    status = path.getFileSystem(job).find_status(path)
    if status is None or not status.isFile():
        raise FileNotFoundError(
            f"The Pipes program {path} {'is not a file' if status else 'does not exist'}. {_advice(name, path, job)}"
        )
    # First, so that it keeps its name even if another cached file has the same.
    entry = f"{path.toUri()}#{link}" if link else path.toUri()
    cache.replace(job, cache.FILES, [entry, *(cache.entries(job, cache.FILES) or ())])


def _advice(name: str, missing: Path, job: JobConf) -> str:
    """Books take `bin` and `/bin` for one folder, and a local file for one that was put."""
    fs = missing.getFileSystem(job)
    twin = missing if ":" in name else Path(f".{name}" if name.startswith("/") else f"/{name}")
    if fs.isFile(twin):
        return f"Did you mean {twin}? A path with no leading / starts at {fs.getWorkingDirectory().path}."
    for folder in (missing.getParent(), twin.getParent()):
        if folder is not None and fs.isFile(folder):
            return (
                f"{folder} is a file, as `fs -put` makes when the folder is missing. Remove it, run "
                f"`fs -mkdir -p {os.path.dirname(missing.path)}`, and put the program there."
            )
    if os.path.isfile(name):
        return f"It is on the local disk only: `fs -put` it, or name it as file://{os.path.abspath(name)}."
    return "Its path is on the job's file system: put it there with `fs -put`, or name a local file with file://."
