"""Values spread evenly between a column's least and greatest. They decide only how even the splits are."""

import math
import os
import string
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

Ordered = TypeVar("Ordered", int, date)

# How many characters after their common start tell two texts' distance.
_TEXT_PLACES = 4


def cut_points(low: Any, high: Any, count: int) -> Sequence[object]:
    """Up to `count - 1` rising values. There are none for a type that has no distance, or an endless range."""
    if isinstance(low, str) and isinstance(high, str):
        return _between_texts(low, high, count)
    if type(low) is int and type(high) is int:
        return _between_integers(low, high, count)
    if _are_a_finite_way_apart(low, high):
        return _rising(low, [low + (high - low) / count * step for step in range(1, count)])
    return []


def _are_a_finite_way_apart(low: Any, high: Any) -> bool:
    types = {type(low), type(high)}
    if types <= {int, float} or types <= {int, Decimal}:
        return math.isfinite(float(high) - float(low))
    return len(types) == 1 and isinstance(low, date)


def _rising(low: Ordered, points: list[Ordered]) -> list[Ordered]:
    return sorted({point for point in points if point > low})


def _between_integers(low: int, high: int, count: int) -> list[int]:
    return _rising(low, [low + (high - low + 1) * step // count for step in range(1, count)])


def _between_texts(low: str, high: str, count: int) -> list[str]:
    """Reads the texts as numbers, whose digits are the kinds of character that occur in them."""
    prefix = os.path.commonprefix([low, high])
    ends = [text[len(prefix) :][:_TEXT_PLACES] for text in (low, high)]
    seen = set("".join(ends))
    kinds = (kind for kind in (string.digits, string.ascii_lowercase, string.ascii_uppercase) if seen & set(kind))
    digits = sorted(seen.union(*kinds))
    if not digits:
        return []
    weights = [len(digits) ** place for place in reversed(range(_TEXT_PLACES))]
    first, last = sorted(sum(digits.index(c) * weight for c, weight in zip(end, weights, strict=False)) for end in ends)
    numbers = _between_integers(first, last, count)
    return [prefix + "".join(digits[number // weight % len(digits)] for weight in weights) for number in numbers]
