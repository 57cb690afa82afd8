import io
import os

import pytest

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, FileUtil, Path, Seekable, UnsupportedFileSystemException
from hadoopy.fs.permission import FsAction, FsPermission


@pytest.fixture
def conf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HADOOP_USER_NAME", "ada")
    return Configuration()


@pytest.fixture
def fs(conf):
    return FileSystem.getLocal(conf)


@pytest.fixture
def stand_in(conf, tmp_path):
    conf.set("hadoopy.fs.standin", "hdfs")
    return FileSystem.get(conf)


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda fs: fs.create("a").close(), ["a", "b"]),
        (lambda fs: fs.append("a").close(), ["a", "b"]),
        (lambda fs: fs.delete("a"), ["b"]),
        (lambda fs: fs.rename("b", "a"), ["a"]),
        (lambda fs: fs.rename("a", "b"), [".b.crc", "b"]),
        (lambda fs: fs.rename_new("a", "c"), [".c.crc", "b", "c"]),
    ],
)
def test_hadoops_checksum_files_are_hidden_and_never_stale(fs, tmp_path, change, left):
    for name in ("a", ".a.crc", "b"):
        (tmp_path / name).touch()
    assert len(fs.listStatus(".")) == 2
    change(fs)
    assert sorted(os.listdir()) == left


def test_relative_paths_start_at_the_jobs_folder_unless_they_name_a_cached_file(conf, fs, tmp_path):
    (tmp_path / "cache/words").mkdir(parents=True)
    conf.set("mapreduce.job.working.dir", "file:/job")
    conf.set("hadoopy.cache.dir", str(tmp_path / "cache"))
    assert fs.local_path("input/a") == "/job/input/a"
    assert fs.local_path("./words/a") == f"{tmp_path}/cache/words/a"
    assert fs.local_path(".") == "/job"


def test_deleting_never_follows_a_link(fs, tmp_path):
    fs.createNewFile("kept/f")
    fs.mkdirs("tree")
    for link in ("link", "tree/link"):
        (tmp_path / link).symlink_to(tmp_path / "kept")
    assert fs.delete("link", True) and FileUtil.fullyDelete("tree")
    assert os.listdir() == ["kept"] and fs.exists("kept/f")


def test_a_listed_name_may_hold_a_colon(fs, tmp_path):
    (tmp_path / "12:30").write_text("x")
    (status,) = fs.globStatus("*")
    assert fs.getLength(str(status.getPath())) == 1


def test_permissions_and_times_are_kept(fs):
    fs.create("f", FsPermission(FsAction.READ_WRITE, FsAction.READ, FsAction.NONE), True, 4096).close()
    fs.setTimes("f", 1234, -1)
    status = fs.getFileStatus("f")
    assert (str(status.getPermission()), status.getModificationTime()) == ("rw-r-----", 1234)


@pytest.mark.parametrize(
    ("default", "path", "message"),
    [
        ("file:///", "gs://bucket/x", 'No FileSystem for scheme "gs"'),
        ("gs://bucket", "x", "which fs.defaultFS names"),
        ("/just/a/folder", "x", "no scheme"),
        ("file:///", "hdfs:///x", "no host.*hadoopy.fs.standin"),
    ],
)
def test_an_unknown_file_system_never_falls_back_to_the_disk(conf, default, path, message):
    conf.set("fs.default.name", default)
    with pytest.raises(UnsupportedFileSystemException, match=message):
        Path(path).getFileSystem(conf)


def test_two_slashes_after_file_get_a_hint(conf):
    with pytest.raises(ValueError, match="three slashes"):
        Path("file://tmp/x").getFileSystem(conf)


def test_the_stand_in_holds_plain_and_hdfs_paths(conf, stand_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "hdfs")
    for path in map(Path, ["/input", "hdfs:///bin/wordcount", "mine"]):
        path.getFileSystem(conf).createNewFile(path)
    assert all((tmp_path / "hdfs" / name).is_file() for name in ["input", "bin/wordcount", "user/ada/mine"])
    assert Path("file:///x").getFileSystem(conf).local_path("/x") == "/x"


def test_a_real_default_file_system_comes_before_the_stand_in(conf, monkeypatch):
    monkeypatch.setenv("HADOOPY_FS_STANDIN", "hdfs")
    assert FileSystem.getDefaultUri(conf) == "hdfs:///"
    conf.set("fs.defaultFS", "127.0.0.1:9")
    assert Path("hdfs:///x").getFileSystem(conf).getUri() == "hdfs://127.0.0.1:9"


@pytest.mark.parametrize("path", ["/../outside/f", "../../../outside/f", "/link/f", "/link/new/f"])
def test_no_path_leaves_the_stand_in(stand_in, tmp_path, path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/f").write_text("kept")
    (tmp_path / "hdfs/link").symlink_to(tmp_path / "outside")
    for call in (stand_in.create, stand_in.open, stand_in.delete, stand_in.mkdirs):
        with pytest.raises(PermissionError, match="leads out of"):
            call(path)
    assert stand_in.delete("/link") and not stand_in.delete("/") and not stand_in.delete("/..")
    assert os.listdir(tmp_path / "outside") == ["f"] and (tmp_path / "outside/f").read_text() == "kept"


def test_an_open_file_is_seekable_and_a_stream_without_an_offset_is_not(fs):
    fs.create(Path("empty")).close()
    with fs.open(Path("empty")) as stream:
        assert isinstance(stream, Seekable)
    assert not isinstance(io.BytesIO(), Seekable)


@pytest.mark.parametrize("hosts", ["namenode", "other, NameNode:9000", "hdfs://namenode:9000/"])
def test_a_named_host_is_the_stand_in(tmp_path, hosts):
    conf = Configuration()
    conf.set("hadoopy.fs.standin.hosts", hosts)
    path = Path("hdfs://namenode:9000/data/f")
    with pytest.raises(OSError, match="no folder stands in for HDFS"):
        path.getFileSystem(conf)
    conf.set("hadoopy.fs.standin", str(tmp_path))
    path.getFileSystem(conf).create(path).close()
    assert (tmp_path / "data/f").exists()
    assert path.getFileSystem(conf).listStatus(path.getParent())[0].getPath() == path
    assert FileSystem.get(conf).exists(path)
    conf.set("fs.defaultFS", "hdfs://namenode:9000")
    assert FileSystem.get(conf).exists("/data/f")
    assert Path("hdfs://127.0.0.1:1/f").getFileSystem(conf).local_path("/f") is None


def test_a_wrapped_stream_shares_its_position(tmp_path):
    fs = FileSystem.getLocal(Configuration())
    with fs.create(tmp_path / "f") as out:
        out.write(b"a")
        out.getWrappedStream().write(b"b")
    with fs.open(tmp_path / "f") as stream:
        assert (stream.read(), stream.getWrappedStream().read()) == (97, 98)
