"""Runs the user's code in a process of its own, so that Spark's Python process never holds any of it."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from typing import Any

from hadoopy.core.events import AttemptProgressed
from hadoopy.runners.exit_reasons import exit_cause, silence_cause
from hadoopy.runners.local import launcher
from hadoopy.runners.messages import Inbox, send
from hadoopy.runners.spark.link import Link, wait_for

# Bytes kept from each end of what a process prints to one stream.
END_SIZE = 256 << 10


class Printed:
    def __init__(self) -> None:
        self._kept = bytearray()
        self._left_out = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        if (excess := len(self._kept) - 2 * END_SIZE) > 0:
            del self._kept[END_SIZE : END_SIZE + excess]
            self._left_out += excess

    def __bytes__(self) -> bytes:
        gap = f"\n[{self._left_out:,} bytes left out]\n".encode() if self._left_out else b""
        return bytes(self._kept[:END_SIZE] + gap + self._kept[END_SIZE:])


class Supervised:
    """One run of `work(report_pipe)`. It leaves the `outcome` that it reported, or else the `cause` of its end."""

    def __init__(self, work: Callable[[int], None], timeout: float, orphaned: Callable[[], None]) -> None:
        self.outcome: Any = None
        self.cause = "the process that started it was killed"
        self.printed = {launcher.STDOUT: Printed(), launcher.STDERR: Printed()}
        self._work = work
        self._timeout = timeout
        self._orphaned = orphaned

    def run(self, link: Link | None) -> None:
        """Returns, or raises TaskKilled, once the process and all that it started have ended."""
        reports = Inbox()
        self._heard = time.monotonic()
        with self._launched() as replies:
            for kind, payload in self._news(replies, link):
                if kind == launcher.EXITED:
                    self.cause = exit_cause(payload)
                    return
                if kind == launcher.REPORT:
                    self._heard = time.monotonic()
                    for event in reports.feed(payload):
                        self.outcome = self.outcome if isinstance(event, AttemptProgressed) else event
                elif kind in self.printed:
                    self.printed[kind].add(payload)

    def _news(self, replies: int, link: Link | None) -> Iterator[tuple[str, Any]]:
        inbox = Inbox()
        while True:
            left = self._heard + self._timeout - time.monotonic() if self._timeout > 0 else None
            if left is not None and left < 0 or not wait_for(replies, left, link):
                self.cause = silence_cause(self._timeout)
                return
            if not (data := os.read(replies, launcher.READ_SIZE)):
                return
            yield from (message[1:] for message in inbox.feed(data))

    @contextlib.contextmanager
    def _launched(self) -> Iterator[int]:
        pid, requests, replies = launcher.start(lambda _, pipe: self._work(pipe), self._orphaned)
        try:
            send(requests, ("start", 0))
            yield replies
        finally:
            with contextlib.suppress(BrokenPipeError):
                send(requests, ("quit", None))
            # With its pipe full, the launcher would not get as far as reading that.
            while os.read(replies, launcher.READ_SIZE):
                pass
            os.close(requests)
            os.close(replies)
            os.waitpid(pid, 0)
