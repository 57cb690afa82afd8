"""Reads records back, those of running and of dead jobs too."""

import contextlib
import enum
import functools
import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import Scrub, masked_settings, scrubber
from hadoopy.core.counter_names import group_name
from hadoopy.core.counters import Counters
from hadoopy.core.events import SplitSummary
from hadoopy.history import store
from hadoopy.history.recording import CounterData, masked_counters

T = TypeVar("T", bound=attrs.AttrsInstance)

DIED = "DIED"
DEATH_NOTICE = "The program that ran this job ended before the job did: it was killed, or the machine stopped."


class RecordError(LookupError):
    """A record is missing or cannot be read."""


def _from_json(cls: type[T], data: Mapping[str, object]) -> T:
    """Leaves out the fields that this version does not know."""
    return cls(**{name: data[name] for name in attrs.fields_dict(cls).keys() & data.keys()})


@attrs.frozen
class Report:
    """The latest news of an attempt that is running."""

    progress: float = attrs.field(converter=float)
    status: str
    counters: CounterData


def _reports(running: Mapping[str, Mapping[str, object]]) -> dict[str, Report]:
    return {name: _from_json(Report, report) for name, report in running.items()}


@attrs.define
class Summary:
    """A job at a glance. `state` is RUNNING, SUCCEEDED, FAILED, KILLED or DIED."""

    id: str
    name: str
    runner: str
    state: str
    started: float = attrs.field(converter=float)
    updated: float = attrs.field(converter=float)
    maps: int = attrs.field(converter=int)
    reduces: int = attrs.field(converter=int)
    maps_done: int = attrs.field(converter=int)
    reduces_done: int = attrs.field(converter=int)
    failure: str
    counters: CounterData
    running: dict[str, Report] = attrs.field(converter=_reports)

    @property
    def seconds(self) -> float:
        return max(self.updated - self.started, 0.0)

    def progress(self, kind: str) -> float:
        """How much of the maps' (`m`) or the reduces' (`r`) work is done, from 0 to 1."""
        done, total = (self.maps_done, self.maps) if kind == "m" else (self.reduces_done, self.reduces)
        # An attempt that has read all its input is still not done.
        partial = sum(min(report.progress, 0.99) for name, report in self.running.items() if name[0] == kind)
        return min((done + partial) / total, 1.0) if total else float(self.state == "SUCCEEDED")


@attrs.define
class Attempt:
    """One try at a task, named without its job: `m_000003_0`. `cause` is its `message` without the task and place."""

    name: str
    started: float = attrs.field(converter=float)
    ended: float = attrs.field(converter=float)
    worker: str = ""
    state: str = "RUNNING"
    progress: float = attrs.field(default=0.0, converter=float)
    status: str = ""
    message: str = ""
    cause: str = ""
    traceback: str = ""
    counters: CounterData = attrs.Factory(dict)
    logs: dict[str, str] = attrs.Factory(dict)

    @property
    def kind(self) -> str:
        return "map" if self.name[0] == "m" else "reduce"

    @property
    def task(self) -> int:
        return int(self.name.split("_")[1])

    @property
    def number(self) -> int:
        """Which try this is, from 1."""
        return int(self.name.split("_")[2]) + 1

    @property
    def seconds(self) -> float:
        return max(self.ended - self.started, 0.0)

    def value(self, key: enum.Enum) -> int:
        return self.counters.get(group_name(type(key)), {}).get(key.name, 0)


@attrs.define
class Record:
    """All that was kept of a job. The attempts are in the order in which they started."""

    summary: Summary
    settings: dict[str, str] = attrs.Factory(dict)
    splits: list[SplitSummary] = attrs.Factory(list)
    attempts: dict[str, Attempt] = attrs.Factory(dict)

    def counted(self, kind: str | None = None) -> list[Attempt]:
        """The attempts whose counters make up the job's: those that succeeded or still run."""
        live = (attempt for attempt in self.attempts.values() if attempt.state in ("SUCCEEDED", "RUNNING"))
        return [attempt for attempt in live if kind in (None, attempt.kind)]

    def furthest(self, kind: str) -> list[Attempt]:
        """For each task that has started, in order: the attempt that succeeded, or else the last that had counted."""
        tries = [attempt for attempt in self.attempts.values() if attempt.kind == kind]
        tries.sort(key=lambda attempt: (attempt.task, attempt.state == "SUCCEEDED", bool(attempt.counters)))
        return list({attempt.task: attempt for attempt in tries}.values())

    def counters(self) -> Counters:
        """The job's counters, or their totals so far."""
        return Counters.from_data(self.summary.counters) if self.summary.counters else total(self.counted())

    def split_of(self, attempt: Attempt) -> SplitSummary | None:
        return self.splits[attempt.task] if attempt.kind == "map" and attempt.task < len(self.splits) else None

    def attempt_id(self, attempt: Attempt) -> str:
        return f"attempt{self.summary.id.removeprefix('job')}_{attempt.name}"


def total(attempts: Iterable[Attempt]) -> Counters:
    sums: CounterData = {}
    for attempt in attempts:
        for group, values in attempt.counters.items():
            into = sums.setdefault(group, {})
            for name, value in values.items():
                into[name] = into.get(name, 0) + value
    return Counters.from_data(sums)


