"""The 0.20 names of settings. A Configuration stores each value under today's name, and answers to both."""

import os
from collections.abc import Sequence

NEW_NAMES: dict[str, tuple[str, ...]] = {}
OLD_NAMES: dict[str, tuple[str, ...]] = {}


def add_old_name(old: str, new_names: Sequence[str]) -> None:
    """Makes `old` another name for each of `new_names`. The first meaning given to an old name stays."""
    if old not in NEW_NAMES:
        NEW_NAMES[old] = tuple(new_names)
        for new in new_names:
            OLD_NAMES[new] = (*old_names(new), old)


def old_names(name: str) -> tuple[str, ...]:
    """The earlier names of a setting, such as `map.input.file` for `mapreduce.map.input.file`."""
    return OLD_NAMES.get(name, ())


def current_names(name: str) -> tuple[str, ...]:
    """The names under which a setting is stored."""
    return NEW_NAMES.get(name) or (name,)


def _read_table() -> None:
    with open(os.path.join(os.path.dirname(__file__), "old_names.tsv"), encoding="ascii") as table:
        for row in table:
            old, *new_names = row.split()
            add_old_name(old, new_names)


_read_table()
