"""An attempt's process: as its supervisor holds it, and the loop that it runs."""

import contextlib
import math
import os
import signal
import sys
from collections.abc import Callable

from hadoopy.core.children.processes import kill_group
from hadoopy.core.events import AttemptSucceeded, Event
from hadoopy.runners.processes import reporting
from hadoopy.runners.processes.channel import Channel
from hadoopy.runners.processes.forking import flush_standard_streams, fork
from hadoopy.runners.processes.reporting import Reporter

# Small and quick to pickle: (is it a map, the task's number, the attempt's number).
AttemptKey = tuple[bool, int, int]
Work = Callable[[AttemptKey, Reporter], Event]

_STREAMS = {reporting.STDOUT: 1, reporting.STDERR: 2}
# Slow to import, and known to start no thread in doing so. None is the user's, so none can carry state between tasks.
_WORTH_KEEPING = ("hadoopy", "numpy", "pandas", "pyarrow")


class AttemptProcess:
    """A fork that runs `work` for each attempt that it is sent. First `unwanted` closes the supervisor's files."""

    def __init__(self, work: Work, timeout: float, unwanted: Callable[[], None]) -> None:
        self.connection, theirs = Channel.pair()
        # A child that stops half way through a message must not stop its own timeout.
        self.connection.limit_waits(min(math.ceil(timeout), 2**30))
        pipes = {kind: os.pipe() for kind in _STREAMS}
        self.streams = {reader: kind for kind, (reader, _) in pipes.items()}
        self.unfinished_lines = dict.fromkeys(self.streams, b"")
        self.attempts = 0
        self.status: int | None = None

        def start() -> None:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            unwanted()
            self.close()
            for kind, (_, writer) in pipes.items():
                os.dup2(writer, _STREAMS[kind])
                os.close(writer)
            _take_orders(theirs, work)

        self.pid = fork(start)
        theirs.close()
        for reader, writer in pipes.values():
            os.close(writer)
            os.set_blocking(reader, False)

    def has_ended(self) -> bool:
        if self.status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.status = os.waitstatus_to_exitcode(ended[1])
        return self.status is not None

    def kill(self) -> None:
        """Kills the process, and every process that it has started."""
        kill_group(self.pid)
        if self.status is None:
            os.kill(self.pid, signal.SIGKILL)  # in case the task has moved it to another group

    def wait(self) -> int:
        if self.status is None:
            self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.status

    def close(self) -> None:
        self.connection.close()
        for reader in self.streams:
            os.close(reader)


def _take_orders(connection: Channel, work: Work) -> None:
    reporter, known = Reporter(connection), len(sys.modules)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            outcome = work(connection.recv(), reporter)
            flush_standard_streams()
            if len(sys.modules) > known:
                names = [name for name in list(sys.modules)[known:] if name.partition(".")[0] in _WORTH_KEEPING]
                reporter.send(reporting.IMPORTED, names)
                known = len(sys.modules)
            reporter.send(reporting.SUCCESS if isinstance(outcome, AttemptSucceeded) else reporting.FAILURE, outcome)
