"""Real Hadoop reads what hadoopy writes, and the reverse. Its jars cannot load Zstandard without native code."""

import bz2
import functools
import pathlib
import random

import pytest

from hadoopy.fs import FileSystem, Path
from hadoopy.io import ArrayFile, IntWritable, MapFile, SequenceFile, SetFile, Text
from hadoopy.io.compress import CompressionCodecFactory
from hadoopy.mapred import FileSplit, JobConf, Reporter, SequenceFileInputFormat, TextInputFormat
from tests.io.files.samples import (
    BLOCK,
    NONE,
    PAIRS,
    RECORD,
    Writer,
    create,
    every_compression,
    open_file,
    read,
    settings,
    write,
)

pytestmark = pytest.mark.hadoop
CODECS = ["default", "deflate", "gzip", "bzip2", "snappy", "lz4"]
KINDS = [(NONE, "default"), *((compression, codec) for compression in (RECORD, BLOCK) for codec in CODECS)]
every_kind = pytest.mark.parametrize(("compression", "codec"), KINDS, ids=str)
METADATA = Writer.metadata(SequenceFile.Metadata({"place": "harbour", "a": ""}))
APPEND = Writer.appendIfExists(True)


@pytest.fixture
def java(hadoop):
    run = functools.partial(hadoop.run, pathlib.Path(__file__).with_name("DataFiles.java"))
    return lambda *args: run(*args).stdout


def codec_named(name):
    return CompressionCodecFactory(settings()).getCodecByName(name)


def listing(path):
    with open_file(path) as reader:
        lines = (f"{key}|{value}|{reader.getPosition()}|{'*' * reader.syncSeen()}\n" for key, value in reader)
        return str(reader.getMetadata()) + "".join(lines)


def split_listing(input_format, path, size):
    lines, job = [], JobConf()
    for start in range(0, path.stat().st_size, size):
        with input_format.getRecordReader(FileSplit(Path(path), start, size, []), job, Reporter.NULL) as reader:
            key, value = reader.createKey(), reader.createValue()
            while reader.next(key, value):
                lines.append(f"{start}|{key}|{value}\n")
    return "".join(lines)


@pytest.mark.parametrize("name", CODECS[1:])
@pytest.mark.parametrize("size", [0, 600_000])
def test_compressed_files_go_both_ways(java, tmp_path, name, size):
    data = random.Random(1).randbytes(size // 2) + b"tide\n" * (size // 10)
    (tmp_path / "plain").write_bytes(data)
    codec = codec_named(name)
    ours, theirs = (tmp_path / (stem + codec.getDefaultExtension()) for stem in ("ours", "theirs"))
    java("compress", theirs, tmp_path / "plain")
    assert codec.decompress(theirs.read_bytes() * 2) == data * 2
    ours.write_bytes(codec.compress(data) * 2)
    java("decompress", ours, tmp_path / "back")
    assert (tmp_path / "back").read_bytes() == data * 2


@every_kind
def test_sequence_files_go_both_ways_and_each_side_appends_to_the_others(java, tmp_path, compression, codec):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    write(ours, compression, METADATA, codec=codec_named(codec))
    java("write", ours, compression, codec)
    java("write", theirs, compression, codec)
    write(theirs, compression, APPEND, codec=codec_named(codec))
    for path in (ours, theirs):
        assert read(path) == PAIRS * 2
        assert listing(path) == java("read", path)


def test_an_uncompressed_file_has_hadoops_bytes_but_for_its_sync_mark(java, tmp_path):
    java("write", tmp_path / "theirs", NONE, "default")
    contents = []
    for path in (tmp_path / "theirs", write(tmp_path / "ours", NONE, METADATA)):
        with open_file(path) as reader:
            data, header_size = path.read_bytes(), reader.getPosition()
        contents.append(data.replace(data[header_size - 16 : header_size], b"SYNC"))
    assert contents[0] == contents[1]


def test_hadoop_reads_past_an_append_to_a_file_that_ended_in_a_sync_mark(java, tmp_path):
    with create(tmp_path / "f", NONE) as writer:
        writer.append(1, "one")
        writer.sync()
    write(tmp_path / "f", NONE, APPEND, pairs=[(2, "two")])
    assert "2|two" in java("read", tmp_path / "f")


@every_compression
def test_a_sequence_files_splits_hold_the_same_records(java, tmp_path, compression):
    path = write(tmp_path / "f", compression, pairs=PAIRS[:20])
    for size in (1, 64, 85, 128, 300):
        assert split_listing(SequenceFileInputFormat(), path, size) == java("sequence-splits", path, size)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_bzip2_files_splits_hold_the_same_lines_with_the_same_keys(java, tmp_path, ending):
    randomness = random.Random(4)
    lines = (randomness.randbytes(randomness.randrange(400)).hex().encode() + ending for _ in range(900))
    path = tmp_path / "blocks.bz2"
    path.write_bytes(bz2.compress(b"".join(lines), 1))
    for size in (20_000, 51_000, 130_000):
        assert split_listing(TextInputFormat(), path, size) == java("text-splits", path, size)
    path = tmp_path / "members.bz2"
    path.write_bytes(b"".join(bz2.compress(text.replace(b"\n", ending)) for text in (b"a\nb", b"c\nd\n", b"e\nf\n")))
    for size in (1, 4, 5, 30, 44):
        assert split_listing(TextInputFormat(), path, size) == java("text-splits", path, size)


def write_maps(folder, compression):
    conf = settings({"io.map.index.interval": 5})
    fs = FileSystem.getLocal(conf)
    with (
        MapFile.Writer(conf, fs, f"{folder}/map", IntWritable, Text, compression) as by_key,
        ArrayFile.Writer(conf, fs, f"{folder}/array", Text, compression, None) as array,
        SetFile.Writer(conf, fs, f"{folder}/set", IntWritable, compression) as members,
    ):
        for number, value in PAIRS:
            by_key.append(number // 3 * 2 + 1, value)
            array.append(value)
            members.append(number * 2)


def lookups(folder):
    conf = settings()
    fs = FileSystem.getLocal(conf)
    with (
        MapFile.Reader(fs, f"{folder}/map", conf) as by_key,
        ArrayFile.Reader(fs, f"{folder}/array", conf) as array,
        SetFile.Reader(fs, f"{folder}/set", conf) as members,
    ):
        for number in range(62):
            value = Text()
            found = [by_key.get(number), by_key.getClosest(number, value), value, by_key.midKey()]
            found += [array.get(number), members.get(number)]
            yield "|".join("null" if item is None else str(item) for item in found)


@every_compression
def test_the_map_file_family_goes_both_ways(java, tmp_path, compression):
    java("write-maps", tmp_path / "theirs", compression)
    write_maps(tmp_path / "ours", compression)
    expected = java("look-up", tmp_path / "theirs").splitlines()
    assert java("look-up", tmp_path / "ours").splitlines() == expected
    assert list(lookups(tmp_path / "theirs")) == expected
