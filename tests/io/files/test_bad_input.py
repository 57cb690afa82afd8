import random
import re
import tracemalloc

import pytest

from hadoopy.io import EOFException, Text
from hadoopy.io.compress import DefaultCodec, Lz4Codec, SnappyCodec
from tests.io.files.samples import (
    BLOCK,
    NONE,
    PAIRS,
    RECORD,
    create,
    every_compression,
    open_file,
    read,
    settings,
    write,
)

PLACE = r"bad\.seq, byte \d+: "
HEADER_SIZE = 85


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bad.seq"


def spoil(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "it is empty"), (b"hello world", "not a SequenceFile"), (b"SEQ\x07...", "version 7"), (b"SEQ\6", "trunc")],
)
def test_another_kind_of_file_is_named(path, content, message):
    path.write_bytes(content)
    with pytest.raises(OSError, match=f"{PLACE}.*{message}"):
        read(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"DefaultCodec", b"UnknownCodec", "UnknownCodec is not defined"),
        (b"compress.DefaultCodec", b"SequenceFile$Metadata", "not a CompressionCodec"),
        (b"io.Text", b"fs.Path", "not a Writable"),
    ],
)
def test_an_unknown_or_unfit_class_is_named(path, old, new, message):
    spoil(write(path, RECORD), old, new)
    with pytest.raises(OSError, match=f"{PLACE}.*{message}"):
        read(path)


def test_an_absurd_length_allocates_nothing(path):
    data = write(path).read_bytes()
    path.write_bytes(data[:HEADER_SIZE] + b"\x7f\xff\xff\xf0" + data[HEADER_SIZE + 4 :])
    conf = settings()
    tracemalloc.start()
    with pytest.raises(EOFException, match="bad.seq, byte 85: .* 2147483632 more bytes"):
        read(path, conf)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20


@every_compression
def test_a_record_over_the_limit_names_the_setting(path, compression):
    write(path, compression, pairs=[(1, "x" * (2 << 20))])
    with pytest.raises(OSError, match=f"{PLACE}.*raise hadoopy.seqfile.max.record.mb"):
        read(path, settings({"hadoopy.seqfile.max.record.mb": 1}))


def test_a_length_that_swallows_the_next_record_is_noticed(path):
    spoil(write(path, pairs=[(1, "a"), (2, "b")]), b"\0\0\0\6\0\0\0\4", b"\0\0\0\x14\0\0\0\4")
    with pytest.raises(OSError, match="byte 85: Text read 2 bytes, but should read 16"):
        read(path)


@pytest.mark.fuzz
@every_compression
def test_a_file_cut_anywhere_but_between_records_is_an_error(path, compression):
    with create(path, compression) as writer:
        for pair in PAIRS[:12]:
            writer.append(*pair)
    data, conf = path.read_bytes(), settings()
    with open_file(path) as reader:
        between = {reader.getPosition()} | {reader.getPosition() for _ in reader}
        # Sought whole, since the header's random bytes may end in 0xff just before a mark.
        sync_mark = b"\xff\xff\xff\xff" + reader._header.sync
    if compression is not BLOCK:
        between |= {mark.end() for mark in re.finditer(re.escape(sync_mark), data)}
    for size in set(range(len(data))) - between:
        path.write_bytes(data[:size])
        with pytest.raises(OSError, match=PLACE):
            read(path, conf)


@pytest.mark.fuzz
@pytest.mark.parametrize(
    ("compression", "codec"),
    [(NONE, DefaultCodec), (RECORD, DefaultCodec), (BLOCK, DefaultCodec), (RECORD, Lz4Codec), (BLOCK, SnappyCodec)],
)
def test_damage_is_an_oserror_and_never_fewer_records(path, compression, codec):
    sound = write(path, compression, codec=codec(), pairs=PAIRS[:25]).read_bytes()
    randomness, conf, failures = random.Random(5), settings(), 0
    for _ in range(400):
        data = bytearray(sound)
        at = randomness.randrange(len(data))
        noise = randomness.choice([b"\xff" * 4, b"\x7f\xff\xff\xff", b"\x80", b"\0", randomness.randbytes(2)])
        data[at : at + randomness.choice([len(noise), len(noise), 0])] = noise
        path.write_bytes(data)
        try:
            assert len(read(path, conf)) == 25
        except OSError as error:
            assert re.search(PLACE, str(error))
            failures += 1
    assert failures > 150


@pytest.mark.fuzz
@every_compression
def test_reading_from_a_wrong_position_does_no_harm(path, compression):
    size = write(path, compression).stat().st_size
    failures = 0
    with open_file(path) as reader:
        for position in range(size):
            reader.seek(position)
            try:
                if reader.next(None) is not None:
                    reader.getCurrentValue(Text())
            except OSError as error:
                assert re.search(PLACE, str(error))
                failures += 1
    assert failures > size // 2
