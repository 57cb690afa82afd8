"""Says in words what slowed a job down."""

from collections.abc import Iterator
from dataclasses import dataclass

from hadoopy.core.counters import TaskCounter
from hadoopy.history.records import Attempt, Record
from hadoopy.history.units import duration, percent, plural, size

# A reducer is skewed when it gets this many times the average of the others.
SKEW = 3
# Below these, chance explains any imbalance and it costs nothing.
MIN_RECORDS = 100
MIN_BYTES = 1024 * 1024
MIN_COMBINED = 10_000

LOCAL_BLOCK_SIZE = 32 * 1024 * 1024
UNSPLITTABLE = {"gz": "gzip", "deflate": "deflate", "snappy": "Snappy", "lz4": "LZ4", "zst": "Zstandard"}


@dataclass(frozen=True)
class Finding:
    title: str
    detail: str


def findings(record: Record) -> list[Finding]:
    return [*_skew(record), *_unsplit(record), *_idle_combiner(record), *_retries(record)]


def _skew(record: Record) -> Iterator[Finding]:
    reduces = [attempt for attempt in record.counted("reduce") if attempt.state == "SUCCEEDED"]
    if len(reduces) < max(record.summary.reduces, 2):
        return
    for key, floor in ((TaskCounter.REDUCE_INPUT_RECORDS, MIN_RECORDS), (TaskCounter.REDUCE_SHUFFLE_BYTES, MIN_BYTES)):
        loads = [attempt.value(key) for attempt in reduces]
        most = max(loads)
        others = (sum(loads) - most) / (len(loads) - 1)
        if most >= max(floor, SKEW * others):
            busiest = reduces[loads.index(most)]
            amount = plural(most, "record") if key is TaskCounter.REDUCE_INPUT_RECORDS else size(most)
            against = f"{most / others:,.1f} times the average of the others" if others else "and the others got none"
            yield Finding(
                f"Reducer {busiest.task} is skewed",
                f"It got {amount}: {percent(most / sum(loads))} of the shuffle, {against}. "
                + _cause_of_skew(busiest, reduces),
            )
            return


def _cause_of_skew(busiest: Attempt, reduces: list[Attempt]) -> str:
    keys = busiest.value(TaskCounter.REDUCE_INPUT_GROUPS)
    others = (sum(attempt.value(TaskCounter.REDUCE_INPUT_GROUPS) for attempt in reduces) - keys) / (len(reduces) - 1)
    if keys > len(reduces) and keys >= SKEW * others:
        return f"It also got most keys ({keys:,}), so check the partitioner and the key's hashCode."
    return (
        f"It has {plural(keys, 'key')}, so a few keys hold most of the values and more reducers will not help. "
        "Use a combiner, or spread those keys by adding a second field to them."
    )


def _unsplit(record: Record) -> Iterator[Finding]:
    """Names a compressed file that is most of the input, or larger than a split."""
    chosen = record.settings.get("mapreduce.input.fileinputformat.split.maxsize", "")
    split_size = min(int(chosen), LOCAL_BLOCK_SIZE) if chosen.isdecimal() else LOCAL_BLOCK_SIZE
    large = min(split_size, sum(split.length for split in record.splits) / 2)
    whole = [s for s in record.splits if s.path and s.path.rpartition(".")[2] in UNSPLITTABLE and s.length > large]
    if whole:
        largest = max(whole, key=lambda split: split.length)
        name = str(largest.path).rpartition("/")[2]
        codec = UNSPLITTABLE[name.rpartition(".")[2]]
        more = f" The same goes for {plural(len(whole) - 1, 'more file')}." if len(whole) > 1 else ""
        yield Finding(
            f"A {codec} file forced one map",
            f"{name} cannot be split, so one task read all {size(largest.length)} of it.{more} "
            "To share the work, use several smaller files, bzip2 or a SequenceFile.",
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
