"""Damaged data is read or refused with an ordinary error: never a crash, a hang or a huge allocation."""

import contextlib
import io
import random

import pytest

from hadoopy.io import DataInputBuffer, DataInputStream, ObjectWritable, Text, WritableUtils
from hadoopy.io.writables._order import KINDS, FieldOrder
from hadoopy.io.writables._serializer import Serializer
from tests.io.vectors import CALLS, WRITABLES, blank_like, evaluate

pytestmark = pytest.mark.fuzz

READERS = [
    DataInputBuffer.readUTF,
    DataInputBuffer.readLine,
    ObjectWritable.readObject,
    Text.readString,
    Text.skip,
    WritableUtils.readVInt,
    WritableUtils.readString,
    WritableUtils.readStringArray,
    WritableUtils.readCompressedString,
    WritableUtils.readCompressedStringArray,
]


def damaged(data, seed, count=100):
    chance = random.Random(seed)
    for _ in range(count):
        mutant = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            start = chance.randint(0, len(mutant))
            patch = chance.choice([b"", b"\0", b"\xff", b"\x7f\xff\xff\xff", b"\x88", chance.randbytes(2)])
            mutant[start : start + chance.choice([len(patch), 1])] = patch
        yield bytes(mutant)


def refused():
    return contextlib.suppress(OSError, ValueError, TypeError)  # The last is for a map whose keys now differ in class.


def test_every_truncated_writable_is_an_eof_error():
    for vector in WRITABLES:
        wire, item = bytes.fromhex(vector["gives"][0]), evaluate(vector)
        for size in range(len(wire)):
            with pytest.raises(EOFError):
                Serializer(type(item)).load_into(blank_like(item), wire[:size])


def test_a_damaged_writable_is_read_or_refused():
    for seed, vector in enumerate(WRITABLES):
        item = evaluate(vector)
        for data in damaged(bytes.fromhex(vector["gives"][0]), seed):
            with refused():
                Serializer(type(item)).load_into(blank_like(item), data)
            with refused():
                blank_like(item).readFields(DataInputStream(io.BytesIO(data)))


def test_a_damaged_string_or_object_is_read_or_refused():
    inp = DataInputBuffer()
    for seed, wire in enumerate(filter(None, (vector["gives"][0] for vector in CALLS))):
        for data in damaged(bytes.fromhex(wire), seed):
            for read in READERS:
                inp.reset(data, len(data))
                with refused():
                    read(inp)


def test_a_damaged_key_is_ordered_or_refused():
    chance = random.Random(1)
    for seed in range(300):
        kinds = chance.choices(KINDS, k=2)
        order = FieldOrder(kinds, [(1, chance.random() < 0.5), (0, chance.random() < 0.5)])
        for data in damaged(b"\0\2\xc0\x80\0\0\0\1\xc0"[: chance.randint(0, 9)], seed, 30):
            with contextlib.suppress(ValueError):
                assert len(order.sort_key(data)) <= 2 * len(data) + 16
