import ipaddress
import json
import os
import subprocess
import sys

import pytest

from tests.oracle.toolchain import ROOT

pytestmark = pytest.mark.servers


def listening_addresses(service):
    addresses = [ipaddress.ip_address(found.laddr.ip) for found in service.sockets() if found.status == "LISTEN"]
    return {str(getattr(address, "ipv4_mapped", None) or address) for address in addresses}


@pytest.mark.parametrize("fixture", ["spark_cluster", "hdfs", "hdfs_ha", "s3", "seaweedfs"])
def test_a_service_listens_on_loopback_only(fixture, request):
    assert listening_addresses(request.getfixturevalue(fixture)) == {"127.0.0.1"}


def test_a_child_that_ends_while_sockets_are_listed_is_passed_over(s3, monkeypatch):
    import psutil

    with psutil.Popen(["true"]) as ended:
        ended.wait()
    family = [ended, *s3.family("server")]
    monkeypatch.setattr(s3, "family", lambda process: family)
    assert listening_addresses(s3) == {"127.0.0.1"}


def test_postgres_listens_on_loopback_only(postgres):
    import sqlalchemy

    with sqlalchemy.create_engine(postgres.url, poolclass=sqlalchemy.NullPool).connect() as connection:
        assert connection.exec_driver_sql("show listen_addresses").scalar() == "127.0.0.1"


def test_starting_again_brings_back_only_the_killed_worker(spark_cluster):
    survivor = spark_cluster.find("worker-2")
    spark_cluster.kill("worker-1")
    assert spark_cluster.missing() == ["worker-1"]
    spark_cluster.start()
    assert spark_cluster.missing() == []
    assert spark_cluster.find("worker-2") == survivor


def test_stop_spares_a_process_that_only_shares_a_recorded_id(tmp_path):
    (tmp_path / "hadoopy-s3").mkdir()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (tmp_path / "hadoopy-s3/server.json").write_text(json.dumps({"pid": bystander.pid, "started": 0}))
        environment = {**os.environ, "HADOOPY_CLUSTER_DIR": str(tmp_path)}
        subprocess.run([sys.executable, ROOT / "scripts/cluster", "stop", "s3"], env=environment, check=True)
        assert bystander.poll() is None
