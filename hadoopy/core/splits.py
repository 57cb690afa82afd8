"""What the engine knows of a split: its size, perhaps its place in a file, and its turn among the job's tasks."""

from collections.abc import Iterable
from typing import Protocol, TypeGuard

from hadoopy.fs import Path


class Split(Protocol):
    """The share of the input that one map task reads. Only its input format knows more of it."""

    def getLength(self) -> int: ...


class OneFileSplit(Split, Protocol):
    """A range of one file's bytes."""

    def getPath(self) -> Path: ...

    def getStart(self) -> int: ...


def is_of_one_file(split: object) -> TypeGuard[OneFileSplit]:
    return hasattr(split, "getStart") and hasattr(split, "getPath")


def in_task_order(splits: Iterable[Split]) -> tuple[Split, ...]:
    """Largest first, so that no long task starts last; ties go by path, then offset."""

    def rank(split: Split) -> tuple[int, str, int]:
        place = (str(split.getPath()), split.getStart()) if is_of_one_file(split) else ("", 0)
        return -split.getLength(), *place

    return tuple(sorted(splits, key=rank))
