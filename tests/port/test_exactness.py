"""Ported programs print and write what the originals do on a JVM and on Hadoop."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hadoopy.port.translation import port
from tests.oracle.toolchain import CACHE_HOME
from tests.port.random_control import ControlGenerator
from tests.port.random_java import Generator
from tests.test_cases import contents

HERE = Path(__file__).parent
PROGRAMS = sorted(HERE.glob("programs/*.java"))
QUICK = ("book-old-wordcount", "port-order-join")
CASES = [
    pytest.param(case, marks=() if case.name in QUICK else pytest.mark.slow) for case in sorted(HERE.glob("cases/*"))
]
SEEDS = int(os.environ.get("HADOOPY_RANDOM_PROGRAMS", "1"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_a_program_prints_what_it_does_on_a_jvm(program, hadoopy):
    assert hadoopy("jar", program).stdout == program.with_suffix(".out").read_text("utf-8")


@pytest.mark.hadoop
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_the_recorded_output_is_a_jvms(program, hadoop):
    assert hadoop.spawn(program).stdout == program.with_suffix(".out").read_text("utf-8")


@pytest.mark.hadoop
@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_expressions_have_the_values_that_a_jvm_gives(seed, hadoop, hadoopy, java):
    source = Generator(seed).program(methods=60)
    java({"Expressions.java": source})
    expected = hadoop.run_source(source).stdout.splitlines()
    assert len(expected) > 1000
    assert hadoopy("jar", "Expressions.java").stdout.splitlines() == expected


@pytest.mark.hadoop
@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_loops_and_jumps_take_the_way_that_a_jvm_does(seed, hadoop, hadoopy, java):
    source = ControlGenerator(seed).program(methods=150)
    java({"Ways.java": source})
    assert hadoopy("jar", "Ways.java").stdout.splitlines() == hadoop.run_source(source).stdout.splitlines() != []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_job_gives_hadoops_files_output_and_counters(case, tmp_path, hadoopy):
    # A case that is only a Main.java shares its recording with a port by hand.
    recorded = case if (case / "case.json").exists() else HERE.parent / "cases" / case.name
    spec = json.loads((recorded / "case.json").read_text())
    shutil.copytree(recorded / spec.get("input", "input"), tmp_path / "input")
    done = hadoopy("jar", case, spec.get("main", "Main"), *spec.get("args", ["input", "out"]), cwd=tmp_path)
    assert contents(tmp_path / "out", spec) == contents(recorded / "expected/out", spec)
    assert done.stdout == (recorded / "expected/stdout").read_text("utf-8")
    logged = dict(re.findall(r"^\t\t(.+)=(\d+)$", done.stderr, re.M))
    expected = json.loads((recorded / "expected/counters.json").read_text())
    assert {name: int(logged.get(name, 0)) for name in expected} == expected


@pytest.mark.slow
def test_ported_jobs_pass_ruffs_default_rules(tmp_path):
    for case in HERE.glob("cases/*"):
        for module in port([str(case)]).modules:
            file = tmp_path / case.name / module.path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(module.text, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", tmp_path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.hadoop
def test_the_table_of_signatures_is_up_to_date(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(CACHE_HOME))  # where Hadoop's jars are
    table = HERE.parents[1] / "hadoopy/port/resolve/signatures.tsv"
    made = subprocess.check_output([sys.executable, HERE.parents[1] / "scripts/java-signatures", "-"])
    assert made == table.read_bytes(), "run: scripts/java-signatures"
