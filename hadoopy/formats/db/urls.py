"""The job's database as a SQLAlchemy URL, from a JDBC URL or one of SQLAlchemy's own."""

import os
import re

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from hadoopy.conf import Configuration
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration

_DRIVER_FOLDER = "hadoopy.db.sqlite.folder"
_DRIVERS = {"postgresql": "postgresql+psycopg", "mysql": "mysql+pymysql", "mariadb": "mariadb+pymysql"}
# Options that only tune a Java driver. One that asks for security is never dropped: the driver takes it, or refuses.
_JAVA_TUNING = re.compile(
    "useUnicode|characterEncoding|serverTimezone|autoReconnect|allowPublicKeyRetrieval|rewriteBatchedStatements|"
    "useCursorFetch|zeroDateTimeBehavior|reWriteBatchedInserts|defaultRowFetchSize|stringtype"
)
_RENAMED_OPTIONS = {
    ("ssl", "true"): {"sslmode": "verify-full"},
    ("ssl", "false"): {},
    ("useSSL", "false"): {},
}


def database_url(conf: Configuration) -> URL:
    text = conf.getTrimmed(DBConfiguration.URL_PROPERTY)
    if not text:
        raise SQLException("the job names no database. Call DBConfiguration.configureDB first")
    url = _from_jdbc(text[5:]) if text.startswith("jdbc:") else _parse(text)
    if url.get_backend_name() == "sqlite":
        return _with_absolute_file(url, conf)
    user = conf.get(DBConfiguration.USERNAME_PROPERTY) or url.normalized_query.get("user", [None])[0]
    password = conf.get(DBConfiguration.PASSWORD_PROPERTY) or url.normalized_query.get("password", [None])[0]
    return url.set(username=user, password=password).difference_update_query(["user", "password"])


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    # The URL is not quoted here: where it cannot be parsed, its password cannot be found and hidden.
    if url is None or "@" in (url.host or ""):
        raise SQLException(
            f"{DBConfiguration.URL_PROPERTY} is not a URL like jdbc:sqlite:file.db or jdbc:postgresql://host/name. "
            "In a URL's password, write @ as %40"
        )
    return url


def _from_jdbc(text: str) -> URL:
    kind, _, rest = text.partition(":")
    if kind == "sqlite":
        return URL.create("sqlite", database=rest.partition("?")[0].removeprefix("file:"))
    if kind not in _DRIVERS:
        raise SQLException(
            f"JDBC URLs are understood for sqlite, {', '.join(_DRIVERS)}, but not for {kind:.20}. "
            "For another database, give a SQLAlchemy URL"
        )
    url = _parse(f"{_DRIVERS[kind]}:{rest if rest.startswith('//') else f'//localhost/{rest}'}")
    options: dict[str, str] = {}
    for name, (*_, value) in url.normalized_query.items():
        options |= _translate_option(name, value)
    return url.set(query=options)


def _translate_option(name: str, value: str) -> dict[str, str]:
    if _JAVA_TUNING.fullmatch(name):
        return {}
    if name == "currentSchema":
        return {"options": f"-csearch_path={value}"}
    if name == "ApplicationName":
        return {"application_name": value}
    return _RENAMED_OPTIONS.get((name, value), {name: value})


def _with_absolute_file(url: URL, conf: Configuration) -> URL:
    if not url.database or url.database == ":memory:":
        raise SQLException("a job's tasks cannot share an in-memory SQLite database. Name a file: jdbc:sqlite:file.db")
    # The driver is the first to ask, and tasks run in other folders.
    conf.setIfUnset(_DRIVER_FOLDER, os.getcwd())
    return url.set(database=os.path.join(conf.getRaw(_DRIVER_FOLDER) or "", url.database))
