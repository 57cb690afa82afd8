"""Finds out whether a job's answer depends on what Hadoop leaves open: how often it combines, and the order of values.

The map output is replayed through the job's own sort, combiner and reducer, each step in a process of its own.
"""

import itertools
import os
import random
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import attrs

from hadoopy.core.attempts import describe
from hadoopy.testing.answers import Answer, Tolerance, difference
from hadoopy.testing.bench import Bench, Record
from hadoopy.testing.isolation import isolated
from hadoopy.testing.pairs import text_of

T = TypeVar("T")
Maps = Sequence[Sequence[Record]]
Trial = tuple[str, Callable[[], Answer]]

SEED = 0
MAX_PARTITIONS = 8
_STEP_SECONDS = 60
# A job that leaves its answer to chance must not be blamed on its combiner.
_CONFIRMATIONS = 3
_DATABASE_URL = "mapreduce.jdbc.url"
_LONGEST_TEXT = 200


class CombinerError(AssertionError):
    """A job's answer depends on how often its combiner runs."""


class ValueOrderWarning(UserWarning):
    """A job's answer depends on the order of one key's values."""


@attrs.frozen
class Finding:
    """`outcomes` holds two ways to run the job, each with what came of it."""

    title: str
    outcomes: tuple[tuple[str, str], ...]
    advice: str

    def __str__(self) -> str:
        return "\n".join([self.title, *(f"  {way}: {outcome}" for way, outcome in self.outcomes), self.advice])


@attrs.frozen
class Verdict:
    combiner: Finding | None = None
    order: Finding | None = None
    # Why the check could say nothing, if so.
    obstacle: str = ""


class _StepFailed(Exception):
    """User code failed in a replay."""


def check_job(bench: Bench, maps: Callable[[], Maps], scrub: Callable[[str], str] = str) -> Verdict:
    """`maps` gives each map's output, sorted and not combined. `scrub` sees all text that goes into the verdict."""
    try:
        return _Check(bench, maps, scrub).verdict()
    except _StepFailed as failure:
        return Verdict(obstacle=scrub(f"replaying the map output failed: {failure}"))


class _Check:
    def __init__(self, bench: Bench, maps: Callable[[], Maps], scrub: Callable[[str], str]) -> None:
        self._bench, self._scrub = bench, scrub
        self._random = random.Random(SEED)
        every_map = self._step(maps)
        self._partitions = sorted({record.partition for each in every_map for record in each})[:MAX_PARTITIONS]
        self._maps = [[record for record in each if record.partition in self._partitions] for each in every_map]
        self._records = list(itertools.chain.from_iterable(self._maps))
        self._groups, self._tolerance = self._step(self._survey)

    def _survey(self) -> tuple[list[list[Record]], Tolerance]:
        groups = self._bench.groups(self._bench.sort_again(self._records, combine=False))
        values = self._bench.shuffle().values
        return groups, Tolerance.for_values(values.loads(record.value) for record in self._records)

    def verdict(self) -> Verdict:
        has_combiner = self._bench.plan.combiner is not None
        can_reorder = any(len(set(group)) > 1 for group in self._groups)
        if not has_combiner and not can_reorder:
            return Verdict()
        usual = self._combined_once if has_combiner else self._uncombined
        answer = usual()
        combiner = self._combiner_finding(answer) if has_combiner else None
        order = self._order_finding() if can_reorder else None
        if not combiner and not order:
            return Verdict(obstacle="" if answer else "the reducer wrote no records to compare")
        if any(difference(answer, usual(), self._tolerance) for _ in range(_CONFIRMATIONS)):
            return Verdict(obstacle="two runs on the same records gave different answers")
        return Verdict(combiner, order)

    def _combiner_finding(self, usual: Answer) -> Finding | None:
        trials: list[Trial] = [
            ("never combined", self._uncombined),
            ("combined in two rounds", lambda: self._combined_in_pieces(lambda size: size - 1, rounds=1)),
            ("combined several times", lambda: self._combined_in_pieces(self._random.randrange, rounds=2)),
        ]
        return self._first_change(
            "The answer depends on how often the combiner runs.",
            ("combined once in each map", usual),
            trials,
            "Hadoop runs a combiner zero, one or several times, on any share of a key's values. It must write what "
            "the reducer could read in their place: for a mean, a sum and a count.",
        )

    def _order_finding(self) -> Finding | None:
        try:
            usual = self._uncombined()
        except _StepFailed:
            return None  # The combiner's finding says so.
        return self._first_change(
            "The answer depends on the order of a key's values.",
            ("in the order written", usual),
            list(self._other_orders()),
            "hadoopy keeps the order of the maps and of their writes, but Hadoop promises none. If the order "
            "matters, sort the values in the reducer, or use a secondary sort.",
        )

    def _other_orders(self) -> Iterator[Trial]:
        # The job's sort puts back all the order that its keys define, so a secondary sort is not disturbed.
        records = self._records
        yield "in reverse", lambda: self._answer(records[::-1])
        for _ in range(2):
            yield "shuffled", lambda: self._answer(self._random.sample(records, len(records)))

    def _first_change(self, title: str, usual: tuple[str, Answer], trials: list[Trial], advice: str) -> Finding | None:
        for way, run in trials:
            try:
                change = difference(usual[1], run(), self._tolerance)
            except _StepFailed as failure:
                return Finding(title, ((usual[0], "succeeds"), (way, self._scrub(f"fails with {failure}"))), advice)
            if change:
                return Finding(title, ((usual[0], self._text(change.first)), (way, self._text(change.second))), advice)
        return None

    def _text(self, records: Answer) -> str:
        texts = [self._scrub(f"({key}, {value})") for key, value in records]
        return " ".join(text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT) for text in texts) or "no such record"

    def _uncombined(self) -> Answer:
        return self._answer(self._records)

    def _combined_once(self) -> Answer:
        return self._answer([record for each in self._maps for record in self._combine(each)])

    def _combined_in_pieces(self, cut: Callable[[int], int], rounds: int) -> Answer:
        """Cuts each key's values in two, combines the pieces apart, and then together. Their order is kept."""
        cuts = [(group, cut(len(group))) for group in self._groups]
        records = self._combine([record for group, at in cuts for record in group[:at]])
        records += self._combine([record for group, at in cuts for record in group[at:]])
        for _ in range(rounds):
            records = self._combine(records)
        return self._answer(records)

    def _combine(self, records: Sequence[Record]) -> list[Record]:
        return self._step(lambda: self._bench.records(self._bench.sort_again(records, combine=True))) if records else []

    def _answer(self, records: Sequence[Record]) -> Answer:
        def reduce() -> Answer:
            pairs = self._bench.reduce([self._bench.sort_again(records, combine=False)], self._partitions)
            return [(text_of(key), text_of(value)) for key, value in pairs]

        return self._step(reduce)

    def _step(self, work: Callable[[], T]) -> T:
        def attempt() -> tuple[T | None, str]:
            _silence_and_limit()
            self._bench.change_settings(lambda conf: conf.unset(_DATABASE_URL))
            try:
                return work(), ""
            except (Exception, SystemExit) as error:
                return None, describe(error)[0] or type(error).__name__

        try:
            result, failure = isolated(attempt)
        except ChildProcessError as error:
            raise _StepFailed(error) from None
        if result is None:
            raise _StepFailed(failure)
        return result


def _silence_and_limit() -> None:
    """A replay prints nothing, stops at no breakpoint, and cannot hang its caller."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", errors="replace")
    sys.settrace(None)
    sys.breakpointhook = lambda *arguments, **options: None
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(_STEP_SECONDS)
