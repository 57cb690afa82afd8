"""The history's pages: the list of jobs, one job, and one attempt."""

import re
from collections.abc import Mapping

from hadoopy.core.counters import Counters, TaskCounter
from hadoopy.history.records import Attempt, History, Record, RecordError, total
from hadoopy.views import charts, tables
from hadoopy.views.findings import findings
from hadoopy.views.html import render


def jobs_page(history: History, query: Mapping[str, str]) -> bytes:
    jobs = history.summaries()
    return render("jobs.html", count=len(jobs), table=tables.jobs_table(jobs, query), folder=history.root)


def job_page(history: History, job_id: str, query: Mapping[str, str]) -> bytes:
    record = history.record(job_id)
    counters, maps, inputs = record.counters(), total(record.counted("map")), tables.input_names(record)
    return render(
        "job.html",
        record=record,
        job=record.summary,
        findings=findings(record),
        failures=_distinct_failures(record),
        stages=charts.flow(record, counters, maps),
        timeline=charts.timeline(record),
        partitions=charts.partitions(record),
        inputs=inputs,
        table=tables.attempts_table(record, inputs, query),
        counters=counters,
        shares={"Maps": maps, "Reduces": total(record.counted("reduce"))},
        TaskCounter=TaskCounter,
    )


def attempt_page(history: History, job_id: str, name: str) -> bytes:
    """`name` is an attempt's, or a task's for its last try."""
    record = history.record(job_id)
    task = name.split("_")[:2]
    tries = [attempt for attempt in record.attempts.values() if attempt.name.split("_")[:2] == task]
    if not (attempt := tries[-1] if tries and name == "_".join(task) else record.attempts.get(name)):
        raise RecordError(f"{job_id} has no attempt {name}")
    counters = Counters.from_data(attempt.counters)
    return render("attempt.html", record=record, job=record.summary, attempt=attempt, tries=tries, counters=counters)


def missing_page(message: str, home: str) -> bytes:
    return render("missing.html", message=message, home=home)


def _distinct_failures(record: Record) -> list[list[list[Attempt]]]:
    """For each error, the tasks that met it, and for each task its tries. The error that came last is first."""
    errors: dict[str, dict[tuple[str, int], list[Attempt]]] = {}
    for attempt in sorted(record.attempts.values(), key=lambda attempt: -attempt.ended):
        if attempt.state == "FAILED":
            # A script's traceback names its copy in the attempt's own folder.
            error = re.sub(r"attempt_\w+", "", attempt.traceback or attempt.cause or attempt.message)
            tasks = errors.setdefault(error, {})
            tasks.setdefault((attempt.kind, attempt.task), []).insert(0, attempt)
    return [[tasks[task] for task in sorted(tasks)] for tasks in errors.values()]
