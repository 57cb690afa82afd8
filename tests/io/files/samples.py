"""Small SequenceFiles for the tests."""

import pytest

from hadoopy.conf import Configuration
from hadoopy.io import IntWritable, SequenceFile, Text

Reader, Writer = SequenceFile.Reader, SequenceFile.Writer
NONE, RECORD, BLOCK = SequenceFile.CompressionType
every_compression = pytest.mark.parametrize("compression", [NONE, RECORD, BLOCK], ids=str)
PAIRS = [(number, f"value {number} " + "é" * (number % 7)) for number in range(60)]


def settings(values=None):
    conf = Configuration()
    for name, value in {"io.seqfile.compress.blocksize": 100, **(values or {})}.items():
        conf.set(name, str(value))
    return conf


def create(path, compression, *options, codec=None, classes=(IntWritable, Text)):
    return SequenceFile.createWriter(
        settings(),
        *options,
        Writer.file(path),
        Writer.keyClass(classes[0]),
        Writer.valueClass(classes[1]),
        Writer.compression(compression, codec),
        Writer.syncInterval(100),
    )


def write(path, compression=NONE, *options, pairs=PAIRS, **details):
    with create(path, compression, *options, **details) as writer:
        for key, value in pairs:
            writer.append(key, value)
    return path


def open_file(path, conf=None):
    return Reader(conf or settings(), Reader.file(path))


def plain(records):
    return [(key.get(), str(value)) for key, value in records]


def read(path, conf=None):
    with open_file(path, conf) as reader:
        return plain(reader)
