"""Runs the user's code in a process of its own, so that Spark's Python process never holds any of it."""

import contextlib
import os
import pickle
from collections.abc import Callable, Iterator

import attrs

from hadoopy.core.events import AttemptPrinted, AttemptProgressed, Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.runners.processes.channel import Channel
from hadoopy.runners.processes.forking import detach, flush_standard_streams, fork
from hadoopy.runners.processes.logs import AttemptLogged
from hadoopy.runners.processes.reporting import Reporter
from hadoopy.runners.processes.supervisor import Supervisor
from hadoopy.runners.processes.worker import Worker
from hadoopy.runners.spark.link import Link, wait_for

# Bytes kept from each end of what a process prints to one stream. Its log records may take both together.
END_SIZE = 256 << 10


@attrs.define
class _Printed:
    kept: bytearray = attrs.Factory(bytearray)
    left_out: int = 0

    def add(self, data: bytes) -> None:
        self.kept += data
        if (excess := len(self.kept) - 2 * END_SIZE) > 0:
            del self.kept[END_SIZE : END_SIZE + excess]
            self.left_out += excess

    def __bytes__(self) -> bytes:
        gap = f"\n[{self.left_out:,} bytes left out]\n".encode() if self.left_out else b""
        return bytes(self.kept[:END_SIZE] + gap + self.kept[END_SIZE:])


def supervised(
    attempt: TaskAttemptID,
    work: Callable[[Reporter], Event],
    timeout: float,
    link: Link | None,
    orphaned: Callable[[], None] = lambda: None,
) -> list[Event]:
    """What `work` logged and printed, and last its outcome. It has ended by now, as it has if TaskKilled is raised."""
    printed, room, left_out = {"stdout": _Printed(), "stderr": _Printed()}, 2 * END_SIZE, 0
    logged: list[Event] = []
    with _worker(work, timeout, orphaned) as worker:
        worker.start(attempt)
        while worker.attempt:
            wait_for(worker.connection.fileno(), link)
            if isinstance(event := worker.receive(), AttemptPrinted):
                printed[event.stream].add(event.data)
            elif isinstance(event, AttemptLogged):
                room -= len(pickle.dumps(event.record))
                logged += [event] if room >= 0 else []
                left_out += room < 0
            elif event and not isinstance(event, AttemptProgressed):
                outcome = event
    if left_out:
        printed["stderr"].add(f"[{left_out:,} log records left out]\n".encode())
    prints = [AttemptPrinted(attempt, stream, bytes(data)) for stream, data in printed.items() if data.kept]
    return [*logged, *prints, outcome]


@contextlib.contextmanager
def _worker(work: Callable[[Reporter], Event], timeout: float, orphaned: Callable[[], None]) -> Iterator[Worker]:
    def supervise() -> None:
        ours.close()
        detach()
        if not Supervisor(theirs, lambda order, reporter: work(reporter), timeout).serve():
            orphaned()

    flush_standard_streams()
    ours, theirs = Channel.pair()
    with theirs:
        pid = fork(supervise)
    worker = Worker(ours)
    try:
        yield worker
    finally:
        worker.dismiss()
        # With its connection full, the supervisor would not get as far as reading that.
        while worker.attempt:
            worker.receive()
        os.waitpid(pid, 0)
        ours.close()
