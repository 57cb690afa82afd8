"""Writes a job's rows exactly once: attempts spool theirs, and the driver inserts the winners' in one transaction."""

import contextlib
import functools
import logging
import tempfile
from collections.abc import Callable, Iterator
from typing import IO

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.core.protocol import Committer
from hadoopy.core.scope import JobScope, Task, current_task
from hadoopy.formats.db import values
from hadoopy.formats.db.connections import connect, is_mysql, run
from hadoopy.formats.db.records import DBWritable, PreparedStatement, SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.sql import count_marks, unterminated
from hadoopy.formats.db.staging import BATCHES, PLACE, stage_for, staged_batches
from hadoopy.formats.db.transactions import check_can_undo, prepare

_BATCH_ROWS = 1000
_BATCH_BYTES = 1 << 20


def check_table(db: DBConfiguration, statement: str | None) -> None:
    """Inserts no rows, which finds a wrong name or a missing right before the job has done its work."""
    with connect(db.getConf()) as connection:
        check_can_undo(connection, db)
        if statement and (connection.dialect.name in ("sqlite", "postgresql") or is_mysql(connection)):
            target, _, marks = unterminated(statement).rpartition(" VALUES ")
            source = "FROM DUAL" if is_mysql(connection) else ""
            run(connection, f"{target} SELECT {marks.strip('()').replace('?', 'NULL')} {source} WHERE 1=0")


class Spool:
    """An attempt's batches, in a file that has no name and so cannot be left behind."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self.batches = 0

    def add(self, batch: str) -> None:
        self._file.write(f"{batch}\n")
        self.batches += 1

    @contextlib.contextmanager
    def emptied(self) -> Iterator[IO[str]]:
        with self._file:
            yield self._from_start()

    def insert_into(self, conf: Configuration) -> None:
        with self._file, connect(conf) as connection:
            prepare(connection, DBConfiguration(conf), self._from_start)()

    def _from_start(self) -> IO[str]:
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        self._file.close()


class RowCommitter(Committer):
    """Commits a job's rows around the work of its own committer, since they may be only one of its outputs."""

    def __init__(self, committer: Committer, conf: Configuration) -> None:
        self._committer = committer
        self._url = conf.get(DBConfiguration.URL_PROPERTY)
        self._spool: Spool | None = None

    def _unwrapped(self) -> Committer:
        return self._committer

    def spool_for(self, conf: Configuration) -> Spool | None:
        """None if `conf` names another database, which the job's transaction cannot cover."""
        if conf.get(DBConfiguration.URL_PROPERTY) != self._url:
            return None
        self._spool = self._spool or Spool()
        return self._spool

    def _setup_job(self, job: JobScope) -> None:
        self._committer._setup_job(job)
        stage_for(job).create()

    def _commit_job(self, job: JobScope) -> None:
        with connect(job.conf) as connection:
            commit = prepare(connection, DBConfiguration(job.conf), lambda: staged_batches(job, connection))
            # FileOutputCommitter runs this just before _SUCCESS appears. A user's committer may not, hence `once()`.
            job.before_success = once = functools.cache(commit)
            self._committer._commit_job(job)
            once()
        _clear_stage(job)

    def _abort_job(self, job: JobScope, killed: bool) -> None:
        _clear_stage(job)
        self._committer._abort_job(job, killed)

    def _setup_task(self, task: Task) -> None:
        self._committer._setup_task(task)

    def _commit_task(self, task: Task) -> None:
        if self._spool:
            with self._spool.emptied() as batches:
                stage_for(task).store(task.attempt, batches)
            task.committed[PLACE] = {BATCHES: self._spool.batches}
        self._committer._commit_task(task)

    def _abort_task(self, task: Task) -> None:
        if self._spool:
            self._spool.close()
        self._committer._abort_task(task)


def _clear_stage(job: JobScope) -> None:
    try:
        stage_for(job).remove()
    except SQLException as error:  # The job's outcome is settled, and this must not change it.
        logging.getLogger(__name__).warning("The job's staging table could not be dropped: %s", error)


class RowSink(Sink):
    """Writes each key, a DBWritable, as a row. Values are ignored."""

    def __init__(self, statement: str, spool: Spool, on_close: Callable[[], None] | None = None) -> None:
        self._sql, self._spool, self._on_close = unterminated(statement), spool, on_close
        self._statement = PreparedStatement(count_marks(statement))
        self._rows: list[list[object]] = []
        self._size = 0

    def put(self, key: object, value: object) -> None:
        if not isinstance(key, DBWritable):
            raise TypeError(
                f"DBOutputFormat writes each key as a row, but got a {type(key).__name__}. "
                "Emit a DBWritable as the key; the value is ignored."
            )
        key.write(self._statement)
        row = self._statement._take(key)
        self._rows.append(row)
        self._size += sum(len(item) for item in row if isinstance(item, str | bytes | list))
        if len(self._rows) >= _BATCH_ROWS or self._size >= _BATCH_BYTES:
            self._flush()

    def _flush(self) -> None:
        if self._rows:
            self._spool.add(values.dump([self._sql, self._rows]))
        self._rows, self._size = [], 0

    def close(self) -> None:
        self._flush()
        on_close, self._on_close = self._on_close, None
        if on_close:
            on_close()


def open_sink(conf: Configuration, statement: str) -> RowSink:
    task = current_task()
    if task is None:
        own = Spool()
        return RowSink(statement, own, lambda: own.insert_into(conf))
    commit = task.committer if isinstance(task.committer, RowCommitter) else None
    if not (spool := commit and commit.spool_for(conf)):
        raise SQLException(
            "a task can write only to the database that its job names, or a retry could write rows twice. "
            "Call DBConfiguration.configureDB and DBOutputFormat.setOutput on the job, and use one job a database"
        )
    sink = RowSink(statement, spool)
    task.resources.callback(sink.close)
    return sink
