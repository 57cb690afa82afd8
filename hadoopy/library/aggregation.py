"""Aggregate jobs: descriptors turn records into `Type:id` keys, and each key's type folds its values."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.dialect import OLD
from hadoopy.io import Text
from hadoopy.io.writables._writable import to_string
from hadoopy.java.classes import class_name
from hadoopy.java.numbers import parse_int
from hadoopy.java.object_model import Parameterized
from hadoopy.library import aggregators
from hadoopy.library.aggregators import LONG_MAX, UniqValueCount, ValueAggregator
from hadoopy.library.stock import Emit, StockMapper, StockReducer
from hadoopy.util import GenericOptionsParser

DESCRIPTOR = "mapreduce.aggregate.descriptor"
OLD_DESCRIPTOR = "aggregator.descriptor"
USAGE = "usage: inputDirs outDir [numOfReducer [textinputformat|seq [specfile [jobName]]]]"

_TYPES: dict[str, type[ValueAggregator]] = {
    cls.__name__.lower(): cls
    for cls in (
        aggregators.DoubleValueSum,
        aggregators.LongValueMax,
        aggregators.LongValueMin,
        aggregators.LongValueSum,
        aggregators.StringValueMax,
        aggregators.StringValueMin,
        aggregators.UniqValueCount,
        aggregators.ValueHistogram,
    )
}


class Entry(NamedTuple):
    """A key and a value."""

    key: Text
    value: object

    def getKey(self) -> Text:
        return self.key

    def getValue(self) -> object:
        return self.value


class ValueAggregatorDescriptor(Parameterized):
    """Says what each input record adds to which aggregates."""

    TYPE_SEPARATOR = ":"
    ONE = Text("1")

    def configure(self, conf: Configuration, /) -> None:
        """Called once, before the first record."""

    def generateKeyValPairs(self, key: Any, val: Any, /) -> Iterable[Any]:
        """The record's entries, each made by `generateEntry`."""
        raise NotImplementedError(f"{type(self).__name__} needs a generateKeyValPairs method")


class ValueAggregatorBaseDescriptor(ValueAggregatorDescriptor):
    """The usual base of a descriptor. By itself it counts records."""

    UNIQ_VALUE_COUNT = "UniqValueCount"
    LONG_VALUE_SUM = "LongValueSum"
    DOUBLE_VALUE_SUM = "DoubleValueSum"
    VALUE_HISTOGRAM = "ValueHistogram"
    LONG_VALUE_MAX = "LongValueMax"
    LONG_VALUE_MIN = "LongValueMin"
    STRING_VALUE_MAX = "StringValueMax"
    STRING_VALUE_MIN = "StringValueMin"
    inputFile: str | None = None

    @staticmethod
    def generateEntry(type: str, id: str, val: object) -> Entry:
        """The entry that adds `val` to the aggregate `id`, which is folded by the aggregator named `type`."""
        return Entry(Text(f"{type}:{id}"), val)

    @staticmethod
    def generateValueAggregator(type: str, uniqCount: int = LONG_MAX) -> ValueAggregator | None:
        """A new aggregator of that name, in any case, or None."""
        cls = _TYPES.get(type.lower())
        return UniqValueCount(uniqCount) if cls is UniqValueCount else cls() if cls else None

    def configure(self, conf: Configuration, /) -> None:
        """Sets `inputFile`, which as in Hadoop only an old-API job knows."""
        self.inputFile = conf.get(settings.MAP_INPUT_FILE) if OLD.of_job(conf).aggregators_know_input_file else None

    def generateKeyValPairs(self, key: Any, val: Any, /) -> Iterable[Any]:
        """Counts the record under `record_count`, and under `inputFile` if that is known."""
        names = filter(None, ("record_count", self.inputFile))
        return [self.generateEntry(self.LONG_VALUE_SUM, name, self.ONE) for name in names]


def set_descriptors(conf: Configuration, prefix: str, descriptors: Sequence[type]) -> None:
    conf.setInt(f"{prefix}.num", len(descriptors))
    for number, descriptor in enumerate(descriptors):
        conf.set(f"{prefix}.{number}", f"UserDefined,{class_name(descriptor)}")


def _descriptors(conf: Configuration) -> list[ValueAggregatorDescriptor]:
    prefix = DESCRIPTOR if conf.get(f"{DESCRIPTOR}.num") else OLD_DESCRIPTOR
    found = []
    for number in range(conf.getInt(f"{prefix}.num", 0)):
        kind, _, name = conf.get(f"{prefix}.{number}", "").partition(",")
        if kind.strip().lower() != "userdefined":
            raise ValueError(f"{prefix}.{number} must be UserDefined, a comma and the name of a descriptor class")
        found.append(conf.getClassByName(name)())
        found[-1].configure(conf)
    return found


class AggregateMapping(StockMapper):
    def _read_settings(self, conf: Configuration) -> None:
        self.aggregatorDescriptorList = _descriptors(conf)

    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        for descriptor in self.aggregatorDescriptorList:
            for entry in descriptor.generateKeyValPairs(key, value):
                emit(*entry if isinstance(entry, tuple) else (entry.getKey(), entry.getValue()))


class Folding(StockReducer):
    _most_unique = LONG_MAX

    def _read_settings(self, conf: Configuration) -> None:
        self._most_unique = conf.getLong(UniqValueCount.MAX_NUM_UNIQUE_VALUES, LONG_MAX)

    def _fold(self, key: object, values: Iterable[object]) -> ValueAggregator:
        kind, colon, _ = to_string(key).partition(":")
        aggregator = ValueAggregatorBaseDescriptor.generateValueAggregator(kind, self._most_unique)
        if not colon or aggregator is None:
            names = ", ".join(cls.__name__ for cls in _TYPES.values())
            raise ValueError(f"the key {to_string(key)[:100]!r} must start with one of {names}, and a colon")
        for value in values:
            aggregator.addNextValue(value)
        return aggregator


class AggregateCombining(Folding):
    def _emit_for(self, key: object, values: Iterable[object], emit: Emit) -> None:
        for item in self._fold(key, values).getCombinerOutput():
            emit(key, Text(item))


class AggregateReducing(Folding):
    def _emit_for(self, key: object, values: Iterable[object], emit: Emit) -> None:
        emit(Text(to_string(key).partition(":")[2]), Text(self._fold(key, values).getReport()))


@attrs.frozen
class Arguments:
    inputs: str
    output: str
    is_text: bool


def apply_arguments(conf: Configuration, args: Sequence[str]) -> Arguments:
    """Sets what both APIs' aggregate jobs share, and returns what each sets in its own way."""
    rest = GenericOptionsParser(conf, list(args)).getRemainingArgs()
    if len(rest) < 2:
        print(USAGE)
        raise SystemExit(2)
    inputs, output, reducers, kind, spec_file, name = [*rest, *["", "", "1", "seq", "", ""][len(rest) :]][:6]
    if spec_file:
        conf.addResource(spec_file)
    conf.set(settings.JOB_NAME, f"ValueAggregatorJob: {name}")
    conf.setInt(settings.REDUCES, parse_int(reducers))
    for setting in (settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE, settings.OUTPUT_KEY, settings.OUTPUT_VALUE):
        conf.setClass(setting, Text)
    return Arguments(inputs, output, kind.lower() == "textinputformat")
