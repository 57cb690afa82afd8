import json
import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import fastavro
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.reading import both_apis, write_files
from tests.formats.rows.kit import COLUMNS, SUFFIXES, TYPES, batch_rows, read_batches, read_rows, reading, write_parts

ROWS = [{"n": number, "word": f"w{number * 7919}", "tags": ["a"] * (number % 3)} for number in range(300)]
AVRO_FIELDS = {"n": "long", "word": "string", "tags": {"type": "array", "items": "string"}}
reads = pytest.mark.parametrize("read", [read_rows, batch_rows])


def record(name="R", /, **fields):
    return {"type": "record", "name": name, "fields": [{"name": key, "type": part} for key, part in fields.items()]}


def write_avro(path, schema, rows, **options):
    with open(path, "wb") as file:
        fastavro.writer(file, schema, rows, **options)
    return path


@pytest.fixture(params=["JsonLines", "Parquet", "Avro"])
def table(request, tmp_path):
    path = tmp_path / f"t{SUFFIXES[request.param]}"
    if request.param == "Parquet":
        pq.write_table(pa.Table.from_pylist(ROWS), path, row_group_size=25)
    elif request.param == "Avro":
        write_avro(path, record(**AVRO_FIELDS), ROWS, codec="deflate", sync_interval=200)
    else:
        path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return request.param, path


@both_apis
@pytest.mark.parametrize("cut", [97, 1000])
def test_splits_give_each_row_once_under_growing_keys(table, api, cut):
    opened = reading(*table, cut=cut, api=api)
    shares = [list(opened.records_of(split)) for split in opened.splits()]
    keys = [key.get() for share in shares for key, _ in share]
    assert [row for share in shares for _, row in share] == ROWS
    assert keys == sorted(set(keys)) and sum(map(bool, shares)) > 2


def test_batches_hold_the_same_rows(table):
    assert batch_rows(*table, cut=1000) == ROWS


@reads
def test_columns_are_chosen_and_converted(table, read):
    found = read(*table, {COLUMNS: "word, n", TYPES: "n: float"})
    assert repr(found) == repr([{"word": row["word"], "n": float(row["n"])} for row in ROWS])


@reads
def test_a_value_that_does_not_convert_is_told_with_its_place(table, read):
    with pytest.raises(OSError, match=r"t\.\w+, (line|row) 1\b.*the field 'word' holds 'w0'"):
        read(*table, {TYPES: "word: int"})


@reads
@pytest.mark.parametrize("kind", SUFFIXES)
def test_folders_become_fields(tmp_path, kind, read):
    write_parts(kind, tmp_path / "year=2024/city=New%20York", [{"a": "x"}])
    write_parts(kind, tmp_path / "year=2025/city=__HIVE_DEFAULT_PARTITION__", [{"a": "y"}])
    write_files(tmp_path, {"year=2024/_SUCCESS": ""})
    assert read(kind, tmp_path) == [
        {"a": "x", "year": "2024", "city": "New York"},
        {"a": "y", "year": "2025", "city": None},
    ]
    assert read(kind, tmp_path, {COLUMNS: "year", TYPES: "year: int"}) == [{"year": 2024}, {"year": 2025}]


@reads
@pytest.mark.parametrize("content", ['\ufeff{"a":"é"}\r\n\r\n {"a":"b"}', '{"a":"é"}\r{"a":"b"}\r'])
def test_json_lines_as_people_save_them(tmp_path, read, content):
    assert read("JsonLines", write_files(tmp_path, {"t": content}), cut=4) == [{"a": "é"}, {"a": "b"}]


