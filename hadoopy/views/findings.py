"""Says in words what slowed a job down."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import attrs

from hadoopy.core.counters import TaskCounter
from hadoopy.history.records import Attempt, Record
from hadoopy.history.units import duration, percent, plural, size

# A reducer is skewed when it gets this many times the average of the others.
SKEW = 3
# Below these, chance explains any imbalance and it costs nothing.
MIN_RECORDS = 100
MIN_BYTES = 1024 * 1024
MIN_SECONDS = 1.0
MIN_COMBINED = 10_000

SPLIT_COMPRESSED = "hadoopy.input.split.compressed"
INPUT_FORMATS = ("mapreduce.job.inputformat.class", "mapred.input.format.class")
LOCAL_BLOCK_SIZE = 32 * 1024 * 1024
UNSPLITTABLE = {
    "xz": "xz",
    "zip": "zip",
    "gz": "gzip",
    "deflate": "deflate",
    "snappy": "Snappy",
    "lz4": "LZ4",
    "zst": "Zstandard",
}


@attrs.frozen
class Finding:
    title: str
    detail: str


def findings(record: Record) -> list[Finding]:
    return [
        *(list(_skew(record)) or _skew_in_time(record)),
        *_unsplit(record),
        *_idle_combiner(record),
        *_retries(record),
    ]


def _skew(record: Record) -> Iterator[Finding]:
    """Until every reducer has read its records, only bytes are known: each one's share, and the maps' total."""
    job, reduces = record.summary, record.furthest("reduce")
    if job.reduces < 2 or not reduces:
        return
    maps = record.counted("map")
    sent = sum(attempt.value(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES) for attempt in maps)
    measures = [(TaskCounter.REDUCE_INPUT_RECORDS, MIN_RECORDS, 0), (TaskCounter.REDUCE_SHUFFLE_BYTES, MIN_BYTES, 0)]
    if job.reduces_done < job.reduces:
        records = sum(map(_records_sent, maps))
        measures = [(TaskCounter.REDUCE_SHUFFLE_BYTES, min(MIN_BYTES, MIN_RECORDS * sent // max(records, 1)), sent)]
    for key, floor, expected in measures:
        busiest = max(reduces, key=lambda attempt: attempt.value(key))
        most, whole = busiest.value(key), max(expected, sum(attempt.value(key) for attempt in reduces))
        others = (whole - most) / (job.reduces - 1)
        if most >= max(floor, SKEW * others, 1):
            amount = plural(most, "record") if key is TaskCounter.REDUCE_INPUT_RECORDS else size(most)
            against = f"{most / others:,.1f} times the average of the others" if others else "and the others got none"
            yield Finding(
                f"Reducer {busiest.task} is skewed",
                f"It got {amount}: {percent(most / whole)} of the shuffle, {against}. "
                + _cause_of_skew(record, busiest, most / others if others else 0, key),
            )
            return


def _records_sent(attempt: Attempt) -> int:
    combined = attempt.value(TaskCounter.COMBINE_INPUT_RECORDS) - attempt.value(TaskCounter.COMBINE_OUTPUT_RECORDS)
    return attempt.value(TaskCounter.MAP_OUTPUT_RECORDS) - combined


def _cause_of_skew(record: Record, busiest: Attempt, excess: float, load: TaskCounter) -> str:
    """A reducer has `excess` times the others' load through more keys or larger ones. The greater factor is blamed."""
    keys, finished = busiest.value(TaskCounter.REDUCE_INPUT_GROUPS), busiest.state == "SUCCEEDED"
    others = [attempt for attempt in record.counted("reduce") if attempt is not busiest]
    measure = load if finished else TaskCounter.REDUCE_INPUT_RECORDS
    their_keys = sum(attempt.value(TaskCounter.REDUCE_INPUT_GROUPS) for attempt in others)
    their_load = sum(attempt.value(measure) for attempt in others)
    larger = busiest.value(measure) / keys / (their_load / their_keys) if keys and their_keys and their_load else 0
    count = f"It has {plural(keys, 'key')}" if finished else f"It has read {plural(keys, 'key')} so far"
    if larger**2 > excess > 0 or finished and keys == 1:
        return (
            f"{count}, and a few keys hold most of the values, so more reducers will not help. "
            "Use a combiner, or spread those keys by adding a second field to them."
        )
    named = record.settings.get("mapreduce.job.partitioner.class") or record.settings.get("mapred.partitioner.class")
    partitioner = f"the partitioner, {(named or 'HashPartitioner').rpartition('.')[2]},"
    if keys < 2:
        return f"Either one key holds most of the values, or {partitioner} sends it too many keys."
    even = ", of much the same size as the others' keys" if larger else ""
    return f"{count}{even}: {partitioner} sends it too many. Check its getPartition and the key's hashCode."


