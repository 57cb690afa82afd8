"""Turns a job's events into its record."""

import fcntl
import json
import os
from collections import Counter as Tally

import attrs

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import Scrub, masked_settings, scrubber
from hadoopy.core import events
from hadoopy.core.counter_names import STOCK_GROUPS
from hadoopy.core.counters import Counters
from hadoopy.core.ids import TaskAttemptID
from hadoopy.history import store

CounterData = dict[str, dict[str, int]]
AttemptEnded = events.AttemptSucceeded | events.AttemptFailed

# Characters kept from each end of a log or an error.
END_SIZE = 32 * 1024
# Once the journal is this long, only failed attempts add logs, and attempts leave out users' counters.
JOURNAL_SIZE = 16 * 1024 * 1024
SECONDS_BETWEEN_SUMMARIES = 1.0

_encode = json.JSONEncoder(separators=(",", ":")).encode


def recorder(conf: Configuration) -> "Recorder | None":
    """A listener that records one job, or None when `hadoopy.history.enabled` is false."""
    return Recorder() if conf.getBoolean("hadoopy.history.enabled", True) else None


@attrs.define(eq=False, repr=False)
class Recorder:
    """Listens to one job. Whatever goes wrong here costs one warning, and never the job."""

    _record: "_OpenRecord | None" = None
    _warned: bool = False

    def __call__(self, event: events.Event) -> None:
        try:
            if isinstance(event, events.JobStarted):
                self._record = _OpenRecord(event)
            if self._record:
                self._record.add(event)
        except Exception as error:
            self._warn(error)

    def catch_up(self, now: float) -> None:
        """Keeps the summary fresh while tasks are silent, so that a job whose driver dies shows how long it ran."""
        try:
            if self._record:
                self._record.keep_fresh(now)
        except Exception as error:
            self._warn(error)

    def kill_requested(self) -> bool:
        """Whether `hadoopy job -kill` has named this job."""
        return self._record is not None and store.kill_requested(self._record.folder)

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            import logging

            self._warned = True
            logging.getLogger(__name__).warning(
                "The job's history cannot be saved: %s. The job is not affected. "
                "Set hadoopy.history.dir to another folder, or hadoopy.history.enabled to false.",
                error,
            )


@attrs.define(eq=False, repr=False)
class _Log:
    """One stream of one attempt. Its start is saved as it comes, and its end when the attempt is over."""

    _saved: int = 0
    _held: int = 0
    _tail: str = ""

    def take(self, text: str, may_save: bool) -> str:
        """Returns the part of `text` to save now."""
        head = text[: END_SIZE - self._saved] if may_save else ""
        self._saved += len(head)
        self._held += len(text) - len(head)
        self._tail = (self._tail + text[len(head) :])[-END_SIZE:]
        return head

    def rest(self, may_save: bool) -> str:
        tail = self._tail if may_save else ""
        return _gap(self._held - len(tail)) + tail


