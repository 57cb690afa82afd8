import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.formats.join import tables
from hadoopy.io import DataInputBuffer, IntWritable, Text, WritableComparator, WritableUtils
from hadoopy.io.writables._serializer import to_bytes
from hadoopy.mapreduce.lib.join import CompositeInputFormat, TupleWritable
from tests.formats.reading import Reading, both_apis, cut_at, stock, write_files

TABLES = {"a/0": "1\ta\n2\tb\n2\tc\n", "b/0": "2\tx\n3\ty\n", "c/0": "1\tp\n2\tq\n"}


def join(api, folder, expression, settings=None):
    """Each capital letter of `expression` stands for the table of that name."""
    table_format = stock(api, "KeyValueTextInputFormat")
    text = "".join(
        CompositeInputFormat.compose(table_format, folder / char.lower()) if char.isupper() else char
        for char in expression
    )
    return Reading(stock(api, "CompositeInputFormat"), settings={"mapreduce.join.expr": text} | (settings or {}))


def rows(reading):
    return " ".join(f"{key}={value}" for key, value in reading.records())


@both_apis
@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("inner(A,B)", "2=[b,x] 2=[c,x]"),
        ("outer(A, B)", "1=[a,] 2=[b,x] 2=[c,x] 3=[,y]"),
        ("override(A,B)", "1=a 2=x 3=y"),
        ("outer(inner(A,B),C)", "1=[,p] 2=[[b,x],q] 2=[[c,x],q]"),
        ("inner(override(A,B),outer(B,C))", "1=[a,[,p]] 2=[x,[x,q]] 3=[y,[y,]]"),
        ("outer(A,outer(B,C))", "1=[a,[,p]] 2=[b,[x,q]] 2=[c,[x,q]] 3=[,[y,]]"),
        ("B", "2=x 3=y"),
    ],
)
def test_joins(tmp_path, api, expression, expected):
    assert rows(join(api, write_files(tmp_path, TABLES), expression, cut_at(2))) == expected


@given(
    keys=st.lists(st.lists(st.sampled_from("xyz"), max_size=5).map(sorted), min_size=3, max_size=3), spill=st.booleans()
)
def test_an_outer_join_is_the_product_of_each_keys_values(tmp_path, keys, spill):
    data = [[(key, f"{name}{i}") for i, key in enumerate(table)] for name, table in zip("abc", keys, strict=True)]
    write_files(tmp_path, {n: "".join(f"{k}\t{v}\n" for k, v in t) for n, t in zip("abc", data, strict=True)})
    expected = [
        f"{key}=[{','.join(row)}]"
        for key in sorted({key for table in keys for key in table})
        for row in itertools.product(*([v for k, v in table if k == key] or [""] for table in data))
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "BATCH_SIZE", 60 if spill else 1000)
        assert rows(join("new", tmp_path, "outer(A,B,C)")) == " ".join(expected)


@both_apis
def test_disorder_is_an_error_even_after_another_table_has_ended(tmp_path, api):
    write_files(tmp_path, {"a": "1\tx\n", "b": "1\tx\n5\ty\n3\tz\n"})
    with pytest.raises(OSError, match="not sorted: the key 3 follows 5 at .*/b, byte 8"):
        rows(join(api, tmp_path, "inner(A,B)"))


@both_apis
@pytest.mark.parametrize(("table", "expected"), [("a,b", "1=a 2=b"), ("a?b", "3=both")])
def test_a_comma_in_a_table_s_path_separates_paths_as_in_hadoop(tmp_path, monkeypatch, api, table, expected):
    monkeypatch.chdir(write_files(tmp_path, {"a": "1\ta\n", "b": "2\tb\n", "a,b": "3\tboth\n"}))
    text = CompositeInputFormat.compose(stock(api, "KeyValueTextInputFormat"), tmp_path / table)
    assert rows(Reading(stock(api, "CompositeInputFormat"), settings={"mapreduce.join.expr": text})) == expected