@reads
@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"a": }', "bad JSON at column 7"),
        (b'{"a":1} {"a":2}', "bad JSON at column 9"),
        (b'{"a":\n1}', "bad JSON"),
        (b"[1, 2]", "the line holds '.1, 2.', which is not an object"),
        (b'{"a":"\xff"}', "the byte 0xff is not UTF-8"),
        (b'{"a":' * 200_000, "the JSON is nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_json_line_is_told_with_its_place(tmp_path, read, line, message):
    with pytest.raises(OSError, match=f"t, line 31: {message}"):
        read("JsonLines", write_files(tmp_path, {"t": b'{"a":1}\n' * 30 + line + b"\n"}), cut=max(len(line), 100))


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_told_so_by_every_split(tmp_path, indent):
    opened = reading("JsonLines", write_files(tmp_path, {"t": json.dumps(ROWS, indent=indent)}), cut=5000)
    for split in opened.splits()[: 1 + bool(indent)]:
        with pytest.raises(OSError, match="is one JSON array"):
            list(opened.records_of(split))


@reads
def test_json_values_are_not_guessed_at_or_rounded(tmp_path, read):
    write_files(tmp_path, {"a": '{"at":{"day":"2024-01-31"}}\n', "b": '{"n":12345678901234567891}\n'})
    write_files(tmp_path, {"c": '{"price":0.12345678901234567890}\n'})
    assert read("JsonLines", tmp_path / "{a,b}") == [{"at": {"day": "2024-01-31"}}, {"n": 12345678901234567891}]
    assert read("JsonLines", tmp_path / "c", {TYPES: "price: decimal"}) == [
        {"price": Decimal("0.12345678901234567890")}
    ]


@pytest.mark.parametrize("kind", ["Parquet", "Avro"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"a,b\n1,2\n", "is not"),
        (lambda data: b"", "it is empty"),
        (lambda data: data[:-9], "cannot be read"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, kind, damage, message):
    write_parts(kind, tmp_path, ROWS)
    [part] = tmp_path.iterdir()
    part.write_bytes(damage(part.read_bytes()))
    for read in (read_rows, batch_rows):
        with pytest.raises(OSError, match=f"{part.name} .*{message}"):
            read(kind, part)


def test_parquet_times_are_pythons_unless_that_would_lose_digits(tmp_path):
    times = {"whole": pa.array([1000], pa.timestamp("ns")), "fine": pa.array([1001], pa.timestamp("ns"))}
    pq.write_table(pa.table(times), tmp_path / "t")
    [row] = read_rows("Parquet", tmp_path)
    assert type(row["whole"]) is datetime and row["fine"].nanosecond == 1


@pytest.mark.parametrize("column", [pa.array([1001], pa.time64("ns")), pa.array([2**31 - 1], pa.date32())])
def test_a_parquet_time_that_python_cannot_hold_is_refused(tmp_path, column):
    pq.write_table(pa.table({"at": column}), tmp_path / "t")
    with pytest.raises(OSError, match="the field 'at' has a time that Python's own cannot hold"):
        read_rows("Parquet", tmp_path)


def test_parquet_reads_only_the_chosen_columns(tmp_path):
    pq.write_table(pa.table({"a": [1, 2], "b": ["unread" * 9] * 2}), tmp_path / "t")
    chunk = pq.read_metadata(tmp_path / "t").row_group(0).column(1)
    with open(tmp_path / "t", "r+b") as file:
        file.seek(chunk.dictionary_page_offset)
        file.write(b"\xff" * chunk.total_compressed_size)
    assert read_rows("Parquet", tmp_path, {COLUMNS: "a"}) == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize("kind", SUFFIXES)
def test_columns_arrive_as_dictionaries_on_request(tmp_path, kind):
    write_parts(kind, tmp_path, [{"a": a, "b": "p"} for a in "xyx"])
    [batch] = read_batches(kind, tmp_path, {"hadoopy.rows.input.dictionary.columns": "a, absent"})
    assert batch["a"].indices.to_pylist() == [0, 1, 0] and batch["b"].type == pa.string()


def test_a_batch_of_repeated_long_values_stays_small(tmp_path):
    long_values = pa.DictionaryArray.from_arrays([0] * 2000, ["x" * 20_000])
    pq.write_table(pa.table({"a": long_values}), tmp_path / "t", store_schema=False)
    assert max(batch.nbytes for batch in read_batches("Parquet", tmp_path)) < 10_000_000


@reads
def test_avro_resolves_to_a_readers_schema(tmp_path, read):
    write_avro(tmp_path / "t", record(left="string", right="int"), [{"left": "L", "right": 1}])
    wanted = record(right="double")
    wanted["fields"].append({"name": "note", "type": "string", "default": "none"})
    assert read("Avro", tmp_path, {"hadoopy.avro.input.schema": json.dumps(wanted)}) == [{"right": 1.0, "note": "none"}]


@reads
def test_avro_data_that_are_no_records(tmp_path, read):
    assert read("Avro", write_avro(tmp_path / "t", "string", ["a", "b"])) == [{"value": "a"}, {"value": "b"}]


def logical(base, name, **more):
    return {"type": base, "logicalType": name, **more}


longs, texts = st.integers(-(2**63), 2**63 - 1), st.text(max_size=4)
amounts = st.decimals(-99999, 99999, places=2)
AVRO_KINDS = {
    "flag": ("boolean", st.booleans()),
    "small": (["int", "null"], st.none() | st.integers(-(2**31), 2**31 - 1)),
    "single": ("float", st.floats(width=32, allow_nan=False)),
    "real": (["null", "double"], st.none() | st.floats(allow_nan=False)),
    "data": ("bytes", st.binary(max_size=4)),
    "nothing": ("null", st.none()),
    "pair": (["null", {"type": "fixed", "name": "Pair", "size": 2}], st.none() | st.binary(min_size=2, max_size=2)),
    "suit": ({"type": "enum", "name": "Suit", "symbols": ["A", "BB"]}, st.sampled_from(["A", "BB"])),
    "again": (["null", "Suit"], st.sampled_from([None, "BB"])),
    "lists": (
        {"type": "array", "items": ["null", {"type": "array", "items": "long"}]},
        st.lists(st.none() | st.lists(longs)),
    ),
    "counts": (["null", {"type": "map", "values": "long"}], st.none() | st.dictionaries(texts, longs, max_size=3)),
    "inner": (
        ["null", record("Inner", a="string", b="boolean")],
        st.none() | st.fixed_dictionaries({"a": texts, "b": st.booleans()}),
    ),
    "price": (logical("bytes", "decimal", precision=9, scale=2), amounts),
    "cost": (logical("fixed", "decimal", precision=9, scale=2) | {"name": "Cost", "size": 5}, amounts),
    "day": (logical("int", "date"), st.dates()),
    "at": (logical("long", "timestamp-micros"), st.datetimes(timezones=st.just(UTC))),
}


@given(st.lists(st.fixed_dictionaries({name: values for name, (_, values) in AVRO_KINDS.items()}), max_size=4))
def test_avro_batches_hold_what_fastavro_reads(tmp_path, rows):
    path = write_avro(tmp_path / "t", record(**{name: kind for name, (kind, _) in AVRO_KINDS.items()}), rows)
    assert batch_rows("Avro", path) == read_rows("Avro", path) == rows
    assert batch_rows("Avro", path, {COLUMNS: "day"}) == [{"day": row["day"]} for row in rows]


def test_an_avro_choice_of_types_reaches_a_batch_if_one_type_holds_it(tmp_path):
    path = write_avro(
        tmp_path / "t",
        record(x=["long", "double"], day=logical("int", "date")),
        [{"x": 1, "day": 0}, {"x": 1.5, "day": 0}],
    )
    assert batch_rows("Avro", path) == [{"x": x, "day": date(1970, 1, 1)} for x in (1, 1.5)]


@pytest.mark.parametrize(("kind", "package", "extra"), [("Parquet", "pyarrow", "arrow"), ("Avro", "fastavro", "avro")])
def test_a_missing_extra_is_named_at_submission(tmp_path, monkeypatch, kind, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"hadoopy.formats.rows.{kind.lower()}", raising=False)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        reading(kind, tmp_path).splits()
