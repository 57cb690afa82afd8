"""Guesses the order that a user's comparator gives, as fields of the serialized key.

The comparator is asked only about keys that the job wrote. The guess just arranges keys before the comparator sorts
them, so a wrong one costs time and nothing else.
"""

import collections
import itertools
from collections.abc import Callable, Iterator

from hadoopy.core.shuffle._keys import Ordering
from hadoopy.io.writables._order import FieldOrder, trace_kinds

MAX_FIELDS = 16
PAIRS_PER_FIELD = 24
# A field that is wrong about more of its pairs than this would arrange too little to be worth a sort.
MOST_WRONG = 0.1

Pair = tuple[bytes, bytes]
Rank = Callable[[bytes], bytes]


def guess_order(samples: list[list[bytes]], ordering: Ordering) -> FieldOrder | None:
    """Finds the field that is compared first, then the one that orders the keys which tie on it, and so on.

    There is a sample for each partition, since a sort never compares keys of different ones.
    """
    try:
        kinds = trace_kinds(ordering.keys.loads(samples[0][0])) or []
        ties = _split_ties(samples, FieldOrder(kinds, []).sort_key)
    except Exception:
        return None  # The keys differ in their fields, or one that has been read cannot write itself again.
    if len(kinds) > MAX_FIELDS:
        return None
    ranks = {index: FieldOrder(kinds, [(index, False)]).sort_key for index in range(len(kinds))}
    criteria = []
    while criterion := _leading_field(ties, ranks, ordering):
        criteria.append(criterion)
        ties = _split_ties(ties, ranks.pop(criterion[0]))
    return FieldOrder(kinds, criteria) if criteria else None


def _split_ties(ties: list[list[bytes]], rank: Rank) -> list[list[bytes]]:
    """The groups of keys that still tie once `rank` counts too."""
    groups = collections.defaultdict(list)
    for number, keys in enumerate(ties):
        for key in keys:
            groups[number, rank(key)].append(key)
    return [keys for keys in groups.values() if len(keys) > 1]


def _pairs_that_differ(ties: list[list[bytes]], rank: Rank) -> Iterator[Pair]:
    pairs = (pair for keys in ties for pair in itertools.pairwise(keys) if rank(pair[0]) != rank(pair[1]))
    return itertools.islice(pairs, PAIRS_PER_FIELD)


def _leading_field(ties: list[list[bytes]], ranks: dict[int, Rank], ordering: Ordering) -> tuple[int, bool] | None:
    """The field that best foretells the comparator's answers where it differs, and whether it descends."""
    pairs = dict.fromkeys(pair for rank in ranks.values() for pair in _pairs_that_differ(ties, rank))
    answers = {pair: ordering.compare_serialized(*pair) for pair in pairs}
    scores = []
    for index, rank in ranks.items():
        # 1 where the comparator goes with the field, -1 where it goes against it, and 0 where it ignores it.
        votes = [answer if rank(a) > rank(b) else -answer for (a, b), answer in answers.items() if rank(a) != rank(b)]
        for sign in (1, -1) if votes else ():
            scores.append((1 - votes.count(sign) / len(votes), index, sign < 0))
    wrong, index, descending = min(scores, default=(1, 0, False))
    return (index, descending) if wrong <= MOST_WRONG else None
