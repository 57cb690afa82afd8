from collections.abc import Sequence

TWISTS: int

def had_seed(words: Sequence[int], unseeded: Sequence[int]) -> bool: ...
