"""The job settings that both APIs and the engine share, and what they mean when left out."""

import sys
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core.dialect import Dialect
from hadoopy.fs import FileSystem, Path
from hadoopy.io import LongWritable, Text, WritableComparator
from hadoopy.io.writables.comparators import object_form_of
from hadoopy.util import ReflectionUtils

JOB_ID = "mapreduce.job.id"
JOB_NAME = "mapreduce.job.name"
JAR = "mapreduce.job.jar"
USER = "mapreduce.job.user.name"
PRIORITY = "mapreduce.job.priority"
QUEUE = "mapreduce.job.queuename"
WORKING_DIR = "mapreduce.job.working.dir"
LOCAL_DIR = "mapreduce.job.local.dir"
RUNNER = "mapreduce.framework.name"
MAPS = "mapreduce.job.maps"
REDUCES = "mapreduce.job.reduces"
OUTPUT_KEY = "mapreduce.job.output.key.class"
OUTPUT_VALUE = "mapreduce.job.output.value.class"
MAP_OUTPUT_KEY = "mapreduce.map.output.key.class"
MAP_OUTPUT_VALUE = "mapreduce.map.output.value.class"
SORT_COMPARATOR = "mapreduce.job.output.key.comparator.class"
GROUPING_COMPARATOR = "mapreduce.job.output.group.comparator.class"
COMBINER_COMPARATOR = "mapreduce.job.combiner.group.comparator.class"
MAP_INPUT_FILE = "mapreduce.map.input.file"
MAP_RUNNER = "mapred.map.runner.class"
COMMITTER = "mapred.output.committer.class"
COMPRESS_MAP_OUTPUT = "mapreduce.map.output.compress"
MAP_OUTPUT_CODEC = "mapreduce.map.output.compress.codec"
MAP_ATTEMPTS = "mapreduce.map.maxattempts"
REDUCE_ATTEMPTS = "mapreduce.reduce.maxattempts"
MAP_FAILURES_PERCENT = "mapreduce.map.failures.maxpercent"
REDUCE_FAILURES_PERCENT = "mapreduce.reduce.failures.maxpercent"
MAP_SPECULATIVE = "mapreduce.map.speculative"
REDUCE_SPECULATIVE = "mapreduce.reduce.speculative"
TASK_TIMEOUT = "mapreduce.task.timeout"
SORT_MB = "mapreduce.task.io.sort.mb"
SORT_FACTOR = "mapreduce.task.io.sort.factor"
PROFILE = "mapreduce.task.profile"
MAX_COUNTERS = "mapreduce.job.counters.max"
OUTPUT_FILTER = "mapreduce.client.output.filter"
WORKERS = "hadoopy.workers"


def set_jar_by_class(conf: Configuration, cls: type) -> None:
    if file := getattr(sys.modules.get(cls.__module__), "__file__", None):
        conf.set(JAR, file)


def working_directory(conf: Configuration) -> Path:
    folder = conf.get(WORKING_DIR)
    return Path(folder) if folder else FileSystem.get(conf).getWorkingDirectory()


def reduces(conf: Configuration) -> int:
    return conf.getInt(REDUCES, 1)


def max_attempts(conf: Configuration, setting: str) -> int:
    return conf.getInt(setting, 4)


def output_key_class(conf: Configuration) -> type:
    return conf.getClass(OUTPUT_KEY, LongWritable)


def output_value_class(conf: Configuration) -> type:
    return conf.getClass(OUTPUT_VALUE, Text)


def map_output_key_class(conf: Configuration) -> type:
    return conf.getClass(MAP_OUTPUT_KEY, None) or output_key_class(conf)


def map_output_value_class(conf: Configuration) -> type:
    return conf.getClass(MAP_OUTPUT_VALUE, None) or output_value_class(conf)


def configured_comparator(conf: Configuration, setting: str = SORT_COMPARATOR) -> Any:
    """The comparator that `setting` names, else the job's sort comparator, else the key class's own."""
    cls = conf.getClass(setting, None) or conf.getClass(SORT_COMPARATOR, None)
    return ReflectionUtils.newInstance(cls, conf) if cls else WritableComparator.get(map_output_key_class(conf), conf)


def comparator(conf: Configuration, setting: str, dialect: Dialect) -> Any:
    """The comparator that tasks run for `setting`."""
    configured = configured_comparator(conf, setting)
    if setting == SORT_COMPARATOR or not dialect.groups_by_objects:
        return configured
    return object_form_of(configured, map_output_key_class(conf))


def map_output_codec(conf: Configuration) -> type:
    return conf.getClassByName(conf.get(MAP_OUTPUT_CODEC, "org.apache.hadoop.io.compress.DefaultCodec"))


def sort_buffer_bytes(conf: Configuration) -> int:
    megabytes = conf.getFloat(SORT_MB, 100)
    if not 0 < megabytes <= 2047:
        raise ValueError(f"{SORT_MB} is {conf.get(SORT_MB)}; it must be above 0 and at most 2047")
    return int(megabytes * 2**20)