class _OpenRecord:
    def __init__(self, job: events.JobStarted) -> None:
        self._scrub = scrubber(job.conf)
        self._summary: dict[str, object] = {
            "version": store.VERSION,
            "id": str(job.job_id),
            "name": self._text(job.name),
            "runner": self._text(job.runner),
            "state": "RUNNING",
            "started": job.time,
            "maps": len(job.splits),
            "reduces": job.reduces,
            "failure": "",
            "counters": {},
        }
        self._done: Tally[str] = Tally()
        self._running: dict[str, events.AttemptProgressed] = {}
        self._logs: dict[str, dict[str, _Log]] = {}
        self._size = 0
        self._saved_at = job.time
        self._finished = False
        self.folder = os.path.join(store.history_folder(job.conf), str(job.job_id))
        self._journal = store.create(self.folder)

    def add(self, event: events.Event) -> None:
        match event:
            case events.JobStarted():
                self._start(event)
            case events.AttemptStarted():
                self._append("started", event, worker=self._text(event.worker))
            case events.AttemptProgressed():
                self._running[_short(event.attempt)] = event
            case events.AttemptPrinted():
                self._print(event)
            case events.AttemptSucceeded():
                self._succeed(event)
            case events.AttemptFailed():
                self._fail(event)
            case events.JobFinished():
                return self._finish(event)
        self.keep_fresh(event.time)

    def keep_fresh(self, now: float) -> None:
        if not self._finished and abs(now - self._saved_at) >= SECONDS_BETWEEN_SUMMARIES:
            self._save_summary(now)

    def _start(self, job: events.JobStarted) -> None:
        splits = [
            {
                "description": self._text(split.description),
                "length": split.length,
                "path": split.path and self._text(split.path),
                "start": split.start,
            }
            for split in job.splits
        ]
        settings = {name: _clip(value) for name, value in masked_settings(job.conf).items()}
        self._write({"event": "job", "settings": settings, "splits": splits})
        self._save_summary(job.time)
        keep = job.conf.getInt("hadoopy.history.max.jobs", store.DEFAULT_MAX_JOBS)
        store.prune(os.path.dirname(self.folder), max(keep, 1))

    def _print(self, event: events.AttemptPrinted) -> None:
        log = self._logs.setdefault(_short(event.attempt), {}).setdefault(event.stream, _Log())
        text = self._scrub(event.data.decode(errors="surrogateescape"))
        if head := log.take(text, self._has_room()):
            self._append("printed", event, stream=event.stream, text=head)

    def _succeed(self, event: events.AttemptSucceeded) -> None:
        self._done[_short(event.attempt)[0]] += 1
        self._close_attempt(event, self._has_room())
        self._append("succeeded", event, status=self._text(event.status), counters=self._counted(event.counters))

    def _fail(self, event: events.AttemptFailed) -> None:
        last = self._close_attempt(event, True)
        self._append(
            "killed" if event.killed else "failed",
            event,
            message=self._text(event.message),
            cause=self._text(event.cause),
            traceback=self._text(event.traceback),
            **(self._snapshot(last) if last else {}),
        )

    def _close_attempt(self, event: AttemptEnded, save_logs: bool) -> events.AttemptProgressed | None:
        """Saves the ends of the attempt's logs, and returns its last report."""
        last = self._running.pop(_short(event.attempt), None)
        for stream, log in self._logs.pop(_short(event.attempt), {}).items():
            if text := log.rest(save_logs):
                self._append("printed", event, stream=stream, text=text)
        return last

    def _finish(self, event: events.JobFinished) -> None:
        try:
            self._finished = True
            for report in list(self._running.values()):
                self._fail(events.AttemptFailed(report.attempt, "the job ended first", killed=True, time=event.time))
            counters = masked_counters(event.counters.to_data(), self._text)
            self._summary.update(state=event.state.name, failure=self._text(event.failure), counters=counters)
            self._save_summary(event.time)
        finally:
            fcntl.flock(self._journal, fcntl.LOCK_UN)  # closing would not do: forked processes share the lock
            os.close(self._journal)

    def _save_summary(self, now: float) -> None:
        running = {attempt: self._snapshot(report) for attempt, report in self._running.items()}
        self._summary.update(updated=now, maps_done=self._done["m"], reduces_done=self._done["r"], running=running)
        store.write_summary(self.folder, _encode(self._summary))
        self._saved_at = now

    def _snapshot(self, report: events.AttemptProgressed) -> dict[str, object]:
        counters = self._counted(report.counters)
        return {"progress": report.fraction, "status": self._text(report.status), "counters": counters}

    def _counted(self, counters: Counters) -> CounterData:
        groups = counters.to_data().items()
        kept = {name: values for name, values in groups if name in STOCK_GROUPS or self._has_room()}
        return masked_counters(kept, self._text)

    def _text(self, text: str) -> str:
        return _clip(self._scrub(text))

    def _has_room(self) -> bool:
        return self._size < JOURNAL_SIZE

    def _append(
        self, kind: str, event: AttemptEnded | events.AttemptStarted | events.AttemptPrinted, **fields: object
    ) -> None:
        self._write({"event": kind, "attempt": _short(event.attempt), "time": event.time, **fields})

    def _write(self, entry: dict[str, object]) -> None:
        # Unbuffered, so that readers are up to date and a forked process has nothing to flush twice.
        self._size += os.write(self._journal, _encode(entry).encode() + b"\n")


def masked_counters(groups: CounterData, scrub: Scrub) -> CounterData:
    """Users' counters may be named after anything."""
    own = {name: values for name, values in groups.items() if name not in STOCK_GROUPS}
    masked = {scrub(name): {scrub(key): value for key, value in values.items()} for name, values in own.items()}
    return {name: values for name, values in groups.items() if name not in own} | masked


def _short(attempt: TaskAttemptID) -> str:
    """The id without its job: `m_000003_0`."""
    return str(attempt).split("_", 3)[3]


def _clip(text: str) -> str:
    excess = len(text) - 2 * END_SIZE
    return text[:END_SIZE] + _gap(excess) + text[-END_SIZE:] if excess > 0 else text


def _gap(size: int) -> str:
    return f"\n[{size:,} characters were not kept]\n" if size else ""
