"""The three ways to sample the keys of a job's input."""

import contextlib
import itertools
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.protocol import Input
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.splits import Split
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.java.object_model import Parameterized
from hadoopy.library._relay import Copier


class Sampler(Parameterized):
    """Picks keys from a job's input."""

    def getSample(self, inf: Input, job: JobOrConf, /) -> list[Any]:
        """Some of the keys that the input format `inf` reads for `job`."""
        raise NotImplementedError(f"{type(self).__name__} needs a getSample method")


class _Input:
    def __init__(self, input_format: Input, conf: Configuration) -> None:
        self._format = input_format
        self._conf = conf
        self.splits = list(input_format._plan_splits(JobScope(conf)))
        # A user's reader may hand over one object again and again.
        self.keep = Copier(conf).copy

    def keys(self, split: Split) -> Iterator[object]:
        task = Task(self._conf, TaskAttemptID(), split)
        with contextlib.closing(self._format._open_source(split, task)) as source:
            while source.pull():
                yield source.key

    def some_splits(self, most: int) -> Sequence[Split]:
        """The first ones, or with a format of the old API, evenly spaced ones."""
        count = min(most, len(self.splits))
        step = len(self.splits) // count if count and hasattr(self._format, "getRecordReader") else 1
        return self.splits[::step][:count]


class SplitSampler(Sampler):
    """Takes the first keys of each split. It is the quickest, and suits input that is in random order."""

    def __init__(self, numSamples: int, maxSplitsSampled: int = sys.maxsize) -> None:
        self.numSamples = numSamples
        self.maxSplitsSampled = maxSplitsSampled

    def getSample(self, inf: Input, job: JobOrConf, /) -> list[Any]:
        source = _Input(inf, conf_of(job))
        splits = source.some_splits(self.maxSplitsSampled)
        samples: list[object] = []
        for number, split in enumerate(splits, 1):
            wanted = number * (self.numSamples // len(splits)) - len(samples)
            samples += map(source.keep, itertools.islice(source.keys(split), max(wanted, 1)))
        return samples


class IntervalSampler(Sampler):
    """Takes the share `freq` of the keys, at even intervals. It suits input that is already sorted."""

    def __init__(self, freq: float, maxSplitsSampled: int = sys.maxsize) -> None:
        self.freq = freq
        self.maxSplitsSampled = maxSplitsSampled

    def getSample(self, inf: Input, job: JobOrConf, /) -> list[Any]:
        source = _Input(inf, conf_of(job))
        keys = itertools.chain.from_iterable(map(source.keys, source.some_splits(self.maxSplitsSampled)))
        samples: list[object] = []
        for seen, key in enumerate(keys, 1):
            if len(samples) / seen < self.freq:
                samples.append(source.keep(key))
        return samples


class RandomSampler(Sampler):
    """Takes each key with the chance `freq`, and keeps a random `numSamples` of those. It suits any input.

    It reads more than `maxSplitsSampled` splits while it is short of samples. The same input gives the same sample.
    """

    def __init__(self, freq: float, numSamples: int, maxSplitsSampled: int = sys.maxsize) -> None:
        self.freq = freq
        self.numSamples = numSamples
        self.maxSplitsSampled = maxSplitsSampled

    def getSample(self, inf: Input, job: JobOrConf, /) -> list[Any]:
        import random

        source, chance = _Input(inf, conf_of(job)), random.Random(0)
        chance.shuffle(source.splits)
        samples: list[object] = []
        taken = 0
        for number, split in enumerate(source.splits):
            if number >= self.maxSplitsSampled and len(samples) >= self.numSamples:
                break
            for key in source.keys(split):
                if chance.random() < self.freq:
                    taken += 1
                    if taken <= self.numSamples:
                        samples.append(source.keep(key))
                    elif (place := chance.randrange(taken)) < self.numSamples:
                        samples[place] = source.keep(key)
        return samples
