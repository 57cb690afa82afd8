import csv
import json
import uuid
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import fastavro
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hadoopy
from hadoopy.formats.rows.types import fields_text, parse_fields, row_type_of
from hadoopy.io import IntWritable, NullWritable, Text, record
from tests.formats.rows.kit import SUFFIXES, write_parts

typed = pytest.mark.parametrize("kind", ["Parquet", "Avro"])
every_format = pytest.mark.parametrize("kind", SUFFIXES)
RICH = {
    "text": "é",
    "whole": -(2**63),
    "huge": 2**70,
    "real": 0.1,
    "flag": True,
    "data": b"\0\xff",
    "price": Decimal("12345678901234567890.05"),
    "day": date(1, 1, 1),
    "clock": time(1, 2, 3, 4),
    "local": datetime(2024, 3, 31, 2, 30, 0, 1),
    "instant": datetime(2024, 1, 1, tzinfo=timezone(timedelta(hours=5))),
    "id": uuid.UUID(int=7),
    "lists": [[1, None], [], None],
    "place": {"city": "Oslo", "at": {"x": 1.5}, "stops": [{"n": 1}], "ids": [uuid.UUID(int=8)]},
    "counts": {"a": 1},
}


@record
class Reading:
    station: str
    degrees: IntWritable


def schemas(folder):
    def schema_of(part):
        if part.suffix == ".parquet":
            return str(pq.read_schema(part))
        with open(part, "rb") as file:
            return json.dumps(fastavro.reader(file).writer_schema) if part.suffix == ".avro" else file.readline()

    return {schema_of(part) for part in folder.iterdir()}


def in_blocks(*rows):
    """Has the sink write each row before it sees the next."""

    def write(sink):
        for row in rows:
            sink.push(None, row)
            sink.push_batch(None, pa.array([], pa.struct([])), 0)

    return write


@typed
def test_values_survive_a_round_trip(tmp_path, kind):
    rows = [RICH, dict.fromkeys(RICH), RICH | {"counts": {"b": 2, "c": 3}}, RICH | {"counts": {}}]
    assert write_parts(kind, tmp_path, rows) == rows


def test_what_only_parquet_holds(tmp_path):
    rows = [{"wait": timedelta(1, 2, 3), "by_number": {1: "a"}, "fine": pd.Timestamp(1001)}]
    assert write_parts("Parquet", tmp_path / "p", rows) == rows
    for name, value in rows[0].items():
        with pytest.raises(ValueError, match=f"the field '{name}' .* which Avro has no type for"):
            write_parts("Avro", tmp_path / name, [{name: value}])


@pytest.mark.parametrize("kind", ["Csv", "JsonLines"])
def test_text_formats_give_values_back_under_declared_types(tmp_path, kind):
    row = RICH | {"wait": timedelta(1, 2, 3)}
    types = {name: type(value) for name, value in row.items()} | {"huge": Decimal, "lists": list[list[int]]}
    types |= {"place": {"city": str, "at": object, "stops": object, "ids": list[uuid.UUID]}, "counts": dict[str, int]}
    write_parts(kind, tmp_path, [row])
    assert list(hadoopy.read(tmp_path, types=types)) == [row]


WIDENING = [
    {"n": 1, "price": Decimal("1.5"), "gap": None, "tags": [], "at": {"x": 1}},
    {"n": 2.5, "price": Decimal("1.255"), "gap": date(2024, 1, 1), "tags": ["a"], "at": {"y": 2}, "late": "z"},
    {"price": 7, "n": 3},
]


@typed
@pytest.mark.parametrize(
    "parts", [[[row] for row in WIDENING] + [[]], [in_blocks(*WIDENING), []]], ids=["parts", "one"]
)
def test_an_inferred_schema_widens_to_hold_every_row_of_every_part(tmp_path, kind, parts):
    assert write_parts(kind, tmp_path, *parts) == [dict.fromkeys(WIDENING[1]) | row for row in WIDENING]
    assert len(schemas(tmp_path)) == 1 and len(list(tmp_path.iterdir())) == len(parts)


def test_csv_parts_agree_on_their_header(tmp_path):
    rows = [{"a": "=1+1"}, {"b": "x\ny", "a": "'=2"}, {"c": ""}]
    found = write_parts(
        "Csv", tmp_path, [], in_blocks(*rows[:2]), rows[2:], settings={"hadoopy.csv.output.separator": ";"}
    )
    assert found == [dict.fromkeys("abc", "") | row for row in rows]
    assert schemas(tmp_path) == {b"a;b;c\n"}


