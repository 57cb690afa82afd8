"""Holds attempts' rows until the driver knows which attempts count.

A batch is one line of text: a statement, and the rows to run it with.
"""

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterator
from typing import IO

import attrs
import sqlalchemy
from sqlalchemy.dialects.mysql import LONGTEXT

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import JobScope, Task
from hadoopy.formats.db.connections import connect
from hadoopy.formats.db.records import SQLException

STAGING_PREFIX = "hadoopy.db.staging.prefix"
# The entry in an attempt's report of what it committed.
PLACE, BATCHES = "database", "batches"


def staged_batches(job: JobScope, connection: sqlalchemy.Connection) -> Iterator[str]:
    """The batches of the attempts that count. Each reported how many it stored, so a lost one is noticed."""
    stage = stage_for(job)
    for attempt, committed in (job.winners or {}).items():
        stored, found = committed.get(PLACE, {}).get(BATCHES, 0), 0
        for batch in stage.batches(connection, attempt) if stored else ():
            found += 1
            yield batch
        if found != stored:
            raise SQLException(
                f"Cannot commit the job: {attempt} staged {stored} batches of rows, and {found} are there. "
                "Run the job again, and leave its scratch folder and staging table alone while it runs"
            )


def stage_for(job: JobScope) -> "FolderStage | TableStage":
    prefix = job.conf.get(STAGING_PREFIX)
    scratch = os.path.dirname(job.scratch) if isinstance(job, Task) else job.claims.scratch
    if prefix or not scratch or job.conf.getTrimmed(settings.RUNNER) == "spark":
        return TableStage(job.conf, f"{prefix or 'hadoopy_'}{job.job_id}")
    return FolderStage(os.path.join(scratch, "database-rows"))


@attrs.frozen
class FolderStage:
    """A file for each attempt, where tasks share the driver's disk. It needs no rights and no locks in the database."""

    _folder: str

    def create(self) -> None:
        os.makedirs(self._folder, mode=0o700)

    def store(self, attempt: TaskAttemptID, spool: IO[str]) -> None:
        with open(os.path.join(self._folder, str(attempt)), "w", encoding="ascii") as file:
            shutil.copyfileobj(spool, file)

    def batches(self, connection: sqlalchemy.Connection, attempt: TaskAttemptID) -> Iterator[str]:
        with contextlib.suppress(FileNotFoundError), open(os.path.join(self._folder, str(attempt)), "rb") as file:
            yield from (line.decode() for line in file if line.endswith(b"\n"))

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


class TableStage:
    """A table of the job's own, where the database is all that the tasks and the driver share."""

    def __init__(self, conf: Configuration, name: str) -> None:
        schema, _, name = name.rpartition(".")
        self._conf = conf
        self._table = sqlalchemy.Table(
            name,
            sqlalchemy.MetaData(schema or None),
            sqlalchemy.Column("attempt", sqlalchemy.String(100), primary_key=True),
            sqlalchemy.Column("place", sqlalchemy.Integer, primary_key=True),
            sqlalchemy.Column("batch", sqlalchemy.Text().with_variant(LONGTEXT, "mysql", "mariadb")),
        )

    def create(self) -> None:
        try:
            self._run(sqlalchemy.schema.CreateTable(self._table))
        except SQLException as error:
            raise SQLException(
                f"{error}\nThe job's rows wait in that table until every task has succeeded. "
                f"To put it in a schema where you may create tables, set {STAGING_PREFIX} to, say, scratch.stage_"
            ) from None

    def store(self, attempt: TaskAttemptID, spool: IO[str]) -> None:
        with connect(self._conf) as connection, connection.begin():
            for place, batch in enumerate(spool):
                connection.execute(self._table.insert(), {"attempt": str(attempt), "place": place, "batch": batch})

    def batches(self, connection: sqlalchemy.Connection, attempt: TaskAttemptID) -> Iterator[str]:
        # One query for each batch, since not every driver can insert while it streams.
        select = sqlalchemy.select(self._table.c.batch)
        found = (connection.scalar(select.filter_by(attempt=str(attempt), place=n)) for n in itertools.count())
        return itertools.takewhile(bool, found)

    def remove(self) -> None:
        self._run(sqlalchemy.schema.DropTable(self._table, if_exists=True))

    def _run(self, statement: sqlalchemy.Executable) -> None:
        with connect(self._conf) as connection, connection.begin():
            connection.execute(statement)
