"""The job log, in Hadoop's shape, and the passing on of what tasks print."""

import contextlib
import logging
import sys
import threading
import time

from hadoopy.conf.secrets import scrubber
from hadoopy.core import settings
from hadoopy.core.events import (
    AttemptFailed,
    AttemptPrinted,
    AttemptStarted,
    AttemptSucceeded,
    Event,
    JobFinished,
    State,
)
from hadoopy.core.status import JobState
from hadoopy.runners.report.repeats import Repeats

PROGRESS_INTERVAL_SECONDS = 0.5
logger = logging.getLogger("hadoopy.mapreduce.Job")


class _DefaultHandler(logging.Handler):
    """Prints to stderr until the program sets up logging of its own."""

    def emit(self, record: logging.LogRecord) -> None:
        if _program_has_handlers():
            return
        level = "WARN" if record.levelno == logging.WARNING else record.levelname
        stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(record.created))
        line = f"{stamp},{int(record.msecs):03d} {level} {record.name.removeprefix('hadoopy.')}: {record.getMessage()}"
        write_to("stderr", f"{line}\n".encode(errors="backslashreplace"))


def _set_up_logging() -> None:
    package = logging.getLogger("hadoopy")
    package.addHandler(_DefaultHandler())
    if package.level == logging.NOTSET:
        package.setLevel(logging.INFO)


_set_up_logging()


def _log_reaches_the_terminal() -> bool:
    handlers: list[logging.Handler] = []
    each: logging.Logger | None = logger
    while each:
        handlers += each.handlers
        each = each.parent if each.propagate else None
    terminal = [stream for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__) if stream]
    return (
        any(
            # rich's handler has a console in place of a stream.
            getattr(handler, "stream", None) in terminal or hasattr(handler, "console")
            for handler in handlers
            if handler.level <= logging.ERROR
        )
        or not _program_has_handlers()
    )


def _program_has_handlers() -> bool:
    return bool(logging.root.handlers) or len(logging.getLogger("hadoopy").handlers) > 1


def write_to(name: str, data: bytes) -> None:
    if not data:
        return
    stream = getattr(sys, name)
    # A reader that has gone, as with `| head`, is no reason to fail a job.
    with contextlib.suppress(AttributeError, OSError, ValueError):
        stream.flush()
        # A stream that stands in for the real one, as under progress bars, must see the text.
        if buffer := getattr(type(stream), "buffer", None) and stream.buffer:
            buffer.write(data)
        else:
            stream.write(data.decode(errors="replace"))
        stream.flush()


class JobLog:
    """Always logs failures; logs progress and counters from the moment that `watch` is called."""

    def __init__(self, state: JobState) -> None:
        self._state = state
        self._lock = threading.Lock()
        self._watched = self._with_progress = self._finished = False
        self._percents = (-1, -1)
        self._next_progress = 0.0
        self._repeats = Repeats()
        self._last_failure: AttemptFailed | None = None
        self._filter = state.start.conf.getTrimmed(settings.OUTPUT_FILTER, "FAILED").upper()

    def watch(self, with_progress: bool) -> None:
        with self._lock:
            if self._watched:
                return
            self._watched, self._with_progress = True, with_progress
            logger.info("Running job: %s", self._state.start.job_id)
            self._log_progress()
            if self._finished:
                self._log_summary()

    def __call__(self, event: Event) -> None:
        with self._lock:
            match event:
                case AttemptPrinted(stream="stderr"):
                    write_to("stderr", self._repeats.new_text(event))
                case AttemptPrinted():
                    write_to(event.stream, event.data)
                case AttemptFailed() | AttemptSucceeded():
                    self._log_end(event)
                case JobFinished():
                    self._finish(event)
                case AttemptStarted():
                    pass
                case _ if self._watched:
                    self._log_progress()

    def _log_end(self, event: AttemptFailed | AttemptSucceeded) -> None:
        if isinstance(event, AttemptSucceeded):
            status, is_repeat, held = "SUCCEEDED", False, self._repeats.succeeded(event.attempt.getTaskID())
        else:
            status, (is_repeat, held) = "KILLED" if event.killed else "FAILED", self._repeats.failed(event)
        write_to("stderr", held)
        if self._filter in (status, "ALL"):
            if isinstance(event, AttemptFailed) and not event.killed:
                self._log_failure(event, is_repeat)
            else:
                logger.info("Task Id : %s, Status : %s", event.attempt, status)
        if self._watched:
            self._log_progress()

    def _log_failure(self, failure: AttemptFailed, is_repeat: bool) -> None:
        last, self._last_failure = self._last_failure, failure
        trace = "" if last and last.traceback == failure.traceback else failure.traceback
        details = ", as before" if is_repeat else f"\n{trace}{failure.message}"
        logger.warning("Task Id : %s, Status : FAILED%s", failure.attempt, details)

    def _finish(self, event: JobFinished) -> None:
        self._finished = True
        if self._watched:
            self._with_progress |= event.state is State.SUCCEEDED
            self._log_progress()
        if event.state is not State.SUCCEEDED:
            was_shown = self._last_failure and self._last_failure.message == event.failure
            logger.error("%s", self._verdict(event.failure.partition("\n")[0] if was_shown else event.failure))
        if self._watched:
            self._log_summary()

    def _verdict(self, reason: str) -> str:
        return f"Job {self._state.start.job_id} failed with state {self._state.state} due to: {reason}"

    def _log_progress(self) -> None:
        if not self._with_progress:
            return
        percents = int(self._state.progress(maps=True) * 100), int(self._state.progress(maps=False) * 100)
        milestone = percents in ((100, 0), (100, 100))
        if percents != self._percents and (milestone or time.monotonic() >= self._next_progress):
            self._percents, self._next_progress = percents, time.monotonic() + PROGRESS_INTERVAL_SECONDS
            logger.info(" map %d%% reduce %d%%", *percents)

    def _log_summary(self) -> None:
        if self._state.state is State.SUCCEEDED:
            logger.info("Job %s completed successfully", self._state.start.job_id)
        elif logger.isEnabledFor(logging.ERROR) and not _log_reaches_the_terminal():
            trace = last.traceback if (last := self._last_failure) and last.message == self._state.failure else ""
            write_to("stderr", f"{trace}{self._verdict(self._state.failure)}\n".encode(errors="backslashreplace"))
        logger.info("%s", scrubber(self._state.start.conf)(str(self._state.counters())))