@typed
@pytest.mark.parametrize(
    "values",
    [
        (1, "1"),
        (True, 1),
        (2**53 + 1, 0.5),
        (0.5, Decimal("0.5")),
        (date(2024, 1, 1), datetime(2024, 1, 1)),
        (datetime(2024, 1, 1), datetime(2024, 1, 1, tzinfo=UTC)),
        (Decimal(10**30), Decimal("1e-20")),
        ([1], ["a"]),
    ],
    ids=str,
)
def test_values_that_no_type_holds_together_are_refused(tmp_path, kind, values):
    rows = [{"x": value} for value in values]
    for name, parts in {"one": [rows], "two": [rows[:1], rows[1:]]}.items():
        with pytest.raises(ValueError, match="field 'x'"):
            write_parts(kind, tmp_path / name, *parts)


@every_format
@pytest.mark.parametrize(
    ("declared", "value"),
    [
        (int, 2.5),
        (int, True),
        ("int32", 2**31),
        (float, 2**53 + 1),
        ("float32", 1e39),
        ("decimal(5, 2)", Decimal("1.005")),
        ("decimal(5, 2)", 1000),
        (date, datetime(2024, 1, 1, 12)),
        ("timestamp(3)", datetime(2024, 1, 1, 0, 0, 0, 1)),
        ("timestamptz", datetime(2024, 1, 1)),
        (str, 1),
        (list[int], [0.5]),
        ({"a": int}, {"a": 1, "b": 2}),
    ],
    ids=str,
)
def test_a_declared_type_narrows_nothing(tmp_path, kind, declared, value):
    with pytest.raises(ValueError, match="cannot be written to part-r-00000.*the field 'x' holds"):
        write_parts(kind, tmp_path / "rows", [{"x": value}], schema={"x": declared})
    with pytest.raises(ValueError, match="the field 'x' holds"):
        batch = pa.array([{"x": value}])
        write_parts(kind, tmp_path / "batch", lambda sink: sink.push_batch(None, batch, 1), schema={"x": declared})


@every_format
def test_a_field_outside_the_declared_schema_is_refused(tmp_path, kind):
    with pytest.raises(ValueError, match="it has the field 'b', and the declared schema has only a"):
        write_parts(kind, tmp_path, [{"a": 1, "b": 2}], schema=["a"])


def test_a_declared_schema_is_the_files_even_with_no_rows(tmp_path):
    schema = pa.schema({"n": pa.int16(), "price": pa.decimal128(7, 2), "at": pa.timestamp("ms", "UTC")})
    write_parts("Parquet", tmp_path, [], [{"n": "12", "price": 3}], schema=schema)
    assert [pq.read_schema(part) for part in tmp_path.iterdir()] == [schema] * 2


@typed
def test_what_a_declaration_leaves_open_is_inferred(tmp_path, kind):
    row = {"price": Decimal("1.255"), "at": datetime(2024, 1, 1, tzinfo=UTC)}
    assert write_parts(kind, tmp_path, [row], [], schema={"price": Decimal, "at": datetime}) == [row]
    assert len(schemas(tmp_path)) == 1


def test_avros_own_schema_is_written_and_enforced(tmp_path):
    suit = {"type": "enum", "name": "Suit", "symbols": ["A", "B"]}
    fields = [{"name": "suit", "type": suit}, {"name": "x", "type": ["int", "string"], "default": 0}]
    schema = {"type": "record", "name": "Card", "fields": fields}
    rows = write_parts("Avro", tmp_path / "good", [{"suit": "A"}, {"suit": "B", "x": "y"}], schema=schema)
    assert rows == [{"suit": "A", "x": 0}, {"suit": "B", "x": "y"}]
    assert [json.loads(each) for each in schemas(tmp_path / "good")] == [schema]
    for number, row in enumerate([{"suit": "C"}, {"x": 1}, {"suit": "A", "x": 0.5}]):
        with pytest.raises(ValueError, match="cannot be written.*Card"):
            write_parts("Avro", tmp_path / str(number), [row], schema=schema)


def test_a_name_that_java_would_refuse_is_refused(tmp_path):
    with pytest.raises(ValueError, match="Rename 'unit price'"):
        write_parts("Avro", tmp_path, [{"unit price": 1}])


