import errno
import os
import pickle
import stat

import pytest

from hadoopy.core.commit.staging import Finisher
from hadoopy.core.scope import JobScope
from hadoopy.fs import FileAlreadyExistsException, disk
from tests.core.commit.dead_jobs import run_and_die
from tests.core.commit.driving import Job
from tests.fs.places import Place, place_fixture

place = place_fixture()


@pytest.fixture
def local(request):
    return Place("local", request)


def test_nothing_shows_until_the_job_commits_and_then_only_the_winners_files(place):
    job = Job(place).start()
    winner = job.attempt(0, {"part-0": b"won", "empty": b""})
    job.attempt(0, {"part-0": b"lost", "extra": b"x"}, number=1)
    job.attempt(1, {"part-1": b"unfinished"}, commit=False)
    silent = job.attempt(1, {}, number=1)
    assert not place.fs.exists(place / "out")
    job.commit([winner, silent])
    assert place.tree() == ["out", "out/_SUCCESS", "out/empty", "out/part-0"]
    assert place.read("out/part-0") == b"won"


def test_without_winners_the_last_committed_attempt_counts(place):
    job = Job(place).start()
    for number in (2, 10):
        job.attempt(0, {"part": b"%d" % number}, number)
    job.output.abort_task(job.attempt(0, {"part": b"aborted"}, 11))
    job.commit()
    assert place.read("out/part") == b"10"


def test_the_folders_of_several_tasks_are_merged(place):
    job = Job(place).start()
    job.conf.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", False)
    job.commit([job.attempt(0, {"a/b/0": b"0", "own/é 0": b""}), job.attempt(1, {"a/b/1": b"1"})])
    assert place.tree() == ["out", "out/a", "out/a/b", "out/a/b/0", "out/a/b/1", "out/own", "out/own/é 0"]


def test_a_job_with_no_files_still_makes_its_folder(place):
    job = Job(place).start()
    job.conf.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", False)
    job.commit([])
    assert place.tree() == ["out"]


@pytest.mark.parametrize("second", ["a/same", "a/same/below"])
def test_two_tasks_may_not_write_one_name(place, second):
    job = Job(place).start()
    winners = [job.attempt(0, {"a/same": b"0"}), job.attempt(1, {second: b"1"})]
    with pytest.raises(FileAlreadyExistsException, match=f"Two tasks wrote .*a/same: {winners[0]} and {winners[1]}"):
        job.commit(winners)
    job.abort()
    assert place.tree() == []


def test_an_aborted_job_leaves_no_folder_that_it_made(place):
    place.fs.mkdirs(place / "old")
    job = Job(place, "old/new/newer/out").start()
    job.attempt(0, {"part": b"x"})
    job.abort()
    assert place.tree() == ["old"]


def test_an_existing_output_is_refused_with_the_remedy(place):
    place.fs.mkdirs(place / "out")
    with pytest.raises(FileAlreadyExistsException, match="Output directory .*/out already exists.*-rm -r"):
        Job(place)


def test_a_second_job_on_one_output_fails_at_set_up_and_harms_nothing(place):
    first, second = Job(place).start(), Job(place)
    winner = first.attempt(0, {"part": b"first"})
    with pytest.raises(FileAlreadyExistsException, match="Another job is writing to"):
        second.start()
    second.abort()
    first.commit([winner])
    assert place.read("out/part") == b"first"


def test_a_job_that_published_since_the_check_is_noticed_at_set_up(place):
    slow = Job(place)
    Job(place).start().commit([])
    with pytest.raises(FileAlreadyExistsException, match="already exists"):
        slow.start()
    assert place.tree() == ["out", "out/_SUCCESS"]


def test_a_dead_jobs_staging_is_reclaimed(place):
    dead = Job(place)
    run_and_die(lambda: (dead.scope.claims.take_scratch(dead.conf), dead.start().attempt(0, {"stale": b"x"})))
    job = Job(place).start()
    job.commit([job.attempt(0, {"part": b"new"})])
    assert place.tree() == ["out", "out/_SUCCESS", "out/part"]


def test_a_copy_of_the_claims_in_another_process_can_abandon_the_job(place):
    job = Job(place, "new/out").start()
    job.attempt(0, {"part": b"x"})
    run_and_die(pickle.loads(pickle.dumps(job.scope.claims)).abandon)
    assert place.tree() == []
    job.abort()


def test_an_attempt_that_outlives_its_job_does_not_block_the_next(place):
    old = Job(place).start()
    old.abort()
    old.attempt(0, {"late": b"x"}, commit=False)
    Job(place).start().commit()
    assert place.tree() == ["out", "out/_SUCCESS"]


def test_a_job_whose_staging_was_removed_does_not_publish_the_rest(place):
    job = Job(place).start()
    first = job.attempt(0, {"part-0": b"0"})
    place.fs.delete(job.output.staging)
    with pytest.raises(OSError, match="removed while the job ran"):
        job.commit([first, job.attempt(1, {"part-1": b"1"})])
    job.abort()
    assert place.tree() == []


def test_files_join_a_folder_that_appeared_meanwhile(place):
    job = Job(place).start()
    place.write("out/sub/side")
    job.commit([job.attempt(0, {"part": b"", "sub/more": b""})])
    assert place.tree() == ["out", "out/_SUCCESS", "out/part", "out/sub", "out/sub/more", "out/sub/side"]


def test_a_clash_with_an_existing_file_changes_nothing(place):
    place.write("out/z", b"precious")
    job = Job(place, check=False).start()
    with pytest.raises(FileAlreadyExistsException, match="out/z already exists"):
        job.commit([job.attempt(0, {"a": b"new", "z": b"new"})])
    job.abort()
    assert (place.tree(), place.read("out/z")) == (["out", "out/z"], b"precious")


