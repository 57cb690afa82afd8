import subprocess
import sys

import pytest

from hadoopy.port.refusals import PortError
from hadoopy.port.translation import port


@pytest.fixture
def java(tmp_path, monkeypatch):
    """Saves Java sources, given by file name, in the test's working folder."""
    monkeypatch.chdir(tmp_path)

    def save(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return save


@pytest.fixture
def python_of(java):
    """What the members of one class are ported to."""

    def ported(members):
        imports = "import java.util.*; import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;"
        java({"A.java": f"{imports} class A {{\n{members}\n}}"})
        return port(["A.java"]).modules[0].text

    return ported


@pytest.fixture
def refusals_of(python_of):
    def refusals(members):
        with pytest.raises(PortError) as error:
            python_of(members)
        return str(error.value).splitlines()

    return refusals


@pytest.fixture
def hadoopy():
    """Runs the command in a process of its own, since ported modules stay imported."""

    def run(*args, status=0, **options):
        done = subprocess.run(
            [sys.executable, "-m", "hadoopy", *map(str, args)], capture_output=True, encoding="utf-8", **options
        )
        assert done.returncode == status, done.stderr
        return done

    return run