class History:
    """The records in one folder. Secrets are masked again as they are read, since older versions masked fewer."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._scrubber = functools.lru_cache(maxsize=4096)(lambda job_id: scrubber(self._settings(job_id)))

    def summaries(self) -> list[Summary]:
        """Every job that can be read, the newest first."""
        found = []
        for folder in store.job_folders(self.root):
            with contextlib.suppress(RecordError):
                found.append(self.summary(os.path.basename(folder)))
        return sorted(found, key=lambda summary: summary.started, reverse=True)

    def summary(self, job_id: str) -> Summary:
        summary = self._read_summary(job_id)
        if summary.state == "RUNNING" and not store.driver_is_alive(self._folder(job_id)):
            summary = self._read_summary(job_id)  # it may have finished between the two looks
            if summary.state == "RUNNING":
                summary.state, summary.failure = DIED, DEATH_NOTICE
        if summary.state == "RUNNING":
            summary.updated = max(summary.updated, time.time())  # silent tasks take time too
        return summary

    def record(self, job_id: str) -> Record:
        record = Record(self.summary(job_id), masked_settings(self._settings(job_id)))
        for entry in self._entries(job_id):
            with contextlib.suppress(KeyError, TypeError, ValueError):
                _apply(record, entry)
        _settle(record)
        _mask(record, self._scrubber(job_id))
        return record

    def request_kill(self, job_id: str) -> None:
        store.request_kill(self._folder(job_id))

    def _folder(self, job_id: str) -> str:
        if not store.is_job_id(job_id):
            raise RecordError(f"{job_id!r} is not a job id, which looks like job_local1234_0001")
        return os.path.join(self.root, job_id)

    def _read_summary(self, job_id: str) -> Summary:
        path = os.path.join(self._folder(job_id), store.SUMMARY)
        try:
            with open(path, "rb") as file:
                data = json.load(file)
            if data["version"] == store.VERSION:
                summary, scrub = _from_json(Summary, data), self._scrubber(job_id)
                summary.name, summary.failure = scrub(summary.name), scrub(summary.failure)
                summary.counters = masked_counters(summary.counters, scrub)
                return summary
        except FileNotFoundError:
            raise RecordError(f"there is no record of {job_id} in {self.root}") from None
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise RecordError(f"{path} cannot be read: {error!r}") from None
        raise RecordError(f"{path} has format version {data['version']}, and this hadoopy reads {store.VERSION}")

    def _settings(self, job_id: str) -> Configuration:
        conf = Configuration(False)
        for name, value in next(self._entries(job_id), {}).get("settings", {}).items():
            conf.set(name, value)
        return conf

    def _entries(self, job_id: str) -> Iterator[dict[str, Any]]:
        path = os.path.join(self._folder(job_id), store.JOURNAL)
        with contextlib.suppress(FileNotFoundError), open(path, "rb") as journal:
            for line in journal:
                with contextlib.suppress(ValueError):  # half a line: being written, or cut short by a crash
                    yield json.loads(line)


_ENDINGS = {"succeeded": "SUCCEEDED", "failed": "FAILED", "killed": "KILLED"}
_TEXTS = ("worker", "status", "message", "cause", "traceback")


def _apply(record: Record, entry: dict[str, Any]) -> None:
    kind = entry["event"]
    if kind == "job":
        record.splits = [SplitSummary(s["description"], s["length"], s["path"], s["start"]) for s in entry["splits"]]
        return
    name, when = entry["attempt"], entry["time"]
    attempt = record.attempts.get(name) or record.attempts.setdefault(name, Attempt(name, when, when))
    for field in entry.keys() & {*_TEXTS, "progress", "counters"}:
        setattr(attempt, field, entry[field])
    if kind == "printed":
        attempt.logs[entry["stream"]] = attempt.logs.get(entry["stream"], "") + entry["text"]
    elif kind in _ENDINGS:
        attempt.state, attempt.ended = _ENDINGS[kind], when


def _settle(record: Record) -> None:
    """Gives each attempt that has no ending its last report, and its job's fate."""
    summary = record.summary
    summary.updated = max([summary.updated, *(attempt.ended for attempt in record.attempts.values())])
    for attempt in record.attempts.values():
        if attempt.state == "RUNNING":
            if report := summary.running.get(attempt.name):
                attempt.progress, attempt.status, attempt.counters = report.progress, report.status, report.counters
            attempt.ended = summary.updated
            attempt.state = summary.state if summary.state in ("RUNNING", DIED) else "KILLED"


def _mask(record: Record, scrub: Scrub) -> None:
    record.splits = [
        SplitSummary(scrub(split.description), split.length, split.path and scrub(split.path), split.start)
        for split in record.splits
    ]
    for attempt in record.attempts.values():
        for field in _TEXTS:
            if text := getattr(attempt, field):
                setattr(attempt, field, scrub(text))
        attempt.logs = {stream: scrub(text) for stream, text in attempt.logs.items()}
        attempt.counters = masked_counters(attempt.counters, scrub)
