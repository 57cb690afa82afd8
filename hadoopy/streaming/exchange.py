"""Feeds a running program and collects what it writes, on one thread, so that neither side can block the other."""

import contextlib
import fcntl
import logging
import os
import select
from collections.abc import Callable

from hadoopy.core.children.child import Child
from hadoopy.core.children.processes import describe_exit
from hadoopy.core.scope import Task

EXIT_IS_FAILURE = "stream.non.zero.exit.is.failure"

_PIPE_SIZE = 256 * 1024
_IDLE_MILLISECONDS = 100
# A program that has closed its output is usually about to exit.
_ENDING_MILLISECONDS = 2

logger = logging.getLogger("hadoopy.streaming.PipeMapRed")


class Exchange:
    """A binary file of the program's output. Reading it also writes the batches that `next_batch` gives.

    It shows its end only after the program has exited well, so a failure is never mistaken for damaged output.
    """

    def __init__(self, task: Task, child: Child, next_batch: Callable[[], bytes]) -> None:
        self._task, self._child, self._next_batch = task, child, next_batch
        self._input, self._output = child.stdin.fileno(), child.stdout.fileno()
        self._unsent = memoryview(b"")
        self._waiting = select.poll()
        self._open = {self._input, self._output}
        os.set_blocking(self._input, False)
        for pipe, event in ((self._input, select.POLLOUT), (self._output, select.POLLIN)):
            self._waiting.register(pipe, event)
            _enlarge(pipe)
        self._ended = False
        self._sent = 0

    def taken(self) -> int:
        """The bytes that the program has read."""
        return max(self._sent - self._child.unread(), 0)

    def read(self, size: int = _PIPE_SIZE) -> bytes:
        while self._open:
            ready = dict(self._waiting.poll(_IDLE_MILLISECONDS if self._output in self._open else _ENDING_MILLISECONDS))
            if not ready:
                self._check_on_program()
            if self._input in ready:
                self._write()
            if self._output in ready:
                if chunk := os.read(self._output, size):
                    self._task.tick()
                    return chunk
                self._drop(self._output)
        self._end()
        return b""

    def discard(self) -> None:
        """Lets the program run to its end, unheard."""
        while self.read():
            pass

    def _write(self) -> None:
        self._unsent = self._unsent or memoryview(self._next_batch())
        if not self._unsent:
            return self._drop(self._input)
        with contextlib.suppress(BlockingIOError):
            count = os.write(self._input, self._unsent)
            self._unsent, self._sent = self._unsent[count:], self._sent + count
            self._task.tick()

    def _drop(self, pipe: int) -> None:
        self._open.remove(pipe)
        self._waiting.unregister(pipe)
        if pipe == self._input:
            self._child.stdin.close()

    def _check_on_program(self) -> None:
        """It may exit before it has read everything. What it left in the background may still have output to write."""
        status = self._child.poll()
        if status and self._exit_is_failure():
            raise self._child.failure()
        if status is not None and self._open == {self._input}:
            self._drop(self._input)

    def _exit_is_failure(self) -> bool:
        return self._task.conf.getBoolean(EXIT_IS_FAILURE, True)

    def _end(self) -> None:
        if self._ended:
            return
        self._ended = True
        if status := self._child.wait():
            if self._exit_is_failure():
                raise self._child.failure()
            logger.warning("%s %s, which %s allows", self._child.description, describe_exit(status), EXIT_IS_FAILURE)
        # The counters must not depend on how much of the input happened to fit in the pipe.
        while self._next_batch():
            pass


def _enlarge(pipe: int) -> None:
    """Fewer switches between the two processes. Only Linux can, and only within a quota."""
    if option := getattr(fcntl, "F_SETPIPE_SZ", None):
        with contextlib.suppress(PermissionError):
            fcntl.fcntl(pipe, option, _PIPE_SIZE)
