"""Streaming's own input formats."""

from hadoopy.formats.feeds import codec_of
from hadoopy.fs import FileSystem, Path
from hadoopy.mapred import (
    FileSplit,
    JobConf,
    KeyValueTextInputFormat,
    RecordReader,
    Reporter,
    SequenceFileRecordReader,
    TextInputFormat,
)
from hadoopy.streaming.xml_records import SLOW_MATCH

READER = "stream.recordreader.class"
_SEQUENCE_MAGIC = b"SEQ"
_LAST_SEQUENCE_VERSION = 6


class StreamInputFormat(KeyValueTextInputFormat):
    """Reads with the class that `-inputreader` names, made as `cls(stream, split, reporter, job, fs)`."""

    def isSplitable(self, fs: FileSystem, file: Path) -> bool:
        """False for compressed files, and with `slowmatch`: only the start of a file is sure to be outside CDATA."""
        conf = self._settings(fs)
        if conf.get(READER) is None:
            return super().isSplitable(fs, file)
        return codec_of(file, conf) is None and not conf.getBoolean(SLOW_MATCH, False)

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter) -> RecordReader:
        reader = job.getClass(READER, None)
        if reader is None:
            return super().getRecordReader(genericSplit, job, reporter)
        reporter.setStatus(str(genericSplit))
        fs = genericSplit.getPath().getFileSystem(job)
        return reader(fs.open(genericSplit.getPath()), genericSplit, reporter, job, fs)


class AutoInputFormat(TextInputFormat):
    """Reads each file as a SequenceFile if it is one, and otherwise as text."""

    def getRecordReader(self, genericSplit: FileSplit, job: JobConf, reporter: Reporter) -> RecordReader:
        if _is_sequence_file(genericSplit.getPath(), job):
            return SequenceFileRecordReader(job, genericSplit)
        return super().getRecordReader(genericSplit, job, reporter)


def _is_sequence_file(path: Path, conf: JobConf) -> bool:
    with path.getFileSystem(conf).open_binary(path) as file:
        start = file.read(len(_SEQUENCE_MAGIC) + 1)
    # The version byte tells it from a text that opens with a word such as SEQUENCE.
    return start[:-1] == _SEQUENCE_MAGIC and start[-1] <= _LAST_SEQUENCE_VERSION
