"""MRUnit's test drivers. Each takes classes or instances of either API, and Writables or plain values."""

import copy
from collections.abc import Iterable
from typing import Any, Generic, Self

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.counters import Counters
from hadoopy.core.type_parameters import K1, K2, V1, V2, K, V
from hadoopy.fs.path import AnyPath
from hadoopy.io import Writable
from hadoopy.java.object_model import Parameterized
from hadoopy.submit.roles import Role
from hadoopy.testing.bench import Bench, as_class
from hadoopy.testing.expectations import counter_problems, listing, output_problems
from hadoopy.testing.jobs import DEFAULT_INPUT_PATH, as_map_input, infer_classes, plan_for, run_whole
from hadoopy.testing.pairs import Pair, snapshot

# pytest leaves this module's frames out of a failure.
__tracebackhide__ = True


def _two(arguments: tuple[object, ...]) -> tuple[object, object]:
    pair = arguments[0] if len(arguments) == 1 else arguments
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"a record is a key and a value, or a Pair of them, not {pair!r}. A line's key is its offset")
    return pair[0], pair[1]


class _Driver(Parameterized):
    def __init__(self, parts: dict[Role, object]) -> None:
        self._parts = parts
        self._conf = Configuration()
        self._inputs: list[Pair] = []
        self._expected: list[Pair] = []
        self._expected_counters: list[tuple[tuple[Any, ...], int]] = []
        self._counters = Counters()
        self._given_counters: Counters | None = None
        self._strict_counters = False

    def _execute(self, bench: Bench, inputs: list[Pair]) -> list[Pair]:
        raise NotImplementedError

    def _all_inputs(self) -> list[Pair]:
        return self._inputs

    def _with_part(self, role: Role, part: object) -> Self:
        self._parts[role] = part
        return self

    def _pair(self, arguments: tuple[object, ...]) -> Pair:
        """A copy, so that a test can reuse its objects as a mapper does."""
        key, value = _two(arguments)
        return Pair(snapshot(key, self._conf), snapshot(value, self._conf))

    def withInput(self, *pair: object) -> Self:
        """Adds a record: a key and a value, or a Pair."""
        self._inputs.append(self._pair(pair))
        return self

    def addInput(self, *pair: object) -> None:
        self.withInput(*pair)

    def setInput(self, *pair: object) -> None:
        """Replaces all input with this."""
        self.clearInput()
        self.withInput(*pair)

    def withAll(self, inputs: Iterable[object]) -> Self:
        """Adds each pair of a list."""
        for pair in inputs:
            self.withInput(pair)
        return self

    def clearInput(self) -> None:
        self._inputs.clear()

    def withOutput(self, *pair: object) -> Self:
        """Adds a record that `runTest` expects: a key and a value, or a Pair."""
        return self.withAllOutput([_two(pair)])

    def withAllOutput(self, outputs: Iterable[object]) -> Self:
        # Not by way of the wire form: what a reducer writes as text need not be readable again.
        for pair in outputs:
            key, value = (copy.deepcopy(item) if isinstance(item, Writable) else item for item in _two((pair,)))
            self._expected.append(Pair(key, value))
        return self

    def getExpectedOutputs(self) -> list[Pair]:
        return self._expected

    def resetOutput(self) -> None:
        """Forgets the expected records."""
        self._expected.clear()

    def withCounter(self, *counter_and_value: Any) -> Self:
        """`(enum member, value)` or `(group, name, value)`: what `runTest` expects of a counter."""
        self._expected_counters.append((counter_and_value[:-1], counter_and_value[-1]))
        return self

    def withStrictCounterChecking(self) -> Self:
        """Makes `runTest` fail if the code under test counts something that `withCounter` did not name."""
        self._strict_counters = True
        return self

    def resetExpectedCounters(self) -> None:
        self._expected_counters.clear()

    def getCounters(self) -> Counters:
        """The counters of the last run, Hadoop's own among them."""
        return self._counters

    def withCounters(self, counters: Counters) -> Self:
        """Each run adds what it counts to `counters`, and `getCounters` gives them."""
        self._counters = self._given_counters = counters
        return self

    def getConfiguration(self) -> Configuration:
        """The settings that the tasks will get. Change them before the run."""
        return self._conf

    def withConfiguration(self, configuration: Configuration) -> Self:
        self._conf = configuration
        return self

    def withCacheFile(self, uri: AnyPath) -> Self:
        """Puts a file in the distributed cache."""
        cache.add(self._conf, cache.FILES, uri)
        return self

    def withCacheArchive(self, uri: AnyPath) -> Self:
        cache.add(self._conf, cache.ARCHIVES, uri)
        return self

    setCounters = withCounters
    addAll, addOutput, addAllOutput = withAll, withOutput, withAllOutput
    setConfiguration, addCacheFile, addCacheArchive = withConfiguration, withCacheFile, withCacheArchive

    def run(self) -> list[Pair]:
        """Returns what was written. An error in the code under test is raised as it is."""
        for role in self._parts.keys() & {Role.MAPPER, Role.REDUCER}:
            if self._parts[role] is None:
                raise ValueError(f"the driver has no {role.name.lower()}; call with{role.name.title()} first")
        plan = plan_for(self._conf, self._parts)
        if not (inputs := self._all_inputs()):
            raise ValueError("the driver has no input, so the test would prove nothing; call withInput first")
        with Bench.open(plan) as bench:
            self._counters = bench.counters = self._given_counters or bench.counters
            return self._execute(bench, inputs)

    def runTest(self, orderMatters: bool = True) -> None:
        """Runs, and raises AssertionError unless the output and the counters are the expected ones."""
        actual = self.run()
        problems = output_problems(self._expected, actual, orderMatters)
        listings = listing("Expected", self._expected) + listing("Got", actual) if problems else []
        if problems := problems + self._counter_problems():
            raise AssertionError("\n".join(problems + listings))

    def _counter_problems(self) -> list[str]:
        return counter_problems(self._expected_counters, self._counters, self._strict_counters)


