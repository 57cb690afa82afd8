"""What MariaDB does otherwise than the other databases."""

import collections
import contextlib
import subprocess
import time
import uuid
from datetime import UTC, datetime

import pytest

from hadoopy.formats.db.connections import connect, run, run_for_each
from hadoopy.mapreduce.lib.db import DataDrivenDBInputFormat, DBInputFormat, SQLException
from tests.formats.db.reading import job_for, read, records_of
from tests.formats.db.test_connections import configured
from tests.formats.db.test_getters import row_of

pytestmark = pytest.mark.servers


def rows_in(shares):
    return collections.Counter(row for share in shares for _, row in share)


@pytest.mark.parametrize(
    ("key", "source", "splits"),
    [
        ("PRIMARY KEY (id)", ("t", None, None, "url", "id"), 4),
        ("PRIMARY KEY (code, id)", ("t", None, "code DESC", "url", "id"), 4),
        ("PRIMARY KEY (url)", ("t", None, None, "url", "id"), 1),
        ("KEY (url)", ("t", None, "url", "id", "url"), 1),
        ("KEY (id)", ("SELECT id, url FROM t ORDER BY 2", None), 1),
        ("KEY (id)", ("SELECT a.id, url FROM t a ORDER BY a.code", None), 4),
        ("KEY (id)", ("t", None, None, "url", "id"), 1),
    ],
)
def test_texts_that_share_a_long_start_are_read_once(mysql, key, source, splits):
    mysql.sql(f"CREATE TABLE t (url VARCHAR(400), id INT, code CHAR(1), {key})")
    mysql.fill("t", [("x" * 300 + str(number * 7919 % 200), number, "abc"[number % 3]) for number in range(200)])
    shares = read(mysql, DBInputFormat, 4, *source)
    assert list(rows_in(shares).values()) == [1] * 200
    assert len(shares) == splits


@pytest.mark.parametrize("kind", ["UUID", "INET6", "ENUM('z', 'a', 'm')"])
def test_a_split_column_that_only_looks_like_text_loses_no_row(mysql, kind):
    values = {"UUID": [str(uuid.uuid5(uuid.NAMESPACE_URL, str(n))) for n in range(9)], "INET6": ["::1", "a::", "f::"]}
    mysql.sql(f"CREATE TABLE t (v {kind})")
    mysql.fill("t", rows := [(value,) for value in values.get(kind, "zam")])
    assert rows_in(read(mysql, DataDrivenDBInputFormat, 4, "t", None, "v", "v")) == collections.Counter(rows)


def test_a_slow_mapper_keeps_its_connection(mysql):
    mysql.add_options("init_command=SET net_write_timeout=1, wait_timeout=1")
    job = job_for(mysql, DBInputFormat, 1, "SELECT REPEAT('x', 10000) FROM seq_1_to_4000", "SELECT 1")
    records = records_of(DBInputFormat, *DBInputFormat().getSplits(job), job)
    next(records)
    time.sleep(2.5)
    assert sum(1 for _ in records) == 3999


def test_a_reader_that_stops_early_does_not_fetch_the_rest(mysql):
    job = job_for(mysql, DBInputFormat, 1, "SELECT seq FROM seq_1_to_100000000000", "SELECT 1")
    with contextlib.closing(records_of(DBInputFormat, *DBInputFormat().getSplits(job), job)) as records:
        assert next(records) == (0, (1,))


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "GMT%2B8", "GMT+8"])
def test_timestamps_are_in_the_zone_that_the_url_names(mysql, zone):
    noon = datetime(2024, 2, 29, 12, tzinfo=UTC).astimezone().replace(tzinfo=None)
    mysql.sql("CREATE TABLE t (v DATETIME)")
    mysql.conf.set("mapreduce.jdbc.url", mysql.conf.get("mapreduce.jdbc.url").replace("jdbc:mariadb", "jdbc:mysql"))
    mysql.add_options(f"serverTimezone={zone}")
    with connect(mysql.conf) as connection:
        run_for_each(connection, "INSERT INTO t VALUES (?)", [[noon]])
        connection.commit()
    row = row_of(mysql, "SELECT v FROM t")
    assert (row.getString(1), row.getTimestamp(1)) == ("2024-02-29 20:00:00", noon)


@pytest.mark.parametrize(("zone", "expected"), [("UTC", "+00:00"), ("GMT-3:30", "-03:30")])
def test_a_mariadb_url_gives_its_zone_to_the_session(mysql, zone, expected):
    mysql.add_options(f"serverTimezone={zone}")
    assert row_of(mysql, "SELECT @@time_zone").getString(1) == expected


def test_a_timestamp_with_an_offset_keeps_its_instant(mysql):
    moment = datetime.fromisoformat("2024-02-29 12:00+05:47")
    mysql.sql("CREATE TABLE t (v DATETIME)")
    with connect(mysql.conf) as connection:
        run_for_each(connection, "INSERT INTO t VALUES (?)", [[moment]])
        connection.commit()
    assert row_of(mysql, "SELECT v FROM t").getTimestamp(1).astimezone() == moment


def is_encrypted(server, kind, options):
    url = f"{server.jdbc_url.replace('mariadb', kind)}/?{options}"
    with connect(configured(url, server.user, server.password)) as connection:
        return bool(run(connection, "SHOW STATUS LIKE 'Ssl_cipher'").one()[1])


@pytest.mark.parametrize("kind", ["mysql", "mariadb"])
def test_a_url_that_asks_for_ssl_never_goes_without(mariadb, kind):
    with pytest.raises(SQLException, match="put useSSL=false in the URL"):
        is_encrypted(mariadb, kind, "useSSL=true")


def test_ssl_is_checked_as_the_url_asks(mariadb, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=not-this-host"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    server = type(mariadb)(tmp_path)
    server.options = [f"--ssl-key={key}", f"--ssl-cert={certificate}"]
    try:
        server.start()
        assert is_encrypted(server, "mysql", "useSSL=true")
        assert is_encrypted(server, "mariadb", "useSSL=true&trustServerCertificate=true")
        assert is_encrypted(server, "mariadb", f"sslMode=verify-ca&serverSslCert={certificate}")
        assert not is_encrypted(server, "mysql", "useSSL=false")
        for kind, options in [
            ("mariadb", "useSSL=true"),
            ("mariadb", f"useSSL=true&serverSslCert={certificate}"),
            ("mysql", "useSSL=true&verifyServerCertificate=true"),
        ]:
            with pytest.raises(SQLException, match="(?s)CERTIFICATE_VERIFY_FAILED.*serverSslCert"):
                is_encrypted(server, kind, options)
    finally:
        server.stop()
