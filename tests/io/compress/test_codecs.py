import bz2
import gzip
import io
import itertools
import random
import tracemalloc
import zlib

import cramjam
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hadoopy.io.compress import BZip2Codec, DefaultCodec, GzipCodec, Lz4Codec, SnappyCodec, ZStandardCodec

CODECS = [DefaultCodec, GzipCodec, BZip2Codec, SnappyCodec, Lz4Codec, ZStandardCodec]
every_codec = pytest.mark.parametrize("codec", [cls() for cls in CODECS], ids=[cls.__name__ for cls in CODECS])
TEXT = b"".join(b"line %d of the tide table\n" % number for number in range(200))


def read(codec, data):
    with codec.open_reader(io.BytesIO(data), "some/file") as reader:
        return reader.read()


@every_codec
@settings(max_examples=25, deadline=None, derandomize=True)
@given(members=st.lists(st.binary(max_size=300), min_size=1, max_size=4))
def test_every_member_of_a_concatenated_file_is_read(codec, members):
    assert read(codec, b"".join(map(codec.compress, members))) == b"".join(members)


@every_codec
def test_a_writer_finishes_and_closes_its_file(codec, tmp_path):
    data = random.Random(1).randbytes(300_000) + TEXT * 100
    with open(tmp_path / "f", "wb") as file:
        with codec.open_writer(file) as writer:
            writer.write(data[:7])
            writer.write(memoryview(data)[7:])
        assert file.closed
    assert codec.decompress((tmp_path / "f").read_bytes()) == data


@pytest.mark.parametrize(("codec", "tool"), [(GzipCodec(), gzip), (BZip2Codec(), bz2), (DefaultCodec(), zlib)])
def test_ordinary_tools_agree(codec, tool):
    assert tool.decompress(codec.compress(TEXT)) == TEXT == codec.decompress(tool.compress(TEXT))


@every_codec
def test_a_file_cut_anywhere_is_an_error_with_its_name_and_offset(codec):
    data = codec.compress(TEXT)
    for size in range(1, len(data)):
        with pytest.raises(OSError, match=rf"some/file, byte {size}: .* truncated"):
            read(codec, data[:size])


@every_codec
def test_a_reader_that_has_failed_keeps_failing(codec):
    reader = codec.open_reader(io.BytesIO(codec.compress(TEXT)[:-1]), "f")
    for _ in range(2):
        with pytest.raises(OSError, match="truncated"):
            reader.read()


@every_codec
def test_plain_text_and_trailing_rubbish_are_errors(codec):
    for data in (TEXT, codec.compress(TEXT) + TEXT):
        with pytest.raises(OSError, match="some/file, byte .* corrupt"):
            read(codec, data)


@pytest.mark.parametrize("codec", [GzipCodec(), BZip2Codec(), ZStandardCodec()])
@pytest.mark.parametrize("padding", [b"\n", b"\r\n", bytes(1), bytes(300_000)], ids=len)
def test_padding_after_a_member_is_passed_over(codec, padding):
    data = codec.compress(TEXT) + padding
    assert read(codec, data) == TEXT
    assert read(codec, data * 2) == TEXT * 2
    if isinstance(codec, BZip2Codec):
        assert [block for _, block in blocks(data * 2)] == [TEXT, TEXT]
    for damaged in (padding, data + b"rubbish"):
        with pytest.raises(OSError, match="some/file, byte"):
            read(codec, damaged)


def test_zstandard_with_a_long_window_is_read():
    # A frame that asks for a window of 2 GB, as `zstd --long=31` writes, with one stored block.
    frame = b"\x28\xb5\x2f\xfd\x00" + bytes([31 - 10 << 3]) + (3 << 3 | 1).to_bytes(3, "little") + b"abc"
    assert read(ZStandardCodec(), frame) == b"abc"


@given(name=st.text("ab", max_size=3), extra=st.binary(max_size=3), size=st.integers(1, 40))
def test_gzip_is_read_however_its_header_and_members_fall_across_reads(name, extra, size):
    class Trickle(io.BytesIO):
        def read(self, _):
            return super().read(size)

    plain = gzip.compress(b"abc")
    header = plain[:3] + b"\x1e" + plain[4:10] + bytes([len(extra), 0]) + extra + f"{name}\0{name}\0".encode()
    member = header + zlib.crc32(header).to_bytes(4, "little")[:2] + plain[10:]
    assert GzipCodec().open_reader(Trickle(member + plain + member), "f").read() == b"abc" * 3


