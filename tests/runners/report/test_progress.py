import contextlib
import os
import pty
import re
import subprocess
import sys
import types

import pytest

from hadoopy.mapreduce import Job, Mapper
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from tests.runners.report.terminal import visible

# The map waits half way through its file, until the test has seen the bars.
PROGRAM = """
import os, time
from hadoopy.mapreduce import Job, Mapper
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat

class Talker(Mapper):
    def map(self, key, value, context):
        print("read", value)
        while value.toString() == "b" and not os.path.exists("go"):
            time.sleep(0.02)

job = Job.getInstance()
job.setMapperClass(Talker)
FileInputFormat.addInputPath(job, "in.txt")
FileOutputFormat.setOutputPath(job, "out")
job.waitForCompletion(True)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "in.txt").write_text("a\nb\nc\nd\n")


def read_until(terminal, pattern):
    output = b""
    while not re.search(pattern, "\n".join(visible(output.decode(errors="replace")))):
        output += os.read(terminal, 65536)
    return output


def test_a_terminal_shows_bars_below_the_tasks_prints_and_keeps_only_the_log(tmp_path):
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", PROGRAM], stdout=theirs, stderr=theirs):
        os.close(theirs)
        try:
            output = read_until(ours, r"read b\nmap .* 50% +0/1 task +[\d.]+ records/s +\d+ s left\nreduce .*waiting")
        finally:
            (tmp_path / "go").touch()
        with contextlib.suppress(OSError):  # how Linux reports the end
            while more := os.read(ours, 65536):
                output += more
    os.close(ours)
    lines = visible(output.decode())
    assert [line for line in lines if " INFO " not in line and line[:1] != "\t"] == [f"read {x}" for x in "abcd"]


def test_a_pipe_gets_plain_lines(tmp_path):
    (tmp_path / "go").touch()
    log = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stderr
    assert "map 100% reduce 100%" in log
    assert "\x1b" not in log


class Counting(Mapper):
    def map(self, key, value, context):
        context.getCounter("<b>group", "with hunter2-xyz").increment(1000)


def finished_job():
    job = Job.getInstance()
    job.getConfiguration().set("db.password", "hunter2-xyz")
    job.setJobName("<script>")
    job.setMapperClass(Counting)
    FileInputFormat.addInputPath(job, "in.txt")
    FileOutputFormat.setOutputPath(job, "out")
    job.waitForCompletion(True)
    return job


def test_the_summary_table_escapes_text_and_masks_secrets():
    cells = re.findall(r"<t[dh] [^>]*>([^<]*)</", finished_job()._repr_html_())
    assert cells[0] == "&lt;script&gt;"
    assert "State|SUCCEEDED" in "|".join(cells)
    assert "&lt;b&gt;group|with &lt;redacted&gt;|4,000" in "|".join(cells)


@pytest.mark.parametrize(("shell", "tables"), [(types.SimpleNamespace(kernel=object()), 1), (None, 0)])
def test_the_table_is_displayed_only_inside_a_kernel(monkeypatch, shell, tables):
    shown = []
    display = types.SimpleNamespace(display=lambda data, raw: shown.append(data["text/html"]))
    monkeypatch.setitem(sys.modules, "ipykernel", types.ModuleType("ipykernel"))
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell, display=display))
    table = finished_job()._repr_html_()
    assert shown == [table] * tables
