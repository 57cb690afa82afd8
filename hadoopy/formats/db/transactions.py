"""Inserts a job's rows so that whatever can go wrong does so before any of them shows."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator

from hadoopy.formats.db import values
from hadoopy.formats.db.connections import Connection, explained, is_mysql, run, run_for_each
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration


def prepare(connection: Connection, db: DBConfiguration, batches: Callable[[], Iterable[str]]) -> Callable[[], None]:
    """Does all that can still be undone, and returns the step that makes the rows last."""
    table = _table_without_rollback(connection, db)
    if table:
        with _stand_in(connection, table, with_rows=True):
            _insert(connection, batches())
    else:
        _insert(connection, batches())

    def commit() -> None:
        with explained(connection):
            if table:
                _insert(connection, batches())
            connection.commit()

    return commit


def check_can_undo(connection: Connection, db: DBConfiguration) -> None:
    if table := _table_without_rollback(connection, db):
        with _stand_in(connection, table, with_rows=False):
            pass


def _insert(connection: Connection, batches: Iterable[str]) -> None:
    if connection.dialect.name == "sqlite":
        # Python's driver begins one by itself only for a statement that opens with INSERT, UPDATE or the like.
        run(connection, "BEGIN")
    for batch in batches:
        run_for_each(connection, *values.load(batch))
    if connection.dialect.name == "postgresql":
        run(connection, "SET CONSTRAINTS ALL IMMEDIATE")


def _table_without_rollback(connection: Connection, db: DBConfiguration) -> str | None:
    """The output table, if its engine is one such as MyISAM."""
    table = db.getOutputTableName()
    if not (table and is_mysql(connection)):
        return None
    definition = ""
    # A job with a statement of its own need not name a real table.
    with contextlib.suppress(SQLException), explained(connection):
        definition = run(connection, f"SHOW CREATE TABLE {table}").one()[1]
    engine = re.search(r"^\) ENGINE=(\w+)", definition, re.MULTILINE)
    plain = run(connection, "SELECT ENGINE FROM information_schema.ENGINES WHERE TRANSACTIONS = 'NO'").scalars().all()
    return table if engine and engine[1] in plain else None


@contextlib.contextmanager
def _stand_in(connection: Connection, table: str, with_rows: bool) -> Iterator[None]:
    """A temporary copy under the table's own name, which hides the table from this connection."""
    schema, dot, _ = table.rpartition(".")
    copy = f"{schema}{dot}hadoopy_trial"
    try:
        with explained(connection):
            run(connection, f"CREATE TEMPORARY TABLE {copy} LIKE {table}")
            if with_rows:
                # IGNORE lets the server work out generated columns anew.
                run(connection, f"INSERT IGNORE INTO {copy} SELECT * FROM {table}")
            run(connection, f"ALTER TABLE {copy} RENAME TO {table}")
    except SQLException as error:
        raise SQLException(
            f"{error}\nThe engine of {table} cannot roll back, so a job's rows are first tried on a temporary copy. "
            f"Allow that, or run ALTER TABLE {table} ENGINE=InnoDB"
        ) from None
    yield
    run(connection, f"DROP TEMPORARY TABLE {table}")