@every_codec
def test_data_that_expands_enormously_is_read_in_little_memory(codec):
    reader = codec.open_reader(io.BytesIO(codec.compress(bytes(16 << 20))), "f")
    tracemalloc.start()
    total = sum(map(len, iter(lambda: reader.read(1 << 16), b"")))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == 16 << 20
    assert peak < 8 << 20


@every_codec
def test_a_block_may_not_expand_past_its_limit(codec):
    with pytest.raises(OSError, match="more than 100 bytes"):
        codec.decompress(codec.compress(TEXT), 100)


@pytest.mark.parametrize(("codec", "tool"), [(SnappyCodec(), cramjam.snappy), (Lz4Codec(), cramjam.lz4)])
def test_the_ordinary_tools_framing_is_named(codec, tool):
    with pytest.raises(OSError, match="format of .*tool.* not Hadoop's own"):
        read(codec, bytes(tool.compress(TEXT)))


@pytest.mark.parametrize("codec", [SnappyCodec(), Lz4Codec()])
def test_a_block_may_hold_several_chunks(codec):
    chunk = codec.compress(TEXT)[4:]
    assert read(codec, (2 * len(TEXT)).to_bytes(4, "big") + chunk + chunk + bytes(4)) == TEXT * 2


@pytest.mark.fuzz
@every_codec
def test_damage_is_an_oserror_and_never_fewer_bytes(codec):
    sound = codec.compress(TEXT)
    randomness = random.Random(3)
    for _ in range(300):
        data = bytearray(sound)
        data[randomness.randrange(len(data))] ^= randomness.randrange(1, 256)
        try:
            result = read(codec, data)
        except OSError as error:
            assert "some/file, byte" in str(error)
        else:
            # Snappy and LZ4 have no checksum.
            assert len(result) == len(TEXT) if isinstance(codec, SnappyCodec | Lz4Codec) else result == TEXT


def blocks(data, start=0):
    return list(BZip2Codec().open_blocks(io.BytesIO(data), start, "some/file"))


def test_bzip2_blocks_are_found_at_every_bit_offset():
    plain = random.Random(2).randbytes(1_500_000)
    data = bz2.compress(plain, 1)
    found = blocks(data)
    assert len(found) == 16
    assert b"".join(block for _, block in found) == plain
    for (before, _), block in itertools.pairwise(found):
        for start in (before + 1, block[0]):
            assert next(BZip2Codec().open_blocks(io.BytesIO(data), start, "f")) == block


def test_each_start_sees_the_bzip2_blocks_from_there_on():
    data = b"".join(map(bz2.compress, [b"one", b"", b"two", b"three", b""]))
    found = blocks(data)
    assert [block for _, block in found] == [b"one", b"two", b"three"]
    for start in range(len(data) + 1):
        assert blocks(data, start) == [block for block in found if block[0] >= start]


def test_a_bzip2_block_whose_bits_spell_a_marker_is_still_read():
    # The bitmap of the bytes in use holds the marker when exactly these occur.
    marker = f"{0x314159265359:048b}"
    plain = bytes(64 + bit for bit in range(48) if marker[bit] == "1") * 3
    assert [block for _, block in blocks(bz2.compress(plain))] == [plain]


@pytest.mark.fuzz
def test_damaged_bzip2_blocks_are_an_error_and_never_fewer_bytes():
    first, second = bz2.compress(TEXT[:99]), bz2.compress(TEXT[99:200])
    sound = first + second
    for size in set(range(1, len(sound))) - {len(first)}:
        with pytest.raises(OSError, match="some/file, byte"):
            blocks(sound[:size])
    for at in range(len(sound)):
        data = bytearray(sound)
        data[at] ^= 0x10
        try:
            assert b"".join(block for _, block in blocks(data)) == TEXT[:200]
        except OSError as error:
            assert "some/file, byte" in str(error)