def test_a_committer_used_without_set_up_leaves_no_staging(local):
    job = Job(local)
    job.commit([job.attempt(0, {"part": b""})])
    assert local.tree() == ["out", "out/_SUCCESS", "out/part"]


def test_the_output_has_ordinary_permissions_whatever_the_length_of_its_name(local):
    Job(local, "é" * 127).start().commit()
    assert stat.S_IMODE(os.stat(local / ("é" * 127)).st_mode) == stat.S_IMODE(os.stat(local.root).st_mode)


def test_an_output_below_a_file_is_a_clear_error(local):
    local.write("file")
    with pytest.raises(NotADirectoryError, match="Cannot create the output folder file:.*/file/out"):
        Job(local, "file/out").start()


def test_publishing_works_where_the_system_has_no_exclusive_rename(local, monkeypatch):
    monkeypatch.setattr(disk, "try_rename_new", lambda old, new: errno.EINVAL)
    job = Job(local).start()
    job.commit([job.attempt(0, {"part": b"x"})])
    assert local.tree() == ["out", "out/_SUCCESS", "out/part"]
    with pytest.raises(FileAlreadyExistsException):
        local.fs.rename_new(local / "out/_SUCCESS", local / "out/part")


@pytest.mark.parametrize("lost", ["", "/part-0", "/sub/deep"])
def test_a_committed_file_that_is_gone_fails_the_job_by_name(place, lost):
    job = Job(place).start()
    winners = [job.attempt(0, {"part-0": b"0", "sub/deep": b"0"}), job.attempt(1, {"part-1": b"1"})]
    work = job.output.work_path(winners[0])
    place.fs.delete(work.suffix(".done" if place.root.scheme == "s3a" else lost))
    with pytest.raises(OSError, match=f"{winners[0]} committed (part-0|sub/|sub/deep), which is gone"):
        job.commit(winners)
    job.abort()
    assert place.tree() == []


def test_a_committed_file_that_was_cut_short_fails_the_job(local):
    job = Job(local).start()
    winner = job.attempt(0, {"part": b"whole"})
    os.truncate(job.output.work_path(winner).child("part"), 2)
    with pytest.raises(OSError, match="part, which has only 2 of its 5 bytes"):
        job.commit([winner])
    job.abort()


def test_links_are_published_as_links(local, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/file").touch()
    job = Job(local).start()
    winner = job.attempt(0, {"part": b""}, commit=False)
    for name, target in {"folder": tmp_path / "mine", "dangling": "nowhere"}.items():
        os.symlink(target, job.output.work_path(winner).child(name))
    job.output.commit_task(job.tasks[winner])
    job.commit([winner])
    assert sorted(os.listdir(local / "out")) == ["_SUCCESS", "dangling", "folder", "part"]
    assert os.path.islink(local / "out/folder") and os.listdir(tmp_path / "mine") == ["file"]


@pytest.mark.parametrize("joining", [False, True])
def test_every_file_and_folder_is_synced_before_success_shows(local, monkeypatch, joining):
    synced, fsync = set(), os.fsync

    def record(descriptor):
        if not os.path.exists(local / "out/_SUCCESS"):
            synced.add(os.fstat(descriptor).st_ino)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", record)
    job = Job(local).start()
    if joining:
        local.write("out/side", b"x")
    job.commit([job.attempt(0, {"part-0": b"0", "a/b/0": b"0"}), job.attempt(1, {"a/1": b"1"})])
    assert [name for name in local.tree() if os.stat(local / name).st_ino not in synced] == ["out/_SUCCESS"]


@pytest.mark.parametrize("joining", [False, True])
def test_when_the_last_step_before_success_fails_nothing_stays(place, joining):
    def refuse():
        assert not place.fs.exists(place / "out/_SUCCESS")
        raise OSError("a deferred constraint")

    job = Job(place).start()
    if joining:
        place.write("out/side")
    job.scope.before_success = refuse
    with pytest.raises(OSError, match="a deferred constraint"):
        job.commit([job.attempt(0, {"part": b"x", "a/0": b""})])
    job.abort()
    assert place.tree() == (["out", "out/side"] if joining else [])


def test_a_finisher_sees_all_the_files_before_success_shows(place):
    def finish(fs, folder):
        assert [status.getPath().getName() for status in fs.listStatus(folder)] == ["0.note", "part-0", "part-1"]
        fs.delete(folder.child("0.note"))

    job = Job(place).start()
    winners = [job.attempt(0, {"part-0": b"0", "0.note": b"n"}), job.attempt(1, {"part-1": b"1"})]
    job.commit(winners, Finisher(".note", finish))
    assert place.tree() == ["out", "out/_SUCCESS", "out/part-0", "out/part-1"]


@pytest.mark.parametrize(("name", "base"), [("n" * 1000, "part"), ("out", "b" * 1000), ("out", "../part")])
def test_a_name_that_cannot_be_published_fails_at_set_up(place, name, base):
    job = Job(place, name, check=False)
    job.conf.set("mapreduce.output.basename", base)
    with pytest.raises((OSError, ValueError), match="Choose another name|leads out of the output folder"):
        job.start()
    assert place.tree() == []


def test_a_committer_driven_through_several_contexts_leaves_no_staging(place):
    job = Job(place).start()
    job.scope = JobScope(job.conf, job.id)
    job.attempt(0, {"part": b"x"})
    job.commit()
    assert place.tree() == ["out", "out/_SUCCESS", "out/part"]
