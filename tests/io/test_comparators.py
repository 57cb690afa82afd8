import functools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.io import (
    BooleanWritable,
    BytesWritable,
    ByteWritable,
    DoubleWritable,
    FloatWritable,
    IntWritable,
    LongWritable,
    RawComparator,
    ShortWritable,
    Text,
    VLongWritable,
    WritableComparable,
    WritableComparator,
    WritableUtils,
)
from hadoopy.io.writables import comparators
from hadoopy.io.writables._order import FieldOrder, trace_kinds
from hadoopy.io.writables._serializer import Serializer, to_bytes
from hadoopy.io.writables.comparators import compare_objects, comparison_of


def signed(bits):
    return st.integers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) | st.integers(-2, 2)


EDGES = st.sampled_from([0.0, -0.0, math.nan, -math.inf])
ZEROS_AND_ONES = st.lists(st.sampled_from([0, 1, 255]), max_size=3).map(bytes)
ITEMS = {
    "boolean": st.booleans().map(BooleanWritable),
    "byte": signed(8).map(ByteWritable),
    "short": signed(16).map(ShortWritable),
    "int": signed(32).map(IntWritable),
    "long": signed(64).map(LongWritable),
    "vlong": signed(64).map(VLongWritable),
    "float": (st.floats(width=32) | EDGES).map(FloatWritable),
    "double": (st.floats() | EDGES).map(DoubleWritable),
    "text": (ZEROS_AND_ONES | st.text()).map(Text),
    "bytes": ZEROS_AND_ONES.map(BytesWritable),
}


def sign(number):
    return (number > 0) - (number < 0)


def raw(comparator, a, b):
    first, second = to_bytes(a), to_bytes(b)
    return comparator.compare(b"pad" + first, 3, len(first), second + b"pad", 0, len(second))


@pytest.mark.parametrize("kind", ITEMS)
@given(data=st.data())
def test_a_stock_key_has_one_order_as_object_bytes_and_sort_key(kind, data):
    a, b = data.draw(ITEMS[kind]), data.draw(ITEMS[kind])
    comparator = WritableComparator.get(type(a))
    how, order = comparison_of(comparator, Serializer(type(a)))
    first, second = order.sort_key(to_bytes(a)), order.sort_key(to_bytes(b))
    assert how == "native"
    assert sign(a.compareTo(b)) == sign(raw(comparator, a, b)) == (first > second) - (first < second)


@given(st.data())
def test_a_field_order_sorts_by_its_fields_in_their_directions(data):
    kinds = data.draw(st.lists(st.sampled_from([*ITEMS, "bytes", "text"]), min_size=1, max_size=3))
    fields = data.draw(st.lists(st.tuples(st.integers(0, len(kinds) - 1), st.booleans()), min_size=1, max_size=3))
    keys = data.draw(st.lists(st.tuples(*(ITEMS[kind] for kind in kinds)), min_size=5, max_size=12))

    def compare(a, b):
        return next((-o if down else o for i, down in fields if (o := a[i].compareTo(b[i]))), 0)

    order = FieldOrder(kinds, fields)
    numbered = range(len(keys))
    expected = sorted(numbered, key=functools.cmp_to_key(lambda i, j: compare(keys[i], keys[j])))
    assert sorted(numbered, key=lambda i: order.sort_key(WritableUtils.toByteArray(*keys[i]))) == expected
    assert order.exact == (len({index for index, _ in fields}) == len(kinds))


def test_modified_utf8_sorts_its_nul_first():
    keys = [b"\0\1a", b"\0\3a\xc0\x80", b"\0\2a\1"]
    assert sorted([keys[2], *keys[:2]], key=FieldOrder(["utf"], [(0, False)]).sort_key) == keys
    assert sorted(keys, key=FieldOrder(["utf"], [(0, True)]).sort_key) == keys[::-1]


@pytest.mark.parametrize("key", [b"", b"\1a\0\0\0", b"\1a\0\0\0\0\0", b"\x7fa\0\0\0\0", b"\xffa\0\0\0\0"])
def test_bytes_that_are_not_the_fields_are_refused(key):
    with pytest.raises(ValueError, match="text, int"):
        FieldOrder(["text", "int"], [(0, False)]).sort_key(key)


