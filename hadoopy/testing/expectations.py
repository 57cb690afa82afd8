"""Says how a run's output and counters differ from what a test expected."""

from collections.abc import Sequence
from typing import Any

from hadoopy.core.counter_names import STOCK_GROUPS
from hadoopy.core.counters import Counters
from hadoopy.testing.pairs import Pair, plain

_MOST_LINES = 20


def output_problems(expected: Sequence[Pair], actual: Sequence[Pair], order_matters: bool) -> list[str]:
    if list(expected) == list(actual):
        return []
    missing, unexpected = _unmatched(expected, actual)
    if missing or unexpected:
        return _shortened(_mismatches(missing, unexpected))
    if not order_matters:
        return []
    place = next(place for place, pair in enumerate(expected) if pair != actual[place])
    return [
        f"the right records in another order: output {place} is {actual[place]!r}, not {expected[place]!r}. "
        "runTest(False) accepts any order"
    ]


def counter_problems(expected: Sequence[tuple[tuple[Any, ...], int]], actual: Counters, strict: bool) -> list[str]:
    """Each expectation is `findCounter`'s arguments and a value. `strict` also finds the user's other counters."""
    named = [(name, actual.findCounter(*name), value) for name, value in expected]
    problems = [
        f"the counter {'/'.join(map(str, name))} is {counter.getValue()}, not {value}"
        for name, counter, value in named
        if counter.getValue() != value
    ]
    return problems + [
        f"unexpected counter {group.getName()}/{counter.getName()}"
        for group in actual
        for counter in group
        if strict and group.getName() not in STOCK_GROUPS and not any(counter is each for _, each, _ in named)
    ]


def listing(title: str, pairs: Sequence[Pair]) -> list[str]:
    return [
        f"{title}:" if pairs else f"{title}: nothing",
        *(f"  {line}" for line in _shortened(list(map(repr, pairs)))),
    ]


def _unmatched(expected: Sequence[Pair], actual: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    missing, left = [], list(actual)
    for pair in expected:
        try:
            left.remove(pair)
        except ValueError:
            missing.append(pair)
    return missing, left


def _mismatches(missing: list[Pair], unexpected: list[Pair]) -> list[str]:
    lines = []
    for pair in missing:
        twin = next((other for other in unexpected if plain(other[0]) == plain(pair[0])), None)
        if twin is None:
            lines.append(f"missing {pair!r}")
        else:
            unexpected.remove(twin)
            lines.append(f"expected {pair!r} but got {twin!r}")
    return [*lines, *(f"unexpected {pair!r}" for pair in unexpected)]


def _shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES:,} more"]
