import uuid

import pytest
import sqlalchemy

from hadoopy.conf import Configuration
from hadoopy.mapreduce.lib.db import DBConfiguration


class Database:
    """An empty database: `sql` talks to it directly, and `conf` is how a job names it."""

    def __init__(self, url, *jdbc):
        self.engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, isolation_level="AUTOCOMMIT")
        self.conf = Configuration()
        DBConfiguration.configureDB(self.conf, "any.java.Driver", *jdbc)

    def sql(self, statement):
        with self.engine.connect() as connection:
            result = connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
            return [tuple(row) for row in result] if result.returns_rows else None

    def fill(self, table, rows):
        names = [f"c{place}" for place in range(len(rows[0]))]
        insert = sqlalchemy.text(f"INSERT INTO {table} VALUES (:{', :'.join(names)})")
        with self.engine.connect() as connection:
            connection.execution_options(isolation_level="SERIALIZABLE")
            connection.execute(insert, [dict(zip(names, row, strict=True)) for row in rows])
            connection.commit()

    def add_options(self, options):
        url = self.conf.get(DBConfiguration.URL_PROPERTY)
        self.conf.set(DBConfiguration.URL_PROPERTY, f"{url}{'&' if '?' in url else '?'}{options}")

    @property
    def is_mysql(self):
        return self.engine.name == "mariadb"

    def tables(self):
        return sqlalchemy.inspect(self.engine).get_table_names()


@pytest.fixture
def sqlite(tmp_path):
    return Database(f"sqlite:///{tmp_path}/my données.db", f"jdbc:sqlite:{tmp_path}/my données.db")


@pytest.fixture
def postgresql(postgres):
    schema = f"test_{uuid.uuid4().hex}"
    jdbc = f"{postgres.jdbc_url}?currentSchema={schema}&ssl=false", postgres.user, postgres.password
    database = Database(f"{postgres.url}?options=-csearch_path%3D{schema}", *jdbc)
    database.sql(f"CREATE SCHEMA {schema}")
    yield database
    database.sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def mysql(mariadb):
    name = f"test_{uuid.uuid4().hex}"
    Database(mariadb.url, "").sql(f"CREATE DATABASE {name}")
    database = Database(f"{mariadb.url}/{name}", f"{mariadb.jdbc_url}/{name}", mariadb.user, mariadb.password)
    yield database
    database.sql(f"DROP DATABASE {name}")


SERVERS = [pytest.param(name, marks=pytest.mark.servers) for name in ("postgresql", "mysql")]


@pytest.fixture(params=["sqlite", *SERVERS])
def db(request):
    return request.getfixturevalue(request.param)
