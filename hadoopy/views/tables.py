"""The rows of a long table that the reader asked for in the page's address."""

import math
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar
from urllib.parse import urlencode

import attrs

from hadoopy.history.records import Attempt, Record, Summary

T = TypeVar("T")

PAGE_SIZE = 50


@attrs.frozen
class Table(Generic[T]):
    """One page of the chosen rows. `counts` says how many rows each filter would give."""

    rows: list[T]
    counts: dict[str, int]
    find: str
    show: str
    order: str
    page: int
    pages: int

    def link(self, **changes: object) -> str:
        return "?" + urlencode({"find": self.find, "show": self.show, "order": self.order} | changes)


def _table(
    rows: Sequence[T],
    query: Mapping[str, str],
    has_word: Callable[[T, str], bool],
    filters: Mapping[str, Callable[[T], bool]],
    orders: Mapping[str, Callable[[T], tuple[float, ...]]],
) -> Table[T]:
    find, asked = query.get("find", "").strip(), query.get("page", "")[:9]
    show, order = _choice(query.get("show", ""), filters), _choice(query.get("order", ""), orders)
    found = [row for row in rows if all(has_word(row, word) for word in find.casefold().split())]
    chosen = sorted(filter(filters[show], found), key=orders[order])
    pages = max(math.ceil(len(chosen) / PAGE_SIZE), 1)
    page = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
    counts = {name: sum(map(keep, found)) for name, keep in filters.items()}
    return Table(chosen[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], counts, find, show, order, page, pages)


def _choice(asked: str, choices: Iterable[str]) -> str:
    return asked if asked in choices else next(iter(choices))


def _in_state(state: str) -> Callable[[Summary | Attempt], bool]:
    return lambda row: row.state.lower() == state


_BY_STATE = {state: _in_state(state) for state in ("running", "succeeded", "failed", "killed", "died")}


def jobs_table(jobs: Sequence[Summary], query: Mapping[str, str]) -> Table[Summary]:
    return _table(
        jobs,
        query,
        lambda job, word: word in f"{job.name} {job.state}".casefold() or len(word) > 3 and word in job.id,
        {"all": lambda job: True, **_BY_STATE},
        {
            "newest": lambda job: (-job.started,),
            "oldest": lambda job: (job.started,),
            "slowest": lambda job: (-job.seconds,),
            "quickest": lambda job: (job.seconds,),
        },
    )


def attempts_table(record: Record, inputs: Sequence[str], query: Mapping[str, str]) -> Table[Attempt]:
    def has_word(attempt: Attempt, word: str) -> bool:
        name = inputs[attempt.task].casefold() if record.split_of(attempt) else ""
        if re.fullmatch(r"\d{1,9}", word):
            # Task 7 is not to be lost among the files 17.txt and 70.txt.
            return int(word) == attempt.task or word in re.findall(r"\d+", name)
        is_id = "_" in word and word.removeprefix("task") in record.attempt_id(attempt)
        return is_id or word in name or word in (attempt.kind, attempt.state.lower()) or _is_path(record, attempt, word)

    return _table(
        list(record.attempts.values()),
        query,
        has_word,
        {
            "all": lambda attempt: True,
            "maps": lambda attempt: attempt.kind == "map",
            "reduces": lambda attempt: attempt.kind == "reduce",
            **_BY_STATE,
            "with logs": lambda attempt: bool(attempt.logs),
        },
        {
            "task": lambda attempt: (attempt.kind == "reduce", attempt.task, attempt.number),
            "slowest": lambda attempt: (-attempt.seconds,),
            "quickest": lambda attempt: (attempt.seconds,),
        },
    )


def _is_path(record: Record, attempt: Attempt, word: str) -> bool:
    split = record.split_of(attempt)
    return split is not None and "/" in word and word in split.description.casefold()


def input_names(record: Record) -> list[str]:
    """What each map reads. A file goes by its path below the folder that all the files share."""
    folders = [posixpath.dirname(split.path) + "/" for split in record.splits if split.path]
    shared = posixpath.commonprefix(folders).rfind("/") + 1
    return [split.path[shared:] if split.path else split.description for split in record.splits]
