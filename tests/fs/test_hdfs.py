"""HDFS as it is really run: several name nodes, an observer that lags, and files that are still being written."""

import contextlib
import socket

import pytest

from hadoopy.fs import Path
from tests.fs.places import Place
from tests.fs.test_jobs import make_job

pytestmark = pytest.mark.servers


@pytest.fixture
def on_ha(request):
    return Place("hdfs_ha", request)


def test_what_one_client_wrote_the_next_sees_at_once_despite_an_observer(on_ha):
    on_ha.conf.set("dfs.some.setting", "that makes for another client")
    other = on_ha.root.getFileSystem(on_ha.conf)
    for number in range(10):
        on_ha.write(f"{number}")
        assert len(other.listStatus(on_ha.root)) == number + 1


def test_a_job_on_a_cluster_with_an_observer_publishes_every_part(on_ha):
    on_ha.write("in/words.txt", b"a b c")
    assert make_job(on_ha, failures=0).waitForCompletion(False)
    assert on_ha.tree()[4:] == ["new/out/_SUCCESS", "new/out/part-r-00000", "new/out/part-r-00001"]


@pytest.mark.parametrize("names", ["closed,active", "silent, standby, active", "standby,silent,\n  active"])
def test_name_nodes_that_do_not_answer_are_passed_over(on_ha, names):
    with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name, dead in {"silent": silent, "closed": closed}.items():
            on_ha.conf.set(f"dfs.namenode.rpc-address.cluster.{name}", f"127.0.0.1:{dead.getsockname()[1]}")
        on_ha.conf.set("dfs.ha.namenodes.cluster", names)
        assert on_ha.root.getFileSystem(on_ha.conf).mkdirs(on_ha / "made")
    assert on_ha.tree() == ["made"]


@pytest.mark.parametrize("size", [5, 1024 + 5])
def test_a_file_that_is_still_open_is_refused_and_not_cut_short(request, tmp_path, size):
    place = Place("hdfs", request)
    place.conf.setInt("dfs.blocksize", 1024)

    with place.fs.create(place / "log") as stream:
        stream.write(bytes(size))
        stream.hflush()
        with pytest.raises(OSError, match="still open for writing"):
            place.fs.copyToLocalFile(place / "log", Path(tmp_path / "copy"))
    assert place.read("log") == bytes(size)
    with place.fs.append(place / "log") as stream:
        stream.write(b"more")
        stream.hflush()
        with pytest.raises(OSError, match="still open for writing"):
            place.read("log")


def test_a_job_does_not_pass_over_an_input_that_is_still_open(request):
    place = Place("hdfs", request)
    place.write("in/closed.txt", b"a")
    place.conf.setInt("mapreduce.map.maxattempts", 1)
    # Without hflush the name node takes the file for empty, as it does after Java's hflush.
    with place.fs.create(place / "in/open.txt") as stream:
        stream.write(bytes(100_000))
        stream.flush()
        with contextlib.suppress(BlockingIOError):
            assert not make_job(place, failures=0).waitForCompletion(False)
    assert not place.fs.exists(place / "new")


@pytest.mark.parametrize("size", [0, 5, 1024, 2048, 2049])
@pytest.mark.parametrize("replication", [1, 3])
def test_a_closed_file_is_never_taken_for_an_open_one(request, size, replication):
    place = Place("hdfs", request)
    place.conf.setInt("dfs.blocksize", 1024)
    place.conf.setInt("dfs.replication", replication)
    place.write("f", bytes(size))
    assert place.read("f") == bytes(size)
