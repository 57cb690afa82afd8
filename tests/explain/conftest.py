import re
import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import os, pathlib, shutil, sqlite3, subprocess, sys
from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import *
from hadoopy.mapreduce.lib.output import *
from hadoopy.util import GenericOptionsParser

conf = Configuration()
args = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
fs = FileSystem.get(conf)

class Words(Mapper):
    def map(self, key, value, context):
        for word in value.toString().split():
            context.write(word, 1)

class Sum(Reducer):
    def reduce(self, key, values, context):
        context.write(key, sum(value.get() for value in values))

def make(source="input", target="out", mapper=Words, combiner=None, reducer=Sum, value=IntWritable):
    job = Job(conf, conf.get("name", "word count"))
    job.setMapperClass(mapper)
    if combiner:
        job.setCombinerClass(combiner)
    job.setReducerClass(reducer)
    job.setOutputKeyClass(Text)
    job.setOutputValueClass(value)
    FileInputFormat.addInputPath(job, source)
    FileOutputFormat.setOutputPath(job, target)
    return job

def run(*arguments, **options):
    return make(*arguments, **options).waitForCompletion(True)
"""

MEAN = """
class Numbers(Mapper):
    def map(self, key, value, context):
        name, number = value.toString().split()
        context.write(name, float(number))

class Mean(Reducer):
    def reduce(self, key, values, context):
        numbers = [value.get() for value in values]
        context.write(key, sum(numbers) / len(numbers))

run(mapper=Numbers, combiner=Mean, reducer=Mean, value=DoubleWritable)
"""


class Explained:
    def __init__(self, process):
        self.status, self.report, self.printed = process.returncode, process.stdout, process.stderr
        self.prose = " ".join(self.report.split())

    def stage(self, name, job=0):
        """The stage's lines, without its heading and caption, and with single spaces."""
        blocks = re.findall(rf"^\d+\. {name}\b.*\n((?:.+\n)*)", self.report, re.MULTILINE)
        assert blocks, self.report + self.printed
        body = re.search(r"^   (?:map|reducer) \d+  .*", blocks[job], re.MULTILINE | re.DOTALL)
        return [" ".join(line.split()) for line in body[0].splitlines()]


class Desk:
    """A user's folder, with the book's input in it."""

    def __init__(self, folder):
        self.folder = folder
        self.write({"input/file01": "Hello World Bye World\n", "input/file02": "Hello Hadoop Goodbye Hadoop\n"})

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content.encode(errors="surrogateescape"))

    def set_input(self, *contents):
        for file in (self.folder / "input").iterdir():
            file.unlink()
        self.write({f"input/{number}": content for number, content in enumerate(contents)})

    def set_mean_job(self):
        self.set_input("k 1\n", "k 3\n", "k 8\n")
        return MEAN

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.suffix != ".html")
        return {path: path.is_file() and (path.stat().st_size, path.stat().st_ctime_ns) for path in paths}

    def command(self, *arguments):
        """Runs `hadoopy explain`, and insists that it leaves every file as it was."""
        before = self.files()
        command = [sys.executable, "-m", "hadoopy", "explain", *arguments]
        process = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert self.files() == before
        return Explained(process)

    def explain(self, source, *arguments, options=()):
        self.write({"job.py": PRELUDE + textwrap.dedent(source)})
        return self.command(*options, "job.py", *arguments)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "desk")
