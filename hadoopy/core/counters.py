"""Named totals that tasks add to and the job sums."""

import enum
from collections.abc import Iterator
from operator import index
from typing import Any, Self

from hadoopy.core import counter_names as names
from hadoopy.core.counter_names import FileInputFormatCounter, FileOutputFormatCounter, JobCounter, TaskCounter
from hadoopy.java.object_model import JavaIterator

__all__ = [
    "DEFAULT_LIMIT",
    "Counter",
    "CounterGroup",
    "Counters",
    "FileInputFormatCounter",
    "FileOutputFormatCounter",
    "JobCounter",
    "LimitExceededException",
    "TaskCounter",
]

DEFAULT_LIMIT = 10_000
# The limit, the values, and each title that a program has changed.
_State = tuple[int, dict[str, dict[str, int]], list[tuple[str, str | None, str]]]


class LimitExceededException(RuntimeError):
    """A task or a job made more counters than `mapreduce.job.counters.max` allows."""


class Counter:
    """One named total."""

    __slots__ = ("_name", "_title", "_value")

    def __init__(self, name: str = "", displayName: str | None = None, value: int = 0) -> None:
        self._name = name
        self._title = name if displayName is None else displayName
        self._value = value

    def getName(self) -> str:
        """The name that finds the counter in its group."""
        return self._name

    def getDisplayName(self) -> str:
        """The counter's title in the job log."""
        return self._title

    def setDisplayName(self, displayName: str) -> None:
        """Changes the counter's title in the job log."""
        self._title = displayName

    def getValue(self) -> int:
        """The total so far."""
        return self._value

    def getCounter(self) -> int:
        """The old API's name for `getValue`."""
        return self._value

    def setValue(self, value: int) -> None:
        """Replaces the total."""
        self._value = index(value)

    def increment(self, incr: int) -> None:
        """Adds a whole number, which may be negative."""
        step = index(incr)  # Apart from the `+=`, since another thread could run during this call.
        self._value += step

    def getUnderlyingCounter(self) -> Self:
        """This counter: both APIs share one class."""
        return self

    def equals(self, other: object) -> bool:
        """Whether `other` has the same name, title and value."""
        return self == other

    contentEquals = equals

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counter) and all(getattr(self, at) == getattr(other, at) for at in Counter.__slots__)

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return f"<Counter {self._name}={self._value}>"


class CounterGroup:
    """The counters of one enum or one group name. Iterates in the job log's order."""

    def __init__(self, name: str, owner: "Counters") -> None:
        self._name = name
        self._title = names.group_title(name)
        self._owner = owner
        self._counters: dict[str, Counter] = {}

    def getName(self) -> str:
        """The name that finds the group. An enum's has its module in front if another group has the same name."""
        short = names.short_name(self._name)
        return short if len(self._owner._keys_called(short)) < 2 else names.long_name(self._name)

    def getDisplayName(self) -> str:
        """The group's title in the job log."""
        return self.getName() if self._title is None else self._title

    def setDisplayName(self, displayName: str) -> None:
        """Changes the group's title in the job log."""
        self._title = displayName

    def findCounter(self, name: str, displayNameOrCreate: str | bool = True) -> Any:
        """The counter called `name`, made at 0 if it is new. With False, a missing counter gives None."""
        if name in self._counters or displayNameOrCreate is False:
            return self._counters.get(name)
        if not isinstance(name, str):
            raise TypeError(f"a counter's name is a str, not {type(name).__name__}; call toString() or str() on it")
        self._owner._admit(self._name, name)
        title = names.counter_title(self._name, name) if displayNameOrCreate is True else displayNameOrCreate
        return self._counters.setdefault(name, Counter(name, title))

    def addCounter(self, *args: Any) -> Counter:
        """`addCounter(counter)` or `addCounter(name, displayName, value)`: sets that counter in this group."""
        given: Counter = args[0] if len(args) == 1 else Counter(*args)
        counter: Counter = self.findCounter(given._name, given._title)
        counter.setValue(given._value)
        return counter

    def getCounterForName(self, name: str) -> Counter:
        """The old API's name for `findCounter`."""
        return self.findCounter(name)

    def getCounter(self, *args: Any) -> Any:
        """`getCounter(name)` gives a value, 0 for a missing counter; `getCounter(id, name)` gives the counter."""
        if len(args) == 2:
            return self.findCounter(args[1])
        counter = self.findCounter(args[0], False)
        return counter._value if counter else 0

    def incrAllCounters(self, other: "CounterGroup") -> None:
        """Adds each of `other`'s counters to the one of the same name here."""
        for name, counter in other._counters.copy().items():
            self.findCounter(name, counter._title)._value += counter._value

    def size(self) -> int:
        """The number of counters."""
        return len(self._counters)

    def iterator(self) -> JavaIterator[Counter]:
        """The counters, with `hasNext` and `next`."""
        return JavaIterator(self)

    def __iter__(self) -> Iterator[Counter]:
        counters = self._counters.copy()
        stock = names.STOCK_GROUPS[self._name][0].__members__ if self._name in names.FRAMEWORK_GROUPS else ()
        ordered = [counters.pop(name) for name in stock if name in counters]
        return iter(ordered + [counters[name] for name in sorted(counters)])

    def __repr__(self) -> str:
        return f"<CounterGroup {self.getName()}: {self.size()} counters>"


