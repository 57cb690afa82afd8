import copy
import enum
import pickle

import cloudpickle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.io import IntWritable, Text
from hadoopy.java.lang import UnsupportedOperationException
from hadoopy.java.util import (
    AbstractList,
    ArrayList,
    Arrays,
    Collections,
    Comparator,
    ConcurrentModificationException,
    EnumMap,
    EnumSet,
    HashMap,
    HashSet,
    LinkedHashMap,
    LinkedList,
    Map,
    PriorityQueue,
    TreeMap,
    TreeSet,
)
from hadoopy.java.util.stream import Collectors, IntStream, Stream

FRUIT = ["apple", "banana", "cherry", "date", "fig"]


def test_a_hash_set_iterates_in_javas_order():
    assert list(HashSet(FRUIT)) == ["banana", "date", "apple", "cherry", "fig"]


def test_keys_go_by_javas_equals():
    table = HashMap()
    for key in 1, 1.0, True, "1", Text("1"), IntWritable(1), Text("1"), None:
        table.merge(key, 1, int.__add__)
    assert (len(table), table[Text("1")]) == (7, 2)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 40).map(lambda number: number << 10))))
def test_a_crowded_map_holds_what_a_dict_holds(steps):
    table, expected = HashMap({key << 10: 0 for key in range(20)}), {key << 10: 0 for key in range(20)}
    for is_put, key in steps:
        assert (table.put(key, 1) if is_put else table.remove(key)) == expected.pop(key, None)
        expected |= {key: 1} if is_put else {}
    assert dict(table.items()) == expected


@pytest.mark.parametrize(
    "kind", [HashSet, TreeSet, ArrayList, LinkedList, PriorityQueue, HashMap, LinkedHashMap, TreeMap]
)
def test_a_pickle_or_a_copy_keeps_the_order(kind):
    made = kind(dict.fromkeys(FRUIT, 1))
    for twin in pickle.loads(pickle.dumps(made)), copy.deepcopy(made):
        assert (type(twin), str(twin)) == (kind, str(made))


def test_a_comparator_can_travel_to_a_task():
    order = cloudpickle.loads(cloudpickle.dumps(Map.Entry.comparingByValue().reversed()))
    assert order(Map.entry("a", 1), Map.entry("b", 2)) > 0


@pytest.mark.parametrize("kind", [HashSet, TreeSet, ArrayList])
def test_a_change_during_a_loop_is_an_error(kind):
    items = kind(FRUIT)
    with pytest.raises(ConcurrentModificationException):
        for item in items:
            items.remove(item)


def test_a_linked_map_can_evict_what_was_used_least_recently():
    class Cache(LinkedHashMap):
        def removeEldestEntry(self, eldest):
            return self.size() > 2

    cache = Cache(16, 0.75, True)
    cache.putAll({"a": 1, "b": 2})
    cache.get("a")
    cache.put("c", 3)
    assert str(cache) == "{a=1, c=3}"


def test_a_comparator_that_never_returns_zero_keeps_duplicates():
    top = TreeSet(lambda first, second: -1 if len(first) > len(second) else 1)
    top.addAll([*FRUIT, "fig"])
    assert list(top) == ["banana", "cherry", "apple", "date", "fig", "fig"]


def test_a_tree_maps_views_write_through():
    table = TreeMap({1: "a", 2: "b", 3: "c"})
    table.headMap(2).clear()
    assert (table.descendingMap().pollFirstEntry().getValue(), table) == ("c", {2: "b"})


def test_entries_sort_by_chained_comparators():
    entries = ArrayList(HashMap({word: len(word) for word in FRUIT}).entrySet())
    entries.sort(Comparator.reversed(Map.Entry.comparingByValue()).thenComparing(lambda entry: entry.getKey()))
    assert [key for key, value in entries] == ["banana", "cherry", "apple", "date", "fig"]


def test_a_view_of_an_array_writes_through_but_cannot_grow():
    array = [3, 1, 2]
    Collections.sort(Arrays.view(array))
    assert array == [1, 2, 3]
    with pytest.raises(UnsupportedOperationException):
        Arrays.view(array).add(4)


def test_an_abstract_list_builds_on_its_subclass():
    class Shouting(AbstractList):
        words = []

        def get(self, index):
            return self.words[index]

        def size(self):
            return len(self.words)

        def add(self, *arguments):
            if len(arguments) == 1:
                return super().add(*arguments)
            self.words.insert(arguments[0], arguments[1].upper())

    words = Shouting()
    assert words.add("a") and words.addAll(["b", "c"])
    assert str(words) == "[A, B, C]"
    with pytest.raises(UnsupportedOperationException):
        words.clear()


def test_enums_keep_their_declared_order():
    Size = enum.Enum("Size", "SMALL MEDIUM LARGE")
    assert str(EnumMap({Size.LARGE: 1, Size.SMALL: 2})) == "{SMALL=2, LARGE=1}"
    assert list(EnumSet.complementOf(EnumSet.of(Size.MEDIUM))) == [Size.SMALL, Size.LARGE]


def test_a_stream_is_lazy_and_used_once():
    evens = Stream.iterate(1, lambda number: number + 1).filter(lambda number: number % 2 == 0).limit(3)
    assert evens.toArray() == [2, 4, 6]
    with pytest.raises(RuntimeError, match="already"):
        evens.count()


def test_collectors_group_and_sums_wrap():
    assert str(Stream(FRUIT).collect(Collectors.groupingBy(len, Collectors.counting()))) == "{3=1, 4=1, 5=1, 6=2}"
    assert IntStream.of(2**31 - 1, 1).sum() == -(2**31)
