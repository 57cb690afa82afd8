"""The old API's face of a job's counters."""

import enum
import logging
from typing import Any

from hadoopy.core import counters as core


class Task:
    """Holds `Task.Counter`, the name that TaskCounter had in 0.20."""

    Counter = core.TaskCounter


class Counters(core.Counters):
    """All the counters of a task or a job, with the old API's methods. `Counters(other)` copies."""

    Counter = core.Counter
    Group = core.CounterGroup

    def findCounter(self, group: Any, name: Any = None, nameAfterId: str | None = None) -> core.Counter:
        """`findCounter(enumMember)`, `findCounter(group, name)` or `findCounter(group, id, name)`."""
        name = name if nameAfterId is None else nameAfterId
        if name == "MAP_INPUT_BYTES":  # 0.20's name for it
            return super().findCounter(core.FileInputFormatCounter.BYTES_READ)
        return super().findCounter(group, name)

    def getCounter(self, key: enum.Enum) -> int:
        """A counter's value: 0 if nothing has counted it."""
        return self.findCounter(key).getValue()

    def incrCounter(self, *args: Any) -> None:
        """`incrCounter(enumMember, amount)` or `incrCounter(group, name, amount)`."""
        self.findCounter(*args[:-1]).increment(args[-1])

    def size(self) -> int:
        """The number of counters in all groups."""
        return self.countCounters()

    @staticmethod
    def sum(a: core.Counters, b: core.Counters) -> "Counters":
        """New counters that hold the totals of `a` and `b`."""
        total = Counters(a)
        total.incrAllCounters(b)
        return total

    def log(self, log: logging.Logger) -> None:
        """Sends the counter table to a logger's `info`, a line at a time."""
        log.info(f"Counters: {self.size()}")
        for group in self:
            log.info(f"  {group.getDisplayName()}")
            for counter in group:
                log.info(f"    {counter.getDisplayName()}={counter.getValue()}")

    def makeCompactString(self) -> str:
        """Every counter on one line, as `group.counter:value` with commas between."""
        return ",".join(
            f"{group.getDisplayName()}.{counter.getDisplayName()}:{counter.getValue()}"
            for group in self
            for counter in group
        )
