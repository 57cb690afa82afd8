import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.fs import Path
from hadoopy.mapred import FileSplit, Reporter
from hadoopy.streaming import StreamJob

PLAIN = "StreamXmlRecordReader,begin=<p>,end=</p>"


def records(path, reader=PLAIN, cuts=()):
    job = StreamJob.createJob(["-input", str(path), "-output", "out", "-inputreader", reader])
    edges = sorted({0, *cuts, path.stat().st_size})
    found = []
    for start, end in zip(edges, edges[1:], strict=False):
        split = FileSplit(Path(path), start, end - start, [])
        with job.getInputFormat().getRecordReader(split, job, Reporter.NULL) as source:
            key, value = source.createKey(), source.createValue()
            while source.next(key, value):
                found.append(str(key))
    return found


fillers = st.builds(lambda text, count: text * count, st.text("<p/é\n ", max_size=4), st.sampled_from([1, 3000]))


@given(st.lists(st.tuples(fillers, fillers), max_size=6), st.data())
def test_every_record_is_read_once_wherever_the_file_is_cut(folder, pieces, data):
    content = "".join(f"{between}<p>{inside}</p>" for between, inside in pieces).encode()
    (folder / "in").write_bytes(content)
    cuts = data.draw(st.lists(st.integers(0, len(content)), max_size=5))
    assert records(folder / "in", cuts=cuts) == [f"<p>{inside}</p>" for _, inside in pieces]


def test_slow_matching_takes_patterns_and_skips_cdata(folder):
    record = '<p id="1">a<![CDATA[</p>' + "x" * 300_000 + "]]>b</p>"
    (folder / "in").write_text(f"<![CDATA[<p>no</p>]]>{record}<p>c</p>")
    reader = "StreamXmlRecord,begin=<p[^>]*>,end=</p>,slowmatch=true"
    assert records(folder / "in", reader) == [record, "<p>c</p>"]


def test_a_mark_may_hold_an_equals_sign_and_any_letter(folder):
    (folder / "in").write_text('<é a="1">x</é><é a="2">y</é>', "utf-8")
    assert records(folder / "in", 'StreamXmlRecordReader,begin=<é a="2">,end=</é>') == ['<é a="2">y</é>']


def test_compressed_and_utf16_files_are_read(folder):
    (folder / "a.gz").write_bytes(gzip.compress("<p>é</p>".encode()))
    (folder / "b").write_text("<p>é</p>", "utf-16")
    assert records(folder / "a.gz") == records(folder / "b", cuts=[4]) == ["<p>é</p>"]


def test_a_record_that_never_ends_is_an_error(folder):
    (folder / "in").write_text("<p>a</p><p>b")
    with pytest.raises(OSError, match="in, byte 8 has no end mark"):
        records(folder / "in")


def test_a_cdata_section_that_never_ends_does_not_hide_the_records_after_it(folder):
    (folder / "in").write_text("<p>a</p><![CDATA[<p>b</p>")
    with pytest.raises(OSError, match="in, byte 8 has no end"):
        records(folder / "in", PLAIN + ",slowmatch=true")


def test_a_record_past_the_limit_is_refused(stream):
    outcome = stream(
        "-Dhadoopy.input.record.max.bytes=1k", "-inputreader", PLAIN, "-mapper", "cat", data=b"<p>" * 99_999
    )
    assert outcome.failed_with("byte 0 is longer than 1024 bytes")
