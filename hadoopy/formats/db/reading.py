"""Streams one split's rows."""

import collections
import contextlib
from collections.abc import Iterator, Sequence

from hadoopy.core import Source
from hadoopy.formats.db.columns import read_as_text
from hadoopy.formats.db.connections import Connection, connect, explained, is_mysql, run, stream
from hadoopy.formats.db.records import DBWritable, ResultSet, SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.splits import DBSplit
from hadoopy.io import LongWritable
from hadoopy.io.writables._serializer import new_instance

_ROWS_PER_FETCH = 500


class RowSource(Source):
    """Keys are row numbers, and each value is a new object of the job's DBWritable class."""

    def __init__(self, db: DBConfiguration, split: DBSplit) -> None:
        self._conf, self._record_class, self._split = db.getConf(), db.getInputClass(), split
        self._read = 0
        self._ended = False
        with contextlib.ExitStack() as resources:
            self._connection = resources.enter_context(connect(self._conf))
            describe = read_as_text(self._connection)
            session = _session_of(self._connection) if is_mysql(self._connection) else None
            self._result = resources.enter_context(stream(self._connection, *split._query(db)))
            self._rows = self._fetch()
            if session:
                resources.callback(self._cancel, *session)
            described = zip(self._result.keys(), self._result.context.cursor.description or (), strict=False)
            self._result_set = ResultSet([describe(label, column[1], column[3]) for label, column in described])
            self._resources = resources.pop_all()

    def _fetch(self) -> Iterator[Sequence[object]]:
        with explained(self._connection):
            for batch in self._result.partitions(_ROWS_PER_FETCH):
                yield from batch
        self._ended = True

    def _cancel(self, session: int, server: str) -> None:
        """MySQL has no other way to close a query than to send every row that is left."""
        if self._ended:
            return
        with contextlib.suppress(SQLException), connect(self._conf) as other:
            # Behind a load balancer, this may be another server, where the number is someone else's.
            if _session_of(other)[1] == server:
                run(other, f"KILL QUERY {session}")
        with contextlib.suppress(SQLException):
            collections.deque(self._rows, maxlen=0)

    def advance(self) -> bool:
        key, value = self.new_key(), self.new_value()
        if not self.fill(key, value):
            return False
        self.key, self.value = key, value
        return True

    def fill(self, key: LongWritable, value: DBWritable) -> bool:
        """Reads the next row into the caller's objects: a DBWritable has no wire form by which it could be copied."""
        row = next(self._rows, None)
        if row is None:
            return False
        key.set(self._split.getStart() + self._read)
        self._read += 1
        self._result_set._row = row
        value.readFields(self._result_set)
        return True

    def new_key(self) -> LongWritable:
        return LongWritable()

    def new_value(self) -> DBWritable:
        return new_instance(self._record_class, self._conf)

    def progress(self) -> float:
        length = self._split.getLength()
        return min(self._read / length, 1.0) if length and not self._ended else float(self._ended)

    def position(self) -> int:
        return self._read

    def where(self) -> str | None:
        return f"row {self._read} of the {self._split.toString()}"

    def close(self) -> None:
        self._resources.close()


def _session_of(connection: Connection) -> tuple[int, str]:
    session, server = run(connection, "SELECT CONNECTION_ID(), CONCAT(@@hostname, ':', @@port)").one()
    return int(session), server
