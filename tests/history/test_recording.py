import json
import os
import pathlib
import stat
import subprocess
import sys

import pytest

from hadoopy.conf import Configuration
from hadoopy.core.counters import TaskCounter
from hadoopy.history import recorder, recording
from tests.history.story import TRACEBACK, Story, history, word_count


def stored(story):
    return list(pathlib.Path(history().root, story.id).iterdir())


def test_a_record_holds_settings_splits_attempts_counters_errors_and_logs():
    story = word_count(settings={"my.setting": "7"})
    record = story.record()
    assert (record.summary.name, record.summary.state, record.summary.seconds) == ("word count", "SUCCEEDED", 2.5)
    assert record.settings["my.setting"] == "7"
    assert [split.length for split in record.splits] == [600, 400]
    assert [attempt.state for attempt in record.attempts.values()] == ["FAILED"] + 4 * ["SUCCEEDED"]
    assert record.counters() == story.totals
    failed = record.attempts["m_000000_0"]
    assert (failed.traceback, failed.logs) == (TRACEBACK, {"stdout": "reading line 1\n"})


def test_a_running_job_shows_its_progress_and_counters_so_far():
    story = Story(files={"a": 1, "b": 1})
    story.run("m_000000_0", MAP_INPUT_RECORDS=10)
    story.start("m_000001_0")
    story.progress("m_000001_0", 0.5, "half way", MAP_INPUT_RECORDS=4)
    record = story.record()
    assert (record.summary.state, record.summary.progress("m"), record.summary.progress("r")) == ("RUNNING", 0.75, 0)
    assert record.attempts["m_000001_0"].status == "half way"
    assert record.counters().value(TaskCounter.MAP_INPUT_RECORDS) == 14


def test_progress_shows_even_if_the_task_then_falls_silent():
    story = Story(files={"a": 1})
    story.start("m_000000_0")
    story.progress("m_000000_0", 0.5, after=0.2)
    story.listener.catch_up(story.now + 1)
    assert story.record().summary.progress("m") == 0.5


def test_a_silent_jobs_time_is_saved_as_it_passes_in_case_its_driver_dies():
    story = Story()
    story.listener.catch_up(story.now + 11)
    assert json.loads(pathlib.Path(history().root, story.id, "job.json").read_text())["updated"] == story.now + 11


def test_a_job_whose_driver_died_shows_as_such():
    program = "import os; from tests.history.story import *; Story().start('m_000000_0'); os.kill(os.getpid(), 9)"
    subprocess.run([sys.executable, "-c", program], cwd=pathlib.Path(__file__).parents[2], check=False)
    [summary] = history().summaries()
    assert summary.state == history().record(summary.id).attempts["m_000000_0"].state == "DIED"


def test_only_the_user_can_read_a_record():
    story = word_count()
    history().request_kill(story.id)
    assert {stat.S_IMODE(path.stat().st_mode) for path in stored(story)} == {0o600}
    assert {stat.S_IMODE(path.stat().st_mode) for path in stored(story)[0].parents[:2]} == {0o700}


def test_no_secret_is_stored_wherever_it_turns_up():
    secret = "hunter2-xyz"
    settings = {"db.password": secret, "copy": f"is {secret}", "url": "postgresql://me:swordfish@db/x"}
    story = Story(f"job {secret}", {f"{secret}.txt": 1}, settings=settings)
    story.start("m_000000_0")
    story.print("m_000000_0", f"using {secret} and swordfish\n".encode())
    story.progress("m_000000_0", 0.5, secret, **{secret: 1})
    while_running = b"".join(path.read_bytes() for path in stored(story))
    story.fail("m_000000_0", secret, secret)
    story.run("m_000000_1", **{secret: 1})
    story.finish("FAILED", secret)
    everything = while_running + b"".join(path.read_bytes() for path in stored(story))
    assert secret.encode() not in everything
    assert b"swordfish" not in everything
    assert story.record().attempts["m_000000_0"].logs["stdout"] == "using <redacted> and <redacted>\n"


def test_a_long_log_keeps_both_ends_and_says_what_is_missing():
    story = Story()
    story.start("m_000000_0")
    for line in range(20_000):
        story.print("m_000000_0", b"line %05d\n" % line)
    story.succeed("m_000000_0")
    log = story.finish().record().attempts["m_000000_0"].logs["stdout"]
    assert log.startswith("line 00000\n")
    assert log.endswith("line 19999\n")
    assert f"[{220_000 - 2 * recording.END_SIZE:,} characters were not kept]" in log


def test_a_full_journal_still_takes_the_logs_of_failed_attempts(monkeypatch):
    monkeypatch.setattr(recording, "JOURNAL_SIZE", 0)
    story = Story()
    for attempt, end in (("m_000000_0", story.fail), ("m_000000_1", story.succeed)):
        story.start(attempt)
        story.print(attempt, b"a clue\n")
        end(attempt)
    logs = [attempt.logs["stdout"].strip() for attempt in story.finish().record().attempts.values()]
    assert logs == ["a clue", "[7 characters were not kept]"]


def test_old_records_are_pruned_but_not_running_jobs_or_other_files():
    settings = {"hadoopy.history.max.jobs": "2"}
    running, old, recent = Story(), word_count(), word_count()
    foreign = pathlib.Path(history().root, "job_mine_1", "notes.txt")
    foreign.parent.mkdir()
    foreign.write_text("mine")
    for age, name in enumerate(("job_mine_1", running.id, old.id, recent.id)):
        os.utime(os.path.join(history().root, name), (age, age))
    newest = word_count(settings=settings)
    assert {summary.id for summary in history().summaries()} == {running.id, recent.id, newest.id}
    assert foreign.read_text() == "mine"


def test_history_can_be_turned_off():
    conf = Configuration()
    conf.setBoolean("hadoopy.history.enabled", False)
    assert recorder(conf) is None


def test_a_folder_that_cannot_be_written_costs_one_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    story = word_count(settings={"hadoopy.history.dir": str(tmp_path / "file" / "jobs")})
    [warning] = caplog.messages
    assert "hadoopy.history.dir" in warning
    assert not story.listener.kill_requested()


def test_a_record_removed_in_mid_job_does_not_disturb_the_job(caplog):
    story = Story()
    for path in stored(story):
        path.unlink()
    os.rmdir(os.path.join(history().root, story.id))
    story.run("m_000000_0")
    story.finish()
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("state_home", ["", "relative"])
def test_the_default_folder_is_in_the_users_home(state_home, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", state_home)
    assert (tmp_path / ".local/state/hadoopy/jobs" / word_count().id).is_dir()
