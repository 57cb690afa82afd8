import os
import select
import shutil
import signal
import subprocess
import sys

import pytest

from hadoopy.conf import Configuration
from hadoopy.core.children.child import Child
from hadoopy.core.children.commands import ProgramError
from hadoopy.core.children.environment import settings_as_variables
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task


@pytest.fixture
def task(tmp_path):
    task = Task(Configuration(), TaskAttemptID.forName("attempt_local1_0001_m_000000_0"))
    task.scratch = str(tmp_path / "scratch")
    return task


def output_of(task, *command, **options):
    with Child(task, [str(word) for word in command], "the mapper", **options) as child:
        child.stdin.close()
        output = child.stdout.read()
        if child.wait():
            raise child.failure()
    return output.decode()


def script(folder, content, name="the script é", mode=0o644):
    (folder / name).write_bytes(content)
    (folder / name).chmod(mode)
    return folder / name


def test_it_runs_in_the_tasks_own_folder(task):
    assert os.path.samefile(output_of(task, "pwd").strip(), os.path.join(task.scratch, "work"))


def test_settings_arrive_under_old_and_new_names(task):
    task.conf.set("mapreduce.map.input.file", "file:/${name}")
    task.conf.set("name", "é")
    command = "echo $map_input_file $mapreduce_map_input_file $EXTRA"
    assert output_of(task, "sh", "-c", command, variables={"EXTRA": "x"}) == "file:/é file:/é x\n"


def test_secrets_stay_behind(task):
    task.conf.set("mapreduce.jdbc.password", "hunter2")
    task.conf.set("my.copy", "is ${mapreduce.jdbc.password}")
    task.conf.set("my.url", "postgresql://me:hunter2@host/db")
    task.conf.set("stream.addenvironment", "DB_PASSWORD=hunter2")
    printed = output_of(task, "env")
    assert "hunter2" not in printed
    assert "my_url=postgresql://me:" in printed


def test_a_setting_that_no_environment_can_hold_is_left_out(task):
    task.conf.set("my.long", "x" * 200_000)
    task.conf.set("my.nul", "a\0b")
    assert "my_" not in output_of(task, "env")
    task.conf.setInt("stream.jobconf.truncate.limit", 3)
    assert settings_as_variables(task.conf)["my_long"] == "xxx"


@pytest.mark.parametrize("mode", [0o644, 0o755])
@pytest.mark.parametrize("first_line", [b"", b"#!/bin/sh -e\n", b"#! /usr/bin/env sh\n"])
def test_a_script_needs_neither_a_run_bit_nor_a_first_line(task, tmp_path, first_line, mode):
    path = script(tmp_path, first_line + b'echo "$1"\n', mode=mode)
    assert output_of(task, path, "a b") == "a b\n"
    assert path.stat().st_mode & 0o777 == mode


def test_a_binary_without_a_run_bit_runs_and_is_not_changed(task, tmp_path):
    path = shutil.copyfile(shutil.which("echo"), tmp_path / "echo")
    assert output_of(task, path, "hello") == "hello\n"
    assert not os.access(path, os.X_OK)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("m", b"#!/usr/bin/env nopython\n", "interpreter nopython, which is not installed"),
        ("m", b"#!/no/such/python\n", "interpreter /no/such/python, which is not installed. Name python3"),
        ("m", b"#!/bin/sh\r\ncat\r\n", "carriage return"),
        ("m", b"grep hadoop\r\n", "carriage return"),
        ("m", b"\xef\xbb\xbf#!/bin/sh\n", "byte-order mark"),
        ("m", b"MZ\x90\0", "neither a script nor a program"),
        ("m", b"\x7fELF nonsense", "could not start"),
        ("m.py", b"import sys\n", "has no #! line"),
    ],
)
def test_a_file_that_cannot_run_is_diagnosed(task, tmp_path, name, content, cause):
    with pytest.raises(ProgramError, match=cause):
        output_of(task, script(tmp_path, content, name, 0o755))


@pytest.mark.parametrize(
    ("name", "cause"), [("no-such", "-files"), ("/no/such", "does not exist"), ("/", "not a file")]
)
def test_a_missing_program_is_diagnosed(task, name, cause):
    with pytest.raises(ProgramError, match=cause):
        output_of(task, name)


def test_death_by_signal_is_named(task):
    with pytest.raises(ProgramError, match="the mapper .* was killed by signal SIGSEGV"):
        output_of(task, "sh", "-c", "kill -SEGV $$")


def test_a_flood_on_stderr_is_passed_on_and_its_end_is_in_the_error(task, capsys):
    with pytest.raises(ProgramError, match=r"status 3\.\nIts stderr ended with:(\n    \d+){19}\n    last$"):
        output_of(task, "sh", "-c", "seq 200000 >&2; printf last >&2; exit 3")
    assert capsys.readouterr().err.split() == [*map(str, range(1, 200001)), "last"]


def test_a_hook_takes_lines_out_of_the_log(task, capsys):
    output_of(task, "sh", "-c", "printf 'a\\nreporter:b\\nc\\n' >&2", on_stderr_line=lambda line: b":" in line)
    assert capsys.readouterr().err == "a\nc\n"


def test_a_hooks_error_reaches_the_task(task):
    with pytest.raises(ValueError, match="invalid literal"):
        output_of(task, "sh", "-c", "echo x >&2; seq 100000 >&2", on_stderr_line=int)


@pytest.fixture
def lifeline(tmp_path):
    """A shell command that starts a grandchild, and a check that waits for that grandchild's end."""
    os.mkfifo(path := tmp_path / "lifeline")
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    yield (
        f"exec 3>'{path}'; sleep 600 & echo started",
        lambda: select.select([reader], [], [], 60)[0] and os.read(reader, 1) == b"",
    )
    os.close(reader)


def test_descendants_end_with_the_child(task, lifeline):
    command, has_ended = lifeline
    with Child(task, ["sh", "-c", command], "the mapper") as child:
        assert child.wait() == 0
        assert has_ended()


def test_descendants_end_when_the_tasks_process_is_killed(task, lifeline):
    command, has_ended = lifeline
    attempt = f"""
from hadoopy.conf import Configuration
from hadoopy.core.children.child import Child
from hadoopy.core.scope import Task
from hadoopy.core.ids import TaskAttemptID
task = Task(Configuration(), TaskAttemptID.forName("{task.attempt}"))
task.scratch = {task.scratch!r}
Child(task, ["sh", "-c", {command + "; wait"!r}], "the mapper", piped=False).wait()
"""
    with subprocess.Popen([sys.executable, "-c", attempt], stdout=subprocess.PIPE, process_group=0) as process:
        assert process.stdout.readline() == b"started\n"
        os.killpg(process.pid, signal.SIGKILL)
    assert has_ended()
