"""The new API's formats that write rows: `write(None, row)`, or any other pair as the fields `key` and `value`."""

from hadoopy.formats.rows import shared_api
from hadoopy.formats.settings import conf_of
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.lib.output.file import FileOutputFormat
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter


class _RowOutputFormat(shared_api.RowOutput, FileOutputFormat):
    def checkOutputSpecs(self, job: JobContext) -> None:
        """Also raises for a schema or a codec that the format cannot write."""
        super().checkOutputSpecs(job)
        self._check_rows(conf_of(job))

    def getRecordWriter(self, job: TaskAttemptContext) -> RecordWriter:
        return SinkRecordWriter(self._open_rows(conf_of(job), lambda suffix: self.getDefaultWorkFile(job, suffix)))


class CsvOutputFormat(shared_api.CsvOutput, _RowOutputFormat):
    """Writes rows as CSV with a header. Text that a spreadsheet would run as a formula gets an apostrophe."""


class JsonLinesOutputFormat(shared_api.JsonLinesOutput, _RowOutputFormat):
    """Writes each row as a line of JSON."""


class ParquetOutputFormat(shared_api.ParquetOutput, _RowOutputFormat):
    """Writes rows as Parquet, with a declared schema or one that all parts agree on. It needs the `arrow` extra."""


class AvroOutputFormat(shared_api.AvroOutput, _RowOutputFormat):
    """Writes rows as Avro, with a declared schema or one that all parts agree on. It needs the `avro` extra."""
