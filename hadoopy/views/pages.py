"""The history's pages: the list of jobs, one job, and one attempt."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hadoopy.core.counters import Counters, TaskCounter
from hadoopy.history.records import Attempt, History, Record, RecordError, total
from hadoopy.views import charts
from hadoopy.views.findings import findings
from hadoopy.views.html import render

PAGE_SIZE = 50

FILTERS: dict[str, Callable[[Attempt], bool]] = {
    "all": lambda attempt: True,
    "maps": lambda attempt: attempt.kind == "map",
    "reduces": lambda attempt: attempt.kind == "reduce",
    "running": lambda attempt: attempt.state == "RUNNING",
    "failed": lambda attempt: attempt.state == "FAILED",
    "with logs": lambda attempt: bool(attempt.logs),
}
ORDERS: dict[str, Callable[[Attempt], Any]] = {
    "task": lambda attempt: (attempt.kind, attempt.task, attempt.number),
    "slowest": lambda attempt: -attempt.seconds,
}


@dataclass(frozen=True)
class AttemptTable:
    """One page of the attempts that the reader chose, and how many each choice would give."""

    rows: list[Attempt]
    counts: dict[str, int]
    show: str
    order: str
    page: int
    pages: int


def jobs_page(history: History) -> bytes:
    return render("jobs.html", jobs=history.summaries(), folder=history.root)


def job_page(history: History, job_id: str, query: Mapping[str, str]) -> bytes:
    record = history.record(job_id)
    counters, maps = record.counters(), total(record.counted("map"))
    return render(
        "job.html",
        record=record,
        job=record.summary,
        findings=findings(record),
        failures=_distinct_failures(record),
        stages=charts.flow(record, counters, maps),
        timeline=charts.timeline(record),
        partitions=charts.partitions(record),
        table=_attempt_table(record, query),
        counters=counters,
        shares={"Maps": maps.to_data(), "Reduces": total(record.counted("reduce")).to_data()},
        TaskCounter=TaskCounter,
    )


def attempt_page(history: History, job_id: str, name: str) -> bytes:
    record = history.record(job_id)
    if name not in record.attempts:
        raise RecordError(f"{job_id} has no attempt {name}")
    attempt = record.attempts[name]
    tries = [other for other in record.attempts.values() if (other.kind, other.task) == (attempt.kind, attempt.task)]
    counters = Counters.from_data(attempt.counters)
    return render("attempt.html", record=record, job=record.summary, attempt=attempt, tries=tries, counters=counters)


def missing_page(message: str, home: str) -> bytes:
    return render("missing.html", message=message, home=home)


def _distinct_failures(record: Record) -> list[list[Attempt]]:
    """Failed attempts, grouped by traceback since retries mostly repeat one. The latest group is first."""
    groups: dict[str, list[Attempt]] = {}
    for attempt in sorted(filter(FILTERS["failed"], record.attempts.values()), key=lambda attempt: -attempt.ended):
        groups.setdefault(attempt.traceback or attempt.message, []).append(attempt)
    return list(groups.values())


def _attempt_table(record: Record, query: Mapping[str, str]) -> AttemptTable:
    show, order = _choice(query.get("show"), FILTERS), _choice(query.get("order"), ORDERS)
    chosen = sorted(filter(FILTERS[show], record.attempts.values()), key=ORDERS[order])
    pages = max(math.ceil(len(chosen) / PAGE_SIZE), 1)
    asked = query.get("page", "")[:9]
    page = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
    counts = {name: sum(map(keep, record.attempts.values())) for name, keep in FILTERS.items()}
    return AttemptTable(chosen[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], counts, show, order, page, pages)


def _choice(asked: str | None, choices: Mapping[str, Any]) -> str:
    return asked if asked and asked in choices else next(iter(choices))
