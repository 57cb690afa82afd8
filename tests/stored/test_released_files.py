"""SequenceFiles and MapFiles that a released version wrote open with the class names that it put in them."""

from pathlib import Path

import pytest

from hadoopy.conf import Configuration
from hadoopy.io import MapFile, SequenceFile, Text
from hadoopy.io.writables._serializer import to_bytes
from tests.stored.kinds import PAIRS, Reading

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize("name", PAIRS)
def test_a_sequence_file_gives_its_records(name):
    with SequenceFile.Reader(Configuration(), SequenceFile.Reader.file(FILES / f"{name}.seq")) as reader:
        (pair,) = reader
    assert [(type(item), to_bytes(item)) for item in pair] == [(type(item), to_bytes(item)) for item in PAIRS[name]]


def test_a_map_file_finds_its_keys():
    with MapFile.Reader(FILES / "readings.map", Configuration()) as reader:
        assert reader.get(Reading("Lima", 19), Text()) == Text("dry")
