"""The new API's formats that read rows: the key is a LongWritable that grows through the file, and the value a dict."""

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.rows import shared_api
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs import Path
from hadoopy.mapreduce.lib.input.file import FileInputFormat
from hadoopy.mapreduce.reading import RecordReader, SourceRecordReader


class RowRecordReader(SourceRecordReader):
    def __init__(self, row_format: shared_api.RowInput) -> None:
        self._format = row_format

    def _open(self, split: OneFileSplit, task: Task) -> Source:
        return self._format._open_rows(split, task.conf)


class _RowInputFormat(shared_api.RowInput, FileInputFormat):
    def createRecordReader(self, split: object, context: object) -> RecordReader:
        return RowRecordReader(self)


class _TextRowInputFormat(shared_api.TextRowInput, _RowInputFormat):
    def isSplitable(self, context: JobOrConf, file: Path) -> bool:
        """True for compressed files too, unless `hadoopy.input.split.compressed` is false."""
        return self._is_splitable(file, conf_of(context))


class CsvInputFormat(shared_api.CsvInput, _TextRowInputFormat):
    """CSV files as rows, whose fields each file's header names. Values are text unless `setTypes` says otherwise."""


class JsonLinesInputFormat(shared_api.JsonLinesInput, _TextRowInputFormat):
    """Files of one JSON object a line, as rows."""


class ParquetInputFormat(shared_api.ParquetInput, _RowInputFormat):
    """Parquet files as rows, split by row group. It needs the `arrow` extra."""


class AvroInputFormat(shared_api.AvroInput, _RowInputFormat):
    """Avro files as rows, split by block. It needs the `avro` extra."""
