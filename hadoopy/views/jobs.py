"""`hadoopy job`: a job's state, counters and logs from its record, and a way to stop it."""

import re
import sys
import time
from collections.abc import Callable, Sequence

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import mask_text
from hadoopy.core.counter_names import STOCK_GROUPS
from hadoopy.history.records import Attempt, History, Record, RecordError, Summary
from hadoopy.history.store import history_folder
from hadoopy.history.units import duration, moment
from hadoopy.util import GenericOptionsParser
from hadoopy.util.options import with_plain_dash
from hadoopy.views.findings import findings
from hadoopy.views.text import printable, printable_lines

USAGE = """\
Usage: hadoopy job [-D hadoopy.history.dir=FOLDER] COMMAND

  -list [all|running]       recorded jobs, the newest first
  -status JOB               state, progress and counters, and what slowed the job down
  -counter JOB GROUP NAME   one counter's value
  -logs JOB [ATTEMPT]       what tasks printed, and the errors of failed attempts
  -kill JOB                 stop a running job

JOB is a job id, or `last` for the newest job."""

KILL_WAIT_SECONDS = 30


def main(argv: Sequence[str]) -> int:
    try:
        history, args = open_history(argv)
        if args in (["-h"], ["-help"], ["--help"]):
            print(USAGE)
            return 0
        command, counts = _COMMANDS.get(with_plain_dash(args[0]) if args else "", (None, ()))
        if command is None or len(args) - 1 not in counts:
            if args:
                problem = "has the wrong number of arguments" if command else "is not a command"
                print(mask_text(f"hadoopy job: {args[0]} {problem}."), file=sys.stderr)
            print(USAGE, file=sys.stderr)
            return 2
        command(history, *args[1:])
    except BrokenPipeError:
        raise
    except (RecordError, OSError, ValueError) as error:
        print(mask_text(f"hadoopy job: {error}"), file=sys.stderr)
        return 1
    return 0


def open_history(argv: Sequence[str]) -> tuple[History, list[str]]:
    """The history that the site's settings and the generic options name, and the remaining arguments."""
    options = GenericOptionsParser(Configuration(), list(argv))
    return History(history_folder(options.getConfiguration())), list(options.getRemainingArgs())


def _list(history: History, which: str = "all") -> None:
    if which not in ("all", "running"):
        raise ValueError(f"-list takes `all` or `running`, not {which!r}")
    jobs = [job for job in history.summaries() if which == "all" or job.state == "RUNNING"]
    rows = [("JobId", "State", "Started", "Took", "Map", "Reduce", "JobName"), *map(_list_row, jobs)]
    widths = [max(len(row[column]) for row in rows) for column in range(6)]
    _show(f"Total jobs:{len(jobs)}")
    for row in rows:
        _show("  ".join(cell.ljust(width) for cell, width in zip(row, [*widths, 0], strict=True)))


def _list_row(job: Summary) -> tuple[str, ...]:
    progress = (f"{int(100 * job.progress(kind))}%" for kind in "mr")
    return (
        job.id,
        job.state,
        moment(job.started),
        duration(job.seconds),
        *progress,
        printable(" ".join(job.name.split())),
    )


def _status(history: History, job_id: str) -> None:
    record = history.record(_resolve(history, job_id))
    job = record.summary
    _show(
        f"Job: {job.id}",
        f"Job name: {job.name}",
        f"Runner: {job.runner}",
        f"Started: {moment(job.started)}",
        f"Took: {duration(job.seconds)}",
        f"Number of maps: {job.maps}",
        f"Number of reduces: {job.reduces}",
        f"map() completion: {round(job.progress('m'), 4)}",
        f"reduce() completion: {round(job.progress('r'), 4)}",
        f"Job state: {job.state}",
        *([f"reason for failure: {job.failure}"] if job.failure else []),
        *(f"{finding.title}. {finding.detail}" for finding in findings(record)),
        record.counters().toString(),
    )


def _counter(history: History, job_id: str, group_name: str, name: str) -> None:
    """One of Hadoop's counters that nothing counted is 0. Another name that the job lacks is an error."""
    counters = history.record(_resolve(history, job_id)).counters()
    known = counters.getGroupNames()
    aliases = {alias.strip(): java for java, (keys, title) in STOCK_GROUPS.items() for alias in (keys.__name__, title)}
    group = counters.existing_group(group_name) or counters.getGroup(aliases.get(group_name.strip(), group_name))
    for key in STOCK_GROUPS[group.getName()][0] if group.getName() in STOCK_GROUPS else ():
        group.findCounter(key.name)
    if not group.size():
        raise RecordError(f"the job has no counter group {group_name!r}; it has {', '.join(map(repr, known))}")
    titled = {counter.getDisplayName().strip(): counter for counter in group}
    if (counter := group.findCounter(name, False) or titled.get(name.strip())) is None:
        names = ", ".join(repr(counter.getName()) for counter in group)
        raise RecordError(f"the group {group_name!r} has no counter {name!r}; it has {names}")
    print(counter.getValue())


def _logs(history: History, job_id: str, attempt_id: str = "") -> None:
    record = history.record(_resolve(history, job_id))
    wanted = re.sub(r"^(attempt|task)_[^_]*_\d+_", "", attempt_id)
    attempts = [attempt for name, attempt in sorted(record.attempts.items()) if name.startswith(wanted)]
    if attempt_id and not attempts:
        raise RecordError(f"{record.summary.id} has no attempt {attempt_id}; one looks like m_000000_0")
    telling = [attempt for attempt in attempts if attempt.logs or attempt.state == "FAILED"]
    for attempt in telling:
        _show_logs(record, attempt)
    if not telling:
        print("hadoopy job: the record holds no logs or errors for these attempts", file=sys.stderr)


def _show_logs(record: Record, attempt: Attempt) -> None:
    error = "\n".join(filter(None, [attempt.message, attempt.traceback]))
    for title, text in [*sorted(attempt.logs.items(), reverse=True), (attempt.state, error)]:
        if text:
            _show(f"==> {record.attempt_id(attempt)} {title} <==", text.rstrip("\r\n"))


def _kill(history: History, job_id: str) -> None:
    job = history.summary(_resolve(history, job_id))
    if job.state == "RUNNING":
        history.request_kill(job.id)
        deadline = time.monotonic() + KILL_WAIT_SECONDS
        while (job := history.summary(job.id)).state == "RUNNING":
            if time.monotonic() > deadline:
                raise TimeoutError(f"{job.id} was asked to stop and has not yet; its program may be suspended")
            time.sleep(0.1)
    if job.state != "KILLED":
        raise ValueError(f"could not kill {job.id}: it has already ended as {job.state}")
    print(f"Killed job {job.id}")


def _resolve(history: History, job_id: str) -> str:
    if job_id != "last":
        return job_id
    if not (jobs := history.summaries()):
        raise RecordError(f"there are no jobs in {history.root}")
    return jobs[0].id


def _show(*lines: str) -> None:
    print(printable_lines("\n".join(lines)))


_COMMANDS: dict[str, tuple[Callable[..., None], tuple[int, ...]]] = {
    "-list": (_list, (0, 1)),
    "-status": (_status, (1,)),
    "-counter": (_counter, (3,)),
    "-logs": (_logs, (1, 2)),
    "-kill": (_kill, (1,)),
}
