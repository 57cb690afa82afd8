"""Hadoop's binary container of key and value records."""

from typing import Any

from hadoopy.io.files import header, reader, sorter, writer
from hadoopy.io.files.options import Option, parse_options

_COMPRESSION_SETTING = "io.seqfile.compression.type"


class SequenceFile:
    """A file of Writable keys and values, which can be split among maps however it is compressed."""

    SYNC_INTERVAL = writer.SYNC_INTERVAL

    CompressionType = header.CompressionType
    Metadata = header.Metadata
    Reader = reader.Reader
    Sorter = sorter.Sorter
    ValueBytes = reader.ValueBytes
    Writer = writer.Writer

    @staticmethod
    def createWriter(*arguments: Any) -> writer.Writer:
        """A Writer, from `conf` and `Writer`'s options, or from `fs, conf, path, keyClass, valueClass, ...`."""
        default = SequenceFile.getDefaultCompressionType(parse_options(arguments)["conf"])
        return writer.Writer(*arguments, Option(default_compression=default))

    @staticmethod
    def getDefaultCompressionType(conf: Any) -> header.CompressionType:
        """What `createWriter` compresses when it is not told: RECORD unless set."""
        return header.CompressionType.valueOf(conf.get(_COMPRESSION_SETTING, "RECORD"))

    @staticmethod
    def setDefaultCompressionType(conf: Any, value: header.CompressionType) -> None:
        conf.set(_COMPRESSION_SETTING, str(value))
