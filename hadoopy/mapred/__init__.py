"""The old API: `org.apache.hadoop.mapred`."""

from hadoopy.core.ids import JobID, TaskAttemptID, TaskID
from hadoopy.formats.errors import InvalidInputException, InvalidJobConfException
from hadoopy.fs import FileAlreadyExistsException
from hadoopy.mapred.client import JobClient, RunningJob
from hadoopy.mapred.context import (
    JobContext,
    JobContextImpl,
    OutputCollector,
    Reporter,
    TaskAttemptContext,
    TaskAttemptContextImpl,
)
from hadoopy.mapred.counters import Counters, Task
from hadoopy.mapred.file_input import FileInputFormat, FileSplit
from hadoopy.mapred.file_output import FileOutputCommitter, FileOutputFormat, TextOutputFormat
from hadoopy.mapred.formats import InputFormat, InputSplit, OutputCommitter, OutputFormat, RecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.output_filters import OutputLogFilter, Utils
from hadoopy.mapred.sequence import (
    MapFileOutputFormat,
    SequenceFileAsBinaryInputFormat,
    SequenceFileAsBinaryOutputFormat,
    SequenceFileAsTextInputFormat,
    SequenceFileAsTextRecordReader,
    SequenceFileInputFormat,
    SequenceFileOutputFormat,
    SequenceFileRecordReader,
)
from hadoopy.mapred.steps import JobConfigurable, Mapper, MapReduceBase, MapRunnable, MapRunner, Partitioner, Reducer
from hadoopy.mapred.text_input import (
    FixedLengthInputFormat,
    FixedLengthRecordReader,
    KeyValueLineRecordReader,
    KeyValueTextInputFormat,
    LineRecordReader,
    TextInputFormat,
)
from hadoopy.mapreduce import JobPriority, JobStatus, RecordWriter, TaskCompletionEvent, TaskReport

__all__ = [
    "Counters",
    "FileAlreadyExistsException",
    "FileInputFormat",
    "FileOutputCommitter",
    "FileOutputFormat",
    "FileSplit",
    "FixedLengthInputFormat",
    "FixedLengthRecordReader",
    "InputFormat",
    "InputSplit",
    "InvalidInputException",
    "InvalidJobConfException",
    "JobClient",
    "JobConf",
    "JobConfigurable",
    "JobContext",
    "JobContextImpl",
    "JobID",
    "JobPriority",
    "JobStatus",
    "KeyValueLineRecordReader",
    "KeyValueTextInputFormat",
    "LineRecordReader",
    "MapFileOutputFormat",
    "MapReduceBase",
    "MapRunnable",
    "MapRunner",
    "Mapper",
    "OutputCollector",
    "OutputCommitter",
    "OutputFormat",
    "OutputLogFilter",
    "Partitioner",
    "RecordReader",
    "RecordWriter",
    "Reducer",
    "Reporter",
    "RunningJob",
    "SequenceFileAsBinaryInputFormat",
    "SequenceFileAsBinaryOutputFormat",
    "SequenceFileAsTextInputFormat",
    "SequenceFileAsTextRecordReader",
    "SequenceFileInputFormat",
    "SequenceFileOutputFormat",
    "SequenceFileRecordReader",
    "Task",
    "TaskAttemptContext",
    "TaskAttemptContextImpl",
    "TaskAttemptID",
    "TaskCompletionEvent",
    "TaskID",
    "TaskReport",
    "TextInputFormat",
    "TextOutputFormat",
    "Utils",
]
