import bz2
import csv
import gzip
import io
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hadoopy
from tests.formats.reading import both_apis, write_files
from tests.formats.rows.kit import COLUMNS, TYPES, batch_rows, read_batches, read_rows, reading

CLEAN = 'id,name,note\n007,Zoë,"a, b"\n2,Bob,"two\nlines"\n3,Cy,"say ""hi"""\n'
ROWS = [
    {"id": "007", "name": "Zoë", "note": "a, b"},
    {"id": "2", "name": "Bob", "note": "two\nlines"},
    {"id": "3", "name": "Cy", "note": 'say "hi"'},
]
REACH = "hadoopy.csv.input.multiline.max.bytes"


def printed(rows, **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **{"lineterminator": "\r\n"} | dialect).writerows(rows)
    return text.getvalue()


def saved(**dialect):
    return printed([list(ROWS[0]), *(row.values() for row in ROWS)], **dialect)


@pytest.fixture
def file(tmp_path):
    return lambda content, name="table.csv": write_files(tmp_path, {name: content}) / name


SAME_TABLE = {
    "clean": CLEAN,
    "CRLF": saved(),
    "CR": saved().replace("\r\n", "\r"),
    "no last line end": CLEAN[:-1],
    "byte-order mark": "\ufeff" + CLEAN,
    "UTF-16": CLEAN.encode("utf-16"),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "all quoted": "\ufeff" + saved(quoting=csv.QUOTE_ALL),
    "Excel's hint": "sep=;\n" + saved(delimiter=";"),
    "empty rows": "\n" + saved().replace("\r\n", "\n\n,,\n  \n"),
    "a gap below the header": CLEAN.replace("\n", "\n\n", 1),
    "title": "Customers\n" + CLEAN,
    "title and gap": "Customers\n\n" + CLEAN,
    "title with a comma": "Customers, 2024\n\n" + CLEAN,
    "title with a semicolon": "Customers; 2024\n" + CLEAN,
    "spreadsheet's title": "Customers,,\n,,\n" + CLEAN,
    "comments": '# Exported: 5", 2024\n# By: us\n' + CLEAN,
    "spaces in the header": CLEAN.replace("id,name,note", " id ,name ,note "),
    "a space after each comma": 'id, name, note\n007, Zoë, "a, b"\n2, Bob, "two\nlines"\n3, Cy, "say ""hi"""\n',
    "the end-of-file mark of DOS": saved() + "\x1a",
    "an empty last column": saved().replace("\r\n", ",\n"),
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_rows(file, content):
    path = file(content)
    assert read_rows("Csv", path) == read_rows("Csv", path, cut=7) == batch_rows("Csv", path, cut=23) == ROWS


@both_apis
def test_keys_are_offsets(file, api):
    assert [key.get() for key, _ in reading("Csv", file("a,b\n1,2\n\n3,4\n"), api=api, cut=5).records()] == [4, 9]


def test_each_file_has_its_own_header_and_separator(tmp_path):
    write_files(tmp_path, {"a.csv": "x,y\n1,2\n", "b.csv": "y;x\n4,5;3\n", "empty.csv": "", "bare.csv": "x,y\n"})
    assert read_rows("Csv", tmp_path) == [{"x": "1", "y": "2"}, {"x": "3", "y": "4,5"}]


cells = st.text(alphabet='ab", \n\r;é', max_size=5)


@given(
    table=st.lists(st.tuples(cells, cells).filter(lambda row: "".join(row).strip()), max_size=12),
    cut=st.integers(1, 30),
    reach=st.sampled_from([20, 1000]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_no_split_point_changes_the_rows(tmp_path, table, cut, reach, quoting):
    (tmp_path / "t.csv").write_bytes(printed([("x", "y"), *table], quoting=quoting).encode())
    assert read_rows("Csv", tmp_path, {REACH: reach}, cut) == [{"x": x, "y": y} for x, y in table]


@given(
    body=st.lists(st.sampled_from(['5",x\n', '"",""\n', '"\n1,2\n",\n', '",\n",","\n', "1,2\n", 'a""b,"""\n"\n'])),
    cut=st.integers(1, 30),
)
def test_stray_quotes_and_rows_inside_quotes_do_not_mislead_a_split(tmp_path, body, cut):
    text = "x,y\n" + "".join(body)
    (tmp_path / "t.csv").write_text(text)
    assert read_rows("Csv", tmp_path, {REACH: 12}, cut) == list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("row", ["1,plain\n", '1,"a\nb"\n', '1,""\n'])
def test_splits_share_the_rows_evenly(file, row):
    opened = reading("Csv", file("x,y\n" + row * 3000), cut=1000 * len(row))
    assert [round(len(list(opened.records_of(split))), -1) for split in opened.splits()] == [1000] * 3


@pytest.mark.parametrize(("name", "pack"), [("t.csv.gz", gzip.compress), ("t.csv.bz2", bz2.compress)])
def test_a_compressed_file_splits(file, name, pack):
    rows = [{"n": str(number), "text": f"{number * 7919}\n."} for number in range(4000)]
    opened = reading(
        "Csv", file(pack(printed([["n", "text"], *(row.values() for row in rows)]).encode()), name), cut=4000
    )
    keys, found = zip(*opened.records(), strict=True)
    assert len(opened.splits()) > 1
    assert list(found) == rows and list(keys) == sorted(set(keys))


def test_each_file_of_a_zip_has_its_own_header(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("a.csv", "x,y\n1,2\n")
        archive.writestr("b.csv", "y;x\n4;3\n")
    expected = [{"x": "1", "y": "2"}, {"x": "3", "y": "4"}]
    assert read_rows("Csv", tmp_path) == batch_rows("Csv", tmp_path) == list(hadoopy.read(tmp_path)) == expected


def test_a_field_may_be_longer_than_any_buffer(file):
    path = file(f'x,y\n1,"{"a" * 300_000}\n"\n2,b\n')
    assert [len(row["y"]) for row in read_rows("Csv", path, cut=100_000)] == [300_001, 1]


GOOD = b"x,y\r\n" + b'1,"a\r\nb"\r\n' * 20
FAULTS = {
    b"1,2,3\n": "the row has 3 fields, but the header on line 1 has 2",
    b"1\n": "the row has 1 field,",
    b"1,caf\xe9\n": "the byte 0xe9 is not UTF-8.*hadoopy.input.encoding",
    b'1,"open\n': "a quote opens a field, and none closes it",
    b'1,"5" pipe"\n': "text follows the quote",
    b"seven,2\n": "the field 'x' holds 'seven', and its type is int64",
    b"1.5,2\n": "the field 'x' holds '1.5'",
    b"9223372036854775808,2\n": "the field 'x' holds '9223372036854775808'",
}


@pytest.mark.parametrize("read", [read_rows, batch_rows])
@pytest.mark.parametrize("cut", [None, 50])
@pytest.mark.parametrize("line", FAULTS)
def test_a_fault_is_told_with_its_file_and_line(file, read, cut, line):
    with pytest.raises(OSError, match=f"table.csv, line 42: {FAULTS[line]}"):
        read("Csv", file(GOOD + line + b"2,c\n"), {TYPES: "x: int"}, cut)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A title\n\nx,y,x\n1,2,3\n", "line 3: the column 'x' appears twice"),
        ("x,y;z\n1,2;3\n", "could be ',' or ';'.*hadoopy.csv.input.separator"),
        ("tags\na|b\nc|d\n", "could be line 1.*line 2.*hadoopy.csv.input.header.line"),
        ("amount\n1,5\n2,5\n", "hadoopy.csv.input.header.line"),
        ("Full name\nSmith, Al\nDoe, Jo\n", "hadoopy.csv.input.header.line"),
        ("Names\n\nname\nAl\nJo\n", "could be line 1.*line 3"),
        ("x,y\n1,2,3\n4,5,6\n", "line 2: the row has 3 fields.*hadoopy.csv.input.header.line"),
        ("Who,,\nx,,\n1,2,3\n", "hadoopy.csv.input.header.line"),
        ("x,y\n1,2\n".encode("utf-16-le"), "hadoopy.input.encoding"),
        ("Account;DE1\nPeriod;2024\n\nDay;Amount\n01.01.2024;-3,50\n", "could be line 1.*line 4"),
        ("Sales, 2024\nregion,amount\nx,1\ny,2\n", "could be line 1.*line 2"),
        ("1,2,3\n4,5,6\n", "only figures.*hadoopy.csv.input.fields"),
        ("x,y\n1,2\n\ufeffx,y\n3,4\n", "line 3: the row repeats the header.*skip.repeated.headers"),
        ('x\ty\n1\t"Rolling" Stones\n', "hadoopy.csv.input.quotes"),
        ('{"x": 1, "y": 2}\n', "JsonLinesInputFormat"),
        (b"x,caf\xe9\n1,2\n", "line 1: the text is not UTF-8"),
    ],
)
def test_a_doubtful_head_gets_a_message_that_names_the_cause(file, content, message):
    with pytest.raises(OSError, match=message):
        read_rows("Csv", file(content))


@pytest.mark.parametrize(
    ("content", "settings", "rows"),
    [
        ("x,y;z\n1,2;3\n", {"separator": ";"}, [{"x,y": "1,2", "z": "3"}]),
        ("x:y\n1:2\n", {"separator": ":"}, [{"x": "1", "y": "2"}]),
        ("tags\na|b\n", {"header.line": 1}, [{"tags": "a|b"}]),
        ('a,"b\n\nx;y\n1;2\n', {"header.line": 3}, [{"x": "1", "y": "2"}]),
        ("1\t2\n3\t4\n", {"fields": "x,y"}, [{"x": "1", "y": "2"}, {"x": "3", "y": "4"}]),
        ("a,a\n1,2\n", {"fields": "x,y", "header.line": 1}, [{"x": "1", "y": "2"}]),
        ("note\nplain\nthis; that\nmore\n", {}, [{"note": "plain"}, {"note": "this; that"}, {"note": "more"}]),
        ('x\ty\n"a\tb\nc"\td\n', {"quotes": False}, [{"x": '"a', "y": "b"}, {"x": 'c"', "y": "d"}]),
        ("x,y\nx,y\n1,2\nx,y", {"skip.repeated.headers": True}, [{"x": "1", "y": "2"}]),
        ("x,y\nx,y\n", {"skip.repeated.headers": False}, [{"x": "x", "y": "y"}]),
        ("x,y\na,1\n\nb,n/a\nc,2\n", {}, [{"x": "a", "y": "1"}, {"x": "b", "y": "n/a"}, {"x": "c", "y": "2"}]),
        ("0,1\n2,3\n", {}, [{"0": "2", "1": "3"}]),
        (",x\n0,a\n", {}, [{"": "0", "x": "a"}]),
    ],
)
def test_heads_that_are_settled(file, content, settings, rows):
    settings = {f"hadoopy.csv.input.{name}": value for name, value in settings.items()}
    assert read_rows("Csv", file(content), settings) == read_rows("Csv", file(content), settings, cut=3) == rows


def test_another_encoding_is_named(file):
    assert read_rows("Csv", file(CLEAN.encode("cp1252")), {"hadoopy.input.encoding": "cp1252"}, cut=9) == ROWS


def test_a_missing_quote_is_refused_before_the_file_is_in_memory(file):
    with pytest.raises(OSError, match=f"line 2: a quoted field runs on.*{REACH}"):
        read_rows("Csv", file('x,y\n1,"open\n' + "2,b\n" * 100), {REACH: 100})


@pytest.mark.parametrize("read", [read_rows, batch_rows])
def test_declared_types(file, read):
    path = file("id,n,x,on,day,at,price\n007, 12.0 ,-1.5e3,yes,2024-01-31,2024-01-31T10:00:00Z,1.10\n,,,,,,2\n")
    first = {"id": "007", "n": 12, "x": -1500.0, "on": True, "day": date(2024, 1, 31)}
    first |= {"at": datetime(2024, 1, 31, 10, tzinfo=UTC), "price": Decimal("1.10")}
    found = read("Csv", path, {TYPES: "n: int, x: float, on: bool, day: date, at: datetime, price: decimal"})
    assert found == [first, dict.fromkeys(first) | {"id": "", "price": 2}]


@given(st.lists(st.floats(allow_nan=False).map(repr) | st.decimals(-1e9, 1e9, places=5).map(str), min_size=1))
def test_floats_are_pythons(tmp_path, numbers):
    (tmp_path / "t.csv").write_text("\n".join(["x", *numbers]))
    for read in (read_rows, batch_rows):
        assert [repr(row["x"]) for row in read("Csv", tmp_path, {TYPES: "x: float"})] == [
            repr(float(n)) for n in numbers
        ]


@pytest.mark.parametrize("read", [read_rows, batch_rows])
def test_words_that_stand_for_no_value(file, read):
    settings = {TYPES: "n: int, day: date", "hadoopy.csv.input.nulls": r"NA, \N"}
    assert read("Csv", file("n,day,land\nNA,\\N,NA\n"), settings) == [{"n": None, "day": None, "land": "NA"}]


def test_chosen_columns_come_in_the_order_asked_for(file):
    [batch] = read_batches("Csv", file(CLEAN), {COLUMNS: "name, id", TYPES: "id: int"})
    assert batch.to_pydict() == {"name": ["Zoë", "Bob", "Cy"], "id": [7, 2, 3]}
    assert list(read_rows("Csv", file(CLEAN), {COLUMNS: "name, id"})[0]) == ["name", "id"]


@pytest.mark.parametrize("settings", [{COLUMNS: "nmae"}, {TYPES: "ID: int"}])
def test_a_misspelt_column_is_refused(file, settings):
    with pytest.raises(OSError, match="has no column .* It has: id, name, note"):
        read_rows("Csv", file(CLEAN), settings)


def test_a_bad_setting_is_refused_at_submission(file):
    with pytest.raises(OSError, match="hadoopy.rows.input.types: 'number' is no type"):
        reading("Csv", file(CLEAN), {TYPES: "id: number"}).splits()
