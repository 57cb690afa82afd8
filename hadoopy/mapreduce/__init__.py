"""The new API: `org.apache.hadoop.mapreduce`."""

from hadoopy.core.counters import Counter, CounterGroup, Counters, JobCounter, TaskCounter
from hadoopy.core.ids import JobID, TaskAttemptID, TaskID, TaskType
from hadoopy.library.marking import MarkableIterator
from hadoopy.mapreduce.batches import BatchMapper
from hadoopy.mapreduce.cluster import Cluster
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import (
    JobContext,
    JobContextImpl,
    MapContext,
    ReduceContext,
    TaskAttemptContext,
    TaskAttemptContextImpl,
    TaskInputOutputContext,
)
from hadoopy.mapreduce.job import Job
from hadoopy.mapreduce.reading import InputFormat, InputSplit, RecordReader
from hadoopy.mapreduce.reports import JobPriority, JobStatus, TaskCompletionEvent, TaskReport
from hadoopy.mapreduce.setting_names import MRConfig, MRJobConfig
from hadoopy.mapreduce.steps import Mapper, Partitioner, Reducer
from hadoopy.mapreduce.writing import OutputFormat, RecordWriter

__all__ = [
    "BatchMapper",
    "Cluster",
    "Counter",
    "CounterGroup",
    "Counters",
    "InputFormat",
    "InputSplit",
    "Job",
    "JobContext",
    "JobContextImpl",
    "JobCounter",
    "JobID",
    "JobPriority",
    "JobStatus",
    "MRConfig",
    "MRJobConfig",
    "MapContext",
    "Mapper",
    "MarkableIterator",
    "OutputCommitter",
    "OutputFormat",
    "Partitioner",
    "RecordReader",
    "RecordWriter",
    "ReduceContext",
    "Reducer",
    "TaskAttemptContext",
    "TaskAttemptContextImpl",
    "TaskAttemptID",
    "TaskCompletionEvent",
    "TaskCounter",
    "TaskID",
    "TaskInputOutputContext",
    "TaskReport",
    "TaskType",
]
