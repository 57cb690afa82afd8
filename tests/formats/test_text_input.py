import bz2
import codecs
import contextlib
import gzip
import io
import random
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy import mapred
from hadoopy.formats import feeds, text
from hadoopy.io import LongWritable, Text
from hadoopy.mapreduce.lib.input import FileSplit, TextInputFormat
from tests.formats.reading import DELIMITER, Reading, both_apis, cut_at, stock

MAX_LENGTH = "mapreduce.input.linerecordreader.line.maxlength"
SEPARATOR = "mapreduce.input.keyvaluelinerecordreader.key.value.separator"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "lines.txt"


def reading(file, data, settings=None, api="new", name="TextInputFormat"):
    file.write_bytes(data)
    return Reading(stock(api, name), file, settings=settings)


def raw(records):
    return [(key.get(), value.copyBytes()) for key, value in records]


def reference(data, delimiter=None):
    lines, start = [], 0
    for ending in re.finditer(re.escape(delimiter) if delimiter else rb"\r\n|\r|\n", data):
        lines.append((start, data[start : ending.start()]))
        start = ending.end()
    return lines + [(start, data[start:])] * (start < len(data))


def check_every_split_size(file, data, delimiter, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(feeds, "_CHUNK_SIZE", chunk)
        patch.setattr(text, "_LOOK_BACK", chunk)
        settings = {DELIMITER: delimiter.decode()} if delimiter else {}
        for size in range(1, len(data) + 2):
            assert raw(reading(file, data, settings | cut_at(size)).records()) == reference(data, delimiter), size


@pytest.mark.fuzz
@given(data=st.text("a\r\né", max_size=20).map(str.encode), chunk=st.integers(1, 9))
def test_each_line_is_read_once_at_every_split_size(file, data, chunk):
    check_every_split_size(file, data, None, chunk)


@pytest.mark.fuzz
@given(
    data=st.text("aab", max_size=24).map(str.encode),
    delimiter=st.sampled_from([b"a", b"ab", b"aa", b"aaa", b"aba", b"aab", b"abab", b"aabaa"]),
    chunk=st.integers(1, 9),
)
def test_each_record_is_read_once_whatever_the_delimiter(file, data, delimiter, chunk):
    check_every_split_size(file, data, delimiter, chunk)


@both_apis
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", []),
        (b"\n", [(0, b"")]),
        (b"a\r\nb\rc\n\nd", [(0, b"a"), (3, b"b"), (5, b"c"), (7, b""), (8, b"d")]),
        (codecs.BOM_UTF8, []),
        (codecs.BOM_UTF8 + b"a\n" + codecs.BOM_UTF8 + b"b\n", [(0, b"a"), (5, codecs.BOM_UTF8 + b"b")]),
        (b"caf\xe9\x00\n", [(0, b"caf\xe9\x00")]),
    ],
)
def test_lines_and_offsets(file, api, data, expected):
    assert raw(reading(file, data, api=api).records()) == expected


def test_lines_longer_than_a_chunk_arrive_whole(file):
    data = b"".join(bytes([97 + i]) * (100_000 * i) + b"\r\n" for i in range(5))
    assert raw(reading(file, data, cut_at(70_001)).records()) == reference(data)


@pytest.mark.parametrize(("api", "offset"), [("old", 8), ("new", 3)])
def test_lines_at_the_maximum_length_are_skipped(file, api, offset):
    assert raw(reading(file, b"ab\nlong\nabc\nlast line", {MAX_LENGTH: 5}, api).records()) == [
        (0, b"ab"),
        (offset, b"abc"),
    ]


def test_a_skipped_line_is_not_held_in_memory(file):
    lines = reading(file, b"x" * 20_000_000 + b"\nshort\n", {MAX_LENGTH: 100})
    tracemalloc.start()
    try:
        assert lines.values() == ["short"]
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_line_past_the_limit_is_refused_with_its_place(file):
    limit = {"hadoopy.input.record.max.bytes": "1k"}
    assert len(reading(file, b"x" * 1024 + b"\r\n", limit).records()) == 1
    with pytest.raises(OSError, match=r"lines.txt, byte 3 is longer than 1024 bytes.*record.max.bytes"):
        reading(file, b"ok\n" + b"x" * 1_000_000, limit).records()


@both_apis
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_with_a_wide_mark_is_read_as_text_in_one_split(file, api, encoding, monkeypatch):
    monkeypatch.setattr(feeds, "_CHUNK_SIZE", 3)
    lines = reading(file, "\ufeffçà 😀\r\nਊ\r\n".encode(encoding), cut_at(4), api)
    assert len(lines.splits()) == 1
    assert lines.printed() == [("0", "çà 😀"), ("11", "ਊ")]


def test_a_wide_file_that_a_format_cuts_anyway_is_still_read_once(file):
    lines = reading(file, "a\nb\nc\n".encode("utf-16"))
    splits = [FileSplit(file, start, 7, []) for start in (0, 7)]
    assert [[str(value) for _, value in lines.records_of(split)] for split in splits] == [["a", "b", "c"], []]


