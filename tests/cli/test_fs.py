import bz2
import io
import json
import os
import shlex
import sys

import pytest

from hadoopy.cli import fs as shell
from hadoopy.conf import Configuration
from hadoopy.io import IntWritable, SequenceFile, Text
from tests.fs.places import place_fixture

place = place_fixture()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (tmp_path / "here/input").mkdir(parents=True)
    (tmp_path / "here/input/file01").write_text("Hello World\n")
    (tmp_path / "here/input/file02").write_text("Hello Hadoop\n")
    monkeypatch.chdir(tmp_path / "here")

    def run(line, status=0, conf=None):
        actual = shell.main(shlex.split(line), conf)
        out, err = capsys.readouterr()
        assert actual == status, err
        return err if status else out

    return run


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("HADOOP_USER_NAME", "ada")
    monkeypatch.setenv("HADOOPY_FS_STANDIN", str(tmp_path / "hdfs"))
    return tmp_path / "hdfs"


def test_files_make_the_round_trip_through_every_store(run, place):
    root = place.root
    for line in ["-put input {}/in", "-cp {0}/in {0}/copy", "-mv {0}/copy/file01 {0}", "-get {}/in back"]:
        run(line.format(root), conf=place.conf)
    assert run(f"-cat {root}/file01 {root}/copy/*", conf=place.conf) == "Hello World\nHello Hadoop\n"
    assert sorted(os.listdir("back")) == ["file01", "file02"]
    assert "File exists" in run(f"-put input/file02 {root}/file01", 1, place.conf)
    run(f"-put -f input/file02 {root}/file01", conf=place.conf)
    run(f"-rm -r {root}/in {root}/copy", conf=place.conf)
    assert (place.tree(), place.read("file01")) == (["file01"], b"Hello Hadoop\n")


def test_a_books_commands_land_in_the_stand_in_dashes_and_all(run, stand_in):
    for line in ["–mkdir bin", "–mkdir –p /bin", "–put input/file01 /bin", "-mkdir input", "-put input/file0* input"]:
        run(line)
    assert (stand_in / "bin/file01").is_file() and (stand_in / "user/ada/bin").is_dir()
    assert run("-ls -C -R") == "bin\ninput\ninput/file01\ninput/file02\n"
    assert run("-ls -C hdfs:///bin /user/*/bin/../input/*2") == "hdfs:///bin/file01\n/user/ada/input/file02\n"
    assert run("-du input/*1") == "12  12  input/file01\n"


@pytest.mark.parametrize("root", ["/", "hdfs:///", "../..", "/user/.."])
def test_a_root_is_never_removed(run, stand_in, root):
    assert "never removed" in run(f"-rm -r -f {root}", 1)
    assert (stand_in / "user/ada").is_dir()


@pytest.mark.parametrize(
    "line",
    [
        "-rm {}",
        "-rm -r ../outside",
        "-rm -r .",
        "-rm link/precious",
        "-mv {} taken",
        "-put -f input/file01 {}",
        "-cp -f input/file01 {}",
        "-appendToFile input/file01 {}",
        "-chmod 000 {}",
    ],
)
def test_the_real_disk_outside_the_current_folder_needs_its_scheme(run, tmp_path, line):
    precious = tmp_path / "outside/precious"
    precious.parent.mkdir()
    precious.write_text("kept")
    os.symlink(precious.parent, "link")
    assert "If you mean it, write file:///" in run(line.format(precious), 1)
    assert precious.read_text() == "kept"
    if "{}" in line:
        run(line.format(f"file://{precious}"))


def test_inside_the_current_folder_or_with_a_chosen_file_system_nothing_is_held_back(run, tmp_path):
    (tmp_path / "outside").touch()
    assert run("-rm -r input") == "Deleted input\n"
    run("-fs file:/// -rm ../outside")
    assert os.listdir(tmp_path) == ["here"]


def test_rm_keeps_every_version_in_the_trash_when_it_is_on(run, stand_in):
    for name in ("file01", "file02"):
        run(f"-put input/{name} /f")
        assert run("-D fs.trash.interval=60 -rm /f") == ""
    assert run("-cat .Trash/Current/*") == "Hello World\nHello Hadoop\n"
    assert run("-D fs.trash.interval=60 -rm -r .Trash") == "Deleted .Trash\n"


def test_getmerge_overwrites_only_with_f(run):
    run("-getmerge input/file01 all")
    assert "File exists" in run("-getmerge input all", 1)
    run("-getmerge -f input all")
    assert run("-cat all") == "Hello World\nHello Hadoop\n"


