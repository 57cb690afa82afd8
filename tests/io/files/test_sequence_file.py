import pathlib
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.fs import FileSystem, Path
from hadoopy.io import (
    BytesWritable,
    DataOutputBuffer,
    IntWritable,
    LongWritable,
    NullWritable,
    SequenceFile,
    Text,
    Writable,
)
from hadoopy.io.compress import BZip2Codec, GzipCodec, Lz4Codec, SnappyCodec, ZStandardCodec
from tests.io.files.samples import (
    BLOCK,
    NONE,
    PAIRS,
    RECORD,
    Reader,
    Writer,
    create,
    every_compression,
    open_file,
    plain,
    read,
    settings,
    write,
)


class Point(Writable):
    JAVA_NAME = "com.example.geo.Point"

    def __init__(self, x=0):
        self.x = x

    def write(self, out):
        out.writeInt(self.x)

    def readFields(self, inp):
        self.x = inp.readInt()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tide tablé.seq"


@pytest.mark.parametrize("compression", [RECORD, BLOCK], ids=str)
@pytest.mark.parametrize("codec", [GzipCodec, BZip2Codec, SnappyCodec, Lz4Codec, ZStandardCodec])
def test_records_come_back_with_every_codec(path, compression, codec):
    with open_file(write(path, compression, codec=codec())) as reader:
        assert (reader.getCompressionType(), type(reader.getCompressionCodec())) == (compression, codec)
        assert plain(list(reader)) == PAIRS


@every_compression
@given(pairs=st.lists(st.tuples(st.binary(max_size=40), st.binary(max_size=400)), max_size=12))
def test_any_bytes_come_back(tmp_path_factory, compression, pairs):
    path = write(tmp_path_factory.getbasetemp() / "any", compression, pairs=pairs, classes=[BytesWritable] * 2)
    with open_file(path) as reader:
        assert [(key.copyBytes(), value.copyBytes()) for key, value in reader] == pairs


@every_compression
def test_records_of_no_bytes_and_of_many_come_back(path, compression):
    write(path, compression, pairs=[(None, None)] * 250, classes=[NullWritable] * 2)
    with open_file(path) as reader:
        assert len(list(reader)) == 250
    pairs = [(1, "a"), (2, "b" * 700_000), (3, "c")]
    assert read(write(path, compression, pairs=pairs)) == pairs


def test_next_fills_the_callers_objects(path):
    key, value = IntWritable(), Text()
    with open_file(write(path, pairs=[(1, "a"), (2, "b")])) as reader:
        assert reader.next(key, value) and (key.get(), str(value)) == (1, "a")
        assert reader.next(key) and (key.get(), str(value)) == (2, "a")
        reader.getCurrentValue(value)
        assert str(value) == "b"
        assert not reader.next(key, value)
        with pytest.raises(OSError, match="no current record"):
            reader.getCurrentValue(value)


def test_the_older_constructors_work_and_have_hadoops_defaults(path):
    conf = settings()
    fs = FileSystem.getLocal(conf)
    common = (fs, conf, Path(path), IntWritable, Text)
    metadata = SequenceFile.Metadata({Text("b"): Text("2"), "a": "1"})
    for make, expected in [
        (lambda: SequenceFile.createWriter(*common), RECORD),
        (lambda: SequenceFile.createWriter(*common, BLOCK, GzipCodec(), None), BLOCK),
        (lambda: SequenceFile.createWriter(*common, 4096, 1, 1 << 20, True, NONE, None, metadata), NONE),
        (lambda: Writer(*common, None, metadata), NONE),
    ]:
        with make() as writer:
            writer.append(IntWritable(7), Text("seven"))
        with Reader(fs, Path(path), conf) as reader:
            assert (reader.getCompressionType(), plain(reader)) == (expected, [(7, "seven")])
    assert reader.getMetadata() == metadata
    assert str(reader.getMetadata()) == "size: 2\n\ta\t1\n\tb\t2\n"
    assert str(reader.getMetadata().getMetadata()) == "{a=1, b=2}"


def test_a_file_can_lie_inside_a_stream_that_stays_open(path):
    conf = settings()
    fs = FileSystem.getLocal(conf)
    with fs.create(path) as out:
        out.write(b"before")
        with SequenceFile.createWriter(conf, out, IntWritable, Text, BLOCK, None) as writer:
            writer.append(1, "one")
        length = out.getPos() - 6
        out.write(b"after")
    options = Reader.stream(fs.open(path)), Reader.start(6), Reader.length(length)
    for reader in Reader(conf, *options), Reader(fs.open(path), 4096, 6, length, conf):
        with reader:
            assert plain(reader) == [(1, "one")]


