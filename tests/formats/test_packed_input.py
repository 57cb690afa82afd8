"""Compressed and zipped text is read, and what is not text is refused."""

import bz2
import contextlib
import gzip
import io
import lzma
import random
import sqlite3
import tarfile
import zipfile
import zlib

import fastavro
import hypothesis
import pyarrow
import pyarrow.orc
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.conf import Configuration
from hadoopy.formats import expanded
from hadoopy.io import SequenceFile, Text
from hadoopy.io.compress import Lz4Codec, SnappyCodec, ZStandardCodec
from hadoopy.mapred import Reporter
from tests.formats.reading import DELIMITER, Reading, both_apis, cut_at, stock, write_files

SPLIT = {"hadoopy.input.split.compressed": "true"}
TEXT_FORMATS = ["TextInputFormat", "KeyValueTextInputFormat", "NLineInputFormat", "CombineTextInputFormat"]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def written(write):
    write(data := io.BytesIO())
    return data.getvalue()


def tarred():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


def lines_of(reading):
    return [key if "KeyValue" in type(reading.format).__name__ else value for key, value in reading.printed()]


PACKERS = {
    "gz": gzip.compress,
    "xz": lzma.compress,
    "zst": ZStandardCodec().compress,
    "snappy": SnappyCodec().compress,
    "zip": lambda data: zipped({"only.txt": data}),
}
TABLE = pyarrow.table({"a": ["x"]})
SCHEMA = {"type": "record", "name": "R", "fields": [{"name": "a", "type": "string"}]}


@both_apis
@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_xz_and_zip_files_are_read_as_their_text(tmp_path, api, name):
    several = {"d/two": "d\r\n".encode("utf-16"), "d/one": "\ufeffc", "__MACOSX/d/._one": b"\0\5\x16\7", "e/": ""}
    files = {"1.XZ": lzma.compress(b"a\n") + bytes(4), "2.zip": zipped({"f": "b\n"}), "3.zip": zipped(several)}
    write_files(tmp_path, files | {"4.zip": zipped({})})
    assert lines_of(Reading(stock(api, name), tmp_path)) == ["a", "b", "c", "d"]


