"""Whole programs, each of which asserts what its tasks see, on a forked launcher and on a fresh one."""

import os
import pathlib
import subprocess
import sys

import pytest

PROGRAMS = pathlib.Path(__file__).with_name("programs")
LAUNCHERS = ["forked", "fresh"]


def run(arguments, launcher, folder):
    # With one thread for its BLAS, a program that has imported NumPy can still be forked.
    single = {"OPENBLAS_NUM_THREADS": "1"} if launcher == "forked" else {}
    variables = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    variables |= {"HADOOPY_LAUNCHER": launcher, "PYTHONPATH": str(PROGRAMS), **single}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("launcher", LAUNCHERS)
@pytest.mark.parametrize("name", ["holdings", "open_files", "random_numbers", "log_records", "retries"])
def test_a_programs_tasks_see_what_it_expects(name, launcher, tmp_path):
    run([PROGRAMS / f"{name}.py"], launcher, tmp_path)


def test_what_cannot_be_sent_is_refused_by_name(tmp_path):
    run([PROGRAMS / "refusals.py"], "fresh", tmp_path)


@pytest.mark.parametrize("start", [[], ["-m", "hadoopy", "jar"]], ids=["python", "jar"])
@pytest.mark.parametrize(("runner", "launcher"), [("local", "forked"), ("local", "fresh"), ("inline", "forked")])
def test_files_that_a_program_leaves_open_are_written_at_its_exit(start, runner, launcher, tmp_path):
    printed = run([*start, PROGRAMS / "unclosed.py", runner], launcher, tmp_path)
    assert (printed, (tmp_path / "report").read_text()) == ("finalized\n", "done")


def test_a_program_that_sigpipe_would_end_survives_its_workers_leaving(tmp_path):
    program = "import kit, signal; signal.signal(signal.SIGPIPE, signal.SIG_DFL); print(len(kit.answers(str, 2)))"
    assert run(["-c", program], "forked", tmp_path) == "2\n"


@pytest.mark.parametrize("draw", ["__import__('random').random()", "__import__('numpy').random.random()"])
def test_tasks_draw_their_own_numbers_where_only_they_import_the_generator(draw, tmp_path):
    program = f"import kit; print(len(set(kit.answers(lambda _: {draw}, 5, hadoopy_workers=1))))"
    assert run(["-c", program], "forked", tmp_path) == "5\n"


def test_a_programs_exit_hook_still_finds_what_it_has_defined(tmp_path):
    program = (
        "import atexit; atexit.register(lambda: print(WritableComparator.get(Text) is own));"
        "from hadoopy.io import *; WritableComparator.define(Text, own := WritableComparator(Text))"
    )
    assert run(["-c", program], "forked", tmp_path) == "True\n"


@pytest.mark.slow
def test_models_and_frames_work_in_tasks(tmp_path):
    run([PROGRAMS / "libraries.py"], "by its threads", tmp_path)


IS_A_FORK = """
import os, sys
from kit import answers
forks = []
os.register_at_fork(before=lambda: forks.append(1))
{state}
assert answers(lambda _: "ran") == answers(lambda _: "ran") == ["'ran'"]
print(len(forks))
"""
STATES = {
    "one thread": ("", 2),
    "a thread that Python does not list": ("import _thread, time; _thread.start_new_thread(time.sleep, (1000,))", 0),
    "macOS": ("sys.platform = 'darwin'", 0),
    "an uncompiled clone on the path": (
        "os.environ['HADOOPY_LAUNCHER'] = 'fresh'; os.mkdir('hadoopy'); open('hadoopy/__init__.py', 'w').write('1/0')",
        0,
    ),
}


@pytest.mark.parametrize("state", STATES)
def test_only_a_driver_with_one_thread_is_forked(state, tmp_path):
    statement, forks = STATES[state]
    assert int(run(["-c", IS_A_FORK.format(state=statement)], "forked", tmp_path)) == forks


def test_workers_fit_in_the_limit_on_open_files(tmp_path):
    program = (
        "import resource, kit; resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40));"
        "print(len(kit.answers(str, 45, hadoopy_workers=45)))"
    )
    assert run(["-c", program], "forked", tmp_path) == "45\n"
