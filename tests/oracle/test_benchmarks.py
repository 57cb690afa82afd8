import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from benchmarks import outputs
from benchmarks.serial import profile_of
from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.io import SequenceFile, Text
from tests.oracle.toolchain import CACHE_HOME, ROOT


def output_of(folder, *parts):
    folder.mkdir()
    for number, data in enumerate(parts):
        (folder / f"part-{number:05}").write_bytes(data)
    return folder


@pytest.mark.parametrize("fingerprint", [outputs.part_files, outputs.joined_parts, outputs.lines])
def test_one_wrong_count_changes_the_fingerprint(fingerprint, tmp_path):
    right = fingerprint(output_of(tmp_path / "right", b"a\t1\n", b"b\t2\n"), None)
    assert fingerprint(output_of(tmp_path / "again", b"a\t1\n", b"b\t2\n"), None) == right
    assert fingerprint(output_of(tmp_path / "wrong", b"a\t1\n", b"b\t3\n"), None) != right


def test_sequence_files_are_compared_by_all_but_their_sync_marks(tmp_path):
    def fingerprint(name, last_value):
        conf = Configuration()
        part = Path(tmp_path / name / "part-00000")
        plain = SequenceFile.CompressionType.NONE
        with SequenceFile.createWriter(FileSystem.getLocal(conf), conf, part, Text, Text, plain) as writer:
            for value in ["x" * 1000] * 2500 + [last_value]:
                writer.append(Text("key"), Text(value))
        return outputs.sequence_files(tmp_path / name, None)

    assert fingerprint("right", "a") == fingerprint("again", "a") != fingerprint("wrong", "b")


def test_a_word_count_that_lost_a_word_is_refused(tmp_path):
    output = output_of(tmp_path / "out", b"a\t1\n", b"b\t2\n")
    outputs.totals(output, SimpleNamespace(totals=[3, 2]))
    with pytest.raises(outputs.WrongOutput, match=r"\[3, 2\] in the output"):
        outputs.totals(output, SimpleNamespace(totals=[4, 2]))


def test_an_empty_output_is_refused(tmp_path):
    with pytest.raises(outputs.WrongOutput, match="no records"):
        outputs.part_files(output_of(tmp_path / "out", b""), None)


@pytest.mark.hadoop
def test_the_benchmark_runs_both_sides_of_a_row(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(CACHE_HOME))
    rows = ["wordcount-old", "declared-sort"]
    command = [sys.executable, "-m", "benchmarks", *rows, "--runs=1", "--scale=0.001", f"--json={tmp_path / 'json'}"]
    table = subprocess.check_output(command, cwd=ROOT, text=True)
    assert table.count("| Hadoop |") == 2
    saved = json.loads((tmp_path / "json").read_text())
    assert [(row["row"], len(row["ours"]), len(row["theirs"])) for row in saved] == [(name, 1, 1) for name in rows]


@pytest.mark.slow
@pytest.mark.parametrize(("files", "cores", "splits"), [(1, 2, 2), (2, 2, 2), (1, 16, 16), (2, 3, 6), (50, 2, 50)])
def test_hadoop_gets_as_many_equal_splits_for_each_core(files, cores, splits):
    from benchmarks.sides import even_block_size

    size = 48 * 2**20
    assert files * size / even_block_size([size] * files, cores) == splits


def test_the_serial_part_is_the_time_outside_tasks():
    maps, reduces = [(1, 4), (1, 5), (4.5, 7)], [(8, 10)]
    profile = profile_of([maps, reduces], began=0, ended=12, own_cpu_seconds=0, cores=2)
    assert (profile.start, profile.driver, profile.finish) == (1, 1.5, 2)
    assert (
        profile.speed_up(1) == 1 and profile.speed_up(23) == 16 / 5 and profile.speed_up(23, as_cut=True) == 16 / 10.5
    )


@pytest.mark.slow
def test_a_rival_with_another_answer_fails_its_row(monkeypatch, tmp_path):
    from benchmarks.rounds import Contest
    from benchmarks.rows import BOOK, Row
    from benchmarks.sides import Side

    def answering(text):
        return Side("shell", lambda run: ["sh", "-c", f'mkdir "$0" && echo {text} > "$0/part-0"', run.output])

    monkeypatch.setattr("benchmarks.inputs.CACHE", tmp_path)
    ours = answering("1")
    right, wrong = (Row("row", "work", BOOK, ours, answering(text)) for text in "12")
    contest = Contest([right, wrong], 1, None)
    contest.run(2)
    assert len(contest.runs_of(ours)) == 2
    assert contest.fault_of(right) is None and "differ" in contest.fault_of(wrong)