def test_each_file_of_a_zip_starts_at_offset_zero(tmp_path):
    write_files(tmp_path, {"a.zip": zipped({"x": "h\n1\n", "y": "h\n2\n"})})
    reading = Reading(stock("new", "TextInputFormat"), tmp_path, settings=cut_at(20) | SPLIT)
    assert reading.printed() == [("0", "h"), ("2", "1"), ("0", "h"), ("2", "2")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", gzip.compress(b"a\n"), "gzip data, not text. Rename it to end in .gz"),
        ("a.bzip2", bz2.compress(b"a\n"), "bzip2 data"),
        ("a", bz2.compress(b""), "bzip2 data"),
        ("a.txz", lzma.compress(b"a\n"), "xz data"),
        ("a.lzma", lzma.compress(b"a\n", lzma.FORMAT_ALONE), "is compressed"),
        ("a.zstd", ZStandardCodec().compress(b"a\n"), "Zstandard data"),
        ("a.z", zlib.compress(b"a\n"), "deflate data"),
        ("a.sz", SnappyCodec().compress(b"a\n"), "Snappy or LZ4 data"),
        ("a", Lz4Codec().compress(random.Random(1).randbytes(9000)), "Snappy or LZ4 data"),
        ("a.jar", zipped({"a": "a"}), "zip data"),
        ("a.gz", gzip.compress(gzip.compress(b"a\n")), "gzip data, not text. Unpack it"),
        ("a.tar.gz", gzip.compress(tarred()), "a tar archive"),
        ("a.xlsx", zipped({"[Content_Types].xml": "<x/>", "xl/workbook.xml": "<x/>"}), "a workbook.*CsvInputFormat"),
        ("a.zip", zipped({"[Content_Types].xml": "<x/>", "xl/workbook.xml": "<x/>"}), "a workbook.*CsvInputFormat"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "a workbook"),
        ("a", written(lambda out: pyarrow.parquet.write_table(TABLE, out)), "with ParquetInputFormat"),
        ("a", written(lambda out: pyarrow.parquet.write_table(TABLE[:0], out)), "with ParquetInputFormat"),
        ("a", written(lambda out: pyarrow.orc.write_table(TABLE, out)), "an ORC file"),
        ("a", written(lambda out: fastavro.writer(out, SCHEMA, [{"a": "x"}])), "with AvroInputFormat"),
        ("a.zip", zipped({"x": "a\n", "y.gz": gzip.compress(b"a\n")}), "!/y.gz holds gzip data"),
        ("a.zip", zipped({"_x": "a\n"}), "is hidden from jobs"),
        ("a.zip", zipped({"x": "a\n"})[:-9], "corrupt or truncated"),
        ("a.zip", zipped({"x": "abc\n"}, zipfile.ZIP_STORED).replace(b"abc", b"abd"), "corrupt or truncated"),
        ("a.gz", bz2.compress(b"a\n"), "is not gzip.*rename it"),
        ("a.xz", lzma.compress(b"a\n")[:-9], "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused_by_name(tmp_path, name, content, message):
    write_files(tmp_path, {name: content})
    for format_name in TEXT_FORMATS:
        for settings in ({}, cut_at(30), {"hadoopy.input.encoding": "latin-1"}):
            with pytest.raises(OSError, match=f"{tmp_path}/{name}.*{message}"):
                Reading(stock("new", format_name), tmp_path, settings=settings).records()


def test_sequence_files_and_databases_are_told_their_format(tmp_path):
    writer, conf = SequenceFile.Writer, Configuration()
    writer(conf, writer.file(tmp_path / "seq"), writer.keyClass(Text), writer.valueClass(Text)).close()
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as database:
        database.execute("CREATE TABLE t (a)")
    for name, advice in (("seq", "SequenceFileInputFormat"), ("db", "DBInputFormat")):
        with pytest.raises(OSError, match=f"{name} is .* Read it with {advice}"):
            Reading(stock("old", "TextInputFormat"), tmp_path / name).records()


@pytest.mark.parametrize("start", ["PAR1", "SEQ", "SEQUENCE", "Obj", "ORC", "PK", "BZh91AY&SY", "x^", "ARROW1", "LZIP"])
@pytest.mark.parametrize("rest", ["", " is a gene", "\tb", "\x01bb\x01c\x02d"])
def test_text_that_merely_starts_like_a_binary_file_is_read(tmp_path, start, rest):
    write_files(tmp_path, {"a": f"{start}{rest}\nmore\n"})
    assert Reading(stock("new", "TextInputFormat"), tmp_path).values() == [start + rest, "more"]


@both_apis
@pytest.mark.parametrize("extension", PACKERS)
@hypothesis.settings(max_examples=12)
@given(
    lines=st.lists(st.sampled_from([b"\n", b"\r\n", b"\r", b"ab", b"c" * 900]), max_size=60), size=st.integers(1, 60)
)
def test_a_split_compressed_file_gives_the_whole_files_records(tmp_path, api, extension, lines, size):
    write_files(tmp_path, {"plain": b"".join(lines), f"a.{extension}": PACKERS[extension](b"".join(lines))})
    text_format = stock(api, "TextInputFormat")
    split = Reading(text_format, tmp_path / f"a.{extension}", settings=cut_at(size) | SPLIT)
    assert split.printed() == Reading(text_format, tmp_path / "plain").printed()


@pytest.mark.parametrize("is_dense_first", [False, True])
def test_a_wrong_estimate_of_the_plain_size_loses_nothing(tmp_path, monkeypatch, is_dense_first):
    monkeypatch.setattr(expanded, "_SAMPLE_SIZE", 1)
    dense = [random.Random(number).randbytes(999).hex().encode() + b"|" for number in range(300)]
    parts = [b"a" * 9999 + b"|"] * 200, dense
    lines = parts[is_dense_first] + parts[not is_dense_first]
    write_files(tmp_path, {"a.gz": gzip.compress(b"".join(lines), 1)})
    reading = Reading(stock("new", "TextInputFormat"), tmp_path, settings=cut_at(70_000) | SPLIT | {DELIMITER: "|"})
    assert len(reading.splits()) > 3
    assert reading.values() == [line[:-1].decode() for line in lines]


@pytest.mark.parametrize(
    ("settings", "files", "cores", "splits"),
    [
        ({}, 1, 4, 1),
        (SPLIT, 1, 4, 4),
        (SPLIT, 1, 64, 10),
        (SPLIT, 2, 4, 4),
        (SPLIT, 5, 4, 5),
        (SPLIT | cut_at(1), 1, 2, 16),
        (SPLIT | {"mapreduce.job.maps": 8}, 1, 2, 8),
    ],
)
def test_a_compressed_file_gets_its_share_of_the_cores(tmp_path, monkeypatch, settings, files, cores, splits):
    monkeypatch.setattr(expanded, "cores", lambda: cores)
    write_files(tmp_path, {f"{number}.gz": gzip.compress(b"123456789\n" * 10_000) for number in range(files)})
    settings = {"fs.local.block.size": 10_000} | settings
    assert len(Reading(stock("new", "TextInputFormat"), tmp_path, settings=settings).splits()) == splits


def test_a_combined_split_holds_a_compressed_file_whole(tmp_path):
    write_files(tmp_path, {"a.gz": gzip.compress(b"a\nb\n")})
    assert Reading(stock("new", "CombineTextInputFormat"), tmp_path, settings=cut_at(5) | SPLIT).values() == ["a", "b"]


@pytest.mark.parametrize(
    ("java", "python"),
    [
        ("8859_1", "latin-1"),
        ("Latin-9", "iso8859-15"),
        ("UnicodeLittle", "utf-16-le"),
        ("X-UTF-32BE-BOM", "utf-32-be"),
        ("x-MacRoman", "mac-roman"),
        ("x-MacTurkish", "mac-turkish"),
        ("IBM00858", "cp858"),
        ("IBM01140", "cp1140"),
        ("ibm-037", "cp037"),
        ("x-mswin-936", "gbk"),
        ("windows-936", "gbk"),
    ],
)
def test_an_encoding_may_go_by_its_java_name(tmp_path, java, python):
    write_files(tmp_path, {"a": "café\n".encode(python)})
    settings = {"hadoopy.input.encoding": java}
    assert Reading(stock("new", "TextInputFormat"), tmp_path, settings=settings).values() == ["café"]


@pytest.mark.parametrize(
    ("files", "given_as", "read"),
    [
        (["p,q/f"], "p,q", ["p,q/f"]),
        (["p,q/f"], "p,q/*", ["p,q/f"]),
        (["a, b,,c", "d"], "d,a, b,,c,d", ["d", "a, b,,c", "d"]),
        (["p", "p,q"], "p,q", ["p,q"]),
        (["p", "q", "p,q"], "p,q", ["p", "q"]),
    ],
)
def test_a_comma_separates_paths_unless_it_is_part_of_a_name(tmp_path, monkeypatch, files, given_as, read):
    monkeypatch.chdir(write_files(tmp_path, {name: name for name in files}))
    assert Reading(stock("new", "TextInputFormat"), given_as).values() == read


@pytest.mark.parametrize("settings", [{}, cut_at(2000) | SPLIT])
def test_progress_through_a_compressed_file_follows_the_records(tmp_path, settings):
    write_files(tmp_path, {"a.gz": gzip.compress(b"".join(b"%05d\n" % number for number in range(3000)))})
    reading = Reading(stock("old", "TextInputFormat"), tmp_path, settings=settings)
    for split in reading.splits():
        with reading.format.getRecordReader(split, reading.conf, Reporter.NULL) as reader:
            key, value = reader.createKey(), reader.createValue()
            seen = []
            while reader.next(key, value):
                seen.append(reader.getProgress())
        assert seen == sorted(seen)
        assert seen[len(seen) // 2] == pytest.approx(0.5, abs=0.05)
