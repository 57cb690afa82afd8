"""The old API's formats that read and write rows. A row is a dict, and its key a LongWritable or None."""

from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.rows import shared_api
from hadoopy.fs import FileSystem, Path
from hadoopy.mapred.file_input import FileInputFormat
from hadoopy.mapred.file_output import FileOutputFormat
from hadoopy.mapred.formats import RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.text_input import CodecAwareInputFormat
from hadoopy.mapreduce.writing import RecordWriter, SinkRecordWriter


class _RowInputFormat(shared_api.RowInput, FileInputFormat):
    def getRecordReader(self, split: OneFileSplit, job: JobConf, reporter: object) -> RecordReader:
        return SourceRecordReader(self._open_rows(split, job))


class _TextRowInputFormat(shared_api.TextRowInput, _RowInputFormat, CodecAwareInputFormat):
    def isSplitable(self, fs: FileSystem, file: Path) -> bool:
        """True for compressed files too, unless `hadoopy.input.split.compressed` is false."""
        return self._is_splitable(file, self._settings(fs))


class _RowOutputFormat(shared_api.RowOutput, FileOutputFormat):
    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf) -> None:
        """Also raises for a schema or a codec that the format cannot write."""
        super().checkOutputSpecs(ignored, job)
        self._check_rows(job)

    def getRecordWriter(self, ignored: object, job: JobConf, name: str, progress: object) -> RecordWriter:
        return SinkRecordWriter(self._open_rows(job, lambda suffix: self.getTaskOutputPath(job, name + suffix)))


class CsvInputFormat(shared_api.CsvInput, _TextRowInputFormat):
    """CSV files as rows, whose fields each file's header names. Values are text unless `setTypes` says otherwise."""


class JsonLinesInputFormat(shared_api.JsonLinesInput, _TextRowInputFormat):
    """Files of one JSON object a line, as rows."""


class ParquetInputFormat(shared_api.ParquetInput, _RowInputFormat):
    """Parquet files as rows, split by row group. It needs the `arrow` extra."""


class AvroInputFormat(shared_api.AvroInput, _RowInputFormat):
    """Avro files as rows, split by block. It needs the `avro` extra."""


class CsvOutputFormat(shared_api.CsvOutput, _RowOutputFormat):
    """Writes rows as CSV with a header. Text that a spreadsheet would run as a formula gets an apostrophe."""


class JsonLinesOutputFormat(shared_api.JsonLinesOutput, _RowOutputFormat):
    """Writes each row as a line of JSON."""


class ParquetOutputFormat(shared_api.ParquetOutput, _RowOutputFormat):
    """Writes rows as Parquet, with a declared schema or one that all parts agree on. It needs the `arrow` extra."""


class AvroOutputFormat(shared_api.AvroOutput, _RowOutputFormat):
    """Writes rows as Avro, with a declared schema or one that all parts agree on. It needs the `avro` extra."""
