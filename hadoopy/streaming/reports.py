"""What a program tells its task on stderr: counters, its status, and that it is alive."""

import threading
import time
from typing import IO

from hadoopy.core.scope import Task
from hadoopy.formats.settings import as_bytes
from hadoopy.java.numbers import parse_long

PREFIX = "stream.stderr.reporter.prefix"

# Plain lines count as a sign of life only this often, as in Hadoop, so a short timeout still ends a flood of them.
_LIFE_SIGN_SECONDS = 10
# A mapper and its combiner report at the same time, each on its own thread.
_counting = threading.Lock()


class StderrListener:
    """Takes each line, and says whether it was a report. The others are also written to `copy`."""

    def __init__(self, task: Task, copy: IO[bytes] | None) -> None:
        self._task, self._copy = task, copy
        self._prefix = as_bytes(task.conf.get(PREFIX) or "reporter:")
        self._next_life_sign = time.monotonic() + _LIFE_SIGN_SECONDS

    def __call__(self, line: bytes) -> bool:
        if line.startswith(self._prefix) and self._obey(line[len(self._prefix) :].decode(errors="replace")):
            return True
        if self._copy:
            self._copy.write(line + b"\n")
        if time.monotonic() >= self._next_life_sign:
            self._next_life_sign = time.monotonic() + _LIFE_SIGN_SECONDS
            self._task.tick()
        return False

    def _obey(self, report: str) -> bool:
        kind, colon, content = report.partition(":")
        if kind == "status" and colon:
            self._task.set_status(content.strip())
            return True
        return kind == "counter" and self._count(content.strip())

    def _count(self, content: str) -> bool:
        try:
            group, name, digits = content.split(",")
            amount = parse_long(digits)
        except ValueError:
            return False
        with _counting:
            self._task.counter(group, name).increment(amount)
        self._task.tick()
        return True
