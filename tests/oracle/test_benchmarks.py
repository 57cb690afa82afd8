import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from benchmarks import outputs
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
