"""Turns the traces of a job's tasks into rows, each tied to the rows that it came from."""

import collections
from collections.abc import Iterable, Iterator, Sequence

import attrs

from hadoopy.core.splits import Split
from hadoopy.explain.lineage import tie_by_text
from hadoopy.explain.story import LONGEST_TEXT, Listing, Row
from hadoopy.explain.taps import Seen, Trace

# Rows that wait for the next stage to ask for them, by their bytes. Equal records keep their order.
Waiting = dict[tuple[bytes, bytes], collections.deque[Row]]


@attrs.define
class TaskRun:
    """A task and its rows at each stage. `number` is the one that it has in the whole job."""

    number: int
    trace: Trace
    started: bool
    succeeded: bool
    files: list[Listing]
    split: Split | None = None
    read: list[Row] = attrs.Factory(list)
    written: list[Row] = attrs.Factory(list)
    partitioned: list[tuple[int, Row]] = attrs.Factory(list)
    sorted: list[tuple[int, Row]] = attrs.Factory(list)
    groups: list[Row] = attrs.Factory(list)
    combined: list[Row] = attrs.Factory(list)


def follow_map(run: TaskRun, sent: dict[int, Waiting], has_combiner: bool) -> None:
    """Adds what leaves the map to `sent`, by partition."""
    trace = run.trace
    run.read = [Row(seen.key, seen.value) for seen in trace.read]
    run.written = _made_from(trace.written, run.read, by_key=False)
    written: Waiting = collections.defaultdict(collections.deque)
    for seen, row in zip(trace.written, run.written, strict=True):
        written[seen.data].append(row)
    placed: dict[Row, tuple[int, Row]] = {}
    groups = []
    for group in trace.groups:
        for seen in group:
            routed = Row(seen.key, seen.value, tuple(_taken(written, seen)))
            placed |= dict.fromkeys(routed.sources, (seen.partition, routed))
            run.sorted.append((seen.partition, Row(seen.key, seen.value, (routed,))))
        groups.append(_group(group, [(row,) for _, row in run.sorted[-len(group) :]]))
    run.partitioned = [placed[row] for row in run.written if row in placed]
    run.groups = [row for group in groups for row in group]
    run.combined = _made_from(trace.combined, [group[0] for group in groups], by_key=True)
    records = trace.combined if has_combiner else [seen for group in trace.groups for seen in group]
    for seen, row in zip(records, run.combined if has_combiner else [row for _, row in run.sorted], strict=True):
        sent[seen.partition][seen.data].append(row)
    _tie_files(run, run.read)


def follow_reduce(run: TaskRun, sent: Waiting) -> None:
    groups = [_group(group, [tuple(_taken(sent, seen)) for seen in group]) for group in run.trace.groups]
    run.groups = [row for group in groups for row in group]
    run.written = _made_from(run.trace.written, heads := [group[0] for group in groups], by_key=True)
    _tie_files(run, heads)


def _taken(waiting: Waiting, seen: Seen) -> list[Row]:
    return [rows.popleft()] if (rows := waiting.get(seen.data)) else []


def _made_from(records: Sequence[Seen], sources: Sequence[Row], by_key: bool) -> list[Row]:
    rows = [
        Row(seen.key, seen.value, () if seen.source is None else tuple(sources[seen.source : seen.source + 1]))
        for seen in records
    ]
    tie_by_text(rows, sources, by_key)
    return rows


def _group(records: Sequence[Seen], sources: Sequence[tuple[Row, ...]]) -> list[Row]:
    """A key with its values and, where the keys differ as in a secondary sort, each record after that."""
    values = list(_while_short(seen.value for seen in records))
    values += [f"… {len(records) - len(values):,} more"] * (len(values) < len(records))
    members = [Row(seen.key, seen.value, own, is_member=True) for seen, own in zip(records, sources, strict=True)]
    if len({seen.key for seen in records}) == 1:
        members = []
    own = tuple(members) or tuple(row for rows in sources for row in rows)
    return [Row(records[0].key, f"[{', '.join(values)}]", own), *members]


def _while_short(texts: Iterable[str]) -> Iterator[str]:
    length = 0
    for text in texts:
        yield text
        if (length := length + len(text) + 2) > LONGEST_TEXT:
            return


def _tie_files(run: TaskRun, inputs: Sequence[Row]) -> None:
    """A file with a line for each record has them in order. A side file may hold what never passed the tap."""
    for file in run.files:
        below_header = file.rows[".csv" in file.label :]
        if len(below_header) == len(run.written) and file.label.startswith("part-"):
            for row, source in zip(below_header, run.written, strict=True):
                row.sources = (source,)
        else:
            tie_by_text(file.rows, run.written or inputs, by_key=bool(run.written) or run.split is None)
