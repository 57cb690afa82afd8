"""Total order: the file of split points, and the partitioner that reads it."""

import bisect
import functools
import itertools
import math
import os
from collections.abc import Iterable
from typing import Any, Generic

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import JobOrConf, conf_of, qualify
from hadoopy.fs import Path
from hadoopy.fs.path import AnyPath
from hadoopy.io import NullWritable, SequenceFile, Text
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables.comparators import comparison_of
from hadoopy.java.floats import to_float32
from hadoopy.java.object_model import Parameterized
from hadoopy.library._ranges import RangeRouter

# Metadata of a partition file whose sample had too few different keys: the number of reducers that it was made for.
_MADE_FOR = "hadoopy.reducers"
_WRONG_CLASS = (
    "A split point is a {got}, but the job's map output keys are {declared}. "
    "Samples come from the input format's keys, so the mapper must leave keys as they are."
)


class ShuffleOrder:
    """The order in which a job sorts its map output keys."""

    def __init__(self, conf: Configuration) -> None:
        self.keys = Serializer(settings.map_output_key_class(conf), conf, _WRONG_CLASS)
        self._kind, how = comparison_of(settings.configured_comparator(conf), self.keys)
        self.native = how if self._kind == "native" else None
        compare = (lambda a, b: how(a, 0, len(a), b, 0, len(b))) if self._kind == "bytes" else how
        self._ranked = self.native.sort_key if self.native else functools.cmp_to_key(compare)

    def rank(self, key: object) -> Any:
        """Something that sorts, in Python, as `key` does in the job."""
        return self._ranked(self.keys.coerce(key) if self._kind == "objects" else self.keys.dumps(key))


def choose_points(samples: Iterable[K], partitions: int, order: ShuffleOrder) -> list[K]:
    """Up to `partitions - 1` different keys, in order, that cut the samples as evenly as their repeats allow."""
    runs = [list(run) for _, run in itertools.groupby(sorted(samples, key=order.rank), order.rank)]
    if len(runs) < partitions:
        return [run[0] for run in runs]
    ends = list(itertools.accumulate(map(len, runs)))
    # In 32 bits and rounding halves up, so that the same sample gives Hadoop's points.
    step = to_float32(to_float32(ends[-1]) / partitions)
    chosen = [-1]
    for number in range(1, partitions):
        even = bisect.bisect_right(ends, math.floor(to_float32(step * number) + 0.5))
        chosen.append(min(max(even, chosen[-1] + 1), len(runs) - partitions + number))
    return [runs[index][0] for index in chosen[1:]]


def write_partition_file(conf: Configuration, samples: Iterable[object]) -> None:
    """Writes the job's partition file, replacing any that is there."""
    order, partitions = ShuffleOrder(conf), max(settings.reduces(conf), 1)
    points = choose_points(samples, partitions, order)
    metadata = SequenceFile.Metadata()
    if len(points) < partitions - 1:
        metadata.set(Text(_MADE_FOR), Text(str(partitions)))
    options = SequenceFile.Writer
    with SequenceFile.createWriter(
        conf,
        options.file(qualify(TotalOrderPartitioning.getPartitionFile(conf), conf)),
        options.keyClass(order.keys.writable_class),
        options.valueClass(NullWritable),
        options.metadata(metadata),
    ) as writer:
        for point in points:
            writer.append(point, NullWritable.get())


def _find_partition_file(conf: Configuration) -> Path:
    name = TotalOrderPartitioning.getPartitionFile(conf)
    links = conf.getRaw(cache.LINKS)
    if links and name in os.listdir(links):
        return Path("file:" + os.path.join(links, name))
    path = qualify(name, conf)
    if not path.getFileSystem(conf).exists(path):
        raise ValueError(
            f"Can't read partitions file {path}: it does not exist. "
            "Call InputSampler.writePartitionFile(job, sampler) before submitting the job."
        )
    return path


def _read_ranks(conf: Configuration, order: ShuffleOrder) -> list[Any]:
    path, partitions = _find_partition_file(conf), settings.reduces(conf)
    with SequenceFile.Reader(conf, SequenceFile.Reader.file(path)) as reader:
        ranks = [order.rank(key) for key, _ in reader]
        made_for = int(str(reader.getMetadata().get(Text(_MADE_FOR)) or len(ranks) + 1))
    if made_for != partitions:
        raise ValueError(
            f"Wrong number of partitions in keyset: {path} is for {made_for} reducers, and the job has {partitions}. "
            "Set the number of reducers before writing the file."
        )
    if not all(a < b for a, b in itertools.pairwise(ranks)):
        raise ValueError(f"Split points are out of order in {path}: each must sort after the one before it")
    return ranks


class TotalOrderPartitioning(Parameterized, Generic[K, V]):
    DEFAULT_PATH = "_partition.lst"
    PARTITIONER_PATH = "mapreduce.totalorderpartitioner.path"
    MAX_TRIE_DEPTH = "mapreduce.totalorderpartitioner.trie.maxdepth"
    NATURAL_ORDER = "mapreduce.totalorderpartitioner.naturalorder"
    _conf: Any = None

    @classmethod
    def setPartitionFile(cls, conf: JobOrConf, p: AnyPath) -> None:
        """Names the SequenceFile of split points: one key fewer than there are reducers, in order."""
        conf_of(conf).set(cls.PARTITIONER_PATH, str(Path(p)))

    @classmethod
    def getPartitionFile(cls, conf: JobOrConf) -> str:
        return conf_of(conf).get(cls.PARTITIONER_PATH, cls.DEFAULT_PATH)

    def setConf(self, conf: Configuration) -> None:
        """Reads the partition file."""
        self._conf = conf
        self._order = ShuffleOrder(conf)
        self._ranks = _read_ranks(conf, self._order)

    def getConf(self) -> Configuration:
        return self._conf

    def getPartition(self, key: K, value: V, numPartitions: int, /) -> int:
        """The number of split points that do not sort after `key`."""
        return bisect.bisect_right(self._ranks, self._order.rank(key))

    def _router(self, partitions: int, keys: Serializer) -> RangeRouter | None:
        return RangeRouter(self._order.native, self._ranks) if self._order.native else None
