"""The aggregators: each folds a key's values, given as text, into a report."""

import math
from typing import Any, Generic

from sortedcontainers import SortedDict, SortedSet

from hadoopy.core.type_parameters import V
from hadoopy.io.writables._writable import to_string
from hadoopy.java.floats import double_to_string, parse_double
from hadoopy.java.numbers import parse_long
from hadoopy.java.object_model import Parameterized

LONG_MIN, LONG_MAX = -(2**63), 2**63 - 1


def _java_order(text: str) -> bytes:
    return text.encode("utf-16-be", "surrogatepass")


class ValueAggregator(Parameterized, Generic[V]):
    """Folds values into a report."""

    def __init__(self) -> None:
        self.reset()

    def addNextValue(self, val: object, /) -> None:
        """Takes one value, or one item of another aggregator's `getCombinerOutput`."""
        raise NotImplementedError(f"{type(self).__name__} needs an addNextValue method")

    def reset(self) -> None:
        """Forgets the values so far."""

    def getReport(self) -> Any:
        """The result, as text."""
        raise NotImplementedError(f"{type(self).__name__} needs a getReport method")

    def getCombinerOutput(self) -> list[str]:
        """Fewer values that would give the same result."""
        return [self.getReport()]


class LongValueSum(ValueAggregator):
    """Adds whole numbers."""

    def reset(self) -> None:
        self._sum = 0

    def addNextValue(self, val: object, /) -> None:
        self._sum += parse_long(to_string(val))

    def getSum(self) -> int:
        return self._sum

    def getReport(self) -> str:
        if not LONG_MIN <= self._sum <= LONG_MAX:
            raise ValueError(f"the sum {self._sum} is too large for LongValueSum; use DoubleValueSum")
        return str(self._sum)


class DoubleValueSum(ValueAggregator):
    """Adds floating-point numbers."""

    def reset(self) -> None:
        self._sum = 0.0

    def addNextValue(self, val: object, /) -> None:
        self._sum += parse_double(to_string(val))

    def getSum(self) -> float:
        return self._sum

    def getReport(self) -> str:
        return double_to_string(self._sum)


class _LongExtreme(ValueAggregator):
    _start: int
    _pick: Any

    def reset(self) -> None:
        self._best = self._start

    def addNextValue(self, val: object, /) -> None:
        self._best = self._pick(self._best, parse_long(to_string(val)))

    def getVal(self) -> int:
        return self._best

    def getReport(self) -> str:
        return str(self._best)


class LongValueMax(_LongExtreme):
    """Keeps the largest whole number."""

    _start, _pick = LONG_MIN, max


class LongValueMin(_LongExtreme):
    """Keeps the smallest whole number."""

    _start, _pick = LONG_MAX, min


class _StringExtreme(ValueAggregator):
    _pick: Any

    def reset(self) -> None:
        self._best: str | None = None

    def addNextValue(self, val: object, /) -> None:
        text = to_string(val)
        self._best = text if self._best is None else self._pick(self._best, text, key=_java_order)

    def getVal(self) -> str | None:
        return self._best

    def getReport(self) -> str | None:
        return self._best


class StringValueMax(_StringExtreme):
    """Keeps the string that sorts last."""

    _pick = max


class StringValueMin(_StringExtreme):
    """Keeps the string that sorts first."""

    _pick = min


class UniqValueCount(ValueAggregator):
    """Counts different values, holding them in memory. With `maxNum`, it stops once it has more than that many."""

    MAX_NUM_UNIQUE_VALUES = "mapreduce.aggregate.max.num.unique.values"

    def __init__(self, maxNum: int = LONG_MAX) -> None:
        super().__init__()
        self._most = maxNum if maxNum > 0 else LONG_MAX

    def reset(self) -> None:
        self._items = SortedSet(key=_java_order)

    def setMaxItems(self, n: int) -> int:
        """Changes the limit, but not to less than is held already. Returns the new limit."""
        self._most = max(n, min(self._most, len(self._items)))
        return self._most

    def addNextValue(self, val: object, /) -> None:
        if len(self._items) <= self._most:
            self._items.add(to_string(val))

    def getUniqueItems(self) -> list[str]:
        """The different values, in order."""
        return list(self._items)

    def getReport(self) -> str:
        return str(len(self._items))

    def getCombinerOutput(self) -> list[str]:
        return self.getUniqueItems()


class ValueHistogram(ValueAggregator):
    """Counts each different value, in memory. A value may end in a tab and a count."""

    def reset(self) -> None:
        self._counts = SortedDict(_java_order)

    def addNextValue(self, val: object, /) -> None:
        item, tab, count = to_string(val).rpartition("\t")
        if not tab:
            item, count = count, "1"
        self._counts[item] = self._counts.get(item, 0) + parse_long(count)

    def getReportItems(self) -> dict[str, int]:
        """Each value with its count, in order."""
        return dict(self._counts.items())

    def getReport(self) -> str:
        """The number of different values, then their counts' least, median, greatest, mean and standard deviation."""
        counts = sorted(self._counts.values())
        if not counts:
            return "0\t0.0\t0.0"
        mean, squares = sum(counts) / len(counts), 0.0
        # Not `sum`, whose rounding of floats depends on Python's version.
        for count in counts:
            squares += (count - mean) * (count - mean)
        spread = map(double_to_string, (mean, math.sqrt(squares / len(counts))))
        return "\t".join([*map(str, (len(counts), counts[0], counts[len(counts) // 2], counts[-1])), *spread])

    def getReportDetails(self) -> str:
        """A line for each value: a tab, the value, a tab and its count."""
        return "".join(f"\t{line}\n" for line in self.getCombinerOutput())

    def getCombinerOutput(self) -> list[str]:
        return [f"{item}\t{count}" for item, count in self.getReportItems().items()]
