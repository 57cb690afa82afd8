"""SequenceFiles and MapFiles as a job's input and output: what both APIs' formats are made of."""

import contextlib
from typing import Any

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.core.protocol import Partitions
from hadoopy.core.settings import output_key_class, output_value_class
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats._sequence import SequenceSink, SequenceSource
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.output_files import OutputFile, OutputPaths, output_codec
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs import FileStatus, Path
from hadoopy.fs.meters import Meter
from hadoopy.fs.path import AnyPath
from hadoopy.io import BytesWritable, DataOutput, MapFile, SequenceFile, Writable
from hadoopy.io.compress import DefaultCodec
from hadoopy.io.files.header import CompressionType
from hadoopy.io.files.options import Options
from hadoopy.io.files.writer import Writer
from hadoopy.java.object_model import fast_path


def open_split(split: OneFileSplit, conf: Configuration, kind: type[SequenceSource] = SequenceSource) -> SequenceSource:
    with contextlib.ExitStack() as on_error:
        # The Source counts its own bytes, so the task's meter must not.
        reader = on_error.enter_context(Meter().call(SequenceFile.Reader, conf, split.getPath()))
        planned_size = getattr(split, "_planned_size", 0)
        if reader._scanner.file_end < planned_size:
            raise OSError(f"{reader} had {planned_size} bytes when the job was submitted, and is truncated now")
        source = kind(reader, split.getStart(), split.getStart() + split.getLength())
        on_error.pop_all()
        return source


def data_files(listing: list[FileStatus], conf: Configuration) -> list[FileStatus]:
    """`listing` with each MapFile's folder replaced by its data file."""

    def data_file(folder: FileStatus) -> FileStatus:
        path = Path(folder.getPath(), MapFile.DATA_FILE_NAME)
        return path.getFileSystem(conf).find_status(path) or folder

    return [data_file(status) if status.isDirectory() else status for status in listing]


class BinaryClassNames:
    """What both APIs' SequenceFileAsBinaryRecordReader share."""

    _source: Any

    def getKeyClassName(self) -> str:
        """The class that the file's header gives its keys."""
        return self._source.reader.getKeyClassName()

    def getValueClassName(self) -> str:
        """The class that the file's header gives its values."""
        return self._source.reader.getValueClassName()


class SequenceOutput:
    """What both APIs' SequenceFileOutputFormat share."""

    @staticmethod
    def getOutputCompressionType(job: JobOrConf) -> CompressionType:
        """What is compressed once compression is on: RECORD unless set."""
        return CompressionType.valueOf(conf_of(job).getTrimmed(OutputPaths.COMPRESS_TYPE, "RECORD"))

    @staticmethod
    def setOutputCompressionType(job: JobOrConf, style: CompressionType) -> None:
        """Turns compression of the output on, by RECORD or by BLOCK."""
        OutputPaths.setCompressOutput(job, True)
        conf_of(job).set(OutputPaths.COMPRESS_TYPE, str(style))

    @staticmethod
    def getReaders(conf: Configuration, dir: AnyPath) -> list[SequenceFile.Reader]:
        """A SequenceFile.Reader for each part of a job's output, in order."""
        return [SequenceFile.Reader(conf, SequenceFile.Reader.file(path)) for path in _parts(dir, conf)]


@attrs.define(slots=False, eq=False)
class _WritableValueBytes:
    """A BytesWritable as the value for `SequenceFile.Writer.appendRaw`."""

    _value: BytesWritable = attrs.Factory(BytesWritable)

    def reset(self, value: BytesWritable) -> None:
        self._value = value

    def writeUncompressedBytes(self, out: DataOutput) -> None:
        out.write(self._value.copyBytes())

    def getSize(self) -> int:
        return self._value.getLength()


