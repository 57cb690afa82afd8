"""The numbers behind a job's charts. However many tasks there are, a chart has a bounded number of shapes."""

import itertools
import math
import re

import attrs

from hadoopy.core.counters import Counters, FileInputFormatCounter, FileOutputFormatCounter, TaskCounter
from hadoopy.history.records import Attempt, Record
from hadoopy.history.units import duration, percent, plural

MAX_BARS = 1200
MAX_PARTITIONS = 10


@attrs.frozen
class Stage:
    """What leaves one stage of the job. `bytes` is None where nothing counts them."""

    name: str
    note: str
    kind: str
    records: int
    bytes: int | None


def flow(record: Record, counters: Counters, maps: Counters) -> list[Stage]:
    """The stages from splits to part files, given the job's counters and the maps' share of them."""
    value, reduces = counters.value, record.summary.reduces
    files = len({split.path for split in record.splits if split.path})
    source = plural(len(record.splits), "split") + (f" of {plural(files, 'file')}" if files else "")
    read, emitted = value(TaskCounter.MAP_INPUT_RECORDS), value(TaskCounter.MAP_OUTPUT_RECORDS)
    ratio = f"{emitted / read:,.2f}".rstrip("0").rstrip(".") + " out for each record in" if read else "no input counted"
    stages = [
        Stage("Splits", source, "file", read, value(FileInputFormatCounter.BYTES_READ) or None),
        Stage("Map", ratio, "map", emitted, value(TaskCounter.MAP_OUTPUT_BYTES) or None),
    ]
    if reduces:
        stages += _combine(maps)
        note = f"{plural(value(TaskCounter.REDUCE_INPUT_GROUPS), 'key')}, {plural(reduces, 'reducer')}"
        shuffled = value(TaskCounter.REDUCE_INPUT_RECORDS)
        stages.append(Stage("Shuffle", note, "reduce", shuffled, value(TaskCounter.REDUCE_SHUFFLE_BYTES)))
    if record.summary.state != "SUCCEEDED":
        note = "they appear when the job succeeds" if record.summary.state == "RUNNING" else "none were published"
        return [*stages, Stage("Part files", note, "file", 0, None)]
    note = f"from {plural(reduces, 'reducer')}" if reduces else f"straight from {plural(len(record.splits), 'map')}"
    written = value(TaskCounter.REDUCE_OUTPUT_RECORDS) if reduces else emitted
    return [*stages, Stage("Part files", note, "file", written, value(FileOutputFormatCounter.BYTES_WRITTEN) or None)]


def _combine(maps: Counters) -> list[Stage]:
    taken, emitted = maps.value(TaskCounter.COMBINE_INPUT_RECORDS), maps.value(TaskCounter.MAP_OUTPUT_RECORDS)
    if not (taken and emitted):
        return []
    # A record may pass through the combiner several times, so its output counter overstates what is left.
    left = max(emitted - taken + maps.value(TaskCounter.COMBINE_OUTPUT_RECORDS), 0)
    stored = maps.value(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES) or None
    return [Stage("Combine", f"kept {percent(left / emitted)}", "map", left, stored)]


@attrs.frozen
class Partition:
    attempt: Attempt
    groups: int
    records: int
    bytes: int


def partitions(record: Record) -> list[Partition]:
    """What each reduce was handed, in order or, where there are too many, the largest.

    Of a reduce that has not succeeded, the bytes are all known, but only the keys and records that it has read.
    """
    keys = (TaskCounter.REDUCE_INPUT_GROUPS, TaskCounter.REDUCE_INPUT_RECORDS, TaskCounter.REDUCE_SHUFFLE_BYTES)
    found = [Partition(attempt, *map(attempt.value, keys)) for attempt in record.furthest("reduce")]
    if len(found) > MAX_PARTITIONS:
        found.sort(key=lambda partition: (partition.bytes, partition.records), reverse=True)
    return found[:MAX_PARTITIONS]


@attrs.define
class Bar:
    """One attempt or a run of brief ones, placed in percent of the job's time."""

    first: Attempt
    style: str
    left: float
    right: float
    count: int = 1


@attrs.frozen
class Lane:
    worker: str
    bars: list[Bar]


@attrs.frozen
class Timeline:
    lanes: list[Lane]
    ticks: list[tuple[float, str]]


def timeline(record: Record) -> Timeline:
    span = max(record.summary.seconds, 0.001)
    rows = _rows(record)
    grain = 100 * len(rows) / MAX_BARS if len(record.attempts) > MAX_BARS / 4 else 0
    lanes = [Lane(row[0].worker, _bars(row, record.summary.started, span, grain)) for row in rows]
    return Timeline(lanes, _ticks(span))


def _rows(record: Record) -> list[list[Attempt]]:
    """Each worker's attempts, on further rows where it ran several at once."""
    workers: dict[str, list[list[Attempt]]] = {}
    for attempt in record.attempts.values():
        rows = workers.setdefault(attempt.worker, [])
        free = next((row for row in rows if row[-1].ended <= attempt.started), None)
        if free is None:
            rows.append([attempt])
        else:
            free.append(attempt)
    return [row for worker in sorted(workers, key=_natural_order) for row in workers[worker]]


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def _bars(row: list[Attempt], origin: float, span: float, grain: float) -> list[Bar]:
    """Joins neighbours of one style while the run that they make is narrower than `grain`."""
    bars: list[Bar] = []
    latest: dict[str, Bar] = {}
    for attempt in row:
        left, right = (100 * (time - origin) / span for time in (attempt.started, attempt.ended))
        style = attempt.kind if attempt.state == "SUCCEEDED" else attempt.state.lower()
        if (last := latest.get(style)) and right - last.left < grain:
            last.right, last.count = right, last.count + 1
        else:
            latest[style] = Bar(attempt, style, left, right)
            bars.append(latest[style])
    return sorted(bars, key=lambda bar: bar.style == "failed")  # drawn last, so nothing hides a failure


def _ticks(span: float) -> list[tuple[float, str]]:
    """Up to five round times, each with its place in percent."""
    unit = 3600 if span > 3 * 3600 else 60 if span > 3 * 60 else 1
    power = unit * 10 ** math.floor(math.log10(span / unit / 5))
    step = max(next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 5), 0.001)
    times = itertools.takewhile(lambda time: time < 0.9 * span, itertools.count(0, step))
    return [(100 * time / span, re.sub(r"\.0| 0 \w+$", "", duration(time)) if time else "0") for time in times]
