"""The process that forks a job's attempts.

It is forked from the driver at submission and runs no user code, so every attempt starts from the same state. It passes
on what attempts write, and if the driver dies it ends them and clears the job's folders.
"""

import contextlib
import gc
import os
import selectors
import signal
from collections.abc import Callable
from typing import Any, NamedTuple

from hadoopy.core.children.processes import kill_group
from hadoopy.runners.local.forking import InheritedFiles, InheritedStreams, forget_unfinished_imports, fork
from hadoopy.runners.messages import Inbox, send

# Each message to the driver is (request, kind, payload). An attempt's three pipes are kinds too.
STARTED, EXITED = "started", "exited"
PIPES = STDOUT, STDERR, REPORT = "stdout", "stderr", "report"
_IDLE = "idle"
READ_SIZE = 1 << 16
_DRIVER_CHECK_SECONDS = 0.5


class Launched(NamedTuple):
    pid: int
    requests: int
    replies: int


def start(work: Callable[[Any, int], Any], orphaned: Callable[[], None]) -> Launched:
    """Forks a Launcher. The caller closes the two descriptors, and waits for the process."""
    with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
        their_requests, requests = _pipe(theirs, ours)
        replies, their_replies = _pipe(ours, theirs)
        server = Launcher(their_requests, their_replies, work, orphaned)

        def serve() -> None:
            ours.close()
            server.serve()

        pid = fork(serve)
        ours.pop_all()
    return Launched(pid, requests, replies)


def _pipe(readers: contextlib.ExitStack, writers: contextlib.ExitStack) -> tuple[int, int]:
    reader, writer = os.pipe()
    readers.callback(os.close, reader)
    writers.callback(os.close, writer)
    return reader, writer


class _Child:
    def __init__(self, readers: dict[str, int], orders: int) -> None:
        # None while the child waits for one.
        self.request: Any = None
        self.readers = readers
        self.orders = orders

    def close(self) -> None:
        for descriptor in (self.orders, *self.readers.values()):
            os.close(descriptor)


class Launcher:
    """Serves requests until told to quit: `("start", request)` runs `work(request, report_pipe)` in a child.

    When `work` returns true, its process is kept for a later request. The driver is told that it exited all the same.
    `("kill", request)` ends the child that runs it, and `("kill", None)` the children that wait.
    """

    def __init__(self, requests: int, replies: int, work: Callable[[Any, int], Any], orphaned: Callable[[], None]):
        self._requests = requests
        self._replies = replies
        self._work = work
        self._orphaned = orphaned
        self._driver = os.getpid()
        self._files = InheritedFiles()
        self._children: dict[int, _Child] = {}

    def serve(self) -> None:
        # Otherwise each child's first collection would touch, and so copy, every page of the driver's objects.
        gc.freeze()
        forget_unfinished_imports()
        self._streams = InheritedStreams()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._selector = selectors.PollSelector()
        self._selector.register(self._requests, selectors.EVENT_READ)
        self._watch_signals()
        dismissed = False
        try:
            # The first child gets ready while the driver announces the job.
            self._fork_child()
            with contextlib.suppress(BrokenPipeError):
                dismissed = self._loop()
        finally:
            for pid in self._children:
                kill_group(pid)
            for pid in self._children:
                os.waitpid(pid, 0)
        if not dismissed:
            self._orphaned()

    def _watch_signals(self) -> None:
        self._wakeups, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        self._selector.register(self._wakeups, selectors.EVENT_READ)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda number, frame: None)
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())

    def _loop(self) -> bool:
        inbox = Inbox()
        # Other children of the driver may hold the pipe open after it has died.
        while os.getppid() == self._driver:
            ready = {key.fd: key.data for key, _ in self._selector.select(_DRIVER_CHECK_SECONDS)}
            for child, kind in filter(None, ready.values()):
                self._relay(child, kind)
            if self._wakeups in ready:
                os.read(self._wakeups, READ_SIZE)
                self._reap()
            if self._requests in ready:
                if not (data := os.read(self._requests, READ_SIZE)):
                    break
                for command, request in inbox.feed(data):
                    if command == "quit":
                        return True
                    (self._start if command == "start" else self._kill)(request)
        return False

    def _start(self, request: Any) -> None:
        pid = next((pid for pid, child in self._children.items() if child.request is None), 0) or self._fork_child()
        self._children[pid].request = request
        # If it has just died, its end is reported in the usual way.
        with contextlib.suppress(BrokenPipeError):
            send(self._children[pid].orders, request)
        send(self._replies, (request, STARTED, pid))

    def _fork_child(self) -> int:
        pipes = {kind: os.pipe() for kind in (*PIPES, _IDLE)}
        their_orders, orders = os.pipe()
        child = _Child({kind: reader for kind, (reader, _) in pipes.items()}, orders)
        writers = {kind: writer for kind, (_, writer) in pipes.items()}
        pid = fork(lambda: self._serve_as_child(child, writers, their_orders))
        self._children[pid] = child
        for descriptor in (their_orders, *writers.values()):
            os.close(descriptor)
        for kind, reader in child.readers.items():
            os.set_blocking(reader, False)
            self._selector.register(reader, selectors.EVENT_READ, (child, kind))
        return pid

    def _serve_as_child(self, child: _Child, writers: dict[str, int], orders: int) -> None:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for descriptor in (self._requests, self._replies, self._wakeups, self._waker):
            os.close(descriptor)
        for other in (child, *self._children.values()):
            other.close()
        self._files.reopen()
        streams = self._streams.replace(writers)
        while (request := next(Inbox().feed(os.read(orders, READ_SIZE)), None)) is not None:
            reusable = self._work(request, writers[REPORT])
            for stream in streams:
                with contextlib.suppress(ValueError):
                    stream.flush()
            if not reusable:
                return
            os.write(writers[_IDLE], b".")
            gc.collect()

    def _kill(self, request: Any) -> None:
        for pid, child in self._children.items():
            if child.request == request:
                kill_group(pid)

    def _relay(self, child: _Child, kind: str) -> bool:
        """Passes on one read of a child's pipe, and says whether there may be more."""
        descriptor = child.readers[kind]
        try:
            data = os.read(descriptor, READ_SIZE)
        except BlockingIOError:
            return False
        if not data:
            self._stop_watching(descriptor)
        elif kind == _IDLE:
            self._finish(child, 0)
        elif child.request is not None:
            send(self._replies, (child.request, kind, data))
        return len(data) == READ_SIZE

    def _stop_watching(self, descriptor: int) -> None:
        with contextlib.suppress(KeyError):
            self._selector.unregister(descriptor)

    def _finish(self, child: _Child, code: int) -> None:
        for kind in PIPES:
            while self._relay(child, kind):
                pass
        if child.request is not None:
            send(self._replies, (child.request, EXITED, code))
            child.request = None

    def _reap(self) -> None:
        while self._children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended
            child = self._children.pop(pid)
            kill_group(pid)
            self._finish(child, os.waitstatus_to_exitcode(status))
            for descriptor in child.readers.values():
                self._stop_watching(descriptor)
            child.close()