@pytest.mark.parametrize("kind", ["JsonLines", "Parquet", "Avro"])
def test_records_pairs_writables_and_numpy(tmp_path, kind):
    def pairs(sink):
        sink.push(Text("a"), IntWritable(1))
        sink.push(np.str_("b"), np.int64(2))

    assert write_parts(kind, tmp_path / "pairs", pairs) == [{"key": "a", "value": 1}, {"key": "b", "value": 2}]
    found = write_parts(kind, tmp_path / "records", lambda sink: sink.push(NullWritable.get(), Reading("x", 3)))
    assert found == [{"station": "x", "degrees": 3}]
    found = write_parts(kind, tmp_path / "arrays", [{"a": np.arange(2000), "b": (1, 2), "c": pd.NaT}])
    assert found == [{"a": list(range(2000)), "b": [1, 2], "c": None}]


@every_format
def test_a_row_is_copied_at_the_call(tmp_path, kind):
    def reuse(sink):
        row, numbers = {"tags": ["a"]}, np.array([1])
        sink.push(None, row)
        row["tags"][0] = "b"
        sink.push_batch(None, pa.StructArray.from_arrays([pa.array(numbers)], ["n"]), 1)
        numbers[0] = 2

    first, second = write_parts(kind, tmp_path, reuse)
    assert first["tags"] in (["a"], '["a"]') and second["n"] in (1, "1")


@every_format
def test_a_batch_gives_the_rows_that_writing_each_would(tmp_path, kind):
    rows = [
        {"word": "=a", "n": 1, "x": 1e22, "ok": True, "tags": ["a,b"]},
        dict.fromkeys(["word", "n", "x", "ok", "tags"]),
    ]
    batch = pa.array([rows[0], *rows])[1:]
    assert write_parts(kind, tmp_path / "a", lambda sink: sink.push_batch(None, batch, 2)) == write_parts(
        kind, tmp_path / "b", rows
    )
    words = pa.array(["a", "b"]).dictionary_encode()
    found = write_parts(kind, tmp_path / "c", lambda sink: sink.push_batch(words, IntWritable(1), 2))
    assert found == write_parts(kind, tmp_path / "d", [{"key": word, "value": 1} for word in "ab"])


FLAT = {
    "text": st.text(max_size=3),
    "whole": st.integers(-(2**63), 2**63 - 1),
    "real": st.floats(),
    "flag": st.booleans(),
}


@given(table=st.lists(st.tuples(*(st.none() | values for values in FLAT.values())), min_size=2))
@pytest.mark.parametrize("kind", ["JsonLines", "Avro"])
def test_flat_columns_are_encoded_as_their_rows_are(tmp_path_factory, kind, table):
    rows = [dict(zip(FLAT, values, strict=True)) for values in table]
    schema, folders = (
        {"text": str, "whole": int, "real": float, "flag": bool},
        [tmp_path_factory.mktemp(kind) for _ in "ab"],
    )
    batch = pa.array(rows)[1:]
    by_batch = write_parts(kind, folders[0], lambda sink: sink.push_batch(None, batch, len(batch)), schema=schema)
    assert repr(by_batch) == repr(write_parts(kind, folders[1], rows[1:], schema=schema)) == repr(rows[1:])
    assert kind == "Avro" or len({next(folder.iterdir()).read_bytes() for folder in folders}) == 1


AWKWARD_TEXT = st.text("a1,;\"'=-@ \n\r\té＝", max_size=4)
CSV_COLUMNS = {
    **dict.fromkeys([pa.string(), pa.large_string(), pa.string_view()], AWKWARD_TEXT),
    pa.dictionary(pa.int8(), pa.string()): AWKWARD_TEXT,
    pa.int64(): FLAT["whole"],
    pa.int8(): st.integers(-128, 127),
    pa.uint32(): st.integers(0, 2**32 - 1),
    pa.uint64(): st.integers(0, 2**64 - 1),
    pa.float64(): st.floats(),
    pa.float32(): st.floats(width=32),
    pa.bool_(): st.booleans(),
    pa.date32(): st.dates(),
}


@pytest.mark.fuzz
@given(data=st.data(), kinds=st.lists(st.sampled_from(list(CSV_COLUMNS)), min_size=1, max_size=3))
def test_columns_give_the_csv_that_their_rows_do(tmp_path_factory, data, kinds):
    cells = [data.draw(st.lists(st.none() | CSV_COLUMNS[kind], min_size=4, max_size=4)) for kind in kinds]
    batch = pa.StructArray.from_arrays(list(map(pa.array, cells, kinds)), ["a", "b", "c"][: len(kinds)])[1:]
    folders = [tmp_path_factory.mktemp("csv") for _ in "ab"]
    write_parts("Csv", folders[0], lambda sink: sink.push_batch(None, batch, len(batch)))
    write_parts("Csv", folders[1], batch.to_pylist())
    assert len({next(folder.iterdir()).read_bytes() for folder in folders}) == 1


