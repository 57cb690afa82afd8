"""A worker's process. It forks one attempt at a time, passes on what that says and prints, and ends it if it is silent.

It runs none of the user's code, so every attempt starts from the same state.
"""

import contextlib
import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Callable

import attrs

from hadoopy.core import settings
from hadoopy.core.children.processes import describe_exit
from hadoopy.runners.processes import reporting, stacks
from hadoopy.runners.processes.attempt_process import AttemptKey, AttemptProcess, Work
from hadoopy.runners.processes.channel import Channel

_READ_SIZE = 1 << 16
_LONGEST_LINE = 1 << 18
_POLL_SECONDS = 0.05
_LAST_WORDS_SECONDS = 2


@attrs.define(eq=False, repr=False)
class Supervisor:
    """Runs `work` in a child for each order from `owner`. A child takes up to `reuse` orders, or any number if -1.

    `preload` is given the libraries that an attempt had to import, so that later ones need not.
    """

    _owner: Channel
    _work: Work
    _timeout: float
    _reuse: int = 1
    _preload: Callable[[list[str]], None] = lambda names: None
    _stacks: stacks.Stacks = attrs.field(init=False, factory=stacks.Stacks)
    # The first child runs the attempt. While it does, a second may be forked ahead for the next one.
    _children: list[AttemptProcess] = attrs.field(init=False, factory=list)
    _dying: list[AttemptProcess] = attrs.field(init=False, factory=list)
    _imported: list[str] = attrs.field(init=False, factory=list)

    def serve(self) -> bool:
        """Says whether the owner dismissed it, by sending None. Otherwise the owner has died."""
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        try:
            self._fork()
            was_map = None
            while message := self._owner.recv():
                order, more_to_come = message
                is_map, _, _ = order
                # As in Hadoop, a process that has run a map is not used again for a reduce.
                if self._imported or is_map != was_map and self._children and self._children[0].attempts:
                    self._start_afresh()
                was_map = is_map
                self._attempt(order, more_to_come)
            return True
        except (EOFError, ConnectionError):
            return False
        finally:
            while self._children:
                self._retire()
            for child in self._dying:
                child.wait()

    def _start_afresh(self) -> None:
        while self._children:
            self._retire()
        self._preload(self._imported)
        self._imported = []

    def _fork(self) -> None:
        def unwanted() -> None:
            self._owner.close()
            for child in self._children:
                child.close()

        self._dying = [child for child in self._dying if not child.has_ended()]
        self._children.append(AttemptProcess(self._work, self._timeout, unwanted))

    def _retire(self) -> None:
        self._children[0].kill()
        self._dying.append(child := self._children.pop(0))
        child.close()

    def _attempt(self, order: AttemptKey, more_to_come: bool) -> None:
        if not self._children:
            self._fork()
        child = self._children[0]
        # If it has just died, that is found out in the usual way.
        with contextlib.suppress(ConnectionError):
            child.connection.send(order)
        self._owner.send_bytes(b"%b%d" % (reporting.STARTED, child.pid))
        child.attempts += 1
        if more_to_come and child.attempts == self._reuse:
            self._fork()
        outcome = self._follow(child)
        keep = outcome[:1] == reporting.SUCCESS and child.attempts != self._reuse
        if keep or not more_to_come:
            self._imported = []
        if not keep:
            child.kill()
        for reader, kind in child.streams.items():
            while self._relay(child, reader) == _READ_SIZE:
                pass
            if rest := child.unfinished_lines[reader]:
                child.unfinished_lines[reader] = b""
                self._owner.send_bytes(kind + rest)
        self._owner.send_bytes(outcome)
        if not keep:
            self._retire()

    def _follow(self, child: AttemptProcess) -> bytes:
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
                child.kill()
                child.wait()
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
                if message[:1] == reporting.IMPORTED:
                    self._imported = pickle.loads(message[1:])
                else:
                    self._owner.send_bytes(message)
            # What the child has started may hold its pipes open. And it may have reported just before its end.
            elif child.has_ended() and reports not in dict(waiting.poll(0)):
                return self._crash(f"its process {describe_exit(child.wait())} before the task was done")
        return self._time_out(child)

    def _relay(self, child: AttemptProcess, reader: int) -> int:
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

    def _time_out(self, child: AttemptProcess) -> bytes:
        if not child.has_ended():
            os.kill(child.pid, stacks.DUMP_AND_DIE)
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while not child.has_ended() and time.monotonic() < deadline:
            time.sleep(0.005)
        child.kill()
        child.wait()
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
