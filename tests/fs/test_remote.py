"""What is special to HDFS and S3."""

import socket
import sys

import pytest

from hadoopy.conf import Configuration
from hadoopy.fs import FileAlreadyExistsException, Path, UnsupportedFileSystemException
from hadoopy.fs.s3_bucket import Bucket
from hadoopy.fs.s3_uploads import in_parallel, unfinished_uploads
from tests.core.commit.dead_jobs import run_and_die
from tests.core.commit.driving import Job
from tests.fs.places import Place

SECRET = "a-dummy-secret"


@pytest.fixture
def on_s3(request):
    return Place("s3", request)


@pytest.fixture
def dead_port():
    with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield {"silent": silent.getsockname()[1], "closed": closed.getsockname()[1]}


def reach(scheme, port):
    conf = Configuration()
    settings = {"endpoint": f"http://127.0.0.1:{port}", "access.key": "dummy", "secret.key": SECRET}
    for name, value in (settings | {"attempts.maximum": "1", "connection.timeout": "1s"}).items():
        conf.set(f"fs.s3a.{name}", value)
    conf.set("ipc.client.connect.timeout", "2000")
    path = Path(f"hdfs://127.0.0.1:{port}/x" if scheme == "hdfs" else f"{scheme}://bucket/x")
    path.getFileSystem(conf).exists(path)


@pytest.mark.parametrize(("scheme", "module", "extra"), [("hdfs", "hdfs_native", "hdfs"), ("s3a", "boto3", "s3")])
def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch, dead_port, scheme, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UnsupportedFileSystemException, match=rf'pip install "\.\[{extra}\]"'):
        reach(scheme, dead_port["closed"])


def test_a_login_inside_an_s3_path_is_refused_without_being_repeated():
    with pytest.raises(ValueError, match="fs.s3a.access.key") as caught:
        Path(f"s3a://me:{SECRET}@bucket/x").getFileSystem(Configuration())
    assert SECRET not in str(caught.value)


@pytest.mark.servers
@pytest.mark.parametrize("kind", ["closed", "silent"])
@pytest.mark.parametrize("scheme", ["hdfs", "s3"])
def test_a_store_that_does_not_answer_is_named(dead_port, scheme, kind):
    with pytest.raises(ConnectionError, match="does not answer") as caught:
        reach(scheme, dead_port[kind])
    assert str(dead_port[kind]) in str(caught.value) and SECRET not in str(caught.value)


@pytest.mark.servers
@pytest.mark.parametrize("store", ["hdfs", "s3"])
def test_a_store_works_on_both_sides_of_a_fork(request, store):
    place = Place(store, request)
    place.write("f", b"data")
    assert place.read("f") == b"data"
    run_and_die(lambda: place.write("copy", place.read("f")))
    assert place.read("copy") == b"data"


@pytest.mark.servers
def test_s3_lists_and_deletes_past_one_page(on_s3):
    names = [f"many/{number:04}" for number in range(1005)]
    in_parallel(lambda name: on_s3.fs.bucket.call("put_object", Key=f"place/{name}"), names)
    assert on_s3.names(on_s3.fs.listStatus(on_s3 / "many")) == names
    assert on_s3.fs.delete(on_s3 / "many", True)
    assert on_s3.tree() == []


@pytest.mark.servers
@pytest.mark.parametrize("key", ["place/logs//a", "place/logs/./a"])
def test_an_object_that_no_path_can_name_is_never_passed_over(on_s3, key):
    on_s3.write("logs/b", b"b")
    on_s3.fs.bucket.call("put_object", Key=key.removesuffix("a"))
    assert on_s3.names(on_s3.fs.listStatus(on_s3 / "logs")) == ["logs/b"]
    on_s3.fs.bucket.call("put_object", Key=key, Body=b"a")
    with pytest.raises(OSError, match=f"no path can name its object '{key}'"):
        on_s3.fs.listStatus(on_s3 / "logs")


@pytest.mark.servers
def test_a_missing_bucket_is_named(on_s3):
    with pytest.raises(OSError, match="bucket no-such-bucket does not exist"):
        Path("s3a://no-such-bucket/x").getFileSystem(on_s3.conf).exists("/x")


@pytest.mark.servers
def test_one_buckets_settings_come_first(on_s3, s3):
    on_s3.conf.set(f"fs.s3a.bucket.{on_s3.root.authority}.encryption.algorithm", "AES256")
    on_s3.write("f")
    assert s3.client().head_object(Bucket=on_s3.root.authority, Key="place/f")["ServerSideEncryption"] == "AES256"


@pytest.mark.servers
@pytest.mark.parametrize("size", [1, 6 << 20])
def test_an_s3_write_that_fails_or_loses_a_race_leaves_nothing(on_s3, size):
    on_s3.conf.set("fs.s3a.multipart.size", "5m")
    with pytest.raises(KeyError), on_s3.fs.create_binary(on_s3 / "failed") as file:
        file.write(bytes(size))
        raise KeyError
    with pytest.raises(FileAlreadyExistsException), on_s3.fs.create_binary(on_s3 / "raced") as file:
        file.write(bytes(size))
        on_s3.write("raced", b"first")
    assert (on_s3.tree(), on_s3.read("raced")) == (["raced"], b"first")
    assert unfinished_uploads(on_s3.fs.bucket, "") == []


@pytest.mark.servers
def test_an_object_replaced_during_a_read_is_an_error(on_s3):
    with on_s3.fs.open_binary(on_s3.write("f", b"old")) as file:
        on_s3.fs.create(on_s3 / "f").close()
        with pytest.raises(OSError, match="replaced while"):
            file.read()


@pytest.mark.servers
@pytest.mark.parametrize("fails", [False, True])
def test_an_s3_commit_marks_success_last_or_takes_everything_back(on_s3, monkeypatch, fails):
    job = Job(on_s3).start()
    attempts = [job.attempt(number, {f"part-{number}": b"data"}) for number in range(3)]
    published, call = [], Bucket.call

    def watch(bucket, operation, **arguments):
        if operation.startswith(("complete", "put")) and arguments["Key"].startswith("place/out/"):
            published.append(arguments["Key"].rpartition("/")[2])
            if fails and published[-1] == "_SUCCESS":
                raise ConnectionError
        return call(bucket, operation, **arguments)

    monkeypatch.setattr(Bucket, "call", watch)
    try:
        job.commit(attempts[:2])
    except ConnectionError:
        job.abort()
    assert published[2:] == ["_SUCCESS"]
    assert on_s3.tree() == ([] if fails else ["out", "out/_SUCCESS", "out/part-0", "out/part-1"])
    assert unfinished_uploads(on_s3.fs.bucket, "") == []