class BinaryOutput:
    """What both APIs' SequenceFileAsBinaryOutputFormat share."""

    KEY_CLASS = "mapreduce.output.seqbinaryoutputformat.key.class"
    VALUE_CLASS = "mapreduce.output.seqbinaryoutputformat.value.class"
    WritableValueBytes = _WritableValueBytes

    @staticmethod
    def setSequenceFileOutputKeyClass(job: JobOrConf, theClass: type) -> None:
        """Sets the class that the file's header names for its keys."""
        conf_of(job).setClass(BinaryOutput.KEY_CLASS, theClass, object)

    @staticmethod
    def setSequenceFileOutputValueClass(job: JobOrConf, theClass: type) -> None:
        """Sets the class that the file's header names for its values."""
        conf_of(job).setClass(BinaryOutput.VALUE_CLASS, theClass, object)

    @staticmethod
    def getSequenceFileOutputKeyClass(job: JobOrConf) -> type:
        """The header's key class: the job's output key class unless set."""
        return conf_of(job).getClass(BinaryOutput.KEY_CLASS, output_key_class(conf_of(job)))

    @staticmethod
    def getSequenceFileOutputValueClass(job: JobOrConf) -> type:
        """The header's value class: the job's output value class unless set."""
        return conf_of(job).getClass(BinaryOutput.VALUE_CLASS, output_value_class(conf_of(job)))

    def _header_classes(self, job: JobOrConf) -> tuple[type, type]:
        return self.getSequenceFileOutputKeyClass(job), self.getSequenceFileOutputValueClass(job)

    def _check_compression(self, job: JobOrConf) -> None:
        if _compression(conf_of(job)) is CompressionType.RECORD:
            raise InvalidJobConfException(
                "SequenceFileAsBinaryOutputFormat doesn't support Record Compression. "
                "Call setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK)."
            )


class MapFileOutput:
    """What both APIs' MapFileOutputFormat share."""

    @staticmethod
    def getReaders(*arguments: Any) -> list[MapFile.Reader]:
        """A MapFile.Reader for each part of a job's output, in order. Takes `(dir, conf)` or `(fs, dir, conf)`."""
        folder, conf = arguments[-2:]
        return [MapFile.Reader(path, conf) for path in _parts(folder, conf)]

    @staticmethod
    def getEntry(readers: list[MapFile.Reader], partitioner: Partitions, key: object, value: Writable) -> Any:
        """Looks `key` up in the part that the job's partitioner gave it to. Returns `value`, filled, or None."""
        key = readers[0]._data._keys.coerce(key)
        part = partitioner.getPartition(key, value, len(readers)) if len(readers) > 1 else 0
        return readers[part].get(key, value)


def _parts(folder: AnyPath, conf: Configuration) -> list[Path]:
    paths = (status.getPath() for status in Path(folder).getFileSystem(conf).listStatus(Path(folder)))
    return sorted(path for path in paths if not path.getName().startswith(("_", ".")))


def _compression(conf: Configuration) -> CompressionType:
    compressed = OutputPaths.getCompressOutput(conf)
    return SequenceOutput.getOutputCompressionType(conf) if compressed else CompressionType.NONE


def _task_output(path: Path, conf: Configuration, key_class: type, value_class: type) -> Options:
    return Options(
        conf=conf,
        file=path,
        key_class=key_class,
        value_class=value_class,
        compression=_compression(conf),
        codec=output_codec(conf, DefaultCodec),
        open=lambda file: OutputFile(file, conf),
        declared_by_job=True,
    )


def output_classes(conf: Configuration) -> tuple[type, type]:
    return output_key_class(conf), output_value_class(conf)


def open_writer(path: Path, conf: Configuration, key_class: type, value_class: type) -> Writer:
    return Writer(_task_output(path, conf, key_class, value_class))


def open_map_file(path: Path, conf: Configuration) -> Sink:
    return _AppendingSink(MapFile.Writer(_task_output(path, conf, *output_classes(conf))))


def sink_of(writer: Writer) -> Sink:
    return SequenceSink(writer) if fast_path(writer, "_fast_emitter", "append") else _AppendingSink(writer)


class _AppendingSink(Sink):
    def __init__(self, writer: Writer | MapFile.Writer) -> None:
        self._writer = writer

    def put(self, key: object, value: object) -> None:
        self._writer.append(key, value)

    def close(self) -> None:
        self._writer.close()
