"""`mapreduce.task.profile`: saves each attempt's profile, and names the user's slowest functions."""

import contextlib
import cProfile
import functools
import os
import re
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import TYPE_CHECKING

from hadoopy.conf import Configuration
from hadoopy.core.scope import Task

if TYPE_CHECKING:
    from _lsprof import profiler_entry

SHOWN_FUNCTIONS = 5

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(contextlib.__file__) + os.sep


@contextlib.contextmanager
def profiled(task: Task, job_conf: Configuration) -> Iterator[None]:
    """Profiles the attempt if its task is among those chosen. A failed attempt's profile is saved too."""
    if not _is_chosen(task, job_conf):
        yield
        return
    folder = os.path.abspath(os.path.expanduser(task.conf.get("hadoopy.profile.dir") or "."))
    profile = cProfile.Profile()
    try:
        with profile:
            yield
    finally:
        saved = _save(profile, os.path.join(folder, f"{task.attempt}.profile"))
        sys.stderr.write("".join(f"{line}\n" for line in [saved, *_slowest(profile.getstats(), task)]))


def _is_chosen(task: Task, job_conf: Configuration) -> bool:
    setting = f"mapreduce.task.profile.{'maps' if task.attempt.isMap() else 'reduces'}"
    # An empty range chooses no task, and the task's own settings leave empty values out.
    ranges = job_conf.get(setting, "0-")
    number, chosen = task.attempt.getTaskID().getId(), False
    for part in filter(None, ranges.replace(" ", "").split(",")):
        if not re.fullmatch(r"[0-9]*-?[0-9]*", part):
            raise ValueError(f"{setting} is {ranges!r}; give task numbers and ranges, such as 0-2,7")
        first, dash, last = part.partition("-")
        chosen |= int(first or 0) <= number <= int((last or number) if dash else first)
    return chosen


def _save(profile: cProfile.Profile, path: str) -> str:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        profile.dump_stats(path)
    except OSError as error:
        return f"The profile could not be saved: {error}. Set hadoopy.profile.dir to another folder."
    return f"Profile saved as {path}"


def _slowest(entries: list["profiler_entry"], task: Task) -> list[str]:
    packages = {value.partition(".")[0] for name, value in task.conf if name.endswith(".class")}
    is_users = functools.partial(_is_users, packages=packages)
    found = [(_own_seconds(entry, is_users), entry) for entry in entries if is_users(entry.code)]
    if not found:
        return ["  No Python function of yours ran in this task."]
    found.sort(key=lambda pair: pair[0], reverse=True)
    rows = [_row(own, entry) for own, entry in found[:SHOWN_FUNCTIONS]]
    return [f"{'own s':>9}{'total s':>9}{'calls':>13}  slowest user functions", *rows]


def _own_seconds(entry: "profiler_entry", is_users: Callable[[CodeType | str], bool]) -> float:
    """Time in a function and in the library calls that it makes, but not in the user's other functions."""
    elsewhere = sum(call.totaltime for call in entry.calls or () if call.code != entry.code and is_users(call.code))
    return float(max(entry.totaltime - elsewhere, entry.inlinetime))


def _row(own: float, entry: "profiler_entry") -> str:
    assert isinstance(entry.code, CodeType)
    place = f"{os.path.basename(entry.code.co_filename)}:{entry.code.co_firstlineno}"
    return f"{own:9.3f}{entry.totaltime:9.3f}{entry.callcount:13,}  {entry.code.co_qualname} ({place})"


def _is_users(code: CodeType | str, packages: set[str]) -> bool:
    """Whether `code` is the user's. An installed package is, if it is among the `packages` of the job's classes."""
    if isinstance(code, str) or (file := code.co_filename).startswith(("<frozen", "<attrs")):
        return False
    if file.startswith(_PACKAGE):
        return file.startswith(_PACKAGE + "examples")
    if file == "<string>" and code.co_name.startswith(("<", "__")):  # what namedtuple and dataclasses generate
        return False
    if installed := re.search(r"/(?:site|dist)-packages/(\w+)", file):
        return installed[1] in packages
    return not file.startswith(_STANDARD_LIBRARY)