class Metres(pa.ExtensionType):
    def __init__(self):
        super().__init__(pa.int64(), "tests.metres")

    def __arrow_ext_serialize__(self):
        return b""

    @classmethod
    def __arrow_ext_deserialize__(cls, storage, serialized):
        return cls()


@pytest.mark.parametrize(
    "column",
    [
        pa.ExtensionArray.from_storage(Metres(), pa.array([1, 2])),
        pa.DictionaryArray.from_arrays([0, 1], pa.array(["1", "2"], pa.string_view())),
        pa.array([1, 2]).dictionary_encode(),
    ],
    ids=["extension", "dictionary of views", "dictionary of numbers"],
)
def test_csv_takes_columns_that_wrap_plain_ones(tmp_path, column):
    rows = pa.StructArray.from_arrays([column], ["a"])
    assert write_parts("Csv", tmp_path, lambda sink: sink.push_batch(None, rows, 2)) == [{"a": "1"}, {"a": "2"}]


def test_a_failed_write_fails_the_part_even_if_the_job_goes_on(tmp_path):
    def careless(sink):
        with pytest.raises(ValueError):
            in_blocks({"x": 0.5})(sink)

    with pytest.raises(ValueError, match="the field 'x'"):
        write_parts("Parquet", tmp_path, careless, schema={"x": int})


def test_rows_that_no_format_holds(tmp_path):
    endless = []
    endless.append(endless)
    for number, (row, message) in enumerate(
        [
            ({"a": endless}, "holds itself"),
            ({"a": {1, 2}}, "cannot hold a set"),
            ({1: 2}, "named by text"),
            ({"a": "\udce9"}, "not valid Unicode"),
        ]
    ):
        with pytest.raises((TypeError, ValueError), match=message):
            write_parts("Csv", tmp_path / str(number), [row])


FORMULAS = ["=1+1", "+1+1", "-2+3", "@SUM(A1)", "=cmd|' /C calc'!A0", "\t=1", "\r=1", " =1", "+A1", "- item", "@a|b"]
HARMLESS = ["-5", "+1.5e-3", "-1,234.50", "+44 20 7946 0958", "+1 (555) 010-9999", "@alice", "@bo_b hi!", "-", "'tis"]


def test_formulas_stay_text_and_all_else_is_untouched(tmp_path):
    rows = [{"=name": text, "n": -5} for text in FORMULAS + HARMLESS]
    assert [row["=name"] for row in write_parts("Csv", tmp_path, rows)] == FORMULAS + HARMLESS
    with open(tmp_path / "part-r-00000.csv", newline="") as file:
        expected = ["'=name", *("'" + text for text in FORMULAS), *HARMLESS]
        assert [cells[0] for cells in csv.reader(file)] == expected


@pytest.mark.parametrize("row", [{"key": "key", "value": "value"}, {"2023": "1", "2024": "2"}, {"a;b": "\x1a"}])
def test_csv_that_would_puzzle_a_reader_is_quoted(tmp_path, row):
    assert write_parts("Csv", tmp_path, [row]) == [row]


@given(
    st.lists(st.lists(st.text("a1'=-,;|\t\" \r\n#", max_size=4), min_size=2, max_size=2), max_size=5), st.integers(1, 2)
)
def test_any_text_reads_back_unchanged_from_csv(tmp_path_factory, table, width):
    rows = [dict(zip("xy"[:width], cells, strict=False)) for cells in table]
    assert write_parts("Csv", tmp_path_factory.mktemp("csv"), rows) == rows


@pytest.mark.parametrize(
    ("kind", "name"), [("Csv", ".csv.gz"), ("JsonLines", ".jsonl.gz"), ("Parquet", ".parquet"), ("Avro", ".avro")]
)
def test_compressed_output(tmp_path, kind, name):
    settings = {"mapreduce.output.fileoutputformat.compress": "true"}
    rows = [{"a": "x" * 100 + str(number)} for number in range(100)]
    assert write_parts(kind, tmp_path, rows, [], settings=settings) == rows
    assert (tmp_path / f"part-r-00000{name}").stat().st_size < 3000


def test_a_declaration_survives_being_a_setting():
    declared = row_type_of({"a, b: ${c}": dict[str, list[int | None]], "é x": Reading, "p": "decimal(9,2)", "": time})
    assert parse_fields(fields_text(declared)) == declared
    assert str(declared.fields["é x"]) == "struct<station: string, degrees: int32>"