class Counters:
    """All the counters of a task or a job. `Counters(other)` copies. Iterates over its groups."""

    def __init__(self, other: "Counters | None" = None) -> None:
        self.limit: int = DEFAULT_LIMIT if other is None else other.limit
        self._groups: dict[str, CounterGroup] = {}
        self._keys_by_short_name: dict[str, set[str]] = {}
        # Keyed by id(), since hashing an enum member runs Python code. Holding the member keeps its id unique.
        self._by_member: dict[int, tuple[Counter, enum.Enum]] = {}
        self._count = 0
        if other is not None:
            self.__setstate__(other.__getstate__())

    def findCounter(self, group: Any, name: str | None = None) -> Counter:
        """`findCounter(enumMember)` or `findCounter(group, name)`. A new counter starts at 0."""
        try:
            if name is None:
                return self._by_member[id(group)][0]
            return self._groups[group]._counters[name]
        except KeyError:
            pass
        return self._member_counter(group) if name is None else self._group(group).findCounter(name)

    def getGroup(self, name: str) -> CounterGroup:
        """The group called `name`, empty if it is new. A nested enum's also answers to its Python names."""
        return self.existing_group(name) or self._group(name)

    def existing_group(self, name: str) -> CounterGroup | None:
        """As `getGroup`, but it never adds a group."""
        if group := self._held(name):
            return group
        shorts = {key: names.short_name(key) for key in self._groups.copy()}
        nested = [key for key, short in shorts.items() if name in (short.replace("$", "."), short.split("$")[-1])]
        return self._groups[nested[0]] if len(nested) == 1 else None

    def addGroup(self, name: str, displayName: str) -> CounterGroup:
        """The group called `name`, with this title."""
        group = self._group(name)
        group.setDisplayName(displayName)
        return group

    def getGroupNames(self) -> list[str]:
        """The groups' names, in the job log's order."""
        return [group.getName() for group in self]

    def countCounters(self) -> int:
        """The number of counters in all groups."""
        return self._count

    def incrAllCounters(self, other: "Counters") -> None:
        """Adds each of `other`'s counters to the one of the same name here."""
        for name, group in other._groups.copy().items():
            if not (mine := self._groups.get(name)):
                (mine := self._group(name))._title = group._title
            mine.incrAllCounters(group)

    def iterator(self) -> JavaIterator[CounterGroup]:
        """The groups, with `hasNext` and `next`."""
        return JavaIterator(self)

    def equals(self, other: object) -> bool:
        """Whether `other` has the same counters with the same values."""
        return self == other

    def toString(self) -> str:
        """The table that ends a job's log."""
        lines = [f"Counters: {self._count}"]
        for group in self:
            lines.append(f"\t{group.getDisplayName()}")
            lines.extend(f"\t\t{counter._title}={counter._value}" for counter in group)
        return "\n".join(lines)

    def copy(self) -> Self:
        """A snapshot, safe to take while another thread counts."""
        return type(self)(self)

    def value(self, key: enum.Enum) -> int:
        """A counter's value, or 0. Unlike `findCounter`, this never adds a counter."""
        group = self._held(names.group_name(type(key)))
        return group.getCounter(key.name) if group else 0

    def to_data(self) -> dict[str, dict[str, int]]:
        """The values as plain data: `{group: {name: value}}`, under the keys of `counter_names.group_name`."""
        return {
            name: {key: counter._value for key, counter in group._counters.copy().items()}
            for name, group in self._groups.copy().items()
        }

    @classmethod
    def from_data(cls, data: dict[str, dict[str, int]]) -> Self:
        """The inverse of `to_data`."""
        made = cls()
        made.limit = max(made.limit, sum(map(len, data.values())))
        for name, values in data.items():
            group = made._new_group(name)
            for key, value in values.items():
                group.findCounter(key).setValue(value)
        return made

    def _group(self, name: str) -> CounterGroup:
        if not isinstance(name, str):
            raise TypeError(f"a counter's group is a str, not {type(name).__name__}; call toString() or str() on it")
        name = names.OLD_GROUP_NAMES.get(name, name)
        return self._held(name) or self._new_group(name)

    def _new_group(self, name: str) -> CounterGroup:
        self._keys_by_short_name.setdefault(names.short_name(name), set()).add(name)
        return self._groups.setdefault(name, CounterGroup(name, self))

    def _held(self, name: str) -> CounterGroup | None:
        """As in Java, an enum and its name as a string are one group."""
        short = names.short_name(name)
        if group := self._groups.get(names.OLD_GROUP_NAMES.get(name, name)) or self._groups.get(short):
            return group
        if name != short:
            return None
        keys = self._keys_called(name)
        keys = keys or [key for key in self._keys_called(name.rpartition(".")[2]) if names.long_name(key) == name]
        return self._groups.get(keys[0]) if len(keys) == 1 else None

    def _keys_called(self, short_name: str) -> list[str]:
        return list(self._keys_by_short_name.get(short_name, ()))

    def _member_counter(self, member: object) -> Counter:
        if not isinstance(member, enum.Enum):
            raise TypeError(f"name a counter by an enum member, or by a group and a name; {member!r} alone is neither")
        counter: Counter = self._group(names.group_name(type(member))).findCounter(member.name)
        self._by_member[id(member)] = (counter, member)
        return counter

    def _admit(self, group: str, name: str) -> None:
        # The framework's own are always let in, so that a job at the limit can still report.
        if self._count >= self.limit and group not in names.STOCK_GROUPS:
            raise LimitExceededException(
                f"too many counters: {name!r} in group {names.short_name(group)!r} is over the limit of {self.limit}. "
                "Write such totals as output records, or raise mapreduce.job.counters.max."
            )
        self._count += 1

    def _custom_titles(self) -> Iterator[tuple[str, str | None, str]]:
        for name, group in self._groups.copy().items():
            if group._title is not None and group._title != names.group_title(name):
                yield name, None, group._title
            for key, counter in group._counters.copy().items():
                if counter._title != names.counter_title(name, key):
                    yield name, key, counter._title

    def __getstate__(self) -> _State:
        titles = list(self._custom_titles())
        return self.limit, self.to_data(), titles

    def __setstate__(self, state: _State) -> None:
        self.limit, data, titles = state
        self._groups, self._by_member, self._count = {}, {}, sum(map(len, data.values()))
        self._keys_by_short_name = {}
        for name, values in data.items():
            counters = {key: Counter(key, names.counter_title(name, key), value) for key, value in values.items()}
            self._new_group(name)._counters = counters
        for name, key, title in titles:
            (self._groups[name] if key is None else self._groups[name]._counters[key]).setDisplayName(title)

    def __iter__(self) -> Iterator[CounterGroup]:
        groups = self._groups.copy().values()
        return iter(sorted(groups, key=lambda group: (group._name not in names.FRAMEWORK_GROUPS, group.getName())))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counters) and self.to_data() == other.to_data()

    def __str__(self) -> str:
        return self.toString()

    __repr__ = __str__
