"""Jobs whose output is on a Windows drive under WSL, where a folder that holds an open file cannot be renamed."""

import os
import subprocess
import sys

import pytest

from tests.oracle.toolchain import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the shim is for Linux, as WSL is")

PROGRAM = """
import os, sys
from hadoopy.mapreduce import Job, Mapper
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat

never_closed = []

class Careless(Mapper):
    def setup(self, context):
        os.mkdir(folder := f"{FileOutputFormat.getWorkOutputPath(context).path}/side")
        never_closed.append(open(f"{folder}/file", "w"))

with open("in/words"):
    try:
        os.rename("in", "moved")
        sys.exit("the shim has no effect")
    except PermissionError:
        pass
job = Job.getInstance()
job.getConfiguration().set("mapreduce.framework.name", sys.argv[1])
job.getConfiguration().set("hadoop.tmp.dir", os.path.abspath("tmp"))
job.setMapperClass(Careless)
FileInputFormat.addInputPath(job, "in")
FileOutputFormat.setOutputPath(job, "new/out")
sys.exit(not job.waitForCompletion(True))
"""


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    library = tmp_path_factory.mktemp("shim") / "windows_drive.so"
    clean = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    source = ROOT / "tests/servers/windows_drive.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True, env=clean)
    return library


@pytest.mark.parametrize("runner", ["local", "inline"])
def test_a_job_publishes_its_output_on_a_windows_drive(shim, tmp_path, runner):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/words").write_text("a\n")
    environment = os.environ | {"LD_PRELOAD": f"{os.environ.get('LD_PRELOAD', '')} {shim}"}
    subprocess.run([sys.executable, "-c", PROGRAM, runner], cwd=tmp_path, env=environment, check=True)
    files = sorted(str(path.relative_to(tmp_path / "new")) for path in (tmp_path / "new").rglob("*"))
    assert files == ["out", "out/_SUCCESS", "out/part-r-00000", "out/side", "out/side/file"]
    assert (tmp_path / "new/out/part-r-00000").read_text() == "0\ta\n"
