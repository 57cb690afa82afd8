"""S3 as it really behaves: lost replies, throttling, conflicts, strict stores, and keys that no disk could hold."""

import base64
import hashlib
import subprocess
import sys

import pytest

from hadoopy.fs import FileAlreadyExistsException, s3_bucket
from hadoopy.fs.s3_uploads import unfinished_uploads
from hadoopy.mapreduce.lib.input import FileInputFormat
from tests.core.commit.driving import Job
from tests.fs.places import Place
from tests.fs.test_jobs import make_job
from tests.oracle.toolchain import ROOT
from tests.servers.proxy import CONFLICT, DENIED, LOSE_REPLY, SLOW_DOWN, proxy_for

pytestmark = pytest.mark.servers

WHOLE = ["out", "out/_SUCCESS", "out/empty", "out/part"]
ANONYMOUS = "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider"
SIMPLE = "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"


@pytest.fixture(params=["s3", "seaweedfs"])
def place(request):
    return Place(request.param, request)


@pytest.fixture
def proxy(place):
    with proxy_for(place.server.url) as proxy:
        place.conf.set("fs.s3a.endpoint", proxy.url)
        # The client's own tries would only add real pauses.
        place.conf.set("fs.s3a.attempts.maximum", "1")
        yield proxy


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that hadoopy means to wait between tries, which pass at once."""
    asked = []
    monkeypatch.setattr(s3_bucket, "time", type("Clock", (), {"sleep": asked.append}))
    return asked


def publishing(name):
    return lambda request: request.publishes and request.key.endswith(name)


def commit(place):
    job = Job(place).start()
    try:
        job.commit([job.attempt(0, {"part": b"data", "empty": b""})])
    except OSError:
        job.abort()
        raise


@pytest.mark.parametrize("fault", [LOSE_REPLY, CONFLICT, SLOW_DOWN], ids=["lost", "409", "503"])
def test_a_job_commits_though_every_write_meets_a_fault_once(place, proxy, fault):
    seen = set()

    def is_new(request):
        before = len(seen)
        seen.add((request.method, request.key, str(request.query), request.body))
        return request.method in ("PUT", "POST", "DELETE") and len(seen) > before

    hit = proxy.inject(fault, is_new, times=1000)
    commit(place)
    assert {"_SUCCESS", "part", ".hadoopy-claim"} <= {request.key.rpartition("/")[2] for request in hit}
    assert (place.tree(), place.read("out/part")) == (WHOLE, b"data")


def test_throttling_is_waited_out_for_minutes_and_then_named(place, proxy, pauses):
    proxy.inject(SLOW_DOWN, publishing("out/_SUCCESS"), times=20)
    commit(place)
    assert place.tree() == WHOLE and sum(pauses) > 600
    proxy.inject(SLOW_DOWN, publishing("late"), times=21)
    with pytest.raises(OSError, match="SlowDown"):
        place.write("late")


def test_an_upload_that_a_conflict_has_spoiled_is_made_again(place, proxy):
    spoiled = {}
    proxy.inject(
        CONFLICT,
        lambda request: (
            publishing("out/part")(request) and spoiled.setdefault("upload", request.query) == request.query
        ),
        times=1000,
    )
    commit(place)
    assert (place.tree(), place.read("out/part")) == (WHOLE, b"data")
    assert unfinished_uploads(place.fs.bucket, "") == []


def test_another_writers_object_is_not_taken_for_our_own(place, proxy):
    file = place.fs.create_binary(place / "raced")
    place.write("raced")
    proxy.inject(LOSE_REPLY, publishing("raced"))
    with pytest.raises(FileAlreadyExistsException):
        file.close()


def test_the_data_stays_while_the_marker_may_be_there(place, proxy):
    lost = proxy.inject(LOSE_REPLY, publishing("out/_SUCCESS"))
    proxy.inject(DENIED, lambda request: lost and request.key.endswith("_SUCCESS"), times=1000)
    with pytest.raises(OSError, match="Files may be left in"):
        commit(place)
    assert place.tree() == WHOLE


def test_a_marker_that_appears_at_the_last_moment_keeps_its_data(place):
    job = Job(place).start()
    job.scope.before_success = lambda: place.write("out/_SUCCESS")
    job.commit([job.attempt(0, {"part": b"data", "empty": b""})])
    assert place.tree() == WHOLE


def test_a_refused_marker_takes_the_data_back(place, proxy):
    proxy.inject(DENIED, publishing("out/_SUCCESS"))
    with pytest.raises(PermissionError):
        commit(place)
    assert place.tree() == []


def test_parts_are_of_one_size_and_a_commit_ticks_for_each(place, proxy):
    place.conf.set("fs.s3a.multipart.size", "5m")
    job = Job(place).start()
    attempt = job.attempt(0, {}, commit=False)
    proxy.inject(SLOW_DOWN, lambda request: request.query.get("partNumber") == "2")
    with place.fs.create_binary(job.output.work_path(attempt).child("part")) as file:
        for megabytes in (3, 4, 4):
            file.write(bytes([megabytes]) * (megabytes << 20))
    sent = {
        request.query["partNumber"]: len(request.body) for request in proxy.requests if "partNumber" in request.query
    }
    assert sent == {"1": 5 << 20, "2": 5 << 20, "3": 1 << 20}
    job.output.commit_task(job.tasks[attempt])
    assert job.tasks[attempt].ticks >= 3
    job.commit([attempt])
    assert place.read("out/part") == b"\3" * (3 << 20) + b"\4" * (8 << 20)


def test_deleting_sends_the_checksum_that_older_stores_demand(place, proxy):
    place.fs.delete(place.write("f"))
    (request,) = (request for request in proxy.requests if "delete" in request.query)
    assert base64.b64decode(request.headers["Content-MD5"]) == hashlib.md5(request.body).digest()


@pytest.mark.parametrize(
    ("providers", "signed"), [(f"{SIMPLE},\n {ANONYMOUS}", True), (ANONYMOUS, False), (f"{ANONYMOUS},{SIMPLE}", False)]
)
def test_requests_are_signed_unless_the_anonymous_provider_comes_first(place, proxy, providers, signed):
    place.conf.set("fs.s3a.aws.credentials.provider", providers)
    proxy.inject(DENIED, lambda request: True)
    with pytest.raises(PermissionError):
        place.fs.exists(place / "f")
    assert ("Authorization" in proxy.requests[0].headers) == signed


@pytest.mark.parametrize("pattern", ["in", "in/*", "in/*/*"])
@pytest.mark.parametrize("own", [b"", b"own"])
def test_a_key_with_a_folders_name_hides_nothing_and_is_read_once(request, own, pattern):
    place = Place("s3", request)
    for key, data in {"in/day1": own, "in/day1/data": b"data"}.items():
        place.fs.bucket.call("put_object", Key=f"place/{key}", Body=data)
    job = make_job(place, failures=0)
    FileInputFormat.setInputPaths(job, place / pattern)
    FileInputFormat.setInputDirRecursive(job, True)
    expected = ["in/day1"] * bool(own and pattern != "in/*/*") + ["in/day1/data"]
    assert sorted(place.names(FileInputFormat().listStatus(job))) == expected


def test_a_folder_that_an_empty_key_marks_moves_and_goes_whole(request):
    place = Place("s3", request)
    for key in ("a", "a/data"):
        place.fs.bucket.call("put_object", Key=f"place/{key}")
    assert place.fs.rename(place / "a", place / "b")
    assert place.tree() == ["b", "b/data"]


def test_a_job_submitted_as_the_program_ends_commits(request):
    place = Place("s3", request)
    place.write("in/words.txt", b"a")
    settings = [f"-D{name}={value}" for name, value in place.server.settings.items()]
    program = """if True:
        import sys
        from hadoopy.mapreduce import Job
        from hadoopy.mapreduce.lib.input import FileInputFormat
        from hadoopy.mapreduce.lib.output import FileOutputFormat
        from hadoopy.util import GenericOptionsParser

        job = Job.getInstance()
        (root,) = GenericOptionsParser(job.getConfiguration(), sys.argv[1:]).getRemainingArgs()
        job.setNumReduceTasks(2)
        FileInputFormat.addInputPath(job, f"{root}/in")
        FileOutputFormat.setOutputPath(job, f"{root}/out")
        job.submit()
    """
    subprocess.run([sys.executable, "-c", program, *settings, str(place.root)], check=True, cwd=ROOT)
    assert place.tree()[2:] == ["out", "out/_SUCCESS", "out/part-r-00000", "out/part-r-00001"]