def test_the_named_encoding_applies_to_files_without_a_mark(file):
    settings = {"hadoopy.input.encoding": "windows-1252"} | cut_at(2)
    assert reading(file, "café €\n2\n".encode("cp1252"), settings).values() == ["café €", "2"]
    assert reading(file, "café €\n2\n".encode("utf-8-sig"), settings).values() == ["café €", "2"]
    assert reading(file, "é\n".encode("utf-16-be"), {"hadoopy.input.encoding": "UTF-16"}).values() == ["é"]


@pytest.mark.parametrize("name", ["klingon", "zlib"])
def test_an_unknown_encoding_is_refused_before_any_task(file, name):
    with pytest.raises(ValueError, match="hadoopy.input.encoding"):
        reading(file, b"a\n", {"hadoopy.input.encoding": name}).splits()


def test_bytes_that_the_encoding_does_not_allow_are_an_error(file):
    with pytest.raises(OSError, match="lines.txt, line 2: .* not valid utf-16 at byte 6"):
        reading(file, "a\n".encode("utf-16") + b"b").records()


@both_apis
@pytest.mark.parametrize(("suffix", "compress"), [(".gz", gzip.compress), (".bz2", bz2.compress)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_compressed_text_is_read_once(tmp_path, api, suffix, compress, encoding):
    lines = reading(tmp_path / f"a{suffix}", compress("one\ntwo\n".encode(encoding)), cut_at(9), api)
    assert lines.values() == ["one", "two"]


def test_bzip2_is_not_cut_when_the_delimiter_can_overlap_itself(tmp_path):
    lines = reading(tmp_path / "a.bz2", bz2.compress(b"a\n\n\nb"), {DELIMITER: "\n\n"} | cut_at(9))
    assert (len(lines.splits()), lines.values()) == (1, ["a", "\nb"])


@pytest.mark.parametrize("left", [0, 5, 15])
def test_a_file_that_has_shrunk_is_an_error(file, left):
    lines = reading(file, b"line\n" * 4, cut_at(10))
    last = lines.splits()[-1]
    file.write_bytes((b"line\n" * 4)[:left])
    with pytest.raises(OSError, match="had 20 bytes when the job was submitted"):
        list(lines.records_of(last))


def test_a_file_that_has_vanished_is_an_error(file):
    lines = reading(file, b"line\n")
    (split,) = lines.splits()
    file.unlink()
    with pytest.raises(FileNotFoundError, match="lines.txt"):
        list(lines.records_of(split))


def test_a_source_tells_its_place_and_progress(file):
    lines = reading(file, b"one\ntwo\nsix\nten\n")
    source = text.open_lines(lines.splits()[0], lines.conf, None, old=False)
    assert source.pull() and source.pull()
    assert (source.where(), source.position(), source.progress()) == (f"{file}, byte 4", 8, 0.5)
    assert len(list(source)) == 2
    source.close()
    assert (source.progress(), source.bytes_read(), source.pull()) == (1.0, 16, False)


@pytest.mark.parametrize(("size", "hadoops_count"), [(10**9, 380840), (65536, 401320), (50001, 440433)])
def test_bytes_read_include_what_hadoop_reads_past_each_split(file, size, hadoops_count):
    rng = random.Random(1)
    lines = reading(file, b"".join(b"x" * rng.choice([3, 50, 90, 5000]) + b"\n" for _ in range(300)), cut_at(size))
    total = 0
    for split in lines.splits():
        with contextlib.closing(text.open_lines(split, lines.conf, None, old=False)) as source:
            list(source)
            total += source.bytes_read()
    assert total == hadoops_count


@both_apis
@pytest.mark.parametrize(("separator", "used"), [("\t", "\t"), (",;", ","), ("→", "→")])
def test_key_value_lines_are_cut_at_the_first_separator(file, api, separator, used):
    data = "k|v|w\n|v\nk|\nonly\n\n".replace("|", used).encode()
    pairs = reading(file, data, {SEPARATOR: separator}, api, "KeyValueTextInputFormat").printed()
    assert pairs == [("k", f"v{used}w"), ("", "v"), ("k", ""), ("only", ""), ("", "")]


def test_the_old_reader_takes_an_open_stream():
    reader = mapred.LineRecordReader(io.BytesIO(b"a;b;c;d"), 10, 13, 100, b";")
    key, value, seen = LongWritable(), Text(), []
    while reader.next(key, value):
        seen.append((key.get(), str(value), reader.getPos()))
    assert seen == [(10, "a", 12), (12, "b", 14)]


def test_a_compressed_file_cannot_be_entered_in_the_middle(tmp_path):
    class Cutting(TextInputFormat):
        def isSplitable(self, context, file):
            return True

    (tmp_path / "a.gz").write_bytes(gzip.compress(b"line\n"))
    with pytest.raises(OSError, match="Cannot seek in .*a.gz"):
        Reading(Cutting, tmp_path, settings=cut_at(5)).records()
