"""Hadoop's rule for random numbers: with no seed, each task draws its own, and with one, each draws the same."""

import functools
import linecache
import sys
import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from hadoopy.runners.processes._twister import had_seed

if TYPE_CHECKING:
    import random

    import numpy.random

# NumPy takes 128 bits from the system when it has no seed. Fewer than this many come once in four billion times.
_FEWEST_BITS = 97
_FRESH_TWISTER = 0x80000000

# The state at which each generator was last found to have had no seed.
_unseeded: "weakref.WeakKeyDictionary[random.Random, tuple[int, ...]]" = weakref.WeakKeyDictionary()


def generator_classes() -> tuple[type, ...]:
    """Those that are loaded: a program that has no generators need not pay for the import."""
    classes = {"random": "Random", "numpy.random": "BitGenerator"}
    return tuple(getattr(sys.modules[module], name) for module, name in classes.items() if sys.modules.get(module))


def preparations(generators: Iterable[object]) -> list[Callable[[], object]]:
    """What each attempt must call, so that the shared generators and the program's `generators` follow the rule."""
    if "random" not in sys.modules:
        # NumPy may yet be imported by a process that forks attempts.
        return [_numpy_preparation()]
    import random

    shared, names = vars(random)["_inst"], getattr(sys.modules.get("tempfile"), "_name_sequence", None)
    # Python seeds these two anew in every fork.
    own = [each for each in generators if each is not shared and each is not getattr(names, "_rng", None)]
    steps: list[Callable[[], object]] = []
    if _python_had_seed(shared):
        steps.append(functools.partial(random.setstate, shared.getstate()))
    steps.append(_numpy_preparation())
    for each in own:
        if isinstance(each, random.Random):
            if not isinstance(each, random.SystemRandom) and not _python_had_seed(each):
                steps.append(functools.partial(random.Random.seed, each))
        elif isinstance(each, sys.modules["numpy.random"].BitGenerator) and not _numpy_had_seed(each):
            steps.append(functools.partial(_seed_anew, each))
    return steps


def _python_had_seed(generator: "random.Random") -> bool:
    words = sys.modules["random"].Random.getstate(generator)[1]
    # A generator that has drawn nothing is still as it was seeded, so the search can stop at its present state.
    if had_seed(words, words if words[0] == _FRESH_TWISTER else _unseeded.get(generator, ())):
        return True
    _unseeded[generator] = words
    return False


def _numpy_had_seed(generator: "numpy.random.BitGenerator") -> bool:
    entropy = getattr(generator.seed_seq, "entropy", None)
    if entropy is None:
        # The legacy `seed` keeps nothing. Called with None, it leaves a mark until the first draw.
        words = generator.state["state"].get("key", [0])
        return words[0] != _FRESH_TWISTER or had_seed(words, words)
    return not isinstance(entropy, int) or not _FEWEST_BITS <= entropy.bit_length() <= 128 or _is_spelt_out(entropy)


def _is_spelt_out(number: int) -> bool:
    """NumPy's manual advises pasting a seed of 128 bits into the program."""
    from hadoopy.runners.packaging.modules import OwnModules

    files = {*linecache.cache, *OwnModules().source_files()}
    text = "".join([*(line for file in files for line in linecache.getlines(file)), *sys.argv]).replace("_", "").lower()
    return str(number) in text or f"{number:x}" in text


def _seed_anew(generator: "numpy.random.BitGenerator") -> None:
    type(generator).__init__(generator)


def _numpy_preparation() -> Callable[[], None]:
    module = sys.modules.get("numpy.random")
    if module and _numpy_had_seed(module.get_bit_generator()):
        return functools.partial(module.set_state, module.get_state(legacy=False))
    return _seed_numpy_anew


def _seed_numpy_anew() -> None:
    if module := sys.modules.get("numpy.random"):
        _seed_anew(module.get_bit_generator())
        # This forgets a normal deviate that the last draw left over.
        module.set_bit_generator(module.get_bit_generator())
