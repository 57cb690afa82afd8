"""pandas, DuckDB, Spark and Java read what hadoopy writes, and hadoopy reads what they write."""

import importlib.util
import os
import subprocess
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest

import hadoopy
from tests.formats.reading import write_files
from tests.formats.rows.kit import write_parts
from tests.oracle.toolchain import HERE, class_path

FULL = {
    "id": 1,
    "city": 'Zürich, "old"\ntown',
    "price": Decimal("12.50"),
    "day": date(2024, 2, 29),
    "local": datetime(2024, 3, 31, 2, 30, 0, 1),
    "tags": ["a", None],
    "place": {"x": 1.5, "name": "n"},
}
ROWS = [FULL, dict.fromkeys(FULL) | {"id": 2}]
FLAT = [{"id": 1, "city": FULL["city"]}, {"id": 2, "city": "Lima"}]


def write_unevenly(kind, folder, rows):
    """An empty part first, then one that has only the last row."""
    write_parts(kind, folder, [], rows[1:], rows[:1])
    return write_files(folder, {"_SUCCESS": ""})


def by_id(rows):
    return sorted(rows, key=lambda row: row["id"])


def test_pandas(tmp_path):
    frame = pd.read_parquet(write_unevenly("Parquet", tmp_path / "ours", ROWS), dtype_backend="pyarrow")
    assert by_id(frame.to_dict("records")) == ROWS
    pd.DataFrame(ROWS).to_parquet(tmp_path / "theirs", partition_cols=["id"])
    assert list(hadoopy.read(tmp_path / "theirs", types={"id": int})) == ROWS
    pd.DataFrame(FLAT).to_csv(tmp_path / "theirs.csv", index=False)
    assert list(hadoopy.read(tmp_path / "theirs.csv", types={"id": int})) == FLAT


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "suffix", "rows"), [("Parquet", "parquet", ROWS), ("Csv", "csv", FLAT), ("JsonLines", "jsonl", FLAT)]
)
def test_duckdb(tmp_path, kind, suffix, rows):
    import duckdb

    database = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    query = f"FROM '{write_unevenly(kind, tmp_path / 'ours', rows)}/*.{suffix}'"
    found = database.sql(query)
    assert by_id({**dict(zip(found.columns, row, strict=True)), "id": int(row[0])} for row in found.fetchall()) == rows
    database.sql(f"COPY ({query}) TO '{tmp_path}/theirs.{suffix}'")
    assert by_id(hadoopy.read(tmp_path / f"theirs.{suffix}", types={"id": int})) == rows


@pytest.mark.thorough
def test_spark(tmp_path):
    from pyspark.sql import SparkSession

    instant = datetime(1500, 1, 1, tzinfo=UTC)
    rows = [row | {"counts": {str(row["id"]): 1}, "instant": instant} for row in ROWS]
    settings = {"spark.ui.enabled": "false", "spark.driver.bindAddress": "127.0.0.1"}
    settings |= {"spark.sql.warehouse.dir": str(tmp_path), "spark.sql.parquet.int96RebaseModeInWrite": "CORRECTED"}
    with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as spark:
        frame = spark.read.parquet(str(write_unevenly("Parquet", tmp_path / "ours", rows)))
        frame.write.partitionBy("id").parquet(str(tmp_path / "theirs"))
        found = hadoopy.read(tmp_path / "theirs", types={"id": int})
        assert list(found) == [row | {"instant": instant.replace(tzinfo=None)} for row in rows]
        for kind, form in [("Csv", "csv"), ("JsonLines", "json")]:
            options = {"header": True, "escape": '"', "multiLine": kind == "Csv"}
            frame = spark.read.load(str(write_unevenly(kind, tmp_path / kind, FLAT)), form, **options)
            frame.write.save(str(tmp_path / form), form, **options)
            assert by_id(hadoopy.read(tmp_path / form, types={"id": int})) == FLAT


@pytest.mark.thorough
def test_javas_parquet_hadoop_and_avro_mapred(tmp_path):
    sparks = Path(importlib.util.find_spec("pyspark").origin).with_name("jars")
    jars = [jar for name in ("avro-*", "parquet-*", "jackson-*", "snappy-*", "jts-*") for jar in sparks.glob(name)]
    write_files(tmp_path, {"lines": "a b\né\n"})
    for kind in ("Avro", "Parquet"):
        write_unevenly(kind, tmp_path / f"our.{kind.lower()}", ROWS)
    classes = class_path(tmp_path, *jars, HERE / "conf")
    subprocess.run(
        ["javac", "-proc:none", "-cp", classes, "-d", tmp_path, Path(__file__).with_name("JavaRows.java")], check=True
    )
    subprocess.run(
        ["java", f"-Djava.io.tmpdir={tmp_path}", f"-Dhadoop.tmp.dir={tmp_path}", "-cp", classes, "JavaRows", tmp_path],
        check=True,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    for kind in ("avro", "parquet"):
        assert list(hadoopy.read(tmp_path / f"java.{kind}")) == [
            {"offset": 0, "words": ["a", "b"]},
            {"offset": 4, "words": ["é"]},
        ]
        printed = "".join(part.read_text() for part in (tmp_path / f"{kind}.txt").glob("part-*"))
        assert "Zürich" in printed and printed.count("id") == 2
