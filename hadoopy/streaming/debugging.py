"""`-mapdebug` and `-reducedebug`: a script that looks into an attempt that has failed."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import IO

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source, settings
from hadoopy.core.attempts import describe
from hadoopy.core.cache.workdir import task_folder
from hadoopy.core.children.child import Child
from hadoopy.core.children.environment import shareable_settings
from hadoopy.core.protocol import Component, MapStep, ReduceStep
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.mapred import JobConf
from hadoopy.streaming import commands
from hadoopy.streaming.environment import command_variables
from hadoopy.util import ReflectionUtils

_WATCHED_MAPPER = "hadoopy.streaming.debugged.mapper"
_WATCHED_REDUCER = "hadoopy.streaming.debugged.reducer"
_FILES = ("stdout", "stderr", "syslog", "job.xml")


def watch_steps(job: JobConf) -> None:
    """Puts a `Debugged` in front of each step that has a debug script."""
    if job.getMapDebugScript():
        job.setClass(_WATCHED_MAPPER, _checked(job.getClass(settings.MAP_RUNNER, None) or job.getMapperClass()))
        job.setMapRunnerClass(Debugged)
    if job.getReduceDebugScript():
        job.setClass(_WATCHED_REDUCER, _checked(job.getReducerClass()))
        job.setReducerClass(Debugged)


def _checked(step: type[Component]) -> type[Component]:
    step._check_definition()
    return step


class Debugged(MapStep, ReduceStep):
    """Runs the job's own step, and then the debug script if that fails."""

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        with _debugged(task):
            ReflectionUtils.newInstance(task.conf.getClass(_WATCHED_MAPPER), task.conf)._run_map(task, source, sink)

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        with _debugged(task):
            ReflectionUtils.newInstance(task.conf.getClass(_WATCHED_REDUCER), task.conf)._run_reduce(task, groups, sink)


def stderr_copy(task: Task) -> contextlib.AbstractContextManager[IO[bytes] | None]:
    """Where a program's stderr is kept for the debug script, if there is one."""
    return open(_path(task, "stderr"), "ab") if _script(task) else contextlib.nullcontext()


def _script(task: Task) -> str:
    job = JobConf._view(task.conf)
    return (job.getMapDebugScript() if task.attempt.isMap() else job.getReduceDebugScript()) or ""


def _path(task: Task, name: str) -> str:
    folder = os.path.join(task.scratch, "logs")
    os.makedirs(folder, exist_ok=True)
    return os.path.join(folder, name)


@contextlib.contextmanager
def _debugged(task: Task) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        try:
            _write_logs(task, error)
            _run_script(task)
        except OSError as trouble:  # The attempt's own error is the one to report.
            print(trouble, file=sys.stderr)
        raise


def _write_logs(task: Task, error: Exception) -> None:
    cause, trace = describe(error)
    for name, text in (("stdout", ""), ("stderr", trace), ("syslog", f"{cause}\n")):
        with open(_path(task, name), "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    shown = Configuration(False)
    for name, value in shareable_settings(task.conf).items():
        shown.set(name, value)
    with open(_path(task, "job.xml"), "wb") as settings_file:
        shown.writeXml(settings_file)


def _run_script(task: Task) -> None:
    words = commands.arguments_for(_script(task), task.conf, task_folder(task))
    environment = command_variables(task)
    files = [_path(task, name) for name in _FILES]
    print(f"The debug script for {task.attempt} says:", file=sys.stderr, flush=True)
    with Child(task, [*words, *files], "the debug script", variables=environment) as child:
        child.stdin.close()
        with open(child.stdout.fileno(), encoding="utf-8", errors="replace", closefd=False) as findings:
            sys.stderr.writelines(findings)
        if child.wait():
            raise child.failure()
