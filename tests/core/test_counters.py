import enum
import json
import pickle
import threading

import pytest

from hadoopy.core.counters import (
    Counters,
    FileInputFormatCounter,
    FileOutputFormatCounter,
    JobCounter,
    LimitExceededException,
    TaskCounter,
)


class Tally:
    class Lines(enum.Enum):
        FILLED = 1
        BLANK = 2


@pytest.fixture
def counters():
    made = Counters()
    made.findCounter("words", "the").increment(3)
    made.findCounter(Tally.Lines.FILLED).increment(2)
    made.findCounter(Tally.Lines.BLANK).increment(1)
    made.findCounter(FileInputFormatCounter.BYTES_READ).increment(50)
    made.findCounter(TaskCounter.COMBINE_INPUT_RECORDS).increment(8)
    made.findCounter(TaskCounter.MAP_INPUT_RECORDS).increment(3)
    return made


def test_the_table_lists_the_framework_first_and_then_sorts(counters):
    assert counters.toString() == (
        "Counters: 6\n"
        "\tMap-Reduce Framework\n\t\tMap input records=3\n\t\tCombine input records=8\n"
        "\tTally$Lines\n\t\tBLANK=1\n\t\tFILLED=2\n"
        "\tFile Input Format Counters \n\t\tBytes Read=50\n"
        "\twords\n\t\tthe=3"
    )


@pytest.mark.parametrize("group", ["org.apache.hadoop.mapreduce.TaskCounter", "org.apache.hadoop.mapred.Task$Counter"])
def test_a_stock_counter_answers_to_its_java_names(counters, group):
    assert counters.findCounter(group, "MAP_INPUT_RECORDS") is counters.findCounter(TaskCounter.MAP_INPUT_RECORDS)


@pytest.mark.parametrize("name", ["Tally$Lines", Tally.Lines.__qualname__, Tally.Lines.__name__])
def test_a_nested_enums_group_answers_to_its_java_and_python_names(counters, name):
    assert counters.getGroup(name).findCounter("FILLED").getValue() == 2


def stats_of(module):
    return enum.Enum("Stats", "BAD", module=module)


def test_enums_of_one_name_in_two_modules_stay_apart_whichever_a_task_uses():
    first, second, total = stats_of("a"), stats_of("b"), Counters()
    for keys, amount in ((first, 1), (second, 10), (first, 1)):
        (task := Counters()).findCounter(keys.BAD).increment(amount)
        total.incrAllCounters(pickle.loads(pickle.dumps(task)))
    for counters in (total, Counters.from_data(total.to_data())):
        assert [counters.findCounter(keys.BAD).getValue() for keys in (first, second)] == [2, 10]
        assert counters.getGroupNames() == ["a.Stats", "b.Stats"]
        assert counters.findCounter("b.Stats", "BAD").getValue() == 10


@pytest.mark.parametrize("order", [1, -1])
def test_an_enum_and_its_name_as_a_string_are_one_group(order):
    counters = Counters()
    for name in [(stats_of("a").BAD,), ("Stats", "BAD")][::order]:
        counters.findCounter(*name).increment(1)
    assert str(counters) == "Counters: 1\n\tStats\n\t\tBAD=2"


def test_enums_of_one_name_in_two_classes_stay_apart(counters):
    class Other:
        Lines = enum.Enum("Lines", "FILLED", qualname="Other.Lines")

    assert counters.findCounter(Other.Lines.FILLED).getValue() == 0


def test_reading_a_value_adds_no_counter(counters):
    assert counters.value(TaskCounter.SPILLED_RECORDS) == counters.value(JobCounter.NUM_FAILED_MAPS) == 0
    assert counters.getGroup("words").findCounter("a", False) is None
    assert counters.countCounters() == 6


def test_adding_all_counters_sums_them_and_leaves_the_source_alone(counters):
    total = counters.copy()
    total.incrAllCounters(counters)
    assert (total.value(Tally.Lines.FILLED), counters.value(Tally.Lines.FILLED)) == (4, 2)


def test_pickles_keep_titles_and_need_no_user_class(counters):
    counters.findCounter(enum.Enum("Local", "A").A).setDisplayName("a title")
    counters.getGroup("words").setDisplayName("Words")
    assert pickle.loads(pickle.dumps(counters)).toString() == counters.toString()


def test_counters_survive_json(counters):
    assert Counters.from_data(json.loads(json.dumps(counters.to_data()))).toString() == counters.toString()


def test_a_copy_can_be_taken_while_another_thread_adds_counters():
    counters = Counters()
    adding = threading.Thread(target=lambda: [counters.findCounter(f"g{n % 50}", f"c{n}") for n in range(9000)])
    adding.start()
    while adding.is_alive():
        snapshot = counters.copy()
        assert snapshot.countCounters() == sum(group.size() for group in snapshot)
    assert counters.copy().countCounters() == 9000


def test_the_limit_names_its_setting_and_spares_the_frameworks_counters(counters):
    counters.limit = 6
    with pytest.raises(LimitExceededException, match="'more' in group 'words'.*mapreduce.job.counters.max"):
        counters.findCounter("words", "more")
    counters.findCounter(TaskCounter.SPILLED_RECORDS).increment(1)
    assert counters.copy().countCounters() == 7


@pytest.mark.parametrize("args", [("words",), ("words", 5), (5, "the")])
def test_a_counter_is_named_by_an_enum_or_two_strings(counters, args):
    with pytest.raises(TypeError, match="counter"):
        counters.findCounter(*args)


def test_a_fraction_cannot_be_counted(counters):
    with pytest.raises(TypeError):
        counters.findCounter("words", "the").increment(0.5)


PROBE = """
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

public class Tally {
  enum Lines { FILLED, BLANK }

  public static void main(String[] args) {
    Counters counters = new Counters();
    Enum<?>[][] all = {Lines.values(), FileOutputFormatCounter.values(), FileInputFormatCounter.values(),
                       TaskCounter.values(), JobCounter.values()};
    for (Enum<?>[] keys : all)
      for (Enum<?> key : keys) {
        counters.findCounter(key).increment(key.ordinal());
        System.out.println(key);
      }
    for (String name : args) counters.findCounter(name, name).increment(1);
    System.out.println(counters);
    for (CounterGroup group : counters) System.out.println(group.getName());
  }
}
"""


@pytest.mark.hadoop
def test_every_name_title_and_position_is_hadoops(hadoop):
    counters, names = Counters(), ["zebra", "Apple", "apple", "1"]
    enums = (Tally.Lines, FileOutputFormatCounter, FileInputFormatCounter, TaskCounter, JobCounter)
    for keys in enums:
        for ordinal, key in enumerate(keys):
            counters.findCounter(key).increment(ordinal)
    for name in names:
        counters.findCounter(name, name).increment(1)
    ours = [*(key.name for keys in enums for key in keys), *str(counters).splitlines(), *counters.getGroupNames()]
    assert ours == hadoop.run_source(PROBE, *names).stdout.splitlines()


def test_an_enums_titles_come_from_a_properties_file(tmp_path, monkeypatch):
    (tmp_path / "Weather_Temperature.properties").write_text("CounterGroupName=Air Records\nMISSING.name=Missing\n")
    monkeypatch.syspath_prepend(tmp_path)
    keys, counters = enum.Enum("Temperature", "MISSING MALFORMED", qualname="Weather.Temperature"), Counters()
    for key in keys:
        counters.findCounter(key).increment(1)
    assert str(counters.copy()) == "Counters: 2\n\tAir Records\n\t\tMALFORMED=1\n\t\tMissing=1"
