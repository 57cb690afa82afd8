"""Connections, each made for one use and so never carried across a fork, and the statements that run on them."""

import contextlib
import os
import re
import ssl
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any, TypeAlias
from uuid import UUID

from hadoopy.conf import Configuration
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.sql import number_marks

try:
    import sqlalchemy
    from sqlalchemy import Connection, NullPool
except ModuleNotFoundError:
    raise SQLException("databases need SQLAlchemy. Install it, or hadoopy's `db` extra") from None

from hadoopy.formats.db.options import Address
from hadoopy.formats.db.urls import database_address

Result: TypeAlias = "sqlalchemy.CursorResult[*tuple[Any, ...]]"

_MYSQL_TLS_ERROR = 2026
_TLS_ADVICE = "Turn TLS on in the server, or to connect in the clear put useSSL=false in the URL"


@contextlib.contextmanager
def connect(conf: Configuration, *, create: bool = False) -> Iterator[Connection]:
    """A connection to the job's database. What is not committed is rolled back, and errors become SQLException."""
    address = database_address(conf)
    url = address.url
    if url.get_backend_name() == "sqlite" and not create and not os.path.isfile(str(url.database)):
        raise SQLException(f"the SQLite database {url.database} does not exist")
    with _errors_explained(url), _open(address) as connection:
        connection.info["address"] = address
        # Older versions of PyMySQL go on in the clear when the server has no TLS.
        if address.needs_tls and not run(connection, "SHOW SESSION STATUS LIKE 'Ssl_cipher'").one()[1]:
            raise SQLException(f"the database URL asks for SSL, but the server does not offer it. {_TLS_ADVICE}")
        for statement in address.set_up:
            run(connection, statement).close()
        connection.commit()
        yield connection


def _open(address: Address) -> Connection:
    url, arguments = address.url, address.arguments
    try:
        engine = sqlalchemy.create_engine(url, poolclass=NullPool, connect_args=arguments, hide_parameters=True)
        return engine.connect()
    except ModuleNotFoundError as error:
        package = "psycopg[binary]" if error.name == "psycopg" else error.name
        raise SQLException(f"{url.get_backend_name()} needs a driver: pip install '{package}'") from None
    except sqlalchemy.exc.OperationalError as error:
        if isinstance(getattr(error.orig, "original_exception", None), ssl.SSLCertVerificationError):
            advice = "Name its certificate in the URL's serverSslCert, or to go unchecked add sslMode=trust"
        elif address.needs_tls and error.orig and error.orig.args[:1] == (_MYSQL_TLS_ERROR,):
            advice = _TLS_ADVICE
        else:
            raise
        raise SQLException(f"no secure connection to {url.host}: {error.orig}. {advice}") from None
    except TypeError as error:
        raise SQLException(f"the driver refuses an option of the database URL: {error}") from None


def address_in(connection: Connection) -> Address:
    return connection.info["address"]


def is_mysql(connection: Connection) -> bool:
    return connection.dialect.name in ("mysql", "mariadb")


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


def run(connection: Connection, sql: str) -> Result:
    """Runs SQL that has no parameters, exactly as it is written."""
    return connection.exec_driver_sql(sql, execution_options={"no_parameters": True})


def stream(connection: Connection, sql: str, values: Sequence[object]) -> Result:
    """Starts a query, in the form that `number_marks` gives, whose rows stay on the server until they are fetched."""
    (parameters,) = _parameters(connection, [values])
    return connection.execute(sqlalchemy.text(sql), parameters, execution_options={"stream_results": True})


def run_for_each(connection: Connection, sql: str, rows: Sequence[Sequence[object]]) -> None:
    """Runs a statement once for each row, whose values take the places of its question marks."""
    if is_mysql(connection):
        zone = address_in(connection).zone
        rows = [[_on_the_clock_of(zone, value) for value in row] for row in rows]
    statement, parameters = sqlalchemy.text(number_marks(sql)), _parameters(connection, rows)
    # MySQL's drivers join many rows into one INSERT, and then fill in nothing after its VALUES.
    one_by_one = is_mysql(connection) and re.search(r"(?is)\bON\s+DUPLICATE\b.*[?%]", sql)
    for some in [[row] for row in parameters] if one_by_one else [parameters]:
        connection.execute(statement, some)


def _on_the_clock_of(zone: tzinfo | None, value: object) -> object:
    """MySQL's timestamps have no offset, and its drivers drop one. No zone means this machine's."""
    return value.astimezone(zone) if isinstance(value, datetime) and (zone or value.tzinfo) else value


def _parameters(connection: Connection, rows: Sequence[Sequence[object]]) -> list[dict[str, object]]:
    names = [f"p{number}" for number in range(1, len(rows[0]) + 1)]
    # SQLite has no such types. Their usual text sorts rightly, and its date functions read it.
    as_text = (Decimal, date, time, UUID) if connection.dialect.name == "sqlite" else ()
    return [
        {name: str(value) if isinstance(value, as_text) else value for name, value in zip(names, row, strict=True)}
        for row in rows
    ]
