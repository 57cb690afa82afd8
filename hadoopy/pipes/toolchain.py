"""Builds the C++ libraries that Pipes programs link."""

import os
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCES = Path(__file__).parent / "native"
HEADERS = SOURCES / "include"
LIBRARIES = ("hadooppipes", "hadooputils")


class BuildError(OSError):
    """The compiler is missing, or has failed."""


def build_libraries(folder: Path) -> None:
    """Writes libhadooppipes.a and libhadooputils.a into `folder`, with the compiler that $CXX names, or `c++`."""
    compiler = [*shlex.split(os.environ.get("CXX") or "c++"), "-std=c++11", "-O2", "-fPIC", "-I", str(HEADERS)]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:

        def compile_one(source: Path) -> str:
            target = os.path.join(scratch, f"{source.stem}.o")
            _run([*compiler, "-c", str(source), "-o", target])
            return target

        objects = {name: pool.map(compile_one, sorted((SOURCES / name).glob("*.cc"))) for name in LIBRARIES}
        for name in LIBRARIES:
            _run(["ar", "rcs", str(folder / f"lib{name}.a"), *objects[name]])


def _run(command: list[str]) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise BuildError(f"{command[0]} is not installed") from None
    if done.returncode:
        raise BuildError(f"{command[0]} exited with status {done.returncode}:\n{done.stderr.strip()}")
