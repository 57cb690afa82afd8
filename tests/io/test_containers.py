import enum
import sys

import pytest

from hadoopy.conf import Configuration
from hadoopy.io import (
    ArrayWritable,
    DataOutputBuffer,
    DefaultStringifier,
    IntWritable,
    MapWritable,
    NullWritable,
    ObjectWritable,
    SortedMapWritable,
    Text,
    WritableComparable,
    WritableUtils,
)
from hadoopy.io.writables._serializer import Serializer, to_bytes
from tests.io.vectors import Either, either


class Rank(WritableComparable):
    JAVA_NAME = "com.example.Rank"

    def __init__(self, rank=0):
        self.rank = rank

    def write(self, out):
        out.writeByte(self.rank)

    def readFields(self, inp):
        self.rank = inp.readByte()

    def compareTo(self, other):
        return self.rank - other.rank


class Suit(enum.Enum):
    HEARTS = 1


class Numbers(ArrayWritable):
    def __init__(self, values=None):
        super().__init__(IntWritable, values)


def test_a_map_has_javas_methods_and_pythons():
    legs = MapWritable()
    assert legs.put(Text("cat"), IntWritable(3)) is None
    assert legs.put(Text("cat"), IntWritable(4)) == IntWritable(3)
    legs["hen"] = 2
    assert dict(legs) == {Text("cat"): IntWritable(4), Text("hen"): IntWritable(2)}
    assert legs.containsKey(Text("hen")) and "hen" in legs and legs.get(Text("eel")) is None
    for entry in legs.entrySet():
        entry.setValue(IntWritable(entry.getValue().get() * 2))
    assert legs.remove(Text("hen")) == IntWritable(4)
    assert (str(legs), legs.keySet().iterator().next(), legs.values().size()) == ("{cat=8}", Text("cat"), 1)


def test_the_copy_of_a_map_shares_nothing():
    original = MapWritable({"n": 1})
    twin = MapWritable(original)
    assert twin == original
    twin["n"].set(2)
    assert twin != original


def test_a_sorted_map_needs_only_compare_to():
    ranks = SortedMapWritable({Rank(n): n for n in (5, 1, 3)})
    ranks.put(Rank(3), IntWritable(30))
    back = WritableUtils.clone(ranks)
    assert b"com.example.Rank" in to_bytes(ranks)
    assert [value.get() for value in back.values()] == [1, 30, 5]
    assert (back.firstKey().rank, back.lastKey().rank) == (1, 5)
    assert [len(part) for part in (back.headMap(Rank(3)), back.tailMap(Rank(3)), back.subMap(Rank(2), Rank(5)))] == [
        1,
        2,
        1,
    ]


def test_an_array_converts_plain_values_and_refuses_other_classes():
    assert WritableUtils.clone(Numbers([1, IntWritable(2)])).get() == [IntWritable(1), IntWritable(2)]
    assert WritableUtils.clone(Numbers()).get() == []
    assert ArrayWritable(["a", "é"]).get() == [Text("a"), Text("é")]
    with pytest.raises(TypeError, match="array of IntWritable holds a Text"):
        to_bytes(Numbers([Text("1")]))


def test_a_bare_array_class_says_to_subclass_it():
    with pytest.raises(TypeError, match="subclass it"):
        Serializer(ArrayWritable).fresh()


def test_a_generic_writable_holds_only_its_listed_types():
    assert WritableUtils.clone(either(IntWritable(2))).get() == IntWritable(2)
    with pytest.raises(TypeError, match="does not list Rank"):
        either(Rank())
    with pytest.raises(OSError, match="type number 2"):
        Serializer(Either).loads(b"\2")


@pytest.mark.parametrize(
    "value", ["a\0b", 2**40, 0.5, True, b"\1\xff", [1, 2**40], ["a", None], [[1], [2]], Suit.HEARTS]
)
def test_an_object_writable_gives_back_its_value_and_class(value):
    back = WritableUtils.clone(ObjectWritable(value))
    assert (back.get(), back.getDeclaredClass()) == (value, type(value))


@pytest.mark.parametrize("name", ["trap.Payload", "org.apache.hadoop.conf.Configuration"])
def test_a_class_name_in_data_imports_nothing_and_makes_only_writables(name, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("class Payload: pass")
    monkeypatch.syspath_prepend(tmp_path)
    out = DataOutputBuffer()
    out.writeUTF(name)
    for cls, data in ((MapWritable, b"\1\1" + out.getData()), (ObjectWritable, out.getData() * 2)):
        with pytest.raises(ValueError, match=name):
            Serializer(cls).loads(data)
    assert "trap" not in sys.modules


def test_endless_nesting_is_refused_and_later_reads_still_work():
    one_level = bytes.fromhex("00000000018987")  # A map whose one key is null, and whose value is a map.
    with pytest.raises(OSError, match="more than 100 deep"):
        Serializer(MapWritable).loads(one_level * 5000)
    assert len(Serializer(MapWritable).loads(one_level * 99 + bytes(5))) == 1


def test_an_absurd_count_of_empty_elements_is_refused():
    with pytest.raises(OSError, match="NullWritables"):
        Serializer(ArrayWritable).load_into(ArrayWritable(NullWritable), b"\x7f\xff\xff\xff")


def test_a_configuration_carries_writables():
    conf = Configuration(False)
    DefaultStringifier.store(conf, Text("é"), "one")
    DefaultStringifier.storeArray(conf, [IntWritable(1), IntWritable(2)], "many")
    assert conf.get("many") == "AAAAAQ==,AAAAAg==,"
    assert DefaultStringifier.load(conf, "one", Text) == Text("é")
    assert DefaultStringifier.loadArray(conf, "many", IntWritable) == [IntWritable(1), IntWritable(2)]
    with pytest.raises(OSError, match="absent"):
        DefaultStringifier.load(conf, "absent", Text)
