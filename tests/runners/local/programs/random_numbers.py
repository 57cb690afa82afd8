"""With no seed each task draws its own numbers, and with one each draws the same."""

import random
from random import seed

import numpy as np

early, early_seeded = random.Random(), random.Random("a word")
early.random(), [early_seeded.random() for _ in range(100_000)]

from kit import answers  # noqa: E402

DRAWS = {
    "random": random.random,
    "numpy": np.random.normal,
    "Random()": early.random,
    "default_rng()": np.random.default_rng().random,
    "RandomState()": np.random.RandomState().rand,
    "seeded Random": early_seeded.random,
    "seeded default_rng": np.random.default_rng(1).random,
    "seeded with 128 bits": np.random.default_rng(0x8C3C010CB4754C905776BDAC5EE7501F).random,
    "seeded RandomState": np.random.RandomState(1).rand,
}


def drawn_alike():
    tasks = [eval(answer) for answer in answers(lambda _: [float(draw()) for draw in DRAWS.values()], tasks=3)]
    kinds = {name: len(set(numbers)) for name, numbers in zip(DRAWS, zip(*tasks, strict=True), strict=True)}
    assert set(kinds.values()) == {1, 3}, kinds
    return {name for name, count in kinds.items() if count == 1}


seeded = {name for name in DRAWS if name.startswith("seeded")}
random.random(), np.random.normal()
assert drawn_alike() == seeded
seed(7), np.random.seed(7), random.random(), np.random.normal()
assert drawn_alike() == seeded | {"random", "numpy"}
seed(None), np.random.seed(None)
assert drawn_alike() == seeded
