"""Holds attempts' rows until the driver knows which attempts count.

A batch is one line of text: a statement, and the rows to run it with.
"""

import itertools
import os
import shutil
from collections.abc import Iterable, Iterator
from typing import IO

import sqlalchemy
from sqlalchemy.dialects.mysql import LONGTEXT

from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.commit.claims import scratch_of
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import JobScope
from hadoopy.formats.db import values
from hadoopy.formats.db.connections import connect, run_for_each
from hadoopy.formats.db.records import SQLException

STAGING_PREFIX = "hadoopy.db.staging.prefix"


def insert(connection: sqlalchemy.Connection, batches: Iterable[str]) -> None:
    for batch in batches:
        run_for_each(connection, *values.load(batch))


def stage_for(job: JobScope) -> "FolderStage | TableStage":
    prefix, scratch = job.conf.get(STAGING_PREFIX), scratch_of(job.job_id)
    if prefix or not scratch or job.conf.getTrimmed(settings.RUNNER) == "spark":
        return TableStage(job.conf, f"{prefix or 'hadoopy_'}{job.job_id}")
    return FolderStage(os.path.join(scratch, "database-rows"))


class FolderStage:
    """A file for each attempt, where tasks share the driver's disk. It needs no rights and no locks in the database."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def create(self) -> None:
        os.makedirs(self._folder, mode=0o700)

    def store(self, attempt: TaskAttemptID, spool: IO[str]) -> None:
        with open(os.path.join(self._folder, str(attempt)), "w", encoding="ascii") as file:
            shutil.copyfileobj(spool, file)

    def batches(self, connection: sqlalchemy.Connection, attempts: Iterable[TaskAttemptID]) -> Iterator[str]:
        stored = set(os.listdir(self._folder))
        for name in filter(stored.__contains__, map(str, attempts)):
            with open(os.path.join(self._folder, name), encoding="ascii") as file:
                yield from file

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

    def batches(self, connection: sqlalchemy.Connection, attempts: Iterable[TaskAttemptID]) -> Iterator[str]:
        # One query for each batch, since not every driver can insert while it streams.
        select = sqlalchemy.select(self._table.c.batch)
        for attempt in attempts:
            found = (connection.scalar(select.filter_by(attempt=str(attempt), place=n)) for n in itertools.count())
            yield from itertools.takewhile(bool, found)

    def remove(self) -> None:
        self._run(sqlalchemy.schema.DropTable(self._table, if_exists=True))

    def _run(self, statement: sqlalchemy.Executable) -> None:
        with connect(self._conf) as connection, connection.begin():
            connection.execute(statement)
