import os
import subprocess
import sys
import zipfile

import pytest

from hadoopy.cli import main

STATIC_MAIN = """
class WordCount:
    @staticmethod
    def main(args):
        print("ran", args)
"""
MODULE_MAIN = "import sys\ndef main(args):\n    print('ran', args)\n"
TOOL = """
from hadoopy.conf import Configured
from hadoopy.util import Tool
class WordCount(Configured, Tool):
    def run(self, args):
        print("ran", args)
        return self.getConf().getInt("status", 0)
"""
GUARD = "\nimport sys\nif __name__ == '__main__':\n    {}(sys.argv[1:])\n"
PROGRAMS = {
    "static main": STATIC_MAIN,
    "main without staticmethod": STATIC_MAIN.replace("@staticmethod", ""),
    "main with self": STATIC_MAIN.replace("@staticmethod", "").replace("(args)", "(self, args)"),
    "guarded class": STATIC_MAIN + GUARD.format("WordCount.main"),
    "unguarded class": STATIC_MAIN + "import sys\nWordCount.main(sys.argv[1:])",
    "tool": TOOL,
    "module main": MODULE_MAIN,
    "guarded module": MODULE_MAIN + GUARD.format("main"),
    "unguarded module": MODULE_MAIN + "main(sys.argv[1:])",
    "started through a helper": MODULE_MAIN + "def start():\n    main(sys.argv[1:])\nstart()",
    "class that only holds others": "class WordCount: pass\n" + MODULE_MAIN + GUARD.format("main"),
    "script": "import sys\nprint('ran', sys.argv[1:])",
    "saved on windows": "\ufeff" + STATIC_MAIN.replace("\n", "\r\n"),
}


@pytest.fixture
def jar(tmp_path, monkeypatch, capsys):
    """Writes the given files, runs `hadoopy jar`, and gives the status and what was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(files, line):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return main(["jar", *line.split()]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("source", PROGRAMS.values(), ids=PROGRAMS)
@pytest.mark.parametrize("start", ["wordcount.py", "wordcount.py WordCount", "wordcount.jar org.myorg.WordCount"])
def test_every_style_of_program_runs_once(jar, source, start):
    assert jar({"wordcount.py": source}, f"{start} in out") == (0, "ran ['in', 'out']\n", "")


def test_a_named_class_is_run_in_place_of_the_guard(jar):
    files = {"jobs.py": STATIC_MAIN + GUARD.format("sys.exit")}
    assert jar(files, "jobs.py WordCount") == (0, "ran []\n", "")


def test_a_first_argument_that_names_no_class_is_kept(jar):
    assert jar({"grep.py": MODULE_MAIN}, "grep.py Hello grep")[1] == "ran ['Hello', 'grep']\n"


def test_the_status_is_the_programs(jar):
    assert jar({"a.py": TOOL}, "a.py -D status=3")[0] == 3
    assert jar({"a.py": "raise SystemExit('usage')"}, "a.py") == (1, "", "usage\n")


def test_classes_belong_to_main_as_under_python(jar):
    source = STATIC_MAIN.replace("args)\n", "WordCount.__module__)\n")
    assert jar({"a.py": source}, "a.py WordCount")[1] == "ran __main__\n"


@pytest.mark.parametrize("name", ["WordCount", "org.myorg.WordCount", "count.WordCount", "count"])
def test_a_folder_is_searched_for_the_class(jar, name):
    files = {"app/count.py": "import sibling_module\n" + STATIC_MAIN, "app/sibling_module.py": ""}
    assert jar(files, f"app {name} x") == (0, "ran ['x']\n", "")


def test_a_zip_runs_its_named_class_or_its_main_module(jar, tmp_path):
    with zipfile.ZipFile(tmp_path / "app.jar", "w") as archive:
        archive.writestr("zipped/__init__.py", "")
        archive.writestr("zipped/words.py", "")
        archive.writestr("zipped/count.py", "from . import words\n" + STATIC_MAIN)
        archive.writestr("__main__.py", "print('default')")
    assert jar({}, "app.jar zipped.WordCount x")[1] == "ran ['x']\n"
    assert jar({}, "app.jar x")[1] == "default\n"


def test_a_java_jar_is_refused(jar, tmp_path):
    with zipfile.ZipFile(tmp_path / "wc.jar", "w") as archive:
        archive.writestr("WordCount.class", b"\xca\xfe\xba\xbe")
    assert "cannot run. Run wc.py" in jar({"wc.py": TOOL}, "wc.jar WordCount")[2]


@pytest.mark.parametrize(
    ("files", "line", "message"),
    [
        ({}, "none.py", "none.py does not exist"),
        ({"a.py": "class Map: pass"}, "a.py", "no main(args) and no Tool"),
        ({"a.py": "from hadoopy.io import Text\nWORD = Text()\nclass Map: pass"}, "a.py Map", "no main(args)"),
        ({"a.py": TOOL + TOOL.replace("WordCount", "Sort")}, "a.py", "name one of WordCount, Sort"),
        ({"app/a.py": "", "app/b.py": ""}, "app Sort", "no class or module named Sort"),
        ({"app/a.py": TOOL, "app/b.py": TOOL}, "app WordCount", "any of a.py, b.py"),
        ({"a.py": TOOL}, "a.py -conf none.xml", "none.xml does not exist"),
    ],
)
def test_an_expected_failure_is_one_line(jar, files, line, message):
    status, _, err = jar(files, line)
    assert (status, err.count("\n")) == (1, 1)
    assert message in err


def test_a_refused_call_is_one_line_that_points_into_the_program(jar, tmp_path):
    source = "from hadoopy.conf import *\nc = Configuration()\nc.set('n', 'x://a:hunter2@b')\nc.getInt('n', 0)"
    expected = f"hadoopy: setting n: 'x://a:<redacted>@b' is not a whole number ({tmp_path}/a.py, line 4)\n"
    assert jar({"a.py": source}, "a.py")[2] == expected


@pytest.mark.parametrize(("bug", "kind"), [("int('x')", "ValueError"), ("1 +", "SyntaxError"), ("nope()", "NameError")])
def test_a_bug_in_the_program_shows_its_own_traceback(jar, bug, kind):
    status, _, err = jar({"a.py": f"def main(args):\n    {bug}"}, "a.py")
    assert status == 1
    assert all(part in err for part in ('a.py", line 2', bug, kind))
    assert "program.py" not in err


@pytest.mark.parametrize("way", ["-libjars lib", "-D a=b -libjars=lib/helper.py", "-libjars lib/*", "HADOOP_CLASSPATH"])
def test_libjars_and_the_class_path_serve_top_level_imports(tmp_path, way):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/helper.py").write_text("WORD = 'found'")
    (tmp_path / "job.py").write_text("import helper\nprint(helper.WORD)")
    options, class_path = ([], "missing.jar:lib") if way == "HADOOP_CLASSPATH" else (way.split(), "")
    command = [sys.executable, "-m", "hadoopy", "jar", "job.py", *options]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"HADOOP_CLASSPATH": class_path}, capture_output=True)
    assert (done.stdout, done.stderr) == (b"found\n", b"")