class _Mapping(_Driver):
    _input_path: AnyPath = DEFAULT_INPUT_PATH

    def withMapper(self, mapper: object) -> Self:
        return self._with_part(Role.MAPPER, mapper)

    def getMapper(self) -> Any:
        return self._parts[Role.MAPPER]

    def withMapInputPath(self, path: AnyPath) -> Self:
        """Sets the file that the mapper's split names. It is not read."""
        self._input_path = path
        return self

    def getMapInputPath(self) -> AnyPath:
        return self._input_path

    setMapper, setMapInputPath = withMapper, withMapInputPath


class _Reducing(_Driver):
    def withReducer(self, reducer: object) -> Self:
        return self._with_part(Role.REDUCER, reducer)

    def getReducer(self) -> Any:
        return self._parts[Role.REDUCER]

    def withKeyGroupingComparator(self, comparator: object) -> Self:
        """Sets which neighbouring keys share one `reduce` call."""
        self._conf.setClass(settings.GROUPING_COMPARATOR, as_class(comparator))
        return self

    setReducer, setKeyGroupingComparator = withReducer, withKeyGroupingComparator


class MapDriver(_Mapping, Generic[K1, V1, K2, V2]):
    """Runs one map task, and shows its records in the order written."""

    def __init__(self, mapper: object = None) -> None:
        super().__init__({Role.MAPPER: mapper})

    @classmethod
    def newMapDriver(cls, mapper: object = None) -> Self:
        return cls(mapper)

    def withInputKey(self, key: object) -> Self:
        """Makes the input one record, with this key."""
        self.setInput(key, self._inputs[0][1] if self._inputs else None)
        return self

    def withInputValue(self, value: object) -> Self:
        """Makes the input one record, with this value."""
        self.setInput(self._inputs[0][0] if self._inputs else 0, value)
        return self

    setInputKey, setInputValue = withInputKey, withInputValue

    def _execute(self, bench: Bench, inputs: list[Pair]) -> list[Pair]:
        split, pairs = as_map_input(bench.plan, inputs, self._input_path)
        return bench.map(0, split, pairs, shuffled=bench.plan.reduces > 0)


class ReduceDriver(_Reducing, Generic[K1, V1, K2, V2]):
    """Runs one reduce task on keys and values in the order given."""

    def __init__(self, reducer: object = None) -> None:
        super().__init__({Role.REDUCER: reducer})
        self._key: object = None
        self._values: list[object] = []

    @classmethod
    def newReduceDriver(cls, reducer: object = None) -> Self:
        return cls(reducer)

    def withInput(self, *pair: object) -> Self:
        """Adds a key with a list of its values, or a Pair of the two."""
        key, values = _two(pair)
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            raise TypeError(f"a reducer's input is a key and a list of values; write [{values!r}]")
        if not (records := [self._pair((key, value)) for value in values]):
            raise ValueError(f"the key {key} has no values, and a reducer is never called without one")
        self._inputs += records
        return self

    def withInputKey(self, key: object) -> Self:
        """Sets the key of the values that `withInputValue` adds."""
        self._key = snapshot(key, self._conf)
        return self

    def withInputValue(self, value: object) -> Self:
        return self.withInputValues([value])

    def withInputValues(self, values: Iterable[object]) -> Self:
        self._values += [snapshot(value, self._conf) for value in values]
        return self

    def setInputValues(self, values: Iterable[object]) -> None:
        self._values.clear()
        self.withInputValues(values)

    def clearInput(self) -> None:
        super().clearInput()
        self._values.clear()

    setInputKey, addInputValue, addInputValues = withInputKey, withInputValue, withInputValues

    def _all_inputs(self) -> list[Pair]:
        return self._inputs + [Pair(self._key, value) for value in self._values]

    def _execute(self, bench: Bench, inputs: list[Pair]) -> list[Pair]:
        bench.change_settings(lambda conf: infer_classes(conf, inputs))
        return bench.reduce_as_given(inputs)


class MapReduceDriver(_Mapping, _Reducing, Generic[K1, V1, K2, V2, K, V]):
    """Runs a mapper, the sort, any combiner and a reducer, and checks that the answer is the only one possible."""

    def __init__(self, mapper: object = None, reducer: object = None, combiner: object = None) -> None:
        super().__init__({Role.MAPPER: mapper, Role.REDUCER: reducer, Role.COMBINER: combiner})
        self._check = True

    @classmethod
    def newMapReduceDriver(cls, mapper: object = None, reducer: object = None, combiner: object = None) -> Self:
        return cls(mapper, reducer, combiner)

    def withCombiner(self, combiner: object) -> Self:
        return self._with_part(Role.COMBINER, combiner)

    def getCombiner(self) -> Any:
        return self._parts[Role.COMBINER]

    def withKeyOrderComparator(self, comparator: object) -> Self:
        """Sets the order in which keys reach the reducer."""
        self._conf.setClass(settings.SORT_COMPARATOR, as_class(comparator))
        return self

    def withCheck(self, check: bool) -> Self:
        """False leaves out the replays that look for a faulty combiner and for a dependence on the order of values."""
        self._check = check
        return self

    setCombiner, setKeyOrderComparator = withCombiner, withKeyOrderComparator

    def _execute(self, bench: Bench, inputs: list[Pair]) -> list[Pair]:
        return run_whole(bench, [as_map_input(bench.plan, inputs, self._input_path)], self._check)
