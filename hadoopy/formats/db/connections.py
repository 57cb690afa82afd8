"""Connections, each made for one use and so never carried across a fork, and the statements that run on them."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from datetime import date, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from hadoopy.conf import Configuration
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.sql import number_marks

try:
    import sqlalchemy
    from sqlalchemy import Connection
except ModuleNotFoundError:
    raise SQLException("databases need SQLAlchemy. Install it, or hadoopy's `db` extra") from None

from hadoopy.formats.db.urls import database_url

# How long SQLite waits for another process's lock.
_LOCK_SECONDS = 300


@contextlib.contextmanager
def connect(conf: Configuration, *, create: bool = False) -> Iterator[Connection]:
    """A connection to the job's database. What is not committed is rolled back, and errors become SQLException."""
    url = database_url(conf)
    options = {}
    if url.get_backend_name() == "sqlite":
        if not create and not os.path.isfile(str(url.database)):
            raise SQLException(f"the SQLite database {url.database} does not exist")
        options = {} if "timeout" in url.query else {"timeout": _LOCK_SECONDS}
    with _errors_explained(url), _engine(url, options).connect() as connection:
        yield connection


def _engine(url: sqlalchemy.URL, options: dict[str, int]) -> sqlalchemy.Engine:
    try:
        return sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, connect_args=options, hide_parameters=True)
    except ModuleNotFoundError as error:
        package = "psycopg[binary]" if error.name == "psycopg" else error.name
        raise SQLException(f"{url.get_backend_name()} needs a driver: pip install '{package}'") from None


def explained(connection: Connection) -> contextlib.AbstractContextManager[None]:
    """Turns errors into SQLException, for a connection that outlives the call that made it."""
    return _errors_explained(connection.engine.url)


@contextlib.contextmanager
def _errors_explained(url: sqlalchemy.URL) -> Iterator[None]:
    try:
        yield
    except sqlalchemy.exc.SQLAlchemyError as error:
        place = url.set(query={}).render_as_string(hide_password=True)
        message = f"{place}: {getattr(error, 'orig', None) or error}".strip()
        if statement := getattr(error, "statement", None):
            message += f"\nThe statement was: {statement}"
        if url.password:
            message = re.sub(rf"(?<!\w){re.escape(str(url.password))}(?!\w)", "***", message)
        raise SQLException(message) from None


def run(connection: Connection, sql: str) -> Any:
    """Runs SQL that has no parameters, exactly as it is written."""
    return connection.exec_driver_sql(sql, execution_options={"no_parameters": True})


def stream(connection: Connection, sql: str, values: Sequence[Any]) -> sqlalchemy.CursorResult[Any]:
    """Starts a query, in the form that `number_marks` gives, whose rows stay on the server until they are fetched."""
    (parameters,) = _parameters(connection, [values])
    return connection.execute(sqlalchemy.text(sql), parameters, execution_options={"stream_results": True})


def run_for_each(connection: Connection, sql: str, rows: Sequence[Sequence[Any]]) -> None:
    """Runs a statement once for each row, whose values take the places of its question marks."""
    connection.execute(sqlalchemy.text(number_marks(sql)), _parameters(connection, rows))


def _parameters(connection: Connection, rows: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    names = [f"p{number}" for number in range(1, len(rows[0]) + 1)]
    # SQLite has no such types. Their usual text sorts rightly, and its date functions read it.
    as_text = (Decimal, date, time, UUID) if connection.dialect.name == "sqlite" else ()
    return [
        {name: str(value) if isinstance(value, as_text) else value for name, value in zip(names, row, strict=True)}
        for row in rows
    ]
