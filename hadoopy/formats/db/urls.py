"""The job's database, from a JDBC URL or one of SQLAlchemy's own."""

import os
import urllib.parse

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from hadoopy.conf import Configuration
from hadoopy.formats.db.options import Address, address_of
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration

_DRIVER_FOLDER = "hadoopy.db.sqlite.folder"
_DRIVERS = {"postgresql": "postgresql+psycopg", "mysql": "mysql+pymysql", "mariadb": "mariadb+pymysql"}


def database_address(conf: Configuration) -> Address:
    text = conf.getTrimmed(DBConfiguration.URL_PROPERTY)
    if not text:
        raise SQLException("the job names no database. Call DBConfiguration.configureDB first")
    url = _from_jdbc(text[5:]) if text.startswith("jdbc:") else _parse(text)
    options = {name: value for name, value in url.query.items() if isinstance(value, str)}
    # Only an option that is given twice, as libpq's `host` may be, stays in the URL.
    url = url.difference_update_query(options)
    user = conf.get(DBConfiguration.USERNAME_PROPERTY) or options.get("user")
    password = conf.get(DBConfiguration.PASSWORD_PROPERTY) or options.get("password")
    is_file = url.get_backend_name() == "sqlite"
    url = _with_absolute_file(url, conf) if is_file else url.set(username=user, password=password)
    return address_of(url, {name: value for name, value in options.items() if name not in ("user", "password")})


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
    place, _, query = rest.partition("?")
    options = dict(urllib.parse.parse_qsl(query, keep_blank_values=True))
    if kind == "sqlite":
        return URL.create("sqlite", database=place.removeprefix("file:"), query=options)
    if kind not in _DRIVERS:
        raise SQLException(
            f"JDBC URLs are understood for sqlite, {', '.join(_DRIVERS)}, but not for {kind:.20}. "
            "For another database, give a SQLAlchemy URL"
        )
    return _parse(f"{_DRIVERS[kind]}:{place if place.startswith('//') else f'//localhost/{place}'}").set(query=options)


def _with_absolute_file(url: URL, conf: Configuration) -> URL:
    if not url.database or url.database == ":memory:":
        raise SQLException("a job's tasks cannot share an in-memory SQLite database. Name a file: jdbc:sqlite:file.db")
    # The driver is the first to ask, and tasks run in other folders.
    conf.setIfUnset(_DRIVER_FOLDER, os.getcwd())
    return url.set(database=os.path.join(conf.getRaw(_DRIVER_FOLDER) or "", url.database))
