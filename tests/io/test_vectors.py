import copy
import pickle

import pytest

import hadoopy.io
from hadoopy.io import (
    AbstractMapWritable,
    BinaryComparable,
    DataInputBuffer,
    DataOutputBuffer,
    Writable,
    WritableComparable,
)
from hadoopy.io.writables._serializer import to_bytes
from hadoopy.io.writables._writable import to_string
from tests.io.vectors import CALLS, WRITABLES, blank_like, evaluate, java_program


def each(vectors):
    return pytest.mark.parametrize("vector", vectors, ids=[vector["python"][:60] for vector in vectors])


@each(WRITABLES)
def test_a_writable_has_hadoops_bytes_hash_code_and_text(vector):
    item = evaluate(vector)
    wire, code, text = vector["gives"]
    assert to_bytes(item).hex() == wire
    assert code == "-" or item.hashCode() == int(code)
    assert text == "-" or item.toString() == str(item) == to_string(item) == text


@each(WRITABLES)
def test_a_writable_reads_hadoops_bytes_and_no_more(vector):
    wire = bytes.fromhex(vector["gives"][0])
    item, inp = blank_like(evaluate(vector)), DataInputBuffer()
    for _ in range(2):  # The second read shows that nothing is left over from the first.
        inp.reset(wire + b"next", len(wire) + 4)
        item.readFields(inp)
        assert (to_bytes(item), inp.getPosition()) == (wire, len(wire))


@each(WRITABLES)
def test_a_writable_survives_pickling_and_copying(vector):
    item = evaluate(vector)
    for twin in (pickle.loads(pickle.dumps(item)), copy.copy(item), copy.deepcopy(item)):
        assert (type(twin), to_bytes(twin)) == (type(item), to_bytes(item))


@each(CALLS)
def test_a_call_writes_and_returns_what_hadoops_does(vector):
    out = DataOutputBuffer()
    result = evaluate(vector, out=out)
    assert [out.getData().hex(), to_string(result)] == vector["gives"]


def test_every_writable_has_a_vector():
    exported = [getattr(hadoopy.io, name) for name in hadoopy.io.__all__]
    writables = {cls for cls in exported if isinstance(cls, type) and issubclass(cls, Writable)}
    covered = {next(base for base in type(evaluate(v)).__mro__ if base in writables) for v in WRITABLES}
    assert writables - covered == {Writable, WritableComparable, BinaryComparable, AbstractMapWritable}


@pytest.mark.hadoop
def test_the_vectors_are_what_real_hadoop_gives(hadoop):
    lines = hadoop.run_source(java_program(WRITABLES, CALLS)).stdout.splitlines()
    assert [line.split("\t") for line in lines] == [vector["gives"] for vector in WRITABLES + CALLS]
