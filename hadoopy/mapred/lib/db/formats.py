"""The old API's formats that read and write a database."""

from typing import Any

from hadoopy.core.type_parameters import K, V
from hadoopy.formats.db.splits import DBSplit
from hadoopy.io import LongWritable
from hadoopy.mapred.formats import InputFormat, InputSplit, OutputFormat, RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import JobConfigurable
from hadoopy.mapreduce.lib.db.input import DBInput, open_rows
from hadoopy.mapreduce.lib.db.output import DBOutput
from hadoopy.mapreduce.writing import RecordWriter


class DBInputFormat(DBInput, InputFormat[LongWritable, V], JobConfigurable):
    """Reads each row of a table or a query once, in splits of equal numbers of rows."""

    class DBInputSplit(DBSplit, InputSplit):
        """A run of rows, by their numbers."""

    def configure(self, job: JobConf) -> None:
        """Takes the settings."""
        self.setConf(job)

    def getSplits(self, job: JobConf, numSplits: int) -> list[Any]:
        """As many splits as `setNumMapTasks` asked for, or one where the rows have no certain order."""
        return self._split_by_position(job)

    def getRecordReader(self, split: Any, job: JobConf, reporter: object) -> RecordReader:
        """A reader with a connection of its own."""
        return SourceRecordReader(open_rows(job, split))


class DBOutputFormat(DBOutput, OutputFormat[K, V]):
    """Writes each key, a DBWritable, as a row. The rows appear together when the job succeeds, or not at all."""

    def checkOutputSpecs(self, ignored: object, job: JobConf) -> None:
        """Raises unless the database can be reached, and the table takes these columns."""
        self._check_table(job)

    def getRecordWriter(self, ignored: object, job: JobConf, name: str, progress: object) -> RecordWriter:
        """A writer of rows. Outside a job, they are inserted when it is closed."""
        return self._writer(job)
