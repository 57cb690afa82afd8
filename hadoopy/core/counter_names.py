"""Hadoop's own counters: their enums, their groups' Java names, and the titles that the job log gives them."""

import enum
import functools
import os
import sys

from hadoopy.java.object_model import JavaEnum


class TaskCounter(JavaEnum):
    """What the framework counts in each task. The values are the titles in the job log."""

    MAP_INPUT_RECORDS = "Map input records"
    MAP_OUTPUT_RECORDS = "Map output records"
    MAP_SKIPPED_RECORDS = "Map skipped records"
    MAP_OUTPUT_BYTES = "Map output bytes"
    MAP_OUTPUT_MATERIALIZED_BYTES = "Map output materialized bytes"
    SPLIT_RAW_BYTES = "Input split bytes"
    COMBINE_INPUT_RECORDS = "Combine input records"
    COMBINE_OUTPUT_RECORDS = "Combine output records"
    REDUCE_INPUT_GROUPS = "Reduce input groups"
    REDUCE_SHUFFLE_BYTES = "Reduce shuffle bytes"
    REDUCE_INPUT_RECORDS = "Reduce input records"
    REDUCE_OUTPUT_RECORDS = "Reduce output records"
    REDUCE_SKIPPED_GROUPS = "Reduce skipped groups"
    REDUCE_SKIPPED_RECORDS = "Reduce skipped records"
    SPILLED_RECORDS = "Spilled Records"
    SHUFFLED_MAPS = "Shuffled Maps "
    FAILED_SHUFFLE = "Failed Shuffles"
    MERGED_MAP_OUTPUTS = "Merged Map outputs"
    GC_TIME_MILLIS = "GC time elapsed (ms)"
    CPU_MILLISECONDS = "CPU time spent (ms)"
    PHYSICAL_MEMORY_BYTES = "Physical memory (bytes) snapshot"
    VIRTUAL_MEMORY_BYTES = "Virtual memory (bytes) snapshot"
    COMMITTED_HEAP_BYTES = "Total committed heap usage (bytes)"
    MAP_PHYSICAL_MEMORY_BYTES_MAX = "Peak Map Physical memory (bytes)"
    MAP_VIRTUAL_MEMORY_BYTES_MAX = "Peak Map Virtual memory (bytes)"
    REDUCE_PHYSICAL_MEMORY_BYTES_MAX = "Peak Reduce Physical memory (bytes)"
    REDUCE_VIRTUAL_MEMORY_BYTES_MAX = "Peak Reduce Virtual memory (bytes)"


class JobCounter(JavaEnum):
    """What the framework counts for the job as a whole. The values are the titles in the job log."""

    NUM_FAILED_MAPS = "Failed map tasks"
    NUM_FAILED_REDUCES = "Failed reduce tasks"
    NUM_KILLED_MAPS = "Killed map tasks"
    NUM_KILLED_REDUCES = "Killed reduce tasks"
    TOTAL_LAUNCHED_MAPS = "Launched map tasks"
    TOTAL_LAUNCHED_REDUCES = "Launched reduce tasks"
    OTHER_LOCAL_MAPS = "Other local map tasks"
    DATA_LOCAL_MAPS = "Data-local map tasks"
    RACK_LOCAL_MAPS = "Rack-local map tasks"
    SLOTS_MILLIS_MAPS = "Total time spent by all maps in occupied slots (ms)"
    SLOTS_MILLIS_REDUCES = "Total time spent by all reduces in occupied slots (ms)"
    FALLOW_SLOTS_MILLIS_MAPS = "Total time spent by all maps waiting after reserving slots (ms)"
    FALLOW_SLOTS_MILLIS_REDUCES = "Total time spent by all reduces waiting after reserving slots (ms)"
    TOTAL_LAUNCHED_UBERTASKS = "TOTAL_LAUNCHED_UBERTASKS"
    NUM_UBER_SUBMAPS = "NUM_UBER_SUBMAPS"
    NUM_UBER_SUBREDUCES = "NUM_UBER_SUBREDUCES"
    NUM_FAILED_UBERTASKS = "NUM_FAILED_UBERTASKS"
    TASKS_REQ_PREEMPT = "Tasks that have been asked to preempt"
    CHECKPOINTS = "Number of checkpoints reported"
    CHECKPOINT_BYTES = "Total amount of bytes in checkpoints"
    CHECKPOINT_TIME = "Total time spent checkpointing (ms)"
    MILLIS_MAPS = "Total time spent by all map tasks (ms)"
    MILLIS_REDUCES = "Total time spent by all reduce tasks (ms)"
    VCORES_MILLIS_MAPS = "Total vcore-milliseconds taken by all map tasks"
    VCORES_MILLIS_REDUCES = "Total vcore-milliseconds taken by all reduce tasks"
    MB_MILLIS_MAPS = "Total megabyte-milliseconds taken by all map tasks"
    MB_MILLIS_REDUCES = "Total megabyte-milliseconds taken by all reduce tasks"


