"""The programs that compete, each of which turns a `Run` into a command line."""

import compileall
import math
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from attrs import evolve, field, frozen

from benchmarks.inputs import Input
from tests.oracle.toolchain import HERE as ORACLE
from tests.oracle.toolchain import TOOLS, class_path, compile_java

PROGRAMS = Path(__file__).resolve().parent / "programs"
CORES = sorted(os.sched_getaffinity(0))
MB = 1 << 20

# A small young generation stays in the cache. A large one loses to Java's defaults, as each page costs a fault.
LONG_JVM = ["-XX:+UseParallelGC", "-XX:+UseTransparentHugePages", f"-Xms{len(CORES) + 1}g", f"-Xmn{64 * len(CORES)}m"]
SHORT_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
SLOTS = {f"mapreduce.local.{kind}.tasks.maximum": len(CORES) for kind in ("map", "reduce")}
BUFFERS = {
    "io.file.buffer.size": MB // 8,
    # Reducers keep what they fetch in memory.
    "mapreduce.reduce.memory.totalbytes": 1536 * MB,
    "mapreduce.reduce.shuffle.input.buffer.percent": 0.9,
    "mapreduce.reduce.shuffle.merge.percent": 0.95,
    "mapreduce.reduce.input.buffer.percent": 0.9,
    "mapreduce.task.io.sort.factor": 100,
}


@frozen
class Run:
    source: Input
    output: Path
    spark_url: str | None


@frozen(eq=False)
class Side:
    """`source`, if given, replaces the row's input."""

    label: str
    command: Callable[[Run], list]
    source: Input | None = None


def defines(settings):
    return [f"-D{name}={value}" for name, value in settings.items()]


def paths(run):
    return [run.source.data, run.output]


def streaming(mapper, reducer):
    return lambda run: ["-input", run.source.data, "-output", run.output, "-mapper", mapper, "-reducer", reducer]


def awk(script):
    return shlex.join(["awk", "-f", str(PROGRAMS / script)])


def even_block_size(sizes, cores):
    """The block size that cuts a few files of one size into equal splits, as many for each core."""
    pieces = cores // math.gcd(len(sizes), cores) if len(sizes) < cores else 1
    return max(math.ceil(max(sizes) / pieces), MB)


@frozen(eq=False)
class Hadoop:
    """`program` is a class in programs/, or a tool with its first arguments."""

    label = "Hadoop"
    source = None

    program: str
    settings: dict
    arguments: Callable[[Run], list] = paths
    sort_mb: int | None = field(kw_only=True)  # None leaves every buffer at its default.
    jvm: list[str] = field(default=LONG_JVM, kw_only=True)

    def command(self, run):
        main, *first = self.program.split()
        classes = class_path(compile_java(*sorted(PROGRAMS.glob("*.java"))), ORACLE / "conf")
        settings = SLOTS | {
            "fs.local.block.size": even_block_size(run.source.sizes(), len(CORES)),
            "mapreduce.client.completion.pollinterval": 10 if sum(run.source.sizes()) < MB else 50,
            "mapreduce.client.progressmonitor.pollinterval": 10 if sum(run.source.sizes()) < MB else 50,
        }
        if self.sort_mb:
            settings |= BUFFERS | {"mapreduce.task.io.sort.mb": self.sort_mb}
        java = ["java", *self.jvm, f"-Djava.io.tmpdir={run.output.parent}", "-cp", classes]
        return [*java, TOOLS.get(main, main), *first, *defines(settings | self.settings), *self.arguments(run)]

    def with_defaults(self):
        """With Java's own choice of heap and collector, with Hadoop's own buffers, and with both."""
        return [evolve(self, jvm=[]), evolve(self, sort_mb=None), evolve(self, jvm=[], sort_mb=None)]


def hadoopy(program, settings, arguments=paths):
    """`program` is a file in programs/, or a subcommand of `hadoopy` with its first arguments."""
    start = [PROGRAMS / program] if program.endswith(".py") else ["-m", "hadoopy", *program.split()]

    def command(run):
        runner = ["-jt", run.spark_url] if run.spark_url else []
        return [sys.executable, *start, *defines(settings), *runner, *arguments(run)]

    return Side("hadoopy", command)


def ported(name, settings):
    """What `hadoopy port` makes of a Java program. Porting is not timed."""

    def command(run):
        folder, hadoopy = run.output.parent / "ported", [sys.executable, "-m", "hadoopy"]
        done = subprocess.run(
            [*hadoopy, "port", PROGRAMS / f"{name}.java", "-o", folder], capture_output=True, text=True
        )
        if done.returncode:
            raise ChildProcessError(done.stderr)
        compileall.compile_dir(folder, quiet=1)
        return [*hadoopy, "jar", folder, name, *defines(settings), *paths(run)]

    return Side("hadoopy, ported by machine", command)


def on_one_core(side):
    return Side("hadoopy on one core", lambda run: ["taskset", "--cpu-list", CORES[0], *side.command(run)])


def script(label, program, arguments):
    return Side(label, lambda run: [sys.executable, PROGRAMS / program, *arguments(run)])


def duckdb(query):
    return script("DuckDB", "in_duckdb.py", lambda run: [query, *paths(run)])


COUNTER = script("multiprocessing and Counter", "word_count_counter.py", paths)
DICT_READER = script("multiprocessing and DictReader", "sum_by_key_pool.py", paths)
PYSPARK = script("PySpark", "word_count_pyspark.py", lambda run: [run.spark_url or f"local[{len(CORES)}]", *paths(run)])
MRJOB = script(
    "mrjob",
    "word_count_mrjob.py",
    lambda run: [
        "--no-conf",
        "--runner=local",
        f"--num-cores={len(CORES)}",
        "--output-dir",
        run.output,
        run.source.data,
    ],
)