class Descending(WritableComparator):
    def __init__(self):
        super().__init__(Text, True)

    def compare(self, a, b):
        return b.compareTo(a)


def test_the_join_follows_its_comparator(tmp_path):
    reading = join("new", write_files(tmp_path, {"a": "2\tx\n1\ty\n", "b": "1\tz\n"}), "outer(A,B)")
    reading.conf.setClass(CompositeInputFormat.JOIN_COMPARATOR, Descending, WritableComparator)
    assert rows(reading) == "2=[x,] 1=[y,z]"


@both_apis
def test_tables_must_have_the_same_number_of_files(tmp_path, api):
    with pytest.raises(OSError, match=r"Inconsistent split cardinality from child 1 \(2/1\)"):
        join(api, write_files(tmp_path, TABLES | {"b/1": ""}), "inner(A,B)").splits()


def test_tables_must_have_keys_of_one_class(tmp_path):
    write_files(tmp_path, TABLES)
    lines = CompositeInputFormat.compose(stock("old", "TextInputFormat"), tmp_path / "a")
    pairs = CompositeInputFormat.compose(stock("new", "KeyValueTextInputFormat"), tmp_path / "b")
    with pytest.raises(OSError, match="LongWritable in .*a, Text in .*b"):
        rows(Reading(CompositeInputFormat, settings={"mapreduce.join.expr": f"inner({lines},{pairs})"}))


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("", "no join expression"),
        ("left(A)", "needs tbl, inner, outer or override at character 0"),
        ("inner(A", "needs ',' or '\\)'.*has ended"),
        ("inner()", "at character 6"),
        ("inner(A) x", "needs the end"),
        ("tbl(builtins.int,a)", "double quotes"),
        ('tbl(builtins.int,"a")', "not an InputFormat"),
        ("inner(" * 10_000, "nested more than 64 deep"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_expression_is_refused(tmp_path, expression, message):
    with pytest.raises(OSError, match=message):
        join("new", write_files(tmp_path, TABLES), expression).splits()


def test_a_quote_in_a_path_stays_text(tmp_path):
    folder = write_files(tmp_path / 'say ") é', TABLES)
    assert rows(join("new", folder, "inner(B,C)")) == "2=[x,q]"


def test_changing_a_row_leaves_later_rows_alone(tmp_path):
    reading, seen = join("new", write_files(tmp_path, TABLES), "inner(B,A)"), []
    for key, row in reading.records_of(*reading.splits()):
        seen.append(f"{key}={row}")
        key.set("changed")
        row.get(0).set("changed")
    assert seen == ["2=[x,b]", "2=[x,c]"]


def test_an_empty_position_holds_an_empty_value(tmp_path):
    _, row = join("new", write_files(tmp_path, TABLES), "outer(A,B)").records()[-1]
    assert (row.size(), row.has(0), row.get(0), list(row)) == (2, False, Text(), [Text("y")])


@given(present=st.lists(st.booleans(), max_size=140))
def test_a_tuple_survives_its_wire_form(present):
    row = TupleWritable([IntWritable(i) for i in range(len(present))])
    for index in itertools.compress(itertools.count(), present):
        row.setWritten(index)
    copy = WritableUtils.clone(row, None)
    assert (copy, hash(copy), str(copy)) == (row, hash(row), str(row))


def test_a_wide_tuple_has_hadoops_wire_form_and_hash():
    row = TupleWritable([IntWritable()] * 70)
    for index in (0, 2, 63, 64, 69):
        row.setWritten(index)
    assert (to_bytes(row)[:14].hex(), row.hashCode()) == ("46807ffffffffffffffa21206f72", -2147482475)


def test_an_absurd_tuple_size_is_refused():
    inp = DataInputBuffer()
    inp.reset(b"\x8c\x7f\xff\xff\xff\x00", 6)
    with pytest.raises(OSError, match="claims 2147483647 positions"):
        TupleWritable().readFields(inp)