def _skew_in_time(record: Record) -> Iterator[Finding]:
    reduces = record.furthest("reduce")
    slowest = max(reduces, key=lambda attempt: attempt.seconds, default=None)
    others = [attempt.seconds for attempt in reduces if attempt is not slowest and attempt.state == "SUCCEEDED"]
    if slowest and others and 2 * len(others) >= len(reduces) - 1:
        usual = fmean(others)
        if slowest.seconds >= max(SKEW * usual, usual + MIN_SECONDS):
            yield Finding(
                f"Reducer {slowest.task} is skewed in time",
                f"It {'has run' if slowest.state == 'RUNNING' else 'ran'} for {duration(slowest.seconds)}, and the "
                f"others took {duration(usual)} on average. Its share of the records does not explain that, so some "
                "of its keys cost more to reduce. -D mapreduce.task.profile=true shows where the time goes.",
            )


def _unsplit(record: Record) -> Iterator[Finding]:
    """Names a compressed file that is most of the input, or larger than a split."""
    formats = " ".join(record.settings.get(name, "") for name in INPUT_FORMATS)
    by_default = "true" if "CsvInputFormat" in formats or "JsonLinesInputFormat" in formats else "false"
    if record.settings.get(SPLIT_COMPRESSED, by_default).strip().lower() == "true":
        return
    chosen = record.settings.get("mapreduce.input.fileinputformat.split.maxsize", "")
    split_size = min(int(chosen), LOCAL_BLOCK_SIZE) if chosen.isdecimal() else LOCAL_BLOCK_SIZE
    large = min(split_size, sum(split.length for split in record.splits) / 2)
    pieces = Counter(split.path for split in record.splits)
    compressed = (split for split in record.splits if split.path and split.path.rpartition(".")[2] in UNSPLITTABLE)
    whole = [split for split in compressed if pieces[split.path] == 1 and split.length > large]
    if whole:
        largest = max(whole, key=lambda split: split.length)
        name = str(largest.path).rpartition("/")[2]
        codec = UNSPLITTABLE[name.rpartition(".")[2]]
        more = f" The same goes for {plural(len(whole) - 1, 'more file')}." if len(whole) > 1 else ""
        yield Finding(
            f"{'An' if codec in ('xz', 'LZ4') else 'A'} {codec} file forced one map",
            f"{name} was not split, so one task read all {size(largest.length)} of it.{more} "
            f"To share the work, set {SPLIT_COMPRESSED} to true, or use several files or bzip2.",
        )


def _idle_combiner(record: Record) -> Iterator[Finding]:
    maps = record.counted("map")
    taken = sum(attempt.value(TaskCounter.COMBINE_INPUT_RECORDS) for attempt in maps)
    given = sum(attempt.value(TaskCounter.COMBINE_OUTPUT_RECORDS) for attempt in maps)
    if record.summary.state == "SUCCEEDED" and taken >= MIN_COMBINED and given > 0.95 * taken:
        yield Finding(
            "The combiner saved almost nothing",
            f"It took {taken:,} records and gave back {given:,}: keys seldom repeat within one map. "
            "The job may be quicker without it.",
        )


def _retries(record: Record) -> Iterator[Finding]:
    failed = [attempt for attempt in record.attempts.values() if attempt.state == "FAILED"]
    if failed and record.summary.state == "SUCCEEDED":
        yield Finding(
            f"{plural(len(failed), 'attempt')} failed on the way",
            f"That cost {duration(sum(attempt.seconds for attempt in failed))} of work. "
            "A failed attempt adds nothing to the output or to the counters.",
        )
