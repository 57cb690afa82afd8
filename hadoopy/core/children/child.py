"""A user's program as the child of a task, for Streaming and Pipes."""

import codecs
import contextlib
import fcntl
import os
import select
import shlex
import subprocess
import sys
import termios
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Self, TextIO

from hadoopy.core.cache.workdir import task_folder
from hadoopy.core.children.commands import ProgramError, startable
from hadoopy.core.children.environment import settings_as_variables
from hadoopy.core.children.processes import describe_exit, kill_group
from hadoopy.core.scope import Task

_CHUNK = 1 << 16
_TAIL_BYTES = 4096
_TAIL_LINES = 20
# Leads the child's process group, and kills it when its input closes: that is, however the task's process ends.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]

LineHook = Callable[[bytes], bool]


class Child:
    """A running program. Leaving the `with` block, or the death of this process, ends it and all its descendants.

    `role` names it in errors ("the mapper"). With `piped`, the caller writes `stdin` and reads `stdout`, both
    unbuffered; otherwise it has no input, and what it prints is passed on. `on_stderr_line` is called on another
    thread with each line, less its newline, and returns True to keep the line out of the log.
    """

    def __init__(
        self,
        task: Task,
        command: Sequence[str],
        role: str,
        *,
        variables: Mapping[str, str] | None = None,
        piped: bool = True,
        on_stderr_line: LineHook | None = None,
    ) -> None:
        self.description = f"{role} ({shlex.join(command)})"
        self.folder = task_folder(task)
        environment = {**os.environ, "PWD": self.folder, **settings_as_variables(task.conf), **(variables or {})}
        arguments = startable(command, self.folder, environment.get("PATH", os.defpath))
        with contextlib.ExitStack() as resources:
            self._guard = resources.enter_context(subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0))
            reader, writer = os.pipe()
            # This end is kept too, since only it can say how much the program has yet to read.
            self._unread = resources.enter_context(open(reader, "rb", buffering=0))
            self.stdin = resources.enter_context(open(writer, "wb", buffering=0))
            if not piped:
                self.stdin.close()
            self._process = resources.enter_context(self._start(arguments, environment))
            assert self._process.stdout and self._process.stderr
            self._stderr = _Relay(self._process.stderr, sys.stderr, on_stderr_line)
            self._relays = [self._stderr] if piped else [self._stderr, _Relay(self._process.stdout, sys.stdout)]
            self._resources = resources.pop_all()

    def _start(self, arguments: list[str], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                arguments,
                bufsize=0,
                stdin=self._unread,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self.folder,
                env=environment,
                process_group=self._guard.pid,
            )
        except OSError as error:
            raise ProgramError(f"{self.description} could not start: {error.strerror}.") from None

    def unread(self) -> int:
        """The bytes that were written to `stdin`, and that the program has not taken."""
        return int.from_bytes(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4)), sys.byteorder)

    @property
    def stdout(self) -> IO[bytes]:
        assert self._process.stdout
        return self._process.stdout

    def poll(self, seconds: float = 0) -> int | None:
        """The exit status, negative for a signal, or None if the program still runs after `seconds`."""
        if self._stderr.error:
            raise self._stderr.error
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def wait(self) -> int:
        """Waits for the exit status. By then the descendants have been ended, and all of stderr has been handled."""
        status = self._process.wait()
        self.end()
        self.poll()
        return status

    def end(self) -> None:
        """Kills whatever still runs. What was already written to `stdout` stays readable."""
        if self._guard.returncode is None:
            kill_group(self._guard.pid)
            self._guard.wait()
        self._process.kill()
        self._process.wait()
        for relay in self._relays:
            relay.finish()

    def failure(self, what: str | None = None, advice: str = "") -> ProgramError:
        """Ends the program, and describes how it ended, or `what` it did, with the end of its stderr."""
        self.end()
        message = f"{self.description} {what or describe_exit(self._process.returncode)}. {advice}".rstrip()
        # Without the attempt's folder, tries that fail alike have the same message.
        tail = self._stderr.tail.decode(errors="replace").replace(f"{self.folder}/", "")
        lines = tail.splitlines()[-_TAIL_LINES:]
        error = ProgramError("\n    ".join([f"{message}\nIts stderr ended with:", *lines]) if lines else message)
        error.status, error.stderr = None if what else self._process.returncode, "\n".join(lines)
        return error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._resources:
            self.end()


class _Relay(threading.Thread):
    """Keeps one of the child's pipes empty, passes its lines on to `target`, and remembers the last of them."""

    def __init__(self, pipe: IO[bytes], target: TextIO, hook: LineHook | None = None) -> None:
        super().__init__(daemon=True)
        self.tail = b""
        self.error: Exception | None = None
        self._pipe, self._log, self._hook = pipe.fileno(), target, hook
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._finishing = False
        self.start()

    def finish(self) -> None:
        self._finishing = True
        self.join()

    def run(self) -> None:
        readable = select.poll()
        readable.register(self._pipe, select.POLLIN)
        unfinished = b""
        # A daemon that has left the group may hold the pipe for ever, so the end is not always an end of file.
        last_reads = 32
        while last_reads:
            finishing = self._finishing
            if not readable.poll(0 if finishing else 100):
                last_reads = 0 if finishing else last_reads
            elif chunk := os.read(self._pipe, _CHUNK):
                unfinished = self._pass_whole_lines(unfinished + chunk)
                last_reads -= finishing
            else:
                break
        if unfinished:
            self._pass_whole_lines(unfinished + b"\n")

    def _pass_whole_lines(self, data: bytes) -> bytes:
        *lines, rest = data.split(b"\n")
        if len(rest) > _CHUNK:
            lines, rest = [*lines, rest], b""
        try:
            kept = b"".join(line + b"\n" for line in lines if not (self._hook and self._hook(line)))
            self.tail = (self.tail + kept)[-_TAIL_BYTES:]
            self._log.write(self._decode(kept))
            self._log.flush()
        except Exception as error:  # The child must not block on a full pipe; the task's own thread raises this.
            self.error = self.error or error
        return rest