def test_a_dash_reads_standard_input(run, monkeypatch):
    for line in ["-put - piped", "-appendToFile - piped"]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"line\n")))
        run(line)
    assert run("-cat piped") == "line\nline\n"


def test_a_copy_that_breaks_off_keeps_the_old_file(run, monkeypatch):
    class Broken(io.BytesIO):
        def read(self, size):
            raise OSError("the pipe broke")

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Broken()))
    assert run("-put -f - input/file01", 1) == "put: the pipe broke\n"
    assert run("-cat input/*") == "Hello World\nHello Hadoop\n"
    assert len(os.listdir("input")) == 2


def test_a_file_is_not_appended_or_moved_to_itself(run):
    run("-appendToFile input/file01 input/file01", 1)
    run("-moveFromLocal -f input/file01 input", 1)
    assert run("-cat input/file01") == "Hello World\n"


def test_text_decodes_compressed_files_and_sequence_files(run, tmp_path):
    (tmp_path / "here/a.bz2").write_bytes(bz2.compress(b"packed\n"))
    (tmp_path / "here/plain").write_text("SEQUEL\n")
    options = [SequenceFile.Writer.file("seq"), SequenceFile.Writer.keyClass(Text)]
    with SequenceFile.createWriter(Configuration(), *options, SequenceFile.Writer.valueClass(IntWritable)) as writer:
        writer.append(Text("é"), IntWritable(3))
    assert run("-text a.bz2 seq plain") == "packed\né\t3\nSEQUEL\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [("", "Usage:"), ("-rm ''", "empty string"), ("-rm -x a", "Illegal option -x"), ("-help nope", "Unknown command")],
)
def test_a_mistyped_command_exits_with_255(run, line, message):
    assert message in run(line, 255)


def test_help_describes_one_command_or_all(run):
    assert "-getmerge" in run("--help")
    assert run("-help rm").count("\n") == 3


def test_an_unknown_command_is_not_buried_in_help(run):
    first, second = run("-chown ada input", 255).splitlines()
    assert first == "-chown: Unknown command" and "-chmod, " in second


def test_text_names_each_file_that_it_cannot_read_on_one_line_and_goes_on(run, tmp_path):
    class Fussy(IntWritable):
        def readFields(self, data):
            raise KeyError("two\nlines")

    options = SequenceFile.Writer.file("own"), SequenceFile.Writer.keyClass(Text), SequenceFile.Writer.valueClass(Fussy)
    with SequenceFile.createWriter(Configuration(), *options) as writer:
        writer.append("k", Fussy(1))
    whole = (tmp_path / "here/own").read_bytes()
    broken = {"cut": whole[:20], "other": whole.replace(b"Fussy", b"Other"), "a.gz": b"\x1f\x8b\x08", "b.bz2": b"no"}
    for name, data in broken.items():
        (tmp_path / "here" / name).write_bytes(data)
    lines = run(f"-text own {' '.join(broken)}", status=1).splitlines()
    assert [name in line for name, line in zip(["own", *broken], lines, strict=True)] == [True] * 5


def test_text_shows_parquet_and_avro_a_row_to_a_line(run, tmp_path):
    import fastavro
    import pyarrow.parquet

    rows = [{"name": "é", "count": 1}, {"name": "b", "count": 2}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "here/table")
    fields = [{"name": "name", "type": "string"}, {"name": "count", "type": "long"}]
    with open(tmp_path / "here/records", "wb") as file:
        fastavro.writer(file, {"type": "record", "name": "Row", "fields": fields}, rows)
    assert list(map(json.loads, run("-text table records").splitlines())) == rows * 2
    (tmp_path / "here/plain").write_text("PAR1 is a gene\n")
    assert run("-text plain") == "PAR1 is a gene\n"
    (tmp_path / "here/cut").write_bytes((tmp_path / "here/table").read_bytes()[:80])
    assert "cut" in run("-text cut", status=1)


def test_a_file_moves_between_the_stand_ins_names(run, stand_in, monkeypatch):
    monkeypatch.setenv("HADOOPY_FS_STANDIN_HOSTS", "localhost")
    run("-put input/file01 hdfs://localhost:9000/first")
    run("-mv hdfs://localhost:9000/first /second")
    run("-mv /second hdfs://localhost/third")
    assert (stand_in / "third").read_text() == "Hello World\n"
