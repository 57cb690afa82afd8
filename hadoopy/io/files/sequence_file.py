"""Hadoop's binary container of key and value records."""

from typing import TypeAlias

import attrs

from hadoopy.conf import Configuration
from hadoopy.io.files import header, reader, sorter, writer
from hadoopy.io.files.options import SYNC_INTERVAL, parse_options

_COMPRESSION_SETTING = "io.seqfile.compression.type"


class SequenceFile:
    """A file of Writable keys and values, which can be split among maps however it is compressed."""

    SYNC_INTERVAL = SYNC_INTERVAL

    CompressionType: TypeAlias = header.CompressionType
    Metadata: TypeAlias = header.Metadata
    Reader: TypeAlias = reader.Reader
    Sorter: TypeAlias = sorter.Sorter
    ValueBytes: TypeAlias = reader.ValueBytes
    Writer: TypeAlias = writer.Writer

    @staticmethod
    def createWriter(*arguments: object) -> writer.Writer:
        """A Writer, from `conf` and `Writer`'s options, or from `fs, conf, path, keyClass, valueClass, ...`."""
        options = parse_options(arguments)
        default = SequenceFile.getDefaultCompressionType(options.conf)
        return writer.Writer(attrs.evolve(options, default_compression=default))

    @staticmethod
    def getDefaultCompressionType(conf: Configuration) -> header.CompressionType:
        """What `createWriter` compresses when it is not told: RECORD unless set."""
        return header.CompressionType.valueOf(conf.get(_COMPRESSION_SETTING, "RECORD"))

    @staticmethod
    def setDefaultCompressionType(conf: Configuration, value: header.CompressionType) -> None:
        conf.set(_COMPRESSION_SETTING, str(value))
