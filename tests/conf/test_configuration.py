import copy
import enum
import pathlib
import pickle

import pytest

from hadoopy.conf import Configurable, Configuration
from hadoopy.conf.names import old_names
from hadoopy.io import IntWritable, Text, Writable
from hadoopy.java import classes
from hadoopy.java.regex import compile_java


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Plugin(Configurable):
    pass


@pytest.fixture
def conf():
    return Configuration(False)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (True, "true"),
        (1e-5, "1.0E-5"),
        (7, "7"),
        (Colour.RED, "RED"),
        (Text, "org.apache.hadoop.io.Text"),
        (["a", False], "a,false"),
        (pathlib.PurePosixPath("a/b"), "a/b"),
    ],
)
def test_values_are_spelled_as_java_spells_them(conf, value, text):
    conf.set(" name ", value)
    assert conf.get("name") == text


def test_none_and_fractions_are_refused(conf):
    with pytest.raises(ValueError, match="call unset"):
        conf.set("name", None)
    with pytest.raises(ValueError, match="whole number"):
        conf.setInt("name", 2.5)


def test_typed_values_come_back(conf):
    conf.setFloat("rate", 0.1)
    conf.setEnum("colour", Colour.BLUE)
    conf.setPattern("word", compile_java(r"\p{Lower}+"))
    conf.setStrings("goods", ["tea", " jam"])
    conf.set("size", "2k")
    assert (conf.get("rate"), conf.getFloat("rate", 0)) == ("0.1", 0.10000000149011612)
    assert conf.getEnum("colour", Colour.RED) is Colour.BLUE
    assert (conf.get("word"), conf.getPattern("word", None).findall("aB")) == (r"\p{Lower}+", ["a"])
    assert (conf.getStrings("goods"), conf.getTrimmedStrings("goods")) == (["tea", " jam"], ["tea", "jam"])
    assert conf.getLongBytes("size", 0) == 2048


def test_an_absent_setting_gives_the_default(conf):
    assert [conf.getStrings("x"), conf.getStrings("x", "a", "b"), conf.getTrimmedStrings("x")] == [None, ["a", "b"], []]
    assert [conf.get("x"), conf.getInt("x", 3), conf.getClass("x", Text), conf.getClasses("x")] == [None, 3, Text, []]


@pytest.mark.parametrize("getter", ["getInt", "getLong", "getLongBytes", "getDouble", "getClass", "getEnum"])
def test_a_bad_value_names_its_setting(conf, getter):
    conf.set("my.number", "many")
    with pytest.raises(ValueError, match="setting my.number: .*many"):
        getattr(conf, getter)("my.number", Colour.RED)


def test_references_follow_later_changes(conf, monkeypatch):
    monkeypatch.setenv("SHOP_TOWN", "york")
    conf.set("sign", "${owner} in ${env.SHOP_TOWN:-leeds}")
    assert conf.get("sign") == conf.getRaw("sign")
    conf.set("owner", "ada")
    assert conf.get("sign") == "ada in york"


def test_references_in_a_circle_are_refused(conf):
    conf.set("a", "${b}")
    conf.set("b", "${a}")
    with pytest.raises(ValueError, match="circle"):
        conf.get("a")


def test_old_and_new_names_are_one_setting(conf):
    conf.setInt("mapred.reduce.tasks", 5)
    conf.setIfUnset("mapreduce.job.reduces", 6)
    assert dict(conf) == {"mapreduce.job.reduces": "5"}
    assert old_names("mapreduce.job.reduces") == ("mapred.reduce.tasks",)
    conf.unset("mapred.reduce.tasks")
    assert conf.size() == 0


def test_a_deprecation_covers_values_that_were_set_before_it(conf):
    conf.set("test.old", "early")
    Configuration.addDeprecation("test.old", ["test.new", "test.newer"])
    assert [conf.get("test.old"), conf.get("test.new")] == ["early", "early"]
    assert conf.getPropertySources("test.old") == ["programmatically"]
    conf.set("test.newer", "late")
    assert [conf.get("test.old"), conf.get("test.newer")] == ["late", "late"]


def test_settings_can_be_listed(conf):
    conf.set("shop.a", "${other}")
    conf.set("other", "1")
    assert [(entry.getKey(), entry.getValue()) for entry in conf] == [("shop.a", "${other}"), ("other", "1")]
    assert conf.getPropsWithPrefix("shop.") == {"a": "1"}
    assert conf.getValByRegex(r"\Q.a\E") == {"shop.a": "1"}


@pytest.mark.parametrize("duplicate", [Configuration, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(conf, duplicate):
    conf.set("a", "1")
    twin = duplicate(conf)
    twin.set("b", "${a}")
    assert (twin.get("b"), conf.get("b")) == ("1", None)


def test_objects_that_share_a_dict_stay_one_configuration(conf):
    view = Configuration.__new__(Configuration)
    view.__dict__ = conf.__dict__
    view.clear()
    view.set("a", "1")
    assert conf.get("a") == "1"


def test_classes_are_checked_and_instances_configured(conf):
    with pytest.raises(ValueError, match="Plugin does not extend Writable"):
        conf.setClass("plugins", Plugin, Writable)
    with pytest.raises(TypeError, match="no parentheses"):
        conf.setClass("plugins", IntWritable(1), Writable)
    conf.set("plugins", [Plugin, Plugin])
    assert [plugin.getConf() for plugin in conf.getInstances("plugins", Plugin)] == [conf, conf]


def test_a_pickle_carries_the_classes_that_its_values_name(conf, monkeypatch):
    class Stranger:
        pass

    conf.set("inputs", f"path;{classes.class_name(Plugin)}")
    data = pickle.dumps(conf)
    monkeypatch.setattr(classes, "_user_classes", {classes.class_name(Plugin): Stranger})
    assert classes.load_class(pickle.loads(data).get("inputs").split(";")[1]) is Plugin


def test_a_system_property_that_the_program_set_wins_in_a_reference():
    from hadoopy.java.lang import System

    conf = Configuration(False)
    conf.set("size", 10)
    conf.set("label", "${size} cm")
    System.setProperty("size", "14")
    try:
        assert (conf.get("label"), conf.get("size")) == ("14 cm", "10")
    finally:
        System.clearProperty("size")
