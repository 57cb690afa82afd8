"""The default runner: each attempt in a clean process, as many at a time as there are cores."""

import contextlib
import os
import selectors
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from hadoopy.core import settings
from hadoopy.core.attempts import abort_attempt, failure_message
from hadoopy.core.children.processes import kill_group
from hadoopy.core.events import AttemptFailed, AttemptPrinted, AttemptProgressed, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID, TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.exit_reasons import exit_cause, silence_cause
from hadoopy.runners.heartbeat import run_reporting
from hadoopy.runners.local import launcher
from hadoopy.runners.local.reuse import UserState
from hadoopy.runners.messages import Inbox, send
from hadoopy.runners.scheduler import SchedulingRunner

POLL_SECONDS = 0.05
# After a longer attempt a fork costs little in comparison, and gives its memory back.
QUICK_SECONDS = 0.25
# Small and quick to pickle: (is it a map, the task's number, the attempt's number).
Request = tuple[bool, int, int]


class _Running:
    """What the driver knows of an attempt that has not yet ended."""

    def __init__(self, attempt: TaskAttemptID) -> None:
        self.attempt = attempt
        self.pid: int | None = None
        self.silence = 0.0
        self.timed_out = False
        self.reports = Inbox()
        self.outcome: Event | None = None
        self.unfinished_lines = {launcher.STDOUT: b"", launcher.STDERR: b""}

    def printed(self, stream: str, data: bytes) -> Iterator[Event]:
        """Holds back half a line, so that attempts side by side do not mix theirs."""
        data = self.unfinished_lines[stream] + data
        end = data.rfind(b"\n") + 1 if len(data) < launcher.READ_SIZE * 4 else len(data)
        self.unfinished_lines[stream] = data[end:]
        if end:
            yield AttemptPrinted(self.attempt, stream, data[:end])


class LocalRunner(SchedulingRunner):
    def __init__(self, plan: JobPlan, scratch: str) -> None:
        super().__init__(plan, scratch)
        count = plan.conf.getInt(settings.WORKERS, _cores())
        if count < 1:
            raise ValueError(f"{settings.WORKERS} is {count}; it must be at least 1")
        self.workers = [f"worker {number + 1}" for number in range(count)]
        self._timeout = plan.conf.getLong(settings.TASK_TIMEOUT, 600_000) / 1000
        self._running: dict[Request, _Running] = {}
        self._launcher: launcher.Launched | None = None
        self._last_poll = time.monotonic()

    def start(self) -> None:
        super().start()
        self._fork_launcher()

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        super().run(emit, stop_wanted)
        # The system takes the idle processes down while the job commits.
        self._tell("kill", None)

    def _fork_launcher(self) -> None:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            with contextlib.suppress(AttributeError, OSError, ValueError):
                stream.flush()  # type: ignore[union-attr]
        self._user_state = UserState(self.plan)
        self._launcher = launcher.start(self._work, self.claims.abandon)
        self._inbox = Inbox()
        self._selector = selectors.PollSelector()
        self._selector.register(self._launcher.replies, selectors.EVENT_READ)

    def _work(self, request: Request, report_pipe: int) -> bool:
        """Runs one attempt, and says whether this process is fit for another."""
        is_map, index, number = request
        attempt = self.plan.attempt(TaskType.MAP if is_map else TaskType.REDUCE, index, number)
        deadline = time.monotonic() + QUICK_SECONDS
        succeeded = run_reporting(self.new_task(attempt), self.execute, report_pipe)
        return succeeded and time.monotonic() < deadline and self._user_state.restore()

    def launch(self, attempt: TaskAttemptID) -> None:
        request = attempt.isMap(), attempt.getTaskID().getId(), attempt.getId()
        self._running[request] = _Running(attempt)
        self._tell("start", request)

    def _tell(self, command: str, request: Request | None = None) -> None:
        # `poll` finds out when the launcher has died.
        if self._launcher:
            with contextlib.suppress(BrokenPipeError):
                send(self._launcher.requests, (command, request))

    def poll(self) -> list[Event]:
        events = list(self._news())
        self._enforce_timeout()
        return events

    def _news(self) -> Iterator[Event]:
        if not self._launcher:
            yield from self._replace_launcher()
        elif not self._selector.select(POLL_SECONDS):
            # Another job's processes may hold the pipe open, so its end is not sure to show.
            yield from self._replace_launcher() if _has_died(self._launcher.pid) else ()
        elif data := os.read(self._launcher.replies, launcher.READ_SIZE):
            for request, kind, payload in self._inbox.feed(data):
                yield from self._receive(request, kind, payload)
        else:
            yield from self._replace_launcher()

    def _receive(self, request: Request, kind: str, payload: Any) -> Iterator[Event]:
        running = self._running[request]
        if kind == launcher.STARTED:
            running.pid = payload
        elif kind == launcher.EXITED:
            yield from self._ended(request, exit_cause(payload))
        elif kind == launcher.REPORT:
            running.silence = 0.0
            for event in running.reports.feed(payload):
                if isinstance(event, AttemptProgressed):
                    yield event
                else:
                    running.outcome = event
        else:
            yield from running.printed(kind, payload)

    def _ended(self, request: Request, cause: str) -> Iterator[Event]:
        running = self._running.pop(request)
        for stream, data in running.unfinished_lines.items():
            if data:
                yield AttemptPrinted(running.attempt, stream, data)
        if running.outcome:
            yield running.outcome
            return
        if running.timed_out:
            cause = silence_cause(self._timeout)
        task = self.new_task(running.attempt)
        abort_attempt(self.plan, task)
        remove_tree(task.scratch)
        yield AttemptFailed(running.attempt, failure_message(running.attempt, task.split, cause))

    def _enforce_timeout(self) -> None:
        # A long gap means that the driver was suspended or could not print, and attempts may have had to wait for it.
        now = time.monotonic()
        listened, self._last_poll = min(now - self._last_poll, 2 * POLL_SECONDS), now
        for request, running in self._running.items():
            running.silence += listened
            if 0 < self._timeout < running.silence and not running.timed_out:
                running.timed_out = True
                self._tell("kill", request)

    def _replace_launcher(self) -> Iterator[Event]:
        self._kill_attempts()
        self.close()
        self._fork_launcher()
        for request in list(self._running):
            yield from self._ended(request, "the process that started it was killed")

    def _kill_attempts(self) -> None:
        for running in self._running.values():
            if running.pid:
                kill_group(running.pid)

    def stop_attempts(self) -> Iterator[Event]:
        for request in self._running:
            self._tell("kill", request)
        while self._running:
            for event in self.poll():
                if isinstance(event, AttemptPrinted):
                    yield event
                elif isinstance(event, AttemptSucceeded | AttemptFailed):
                    yield AttemptFailed(event.attempt, "stopped, because the job has ended", killed=True)

    def close(self) -> None:
        if self._launcher is None:
            return
        self._tell("quit")
        (pid, requests, replies), self._launcher = self._launcher, None
        os.close(requests)
        os.close(replies)
        with contextlib.suppress(ChildProcessError):
            os.waitpid(pid, 0)


def _has_died(child: int) -> bool:
    with contextlib.suppress(ChildProcessError):
        return bool(os.waitpid(child, os.WNOHANG)[0])
    return True


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
