import copy
import pickle
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.conf import Configuration, Configured
from hadoopy.io import (
    BinaryComparable,
    BooleanWritable,
    BytesWritable,
    DataOutputBuffer,
    DoubleWritable,
    EOFException,
    FloatWritable,
    IntWritable,
    LongWritable,
    MalformedInputException,
    NullWritable,
    ShortWritable,
    Text,
    VIntWritable,
    Writable,
    WritableComparable,
    WritableComparator,
    WritableUtils,
)
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._writable import to_string


class Age(Configured, WritableComparable["Age"]):
    def __init__(self, years=0):
        self.years = years

    def write(self, out):
        out.writeInt(self.years)

    def readFields(self, inp):
        self.years = inp.readInt()

    def compareTo(self, other):
        return self.years - other.years

    def equals(self, other):
        return self.years == other.years

    def hashCode(self):
        return self.years * 2**32 + 5

    def toString(self):
        return f"{self.years}y"


class Tagged(Text):
    def __init__(self, content="", tag=None):
        super().__init__(content)
        self.tag = tag


def test_pythons_operators_follow_a_users_java_methods():
    assert sorted([Age(3), Age(1)]) == [Age(1), Age(3)]
    assert Age(1) != Age(2) and Age(1) != 1
    assert (hash(Age(7)), str(Age(7)), f"{Age(7):>3}") == (5, "7y", " 7y")


def test_a_class_with_only_str_prints_by_it():
    class Plain(Writable):
        def __str__(self):
            return "plain"

    class Shouted(Text):
        def __str__(self):
            return self.toString().upper()

    assert Plain().toString() == to_string(Plain()) == "plain"
    assert to_string(Shouted("hey")) == "HEY"
    assert Plain.hashCode is Writable.hashCode and Shouted.hashCode is not Writable.hashCode


def test_plain_values_print_as_in_java():
    assert [to_string(v) for v in (True, None, 1e7, -3, "é", b"raw")] == ["true", "null", "1.0E7", "-3", "é", "raw"]


def test_users_classes_can_be_copied_and_pickled():
    for duplicate in (copy.copy, lambda item: pickle.loads(pickle.dumps(item))):
        assert duplicate(Age(4)).years == 4
        twin = duplicate(Tagged("word", 7))
        assert (type(twin), twin.toString(), twin.tag) == (Tagged, "word", 7)


def test_clone_makes_a_configured_copy():
    conf = Configuration(False)
    twin = WritableUtils.clone(Age(4), conf)
    assert (twin.years, twin.getConf()) == (4, conf)


@given(st.binary(max_size=100))
def test_any_bytes_pass_through_text_and_str(data):
    assert Text(Text(data).toString()).getBytes() == data


@pytest.mark.fuzz
def test_a_text_takes_ascii_of_every_length_over_what_it_held():
    text = Text()
    for size in (*range(40), *range(40, -1, -1)):
        text.set(word := string.ascii_letters[size % 7 :][:size])
        assert text.getBytes() == word.encode()


@given(st.integers(-(2**63), 2**63 - 1) | st.integers(-1100, 1100))
def test_a_whole_number_prints_as_its_digits(number):
    assert to_string(LongWritable(number)) == str(number)


def test_half_of_a_surrogate_pair_becomes_a_question_mark():
    assert Text("a\ud83d \ud83d\udc18").toString() == "a? 🐘"


def test_text_grows_shrinks_and_validates():
    text = Text("ab")
    text.append(b"x" * 100, 0, 100)
    assert text.getBytes() == b"ab" + b"x" * 100
    text.set(b"hadoop", 1, 3)
    text.set(text)
    assert repr(text) == "Text('ado')"
    with pytest.raises(MalformedInputException, match="byte 1"):
        Text.validateUTF8(b"a\xff")
    with pytest.raises(OSError, match="limit is 2"):
        text.write(DataOutputBuffer(), 2)


def test_bytes_writable_has_a_size_and_a_capacity():
    item = BytesWritable(b"\3\5")
    item.setCapacity(11)
    assert (item.getLength(), len(item.getBytes()), item.copyBytes()) == (2, 11, b"\3\5")
    item.setSize(3)
    assert item.toString() == "03 05 00"


def test_a_binary_comparable_is_ordered_and_hashed_by_its_own_bytes():
    class Word(BinaryComparable):
        def getBytes(self):
            return b"word and padding"

        def getLength(self):
            return 4

    assert (Word().hashCode(), Word().compareTo(Text("word"))) == (Text("word").hashCode(), 0)


