import random

import pytest

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem
from hadoopy.io import LongWritable, MapFile, SequenceFile, Text

CONF = Configuration()
FS = FileSystem.getLocal(CONF)


def write(path, records):
    with SequenceFile.createWriter(FS, CONF, path, LongWritable, Text, SequenceFile.CompressionType.BLOCK) as writer:
        for key, value in records:
            writer.append(key, value)
    return path


def plain(reader):
    with reader:
        return [(key.get(), str(value)) for key, value in reader]


def test_a_sort_in_little_memory_is_stable_and_keeps_the_compression(tmp_path):
    records = [(key, str(index)) for index, key in enumerate(random.Random(1).choices(range(-9, 9), k=100))]
    inputs = [write(tmp_path / "a", records[:60]), write(tmp_path / "b", records[60:])]
    sorter = SequenceFile.Sorter(FS, LongWritable.DecreasingComparator(), LongWritable, Text, CONF)
    sorter.setMemory(4000)
    sorter.setFactor(2)
    sorter.sort(inputs, tmp_path / "sorted", True)
    reader = SequenceFile.Reader(FS, tmp_path / "sorted", CONF)
    assert reader.isBlockCompressed()
    assert plain(reader) == sorted(records, key=lambda record: -record[0])
    assert [path.name for path in tmp_path.iterdir()] == ["sorted"]


def test_a_merge_interleaves_its_inputs_and_replaces_nothing(tmp_path):
    inputs = [write(tmp_path / "a", [(1, "a"), (3, "a")]), write(tmp_path / "b", [(2, "b")])]
    sorter = SequenceFile.Sorter(FS, LongWritable, Text, CONF)
    sorter.merge(inputs, tmp_path / "merged")
    with pytest.raises(OSError, match="already exists"):
        sorter.merge(inputs[:1], tmp_path / "merged")
    assert plain(SequenceFile.Reader(FS, tmp_path / "merged", CONF)) == [(1, "a"), (2, "b"), (3, "a")]


def test_map_files_merge_into_one(tmp_path):
    for name, keys in (("a", [1, 3]), ("b", [2])):
        with MapFile.Writer(CONF, FS, tmp_path / name, LongWritable, Text) as writer:
            for key in keys:
                writer.append(key, name)
    MapFile.Merger(CONF).merge([tmp_path / "a", tmp_path / "b"], True, tmp_path / "merged")
    assert plain(MapFile.Reader(tmp_path / "merged", CONF)) == [(1, "a"), (2, "b"), (3, "a")]
    assert [path.name for path in tmp_path.iterdir()] == ["merged"]