class FileInputFormatCounter(JavaEnum):
    """The bytes that a job read from its input files."""

    BYTES_READ = "Bytes Read"


class FileOutputFormatCounter(JavaEnum):
    """The bytes that a job wrote to its output files."""

    BYTES_WRITTEN = "Bytes Written"


JOB_GROUP = "org.apache.hadoop.mapreduce.JobCounter"
TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter"
INPUT_GROUP = "org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter"
OUTPUT_GROUP = "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter"

# Each group's enum and title. The trailing spaces are Hadoop's.
STOCK_GROUPS: dict[str, tuple[type[JavaEnum], str]] = {
    JOB_GROUP: (JobCounter, "Job Counters "),
    TASK_GROUP: (TaskCounter, "Map-Reduce Framework"),
    INPUT_GROUP: (FileInputFormatCounter, "File Input Format Counters "),
    OUTPUT_GROUP: (FileOutputFormatCounter, "File Output Format Counters "),
}

# Listed ahead of the other groups, with their counters in the enum's order.
FRAMEWORK_GROUPS = (JOB_GROUP, TASK_GROUP)

OLD_GROUP_NAMES = {
    "org.apache.hadoop.mapred.Task$Counter": TASK_GROUP,
    "org.apache.hadoop.mapred.JobInProgress$Counter": JOB_GROUP,
    "org.apache.hadoop.mapred.FileInputFormat$Counter": INPUT_GROUP,
    "org.apache.hadoop.mapred.FileOutputFormat$Counter": OUTPUT_GROUP,
    "org.apache.hadoop.mapreduce.lib.input.FileInputFormat$Counter": INPUT_GROUP,
    "org.apache.hadoop.mapreduce.lib.output.FileOutputFormat$Counter": OUTPUT_GROUP,
}

# Stands between an enum's name and its module in a group's key. No name that a program writes has this character.
_MODULE_MARK = "\0"
_NAMES_BY_ENUM: dict[type[enum.Enum], str] = {keys: name for name, (keys, _) in STOCK_GROUPS.items()}
_TITLES = {(name, key.name): key.value for name, (keys, _) in STOCK_GROUPS.items() for key in keys}


def group_name(keys: type[enum.Enum]) -> str:
    """The key of an enum's group: its name as Java spells it, such as `WordCount$Lines`, and then its module.

    Every process makes the same key, so two modules' enums of one name stay apart whichever of them a task uses.
    """
    if keys in _NAMES_BY_ENUM:
        return _NAMES_BY_ENUM[keys]
    if isinstance(java_name := vars(keys).get("JAVA_NAME"), str):
        return java_name + _MODULE_MARK
    # A program's file may be imported too, which defines its enums a second time.
    program = os.path.basename(getattr(sys.modules.get("__main__"), "__file__", None) or "")
    module = "__main__" if program == keys.__module__.rpartition(".")[2] + ".py" else keys.__module__
    return keys.__qualname__.rpartition("<locals>.")[2].replace(".", "$") + _MODULE_MARK + module


def short_name(key: str) -> str:
    """What a group is called while no other has the same name."""
    return key.partition(_MODULE_MARK)[0]


def long_name(key: str) -> str:
    name, _, module = key.partition(_MODULE_MARK)
    return f"{module}.{name}" if module else name


def group_title(group: str) -> str | None:
    """None for a group that goes by its name."""
    return STOCK_GROUPS[group][1] if group in STOCK_GROUPS else _bundle(group).get("CounterGroupName")


def counter_title(group: str, name: str) -> str:
    if group in STOCK_GROUPS:
        return _TITLES.get((group, name), name)
    return _bundle(group).get(f"{name}.name", name)


@functools.lru_cache(256)
def _bundle(group: str) -> dict[str, str]:
    """The titles of an enum `Outer$Inner`, from `Outer_Inner.properties` beside its module or on the import path."""
    name, is_enum, module = group.partition(_MODULE_MARK)
    if not is_enum or not name.replace("$", "_").replace(".", "_").isidentifier():
        return {}
    beside = os.path.dirname(getattr(sys.modules.get(module), "__file__", None) or "")
    for folder in (beside, *sys.path):
        if os.path.isfile(path := os.path.join(folder, name.replace("$", "_").replace(".", "/") + ".properties")):
            from hadoopy.java.util import Properties

            with open(path, encoding="utf-8-sig", errors="replace") as file:
                (titles := Properties()).load(file)
            return {key: titles.getProperty(key) for key in titles.stringPropertyNames()}
    return {}
