import sys

import pytest

from hadoopy.conf import Configuration, Configured
from hadoopy.util import GenericOptionsParser, ProgramDriver, Tool, ToolRunner
from hadoopy.util.options import parse_generic_options


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def parse(*args):
    return GenericOptionsParser(Configuration(False), args).getConfiguration()


def test_parsing_stops_at_the_programs_own_arguments():
    parser = GenericOptionsParser(Configuration(False), ["-D", "a=1=2", "-Db=", "in", "-D", "c=3"])
    assert dict(parser.getConfiguration()) == {"a": "1=2", "b": ""}
    assert parser.getRemainingArgs() == ["in", "-D", "c=3"]


def test_a_definition_beats_a_file_in_any_order(tmp_path):
    (tmp_path / "site.xml").write_text("<configuration><property name='a' value='file'/></configuration>")
    assert parse("-conf", "site.xml").get("a") == "file"
    assert parse("-Da=flag", "-conf", "site.xml").get("a") == "flag"


def test_jt_chooses_the_runner():
    assert dict(parse("-jt", "inline")) == {"mapreduce.framework.name": "inline"}
    assert dict(parse("-jt", "spark://localhost:7077")) == {
        "mapreduce.framework.name": "spark",
        "spark.master": "spark://localhost:7077",
    }


def test_shipped_files_become_local_uris_whatever_the_default_file_system(tmp_path):
    for name in ("stop words", "b"):
        (tmp_path / name).touch()
    conf = parse("-fs", "localhost:9000", "-files", "stop words#stop,b", "-files", f"file://{tmp_path}/stop%20words")
    assert conf.getStrings("tmpfiles") == [
        f"file:{tmp_path}/{end}" for end in ("stop%20words#stop", "b", "stop%20words")
    ]


def test_libjars_can_be_imported_at_once(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "shipped_helper.py").write_text("ANSWER = 42")
    assert parse("-libjars", "lib/*").get("tmpjars") == f"file:{tmp_path}/lib/shipped_helper.py"
    assert __import__("shipped_helper").ANSWER == 42


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["-D"], "-D needs a value"),
        (["-D", "a", "=", "1"], "-D a has no value"),
        (["-D", "=1"], "has no name"),
        (["-conf", "-D", "a=1"], "-conf needs a value"),
        (["-conf", "none.xml"], "none.xml does not exist"),
        (["-archives", "none.zip#x"], "none.zip does not exist"),
        (["-files", ".,"], "name is empty"),
        (["-jt", "localhost:8021"], "cannot run on a JobTracker"),
    ],
)
def test_a_bad_option_is_explained(args, message):
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        parse(*args)


def test_options_are_found_anywhere_but_not_in_other_options_values():
    conf = Configuration(False)
    rest = parse_generic_options(conf, ["-input", "-Dx=1", "-D", "a=1", "-verbose", "-Db=2"], ["-input"])
    assert (rest, dict(conf)) == (["-input", "-Dx=1", "-verbose"], {"a": "1", "b": "2"})


class Adder(Configured, Tool):
    def __init__(self):
        self.base = 100

    def run(self, args):
        return self.base + self.getConf().getInt("a", 0) + len(args)


def test_a_tool_gets_its_settings_and_its_own_arguments():
    assert ToolRunner.run(Adder(), ["-D", "a=20", "x"]) == 121
    assert ToolRunner.run(parse("-Da=30"), Adder(), []) == 130
    with pytest.raises(TypeError, match=r"write Adder\(\)"):
        ToolRunner.run(Adder, [])


def test_a_program_driver_runs_the_named_program_or_lists_them(capsys):
    driver = ProgramDriver()
    driver.addClass("add", Adder, "Adds.")
    assert driver.run(["add", "-Da=1"]) == 101
    assert driver.run(["subtract"]) == -1
    assert capsys.readouterr().out == "Unknown program 'subtract' chosen.\nValid program names are:\n  add: Adds.\n"
