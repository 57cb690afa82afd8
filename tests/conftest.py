import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.oracle import Hadoop

settings.register_profile(
    "quick", max_examples=50, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5000)
settings.load_profile("quick")

USER_SETTINGS = ("AWS_", "HADOOP_", "SPARK_", "PYSPARK_")


@pytest.fixture(scope="session", autouse=True)
def isolated_session(tmp_path_factory):
    """Keep every test, and every fixture of any scope, away from the user's own settings, state and accounts."""
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(USER_SETTINGS)]:
            patch.delenv(name)
        for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
        patch.setenv("AWS_ACCESS_KEY_ID", "testing")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "testing-secret")
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_CONFIG_FILE", os.devnull)
        patch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        yield


@pytest.fixture(autouse=True)
def isolated_state(isolated_session, tmp_path_factory, monkeypatch, request):
    """Give each test a job history of its own. The folder is made only if the test writes to it."""
    state = tmp_path_factory.getbasetemp() / "state" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv("XDG_STATE_HOME", str(state))


@pytest.fixture(scope="session")
def hadoop(tmp_path_factory):
    """Real Hadoop. Its JVM starts on first use and serves the whole session."""
    oracle = Hadoop(tmp_path_factory.mktemp("hadoop"))
    yield oracle
    oracle.close()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    binary = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert binary, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=binary)


@pytest.fixture
def page(browser):
    """A Chromium tab. An error in its console fails the test."""
    errors = []
    tab = browser.new_page()
    tab.on("pageerror", errors.append)
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield tab
    tab.close()
    assert errors == []


def _server_fixture(fixture_name, service_name):
    @pytest.fixture(scope="session", name=fixture_name)
    def server(isolated_session):
        # Imported here, so that the tests that need no server need none of the servers' packages.
        from tests.servers.kinds import KINDS
        from tests.servers.service import running

        with running(KINDS[service_name]) as service:
            yield service

    return server


spark_cluster = _server_fixture("spark_cluster", "spark")
hdfs = _server_fixture("hdfs", "hdfs")
hdfs_ha = _server_fixture("hdfs_ha", "hdfs-ha")
seaweedfs = _server_fixture("seaweedfs", "seaweedfs")
s3 = _server_fixture("s3", "s3")
postgres = _server_fixture("postgres", "postgres")
mariadb = _server_fixture("mariadb", "mariadb")


@pytest.fixture
def free_spark_cluster(spark_cluster):
    """For a program in another process, which would wait for ever while this one's session holds every core."""
    from hadoopy.runners.spark import session

    session.stop()
    return spark_cluster