@pytest.mark.parametrize(
    ("cls", "value", "wider"),
    [
        (ShortWritable, 40_000, "IntWritable"),
        (IntWritable, -(2**31) - 1, "LongWritable"),
        (VIntWritable, 2**31, "VLongWritable"),
        (FloatWritable, 1e300, "DoubleWritable"),
    ],
)
def test_a_number_too_large_names_the_wider_class(cls, value, wider):
    for attempt in (cls, cls().set, Serializer(cls).dumps):
        with pytest.raises(OverflowError, match=wider):
            attempt(value)


def test_numbers_of_different_classes_are_not_comparable():
    with pytest.raises(TypeError, match="IntWritable with LongWritable"):
        IntWritable(1).compareTo(LongWritable(1))


@pytest.mark.parametrize(
    ("plain", "expected"),
    [
        ("é", Text("é")),
        (2.0, IntWritable(2)),
        (2, DoubleWritable(2.0)),
        (0.1, FloatWritable(0.1)),
        (True, BooleanWritable(True)),
        (b"ab", BytesWritable(b"ab")),
        (None, NullWritable.get()),
    ],
)
def test_a_plain_value_is_written_as_the_declared_class(plain, expected):
    serializer = Serializer(type(expected))
    assert serializer.loads(serializer.dumps(plain)) == expected


@pytest.mark.parametrize(("cls", "plain"), [(IntWritable, 2.5), (DoubleWritable, 2**53 + 1)])
def test_a_lossy_conversion_is_an_error(cls, plain):
    with pytest.raises(ValueError, match="would (lose|round)"):
        Serializer(cls).dumps(plain)


@pytest.mark.parametrize(
    ("item", "got"), [(IntWritable(1), "IntWritable"), (Tagged(), "Tagged"), (2**40, "LongWritable"), ([], "list")]
)
def test_another_class_gets_the_complaint(item, got):
    with pytest.raises(TypeError, match=f"^declare {got}, not Text$"):
        Serializer(Text, None, "declare {got}, not {declared}").dumps(item)


@pytest.mark.parametrize("emit", [Serializer(NullWritable).dumps, to_string])
@pytest.mark.parametrize(("cls", "remedy"), [(NullWritable, r"write NullWritable\.get\(\)"), (Text, r"write Text\(")])
def test_a_class_in_place_of_an_object_is_refused(emit, cls, remedy):
    with pytest.raises(TypeError, match=remedy):
        emit(cls)


def test_an_object_is_reused_only_once_nobody_holds_it():
    serializer = Serializer(IntWritable)
    kept = [serializer.loads(bytes([0, 0, 0, n])) for n in range(5)]
    assert [item.get() for item in kept] == [0, 1, 2, 3, 4]
    serializer.fresh().set(99)
    assert serializer.fresh().get() == 99


def test_a_class_that_needs_arguments_is_told_what_to_change():
    class Needy(Age):
        def __init__(self, years):
            self.years = years

    with pytest.raises(TypeError, match="give every parameter of its __init__ a default"):
        Serializer(Needy).fresh()


def test_a_users_class_is_made_as_calling_it_would_make_it():
    class Counting(type):
        def __call__(cls):
            return super().__call__(7)

    class ByMetaclass(Age, metaclass=Counting):
        pass

    class ByNew(Age):
        def __new__(cls):
            return Age(8)

    class Patched(Age):
        pass

    serializers = [Serializer(cls) for cls in (ByMetaclass, ByNew, Patched)]
    assert [serializer.fresh().years for serializer in serializers] == [7, 8, 0]
    Patched.__init__ = lambda self: Age.__init__(self, 9)
    assert serializers[-1].fresh().years == 9


def test_a_reader_that_user_code_keeps_sees_no_more_data():
    class Keeper(Writable):
        def readFields(self, inp):
            self.inp = inp

    serializer = Serializer(Keeper)
    first = serializer.loads(b"first")
    serializer.loads(b"second")
    with pytest.raises(EOFException):
        first.inp.readByte()


def test_an_override_of_write_takes_effect():
    class Doubled(IntWritable):
        def write(self, out):
            out.writeInt(2 * self.get())

    assert Serializer(Doubled).dumps(Doubled(2)) == Serializer(Doubled).dumps(2) == b"\0\0\0\4"


def test_static_methods_can_be_sent_to_another_process():
    for cls in (Text, NullWritable, WritableUtils, WritableComparator):
        for name, member in vars(cls).items():
            if isinstance(member, staticmethod) and not name.startswith("_"):
                assert pickle.loads(pickle.dumps(getattr(cls, name))) is getattr(cls, name)


def test_a_texts_code_points_can_be_taken_from_a_buffer():
    from hadoopy.java.nio import ByteBuffer

    buffer = ByteBuffer.wrap(bytearray("Aß東𐐀".encode()))
    assert [Text.bytesToCodePoint(buffer) for _ in range(4)] == [0x41, 0xDF, 0x6771, 0x10400]
    assert Text.bytesToCodePoint(ByteBuffer.wrap(bytearray(b"\x9f"))) == -1
