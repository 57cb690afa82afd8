"""The old API's format that gives each map task many SequenceFiles."""

from hadoopy.core.type_parameters import K, V
from hadoopy.formats.sequence import data_files
from hadoopy.formats.settings import conf_of
from hadoopy.fs import FileStatus
from hadoopy.mapred.context import Reporter
from hadoopy.mapred.formats import RecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.lib.formats import (
    CombineFileInputFormat,
    CombineFileRecordReader,
    CombineFileRecordReaderWrapper,
    CombineFileSplit,
)
from hadoopy.mapred.sequence import SequenceFileInputFormat


class _PartReader(CombineFileRecordReaderWrapper):
    def __init__(self, split: CombineFileSplit, conf: JobConf, reporter: Reporter, idx: int) -> None:
        super().__init__(SequenceFileInputFormat(), split, conf, reporter, idx)


class CombineSequenceFileInputFormat(CombineFileInputFormat[K, V]):
    """SequenceFileInputFormat's records, with many files to a task."""

    def getRecordReader(self, split: CombineFileSplit, conf: JobConf, reporter: Reporter, /) -> RecordReader:
        return CombineFileRecordReader(conf, split, reporter, _PartReader)

    def listStatus(self, job: JobConf, /) -> list[FileStatus]:
        """The input files. A MapFile's folder stands for its data file."""
        return data_files(super().listStatus(job), conf_of(job))
