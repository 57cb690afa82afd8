"""The program's SparkContext: its own if it has one, or else one that is started here and kept for later jobs."""

import atexit
import contextlib
import ipaddress
import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from typing import IO
from urllib.parse import urlsplit

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import is_secret, scrubber

MASTER = "spark.master"
PYTHON = "spark.pyspark.python"
LOG = "hadoopy.spark.log"
_STANDALONE = "spark://"
_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 5
_LOG_TAIL = 1500

# Each gives way to the job's settings and to spark-defaults.conf.
_DEFAULTS = {
    "spark.ui.enabled": "false",
    # Every reducer reads from every map, so no place is worth waiting for.
    "spark.shuffle.reduceLocality.enabled": "false",
    # Below this many reducers, Spark would write a file for each of them in every map.
    "spark.shuffle.sort.bypassMergeThreshold": "8",
    # Below this many, the driver would keep a size for every pair of a map and a reducer.
    "spark.shuffle.minNumPartitionsToHighlyCompress": "32",
    # Tasks' reports count against this limit, though none is kept.
    "spark.driver.maxResultSize": "0",
}

logger = logging.getLogger("hadoopy.mapreduce.Spark")
_lock = threading.RLock()


class _OwnSession:
    """A context that was started for a job, and the JVM under it unless that was there before."""

    current: "_OwnSession | None" = None

    def __init__(self, conf: Configuration, wanted: dict[str, str]) -> None:
        self.wanted = wanted
        self.jobs = 0
        self._jvm_process: subprocess.Popen[bytes] | None = None
        with _log_file(conf) as log, _keeping_ctrl_c(), warnings.catch_warnings():
            # PySpark warns of the installed pandas, for which no job has any use here.
            warnings.filterwarnings("ignore", category=FutureWarning, module="pyspark")
            try:
                if not SparkContext._gateway:
                    self._launch_jvm(conf, log)
                self.context = self._new_context()
            except (Py4JError, PySparkException) as error:
                reason = scrubber(conf)(_start_failure(error, log))
                self._end_jvm()
                raise OSError(f"Spark could not start: {reason}") from None

    def _launch_jvm(self, conf: Configuration, log: IO[bytes]) -> None:
        _check_java()
        # These go on a command line, which other users can read.
        public = [(name, value) for name, value in self.wanted.items() if not is_secret(conf, name)]
        options = SparkConf(loadDefaults=False).set("spark.app.name", "hadoopy").setAll(public)
        options.set("spark.ui.showConsoleProgress", "false")
        with _servers_on_loopback(_is_on_loopback(self.wanted.get(MASTER, ""))):
            gateway = launch_gateway(options, {"stdout": log, "stderr": log})
        self._jvm_process = gateway.proc
        SparkContext._ensure_initialized(gateway=gateway)

    def _new_context(self) -> SparkContext:
        options = SparkConf().setAll(list(self.wanted.items()))
        defaults = {"spark.app.name": "hadoopy", MASTER: "local[*]"} | _DEFAULTS
        if _is_on_loopback(options.get(MASTER, defaults[MASTER])):
            defaults |= {"spark.driver.host": _LOOPBACK, "spark.driver.bindAddress": _LOOPBACK}
        for name, value in defaults.items():
            options.setIfMissing(name, value)
        return SparkContext(conf=options)

    def may_be_replaced(self) -> bool:
        """Not while a job uses it, nor once the program has built a SparkSession on it."""
        return not self.jobs and not SparkSession._instantiatedSession

    def stop(self) -> None:
        with contextlib.suppress(Py4JError, OSError):
            self.context.stop()
        # PySpark does not get as far as this when its JVM has died.
        SparkContext._active_spark_context = None
        self._end_jvm()

    def _end_jvm(self) -> None:
        if process := self._jvm_process:
            SparkContext._gateway.shutdown()
            SparkContext._gateway = SparkContext._jvm = self._jvm_process = None
            process.terminate()
            process.communicate()


@contextlib.contextmanager
def context_for(conf: Configuration) -> Iterator[SparkContext]:
    """The context for one job. One of ours that is idle is replaced when the job asks for settings that it lacks."""
    wanted = {name: conf.get(name, "") for name, _ in conf if name.startswith("spark.") and name != PYTHON}
    with _lock:
        own = _OwnSession.current
        if own and own.context is not SparkContext._active_spark_context:
            own = _OwnSession.current = None
        if own and own.may_be_replaced() and not (wanted.items() <= own.wanted.items() and _is_alive(own.context)):
            _check_master(wanted.get(MASTER, ""))
            stop()
            own = None
        if context := SparkContext._active_spark_context:
            _warn_of_unused(dict(wanted.items() - own.wanted.items()) if own else wanted, context)
        else:
            _check_master(wanted.get(MASTER, ""))
            own = _OwnSession.current = _OwnSession(conf, wanted)
            context = own.context
        if own:
            own.jobs += 1
    try:
        yield context
    finally:
        with _lock:
            if own:
                own.jobs -= 1


