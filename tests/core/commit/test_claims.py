import os
import signal
import stat

import pytest

from hadoopy.conf import Configuration
from hadoopy.core.commit.claims import MARKER, Claim, abandon_claims, reclaim, scratch_claim
from tests.core.commit.dead_jobs import run_and_die


@pytest.fixture
def conf(tmp_path):
    conf = Configuration()
    conf.set("hadoop.tmp.dir", str(tmp_path / "tmp"))
    return conf


def test_a_claim_is_exclusive_until_it_is_released(tmp_path):
    claim = Claim.take(tmp_path / "a")
    with pytest.raises(FileExistsError):
        Claim.take(tmp_path / "a")
    assert not reclaim(tmp_path / "a")
    assert os.listdir(tmp_path) == ["a"]
    claim.release()
    claim.release()
    assert os.listdir(tmp_path) == []


def test_release_removes_the_parents_it_made_unless_they_are_in_use(tmp_path):
    (tmp_path / "old").mkdir()
    claim = Claim.take(tmp_path / "old/used/new/a")
    (tmp_path / "old/used/file").touch()
    claim.release()
    assert os.listdir(tmp_path / "old/used") == ["file"]


def test_a_dead_jobs_folder_is_taken_over_empty(tmp_path):
    run_and_die(lambda: (Claim.take(tmp_path / "a"), (tmp_path / "a/junk").touch()))
    claim = Claim.take(tmp_path / "a")
    assert os.listdir(tmp_path / "a") == [MARKER]
    claim.release()


@pytest.mark.parametrize("name", ["notes.txt", MARKER])
def test_a_folder_without_our_mark_is_never_removed(tmp_path, name):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / name).write_text("mine")
    assert not reclaim(tmp_path / "a")
    with pytest.raises(FileExistsError):
        Claim.take(tmp_path / "a")
    assert (tmp_path / "a" / name).read_text() == "mine"


def test_a_forked_child_keeps_the_claim_alive(tmp_path):
    wait_end, hold_end = os.pipe()

    def claim_and_fork():
        Claim.take(tmp_path / "a")
        if os.fork() == 0:
            os.close(hold_end)
            os.read(wait_end, 1)
            os.kill(os.getpid(), signal.SIGKILL)

    run_and_die(claim_and_fork)
    try:
        assert not reclaim(tmp_path / "a")
    finally:
        os.close(hold_end)
        os.close(wait_end)


def test_a_late_release_spares_the_next_owner(tmp_path):
    first = Claim.take(tmp_path / "a", "job_1")
    run_and_die(lambda: abandon_claims("job_1"))
    second = Claim.take(tmp_path / "a", "job_2")
    first.release()
    assert (tmp_path / "a").exists()
    second.release()


def test_scratch_is_private_and_one_for_each_job(conf, tmp_path):
    claim = scratch_claim(conf, "job_1")
    assert scratch_claim(conf, "job_1") is claim
    assert claim.path.startswith(str(tmp_path / "tmp"))
    assert stat.S_IMODE(os.stat(claim.path).st_mode) == 0o700
    claim.release()


def test_scratch_follows_the_local_dir_setting_and_then_tmpdir(conf, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "env"))
    conf.set("mapreduce.cluster.local.dir", f"{tmp_path}/first, {tmp_path}/second")
    for settings, folder in [(conf, "first"), (Configuration(), "env")]:
        claim = scratch_claim(settings, "job_1")
        claim.release()
        assert claim.path.startswith(str(tmp_path / folder))


def test_scratch_behind_a_link_is_refused(conf, tmp_path):
    (tmp_path / "tmp").mkdir()
    (tmp_path / f"tmp/hadoopy-{os.getuid()}").symlink_to(tmp_path)
    with pytest.raises(PermissionError, match="hadoop.tmp.dir"):
        scratch_claim(conf, "job_1")


def test_the_next_job_sweeps_a_dead_jobs_scratch_and_staging_but_not_a_living_ones(conf, tmp_path):
    living = scratch_claim(conf, "job_living")
    run_and_die(lambda: (scratch_claim(conf, "job_dead"), Claim.take(tmp_path / "new/staging", "job_dead")))
    assert (tmp_path / "new/staging").exists()
    scratch_claim(conf, "job_next").release()
    assert os.listdir(os.path.dirname(living.path)) == ["job_living"]
    assert os.listdir(tmp_path) == ["tmp"]
    living.release()


def test_abandoning_removes_all_that_one_job_holds(conf, tmp_path):
    scratch, other = scratch_claim(conf, "job_1"), Claim.take(tmp_path / "other", "job_2")
    Claim.take(tmp_path / "new/staging", "job_1")
    abandon_claims("job_1")
    assert not os.path.exists(scratch.path)
    assert sorted(os.listdir(tmp_path)) == ["other", "tmp"]
    other.release()


def test_ctrl_c_while_a_claim_is_being_made_leaves_nothing(tmp_path, monkeypatch):
    make = os.mkdir

    def make_and_interrupt(*arguments):
        make(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "mkdir", make_and_interrupt)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Claim.take(tmp_path / "new parent" / "staging", "job_interrupted")
    finally:
        signal.signal(signal.SIGINT, handler)
    abandon_claims("job_interrupted")
    assert list(tmp_path.iterdir()) == []


def test_the_next_job_sweeps_the_scratch_of_one_that_died_while_making_it(conf):
    first = scratch_claim(conf, "job_first")
    base = os.path.dirname(first.path)
    first.release()
    os.mkdir(os.path.join(base, ".hadoopy-draft-job_dead"))
    scratch_claim(conf, "job_next").release()
    assert os.listdir(base) == []