@every_compression
def test_seek_finds_the_record_at_a_writers_position(path, compression):
    first_at = {}
    with create(path, compression) as writer:
        for key, value in PAIRS:
            first_at.setdefault(writer.getLength(), key)
            writer.append(key, value)
    with open_file(path) as reader:
        for position in [*reversed(first_at), *sorted([*first_at] * 2)]:
            reader.seek(position)
            assert reader.next(None).get() == first_at[position]


@every_compression
def test_sync_finds_a_record_from_any_position(path, compression):
    size = write(path, compression).stat().st_size
    with open_file(path) as reader:
        for position in range(0, size + 5, 7):
            reader.sync(position)
            assert reader.getPosition() >= min(position, size)
            rest = plain(reader)
            assert rest == PAIRS[len(PAIRS) - len(rest) :]
            assert rest or position > size - 200


@every_compression
def test_appending_keeps_the_records_and_the_metadata(path, compression):
    append = Writer.appendIfExists(True)
    write(path, compression, append, Writer.metadata(SequenceFile.Metadata({"a": "1"})), pairs=PAIRS[:9])
    write(path, compression, append, pairs=[])
    write(path, compression, append, pairs=PAIRS[9:])
    with open_file(path) as reader:
        assert (plain(reader), str(reader.getMetadata().get("a"))) == (PAIRS, "1")


def test_appending_with_other_classes_or_compression_changes_nothing(path):
    before = write(path, RECORD).read_bytes()
    with pytest.raises(ValueError, match="holds org.apache.hadoop.io.IntWritable and"):
        create(path, RECORD, Writer.appendIfExists(True), classes=(Text, Text))
    with pytest.raises(ValueError, match="has RECORD .*DefaultCodec"):
        create(path, RECORD, Writer.appendIfExists(True), codec=GzipCodec())
    assert path.read_bytes() == before


@every_compression
def test_raw_records_can_be_copied_into_any_kind_of_file(path, tmp_path, compression):
    key = DataOutputBuffer()
    with open_file(write(path, compression)) as reader, create(tmp_path / "copy", RECORD) as writer:
        value = reader.createValueBytes()
        while reader.nextRaw(key, value) >= 0:
            writer.appendRaw(key.getData(), 0, key.getLength(), value)
            key.reset()
    assert read(tmp_path / "copy") == PAIRS


def test_a_wrong_class_is_refused_and_leaves_the_file_sound(path):
    with create(path, NONE) as writer:
        with pytest.raises(OSError, match="wrong value class: LongWritable is not Text"):
            writer.append(IntWritable(1), LongWritable(1))
        writer.append(2, "two")
    with pytest.raises(OSError, match="closed"):
        writer.append(3, "three")
    with open_file(path) as reader:
        with pytest.raises(OSError, match="wrong key class: .*Text is not .*IntWritable"):
            reader.next(Text(), Text())
        assert plain(reader) == [(2, "two")]


def test_flushed_and_forgotten_writers_lose_nothing(path):
    writer = create(path, NONE)
    writer.append(1, "one")
    writer.hflush()
    assert read(path) == [(1, "one")]
    writer.append(2, "two")
    del writer
    assert read(path) == [(1, "one"), (2, "two")]


def test_a_writer_left_open_is_finished_when_the_program_ends(path):
    program = f"from tests.io.files.samples import *; w = create({str(path)!r}, BLOCK); w.append(1, 'one')"
    subprocess.run([sys.executable, "-c", program], cwd=pathlib.Path(__file__).parents[3], check=True)
    assert read(path) == [(1, "one")]


def test_a_users_class_goes_by_its_java_name(path):
    write(path, pairs=[(1, Point(5)), (2, Point(6))], classes=(IntWritable, Point))
    with open_file(path) as reader:
        assert (reader.getValueClassName(), reader.getValueClass()) == ("com.example.geo.Point", Point)
        assert [point.x for _, point in list(reader)] == [5, 6]


def test_a_class_name_in_a_header_imports_nothing(path, tmp_path, monkeypatch):
    (tmp_path / "trap_in_header.py").write_text("class Point1: pass")
    monkeypatch.syspath_prepend(tmp_path)
    data = write(path, pairs=[(1, Point(5))], classes=(IntWritable, Point)).read_bytes()
    path.write_bytes(data.replace(b"com.example.geo.Point", b"trap_in_header.Point1"))
    with pytest.raises(OSError, match="seq, byte 0: .*class trap_in_header.Point1 is not defined.*JAVA_NAME"):
        read(path)
    assert "trap_in_header" not in sys.modules
