import gzip
import io
import logging
import zipfile

import pytest

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.io import Text
from hadoopy.java import log4j, slf4j
from hadoopy.java.io import (
    BufferedReader,
    BufferedWriter,
    ByteArrayInputStream,
    ByteArrayOutputStream,
    DataInputStream,
    DataOutputStream,
    File,
    FileNotFoundException,
    FileReader,
    FileWriter,
    InputStreamReader,
    OutputStreamWriter,
    PrintWriter,
)
from hadoopy.java.lang import Class
from hadoopy.java.net import URI, URISyntaxException
from hadoopy.java.nio.charset import CharacterCodingException
from hadoopy.java.nio.file import Files, Paths, StandardOpenOption
from hadoopy.java.util import Properties, Scanner
from hadoopy.java.util.zip import GZIPInputStream, GZIPOutputStream, ZipInputStream


@pytest.mark.parametrize("charset", ["UTF-8", "UTF-16", "GB18030"])
def test_readers_and_writers_wrap_a_file_systems_streams(tmp_path, charset):
    fs, path = FileSystem.get(Configuration()), Path(tmp_path / "a b.txt")
    with BufferedWriter(OutputStreamWriter(fs.create(path), charset)) as writer:
        writer.write("中😀\r\n" * 3000 + "a\rb")
        writer.newLine()
    with BufferedReader(InputStreamReader(fs.open(path), charset)) as reader:
        assert list(reader) == ["中😀"] * 3000 + ["a", "b"]
        assert not reader.ready()
    with pytest.raises(OSError, match="closed"):
        reader.readLine()


def test_a_writable_goes_through_byte_arrays_with_no_flush():
    written, text = ByteArrayOutputStream(), Text()
    Text("é").write(DataOutputStream(written))
    text.readFields(DataInputStream(ByteArrayInputStream(written.toByteArray())))
    assert text == Text("é")


def test_gzip_streams_have_javas_header():
    written = ByteArrayOutputStream()
    with GZIPOutputStream(written) as stream:
        stream.write(b"one\ntwo\n")
    assert written.toByteArray()[:10].hex() == "1f8b08000000000000ff"
    assert gzip.decompress(written.toByteArray()) == b"one\ntwo\n"
    assert list(Scanner(GZIPInputStream(ByteArrayInputStream(written.toByteArray())))) == ["one", "two"]


def test_a_zip_stream_reads_one_entry_at_a_time():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", "one\ntwo")
        archive.writestr("é", "three")
    with ZipInputStream(ByteArrayInputStream(data.getvalue())) as stream:
        lines = {entry.getName(): stream.readLine() for entry in iter(stream.getNextEntry, None)}
    assert lines == {"a": "one", "é": "three"}


def test_a_resource_is_found_beside_the_modules(tmp_path, monkeypatch):
    (tmp_path / "stop.txt").write_text("the")
    monkeypatch.syspath_prepend(tmp_path)
    assert Class.getResourceAsStream(Text, "/stop.txt").readAllBytes() == b"the"
    assert Class.getResourceAsStream(Text, "stop.txt") is None


def test_local_files_are_written_appended_to_and_listed(tmp_path):
    file = File(str(tmp_path), "made/log.txt")
    assert file.getParentFile().mkdirs()
    with PrintWriter(file) as writer:
        writer.printf("%.1f%n", 0.25)
    with FileWriter(file, True) as writer:
        writer.append("b\n")
    Files.write(file.toPath(), ["c"], StandardOpenOption.APPEND)
    assert Files.readAllLines(Paths.get(str(tmp_path), "made", "log.txt")) == ["0.3", "b", "c"]
    assert file.getParentFile().listFiles() == [file]
    assert [file.delete(), file.delete()] == [True, False]


def test_a_folder_is_not_found_as_a_file(tmp_path):
    with pytest.raises(FileNotFoundException, match=r"\(Is a directory\)"):
        FileReader(tmp_path)


def test_bad_bytes_are_replaced_by_a_reader_and_refused_by_files(tmp_path):
    (tmp_path / "latin").write_bytes(b"caf\xe9")
    assert BufferedReader(FileReader(tmp_path / "latin")).readLine() == "caf\ufffd"
    with pytest.raises(CharacterCodingException):
        Files.readAllLines(Paths.get(str(tmp_path / "latin")))


def test_properties_read_what_they_store():
    first, second, stored = Properties(), Properties(), ByteArrayOutputStream()
    first.load(io.StringIO("# note\na\\ key : caf\\u00e9 \\\n   中=\nempty\n"))
    first.store(stored, "note")
    second.load(ByteArrayInputStream(stored.toByteArray()))
    assert second == {"a key": "café 中=", "empty": ""}


def test_a_uri_is_checked_and_is_a_path():
    assert Path(URI("hdfs://host:9000/a%20b#link")).getName() == "a b"
    with pytest.raises(URISyntaxException, match="Illegal character in path at index 2: /a b"):
        URI("/a b")


def test_loggers_write_to_pythons(caplog):
    slf4j.LoggerFactory.getLogger("acme.Job").info("{} of {} at 100%", 1e7, None)
    log4j.Logger.getLogger("acme.Job").debug("hidden")
    assert caplog.record_tuples == [("acme.Job", logging.INFO, "1.0E7 of null at 100%")]
