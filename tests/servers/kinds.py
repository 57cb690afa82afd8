"""The kinds of server: Spark, HDFS, S3 and the databases."""

import contextlib
import importlib.util
import json
import os
import pwd
import re
import shutil
import signal
import subprocess
import sys
import uuid
from pathlib import Path

from tests.oracle.toolchain import HERE as ORACLE
from tests.oracle.toolchain import class_path, compile_java
from tests.servers.mariadb import MariaDb
from tests.servers.service import HOST, Service

LIGHT_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]


class Spark(Service):
    """A standalone master and two one-core workers, each with folders of its own."""

    name = "spark"
    workers = ("worker-1", "worker-2")
    processes = ("master", *workers)
    ready_message = re.compile("New state: ALIVE|Successfully registered with master")

    @property
    def url(self):
        return f"spark://{HOST}:{self.port()}"

    @property
    def settings(self):
        """What keeps a driver on loopback too, and has its JVMs start quickly."""
        light = {f"spark.{role}.extraJavaOptions": " ".join(LIGHT_JVM) for role in ("driver", "executor")}
        return {"spark.driver.host": HOST, "spark.driver.bindAddress": HOST, "spark.ui.enabled": "false"} | light

    def launch(self, process):
        own = self.folder / process
        shutil.rmtree(own, ignore_errors=True)
        # Spark speculates only on another host, so one worker goes by loopback's other name.
        address = ["--host", "localhost" if process == "worker-2" else HOST, "--webui-port", "0"]
        if process == "master":
            arguments = ["org.apache.spark.deploy.master.Master", *address, "--port", self.port()]
        else:
            self._wait_until_ready("master")
            resources = ["--cores", "1", "--memory", "2g", "--work-dir", own / "work"]
            arguments = ["org.apache.spark.deploy.worker.Worker", *address, *resources, self.url]
        home = _pyspark_home()
        environment = {
            "SPARK_HOME": str(home),
            "SPARK_LOCAL_IP": HOST,
            "SPARK_LOCAL_DIRS": str(own / "local"),
            "SPARK_DAEMON_JAVA_OPTS": " ".join([*LIGHT_JVM, "-Dspark.master.rest.enabled=false"]),
            "PYSPARK_PYTHON": sys.executable,
        }
        self._spawn(process, ["bash", home / "bin/spark-class", *arguments], environment)


def _pyspark_home():
    spec = importlib.util.find_spec("pyspark")
    if not spec:
        raise RuntimeError("Spark comes with pyspark. In the clone, run: pip install '.[spark]'")
    return Path(spec.origin).parent


class Hdfs(Service):
    """Hadoop's minicluster: a name node and a data node in one JVM."""

    name = "hdfs"
    ready_message = re.compile("HDFS is ready")
    settings = {}

    @property
    def url(self):
        return f"hdfs://{HOST}:{self.port()}"

    def new_folder(self):
        """The address of a folder that nothing has used."""
        return f"{self.url}/test-{uuid.uuid4().hex}"

    def launch(self, process):
        self._spawn(process, [*self._java("HdfsServer"), self.folder / "data", self.port()])

    def _java(self, main):
        classes = class_path(compile_java(Path(__file__).with_name(f"{main}.java")), ORACLE / "conf")
        return ["java", *LIGHT_JVM, f"-Djava.io.tmpdir={self.folder}", "-cp", classes, main]


class HighlyAvailableHdfs(Hdfs):
    """The minicluster with journal nodes and three name nodes, of which the observer lags by up to a second."""

    name = "hdfs-ha"
    ready_message = re.compile(r"HDFS is ready on (\d+) (\d+) (\d+)\n")
    url = "hdfs://cluster"

    @property
    def settings(self):
        """The Hadoop settings that reach it, as an administrator who wants observer reads would write them."""
        ports = self.ready_message.search((self.folder / "server.log").read_text(errors="replace")).groups()
        nodes = dict(zip(("observer", "standby", "active"), ports, strict=True))
        provider = "org.apache.hadoop.hdfs.server.namenode.ha.ObserverReadProxyProvider"
        return {
            "dfs.nameservices": "cluster",
            "dfs.ha.namenodes.cluster": ", ".join(nodes),
            "dfs.client.failover.proxy.provider.cluster": provider,
        } | {f"dfs.namenode.rpc-address.cluster.{node}": f"{HOST}:{port}" for node, port in nodes.items()}

    def launch(self, process):
        self._spawn(process, [*self._java("HighlyAvailableHdfs"), self.folder / "data"])


