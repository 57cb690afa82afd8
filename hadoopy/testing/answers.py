"""Compares two runs' output, overlooking the order of the records and the rounding of floating-point sums."""

import collections
import math
import re
from collections.abc import Iterable

import attrs

from hadoopy.io import DoubleWritable
from hadoopy.testing.pairs import text_of

# A run's records as text.
Answer = list[tuple[str, str]]

_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?)")
_DOUBLE_ERROR, _SINGLE_ERROR = 1e-9, 1e-5


@attrs.frozen
class Tolerance:
    relative: float
    absolute: float

    @classmethod
    def for_values(cls, values: Iterable[object]) -> "Tolerance":
        """What adding these values in another order can do. Only doubles are known to hold more than six digits."""
        relative, largest = _DOUBLE_ERROR, 0.0
        for value in values:
            sizes = [abs(float(number)) for number in _NUMBER.findall(text_of(value)) if not _is_whole(number)]
            largest = max([largest, *filter(math.isfinite, sizes)])
            if sizes and not isinstance(value, DoubleWritable):
                relative = _SINGLE_ERROR
        # Terms that cancel leave an error on the scale of the terms, not of their sum.
        return cls(relative, largest * (1e-14 if relative == _DOUBLE_ERROR else 1e-6))

    def allows(self, first: str, second: str) -> bool:
        parts, others = _NUMBER.split(first), _NUMBER.split(second)
        return (
            len(parts) == len(others) and parts[::2] == others[::2] and all(map(self._near, parts[1::2], others[1::2]))
        )

    def _near(self, first: str, second: str) -> bool:
        if first == second or _is_whole(first) and _is_whole(second):
            return first == second
        return math.isclose(float(first), float(second), rel_tol=self.relative, abs_tol=self.absolute)


@attrs.frozen
class Difference:
    """Some of the records that only the one run gave, and some that only the other did."""

    first: Answer
    second: Answer


def difference(first: Answer, second: Answer, tolerance: Tolerance) -> Difference | None:
    counts, other_counts = collections.Counter(first), collections.Counter(second)
    lost, gained = sorted((counts - other_counts).elements()), sorted((other_counts - counts).elements())
    if len(lost) == len(gained):
        unlike = [(old, new) for old, new in zip(lost, gained, strict=True) if not all(map(tolerance.allows, old, new))]
        lost, gained = [old for old, _ in unlike], [new for _, new in unlike]
    if not lost and not gained:
        return None
    key = (lost or gained)[0][0]
    # Where a key was only given more records or fewer, those that both runs share complete the picture.
    return Difference(_with_key(key, lost, first), _with_key(key, gained, second) or gained[:3])


def _with_key(key: str, changed: Answer, whole: Answer) -> Answer:
    return ([record for record in changed if record[0] == key] or [record for record in whole if record[0] == key])[:3]


def _is_whole(number: str) -> bool:
    return number.lstrip("-").isdigit()
