"""The new API's format that writes a database."""

from collections.abc import Sequence
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core.settings import REDUCE_SPECULATIVE
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.sql import insert_statement
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.java.object_model import fast_path
from hadoopy.mapreduce.committing import OutputCommitter
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.output import FileOutputCommitter, FileOutputFormat
from hadoopy.mapreduce.writing import OutputFormat, RecordWriter, SinkRecordWriter
from hadoopy.submit.roles import Role


class DBOutput:
    """What both APIs' DBOutputFormat are made of."""

    @classmethod
    def setOutput(cls, job: JobOrConf, tableName: str, *fields: Any) -> None:
        """Writes to a table that exists, given the names of its columns or their number."""
        if not fields:
            raise ValueError("Field names must be greater than 0: give setOutput the columns' names or their number")
        conf = conf_of(job)
        Role.OUTPUT_FORMAT.assign(conf, cls, new_api=conf is not job)
        conf.setBoolean(REDUCE_SPECULATIVE, False)
        db = DBConfiguration(conf)
        db.setOutputTableName(tableName)
        first = fields[0] if isinstance(fields[0], list | tuple) else fields
        if first and isinstance(first[0], int):
            db.setOutputFieldCount(first[0])
        elif first and first[0] is None:
            db.setOutputFieldCount(len(first))
        else:
            db.setOutputFieldNames(first)

    def constructQuery(self, table: str, fieldNames: Sequence[str | None]) -> str:
        """The statement that each row runs, with a `?` for each value. Override it for an upsert or an update."""
        return insert_statement(table, fieldNames)

    def _statement(self, conf: Configuration) -> str:
        db = DBConfiguration(conf)
        table = db.getOutputTableName()
        if not table:
            raise SQLException("the job names no table to write. Call DBOutputFormat.setOutput first")
        unnamed: list[str | None] = [None] * db.getOutputFieldCount()
        return self.constructQuery(table, db.getOutputFieldNames() or unnamed)

    def _check_table(self, conf: Configuration) -> None:
        from hadoopy.formats.db.writing import check_table

        statement = self._statement(conf)
        is_plain_insert = fast_path(self, "_statement", "constructQuery")
        check_table(DBConfiguration(conf), statement if is_plain_insert else None)

    def _writer(self, conf: Configuration) -> RecordWriter:
        from hadoopy.formats.db.writing import open_sink

        return SinkRecordWriter(open_sink(conf, self._statement(conf)))


class DBOutputFormat(DBOutput, OutputFormat[K, V]):
    """Writes each key, a DBWritable, as a row. The rows appear together when the job succeeds, or not at all."""

    def checkOutputSpecs(self, context: JobContext) -> None:
        """Raises unless the database can be reached, and the table takes these columns."""
        self._check_table(conf_of(context))

    def getRecordWriter(self, context: TaskAttemptContext) -> RecordWriter:
        """A writer of rows. Outside a job, they are inserted when it is closed."""
        return self._writer(conf_of(context))

    def getOutputCommitter(self, context: TaskAttemptContext) -> OutputCommitter:
        """The committer of any files in the job's output folder. The rows are committed along with them."""
        return FileOutputCommitter(FileOutputFormat.getOutputPath(context), context)
