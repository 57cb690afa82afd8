"""Libraries that reach data by themselves: those of files get copies, and those of servers are made read-only."""

import contextlib
import functools
import importlib.abc
import importlib.util
import os
import sqlite3
import sys
import urllib.parse
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, NoReturn

import attrs

from hadoopy.explain.overlay import COPY_LIMIT
from hadoopy.explain.redirection import Name, Redirection

if TYPE_CHECKING:
    from sqlalchemy.engine.interfaces import Dialect

Patch = Callable[[ModuleType], None]

# What has the server itself refuse every change, by the module that connects to it.
_READ_ONLY = {
    **dict.fromkeys(("psycopg", "psycopg2", "pg8000"), "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY"),
    **dict.fromkeys(("pymysql", "MySQLdb", "mysql.connector", "mariadb"), "SET SESSION TRANSACTION READ ONLY"),
}
_IN_FILES = ("sqlite", "duckdb")
_HDFS_CHANGES = ("create", "append", "mkdirs", "rename", "delete", "trash", "recover_", "set_", "modify_", "remove_")


def cover(files: Redirection, online: bool) -> None:
    # For whatever else connects through libpq, such as psql.
    os.environ["PGOPTIONS"] = f"{os.environ.get('PGOPTIONS', '')} -c default_transaction_read_only=on".strip()
    for module in (sqlite3, sqlite3.dbapi2):
        vars(module)["connect"] = functools.partial(_connect_to_copy, module.connect, files)
    patches: dict[str, Patch] = {
        **dict.fromkeys(_READ_ONLY, _connect_read_only),
        "hadoopy.formats.db.writing": _drop_rows,
        "pyarrow.parquet": functools.partial(_redirect_parquet, files),
        "botocore.handlers": _only_read_s3,
        "hdfs_native": _only_read_hdfs,
    }
    if not online:
        patches["sqlalchemy"] = _refuse_other_databases
    for name in patches.keys() & sys.modules.keys():
        patches.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, _PatchingFinder(patches))


@attrs.frozen
class _PatchingFinder(importlib.abc.MetaPathFinder):
    """Patches each client as the program imports it, since they are slow to load and may not be installed."""

    _patches: dict[str, Patch]

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not (patch := self._patches.pop(name, None)):
            return None
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._patches[name] = patch
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_patch(module: ModuleType) -> None:
                load(module)
                patch(module)

            vars(spec.loader)["exec_module"] = load_and_patch
        return spec


def _connect_to_copy(
    connect: Callable[..., object], files: Redirection, database: Name, *rest: object, **options: object
) -> object:
    name = os.fsdecode(database)
    if options.get("uri") and name.startswith("file:"):
        parts = urllib.parse.urlsplit(name)
        name = "" if "mode=memory" in parts.query else urllib.parse.unquote(parts.path)
    if name in ("", ":memory:"):
        return connect(database, *rest, **options)
    name = os.path.realpath(name)
    logs = [log for log in (f"{name}-wal", f"{name}-journal") if files.is_users(log)]
    if files.is_users(name) and max(map(os.path.getsize, [name, *logs])) > COPY_LIMIT:
        # Unless it is called immutable, SQLite makes files beside a database that has a write-ahead log.
        uri = f"file:{urllib.parse.quote(name)}?{'mode=ro' if logs else 'immutable=1'}"
        return connect(uri, *rest, **{**options, "uri": True})
    for log in logs:
        files.to_write(log, keep=True)
    return connect(files.to_write(name, keep=True), *rest, **options)


def _connect_read_only(driver: ModuleType) -> None:
    connect = driver.connect

    def connect_read_only(*arguments: object, **options: object) -> object:
        connection = connect(*arguments, **options)
        with contextlib.closing(connection.cursor()) as cursor:
            cursor.execute(_READ_ONLY[driver.__name__])
        connection.commit()
        return connection

    vars(driver)["connect"] = connect_read_only


def _refuse_other_databases(sqlalchemy: ModuleType) -> None:
    def check(dialect: "Dialect", *connection: object) -> None:
        if dialect.name not in _IN_FILES and getattr(dialect.dbapi, "__name__", "") not in _READ_ONLY:
            raise PermissionError(
                f"explain cannot make a session of {dialect.name} read-only. "
                "If the program only reads there, or its user may only read, add --online"
            )

    sqlalchemy.event.listen(sqlalchemy.Engine, "do_connect", check)


def _drop_rows(writing: ModuleType) -> None:
    """Drops the database rows that a task writes as a side output: inserting them would fail the task."""
    writing.Spool.insert_into = lambda spool, conf: spool.close()


def _redirect_parquet(files: Redirection, parquet: ModuleType) -> None:
    """pandas hands it a file's name, which C code then opens."""
    arrow = sys.modules["pyarrow"]
    read, write, os_file = parquet.read_table, parquet.write_table, arrow.OSFile

    def moved(place: object, move: Callable[[str], str]) -> object:
        is_local = isinstance(place, str | os.PathLike) and "://" not in str(place)
        return move(os.path.abspath(str(place))) if is_local else place

    def open_file(path: object, mode: str = "r", *rest: object) -> object:
        return os_file(moved(path, files.to_read if mode in ("r", "rb") else files.to_write), mode, *rest)

    vars(arrow)["OSFile"] = open_file
    vars(parquet).update(
        read_table=lambda source, *rest, **options: read(moved(source, files.to_read), *rest, **options),
        write_table=lambda table, where, *rest, **options: write(table, moved(where, files.to_write), *rest, **options),
    )


def _only_read_s3(handlers: ModuleType) -> None:
    def check(event_name: str, params: dict[str, object], **rest: object) -> None:
        action = event_name.rpartition(".")[2]
        if params["method"] not in ("GET", "HEAD") and action != "SelectObjectContent":
            _refuse(action)

    handlers.BUILTIN_HANDLERS.append(("before-call.s3", check))


def _only_read_hdfs(client: ModuleType) -> None:
    for name in [name for name in vars(client.Client) if name.startswith(_HDFS_CHANGES)]:
        setattr(client.Client, name, staticmethod(functools.partial(_refuse, name)))


def _refuse(action: str, *arguments: object, **options: object) -> NoReturn:
    raise PermissionError(f"explain lets no program change a store, so it refused {action}. Use hadoopy's FileSystem")
