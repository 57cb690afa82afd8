import contextlib
import os
import pickle
import signal
import stat

import pytest

from hadoopy.conf import Configuration
from hadoopy.core.commit import locks
from hadoopy.core.commit.claims import Claims
from hadoopy.core.commit.locks import MARKER, reclaim
from tests.core.commit.dead_jobs import run_and_die


@pytest.fixture
def conf(tmp_path):
    conf = Configuration()
    conf.set("hadoop.tmp.dir", str(tmp_path / "tmp"))
    return conf


def take(path, job=None):
    claims = Claims(job or os.urandom(8).hex())
    claims.take_folder(str(path))
    return claims


def with_scratch(conf, job):
    claims = Claims(job)
    claims.take_scratch(conf)
    return claims


def test_a_claim_is_exclusive_until_it_is_released(tmp_path):
    claim = take(tmp_path / "a")
    with pytest.raises(FileExistsError):
        take(tmp_path / "a")
    assert not reclaim(tmp_path / "a")
    assert os.listdir(tmp_path) == ["a"]
    claim.abandon()
    claim.abandon()
    assert os.listdir(tmp_path) == []


def test_release_removes_the_parents_it_made_unless_they_are_in_use(tmp_path):
    (tmp_path / "old").mkdir()
    claim = take(tmp_path / "old/used/new/a")
    (tmp_path / "old/used/file").touch()
    claim.abandon()
    assert os.listdir(tmp_path / "old/used") == ["file"]


def test_a_dead_jobs_folder_is_taken_over_empty(tmp_path):
    run_and_die(lambda: (take(tmp_path / "a"), (tmp_path / "a/junk").touch()))
    claim = take(tmp_path / "a")
    assert os.listdir(tmp_path / "a") == [MARKER]
    claim.abandon()


@pytest.mark.parametrize("name", ["notes.txt", MARKER])
def test_a_folder_without_our_mark_is_never_removed(tmp_path, name):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / name).write_text("mine")
    assert not reclaim(tmp_path / "a")
    with pytest.raises(FileExistsError):
        take(tmp_path / "a")
    assert (tmp_path / "a" / name).read_text() == "mine"


def test_a_forked_child_keeps_the_claim_alive(tmp_path):
    wait_end, hold_end = os.pipe()

    def claim_and_fork():
        take(tmp_path / "a")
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
    first = take(tmp_path / "a", "job_1")
    run_and_die(first.abandon)
    second = take(tmp_path / "a", "job_2")
    first.abandon()
    assert (tmp_path / "a").exists()
    second.abandon()


def test_scratch_is_private_and_one_for_each_job(conf, tmp_path):
    claim = with_scratch(conf, "job_1")
    assert claim.take_scratch(conf) == claim.scratch
    assert claim.scratch.startswith(str(tmp_path / "tmp"))
    assert stat.S_IMODE(os.stat(claim.scratch).st_mode) == 0o700
    claim.abandon()


def test_scratch_follows_the_local_dir_setting_and_then_tmpdir(conf, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "env"))
    conf.set("mapreduce.cluster.local.dir", f"{tmp_path}/first, {tmp_path}/second")
    for settings, folder in [(conf, "first"), (Configuration(), "env")]:
        claim = with_scratch(settings, "job_1")
        assert claim.scratch.startswith(str(tmp_path / folder))
        claim.abandon()


def test_scratch_behind_a_link_is_refused(conf, tmp_path):
    (tmp_path / "tmp").mkdir()
    (tmp_path / f"tmp/hadoopy-{os.getuid()}").symlink_to(tmp_path)
    with pytest.raises(PermissionError, match="hadoop.tmp.dir"):
        with_scratch(conf, "job_1")


def test_the_next_job_sweeps_a_dead_jobs_scratch_and_staging_but_not_a_living_ones(conf, tmp_path):
    living = with_scratch(conf, "job_living")
    run_and_die(lambda: with_scratch(conf, "job_dead").take_folder(str(tmp_path / "new/staging")))
    assert (tmp_path / "new/staging").exists()
    with_scratch(conf, "job_next").abandon()
    assert os.listdir(os.path.dirname(living.scratch)) == ["job_living"]
    assert os.listdir(tmp_path) == ["tmp"]
    living.abandon()


def test_a_copy_in_another_interpreter_can_abandon_all_that_one_job_holds(conf, tmp_path):
    claims, other = with_scratch(conf, "job_1"), take(tmp_path / "other")
    claims.take_folder(str(tmp_path / "new/staging"))
    pickle.loads(pickle.dumps(claims)).abandon()
    assert not os.path.exists(claims.scratch)
    claims.abandon()
    assert sorted(os.listdir(tmp_path)) == ["other", "tmp"]
    other.abandon()


def test_ctrl_c_while_a_claim_is_being_made_leaves_nothing(tmp_path, monkeypatch):
    make, claims = os.mkdir, Claims("job_interrupted")

    def make_and_interrupt(*arguments):
        make(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "mkdir", make_and_interrupt)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            claims.take_folder(str(tmp_path / "new parent" / "staging"))
    finally:
        signal.signal(signal.SIGINT, handler)
    claims.abandon()
    assert list(tmp_path.iterdir()) == []


def test_the_next_job_sweeps_the_scratch_of_one_that_died_while_making_it(conf):
    first = with_scratch(conf, "job_first")
    base = os.path.dirname(first.scratch)
    first.abandon()
    os.mkdir(os.path.join(base, ".hadoopy-draft-job_dead"))
    with_scratch(conf, "job_next").abandon()
    assert os.listdir(base) == []


@pytest.mark.parametrize("rival_stays", [False, True])
def test_one_job_wins_when_another_takes_the_folder_before_it_is_locked(tmp_path, monkeypatch, rival_stays):
    put_in_place, rivals = locks._put_in_place, []

    def be_overtaken(*arguments):
        put_in_place(*arguments)
        monkeypatch.undo()
        rivals.append(take(tmp_path / "a"))
        if not rival_stays:
            rivals.pop().abandon()

    monkeypatch.setattr(locks, "_put_in_place", be_overtaken)
    with contextlib.suppress(FileExistsError):
        rivals.append(take(tmp_path / "a"))
    (winner,) = rivals
    assert not reclaim(tmp_path / "a")
    winner.abandon()
    assert os.listdir(tmp_path) == []