@atexit.register
def stop() -> None:
    """Ends the session that was started here, if there is one, which gives the cluster its cores back."""
    with _lock:
        own, _OwnSession.current = _OwnSession.current, None
        if own and own.context is SparkContext._active_spark_context:
            own.stop()


def workers_python(conf: Configuration, context: SparkContext) -> str:
    """Workers on this machine run the program's own Python, where Spark would take whichever is on their PATH."""
    if chosen := conf.get(PYTHON) or context.getConf().get(PYTHON):
        return chosen
    is_default = context.pythonExec == "python3" and "PYSPARK_PYTHON" not in os.environ
    return sys.executable if is_default and _is_on_loopback(context.master) else context.pythonExec


def first_line_of(error: Exception) -> str:
    """What Java said, without its stack."""
    with contextlib.suppress(Py4JError, OSError):
        if isinstance(error, Py4JJavaError):
            return (error.java_exception.getMessage() or error.java_exception.toString()).strip().partition("\n")[0]
    return str(error) if isinstance(error, PySparkException) else "its Java process has ended"


def _is_alive(context: SparkContext) -> bool:
    with contextlib.suppress(Py4JError, OSError):
        return not context._jsc.sc().isStopped()
    return False


def _warn_of_unused(wanted: dict[str, str], context: SparkContext) -> None:
    present = context.getConf()
    if unused := [name for name, value in wanted.items() if present.get(name) != value]:
        logger.warning(
            "Spark is already running on %s, and keeps its own %s", context.master, ", ".join(sorted(unused))
        )


def _addresses(master: str) -> list[tuple[str, int]]:
    """The hosts and ports of a standalone master and its stand-bys."""
    if not master.startswith(_STANDALONE):
        return []
    with contextlib.suppress(ValueError):
        places = [urlsplit(f"//{place}") for place in master.removeprefix(_STANDALONE).split(",")]
        addresses = [(place.hostname, place.port) for place in places if place.hostname and place.port]
        if len(addresses) == len(places):
            return addresses
    raise ValueError(f"{master} is not the address of a Spark master. Write spark://host:port; the usual port is 7077")


def _is_on_loopback(master: str) -> bool:
    hosts = [host for host, _ in _addresses(master)]
    with contextlib.suppress(OSError):
        on_loopback = [ipaddress.ip_address(socket.gethostbyname(host)).is_loopback for host in hosts]
        return all(on_loopback) if hosts else master.startswith("local")
    return False


def _check_master(master: str) -> None:
    """Spark itself would try for a minute."""
    problem = None
    for address in _addresses(master):
        try:
            return socket.create_connection(address, _CONNECT_SECONDS).close()
        except OSError as error:
            problem = error.strerror or str(error)
    if problem:
        raise ConnectionError(
            f"The Spark master {master} does not answer ({problem}). Check the address, and that the master is running"
        )


def _check_java() -> None:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which(os.path.join(home, "bin", "java") if home else "java"):
        place = f"JAVA_HOME, which is {home}" if home else "PATH"
        raise FileNotFoundError(
            f"Spark needs Java 17 or later, and there is none in {place}. Install it, or use -jt local"
        )


def _log_file(conf: Configuration) -> IO[bytes]:
    return open(path, "a+b") if (path := conf.get(LOG)) else tempfile.TemporaryFile()


def _start_failure(error: Exception, log: IO[bytes]) -> str:
    lines = []
    with contextlib.suppress(OSError):
        log.seek(max(0, os.fstat(log.fileno()).st_size - 100 * _LOG_TAIL))
        lines = [line for line in log.read().decode(errors="replace").splitlines() if not line.startswith("\t")]
    tail = "\n".join(lines)[-_LOG_TAIL:]
    return f"{first_line_of(error)}\n{tail}"


@contextlib.contextmanager
def _servers_on_loopback(wanted: bool) -> Iterator[None]:
    """Spark's pages take their address from the environment alone."""
    ours = wanted and "SPARK_LOCAL_IP" not in os.environ
    if ours:
        os.environ["SPARK_LOCAL_IP"] = _LOOPBACK
    try:
        yield
    finally:
        if ours:
            del os.environ["SPARK_LOCAL_IP"]


@contextlib.contextmanager
def _keeping_ctrl_c() -> Iterator[None]:
    """PySpark's own handler would fail every job of the program, where Ctrl-C should kill the one waited for."""
    handler = signal.getsignal(signal.SIGINT)
    try:
        yield
    finally:
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, handler)
