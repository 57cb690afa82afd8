import importlib
import sys
import types

import pytest

from hadoopy.io import LongWritable, Text, Writable
from hadoopy.java.classes import ClassNotFoundException, class_name, find_loaded_class, load_class


@pytest.fixture
def notebook(monkeypatch):
    """Runs cells in a fresh `__main__`."""
    module = types.ModuleType("__main__")
    module.Writable, module.__file__ = Writable, "/jobs/count.py"
    monkeypatch.setitem(sys.modules, "__main__", module)
    return lambda cell: exec(cell, vars(module)) or module


@pytest.mark.parametrize(
    ("cls", "name"),
    [
        (Text, "org.apache.hadoop.io.Text"),
        (LongWritable.DecreasingComparator, "org.apache.hadoop.io.LongWritable$DecreasingComparator"),
    ],
)
def test_stock_classes_have_hadoops_names(cls, name):
    assert class_name(cls) == name
    assert load_class(name) is find_loaded_class(name) is cls


@pytest.mark.parametrize(
    "package", ["io", "io.compress", "fs", "mapred", "mapred.lib", "mapreduce", "mapreduce.lib.input"]
)
def test_every_exported_class_is_found_by_its_name(package):
    module = importlib.import_module(f"hadoopy.{package}")
    classes = [export for name in module.__all__ if isinstance(export := getattr(module, name), type)]
    assert classes
    assert [load_class(class_name(cls)) for cls in classes] == classes


def test_a_java_name_is_found_before_use_and_is_not_inherited():
    class Point(Writable):
        JAVA_NAME = "com.example.Point"

    class Child(Point):
        pass

    assert find_loaded_class("com.example.Point") is load_class("com.example.Point") is Point
    assert class_name(Point) == "com.example.Point"
    assert class_name(Child).endswith("<locals>.Child")


def test_classes_from_one_factory_stay_apart():
    def make():
        class Map:
            pass

        return Map

    first, second = make(), make()
    names = [class_name(first), class_name(second)]
    assert list(map(load_class, names)) == [first, second]


def test_a_file_is_read_with_the_latest_definition_but_a_setting_keeps_its_own(notebook):
    old = notebook("class Redefined(Writable): pass").Redefined
    name = class_name(old)
    new = notebook("class Redefined(Writable): pass").Redefined
    assert load_class(name) is old
    assert find_loaded_class(name) is find_loaded_class(class_name(new)) is new


@pytest.mark.parametrize("name", ["Count.Map", "Count$Map", "__main__.Count.Map", "count.Count.Map"])
def test_bare_names_are_looked_up_in_the_running_program(notebook, name):
    main = notebook("class Count:\n class Map: pass")
    assert load_class(name) is main.Count.Map


def test_a_setting_imports_a_module_but_a_data_file_does_not(tmp_path, monkeypatch):
    (tmp_path / "unseen_keys.py").write_text("from hadoopy.io import Writable\nclass Key(Writable): pass")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ClassNotFoundException, match="Import it before reading the file"):
        find_loaded_class("unseen_keys.Key")
    assert "unseen_keys" not in sys.modules
    assert load_class("unseen_keys.Key") is find_loaded_class("unseen_keys.Key")


@pytest.mark.parametrize(
    "name",
    ["subprocess.Popen", "org.apache.hadoop.__main__.X", "org.apache.hadoop.io.Text.__class__", "org.apache.hadoop."],
)
def test_a_data_file_cannot_name_other_classes(name):
    with pytest.raises(ClassNotFoundException):
        find_loaded_class(name)


@pytest.mark.parametrize("name", ["", "cat -n", "os.path.join", "no.such.Class", "org.apache.hadoop.io.Nothing"])
def test_an_unknown_name_says_what_to_give(name):
    with pytest.raises(ClassNotFoundException, match="dotted Python name"):
        load_class(name)


def test_a_modules_own_missing_import_is_not_hidden(tmp_path, monkeypatch):
    (tmp_path / "needs_more.py").write_text("import not_installed_anywhere")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ModuleNotFoundError, match="not_installed_anywhere"):
        load_class("needs_more.Map")


def test_an_unhashable_class_in_the_process_does_not_disturb_a_lookup():
    class Comparing(type):
        __hash__ = None

    class Unhashable(metaclass=Comparing):
        pass

    with pytest.raises(ClassNotFoundException):
        load_class("com.example.Absent")
