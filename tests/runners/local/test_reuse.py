"""A process takes a second attempt only when the first can be shown to have left nothing behind.

Each job is a program of its own, since the Writables that other tests define would rule reuse out.
"""

import subprocess
import sys

import pytest

PROGRAM = """
import os, random, re
from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
import helper

{definitions}

class Map(Mapper):
    {members}
    def map(self, key, value, context):
        {statement}
        context.write("seen", {seen})

forks = os.open("forks", os.O_CREAT | os.O_WRONLY | os.O_APPEND)
os.register_at_fork(before=lambda: os.write(forks, b"."))
conf = Configuration()
conf.setInt("hadoopy.workers", 1)
job = Job(conf)
job.setMapperClass(Map)
job.setNumReduceTasks(0)
FileInputFormat.addInputPath(job, "input")
FileOutputFormat.setOutputPath(job, "out")
assert job.waitForCompletion(False)
"""
TASKS = 12


def run(folder, statement, seen, members="", definitions=""):
    """What the tasks saw, and the number of forks."""
    (folder / "input").mkdir()
    for number in range(TASKS):
        (folder / "input" / str(number)).write_text("x\n")
    (folder / "helper.py").write_text("items = []\ndef add():\n    items.append(1)\n    return len(items)\n")
    (folder / "job.py").write_text(PROGRAM.format(**locals()))
    subprocess.run([sys.executable, "job.py"], cwd=folder, check=True)
    return [part.read_text() for part in folder.glob("out/part-*")], len((folder / "forks").read_text())


def test_scratch_writables_are_reset_and_the_process_is_used_again(tmp_path):
    seen, forks = run(
        tmp_path,
        "self.n.set(self.n.get() + len(WORD.findall('a')))",
        "self.n",
        "n = IntWritable()",
        "WORD = re.compile('a')",
    )
    assert seen == ["seen\t1\n"] * TASKS
    assert forks < TASKS


WAYS_TO_LEAVE_STATE = {
    "class attribute": ("Map.n += 1", "Map.n", "n = 0"),
    "new class attribute": ("type(self).n = self.n + 1 if hasattr(self, 'n') else 1", "self.n"),
    "base class attribute": ("Mapper.n = self.n + 1 if hasattr(self, 'n') else 1", "self.n"),
    "nested container": ("self.d['k'][0].append(1)", "len(self.d['k'][0])", "d = {'k': ([],)}"),
    "container on a base class": ("self.seen.append(1)", "len(self.seen)", "", "Mapper.seen = []"),
    "container among the builtins": ("seen.append(1)", "len(seen)", "", "import builtins; builtins.seen = []"),
    "object that hides its class": ("p.n += 1", "p.n", "", "class P: n = 0; __class__ = property(abs)\np = P()"),
    "global": ("global n; n += 1", "n", "", "n = 0"),
    "default argument": ("pass", "f()", "", "def f(seen=[]):\n    seen.append(1)\n    return len(seen)"),
    "function attribute": ("f.n += 1", "f.n", "", "def f(): pass\nf.n = 0"),
    "closure": ("pass", "f()", "", "def make(n):\n def f():\n  nonlocal n; n += 1; return n\n return f\nf = make(0)"),
    "object": ("box.n += 1", "box.n", "", "class Box: n = 0\nbox = Box()"),
    "object with slots": ("box.n += 1", "box.n", "", "class Box: __slots__ = ['n']\nbox = Box(); box.n = 0"),
    "iterator": ("pass", "next(numbers)", "", "numbers = iter(range(1, 99))"),
    "bound method": ("add(1)", "size()", "", "items = []; add, size = items.append, items.__len__"),
    "another module": ("pass", "helper.add()"),
    "another module's function": ("pass", "add()", "", "from helper import add"),
    "import in the task": ("import helper as h", "h.add()"),
    "environment": ("os.environ['N'] = os.environ.get('N', '') + 'x'", "len(os.environ['N'])"),
    "a library's attribute": ("re.n = re.n + 1 if hasattr(re, 'n') else 1", "re.n"),
    "map of Writables": ("self.m.put(IntWritable(self.m.size()), key)", "self.m.size()", "m = MapWritable()"),
    "globals()": ("globals()['q'][0] += 1", "globals()['q'][0]", "", "q = [0]"),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE_STATE)
def test_no_attempt_sees_state_left_in_any_way(way, tmp_path):
    seen, _ = run(tmp_path, *WAYS_TO_LEAVE_STATE[way])
    assert seen == ["seen\t1\n"] * TASKS
