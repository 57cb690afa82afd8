"""The shares of a query's rows that map tasks read: by position, or by the value of a column."""

from collections.abc import Sequence

from hadoopy.formats.db import queries, values
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.sql import number_marks, verbatim
from hadoopy.io import DataInput, DataOutput, Text, Writable

_NO_LIMIT = 1 << 62


class DBSplit(Writable):
    """Rows `start` to `end` of the input. The last split reads on to the end, whatever the count said."""

    def __init__(self, start: int = 0, end: int = 0, *, tie_breaker: str = "", last: bool = False) -> None:
        self._start, self._end, self._tie_breaker, self._last = start, end, tie_breaker, last

    def getStart(self) -> int:
        """The number of the first row, from 0."""
        return self._start

    def getEnd(self) -> int:
        """The number of the row after the last."""
        return self._end

    def getLength(self) -> int:
        """The number of rows, or 0 where that is not known."""
        return self._end - self._start

    def getLocations(self) -> list[str]:
        """No host is nearer to the database than another."""
        return []

    def write(self, out: DataOutput) -> None:
        out.writeLong(self._start)
        out.writeLong(self._end)
        Text.writeString(out, self._tie_breaker)
        out.writeBoolean(self._last)

    def readFields(self, inp: DataInput) -> None:
        self._start, self._end = inp.readLong(), inp.readLong()
        self._tie_breaker, self._last = Text.readString(inp), inp.readBoolean()

    def toString(self) -> str:
        return f"rows {self._start}+{self.getLength()}"

    def _query(self, db: DBConfiguration) -> tuple[str, Sequence[object]]:
        query = queries.select_rows(db)
        if self._tie_breaker:
            query = queries.with_tie_breaker(query, self._tie_breaker) or query
        if self._start or not self._last:
            query += f" LIMIT {_NO_LIMIT if self._last else self.getLength()} OFFSET {self._start}"
        return verbatim(query), ()


class RangeSplit(DBSplit):
    """The rows that meet two conditions, whose question marks stand for `bounds`."""

    def __init__(self, lower: str = "1=1", upper: str = "1=1", *, bounds: Sequence[object] = ()) -> None:
        super().__init__()
        self._lower, self._upper, self._bounds = lower, upper, list(bounds)

    def getLowerClause(self) -> str:
        """The condition that keeps out the rows of earlier splits."""
        return self._lower

    def getUpperClause(self) -> str:
        """The condition that keeps out the rows of later splits."""
        return self._upper

    def write(self, out: DataOutput) -> None:
        Text.writeString(out, values.dump([self._lower, self._upper, self._bounds]))

    def readFields(self, inp: DataInput) -> None:
        self._lower, self._upper, self._bounds = values.load(Text.readString(inp))

    def toString(self) -> str:
        bounds = f" for {', '.join(map(str, self._bounds))}" if self._bounds else ""
        return f"rows where {self._condition()}{bounds}"

    def _condition(self) -> str:
        return f"({self._lower}) AND ({self._upper})"

    def _query(self, db: DBConfiguration) -> tuple[str, Sequence[object]]:
        condition = f"({number_marks(self._condition())})"
        return verbatim(queries.select_range(db)).replace(queries.CONDITIONS, condition), self._bounds
