"""The pages of jobs that really ran, on each kind of runner and program."""

import subprocess

import pytest

from tests.history.story import history
from tests.pipes.building import HADOOPY, program

pytestmark = pytest.mark.browser


@pytest.fixture
def visit(page, server, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.txt", "copy.txt"):
        (tmp_path / "in" / name).write_text("to be\nor not to be\n")

    def run_and_visit(*command):
        subprocess.run([*HADOOPY, *command], cwd=tmp_path, capture_output=True, check=False)
        [job] = history().summaries()
        page.goto(server.url + job.id)

    return run_and_visit


def check_word_count(page):
    assert page.inner_text("h1 + .badge") == "Succeeded"
    records = page.locator("#flow tbody tr td:nth-child(2)").all_inner_texts()
    assert [int(records[place]) for place in (0, 1, -1)] == [4, 12, 4]
    assert page.locator(".lane a").count() == page.locator("#tasks tbody tr").count() == 3
    assert "copy.txt bytes 0–18" in page.inner_text("#m_000001_0")
    page.click("#tasks >> text=Map 1")
    assert "Map input records\t2" in page.inner_text("#counters")


def test_a_pipes_jobs_pages(page, visit):
    visit("pipes", "-Dhadoop.pipes.java.recordreader=true", "-Dhadoop.pipes.java.recordwriter=true",
          "-program", str(program("parts")), "-input", "in", "-output", "out")  # fmt: skip
    check_word_count(page)


@pytest.mark.servers
def test_a_spark_jobs_pages(page, visit, free_spark_cluster):
    settings = [f"-D{name}={value}" for name, value in free_spark_cluster.settings.items()]
    visit("examples", "wordcount", *settings, "-jt", free_spark_cluster.url, "in", "out")
    assert "Runner\nspark" in page.inner_text(".facts")
    check_word_count(page)


def test_a_streaming_programs_equal_tries_are_one_error(page, visit, tmp_path):
    (tmp_path / "map.sh").write_text('echo "no good in $PWD" >&2; exit 3')
    visit("streaming", "-input", "in/a.txt", "-output", "out", "-mapper", "map.sh", "-file", "map.sh")
    assert page.locator("#errors details").count() == 1 and page.locator("#errors a").count() == 4
    assert "no good" in page.inner_text("#errors pre")
