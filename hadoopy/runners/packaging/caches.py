"""A function under `functools.cache` or `lru_cache`, with the answers that it has already given the program."""

import contextlib
import functools
import gc
from collections.abc import Callable

import cloudpickle

from hadoopy.runners.packaging.definitions import SCALARS, Reduced

Cached = functools._lru_cache_wrapper
_Entry = tuple[tuple[object, ...], dict[str, object], object]


def reduce_cached(cached: "Cached[object]") -> Reduced:
    # A connection that the program has opened stays behind, and so each task opens its own.
    entries = [entry for entry in _entries(cached) if type(entry[2]) in SCALARS or _can_pickle(entry[2])]
    if not entries:
        return _decorated, (cached.__wrapped__, cached.cache_parameters())
    return _empty, (cached.__wrapped__, cached.cache_parameters()), entries, None, None, _fill


def _entries(cached: "Cached[object]") -> list[_Entry]:
    """They show only to the garbage collector: a bounded cache's keys and answers in turn, and then its table."""
    held, size = gc.get_referents(cached)[1:], cached.cache_info().currsize
    if cached.cache_parameters()["maxsize"] is None:
        pairs = list(next(each for each in held if type(each) is dict and each is not vars(cached)).items())
    else:
        pairs = list(zip(held[: 3 * size : 3], held[1 : 3 * size : 3], strict=True))
    mark = [each for each in held if type(each) is object][-1]
    return [(*_arguments(key, mark, cached.cache_parameters()["typed"]), answer) for key, answer in pairs]


def _arguments(key: object, mark: object, typed: bool) -> tuple[tuple[object, ...], dict[str, object]]:
    """A key has the arguments, then `mark` and each keyword with its value, and then the types of them all."""
    if not isinstance(key, tuple):
        return (key,), {}
    count = next((place for place, each in enumerate(key) if each is mark), len(key) // (1 + typed))
    named = (len(key) - count * (1 + typed)) // (2 + typed)
    keywords = key[count + 1 : count + 1 + 2 * named]
    return key[:count], dict(zip(keywords[::2], keywords[1::2], strict=True))


def _can_pickle(value: object) -> bool:
    with contextlib.suppress(Exception):
        return bool(cloudpickle.dumps(value, buffer_callback=lambda buffer: False))
    return False


def _decorated(function: Callable[..., object], parameters: dict[str, bool]) -> "Cached[object]":
    return functools.lru_cache(**parameters)(function)


def _empty(function: Callable[..., object], parameters: dict[str, bool]) -> "Cached[object]":
    known: list[object] = []

    def answer(*arguments: object, **keywords: object) -> object:
        return known.pop() if known else function(*arguments, **keywords)

    cached = _decorated(answer, parameters)
    functools.update_wrapper(cached, function)
    vars(cached)["_known"] = known
    return cached


def _fill(cached: "Cached[object]", entries: list[_Entry]) -> None:
    known = vars(cached)["_known"]
    for arguments, keywords, answer in entries:
        known[:] = [answer]
        cached(*arguments, **keywords)
    known.clear()
