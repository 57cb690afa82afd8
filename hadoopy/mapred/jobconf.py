"""JobConf: a Configuration with a getter and a setter for each job setting."""

import os
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.protocol import Input, MapStep, Output, ReduceStep
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io import RawComparator
from hadoopy.java.classes import load_class
from hadoopy.mapreduce import JobContextImpl, JobPriority, MRJobConfig
from hadoopy.mapreduce.steps import Partitioner
from hadoopy.submit.roles import Role
from hadoopy.util import ReflectionUtils

_KEY_FIELD_COMPARATOR_OPTIONS = "mapreduce.partition.keycomparator.options"
_KEY_FIELD_PARTITIONER_OPTIONS = "mapreduce.partition.keypartitioner.options"


def _stock(name: str) -> type:
    # By name, since these classes import JobConf.
    return load_class("org.apache.hadoop.mapred." + name)


class JobConf(Configuration):
    """Describes an old-API job.

    `JobConf()`, `JobConf(cls)`, `JobConf(conf)` and `JobConf(conf, cls)` are the usual forms; a `conf` is copied.
    `JobConf(path)` reads an XML file, and `JobConf(False)` leaves out the defaults.
    """

    DEFAULT_QUEUE_NAME = "default"
    DISABLED_MEMORY_LIMIT = -1
    MAPRED_TASK_JAVA_OPTS = "mapred.child.java.opts"
    MAPRED_MAP_TASK_JAVA_OPTS = MRJobConfig.MAP_JAVA_OPTS
    MAPRED_REDUCE_TASK_JAVA_OPTS = MRJobConfig.REDUCE_JAVA_OPTS
    MAPRED_TASK_ENV = "mapred.child.env"
    MAPRED_MAP_TASK_ENV = MRJobConfig.MAP_ENV
    MAPRED_REDUCE_TASK_ENV = MRJobConfig.REDUCE_ENV

    def __init__(self, source: Configuration | type | AnyPath | bool = True, exampleClass: type | None = None) -> None:
        super().__init__(source if isinstance(source, Configuration | bool) else True)
        if isinstance(source, str | os.PathLike):
            self.addResource(Path(source))
        if cls := source if isinstance(source, type) else exampleClass:
            self.setJarByClass(cls)

    @classmethod
    def _view(cls, conf: Configuration) -> "JobConf":
        """`conf` itself, seen as a JobConf: a change to either shows in both."""
        if isinstance(conf, cls):
            return conf
        view = cls.__new__(cls)
        view.__dict__ = conf.__dict__
        return view

    def getJobName(self) -> str:
        return self.get(settings.JOB_NAME, "")

    def setJobName(self, name: str) -> None:
        self.set(settings.JOB_NAME, name)

    def getJar(self) -> str | None:
        return self.get(settings.JAR)

    def setJar(self, jar: str) -> None:
        self.set(settings.JAR, jar)

    def setJarByClass(self, cls: type) -> None:
        """Records the file that defines `cls`. Tasks find the job's classes without it."""
        settings.set_jar_by_class(self, cls)

    def getJobLocalDir(self) -> str | None:
        """In a task, a scratch folder that the job's tasks on this machine share."""
        return self.get(settings.LOCAL_DIR)

    def getJobPriority(self) -> JobPriority:
        return JobPriority.valueOf(self.get(settings.PRIORITY, "DEFAULT"))

    def setJobPriority(self, priority: JobPriority) -> None:
        self.set(settings.PRIORITY, str(priority))

    def getQueueName(self) -> str:
        return self.get(settings.QUEUE, self.DEFAULT_QUEUE_NAME)

    def setQueueName(self, name: str) -> None:
        self.set(settings.QUEUE, name)

    def getUser(self) -> str | None:
        return self.get(settings.USER)

    def setUser(self, user: str) -> None:
        self.set(settings.USER, user)

    def getWorkingDirectory(self) -> Path:
        return JobContextImpl(self).getWorkingDirectory()

    def setWorkingDirectory(self, folder: AnyPath) -> None:
        """Sets the folder that the job's relative paths start from."""
        self.set(settings.WORKING_DIR, str(FileSystem.get(self).makeQualified(Path(folder))))

    def getInputFormat(self) -> Any:
        """A configured instance of the job's input format."""
        return ReflectionUtils.newInstance(Role.INPUT_FORMAT.find(self, new_api=False), self)

    def setInputFormat(self, cls: type[Input]) -> None:
        Role.INPUT_FORMAT.assign(self, cls, new_api=False)

    def getOutputFormat(self) -> Any:
        """A configured instance of the job's output format."""
        return ReflectionUtils.newInstance(Role.OUTPUT_FORMAT.find(self, new_api=False), self)

    def setOutputFormat(self, cls: type[Output]) -> None:
        Role.OUTPUT_FORMAT.assign(self, cls, new_api=False)

    def getOutputCommitter(self) -> Any:
        return ReflectionUtils.newInstance(self.getClass(settings.COMMITTER, _stock("FileOutputCommitter")), self)

    def setOutputCommitter(self, cls: type) -> None:
        self.setClass(settings.COMMITTER, cls)

    def getMapRunnerClass(self) -> type:
        return self.getClass(settings.MAP_RUNNER, _stock("MapRunner"))

    def setMapRunnerClass(self, cls: type[MapStep]) -> None:
        self.setClass(settings.MAP_RUNNER, cls)

    def getMapperClass(self) -> type:
        return Role.MAPPER.find(self, new_api=False)

    def setMapperClass(self, cls: type[MapStep]) -> None:
        Role.MAPPER.assign(self, cls, new_api=False)

    def getCombinerClass(self) -> type | None:
        return Role.COMBINER.find(self, new_api=False)

    def setCombinerClass(self, cls: type[ReduceStep]) -> None:
        Role.COMBINER.assign(self, cls, new_api=False)

    def getPartitionerClass(self) -> type:
        return Role.PARTITIONER.find(self, new_api=False)

    def setPartitionerClass(self, cls: type[Partitioner]) -> None:
        Role.PARTITIONER.assign(self, cls, new_api=False)

    def getReducerClass(self) -> type:
        return Role.REDUCER.find(self, new_api=False)

    def setReducerClass(self, cls: type[ReduceStep]) -> None:
        Role.REDUCER.assign(self, cls, new_api=False)

    def getOutputKeyClass(self) -> type:
        return settings.output_key_class(self)

    def setOutputKeyClass(self, cls: type) -> None:
        self.setClass(settings.OUTPUT_KEY, cls)

    def getOutputValueClass(self) -> type:
        return settings.output_value_class(self)

    def setOutputValueClass(self, cls: type) -> None:
        self.setClass(settings.OUTPUT_VALUE, cls)

    def getMapOutputKeyClass(self) -> type:
        return settings.map_output_key_class(self)

    def setMapOutputKeyClass(self, cls: type) -> None:
        self.setClass(settings.MAP_OUTPUT_KEY, cls)

    def getMapOutputValueClass(self) -> type:
        return settings.map_output_value_class(self)

    def setMapOutputValueClass(self, cls: type) -> None:
        self.setClass(settings.MAP_OUTPUT_VALUE, cls)

    def getOutputKeyComparator(self) -> RawComparator:
        return settings.configured_comparator(self)

    def setOutputKeyComparatorClass(self, cls: type) -> None:
        """Sets the order in which keys reach a reducer."""
        self.setClass(settings.SORT_COMPARATOR, cls)

    def getOutputValueGroupingComparator(self) -> RawComparator:
        return settings.configured_comparator(self, settings.GROUPING_COMPARATOR)

    def setOutputValueGroupingComparator(self, cls: type) -> None:
        """Sets which neighbouring keys share one `reduce` call."""
        self.setClass(settings.GROUPING_COMPARATOR, cls)

    def getCombinerKeyGroupingComparator(self) -> RawComparator:
        return settings.configured_comparator(self, settings.COMBINER_COMPARATOR)

    def setCombinerKeyGroupingComparator(self, cls: type) -> None:
        self.setClass(settings.COMBINER_COMPARATOR, cls)

    def getKeyFieldComparatorOption(self) -> str | None:
        return self.get(_KEY_FIELD_COMPARATOR_OPTIONS)

    def setKeyFieldComparatorOptions(self, options: str) -> None:
        """Sorts by fields of the key, as in `-k2,2nr`."""
        self.setOutputKeyComparatorClass(_stock("lib.KeyFieldBasedComparator"))
        self.set(_KEY_FIELD_COMPARATOR_OPTIONS, options)

    def getKeyFieldPartitionerOption(self) -> str | None:
        return self.get(_KEY_FIELD_PARTITIONER_OPTIONS)

    def setKeyFieldPartitionerOptions(self, options: str) -> None:
        """Partitions by fields of the key, as in `-k1,1`."""
        self.setPartitionerClass(_stock("lib.KeyFieldBasedPartitioner"))
        self.set(_KEY_FIELD_PARTITIONER_OPTIONS, options)

    def getCompressMapOutput(self) -> bool:
        return self.getBoolean(settings.COMPRESS_MAP_OUTPUT, False)

    def setCompressMapOutput(self, compress: bool) -> None:
        self.setBoolean(settings.COMPRESS_MAP_OUTPUT, compress)

    def getMapOutputCompressorClass(self, default: type | None = None) -> type:
        return self.getClass(settings.MAP_OUTPUT_CODEC, default)

    def setMapOutputCompressorClass(self, codec: type) -> None:
        """Compresses map output with `codec`."""
        self.setCompressMapOutput(True)
        self.setClass(settings.MAP_OUTPUT_CODEC, codec)

    def getNumMapTasks(self) -> int:
        return self.getInt(settings.MAPS, 1)

    def setNumMapTasks(self, count: int) -> None:
        """Asks for about `count` splits."""
        self.setInt(settings.MAPS, count)

    def getNumReduceTasks(self) -> int:
        return settings.reduces(self)

    def setNumReduceTasks(self, count: int) -> None:
        """Sets the number of part files. With 0, map output is written unsorted."""
        self.setInt(settings.REDUCES, count)

    def getMaxMapAttempts(self) -> int:
        return settings.max_attempts(self, settings.MAP_ATTEMPTS)

    def setMaxMapAttempts(self, count: int) -> None:
        self.setInt(settings.MAP_ATTEMPTS, count)

    def getMaxMapTaskFailuresPercent(self) -> int:
        return self.getInt(settings.MAP_FAILURES_PERCENT, 0)

    def setMaxMapTaskFailuresPercent(self, percent: int) -> None:
        self.setInt(settings.MAP_FAILURES_PERCENT, percent)

    def getMapSpeculativeExecution(self) -> bool:
        return self.getBoolean(settings.MAP_SPECULATIVE, True)

    def setMapSpeculativeExecution(self, speculate: bool) -> None:
        self.setBoolean(settings.MAP_SPECULATIVE, speculate)

    def getMapDebugScript(self) -> str | None:
        return self.get(MRJobConfig.MAP_DEBUG_SCRIPT)

    def setMapDebugScript(self, script: str) -> None:
        self.set(MRJobConfig.MAP_DEBUG_SCRIPT, script)

    def getMemoryForMapTask(self) -> int:
        return self.getLong(MRJobConfig.MAP_MEMORY_MB, 1024)

    def setMemoryForMapTask(self, megabytes: int) -> None:
        self.setLong(MRJobConfig.MAP_MEMORY_MB, megabytes)

    def getMaxReduceAttempts(self) -> int:
        return settings.max_attempts(self, settings.REDUCE_ATTEMPTS)

    def setMaxReduceAttempts(self, count: int) -> None:
        self.setInt(settings.REDUCE_ATTEMPTS, count)

    def getMaxReduceTaskFailuresPercent(self) -> int:
        return self.getInt(settings.REDUCE_FAILURES_PERCENT, 0)

    def setMaxReduceTaskFailuresPercent(self, percent: int) -> None:
        self.setInt(settings.REDUCE_FAILURES_PERCENT, percent)

    def getReduceSpeculativeExecution(self) -> bool:
        return self.getBoolean(settings.REDUCE_SPECULATIVE, True)

    def setReduceSpeculativeExecution(self, speculate: bool) -> None:
        self.setBoolean(settings.REDUCE_SPECULATIVE, speculate)

    def getReduceDebugScript(self) -> str | None:
        return self.get(MRJobConfig.REDUCE_DEBUG_SCRIPT)

    def setReduceDebugScript(self, script: str) -> None:
        self.set(MRJobConfig.REDUCE_DEBUG_SCRIPT, script)

    def getMemoryForReduceTask(self) -> int:
        return self.getLong(MRJobConfig.REDUCE_MEMORY_MB, 1024)

    def setMemoryForReduceTask(self, megabytes: int) -> None:
        self.setLong(MRJobConfig.REDUCE_MEMORY_MB, megabytes)

    def getSpeculativeExecution(self) -> bool:
        return self.getMapSpeculativeExecution() or self.getReduceSpeculativeExecution()

    def setSpeculativeExecution(self, speculate: bool) -> None:
        self.setMapSpeculativeExecution(speculate)
        self.setReduceSpeculativeExecution(speculate)

    def getProfileEnabled(self) -> bool:
        return self.getBoolean(settings.PROFILE, False)

    def setProfileEnabled(self, profile: bool) -> None:
        self.setBoolean(settings.PROFILE, profile)

    def setProfileParams(self, params: str) -> None:
        self.set(MRJobConfig.TASK_PROFILE_PARAMS, params)

    def setProfileTaskRange(self, isMap: bool, tasks: str) -> None:
        self.set(MRJobConfig.NUM_MAP_PROFILES if isMap else MRJobConfig.NUM_REDUCE_PROFILES, tasks)

    def getKeepFailedTaskFiles(self) -> bool:
        return self.getBoolean(MRJobConfig.PRESERVE_FAILED_TASK_FILES, False)

    def setKeepFailedTaskFiles(self, keep: bool) -> None:
        """Stored only: a failed attempt's files are always removed."""
        self.setBoolean(MRJobConfig.PRESERVE_FAILED_TASK_FILES, keep)

    def getNumTasksToExecutePerJvm(self) -> int:
        return self.getInt(MRJobConfig.JVM_NUMTASKS_TORUN, 1)

    def setNumTasksToExecutePerJvm(self, count: int) -> None:
        """Lets one process run up to `count` maps, or reduces, in turn (-1: any number). They then share state."""
        self.setInt(MRJobConfig.JVM_NUMTASKS_TORUN, count)
