"""Each way of installing hadoopy gives a package that runs a job from another folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.behaviour.kit import BOOK_COUNTS

ROOT = Path(__file__).resolve().parents[1]
# What is packaged does not depend on optimization, and compiling without it takes a third of the time.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"CFLAGS": "-O0 -fwrapv"}

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(folder):
    """`build` makes the wheel from the source distribution, so this tries both."""
    run("git", "clone", "--quiet", ROOT, "clone", cwd=folder)
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "clone", cwd=folder)
    (built,) = (folder / "dist").glob("*.whl")
    return built


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_package_runs_a_job_and_brings_its_data_files(kind, tmp_path):
    source = f"git+{ROOT.as_uri()}" if kind == "git" else build_wheel(tmp_path)
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(tmp_path / "venv/bin/pip", "install", source, cwd=tmp_path)
    job = [ROOT / "demo/wordcount.py", "WordCount", ROOT / "demo/input", "out"]
    run(tmp_path / "venv/bin/hadoopy", "jar", *job, cwd=tmp_path)
    assert (tmp_path / "out/part-r-00000").read_text() == BOOK_COUNTS
    (package,) = tmp_path.glob("venv/lib/*/site-packages/hadoopy")
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD:hadoopy", cwd=ROOT).splitlines()
    assert [name for name in tracked if not (package / name).exists()] == []
    run("git", "clone", "--quiet", ROOT, "uncompiled", cwd=tmp_path)
    run(tmp_path / "venv/bin/hadoopy", "jar", *job[:-1], "out", cwd=tmp_path / "uncompiled")
    assert (tmp_path / "uncompiled/out/part-r-00000").read_text() == BOOK_COUNTS


def test_python_in_an_uncompiled_clone_is_told_in_one_line_what_to_run(tmp_path):
    run("git", "clone", "--quiet", ROOT, "clone", cwd=tmp_path)
    command = [sys.executable, "-c", "import hadoopy.mapreduce"]
    done = subprocess.run(command, cwd=tmp_path / "clone", env=ENVIRONMENT, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "pip install -e ." in line
