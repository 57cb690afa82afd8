import subprocess
import sys
import traceback

import pytest

from hadoopy.conf import Configuration
from hadoopy.formats.db.connections import connect
from hadoopy.formats.db.urls import database_address
from hadoopy.mapreduce.lib.db import DBConfiguration, SQLException


def configured(*url_and_account):
    DBConfiguration.configureDB(conf := Configuration(), None, *url_and_account)
    return conf


def failure_of(conf):
    with pytest.raises(SQLException) as caught, connect(conf):
        pass
    return "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["jdbc:sqlite:/data/a.db?journal_mode=WAL"], "sqlite:////data/a.db"),
        (["jdbc:sqlite:file:/data/a.db", "", ""], "sqlite:////data/a.db"),
        (["jdbc:postgresql:shop"], "postgresql+psycopg://localhost/shop"),
        (["jdbc:postgresql://h:1/d", "me", "p@ss/w"], "postgresql+psycopg://me:p%40ss%2Fw@h:1/d"),
        (["jdbc:postgresql://h/d?user=me&password=pw&ssl=true"], "postgresql+psycopg://me:pw@h/d?sslmode=verify-full"),
        (
            ["jdbc:mysql://h/d?useUnicode=true&characterEncoding=utf8&useSSL=false"],
            "mysql+pymysql://h/d?charset=utf8mb4",
        ),
        (["jdbc:postgresql://h/d?sslmode=require&ssl"], "postgresql+psycopg://h/d?sslmode=require"),
        (["jdbc:postgresql://h/d?ssl"], "postgresql+psycopg://h/d?sslmode=verify-full"),
        (["postgresql+psycopg://me:pw@h/d"], "postgresql+psycopg://me:pw@h/d"),
    ],
)
def test_urls_are_translated(given, expected):
    assert database_address(configured(*given)).url.render_as_string(hide_password=False) == expected


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("", "configureDB"),
        ("jdbc:hsqldb:mem:a;password=hunter2", "give a SQLAlchemy URL"),
        ("me:hunter2@127.0.0.1/d", "is not a URL"),
        ("postgresql://me:a@hunter2@127.0.0.1/d", "write @ as %40"),
        ("nosuchdb://me:hunter2@127.0.0.1/d", "nosuchdb"),
        ("jdbc:sqlite::memory:", "Name a file"),
        ("jdbc:sqlite:a.db?date_class=text", "date_class cannot be honoured"),
        ("sqlite:///a.db?foreign_keys=maybe", "foreign_keys cannot be 'maybe'"),
        ("jdbc:sqlite:a.db?journal_mode=OFF", "journal_mode cannot be"),
        ("jdbc:postgresql://127.0.0.1/d?stringtype=varchar&socketTimeout=5", "socketTimeout cannot be honoured"),
        ("jdbc:mysql://127.0.0.1/d?password=hunter2&noSuchThing=1", "noSuchThing cannot be honoured"),
        ("jdbc:mariadb://127.0.0.1/d?autocommit=true", "autocommit cannot be honoured"),
        ("jdbc:mysql://127.0.0.1/d?serverTimezone=Mars", "time zone 'Mars' is unknown"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, message):
    shown = failure_of(configured(url))
    assert message in shown
    assert "hunter2" not in shown


def test_a_mistyped_sqlite_file_is_not_created(tmp_path):
    assert "typo.db does not exist" in failure_of(configured(f"jdbc:sqlite:{tmp_path}/typo.db"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.servers
def test_a_refused_password_is_not_shown(postgres):
    for conf in (
        configured(postgres.jdbc_url, postgres.user, "hunter2"),
        configured(f"{postgres.jdbc_url}?user={postgres.user}&password=hunter2"),
        configured(postgres.url.replace(postgres.password, "hunter2")),
    ):
        shown = failure_of(conf)
        assert "password authentication failed" in shown
        assert "hunter2" not in shown


def test_sqlalchemy_is_needed_only_to_connect():
    program = """
import sys
sys.modules["sqlalchemy"] = None
from hadoopy.mapred import JobConf
from hadoopy.mapred.lib.db import *
print("imported")
DBInputFormat().getSplits(JobConf(), 1)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "imported\n"
    assert "`db` extra" in done.stderr
