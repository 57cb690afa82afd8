import shutil
import subprocess
import sys

import pytest

POINT = """
from hadoopy.io import IntWritable, SequenceFile, Text

class Point(IntWritable):
    {java_name}
    def toString(self):
        return f"point {{self.get()}}"

def write():
    from hadoopy.conf import Configuration

    kind = SequenceFile.Writer
    with SequenceFile.createWriter(Configuration(), kind.file("in"), kind.keyClass(Text), kind.valueClass(Point)) as to:
        to.append("k", Point(7))

if __name__ == "__main__":
    write()
"""
AS_MODULE = ["-c", "import sys; sys.path.append('lib'); from shapes.point import write; write()"]


def python(folder, *args):
    return subprocess.run([sys.executable, *args], cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize(
    ("library", "java_name", "writer"),
    [
        ("lib/shapes/point.py", "", ["lib/shapes/point.py"]),
        ("lib", "", AS_MODULE),
        ("lib.zip", 'JAVA_NAME = "com.example.Pt"', AS_MODULE),
    ],
)
def test_commands_read_a_writable_from_libjars_and_run_no_other_module(tmp_path, library, java_name, writer):
    (tmp_path / "lib/shapes").mkdir(parents=True)
    (tmp_path / "lib/shapes/__init__.py").touch()
    (tmp_path / "lib/shapes/point.py").write_text(POINT.format(java_name=java_name))
    (tmp_path / "lib/driver.py").write_text("raise SystemExit('this script was run')")
    shutil.make_archive(tmp_path / "lib", "zip", tmp_path / "lib")
    python(tmp_path, *writer)
    assert python(tmp_path, "-m", "hadoopy", "fs", "-libjars", library, "-text", "in") == "k\tpoint 7\n"
    job = ["-input", "in", "-inputformat", "SequenceFileAsTextInputFormat", "-mapper", "cat", "-output", "out"]
    python(tmp_path, "-m", "hadoopy", "streaming", "-libjars", library, *job)
    assert (tmp_path / "out/part-00000").read_text() == "k\tpoint 7\n"
