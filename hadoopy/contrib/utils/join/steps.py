"""The mapper that tags records, and the reducer that combines one record from each source."""

import contextlib
import itertools
import logging
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from hadoopy.contrib.utils.join.records import ArrayListBackedIterator, ResetableIterator, TaggedMapOutput
from hadoopy.core import settings
from hadoopy.io import Text
from hadoopy.java.floats import double_to_string
from hadoopy.mapred import JobConf, Mapper, OutputCollector, Reducer, Reporter

MAX_VALUES = "datajoin.maxNumOfValuesPerGroup"


class JobBase(Mapper, Reducer):
    """A step that keeps named totals. They belong to one task, and are not the job's counters."""

    LOG = logging.getLogger("hadoopy.datajoin.job")
    _hooks = Mapper._hooks | Reducer._hooks

    @cached_property
    def _longs(self) -> dict[Hashable, int]:
        return {}

    @cached_property
    def _doubles(self) -> dict[Hashable, float]:
        return {}

    def setLongValue(self, name: Hashable, value: int) -> None:
        self._longs[name] = value

    def getLongValue(self, name: Hashable) -> int | None:
        return self._longs.get(name)

    def addLongValue(self, name: Hashable, inc: int) -> int:
        """Adds to a total, which starts at 0, and returns it."""
        total = self._longs[name] = self._longs.get(name, 0) + inc
        return total

    def setDoubleValue(self, name: Hashable, value: float) -> None:
        self._doubles[name] = float(value)

    def getDoubleValue(self, name: Hashable) -> float | None:
        return self._doubles.get(name)

    def addDoubleValue(self, name: Hashable, inc: float) -> float:
        """Adds to a total, which starts at 0, and returns it."""
        total = self._doubles[name] = self._doubles.get(name, 0.0) + inc
        return total

    def getReport(self) -> str:
        """A line for each total: the longs by name, then the doubles."""
        longs = [f"{name}\t{total}\n" for name, total in sorted(self._longs.items())]
        doubles = [f"{name}\t{double_to_string(total)}\n" for name, total in sorted(self._doubles.items())]
        return "".join(longs + doubles)

    def report(self) -> None:
        """Logs the totals."""
        self.LOG.info("%s", self.getReport())


class _JoinStep(JobBase):
    job: JobConf | None = None
    reporter: Reporter | None = None

    def configure(self, job: JobConf, /) -> None:
        self.job = job

    def close(self) -> None:
        """Makes the totals the task's status."""
        if self.reporter is not None:
            self.reporter.setStatus(self.getReport())


class DataJoinMapperBase(_JoinStep):
    """Writes each record, tagged, under the key to join on. A subclass defines the three `generate` methods."""

    _hooks = Mapper._hooks | {
        "generateInputTag": "inputFile",
        "generateTaggedMapOutput": "value",
        "generateGroupKey": "aRecord",
    }
    inputFile: Any = None
    inputTag: Any = None

    def configure(self, job: JobConf, /) -> None:
        """Sets `job`, `inputFile` and `inputTag`."""
        super().configure(job)
        self.inputFile = job.get(settings.MAP_INPUT_FILE)
        self.inputTag = self.generateInputTag(self.inputFile)

    def generateInputTag(self, inputFile: str, /) -> Text:
        """The tag of the source that a file belongs to. `inputFile` is a whole URI, such as `file:/data/a.txt`."""
        raise NotImplementedError(f"{type(self).__name__} needs a generateInputTag method")

    def generateTaggedMapOutput(self, value: object, /) -> TaggedMapOutput | None:
        """The input value with its tag set, or None to leave it out."""
        raise NotImplementedError(f"{type(self).__name__} needs a generateTaggedMapOutput method")

    def generateGroupKey(self, aRecord: TaggedMapOutput, /) -> Text | None:
        """The key to join the record on, or None to leave it out."""
        raise NotImplementedError(f"{type(self).__name__} needs a generateGroupKey method")

    def map(self, key: object, value: object, output: OutputCollector, reporter: Reporter, /) -> None:
        self.reporter = reporter
        self.addLongValue("totalCount", 1)
        if (record := self.generateTaggedMapOutput(value)) is None:
            self.addLongValue("discardedCount", 1)
        elif (group_key := self.generateGroupKey(record)) is None:
            self.addLongValue("nullGroupKeyCount", 1)
        else:
            output.collect(group_key, record)
            self.addLongValue("collectedCount", 1)


class DataJoinReducerBase(_JoinStep):
    """Calls `combine`, which a subclass defines, for every way to take one of a key's records from each source."""

    SOURCE_TAGS_FIELD = Text("SOURCE_TAGS")
    NUM_OF_VALUES_FIELD = Text("NUM_OF_VALUES")
    _hooks = Reducer._hooks | {"combine": "tags, values"}
    _max_values: int | None = None
    numOfValues = 0
    largestNumOfValues = 0
    collected = 0

    def configure(self, job: JobConf, /) -> None:
        """Sets `job`. A key's records are all joined, unless `datajoin.maxNumOfValuesPerGroup` limits them."""
        super().configure(job)
        if job.get(MAX_VALUES) is not None:
            self._max_values = job.getLong(MAX_VALUES, 0)
            if self._max_values < 1:
                raise ValueError(f"{MAX_VALUES} is {self._max_values}; make it 1 or more, or leave it unset")

    def combine(self, tags: list[Text], values: list[Any], /) -> TaggedMapOutput | None:
        """The joined record, or None for no output. `tags` are the sources that have the key, in sorted order."""
        raise NotImplementedError(f"{type(self).__name__} needs a combine method")

    def createResetableIterator(self) -> ResetableIterator:
        """A store for one source's records of one key. The default holds them in memory."""
        return ArrayListBackedIterator()

    def collect(
        self, key: object, aRecord: TaggedMapOutput | None, output: OutputCollector, reporter: Reporter
    ) -> None:
        """Takes each result of `combine`, None too, and writes the record's data under the key."""
        self.collected += 1
        self.addLongValue("collectedCount", 1)
        if aRecord is not None:
            output.collect(key, aRecord.getData())
            self.addLongValue("actuallyCollectedCount", 1)

    def reduce(
        self, key: Any, values: Iterable[TaggedMapOutput], output: OutputCollector, reporter: Reporter, /
    ) -> None:
        self.reporter = reporter
        with contextlib.ExitStack() as closing:
            sources = self._by_source(values, closing)
            tags = sorted(sources)
            for row in _rows([sources[tag] for tag in tags]):
                self.collect(key, self.combine(tags, row), output, reporter)
                reporter.progress()
        self.addLongValue("groupCount", 1)

    def _by_source(
        self, values: Iterable[TaggedMapOutput], closing: contextlib.ExitStack
    ) -> dict[Text, ResetableIterator]:
        sources: dict[Text, ResetableIterator] = {}
        self.numOfValues = 0
        for record in itertools.islice(values, self._max_values):
            self.numOfValues += 1
            if (store := sources.get(record.getTag())) is None:
                store = sources[Text(record.getTag())] = self.createResetableIterator()
                closing.callback(store.close)
            store.add(record)
        self.largestNumOfValues = max(self.largestNumOfValues, self.numOfValues)
        return sources


def _rows(stores: Sequence[ResetableIterator]) -> Iterator[list[Any]]:
    """The product of the stores, last one fastest. `itertools.product` would load a store that is kept on disk."""
    if not stores:
        return
    *earlier, last = stores
    for start in _rows(earlier) if earlier else [[]]:
        last.reset()
        while last.hasNext():
            yield [*start, last.next()]
