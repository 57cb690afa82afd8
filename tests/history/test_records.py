import pathlib
import re
import shutil
import time

import pytest

from hadoopy.core.counters import TaskCounter
from hadoopy.history.records import History, RecordError
from tests.history.story import Story, history, word_count


def test_a_stored_record_of_version_1_is_read():
    record = History(str(pathlib.Path(__file__).parent / "version1")).record("job_local1_0001")
    assert (record.summary.name, record.summary.state, record.summary.maps) == ("word count", "SUCCEEDED", 2)
    assert record.counters().value(TaskCounter.REDUCE_INPUT_RECORDS) == 50
    assert record.settings["db.password"] == "<redacted>"
    failed = record.attempts["m_000000_0"]
    assert (failed.state, failed.worker, failed.seconds) == ("FAILED", "worker 1", 0.5)
    assert failed.logs == {"stdout": "reading line 1\n"}
    assert record.split_of(failed).path == "file:/in/a.txt"


def test_jobs_are_listed_newest_first():
    ids = [Story(start=start).finish().id for start in (20.0, 30.0, 10.0)]
    assert [summary.id for summary in history().summaries()] == [ids[1], ids[0], ids[2]]


def test_half_a_line_at_the_journals_end_is_ignored():
    story = word_count()
    journal = pathlib.Path(history().root, story.id, "events.jsonl")
    journal.write_bytes(journal.read_bytes()[:-20])
    assert len(story.record().attempts) == 5


@pytest.mark.parametrize(
    ("content", "complaint"),
    [("", "cannot be read"), ("[]", "cannot be read"), ('{"version": 1}', "cannot be read"), ('{"version": 2}', "2")],
)
def test_an_unreadable_record_is_named_and_hides_no_other(content, complaint):
    bad, good = word_count(), word_count()
    pathlib.Path(history().root, bad.id, "job.json").write_text(content)
    assert [summary.id for summary in history().summaries()] == [good.id]
    with pytest.raises(RecordError, match=f"job.json .*{complaint}"):
        bad.record()


def test_a_job_id_cannot_be_a_path():
    story = word_count()
    with pytest.raises(RecordError, match="not a job id"):
        history().record(f"../jobs/{story.id}")


def test_a_running_job_takes_time_even_while_its_tasks_are_silent():
    story = Story(start=time.time() - 90)
    assert history().summary(story.id).seconds >= 90


def test_secrets_that_an_older_version_stored_are_masked_when_read(tmp_path):
    shutil.copytree(pathlib.Path(__file__).parent / "version1", tmp_path / "jobs")
    for path in (tmp_path / "jobs").glob("*/*"):
        text = path.read_text().replace('"db.password":"<redacted>"', '"db.passwd":"hunter2"')
        path.write_text(re.sub("word count|reading|not a year|Blank|a.txt", "is hunter2", text))
    old = History(str(tmp_path / "jobs"))
    assert old.summaries()[0].name == "is <redacted>"
    assert "hunter2" not in repr(old.record("job_local1_0001"))