class S3(Service):
    """moto's S3 server, which keeps objects in memory and takes any credentials."""

    name = "s3"
    ready_message = re.compile("Running on http")
    access_key = "testing"
    secret_key = "testing-secret"
    region = "us-east-1"

    @property
    def url(self):
        return f"http://{HOST}:{self.port()}"

    @property
    def settings(self):
        """The Hadoop settings that reach this server."""
        return {
            "fs.s3a.endpoint": self.url,
            "fs.s3a.endpoint.region": self.region,
            "fs.s3a.access.key": self.access_key,
            "fs.s3a.secret.key": self.secret_key,
            "fs.s3a.path.style.access": "true",
        }

    def client(self):
        import boto3

        session = boto3.Session(self.access_key, self.secret_key, region_name=self.region)
        return session.client("s3", endpoint_url=self.url)

    def new_bucket(self):
        """The name of a new, empty bucket."""
        bucket = f"test-{uuid.uuid4().hex}"
        with contextlib.closing(self.client()) as client:
            client.create_bucket(Bucket=bucket)
        return bucket

    def new_folder(self):
        return f"s3a://{self.new_bucket()}/place"

    def launch(self, process):
        self._spawn(process, [sys.executable, "-m", "moto.server", "--host", HOST, "--port", self.port()])


class SeaweedFs(S3):
    """A real object store behind S3's interface, which checks signatures and keeps objects on disk."""

    name = "seaweedfs"
    ready_message = re.compile("Start Seaweed S3 API Server")

    def launch(self, process):
        if not (weed := shutil.which("weed")):
            raise RuntimeError("SeaweedFS's weed is not on the PATH. conda-forge has it, as the package seaweedfs.")
        login = {"accessKey": self.access_key, "secretKey": self.secret_key}
        identity = {"name": "tester", "credentials": [login], "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = {"dir": self.folder, "ip": HOST, "ip.bind": HOST, "master.telemetry": "false", "master.peers": "none"}
        # Each bucket takes volumes of its own.
        options |= {"master.volumeSizeLimitMB": 64, "volume.max": 10_000, "volume.minFreeSpace": "1MiB"}
        options |= {"s3": "true", "s3.config": "s3.json", "s3.port": self.port(), "s3.port.iceberg": 0}
        options |= {f"{part}.localSocket": f"{part}.socket" for part in ("filer", "s3")}
        options |= {f"{part}.port": self.port(part) for part in ("master", "volume", "filer")}
        options |= {f"{part}.port.grpc": self.port(f"{part}-grpc") for part in ("master", "volume", "filer", "s3")}
        self._spawn(process, [weed, "server", *(f"-{name}={value}" for name, value in options.items())])

    def stop(self):
        # No option moves these out of /tmp.
        ports = {record.stem: record.read_text() for record in self.folder.glob("*-grpc.port")}
        super().stop()
        for purpose, port in ports.items():
            Path(f"/tmp/seaweedfs-{purpose}-{port}.sock").unlink(missing_ok=True)


class Postgres(Service):
    """The system's PostgreSQL, on a throwaway data folder. It asks for the password."""

    name = "postgres"
    ready_message = re.compile("ready to accept connections")
    user = "hadoopy"
    password = "testing-secret"

    @property
    def url(self):
        return f"postgresql+psycopg://{self.user}:{self.password}@{HOST}:{self.port()}/postgres"

    @property
    def jdbc_url(self):
        return f"jdbc:postgresql://{HOST}:{self.port()}/postgres"

    def launch(self, process):
        programs, data, account = _postgres_programs(), self.folder / "data", _unprivileged_account()
        if not data.exists():
            self._create_database(programs, data, account)
        settings = ["-c", "unix_socket_directories=", "-c", "fsync=off", "-c", "lc_messages=C"]
        self._spawn(process, [programs / "postgres", "-D", data, "-h", HOST, "-p", self.port(), *settings], **account)

    def stop(self):
        # Asked to quit, the server frees its shared memory.
        if server := self.find("server"):
            server.send_signal(signal.SIGQUIT)
            self._wait_until_gone([server])
        super().stop()

    def _create_database(self, programs, data, account):
        data.mkdir(mode=0o700)
        (self.folder / "password").write_text(self.password)
        if account:
            for path in (data, self.folder / "password"):
                shutil.chown(path, account["user"], account["group"])
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [programs / "initdb", "-D", data, "-U", self.user, *options]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True, **account)


def _postgres_programs():
    """Debian keeps the server's programs off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        raise RuntimeError("PostgreSQL's initdb was not found. Install the server (Debian: postgresql).")
    return Path(found).resolve().parent


def _unprivileged_account():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


KINDS = {kind.name: kind for kind in (Spark, Hdfs, HighlyAvailableHdfs, S3, SeaweedFs, Postgres, MariaDb)}
