"""A worker's process. It forks one attempt at a time, passes on what that says and prints, and ends it if it is silent.

It runs none of the user's code, so every attempt starts from the same state.
"""

import contextlib
import os
import pickle
import select
import signal
import socket
import struct
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe

from hadoopy.core import settings
from hadoopy.core.children.processes import describe_exit, kill_group
from hadoopy.core.events import AttemptSucceeded, Event
from hadoopy.runners.processes import reporting, stacks
from hadoopy.runners.processes.forking import flush_standard_streams, fork
from hadoopy.runners.processes.reporting import Reporter

# Small and quick to pickle: (is it a map, the task's number, the attempt's number).
Order = tuple[bool, int, int]
Work = Callable[[Order, Reporter], Event]

_READ_SIZE = 1 << 16
_LONGEST_LINE = 1 << 18
_POLL_SECONDS = 0.05
_LAST_WORDS_SECONDS = 2
_STREAMS = {reporting.STDOUT: 1, reporting.STDERR: 2}


class _Child:
    """An attempt's process, as its supervisor sees it."""

    def __init__(self, run: Callable[[Connection], None], timeout: float) -> None:
        self.connection, their_connection = Pipe()
        # A child that stops half way through a message must not stop its own timeout.
        end = socket.socket(fileno=self.connection.fileno())
        end.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", min(int(timeout), 2**30) + 1, 0))
        end.setblocking(True)
        end.detach()
        pipes = {kind: os.pipe() for kind in _STREAMS}
        self.streams = {reader: kind for kind, (reader, _) in pipes.items()}
        self.unfinished_lines = dict.fromkeys(self.streams, b"")
        self.attempts = 0
        self.status: int | None = None

        def start() -> None:
            self.close()
            for kind, (_, writer) in pipes.items():
                os.dup2(writer, _STREAMS[kind])
                os.close(writer)
            run(their_connection)

        self.pid = fork(start)
        their_connection.close()
        for reader, writer in pipes.values():
            os.close(writer)
            os.set_blocking(reader, False)

    def has_ended(self) -> bool:
        if self.status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.status = os.waitstatus_to_exitcode(ended[1])
        return self.status is not None

    def end(self) -> int:
        """Kills it, with whatever it has started, and gives its exit status."""
        kill_group(self.pid)
        if self.status is None:
            os.kill(self.pid, signal.SIGKILL)  # it may have left its group
            self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.status

    def close(self) -> None:
        self.connection.close()
        for reader in self.streams:
            os.close(reader)


class Supervisor:
    """Runs `work` in a child for each order from `owner`. A child takes up to `reuse` orders, or any number if -1."""

    def __init__(self, owner: Connection, work: Work, timeout: float, reuse: int = 1) -> None:
        self._owner, self._work, self._timeout, self._reuse = owner, work, timeout, reuse
        self._child: _Child | None = None
        self._stacks = stacks.Stacks()

    def serve(self) -> bool:
        """Says whether the owner dismissed it, by sending None. Otherwise the owner has died."""
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        try:
            last = None
            while order := self._owner.recv():
                if last and last[0] != order[0]:
                    self._drop_child()
                self._attempt(last := order)
            return True
        except (EOFError, ConnectionError):
            return False
        finally:
            self._drop_child()

    def _drop_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()
            child.close()

    def _attempt(self, order: Order) -> None:
        if child := self._child:
            # If it has just died, that is found out in the usual way.
            with contextlib.suppress(ConnectionError):
                child.connection.send(order)
        else:
            child = self._child = _Child(lambda connection: self._run_child(connection, order), self._timeout)
        self._owner.send_bytes(b"%b%d" % (reporting.STARTED, child.pid))
        child.attempts += 1
        outcome = self._follow(child)
        keep = outcome[:1] == reporting.SUCCESS and (self._reuse < 0 or child.attempts < self._reuse)
        if not keep:
            kill_group(child.pid)
        for reader, kind in child.streams.items():
            while self._relay(child, reader) == _READ_SIZE:
                pass
            if rest := child.unfinished_lines[reader]:
                child.unfinished_lines[reader] = b""
                self._owner.send_bytes(kind + rest)
        self._owner.send_bytes(outcome)
        if not keep:
            self._drop_child()

    def _run_child(self, connection: Connection, order: Order) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        self._owner.close()
        reporter = Reporter(connection)
        while True:
            outcome = self._work(order, reporter)
            flush_standard_streams()
            reporter.send(reporting.SUCCESS if isinstance(outcome, AttemptSucceeded) else reporting.FAILURE, outcome)
            if self._reuse == 1:
                return
            with contextlib.suppress(EOFError, ConnectionError):
                order = connection.recv()
                continue
            return

    def _follow(self, child: _Child) -> bytes:
        """Passes on the child's news until the attempt is over, and gives the message that says how it ended."""
        reports, orders = child.connection.fileno(), self._owner.fileno()
        waiting = select.poll()
        for descriptor in (reports, orders, *child.streams):
            waiting.register(descriptor, select.POLLIN)
        silence, then = 0.0, time.monotonic()
        while not 0 < self._timeout < silence:
            ready = dict(waiting.poll(_POLL_SECONDS * 1000))
            for reader in child.streams:
                if reader in ready and not self._relay(child, reader):
                    waiting.unregister(reader)
            # A long gap means that the owner was suspended or could not print, and the child had to wait for it.
            now = time.monotonic()
            silence, then = silence + min(now - then, 2 * _POLL_SECONDS), now
            if orders in ready:
                child.end()
                return self._crash("it was stopped")
            if reports in ready:
                try:
                    message = child.connection.recv_bytes()
                except (EOFError, OSError):
                    waiting.unregister(reports)
                    continue
                if message[:1] in (reporting.SUCCESS, reporting.FAILURE):
                    return message
                if message[:1] == reporting.PROGRESS:
                    silence = 0.0
                self._owner.send_bytes(message)
            # What the child has started may hold its pipes open. And it may have reported just before its end.
            elif child.has_ended() and reports not in dict(waiting.poll(0)):
                return self._crash(f"its process {describe_exit(child.end())} before the task was done")
        return self._time_out(child)

    def _relay(self, child: _Child, reader: int) -> int:
        """Passes on one read. It holds back half a line, so that attempts side by side do not mix theirs."""
        try:
            more = os.read(reader, _READ_SIZE)
        except BlockingIOError:
            return 0
        data = child.unfinished_lines[reader] + more
        end = data.rfind(b"\n") + 1 if len(data) < _LONGEST_LINE else len(data)
        child.unfinished_lines[reader] = data[end:]
        if end:
            self._owner.send_bytes(child.streams[reader] + data[:end])
        return len(more)

    def _time_out(self, child: _Child) -> bytes:
        if not child.has_ended():
            os.kill(child.pid, stacks.DUMP_AND_DIE)
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while not child.has_ended() and time.monotonic() < deadline:
            time.sleep(0.005)
        child.end()
        return self._crash(
            f"it read, wrote and reported nothing for {self._timeout:g} seconds",
            ". Report progress during long work (progress(), or a reporter:status: line), "
            f"or raise {settings.TASK_TIMEOUT}.",
        )

    def _crash(self, cause: str, advice: str = "") -> bytes:
        if threads := self._stacks.take():
            last = [*filter(stacks.is_users, threads[-1])][-1]
            cause += f", in {last.name} ({os.path.basename(last.filename)}, line {last.lineno})"
        return reporting.CRASH + pickle.dumps((cause + advice, stacks.formatted(threads)))
