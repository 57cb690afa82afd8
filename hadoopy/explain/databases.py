"""Keeps a program's databases as they are: SQLite's files are copied, and servers are only queried."""

import contextlib
import os
import sqlite3
import sys
import urllib.parse
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.explain.guards import Guards
from hadoopy.explain.overlay import COPY_LIMIT, Overlay

_QUERIES = ("select", "with", "show", "values", "set")
_connect = sqlite3.connect


def cover(guards: Guards, overlay: Overlay) -> None:
    def connect(database: Any, *rest: Any, **options: Any) -> sqlite3.Connection:
        if not (name := _file_of(os.fsdecode(database), options.get("uri", False))):
            return _connect(database, *rest, **options)
        if not guards.is_users(name):
            return _connect(guards.to_write(name), *rest, **options)
        read_only = f"file:{urllib.parse.quote(name)}?mode=ro"
        if os.path.getsize(name) > COPY_LIMIT:
            return _connect(read_only, *rest, **{**options, "uri": True})
        os.makedirs(os.path.dirname(copy := overlay.copy_of(name)), exist_ok=True)
        with contextlib.closing(_connect(read_only, uri=True)) as original, contextlib.closing(_connect(copy)) as new:
            original.backup(new)
        return _connect(copy, *rest, **options)

    sqlite3.connect = sqlite3.dbapi2.connect = connect  # type: ignore[assignment]
    _watch_sqlalchemy()


def hold_back_rows(conf: Configuration) -> None:
    """Rows that tasks write beside their main output would go in as each task ends."""
    if conf.get("mapreduce.jdbc.url"):
        from hadoopy.formats.db.writing import Spool

        Spool.insert_into = lambda self, conf: self.close()  # type: ignore[method-assign]


def _file_of(database: str, may_be_uri: bool) -> str | None:
    if may_be_uri and database.startswith("file:"):
        parts = urllib.parse.urlsplit(database)
        database = "" if "mode=memory" in parts.query else urllib.parse.unquote(parts.path)
    return None if database in ("", ":memory:") else os.path.abspath(database)


def _watch_sqlalchemy() -> None:
    """Waits for the program to import it, since it is slow to load and may not be installed."""
    waiting = [True]

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "import" and waiting and arguments[0].partition(".")[0] == "sqlalchemy":
            waiting.clear()
            import sqlalchemy

            sqlalchemy.event.listen(sqlalchemy.Engine, "before_cursor_execute", _allow_only_queries)

    sys.addaudithook(on_event)


def _allow_only_queries(connection: Any, cursor: Any, statement: str, *rest: Any) -> None:
    if connection.dialect.name != "sqlite" and not statement.lstrip("( \t\n").lower().startswith(_QUERIES):
        raise PermissionError(f"explain lets no program change a database, so it did not run: {statement[:60]}")