class Year(WritableComparable):
    def __init__(self, year=0):
        self.year = year

    def write(self, out):
        out.writeInt(self.year)

    def readFields(self, inp):
        self.year = inp.readInt()

    def compareTo(self, other):
        return self.year - other.year


def test_tracing_names_the_fields_that_a_key_writes():
    class Mixed(Year):
        def write(self, out):
            super().write(out)
            out.writeUTF("é")
            Text.writeString(out, "a")
            WritableUtils.writeVInt(out, 300)
            DoubleWritable(1).write(out)
            out.write(b"tail")

    class Bare(Year):
        def write(self, out):
            out.write(b"head")
            super().write(out)

    assert trace_kinds(Mixed()) == ["int", "utf", "text", "vlong", "double", "raw"]
    assert trace_kinds(Bare()) is None


class ByObjects(WritableComparator):
    def __init__(self):
        super().__init__(Year, True)

    def compare(self, a, b):
        return -super().compare(a, b)


class ByBytes(WritableComparator):
    def __init__(self):
        pass

    def compare(self, b1, s1, l1, b2, s2, l2):
        return -super().compare(b1, s1, l1, b2, s2, l2)


class ByInterface(RawComparator[Year]):
    def compare(self, b1, s1, l1, b2, s2, l2):
        return WritableComparator.readInt(b2, s2) - WritableComparator.readInt(b1, s1)


@pytest.mark.parametrize(("cls", "form"), [(ByObjects, "objects"), (ByBytes, "bytes"), (ByInterface, "bytes")])
def test_either_form_of_compare_may_be_overridden(cls, form):
    comparator = cls()
    assert comparison_of(comparator, Serializer(Year))[0] == form
    assert raw(comparator, Year(1), Year(3)) == compare_objects(comparator, Year(1), Year(3)) == 2


def test_the_form_that_is_not_overridden_is_inherited():
    assert ByBytes().compare(Year(1), Year(3)) == -2


def test_a_compare_of_neither_form_is_refused():
    with pytest.raises(TypeError, match=r"\(self, a, b\)"):

        class Forgetful(WritableComparator):
            def compare(a, b):
                return 0


def test_an_override_turns_the_native_order_off():
    class ByLength(Text):
        def compareTo(self, other):
            return self.getLength() - other.getLength()

    class Reversed(Text.Comparator):
        def compare(self, b1, s1, l1, b2, s2, l2):
            return -super().compare(b1, s1, l1, b2, s2, l2)

    assert comparison_of(WritableComparator.get(ByLength), Serializer(ByLength))[0] == "objects"
    assert comparison_of(Reversed(), Serializer(Text))[0] == "bytes"
    assert raw(Reversed(), Text("a"), Text("b")) > 0


def test_a_stock_comparator_for_another_class_reads_the_bytes_as_hadoops_does():
    assert comparison_of(LongWritable.DecreasingComparator(), Serializer(LongWritable))[1].fields == ((0, True),)
    assert comparison_of(LongWritable.DecreasingComparator(), Serializer(DoubleWritable))[0] == "bytes"


def test_a_stock_comparator_names_its_key_class_when_the_keys_are_too_short():
    with pytest.raises(IndexError, match=r"LongWritable\.DecreasingComparator compares LongWritable keys"):
        raw(LongWritable.DecreasingComparator(), IntWritable(1), IntWritable(2))


def test_define_sets_the_default_comparator(monkeypatch):
    monkeypatch.setattr(comparators, "defined_comparators", {})
    WritableComparator.define(Year, ByObjects())
    assert WritableComparator.get(Year).compare(Year(1), Year(3)) == 2


def test_the_static_helpers_stay_inside_the_array():
    with pytest.raises(IndexError):
        WritableComparator.readInt(b"abcd", 1)
    with pytest.raises(IndexError):
        WritableComparator.compareBytes(b"ab", 0, 3, b"abc", 0, 3)
    with pytest.raises(EOFError):
        WritableComparator.readVInt(b"\x8e\1", 0)
